//! Loops, each with its labels beyond it: at a side of a node, between two of its cells, or at the
//! side of a frame. A label beside a node gets its room here too.
//!
//! A crossing with a loop would not be counted, so a loop that would enclose the end of another
//! edge gives up its cells, and takes a free stretch of the left or the right side.

use std::f64::consts::TAU;

use uncross_base::geometry::{Vector, xy};
use uncross_base::sort::CompactSort;

use super::super::diagram::{PartEdge, is_sideways};
use super::super::hierarchy::{DOWN, LEFT, RIGHT, UP};
use super::super::order::Border;
use super::corners::rounded;
use super::exits::sign;
use super::grid::{RowGrid, RowItemKind};
use crate::Routing;
use crate::method::Placement;

/// In font sizes: how far the first loop reaches out of the node's box and into it, and half its
/// height.
const OUTSIDE: f64 = 1.6;
const INSIDE: f64 = 0.5;
const HALF_HEIGHT: f64 = 0.7;
/// From a loop to its labels, and from those to the next loop.
const SPACE: f64 = 0.15;
const NEXT: f64 = 0.6;
/// Between the end of a loop and any other end.
const APART: f64 = 0.25;
const STEPS: usize = 36;

/// Measured from the centre of its node.
#[derive(Clone, Copy)]
pub(super) struct Loop {
    side: usize,
    /// Where its tail and its head lie along that side. `None` for an oval.
    ends: Option<[f64; 2]>,
    /// How far out it reaches.
    far: f64,
    /// Half its height, where it must be higher than its ends are apart.
    half_height: f64,
    /// How many loops it encloses.
    depth: usize,
}

impl Loop {
    fn span(&self) -> [f64; 2] {
        self.ends.map_or([-self.half_height, self.half_height], |[a, b]| [a.min(b), a.max(b)])
    }
}

impl RowGrid<'_> {
    /// The stretches of one side of a node that loops enclose.
    pub fn loops_on(&self, node: usize, side: usize) -> Vec<[f64; 2]> {
        let first = self.diagram.loops.partition_point(|edge| edge.ends[0] < node);
        let loops = self
            .diagram
            .loops
            .iter()
            .zip(&self.loops)
            .skip(first)
            .take_while(|it| it.0.ends[0] == node);
        loops
            .filter(|(edge, it)| edge.frames[0].is_none() && it.side == side)
            .map(|it| it.1.span())
            .collect()
    }
}

/// The size of a loop's labels, one below the other.
fn labels_size(edge: &PartEdge) -> Vector {
    edge.labels
        .iter()
        .flatten()
        .fold(Vector::ZERO, |sum, label| xy(sum.x.max(label.size.x), sum.y + label.size.y))
}

/// Adds the loops, and makes their nodes' items larger.
pub(super) fn add(grid: &mut RowGrid) {
    let diagram = grid.diagram;
    let surroundings =
        (!diagram.loops.is_empty()).then(|| (grid.sides_taken(), ends_in_the_way(grid)));
    for edges in diagram.loops.chunk_by(|a, b| (a.ends, a.frames) == (b.ends, b.frames)) {
        let node = edges[0].ends[0];
        match (edges[0].frames[0], &surroundings) {
            (Some(cluster), _) => add_to_frame(grid, cluster, edges),
            (None, Some((taken, ends))) => {
                let has_ports = edges.iter().any(|edge| edge.ports.iter().any(Option::is_some));
                let loops =
                    if has_ports || ends[node][LEFT..].iter().flatten().any(|at| at.is_finite()) {
                        among_ports(grid, edges, &ends[node])
                    } else {
                        nested(grid, edges, taken[node])
                    };
                for (it, edge) in loops.into_iter().zip(edges) {
                    make_room(grid, node, it, labels_size(edge));
                }
            }
            (None, None) => {}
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

/// For each side of each node, where other edges meet it. An end that may be anywhere is infinite.
fn ends_in_the_way(grid: &RowGrid) -> Vec<[Vec<f64>; 4]> {
    let mut ends = grid.ports_in_use();
    let chains =
        grid.chains.iter().flat_map(|it| [UP, DOWN].map(|end| (it.edge, it.ends[end], 1 - end)));
    let flats = grid.flats.iter().flat_map(|it| {
        [0, 1].map(|at| (it.edge, it.sides[at], it.rise.map_or(RIGHT - at, |_| UP)))
    });
    for (edge, end, side) in chains.chain(flats) {
        let edge = &grid.diagram.edges[edge];
        if edge.is_visible && edge.ports[end].is_none() {
            ends[edge.ends[end]][side].push(f64::INFINITY);
        }
    }
    ends
}

fn make_room(grid: &mut RowGrid, node: usize, it: Loop, labels: Vector) {
    let ([row, index], [low, high]) = (grid.homes[node], it.span());
    let item = &mut grid.rows[row].items[index];
    if it.side < LEFT {
        item.height = item.height.max(2.0 * (it.far + SPACE + labels.y));
    } else {
        item.reach[it.side - LEFT] = item.reach[it.side - LEFT].max(it.far + SPACE + labels.x);
        item.height = item.height.max(2.0 * it.half_height).max((low + high).abs() + labels.y);
    }
    grid.loops.push(it);
}

/// The loops take the node's free sides in turn, each around the last one there.
fn nested(grid: &RowGrid, edges: &[PartEdge], is_taken: [bool; 2]) -> Vec<Loop> {
    let (diagram, node) = (grid.diagram, edges[0].ends[0]);
    let (half, inner) = (diagram.nodes[node].size * 0.5, grid.inner(node));
    let mut sides = if is_sideways(diagram.flow) { vec![0, 1] } else { vec![1, 0] };
    sides.retain(|&side| !is_taken[side] || is_taken == [true; 2]);
    let pitch = (inner.y / edges.len().div_ceil(sides.len()) as f64).min(HALF_HEIGHT);
    let (mut next, near) =
        ([xy(half.x + OUTSIDE, HALF_HEIGHT); 2], half.x - INSIDE.min(0.8 * half.x));
    let add = |(turn, edge): (usize, &PartEdge)| {
        let (side, depth) = (sides[turn % sides.len()], turn / sides.len());
        let (labels, Vector { x: far, y: half_height }) = (labels_size(edge), next[side]);
        // An oval narrows towards its tip, so it needs more room than the labels that it rounds.
        // It must also be blunter than the last one, or it would cut that near the node.
        let further = far + SPACE + labels.x + NEXT + 0.2 * labels.y;
        let blunt = 1.05 * half_height * ((further - near) / (far - near)).sqrt();
        next[side] = xy(further, blunt.max(half_height.max(0.9 * labels.y) + NEXT / 2.0));
        let reach = pitch * (depth + 1) as f64;
        let ends = (diagram.routing == Routing::Orthogonal).then_some([-reach, reach]);
        Loop { side: LEFT + side, ends, far, half_height, depth }
    };
    edges.iter().enumerate().map(add).collect()
}

/// Where along one side a loop's two ports lie, and where it would end. `None` if it has no port,
/// or one that this side does not reach.
fn wish(edge: &PartEdge, side: usize) -> Option<([f64; 2], [f64; 2])> {
    let ports = if edge.is_turned { [edge.ports[1], edge.ports[0]] } else { edge.ports };
    let [a, b] = ports.map(|port| {
        port.map_or(Some(0.0), |it| {
            it.sides[side].then(|| it.span(side)[0].midpoint(it.span(side)[1]))
        })
    });
    let (a, b) = a.zip(b).filter(|_| ports.iter().any(Option::is_some))?;
    let inset =
        if (a - b).abs() < 2.0 * APART { -1.4 * APART } else { APART / 2.0 } * (b - a).signum();
    Some(([a, b], [a + inset, b - inset]))
}

/// The shortest loops are placed first, so that longer ones can go round them.
fn among_ports(grid: &RowGrid, edges: &[PartEdge], taken: &[Vec<f64>; 4]) -> Vec<Loop> {
    let node = edges[0].ends[0];
    let (half, inner) = (grid.diagram.nodes[node].size * 0.5, grid.inner(node));
    let length = |edge: &PartEdge| {
        [RIGHT, LEFT, DOWN, UP]
            .into_iter()
            .find_map(|side| wish(edge, side))
            .map_or(f64::MAX, |([a, b], _)| (a - b).abs())
    };
    let mut turns = Vec::from_iter(0..edges.len());
    turns.compact_sort_by(|&a, &b| length(&edges[a]).total_cmp(&length(&edges[b])));
    let mut placed: Vec<(usize, Loop)> = Vec::new();
    for turn in turns {
        // The loop, if that stretch holds no other end, and any loop that it meets fits within it.
        let fitted = |side: usize, [a, b]: [f64; 2], mut ends: [f64; 2]| {
            let (low, high) = (a.min(b), a.max(b));
            if taken[side].iter().any(|&at| at.is_infinite() || low + 0.01 < at && at < high - 0.01)
            {
                return None;
            }
            let mut far = if side < LEFT { half.y + 0.7 * OUTSIDE } else { half.x + 0.8 * OUTSIDE };
            let first = usize::from(ends[0] > ends[1]);
            for &(other, it) in placed.iter().filter(|it| it.1.side == side) {
                let [from, to] = it.span();
                if to + APART / 2.0 < ends[first] || ends[1 - first] < from - APART / 2.0 {
                    continue;
                }
                if from < low - 2.0 * APART || to > high + 2.0 * APART {
                    return None;
                }
                (ends[first], ends[1 - first]) =
                    (ends[first].min(from - APART), ends[1 - first].max(to + APART));
                let labels = labels_size(&edges[other]);
                far = far.max(it.far + NEXT + if side < LEFT { labels.y } else { labels.x });
            }
            let most = if side < LEFT { inner.x } else { inner.y };
            ends.iter().all(|at| at.abs() <= most).then_some(Loop {
                side,
                ends: Some(ends),
                far,
                half_height: 0.0,
                depth: 0,
            })
        };
        let mut sides = [RIGHT, LEFT, DOWN, UP];
        sides.compact_sort_by_key(|&side| taken[side].len());
        let at_ports = sides.into_iter().find_map(|side| {
            wish(&edges[turn], side).and_then(|(ports, ends)| fitted(side, ports, ends))
        });
        let anywhere = || {
            let steps = (0..(4.0 * inner.y / APART) as i32 + 1).map(|step| {
                APART / 2.0 * f64::from(if step % 2 == 0 { step / 2 } else { -step / 2 - 1 })
            });
            let mut spots = steps.flat_map(|at| [(RIGHT, at), (LEFT, at)]);
            spots.find_map(|(side, at)| {
                fitted(side, [at - 2.0 * APART, at + 2.0 * APART], [at - APART, at + APART])
            })
        };
        let it = at_ports.or_else(anywhere).unwrap_or_else(|| {
            // No stretch is free, so it is made narrow enough for a corner.
            let last = placed.iter().map(|it| it.1.far).fold(half.x + OUTSIDE / 2.0, f64::max);
            let at = -inner.y + 0.04 * placed.len() as f64;
            Loop { side: LEFT, ends: Some([at, at + 0.02]), far: last, half_height: 0.0, depth: 0 }
        });

        placed.push((turn, it));
    }
    placed.compact_sort_by_key(|it| it.0);
    placed.into_iter().map(|it| it.1).collect()
}

/// The frame's right border keeps everything else away from its loops.
fn add_to_frame(grid: &mut RowGrid, cluster: usize, edges: &[PartEdge]) {
    let mut next = xy(OUTSIDE, HALF_HEIGHT);
    for (depth, labels) in edges.iter().map(labels_size).enumerate() {
        grid.loops.push(Loop { side: RIGHT, ends: None, far: next.x, half_height: next.y, depth });
        next = xy(next.x + SPACE + labels.x + NEXT, next.y.max(0.9 * labels.y) + NEXT);
    }
    let [first, last] = grid.spans[cluster];
    let items = grid.rows[first..=last].iter_mut().flat_map(|row| &mut row.items);
    for border in items.filter(|item| item.kind == RowItemKind::Border(Border::right(cluster))) {
        border.reach[1] = next.x - NEXT;
        if first == last {
            border.height = 2.0 * next.y;
        }
    }
}

pub(super) fn draw(grid: &RowGrid, placement: &mut Placement) {
    let diagram = grid.diagram;
    for (edge, it) in diagram.loops.iter().zip(&grid.loops) {
        let (node, frame) = (edge.ends[0], edge.frames[0].map(|cluster| grid.frame(cluster)));
        let centre = frame.map_or(grid.place(node), |frame| xy(frame.high.x, frame.centre().y));
        // From lengths outwards and along its side.
        let point = |Vector { x: out, y: along }| {
            centre
                + if it.side < LEFT {
                    xy(along, sign(it.side) * out)
                } else {
                    xy(sign(it.side) * out, along)
                }
        };
        let half_height =
            frame.map_or(it.half_height, |frame| it.half_height.min(0.48 * frame.height()));
        let oval = |near: f64, step: usize| {
            let unit = Vector::at_angle(TAU * step as f64 / STEPS as f64);
            xy(near.midpoint(it.far) - unit.x * (it.far - near) / 2.0, -unit.y * half_height)
        };
        let [half, inner] = [diagram.nodes[node].size * 0.5, grid.inner(node)]
            .map(|size| if it.side < LEFT { size.y } else { size.x });
        let bracket = |start: f64, [a, b]: [f64; 2]| {
            let (mut points, step) =
                (vec![Vector::ZERO, xy(start, a)], half + 1.0 / (it.depth + 1) as f64);
            if it.depth > 0 && half_height > b {
                points.extend([xy(step, a), xy(step, -half_height), xy(it.far, -half_height)]);
                points.extend([xy(it.far, half_height), xy(step, half_height), xy(step, b)]);
            } else {
                points.extend([xy(it.far, a), xy(it.far, b)]);
            }
            points.extend([xy(start, b), Vector::ZERO]);
            rounded(&points, diagram.radius())
        };
        let route = match (frame, it.ends) {
            (Some(_), _) if diagram.routing == Routing::Orthogonal => {
                let route = bracket(0.0, [-half_height, half_height]);
                route[1..route.len() - 1].to_vec()
            }
            (Some(_), _) => (STEPS / 4..=3 * STEPS / 4).map(|step| oval(-it.far, step)).collect(),
            (None, Some(ends)) => bracket(inner, ends),
            (None, None) => {
                let points = (1..STEPS).map(|step| oval(half - INSIDE.min(0.8 * half), step));
                [Vector::ZERO].into_iter().chain(points).chain([Vector::ZERO]).collect()
            }
        };
        placement.routes.push(route.into_iter().map(point).collect());

        let (labels, [low, high]) = (labels_size(edge), it.span());
        let depth = if it.side < LEFT { labels.y } else { labels.x };
        let mut next =
            point(xy(it.far + SPACE + depth / 2.0, low.midpoint(high))) - xy(0.0, labels.y / 2.0);
        for label in edge.labels.iter().flatten() {
            let inwards =
                if it.side < LEFT { 0.0 } else { sign(it.side) * (labels.x - label.size.x) / 2.0 };
            placement.labels[label.index] = Some(next + xy(-inwards, label.size.y / 2.0));
            next.y += label.size.y + 0.02;
        }
    }
}
