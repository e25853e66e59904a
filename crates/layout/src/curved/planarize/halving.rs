//! Searches one core by successive halving (Jamieson and Talwalkar, 2016): many drawings start, and
//! the better half goes on after each round.
//!
//! Each drawing has its own random numbers and a fixed amount of work per round, so the result does
//! not depend on how many threads run them.

use rayon::prelude::*;

use super::allowance::work_of;
use super::anneal::{anneal, descend, hot_enough_for};
use super::star::Trial;
use super::weighted::Core;
use super::{bounds, start};
use crate::search::quota::Quota;
use uncross_base::budget::Timer;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::random::Random;
use uncross_model::Milestone;

/// There are never fewer drawings than this, so that one core keeps two threads busy.
const FINALISTS: usize = 2;
/// The last round is so many times as long as the others.
const FINAL_LENGTH: usize = 2;
/// Of the work. Which drawing a tangle starts from matters as much as how long it cools.
const START_SHARE: f64 = 0.35;
const MOST_TRIALS: u64 = 256;
/// Over all drawings. It bounds the memory of a long search to about 200 MB.
const MOST_DARTS: usize = 4_000_000;

/// A first drawing with so few is often the best, so a proof is tried before any search.
const FEW_CROSSINGS: u64 = 3;
/// The share of the work that goes into lower bounds.
const PROOF_SHARE: f64 = 0.05;
/// A proof of 2 or 3 crossings takes a few milliseconds, which is worth more than the search then.
const SMALL_PROOF_WORK: u64 = 1_000_000;

/// Enough for a few thousand crossings. A longer search gets a tenth of its work on top.
const LAST_DESCENT_WORK: u64 = 20_000_000;

pub(super) struct Halving<'a> {
    /// Fewest crossings first.
    trials: Vec<Trial<'a>>,
    seed: u64,
    /// The work of one first drawing.
    start_work: u64,
    /// The work of those that were dropped, and of proofs.
    other_work: u64,
    pub lower_bound: u64,
    pub history: Vec<Milestone>,
}

impl<'a> Halving<'a> {
    pub fn new(core: &'a Core, seed: u64, timer: Option<Timer>) -> Result<Self> {
        let lower_bound = bounds::quick_bound(core);
        limits::CROSSINGS.check(lower_bound as usize)?;
        let trials = start::first_pair(core, seed, timer)?;
        let start_work = trials[0].work().max(1);
        let mut halving =
            Self { trials, seed, start_work, other_work: 0, lower_bound, history: Vec::new() };
        halving.rank();
        Ok(halving)
    }

    pub fn leader(&self) -> &Trial<'a> {
        &self.trials[0]
    }

    pub fn crossings(&self) -> u64 {
        self.leader().map.crossings
    }

    pub fn is_proven(&self) -> bool {
        self.crossings() <= self.lower_bound
    }

    /// Searches until `quota` is over, the leader is proven best, or `quorum` drawings have reached
    /// its count by themselves. `on_step` hears of each further share that is done.
    pub fn run(&mut self, quota: Quota, quorum: usize, on_step: impl Fn(f64) + Sync) {
        let work = work_of(quota);
        if self.crossings() <= FEW_CROSSINGS {
            self.raise_bound(work);
        }
        self.add_trials(quota);
        on_step(START_SHARE);
        let halvings = self.trials.len().div_ceil(FINALISTS).next_power_of_two().ilog2() as usize;
        let (quota, parts) = (quota.rest(START_SHARE), halvings + FINAL_LENGTH);
        for round in 0..=halvings {
            let length = if round < halvings { 1 } else { FINAL_LENGTH };
            let share = (1.0 - START_SHARE) * length as f64 / parts as f64;
            self.run_round(quota.next_parts(length, parts - round, parts), length, |step| {
                on_step(share * step)
            });
            if round == 0 && self.history[0].crossings > FEW_CROSSINGS {
                self.raise_bound(work);
            }
            if self.trials.get(quorum - 1).is_some_and(|it| it.map.crossings == self.crossings()) {
                return;
            }
        }
    }

    /// Takes the last easy gains, which leaves no pair of edges that crosses needlessly.
    pub fn finish(&mut self, timer: Option<Timer>) {
        let work = LAST_DESCENT_WORK + self.leader().work() / 10;
        descend(&mut self.trials[0], 0.0, work, timer);
        debug_assert_eq!(self.leader().map.validate(), Ok(()));
        self.rank();
    }

    fn raise_bound(&mut self, work: u64) {
        if self.is_proven() {
            return;
        }
        let (core, best) = (self.leader().core, self.crossings());
        let small = SMALL_PROOF_WORK.min(work.saturating_mul(4)).max(work / 2);
        let least = if best <= bounds::MOST_FOR_EXHAUSTIVE { small } else { 0 };
        let work = least.max((work as f64 * PROOF_SHARE) as u64);
        let random = &mut Random::new(self.seed, u64::MAX);
        self.lower_bound = bounds::searched_bound(core, self.lower_bound, best, work, random);
    }

    fn add_trials(&mut self, quota: Quota) {
        let Trial { core, map, .. } = self.leader();
        // The crossings of a large mesh are many small tangles, so one start is as good as another.
        let edges = core.edges.len();
        let is_mesh = edges >= start::FEWEST_EDGES_FOR_MDS && map.crossings < edges as u64 / 2;
        if self.is_proven() || is_mesh {
            return;
        }
        let affordable = (START_SHARE * work_of(quota) as f64) as u64 / self.start_work;
        let count = (affordable.min(MOST_TRIALS) as usize).min(MOST_DARTS / map.darts.len());
        let streams = self.trials.len()..count.next_multiple_of(FINALISTS);
        let timer = quota.timer().map(|timer| timer.part(START_SHARE));
        let more = start::more(core, self.seed, streams, timer);
        self.trials.extend(more);
    }

    fn run_round(&mut self, quota: Quota, length: usize, on_step: impl Fn(f64) + Sync) {
        if self.is_proven() || quota.timer().is_some_and(|timer| timer.is_over()) {
            return;
        }
        let (count, floor) = (self.trials.len(), self.lower_bound);
        let hot = hot_enough_for(self.leader(), length as f64 / FINAL_LENGTH as f64);
        self.trials.par_iter_mut().for_each(|trial| {
            anneal(trial, quota.turn(count), hot, floor, |step| on_step(step / count as f64))
        });
        self.rank();
        let dropped = self.trials.drain((count / 2).next_multiple_of(FINALISTS).max(1)..);
        self.other_work += dropped.map(|trial| trial.work()).sum::<u64>();
    }

    fn rank(&mut self) {
        self.trials.sort_by_key(|trial| trial.map.crossings);
        let work = self.other_work + self.trials.iter().map(Trial::work).sum::<u64>();
        self.history.push(Milestone { work, crossings: self.crossings() });
    }
}
