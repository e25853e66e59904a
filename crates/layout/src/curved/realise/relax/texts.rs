//! Texts slide along their links: to the middle, or to the end that they belong to.

use super::forces::{Forces, Terms};
use crate::Position;
use crate::curved::index::{Vectors, Vertex};
use crate::curved::realise::contents::LinkText;
use crate::curved::realise::triangulation::Triangulation;

/// The pull for each unit that a text is off the middle, and the most. It is about a link's
/// tension, so that a text gives way to what crowds it.
const CENTRING: f64 = 0.25;
const MOST_PULL: f64 = 1.0;
/// A text at an end must stay by its node, or it would be read as the link's own.
const END_PULL: f64 = 2.5;

/// A text between its neighbours on its link, and the pull towards the second.
pub(super) struct Slide([Vertex; 3], f64);

pub(super) fn gather(drawing: &Triangulation, texts: &[LinkText]) -> Vec<Slide> {
    let paths = if texts.is_empty() { Default::default() } else { drawing.paths() };
    let slide = |(vertex, text): (Vertex, &LinkText)| {
        let path: &[Vertex] = &paths[text.link];
        let at = path.iter().position(|&other| other == vertex).expect("a text stays on its link");
        let to_middle = (drawing.length_of(&path[at..]) - drawing.length_of(&path[..=at])) / 2.0;
        let pull = match text.position {
            Position::Tail => -END_PULL,
            Position::Middle => (CENTRING * to_middle).clamp(-MOST_PULL, MOST_PULL),
            Position::Head => END_PULL,
        };
        Slide([path[at - 1], vertex, path[at + 1]], pull)
    };
    drawing.boxes().skip(drawing.node_count).zip(texts).map(slide).collect()
}

pub(super) fn apply(forces: &mut Forces, terms: &Terms, places: &Vectors) {
    for &Slide([back, text, ahead], pull) in &terms.slides {
        let direction = (places[ahead] - places[back]).unit();
        // The pull stays as it is for a whole round, so the stiffness must keep it from
        // overshooting.
        forces.add(text, direction, pull, 8.0 * CENTRING);
        forces.add(if pull > 0.0 { ahead } else { back }, direction, -pull, 0.0);
    }
}
