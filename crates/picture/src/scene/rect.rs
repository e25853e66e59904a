//! Rectangles in picture coordinates.

use serde::Serialize;

use uncross_base::geometry::{Bounds, Size, Vector, xy};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn new(corner: Vector, width: f64, height: f64) -> Self {
        Self { x: corner.x, y: corner.y, width, height }
    }

    pub fn centred(centre: Vector, Size { width, height }: Size) -> Self {
        Self::new(centre - xy(width, height) * 0.5, width, height)
    }

    pub fn square(centre: Vector, radius: f64) -> Self {
        Self::new(centre, 0.0, 0.0).grown(radius)
    }

    /// The smallest rectangle that holds the points; an empty one at the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Vector>) -> Self {
        let bounds = Bounds::around(points);
        if bounds.low.x > bounds.high.x {
            return Self::default();
        }
        Self::new(bounds.low, bounds.size().x, bounds.size().y)
    }

    pub fn corner(self) -> Vector {
        xy(self.x, self.y)
    }

    /// Top left and bottom right.
    pub fn corners(self) -> [Vector; 2] {
        [self.corner(), xy(self.right(), self.bottom())]
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> Vector {
        xy(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    pub fn grown(self, margin: f64) -> Self {
        let corner = self.corner() - xy(margin, margin);
        Self::new(corner, self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    pub fn moved(self, by: Vector) -> Self {
        Self::new(self.corner() + by, self.width, self.height)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    pub fn contains(self, point: Vector) -> bool {
        self.nearest(point) == point
    }

    pub fn bounds(self) -> Bounds {
        let [low, high] = self.corners();
        Bounds { low, high }
    }

    pub fn is_entered_by(self, route: &[Vector]) -> bool {
        self.bounds().is_entered_by(route)
    }

    /// The point of the rectangle that is nearest to the given one.
    pub fn nearest(self, point: Vector) -> Vector {
        xy(point.x.max(self.x).min(self.right()), point.y.max(self.y).min(self.bottom()))
    }
}
