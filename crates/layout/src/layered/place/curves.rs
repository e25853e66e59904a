//! Joins the tangents of each edge by cubic curves, and samples those.

use super::super::hierarchy::{DOWN, UP};
use super::along::snapped;
use super::corners::rounded_where;
use super::grid::{Chain, RowGrid};
use super::tangents::{Tangent, Tangents};
use crate::method::Placement;
use uncross_base::geometry::{Vector, double_area, xy};

/// How far a sampled curve may stray from the true one, in font sizes.
const TOLERANCE: f64 = 0.012;
/// The most samples of one curve, and of all. A drawing of that size is seen from afar.
const MOST_STEPS: usize = 32;
const MOST_SAMPLES: usize = 400_000;

pub(super) fn draw(grid: &RowGrid, tangents: &Tangents, placement: &mut Placement) {
    // All curves of a gap are sampled at the same heights, so that sampling changes no crossing.
    let most = (MOST_SAMPLES / tangents.all.len().max(1)).clamp(1, MOST_STEPS);
    let mut steps = vec![1; grid.rows.len()];
    for (chain, tangents) in tangents.of_chains(grid) {
        for (row, pair) in (chain.top..).zip(tangents.windows(2)) {
            let needed = (0.75 * Curve::new(grid, row, pair).bend() / TOLERANCE).sqrt().ceil();
            steps[row] = steps[row].max((needed as usize).min(most));
        }
    }
    for (chain, tangents) in tangents.of_chains(grid) {
        grid.set_route(chain, route(grid, chain, tangents, &steps), tangents, placement);
    }
}

fn route(grid: &RowGrid, chain: &Chain, tangents: &[Tangent], steps: &[usize]) -> Vec<Vector> {
    let ends = [tangents[0].points[UP], tangents[tangents.len() - 1].points[DOWN]];
    let mut points = vec![ends[UP]];
    for (row, pair) in (chain.top..).zip(tangents.windows(2)) {
        let (curve, steps) = (Curve::new(grid, row, pair), steps[row]);
        (0..=steps).for_each(|step| extend(&mut points, curve.at(step as f64 / steps as f64)));
    }
    extend(&mut points, ends[DOWN]);
    let [first, mut last] = [UP, DOWN].map(|end| {
        grid.lead(chain.nodes[end], grid.exits[chain.edge][chain.ends[end]], 1 - end, ends[end].x)
    });
    last.reverse();
    let curve = first.len()..first.len() + points.len() - 2;
    let route = [&first, &points[1..points.len() - 1], &last].concat();
    rounded_where(&route, grid.diagram.radius(), |index| !curve.contains(&index))
}

/// Adds a point further down, in place of the last if that lies on the way to it.
fn extend(points: &mut Vec<Vector>, point: Vector) {
    while let [.., before, last] = points[..]
        && (last.y >= point.y
            || double_area(before, last, point).abs() <= 1e-4 * (point.y - before.y))
    {
        points.pop();
    }
    points.push(point);
}

/// From the bottom of a row to the top of the next.
struct Curve {
    xs: [f64; 4],
    ys: [f64; 2],
}

impl Curve {
    fn new(grid: &RowGrid, row: usize, tangents: &[Tangent]) -> Self {
        let (upper, lower) = (&grid.rows[row], &grid.rows[row + 1]);
        let ys = [upper.y + upper.reach[DOWN], lower.y - lower.reach[UP]];
        let [from, to] = [0, 1].map(|end| tangents[end].at(ys[end]).x);
        Self { xs: [from, tangents[0].points[DOWN].x, tangents[1].points[UP].x, to], ys }
    }

    /// The greatest second difference of its control points.
    fn bend(&self) -> f64 {
        self.xs.windows(3).map(|xs| (xs[0] - 2.0 * xs[1] + xs[2]).abs()).fold(0.0, f64::max)
    }

    fn at(&self, share: f64) -> Vector {
        let ([a, b, c, d], [top, bottom]) = (self.xs, self.ys);
        let y = snapped(top + (bottom - top) * share);
        let t = (y - top) / (bottom - top);
        let s = 1.0 - t;
        xy(s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d), y)
    }
}
