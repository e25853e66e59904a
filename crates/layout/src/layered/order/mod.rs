//! The search over levels and order.
//!
//! Sugiyama's method fixes the levels and then sorts each, so it cannot undo a bad choice of levels.
//! Here a vertex may move to any gap of any level that its arcs allow, and levels are added where
//! they save enough crossings.

mod anneal;
mod band;
mod builder;
mod drift;
mod estimate;
mod flats;
mod group;
mod halving;
mod levels;
mod paths;
mod score;
mod star;
mod start;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::hierarchy::Hierarchy;
pub(super) use band::WireBand;
pub(super) use builder::BandBuilder;
use halving::LevelHalving;
pub(super) use levels::{LevelSlot, Levels, Occupant};
use uncross_base::budget::{Budget, Effort, Timer};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::Milestone;

/// The most work that all parts get together at normal effort: about eight seconds of one thread,
/// and half a second for tidying.
const MOST_AT_NORMAL: f64 = 2.4e9;
const MOST_TIDYING: f64 = 1.5e8;

pub(super) fn check_size<'a>(parts: impl IntoIterator<Item = &'a Hierarchy>) -> Result<()> {
    limits::SLOTS.check(parts.into_iter().map(Levels::size).sum())
}

/// The best arrangement found for each part, and how the crossings of all fell.
pub(super) fn search(
    parts: &[&Hierarchy],
    budget: &Budget,
    timer: Option<Timer>,
) -> Result<(Vec<Levels>, Vec<Milestone>)> {
    check_size(parts.iter().copied())?;
    let mut searches: Vec<LevelHalving> =
        parts.par_iter().map(|part| LevelHalving::new(part, budget.seed)).collect::<Result<_>>()?;
    let wished: f64 = searches.iter().map(LevelHalving::work_wanted).sum();
    let factor = match budget.effort {
        Effort::Fast => 0.1,
        Effort::Normal => 1.0,
        Effort::Thorough => 10.0,
    };
    // In millionths.
    let progress = AtomicU64::new(0);
    let run = |search: &mut LevelHalving, timer: Option<Timer>| {
        let share = search.work_wanted() / wished.max(1.0);
        search.run((factor * share * wished.min(MOST_AT_NORMAL)) as u64, timer, |step| {
            let step = (1e6 * step * share) as u64;
            budget
                .report_progress((progress.fetch_add(step, Ordering::Relaxed) + step) as f64 / 1e6);
        });
    };
    if let Some(timer) = timer {
        let mut left = wished;
        for search in &mut searches {
            let work_wanted = search.work_wanted();
            run(search, Some(timer.part(work_wanted / left.max(1.0))));
            left -= work_wanted;
        }
    } else {
        searches.par_iter_mut().for_each(|search| run(search, None));
    }
    let sweep_work: f64 = searches.iter().map(|search| search.sweep_work as f64).sum();
    let finish = |search: &mut LevelHalving| {
        let share = search.sweep_work as f64 / sweep_work;
        search.finish((factor * MOST_TIDYING * share) as u64)
    };
    let levels = searches.par_iter_mut().map(finish).collect();
    budget.report_progress(1.0);
    Ok((levels, Milestone::joint(searches.iter().map(|search| &search.history[..]))))
}
