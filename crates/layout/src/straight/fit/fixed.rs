//! The fixed layout: the given places at one scale for both axes, and straight edges between them.
//!
//! The edges of one pair run side by side. An edge that would run through another node bows round
//! it, or it would seem to end there.

use std::collections::HashMap;

use super::bows::bow;
use super::obstacles::{Boxes, Obstacles};
use super::{DOT_PITCH, MOST_EXCESS, MOST_EXCESS_IN_DIAGRAMS};
use crate::finish::labels::middle_size;
use crate::method::{Found, Placed, Placement};
use crate::parts::Part;
use crate::problem::Problem;
use crate::straight::rooms::{self, LARGEST_SIDE};
use crate::straight::subgraph::{Subgraph, mean, place};
use crate::straight::{GOLDEN_ANGLE, count, pinned, sizes, subgraph};
use crate::{End, NodeForm, Note};
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_base::limits;
use uncross_base::wording::quoted;

/// Lengths are in font sizes. Between the edges of one pair: among boxes, and at least among dots.
const SPACINGS: [f64; 2] = [0.7, 0.3];
/// On a large map it is this share of the longer side, which is about the width of a line there.
const MAP_SPACING: f64 = 1.0 / 320.0;
/// An edge that passes a dot's centre within half of this runs through it.
const DOT_CORE: f64 = 0.1;
/// The share of the drawing that boxes cover at most.
const COVER: f64 = 0.15;
/// A diagram grows by no more than this to keep edges off its boxes.
const MOST_GROWTH_FOR_EDGES: f64 = 1.5;
/// How far an edge may bow, in steps of `BOW_STEP`, to either side in turn.
const BOWS: [f64; 8] = [1.0, -1.0, 1.7, -1.7, 2.6, -2.6, 4.0, -4.0];
const BOW_STEP: f64 = 1.3;
/// How far a parallel edge runs while it moves aside by 1. A round number would lay it on the
/// diagonals of a grid.
const SPLAY: f64 = 1.37;

pub(crate) fn fixed(problem: &Problem) -> Result<Found> {
    let placed =
        |placements, has_boxes| Placed::Parts { placements, has_boxes, widest: f64::INFINITY };
    let Some(part) = problem.parts.first() else { return Ok(Found::new(placed(Vec::new(), true))) };
    let (graph, sizes) = (subgraph(problem, part), sizes(problem, part));
    let has_pins = problem.graph.has_pins;
    let mut places = if has_pins {
        pinned::places(problem, &graph, &sizes)
    } else {
        at_dot_pitch(given_places(problem)?)
    };
    let shared = part_shared_places(&mut places, problem.graph.nodes.len());
    let points = Vec::from_iter(places.iter().copied().map(place));
    limits::STRAIGHT_CROSSINGS.check(count::crossings(&graph, &points) as usize)?;

    let scale = if has_pins {
        Some(1.0)
    } else {
        scale_for_boxes(rooms::form(problem), &graph, &places, &sizes)
    };
    places.iter_mut().for_each(|at| *at = *at * scale.unwrap_or(1.0));
    let room = |size: Vector| if scale.is_some() { size } else { xy(DOT_CORE, DOT_CORE) };
    let rooms = Boxes::new(places.iter().zip(sizes).map(|(&at, size)| (at, room(size))).collect());
    let among_dots = MAP_SPACING * Bounds::around(places.iter().copied()).longer_side();
    let spacing = if scale.is_some() { SPACINGS[0] } else { among_dots.max(SPACINGS[1]) };
    let routes = routes(problem, part, &rooms, spacing);
    let placement = Placement { places, routes, ..Placement::default() };
    let notes = Vec::from_iter((shared > 0).then_some(Note::SharedPlaces(shared)));
    Ok(Found { notes, ..Found::new(placed(vec![placement], scale.is_some())) })
}

/// A node's own, or else that in the earlier drawing. A cluster's mark stands among its members.
fn given_places(Problem { graph, added, earlier, .. }: &Problem) -> Result<Vec<Vector>> {
    let old = |node: usize| earlier.as_ref()?.places[node];
    // A drawing that is laid out again may have been turned since.
    let is_revised = earlier.as_ref().is_some_and(|earlier| earlier.keeps_count);
    let has_own = !is_revised && graph.nodes.iter().any(|node| node.place.is_some());
    let given = |node: usize| {
        let place = if has_own { graph.nodes[node].place } else { old(node) };
        let cause =
            || format!("{} has no place for the fixed layout", quoted(&graph.nodes[node].id));
        place.filter(|at| at.square().is_finite()).ok_or_else(|| Error::new(cause()))
    };
    let mut places = (0..graph.nodes.len()).map(given).collect::<Result<Vec<_>>>()?;
    for mark in added {
        let is_member =
            |&node: &usize| graph.clusters_around(End::Node(node)).any(|it| it == mark.stands_for);
        let members = Vec::from_iter((0..graph.nodes.len()).filter(is_member).map(|it| places[it]));
        let first = places.first().copied().unwrap_or_default();
        places.push(if members.is_empty() { first } else { mean(members.into_iter()) });
    }
    Ok(places)
}

fn at_dot_pitch(places: Vec<Vector>) -> Vec<Vector> {
    let (bounds, count) = (Bounds::around(places.iter().copied()), places.len() as f64);
    let pitch = (bounds.width() * bounds.height() / count).sqrt().max(bounds.longer_side() / count);
    let scale = if pitch.is_normal() { DOT_PITCH / pitch } else { 1.0 };
    places.into_iter().map(|at| (at - bounds.low) * scale).collect()
}

/// Moves all but the first on each spot onto a small spiral. Counts the `real` nodes among them.
fn part_shared_places(places: &mut [Vector], real: usize) -> usize {
    let (mut spots, mut moved) = (HashMap::<[i64; 2], f64>::new(), 0);
    for (node, at) in places.iter_mut().enumerate() {
        let turn = spots.entry([at.x, at.y].map(|it| (it * 1e3).round() as i64)).or_default();
        *at += Vector::at_angle(GOLDEN_ANGLE * *turn) * (0.08 * DOT_PITCH * turn.sqrt());
        moved += usize::from(*turn > 0.0 && node < real);
        *turn += 1.0;
    }
    moved
}

/// The factor at which the boxes stand apart, unless the drawing would be too large to read.
fn scale_for_boxes(
    form: NodeForm,
    graph: &Subgraph,
    places: &[Vector],
    sizes: &[Vector],
) -> Option<f64> {
    if form == NodeForm::Points {
        return None;
    }
    let count = places.len() as f64;
    let area: f64 = sizes.iter().map(|size| size.x * size.y).sum();
    let least = (area / COVER / count).sqrt() / DOT_PITCH;
    let near = Vec::from_iter(places.iter().map(|&at| at * least));
    let needed = |graph: &Subgraph| least * Obstacles::new(graph, &near, sizes).growth_needed();
    let readable = LARGEST_SIDE[0].max(LARGEST_SIDE[1] * count.sqrt())
        / Bounds::around(places.iter().copied()).longer_side().max(1.0);
    let (apart, clear) = (needed(&Subgraph::new(places.len(), Vec::new())), needed(graph));
    let (scale, most_excess) = match form {
        NodeForm::Shapes => (clear.min(MOST_GROWTH_FOR_EDGES * apart), MOST_EXCESS_IN_DIAGRAMS),
        _ => (clear, MOST_EXCESS),
    };
    (scale <= most_excess * readable.max(least)).then_some(scale)
}

fn routes(problem: &Problem, part: &Part, rooms: &Boxes, spacing: f64) -> Vec<Vec<Vector>> {
    let multigraph = &problem.multigraph;
    let mut routes = vec![Vec::new(); multigraph.links.len()];
    let mut neighbours = vec![Vec::new(); rooms.all.len()];
    for [a, b] in multigraph.pairs().iter().map(|link| link.pair()) {
        neighbours[a].push(rooms.all[b].0);
        neighbours[b].push(rooms.all[a].0);
    }
    for (first, pair) in multigraph.pairs().iter().map(|link| link.pair()).enumerate() {
        let links = Vec::from_iter([first].into_iter().chain(multigraph.repeats_of(pair)));
        let chord = pair.map(|node| rooms.all[node].0);
        let normal = (chord[1] - chord[0]).left().unit();
        let text = |&link: &usize| {
            let size = middle_size(part, link).stretched(normal);
            size.x.abs() + size.y.abs()
        };
        let spacing = spacing + links.iter().map(text).fold(0.0, f64::max);
        let height = height_to_clear(rooms, pair, normal);
        for (turn, &link) in links.iter().enumerate() {
            let offset = spacing * (turn as f64 - (links.len() - 1) as f64 / 2.0);
            routes[link] = match height {
                Some(height) => bow(chord, normal * (height + offset), [Bounds::default(); 2]),
                None => beside(chord, normal * offset, pair.map(|node| &neighbours[node][..])),
            };
            if multigraph.links[link].from != pair[0] {
                routes[link].reverse();
            }
        }
    }
    routes
}

/// How far the edges of a pair must bow to pass the fewest other nodes. `None` if they need not.
fn height_to_clear(rooms: &Boxes, pair: [usize; 2], normal: Vector) -> Option<f64> {
    let chord = pair.map(|node| rooms.all[node].0);
    let cuts = |route: &[Vector]| {
        let cut = route.windows(2).flat_map(|step| rooms.cut_by([step[0], step[1]]));
        cut.filter(|node| !pair.contains(node)).count()
    };
    if cuts(&chord) == 0 {
        return None;
    }
    // Longer edges bow more steeply, so that those along one row of nodes nest.
    let step = BOW_STEP
        * libm::pow((chord[1] - chord[0]).length() / (2.0 * DOT_PITCH), 1.25).clamp(0.3, 3.0);
    let heights = BOWS.into_iter().map(|steps| steps * step);
    heights.min_by_key(|&height| cuts(&bow(chord, normal * height, [Bounds::default(); 2])))
}

/// Parallel to the chord, but for its two ends. There it moves aside gently enough not to cross the
/// edges to that end's `neighbours`.
fn beside([from, to]: [Vector; 2], offset: Vector, neighbours: [&[Vector]; 2]) -> Vec<Vector> {
    if offset.square() == 0.0 {
        return vec![from, to];
    }
    let bend = |end: Vector, other: Vector, neighbours: &[Vector]| {
        let (along, aside) = ((other - end).unit(), offset.unit());
        let ways = neighbours.iter().map(|&it| (it - end).unit()).filter(|it| it.dot(aside) > 1e-6);
        let run = SPLAY * ways.map(|it| it.dot(along) / it.dot(aside)).fold(1.0, f64::max);
        end.towards(other, (run * offset.length() / (other - end).length()).min(0.4)) + offset
    };
    vec![from, bend(from, to, neighbours[0]), bend(to, from, neighbours[1]), to]
}
