//! The ends on the top and the bottom of each node: their order, and where splines meet the node.

use uncross_base::sort::CompactSort;

use super::super::hierarchy::{DOWN, UP};
use super::super::isotonic::{self, Target};
use super::exits::Exit;
use super::grid::{Chain, END_ROOM, Fans, RowGrid};
use super::tangents::{EDGE_DISTANCE, Tangents};

/// The most distance between two ends at a node.
const END_DISTANCE: f64 = 1.3;

/// The ends that leave a node's row on one side, from left to right.
pub(super) type Fan = Vec<FanEnd>;

#[derive(Clone, Copy)]
pub(super) struct FanEnd {
    pub tangent: usize,
    /// The diagram's edge, and which of its ends this is.
    pub edge: usize,
    pub end: usize,
    /// `None` for an arch.
    pub chain: Option<usize>,
}

impl RowGrid<'_> {
    pub fn exit(&self, end: FanEnd) -> Exit {
        self.exits[end.edge][end.end]
    }

    /// Where the `ends` may lie on the top or the bottom of a node, measured from its centre, and
    /// the most distance that they can keep there without pushing one off its port.
    pub fn end_room(&self, node: usize, side: usize, ends: &[FanEnd]) -> ([f64; 2], f64) {
        let needed = END_ROOM * ends.len().saturating_sub(1) as f64;
        let stops = |end: &FanEnd| self.diagram.edges[end.edge].stops_outside(end.end);
        let are_on_frames = ends.len() > 1 && ends.iter().all(stops);
        let half = if are_on_frames { self.breadths[node] } else { self.inner(node).x };
        let half = half.max(needed / 2.0);
        let ports =
            ends.iter().enumerate().filter_map(|(index, &end)| Some((index, self.exit(end).x?)));
        let ports: Vec<(usize, f64)> = ports.collect();
        let [low, high] =
            if ports.is_empty() { self.free_stretches[node][side] } else { [-half, half] };
        let low = low.min(half - needed).max(-half);
        let high = high.min(half).max(low + needed);
        let anchors = [&[(0, low)], &ports[..], &[(ends.len().saturating_sub(1), high)]].concat();
        // Two ends at ports have been parted already.
        let stretches = anchors
            .array_windows()
            .enumerate()
            .filter(|(index, [a, b])| b.0 - a.0 > usize::from((1..ports.len()).contains(index)));
        let most =
            stretches.map(|(_, [a, b])| (b.1 - a.1) / (b.0 - a.0) as f64).fold(f64::MAX, f64::min);
        ([low, high], most.max(END_ROOM))
    }
}

impl Tangents {
    /// For each node, that on its top and that on its bottom.
    pub fn fans(&self, grid: &RowGrid) -> Vec<[Fan; 2]> {
        let ends = |fans: Fans| {
            [UP, DOWN].map(|side| {
                let chains = fans[side].iter().map(|&index| (index, &grid.chains[index]));
                let end = |(index, chain): (usize, &Chain)| FanEnd {
                    tangent: self.first_of_chain[index] + chain.step_from(1 - side, 0),
                    edge: chain.edge,
                    end: chain.ends[1 - side],
                    chain: Some(index),
                };
                chains.filter(|(_, chain)| grid.is_visible(chain)).map(end).collect::<Vec<_>>()
            })
        };
        let mut fans: Vec<_> = grid.fans().into_iter().map(ends).collect();
        // The higher an arch, the nearer to the middle of its nodes does it end.
        let arches = grid.flats.iter().zip(&self.first_of_flat);
        let mut arches = Vec::from_iter(arches.filter_map(|(it, &at)| Some((it.rise?, it, at))));
        arches.compact_sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, flat, first) in arches {
            let end = |at: usize| FanEnd {
                tangent: first + at,
                edge: flat.edge,
                end: flat.sides[at],
                chain: None,
            };
            fans[flat.ends[0]][UP].push(end(0));
            fans[flat.ends[1]][UP].insert(0, end(1));
        }
        // An end without a port keeps its turn among those at the middle.
        let x = |end: &FanEnd| grid.exit(*end).x.filter(|x| x.abs() > END_DISTANCE / 2.0);
        for fan in fans.iter_mut().flatten() {
            fan.compact_sort_by(|a, b| x(a).unwrap_or(0.0).total_cmp(&x(b).unwrap_or(0.0)));
        }
        fans
    }

    /// Sets the points at a node from which the tangents on one side start.
    pub fn spread_ends(&mut self, grid: &RowGrid, node: usize, side: usize, fan: &Fan) {
        let centre = grid.place(node);
        let (turning, fan): (Fan, Fan) = fan.iter().partition(|it| grid.exit(**it).turn.is_some());
        let has_ports = fan.iter().any(|&end| grid.exit(end).x.is_some());
        let count = fan.len() as f64;
        let (range, most) = grid.end_room(node, side, &fan);
        let half = (range[1] - range[0]) / 2.0;
        let next_x = |end: usize| Some(self.all[self.all[end].next[side]?].points[1 - side].x);
        let runs = Vec::from_iter(fan.iter().map(|end| Some(next_x(end.tangent)? - centre.x)));
        // An edge that can run straight does, and the others share the room on each side of it.
        let mut aligned = (0..fan.len()).filter(|&it| runs[it].is_some_and(|run| run.abs() < 0.02));
        let straight = aligned.next().filter(|_| aligned.next().is_none());
        let flank = straight.map_or((count - 1.0) / 2.0, |it| it.max(fan.len() - 1 - it) as f64);
        let usual = if has_ports { EDGE_DISTANCE } else { END_DISTANCE };
        let distance = (half / (flank + 0.3)).clamp(END_ROOM, usual).min(most);
        let targets = fan.iter().zip(&runs).enumerate().map(|(index, (&end, run))| {
            let port = grid.exit(end).x;
            let lean = run.map_or(0.0, |run| (0.1 * run).clamp(-0.6 * half, 0.6 * half));
            let weight = port.map_or(if straight == Some(index) { 1e4 } else { 1.0 }, |_| 1e9);
            // Ends at ports have been spread within those already.
            let follows_port = index > 0 && grid.exit(fan[index - 1]).x.is_some();
            let distance = if port.is_some() && follows_port { END_ROOM } else { distance };
            let limits = port.map_or(range, |x| [range[0].min(x), range[1].max(x)]);
            Target { limits, ..Target::new(port.unwrap_or(lean), weight, distance) }
        });
        let tracks = turning.iter().map(|&end| (end, grid.exit(end).x.unwrap_or(0.0)));
        for (end, offset) in fan.iter().copied().zip(isotonic::fit(targets)).chain(tracks) {
            self.start_at(grid, node, side, end, centre.x + offset);
        }
    }

    /// Makes the tangent of an end upright at `x`.
    pub fn start_at(&mut self, grid: &RowGrid, node: usize, side: usize, end: FanEnd, x: f64) {
        let lead = grid.lead(node, grid.exit(end), side, x);
        let points = &mut self.all[end.tangent].points;
        (points[side].x, points[1 - side]) = (x, lead[lead.len() - 1]);
    }
}
