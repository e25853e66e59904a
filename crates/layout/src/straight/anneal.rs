//! Simulated annealing of single nodes (Davidson and Harel, 1996).
//!
//! A sweep visits the nodes in random order. Each prices its own place and 15 others nearby, and
//! takes one with a chance in proportion to exp(−cost / temperature), which is called a heat-bath
//! move. A cooling has about 50 stages. Before each, the temperature and the radius of the moves
//! fall, the prices are set anew, and the spatial indices are rebuilt.

use std::sync::LazyLock;

use uncross_base::parallel::prelude::*;

use super::GOLDEN_ANGLE;
use super::energy::{Candidates, Energy};
use super::goal::{Draft, Goal, between, next_angle_price};
use super::index::{LANES, Nearby, SegmentIndex};
use super::subgraph::{Place, pitch, place};
use crate::search::quota::Quota;
use crate::search::schedule::OnStep;
use uncross_base::geometry::Vector;
use uncross_base::random::Random;

/// Prices and temperature are set anew this many times in a cooling, or once a sweep.
const STAGES: f64 = 50.0;
/// Nodes move in parallel, unaware of each other, if a sweep is at least this much work.
const PARALLEL_SWEEP: u64 = 8_000_000;
/// A parallel sweep moves its nodes in this many batches, one after another.
const BATCHES: usize = 40;

/// A node with more edges stays put, as one move of it would cost as much as many sweeps.
const MOST_EDGES: usize = 1000;
/// The temperature falls to this, in crossings, and is zero after `QUENCH` of the cooling.
const LAST_TEMPERATURE: f64 = 0.08;
const QUENCH: f64 = 0.8;
/// The least and the greatest radius of a move, in hops, at the start and at the end.
const STEPS: [[f64; 2]; 2] = [[0.25, 0.04], [2.0, 1.0]];
/// At each stage, the price of stress goes only this share of the way to the value that the goal
/// asks for. Otherwise price and stress would oscillate.
const DAMPING: f64 = 0.3;

#[derive(Clone, Copy)]
pub(super) struct Cooling<'a> {
    /// The first temperature, in crossings. At 0, no move adds a crossing.
    pub start_temperature: f64,
    pub quota: Quota<'a>,
    pub progress: OnStep<'a>,
}

impl Goal<'_> {
    pub fn anneal(&self, draft: Draft, cooling: Cooling, random: &mut Random) -> Draft {
        let Self { graph, distances: stress, anchors, .. } = *self;
        let Draft { places, crossings, angle_price, .. } = draft;
        let sweep_work = 600 * graph.node_count as u64 + 60 * crossings as u64;
        let is_parallel = sweep_work > PARALLEL_SWEEP && cooling.start_temperature > 0.0;
        let (rooms, reach, prices, edges, nodes) = Default::default();
        let energy = Energy { graph, stress, anchors, places, rooms, reach, prices, edges, nodes };
        let (work, seen, stage) = (0, [0.0; 2], Stage { angle_price, ..Stage::default() });
        let mut run = Annealer { energy, cooling, work, crossings, seen, stage, is_parallel };
        let is_pinned = |node: usize| self.drift.is_infinite() && anchors[node].is_some();
        let may_move = |&node: &u32| {
            graph.neighbours(node as usize).len() <= MOST_EDGES && !is_pinned(node as usize)
        };
        let mut order: Vec<u32> = (0..graph.node_count as u32).filter(may_move).collect();
        let (mut share, mut reported) = (run.share(), 0.0);
        while share < 1.0 && !order.is_empty() {
            (cooling.progress)(share - std::mem::replace(&mut reported, share));
            run.begin_stage(self, share);
            let end = (share + 1.0 / STAGES).min(1.0);
            while share < end {
                random.shuffle(&mut order);
                run.sweep(&order, random);
                share = run.share();
            }
        }
        (cooling.progress)(1.0 - reported);
        Draft { angle_price: run.stage.angle_price, ..self.draft(run.energy.places) }
    }
}

struct Annealer<'a> {
    energy: Energy<'a>,
    cooling: Cooling<'a>,
    work: u64,
    /// The crossings of the drawing, as the moves of the last sweep counted them.
    crossings: f64,
    /// The sums of `Move::crossings` in this sweep.
    seen: [f64; 2],
    stage: Stage,
    is_parallel: bool,
}

/// What is set anew at each stage, besides the energy's prices.
#[derive(Default)]
struct Stage {
    /// The price of a narrow crossing.
    angle_price: f64,
    temperature: f32,
    /// The least and the greatest radius of a move.
    steps: [f32; 2],
}

struct Move {
    node: usize,
    to: Place,
    /// The crossings on the node's edges, and how many of them are narrow.
    crossings: [f32; 2],
    work: u64,
}

impl Annealer<'_> {
    fn share(&self) -> f64 {
        self.cooling.quota.share_used(self.work)
    }

    fn begin_stage(&mut self, goal: &Goal, share: f64) {
        let energy = &mut self.energy;
        let stress = goal.rescale(&mut energy.places);
        let (pitch, price_scale) = (pitch(&energy.places), goal.price_scale(self.crossings));
        let last_price = f64::from(energy.prices.stress);
        // Random motion adds half the temperature to the energy for each coordinate
        // (equipartition). That part of the stress will vanish by cooling alone.
        let heat = f64::from(self.stage.temperature);
        let thermal = heat / last_price.max(1e-9) * energy.places.len() as f64;
        let due = goal.stress_price(self.crossings, stress, thermal);
        let price = if last_price > 0.0 { between(last_price, due, DAMPING) } else { due };
        self.stage.angle_price = next_angle_price(self.stage.angle_price, self.seen);
        energy.prices = goal.prices([price, self.stage.angle_price], price_scale, pitch, share);
        energy.rooms = goal.rooms.map_or(Vec::new(), |rooms| rooms.halves(pitch));
        energy.reach = energy.rooms.iter().flatten().copied().fold(0.0, f32::max);
        energy.edges = SegmentIndex::new(&goal.graph.edges, &energy.places);
        energy.nodes = SegmentIndex::of_nodes(&energy.places);
        self.work += 150 * (goal.graph.edges.len() + goal.graph.node_count) as u64;

        let start = self.cooling.start_temperature;
        let cooled = between(start, LAST_TEMPERATURE.min(start), share / QUENCH);
        let temperature = if share < QUENCH && start > 0.0 { cooled } else { 0.0 };
        self.stage.temperature = (temperature * price_scale * goal.crossing_price.max(0.1)) as f32;
        // Where nodes are packed tightly, long moves cost much and gain little.
        let unit = (3.0 * pitch).min(1.0);
        self.stage.steps = STEPS.map(|[first, last]| (unit * between(first, last, share)) as f32);
    }

    /// Visits each node, unless the cooling ends first.
    fn sweep(&mut self, order: &[u32], random: &mut Random) {
        let mut found = Nearby::default();
        self.seen = [0.0; 2];
        let batch = if self.is_parallel { order.len().div_ceil(BATCHES).min(1024) } else { 32 };
        for nodes in order.chunks(batch) {
            if self.is_parallel {
                let turns: Vec<_> = nodes.iter().map(|&node| (node, random.bits())).collect();
                let choose = |found: &mut _, &(node, bits): &_| self.choose(node, bits, found);
                let moves: Vec<Move> = turns.par_iter().map_init(Nearby::default, choose).collect();
                moves.into_iter().for_each(|chosen| self.apply(chosen));
            } else {
                for &node in nodes {
                    self.apply(self.choose(node, random.bits(), &mut found));
                }
            }
            if self.share() >= 1.0 {
                return;
            }
        }
        // Each crossing is seen from four nodes.
        self.crossings = self.seen[0] / 4.0;
    }

    fn apply(&mut self, Move { node, to, crossings, work }: Move) {
        let Energy { graph, places, edges, nodes, .. } = &mut self.energy;
        if std::mem::replace(&mut places[node], to) != to {
            nodes.update(node, places);
            graph.incident(node).iter().for_each(|&edge| edges.update(edge as usize, places));
        }
        self.work += work;
        self.seen = [0, 1].map(|kind| self.seen[kind] + f64::from(crossings[kind]));
    }

    fn choose(&self, node: u32, bits: u64, found: &mut Nearby) -> Move {
        let (node, Tables { discs, noise }) = (node as usize, &*TABLES);
        let [least, most] = self.stage.steps;
        let share = f32::from(bits as u16) / 65536.0;
        let radius = least + (most - least) * share * share * share;
        let (at, disc) = (self.energy.places[node], &discs[(bits >> 16) as usize % discs.len()]);
        let coordinates = [0, 1].map(|axis| disc[axis].map(|offset| at[axis] + offset * radius));
        let costs = self.energy.costs(&Candidates { node, coordinates, radius }, found);
        let noise = &noise[(bits >> 32) as usize % (noise.len() - LANES)..][..LANES];
        let most =
            if self.cooling.start_temperature == 0.0 { costs.crossings[0] } else { f32::INFINITY };
        let (mut best, mut least) = (0, f32::INFINITY);
        for (lane, noise) in noise.iter().enumerate() {
            let cost = costs.totals[lane] - self.stage.temperature * noise;
            if cost < least && costs.crossings[lane] <= most {
                (best, least) = (lane, cost);
            }
        }
        let crossings = [costs.crossings[best], costs.narrow[best]];
        Move { node, to: coordinates.map(|row| row[best]), crossings, work: costs.work }
    }
}

/// Random numbers that are drawn once and reused, because each move needs 46 of them.
struct Tables {
    /// Offsets within the unit disc. The first of each is zero.
    discs: Vec<[[f32; LANES]; 2]>,
    /// Gumbel noise. Taking the least of the costs less such noise picks each candidate with its
    /// Boltzmann weight, and needs no exponential.
    noise: Vec<f32>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut random = Random::new(0, 0);
    let disc = |_| {
        let (turn, slack) = (random.share() * std::f64::consts::TAU, random.share());
        let offsets: [Place; LANES] = std::array::from_fn(|lane| {
            let radius = (lane as f64 - slack).max(0.0) / (LANES - 1) as f64;
            place(Vector::at_angle(turn + GOLDEN_ANGLE * lane as f64) * libm::pow(radius, 0.7))
        });
        [0, 1].map(|axis| offsets.map(|offset| offset[axis]))
    };
    let discs = (0..128).map(disc).collect();
    let noise = (0..2048).map(|_| -libm::log(-libm::log(random.share().max(1e-12))) as f32);
    Tables { discs, noise: noise.collect() }
});
