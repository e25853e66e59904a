//! Edges within a row: straight between neighbours, and else an arch above the row.

use std::collections::BTreeSet;

use super::super::hierarchy::{DOWN, Hierarchy, UP};
use super::grid::{RowGrid, RowItem, RowItemKind};
use super::tangents::Tangents;
use crate::method::Placement;
use uncross_base::geometry::{Vector, xy};

/// In font sizes: from a row to its lowest arch, which leaves room for an arrowhead, and from one
/// arch to the next.
const FIRST_RISE: f64 = 1.3;
const NEXT_RISE: f64 = 0.6;
/// How far an arch's corner reaches along its top.
const SHOULDER: f64 = 1.6;
const CORNER_STEPS: usize = 8;
/// Between the labels of one edge.
const LABEL_SPACE: f64 = 0.6;

pub(super) struct FlatRoute {
    pub edge: usize,
    /// The left node and the right one.
    pub ends: [usize; 2],
    /// The size of its labels, side by side.
    pub labels: Vector,
    /// For an arch, from the middle of the row to its top.
    pub rise: Option<f64>,
}

/// Adds the flat edges, and an item for the labels of each straight one.
pub(super) fn add(grid: &mut RowGrid, hierarchy: &Hierarchy) {
    let looped: BTreeSet<usize> = grid.diagram.loops.iter().map(|edge| edge.ends[0]).collect();
    let (mut joined, mut items) = (BTreeSet::new(), Vec::new());
    for flat in &hierarchy.flats {
        let (edge, mut ends) = (&grid.diagram.edges[flat.edge], flat.ends);
        ends.sort_by_key(|&node| grid.homes[node]);
        let ([row, left], [_, right]) = (grid.homes[ends[0]], grid.homes[ends[1]]);
        let sizes = edge.labels.iter().flatten().map(|label| label.size);
        let labels = sizes.reduce(|a, b| xy(a.x + LABEL_SPACE + b.x, a.y.max(b.y)));
        let labels = labels.unwrap_or_default();
        let between = &grid.rows[row].items[left + 1..right];
        let is_node = |item: &RowItem| matches!(item.kind, RowItemKind::Node(_));
        let is_straight = edge.is_visible
            && !between.iter().any(is_node)
            // A node with a loop keeps one side for it.
            && !ends.iter().any(|node| looped.contains(node) && joined.contains(&(*node, *node == ends[1])))
            && joined.insert((ends[0], true));
        if is_straight {
            joined.insert((ends[1], false));
            // The item stands outside the frames that the edge leaves, and parts those that it
            // joins.
            let is_closing = |item: &&RowItem| matches!(item.kind, RowItemKind::Border(border) if border % 2 == 1);
            let left = left + between.iter().take_while(is_closing).count();
            let item = RowItem::new(RowItemKind::Labels, grid.rows[row].items[left].x, labels);
            let needs_room = labels.x > 0.0 || edge.frames != [None; 2];
            items.extend(needs_room.then_some(([row, left], item)));
        }
        let rise = (edge.is_visible && !is_straight).then_some(0.0);
        grid.flats.push(FlatRoute { edge: flat.edge, ends, labels, rise });
    }
    items.sort_by_key(|&(home, _)| home);
    for ([row, left], item) in items.into_iter().rev() {
        grid.rows[row].items.insert(left + 1, item);
    }
}

/// Each arch rises above the shorter ones that it spans or meets.
pub(super) fn assign_lanes(grid: &mut RowGrid) {
    let span = |grid: &RowGrid, flat: usize| grid.flats[flat].ends.map(|node| grid.homes[node]);
    let mut arches = Vec::from_iter(0..grid.flats.len());
    arches.retain(|&flat| grid.flats[flat].rise.is_some());
    arches.sort_by_key(|&flat| {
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
        let mut points = vec![left];
        let middle = if let Some(rise) = flat.rise {
            let y = left.y - rise;
            let [up, down] = [first, first + 1].map(|tangent| &tangents.all[tangent]);
            let shoulder = xy(SHOULDER.min(0.5 * (down.at(y).x - up.at(y).x)), 0.0);
            points.push(up.points[DOWN]);
            let foot = y + FIRST_RISE - 0.2;
            points.extend(corner([up.at(foot), up.at(y), up.at(y) + shoulder]));
            points.extend(corner([down.at(y) - shoulder, down.at(y), down.at(foot)]));
            points.push(down.points[DOWN]);
            let x = freest(tangents, row, first, y, flat.labels.x);
            xy(x.unwrap_or(left.x.midpoint(right.x)), y)
        } else {
            let items = &grid.rows[row].items[index..];
            let is_border = |item: &&RowItem| matches!(item.kind, RowItemKind::Border(_));
            let items = &items[items[1..].iter().take_while(is_border).count()..];
            let end = items.get(2).filter(|item| item.kind == RowItemKind::Node(flat.ends[1]));
            let from = items[0].x + items[0].reach[1];
            xy(end.map_or(items[1].x, |end| from.midpoint(end.x - end.reach[0])), left.y)
        };
        points.push(right);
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

/// A parabola, by its control points.
fn corner([from, control, to]: [Vector; 3]) -> impl Iterator<Item = Vector> {
    let shares = (0..=CORNER_STEPS).map(|step| step as f64 / CORNER_STEPS as f64);
    shares.map(move |share| from.towards(control, share).towards(control.towards(to, share), share))
}

/// The middle of the longest stretch of an arch that no edge crosses, if it has that `width`.
fn freest(tangents: &Tangents, row: usize, first: usize, y: f64, width: f64) -> Option<f64> {
    (width > 0.0).then_some(())?;
    let lineup = tangents.lineups[row][UP].iter().map(|&(tangent, _)| tangent);
    let xs = lineup.skip_while(|&it| it != first).take_while(|&it| it != first + 1);
    let xs: Vec<f64> = xs.chain([first + 1]).map(|it| tangents.all[it].at(y).x).collect();
    let longest = xs.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
    (longest[1] - longest[0] > width).then(|| longest[0].midpoint(longest[1]))
}
