//! The answer to a network.

use super::{Flow, Layout, Network};
use uncross_base::geometry::{Area, Point};

/// A network with a place for every node and a route for every link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub network: Network,
    /// One per node.
    pub places: Vec<Point>,
    /// One per link, from the place of `from` to the place of `to`.
    pub routes: Vec<Vec<Point>>,
    /// One per loop, from its node's place and back. Empty if the layout left no room for loops.
    pub loop_routes: Vec<Vec<Point>>,
    /// The room that each node's shape takes. Empty if the layout left none.
    pub node_boxes: Vec<Area>,
    /// One per text of `Network::link_labels`. Empty if the layout left no room for them.
    pub label_boxes: Vec<Area>,
    /// One per cluster, or empty. A frame has room for its title along its top.
    pub frames: Vec<Option<Area>>,
    /// `None` for the drawing of another program.
    pub layout: Option<Layout>,
    /// In a layered drawing.
    pub flow: Option<Flow>,
    /// The font size, in drawing units, at which the layout left room for a name on every node.
    /// `None` if it left none, as in the drawings of other programs.
    pub label_size: Option<f64>,
    /// What another program's coordinates were multiplied by to make them integers.
    pub scale: Option<f64>,
    /// Where the first lines of the pairs meet, found from the coordinates alone.
    pub crossings: Vec<Crossing>,
    /// Past `limits::MEETINGS`, crossings are only counted here, and the list is empty.
    pub unlisted_crossings: u64,
    pub flaws: Flaws,
    /// No drawing of this network has fewer crossings.
    pub lower_bound: u64,
    /// How the count fell as the search went on.
    pub history: Vec<Milestone>,
    /// For the library. The commands keep warnings with the case.
    pub warnings: Vec<String>,
}

/// What the audit finds besides `crossings`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flaws {
    /// The crossings that involve a pair's further line.
    pub repeat_crossings: u64,
    /// The length along which links lie on each other, before any `scale`. Zero in our own drawings.
    pub overlap: f64,
    /// Each as a sentence. None in our own drawings.
    pub broken_rules: Vec<String>,
}

/// A point that two links share, other than a node of both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub x: f64,
    pub y: f64,
    pub links: [usize; 2],
}

/// The fewest crossings found within some counted work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Milestone {
    pub work: u64,
    pub crossings: u64,
}

impl Milestone {
    /// Adds up the histories of several searches, as if all had taken their rounds in step.
    pub fn joint<'a>(histories: impl Iterator<Item = &'a [Self]> + Clone) -> Vec<Self> {
        let after = |step: usize| {
            let parts =
                histories.clone().filter_map(|history| history.get(step).or(history.last()));
            let (work, crossings) =
                parts.fold((0, 0), |sum, part| (sum.0 + part.work, sum.1 + part.crossings));
            Self { work, crossings }
        };
        (0..histories.clone().map(<[Self]>::len).max().unwrap_or(0)).map(after).collect()
    }
}

impl Flaws {
    /// Whether no links overlap and no rule is broken.
    pub fn is_sound(&self) -> bool {
        self.overlap == 0.0 && self.broken_rules.is_empty()
    }
}

impl Drawing {
    /// Whether it is proven that no drawing of this network has fewer crossings.
    pub fn is_optimal(&self) -> bool {
        self.flaws.is_sound() && self.crossing_count() == self.lower_bound
    }

    pub fn crossing_count(&self) -> u64 {
        self.crossings.len() as u64 + self.unlisted_crossings
    }

    /// The contest's score without its charge for time.
    pub fn penalty(&self) -> f64 {
        (self.crossing_count() + self.flaws.repeat_crossings) as f64 + self.flaws.overlap
    }
}
