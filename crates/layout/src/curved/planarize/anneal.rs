//! Simulated annealing: one cooling of one drawing.
//!
//! Each move redraws a vertex or a small subgraph that has crossings. It may add up to a random
//! number of crossings, the *slack*, whose mean is the temperature. The temperature falls evenly
//! while the quota is used up, and the best drawing on the way is kept.

use super::star::Trial;
use super::subgraph::SubgraphMover;
use crate::curved::index::Vertex;
use crate::search::quota::Quota;
use uncross_base::budget::Timer;

/// A move may cost `k` more crossings with probability `exp(-k / temperature)`.
const COLD: f64 = 0.12;
/// A cooling starts at the first temperature, plus so much for each crossing on a mean edge, up to
/// the second. A sparse drawing loses all its structure at 0.9, while a dense one hardly changes at
/// 1.
const HOT: (f64, f64) = (0.12, 2.5);
const HOT_PER_LOAD: f64 = 0.6;
/// The share of the work that moves subgraphs and not single vertices. It is halved at this many
/// crossings on a mean edge, since in a tangle few subgraphs find a better place.
const SUBGRAPH_SHARE: f64 = 0.8;
const HALVING_LOAD: f64 = 3.0;
const STEPS_REPORTED: f64 = 32.0;

/// Where to start cooling a drawing. `length` is 1 for a long cooling, and less for a short one.
pub(super) fn hot_enough_for(trial: &Trial, length: f64) -> f64 {
    (HOT.0 + HOT_PER_LOAD * mean_load(trial) * length).min(HOT.1)
}

fn mean_load(trial: &Trial) -> f64 {
    2.0 * trial.map.crossings as f64 / trial.core.edges.len() as f64
}

/// Cools a drawing and leaves it at the best state seen. Stops early at `floor` crossings.
/// `on_step` hears of each further share of the quota that is used.
pub(super) fn anneal(trial: &mut Trial, quota: Quota, hot: f64, floor: u64, on_step: impl Fn(f64)) {
    trial.keep_within(quota.timer);
    let start = trial.work();
    let share_used = |trial: &Trial| quota.share_used(trial.work() - start);
    let (mut best, mut saved_at) = (trial.map.clone(), start);
    let mut agenda = Agenda::default();
    let mut subgraphs = SubgraphMover::new(trial.core);
    let subgraph_share = SUBGRAPH_SHARE / (1.0 + mean_load(trial) / HALVING_LOAD);
    let (mut subgraph_work, mut reported) = (0, 0.0);
    loop {
        let before = trial.work();
        let share = share_used(trial);
        if share >= 1.0 || trial.map.crossings <= floor {
            break;
        }
        if share - reported > 1.0 / STEPS_REPORTED {
            on_step(share - std::mem::replace(&mut reported, share));
        }
        let temperature = hot + (COLD - hot) * share;
        let slack = (-temperature * libm::log(1.0 - trial.random.share())) as u64;
        let Some(vertex) = agenda.draw(trial) else { break };
        if (subgraph_work as f64) < subgraph_share * (before - start) as f64 {
            subgraphs.shake(trial, vertex, slack, &share_used);
            subgraph_work += trial.work() - before;
        } else {
            trial.shake_vertex(vertex, slack);
        }
        // A large drawing is copied only as often as the search can afford.
        let is_due = trial.work() - saved_at > trial.map.darts.len() as u64;
        if trial.map.crossings < best.crossings && is_due {
            best.clone_from(&trial.map);
            saved_at = trial.work();
        }
    }
    on_step(1.0 - reported);
    if best.crossings < trial.map.crossings {
        trial.adopt(best);
    }
}

/// Moves each vertex to its best face, again and again, while that saves more than `least_gain` of
/// the crossings. Where nothing is left to save, no two edges cross twice, nor do adjacent ones.
pub(super) fn descend(trial: &mut Trial, least_gain: f64, work: u64, timer: Timer) {
    trial.keep_within(timer);
    let end = trial.work() + work;
    loop {
        let before = trial.map.crossings;
        for vertex in trial.core.vertices() {
            if trial.is_worth_moving(vertex) && trial.work() < end && !timer.is_over() {
                trial.improve_vertex(vertex).expect("a core has no cut vertex");
            }
        }
        if (before - trial.map.crossings) as f64 <= least_gain * before as f64 {
            return;
        }
    }
}

/// The vertices worth moving: those with a crossed edge, and their neighbours.
#[derive(Default)]
struct Agenda {
    vertices: Vec<Vertex>,
    next: usize,
    stale_at: u64,
}

impl Agenda {
    fn draw(&mut self, trial: &mut Trial) -> Option<Vertex> {
        if self.next == self.vertices.len() {
            self.next = 0;
            if trial.work() >= self.stale_at {
                self.refill(trial);
            }
            trial.random.shuffle(&mut self.vertices);
        }
        self.next += 1;
        self.vertices.get(self.next - 1).copied()
    }

    /// Vertices with many or long edges are slow to move, so they get fewer turns.
    fn refill(&mut self, trial: &mut Trial) {
        let core = trial.core;
        let crossed = core.vertices().filter(|&vertex| trial.is_worth_moving(vertex));
        let burden = |vertex| {
            let loads = core.neighbours(vertex).map(|(_, edge)| trial.map.load[edge]);
            loads.map(|load| f64::from(load) + 2.0).sum::<f64>()
        };
        let burdens: Vec<_> = crossed.map(|vertex| (vertex, burden(vertex))).collect();
        let typical = burdens.len() as f64 / burdens.iter().map(|it| 1.0 / it.1).sum::<f64>();
        self.vertices.clear();
        for (vertex, burden) in burdens {
            // The lightest vertex always passes, even if the mean is rounded down.
            if trial.random.share() * burden <= 1.01 * typical {
                self.vertices.push(vertex);
                let pick = trial.random.below(core.degree(vertex));
                let neighbour = core.neighbours(vertex).nth(pick).map(|(neighbour, _)| neighbour);
                let is_idle = |&it: &Vertex| trial.is_movable(it) && !trial.is_worth_moving(it);
                self.vertices.extend(neighbour.filter(is_idle));
            }
        }
        trial.charge(4 * core.edges.len());
        self.stale_at = trial.work() + 40 * core.edges.len() as u64;
    }
}
