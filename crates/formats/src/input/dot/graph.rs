//! The nodes, edges and subgraphs of a DOT graph, with their attributes.

use std::ops::Range;

use super::attributes::{DotAttribute, DotAttributes};
use super::lexer::DotId;

/// A graph as it is written. Its nodes are numbered as in the draft.
#[derive(Default)]
pub(super) struct DotGraph<'a> {
    pub is_directed: bool,

    pub nodes: Vec<(DotId<'a>, DotAttributes<'a>)>,
    pub edges: Vec<DotEdge<'a>>,
    /// The graph itself is the first. Each comes after its parent.
    pub subgraphs: Vec<DotSubgraph<'a>>,
    /// What counts as an ordinary `fontsize` and `penwidth`, where the file says so.
    pub theme: DotAttributes<'a>,
    /// Each node every time that it is named.
    pub mentions: Vec<usize>,
}

pub(super) struct DotEdge<'a> {
    pub ends: [Endpoint<'a>; 2],
    pub attributes: DotAttributes<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Endpoint<'a> {
    pub node: usize,
    /// What follows its first colon: a cell or a compass point.
    pub port: Option<DotId<'a>>,
}

#[derive(Default)]
pub(super) struct DotSubgraph<'a> {
    pub name: Option<DotId<'a>>,
    pub parent: usize,
    pub attributes: DotAttributes<'a>,
    /// A range of `DotGraph::mentions` for each time that it is opened.
    pub members: Vec<Range<usize>>,
    /// The defaults that it sets for graphs, nodes and edges, which hold again when it is opened again.
    pub defaults: [Vec<DotAttribute<'a>>; 3],
}

impl DotGraph<'_> {
    /// With repeats.
    pub fn members(&self, subgraph: usize) -> impl Iterator<Item = usize> {
        let ranges = self.subgraphs[subgraph].members.iter();
        ranges.flat_map(|range| &self.mentions[range.clone()]).copied()
    }

    /// In the order in which the graph first names them.
    pub fn distinct_members(&self, subgraph: usize) -> Vec<usize> {
        let mut nodes: Vec<usize> = self.members(subgraph).collect();
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }
}
