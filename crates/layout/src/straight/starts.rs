//! The search for one part: several starts are annealed, and the best goes on to get its room.

use rayon::prelude::*;

use super::anneal::Cooling;
use super::goal::{Draft, Goal};
use super::rooms::Rooms;
use super::springs;
use super::stress::Stress;
use super::subgraph::{Place, align_principal_axis};
use super::{Job, PartPlaces};
use uncross_base::error::Result;
use uncross_base::limits;

/// First temperatures, in crossings: of a start, and of the winner.
const HEAT: f64 = 1.0;
const REHEAT: f64 = 0.4;
/// The share of the work that the starts get together.
const STARTS_SHARE: f64 = 0.55;
/// Up to this many nodes, starts differ enough for the best of several to beat one longer cooling.
const MOST_RACED: usize = 320;
/// A larger part has one start, and too few sweeps to recover from much heat.
const SINGLE_SHARE: f64 = 0.3;
const SINGLE_HEAT: f64 = 0.5;
/// Below this many nodes, annealing alone parts all that springs would.
const FEWEST_SPRUNG: usize = 120;
/// Springs must leave at most this share of the crossings, as they bend meshes out of shape.
const SPRUNG_CROSSINGS: f64 = 0.8;
/// If springs raise the stress by this factor, they have opened gaps between communities. To keep
/// those, distances and the allowed stress go `BLEND` of the way to the springs' own.
const BLENDED_STRESS: f64 = 1.4;
const BLEND: f64 = 0.72;
/// Springs are not tried on a tangle that is this many times past the limit.
const MOST_GAIN: f64 = 10.0;

pub(super) fn solve(job: &Job) -> Result<PartPlaces> {
    let Job { graph, quota, .. } = *job;
    let mut random = job.random(0);
    let stress = Stress::new(graph, &mut random);
    let runs = if graph.node_count <= MOST_RACED { job.runs } else { 1 };
    let minimum = |run: usize| stress.minimum(&mut job.random(1 + 2 * run), quota.timer);
    let minima: Vec<Vec<Place>> = (0..runs).into_par_iter().map(minimum).collect();
    let least = minima.iter().map(|places| stress.measure(places).0).fold(f64::INFINITY, f64::min);
    let goal = Goal::new(graph, &stress, least, job.balance);

    let mut drafts: Vec<Draft> = minima.into_iter().map(|places| goal.draft(places)).collect();
    drafts.sort_by(|a, b| a.stress.total_cmp(&b.stress));
    limits::STRAIGHT_CROSSINGS.check((drafts[0].crossings / MOST_GAIN) as usize)?;
    let (mut goal, blend) = (goal, std::cell::OnceCell::new());
    if let Some(sprung) = sprung(&goal, &drafts[0], job) {
        if sprung.stress > BLENDED_STRESS * least {
            goal.distances = blend.get_or_init(|| stress.blended(&sprung.places, BLEND as f32));
            goal.most_stress = least + BLEND * (sprung.stress - least);
        }
        drafts.fill(sprung);
    }

    limits::STRAIGHT_CROSSINGS.check(drafts[0].crossings as usize)?;

    let (share, heat) = if runs > 1 { (STARTS_SHARE, HEAT) } else { (SINGLE_SHARE, SINGLE_HEAT) };
    let starts = quota.part(share);
    let run = |(run, draft): (usize, Draft)| {
        let cooling = Cooling { heat, quota: starts.turn(runs) };
        let progress = |step: f64| (job.progress)(step * share / runs as f64);
        goal.anneal(draft, cooling, &mut job.random(2 + 2 * run), &progress)
    };
    let drafts: Vec<Draft> = drafts.into_par_iter().enumerate().with_max_len(1).map(run).collect();
    let best = drafts.into_iter().min_by(|a, b| goal.score(a).total_cmp(&goal.score(b)));
    let mut best = best.expect("there is a start");

    align_principal_axis(&mut best.places);
    let rooms = Rooms::fitting(graph, &best.places, job.sizes, job.form);
    let cooling = Cooling { heat: REHEAT, quota: quota.rest(share) };
    let progress = |step: f64| (job.progress)(step * (1.0 - share));
    let goal = Goal { rooms: Some(&rooms), ..goal };
    let places = goal.anneal(best, cooling, &mut random, &progress).places;
    Ok(PartPlaces { places, font: rooms.font })
}

/// What springs make of a minimum of stress, if that has clearly fewer crossings.
fn sprung(goal: &Goal, draft: &Draft, job: &Job) -> Option<Draft> {
    if job.graph.node_count < FEWEST_SPRUNG
        || draft.crossings == 0.0
        || !goal.seeks_fewer_crossings()
    {
        return None;
    }
    let mut places = draft.places.clone();
    springs::spread(job.graph, &mut places, job.spring_steps, job.quota.part(0.4).timer);
    Some(goal.draft(places)).filter(|sprung| sprung.crossings < SPRUNG_CROSSINGS * draft.crossings)
}
