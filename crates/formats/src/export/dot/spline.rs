//! The `pos` of a link.

use super::ARROW_LENGTH;
use uncross_base::geometry::Point;
use uncross_model::NodeShape;

/// Halvings of a segment to find where it leaves an outline.
const HALVINGS: usize = 30;

/// Where an arrowhead has its tip.
pub(super) struct EndOutline {
    pub centre: Point,
    pub size: [i64; 2],
    pub shape: NodeShape,
}

impl EndOutline {
    /// Other polygons are taken for their boxes.
    fn holds(&self, point: [f64; 2]) -> bool {
        let centre = upright(self.centre);
        let [x, y] = [0, 1].map(|axis| {
            2.0 * (point[axis] - centre[axis]).abs() / (self.size[axis] as f64).max(f64::EPSILON)
        });
        match self.shape {
            NodeShape::Diamond => x + y <= 1.0,
            NodeShape::Ellipse
            | NodeShape::Circle
            | NodeShape::DoubleCircle
            | NodeShape::Point
            | NodeShape::FinalPoint => x * x + y * y <= 1.0,
            _ => x.max(y) <= 1.0,
        }
    }
}

/// A straight Bézier curve for each segment, from centre to centre. The nodes' shapes hide the ends,
/// so each arrowhead sits on a further curve, of no length, at its outline.
pub(super) fn spline(route: &[Point], arrows: [Option<EndOutline>; 2], font_size: f64) -> String {
    let mut route: Vec<[f64; 2]> = route.iter().copied().map(upright).collect();
    let mut text = pair(route[0]);
    for &[start, end] in route.array_windows() {
        text += &format!(" {} {1} {1}", pair(start), pair(end));
    }
    for (tag, outline) in ["s", "e"].into_iter().zip(arrows) {
        if let Some([tip, base]) =
            outline.and_then(|outline| arrowhead(&route, &outline, font_size))
        {
            text += &format!(";{tag},{} {1} {1} {1} {1}", pair(tip), pair(base));
        }
        route.reverse();
    }
    text
}

/// The tip, where a route first leaves the outline that it starts in, and the base.
fn arrowhead(route: &[[f64; 2]], outline: &EndOutline, font_size: f64) -> Option<[[f64; 2]; 2]> {
    let &[inside, outside] =
        route.array_windows().find(|[start, end]| start != end && !outline.holds(*end))?;
    let step = [0, 1].map(|axis| outside[axis] - inside[axis]);
    let at = |share: f64| [0, 1].map(|axis| inside[axis] + share * step[axis]);
    let (mut tip, mut stride) = (0.0, 1.0);
    for _ in 0..HALVINGS {
        stride /= 2.0;
        if outline.holds(at(tip + stride)) {
            tip += stride;
        }
    }
    Some([tip, tip + ARROW_LENGTH * font_size / libm::hypot(step[0], step[1])].map(at))
}

fn upright(point: Point) -> [f64; 2] {
    [point.x as f64, -point.y as f64]
}

fn pair(point: [f64; 2]) -> String {
    let [x, y] = point.map(|value| (value * 100.0).round() / 100.0);
    format!("{x},{y}")
}
