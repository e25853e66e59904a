//! Chooses where each end meets its node, which way round it goes, and on which track.

use std::collections::BTreeMap;

use uncross_base::sort::CompactSort;

use super::ring::Ring;
use super::{END_SPACING, INSET, Terminal};
use crate::layered::isotonic::{self, Target};

/// What a crossing costs, in length of track. One with a loop would go uncounted, so it costs more.
/// An end without a port is not crossed but pushed along, which costs less.
const CROSSING: f64 = 100.0;
const LOOP_CROSSING: f64 = 1e5;
const PUSH: f64 = 8.0;
/// The search for the best ways takes time in the square of the ends at a node.
pub(super) const MOST_COMPARED: usize = 200;
const SWEEPS: usize = 6;

/// A way through the ring. Positions go on growing past a full round, so their difference also
/// tells which way round it goes.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub from: f64,
    pub to: f64,
    /// The stretch of the node's edge that `to` may move in. `None` for an end without a port.
    pub gate: Option<[f64; 2]>,
    pub end: Terminal,
}

impl Ring {
    /// Each gate of the port, reached in either direction.
    pub fn choices(self, from: f64, end: Terminal) -> Vec<Way> {
        let Some(port) = end.port else {
            return vec![Way { from, to: self.on_side(from), gate: None, end }];
        };
        let ways = self.gates(port, INSET).into_iter().flat_map(|gate| {
            let rounds = ((from - gate[0]) / self.round()).floor();
            [rounds, rounds + 1.0].map(|rounds| {
                let gate = gate.map(|at| at + rounds * self.round());
                Way { from, to: from.clamp(gate[0], gate[1]), gate: Some(gate), end }
            })
        });
        ways.collect()
    }

    /// Two positions for a small loop, in the gap between the `taken` ones that is nearest to
    /// `wish`.
    pub fn gap_near(self, wish: f64, taken: &[f64]) -> [f64; 2] {
        let gap = |step: i32| {
            let middle = wish + f64::from(if step % 2 == 0 { step } else { -step }) * 0.05;
            [middle - END_SPACING / 2.0, middle + END_SPACING / 2.0]
        };
        let is_free = |&[low, high]: &[f64; 2]| {
            let is_on_one_side =
                (self.point(low, 0.0) - self.point(high, 0.0)).length() > 0.99 * END_SPACING;
            let is_within =
                |at: &f64| (at - low + INSET / 2.0).rem_euclid(self.round()) < END_SPACING + INSET;
            is_on_one_side && !taken.iter().any(is_within)
        };
        (0..(10.0 * self.round()) as i32).map(gap).find(is_free).unwrap_or(gap(0))
    }

    /// How often one way passes another. Two that end at one position are parted later.
    fn passings(self, a: Way, b: Way) -> f64 {
        let [before, after] = [a.from - b.from, a.to - b.to].map(|apart| apart / self.round());
        let passings = |nudge: f64| ((after + nudge).floor() - before.floor()).abs();
        passings(1e-9).min(passings(-1e-9))
    }

    /// Local search, one end at a time. Gives the cost too.
    pub fn best(self, choices: &[Vec<Way>]) -> (f64, Vec<Way>) {
        let cost = |way: Way, index: usize, ways: &[Way]| {
            let others = ways.iter().enumerate().filter(|&(other, _)| other != index);
            let passing = others.map(|(_, &other)| {
                match (way.gate.and(other.gate), way.end.is_loop || other.end.is_loop) {
                    _ if way.end.is_chord && way.end.route == other.end.route => {
                        2.0 * (way.to - other.to).abs()
                    }
                    (None, _) => PUSH * self.passings(way, other),
                    (_, true) => LOOP_CROSSING * self.passings(way, other),
                    (_, false) => CROSSING * self.passings(way, other),
                }
            });
            (way.to - way.from).abs() + passing.sum::<f64>()
        };
        let cheapest = |index: usize, ways: &[Way]| {
            let costs = choices[index].iter().map(|&way| (cost(way, index, ways), way));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("every end has a way")
        };
        let mut ways: Vec<Way> = (0..choices.len()).map(|index| cheapest(index, &[]).1).collect();
        let mut total = 0.0;
        if choices.len() <= MOST_COMPARED {
            for _ in 0..SWEEPS {
                total = 0.0;
                for index in 0..ways.len() {
                    let (cost, way) = cheapest(index, &ways);
                    (total, ways[index]) = (total + cost, way);
                }
            }
        }
        (total, ways)
    }

    /// Moves the ends without ports out of the others' ways, and parts the ends that share a gate.
    pub fn spread(self, ways: &mut [Way]) {
        let round = self.round();
        let fixed: Vec<Way> = ways.iter().copied().filter(|way| way.gate.is_some()).collect();
        for way in ways.iter_mut().filter(|way| way.gate.is_none()) {
            for other in fixed.iter().take(MOST_COMPARED) {
                // The other way, in the round in which it starts just before this one and just
                // after.
                let before = ((way.from - other.from) / round).floor() * round;
                for (shift, sign) in [(before, 1.0), (before + round, -1.0)] {
                    if sign * (other.to + shift - way.to) > -END_SPACING / 2.0 {
                        (way.to, way.gate) =
                            (other.to + shift, other.gate.map(|it| it.map(|at| at + shift)));
                    }
                }
            }
        }
        let mut gates = BTreeMap::<i64, Vec<usize>>::new();
        for (index, way) in ways.iter().enumerate() {
            let key = way.gate.map(|[low, _]| (low.rem_euclid(round) * 1e3).round() as i64);
            if let Some(key) = key {
                gates.entry(key).or_default().push(index);
            }
        }
        for mut sharing in gates.into_values() {
            let gate = |way: Way| way.gate.unwrap_or_default();
            let offset = |way: Way| way.from - gate(way)[0];
            sharing.compact_sort_by(|&a, &b| offset(ways[a]).total_cmp(&offset(ways[b])));
            let [low, high] = gate(ways[sharing[0]]);
            let gaps = sharing.len() as f64 - 1.0;
            // Ends may use some of the inset, so that even a port of no width holds them apart.
            let slack = (gaps * END_SPACING - (high - low)).clamp(0.0, INSET / 2.0) / 2.0;
            let distance = END_SPACING.min((high - low + 2.0 * slack) / gaps.max(1.0));
            let target = |&index: &usize| Target {
                limits: [-slack, high - low + slack],
                ..Target::new(ways[index].to - gate(ways[index])[0], 1.0, distance)
            };
            for (&index, at) in sharing.iter().zip(isotonic::fit(sharing.iter().map(target))) {
                ways[index].to = gate(ways[index])[0] + at;
            }
        }
    }

    /// The distance of each way's track. A way that starts over another's track must lie outside
    /// it.
    pub fn tracks(self, ways: &[Way]) -> Vec<f64> {
        let is_over = |outer: &Way, inner: &Way| {
            let run = inner.to - inner.from;
            ((outer.from - inner.from) * run.signum()).rem_euclid(self.round()) < run.abs()
        };
        let mut levels = vec![0_usize; ways.len()];
        let sweeps = if ways.len() <= MOST_COMPARED { ways.len().min(SWEEPS * SWEEPS) } else { 0 };
        for _ in 0..sweeps {
            for (outer, inner) in (0..ways.len()).flat_map(|a| (0..ways.len()).map(move |b| (a, b)))
            {
                if outer != inner
                    && is_over(&ways[outer], &ways[inner])
                    && self.passings(ways[outer], ways[inner]) == 0.0
                {
                    levels[outer] = levels[outer].max(levels[inner] + 1).min(ways.len());
                }
            }
        }
        // Each has a track of its own, so that no two lie on each other.
        let mut order = Vec::from_iter(0..ways.len());
        order.compact_sort_by_key(|&index| levels[index]);
        let (first, top) = (self.first_track(), levels.iter().max().map_or(0, |&it| it));
        let mut tracks = vec![0.0; ways.len()];
        for (turn, index) in order.into_iter().enumerate() {
            let share =
                (levels[index] as f64 + 0.5 * turn as f64 / ways.len() as f64) / (top + 1) as f64;
            tracks[index] = first + (self.margin - first) * share;
        }
        tracks
    }
}
