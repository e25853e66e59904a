//! The straight layout: distances that follow the network, and few crossings.
//!
//! `starts` finds places for the nodes of each part, in hops, or `anchored` if there is an earlier
//! drawing to keep, or `grouped` if nodes have groups. `fit` then scales them to the type, and adds
//! repeats, loops and texts.

mod anchored;
mod anneal;
mod count;
mod dots;
mod energy;
mod fit;
mod goal;
mod grouped;
mod index;
mod pinned;
mod rooms;
mod springs;
mod starts;
mod stress;
mod subgraph;
#[cfg(test)]
mod tests;

use super::parts::Part;
use crate::method::{Found, Placed, Plan};
use crate::problem::Problem;
use crate::search::quota::Quota;
use crate::search::schedule::{Demand, OnStep, Scheduler};
use crate::{Layout, NodeForm};
use anchored::Earlier;
pub(crate) use count::cross;
pub(crate) use fit::{Boxes, Lines, fixed};
use subgraph::{Place, Subgraph};
use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_base::geometry::Vector;
use uncross_base::random::Random;

/// The default of `--balance`.
const BALANCE: f64 = 0.5;
/// An edge's length falls with this power of its weight, and stays within these bounds, in hops.
/// Real weights span several powers of ten, which no drawing's lengths could.
const WEIGHT_POWER: f64 = 0.3;
const LENGTHS: [f64; 2] = [0.55, 1.4];

/// Points that each turn by this, in radians, fill a disc evenly.
const GOLDEN_ANGLE: f64 = 2.399_963;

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

/// The nodes of an earlier drawing are laid out as one part, so that they keep their places. So are
/// all nodes where they have places of their own, or groups.
pub(crate) fn ties(problem: &Problem) -> Vec<[usize; 2]> {
    if problem.options.layout == Layout::Fixed || problem.graph.has_groups() {
        return (1..problem.sizes.len()).map(|node| [0, node]).collect();
    }
    let places = problem.earlier.iter().flat_map(|earlier| earlier.places.iter().enumerate());
    let known: Vec<usize> = places.filter_map(|(node, place)| place.and(Some(node))).collect();
    known.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

pub(crate) fn search(problem: &Problem, budget: &Budget) -> Result<Found> {
    let timer = budget.start_timer();
    let graphs: Vec<Subgraph> = problem.parts.iter().map(|part| subgraph(problem, part)).collect();
    let sizes: Vec<Vec<Vector>> = problem.parts.iter().map(|part| sizes(problem, part)).collect();
    let scheduler = scheduler(&graphs);
    let effort = budget.effort.pick([0.15, 1.0, 10.0]);
    let works = scheduler.allot(graphs.iter().map(|it| Demand { milliseconds: wish(it), effort }));
    let (runs, spring_steps) = budget.effort.pick([(2, 100), (4, 300), (16, 1000)]);
    let (form, balance) = (rooms::form(problem), problem.options.balance.unwrap_or(BALANCE));
    let job = |part: usize, quota| {
        let (graph, sizes, seed) = (&graphs[part], &sizes[part][..], budget.seed);
        Job { graph, sizes, form, balance, quota, runs, spring_steps, seed, progress: &|_| () }
    };
    let parts = works.iter().copied().enumerate();
    let solutions = scheduler.run(budget, timer, parts.clone(), |part, quota, progress| {
        let job = Job { progress, ..job(part, quota) };
        match earlier(problem, &problem.parts[part]) {
            Some(earlier) => Ok(anchored::solve(&job, &earlier)),
            None if problem.graph.has_groups() => grouped::solve(&job, &grouped::members(problem)),
            None => starts::solve(&job),
        }
    });
    budget.check_stop()?;
    // Fitting runs after the time limit, so it is always counted in work.
    let fitting = |(part, work)| job(part, Quota { work: work / 8, timer: timer.unlimited() });
    let jobs: Vec<Job> = parts.map(fitting).collect();
    let solutions = solutions.into_iter().collect::<Result<_>>()?;
    let placed = fit::fit(problem, &jobs, solutions);
    budget.check_stop()?;
    budget.report_progress(1.0);
    Ok(Found::new(placed))
}

/// This search finds the coordinates too.
impl Plan for Placed {
    fn place(&self, _: &Problem) -> Placed {
        self.clone()
    }
}

/// Work is counted in nanoseconds. A thousand small parts would each ask for what one alone may
/// take, so together they get a second, plus a little for each edge.
fn scheduler(graphs: &[Subgraph]) -> Scheduler {
    let edges: usize = graphs.iter().map(|graph| graph.edges.len()).sum();
    let most_milliseconds = graphs.iter().map(wish).fold(1000.0 + 0.2 * edges as f64, f64::max);
    Scheduler { work_per_millisecond: 1e6, most_milliseconds, time_share: 0.95 }
}

/// The milliseconds for a part at normal effort. Small parts get the thousand or two sweeps after
/// which little is gained. Large ones get what a person will wait for.
fn wish(graph: &Subgraph) -> f64 {
    let (nodes, edges) = (graph.node_count as f64, graph.edges.len() as f64);
    let density = (edges / nodes).min(10.0);
    let needed = 0.75 * edges * density.min(2.0) * (nodes / 50.0).min(1.0);
    needed.min(350.0 + 20.0 * density + 0.12 * edges)
}

/// The first edge of each pair. They come first in a part's edges.
fn subgraph(problem: &Problem, part: &Part) -> Subgraph {
    let firsts = part.links.partition_point(|&link| !problem.multigraph.links[link].is_repeat);
    let ends = part.ends[..firsts].iter().map(|ends| ends.map(|node| node as u32));
    let mut graph = Subgraph::new(part.nodes.len(), ends.collect());
    graph.lengths = lengths(problem, &part.links[..firsts]);
    graph
}

/// A pair goes by the sum of its weights' sizes, and a typical pair is a hop long. Empty if all
/// weigh the same.
fn lengths(Problem { graph, multigraph, .. }: &Problem, pairs: &[usize]) -> Vec<f32> {
    let logarithm = |&first: &usize| {
        let links = multigraph.repeats_of(multigraph.links[first].pair()).chain([first]);
        let weights = links.filter_map(|link| graph.edges[multigraph.links[link].edge].weight);
        weights.map(f64::abs).reduce(|sum, next| sum + next).map(libm::log)
    };
    let logarithms = Vec::from_iter(pairs.iter().map(logarithm));
    if logarithms.windows(2).all(|pair| pair[0] == pair[1]) {
        return Vec::new();
    }
    // An edge without a weight has that of 1, as in Graphviz and NetworkX.
    let logarithms = logarithms.into_iter().map(Option::unwrap_or_default);
    let finite = logarithms.clone().filter(|it| it.is_finite());
    let typical = finite.clone().sum::<f64>() / finite.count().max(1) as f64;
    let length = |logarithm: f64| libm::exp(WEIGHT_POWER * (typical - logarithm));
    logarithms.map(|it| length(it).clamp(LENGTHS[0], LENGTHS[1]) as f32).collect()
}

fn sizes(problem: &Problem, part: &Part) -> Vec<Vector> {
    part.nodes.iter().map(|&node| problem.sizes[node].highest(Vector::new(0.3, 0.3))).collect()
}

/// `None` unless two of the part's nodes have different places in an earlier drawing.
fn earlier(problem: &Problem, part: &Part) -> Option<Earlier> {
    let earlier = problem.earlier.as_ref()?;
    let mut places = Vec::from_iter(part.nodes.iter().map(|&node| earlier.places[node]));
    if problem.graph.has_groups() {
        grouped::place_newcomers(&grouped::members(problem), &mut places);
    }
    let first = places.iter().flatten().next()?;
    let is_spread = places.iter().flatten().any(|at| at != first);
    let crossings = earlier.geometry().crossing_count() as f64;
    is_spread.then_some(Earlier { places, font: earlier.font_size_if(Layout::Straight), crossings })
}
