//! How long a stage of a search may go on: for counted work, or by the clock.

use uncross_base::budget::Timer;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Quota {
    Work(u64),
    Time(Timer),
}

impl Quota {
    /// This share of it, from now.
    pub fn part(self, share: f64) -> Self {
        match self {
            Self::Work(work) => Self::Work((work as f64 * share) as u64),
            Self::Time(timer) => Self::Time(timer.part(share)),
        }
    }

    /// What is left after a part with this share.
    pub fn rest(self, share: f64) -> Self {
        self.part(if self.timer().is_some() { 1.0 } else { 1.0 - share })
    }

    /// The next `count` of its equal `parts`, of which some are `left`.
    pub fn next_parts(self, count: usize, left: usize, parts: usize) -> Self {
        self.part(count as f64 / if self.timer().is_some() { left } else { parts } as f64)
    }

    /// That of one of several runs that share the threads, from now.
    pub fn turn(self, runs: usize) -> Self {
        match self {
            Self::Work(work) => Self::Work(work / runs as u64),
            Self::Time(timer) => {
                Self::Time(timer.turn(runs.div_ceil(rayon::current_num_threads())))
            }
        }
    }

    pub fn timer(self) -> Option<Timer> {
        match self {
            Self::Work(_) => None,
            Self::Time(timer) => Some(timer),
        }
    }

    /// From 0 at the start to 1 at the end, and on.
    pub fn share_used(self, work_done: u64) -> f64 {
        match self {
            Self::Work(work) => (work_done + 1) as f64 / (work + 1) as f64,
            Self::Time(timer) if timer.is_over() => 1.0,
            Self::Time(timer) => timer.share_used(),
        }
    }
}
