//! What the search works on: an acyclic graph with a tree of clusters, and levels to start from.
//!
//! Whatever the flow, levels are spoken of as running down, and each level from left to right. An
//! arc always points down. One whose ends share a level is *flat*, and is kept in a list of its
//! own.

/// Indices into pairs. An arc's `UP` end is its tail, and a node's `UP` arcs are those that arrive
/// from above.
pub(super) const UP: usize = 0;
pub(super) const DOWN: usize = 1;

/// The cluster that holds everything, and has no frame.
pub(super) const ROOT: usize = 0;

/// The port of an end that names none. Ports run from 1 to 255 across a node.
pub(super) const MIDDLE_PORT: u8 = 128;

#[derive(Clone, Default)]
pub(super) struct Hierarchy {
    pub vertices: Vec<Vertex>,
    pub arcs: Vec<Arc>,
    pub flats: Vec<Flat>,
    /// The parent of each cluster. A cluster comes after its parent.
    pub parents: Vec<usize>,
    /// With more crossings than this, the nodes of an earlier drawing may move to save some.
    pub tolerated_crossings: f64,
    /// Whether vertices may move as far as it takes to come within that.
    pub keeps_count: bool,
}

#[derive(Clone, Default)]
pub(super) struct Vertex {
    pub cluster: usize,
    /// In font sizes.
    pub width: f32,
    /// Its level where arcs are as short as can be.
    pub level: usize,
    /// It shares its level with another, and so cannot leave it alone.
    pub is_pinned: bool,
    /// Those from above and those that go down, each in their preferred order.
    pub arcs: [Vec<usize>; 2],
    /// Vertices that must lie so many levels above it and below it, though no arc says so.
    pub bounds: [Vec<(usize, usize)>; 2],
    pub flats: Vec<usize>,
    /// Where it stood across the flow in a drawing whose arrangement is to be kept.
    pub earlier: Option<f32>,
}

/// Stands for all the diagram's edges between the same two ports on different levels, which run
/// side by side. Arcs are numbered in their *preferred order*: that in which they should leave a
/// node, from left to right.
#[derive(Clone)]
pub(super) struct Arc {
    pub ends: [usize; 2],
    pub ports: [u8; 2],
    /// A crossing costs the product of two weights. A visible line has 1.
    pub weight: f32,
    pub min_length: usize,
    /// It was reversed to break a cycle, so it has no preferred side.
    pub is_back: bool,
    /// The indices of the diagram's edges that it stands for.
    pub lines: Vec<usize>,
    /// Where, and in which cluster, it passed each level between its ends in a drawing that is to
    /// be kept. Empty if it is new.
    pub earlier: Vec<(f32, usize)>,
}

/// A line within a level.
#[derive(Clone)]
pub(super) struct Flat {
    /// The end that should be on the left, and the other.
    pub ends: [usize; 2],
    pub weight: f32,
    /// The cost of having them the other way round.
    pub insistence: f32,
    pub line: usize,
}

impl Hierarchy {
    pub fn add_arc(&mut self, arc: Arc) {
        for side in [UP, DOWN] {
            self.vertices[arc.ends[1 - side]].arcs[side].push(self.arcs.len());
        }
        self.arcs.push(arc);
    }

    pub fn add_flat(&mut self, flat: Flat) {
        flat.ends.iter().for_each(|&end| self.vertices[end].flats.push(self.flats.len()));
        self.flats.push(flat);
    }

    /// With a vertex's arcs, the vertex at the other end of each.
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = (&Arc, usize)> {
        [UP, DOWN].into_iter().flat_map(move |side| {
            let arcs = self.vertices[vertex].arcs[side].iter().map(|&arc| &self.arcs[arc]);
            arcs.map(move |arc| (arc, arc.ends[side]))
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
