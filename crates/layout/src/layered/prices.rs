//! What the search pays for other things than crossings. All prices are in crossings, and are short
//! binary fractions, so that equal sums are equal in floating point too.

use super::hierarchy::{Hierarchy, common_cluster};
use super::order::Ranks;

/// The price of disobeying an order that the file asks for.
pub(super) const ORDER_COST: f32 = 32.0;
/// The price of crossing a frame, which an edge through a foreign one pays twice, and of crossing
/// one that is faint. Neither is a whole number, which tells a border from an edge.
const BORDER: f32 = 3.5;
const FAINT_BORDER: f32 = 0.125;

#[derive(Clone, Default)]
pub(super) struct Prices {
    /// For each rank of an edge's length.
    pub length: f32,
    /// For the borders of each cluster.
    pub borders: Vec<f32>,
    /// What the first ranks cost in length, and what any arrangement costs in borders.
    pub least_length: f64,
    pub least_borders: f64,
    /// How many ranks the frames span at first, together.
    pub least_spans: usize,
}

impl Prices {
    pub fn new(hierarchy: &Hierarchy) -> Self {
        let Hierarchy { nodes, edges, parents, .. } = hierarchy;
        // A reader of a simple diagram minds a misplaced node more than a crossing. The more cycles
        // a graph has, the more it is only the crossings that can be seen.
        let cycles = (edges.len() + 1).saturating_sub(nodes.len());
        let length = (128 / (cycles + 8)).clamp(1, 12) as f32 / 32.0;
        let borders = Vec::from_iter(
            hierarchy.is_faint.iter().map(|&is| if is { FAINT_BORDER } else { BORDER }),
        );
        let mut depths = vec![0.0; parents.len()];
        for cluster in 1..parents.len() {
            depths[cluster] = depths[parents[cluster]] + borders[cluster];
        }
        let (mut least_length, mut least_borders) = (0.0, 0.0);
        for edge in edges {
            let [tail, head] = edge.ends.map(|end| &nodes[end]);
            let home = common_cluster(parents, [tail.cluster, head.cluster]);
            least_length += f64::from(edge.weight * length) * (head.rank - tail.rank) as f64;
            least_borders += f64::from(
                edge.weight * (depths[tail.cluster] + depths[head.cluster] - 2.0 * depths[home]),
            );
        }
        let least_spans = Ranks::new(hierarchy).frame_spans();
        Self { length, borders, least_length, least_borders, least_spans }
    }
}
