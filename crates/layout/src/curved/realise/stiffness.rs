//! How a point gives way to a force.

use uncross_base::geometry::Vector;

/// A symmetric 2 × 2 matrix: how hard a point is held in each direction.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Stiffness {
    xx: f64,
    xy: f64,
    yy: f64,
}

impl Stiffness {
    pub fn add_even(&mut self, amount: f64) {
        self.xx += amount;
        self.yy += amount;
    }

    pub fn add_along(&mut self, direction: Vector, amount: f64) {
        self.xx += amount * direction.x * direction.x;
        self.xy += amount * direction.x * direction.y;
        self.yy += amount * direction.y * direction.y;
    }

    pub fn total(self) -> f64 {
        self.xx + self.yy
    }

    /// How far a force moves the point.
    pub fn give(self, force: Vector) -> Vector {
        // The nudge keeps the determinant positive when one direction outweighs the other vastly.
        let nudge = 1e-9 * (self.xx + self.yy);
        let (xx, yy) = (self.xx + nudge, self.yy + nudge);
        Vector::new(yy * force.x - self.xy * force.y, xx * force.y - self.xy * force.x)
            * (1.0 / (xx * yy - self.xy * self.xy))
    }
}
