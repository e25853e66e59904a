//! How much work each core is given.

use crate::search::quota::Quota;
use uncross_base::budget::{Effort, Timer};

/// The work that one thread of a recent server does in a millisecond. Only the choice of budgets
/// rests on it: results never depend on the real speed.
const WORK_PER_MILLISECOND: f64 = 200_000.0;

/// The most that all cores of a graph get together at normal effort, in such milliseconds.
const MOST_AT_NORMAL: f64 = 3_000.0;

/// Times the normal work.
const THOROUGH: f64 = 25.0;

/// What one drawing may spend in one round, and the work that it had done before.
#[derive(Clone, Copy, Debug)]
pub(super) struct RoundBudget {
    pub quota: Quota,
    pub start: u64,
}

impl RoundBudget {
    pub fn share_used(self, work_done: u64) -> f64 {
        self.quota.share_used(work_done - self.start)
    }
}

/// About the work that one thread can do in the time that is left.
pub(super) fn work_within(timer: Timer) -> u64 {
    (timer.remaining().as_secs_f64() * 1e3 * WORK_PER_MILLISECOND) as u64
}

pub(super) fn work_of(quota: Quota) -> u64 {
    match quota {
        Quota::Work(work) => work,
        Quota::Time(timer) => work_within(timer),
    }
}

/// What is known of a core after its first drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct CoreSize {
    /// The crossings beyond its lower bound.
    pub excess: u64,
    pub edges: usize,
}

/// The work for each core of a graph.
pub(super) fn allowances(effort: Effort, cores: &[CoreSize]) -> Vec<u64> {
    let wished: f64 = cores.iter().map(CoreSize::milliseconds_at_normal).sum();
    let granted = wished.min(MOST_AT_NORMAL);
    let allowance = |core: &CoreSize| {
        let factor = match effort {
            Effort::Fast => core.share_at_fast(),
            Effort::Normal => 1.0,
            Effort::Thorough => THOROUGH,
        };
        let milliseconds = factor * granted * core.milliseconds_at_normal() / wished;
        1 + (milliseconds * WORK_PER_MILLISECOND) as u64
    };
    cores.iter().map(allowance).collect()
}

/// A search ends once so many drawings have reached its best count by themselves. With six, small
/// cores miss about one crossing in 500.
pub(super) fn quorum(effort: Effort) -> usize {
    match effort {
        Effort::Fast => 6,
        Effort::Normal => 12,
        Effort::Thorough => usize::MAX,
    }
}

impl CoreSize {
    /// The time to reach the best known count grows with about the square of that count, and small
    /// cores get it: 1 ms for 3 crossings, 0.1 s for 30. Large ones get what a person will wait
    /// for: 3 s for 2,500.
    fn milliseconds_at_normal(&self) -> f64 {
        let (excess, edges) = (self.excess as f64, self.edges as f64);
        let needed = 0.16 * excess * excess + 0.01 * edges;
        let size = 0.7 * excess + 0.15 * edges;
        let bearable = f64::max(120.0 + size, 1.7 * size);
        1.0 / (1.0 / needed + 1.0 / bearable)
    }

    /// The contest counts 100 ms as one crossing. After 40% of the normal work, a small core nearly
    /// always has its best count, while a tangle gains enough to pay for all of it.
    fn share_at_fast(&self) -> f64 {
        (0.4 + self.excess as f64 / 600.0).min(1.0)
    }
}
