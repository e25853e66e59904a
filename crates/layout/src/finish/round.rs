//! Turns a placement into a drawing with integer coordinates, none of them negative.

use crate::method::Placement;
use uncross_base::geometry::{Area, Bounds, Point, Vector};
use uncross_model::{Drawing, Sizes};

#[derive(Clone, Copy)]
pub(crate) struct Rounding {
    /// Units per font size.
    scale: f64,
    /// A link that lies within this many font sizes of a straight line becomes that line.
    tolerance: f64,
}

/// Each may add crossings. The first nearly never does; the others are for very tight spots.
pub(crate) const ROUNDINGS: [Rounding; 4] = [
    Rounding { scale: 100.0, tolerance: 0.12 },
    Rounding { scale: 100.0, tolerance: 0.0 },
    Rounding { scale: 1e4, tolerance: 0.0 },
    Rounding { scale: 1e7, tolerance: 0.0 },
];

impl Rounding {
    /// `whole` places the whole network of the drawing.
    pub fn apply(self, whole: &Placement, sizes: &Sizes, drawing: Drawing) -> Drawing {
        let points = whole.routes.iter().chain(&whole.loops).flatten().chain(&whole.places);
        let low = Bounds::around(points.copied()).low;
        let units = |length: f64| (length * self.scale).round() as i64;
        let point = |at: Vector| Point { x: units(at.x - low.x), y: units(at.y - low.y) };
        let route = |route: &Vec<Vector>| {
            let mut points: Vec<Point> = self.simplified(route).into_iter().map(point).collect();
            points.dedup();
            points
        };
        // Sides are even, so that a box is centred on its place.
        let centred = |(&centre, size): (&Vector, &Vector)| -> Area {
            let (Point { x, y }, [dx, dy]) =
                (point(centre), [size.x / 2.0, size.y / 2.0].map(units));
            [x - dx, y - dy, 2 * dx, 2 * dy]
        };
        let mut frames = vec![None; drawing.network.clusters.len()];
        for &(cluster, frame) in &whole.frames {
            let (low, high) = (point(frame.low), point(frame.high));
            frames[cluster] = Some([low.x, low.y, high.x - low.x, high.y - low.y]);
        }
        Drawing {
            places: whole.places.iter().copied().map(point).collect(),
            routes: whole.routes.iter().map(route).collect(),
            loop_routes: whole.loops.iter().map(route).collect(),
            node_boxes: whole.places.iter().zip(&sizes.nodes).map(centred).collect(),
            label_boxes: whole.labels.iter().zip(&sizes.link_labels).map(centred).collect(),
            frames,
            label_size: Some(self.scale),
            ..drawing
        }
    }

    /// Just the ends of a route that is nearly straight.
    fn simplified(self, route: &[Vector]) -> Vec<Vector> {
        let (first, last) = (route[0], route[route.len() - 1]);
        let is_near = |&point: &Vector| {
            Vector::nearest_on(first - point, last - point).0.length() <= self.tolerance
        };
        if route.iter().all(is_near) { vec![first, last] } else { route.to_vec() }
    }
}
