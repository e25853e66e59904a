//! The map of a drawing with straight edges.

use super::trace::{self, Stops};
use crate::curved::index::{Edge, IndexVec, Vertex};
use crate::curved::planarize::map::PlanarMap;
use crate::curved::planarize::weighted::Core;
use uncross_base::geometry::{Vector, double_area};
use uncross_base::limits;
use uncross_base::sort::CompactSort;

/// With more crossings than this for each edge, the graph is no mesh and growing does better.
const MOST_CROSSINGS_PER_EDGE: usize = 6;
/// Bounds the time spent on edges that overlap in x without crossing.
const MOST_TESTS_PER_EDGE: usize = 3_000;

/// `None` if there are very many crossings, or if rounding has made them inconsistent.
pub(super) fn draw(core: &Core, places: &IndexVec<Vertex, Vector>) -> Option<PlanarMap> {
    let lines = IndexVec::from_iter(core.edges.iter().map(|it| it.map(|end| places[Vertex(end)])));
    let bearing = |edge, end: usize, _| (lines[edge][end] - lines[edge][1 - end]).angle();
    trace::map(core, crossings(core, &lines)?, bearing)
}

fn crossings(core: &Core, lines: &IndexVec<Edge, [Vector; 2]>) -> Option<Stops> {
    let span = |[from, to]: [Vector; 2]| (from.x.min(to.x), from.x.max(to.x));
    let mut by_left: Vec<_> = lines.keys().map(|edge| (edge, lines[edge])).collect();
    by_left.compact_sort_by(|first, second| span(first.1).0.total_cmp(&span(second.1).0));
    let most =
        core.vertex_count + limits::CROSSINGS.most.min(MOST_CROSSINGS_PER_EDGE * lines.len());
    let (mut stops, mut tests_left) = (Stops::new(core), MOST_TESTS_PER_EDGE * lines.len());
    for (index, &(edge, line)) in by_left.iter().enumerate() {
        let later = by_left[index + 1..].iter();
        for &(other, other_line) in later.take_while(|other| span(other.1).0 <= span(line).1) {
            tests_left = tests_left.checked_sub(1)?;
            let Some(along) = share_before(line, other_line) else { continue };
            if let Some(along_other) = share_before(other_line, line) {
                stops.add([(edge, along), (other, along_other)]);
            }
        }
        if stops.node_count > most {
            return None;
        }
    }
    Some(stops)
}

/// How far along `line` it passes from one side of the endless `barrier` to the other, if it does.
/// An end that the two share is on neither side.
fn share_before(line: [Vector; 2], [from, to]: [Vector; 2]) -> Option<f64> {
    let [start, end] = line.map(|end| double_area(from, to, end));
    (start * end < 0.0).then(|| start / (start - end))
}
