//! The straight layout: distances that follow the network, and few crossings.
//!
//! `starts` finds places for the nodes of each part, in hops, or `anchored` if there is an earlier
//! drawing to keep. `fit` then scales them to the type, and adds repeats, loops and texts.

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
#[cfg(test)]
mod tests;

use super::method::{Method, Placement, Plan, Problem};
use super::parts::Part;
use crate::search::quota::Quota;
use crate::search::schedule::{Demand, OnStep, Scheduler};
use anchored::Earlier;
use rooms::NodeForm;
use subgraph::{Place, Subgraph};
use uncross_base::budget::Budget;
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
    quota: Quota<'a>,
    /// How many starts are tried.
    runs: usize,
    spring_steps: usize,
    seed: u64,
    progress: OnStep<'a>,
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
    let scheduler = scheduler(&graphs);
    let effort = budget.effort.pick([0.15, 1.0, 10.0]);
    let works = scheduler.allot(graphs.iter().map(|it| Demand { milliseconds: wish(it), effort }));
    let (runs, spring_steps) = budget.effort.pick([(2, 100), (4, 300), (16, 1000)]);
    let (form, balance) =
        (NodeForm::of(&problem.network), problem.arrangement.balance.unwrap_or(BALANCE));
    let job = |part: usize, quota| {
        let (graph, sizes, seed) = (&graphs[part], &sizes[part][..], budget.seed);
        Job { graph, sizes, form, balance, quota, runs, spring_steps, seed, progress: &|_| () }
    };
    let parts = works.iter().copied().enumerate();
    let solutions = scheduler.run(budget, timer, parts.clone(), |part, quota, progress| {
        let job = Job { progress, ..job(part, quota) };
        match earlier(problem, &problem.parts[part]) {
            Some(earlier) => Ok(anchored::solve(&job, &earlier)),
            None => starts::solve(&job),
        }
    });
    budget.check_stop()?;
    // Fitting runs after the time limit, so it is always counted in work.
    let fitting = |(part, work)| job(part, Quota { work: work / 8, timer: timer.unlimited() });
    let jobs: Vec<Job> = parts.map(fitting).collect();
    let solutions = solutions.into_iter().collect::<Result<_>>()?;
    let (placements, has_boxes) = fit::fit(problem, &jobs, solutions);
    budget.check_stop()?;
    budget.report_progress(1.0);
    Ok(Box::new(Straight { placements, has_boxes }))
}

/// Work is counted in nanoseconds. A thousand small parts would each ask for what one alone may
/// take, so together they get a second, plus a little for each edge.
fn scheduler(graphs: &[Subgraph]) -> Scheduler {
    let edges: usize = graphs.iter().map(|graph| graph.links.len()).sum();
    let most_milliseconds = graphs.iter().map(wish).fold(1000.0 + 0.2 * edges as f64, f64::max);
    Scheduler { work_per_millisecond: 1e6, most_milliseconds, time_share: 0.95 }
}

/// The milliseconds for a part at normal effort. Small parts get the thousand or two sweeps after
/// which little is gained. Large ones get what a person will wait for.
fn wish(graph: &Subgraph) -> f64 {
    let (nodes, edges) = (graph.node_count as f64, graph.links.len() as f64);
    let density = (edges / nodes).min(10.0);
    let needed = 0.75 * edges * density.min(2.0) * (nodes / 50.0).min(1.0);
    needed.min(350.0 + 20.0 * density + 0.12 * edges)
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
