//! Moves what no single vertex can: takes out a tightly knit subgraph and draws it afresh. This
//! flips pieces, and carries a hub or a clique across the drawing.

use std::collections::BinaryHeap;

use super::order::InsertionOrder;
use super::star::Trial;
use super::weighted::Core;
use crate::curved::index::{IndexVec, Vertex};

/// The fewest vertices in a subgraph.
const SMALLEST: f64 = 3.0;
/// Larger subgraphs were almost never redrawn for the better.
const LARGEST: usize = 64;
/// After a move that takes more than this share of a cooling, the subgraphs get smaller.
const MOST_SHARE_PER_MOVE: f64 = 0.1;

/// The mark of a vertex that is in the subgraph.
const TAKEN: u32 = u32::MAX;

/// Tells which share of its cooling a trial has used.
type ShareUsed<'a> = &'a dyn Fn(&Trial) -> f64;

pub(super) struct SubgraphMover {
    members: Vec<Vertex>,
    /// For each vertex, the weight of its edges into the subgraph.
    ties: IndexVec<Vertex, u32>,
    queue: BinaryHeap<(u64, Vertex)>,
    order: InsertionOrder,
    /// Grows while moves are cheap, and shrinks after one that was not.
    largest: usize,
}

impl SubgraphMover {
    pub fn new(core: &Core) -> Self {
        let (ties, order) = (IndexVec::filled(core.vertex_count, 0), InsertionOrder::new(core));
        Self { members: Vec::new(), ties, queue: BinaryHeap::new(), order, largest: 4 }
    }

    /// Redraws a subgraph around `seed`, unless that costs more than `slack` crossings.
    pub fn shake(&mut self, trial: &mut Trial, seed: Vertex, slack: u64, share_used: ShareUsed) {
        let before = share_used(trial);
        self.gather(trial, seed);
        self.order.sort(trial.core, &mut self.members, &mut trial.random);
        let checkpoint = trial.map.checkpoint();
        let is_better = self.redraw(trial, trial.map.crossings + slack, share_used).is_some();
        trial.map.settle(checkpoint, is_better);
        let is_affordable = share_used(trial) - before < MOST_SHARE_PER_MOVE;
        self.largest =
            if is_affordable { 2 * self.largest } else { self.members.len() / 2 }.clamp(2, LARGEST);
    }

    /// Grows a subgraph by the vertices that have the largest share of their edges in it.
    fn gather(&mut self, trial: &mut Trial, seed: Vertex) {
        let core = trial.core;
        let largest = self.largest.min(3 * core.vertex_count / 5) as f64;
        let least = largest.min(SMALLEST);
        // Each doubling of the size is equally likely.
        let size = (least * libm::pow(largest / least, trial.random.share())).round() as usize;
        self.members.clear();
        self.queue.clear();
        self.queue.push((0, seed));
        while self.members.len() < size
            && let Some((_, vertex)) = self.queue.pop()
        {
            if std::mem::replace(&mut self.ties[vertex], TAKEN) == TAKEN {
                continue;
            }
            self.members.push(vertex);
            trial.charge(16 * core.degree(vertex));
            for (neighbour, edge) in core.neighbours(vertex) {
                let ties = &mut self.ties[neighbour];
                if *ties != TAKEN && trial.is_movable(neighbour) {
                    *ties += core.weighted(edge).weight;
                    let noise = (1 << 20) + trial.random.below(2 << 20) as u64;
                    let degree = core.degree(neighbour) as u64;
                    self.queue.push((u64::from(*ties) * noise / degree, neighbour));
                }
            }
        }
        for vertex in self.queue.iter().map(|entry| &entry.1).chain(&self.members) {
            self.ties[*vertex] = 0;
        }
    }

    /// Gives up as soon as getting down to `ceiling` looks unlikely.
    fn redraw(&self, trial: &mut Trial, ceiling: u64, share_used: ShareUsed) -> Option<()> {
        for &vertex in self.members.iter().rev() {
            trial.map.erase_vertex(vertex)?;
        }
        // Tidying seldom saves more than a quarter of the crossings that were just drawn.
        let hope = ceiling + (ceiling - trial.map.crossings) * 3 / 10;
        for &vertex in &self.members {
            trial.add_vertex(vertex, false);
            if trial.map.crossings > hope || share_used(trial) >= 1.0 {
                return None;
            }
        }
        while trial.map.crossings > ceiling {
            let before = trial.map.crossings;
            for &vertex in &self.members {
                if trial.is_worth_moving(vertex) {
                    trial.improve_vertex(vertex)?;
                    if share_used(trial) >= 1.0 {
                        return None;
                    }
                }
            }
            let excess = trial.map.crossings.saturating_sub(ceiling);
            // Go on if three more such sweeps would do.
            if 3 * (before - trial.map.crossings) < excess {
                return None;
            }
        }
        Some(())
    }
}
