//! The room that nodes and lines keep around themselves.

use uncross_base::geometry::Vector;

/// Things up to this share of a cushion beyond it are listed, as they may soon be within.
pub(super) const LOOKAHEAD: f64 = 0.25;

/// An upright ellipse that nothing foreign may enter, within a cushion that pushes back gently.
#[derive(Clone, Copy, Debug)]
pub struct Exclusion {
    per_radius: Vector,
    per_cushion: f64,
    /// The push at the edge of the ellipse, in units of a link's tension.
    strength: f64,
}

/// Where something stands against an exclusion.
pub struct Intrusion {
    /// The unit vector that points out of the ellipse.
    pub outwards: Vector,
    /// 0 at the outside of the cushion, and 1 at the ellipse.
    pub depth: f64,
    /// The distance from the centre, in radii.
    pub distance: f64,
}

impl Exclusion {
    pub fn new(radii: Vector, cushion: f64, strength: f64) -> Self {
        let per_radius = Vector::new(1.0 / radii.x, 1.0 / radii.y);
        Self { per_radius, per_cushion: 1.0 / cushion, strength }
    }

    /// For a point relative to the centre.
    pub fn point(&self, offset: Vector) -> Intrusion {
        self.intrusion(offset.stretched(self.per_radius))
    }

    /// For a segment relative to the centre, with the share of the way along it that intrudes most.
    pub fn segment(&self, from: Vector, to: Vector) -> (Intrusion, f64) {
        let (nearest, share) =
            Vector::nearest_on(from.stretched(self.per_radius), to.stretched(self.per_radius));
        (self.intrusion(nearest), share)
    }

    fn intrusion(&self, in_radii: Vector) -> Intrusion {
        let normal = in_radii.stretched(self.per_radius);
        let (distance, per_length) = (in_radii.length(), 1.0 / normal.length());
        let gap = (distance - 1.0) * distance * per_length;
        Intrusion { outwards: normal * per_length, depth: 1.0 - gap * self.per_cushion, distance }
    }

    /// The force on an intruder, which grows without bound towards the centre, and its stiffness.
    pub fn push(&self, intrusion: &Intrusion) -> (f64, f64) {
        let depth = intrusion.depth.max(0.0);
        let scale = self.strength / intrusion.distance;
        let force = scale * depth * depth;
        // An intruder that is not quite there yet counts as stiff, or it would bounce in and out.
        let onset = 2.0 * scale * (intrusion.depth + 0.15).max(0.0) * self.per_cushion;
        (force, onset + force * self.per_radius.x.max(self.per_radius.y) / intrusion.distance)
    }
}

/// The radii of an ellipse around a box with rounded corners, a margin away from it.
pub(super) fn radii_around(size: Vector, margin: f64) -> Vector {
    const CORNER_CUT: f64 = 0.15;
    let half = size * 0.5;
    let radii = half + Vector::new(2.0 * margin, margin);
    let corner = Vector::new((half.x - CORNER_CUT) / radii.x, (half.y - CORNER_CUT) / radii.y);
    radii * corner.length().max(1.0)
}
