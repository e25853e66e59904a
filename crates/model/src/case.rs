//! A case as it is read, and as it is answered.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Geometry, Link, Network, Phrase, Walk};
use uncross_base::error::Result;
use uncross_base::geometry::Point;
use uncross_layout::audit;

/// One puzzle as read.
#[derive(Clone, Debug)]
pub struct Case {
    pub about: About,
    pub puzzle: Result<Puzzle>,
}

/// One puzzle as answered.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub about: About,
    pub solution: Result<Solution>,
    /// What the file that it came from says of it, and a recount denies.
    pub false_claims: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "there is one per case, and it owns far more")]
pub enum Solution {
    Drawing(Drawing),
    Walk(Walk),
}

impl Outcome {
    pub fn new(about: About, solution: Result<Solution>) -> Self {
        Self { about, solution, false_claims: Vec::new() }
    }
}

#[derive(Clone, Debug)]
pub struct About {
    /// Unique in a run, and stable from run to run.
    pub id: String,
    pub kind: Kind,
    /// The file or folder, as the user named it.
    pub source: String,
    pub warnings: Vec<String>,
    pub timing: Timing,
    pub contest: Option<ContestEntry>,
}

impl About {
    /// A case that stands for a whole source, with no time spent on it.
    pub fn new(id: &str, kind: Kind, source: String) -> Self {
        let (warnings, timing, contest) = Default::default();
        Self { id: id.to_owned(), kind, source, warnings, timing, contest }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Graph,
    Piper,
}

/// The wall time of each stage that a case went through.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timing {
    pub read: Duration,
    pub solve: Duration,
    pub layout: Option<Duration>,
    pub render: Option<Duration>,
    /// The work on the lower bound.
    pub prove: Option<Duration>,
}

impl Timing {
    /// The time that the puzzles charge for: all but rendering and proving.
    pub fn scored(&self) -> Duration {
        self.read + self.solve + self.layout.unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub enum Puzzle {
    /// With the positions that its file gives, if it places every node.
    Network(Network, Option<Positions>),
    Chart(Chart),
    Phrase(Phrase),
}

impl Network {
    /// Keeps the places of a file's drawing, for the fixed layout.
    pub fn placed(mut self, positions: Option<Positions>) -> Self {
        self.constraints.places = positions.map_or(Vec::new(), |positions| positions.places);
        self
    }
}

/// Someone's drawing of a network, scaled to integers.
#[derive(Clone, Debug, PartialEq)]
pub struct Positions {
    /// One per node.
    pub places: Vec<Point>,
    /// The lines as they are drawn: links share one just if they share a route.
    pub links: Vec<Link>,
    /// One per line, as in a [`Geometry`].
    pub routes: Vec<Vec<Point>>,
    /// Empty unless a link ends at a cluster.
    pub clusters: Vec<uncross_layout::ClusterBoxes>,
    /// What the file's coordinates were multiplied by.
    pub scale: f64,
    /// Whether its y grows upwards, and so was negated.
    pub is_mirrored: bool,
}

/// A case of a contest folder. Its output files follow the order of its input lines.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The `NN` of its file names.
    pub number: usize,
    pub network: Network,
    /// The node on each line of `namesNN.in`.
    pub names: Vec<usize>,
    /// The two nodes on each line of `hookupsNN.in`.
    pub hookups: Vec<[usize; 2]>,
}

/// What a contest's case needs for its output files, as in its [`Chart`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ContestEntry {
    pub number: usize,
    pub names: Vec<usize>,
    pub hookups: Vec<[usize; 2]>,
}

/// A network with the geometry of its [`Network::graph`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub network: Network,
    pub geometry: Geometry,
}

impl Drawing {
    /// Sets the crossings and flaws from the coordinates.
    pub fn recount(&mut self) -> Result<()> {
        audit::recount(&self.network.graph(), &mut self.geometry)
    }

    /// How far its distances are from those along its links.
    pub fn stress(&self) -> f64 {
        audit::stress(&self.network.graph(), &self.geometry)
    }
}
