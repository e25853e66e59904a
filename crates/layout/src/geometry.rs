//! What the engine gives back: everything that a picture shows, in integer coordinates.

use uncross_base::geometry::{Area, Bounds, Point, Vector};

use crate::proof::Proof;
use crate::{End, Flow, Graph, Layout, Routing};

/// A graph with its geometry.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    pub graph: Graph,
    pub geometry: Geometry,
}

/// The lists follow those of a [`Graph`]. In a drawing that another program made, all but `places`
/// and `routes` may be empty; [`complete`](crate::complete) adds what a picture needs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Geometry {
    /// The centre of each node.
    pub places: Vec<Point>,
    /// For each edge, the points from its tail to its head. A route ends at the centre of a node or
    /// a mark, or on a frame. That of an invisible edge is empty, as is that of a loop that has
    /// none.
    pub routes: Vec<Vec<Point>>,
    /// Empty if the nodes have no room for their boxes, and are to be drawn as dots.
    pub node_boxes: Vec<Area>,
    pub label_boxes: Vec<Area>,
    pub clusters: Vec<ClusterBoxes>,
    /// `None` for the drawing of another program.
    pub layout: Option<Layout>,
    /// In a layered drawing.
    pub flow: Option<Flow>,
    pub routing: Routing,
    /// How many units a font size is, if the nodes have room for their boxes.
    pub font_size: Option<f64>,
    /// What another program's coordinates were multiplied by to make them integers.
    pub scale: Option<f64>,
    /// Whether y grows upwards in that program's file, and so was negated.
    pub is_mirrored: bool,
    /// Where edges other than loops meet. Only the audit sets this and the next two.
    pub crossings: Vec<Crossing>,
    /// Past `limits::MEETINGS`, crossings are only counted here, and the list is empty.
    pub unlisted_crossings: u64,
    pub flaws: Flaws,
    /// No drawing of this graph has fewer crossings.
    pub lower_bound: u64,
    /// Gives that bound, or a part of it, or nothing.
    pub proof: Proof,
    /// How the count fell as the search went on.
    pub history: Vec<Milestone>,
}

/// What is drawn of a cluster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClusterBoxes {
    /// Around its members.
    pub frame: Option<Area>,
    /// Along the top of the frame.
    pub title: Option<Area>,
    /// Where there is no frame and edges end at the cluster: a box for its title, at which they
    /// end.
    pub mark: Option<Area>,
}

/// What the audit finds besides crossings. Our own drawings have none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Flaws {
    /// The length along which edges lie on each other, before any `scale`.
    pub overlap: f64,
    /// Each as a sentence.
    pub broken_rules: Vec<String>,
}

/// A point that two edges share, other than an end of both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crossing {
    pub x: f64,
    pub y: f64,
    pub edges: [usize; 2],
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
            let parts = histories.clone().filter_map(|it| it.get(step).or(it.last()));
            let work = parts.clone().map(|part| part.work).sum();
            Self { work, crossings: parts.map(|part| part.crossings).sum() }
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

impl Geometry {
    /// Whether it is proven that no drawing of its graph has fewer crossings.
    pub fn is_optimal(&self) -> bool {
        self.flaws.is_sound() && self.crossing_count() == self.lower_bound
    }

    pub fn crossing_count(&self) -> u64 {
        self.crossings.len() as u64 + self.unlisted_crossings
    }

    /// The contest's score without its charge for time.
    pub fn penalty(&self) -> f64 {
        self.crossing_count() as f64 + self.flaws.overlap
    }

    pub fn cluster(&self, cluster: usize) -> ClusterBoxes {
        self.clusters.get(cluster).copied().unwrap_or_default()
    }

    pub fn has_frames(&self) -> bool {
        self.clusters.iter().any(|boxes| boxes.frame.is_some())
    }

    /// The centre of a node, or of a cluster's mark or frame.
    pub fn centre(&self, end: End) -> Option<Vector> {
        match end {
            End::Node(node) => Some(self.places[node].into()),
            End::Cluster(cluster) => {
                let ClusterBoxes { frame, mark, .. } = self.cluster(cluster);
                Some(Bounds::from(mark.or(frame)?).centre())
            }
        }
    }

    /// The box around every place and route.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.routes.iter().flatten().chain(&self.places).map(|&at| at.into()))
    }
}
