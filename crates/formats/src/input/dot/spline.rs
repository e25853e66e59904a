//! An edge's `pos`: cubic Bézier curves, and the tips of its arrowheads.

use kurbo::{CubicBez, Line, ParamCurve, ParamCurveNearest};

use crate::input::sketch::{GivenPoint, spot};
use crate::input::values::number;

/// Straight pieces per curve.
const PIECES: u8 = 8;
/// Graphviz rounds the points that it computes to hundredths.
const ROUNDING: f64 = 0.02;

/// Graphviz's y grows upwards. Unlike negating, subtracting from zero never gives `-0`.
pub(super) fn point(text: &str) -> Option<GivenPoint> {
    spot(text.trim_end_matches('!')).map(|[x, y]| [x, 0.0 - y])
}

/// The left, top, right and bottom of a `bb`.
pub(super) fn sides(text: &str) -> Option<[f64; 4]> {
    let mut numbers = text.split(',').map(number);
    let [left, bottom, right, top] = [(); 4].map(|()| numbers.next().flatten());
    Some([left?, -top?, right?, -bottom?])
}

/// The points of an edge, from its tail to its head.
pub(super) fn bends(pos: &str) -> Option<Vec<GivenPoint>> {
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
fn flatten(curve: &[GivenPoint; 4], route: &mut Vec<GivenPoint>) {
    let [start, first, second, end] = curve.map(|[x, y]| kurbo::Point::new(x, y));
    let is_off_chord =
        |control| Line::new(start, end).nearest(control, 0.0).distance_sq > ROUNDING * ROUNDING;
    if is_off_chord(first) || is_off_chord(second) {
        let curve = CubicBez::new(start, first, second, end);
        let points = (1..PIECES).map(|piece| curve.eval(f64::from(piece) / f64::from(PIECES)));
        route.extend(points.map(|point| [point.x, point.y]));
    }
    route.push(curve[3]);
}
