//! Fills and strokes as a file asks for them.

use std::f64::consts::TAU;

use super::shapes::Silhouette;
use crate::scene::{Color, EM, Item, Path, Stroke};
use uncross_base::geometry::{Vector, xy};
use uncross_model::{Dash, Pattern, Pen};

/// A gradient is drawn as this many bands, so that every format shows the same.
const BANDS: usize = 24;
/// The widest line that a file may ask for, where an ordinary one has 1.
const WIDEST: f64 = 30.0;
/// On dark paper, a line that was meant for white is lightened to this contrast.
const LINE_CONTRAST: f64 = 2.2;
/// On light paper, a line with less contrast was meant for a dark background.
const FAINTEST: f64 = 1.1;

/// The pen's stroke, where it leaves colour and width to `usual`. `None` if it draws nothing.
pub(super) fn stroke(pen: &Pen, usual: (Color, f64), background: Color) -> Option<Stroke> {
    let width = usual.1 * pen.width.map_or(1.0, |width| width.clamp(0.0, WIDEST));
    let color = pen.color.map_or(usual.0, |color| visible(color, background));
    let dashes = dashes(pen.dash, width);
    (width > 0.0 && color.alpha > 0).then_some(Stroke { color, width, dashes })
}

/// On light paper a pale line is the author's choice, unless it cannot be seen at all.
pub(super) fn visible(color: Color, background: Color) -> Color {
    let least = if background.luminance() < 0.1 { LINE_CONTRAST } else { FAINTEST };
    if color.alpha > 0 { color.standing_out(background, least) } else { color }
}

pub(super) fn dashes(dash: Dash, width: f64) -> Option<[f64; 2]> {
    match dash {
        Dash::Solid => None,
        Dash::Dashed => Some([0.28 * EM + width, 0.18 * EM + 1.6 * width]),
        Dash::Dotted => Some([0.03 * EM, 0.1 * EM + 1.6 * width]),
    }
}

/// The colour that some fill colours make together on a background.
pub(super) fn blended(fill: &[Color], background: Color) -> Color {
    let colors = fill.iter().map(|color| color.over(background)).zip(1..);
    colors.fold(background, |mean, (color, count)| mean.towards(color, 1.0 / f64::from(count)))
}

/// A filled and outlined shape. The last item is its whole silhouette.
pub(super) fn painted(
    shape: &Silhouette,
    fill: &[Color],
    pattern: Pattern,
    stroke: Option<Stroke>,
) -> Vec<Item> {
    let whole = shape.item().with_stroke(stroke);
    let [first, .., last] = *fill else {
        return vec![Item { fill: fill.first().copied().filter(|color| color.alpha > 0), ..whole }];
    };
    let (area, points) = (shape.area, shape.points());
    let band = |at: usize| first.towards(last, at as f64 / (BANDS - 1) as f64);
    let colors =
        if pattern == Pattern::Gradient { (0..BANDS).map(band).collect() } else { fill.to_vec() };
    let part = |(index, &color): (usize, &Color)| {
        let share = |at: usize| at as f64 / colors.len() as f64;
        let corners = if pattern == Pattern::Wedges {
            let [from, to] = [index, index + 1].map(|at| Vector::at_angle(-TAU * share(at)).left());
            clipped(&clipped(&points, area.centre(), -from), area.centre(), to)
        } else {
            // Each stripe reaches the right edge, under the next, so that no seam shows.
            clipped(&points, area.low + xy(area.width() * share(index), 0.0), xy(1.0, 0.0))
        };
        Item::path(Path::polygon(corners)).filled(color)
    };
    colors.iter().enumerate().map(part).chain([whole]).collect()
}

/// The part of a polygon on the side of `origin` to which `normal` points (Sutherland and Hodgman).
fn clipped(polygon: &[Vector], origin: Vector, normal: Vector) -> Vec<Vector> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [here, there] = [from, to].map(|point| (point - origin).dot(normal));
        kept.extend((here >= 0.0).then_some(from));
        kept.extend((here * there < 0.0).then(|| from.towards(to, here / (here - there))));
    }
    kept
}
