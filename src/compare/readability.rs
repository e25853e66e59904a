//! How easily a drawing is read, from its coordinates alone.

use std::collections::BTreeSet;

use uncross_base::geometry::{Point, Vector, xy};
use uncross_layout::{Crossing, Geometry};
use uncross_model::{Link, Network};

/// The share of crossings that may be narrower than the angle given, so that one cannot set it.
const NARROWEST_SHARE: f64 = 0.05;

/// In degrees: the fifth percentile of the angles at which links cross. 90 without crossings.
pub(super) fn crossing_angle(drawing: &Geometry) -> f64 {
    let angle = |crossing: &Crossing| {
        let at = xy(crossing.x, crossing.y);
        let [one, other] = crossing.edges.map(|link| heading_at(at, &drawing.routes[link]));
        libm::atan2(one.cross(other).abs(), one.dot(other).abs()).to_degrees()
    };
    let mut angles: Vec<f64> = drawing.crossings.iter().map(angle).collect();
    angles.sort_unstable_by(f64::total_cmp);
    let rank = NARROWEST_SHARE * angles.len().saturating_sub(1) as f64;
    angles.get(rank as usize).copied().unwrap_or(90.0)
}

/// The way that a route runs through one of its points. At a bend, the way that it leaves.
fn heading_at(point: Vector, route: &[Point]) -> Vector {
    let segments = route.array_windows().rev().filter(|[from, to]| from != to);
    let measured = segments.map(|ends| {
        let [from, to] = ends.map(Vector::from);
        (Vector::nearest_on(from - point, to - point).0.square(), to - from)
    });
    measured.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default().1
}

/// The least distance between two nodes, as a share of the distance that they would have if spread
/// evenly over the drawing's rectangle. At most 1.
pub(super) fn spacing(drawing: &Geometry) -> f64 {
    if drawing.places.len() < 2 {
        return 1.0;
    }
    let size = drawing.bounds().size();
    let even = ((size.x + 1.0) * (size.y + 1.0) / drawing.places.len() as f64).sqrt();
    closest_pair(drawing.places.clone(), even) / even
}

/// The least distance between two points, or `least` if that is less. By a plane sweep: Hinrichs,
/// Nievergelt and Schorn, "Plane-sweep solves the closest pair problem elegantly", 1988.
fn closest_pair(mut points: Vec<Point>, mut least: f64) -> f64 {
    points.sort_unstable();
    let (mut strip, mut behind) = (BTreeSet::new(), points.iter().peekable());
    for point in &points {
        let reach = least.ceil() as i64;
        while let Some(passed) = behind.next_if(|passed| passed.x < point.x - reach) {
            strip.remove(&(passed.y, passed.x));
        }
        for &(y, x) in strip.range((point.y - reach, i64::MIN)..=(point.y + reach, i64::MAX)) {
            least = least.min((Vector::from(Point { x, y }) - Vector::from(*point)).length());
        }
        strip.insert((point.y, point.x));
    }
    least
}

/// The ordered pairs of nodes that links connect, over which stress is summed.
pub(super) fn connected_pairs(network: &Network) -> f64 {
    let mut neighbours = vec![Vec::new(); network.nodes.len()];
    for [a, b] in network.lines().iter().filter_map(Link::nodes) {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let (mut is_reached, mut pairs) = (vec![false; neighbours.len()], 0.0);
    for first in 0..neighbours.len() {
        let (mut open, mut size) = (vec![first], 0.0);
        while let Some(node) = open.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                open.extend(&neighbours[node]);
                size += 1.0;
            }
        }
        pairs += size * (size - 1.0);
    }
    pairs
}
