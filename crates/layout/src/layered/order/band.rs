//! A *band* lies between two neighbouring ranks, and holds one segment of each edge or border that
//! joins them. This file finds what it costs to thread one more segment through a band.
//!
//! The crossings are kept as a sequence of swaps of neighbours, which turns the segments' order on
//! the upper rank into that on the lower:
//!
//! ```text
//! upper rank    a   b   c
//!                \ /    |     swap a and b
//!                / \    |
//!               |   \  /      swap a and c
//!               |   /  \
//! lower rank    b   c   a
//! ```
//!
//! Each space between two segments holds the cost of reaching it. A swap closes one space and opens
//! another, which can only be reached from its two neighbours. So a cheapest way through takes time
//! in proportion to the segments and their crossings, where trying every pair of gaps would take
//! the square of the width.
//!
//! All costs are short binary fractions, so that equal sums are equal in floating point too.

use uncross_base::sort::CompactSort;

use super::super::hierarchy::{DOWN, Hierarchy, UP};
use super::ranks::{Border, Occupant, Slot};

/// The costs of several edges, which one vector instruction handles at once.
pub(super) const LANES: usize = 4;
pub(super) type Costs = [f32; LANES];

/// The part of an edge or a border that lies between two ranks.
#[derive(Clone, Copy, Default)]
pub(in super::super) struct Segment {
    /// Where it meets the upper and the lower rank: see [`key`].
    pub keys: [u32; 2],
    pub weight: f32,
    /// The edge's index. Borders count on after the edges.
    pub id: u32,
}

/// Orders the places on a rank. Port 0 is the gap before the slot.
pub(super) fn key(slot: usize, port: u8) -> u32 {
    (slot as u32) << 8 | u32::from(port)
}

impl Segment {
    #[inline(always)]
    pub fn slot(&self, side: usize) -> usize {
        (self.keys[side] >> 8) as usize
    }
}

#[derive(Clone, Default)]
pub(in super::super) struct Side {
    /// From left to right on this rank.
    pub segments: Vec<Segment>,
    /// For each gap of this rank, how many segments lie to its left.
    pub(super) starts: Vec<u32>,
    /// For each gap, what a segment from there pays to cross the tops or bottoms of frames, and
    /// flat edges. Empty if there are none.
    pub(super) entry_costs: Vec<f32>,
}

#[derive(Clone, Default)]
pub(in super::super) struct Band {
    pub sides: [Side; 2],
    /// Whether it is up to date with its two ranks.
    pub(super) is_current: bool,
    /// From the top: the space between two segments that closes, and the weights of the segments
    /// that come to lie on its left and on its right.
    pub(super) swaps: Vec<(u32, [f32; 2])>,
}

impl Band {
    /// Makes the lower side from the upper one by an insertion sort, whose swaps are the crossings.
    pub fn sort_segments(&mut self, lower_slots: usize) {
        let [upper, Side { segments, starts, .. }] = &mut self.sides;
        segments.clone_from(&upper.segments);
        let segments = segments.as_mut_slice();
        self.swaps.clear();
        for next in 1..segments.len() {
            let (segment, mut at) = (segments[next], next);
            while at > 0 && segments[at - 1].keys[DOWN] > segment.keys[DOWN] {
                self.swaps.push((at as u32, [segment.weight, segments[at - 1].weight]));
                segments[at] = segments[at - 1];
                at -= 1;
            }
            segments[at] = segment;
        }
        starts.clear();
        starts.resize(lower_slots + 1, 0);
        let starts = starts.as_mut_slice();
        for (index, segment) in segments.iter().enumerate() {
            starts[segment.slot(DOWN) + 1] = index as u32 + 1;
        }
        let mut most = 0;
        for start in starts {
            most = most.max(*start);
            *start = most;
        }
    }

    /// The segments as a row of their own, at a `share` of the way from the first of `rows` to the
    /// second. No crossing changes.
    pub fn cut(&self, hierarchy: &Hierarchy, rows: &[Vec<Slot>], share: f32) -> Vec<Slot> {
        let slot = |segment: &Segment| {
            let [upper, lower] = [UP, DOWN].map(|side| rows[side][segment.slot(side)].x);
            let border = segment.id.checked_sub(hierarchy.edges.len() as u32).map(Border);
            let occupant = border.map_or(Occupant::Dummy(segment.id), Occupant::Border);
            Slot { occupant, x: upper * (1.0 - share) + lower * share }
        };
        let nearer = &self.sides[usize::from(share > 0.5)];
        let mut slots: Vec<Slot> = nearer.segments.iter().map(slot).collect();
        slots.compact_sort_by(|a, b| a.x.total_cmp(&b.x));
        slots
    }

    /// The work of building it, or of one step through it.
    pub fn work(&self) -> u64 {
        (self.sides[UP].starts.len() + self.sides[UP].segments.len() + self.swaps.len() + 8) as u64
    }

    /// From the costs of reaching the gaps on side `from`, those of the gaps on the other side.
    pub fn step(&self, from: usize, near: &[Costs], far: &mut [Costs], gaps: &mut Vec<Costs>) {
        let (start, end) = (&self.sides[from], &self.sides[1 - from]);
        gaps.clear();
        gaps.resize(start.segments.len() + 1, [f32::INFINITY; LANES]);
        let gaps = gaps.as_mut_slice();
        for (gap, (&costs, &at)) in near.iter().zip(&start.starts).enumerate() {
            gaps[at as usize] = least(gaps[at as usize], plus(costs, start.entry_cost(gap)));
        }
        let mut carried = gaps[0];
        for (costs, segment) in gaps[1..].iter_mut().zip(&start.segments) {
            carried = least(*costs, plus(carried, segment.weight));
            *costs = carried;
        }
        for (costs, segment) in gaps.iter_mut().zip(&start.segments).rev() {
            carried = least(*costs, plus(carried, segment.weight));
            *costs = carried;
        }
        if from == UP {
            for &(at, weights) in &self.swaps {
                reopen(gaps, at as usize, weights);
            }
        } else {
            for &(at, [right, left]) in self.swaps.iter().rev() {
                reopen(gaps, at as usize, [left, right]);
            }
        }
        for (gap, (costs, &at)) in far.iter_mut().zip(&end.starts).enumerate() {
            *costs = plus(gaps[at as usize], end.entry_cost(gap));
        }
    }

    /// The cost of a segment of `edge` from the place `key` on side `from` to each gap on the other
    /// side. Each other segment from that place costs `disorder` if the two are not in their
    /// preferred order.
    pub fn fan_out(&self, from: usize, key: u32, edge: usize, disorder: f32, costs: &mut Vec<f32>) {
        let end = &self.sides[1 - from];
        // Until the end, the sum lacks the cost of the first gap.
        let (mut first, mut sum) = (0.0, 0.0);
        costs.clear();
        costs.resize(end.starts.len(), 0.0);
        let costs = costs.as_mut_slice();
        for segment in &end.segments {
            let (is_left, weight) = match segment.keys[from] == key {
                true => ((segment.id as usize) < edge, disorder),
                false => (segment.keys[from] < key, segment.weight),
            };
            first += if is_left { weight } else { 0.0 };
            costs[segment.slot(1 - from) + 1] += if is_left { -weight } else { weight };
        }
        for (gap, cost) in costs.iter_mut().enumerate() {
            sum += *cost;
            *cost = first + sum + end.entry_cost(gap);
        }
    }
}

impl Side {
    #[inline(always)]
    pub fn entry_cost(&self, gap: usize) -> f32 {
        self.entry_costs.get(gap).copied().unwrap_or(0.0)
    }
}

// A build for size, as for WebAssembly, inlines and unrolls nothing unasked. So the innermost loops
// index slices rather than vectors, and each lane is named.

#[inline(always)]
fn reopen(gaps: &mut [Costs], at: usize, [left, right]: [f32; 2]) {
    gaps[at] = least(plus(gaps[at - 1], left), plus(gaps[at + 1], right));
}

#[inline(always)]
fn least(a: Costs, b: Costs) -> Costs {
    let lesser = |a: f32, b: f32| if a < b { a } else { b };
    [lesser(a[0], b[0]), lesser(a[1], b[1]), lesser(a[2], b[2]), lesser(a[3], b[3])]
}

#[inline(always)]
fn plus([a, b, c, d]: Costs, more: f32) -> Costs {
    [a + more, b + more, c + more, d + more]
}
