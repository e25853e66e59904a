//! Spreads the ends of edges along the sides of their nodes.

use super::super::hierarchy::{DOWN, UP};
use super::super::isotonic::{self, Target};
use super::along::snapped;
use super::grid::{Chain, END_ROOM, Fans, RowGrid};
use super::tangents::{EDGE_DISTANCE, Tangents};
use crate::Outline;
use uncross_base::geometry::{Vector, xy};

/// The most distance between two ends at a node.
const END_DISTANCE: f64 = 1.3;

/// The tangents on one side of a node from left to right, each with its port.
pub(super) type Fan = Vec<(usize, Option<f64>)>;

impl Tangents {
    /// For each node, that on its top and that on its bottom.
    pub fn fans(&self, grid: &RowGrid) -> Vec<[Fan; 2]> {
        let ends = |fans: Fans| {
            [UP, DOWN].map(|side| {
                let chains = fans[side].iter().map(|&index| (index, &grid.chains[index]));
                let end = |(index, chain): (usize, &Chain)| {
                    let step = chain.step_from(1 - side, 0);
                    (self.first_of_chain[index] + step, grid.port(chain, step))
                };
                chains.filter(|(_, chain)| grid.is_visible(chain)).map(end).collect::<Vec<_>>()
            })
        };
        let mut fans: Vec<_> = grid.fans().into_iter().map(ends).collect();
        // The higher an arch, the nearer to the middle of its nodes does it end.
        let arches = grid.flats.iter().zip(&self.first_of_flat);
        let mut arches =
            Vec::from_iter(arches.filter_map(|(it, &at)| Some((it.rise?, it.ends, at))));
        arches.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, [left, right], first) in arches {
            fans[left][UP].push((first, None));
            fans[right][UP].insert(0, (first + 1, None));
        }
        fans
    }

    /// Sets the points inside a node, from which the tangents on one side start.
    pub fn spread_ends(&mut self, grid: &RowGrid, node: usize, side: usize, fan: &Fan) {
        let (data, centre) = (&grid.diagram.nodes[node], grid.place(node));
        let has_ports = fan.iter().any(|end| end.1.is_some());
        let shares = if has_ports { xy(0.97, 0.9) } else { inner_box(data.outline) };
        let inner = (data.size * 0.5).stretched(shares);
        let count = fan.len() as f64;
        let half = inner.x.max(END_ROOM * (count - 1.0) / 2.0);
        let next_x = |end: usize| Some(self.all[self.all[end].next[side]?].points[1 - side].x);
        let runs = Vec::from_iter(fan.iter().map(|end| Some(next_x(end.0)? - centre.x)));
        // An edge that can run straight does, and the others share the room on each side of it.
        let mut aligned = (0..fan.len()).filter(|&it| runs[it].is_some_and(|run| run.abs() < 0.02));
        let straight = aligned.next().filter(|_| aligned.next().is_none());
        let flank = straight.map_or((count - 1.0) / 2.0, |it| it.max(fan.len() - 1 - it) as f64);
        let distance = (half / (flank + 0.3))
            .clamp(END_ROOM, if has_ports { EDGE_DISTANCE } else { END_DISTANCE });
        let targets = fan.iter().zip(&runs).enumerate().map(|(index, (&(_, port), run))| {
            let lean = run.map_or(0.0, |run| (0.1 * run).clamp(-0.6 * half, 0.6 * half));
            let weight = if port.is_some() || straight == Some(index) { 1e6 } else { 1.0 };
            Target { limits: [-half, half], ..Target::new(port.unwrap_or(lean), weight, distance) }
        });
        let y = snapped(centre.y + inner.y.max(0.02) * if side == UP { -1.0 } else { 1.0 });
        for (&(tangent, _), offset) in fan.iter().zip(isotonic::fit(targets)) {
            let points = &mut self.all[tangent].points;
            (points[side].x, points[1 - side]) = (centre.x + offset, xy(centre.x + offset, y));
        }
    }
}

/// The shares of a shape's width and height that a box inside it may have.
fn inner_box(outline: Outline) -> Vector {
    match outline {
        Outline::Box => xy(0.75, 0.8),
        Outline::Round => xy(0.62, 0.7),
        Outline::Diamond => xy(0.45, 0.45),
        Outline::Triangle => xy(0.3, 0.3),
        Outline::Bar => xy(0.85, 0.5),
    }
}
