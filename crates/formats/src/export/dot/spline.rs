//! The `pos` of a link. DOT wants to be told where the tip of each arrowhead lies.

use super::ARROW_LENGTH;
use uncross_base::geometry::{Point, Vector};
use uncross_model::NodeShape::{self, *};

/// Halvings of a segment to find where it leaves an outline.
const HALVINGS: i32 = 30;

/// The size and shape of what a route ends in the middle of. A frame has no size here.
pub(super) type EndOutline = ([i64; 2], Option<NodeShape>);

/// A straight Bézier curve for each segment, from centre to centre. The nodes' shapes hide the
/// ends, so each arrowhead sits on a further curve, of no length, at its outline.
pub(super) fn spline(route: &[Point], arrows: [Option<EndOutline>; 2], font_size: f64) -> String {
    let mut route: Vec<Vector> = route.iter().map(|&point| point.into()).collect();
    let mut text = pair(route[0]);
    for &[start, end] in route.array_windows() {
        text += &format!(" {} {1} {1}", pair(start), pair(end));
    }
    for (tag, outline) in ["s", "e"].into_iter().zip(arrows) {
        if let Some((tip, way)) = outline.and_then(|outline| exit(&route, outline)) {
            let base = tip + way * (ARROW_LENGTH * font_size);
            text += &format!(";{tag},{} {1} {1} {1} {1}", pair(tip), pair(base));
        }
        route.reverse();
    }
    text
}

/// Where a route first leaves the outline that it starts in, and which way.
fn exit(route: &[Vector], ([width, height], shape): EndOutline) -> Option<(Vector, Vector)> {
    let holds = |point: Vector| {
        let offset = (point - route[0]) * 2.0;
        let [x, y] = [offset.x.abs() / width as f64, offset.y.abs() / height as f64];
        match shape {
            Some(Diamond) => x + y <= 1.0,
            Some(Ellipse | Circle | DoubleCircle | NodeShape::Point | FinalPoint) => {
                x * x + y * y <= 1.0
            }
            _ => x <= 1.0 && y <= 1.0,
        }
    };
    let &[inside, outside] = route.array_windows().find(|[_, end]| !holds(*end))?;
    let share = (1..=HALVINGS).fold(0.0, |share, halving| {
        let further = share + 0.5_f64.powi(halving);
        if holds(inside.towards(outside, further)) { further } else { share }
    });
    Some((inside.towards(outside, share), (outside - inside).unit()))
}

fn pair(point: Vector) -> String {
    let [x, y] = [point.x, 0.0 - point.y].map(|value| (value * 100.0).round() / 100.0);
    format!("{x},{y}")
}
