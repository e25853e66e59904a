//! Upright rectangles.

use super::{Area, Vector, xy};

/// The smallest upright rectangle around some points.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub low: Vector,
    pub high: Vector,
}

impl Bounds {
    pub fn around(points: impl IntoIterator<Item = Vector>) -> Self {
        let far = Vector::new(f64::INFINITY, f64::INFINITY);
        points.into_iter().fold(Self { low: far, high: -far }, |bounds, point| Self {
            low: bounds.low.lowest(point),
            high: bounds.high.highest(point),
        })
    }

    /// Nothing but the origin, if it was made around no points.
    pub fn or_origin(self) -> Self {
        if self.low.x > self.high.x { Self::default() } else { self }
    }

    pub fn at(top_left: Vector, size: Vector) -> Self {
        Self { low: top_left, high: top_left + size }
    }

    pub fn square(centre: Vector, radius: f64) -> Self {
        Self { low: centre, high: centre }.grown(radius)
    }

    pub fn centred(centre: Vector, size: Vector) -> Self {
        Self { low: centre - size * 0.5, high: centre + size * 0.5 }
    }

    pub fn size(self) -> Vector {
        self.high - self.low
    }

    pub fn width(self) -> f64 {
        self.size().x
    }

    pub fn height(self) -> f64 {
        self.size().y
    }

    pub fn longer_side(self) -> f64 {
        self.width().max(self.height())
    }

    pub fn corners(self) -> [Vector; 2] {
        [self.low, self.high]
    }

    pub fn moved(self, by: Vector) -> Self {
        Self { low: self.low + by, high: self.high + by }
    }

    /// Rectangles that only touch do not overlap.
    pub fn overlaps(self, Self { low, high }: Self) -> bool {
        self.low.x < high.x && low.x < self.high.x && self.low.y < high.y && low.y < self.high.y
    }

    pub fn centre(self) -> Vector {
        (self.low + self.high) * 0.5
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - xy(margin, margin), high: self.high + xy(margin, margin) }
    }

    /// The point of the rectangle that is nearest to the given one.
    pub fn nearest(self, point: Vector) -> Vector {
        point.highest(self.low).lowest(self.high)
    }

    pub fn contains(self, point: Vector) -> bool {
        self.nearest(point) == point
    }

    /// The shares of the way from one point to another at which it enters and leaves the rectangle.
    pub fn passage(self, from: Vector, to: Vector) -> Option<[f64; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        let Self { low, high } = self;
        for (start, end, low, high) in
            [(from.x, to.x, low.x, high.x), (from.y, to.y, low.y, high.y)]
        {
            let step = if end == start { f64::MIN_POSITIVE } else { end - start };
            let (one, other) = ((low - start) / step, (high - start) / step);
            (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
        }
        (enters < leaves).then_some([enters, leaves])
    }

    pub fn is_entered_by(self, route: &[Vector]) -> bool {
        route.windows(2).any(|step| self.passage(step[0], step[1]).is_some())
    }

    /// The part of a route from where it last leaves the rectangle. `None` if it ends inside, or is
    /// never inside.
    pub fn beyond(self, route: &[Vector]) -> Option<Vec<Vector>> {
        let mut steps = route.windows(2).enumerate().rev();
        let (step, [_, leaves]) =
            steps.find_map(|(index, step)| Some((index, self.passage(step[0], step[1])?)))?;
        let exit = route[step].towards(route[step + 1], leaves);
        (!self.contains(route[route.len() - 1])).then(|| [&[exit], &route[step + 1..]].concat())
    }
}

impl From<Area> for Bounds {
    fn from(area: Area) -> Self {
        let [left, top, width, height] = area.map(|length| length as f64);
        Self { low: xy(left, top), high: xy(left + width, top + height) }
    }
}
