//! What a program can ask of a drawing or a walk.

use super::{Picture, Warning};
use uncross_base::error::Result;
use uncross_model::{self as model, Layout, Solution};
use uncross_picture::scene::{self, Style};
use uncross_picture::text::Fonts;

/// One of the clusters of crossings that a picture colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HotspotSummary {
    /// The cell of the picture's atlas where it lies, such as `C2`.
    pub cell: String,
    /// How many crossings it has.
    pub crossings: u64,
    /// The ids of the ends of its links, those with the most crossings here first.
    pub links: Vec<[String; 2]>,
    /// The labels of the same ends.
    pub labels: Vec<[String; 2]>,
}

impl HotspotSummary {
    pub(super) fn all(drawing: &model::Drawing, fonts: &Fonts) -> Vec<Self> {
        if drawing.geometry.crossings.is_empty() {
            return Vec::new();
        }
        let scene = scene::build(&Solution::Drawing(drawing.clone()), "", &Style::default(), fonts);
        let network = &drawing.network;
        let summary = |hotspot: scene::Hotspot| {
            let ends = hotspot.links.iter().map(|&link| network.links[link].ends);
            Self {
                cell: hotspot.cell,
                crossings: hotspot.crossings as u64,
                links: ends
                    .clone()
                    .map(|ends| ends.map(|end| network.id(end).to_owned()))
                    .collect(),
                labels: ends.map(|ends| ends.map(|end| network.label(end).to_owned())).collect(),
            }
        };
        scene.guide.hotspots.into_iter().map(summary).collect()
    }
}

/// A network with a place for every node and a route for every link.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing(pub(super) model::Drawing, pub(super) Vec<Warning>);

impl Drawing {
    /// Whether it is proven that no drawing of this network has fewer crossings.
    pub fn is_optimal(&self) -> bool {
        self.0.geometry.is_optimal()
    }

    /// The number of places where two links meet, counted from the coordinates.
    pub fn crossings(&self) -> u64 {
        self.0.geometry.crossing_count()
    }

    /// No drawing of this network has fewer crossings.
    pub fn lower_bound(&self) -> u64 {
        self.0.geometry.lower_bound
    }

    /// How far its distances are from those along its links, as a results document has it.
    pub fn stress(&self) -> f64 {
        self.0.stress()
    }

    /// How it was drawn. `None` for the drawing of another program.
    pub fn layout(&self) -> Option<Layout> {
        self.0.geometry.layout
    }

    /// What the layout could not do as it was asked.
    pub fn warnings(&self) -> &[Warning] {
        &self.1
    }

    /// Those of its usual picture, the one with the most crossings first.
    pub fn hotspots(&self) -> Vec<HotspotSummary> {
        HotspotSummary::all(&self.0, &Fonts::default())
    }

    /// Each node's id and its place as `[x, y]`, with y growing downwards.
    pub fn nodes(&self) -> impl Iterator<Item = (&str, [i64; 2])> {
        let nodes = self.0.network.nodes.iter().zip(&self.0.geometry.places);
        nodes.map(|(node, &place)| (node.id.as_str(), place.into()))
    }

    /// The ids of the ends of each line but the loops, and the points from the first one's place to the second's.
    pub fn links(&self) -> impl Iterator<Item = ([&str; 2], Vec<[i64; 2]>)> {
        self.0.network.lines().iter().zip(&self.0.geometry.routes).map(|(link, route)| {
            let ends = link.ends.map(|end| self.0.network.id(end));
            (ends, route.iter().map(|&point| point.into()).collect())
        })
    }

    /// Starts a picture of the drawing.
    pub fn picture(&self) -> Picture {
        Picture::new(Solution::Drawing(self.0.clone()), "Network")
    }
}

/// A text with at least one letter.
///
/// Letters of any script count, whatever their case. Everything else is skipped, including the
/// accents and vowel signs that Unicode cannot compose with their letter. A terminal's escape
/// sequences, such as colour codes, are removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase(pub(super) model::Phrase);

impl Phrase {
    /// Fails if the text has no letter.
    pub fn new(text: &str) -> Result<Self> {
        model::Phrase::new(text).map(Self)
    }
}

/// A king's walk that spells a phrase, and the grid of letters under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk(pub(super) model::Walk);

impl Walk {
    /// The area of the grid, in cells.
    pub fn area(&self) -> u64 {
        self.0.area()
    }

    /// Whether it is proven that no grid for this phrase is smaller.
    pub fn is_optimal(&self) -> bool {
        self.0.is_optimal()
    }

    /// No grid for this phrase has a smaller area.
    pub fn lower_bound(&self) -> u64 {
        self.0.lower_bound
    }

    /// The grid from the top down, in upper case, with `.` for an empty cell.
    pub fn rows(&self) -> &[String] {
        &self.0.rows
    }

    /// The cell of each letter in turn as `[x, y]`, starting at `[0, 0]`, with y growing downwards.
    pub fn cells(&self) -> impl Iterator<Item = [i64; 2]> {
        self.0.points.iter().flatten().map(|&cell| cell.into())
    }

    /// Starts a picture of the walk.
    pub fn picture(&self) -> Picture {
        Picture::new(Solution::Walk(self.0.clone()), "Piper")
    }
}
