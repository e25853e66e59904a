//! Makes each spline a straight line if that keeps its order and its distance from everything else.
//!
//! All edges that could be straight on their own are made so at once, because parallel ones can
//! only move together. Wherever two neighbours then come too near, the longer gets its curve back.

use super::super::hierarchy::{DOWN, UP};
use super::exits::sign;
use super::grid::{Chain, RowGrid};
use super::tangents::{Lined, Tangent, Tangents};

/// A line that runs further across than this for each unit along would only graze its nodes.
const FLATTEST: f64 = 3.5;
/// In font sizes: how near a straight line may come to a neighbouring line, and to a label.
const LINE_DISTANCE: f64 = 0.3;
const LABEL_DISTANCE: f64 = 0.1;
/// How much of the usual clearance from nodes and frames a straight line may use up.
const LEEWAY: f64 = 0.3;

pub(super) fn straighten(grid: &RowGrid, tangents: &mut Tangents) {
    let curved = tangents.all.clone();
    let range = |chain: usize| {
        let first = tangents.first_of_chain[chain];
        first..first + grid.chains[chain].items.len()
    };
    let ranges = Vec::from_iter((0..grid.chains.len()).map(range));
    // For each tangent of a chain that is straight, that chain.
    let mut owners = vec![None; curved.len()];
    for (index, (chain, range)) in grid.chains.iter().zip(&ranges).enumerate() {
        if let Some(line) = line(grid, chain, &curved[range.clone()]) {
            tangents.all[range.clone()].copy_from_slice(&line);
            owners[range.clone()].fill(Some(index));
        }
    }
    let mut is_settled = false;
    while !std::mem::replace(&mut is_settled, true) {
        for (row, side) in (0..grid.rows.len()).flat_map(|row| [(row, UP), (row, DOWN)]) {
            let lineup = &tangents.lineups[row][side];
            for (index, lined) in lineup.iter().enumerate() {
                let before = index.checked_sub(1).map(|before| &lineup[before]);
                let culprit = if !is_in_corridor(grid, &tangents.all, row, side, lined) {
                    owners[lined.tangent]
                } else {
                    None
                };
                let culprit = culprit.or_else(|| {
                    let pair = [before?, lined];
                    let straight = pair.iter().filter_map(|it| owners[it.tangent]);
                    let longer = straight.max_by_key(|&chain| ranges[chain].len())?;
                    let [left, right] = pair.map(|it| curved[it.tangent].points[side].x);
                    let distance = LINE_DISTANCE.min(0.9 * (right - left));
                    let [left, right] = pair.map(|it| tangents.all[it.tangent].points[side].x);
                    let is_near = right - left < distance;
                    (is_near || strikes(grid, &tangents.all, row, side, pair)).then_some(longer)
                });
                if let Some(range) = culprit.map(|chain| ranges[chain].clone()) {
                    tangents.all[range.clone()].copy_from_slice(&curved[range.clone()]);
                    owners[range].fill(None);
                    is_settled = false;
                }
            }
        }
    }
}

/// The chain's tangents on the line between its two ends.
fn line(grid: &RowGrid, chain: &Chain, tangents: &[Tangent]) -> Option<Vec<Tangent>> {
    let last = tangents.len() - 1;
    let (from, to) = (tangents[0].points[UP], tangents[last].points[DOWN]);
    let slope = (to.x - from.x) / (to.y - from.y);
    let is_upright = [0, last].iter().any(|&end| tangents[end].is_upright());
    if !grid.is_visible(chain) || slope.abs() > if is_upright { 0.0 } else { FLATTEST } {
        return None;
    }
    let moved = |&(mut tangent): &Tangent| {
        tangent.points.iter_mut().for_each(|at| at.x = from.x + slope * (at.y - from.y));
        tangent.label_x = None;
        tangent
    };
    Some(tangents.iter().map(moved).collect())
}

fn is_in_corridor(grid: &RowGrid, all: &[Tangent], row: usize, side: usize, it: &Lined) -> bool {
    let (tangent, row) = (&all[it.tangent], &grid.rows[row]);
    let x = tangent.at(row.y + sign(side) * row.reach[side]).x;
    let leeway = if tangent.is_end() { 0.0 } else { LEEWAY };
    let is_within = |x: f64, reach: [f64; 2]| {
        it.corridor[0] - leeway <= x - reach[0] && x + reach[1] <= it.corridor[1] + leeway
    };
    is_within(x, [0.0; 2]) && (tangent.is_end() || is_within(tangent.middle(row.y), it.reach))
}

/// Whether one of two neighbours touches the other's label, in the half of the row on `side`.
pub(super) fn strikes(
    grid: &RowGrid,
    all: &[Tangent],
    row: usize,
    side: usize,
    pair: [&Lined; 2],
) -> bool {
    let (middle, height) = (grid.rows[row].y, pair[0].height.max(pair[1].height));
    let edge = |at: usize, y: f64| {
        let (tangent, outward) = (&all[pair[at].tangent], -sign(at));
        let line = outward * tangent.at(y.clamp(tangent.points[UP].y, tangent.points[DOWN].y)).x;
        let label = outward * tangent.middle(middle) + pair[at].reach[1 - at];
        if pair[at].height > 0.0 { line.max(label) } else { line }
    };
    let is_near = |y: f64| -(edge(0, y) + edge(1, y)) < LABEL_DISTANCE;
    height > 0.0 && (is_near(middle) || is_near(middle + sign(side) * height / 2.0))
}
