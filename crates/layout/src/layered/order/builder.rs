//! Reads the segments and entry costs of a band off its two ranks.

use uncross_base::sort::CompactSort;

use super::super::hierarchy::{DOWN, Hierarchy, MIDDLE_PORT, UP};
use super::band::{Band, Segment, Side, key};
use super::ranks::{Occupant, Ranks};

pub(in super::super) struct BandBuilder<'a> {
    hierarchy: &'a Hierarchy,
    /// For each edge, how many of its ends have been taken out.
    pub(super) missing_ends: Vec<u8>,
    lower_keys: Vec<u32>,
    /// For each flat edge, whether a scan of a rank is between its ends.
    is_open: Vec<bool>,
    /// For each node, whether a move has taken it out.
    pub(super) is_out: Vec<bool>,
}

impl<'a> BandBuilder<'a> {
    pub fn new(hierarchy: &'a Hierarchy) -> Self {
        Self {
            hierarchy,
            missing_ends: vec![0; hierarchy.edges.len()],
            lower_keys: vec![0; hierarchy.edges.len() + 2 * hierarchy.parents.len()],
            is_open: vec![false; hierarchy.flats.len()],
            is_out: vec![false; hierarchy.nodes.len()],
        }
    }

    /// The band below rank `upper`.
    pub fn build(&mut self, band: &mut Band, ranks: &Ranks, upper: usize) {
        self.list_segments(&mut band.sides[UP], ranks, upper);
        band.sort_segments(ranks.rows[upper + 1].len());
        if self.hierarchy.parents.len() > 1 || !self.hierarchy.flats.is_empty() {
            for side in [UP, DOWN] {
                self.list_entry_costs(band, ranks, upper, side);
            }
        }
    }

    /// Fills in the upper side of a band.
    pub(super) fn list_segments(&mut self, side: &mut Side, ranks: &Ranks, upper: usize) {
        let Hierarchy { nodes, edges, prices, .. } = self.hierarchy;
        let (nodes, edges) = (nodes.as_slice(), edges.as_slice());
        let (lower_keys, missing_ends) = (&mut self.lower_keys[..], &self.missing_ends[..]);
        for (index, slot) in ranks.rows[upper + 1].iter().enumerate() {
            let middle = key(index, MIDDLE_PORT);
            match slot.occupant {
                Occupant::Dummy(edge) => lower_keys[edge as usize] = middle,
                Occupant::Border(border) => lower_keys[edges.len() + border.index()] = middle,
                Occupant::Node(node) => {
                    for &edge in &nodes[node as usize].edges[UP] {
                        lower_keys[edge] = key(index, edges[edge].ports[DOWN]);
                    }
                }
            }
        }
        let Side { segments, starts, .. } = side;
        segments.clear();
        starts.clear();
        for (index, slot) in ranks.rows[upper].iter().enumerate() {
            let first = segments.len();
            starts.push(first as u32);
            let mut add = |id: usize, port, weight| {
                let keys = [key(index, port), lower_keys[id]];
                segments.push(Segment { keys, weight, id: id as u32 });
            };
            match slot.occupant {
                Occupant::Dummy(edge) => {
                    add(edge as usize, MIDDLE_PORT, edges[edge as usize].weight);
                }
                Occupant::Border(border) if ranks.spans[border.cluster()][DOWN] > upper => {
                    add(
                        edges.len() + border.index(),
                        MIDDLE_PORT,
                        prices.borders[border.cluster()],
                    );
                }
                Occupant::Border(_) => {}
                Occupant::Node(node) => {
                    for &edge in &nodes[node as usize].edges[DOWN] {
                        if missing_ends[edge] == 0 {
                            add(edge, edges[edge].ports[UP], edges[edge].weight);
                        }
                    }
                    if segments.len() > first + 1 {
                        segments[first..].compact_sort_by_key(|segment| segment.keys);
                    }
                }
            }
        }
        starts.push(segments.len() as u32);
    }

    /// Lists the entry costs of a rank that is on this `side` of its band. Flat edges arch above
    /// their rank, so only segments from above cross them.
    fn list_entry_costs(&mut self, band: &mut Band, ranks: &Ranks, upper: usize, side: usize) {
        let (entry_costs, rank) = (&mut band.sides[side].entry_costs, upper + side);
        let mut entry_cost = 0.0;
        entry_costs.clear();
        entry_costs.push(entry_cost);
        for slot in &ranks.rows[rank] {
            match slot.occupant {
                Occupant::Border(border) if ranks.spans[border.cluster()][1 - side] == rank => {
                    let weight = self.hierarchy.prices.borders[border.cluster()];
                    entry_cost += if border.is_left() { weight } else { -weight };
                }
                Occupant::Node(node) if side == DOWN => {
                    for &index in &self.hierarchy.nodes[node as usize].flats {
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
