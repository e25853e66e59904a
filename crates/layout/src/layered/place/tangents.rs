//! The straight pieces of edges. An edge is straight within each row and a cubic curve between two
//! rows, so its straight pieces are the tangents of its curves.
//!
//! A tangent is stored as two points. One lies above its row, by a third of the space up to the
//! previous row, and the other likewise below. These are also the inner control points of the
//! curves:
//!
//! ```text
//!         o         the upper point
//!    ------\------
//!     row   \       the tangent
//!    --------\----
//!             o     the lower point
//!              `.   a curve to the next row's tangent
//! ```
//!
//! All tangents of a row have the same order at their upper and at their lower points. So two
//! curves cross once if their order differs in the two rows, and otherwise never. Within that
//! order, a few sweeps pull each edge taut, and those that can be are then made straight.

use std::mem::replace;

use super::super::hierarchy::{DOWN, UP};
use super::super::isotonic::{self, Target};
use super::ends::Fan;
use super::exits::NEXT_TRACK;
use super::grid::{ARROW_ROOM, Chain, GridRow, RowGrid, RowItem, RowItemKind, RowKind};
use super::straight::{straighten, strikes};
use uncross_base::geometry::{Vector, xy};

/// This many sweeps even out a staircase of a few rows. More would only slant long straight runs.
const SWEEPS: usize = 16;
/// At a node, an edge has only this share of the slope that it would have if taut, so that it
/// leaves more nearly along the flow.
const END_SLANT: f64 = 0.8;
const STEEPEST_END: f64 = 1.6;
/// In font sizes: how far a passing edge keeps from nodes and frames, and from other edges.
const CLEARANCE: f64 = 0.7;
pub(super) const EDGE_DISTANCE: f64 = 0.55;

#[derive(Clone, Copy)]
pub(super) struct Tangent {
    /// Its upper and its lower point. At a node, one of them lies inside the shape.
    pub points: [Vector; 2],
    /// The tangents that the edge goes on to, above and below.
    pub next: [Option<usize>; 2],
    /// At a node: how much of a taut edge's slope it takes.
    slant: Option<f64>,
    /// Where its label stands, if that no longer moves with it.
    pub label_x: Option<f64>,
}

/// A tangent on one side of its row, with the room that it has.
pub(super) struct Lined {
    pub tangent: usize,
    /// Where it may be without coming too near to a node or a frame.
    pub corridor: [f64; 2],
    /// How far its label reaches to the left and the right, and its height.
    pub reach: [f64; 2],
    pub height: f64,
    target: Target,
}

/// From left to right.
type Lineup = Vec<Lined>;

#[derive(Default)]
pub(super) struct Tangents {
    pub all: Vec<Tangent>,
    /// Where in `all` the tangents of each chain start, and the two of each flat edge.
    pub first_of_chain: Vec<usize>,
    pub first_of_flat: Vec<usize>,
    /// For each row, the tangents that reach its top and its bottom, from left to right.
    pub lineups: Vec<[Lineup; 2]>,
}

impl Tangent {
    pub fn at(&self, y: f64) -> Vector {
        let [upper, lower] = self.points;
        xy(upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y), y)
    }

    /// Where its label is fastened, in a row whose middle is at `y`.
    pub fn middle(&self, y: f64) -> f64 {
        self.label_x.unwrap_or_else(|| self.at(y).x)
    }

    pub fn is_end(&self) -> bool {
        self.slant.is_some()
    }

    pub fn is_upright(&self) -> bool {
        self.slant == Some(0.0)
    }
}

impl Tangents {
    pub fn relaxed(grid: &RowGrid) -> Self {
        let mut tangents = Self::upright(grid);
        let fans = tangents.fans(grid);
        for (node, fans) in fans.iter().enumerate() {
            (UP..=DOWN).for_each(|side| tangents.spread_ends(grid, node, side, &fans[side]));
        }
        tangents.line_up(grid, &fans);
        tangents.sweep(SWEEPS);
        let fixed = (0..grid.rows.len()).filter(|&row| tangents.fix_labels(grid, row)).count();
        if fixed > 0 {
            tangents.sweep(SWEEPS / 2);
        }
        straighten(grid, &mut tangents);
        tangents
    }

    /// Each is upright, at its entry of `xs`.
    pub fn at(grid: &RowGrid, xs: &[f64]) -> Self {
        let mut tangents = Self::upright(grid);
        for (tangent, &x) in tangents.all.iter_mut().zip(xs) {
            tangent.points.iter_mut().for_each(|point| point.x = x);
        }
        tangents.line_up(grid, &tangents.fans(grid));
        tangents
    }

    fn line_up(&mut self, grid: &RowGrid, fans: &[[Fan; 2]]) {
        let lineups = |row| [UP, DOWN].map(|side| self.lineup(grid, fans, row, side));
        self.lineups = (0..grid.rows.len()).map(lineups).collect();
    }

    fn sweep(&mut self, sweeps: usize) {
        let count = 2 * self.lineups.len();
        for sweep in 0..sweeps {
            for step in (0..count).map(|step| if sweep % 2 == 0 { step } else { count - 1 - step })
            {
                self.relax(step / 2, step % 2);
            }
        }
    }

    /// Slanted edges can cut the corners of labels. In a row where one does, the labels stay where
    /// they are from now on, and each edge keeps to the space between those of others. Whether it
    /// was so.
    fn fix_labels(&mut self, grid: &RowGrid, row: usize) -> bool {
        let Self { all, lineups, .. } = self;
        let is_struck = |side: usize| {
            lineups[row][side]
                .array_windows()
                .any(|[left, right]| strikes(grid, all, row, side, [left, right]))
        };
        if !matches!(grid.rows[row].holds, RowKind::EndLabels(_))
            && !is_struck(UP)
            && !is_struck(DOWN)
        {
            return false;
        }
        for lineup in &mut lineups[row] {
            let (mut wall, mut last_reach) = (f64::NEG_INFINITY, 0.0);
            for Lined { tangent, reach, height, target, .. } in lineup.iter_mut() {
                target.distance -= replace(&mut last_reach, reach[1]) + reach[0];
                target.limits[0] = target.limits[0].max(wall.min(target.limits[1]));
                if *height > 0.0 {
                    let x = all[*tangent].middle(grid.rows[row].y);
                    let play = 0.8 * reach[0].min(reach[1]);
                    (all[*tangent].label_x, target.limits, wall) =
                        (Some(x), [x - play, x + play], x + reach[1] + EDGE_DISTANCE / 2.0);
                }
            }
            wall = f64::INFINITY;
            for Lined { tangent, reach, target, .. } in lineup.iter_mut().rev() {
                target.limits[1] = target.limits[1].min(wall.max(target.limits[0]));
                wall = all[*tangent].label_x.map_or(wall, |x| x - reach[0] - EDGE_DISTANCE / 2.0);
            }
        }
        true
    }

    /// The visible chains, each with its tangents.
    pub fn of_chains<'a>(
        &'a self,
        grid: &'a RowGrid,
    ) -> impl Iterator<Item = (&'a Chain, &'a [Tangent])> {
        let chains = grid.chains.iter().zip(&self.first_of_chain);
        let chains = chains.filter(|(chain, _)| grid.is_visible(chain));
        chains.map(|(chain, &first)| (chain, &self.all[first..first + chain.items.len()]))
    }

    pub fn upright(grid: &RowGrid) -> Self {
        let mut tangents = Self::default();
        let points = |row: usize, x: f64| {
            let GridRow { y, reach, gap, .. } = grid.rows[row];
            let above = row.checked_sub(1).map_or(1.0, |above| grid.rows[above].gap);
            [xy(x, y - reach[UP] - above / 3.0), xy(x, y + reach[DOWN] + gap.max(0.1) / 3.0)]
        };
        for chain in &grid.chains {
            let (first, last) = (tangents.all.len(), chain.items.len() - 1);
            tangents.first_of_chain.push(first);
            for (step, &item) in chain.items.iter().enumerate() {
                let (row, port, at) = (chain.top + step, grid.port(chain, step), first + step);
                let slant = if port.is_some() { END_SLANT / 2.0 } else { END_SLANT };
                let end = [0, last].iter().position(|&end| end == step);
                // An edge that turns into a track, or meets a compass point, does so upright.
                let is_upright = |end: usize| {
                    grid.exits[chain.edge][end].turn.is_some()
                        || grid.diagram.edges[chain.edge].ports[end]
                            .is_some_and(|port| port.cell.is_none())
                };
                let slant = end.map(|end| if is_upright(chain.ends[end]) { 0.0 } else { slant });
                let next = [(step > 0).then(|| at - 1), (step < last).then_some(at + 1)];
                let points = points(row, grid.rows[row].items[item].x + port.unwrap_or(0.0));
                tangents.all.push(Tangent { points, next, slant, label_x: None });
            }
        }
        for flat in &grid.flats {
            tangents.first_of_flat.push(tangents.all.len());
            let ends = [0, 1].map(|at| {
                let (node, exit) = (flat.ends[at], grid.exits[flat.edge][flat.sides[at]]);
                points(grid.homes[node][0], grid.item(node).x + exit.x.unwrap_or(0.0))
            });
            let tangent =
                |points| Tangent { points, next: [None; 2], slant: Some(0.0), label_x: None };
            tangents.all.extend(ends.map(tangent));
        }
        tangents
    }

    /// The tangents on one side of a row, with the room that each has.
    fn lineup(&self, grid: &RowGrid, fans: &[[Fan; 2]], row: usize, side: usize) -> Lineup {
        let items = &grid.rows[row].items;
        let (mut lineup, mut last_reach) = (Vec::new(), 0.0);
        for (item, [left, right]) in items.iter().zip(corridors(items)) {
            let RowItem { x: centre, reach, height, .. } = *item;
            match item.kind {
                RowItemKind::Dummy(index) if grid.is_visible(&grid.chains[index]) => {
                    let distance = replace(&mut last_reach, reach[1]) + EDGE_DISTANCE + reach[0];
                    let titles = grid.between_titles(row, side, centre);
                    let limits = [
                        (left + CLEARANCE + reach[0]).max(titles[0]).min(centre),
                        (right - CLEARANCE - reach[1]).min(titles[1]).max(centre),
                    ];
                    let tangent = self.first_of_chain[index] + row - grid.chains[index].top;
                    let corridor = [limits[0] - reach[0], limits[1] + reach[1]];
                    let target = Target { at: 0.0, weight: 1.0, distance, limits };
                    lineup.push(Lined { tangent, corridor, reach, height, target });
                }
                RowItemKind::Node(node) => {
                    let (breadth, fan) = (grid.breadths[node], &fans[node][side]);
                    // A loop is in the way of its node's own tangents.
                    let low = if reach[0] > breadth { centre - breadth } else { left + 0.15 };
                    let high = if reach[1] > breadth { centre + breadth } else { right - 0.15 };
                    let room = ARROW_ROOM.min(2.0 * breadth / (fan.len() as f64 - 0.99));
                    for (index, &end) in fan.iter().enumerate() {
                        let tangent = end.tangent;
                        let Tangent { points, next, .. } = self.all[tangent];
                        let x = points[1 - side].x;
                        let next = next[side].map(|next| self.all[next].points[1 - side].x);
                        let is_straight = next.is_some_and(|next| (next - x).abs() < 0.02);
                        let first = (index == 0).then(|| replace(&mut last_reach, 0.0));
                        let distance = first.map_or(room, |reach| reach + EDGE_DISTANCE);
                        let titles = grid.between_titles(row, side, centre);
                        let limits = [
                            low.max(titles[0].min(x - room * index as f64)),
                            high.min(titles[1].max(x + room * (fan.len() - 1 - index) as f64)),
                        ];
                        let weight = if is_straight { 1e3 } else { 3.0 };
                        let mut target = Target { at: 0.0, weight, distance, limits };
                        if grid.exit(end).turn.is_some() {
                            target = Target {
                                distance: distance.min(NEXT_TRACK),
                                limits: [x; 2],
                                ..target
                            };
                        }
                        let corridor = target.limits;
                        lineup.push(Lined {
                            tangent,
                            corridor,
                            reach: [0.0; 2],
                            height: 0.0,
                            target,
                        });
                    }
                }
                _ => {}
            }
        }
        lineup
    }

    fn relax(&mut self, row: usize, side: usize) {
        let lineup = &self.lineups[row][side];
        let targets = lineup.iter().map(|&Lined { tangent, target, .. }| {
            let Tangent { points, next, slant, .. } = self.all[tangent];
            let (own, y) = (points[1 - side], points[side].y);
            let slope = next[side].map_or(0.0, |next| {
                let other = self.all[next].points[1 - side];
                (other.x - own.x) / (other.y - own.y)
            });
            let slope = slant.map_or(slope, |it| (it * slope).clamp(-STEEPEST_END, STEEPEST_END));
            Target { at: own.x + slope * (y - own.y), ..target }
        });
        for (lined, x) in lineup.iter().zip(isotonic::fit(targets)) {
            self.all[lined.tangent].points[side].x = x;
        }
    }
}

/// For each item, where the nearest items to its left and right end, dummy nodes aside.
fn corridors(items: &[RowItem]) -> Vec<[f64; 2]> {
    let mut corridors = vec![[0.0; 2]; items.len()];
    let (mut left, mut right) = (f64::NEG_INFINITY, f64::INFINITY);
    let is_edge = |item: &RowItem| matches!(item.kind, RowItemKind::Dummy(_));
    for (item, corridor) in items.iter().zip(&mut corridors) {
        corridor[0] = left;
        left = if is_edge(item) { left } else { item.x + item.reach[1] };
    }
    for (item, corridor) in items.iter().zip(&mut corridors).rev() {
        corridor[1] = right;
        right = if is_edge(item) { right } else { item.x - item.reach[0] };
    }
    corridors
}
