//! The order in which to draw vertices.

use std::collections::BinaryHeap;

use super::weighted::Core;
use crate::curved::index::{IndexVec, Vertex};
use uncross_base::random::Random;

/// Vertices that are waiting to be drawn.
#[derive(Clone, Debug)]
pub(super) struct InsertionOrder {
    /// For a waiting vertex, the weight of its edges to drawn ones.
    pull: IndexVec<Vertex, Option<u32>>,
    queue: BinaryHeap<(u64, Vertex)>,
}

impl InsertionOrder {
    pub fn new(core: &Core) -> Self {
        Self { pull: IndexVec::filled(core.vertex_count, None), queue: BinaryHeap::new() }
    }

    /// Sorts some vertices of a core, but not all, so that each has many neighbours that come
    /// earlier or are not among them, and at least one.
    pub fn sort(&mut self, core: &Core, vertices: &mut Vec<Vertex>, random: &mut Random) {
        for &vertex in vertices.iter() {
            self.pull[vertex] = Some(0);
        }
        for vertex in vertices.drain(..) {
            for (neighbour, edge) in core.neighbours(vertex) {
                if self.pull[neighbour].is_none() {
                    self.attract(vertex, core.weighted(edge).weight, random);
                }
            }
        }
        while let Some((_, vertex)) = self.queue.pop() {
            if self.pull[vertex].take().is_some() {
                vertices.push(vertex);
                for (neighbour, edge) in core.neighbours(vertex) {
                    self.attract(neighbour, core.weighted(edge).weight, random);
                }
            }
        }
    }

    fn attract(&mut self, vertex: Vertex, weight: u32, random: &mut Random) {
        if let Some(pull) = &mut self.pull[vertex] {
            *pull += weight;
            // Up to a sixth more, at random, so that each try differs.
            let noise = 2048 + random.below(340) as u64;
            self.queue.push((u64::from(*pull) * noise, vertex));
        }
    }
}
