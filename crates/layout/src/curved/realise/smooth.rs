//! Samples bent links finely enough that they look curved.

use super::triangulation::Triangulation;
use crate::curved::index::{IndexVec, Side};
use uncross_base::geometry::Vector;

/// A turn of up to 10° is not seen as a corner.
const SHARPEST_TURN: f64 = 0.175;
/// Each pass halves the turns.
pub(super) const PASSES: usize = 4;
/// Shorter segments would be spoilt by rounding.
const SHORTEST_SEGMENT: f64 = 0.15;
/// A move that the margin around a name can take up.
pub(super) const HARMLESS_BULGE: f64 = 0.15;

/// Halves the segments beside each corner, and moves their middles onto an arc through their
/// neighbours, where that is further than `least_bulge`.
pub(super) fn halve_onto_arcs(drawing: &mut Triangulation, least_bulge: f64) {
    let mesh = &drawing.mesh;
    let segments = mesh.edges().filter(|&side| mesh.link(side).is_some());
    let arcs = segments.filter_map(|side| Some((mesh.ends(side), bulge(drawing, side)?)));
    let arcs: Vec<_> = arcs.filter(|arc| arc.1.length() >= least_bulge).collect();
    let mut steps = IndexVec::filled(drawing.places.len() + arcs.len(), Vector::ZERO);
    for ([from, to], bulge) in arcs {
        if let Some(bend) = drawing.add_bend(from, to) {
            steps[bend] = bulge;
        }
    }
    drawing.even_out();
    drawing.advance(&mut steps);
}

/// How far the middle of a segment should move, if the segment is worth halving.
fn bulge(drawing: &Triangulation, side: Side) -> Option<Vector> {
    let along = drawing.along(side);
    let length = along.length();
    // The turn at one end, and the part of it that falls to this segment.
    let end = |side: Side, sign: f64| {
        let next = drawing.along(drawing.onward(side)?);
        let turn = drawing.along(side).angle_to(next);
        let share = length / (length + next.length());
        // A long straight run should not swell because of a tight bend at its end.
        Some((turn.abs() * (2.0 * share).min(1.0), sign * turn * share.min(0.6)))
    };
    let (head, tail) = (end(side, 1.0), end(drawing.mesh.twin(side), -1.0));
    let (head, tail) = (head.or(tail)?, tail.or(head)?);
    (head.0.max(tail.0) > SHARPEST_TURN && length > 2.0 * SHORTEST_SEGMENT)
        .then(|| along.left() * (-(head.1 + tail.1) / 8.0))
}
