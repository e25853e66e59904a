//! Counts the crossings of a straight drawing, by asking the R-tree for the edges near each edge.
//! Only the search uses this count. What users see is counted exactly, by the audit.

use super::index::{Nearby, Query, SegmentIndex};
use super::subgraph::{Place, Subgraph, vector};
use uncross_base::geometry::{Vector, double_area};
use uncross_base::limits;

/// With more edges, the count is estimated from about this many.
const SAMPLE: usize = 8_000;
/// Springs never divide the crossings by more than this, so a drawing that is this many times past
/// the limit is refused before they run, and is counted no further.
pub(super) const MOST_SPRING_GAIN: f64 = 10.0;

pub(super) fn crossings(graph: &Subgraph, places: &[Place]) -> f64 {
    let (index, mut found) = (SegmentIndex::new(&graph.edges, places), Nearby::default());
    let stride = graph.edges.len().div_ceil(SAMPLE).max(1);
    let estimate = |count: usize| count as f64 * stride as f64 / 2.0;
    let hopeless = MOST_SPRING_GAIN * (limits::STRAIGHT_CROSSINGS.most + 1) as f64;
    let mut count = 0;
    for &ends in graph.edges.iter().step_by(stride) {
        let line = ends.map(|end| places[end as usize]);
        index.search(&Query { line, radius: 1e-4, ignored: ends }, &mut found);
        let crosses = |&&slot: &&u32| cross(line.map(vector), index.line(slot).map(vector));
        count += found.slots.iter().filter(crosses).count();
        if estimate(count) > hopeless {
            break;
        }
    }
    estimate(count)
}

/// Whether two segments cross, other than at an end of either.
pub(crate) fn cross(one: [Vector; 2], other: [Vector; 2]) -> bool {
    let sides = |[a, b]: [Vector; 2], [c, d]: [_; 2]| double_area(a, b, c) * double_area(a, b, d);
    sides(one, other) < 0.0 && sides(other, one) < 0.0
}
