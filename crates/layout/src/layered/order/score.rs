//! What makes one arrangement better than another: few crossings, short edges and few ranks, and
//! then its looks.

use super::super::hierarchy::{DOWN, Hierarchy, ROOT, UP};
use super::super::prices::ORDER_COST;
use super::band::{Band, Side};
use super::builder::BandBuilder;
use super::flats::add_flats;
use super::ranks::{Border, Occupant, Ranks, Slot};
use super::star::Mover;

/// Costs are in crossings. This is for each font size that an edge runs sideways.
pub(super) const DETOUR_COST: f32 = 1.0 / 256.0;
/// The cost of two neighbouring clusters that are not in the file's order, and of two such sources.
const CLUSTER_DISORDER_COST: f64 = 1.0;
const SOURCE_DISORDER_COST: f64 = 0.06;

/// The cost if an edge and another at its end on `side` are not in their preferred order. It falls
/// with the number of edges there, so that all of them together weigh little against a crossing.
pub(super) fn disorder_cost(hierarchy: &Hierarchy, edge: usize, side: usize) -> f32 {
    let (nodes, edge) = (&hierarchy.nodes, &hierarchy.edges[edge]);
    if nodes[edge.ends[side]].is_ordered[side] && !edge.is_reversed {
        return ORDER_COST;
    }
    let fan = nodes[edge.ends[side]].edges[1 - side].len();
    let share = if side == UP { 8 } else { 32 } * (fan - 1).next_power_of_two();
    // The order in which edges arrive only counts for those from sources, since any other tail is
    // already ordered by the edges that reach it.
    let is_placed = side == DOWN && !nodes[edge.ends[UP]].edges[UP].is_empty();
    if share > 1024 || is_placed || edge.is_reversed { 0.0 } else { 1.0 / share as f32 }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    /// Between visible edges.
    pub crossings: f64,
    /// Frames that are crossed, and wishes of the file that are not met, in crossings.
    pub faults: f64,
    /// What the edges are longer than need be, in crossings.
    pub length: f64,
    /// Detours and disorder, in crossings.
    pub minor_costs: f64,
    pub ranks: usize,
}

impl Score {
    /// What a rank must save to be worth its room, in crossings.
    pub fn rank_cost(&self) -> f64 {
        HEIGHT_EXPONENT * (self.crossings + CROSSINGS_FORGIVEN) / self.ranks as f64
    }

    /// Lower is better. No minor costs outweigh a crossing.
    pub fn total(&self) -> f64 {
        let minor_costs = self.minor_costs / (self.minor_costs + 2.0);
        let cost = self.crossings + self.faults + self.length + minor_costs + CROSSINGS_FORGIVEN;
        cost * libm::pow(self.ranks as f64, HEIGHT_EXPONENT)
    }

    /// Whether only its looks can be improved.
    pub fn is_flawless(&self) -> bool {
        self.crossings + self.faults + self.length == 0.0
    }

    pub fn sum(&self) -> f64 {
        self.crossings + self.faults + self.length + self.minor_costs
    }
}

/// With this exponent, a drawing may grow a tenth higher to save 3% of its crossings. Adding
/// `CROSSINGS_FORGIVEN` to the count keeps the last crossing from being worth more than a rank or
/// two.
const HEIGHT_EXPONENT: f64 = 0.3;
const CROSSINGS_FORGIVEN: f64 = 5.0;

impl Mover<'_> {
    pub fn score(&mut self) -> Score {
        let (score, prices) =
            (self.score_between([0, self.ranks.rows.len() - 1]), &self.hierarchy.prices);
        let faults = (score.faults - prices.least_borders).max(0.0);
        Score { faults, length: (score.length - prices.least_length).max(0.0), ..score }
    }

    /// The score of some ranks and the bands between them.
    pub fn score_between(&mut self, [top, bottom]: [usize; 2]) -> Score {
        let mut score = Score { ranks: self.ranks.rows.len(), ..Score::default() };
        self.update_bands([top, bottom]);
        for band in &self.bands[top..bottom] {
            add_band(&mut score, self.hierarchy, band);
            self.work += band.work();
        }
        if !self.hierarchy.flats.is_empty() {
            let rows = &self.ranks.rows[top..=bottom];
            rows.iter().for_each(|row| add_flats(&mut score, self.hierarchy, row));
        }
        score
    }
}

fn add_band(score: &mut Score, hierarchy: &Hierarchy, band: &Band) {
    for &(_, [a, b]) in &band.swaps {
        let kind =
            if a.fract() + b.fract() == 0.0 { &mut score.crossings } else { &mut score.faults };
        *kind += f64::from(a * b);
    }
    let is_edge = |id: u32| (id as usize) < hierarchy.edges.len();
    for side in [UP, DOWN] {
        let Side { segments, entry_costs, .. } = &band.sides[side];
        let fans = segments.chunk_by(|a, b| a.keys[side] == b.keys[side]);
        for fan in fans.filter(|fan| fan.len() > 1) {
            for (at, segment) in fan.iter().enumerate() {
                let cost = f64::from(disorder_cost(hierarchy, segment.id as usize, side));
                if cost > 0.0 {
                    let later = fan[..at].iter().filter(|left| left.id > segment.id);
                    let later = later.filter(|it| !hierarchy.edges[it.id as usize].is_reversed);
                    let kind = if cost < 1.0 { &mut score.minor_costs } else { &mut score.faults };
                    *kind += cost * later.count() as f64;
                }
            }
        }
        for segment in segments.iter().filter(|it| !entry_costs.is_empty() && is_edge(it.id)) {
            // A flat edge that ends at the segment's own node covers the gap on one side only, and
            // is not crossed.
            let beside = &entry_costs[segment.slot(side)..];
            score.faults += f64::from(segment.weight * beside[0].min(beside[1]));
        }
    }
    let edges = band.sides[UP].segments.iter().filter(|segment| is_edge(segment.id));
    let length: f32 = edges.map(|segment| segment.weight).sum();
    score.length += f64::from(hierarchy.prices.length * length);
}

/// The cost of the clusters and the sources that stand to the right of one which the file names
/// later.
pub(super) fn file_disorder(hierarchy: &Hierarchy, ranks: &Ranks) -> f64 {
    let mut cost = 0.0;
    for (rank, row) in ranks.rows.iter().enumerate() {
        let mut last = Border::left(ROOT);
        for slot in row {
            let Occupant::Border(border) = slot.occupant else { continue };
            let starts = [border, last].iter().any(|&it| ranks.spans[it.cluster()][UP] == rank);
            if starts && border.is_left() && !last.is_left() && last.cluster() >= border.cluster() {
                cost += CLUSTER_DISORDER_COST;
            }
            last = border;
        }
        let sources = nodes_of(row)
            .map(|(_, node)| &hierarchy.nodes[node])
            .filter(|node| node.edges[UP].is_empty());
        let orders = Vec::from_iter(sources.map(|node| node.order));
        cost += SOURCE_DISORDER_COST
            * orders.array_windows().filter(|[left, right]| left > right).count() as f64;
    }
    cost
}

/// The slots of a row that hold nodes, and those nodes.
pub(super) fn nodes_of(row: &[Slot]) -> impl Iterator<Item = (usize, usize)> {
    row.iter().enumerate().filter_map(|(index, slot)| match slot.occupant {
        Occupant::Node(node) => Some((index, node as usize)),
        _ => None,
    })
}

/// Counts the segments that cross without listing them, and so in time that does not depend on
/// their number (Barth, Jünger and Mutzel, 2002).
pub(super) fn count_crossings(hierarchy: &Hierarchy, ranks: &Ranks) -> u64 {
    let (mut builder, mut side) = (BandBuilder::new(hierarchy), Side::default());
    let mut count = 0;
    for upper in 0..ranks.rows.len() - 1 {
        builder.list_segments(&mut side, ranks, upper);
        let mut sums = vec![0; ranks.rows[upper + 1].len() + 1];
        for (seen, segment) in side.segments.iter().enumerate() {
            count += seen as u64;
            let mut at = segment.slot(DOWN) + 1;
            while at > 0 {
                count -= sums[at];
                at &= at - 1;
            }
            at = segment.slot(DOWN) + 1;
            while at < sums.len() {
                sums[at] += 1;
                at += at & at.wrapping_neg();
            }
        }
    }
    count
}
