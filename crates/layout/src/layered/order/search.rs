//! The search of one part, by successive halving. In each round, a trial is copied, given a few
//! empty ranks to spread into, and annealed. The copy then competes with its original, so that a
//! round never makes the best trial worse. At the end, the winner is tidied.

use uncross_base::parallel::prelude::*;

use super::super::hierarchy::Hierarchy;
use super::drift::DriftPrice;
use super::estimate::estimate;
use super::ranks::Ranks;
use super::score::{DETOUR_COST, Score, count_crossings, file_disorder};
use super::star::Mover;
use super::start;
use crate::search::halving::{self, Candidate, FINALISTS, Halving, Round};
use crate::search::quota::Quota;
use crate::search::schedule::OnStep;

use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::random::Random;

/// A sweep moves each node once. A part gets this many sweeps, times the square root of its first
/// crossings. Ten times as many would save a tenth of the crossings.
const SWEEPS_PER_ROOT: f64 = 5.0;
/// A part with this many first crossings gets half of that, and none gets less than the share after
/// it. Most diagrams have far fewer, and would wait for a gain of less than one crossing.
const TANGLE: f64 = 300.0;
const LEAST_SHARE: f64 = 0.2;
/// It also gets this work, about 2 ms. Only new starts change the order of clusters, so a
/// part with several gets more.
const LEAST_WORK: f64 = 5e5;
const LEAST_WORK_WITH_CLUSTERS: f64 = 2.5e6;
/// A tiny part has tried everything long before that, within this many sweeps.
const MOST_SWEEPS: f64 = 600.0;

/// The lengths of the rounds that the finalists get.
const FINAL_ROUNDS: &[usize] = &[1, 1];
const MOST_TRIALS: usize = 128;
const AGREEING: usize = 3;
/// Waking other threads for less work than this costs more CPU time than the wait is worth.
const LEAST_SHARED_WORK: u64 = 5_000_000;
const SWEEPS_PER_TRIAL: f64 = 50.0;
/// With fewer sweeps than this, all go into one run that only moves single nodes.
const FEWEST_TO_SHARE: f64 = 6.0;

/// The temperature at which the first round starts, and each later one.
const TEMPERATURES: [f32; 2] = [0.7, 0.4];
/// Before the first round and each later one, a trial gets empty ranks. Their mean number is this
/// share of its height, times the square root of its crossings per rank.
const OPENING: [f64; 2] = [0.3, 0.15];
/// That square root is capped here, since still more ranks would add height and save no crossing.
const DENSEST: f64 = 6.0;

/// A turn of tidying takes about this many sweeps, and gains little after the fourth.
const SWEEPS_PER_TIDYING: u64 = 8;
const MOST_TIDYINGS: u64 = 4;
/// No turn follows one that gains less than this share of the score.
const LEAST_GAIN: f64 = 0.005;

/// How many crossings it must save to move the nodes of an earlier drawing by its radius. The
/// prices are tried in turn, until the crossings are few enough.
const DRIFT_PRICES: [f32; 6] = [600.0, 200.0, 80.0, 25.0, 8.0, 2.0];
/// The later ones rearrange too much, and are only for a count that must be kept.
const USUAL_PRICES: usize = 3;
const SWEEPS_PER_DRIFT_PRICE: u64 = 30;

pub(super) struct PartSearch<'a> {
    hierarchy: &'a Hierarchy,
    seed: u64,
    pub halving: Halving<Trial>,
    /// Whether it keeps an earlier arrangement, and the nodes that may move.
    is_kept: bool,
    free: Vec<usize>,
    /// An estimate for moving each of those once.
    pub sweep_work: u64,
}

pub(super) struct Trial {
    ranks: Ranks,
    score: Score,
}

impl<'a> PartSearch<'a> {
    pub fn new(hierarchy: &'a Hierarchy, seed: u64) -> Result<Self> {
        let is_new = |&node: &usize| hierarchy.nodes[node].earlier.is_none();
        let free: Vec<usize> = (0..hierarchy.nodes.len()).filter(is_new).collect();
        let is_kept = free.len() < hierarchy.nodes.len();
        let ranks = if is_kept { start::kept(hierarchy) } else { start::swept(hierarchy, None) };
        let crossings = count_crossings(hierarchy, &ranks);
        limits::FIRST_CROSSINGS.check(crossings as usize)?;

        let (count, height) = (ranks.rank.len(), ranks.rows.len());
        let size: usize = ranks.rows.iter().map(Vec::len).sum();
        let band_work = (2 * size + crossings as usize) / height + 10;
        let move_work = 6 * band_work as u64 * (6 + 2 * size / count).min(height) as u64;
        let sweep_work = move_work * free.len().max(1) as u64;
        let trials = vec![Trial::of(&mut Mover::new(hierarchy, ranks, Random::new(seed, 0)))];
        Ok(Self { hierarchy, seed, halving: Halving::new(trials, 0), is_kept, free, sweep_work })
    }

    /// The crossings of its best arrangement, with what that pays for frames and for the file's
    /// orders.
    pub fn faults(&self) -> f64 {
        let Score { crossings, faults, .. } = self.halving.leader().score;
        crossings + faults
    }

    /// The work that it would like at normal effort.
    pub fn work_wanted(&self) -> f64 {
        let Score { crossings, faults, .. } = self.halving.leader().score;
        if self.free.is_empty() || crossings + faults == 0.0 {
            return 0.0;
        }
        let share = (crossings / (crossings + TANGLE)).max(LEAST_SHARE);
        let least =
            if self.hierarchy.parents.len() > 2 { LEAST_WORK_WITH_CLUSTERS } else { LEAST_WORK };
        least.min(MOST_SWEEPS * self.sweep_work as f64)
            + share * SWEEPS_PER_ROOT * (crossings + faults).sqrt() * self.sweep_work as f64
    }

    pub fn run(&mut self, quota: Quota, on_step: OnStep) {
        if self.work_wanted() == 0.0 {
            return;
        }
        let sweeps = quota.work as f64 / self.sweep_work as f64;
        let is_brief = sweeps < FEWEST_TO_SHARE;
        let count = ((sweeps / SWEEPS_PER_TRIAL) as usize).clamp(FINALISTS, MOST_TRIALS);
        let (count, finals) = if is_brief { (1, &[1][..]) } else { (count, FINAL_ROUNDS) };
        for round in halving::rounds(count, 1, finals, quota) {
            let is_shared = quota.work > LEAST_SHARED_WORK || quota.timer.remaining().is_some();
            let entrants = (0..round.entrants)
                .into_par_iter()
                .with_min_len(if is_shared { 1 } else { MOST_TRIALS })
                .filter(|_| !quota.timer.is_stopped());
            let advanced = entrants.map(|index| self.advance(&round, index, is_brief));
            let (trials, works): (Vec<Trial>, Vec<u64>) = advanced.unzip();
            self.halving.trials.extend(trials);
            self.halving.record(works.iter().sum(), round.survivors);
            on_step(round.share);

            let is_enough = if quota.timer.remaining().is_some() {
                self.faults() == 0.0
            } else {
                self.is_settled()
            };
            if is_enough || self.halving.leader().score.is_flawless() {
                break;
            }
        }
    }

    /// Whether several trials have come to the same score, so that more work would hardly better
    /// it.
    fn is_settled(&self) -> bool {
        let key = |trial: &Trial| (trial.score.crossings, trial.score.faults, trial.score.length);
        self.halving
            .trials
            .get(AGREEING - 1)
            .is_some_and(|trial| key(trial) == key(self.halving.leader()))
    }

    /// One trial's round, and the work that it took.
    fn advance(&self, round: &Round, index: usize, is_brief: bool) -> (Trial, u64) {
        let (quota, round) = (round.quota.turn(round.entrants), round.index);
        let (hierarchy, stage) = (self.hierarchy, round.min(1));
        let mut random = Random::new(self.seed, (1 + round * MOST_TRIALS + index) as u64);
        let parent = self.halving.trials.get(index).unwrap_or(self.halving.leader());
        let ranks = match (round, index, self.is_kept) {
            (0, 1.., false) => start::swept(hierarchy, Some(&mut random)),
            _ => parent.ranks.clone(),
        };
        let mut mover = Mover::new(hierarchy, ranks, random);
        if !self.is_kept {
            let height = mover.ranks.rows.len() as f64;
            let density =
                (parent.score.crossings / height).sqrt().min(if is_brief { 1.0 } else { DENSEST });
            let more = OPENING[stage] * height * density * 2.0 * mover.random.share();
            let more = (more + mover.random.share()) as usize;
            mover.open_ranks(more);
        }
        let heat = if is_brief { TEMPERATURES[1] / 2.0 } else { TEMPERATURES[stage] };
        mover.anneal(self.free.clone(), heat, !is_brief && !self.is_kept, quota);
        (Trial::of(&mut mover), mover.work)
    }

    /// Moves the nodes of a kept drawing as little as brings its crossings back within bounds.
    fn loosened(&mut self, mut best: Trial, quota: Quota) -> Trial {
        let (hierarchy, kept) = (self.hierarchy, best.ranks.clone());
        let all: Vec<usize> = (0..kept.rank.len()).collect();
        let sweep_work = self.sweep_work / self.free.len().max(1) as u64 * all.len() as u64;
        let prices = if hierarchy.keeps_count { DRIFT_PRICES.len() } else { USUAL_PRICES };
        for (stream, crossings) in (u64::MAX / 2..).zip(DRIFT_PRICES).take(prices) {
            if best.score.crossings <= hierarchy.tolerated_crossings {
                break;
            }
            let mut mover = Mover::new(hierarchy, kept.clone(), Random::new(self.seed, stream));
            mover.drift_price = Some(DriftPrice::new(hierarchy, &kept, crossings));
            let work = quota.work.min(SWEEPS_PER_DRIFT_PRICE * sweep_work);
            mover.anneal(all.clone(), TEMPERATURES[1], false, Quota { work, ..quota });
            mover.tidy(&all, false, Quota { work: mover.work + quota.work, ..quota });
            let moved = Trial::of(&mut mover);
            self.halving.work += mover.work;
            if moved.score.crossings < best.score.crossings {
                best = moved;
            }
        }
        best
    }

    /// The best arrangement, tidied for at most a few times the `quota`.
    pub fn finish(&mut self, quota: Quota, is_final: bool) -> Ranks {
        let mut best = self.halving.trials.swap_remove(0);
        if self.is_kept {
            best = self.loosened(best, quota);
        }
        let most = if self.hierarchy.edges.len() < 2 { 0 } else { MOST_TIDYINGS };
        for turn in 0..most.min(quota.work / self.sweep_work / SWEEPS_PER_TIDYING) {
            let mover = |ranks: Ranks| {
                Mover::new(self.hierarchy, ranks, Random::new(self.seed, u64::MAX - turn))
            };
            let better = |a: Trial, b: Trial| if b.score.total() < a.score.total() { b } else { a };
            // The mirror image may be nearer to the file's order, and no local move would reach it.
            let or_mirrored = |trial: Trial| {
                if self.is_kept || self.hierarchy.has_lanes {
                    return trial;
                }
                let mut ranks = trial.ranks.clone();
                ranks.mirror();
                better(trial, Trial::of(&mut mover(ranks)))
            };
            if turn == 0 {
                best = or_mirrored(best);
            }
            let (mut tidying, before) = (mover(best.ranks.clone()), best.score.total());
            // Moves of groups take most of the time, and only ever mend what is worse than looks.
            tidying.tidy(&self.free, is_final && !self.is_kept && !best.score.is_flawless(), quota);
            best = or_mirrored(better(best, Trial::of(&mut tidying)));
            self.halving.work += tidying.work;
            if best.score.total() > (1.0 - LEAST_GAIN) * before {
                break;
            }
        }
        best.ranks.sort_loose(self.hierarchy);
        let ranks = best.ranks.clone();
        self.halving.trials = vec![best];
        self.halving.record(0, 1);
        ranks
    }
}

impl Candidate for Trial {
    fn crossings(&self) -> u64 {
        self.score.crossings as u64
    }

    fn cost(&self) -> f64 {
        self.score.total()
    }
}

impl Trial {
    fn of(mover: &mut Mover) -> Self {
        mover.ranks.tighten(mover.hierarchy);
        mover.forget_bands();
        let sideways = estimate(mover.hierarchy, &mut mover.ranks);
        let mut score = mover.score();
        score.minor_costs +=
            f64::from(DETOUR_COST * sideways) + file_disorder(mover.hierarchy, &mover.ranks);
        // A frame that grows by a rank is as much in the way as its two sides would be as edges.
        let prices = &mover.hierarchy.prices;
        score.length += f64::from(2.0 * prices.length)
            * mover.ranks.frame_spans().saturating_sub(prices.least_spans) as f64;
        Self { ranks: mover.ranks.clone(), score }
    }
}
