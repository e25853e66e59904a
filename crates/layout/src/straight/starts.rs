//! The search for one part. Stress is minimised from several random starts. If springs save many
//! crossings, their drawing replaces those. Each start is annealed with nodes as mere points, and
//! the best is annealed once more with room for the nodes' boxes.

use uncross_base::parallel::prelude::*;

use super::anneal::Cooling;
use super::count::MOST_SPRING_GAIN;
use super::goal::{Draft, Goal};
use super::rooms::Rooms;
use super::springs;
use super::stress::Stress;
use super::subgraph::{Place, align_principal_axis};
use super::{Job, PartPlaces};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::sort::CompactSort;

/// First temperatures, in crossings: of a start, and of the winner.
const START_TEMPERATURE: f64 = 1.0;
const WINNER_TEMPERATURE: f64 = 0.4;
/// The share of the work that the starts get together.
const STARTS_SHARE: f64 = 0.55;
/// Up to this many nodes, starts differ enough for the best of several to beat one longer cooling.
const MOST_FOR_SEVERAL_STARTS: usize = 320;
/// A larger part has one start, which gets this share of the work. It begins cooler, because it has
/// too few sweeps to recover from a high temperature.
const SINGLE_SHARE: f64 = 0.3;
const SINGLE_TEMPERATURE: f64 = 0.5;
/// Below this many nodes, annealing alone parts all that springs would.
const FEWEST_FOR_SPRINGS: usize = 120;
/// Springs must leave at most this share of the crossings, as they bend meshes out of shape.
const SPRING_CROSSINGS: f64 = 0.8;
/// If springs raise the stress by this factor, they have opened gaps between communities. To keep
/// those, distances and the allowed stress go `BLEND` of the way to the springs' own.
const BLENDED_STRESS: f64 = 1.4;
const BLEND: f64 = 0.72;

pub(super) fn solve(job: &Job) -> Result<PartPlaces> {
    let Job { graph, quota, .. } = *job;
    let mut random = job.random(0);
    let stress = Stress::new(graph, &mut random);
    let runs = if graph.node_count <= MOST_FOR_SEVERAL_STARTS { job.runs } else { 1 };
    let minimum = |run: usize| stress.minimum(&mut job.random(1 + 2 * run), quota.timer);
    let minima: Vec<Vec<Place>> = (0..runs).into_par_iter().map(minimum).collect();
    let least = minima.iter().map(|places| stress.measure(places).0).fold(f64::INFINITY, f64::min);
    let goal = Goal::new(graph, &stress, least, job.balance);

    let mut drafts: Vec<Draft> = minima.into_iter().map(|places| goal.draft(places)).collect();
    drafts.compact_sort_by(|a, b| a.stress.total_cmp(&b.stress));
    limits::STRAIGHT_CROSSINGS.check((drafts[0].crossings / MOST_SPRING_GAIN) as usize)?;
    let (mut goal, blend) = (goal, std::cell::OnceCell::new());
    if let Some(sprung) = spring_draft(&goal, &drafts[0], job) {
        if sprung.stress > BLENDED_STRESS * least {
            goal.distances = blend.get_or_init(|| stress.blended(&sprung.places, BLEND as f32));
            goal.most_stress = least + BLEND * (sprung.stress - least);
        }
        drafts.fill(sprung);
    }

    limits::STRAIGHT_CROSSINGS.check(drafts[0].crossings as usize)?;

    let share = if runs > 1 { STARTS_SHARE } else { SINGLE_SHARE };
    let start_temperature = if runs > 1 { START_TEMPERATURE } else { SINGLE_TEMPERATURE };
    let starts = quota.part(share);
    let run = |(run, draft): (usize, Draft)| {
        let progress = &|step: f64| (job.progress)(step * share / runs as f64);
        let cooling = Cooling { start_temperature, quota: starts.turn(runs), progress };
        goal.anneal(draft, cooling, &mut job.random(2 + 2 * run))
    };
    let drafts: Vec<Draft> = drafts.into_par_iter().enumerate().with_max_len(1).map(run).collect();
    let best = drafts.into_iter().min_by(|a, b| goal.score(a).total_cmp(&goal.score(b)));
    let mut best = best.expect("there is a start");

    align_principal_axis(&mut best.places);
    let rooms = Rooms::fitting(job, &best.places);
    let (quota, progress) = (quota.rest(share), &|step: f64| (job.progress)(step * (1.0 - share)));
    let cooling = Cooling { start_temperature: WINNER_TEMPERATURE, quota, progress };
    let goal = Goal { rooms: Some(&rooms), ..goal };
    let places = goal.anneal(best, cooling, &mut random).places;
    Ok(PartPlaces { places, font: rooms.font })
}

/// What springs make of a minimum of stress, if that has clearly fewer crossings.
fn spring_draft(goal: &Goal, draft: &Draft, job: &Job) -> Option<Draft> {
    let is_small = job.graph.node_count < FEWEST_FOR_SPRINGS;
    if is_small || draft.crossings == 0.0 || !goal.seeks_fewer_crossings() {
        return None;
    }
    let mut places = draft.places.clone();
    springs::spread(job.graph, &mut places, job.spring_steps, job.quota.part(0.4).timer);
    Some(goal.draft(places)).filter(|sprung| sprung.crossings < SPRING_CROSSINGS * draft.crossings)
}
