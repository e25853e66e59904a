//! How long the layout takes, and how far it has come.

use uncross_base::budget::{Budget, Effort, Progress};

/// The fewest and the most rounds of a relaxation. Between them, rounds times vertices is `WORK`.
const ROUNDS: (usize, usize) = (12, 70);
const WORK: usize = 1_100_000;
/// The same at fast effort. Bundles of links are then spaced a little less evenly.
const FAST_ROUNDS: (usize, usize) = (12, 36);
const FAST_WORK: usize = 300_000;
/// Rounds times vertices in a second of one thread, by which a time limit is turned into rounds.
const WORK_PER_SECOND: f64 = 250_000.0;
/// Small graphs are drafted with several outer faces, up to this many vertices in all.
const DRAFT_WORK: usize = 1000;
/// On the Rome graphs three drafts shorten the links by 2%, and eight by no more.
const MOST_DRAFTS: usize = 4;

pub(crate) struct Pace<'a> {
    pub(super) budget: &'a Budget,
    /// Of all parts.
    vertex_count: usize,
    progress: Progress<'a>,
}

impl<'a> Pace<'a> {
    pub fn new(budget: &'a Budget, vertex_count: usize) -> Self {
        Self { budget, vertex_count, progress: Progress::new(budget) }
    }

    /// `hub_bends` are those that the links of huge hubs are going to get. They count double, as
    /// further rounds do little for them.
    pub(super) fn rounds(&self, vertex_count: usize, hub_bends: usize) -> usize {
        let vertex_count = vertex_count + 2 * hub_bends;
        let usual = (WORK / vertex_count).clamp(ROUNDS.0, ROUNDS.1);
        match (self.budget.time_limit, self.budget.effort) {
            (Some(limit), _) => {
                let rounds = limit.as_secs_f64() * WORK_PER_SECOND / self.vertex_count as f64;
                (rounds as usize).clamp(FAST_ROUNDS.0, usual)
            }
            (None, Effort::Fast) => (FAST_WORK / vertex_count).clamp(FAST_ROUNDS.0, FAST_ROUNDS.1),
            (None, _) => usual,
        }
    }

    pub(super) fn drafts(&self, vertex_count: usize) -> usize {
        let most = if self.rounds(vertex_count, 0) < ROUNDS.1 { 1 } else { MOST_DRAFTS };
        (DRAFT_WORK / vertex_count).clamp(1, most)
    }

    /// So many vertices have come this share of their way further.
    pub(super) fn advance(&self, vertex_count: usize, share: f64) {
        self.progress.advance(share * vertex_count as f64 / self.vertex_count as f64);
    }
}
