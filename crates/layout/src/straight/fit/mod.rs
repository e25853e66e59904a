//! From places in hops to placements in font sizes: fills the page, chooses between boxes and dots,
//! and finds the least scale at which everything has room.

mod bows;
mod fixed;
mod obstacles;

use uncross_base::parallel::prelude::*;

use super::rooms::{self, Rooms};
use super::subgraph::{extent, mean, pitch, transform, vector};
use super::{Job, PartPlaces, anchored, dots, grouped};
use crate::finish::{DOT, labels};
use crate::method::{Placed, Placement};
use crate::parts::Part;
use crate::problem::Problem;
use crate::{Graph, NodeForm};
pub(crate) use fixed::fixed;
use obstacles::Obstacles;
pub(crate) use obstacles::{Boxes, Lines};
use uncross_base::geometry::{Vector, xy};

/// How far apart dots are if spread evenly, in font sizes. With less, the margins between parts
/// would take more of the page than the parts.
const DOT_PITCH: f64 = 10.0;
/// Boxes are given up if they need a drawing this many times larger than is easy to read. A diagram
/// has more to lose.
const MOST_EXCESS: f64 = 1.3;
const MOST_EXCESS_IN_DIAGRAMS: f64 = 8.0;
/// While some text, loop or repeat lacks room, the drawing grows by this factor, so many times.
const GROWTH: f64 = 1.08;
const MOST_GROWTHS: usize = 24;
/// A drawing is stretched to its page by no more than this. A chain cannot fill it anyway.
const MOST_STRETCH: f64 = 4.0;

pub(super) fn fit(problem: &Problem, jobs: &[Job], mut solutions: Vec<PartPlaces>) -> Placed {
    let placed =
        |placements, has_boxes| Placed::Parts { placements, has_boxes, widest: f64::INFINITY };
    let Some(main) = (0..jobs.len()).rev().max_by_key(|&part| jobs[part].graph.node_count) else {
        return placed(Vec::new(), true);
    };
    let is_dominant = 2 * jobs[main].graph.node_count > problem.sizes.len();
    if let Some(shape) = problem.options.page_shape().filter(|_| is_dominant) {
        fill_page(&jobs[main], &mut solutions[main], shape, problem.earlier.is_none());
    }
    let groups = if problem.graph.has_groups() { grouped::members(problem) } else { Vec::new() };
    for ((part, job), solution) in problem.parts.iter().zip(jobs).zip(&mut solutions) {
        let is_sized = part.nodes.iter().any(|&node| problem.node(node).dot_area > 0.0);
        let areas =
            dots::areas(problem, part, job.graph).filter(|_| is_sized || solution.font.is_none());
        if let Some(areas) = &areas {
            dots::part(&mut solution.places, areas, &groups);
        }
    }
    let is_diagram = jobs[main].form == NodeForm::Shapes;
    let most_excess = if is_diagram { MOST_EXCESS_IN_DIAGRAMS } else { MOST_EXCESS };
    let scale = |(job, solution): (&Job, &PartPlaces)| scale_for_boxes(job, solution, most_excess);
    let scales: Vec<Option<f64>> = jobs.par_iter().zip(&solutions).map(scale).collect();
    let has_boxes = scales.iter().all(Option::is_some);

    // A hop is as long in every part, unless a small one needs more.
    let common =
        scales[main].filter(|_| has_boxes).unwrap_or(DOT_PITCH / pitch(&solutions[main].places));
    let place = |index: usize| {
        let graph = &problem.graph;
        let (part, job, places) = (&problem.parts[index], &jobs[index], &solutions[index].places);
        let at_scale = |scale: f64| places.iter().map(|&at| vector(at) * scale).collect();
        match scales[index].filter(|_| has_boxes) {
            Some(scale) => with_boxes(graph, part, job, |by| at_scale(scale.max(common) * by)),
            None => with_dots(part, job, at_scale(common)),
        }
    };
    placed((0..jobs.len()).into_par_iter().map(place).collect(), has_boxes)
}

/// Stretching keeps every crossing, and so does making room afterwards.
fn fill_page(job: &Job, solution: &mut PartPlaces, shape: f64, may_turn: bool) {
    let PartPlaces { places, font } = solution;
    if shape < 1.0 && may_turn {
        transform(places, Vector::left);
    }
    // The boxes or names at the rim stick out.
    let rim = mean(job.sizes.iter().copied()) * font.unwrap_or(pitch(places) / DOT_PITCH);
    let size = extent(places).highest(xy(1e-3, 1e-3));
    let height = ((size.x + rim.x) * (size.y + rim.y) / shape).sqrt();
    let wanted = xy(height * shape, height) - rim;
    let limit = MOST_STRETCH.sqrt();
    let [x, y] = [wanted.x / size.x, wanted.y / size.y].map(|by| by.clamp(1.0 / limit, limit));
    transform(places, |at| at.stretched(xy(x, y)));
    *places = anchored::make_room(job, places.clone(), &Rooms { sizes: job.sizes, font: *font });
}

/// The font sizes per hop at which no box touches another or a link, unless that is too many.
fn scale_for_boxes(job: &Job, solution: &PartPlaces, most_excess: f64) -> Option<f64> {
    let planned = 1.0 / solution.font?;
    let places: Vec<Vector> = solution.places.iter().map(|&at| vector(at) * planned).collect();
    let scale = planned * Obstacles::new(job.graph, &places, job.sizes).growth_needed();
    let readable = planned.max(1.0 / rooms::smallest_font(&solution.places));
    // In a handful of nodes, no scale is too large.
    (scale <= most_excess * readable || places.len() < 8 && scale.is_finite()).then_some(scale)
}

fn with_boxes(graph: &Graph, part: &Part, job: &Job, at: impl Fn(f64) -> Vec<Vector>) -> Placement {
    let attempt = |growth: f64| {
        let places = at(growth);
        let obstacles = Obstacles::new(job.graph, &places, job.sizes);
        let (routes, cramped) = bows::routes(part, &obstacles);
        let mut placement = Placement { places: places.clone(), routes, ..Placement::default() };
        let flaws = cramped as f64 + labels::place(graph, part, job.sizes, &mut placement);
        (flaws, placement)
    };
    // A larger drawing must earn its size: each growth has to remove this much of a flaw.
    const GAIN: f64 = 0.12;
    let gain = GAIN * (part.labels.len() as f64 / 20.0).max(1.0).sqrt();
    let (mut best, mut growth) = (attempt(1.0), 1.0);
    for step in 1..=MOST_GROWTHS {
        growth *= GROWTH;
        if best.0 <= gain * step as f64 {
            break;
        }
        let (flaws, placement) = attempt(growth);
        if flaws + gain * (step as f64) < best.0 {
            best = (flaws + gain * step as f64, placement);
        }
    }
    best.1
}

fn with_dots(part: &Part, job: &Job, places: Vec<Vector>) -> Placement {
    let routes = if part.links.len() == job.graph.edges.len() {
        job.graph.edges.iter().map(|ends| ends.map(|end| places[end as usize]).to_vec()).collect()
    } else {
        let sizes = vec![DOT; places.len()];
        bows::routes(part, &Obstacles::new(job.graph, &places, &sizes)).0
    };
    Placement { places, routes, ..Placement::default() }
}
