//! Pushes apart the dots that would cover each other.
//!
//! The hubs of a network with weights or groups save so many crossings by standing together that no
//! price keeps them apart. Dots that an attribute sizes were not known to the search at all.

use super::fit::Boxes;
use super::subgraph::{Place, Subgraph, extent, mean, place, vector};
use crate::parts::Part;
use crate::problem::Problem;
use uncross_base::geometry::{Vector, xy};

/// The share of the drawing that the dots cover together with the gaps between them.
const COVER: f64 = 0.12;
/// No dot takes more than this share of the drawing's side as its radius.
const LARGEST: f64 = 0.05;
const ROUNDS: usize = 60;
/// Those of the polygon around a group.
const SIDES: u8 = 12;
/// With more nodes, dots are specks.
const MOST_NODES: usize = 5_000;

/// The areas of a part's dots, in any unit. `None` if they need no room.
pub(super) fn areas(problem: &Problem, part: &Part, graph: &Subgraph) -> Option<Vec<f64>> {
    if !(2..=MOST_NODES).contains(&graph.node_count) {
        return None;
    }
    let given = part.nodes.iter().map(|&node| problem.node(node).dot_area);
    let degrees = (0..graph.node_count).map(|node| graph.neighbours(node).len().max(1) as f64);
    match given.clone().any(|area| area > 0.0) {
        true => Some(given.collect()),
        false => {
            (problem.graph.has_groups() || !graph.lengths.is_empty()).then(|| degrees.collect())
        }
    }
}

/// Of two dots that overlap, the smaller moves the further. Each of the `groups` stays within the
/// room that it had.
pub(super) fn part(places: &mut [Place], areas: &[f64], groups: &[Vec<usize>]) {
    let size = extent(places);
    let page = (size.x * size.y).max(0.3 * size.square());
    let largest = areas.iter().copied().fold(0.0, f64::max);
    let per_area =
        (COVER / std::f64::consts::PI / areas.iter().sum::<f64>()).min(LARGEST * LARGEST / largest);
    let radii = Vec::from_iter(areas.iter().map(|area| (area * per_area * page).sqrt().max(1e-6)));
    let mut points = Vec::from_iter(places.iter().copied().map(vector));
    let fences = Vec::from_iter(groups.iter().map(|members| Fence::around(members, &points)));
    for _ in 0..ROUNDS {
        let dots = points.iter().zip(&radii).map(|(&at, &radius)| (at, xy(2.0, 2.0) * radius));
        let (index, mut has_moved) = (Boxes::new(dots.collect()), false);
        for node in 0..points.len() {
            for other in index.near([points[node]; 2], radii[node]).filter(|&other| other < node) {
                let (between, least) = (points[other] - points[node], radii[node] + radii[other]);
                if between.length() < 0.97 * least {
                    let push = Vector::at_angle(between.angle()) * (1.0 - between.length() / least);
                    points[node] += push * -radii[other];
                    points[other] += push * radii[node];
                    has_moved = true;
                }
            }
        }
        for (members, fence) in groups.iter().zip(&fences) {
            members.iter().for_each(|&node| points[node] = fence.keep(points[node], radii[node]));
        }
        if !has_moved {
            break;
        }
    }
    places.iter_mut().zip(points).for_each(|(at, point)| *at = place(point));
}

/// A polygon around some points: for each side, its direction and its distance from their middle.
struct Fence {
    middle: Vector,
    sides: Vec<(Vector, f64)>,
}

impl Fence {
    fn around(members: &[usize], points: &[Vector]) -> Self {
        let middle = mean(members.iter().map(|&node| points[node]));
        let side = |turn: u8| {
            let way = Vector::at_angle(std::f64::consts::TAU * f64::from(turn) / f64::from(SIDES));
            (way, members.iter().map(|&node| way.dot(points[node] - middle)).fold(0.0, f64::max))
        };
        Self { middle, sides: (0..SIDES).map(side).collect() }
    }

    /// Moves a dot in, until at most a fifth of its radius sticks out or it is near the middle.
    fn keep(&self, point: Vector, radius: f64) -> Vector {
        self.sides.iter().fold(point, |point, &(way, reach)| {
            let most = (reach - 0.8 * radius).max(0.7 * reach);
            point - way * (way.dot(point - self.middle) - most).max(0.0)
        })
    }
}
