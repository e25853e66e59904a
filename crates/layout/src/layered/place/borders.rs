//! Widens frames into room that is free, so that their contents are centred and their sides line up
//! with those of the frames above and below.

use super::super::hierarchy::ROOT;
use super::across::distance;
use super::exits::sign;
use super::grid::{RowGrid, RowItemKind};

/// A side moves by at most this share of its frame's width to line up with another.
const MOST_ALIGNMENT: f64 = 0.2;
/// Comparing sides takes time in the square of the number of siblings.
const MOST_FRAMES: usize = 200;

pub(super) fn square_up(grid: &mut RowGrid, looseness: f64) {
    let diagram = grid.diagram;
    // For each border, its row and index wherever it stands.
    let mut slots = vec![Vec::new(); 2 * grid.borders.len()];
    let mut contents = vec![[f64::INFINITY, f64::NEG_INFINITY]; grid.borders.len()];
    let join = |a: [f64; 2], b: [f64; 2]| [a[0].min(b[0]), a[1].max(b[1])];
    for (row, items) in grid.rows.iter().map(|row| &row.items).enumerate() {
        let mut around = ROOT;
        for (index, item) in items.iter().enumerate() {
            let mut holder = around;
            if let RowItemKind::Border(border) = item.kind {
                slots[border.index()].push([row, index]);
                holder = diagram.parents[border.cluster()];
                around = if border.is_left() { border.cluster() } else { holder };
            }
            contents[holder] =
                join(contents[holder], [item.x - item.reach[0], item.x + item.reach[1]]);
        }
    }
    let widen = |grid: &mut RowGrid, cluster: usize, side: usize, wanted: f64, is_exact: bool| {
        let outward = sign(side);
        let room = |&[row, index]: &[usize; 2]| {
            let items = &grid.rows[row].items;
            match (index + side).checked_sub(1).and_then(|first| items.get(first..first + 2)) {
                Some([left, right]) => right.x - left.x - distance(grid, left, right, looseness),
                _ => outward * (contents[ROOT][side] - items[index].x),
            }
        };
        let by = slots[2 * cluster + side].iter().map(room).fold(wanted, f64::min);
        if by > 0.0 && (!is_exact || by > wanted - 0.02) {
            grid.borders[cluster][side] += outward * if is_exact { wanted } else { by };
            for &[row, index] in &slots[2 * cluster + side] {
                grid.rows[row].items[index].x = grid.borders[cluster][side];
            }
        }
    };
    let frames = Vec::from_iter((1..grid.borders.len()).filter(|&it| !diagram.is_lane(it)));
    for &cluster in &frames {
        let ([left, right], [low, high]) = (grid.borders[cluster], contents[cluster]);
        let padding = diagram.frames[cluster].padding[0];
        let lopsidedness = (low - left - padding[0]) - (right - high - padding[1]);
        widen(grid, cluster, usize::from(lopsidedness > 0.0), lopsidedness.abs(), false);
    }
    for (&cluster, side) in
        frames.iter().flat_map(|it| [(it, 0), (it, 1)]).filter(|_| frames.len() <= MOST_FRAMES)
    {
        let (own, outward) = (grid.borders[cluster], sign(side));
        let siblings = frames.iter().filter(|&&it| diagram.parents[it] == diagram.parents[cluster]);
        let beyond = siblings.map(|&it| outward * (grid.borders[it][side] - own[side]));
        let wanted =
            beyond.filter(|&by| by < MOST_ALIGNMENT * (own[1] - own[0])).fold(0.0, f64::max);
        widen(grid, cluster, side, wanted, true);
    }
}
