//! With right angles: where each edge passes each row, once the nodes have their places.
//!
//! An edge that passes two rows at the same place needs no bend between them. So an end may slide
//! along its node, a dummy node may move between its neighbours, and an outermost edge may leave by
//! the side of its node. A first linear programme finds the pieces that can be made straight, and
//! a second keeps those and moves everything else back to where it looks best.

use super::super::hierarchy::{DOWN, LEFT, UP};
use super::super::simplex::PositionProgram;
use super::across::{UNITS, units};
use super::ends::{Fan, FanEnd};
use super::exits::{Exit, NEXT_TRACK, sign};
use super::grid::{END_ROOM, RowGrid, RowItemKind};
use super::tangents::Tangents;
use crate::Outline;

/// In font sizes: the least and the most distance between two ends, where the node has the room.
const END_DISTANCES: [f64; 2] = [0.85, 2.4];
/// How far an edge keeps from a node or a frame that it passes, and from another edge.
const CLEARANCE: f64 = 0.8;
const EDGE_DISTANCE: f64 = 0.75;
/// The shortest piece by which an edge leaves the side of a node.
const SHORTEST_ARM: f64 = 1.3;
/// The weights of a limit, of a piece that is kept straight, and of the inside of a long edge.
const LIMIT: i64 = 1 << 20;
const KEPT: i64 = 1 << 12;
const INSIDE: i64 = 400;
/// The weight of a piece at an end. Half as much again is added at the end that should be straight.
const AT_END: i64 = 100;

/// Where each tangent lies, and how it may move.
pub(super) struct Uprights {
    pub xs: Vec<f64>,
    limits: Vec<[f64; 2]>,
    /// How much each minds leaving the place that it starts at.
    weights: Vec<i64>,
    /// Pairs of neighbours from left to right, with their least distance.
    orders: Vec<([usize; 2], f64)>,
    /// For each tangent, its entries in `orders`.
    neighbours: Vec<Vec<usize>>,
}

impl Uprights {
    /// Sets the exits of the edges that leave by a side.
    pub fn new(grid: &mut RowGrid, tangents: &Tangents) -> Self {
        let fans = tangents.fans(grid);
        let xs = Vec::from_iter(tangents.all.iter().map(|tangent| tangent.points[UP].x));
        let (limits, weights) = (xs.iter().map(|&x| [x; 2]).collect(), vec![1; xs.len()]);
        let mut all = Self { xs, limits, weights, orders: Vec::new(), neighbours: Vec::new() };
        all.take_sides(grid, tangents, &fans);
        for (node, fans) in fans.iter().enumerate() {
            (UP..=DOWN).for_each(|side| all.spread(grid, node, side, &fans[side]));
        }
        for row in 0..grid.rows.len() {
            all.line_up(grid, tangents, &fans, row);
            all.clear_titles(grid, tangents, &fans, row);
        }
        all.align(grid, tangents);
        all.neighbours = vec![Vec::new(); all.xs.len()];
        for (index, (pair, _)) in all.orders.iter().enumerate() {
            pair.iter().for_each(|&tangent| all.neighbours[tangent].push(index));
        }
        all
    }

    /// How far a tangent can move to the left and to the right, at half the usual distances.
    pub fn room(&self, tangent: usize) -> [f64; 2] {
        let (x, [low, high]) = (self.xs[tangent], self.limits[tangent]);
        let mut room = [x - low + 0.1, high - x + 0.1];
        for &([left, right], distance) in
            self.neighbours[tangent].iter().map(|&it| &self.orders[it])
        {
            let spare =
                self.xs[right] - self.xs[left] - distance + distance.min(EDGE_DISTANCE) / 2.0;
            let side = usize::from(left == tangent);
            room[side] = room[side].min(spare);
        }
        room
    }

    /// Lets outermost edges leave by the sides of their nodes, where that saves a bend each.
    fn take_sides(&mut self, grid: &mut RowGrid, tangents: &Tangents, fans: &[[Fan; 2]]) {
        let taken = grid.sides_taken();
        for row in 0..grid.rows.len() {
            // The rightmost track so far.
            let mut last = f64::NEG_INFINITY;
            for index in 0..grid.rows[row].items.len() {
                let items = &grid.rows[row].items;
                let RowItemKind::Node(node) = items[index].kind else { continue };
                let left = items[..index].last().map_or(last, |it| last.max(it.x + it.reach[1]));
                let right = items.get(index + 1).map_or(f64::INFINITY, |it| it.x - it.reach[0]);
                let limits = [left + CLEARANCE, right - CLEARANCE];
                for side in (0..2).filter(|&side| !taken[node][side]) {
                    let ends =
                        self.leaving_by(grid, tangents, node, &fans[node], side, limits[side]);
                    let (centre, inner) = (grid.item(node).x, grid.inner(node).y);
                    let gaps = ends.len() as f64 - 1.0;
                    let distance = (2.0 * inner / (gaps + 1.0)).clamp(NEXT_TRACK, END_DISTANCES[1]);
                    for (turn, (end, x)) in ends.into_iter().enumerate() {
                        let turn = Some(distance * (turn as f64 - gaps / 2.0));
                        grid.exits[end.edge][end.end] =
                            Exit { x: Some(x - centre), turn, ..Exit::default() };
                        (self.xs[end.tangent], last) = (x, last.max(x));
                    }
                }
            }
        }
    }

    /// The ends that should leave by one side of a node, from the top down, and where they turn.
    fn leaving_by(
        &self,
        grid: &RowGrid,
        tangents: &Tangents,
        node: usize,
        fans: &[Fan; 2],
        side: usize,
        limit: f64,
    ) -> Vec<(FanEnd, f64)> {
        let (data, centre, inner) =
            (&grid.diagram.nodes[node], grid.item(node).x, grid.inner(node));
        let most = match data.outline {
            _ if data.is_proxy || data.has_cells => 0,
            Outline::Bar | Outline::Triangle => 0,
            Outline::Diamond => 1,
            Outline::Box | Outline::Round => 1 + (2.0 * inner.y / END_DISTANCES[0]) as usize,
        };
        let mut chosen: [Vec<(FanEnd, f64)>; 2] = Default::default();
        for facing in [DOWN, UP] {
            let fan = &fans[facing];
            let mut limit = sign(side) * limit;
            for turn in 0..fan.len() {
                let end = fan[if side == 0 { turn } else { fan.len() - 1 - turn }];
                let (Some(chain), Some(next)) = (end.chain, tangents.all[end.tangent].next[facing])
                else {
                    break;
                };
                let (chain, edge) = (&grid.chains[chain], &grid.diagram.edges[end.edge]);
                let other = grid.exits[end.edge][1 - end.end];
                let is_crowded = (fan.len() - 1 - turn) as f64 * END_DISTANCES[0] > 2.0 * inner.x;
                let is_wanted = chain.length > 1
                    || chain.ends[UP] == 1
                    || is_crowded
                    || data.outline == Outline::Diamond && fan.len() > 1;
                let is_free = grid.exit(end).x.is_none()
                    && (edge.frames[end.end], edge.labels[2 * end.end].is_some()) == (None, false)
                    && (chain.length > 1 || other.turn.is_none());
                let out = sign(side) * self.xs[next];
                let fits =
                    out - sign(side) * centre >= data.size.x / 2.0 + SHORTEST_ARM && out <= limit;
                if !(is_wanted && is_free && fits) || chosen[UP].len() + chosen[DOWN].len() == most
                {
                    break;
                }
                // The next may lead to the same node, along which it can still slide.
                limit = out + 1e-6;
                let inside = chosen[facing].last().map_or(out, |it| sign(side) * it.1 - NEXT_TRACK);
                chosen[facing].push((end, sign(side) * out.min(inside)));
            }
        }
        let [ups, downs] = chosen;
        ups.into_iter().rev().chain(downs).collect()
    }

    /// Spreads the ends on the top or the bottom of a node evenly, and lets them slide.
    fn spread(&mut self, grid: &RowGrid, node: usize, side: usize, fan: &Fan) {
        let (data, centre) = (&grid.diagram.nodes[node], grid.item(node).x);
        let direct =
            Vec::from_iter(fan.iter().copied().filter(|&end| grid.exit(end).turn.is_none()));
        let gaps = direct.len() as f64 - 1.0;
        let (range, most) = grid.end_room(node, side, &direct);
        let (middle, half) = (range[0].midpoint(range[1]), (range[1] - range[0]) / 2.0);

        let distance =
            (data.size.x / (gaps + 2.0)).clamp(END_DISTANCES[0], END_DISTANCES[1]).min(most);
        let is_pointed = matches!(data.outline, Outline::Diamond | Outline::Triangle);
        for (index, &end) in direct.iter().enumerate() {
            let (port, offset) = (grid.exit(end).x, index as f64 - gaps / 2.0);
            let x = centre + port.unwrap_or(middle + distance * offset);
            let is_fixed =
                port.is_some() || offset == 0.0 && (is_pointed || gaps == 0.0 && half < 0.5);
            self.xs[end.tangent] = x;
            self.limits[end.tangent] =
                if is_fixed { [x; 2] } else { range.map(|limit| centre + limit) };
            // An end that is off the middle shows most on a narrow node, and where it is alone.
            self.weights[end.tangent] =
                4 + (20.0 / data.size.x.max(1.0)) as i64 + 4 * i64::from(gaps == 0.0);
        }
        for pair in direct.windows(2) {
            let [left, right] = [0, 1].map(|at| grid.exit(pair[at]).x);
            let apart =
                left.zip(right).map_or(most.min(END_DISTANCES[0]), |(left, right)| right - left);
            self.orders.push(([pair[0].tangent, pair[1].tangent], apart.max(END_ROOM)));
        }
    }

    /// Keeps the dummy nodes and the tracks of a row in order, and clear of nodes and frames.
    fn line_up(&mut self, grid: &RowGrid, tangents: &Tangents, fans: &[[Fan; 2]], row: usize) {
        // What may move since the last thing that may not, each with its reach, and the rightmost
        // of those in the upper and the lower half of the row.
        let (mut loose, mut lasts) = (Vec::<(usize, [f64; 2])>::new(), [None; 2]);
        let mut wall = f64::NEG_INFINITY;
        let mut close =
            |all: &mut Self, loose: &mut Vec<(usize, [f64; 2])>, [from, to]: [f64; 2]| {
                for (tangent, reach) in loose.drain(..) {
                    let x = all.xs[tangent];
                    all.limits[tangent] = [(wall + reach[0]).min(x), (from - reach[1]).max(x)];
                }
                wall = to;
            };
        for item in &grid.rows[row].items {
            match item.kind {
                RowItemKind::Dummy(chain) if grid.is_visible(&grid.chains[chain]) => {
                    let tangent = tangents.first_of_chain[chain] + row - grid.chains[chain].top;
                    let before = std::mem::replace(&mut lasts, [Some((tangent, item.reach[1])); 2]);
                    for (last, reach) in before.into_iter().flatten() {
                        self.keep_apart([last, tangent], reach + item.reach[0]);
                    }
                    loose.push((tangent, item.reach.map(|reach| reach + CLEARANCE)));
                }
                RowItemKind::Dummy(_) => {}
                RowItemKind::Node(node) => {
                    for side in 0..2 {
                        let before = lasts;
                        for (facing, fan) in fans[node].iter().enumerate() {
                            let on_side = |end: &&FanEnd| {
                                let exit = grid.exit(**end);
                                exit.turn.is_some()
                                    && exit.x.is_some_and(|x| x * sign(LEFT + side) > 0.0)
                            };
                            for (index, end) in fan.iter().filter(on_side).enumerate() {
                                let previous =
                                    if index == 0 { before } else { [lasts[facing], None] };
                                for (last, reach) in previous.into_iter().flatten() {
                                    self.keep_apart([last, end.tangent], reach);
                                }
                                lasts[facing] = Some((end.tangent, 0.0));
                                let mut reach = [CLEARANCE; 2];
                                reach[1 - side] = SHORTEST_ARM;
                                loose.extend(
                                    (!grid.exit(*end).is_fixed).then_some((end.tangent, reach)),
                                );
                            }
                        }
                        if side == 0 {
                            let [left, right] = grid.bodies[node];
                            close(self, &mut loose, [item.x - left, item.x + right]);
                            lasts = [None; 2];
                        }
                    }
                }
                RowItemKind::Border(_) | RowItemKind::Labels => {
                    close(self, &mut loose, [item.x - item.reach[0], item.x + item.reach[1]]);
                    lasts = [None; 2];
                }
            }
        }
        close(self, &mut loose, [f64::INFINITY; 2]);
    }

    /// Narrows the limits of the edges that pass a row to the space between its titles.
    fn clear_titles(&mut self, grid: &RowGrid, tangents: &Tangents, fans: &[[Fan; 2]], row: usize) {
        for (item, side) in grid.rows[row].items.iter().flat_map(|item| [(item, UP), (item, DOWN)])
        {
            let passing = match item.kind {
                RowItemKind::Node(node) => {
                    let ends = fans[node][side]
                        .iter()
                        .filter(|end| grid.diagram.edges[end.edge].frames[end.end].is_none());
                    ends.map(|end| end.tangent).collect()
                }
                RowItemKind::Dummy(chain) => {
                    vec![tangents.first_of_chain[chain] + row - grid.chains[chain].top]
                }
                _ => Vec::new(),
            };
            for tangent in passing {
                let ([low, high], titles) =
                    (self.limits[tangent], grid.between_titles(row, side, item.x));
                self.limits[tangent] = titles.map(|limit| limit.max(low).min(high));
            }
        }
    }

    /// `reach` is what their labels take of the distance.
    fn keep_apart(&mut self, pair: [usize; 2], reach: f64) {
        let now = self.xs[pair[1]] - self.xs[pair[0]];
        let order = (pair, (reach + EDGE_DISTANCE).min(now.max(END_ROOM)));
        if self.orders.last() != Some(&order) {
            self.orders.push(order);
        }
    }

    fn align(&mut self, grid: &RowGrid, tangents: &Tangents) {
        let origin = self.xs.len();
        let mut program = PositionProgram::new(origin + 1);
        self.orders.iter().for_each(|&(pair, apart)| program.separate(pair, units(apart), 0));
        for (tangent, [low, high]) in self.limits.iter().copied().enumerate() {
            for (ends, limit) in [([origin, tangent], low), ([tangent, origin], -high)] {
                if limit.is_finite() {
                    program.repel(ends, units(limit), LIMIT);
                }
            }
            program.attract([origin, tangent], units(self.xs[tangent]), self.weights[tangent]);
        }
        let mut pieces = Vec::new();
        for (chain, &first) in grid.chains.iter().zip(&tangents.first_of_chain) {
            if !grid.is_visible(chain) {
                continue;
            }
            let (last, favoured) = (chain.items.len() - 2, chain.straight_end);
            for step in 0..=last {
                let [above, below] = [0, 1].map(|next| self.limits[first + step + next]);
                let is_inside = step > 0 && step < last || grid.is_beside_end(chain, step);
                let is_favoured = step == [0, last][favoured];
                let weight =
                    if is_inside { INSIDE } else { AT_END + AT_END / 2 * i64::from(is_favoured) };
                if above[0].max(below[0]) <= above[1].min(below[1]) + 0.011 {
                    pieces.push(([first + step, first + step + 1], weight));
                }
            }
        }
        let mut pulled = program.clone();
        pieces.iter().for_each(|&(ends, weight)| pulled.attract(ends, 0, weight));
        let found = pulled.solve().and_then(|found| {
            pieces.retain(|&([above, below], _)| (found[above] - found[below]).abs() <= 1);
            pieces.iter().for_each(|&(ends, _)| program.attract(ends, 0, KEPT));
            program.solve()
        });
        let wished = self.xs.iter().map(|&x| units(x)).chain([0]);
        let found = found.unwrap_or_else(|| program.separated(&Vec::from_iter(wished)));
        self.xs = found[..origin].iter().map(|x| (x - found[origin]) as f64 / UNITS).collect();
        // Rounding can leave the two ends of a straight piece one unit apart.
        for ([above, below], _) in pieces {
            if (self.xs[above] - self.xs[below]).abs() < 0.015 {
                self.xs[below] = self.xs[above];
            }
        }
    }
}
