//! What the engine is given: sized boxes, the edges between them, and the clusters around them.
//!
//! Lengths are in font sizes. Nodes, edges, clusters and labels are known by their indices, and a
//! [`Geometry`](crate::Geometry) answers with lists in the same order.

use uncross_base::geometry::{Bounds, Vector, xy};

use crate::{Flow, Layout, Routing};

/// A graph to lay out. Edges may be parallel, may be loops, and may end at clusters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Each comes after its parent.
    pub clusters: Vec<Cluster>,
    pub labels: Vec<Label>,
    pub ranks: Vec<RankSet>,
    pub form: NodeForm,
    /// The layout that its author asks for. [`Options`](crate::Options) overrule it.
    pub layout: Layout,
    /// The same for the flow.
    pub flow: Option<Flow>,
    /// The same for the routing.
    pub routing: Routing,
    /// How far the corners of orthogonal routes are rounded.
    pub corner_radius: f64,
    pub spacing: Spacing,
    /// The outermost clusters are lanes: side by side in their order, and as long as the drawing.
    pub has_lanes: bool,
    /// For the fixed layout: the nodes' places are in font sizes and keep that scale, even if boxes
    /// overlap. A node without a place gets one among the others.
    pub has_pins: bool,
    /// Few edges against the flow matter more than that the entry comes first.
    pub prefers_forward: bool,
}

/// The least spaces in a layered drawing. `None` leaves one to the cluster around, or to the
/// engine.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spacing {
    /// Between two nodes on one rank.
    pub nodes: Option<f64>,
    pub ranks: Option<f64>,
}

/// How much the sizes of the nodes matter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NodeForm {
    /// Not at all: the drawing only has to be valid, as in a contest.
    #[default]
    Points,
    /// The boxes get room if that costs little. Otherwise the nodes are drawn as dots.
    Names,
    /// The boxes and labels get room at any cost in size.
    Shapes,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Names it in messages, and pairs it with a node of an earlier drawing.
    pub id: String,
    pub size: Vector,
    pub outline: Outline,
    /// The innermost cluster that holds it.
    pub cluster: Option<usize>,
    /// Its turn in the author's text, from 1, or 0 if there is no such order.
    pub order: u32,
    /// Which of its edges must keep the author's order across the flow.
    pub ordering: Option<Ordered>,
    /// Where the fixed layout puts it, in any unit, with y growing downwards.
    pub place: Option<Vector>,
    /// Nodes of one group stand together, in a region that no other node enters.
    pub group: Option<String>,
    /// Where nodes are dots of different sizes, its area in any unit. Otherwise 0.
    pub dot_area: f64,
}

/// The edges of a node that stand in the order in which they were written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Ordered {
    In,
    Out,
}

/// A side of a box on the page, whatever the flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Side {
    North,
    East,
    South,
    West,
}

/// Roughly how a node fills its box, which tells how far apart edges may end on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outline {
    #[default]
    Box,
    Round,
    Diamond,
    Triangle,
    /// A box that is too thin for text.
    Bar,
}

/// Where an edge ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum End {
    Node(usize),
    /// On the cluster's frame, or at its mark in a drawing that has no frame for it.
    Cluster(usize),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// Its tail and its head.
    pub ends: [End; 2],
    /// For each end, the part of its node at which it must arrive, measured from the node's centre.
    pub ports: [Option<Bounds>; 2],
    /// For each end, the side of its node or its port at which it must arrive.
    pub sides: [Option<Side>; 2],
    /// The side of its tail on which its head must stand, as a note does.
    pub head_beside: Option<Side>,
    /// As for a node.
    pub order: u32,
    pub heading: Heading,
    /// An invisible edge gets no route, but the layered layout heeds it.
    pub is_visible: bool,
    /// Whether it has a say in the ranks of its ends.
    pub is_constraint: bool,
    /// The fewest ranks that it descends.
    pub min_length: usize,
    /// The outcome of a decision that it stands for. `true` is put before `false`.
    pub branch: Option<bool>,
    /// In the straight layout, an edge is the shorter the further this is from zero.
    pub weight: Option<f64>,
}

/// Which way an edge is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    /// It has no one direction, but in a layered drawing its tail comes first.
    Undirected,
    Forward,
    /// In a layered drawing its head comes first.
    Backward,
    /// It stands for two opposite edges, so either end may come first.
    TwoWay,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cluster {
    /// As for a node.
    pub id: String,
    pub parent: Option<usize>,
    /// The size of its title, or zero.
    pub title: Vector,
    /// Where the title would best stand along the top of the frame, from -1, left, to 1, right.
    pub title_side: f64,
    /// It keeps its members together, but needs no room for a frame.
    pub is_invisible: bool,
    /// The way that edges run inside it, where that is its own.
    pub flow: Option<Flow>,
    /// Between its frame and its members at the top, right, bottom and left. A title may take more.
    pub padding: Option<[f64; 4]>,
    pub least_size: Vector,
    pub spacing: Spacing,
}

/// A box that stands by an edge or beside a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Label {
    pub owner: Owner,
    pub size: Vector,
}

/// What a label belongs to. An edge has at most one label at each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Owner {
    Edge(usize, Position),
    Node(usize),
}

/// Where a label stands along its edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Position {
    Tail,
    Middle,
    Head,
}

/// Nodes that share a rank in a layered drawing.
#[derive(Clone, Debug, PartialEq)]
pub struct RankSet {
    pub rank: Rank,
    pub nodes: Vec<usize>,
}

/// Which rank a set of nodes is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Rank {
    Same,
    /// The first.
    Min,
    /// The first, with nothing else on it.
    Source,
    Max,
    Sink,
}

impl Side {
    /// The unit vector that points out of a box there.
    pub fn outward(self) -> Vector {
        match self {
            Self::North => xy(0.0, -1.0),
            Self::East => xy(1.0, 0.0),
            Self::South => xy(0.0, 1.0),
            Self::West => xy(-1.0, 0.0),
        }
    }
}

impl End {
    pub fn node(self) -> Option<usize> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    pub fn cluster(self) -> Option<usize> {
        if let Self::Cluster(cluster) = self { Some(cluster) } else { None }
    }
}

impl Edge {
    /// A visible edge with no ports and no wishes.
    pub fn new(ends: [End; 2], heading: Heading) -> Self {
        Self {
            ends,
            ports: [None; 2],
            sides: [None; 2],
            head_beside: None,
            order: 0,
            heading,
            is_visible: true,
            is_constraint: true,
            min_length: 1,
            branch: None,
            weight: None,
        }
    }

    pub fn is_loop(&self) -> bool {
        self.ends[0] == self.ends[1]
    }

    /// Its ends, if both are nodes.
    pub fn nodes(&self) -> Option<[usize; 2]> {
        Some([self.ends[0].node()?, self.ends[1].node()?])
    }
}

impl Graph {
    pub fn id(&self, end: End) -> &str {
        match end {
            End::Node(node) => &self.nodes[node].id,
            End::Cluster(cluster) => &self.clusters[cluster].id,
        }
    }

    /// The clusters that hold a node or a cluster, from the innermost out.
    pub fn clusters_around(&self, end: End) -> impl Iterator<Item = usize> {
        let innermost = match end {
            End::Node(node) => self.nodes[node].cluster,
            End::Cluster(cluster) => self.clusters[cluster].parent,
        };
        std::iter::successors(innermost, |&cluster| self.clusters[cluster].parent)
    }

    pub(crate) fn has_groups(&self) -> bool {
        self.nodes.iter().any(|node| node.group.is_some())
    }

    pub(crate) fn has_ports(&self) -> bool {
        self.edges.iter().any(|edge| edge.ports != [None; 2] || edge.sides != [None; 2])
    }
}
