//! Lets the vertices of a kept drawing move, at a price, when the new ones would cross too much.

use super::super::hierarchy::Hierarchy;
use super::levels::{LevelSlot, Levels, Occupant};

/// About how far apart two levels are, in font sizes.
const PITCH: f32 = 5.0;

pub(super) struct DriftPrice {
    /// In crossings, for each font size that a vertex strays.
    price: f32,
    levels: Vec<usize>,
}

impl DriftPrice {
    /// The price at which moving every vertex by the drawing's radius costs so many `crossings`.
    pub fn new(hierarchy: &Hierarchy, levels: &Levels, crossings: f32) -> Self {
        let known = hierarchy.vertices.iter().zip(&levels.level);
        let known =
            known.filter_map(|(vertex, &level)| Some([vertex.earlier?, PITCH * level as f32]));
        let places: Vec<[f32; 2]> = known.collect();
        let count = places.len() as f32;
        let squares = |axis: usize| {
            let mean = places.iter().map(|at| at[axis]).sum::<f32>() / count;
            places.iter().map(|at| (at[axis] - mean) * (at[axis] - mean)).sum::<f32>()
        };
        let radius = ((squares(0) + squares(1)) / count).sqrt().max(PITCH);
        Self { price: crossings / (radius * count), levels: levels.level.clone() }
    }

    /// Adds to each gap of a row what it costs the vertex to stand there.
    pub fn add_costs(
        &self,
        hierarchy: &Hierarchy,
        vertex: usize,
        level: usize,
        row: &[LevelSlot],
        sums: &mut [f32],
    ) {
        let Some(own) = hierarchy.vertices[vertex].earlier else { return };
        let earlier = |slot: &LevelSlot| match slot.occupant {
            Occupant::Vertex(other) => hierarchy.vertices[other as usize].earlier.unwrap_or(own),
            _ => own,
        };
        let along = PITCH * level.abs_diff(self.levels[vertex]) as f32;
        sums.iter_mut().for_each(|sum| *sum += self.price * along);
        // It has to get past the vertices that were on its other side.
        let (mut left, mut right) = (own, own);
        for (sum, slot) in sums[1..].iter_mut().zip(row) {
            left = left.max(earlier(slot));
            *sum += self.price * (left - own);
        }
        for (sum, slot) in sums.iter_mut().zip(row).rev() {
            right = right.min(earlier(slot));
            *sum += self.price * (own - right);
        }
    }
}
