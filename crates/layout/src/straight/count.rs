//! Counts the crossings of a straight drawing, by asking the R-tree for the edges near each edge.
//! Only the search uses this count. What users see is counted exactly, by the audit.

use super::index::{Nearby, Query, SegmentIndex};
use super::subgraph::{Place, Subgraph, vector};
use uncross_base::geometry::{Vector, double_area};

/// With more edges, the count is estimated from about this many.
const SAMPLE: usize = 8_000;

pub(super) fn crossings(graph: &Subgraph, places: &[Place]) -> f64 {
    let (index, mut found) = (SegmentIndex::new(&graph.edges, places), Nearby::default());
    let stride = graph.edges.len().div_ceil(SAMPLE).max(1);
    let mut count = 0;
    for &ends in graph.edges.iter().step_by(stride) {
        let line = ends.map(|end| places[end as usize]);
        index.search(&Query { line, radius: 1e-4, ignored: ends }, &mut found);
        let crosses = |&&slot: &&u32| cross(line.map(vector), index.line(slot).map(vector));
        count += found.slots.iter().filter(crosses).count();
    }
    (count * stride) as f64 / 2.0
}

/// Whether two segments cross, other than at an end of either.
pub(crate) fn cross(one: [Vector; 2], other: [Vector; 2]) -> bool {
    let sides = |[a, b]: [Vector; 2], [c, d]: [_; 2]| double_area(a, b, c) * double_area(a, b, d);
    sides(one, other) < 0.0 && sides(other, one) < 0.0
}
