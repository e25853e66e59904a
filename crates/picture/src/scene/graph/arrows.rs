//! Arrowheads.

use crate::scene::item::{Item, Path, Stroke};
use crate::scene::rect::Rect;
use uncross_base::geometry::Vector;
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

    let mut path = Path::default();
    let mut polygon = |corners: &[(f64, f64)]| path.polygon(corners.iter().copied().map(at));
    // The share of the head's length, from its tip, at which the line stops.
    let mut stop = 1.0;
    match end.arrow {
        Arrow::Normal if end.hollow => polygon(&[(0.05, 0.0), (1.0, 0.42), (1.0, -0.42)]),
        Arrow::Normal | Arrow::Vee => {
            let (notch, wing) = if end.arrow == Arrow::Vee { (0.55, 0.45) } else { (0.8, 0.36) };
            polygon(&[(0.0, 0.0), (1.0, wing), (notch, 0.0), (1.0, -wing)]);
            stop = notch - 0.1;
        }
        Arrow::Inverted => {
            polygon(&[(1.0, 0.0), (0.0, 0.4), (0.0, -0.4)]);
            stop = if end.hollow { 1.0 } else { 0.6 };
        }
        Arrow::Diamond => {
            polygon(&[(0.0, 0.0), (0.5, 0.32), (1.0, 0.0), (0.5, -0.32)]);
            stop = if end.hollow { 1.0 } else { 0.7 };
        }
        Arrow::Box => {
            polygon(&[(0.0, 0.33), (0.66, 0.33), (0.66, -0.33), (0.0, -0.33)]);
            stop = 0.66;
        }
        Arrow::Tee => {
            polygon(&[(0.12, 0.5), (0.34, 0.5), (0.34, -0.5), (0.12, -0.5)]);
            stop = 0.3;
        }
        Arrow::Dot => {
            path = Path::rounded(Rect::square(at((0.36, 0.0)), 0.34 * length), 0.34 * length);
            stop = 0.7;
        }
        Arrow::Crow => {
            path.line([(0.0, 0.45), (0.9, 0.0), (0.0, -0.45)].map(at));
            stop = 0.0;
        }
        Arrow::Cross => {
            [0.33, -0.33]
                .into_iter()
                .for_each(|side| path.line([(0.15, side), (0.81, -side)].map(at)));
            stop = 0.48;
        }
    }
    route.splice(..after, [at((stop, 0.0)), base]);
    let is_open = end.hollow || matches!(end.arrow, Arrow::Crow | Arrow::Cross);
    Some(if is_open {
        Item::path(path).stroked(line.color, line.width)
    } else {
        Item::path(path).filled(line.color)
    })
}
