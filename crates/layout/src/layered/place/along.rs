//! Coordinates along the flow: how far each row and frame reaches, and the gaps between rows.

use std::collections::BTreeMap;

use uncross_base::sort::CompactSort;

use super::super::earlier::EarlierPart;
use super::super::hierarchy::{DOWN, UP};
use super::grid::{RowGrid, RowItemKind, RowKind};
use super::tangents::Tangents;
use super::tracks::Tracks;
use crate::Routing;

/// In font sizes: between two rows of nodes, between one and a row of labels, and between one and
/// the labels at its edges' ends.
const NODE_GAP: f64 = 2.4;
const LABEL_GAP: f64 = 1.2;
const END_LABEL_GAP: f64 = 0.3;
/// The space between two rows grows with the square root of the furthest that an edge runs sideways
/// in it, and is at least `LEAST_SLOPE` times that distance.
const GAP_PER_ROOT: f64 = 1.15;
const LEAST_SLOPE: f64 = 0.08;
/// It is also at least this much for each of the edges that run sideways above one another, up to
/// `STEEPEST_NEEDED` times that distance.
const GAP_PER_EDGE: f64 = 0.6;
const STEEPEST_NEEDED: f64 = 0.3;
/// A frame grows by up to this much to line up with a neighbour.
const MOST_ALIGNMENT: f64 = 3.0;

/// `looseness` scales the gaps. `tracks` are given for right angles.
pub(super) fn measure(grid: &mut RowGrid, tracks: Option<&Tracks>, looseness: f64) {
    if tracks.is_none() {
        // How far edges run sideways in a gap is only known once they are taut.
        stack_for(grid, &vec![0.0; grid.rows.len()], None, looseness);
    }
    let needs = tracks.map_or_else(|| needs(grid), |_| vec![0.0; grid.rows.len()]);
    stack_for(grid, &needs, tracks, looseness);
}

/// How high the gap below each row must be for its edges to be easy to follow.
fn needs(grid: &RowGrid) -> Vec<f64> {
    let (tangents, mut spans) = (Tangents::relaxed(grid), vec![Vec::new(); grid.rows.len()]);
    for (chain, tangents) in tangents.of_chains(grid) {
        for (row, pair) in (chain.top..).zip(tangents.windows(2)) {
            let [upper, lower] = [0, 1].map(|step| pair[step].at(grid.rows[row + step].y).x);
            spans[row].push([upper.min(lower), upper.max(lower)]);
        }
    }
    spans.iter().map(|spans| need(spans)).collect()
}

/// For edges that run sideways over these spans.
fn need(spans: &[[f64; 2]]) -> f64 {
    let run = spans.iter().map(|[left, right]| right - left).fold(0.0, f64::max);
    let mut ends = Vec::from_iter(spans.iter().flat_map(|span| [(span[0], 1.0), (span[1], -1.0)]));
    ends.compact_sort_by(|a, b| a.0.total_cmp(&b.0));
    let (_, abreast) =
        ends.iter().fold((0.0, 0.0_f64), |(now, most), end| (now + end.1, most.max(now + end.1)));
    let for_all = (GAP_PER_EDGE * abreast).min(STEEPEST_NEEDED * run);
    (GAP_PER_ROOT * run.sqrt()).max(LEAST_SLOPE * run).max(for_all)
}

fn stack_for(grid: &mut RowGrid, needs: &[f64], tracks: Option<&Tracks>, looseness: f64) {
    for row in &mut grid.rows {
        row.bare = row.items.iter().map(|item| item.height / 2.0).fold(0.0, f64::max);
        row.reach = [row.bare; 2];
    }
    for flat in &grid.flats {
        let reach = &mut grid.rows[grid.homes[flat.ends[0]][0]].reach[UP];
        *reach = reach.max(flat.rise.map_or(0.0, |rise| rise + flat.labels.y / 2.0 + 0.1));
    }
    set_gaps(grid, needs, looseness);
    stack(grid);
    add_frames(grid);
    for (row, tracks) in (0..grid.rows.len() - 1).filter_map(|row| Some((row, tracks?))) {
        grid.rows[row].gap = grid.rows[row].gap.max(tracks.need(grid, row));
    }
    stack(grid);
}

fn set_gaps(grid: &mut RowGrid, needs: &[f64], looseness: f64) {
    for (index, &need) in needs.iter().enumerate().take(grid.rows.len() - 1) {
        let items = grid.rows[index..=index + 1].iter().flat_map(|row| &row.items);
        let asked = items.filter_map(|item| {
            let RowItemKind::Node(node) = item.kind else { return None };
            grid.diagram.around(node).spacing.ranks
        });
        let asked = asked.reduce(f64::max).map(|gap| gap.max(END_LABEL_GAP));
        let (least, share) = match (grid.rows[index].holds, grid.rows[index + 1].holds) {
            (_, RowKind::EndLabels(UP)) | (RowKind::EndLabels(DOWN), _) => (END_LABEL_GAP, 0.3),
            (RowKind::Nodes, RowKind::Nodes) => (asked.unwrap_or(NODE_GAP * looseness), looseness),
            _ => (asked.map_or(LABEL_GAP, |gap| gap / 2.0), 0.7 * looseness),
        };
        grid.rows[index].gap = least.max(share * need);
    }
}

/// Sets each row's middle from the reaches and gaps.
pub(super) fn stack(grid: &mut RowGrid) {
    let mut y = 0.0;
    for row in &mut grid.rows {
        row.y = snapped(y + row.reach[UP]);
        y = row.y + row.reach[DOWN] + row.gap;
    }
}

/// Rounds to the coarsest grid that the finished drawing may get. Edges that run nearly across the
/// flow would be shifted far by a rounding along it.
pub(super) fn snapped(y: f64) -> f64 {
    (y * 100.0).round() / 100.0
}

/// Makes room for the tops and bottoms of frames, from the innermost out.
fn add_frames(grid: &mut RowGrid) {
    let diagram = grid.diagram;
    let mut overhangs = vec![[0.0_f64; 2]; diagram.frames.len()];
    for (index, row) in grid.rows.iter().enumerate() {
        let arches = if row.reach[UP] > row.bare { row.reach[UP] } else { 0.0 };
        let mut around = Vec::new();
        for item in &row.items {
            match item.kind {
                RowItemKind::Border(border) if border.is_left() => around.push(border.cluster()),
                RowItemKind::Border(_) => _ = around.pop(),
                _ => {}
            }
            for (side, least) in [(UP, arches), (DOWN, 0.0)] {
                if let Some(&cluster) = around.last().filter(|&&it| grid.spans[it][side] == index) {
                    let overhang = &mut overhangs[cluster][side];
                    *overhang = overhang.max(item.height / 2.0).max(least);
                }
            }
        }
    }
    let mut clusters = Vec::from_iter(1..diagram.frames.len());
    clusters.compact_sort_by_cached_key(|&it| {
        std::cmp::Reverse((diagram.lineage(it).count(), diagram.parents[it]))
    });
    for siblings in clusters.chunk_by(|&a, &b| diagram.parents[a] == diagram.parents[b]) {
        // For each row and side, the furthest that one of them reaches.
        let mut furthest = BTreeMap::<(usize, usize), f64>::new();
        for &cluster in siblings {
            let (span, frame) = (grid.spans[cluster], &diagram.frames[cluster]);
            let own = [UP, DOWN].map(|side| overhangs[cluster][side] + frame.padding[1][side]);
            let lack = frame.least_size.y
                - (own[UP] + grid.rows[span[DOWN]].y - grid.rows[span[UP]].y + own[DOWN]);
            overhangs[cluster] = own.map(|reach| reach + lack.max(0.0) / 2.0);
            for side in [UP, DOWN] {
                let reach = furthest.entry((span[side], side)).or_default();
                *reach = reach.max(overhangs[cluster][side]);
            }
        }
        for (&cluster, side) in siblings.iter().flat_map(|it| [(it, UP), (it, DOWN)]) {
            let (row, parent) = (grid.spans[cluster][side], diagram.parents[cluster]);
            let reach = furthest[&(row, side)];
            if reach - overhangs[cluster][side] < MOST_ALIGNMENT || diagram.is_lane(cluster) {
                overhangs[cluster][side] = reach;
            }
            if row == grid.spans[parent][side] {
                overhangs[parent][side] = overhangs[parent][side].max(reach);
            }
            grid.rows[row].reach[side] = grid.rows[row].reach[side].max(reach);
        }
    }
    grid.overhangs = overhangs;
    // Edges run on through a frame's padding, so the gap beside it may be smaller.
    for index in 1..grid.rows.len() {
        let [above, below] = [&grid.rows[index - 1], &grid.rows[index]];
        let added = above.reach[DOWN] - above.bare + below.reach[UP] - below.bare;
        let gap = &mut grid.rows[index - 1].gap;
        *gap = (*gap - added).max(gap.min(LABEL_GAP.max(0.7 * *gap)));
    }
}

/// Puts rows as far apart as they were, as far as there is room.
pub(super) fn keep_distances(grid: &mut RowGrid, earlier: &EarlierPart) {
    let ys = Vec::from_iter(earlier.rank_ys(grid.homes.iter().map(|home| home[0])));
    let (mut last, mut shift) = (ys[0], 0.0);
    let give = if grid.diagram.routing == Routing::Spline { 0.3 } else { 0.0 };
    for &(row, y) in &ys[1..] {
        let lack = y - ys[0].1 - (grid.rows[row].y + shift - grid.rows[ys[0].0].y);
        let count = (row - last.0) as f64;
        for row in &mut grid.rows[last.0..row] {
            let change = (lack / count).max(-give * row.gap);
            row.gap += change;
            shift += change;
        }
        last = (row, y);
    }
    stack(grid);
}
