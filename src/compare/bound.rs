//! The lower bound that the programs' crossings are measured against.

use std::collections::HashSet;

use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_layout::proof;

use super::{Attempt, Matchup, Validity};

impl Matchup {
    /// Sets the bound, and each valid drawing's distance from it. The bound is our own or that of a
    /// checked proof, and never one that a program only claims.
    pub(super) fn set_bound(&mut self, proves: bool, budget: &Budget) -> Result<()> {
        let drawings = || self.attempts.iter().filter_map(Attempt::drawing);
        let Some(first) = drawings().next().filter(|_| self.error.is_none()) else { return Ok(()) };
        // Programs may differ in how many lines they give a pair, so the bound is for one each.
        let (mut graph, mut pairs) = (first.network.graph(), HashSet::new());
        graph.edges.retain(|edge| {
            let [from, to] = edge.ends;
            edge.is_visible && pairs.insert([from.min(to), from.max(to)])
        });
        let own = if proves {
            proof::prove(&graph, budget)?.crossings
        } else {
            proof::quick_bound(&graph, budget)
        };
        let bound = drawings().map(|drawing| drawing.geometry.proof.bound()).fold(own, u64::max);
        self.lower_bound = Some(bound);
        for attempt in self.attempts.iter_mut().filter(|it| it.validity == Validity::Valid) {
            let crossings = attempt.drawing().map(|drawing| drawing.geometry.crossing_count());
            // Links that overlap can hide crossings, and then there is no distance to give.
            attempt.above_bound = crossings.and_then(|crossings| crossings.checked_sub(bound));
        }
        Ok(())
    }
}
