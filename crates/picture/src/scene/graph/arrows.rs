//! Arrowheads. Each is a row of shapes along the end of its line.

use crate::scene::{Color, Item, Path, Stroke};
use uncross_base::geometry::{Bounds, Vector};
use uncross_model::{Arrow, ArrowPart, Half, LinkEnd};

/// As in Graphviz.
const MOST_PARTS: usize = 4;
/// The cosine of the angle within which a route counts as straight.
const STRAIGHT: f64 = 0.97;
/// An arrowhead shrinks to no less than this share to stay clear of a corner.
const LEAST_SHARE: f64 = 0.6;

/// Lengths are those of an ordinary arrowhead. A point lies back from the tip and to the left.
struct Head {
    length: f64,
    points: &'static [(f64, f64)],
    kind: Kind,
}

enum Kind {
    /// With how far from its tip the line stops if it is filled, as that would blunt the tip.
    Polygon(f64),
    Disc,
    /// The line runs through it, up to this far from its tip.
    Strokes(f64),
}

#[rustfmt::skip]
fn head(part: ArrowPart) -> Head {
    use Kind::*;
    let (length, points, kind): (_, &[_], _) = match part.arrow {
        Arrow::Normal if part.hollow => (1.3, &[(0.06, 0.0), (1.3, 0.56), (1.3, -0.56)], Polygon(1.3)),
        Arrow::Normal => (1.0, &[(0.0, 0.0), (1.0, 0.36), (0.8, 0.0), (1.0, -0.36)], Polygon(0.7)),
        Arrow::Inverted => (1.0, &[(1.0, 0.0), (0.0, 0.4), (0.0, -0.4)], Polygon(0.6)),
        Arrow::Diamond => (1.5, &[(0.0, 0.0), (0.75, 0.42), (1.5, 0.0), (0.75, -0.42)], Polygon(1.1)),
        Arrow::Box => (0.66, &[(0.0, 0.33), (0.66, 0.33), (0.66, -0.33), (0.0, -0.33)], Polygon(0.66)),
        Arrow::Dot => (0.72, &[], Disc),
        Arrow::Vee => (0.95, &[(0.95, 0.45), (0.08, 0.0), (0.95, -0.45)], Strokes(0.1)),
        Arrow::Tee => (0.48, &[(0.38, 0.5), (0.38, -0.5)], Strokes(0.0)),
        Arrow::Crow => (1.05, &[(0.0, 0.52), (1.0, 0.0), (0.0, -0.52)], Strokes(0.0)),
        Arrow::Cross => (0.85, &[(0.15, 0.33), (0.81, -0.33), (0.48, 0.0), (0.81, 0.33), (0.15, -0.33)], Strokes(0.48)),
        Arrow::Curve => (0.6, &[(0.55, 0.5), (0.3, 0.43), (0.12, 0.25), (0.05, 0.0), (0.12, -0.25), (0.3, -0.43), (0.55, -0.5)], Strokes(0.05)),
        Arrow::InvertedCurve => (0.6, &[(0.05, 0.5), (0.3, 0.43), (0.48, 0.25), (0.55, 0.0), (0.48, -0.25), (0.3, -0.43), (0.05, -0.5)], Strokes(0.55)),
        Arrow::Gap => (0.5, &[], Strokes(0.0)),
    };
    Head { length, points, kind }
}

/// Draws the arrowhead at the start of a route, and makes the route start in or behind it.
/// `unit` is the length of an ordinary one.
pub(super) fn arrowhead(
    route: &mut Vec<Vector>,
    end: &LinkEnd,
    unit: f64,
    line: Stroke,
    fill: Color,
) -> Option<Vec<Item>> {
    let parts = Vec::from_iter(end.arrow_parts().take(MOST_PARTS).map(|part| (part, head(part))));
    let units: f64 = parts.iter().map(|(_, head)| head.length).sum();
    let (tip, length) = (*route.first()?, fitted(route, units * unit));
    let after = route.iter().position(|&at| (at - tip).length() > length)?;
    let [near, far] = [after - 1, after].map(|at| (route[at] - tip).length());
    let base = route[after - 1].towards(route[after], (length - near) / (far - near));
    let step = (base - tip) * (1.0 / units);
    let (mut items, mut start, mut stop) = (Vec::new(), tip, tip);
    let line = Stroke { dashes: None, ..line };
    for (turn, (part, Head { length, points, kind })) in parts.iter().enumerate() {
        let at = |back: f64, left: f64| {
            let left = part.half.map_or(left, |half| {
                if half == Half::Left { left.max(0.0) } else { left.min(0.0) }
            });
            start + step * back + step.left() * left
        };
        let (corners, next) = (points.iter().map(|&(back, left)| at(back, left)), at(*length, 0.0));
        let (mut path, reach) = match *kind {
            Kind::Polygon(_) if part.hollow => (Path::polygon(corners), *length),
            Kind::Polygon(reach) => {
                (Path::polygon(corners), if part.half.is_some() { 0.1 } else { reach })
            }
            Kind::Disc => {
                let radius = 0.34 * step.length();
                (
                    Path::rounded(Bounds::square(at(length / 2.0, 0.0), radius), radius),
                    length - 0.02,
                )
            }
            Kind::Strokes(reach) => (Path::through(corners), if turn > 0 { 0.0 } else { reach }),
        };
        stop = at(reach, 0.0);
        if matches!(kind, Kind::Strokes(_)) {
            // The line through it is solid, even where the link is dashed.
            path.line([stop, next]);
            stop = next;
            items.push(Item::path(path).with_stroke(Some(line)));
        } else {
            let item = if part.hollow { Item::path(path) } else { Item::path(path).filled(fill) };
            items.push(item.with_stroke((part.hollow || fill != line.color).then_some(line)));
            if turn + 1 < parts.len() && !part.hollow {
                items.push(Item::path(Path::through([stop, next])).with_stroke(Some(line)));
            }
        }
        start = next;
    }
    route.splice(..after, [stop, base]);
    route.dedup();
    Some(items)
}

/// The length that an arrowhead can have at the start of a route.
fn fitted(route: &[Vector], wanted: f64) -> f64 {
    let offsets = || route.iter().map(|&at| at - route[0]).filter(|offset| offset.length() > 0.0);
    let way = offsets().next().unwrap_or_default().unit();
    let straight = offsets().take_while(|offset| offset.unit().dot(way) > STRAIGHT).last();
    let straight = straight.map(Vector::length).filter(|&length| length >= LEAST_SHARE * wanted);
    // A short link keeps room for a shaft and a second head.
    let reach = offsets().map(Vector::length).fold(0.0, f64::max);
    wanted.min(straight.unwrap_or(wanted)).min(0.45 * reach)
}
