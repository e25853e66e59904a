//! Reads the wires and entry costs of a band off its two levels.

use super::super::hierarchy::{DOWN, Hierarchy, MIDDLE_PORT, UP};
use super::band::{Side, Wire, WireBand, key};
use super::levels::{Levels, Occupant};

/// The cost of crossing a cluster's frame. An arc goes round a foreign cluster if that is free, but
/// goes through it rather than cross another arc.
const WALL_WEIGHT: f32 = 0.375;

pub(in super::super) struct BandBuilder<'a> {
    hierarchy: &'a Hierarchy,
    /// For each arc, how many of its ends have been taken out.
    pub(super) missing_ends: Vec<u8>,
    lower_keys: Vec<u32>,
    /// For each flat arc, whether a scan of a level is between its ends.
    is_open: Vec<bool>,
    /// For each vertex, whether a move has taken it out.
    pub(super) is_out: Vec<bool>,
}

impl<'a> BandBuilder<'a> {
    pub fn new(hierarchy: &'a Hierarchy) -> Self {
        Self {
            hierarchy,
            missing_ends: vec![0; hierarchy.arcs.len()],
            lower_keys: vec![0; hierarchy.arcs.len() + 2 * hierarchy.parents.len()],
            is_open: vec![false; hierarchy.flats.len()],
            is_out: vec![false; hierarchy.vertices.len()],
        }
    }

    /// The band below level `upper`.
    pub fn build(&mut self, band: &mut WireBand, levels: &Levels, upper: usize) {
        self.list_wires(&mut band.sides[UP], levels, upper);
        band.sort_wires(levels.rows[upper + 1].len());
        if self.hierarchy.parents.len() > 1 || !self.hierarchy.flats.is_empty() {
            for side in [UP, DOWN] {
                self.list_entry_costs(
                    &mut band.sides[side].entry_costs,
                    levels,
                    upper + side,
                    side,
                );
            }
        }
    }

    /// Fills in the upper side of a band.
    pub(super) fn list_wires(&mut self, side: &mut Side, levels: &Levels, upper: usize) {
        let Hierarchy { vertices, arcs, .. } = self.hierarchy;
        for (index, slot) in levels.rows[upper + 1].iter().enumerate() {
            let middle = key(index, MIDDLE_PORT);
            match slot.occupant {
                Occupant::Pass(arc) => self.lower_keys[arc as usize] = middle,
                Occupant::Wall(wall) => self.lower_keys[arcs.len() + wall as usize] = middle,
                Occupant::Vertex(vertex) => {
                    for &arc in &vertices[vertex as usize].arcs[UP] {
                        self.lower_keys[arc] = key(index, arcs[arc].ports[DOWN]);
                    }
                }
            }
        }
        let Side { wires, starts, .. } = side;
        wires.clear();
        starts.clear();
        for (index, slot) in levels.rows[upper].iter().enumerate() {
            let first = wires.len();
            starts.push(first as u32);
            let wire = |id: usize, port, weight| Wire {
                keys: [key(index, port), self.lower_keys[id]],
                weight,
                id: id as u32,
            };
            match slot.occupant {
                Occupant::Pass(arc) => {
                    wires.push(wire(arc as usize, MIDDLE_PORT, arcs[arc as usize].weight));
                }
                Occupant::Wall(wall) if levels.spans[wall as usize / 2][DOWN] > upper => {
                    wires.push(wire(arcs.len() + wall as usize, MIDDLE_PORT, WALL_WEIGHT));
                }
                Occupant::Wall(_) => {}
                Occupant::Vertex(vertex) => {
                    for &arc in &vertices[vertex as usize].arcs[DOWN] {
                        if self.missing_ends[arc] == 0 {
                            wires.push(wire(arc, arcs[arc].ports[UP], arcs[arc].weight));
                        }
                    }
                    wires[first..].sort_by_key(|wire| wire.keys);
                }
            }
        }
        starts.push(wires.len() as u32);
    }

    /// Lists the entry costs of a level that is on this `side` of its band. Flat arcs arch above
    /// their level, so only wires from above cross them.
    pub(super) fn list_entry_costs(
        &mut self,
        entry_costs: &mut Vec<f32>,
        levels: &Levels,
        level: usize,
        side: usize,
    ) {
        let mut entry_cost = 0.0;
        entry_costs.clear();
        entry_costs.push(entry_cost);
        for slot in &levels.rows[level] {
            match slot.occupant {
                Occupant::Wall(wall) if levels.spans[wall as usize / 2][1 - side] == level => {
                    entry_cost += if wall % 2 == 0 { WALL_WEIGHT } else { -WALL_WEIGHT };
                }
                Occupant::Vertex(vertex) if side == DOWN => {
                    for &index in &self.hierarchy.vertices[vertex as usize].flats {
                        let flat = &self.hierarchy.flats[index];
                        if flat.ends.iter().all(|&end| !self.is_out[end]) {
                            self.is_open[index] ^= true;
                            entry_cost +=
                                if self.is_open[index] { flat.weight } else { -flat.weight };
                        }
                    }
                }
                _ => {}
            }
            entry_costs.push(entry_cost);
        }
    }
}
