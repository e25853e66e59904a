//! Samples bent links finely enough that they look curved.

use super::index::{Side, Table};
use super::sheet::Sheet;
use super::vector::Vector;

/// A turn of up to 10° is not seen as a corner.
const SHARPEST_TURN: f64 = 0.175;
/// Each pass halves the turns.
const PASSES: usize = 4;
/// Shorter segments would be spoilt by rounding.
const SHORTEST_SEGMENT: f64 = 0.15;

/// Halves the segments beside each corner, and moves their middles onto an arc through their neighbours.
pub(super) fn smooth(sheet: &mut Sheet) {
    for _ in 0..PASSES {
        let mesh = &sheet.mesh;
        let walls = mesh.edges().filter(|&side| mesh.link(side).is_some());
        let arcs: Vec<_> = walls
            .filter_map(|side| Some((mesh.origin(side), mesh.target(side), bulge(sheet, side)?)))
            .collect();
        let mut steps = Table::default();
        for (from, to, bulge) in arcs {
            if let Some(bend) = sheet.add_bend(from, to) {
                steps.resize(sheet.places.len(), Vector::ZERO);
                steps[bend] = bulge;
            }
        }
        steps.resize(sheet.places.len(), Vector::ZERO);
        sheet.even_out();
        sheet.advance(&mut steps);
    }
}

/// How far the middle of a segment should move, if the segment is worth halving.
fn bulge(sheet: &Sheet, side: Side) -> Option<Vector> {
    let along = sheet.along(side);
    let length = along.length();
    // The turn at one end, and the part of it that falls to this segment.
    let end = |side: Side, sign: f64| {
        let next = sheet.along(sheet.onward(side)?);
        let turn = sheet.along(side).angle_to(next);
        let share = length / (length + next.length());
        // A long straight run should not swell because of a tight bend at its end.
        Some((turn.abs() * (2.0 * share).min(1.0), sign * turn * share.min(0.6)))
    };
    let (head, tail) = (end(side, 1.0), end(sheet.mesh.twin(side), -1.0));
    let (head, tail) = (head.or(tail)?, tail.or(head)?);
    (head.0.max(tail.0) > SHARPEST_TURN && length > 2.0 * SHORTEST_SEGMENT)
        .then(|| along.left() * (-(head.1 + tail.1) / 8.0))
}
