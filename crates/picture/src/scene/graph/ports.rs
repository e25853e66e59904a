//! Leads links to the cells at which they end, where the layout only brought them to the node.

use std::collections::BTreeMap;

use super::placing::Placing;
use super::routes::{Route, along, length};
use crate::scene::EM;
use crate::scene::item::{Path, PathStep};
use crate::scene::rect::Rect;
use uncross_base::geometry::{Vector, double_area, xy};
use uncross_model::Network;

/// The most of a link that is bent towards a cell.
const LONGEST_BEND: f64 = 6.0 * EM;
/// At a node with more links, counting the crossings of their bends would take too long.
const MOST_BENT: usize = 24;
/// How far from a cell's corners a link ends.
const INSET: f64 = 0.45 * EM;

pub(super) struct End {
    pub route: usize,
    pub is_head: bool,
    pub node: usize,
    pub cell: Rect,
}

/// Bends the ends at each node. Where that would add a crossing to the counted ones, or a cell faces
/// away, the link keeps its course and goes on over the node.
pub(super) fn lead_to_cells(
    routes: &mut [Route],
    ends: Vec<End>,
    network: &Network,
    placing: &Placing,
) {
    let mut by_node = BTreeMap::<usize, Vec<End>>::new();
    ends.into_iter().for_each(|end| by_node.entry(end.node).or_default().push(end));
    let mut lines_at = BTreeMap::<usize, Vec<usize>>::new();
    for (index, link) in network.links_and_loops().enumerate() {
        let ends = [link.from, link.to].into_iter().filter(|node| by_node.contains_key(node));
        ends.for_each(|node| lines_at.entry(node).or_default().push(index));
    }
    for (node, ends) in by_node {
        let (area, lines) = (placing.nodes[node].shape.area, &lines_at[&node]);
        let mut bend = |ends: &[End]| {
            let before: Vec<_> = ends.iter().map(|end| routes[end.route].points.clone()).collect();
            let crossings_before = crossings(routes, lines, area);
            ends.iter().for_each(|end| end.change(routes, |points| bent(points, end.cell, area)));
            if crossings(routes, lines, area) > crossings_before {
                ends.iter().zip(before).for_each(|(end, points)| routes[end.route].points = points);
            }
        };
        // All at once, as neighbours may have to move together; then each that is left.
        if lines.len() <= MOST_BENT {
            bend(&ends);
            ends.chunks(1).for_each(bend);
        }
        for end in ends {
            end.change(routes, |points| {
                Some([&[inside(end.cell).nearest(points[0])], points].concat())
            });
            let route = &mut routes[end.route];
            let mut ordered = route.points.iter().copied();
            let tip = if end.is_head { ordered.next_back() } else { ordered.next() };
            route.raised[usize::from(end.is_head)] =
                tip.is_some_and(|tip| area.grown(-0.1 * EM).contains(tip));
        }
    }
}

impl End {
    /// Offers the route, starting at this end, for replacement, unless it is at its cell already.
    fn change(&self, routes: &mut [Route], new: impl Fn(&[Vector]) -> Option<Vec<Vector>>) {
        let points = &mut routes[self.route].points;
        if self.is_head {
            points.reverse();
        }
        if points.len() > 1
            && !self.cell.grown(0.15 * EM).contains(points[0])
            && let Some(changed) = new(points)
        {
            *points = changed;
        }
        if self.is_head {
            points.reverse();
        }
    }
}

fn inside(cell: Rect) -> Rect {
    cell.grown(-(0.25 * EM).min(cell.width.min(cell.height) / 2.0))
}

/// The route, from the side of the cell that faces it at the node's edge, if there is one.
fn bent(points: &[Vector], cell: Rect, node: Rect) -> Option<Vec<Vector>> {
    let bend = LONGEST_BEND.min(0.5 * length(points));
    let (join, kept) = along(points, bend);
    let near = cell
        .grown(-INSET.min(cell.width.min(cell.height) / 2.0))
        .nearest(join.towards(cell.centre(), 0.7));
    let sides = [
        (xy(near.x, cell.y), xy(0.0, -1.0)),
        (xy(near.x, cell.bottom()), xy(0.0, 1.0)),
        (xy(cell.x, near.y), xy(-1.0, 0.0)),
        (xy(cell.right(), near.y), xy(1.0, 0.0)),
    ];
    let facing = |&(tip, outward): &(Vector, Vector)| (join - tip).unit().dot(outward);
    let open =
        sides.into_iter().filter(|&(tip, outward)| !node.contains(tip + outward * (0.3 * EM)));
    let (tip, outward) =
        open.max_by(|a, b| facing(a).total_cmp(&facing(b))).filter(|side| facing(side) > 0.0)?;
    let pull = 0.35 * (join - tip).length();
    let back = (along(points, 0.9 * bend).0 - join).unit();
    let leaving = (outward + (join - tip).unit()).unit();
    let curve = Path(vec![
        PathStep::Move(tip),
        PathStep::Cubic(tip + leaving * pull, join + back * pull, join),
    ]);
    Some([&curve.flattened(), &points[kept..]].concat())
}

/// Among some routes, around a node.
fn crossings(routes: &[Route], lines: &[usize], node: Rect) -> usize {
    let around = node.grown(LONGEST_BEND);
    let steps =
        lines.iter().flat_map(|&line| routes[line].points.windows(2).map(move |step| (line, step)));
    let steps: Vec<_> = steps.filter(|(_, step)| around.is_entered_by(step)).collect();
    let parts = |a: &[Vector], b: &[Vector]| {
        double_area(a[0], a[1], b[0]) * double_area(a[0], a[1], b[1]) < 0.0
    };
    let crossed = |&(line, step): &(usize, &[Vector])| {
        steps
            .iter()
            .filter(|(other, across)| *other < line && parts(step, across) && parts(across, step))
            .count()
    };
    steps.iter().map(crossed).sum()
}
