//! Arrowheads.

use crate::scene::{Item, Path, Stroke};
use uncross_base::geometry::{Bounds, Vector};
use uncross_model::{Arrow, LinkEnd};

/// Draws the arrowhead at the start of a route. The route then starts within the head, as its
/// width would blunt the tip.
pub(super) fn arrowhead(
    route: &mut Vec<Vector>,
    end: &LinkEnd,
    length: f64,
    line: Stroke,
) -> Option<Item> {
    let tip = *route.first()?;
    let reach = route.iter().map(|&at| (at - tip).length()).fold(0.0, f64::max);
    let is_long = end.hollow || matches!(end.arrow, Arrow::Diamond | Arrow::Crow);
    // A short link keeps room for a shaft and a second head.
    let length = (length * if is_long { 1.15 } else { 1.0 }).min(0.45 * reach);
    let after = route.iter().position(|&at| (at - tip).length() > length)?;
    let [near, far] = [after - 1, after].map(|at| (route[at] - tip).length());
    let base = route[after - 1].towards(route[after], (length - near) / (far - near));
    let at = |(back, aside): (f64, f64)| tip.towards(base, back) + (base - tip).left() * aside;

    let polygon = |corners: &[(f64, f64)]| Path::polygon(corners.iter().copied().map(at));
    let stroke = |points: &[(f64, f64)]| Path::through(points.iter().copied().map(at));
    let if_solid = |stop: f64| if end.hollow { 1.0 } else { stop };
    let barbed = |notch: f64, wing: f64| {
        (polygon(&[(0.0, 0.0), (1.0, wing), (notch, 0.0), (1.0, -wing)]), notch - 0.1)
    };
    // The line stops at this share of the head's length from its tip.
    let (path, stop) = match end.arrow {
        Arrow::Normal if end.hollow => (polygon(&[(0.05, 0.0), (1.0, 0.42), (1.0, -0.42)]), 1.0),
        Arrow::Normal => barbed(0.8, 0.36),
        Arrow::Vee => barbed(0.55, 0.45),
        Arrow::Inverted => (polygon(&[(1.0, 0.0), (0.0, 0.4), (0.0, -0.4)]), if_solid(0.6)),
        Arrow::Diamond => {
            (polygon(&[(0.0, 0.0), (0.5, 0.32), (1.0, 0.0), (0.5, -0.32)]), if_solid(0.7))
        }
        Arrow::Box => (polygon(&[(0.0, 0.33), (0.66, 0.33), (0.66, -0.33), (0.0, -0.33)]), 0.66),
        Arrow::Tee => (polygon(&[(0.12, 0.5), (0.34, 0.5), (0.34, -0.5), (0.12, -0.5)]), 0.3),
        Arrow::Dot => {
            (Path::rounded(Bounds::square(at((0.36, 0.0)), 0.34 * length), 0.34 * length), 0.7)
        }
        Arrow::Crow => (stroke(&[(0.0, 0.45), (0.9, 0.0), (0.0, -0.45)]), 0.0),
        Arrow::Cross => {
            let strokes = [0.33, -0.33].map(|side: f64| stroke(&[(0.15, side), (0.81, -side)]).0);
            (Path(strokes.concat()), 0.48)
        }
    };
    route.splice(..after, [at((stop, 0.0)), base]);
    let is_open = end.hollow || matches!(end.arrow, Arrow::Crow | Arrow::Cross);
    let head = Item::path(path);
    Some(if is_open { head.stroked(line.color, line.width) } else { head.filled(line.color) })
}
