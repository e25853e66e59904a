//! A piece of a network that gets a packing of its own: a non-planar block, with each chain of
//! nodes that have two links made one edge. Such edges may be parallel.

use std::collections::BTreeSet;

use crate::topology::rows::{Rows, renumber};

/// The pairs of this many edges can be numbered in 16 bits.
pub(super) const MOST_EDGES: usize = 362;

/// Twice an edge's index, plus one if it is followed backwards.
pub(super) type Dart = u16;

pub(super) fn edge_of(dart: Dart) -> usize {
    usize::from(dart / 2)
}

pub(super) struct Piece {
    pub vertex_count: usize,
    /// Vertices are numbered outwards from one of them, and edges are sorted by their ends.
    pub edges: Vec<[u32; 2]>,
    /// The network's nodes along each edge, with its ends.
    chains: Vec<Vec<u32>>,
    leaving: Rows,
}

impl Piece {
    /// From the links of a block. A [`Dart`] serves only if it comes to at most [`MOST_EDGES`].
    pub fn new(links: &[[u32; 2]]) -> Self {
        let names = Vec::from_iter(BTreeSet::from_iter(links.as_flattened().iter().copied()));
        let (_, links) = &renumber(links.iter().copied());
        let leaving = darts_by_tail(names.len(), links);
        let head = |dart: u32| links.as_flattened()[dart as usize ^ 1];
        let is_branch = |node: u32| leaving.row(node as usize).len() > 2;
        let mut numbers = vec![None; names.len()];
        let mut order = Vec::from_iter((0..names.len() as u32).find(|&node| is_branch(node)));
        order.iter().for_each(|&node| numbers[node as usize] = Some(0));
        let (mut edges, mut chains, mut done) = (Vec::new(), Vec::new(), 0);
        while let Some(&start) = order.get(done as usize) {
            for mut dart in leaving.row(start as usize).iter().copied() {
                let mut chain = vec![start, head(dart)];
                while let &[one, other] = leaving.row(head(dart) as usize) {
                    dart = one ^ other ^ dart ^ 1;
                    chain.push(head(dart));
                }
                let end = *numbers[head(dart) as usize].get_or_insert_with(|| {
                    order.push(head(dart));
                    order.len() as u32 - 1
                });
                if end > done {
                    edges.push([done, end]);
                    chains.push(chain.into_iter().map(|node| names[node as usize]).collect());
                }
            }
            done += 1;
        }
        let leaving = darts_by_tail(order.len(), &edges);
        Self { vertex_count: order.len(), edges, chains, leaving }
    }

    #[inline]
    pub fn tail(&self, dart: Dart) -> usize {
        self.edges.as_flattened()[usize::from(dart)] as usize
    }

    #[inline]
    pub fn head(&self, dart: Dart) -> usize {
        self.tail(dart ^ 1)
    }

    #[inline]
    pub fn leaving(&self, vertex: usize) -> impl ExactSizeIterator<Item = Dart> {
        self.leaving.row(vertex).iter().map(|&dart| dart as Dart)
    }

    pub fn link_count(&self) -> usize {
        self.chains.iter().map(|chain| chain.len() - 1).sum()
    }

    /// The network's links along an edge.
    pub fn links_along(&self, edge: usize) -> impl Iterator<Item = [u32; 2]> {
        self.chains[edge].array_windows().copied()
    }

    /// The network's nodes along a path.
    pub fn nodes_along(&self, path: &[Dart]) -> Vec<usize> {
        let mut nodes = Vec::new();
        for &dart in path {
            nodes.pop();
            let chain = self.chains[edge_of(dart)].iter().map(|&node| node as usize);
            if dart % 2 == 0 { nodes.extend(chain) } else { nodes.extend(chain.rev()) }
        }
        nodes
    }
}

fn darts_by_tail(vertex_count: usize, edges: &[[u32; 2]]) -> Rows {
    Rows::new(vertex_count, edges.as_flattened().iter().copied().zip(0..))
}
