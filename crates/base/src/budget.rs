//! How much a search may spend, and how it reports its progress.

use std::sync::Arc;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// How hard to search. Each level is an amount of counted work, never of clock time, so a result
/// is the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Effort {
    /// Stop when the puzzle's own time penalty outweighs the expected gain.
    Fast,
    /// Good results in about the time that one is willing to watch.
    #[default]
    Normal,
    /// Ten times the work or more of `Normal`.
    Thorough,
}

/// Hears which share of a search is done, from 0 to 1, on any thread.
pub type Listener = Arc<dyn Fn(f64) + Send + Sync>;

/// What one search may spend. It uses the threads of the current rayon pool.
#[derive(Clone, Default)]
pub struct Budget {
    pub effort: Effort,
    pub seed: u64,
    /// Replaces the effort: search for this long, or until a proof.
    pub time_limit: Option<Duration>,
    pub listener: Option<Listener>,
}

impl Budget {
    /// Starts the clock, if there is a time limit.
    pub fn start_timer(&self) -> Option<Timer> {
        self.time_limit.map(|limit| Timer { start: Instant::now(), limit })
    }

    pub fn report_progress(&self, share: f64) {
        if let Some(listener) = &self.listener {
            listener(share.clamp(0.0, 1.0));
        }
    }
}

/// A search warns if it takes longer than this multiple of its limit, plus these seconds.
const TOLERATED: (f64, f64) = (1.2, 0.3);

/// The only clock that a solver may read.
#[derive(Clone, Copy, Debug)]
pub struct Timer {
    start: Instant,
    limit: Duration,
}

impl Timer {
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn remaining(&self) -> Duration {
        self.limit.saturating_sub(self.start.elapsed())
    }

    /// From 0 at the start to 1 at the limit, and on.
    pub fn share_used(&self) -> f64 {
        self.start.elapsed().as_secs_f64() / self.limit.as_secs_f64().max(f64::MIN_POSITIVE)
    }

    /// A timer that starts now, for this share of the remaining time.
    pub fn part(&self, share: f64) -> Self {
        Self { start: Instant::now(), limit: self.remaining().mul_f64(share.clamp(0.0, 1.0)) }
    }

    /// A timer that starts now, for one of several equal turns, and ends no later than this one.
    pub fn turn(&self, turns: usize) -> Self {
        Self { start: Instant::now(), limit: self.remaining().min(self.limit / turns as u32) }
    }

    pub fn is_over(&self) -> bool {
        self.remaining().is_zero()
    }

    /// The warning for a search that ends now, if that is well past its limit.
    pub fn overrun(self) -> Option<String> {
        let (taken, limit) = (self.elapsed().as_secs_f64(), self.limit.as_secs_f64());
        (taken > TOLERATED.0 * limit + TOLERATED.1).then(|| {
            format!("the search took {taken:.1} s, past its time limit, to finish a first answer")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_search_well_past_its_limit_warns() {
        let start = Instant::now() - Duration::from_secs(100);
        let overrun = |limit| Timer { start, limit: Duration::from_secs(limit) }.overrun();
        assert!(overrun(80).unwrap().contains("past its time limit"));
        assert_eq!(overrun(90), None);
    }
}
