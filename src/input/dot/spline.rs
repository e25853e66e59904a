//! An edge's `pos`: cubic Bézier curves, and the tips of its arrowheads.

use crate::input::sketch::{Spot, spot};

/// Straight pieces per curve.
const PIECES: u8 = 8;
/// Graphviz rounds the points that it computes to hundredths.
const ROUNDING: f64 = 0.02;

/// Graphviz's y grows upwards.
pub(super) fn point(text: &str) -> Option<Spot> {
    spot(text.trim_end_matches('!')).map(|[x, y]| [x, 0.0 - y])
}

/// The points of an edge, from its tail to its head.
pub(super) fn bends(pos: &str) -> Option<Vec<Spot>> {
    let mut route = Vec::new();
    for spline in pos.split(';') {
        let (mut controls, mut start_tip, mut end_tip) = (Vec::new(), None, None);
        for word in spline.split_whitespace() {
            match word.split_at_checked(2) {
                Some(("s,", tip)) => start_tip = Some(point(tip)?),
                Some(("e,", tip)) => end_tip = Some(point(tip)?),
                _ => controls.push(point(word)?),
            }
        }
        let first = *controls.first()?;
        // A curve of no length only carries an arrowhead, as in our exports.
        if controls.iter().any(|&control| control != first) {
            route.extend(start_tip.into_iter().chain([first]));
            controls.array_windows().step_by(3).for_each(|curve| flatten(curve, &mut route));
            route.extend(end_tip);
        }
    }
    Some(route)
}

/// Appends all but the start of a curve.
fn flatten(curve: &[Spot; 4], route: &mut Vec<Spot>) {
    let [start, first, second, end] = *curve;
    if !is_between(first, start, end) || !is_between(second, start, end) {
        route.extend((1..PIECES).map(|piece| {
            let t = f64::from(piece) / f64::from(PIECES);
            let s = 1.0 - t;
            let shares = [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t];
            [0, 1].map(|axis| {
                shares.iter().zip(curve).map(|(share, point)| share * point[axis]).sum()
            })
        }));
    }
    route.push(end);
}

fn is_between([x, y]: Spot, [x0, y0]: Spot, [x1, y1]: Spot) -> bool {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
    let along = along.clamp(0.0, 1.0);
    let (off_x, off_y) = (x - x0 - along * dx, y - y0 - along * dy);
    off_x * off_x + off_y * off_y <= ROUNDING * ROUNDING
}
