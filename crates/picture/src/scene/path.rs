//! Lines and curves.

use tiny_skia::PathSegment;
use uncross_base::geometry::{Bounds, Vector, xy};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path(pub Vec<PathStep>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathStep {
    Move(Vector),
    Line(Vector),
    Quad(Vector, Vector),
    Cubic(Vector, Vector, Vector),
    Close,
}

impl Path {
    pub fn line(&mut self, points: impl IntoIterator<Item = Vector>) {
        let mut points = points.into_iter();
        self.0.extend(points.next().map(PathStep::Move));
        self.0.extend(points.map(PathStep::Line));
    }

    pub fn through(points: impl IntoIterator<Item = Vector>) -> Self {
        let mut path = Self::default();
        path.line(points);
        path
    }

    pub fn polygon(points: impl IntoIterator<Item = Vector>) -> Self {
        let mut path = Self::through(points);
        path.0.push(PathStep::Close);
        path
    }

    /// The outline of a glyph, set at `origin` in a size.
    pub fn of_glyph(outline: &tiny_skia::Path, origin: Vector, size: f64) -> Self {
        let at = |point: tiny_skia::Point| origin + xy(point.x.into(), point.y.into()) * size;
        let steps = outline.segments().map(|segment| match segment {
            PathSegment::MoveTo(to) => PathStep::Move(at(to)),
            PathSegment::LineTo(to) => PathStep::Line(at(to)),
            PathSegment::QuadTo(pull, to) => PathStep::Quad(at(pull), at(to)),
            PathSegment::CubicTo(a, b, to) => PathStep::Cubic(at(a), at(b), at(to)),
            PathSegment::Close => PathStep::Close,
        });
        Self(steps.collect())
    }

    /// A line so short that a stroke makes it a disc: a fifth of the bytes of a circle.
    pub fn dot(&mut self, centre: Vector) {
        self.line([centre, centre + xy(0.02, 0.0)]);
    }

    /// A box whose corners are quarter circles.
    pub fn rounded(area: Bounds, radius: f64) -> Self {
        let [low, high] = area.corners();
        let mut heading = xy(radius, 0.0);
        let mut path = Self(vec![PathStep::Move(low + heading)]);
        for corner in [xy(high.x, low.y), high, xy(low.x, high.y), low] {
            path.0.push(PathStep::Line(corner - heading));
            path.arc(corner - heading, corner, corner + heading.left());
            heading = heading.left();
        }
        path.0.push(PathStep::Close);
        path
    }

    /// Continues from `from` with the quarter of an ellipse whose tangents meet at `corner`.
    pub fn arc(&mut self, from: Vector, corner: Vector, to: Vector) {
        /// How far along its tangents a cubic curve pulls to follow a quarter circle.
        const PULL: f64 = 0.5523;
        self.0.push(PathStep::Cubic(from.towards(corner, PULL), to.towards(corner, PULL), to));
    }

    /// Points along it, close enough to stand for its curves.
    pub fn flattened(&self) -> Vec<Vector> {
        const STEPS: u8 = 10;
        let mut points: Vec<Vector> = Vec::new();
        for segment in &self.0 {
            let from = points.last().copied().unwrap_or_default();
            let shares = (1..=STEPS).map(|step| f64::from(step) / f64::from(STEPS));
            let quad = |a: Vector, b: Vector, c, t| a.towards(b, t).towards(b.towards(c, t), t);
            match *segment {
                PathStep::Move(to) | PathStep::Line(to) => points.push(to),
                PathStep::Quad(pull, to) => points.extend(shares.map(|t| quad(from, pull, to, t))),
                PathStep::Cubic(a, b, to) => {
                    points.extend(shares.map(|t| quad(from, a, b, t).towards(quad(a, b, to, t), t)))
                }
                PathStep::Close => {}
            }
        }
        points
    }

    pub(crate) fn transform(&mut self, map: impl Fn(Vector) -> Vector) {
        for segment in &mut self.0 {
            *segment = match *segment {
                PathStep::Move(to) => PathStep::Move(map(to)),
                PathStep::Line(to) => PathStep::Line(map(to)),
                PathStep::Quad(pull, to) => PathStep::Quad(map(pull), map(to)),
                PathStep::Cubic(a, b, to) => PathStep::Cubic(map(a), map(b), map(to)),
                PathStep::Close => PathStep::Close,
            };
        }
    }
}
