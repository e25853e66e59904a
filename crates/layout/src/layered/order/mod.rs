//! The search over ranks and order.
//!
//! Sugiyama's method fixes the ranks and then sorts each, so it cannot undo a bad choice of
//! ranks. Here a node may move to any gap of any rank that its edges allow, and ranks are added
//! where they save enough crossings.

mod anneal;
mod band;
mod builder;
mod drift;
mod estimate;
mod flats;
mod group;
mod paths;
mod ranks;
mod score;
mod search;
mod star;
mod start;
#[cfg(test)]
mod tests;

use uncross_base::parallel::prelude::*;

use super::hierarchy::Hierarchy;
use crate::Milestone;
use crate::search::quota::Quota;
use crate::search::schedule::{Demand, Scheduler};
pub(super) use band::Band;
pub(super) use builder::BandBuilder;
pub(super) use ranks::{Border, Occupant, Ranks, Slot};
use search::PartSearch;
use uncross_base::budget::{Budget, Timer};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::random::Random;

/// Work is counted in slots, segments and crossings looked at.
const SCHEDULER: Scheduler =
    Scheduler { work_per_millisecond: 250_000.0, most_milliseconds: 9_600.0, time_share: 1.0 };
/// The most work that all parts get for tidying at normal effort: about half a second.
const MOST_TIDYING: f64 = 1.5e8;
const SAMPLE_EFFORT: f64 = 0.12;

pub(super) fn check_size<'a>(parts: impl IntoIterator<Item = &'a Hierarchy>) -> Result<()> {
    limits::SLOTS.check(parts.into_iter().map(Ranks::size).sum())
}

/// The best arrangement found for each part, and how the crossings of all fell.
type Outcome = (Vec<Ranks>, Vec<Milestone>);

/// A brief search, for comparing rankings. Gives an arrangement and its faults, in crossings.
pub(super) fn sample(hierarchy: &Hierarchy, seed: u64, timer: Timer) -> Result<(Ranks, f64)> {
    let mut search = PartSearch::new(hierarchy, seed)?;
    let (work, timer) = ((SAMPLE_EFFORT * search.work_wanted()) as u64, timer.unlimited());
    search.run(Quota { work, timer }, &|_| ());
    Ok((search.finish(Quota { work: 8 * search.sweep_work, timer }, false), search.faults()))
}

/// The parts are this `share` of all that the budget is for.
pub(super) fn search(
    parts: &[&Hierarchy],
    budget: &Budget,
    timer: Timer,
    share: f64,
) -> Result<Outcome> {
    let scheduler =
        Scheduler { most_milliseconds: share * SCHEDULER.most_milliseconds, ..SCHEDULER };
    check_size(parts.iter().copied())?;
    let searches = parts.par_iter().map(|part| PartSearch::new(part, budget.seed));
    let mut searches: Vec<PartSearch> = searches.collect::<Result<_>>()?;
    let effort = budget.effort.pick([0.1, 1.0, 10.0]);
    let wishes = searches.iter().map(|it| it.work_wanted() / SCHEDULER.work_per_millisecond);
    let works = scheduler.allot(wishes.map(|milliseconds| Demand { milliseconds, effort }));
    scheduler.run(budget, timer, searches.iter_mut().zip(works), PartSearch::run);
    let sweep_work: f64 = searches.iter().map(|search| search.sweep_work as f64).sum();
    let finish = |search: &mut PartSearch| {
        let share = share * search.sweep_work as f64 / sweep_work;
        let work = (effort * MOST_TIDYING * share) as u64;
        search.finish(Quota { work, timer: timer.unlimited() }, true)
    };
    let ranks = searches.par_iter_mut().map(finish).collect();
    budget.check_stop()?;
    budget.report_progress(1.0);
    Ok((ranks, Milestone::joint(searches.iter().map(|search| &search.halving.history[..]))))
}

/// Lays each edge anew, for when its ends have moved on their nodes.
pub(super) fn rerouted(hierarchy: &Hierarchy, ranks: Ranks) -> Ranks {
    let mut mover = star::Mover::new(hierarchy, ranks, Random::new(0, 0));
    for (index, edge) in hierarchy.edges.iter().enumerate() {
        if edge.earlier.is_empty() && (mover.work as f64) < MOST_TIDYING {
            mover.straighten(index);
        }
    }
    mover.ranks
}
