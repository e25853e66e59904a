//! What the search works on: an acyclic graph with a tree of clusters, and ranks to start from.
//!
//! Whatever the flow, ranks are spoken of as running down, and each rank from left to right. An
//! edge always points down. One whose ends share a rank is *flat*, and is kept in a list of its
//! own.

use super::prices::Prices;

/// Indices into pairs. An edge's `UP` end is its tail, and a node's `UP` edges are those that
/// arrive from above.
pub(super) const UP: usize = 0;
pub(super) const DOWN: usize = 1;
/// With those two, the sides of a node.
pub(super) const LEFT: usize = 2;
pub(super) const RIGHT: usize = 3;

/// The cluster that holds everything, and has no frame.
pub(super) const ROOT: usize = 0;

/// The port of an end that names none. Ports run from 1 to 255 across a node.
pub(super) const MIDDLE_PORT: u8 = 128;

#[derive(Clone, Default)]
pub(super) struct Hierarchy {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub flats: Vec<FlatEdge>,
    /// The parent of each cluster. A cluster comes after its parent.
    pub parents: Vec<usize>,
    /// For each cluster, whether an edge may pass through it without misleading anyone.
    pub is_faint: Vec<bool>,
    /// The outermost clusters keep their order, and span all ranks.
    pub has_lanes: bool,
    pub prices: Prices,
    /// With more crossings than this, the nodes of an earlier drawing may move to save some.
    pub tolerated_crossings: f64,
    /// Whether nodes may move as far as it takes to come within that.
    pub keeps_count: bool,
}

#[derive(Clone, Default)]
pub(super) struct Node {
    pub cluster: usize,
    /// In font sizes.
    pub width: f32,
    /// Its rank where edges are as short as can be.
    pub rank: usize,
    /// Its turn in the file.
    pub order: u32,
    /// Whether the edges whose upper end it is must keep their order, and those whose lower end.
    pub is_ordered: [bool; 2],
    /// It shares its rank with another, and so cannot leave it alone.
    pub is_pinned: bool,
    /// Those from above and those that go down, each in their preferred order.
    pub edges: [Vec<usize>; 2],
    /// Nodes that must lie so many ranks above it and below it, though no edge says so.
    pub bounds: [Vec<(usize, usize)>; 2],
    pub flats: Vec<usize>,
    /// Where it stood across the flow in a drawing whose arrangement is to be kept.
    pub earlier: Option<f32>,
}

/// Stands for all the diagram's edges between the same two ports on different ranks, which run
/// side by side. Edges are numbered in their *preferred order*: that in which they should leave a
/// node, from left to right.
#[derive(Clone)]
pub(super) struct Edge {
    pub ends: [usize; 2],
    pub ports: [u8; 2],
    /// A crossing costs the product of two weights. A visible edge has 1.
    pub weight: f32,
    pub min_length: usize,
    /// It was reversed to break a cycle, so it has no preferred side.
    pub is_reversed: bool,
    /// The indices of the diagram's edges that it stands for.
    pub members: Vec<usize>,
    /// Where, and in which cluster, it passed each rank between its ends in a drawing that is to
    /// be kept. Empty if it is new.
    pub earlier: Vec<(f32, usize)>,
}

/// An edge within a rank.
#[derive(Clone)]
pub(super) struct FlatEdge {
    /// The end that should be on the left, and the other.
    pub ends: [usize; 2],
    pub weight: f32,
    /// The cost of having them the other way round.
    pub reversal_cost: f32,
    pub edge: usize,
}

impl Hierarchy {
    pub fn add_edge(&mut self, edge: Edge) {
        for side in [UP, DOWN] {
            self.nodes[edge.ends[1 - side]].edges[side].push(self.edges.len());
        }
        self.edges.push(edge);
    }

    pub fn add_flat(&mut self, flat: FlatEdge) {
        flat.ends.iter().for_each(|&end| self.nodes[end].flats.push(self.flats.len()));
        self.flats.push(flat);
    }

    pub fn lanes(&self) -> impl Iterator<Item = usize> {
        (1..self.parents.len()).filter(|&cluster| self.has_lanes && self.parents[cluster] == ROOT)
    }

    /// With a node's edges, the node at the other end of each.
    pub fn neighbours(&self, node: usize) -> impl Iterator<Item = (&Edge, usize)> {
        [UP, DOWN].into_iter().flat_map(move |side| {
            let edges = self.nodes[node].edges[side].iter().map(|&edge| &self.edges[edge]);
            edges.map(move |edge| (edge, edge.ends[side]))
        })
    }
}

/// The innermost cluster that holds both.
pub(super) fn common_cluster(parents: &[usize], [mut a, mut b]: [usize; 2]) -> usize {
    while a != b {
        (a, b) = (a.min(b), parents[a.max(b)]);
    }
    a
}
