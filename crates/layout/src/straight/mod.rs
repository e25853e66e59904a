//! The straight layout: distances that follow the network, and few crossings.
//!
//! `starts` finds places for the nodes of each part, in hops, or `anchored` if there is an earlier
//! drawing to keep. `fit` then scales them to the type, and adds repeats, loops and texts.

mod allowance;
mod anchored;
mod anneal;
mod count;
mod energy;
mod fit;
mod goal;
mod index;
mod rooms;
mod springs;
mod starts;
mod stress;
mod subgraph;

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::method::{Method, Placement, Plan, Problem};
use super::parts::Part;
use crate::search::quota::Quota;
use anchored::Earlier;
use rooms::NodeForm;
use subgraph::{Place, Subgraph};
use uncross_base::budget::{Budget, Effort};
use uncross_base::error::Result;
use uncross_base::geometry::Vector;
use uncross_base::random::Random;
use uncross_model::{Arrangement, Layout, Network};

const BALANCE: f64 = 0.5;

/// The search for one part.
#[derive(Clone, Copy)]
struct Job<'a> {
    graph: &'a Subgraph,
    /// Of its nodes' boxes, in font sizes.
    sizes: &'a [Vector],
    form: NodeForm,
    balance: f64,
    quota: Quota,
    /// How many starts are tried.
    runs: usize,
    spring_steps: usize,
    seed: u64,
    /// Hears of each further share of the job that is done.
    progress: &'a (dyn Fn(f64) + Sync),
}

impl Job<'_> {
    fn random(&self, stream: usize) -> Random {
        Random::new(self.seed, stream as u64)
    }
}

/// Places for the nodes of one part.
#[derive(Clone)]
struct PartPlaces {
    places: Vec<Place>,
    /// The font size, in hops, for which there is room for boxes, if any.
    font: Option<f64>,
}

pub(super) struct Straight {
    placements: Vec<Placement>,
    has_boxes: bool,
}

pub(super) const METHOD: Method = Method { ties, search };

/// The nodes of an earlier drawing are laid out as one part, so that they keep their places.
fn ties(network: &Network, arrangement: &Arrangement) -> Vec<[usize; 2]> {
    let Some(earlier) = &arrangement.like else { return Vec::new() };
    let is_known = |&node: &usize| earlier.network.find(&network.nodes[node].id).is_some();
    let known: Vec<usize> = (0..network.nodes.len()).filter(is_known).collect();
    known.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

fn search(problem: &Problem, budget: &Budget) -> Result<Box<dyn Plan>> {
    let timer = budget.start_timer();
    let graphs: Vec<Subgraph> = problem.parts.iter().map(|part| subgraph(problem, part)).collect();
    let sizes: Vec<Vec<Vector>> = problem.parts.iter().map(|part| sizes(problem, part)).collect();
    let works = allowance::allowances(budget.effort, &graphs);
    let (total, done) = (works.iter().sum::<u64>().max(1), AtomicU64::new(0));
    let (runs, spring_steps) = match budget.effort {
        Effort::Fast => (2, 100),
        Effort::Normal => (4, 300),
        Effort::Thorough => (16, 1000),
    };
    let (form, balance) =
        (NodeForm::of(&problem.network), problem.arrangement.balance.unwrap_or(BALANCE));
    let job = |part: usize, quota: Quota| {
        let (graph, sizes, seed) = (&graphs[part], &sizes[part][..], budget.seed);
        Job { graph, sizes, form, balance, quota, runs, spring_steps, seed, progress: &|_| () }
    };
    let solve = |part: usize, quota: Quota| {
        let progress = |share: f64| {
            let step = (works[part] as f64 * share) as u64;
            budget.report_progress(
                (done.fetch_add(step, Ordering::Relaxed) + step) as f64 / total as f64,
            );
        };
        let job = Job { progress: &progress, ..job(part, quota) };
        match earlier(problem, &problem.parts[part]) {
            Some(earlier) => Ok(anchored::solve(&job, &earlier)),
            None => starts::solve(&job),
        }
    };
    let solutions: Result<Vec<PartPlaces>> = match timer {
        None => works
            .par_iter()
            .enumerate()
            .map(|(part, &work)| solve(part, Quota::Work(work)))
            .collect(),
        Some(timer) => {
            let mut rest = total;
            let in_turn = |(part, &work): (usize, &u64)| {
                let share = work as f64 / rest.max(1) as f64;
                rest -= work;
                solve(part, Quota::Time(timer.part(0.95 * share)))
            };
            works.iter().enumerate().map(in_turn).collect()
        }
    };
    let jobs: Vec<Job> =
        works.iter().enumerate().map(|(part, work)| job(part, Quota::Work(work / 8))).collect();
    let (placements, has_boxes) = fit::fit(problem, &jobs, solutions?);
    budget.report_progress(1.0);
    Ok(Box::new(Straight { placements, has_boxes }))
}

impl Plan for Straight {
    fn place(&self, _: &Problem) -> Vec<Placement> {
        self.placements.clone()
    }

    fn has_boxes(&self) -> bool {
        self.has_boxes
    }
}

/// The first line of each pair. They come first in a part's links.
fn subgraph(problem: &Problem, part: &Part) -> Subgraph {
    let links =
        part.links.iter().map(|&link| &problem.network.links[link]).filter(|link| !link.is_repeat);
    let ends = links.map(|link| [link.from, link.to].map(|node| part.local(node) as u32));
    Subgraph::new(part.nodes.len(), ends.collect())
}

fn sizes(problem: &Problem, part: &Part) -> Vec<Vector> {
    let least = Vector::new(0.3, 0.3);
    let size =
        |&node: &usize| problem.sizes.nodes.get(node).map_or(least, |size| size.highest(least));
    part.nodes.iter().map(size).collect()
}

/// `None` unless two of the part's nodes have different places in an earlier drawing.
fn earlier(problem: &Problem, part: &Part) -> Option<Earlier> {
    let drawing = problem.arrangement.like.as_deref()?;
    let place = |&node: &usize| {
        drawing
            .network
            .find(&problem.network.nodes[node].id)
            .map(|node| drawing.places[node].into())
    };
    let places: Vec<Option<Vector>> = part.nodes.iter().map(place).collect();
    let first = places.iter().flatten().next()?;
    let is_spread = places.iter().flatten().any(|at| at != first);
    let font = drawing.label_size.filter(|_| drawing.layout == Some(Layout::Straight));
    is_spread.then_some(Earlier { places, font, crossings: drawing.crossing_count() as f64 })
}
