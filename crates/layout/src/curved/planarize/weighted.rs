//! The weighted graph that the search works on.

use super::bundle::{Bundle, Fan};
use crate::curved::index::{Edge, Id, IndexVec, Vertex};
use crate::topology::rows::{Rows, other_end, renumber};

/// A simple graph whose edges stand for bundles of the network's links.
#[derive(Debug)]
pub(super) struct Core {
    pub vertex_count: usize,
    pub edges: IndexVec<Edge, [u32; 2]>,
    pub bundles: IndexVec<Edge, Bundle>,
    /// A lower bound on its crossings that was found before it was reduced.
    pub known_bound: u64,
    incident: Rows,
}

/// An edge, and how many links a route across it crosses.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WeightedEdge {
    pub edge: Edge,
    pub weight: u32,
}

impl Core {
    pub fn new(edges: impl Iterator<Item = ([u32; 2], Bundle)>) -> Self {
        let (edges, bundles): (Vec<_>, Vec<_>) = edges.unzip();
        let (vertex_count, edges) = renumber(edges.into_iter());
        let incident = Rows::incident_edges(vertex_count, &edges);
        let (edges, bundles) = (edges.into_iter().collect(), bundles.into_iter().collect());
        Self { vertex_count, incident, edges, bundles, known_bound: 0 }
    }

    /// One whose edges stand for themselves.
    #[cfg(test)]
    pub fn unweighted(edges: impl Iterator<Item = [u32; 2]>) -> Self {
        Self::new(edges.map(|ends| (ends, Bundle::of(Id::NONE))))
    }

    pub fn vertices(&self) -> impl Iterator<Item = Vertex> + use<> {
        (0..self.vertex_count).map(Vertex::at)
    }

    /// The edges beyond a spanning tree, each of which closes a cycle.
    pub fn cycles(&self) -> usize {
        self.edges.len() + 1 - self.vertex_count
    }

    pub fn ends(&self, edge: Edge) -> [Vertex; 2] {
        self.edges[edge].map(Vertex)
    }

    pub fn weighted(&self, edge: Edge) -> WeightedEdge {
        WeightedEdge { edge, weight: self.bundles[edge].cut.len() as u32 }
    }

    pub fn fan(&self, vertex: Vertex, edge: Edge) -> Fan {
        self.bundles[edge].fans[usize::from(self.ends(edge)[1] == vertex)]
    }

    pub fn degree(&self, vertex: Vertex) -> usize {
        self.incident.row(vertex.index()).len()
    }

    /// Each neighbour, with the edge that leads to it.
    pub fn neighbours(&self, vertex: Vertex) -> impl Iterator<Item = (Vertex, Edge)> {
        self.incident.row(vertex.index()).iter().map(move |&edge| {
            (Vertex::at(other_end(self.edges[Edge(edge)], vertex.index())), Edge(edge))
        })
    }
}
