//! What makes one arrangement better than another: crossings first, then height, then looks.

use super::super::hierarchy::{DOWN, Hierarchy, UP};
use super::band::{Side, Wire, WireBand};
use super::builder::BandBuilder;
use super::flats::add_flats;
use super::levels::{LevelSlot, Levels, Occupant};
use super::star::Mover;

/// Costs are in crossings. These are for each level of an arc's length, and for each font size that
/// it runs sideways.
pub(super) const LENGTH_COST: f32 = 1.0 / 32.0;
pub(super) const DETOUR_COST: f32 = 1.0 / 256.0;
/// The cost of two neighbouring clusters that are not in the file's order.
const CLUSTER_DISORDER_COST: f64 = 0.125;

/// The cost if an arc and another at its end on `side` are not in their preferred order. It falls
/// with the number of arcs there, so that all of them together weigh little against a crossing.
pub(super) fn disorder_cost(hierarchy: &Hierarchy, arc: usize, side: usize) -> f32 {
    let fan = hierarchy.vertices[hierarchy.arcs[arc].ends[side]].arcs[1 - side].len();
    let share = if side == UP { 8 } else { 32 } * (fan - 1).next_power_of_two();
    // The order in which arcs arrive only counts for those from sources, since any other tail is
    // already ordered by the arcs that reach it.
    let is_placed =
        side == DOWN && !hierarchy.vertices[hierarchy.arcs[arc].ends[UP]].arcs[UP].is_empty();
    if share > 1024 || is_placed || hierarchy.arcs[arc].is_back { 0.0 } else { 1.0 / share as f32 }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Score {
    /// Between visible edges.
    pub crossings: f64,
    /// Frames that are crossed, and wishes of the file that are not met, in crossings.
    pub faults: f64,
    /// Length and disorder, in crossings.
    pub minor_costs: f64,
    pub levels: usize,
}

impl Score {
    /// What a level must save to be worth its room, in crossings.
    pub fn level_cost(&self) -> f64 {
        HEIGHT_EXPONENT * (self.crossings + CROSSINGS_FORGIVEN) / self.levels as f64
    }

    /// Lower is better. No minor costs outweigh a crossing.
    pub fn total(&self) -> f64 {
        let minor_costs = self.minor_costs / (self.minor_costs + 2.0);
        let cost = self.crossings + self.faults + minor_costs + CROSSINGS_FORGIVEN;
        cost * libm::pow(self.levels as f64, HEIGHT_EXPONENT)
    }

    pub fn sum(&self) -> f64 {
        self.crossings + self.faults + self.minor_costs
    }
}

/// With this exponent, a drawing may grow a tenth higher to save 3% of its crossings. Adding
/// `CROSSINGS_FORGIVEN` to the count keeps the last crossing from being worth more than a level or
/// two.
const HEIGHT_EXPONENT: f64 = 0.3;
const CROSSINGS_FORGIVEN: f64 = 5.0;

impl Mover<'_> {
    pub fn score(&mut self) -> Score {
        self.score_between([0, self.levels.rows.len() - 1])
    }

    /// The score of some levels and the bands between them.
    pub fn score_between(&mut self, [top, bottom]: [usize; 2]) -> Score {
        let mut score = Score { levels: self.levels.rows.len(), ..Score::default() };
        self.update_bands([top, bottom]);
        for band in &self.bands[top..bottom] {
            add_band(&mut score, self.hierarchy, band);
            self.work += band.work();
        }
        if !self.hierarchy.flats.is_empty() {
            self.levels.rows[top..=bottom]
                .iter()
                .for_each(|row| add_flats(&mut score, self.hierarchy, row));
        }
        score
    }
}

fn add_band(score: &mut Score, hierarchy: &Hierarchy, band: &WireBand) {
    for &(_, [a, b]) in &band.swaps {
        let kind = if a.min(b) >= 1.0 { &mut score.crossings } else { &mut score.faults };
        *kind += f64::from(a * b);
    }
    let is_arc = |id: u32| (id as usize) < hierarchy.arcs.len();
    for side in [UP, DOWN] {
        let Side { wires, entry_costs, .. } = &band.sides[side];
        for fan in wires.chunk_by(|a, b| a.keys[side] == b.keys[side]).filter(|fan| fan.len() > 1) {
            for (at, wire) in fan.iter().enumerate() {
                let cost = f64::from(disorder_cost(hierarchy, wire.id as usize, side));
                if cost > 0.0 {
                    let is_later = |left: &&Wire| {
                        left.id > wire.id && !hierarchy.arcs[left.id as usize].is_back
                    };
                    score.minor_costs += cost * fan[..at].iter().filter(is_later).count() as f64;
                }
            }
        }
        for wire in wires.iter().filter(|wire| !entry_costs.is_empty() && is_arc(wire.id)) {
            // A flat arc that ends at the wire's own vertex covers the gap on one side only, and is
            // not crossed.
            let slot = wire.slot(side);
            score.faults += f64::from(wire.weight * entry_costs[slot].min(entry_costs[slot + 1]));
        }
    }
    let length: f32 =
        band.sides[UP].wires.iter().filter(|wire| is_arc(wire.id)).map(|wire| wire.weight).sum();
    score.minor_costs += f64::from(LENGTH_COST * length);
}

/// The cost of the clusters that start to the right of a sibling which the file names later.
pub(super) fn cluster_disorder(levels: &Levels) -> f64 {
    let mut count = 0.0;
    for (level, row) in levels.rows.iter().enumerate() {
        let mut last = 0;
        for slot in row {
            let Occupant::Wall(wall) = slot.occupant else { continue };
            let starts =
                [wall, last].iter().any(|&wall| levels.spans[wall as usize / 2][UP] == level);
            count += f64::from(starts && wall % 2 == 0 && last % 2 == 1 && last > wall);
            last = wall;
        }
    }
    count * CLUSTER_DISORDER_COST
}

/// The slots of a row that hold vertices, and those vertices.
pub(super) fn vertices_of(row: &[LevelSlot]) -> impl Iterator<Item = (usize, usize)> {
    row.iter().enumerate().filter_map(|(index, slot)| match slot.occupant {
        Occupant::Vertex(vertex) => Some((index, vertex as usize)),
        _ => None,
    })
}

/// Counts the wires that cross without listing them, and so in time that does not depend on their
/// number (Barth, Jünger and Mutzel, 2002).
pub(super) fn count_crossings(hierarchy: &Hierarchy, levels: &Levels) -> u64 {
    let (mut builder, mut side) = (BandBuilder::new(hierarchy), Side::default());
    let mut count = 0;
    for upper in 0..levels.rows.len() - 1 {
        builder.list_wires(&mut side, levels, upper);
        let mut sums = vec![0; levels.rows[upper + 1].len() + 1];
        for (seen, wire) in side.wires.iter().enumerate() {
            count += seen as u64;
            let mut at = wire.slot(DOWN) + 1;
            while at > 0 {
                count -= sums[at];
                at &= at - 1;
            }
            at = wire.slot(DOWN) + 1;
            while at < sums.len() {
                sums[at] += 1;
                at += at & at.wrapping_neg();
            }
        }
    }
    count
}
