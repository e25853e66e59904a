//! How each end of an edge gets from its node to the place where it leaves the row.
//!
//! Most ends run straight out of the top or the bottom. One that leaves by the left or the right
//! turns into a *track* beside the node, for which the node's item is made wider. The tracks of one
//! side are nested, so that they do not cross each other.

use uncross_base::geometry::{Vector, xy};
use uncross_base::sort::CompactSort;

use super::super::diagram::PartEdge;
use super::super::hierarchy::{DOWN, LEFT, RIGHT, UP};
use super::super::isotonic::{self, Target};
use super::along::snapped;
use super::grid::{END_ROOM, RowGrid};
use crate::{Outline, Routing};

/// In font sizes: from a node to its first track, which leaves room for an arrowhead and a corner,
/// and from one track to the next.
pub(super) const FIRST_TRACK: f64 = 1.5;
pub(super) const NEXT_TRACK: f64 = 0.6;
/// Between two ends at one port, if it has the room.
const PORT_SPACING: f64 = 0.55;

/// All measured from the node's centre.
#[derive(Clone, Copy, Default)]
pub(super) struct Exit {
    /// Where it leaves the row. `None` if it may be anywhere along the top or the bottom.
    pub x: Option<f64>,
    /// The height at which it runs across the flow, if it does.
    pub turn: Option<f64>,
    /// Where it meets the far side, if it has to go round the node.
    pub far_side: Option<f64>,
    /// Whether it must keep its `x`, and not move on outwards.
    pub is_fixed: bool,
}

/// An end at a port, on the side that it has taken.
struct Ported {
    edge: usize,
    end: usize,
    /// The way that it runs from there: up, down, or on to the side.
    facing: usize,
    side: usize,
    span: [f64; 2],
    /// Orders the ends at one port from left to right, by where they lead.
    turn: usize,
}

pub(super) fn sign(side: usize) -> f64 {
    if side.is_multiple_of(2) { -1.0 } else { 1.0 }
}

impl RowGrid<'_> {
    /// Half the size of a box within a node's shape. Routes run from its centre to that box, where
    /// the node hides them.
    pub fn inner(&self, node: usize) -> Vector {
        let node = &self.diagram.nodes[node];
        let half = node.size * 0.5;
        let shares = match node.outline {
            _ if node.has_cells => return (half - xy(0.04, 0.04)).highest(half * 0.5),
            // An end may slide nearly to a corner, if that saves its edge two bends.
            Outline::Box if self.diagram.routing == Routing::Orthogonal => {
                xy((1.0 - 0.55 / half.x).max(0.75), 0.8)
            }
            Outline::Box => xy(0.75, 0.8),
            Outline::Round => xy(0.62, 0.7),
            Outline::Diamond => xy(0.45, 0.45),
            Outline::Triangle => xy(0.3, 0.3),
            Outline::Bar => xy(0.85, 0.5),
        };
        half.stretched(shares).highest(xy(0.02, 0.02))
    }

    /// The points from a node's centre to where an end starts to run towards `facing`, at `x`.
    pub fn lead(&self, node: usize, exit: Exit, facing: usize, x: f64) -> Vec<Vector> {
        let (centre, inner) = (self.place(node), self.inner(node));
        let level = |x: f64, y: f64| xy(x, snapped(centre.y + y));
        match (exit.turn, exit.far_side) {
            (None, _) => vec![centre, level(x, sign(facing) * inner.y)],
            (Some(y), None) => {
                vec![centre, level(centre.x + inner.x.copysign(x - centre.x), y), level(x, y)]
            }
            (Some(y), Some(far)) => {
                let far = centre.x + far;
                vec![centre, level(far, inner.y.copysign(y)), level(far, y), level(x, y)]
            }
        }
    }

    /// For each node, its ends at ports.
    fn ported_ends(&self) -> Vec<Vec<Ported>> {
        let mut all = Vec::from_iter(self.homes.iter().map(|_| Vec::new()));
        let mut add = |edge: usize, end: usize, facing: usize, turn: usize| {
            let PartEdge { ends, ports, is_visible, .. } = self.diagram.edges[edge];
            if let Some(port) = ports[end].filter(|_| is_visible) {
                let side = port.side(facing);
                all[ends[end]].push(Ported {
                    edge,
                    end,
                    facing,
                    side,
                    span: port.span(side),
                    turn,
                });
            }
        };
        for fans in self.fans() {
            for (facing, fan) in fans.iter().enumerate() {
                for (turn, chain) in fan.iter().map(|&chain| &self.chains[chain]).enumerate() {
                    add(chain.edge, chain.ends[1 - facing], facing, turn);
                }
            }
        }
        for flat in &self.flats {
            for (at, facing) in [RIGHT, LEFT].into_iter().enumerate() {
                let facing = if flat.rise.is_some() { UP } else { facing };
                add(flat.edge, flat.sides[at], facing, [usize::MAX, 0][at]);
            }
        }
        all
    }

    /// For each node and each of its sides, the middles of the ports at which edges meet it.
    pub fn ports_in_use(&self) -> Vec<[Vec<f64>; 4]> {
        let middles = |ends: &[Ported], side: usize| {
            let ends = ends.iter().filter(|end| end.side == side);
            ends.map(|end| end.span[0].midpoint(end.span[1])).collect()
        };
        self.ported_ends().iter().map(|ends| [0, 1, 2, 3].map(|side| middles(ends, side))).collect()
    }
}

/// Sets the exits at ports and at the corners of diamonds, and makes room for their tracks.
pub(super) fn add(grid: &mut RowGrid) {
    grid.bodies = (0..grid.homes.len()).map(|node| grid.item(node).reach).collect();
    for (node, mut ends) in grid.ported_ends().into_iter().enumerate() {
        spread(grid, node, &mut ends);
        for side in [LEFT, RIGHT] {
            let leans = |end: &Ported| {
                let port = grid.diagram.edges[end.edge].ports[end.end];
                port.and_then(|port| port.lean).unwrap_or(RIGHT)
            };
            let turning = ends.iter().filter(|end| end.side != end.facing);
            let own =
                turning.filter(|end| side == if end.side < LEFT { leans(end) } else { end.side });
            let own = own.map(|end| (end.edge, end.end, end.facing)).collect();
            add_tracks(grid, node, side, own);
        }
    }
    if grid.diagram.routing == Routing::Orthogonal {
        add_corners(grid);
    }
}

/// Parts the ends that share a port, and keeps them clear of the node's loops.
fn spread(grid: &mut RowGrid, node: usize, ends: &mut [Ported]) {
    // On a side, the ends that go up come first, and the further out a track the further it runs.
    let order = |end: &Ported| {
        let is_reversed = (end.side == LEFT) == (end.facing == UP) && end.side >= LEFT;
        ([0, 2, 1, 1][end.facing], if is_reversed { !end.turn } else { end.turn })
    };
    let middle = |end: &Ported| end.span[0].midpoint(end.span[1]);
    ends.compact_sort_by(|a, b| {
        a.side.cmp(&b.side).then(middle(a).total_cmp(&middle(b))).then(order(a).cmp(&order(b)))
    });
    let (inner, half) = (grid.inner(node), grid.diagram.nodes[node].size * 0.5);
    for sharing in ends.chunk_by(|a, b| (a.side, middle(a)) == (b.side, middle(b))) {
        let Ported { side, span: [low, high], edge, end, .. } = sharing[0];
        let has_cell = grid.diagram.edges[edge].ports[end].is_some_and(|port| port.cell.is_some());
        let most = if side < LEFT { inner.x } else { inner.y };
        let reach = if has_cell { 0.4 * (high - low) } else { most };
        let middle = middle(&sharing[0]);
        let mut limits = [(middle - reach).max(-most), (middle + reach).min(most)];
        for [first, last] in grid.loops_on(node, side) {
            if middle < first.midpoint(last) {
                limits[1] = limits[1].min(first - 0.25).max(limits[0]);
            } else {
                limits[0] = limits[0].max(last + 0.25).min(limits[1]);
            }
        }
        let gaps = (sharing.len() - 1) as f64;
        let distance = ((limits[1] - limits[0]) / gaps.max(1.0)).clamp(END_ROOM, PORT_SPACING);
        let centre =
            middle.max(limits[0] + gaps * distance / 2.0).min(limits[1] - gaps * distance / 2.0);
        let places = isotonic::fit(sharing.iter().map(|_| Target::new(centre, 1.0, distance)));
        for (index, (end, at)) in sharing.iter().zip(places).enumerate() {
            let beyond = half.y + FIRST_TRACK + NEXT_TRACK * index as f64;
            grid.exits[end.edge][end.end] = match side {
                LEFT | RIGHT => Exit { turn: Some(at), ..Exit::default() },
                _ if side == end.facing => Exit { x: Some(at), is_fixed: true, ..Exit::default() },
                _ => {
                    Exit { turn: Some(sign(side) * beyond), far_side: Some(at), ..Exit::default() }
                }
            };
        }
    }
    part_far_turns(grid, node, ends);
}

/// Ends that go round a node from different ports would otherwise run on one line.
fn part_far_turns(grid: &mut RowGrid, node: usize, ends: &[Ported]) {
    for side in [UP, DOWN] {
        let mut far = Vec::from_iter(ends.iter().filter(|it| it.side == side && it.facing != side));
        let lean = |it: &Ported| grid.diagram.edges[it.edge].ports[it.end].and_then(|it| it.lean);
        // The nearer to its corner an end lies, the nearer to the node does it turn.
        let lefts = far.iter().filter(|it| lean(it) == Some(LEFT)).count();
        far.compact_sort_by_key(|it| lean(it) != Some(LEFT));
        far[lefts..].reverse();
        let first = far.first().and_then(|it| grid.exits[it.edge][it.end].turn.map(f64::abs));
        for (index, end) in far.into_iter().enumerate() {
            let beyond = first.unwrap_or(0.0) + NEXT_TRACK * index as f64;
            let exit = &mut grid.exits[end.edge][end.end];
            exit.turn = Some(sign(side) * beyond);
            let (x, free) = (exit.far_side.unwrap_or(0.0), &mut grid.free_stretches[node][side]);
            if lean(end) == Some(LEFT) {
                free[0] = free[0].max(x + NEXT_TRACK);
            } else {
                free[1] = free[1].min(x - NEXT_TRACK);
            }
        }
    }
}

/// Each of `ends` is an edge, its end and the way that it runs. They have their heights.
fn add_tracks(grid: &mut RowGrid, node: usize, side: usize, ends: Vec<(usize, usize, usize)>) {
    let turn = |&(edge, end, _): &(usize, usize, usize)| grid.exits[edge][end].turn.unwrap_or(0.0);
    let mut ends: Vec<_> = ends.iter().map(|it| (turn(it), *it)).collect();
    ends.compact_sort_by(|a, b| a.0.total_cmp(&b.0));
    let [ups, mut downs] =
        [UP, DOWN].map(|way| Vec::from_iter(ends.iter().filter(|it| it.1.2 == way)));
    let overlap = ups.last().zip(downs.first()).is_some_and(|(up, down)| up.0 > down.0);
    downs.reverse();
    let ([row, index], half) = (grid.homes[node], grid.diagram.nodes[node].size.x / 2.0);
    let item = &mut grid.rows[row].items[index];
    let first = (half + FIRST_TRACK).max(item.reach[side - LEFT] + NEXT_TRACK);
    let skipped = if overlap { downs.len() } else { 0 };
    let tracks = downs.into_iter().zip(0..).chain(ups.into_iter().zip(skipped..));
    for (&(turn, (edge, end, _)), track) in tracks {
        let (exit, out) = (&mut grid.exits[edge][end], first + NEXT_TRACK * track as f64);
        (exit.x, exit.is_fixed) = (Some(sign(side) * out), overlap);
        item.reach[side - LEFT] = item.reach[side - LEFT].max(out);
        item.height = item.height.max(2.0 * (turn.abs() + 0.1));
    }
}

/// With right angles, the edges of a diamond take a corner each, as far as corners are free.
fn add_corners(grid: &mut RowGrid) {
    let (diagram, taken) = (grid.diagram, grid.sides_taken());
    for (node, fans) in grid.fans().into_iter().enumerate() {
        let data = &diagram.nodes[node];
        // A dot has that outline too, but no corners.
        if data.outline != Outline::Diamond || data.size.x.min(data.size.y) < 1.3 {
            continue;
        }
        let mut is_taken = taken[node];
        for facing in [DOWN, UP] {
            let fan = fans[facing].iter().map(|&chain| &grid.chains[chain]);
            let fan = Vec::from_iter(fan.filter(|chain| grid.is_visible(chain)));
            let [first, .., last] = fan[..] else { continue };
            // Of two, the one that goes on with the flow keeps the bottom, and failing that the
            // yes.
            let merit = |chain: &super::grid::Chain| {
                let is_yes = diagram.edges[chain.edge].answer == Some(true) && facing == DOWN;
                (chain.ends[UP] == 0, chain.length == 1, is_yes)
            };
            let leaves = match merit(first).cmp(&merit(last)) {
                _ if fan.len() > 2 => [true; 2],
                std::cmp::Ordering::Equal => [true; 2],
                order => [order.is_lt(), order.is_gt()],
            };
            let outer = [first, last].map(|chain| (chain.edge, chain.ends[1 - facing]));
            for (at, (edge, end)) in outer.into_iter().enumerate() {
                let PartEdge { ports, labels, frames, .. } = diagram.edges[edge];
                let is_free = ports[end].is_none() && frames[end].is_none();
                if leaves[at] && is_free && labels[2 * end].is_none() && !is_taken[at] {
                    is_taken[at] = true;
                    grid.exits[edge][end].turn = Some(0.0);
                    add_tracks(grid, node, LEFT + at, vec![(edge, end, facing)]);
                }
            }
        }
    }
}
