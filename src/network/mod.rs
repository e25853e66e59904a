//! The network to draw: the one type that every reader yields.

mod builder;

use std::collections::BTreeMap;

pub use builder::NetworkBuilder;

/// Named nodes and the links between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Network {
    /// Sorted by id, so that the order of the input's lines cannot change a result.
    pub(crate) nodes: Vec<Node>,
    /// Each linked pair of distinct nodes once, sorted by lower and then higher node index.
    pub(crate) links: Vec<Link>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Node {
    pub id: String,
    pub label: String,
    /// How many links join the node to itself.
    pub loops: u32,
    /// Whatever else the file says. A colour that it gives is under `color`.
    pub attributes: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Link {
    pub from: usize,
    pub to: usize,
    pub direction: Direction,
    /// How many of the file's links were merged into this one; at least 1.
    pub count: u32,
    /// The sum of the weights that the file gives.
    pub weight: Option<f64>,
}

/// Where a link has arrowheads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Direction {
    #[default]
    None,
    Forward,
    Both,
}

impl Network {
    /// How many links each node has, without its loops.
    pub(crate) fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.nodes.len()];
        self.links.iter().flat_map(Link::pair).for_each(|end| degrees[end] += 1);
        degrees
    }
}

impl Link {
    /// Its two nodes, the lower first.
    pub fn pair(&self) -> [usize; 2] {
        [self.from.min(self.to), self.from.max(self.to)]
    }
}
