//! Arithmetic in the plane, in floating point that is the same on every processor.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vector {
    pub x: f64,
    pub y: f64,
}

/// Short for the many literal points of a picture.
pub const fn xy(x: f64, y: f64) -> Vector {
    Vector::new(x, y)
}

impl Vector {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn at_angle(angle: f64) -> Self {
        Self::new(libm::cos(angle), libm::sin(angle))
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn square(self) -> f64 {
        self.dot(self)
    }

    pub fn length(self) -> f64 {
        self.square().sqrt()
    }

    /// Of length 1, unless it is zero.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(f64::MIN_POSITIVE))
    }

    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self + (other - self) * share
    }

    /// A quarter turn in the direction of rising angles, which is clockwise on the page.
    pub fn left(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// Turned by the angle of the unit vector `by`.
    pub fn turned(self, by: Self) -> Self {
        self * by.x + self.left() * by.y
    }

    /// Multiplied axis by axis.
    pub fn stretched(self, by: Self) -> Self {
        Self::new(self.x * by.x, self.y * by.y)
    }

    pub fn lowest(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub fn highest(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    /// The turn from this direction to the other, in -π..π, to within a tenth of a degree. The
    /// exact arc tangent would take most of the time of a relaxation step.
    pub fn angle_to(self, other: Self) -> f64 {
        let (along, across) = (self.dot(other), self.cross(other));
        let (x, y) = (along.abs(), across.abs());
        let ratio = x.min(y) / x.max(y).max(f64::MIN_POSITIVE);
        let octant = ratio * (FRAC_PI_4 + (1.0 - ratio) * (0.2447 + 0.0663 * ratio));
        let quadrant = if y > x { FRAC_PI_2 - octant } else { octant };
        (if along < 0.0 { PI - quadrant } else { quadrant }).copysign(across)
    }

    /// The point of the segment that is nearest to the origin, and its share of the way along.
    pub fn nearest_on(from: Self, to: Self) -> (Self, f64) {
        let along = to - from;
        let share = (-from.dot(along) / along.square()).clamp(0.0, 1.0);
        (from + along * share, share)
    }
}

/// Twice the area; positive if the corners run in the direction of rising angles.
pub fn double_area(a: Vector, b: Vector, c: Vector) -> f64 {
    (b - a).cross(c - a)
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vector {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vector {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f64> for Vector {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_angle_is_within_a_tenth_of_a_degree() {
        for degrees in -179..180 {
            let angle = f64::from(degrees).to_radians();
            let found = Vector::at_angle(1.0).angle_to(Vector::at_angle(1.0 + angle) * 7.0);
            assert!((found - angle).abs() < 0.1_f64.to_radians(), "{degrees}");
        }
    }
}
