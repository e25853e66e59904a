//! Loops: ovals at the sides of a node, or half ovals at the side of a frame, each with its labels
//! beyond it. A label beside a node gets its room here too.

use std::f64::consts::TAU;

use super::super::diagram::{PartEdge, is_sideways};
use super::grid::{RowGrid, RowItemKind};
use crate::method::Placement;
use uncross_base::geometry::{Vector, xy};

/// In font sizes: how far the first oval reaches out of the node's box and into it, and half its
/// height.
const OUTSIDE: f64 = 1.6;
const INSIDE: f64 = 0.5;
const HALF_HEIGHT: f64 = 0.7;
/// From an oval to its labels, and from those to the next oval.
const SPACE: f64 = 0.15;
const NEXT: f64 = 0.6;
const STEPS: usize = 36;

pub(super) struct Oval {
    /// -1 on the left, and 1 on the right.
    sign: f64,
    /// From the node's centre to the oval's near and far tips.
    tips: [f64; 2],
    half_height: f64,
}

/// The size of a loop's labels, one below the other.
fn labels_size(edge: &PartEdge) -> Vector {
    edge.labels
        .iter()
        .flatten()
        .fold(Vector::ZERO, |sum, label| xy(sum.x.max(label.size.x), sum.y + label.size.y))
}

/// Adds the ovals, and widens their nodes. A node's loops take its free sides in turn.
pub(super) fn add(grid: &mut RowGrid) {
    let diagram = grid.diagram;
    let mut is_taken =
        vec![[false; 2]; if diagram.loops.is_empty() { 0 } else { grid.homes.len() }];
    for flat in
        grid.flats.iter().filter(|flat| flat.rise.is_none() && diagram.edges[flat.edge].is_visible)
    {
        is_taken.get_mut(flat.ends[0]).into_iter().for_each(|sides| sides[1] = true);
        is_taken.get_mut(flat.ends[1]).into_iter().for_each(|sides| sides[0] = true);
    }
    for edges in diagram.loops.chunk_by(|a, b| (a.ends, a.frames) == (b.ends, b.frames)) {
        if let Some(cluster) = edges[0].frames[0] {
            add_to_frame(grid, cluster, edges);
            continue;
        }
        let node = edges[0].ends[0];
        let ([row, index], half) = (grid.homes[node], diagram.nodes[node].size * 0.5);
        let item = &mut grid.rows[row].items[index];
        let sides = if is_sideways(diagram.flow) { [0, 1] } else { [1, 0] };
        let sides = sides.into_iter().filter(|&side| !is_taken[node][side]).cycle();
        let mut next = [xy(half.x + OUTSIDE, HALF_HEIGHT); 2];
        for (edge, side) in edges.iter().zip(sides) {
            let (labels, Vector { x: far, y: half_height }) = (labels_size(edge), next[side]);
            let tips = [half.x - INSIDE.min(0.8 * half.x), far];
            grid.ovals.push(Oval { sign: if side == 0 { -1.0 } else { 1.0 }, tips, half_height });
            let end = far + SPACE + labels.x;
            item.reach[side] = item.reach[side].max(end);
            item.height = item.height.max(2.0 * half_height).max(labels.y);
            // An oval narrows towards its tip, so it needs more room than the labels that it
            // rounds. It must also be blunter than the last one, or it would cut that near the node.
            let further = end + NEXT + 0.2 * labels.y;
            let blunt = 1.05 * half_height * ((further - tips[0]) / (far - tips[0])).sqrt();
            next[side] = xy(further, blunt.max(half_height.max(0.9 * labels.y) + NEXT / 2.0));
        }
    }
    for (node, &[row, index]) in
        diagram.nodes.iter().zip(&grid.homes).filter(|it| it.0.label.x > 0.0)
    {
        let item = &mut grid.rows[row].items[index];
        item.reach[1] += NEXT / 2.0 + node.label.x;
        item.height = item.height.max(node.label.y);
    }
}

/// The frame's right border keeps everything else away from its loops.
fn add_to_frame(grid: &mut RowGrid, cluster: usize, edges: &[PartEdge]) {
    let mut next = xy(OUTSIDE, HALF_HEIGHT);
    for labels in edges.iter().map(labels_size) {
        grid.ovals.push(Oval { sign: 1.0, tips: [-next.x, next.x], half_height: next.y });
        next = xy(next.x + SPACE + labels.x + NEXT, next.y.max(0.9 * labels.y) + NEXT);
    }
    let [first, last] = grid.spans[cluster];
    let items = grid.rows[first..=last].iter_mut().flat_map(|row| &mut row.items);
    for border in items.filter(|item| item.kind == RowItemKind::Border(2 * cluster + 1)) {
        border.reach[1] = next.x - NEXT;
        if first == last {
            border.height = 2.0 * next.y;
        }
    }
}

pub(super) fn draw(grid: &RowGrid, placement: &mut Placement) {
    for (edge, oval) in grid.diagram.loops.iter().zip(&grid.ovals) {
        let (frame, [near, far]) = (edge.frames[0].map(|cluster| grid.frame(cluster)), oval.tips);
        let centre =
            frame.map_or(grid.place(edge.ends[0]), |frame| xy(frame.high.x, frame.centre().y));
        let half_height =
            frame.map_or(oval.half_height, |it| oval.half_height.min(0.48 * it.size().y));
        let point = |step: usize| {
            let unit = Vector::at_angle(TAU * step as f64 / STEPS as f64);
            centre
                + xy(
                    oval.sign * (near.midpoint(far) - unit.x * (far - near) / 2.0),
                    -unit.y * half_height,
                )
        };
        placement.routes.push(match frame {
            Some(_) => (STEPS / 4..=3 * STEPS / 4).map(point).collect(),
            None => [centre].into_iter().chain((1..STEPS).map(point)).chain([centre]).collect(),
        });
        let mut y = -labels_size(edge).y / 2.0;
        for label in edge.labels.iter().flatten() {
            let offset = xy(oval.sign * (far + SPACE + label.size.x / 2.0), y + label.size.y / 2.0);
            placement.labels[label.index] = Some(centre + offset);
            y += label.size.y + 0.02;
        }
    }
}
