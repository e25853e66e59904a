//! Edges within a row: straight between neighbours, and else an arch above the row.

use std::collections::BTreeSet;

use super::super::hierarchy::{DOWN, Hierarchy, LEFT, RIGHT, UP};
use super::along::snapped;
use super::corners::rounded;
use super::grid::{RowGrid, RowItem, RowItemKind};
use super::tangents::Tangents;
use crate::method::Placement;
use uncross_base::geometry::{Vector, xy};
use uncross_base::sort::CompactSort;

/// In font sizes: from a row to its lowest arch, which leaves room for an arrowhead, and from one
/// arch to the next.
const FIRST_RISE: f64 = 1.3;
const NEXT_RISE: f64 = 0.6;

/// Between the labels of one edge.
const LABEL_SPACE: f64 = 0.6;

#[derive(Clone)]
pub(super) struct FlatRoute {
    pub edge: usize,
    /// The left node and the right one.
    pub ends: [usize; 2],
    /// Which end of the edge each of those is.
    pub sides: [usize; 2],
    /// The size of its labels, side by side.
    pub labels: Vector,
    /// For an arch, from the middle of the row to its top.
    pub rise: Option<f64>,
}

/// Adds the flat edges, and an item for the labels of each straight one.
pub(super) fn add(grid: &mut RowGrid, hierarchy: &Hierarchy) {
    let looped: BTreeSet<usize> = grid.diagram.loops.iter().map(|edge| edge.ends[0]).collect();
    // The nodes that some edge leaves sideways.
    let mut turned = BTreeSet::new();
    for (chain, end) in grid.chains.iter().flat_map(|chain| [(chain, UP), (chain, DOWN)]) {
        let port = grid.diagram.edges[chain.edge].ports[chain.ends[end]];
        turned.extend(
            port.is_some_and(|port| port.side(1 - end) != 1 - end).then_some(chain.nodes[end]),
        );
    }
    for (edge, end) in hierarchy
        .flats
        .iter()
        .flat_map(|flat| [0, 1].map(|end| (&grid.diagram.edges[flat.edge], end)))
    {
        turned
            .extend(edge.ports[end].is_some_and(|port| !port.sides[UP]).then_some(edge.ends[end]));
    }
    let (mut joined, mut items) = (BTreeSet::new(), Vec::new());
    for flat in &hierarchy.flats {
        let (edge, mut ends) = (&grid.diagram.edges[flat.edge], flat.ends);
        ends.compact_sort_by_key(|&node| grid.homes[node]);
        let ([row, left], [_, right]) = (grid.homes[ends[0]], grid.homes[ends[1]]);
        let sizes = edge.labels.iter().flatten().map(|label| label.size);
        let labels = sizes.reduce(|a, b| xy(a.x + LABEL_SPACE + b.x, a.y.max(b.y)));
        let labels = labels.unwrap_or_default();
        let between = &grid.rows[row].items[left + 1..right];
        let is_node = |item: &RowItem| matches!(item.kind, RowItemKind::Node(_));
        let sides = if ends == edge.ends { [0, 1] } else { [1, 0] };
        let faces = |at: usize| {
            edge.ports[sides[at]]
                .map_or(!turned.contains(&ends[at]), |port| port.sides[[RIGHT, LEFT][at]])
        };
        let is_straight = edge.is_visible && faces(0) && faces(1)
            && !between.iter().any(is_node)
            // A node with a loop keeps one side for it.
            && !ends.iter().any(|node| looped.contains(node) && joined.contains(&(*node, *node == ends[1])))
            && joined.insert((ends[0], true));
        if is_straight {
            joined.insert((ends[1], false));
            // The item stands outside the frames that the edge leaves, and parts those that it
            // joins.
            let is_closing = |item: &&RowItem| match item.kind {
                RowItemKind::Border(border) => {
                    !border.is_left() && !grid.diagram.is_lane(border.cluster())
                }
                _ => false,
            };
            let left = left + between.iter().take_while(is_closing).count();
            let item = RowItem::new(RowItemKind::Labels, grid.rows[row].items[left].x, labels);
            let needs_room = labels.x > 0.0 || edge.frames != [None; 2];
            items.extend(needs_room.then_some(([row, left], item)));
        }
        let rise = (edge.is_visible && !is_straight).then_some(0.0);
        grid.flats.push(FlatRoute { edge: flat.edge, ends, sides, labels, rise });
    }
    items.compact_sort_by_key(|&(home, _)| home);
    for ([row, left], item) in items.into_iter().rev() {
        grid.rows[row].items.insert(left + 1, item);
    }
}

/// Each arch rises above the shorter ones that it spans or meets.
pub(super) fn assign_lanes(grid: &mut RowGrid) {
    let span = |grid: &RowGrid, flat: usize| grid.flats[flat].ends.map(|node| grid.homes[node]);
    let mut arches = Vec::from_iter(0..grid.flats.len());
    arches.retain(|&flat| grid.flats[flat].rise.is_some());
    arches.compact_sort_by_key(|&flat| {
        let [[row, left], [_, right]] = span(grid, flat);
        (row, right - left)
    });
    // For each gap of the row at hand, the height that is free.
    let (mut current, mut free) = (usize::MAX, Vec::new());
    for flat in arches {
        let [[row, left], [_, right]] = span(grid, flat);
        if std::mem::replace(&mut current, row) != row {
            let items = &grid.rows[row].items;
            let reach = items.iter().map(|item| item.height / 2.0).fold(0.0, f64::max);
            free = vec![reach + FIRST_RISE; items.len()];
        }
        // An end at a port may lie under the arches on the other side of its node.
        let is_wider = grid.exits[grid.flats[flat].edge].iter().any(|exit| exit.x.is_some());
        let (left, right) = (left.saturating_sub(is_wider.into()), right + usize::from(is_wider));
        let flat = &mut grid.flats[flat];
        let bottom = free[left..right].iter().copied().fold(0.0, f64::max);
        flat.rise = Some(bottom + flat.labels.y / 2.0);
        free[left..right].fill(bottom + flat.labels.y + NEXT_RISE);
    }
}

pub(super) fn draw(grid: &RowGrid, tangents: &Tangents, placement: &mut Placement) {
    for (flat, &first) in grid.flats.iter().zip(&tangents.first_of_flat) {
        let edge = &grid.diagram.edges[flat.edge];
        if !edge.is_visible {
            continue;
        }
        let [left, right] = flat.ends.map(|node| grid.place(node));
        let [row, index] = grid.homes[flat.ends[0]];
        let exits = flat.sides.map(|side| grid.exits[flat.edge][side]);
        let (points, middle) = if let Some(rise) = flat.rise {
            let y = snapped(left.y - rise);
            let [up, mut down] = [0, 1].map(|at| {
                let tangent = &tangents.all[first + at];
                let mut lead = grid.lead(flat.ends[at], exits[at], UP, tangent.points[DOWN].x);
                lead.push(tangent.at(y));
                lead
            });
            down.reverse();
            let x = freest(tangents, row, first, y, flat.labels.x);
            ([up, down].concat(), xy(x.unwrap_or(left.x.midpoint(right.x)), y))
        } else {
            let items = &grid.rows[row].items[index..];
            let is_border = |item: &&RowItem| matches!(item.kind, RowItemKind::Border(_));
            let items = &items[items[1..].iter().take_while(is_border).count()..];
            let end = items.get(2).filter(|item| item.kind == RowItemKind::Node(flat.ends[1]));
            let from = items[0].x + items[0].reach[1];
            let to = end.unwrap_or(&items[1]);
            let x = if end.is_none() && to.kind == RowItemKind::Labels {
                to.x
            } else {
                from.midpoint(to.x - to.reach[0])
            };
            let [y0, y1] = exits.map(|exit| snapped(left.y + exit.turn.unwrap_or(0.0)));
            let [x0, x1] =
                [left.x + grid.inner(flat.ends[0]).x, right.x - grid.inner(flat.ends[1]).x];
            (
                vec![left, xy(x0, y0), xy(x, y0), xy(x, y1), xy(x1, y1), right],
                xy(x, y0.midpoint(y1)),
            )
        };
        let mut points = rounded(&points, grid.diagram.radius());
        let runs_right = edge.ends == flat.ends;
        if runs_right == edge.is_turned {
            points.reverse();
        }
        placement.routes[flat.edge] = points;
        // The labels stand side by side around the middle.
        let width = if runs_right { flat.labels.x } else { -flat.labels.x };
        let mut x = middle.x - width / 2.0;
        for label in edge.labels.iter().flatten() {
            let centre = x + (label.size.x / 2.0).copysign(width);
            placement.labels[label.index] = Some(xy(centre, middle.y));
            x += (label.size.x + LABEL_SPACE).copysign(width);
        }
    }
}

/// The middle of the longest stretch of an arch that no edge crosses, if it has that `width`.
fn freest(tangents: &Tangents, row: usize, first: usize, y: f64, width: f64) -> Option<f64> {
    if width <= 0.0 {
        return None;
    }
    let lineup = tangents.lineups[row][UP].iter().map(|lined| lined.tangent);
    let xs = lineup.skip_while(|&it| it != first).take_while(|&it| it != first + 1);
    let xs: Vec<f64> = xs.chain([first + 1]).map(|it| tangents.all[it].at(y).x).collect();
    let longest = xs.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
    (longest[1] - longest[0] > width).then(|| longest[0].midpoint(longest[1]))
}
