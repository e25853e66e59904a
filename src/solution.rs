//! What the solvers answer.

use crate::geometry::Point;
use crate::network::Network;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Solution {
    Drawing(Drawing),
    Walk(Walk),
}

/// A network with a place for every node and a route for every link.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub(crate) network: Network,
    /// One per node.
    pub(crate) places: Vec<Point>,
    /// One per link, from the place of `from` to the place of `to`.
    pub(crate) routes: Vec<Vec<Point>>,
    /// For a contest, a further route for each repeat of a link, with that link's index.
    pub(crate) repeat_routes: Vec<(usize, Vec<Point>)>,
    /// The font size, in drawing units, at which the layout left room for a name on every node.
    /// `None` if it left none, as in the drawings of other programs.
    pub(crate) label_size: Option<f64>,
    /// What another program's coordinates were multiplied by to make them integers.
    pub(crate) scale: Option<f64>,
    /// Where the routes meet, found from the coordinates alone.
    pub(crate) crossings: Vec<Crossing>,
    pub(crate) flaws: Flaws,
    /// No drawing of this network has fewer crossings.
    pub(crate) lower_bound: u64,
    /// How the count fell as the search went on.
    pub(crate) history: Vec<Milestone>,
}

/// What the audit finds besides the crossings of `routes`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Flaws {
    /// The crossings that involve a repeat route.
    pub repeat_crossings: u64,
    /// The length along which links lie on each other, before any `scale`. Zero in our own drawings.
    pub overlap: f64,
    /// Each as a sentence. None in our own drawings.
    pub broken_rules: Vec<String>,
}

/// A point that two links share, other than a node of both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Crossing {
    pub x: f64,
    pub y: f64,
    pub links: [usize; 2],
}

/// The fewest crossings found within some counted work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Milestone {
    pub work: u64,
    pub crossings: u64,
}

/// A king's walk that spells a phrase, and the grid of letters under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    pub(crate) text: String,
    /// One per character of `text`; `None` for all but letters. The first letter is at 0,0.
    pub(crate) points: Vec<Option<Point>>,
    /// The bounding box in upper case, with `.` for an empty cell.
    pub(crate) rows: Vec<String>,
    /// No grid for this phrase has a smaller area.
    pub(crate) lower_bound: u64,
    /// The shapes, as short side and long side, that exhaustive search proved too small.
    pub(crate) ruled_out: Vec<[u32; 2]>,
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
        self.flaws.is_sound() && self.crossings.len() as u64 == self.lower_bound
    }

    /// The contest's score without its charge for time.
    pub(crate) fn penalty(&self) -> f64 {
        (self.crossings.len() as u64 + self.flaws.repeat_crossings) as f64 + self.flaws.overlap
    }
}

impl Walk {
    /// The area of the bounding box, in cells.
    pub fn area(&self) -> u64 {
        self.rows.iter().map(|row| row.chars().count() as u64).sum()
    }

    /// Whether it is proven that no grid for this phrase is smaller.
    pub fn is_optimal(&self) -> bool {
        self.area() == self.lower_bound
    }
}
