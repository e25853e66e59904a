//! With right angles: the level pieces between two rows (Sander, 2003).
//!
//! An edge that passes two rows at different places runs across on a *track* between them. Of two
//! pieces that run the same way, the one that starts further on lies higher, so they cross only if
//! their order changes. A piece also lies above any that ends where it starts, or the two would run
//! along each other.
//!
//! ```text
//!     |   |
//!     |   '-------.      first track
//!     '-------.   |      second track
//!             |   |
//! ```

use std::collections::BTreeMap;

use uncross_base::geometry::{Vector, xy};
use uncross_base::sort::CompactSort;

use super::super::hierarchy::{DOWN, UP};
use super::across::units;
use super::along::snapped;
use super::corners::rounded;
use super::grid::{RowGrid, RowKind};
use super::tangents::Tangents;
use super::upright::Uprights;
use crate::method::Placement;

/// In font sizes: the least and the most distance between two tracks. The least holds for
/// `ROOMY_TRACKS` of them, and each further one gets `NARROW`.
const PITCHES: [f64; 2] = [0.75, 1.1];
const ROOMY_TRACKS: usize = 8;
const NARROW: f64 = 0.5;
/// From a track to a row of nodes, which leaves room for an arrowhead and a corner, and to any
/// other row.
const CLEARANCES: [f64; 2] = [1.25, 0.6];
const FRAME_CLEARANCE: f64 = 0.8;
/// Two upright pieces that are nearer than this look like one.
const NEAR: f64 = 0.4;

/// The routes of the chains, but for the heights of the rows.
pub(super) struct Tracks {
    /// Where each tangent lies.
    pub xs: Vec<f64>,
    /// For each tangent, the track below it and how many tracks there are in that place.
    tracks: Vec<[usize; 2]>,
    /// For each row, the most tracks below it.
    counts: Vec<usize>,
    /// For each row, whether an edge on one of those tracks then stops at a frame.
    meets_frame: Vec<bool>,
}

impl Tracks {
    pub fn new(grid: &mut RowGrid) -> Self {
        let tangents = Tangents::upright(grid);
        let mut uprights = Uprights::new(grid, &tangents);
        // For each row, the tangents of the chains that go on below it.
        let mut leaving = vec![Vec::new(); grid.rows.len()];
        for (chain, &first) in grid.chains.iter().zip(&tangents.first_of_chain) {
            if grid.is_visible(chain) {
                for step in 0..chain.items.len() - 1 {
                    leaving[chain.top + step].push(first + step);
                }
            }
        }
        let mut meets_frame = vec![false; grid.rows.len()];
        for (chain, &first) in grid.chains.iter().zip(&tangents.first_of_chain) {
            for (side, step) in [(UP, 0), (DOWN, chain.items.len() - 2)] {
                meets_frame[chain.top + step] |= uprights.xs[first + step]
                    != uprights.xs[first + step + 1]
                    && grid.diagram.edges[chain.edge].stops_outside(chain.ends[side]);
            }
        }
        let mut tracks = vec![[0; 2]; tangents.all.len()];
        let counts = leaving.into_iter().map(|mut pieces| {
            pieces.retain(|&piece| uprights.xs[piece] != uprights.xs[piece + 1]);
            pieces.compact_sort_by(|&a, &b| uprights.xs[a].total_cmp(&uprights.xs[b]));
            let order = top_down(&pieces, &mut uprights, &tangents);
            assign(&pieces, &order, &uprights.xs, &mut tracks)
        });
        Self { counts: counts.collect(), xs: uprights.xs, tracks, meets_frame }
    }

    /// How high the gap below a row must be.
    pub fn need(&self, grid: &RowGrid, row: usize) -> f64 {
        let Some(gaps) = self.counts[row].checked_sub(1) else { return 0.0 };
        let roomy = gaps.min(ROOMY_TRACKS);
        let [above, below] = self.clearances(grid, row);
        above + PITCHES[0] * roomy as f64 + NARROW * (gaps - roomy) as f64 + below
    }

    /// From the row above and the row below to the nearest track. A frame's padding makes part of
    /// that room, unless an arrowhead stands on the frame.
    fn clearances(&self, grid: &RowGrid, row: usize) -> [f64; 2] {
        [(&grid.rows[row], DOWN), (&grid.rows[row + 1], UP)].map(|(next, side)| {
            let usual = CLEARANCES[usize::from(next.holds != RowKind::Nodes)];
            let padding = if self.meets_frame[row] { 0.0 } else { next.reach[side] - next.bare };
            (usual - padding).max(usual.min(FRAME_CLEARANCE))
        })
    }

    fn height(&self, grid: &RowGrid, row: usize, [track, count]: [usize; 2]) -> f64 {
        let (upper, [above, below]) = (&grid.rows[row], self.clearances(grid, row));
        let room = upper.gap.max(self.need(grid, row)) - above - below;
        let gaps = (count - 1) as f64;
        let pitch = (room / gaps.max(1.0)).min(PITCHES[1]);
        let middle = upper.y + upper.reach[DOWN] + (upper.gap + above - below) / 2.0;
        snapped(middle + pitch * (track as f64 - gaps / 2.0))
    }

    pub fn draw(&self, grid: &RowGrid, tangents: &Tangents, placement: &mut Placement) {
        for (chain, &first) in grid.chains.iter().zip(&tangents.first_of_chain) {
            if !grid.is_visible(chain) {
                continue;
            }
            let xs = &self.xs[first..first + chain.items.len()];
            let lead = |end: usize| {
                let exit = grid.exits[chain.edge][chain.ends[end]];
                grid.lead(chain.nodes[end], exit, 1 - end, xs[chain.step_from(end, 0)])
            };
            let mut points: Vec<Vector> = lead(UP);
            for (step, pair) in xs.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]) {
                let y = self.height(grid, chain.top + step, self.tracks[first + step]);
                points.extend([xy(pair[0], y), xy(pair[1], y)]);
            }
            points.extend(lead(DOWN).into_iter().rev());
            let route = rounded(&points, grid.diagram.corner_radius);
            grid.set_route(chain, route, &tangents.all[first..], placement);
        }
    }
}

/// The pieces that start near where this one ends. `pieces` are sorted by their starts.
fn starting_at_end<'a>(pieces: &'a [usize], xs: &'a [f64], piece: usize) -> &'a [usize] {
    let [from, to] =
        [-NEAR, NEAR].map(|by| pieces.partition_point(|&it| xs[it] < xs[piece + 1] + by));
    &pieces[from..to]
}

/// The pieces in an order in which each may lie below those before it. A piece is known by its
/// upper tangent.
fn top_down(pieces: &[usize], uprights: &mut Uprights, tangents: &Tangents) -> Vec<usize> {
    // Those that run left and those that run right, each with the next to be taken last.
    let runs_right = |xs: &[f64], piece: usize| xs[piece] < xs[piece + 1];
    let (rights, mut lefts): (Vec<usize>, Vec<usize>) =
        pieces.iter().partition(|&&piece| runs_right(&uprights.xs, piece));
    lefts.reverse();
    let (mut stacks, mut order) = ([rights, lefts], Vec::new());
    while stacks.iter().any(|stack| !stack.is_empty()) {
        let xs = &uprights.xs;
        let is_free = |way: usize| {
            let Some(&piece) = stacks[way].last() else { return false };
            let Some(&other) = stacks[1 - way].last() else { return true };
            let is_waiting = |&it: &usize| {
                runs_right(xs, it) == (way == 1)
                    && if way == 1 { xs[it] <= xs[other] } else { xs[it] >= xs[other] }
            };
            !starting_at_end(pieces, xs, piece).iter().any(is_waiting)
        };
        let way = (0..2).find(|&way| is_free(way)).unwrap_or_else(|| {
            // Each waits for the other, so the lower end of the one with more room moves aside.
            let moves = [0, 1].map(|way| {
                stacks[way].last().map_or(0.0, |&it| sidestep(pieces, uprights, tangents, it))
            });
            let way = usize::from(moves[1].abs() > moves[0].abs());
            if let Some(&piece) = stacks[way].last() {
                for tangent in run_below(&uprights.xs, tangents, piece) {
                    uprights.xs[tangent] += moves[way];
                }
            }
            way
        });
        order.extend(stacks[way].pop());
    }
    order
}

/// The tangents of the upright run with which an edge goes on below a piece.
fn run_below(xs: &[f64], tangents: &Tangents, piece: usize) -> std::ops::RangeInclusive<usize> {
    let goes_on = |&it: &usize| tangents.all[it].next[DOWN].is_some() && xs[it + 1] == xs[it];
    piece + 1..=(piece + 1..).find(|it| !goes_on(it)).unwrap_or(piece + 1)
}

/// The move of that run which takes it furthest from the starts of other pieces.
fn sidestep(pieces: &[usize], uprights: &Uprights, tangents: &Tangents, piece: usize) -> f64 {
    let xs = &uprights.xs;
    let rooms = run_below(xs, tangents, piece).map(|tangent| uprights.room(tangent));
    let room = rooms.fold([0.6_f64; 2], |least, it| [least[0].min(it[0]), least[1].min(it[1])]);
    let distance = |by: f64| {
        let x = xs[piece + 1] + by;
        let next = pieces.partition_point(|&it| xs[it] < x);
        let near = &pieces[next.saturating_sub(1)..pieces.len().min(next + 1)];
        near.iter().map(|&it| (xs[it] - x).abs()).fold(f64::MAX, f64::min)
    };
    let moves = [-room[0], room[1], -room[0] / 2.0, room[1] / 2.0].into_iter();
    let moves =
        moves.zip([-1.0, 1.0, -1.0, 1.0]).map(|(by, way)| way * snapped((by * way).max(0.01)));
    moves.max_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap_or(0.0)
}

/// Gives each piece the highest track that is below all earlier ones in its way, and returns the
/// number of tracks. Pieces that overlap no others are counted apart, so that they are centred.
fn assign(pieces: &[usize], order: &[usize], xs: &[f64], tracks: &mut [[usize; 2]]) -> usize {
    let span = |piece: usize| {
        let [a, b] = [xs[piece], xs[piece + 1]].map(units);
        [a.min(b), a.max(b) + 1]
    };
    // From each place on to the next, the first track that is free.
    let mut free = BTreeMap::new();
    free.insert(i64::MIN, 0);
    for &piece in order {
        let [low, high] = span(piece);
        let at = |x: i64| free.range(..=x).next_back().map_or(0, |(_, &track)| track);
        let (mut track, after) = (at(low), at(high));
        while let Some((&x, &first)) = free.range(low..high).next() {
            track = track.max(first);
            free.remove(&x);
        }
        let above = starting_at_end(pieces, xs, piece).iter().filter(|&&it| tracks[it][1] > 0);
        track = above.map(|&it| tracks[it][0] + 1).fold(track, usize::max);
        free.extend([(low, track + 1), (high, after)]);
        tracks[piece] = [track, 1];
    }
    let mut sorted = pieces.to_vec();
    sorted.compact_sort_by_key(|&piece| span(piece));
    let (mut most, mut rest) = (0, &sorted[..]);
    while let Some(&first) = rest.first() {
        let mut end = span(first)[1];
        let joins = |&&piece: &&usize| {
            let [low, high] = span(piece);
            let is_joined = low <= end + units(NEAR);
            end = end.max(high);
            is_joined
        };
        let group;
        (group, rest) = rest.split_at(rest.iter().take_while(joins).count());
        let count = group.iter().map(|&piece| tracks[piece][0] + 1).max().unwrap_or(1);
        group.iter().for_each(|&piece| tracks[piece][1] = count);
        most = most.max(count);
    }
    most
}
