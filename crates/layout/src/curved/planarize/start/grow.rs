//! Draws the vertices one by one, each in the best face that there is by then.

use crate::curved::index::{Dart, Edge, Id, Vertex};
use crate::curved::planarize::map::PlanarMap;
use crate::curved::planarize::order::InsertionOrder;
use crate::curved::planarize::star::Trial;
use crate::curved::planarize::weighted::Core;
use crate::topology::blocks::cut_vertices;
use uncross_base::budget::Timer;
use uncross_base::random::Random;

/// Up to this work, the drawing is tidied as it grows, which saves a tangle 5% of its crossings.
pub const CAREFUL_WORK: u64 = 30_000_000;
/// It is tidied whenever its crossings have risen by a tenth plus three.
const TIDY_EVERY: (u64, u64) = (10, 3);
/// A vertex with more edges is slow to move, and so takes part only now and then.
const MOST_EDGES_TO_TIDY: usize = 8;
/// Of so many random edges, the one between the largest hubs is drawn first.
const FIRST_EDGES: usize = 4;
/// From this work on, each vertex is simply drawn beside one neighbour.
const HASTY_WORK: u64 = 800_000_000;

/// A drawing of the first few vertices of a core.
pub struct Growth<'a> {
    pub trial: Trial<'a>,
    /// How many of the core's independent cycles are drawn.
    pub cycles: usize,
    /// The crossings at which the drawing is next tidied.
    untidy_at: u64,
    waiting: std::vec::IntoIter<Vertex>,
}

impl<'a> Growth<'a> {
    /// Draws one edge.
    pub fn begin(core: &'a Core, mut random: Random) -> Self {
        let edges = (0..FIRST_EDGES).map(|_| Edge::at(random.below(core.edges.len())));
        let degrees = |&edge: &Edge| core.ends(edge).map(|end| core.degree(end) as u64);
        let edge = edges.max_by_key(|edge| degrees(edge).iter().product::<u64>());
        let edge = edge.expect("a core has edges");
        let first = core.ends(edge);
        let map = PlanarMap::new(core, [(edge, first)], (0..2).map(|end| vec![Dart(end)]));
        let mut order = core.vertices().filter(|vertex| !first.contains(vertex)).collect();
        InsertionOrder::new(core).sort(core, &mut order, &mut random);
        let trial = Trial::new(core, map.expect("one edge is plane"), random);
        Self { trial, cycles: 0, untidy_at: 1, waiting: order.into_iter() }
    }

    /// The crossings of the finished drawing if they grow as the cycles do, which errs on the low
    /// side: later cycles cost more than earlier ones.
    pub fn linear_forecast(&self) -> u64 {
        self.crossings() * self.trial.core.cycles() as u64 / self.cycles.max(1) as u64
    }

    pub fn quadratic_forecast(&self) -> u64 {
        self.linear_forecast() * self.trial.core.cycles() as u64 / self.cycles.max(1) as u64
    }

    pub fn crossings(&self) -> u64 {
        self.trial.map.crossings
    }

    pub fn is_complete(&self) -> bool {
        self.waiting.len() == 0
    }

    /// Leaves every vertex where it is first drawn, which is several times quicker.
    pub fn without_tidying(self) -> Self {
        Self { untidy_at: u64::MAX, ..self }
    }

    /// Adds vertices for as long as `goes_on`, until all are drawn or the search is stopped.
    pub fn advance(&mut self, timer: Timer, goes_on: impl Fn(&Self) -> bool) {
        while goes_on(self) && !timer.is_stopped() {
            let Some(vertex) = self.waiting.next() else { return };
            let trial = &mut self.trial;
            let is_hasty = trial.work() > HASTY_WORK || timer.is_over();
            trial.add_vertex(vertex, is_hasty);
            if trial.map.crossings >= self.untidy_at && trial.work() < CAREFUL_WORK && !is_hasty {
                tidy(trial);
                let crossings = trial.map.crossings;
                self.untidy_at = crossings + crossings / TIDY_EVERY.0 + TIDY_EVERY.1;
            }
            self.cycles += trial.map.around(vertex).count() - 1;
        }
    }
}

/// Gives each crossed vertex a chance to move, but for those that hold the drawing together.
fn tidy(trial: &mut Trial) {
    let core = trial.core;
    let is_drawn = |ends: &[u32; 2]| ends.iter().all(|&end| trial.map.has(Vertex(end)));
    let drawn: Vec<_> = core.edges.iter().copied().filter(is_drawn).collect();
    let is_cut = cut_vertices(core.vertex_count, &drawn);
    trial.charge(core.edges.len() + 10 * drawn.len());
    for vertex in core.vertices().filter(|vertex| !is_cut[vertex.index()]) {
        let is_crossed = trial.map.has(vertex) && trial.is_worth_moving(vertex);
        if is_crossed && trial.random.below(core.degree(vertex)) < MOST_EDGES_TO_TIDY {
            trial.improve_vertex(vertex).expect("it is no cut vertex");
        }
    }
}
