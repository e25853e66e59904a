//! Turns a placement into a geometry with integer coordinates, none of a route's negative.

use uncross_base::geometry::{Area, Bounds, Point, Vector, xy};

use crate::method::Placement;
use crate::problem::Problem;
use crate::{ClusterBoxes, Geometry};

#[derive(Clone, Copy)]
pub(super) struct Rounding {
    /// Units per font size.
    scale: f64,
    /// A route that lies within this many font sizes of a straight line becomes that line.
    tolerance: f64,
    /// How far the bends of each route are moved from those of the one before.
    nudge: f64,
}

/// Each may add crossings. The first nearly never does; the others are for very tight spots, and
/// the last parts routes that ports have forced onto one line.
pub(super) const ROUNDINGS: [Rounding; 5] = [
    Rounding { scale: 100.0, tolerance: 0.12, ..GRID },
    Rounding { scale: 100.0, tolerance: 0.002, ..GRID },
    Rounding { scale: 1e4, ..GRID },
    Rounding { scale: 1e7, ..GRID },
    Rounding { scale: 1e7, nudge: 1e-6, ..GRID },
];
/// For a placement whose coordinates are integers already.
pub(super) const GRID: Rounding = Rounding { scale: 1.0, tolerance: 0.0, nudge: 0.0 };

impl Rounding {
    /// The lists of `whole` follow those of the graph.
    pub fn apply(self, problem: &Problem, whole: &Placement, has_boxes: bool) -> Geometry {
        let Problem { graph, added, .. } = problem;
        let low = Bounds::around(whole.routes.iter().flatten().chain(&whole.places).copied()).low;
        let point = |at: Vector| Point::from((at - low) * self.scale);
        let route = |(index, route): (usize, &Vec<Vector>)| {
            let mut route = self.simplified(route);
            if let [_, bends @ .., _] = &mut route[..] {
                bends.iter_mut().for_each(|at| *at += xy(1.0, 0.618) * (self.nudge * index as f64));
            }
            let mut points: Vec<Point> = route.into_iter().map(point).collect();
            points.dedup();
            points
        };
        let area = |centre: Vector, size: Vector| centred(point(centre), size * self.scale);
        let mut clusters = vec![ClusterBoxes::default(); graph.clusters.len()];
        for &(cluster, frame) in &whole.frames {
            clusters[cluster].frame = Some(between(point(frame.low), point(frame.high)));
        }
        for &(cluster, centre) in &whole.titles {
            clusters[cluster].title = Some(area(centre, graph.clusters[cluster].title));
        }
        let (places, others) = whole.places.split_at(graph.nodes.len());
        for (&centre, added) in others.iter().zip(added).filter(|(_, added)| added.is_mark) {
            clusters[added.stands_for].mark = Some(area(centre, added.node.size));
        }
        let nodes = places.iter().zip(&graph.nodes).filter(|_| has_boxes);
        let labels = whole.labels.iter().zip(&graph.labels);
        Geometry {
            places: places.iter().copied().map(point).collect(),
            routes: whole.routes.iter().enumerate().map(route).collect(),
            node_boxes: nodes.map(|(&centre, node)| area(centre, node.size)).collect(),
            label_boxes: labels.map(|(centre, it)| area(centre.unwrap_or(low), it.size)).collect(),
            clusters,
            font_size: has_boxes.then_some(self.scale),
            ..Geometry::default()
        }
    }

    /// Just the ends of a route that is nearly straight.
    fn simplified(self, route: &[Vector]) -> Vec<Vector> {
        let [first, .., last] = *route else { return Vec::new() };
        let is_near = |&point: &Vector| {
            Vector::nearest_on(first - point, last - point).0.length() <= self.tolerance
        };
        if route.iter().all(is_near) { vec![first, last] } else { route.to_vec() }
    }
}

/// The nearest shift by whole units, which keeps the rounding of a part as it would be alone.
pub(crate) fn whole_units(shift: Vector) -> Vector {
    xy((shift.x * 100.0).round(), (shift.y * 100.0).round()) * 0.01
}

/// Its sides are even, so that it is centred exactly.
pub(super) fn centred(centre: Point, size: Vector) -> Area {
    let half = Point::from(size * 0.5);
    [centre.x - half.x, centre.y - half.y, 2 * half.x, 2 * half.y]
}

/// From any two opposite corners.
pub(super) fn between(a: Point, b: Point) -> Area {
    [a.x.min(b.x), a.y.min(b.y), (a.x - b.x).abs(), (a.y - b.y).abs()]
}
