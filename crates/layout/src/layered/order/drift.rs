//! Lets the nodes of a kept drawing move, at a price, when the new ones would cross too much.

use super::super::hierarchy::Hierarchy;
use super::ranks::{Occupant, Ranks, Slot};
use super::star::Mover;

/// About how far apart two ranks are, in font sizes.
const PITCH: f32 = 5.0;

pub(super) struct DriftPrice {
    /// In crossings, for each font size that a node strays.
    price: f32,
    ranks: Vec<usize>,
}

impl DriftPrice {
    /// The price at which moving every node by the drawing's radius costs so many `crossings`.
    pub fn new(hierarchy: &Hierarchy, ranks: &Ranks, crossings: f32) -> Self {
        let known = hierarchy.nodes.iter().zip(&ranks.rank);
        let known = known.filter_map(|(node, &rank)| Some([node.earlier?, PITCH * rank as f32]));
        let places: Vec<[f32; 2]> = known.collect();
        let count = places.len() as f32;
        let squares = |axis: usize| {
            let mean = places.iter().map(|at| at[axis]).sum::<f32>() / count;
            places.iter().map(|at| (at[axis] - mean) * (at[axis] - mean)).sum::<f32>()
        };
        let radius = ((squares(0) + squares(1)) / count).sqrt().max(PITCH);
        Self { price: crossings / (radius * count), ranks: ranks.rank.clone() }
    }
}

impl Mover<'_> {
    /// Adds to each gap of a rank what it costs the node to stand there.
    pub fn add_drift_costs(&mut self, node: usize, rank: usize) {
        let Some(DriftPrice { price, ranks }) = &self.drift_price else { return };
        let (hierarchy, row, sums) = (self.hierarchy, &self.ranks.rows[rank], &mut self.sums);
        let Some(own) = hierarchy.nodes[node].earlier else { return };
        let earlier = |slot: &Slot| match slot.occupant {
            Occupant::Node(other) => hierarchy.nodes[other as usize].earlier.unwrap_or(own),
            _ => own,
        };
        let along = PITCH * rank.abs_diff(ranks[node]) as f32;
        sums.iter_mut().for_each(|sum| *sum += price * along);
        // It has to get past the nodes that were on its other side.
        let (mut left, mut right) = (own, own);
        for (sum, slot) in sums[1..].iter_mut().zip(row) {
            left = left.max(earlier(slot));
            *sum += price * (left - own);
        }
        for (sum, slot) in sums.iter_mut().zip(row).rev() {
            right = right.min(earlier(slot));
            *sum += price * (own - right);
        }
    }
}
