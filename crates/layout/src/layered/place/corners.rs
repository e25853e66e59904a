//! Rounds the corners of a route.

use uncross_base::geometry::{Vector, double_area};

use super::super::diagram::PartDiagram;
use crate::Routing;

/// The pieces of a rounded corner for each font size of its radius, and the least.
const STEPS_PER_SIZE: f64 = 6.0;
const LEAST_STEPS: f64 = 4.0;
const SPLINE_RADIUS: f64 = 1.3;

/// Replaces each corner by a parabola. Points on a straight stretch are dropped.
pub(super) fn rounded(route: &[Vector], radius: f64) -> Vec<Vector> {
    let mut plain: Vec<Vector> = Vec::new();
    for (index, &point) in route.iter().enumerate() {
        if let [_, .., before, last] = plain[..]
            && index + 1 < route.len()
            && double_area(before, last, point).abs() < 1e-7
        {
            plain.pop();
        }
        plain.push(point);
    }
    rounded_where(&plain, radius, |_| radius > 0.0)
}

/// The first and the last piece lie within nodes, so the corners at which they end always stay.
pub(super) fn rounded_where(
    route: &[Vector],
    radius: f64,
    is_corner: impl Fn(usize) -> bool,
) -> Vec<Vector> {
    let mut points = Vec::with_capacity(route.len());
    for (index, &corner) in route.iter().enumerate() {
        if index < 2 || index + 2 >= route.len() || !is_corner(index) {
            points.push(corner);
            continue;
        }
        let arms = [route[index - 1] - corner, route[index + 1] - corner];
        let reach = radius.min(arms[0].length() / 2.0).min(arms[1].length() / 2.0);
        let [from, to] = arms.map(|arm| corner + arm.unit() * reach);
        let steps =
            if reach < 0.1 { 1.0 } else { (STEPS_PER_SIZE * reach).ceil().max(LEAST_STEPS) };
        let shares = (0..=steps as usize).map(|step| step as f64 / steps);
        points
            .extend(shares.map(|it| from.towards(corner, it).towards(corner.towards(to, it), it)));
    }
    points
}

impl PartDiagram {
    /// The radius of the corners that a route has in either routing.
    pub fn radius(&self) -> f64 {
        if self.routing == Routing::Spline { SPLINE_RADIUS } else { self.corner_radius }
    }
}
