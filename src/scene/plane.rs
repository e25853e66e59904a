//! Points and rectangles in picture coordinates.

use std::ops::{Add, Mul, Sub};

use serde::Serialize;

use crate::geometry::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Xy {
    pub x: f64,
    pub y: f64,
}

pub(crate) const fn xy(x: f64, y: f64) -> Xy {
    Xy { x, y }
}

impl Xy {
    pub fn at_angle(angle: f64) -> Self {
        xy(libm::cos(angle), libm::sin(angle))
    }

    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// Of length 1, unless it is zero.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-12))
    }

    /// A quarter turn clockwise on the page.
    pub fn turned(self) -> Self {
        xy(-self.y, self.x)
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }
}

impl Add for Xy {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Rect {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rect {
    pub fn new(corner: Xy, width: f64, height: f64) -> Self {
        Self { x: corner.x, y: corner.y, width, height }
    }

    pub fn centred(centre: Xy, Size { width, height }: Size) -> Self {
        Self::new(centre - xy(width, height) * 0.5, width, height)
    }

    pub fn square(centre: Xy, radius: f64) -> Self {
        Self::new(centre, 0.0, 0.0).grown(radius)
    }

    /// The smallest rectangle that holds the points; an empty one at the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Xy>) -> Self {
        let corners =
            points.into_iter().map(|point| (point, point)).reduce(|(low, high), (p, _)| {
                (xy(low.x.min(p.x), low.y.min(p.y)), xy(high.x.max(p.x), high.y.max(p.y)))
            });
        let (low, high) = corners.unwrap_or_default();
        Self::new(low, high.x - low.x, high.y - low.y)
    }

    pub fn corner(self) -> Xy {
        xy(self.x, self.y)
    }

    /// Top left and bottom right.
    pub fn corners(self) -> [Xy; 2] {
        [self.corner(), xy(self.right(), self.bottom())]
    }

    pub fn right(self) -> f64 {
        self.x + self.width
    }

    pub fn bottom(self) -> f64 {
        self.y + self.height
    }

    pub fn centre(self) -> Xy {
        xy(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub fn size(self) -> Size {
        Size { width: self.width, height: self.height }
    }

    pub fn grown(self, margin: f64) -> Self {
        let corner = self.corner() - xy(margin, margin);
        Self::new(corner, self.width + 2.0 * margin, self.height + 2.0 * margin)
    }

    pub fn moved(self, by: Xy) -> Self {
        Self::new(self.corner() + by, self.width, self.height)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.x < other.right()
            && other.x < self.right()
            && self.y < other.bottom()
            && other.y < self.bottom()
    }

    /// The point of the rectangle that is nearest to the given one.
    pub fn nearest(self, point: Xy) -> Xy {
        xy(point.x.max(self.x).min(self.right()), point.y.max(self.y).min(self.bottom()))
    }
}
