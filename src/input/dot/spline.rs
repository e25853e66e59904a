//! An edge's `pos`: cubic Bézier curves, and the tips of its arrowheads.

use crate::input::sketch::{Spot, spot};

/// Straight pieces per curve.
const PIECES: u8 = 8;
/// Graphviz, like our exports, rounds the points that it computes to hundredths.
const ROUNDING: f64 = 0.02;

/// Graphviz's y grows upwards.
pub(super) fn point(text: &str) -> Option<Spot> {
    spot(text.trim_end_matches('!')).map(|[x, y]| [x, 0.0 - y])
}

/// The bends between the centres of an edge's two nodes.
pub(super) fn bends(pos: &str, [from, to]: [Spot; 2]) -> Option<Vec<Spot>> {
    let mut route = vec![from];
    let mut tips = [None, None];
    for spline in pos.split(';') {
        let mut controls = Vec::new();
        for word in spline.split_whitespace() {
            match word.split_at_checked(2) {
                Some(("s,", tip)) => tips[0] = Some(point(tip)?),
                Some(("e,", tip)) => tips[1] = Some(point(tip)?),
                _ => controls.push(point(word)?),
            }
        }
        route.push(*controls.first()?);
        controls.array_windows().step_by(3).for_each(|curve| flatten(curve, &mut route));
    }
    route.push(to);
    for tip in tips {
        route.reverse();
        if let Some(tip) = tip {
            add_arrowhead(tip, &mut route);
        }
    }
    Some(route[1..route.len() - 1].to_vec())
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

/// Puts the tip before the route's last point. Its tip and base are no bends where they only cut a
/// straight line short.
fn add_arrowhead(tip: Spot, route: &mut Vec<Spot>) {
    route.insert(route.len() - 1, tip);
    for _tip_then_base in 0..2 {
        if let [.., before, point, centre] = route[..]
            && is_between(point, before, centre)
        {
            route.remove(route.len() - 2);
        }
    }
}

fn is_between([x, y]: Spot, [x0, y0]: Spot, [x1, y1]: Spot) -> bool {
    let (dx, dy) = (x1 - x0, y1 - y0);
    let along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
    let along = along.clamp(0.0, 1.0);
    let (off_x, off_y) = (x - x0 - along * dx, y - y0 - along * dy);
    off_x * off_x + off_y * off_y <= ROUNDING * ROUNDING
}
