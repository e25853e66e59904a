//! Exact predicates on straight pieces of routes.

use std::cmp::Ordering;

use uncross_base::geometry::Point;

/// A straight piece of a route. `start` comes before `end` by x, and then by y.
#[derive(Clone, Copy, Debug)]
pub(super) struct Segment {
    pub start: Point,
    pub end: Point,
    pub route: usize,
}

/// The point `numerator / denominator` of the way along a segment.
pub(super) struct Intersection {
    origin: Point,
    step: [i64; 2],
    numerator: i128,
    /// Positive.
    denominator: i128,
}

impl Segment {
    pub fn new(a: Point, b: Point, route: usize) -> Self {
        Self { start: a.min(b), end: a.max(b), route }
    }

    /// Positive for a point on the side of greater y, zero for one on the segment's line.
    pub fn side_of(&self, point: Point) -> i128 {
        cross(self.step(), step(self.start, point))
    }

    /// Orders by slope, with a vertical segment last.
    pub fn compare_slopes(&self, other: &Self) -> Ordering {
        0.cmp(&cross(self.step(), other.step()))
    }

    /// Where this segment passes from the low side of `upper` to its high side, if it does so
    /// strictly inside both.
    pub fn overtakes(&self, upper: &Self) -> Option<Intersection> {
        let (before, after) = (upper.side_of(self.start), upper.side_of(self.end));
        let crosses =
            before < 0 && after > 0 && self.side_of(upper.start) > 0 && self.side_of(upper.end) < 0;
        let (origin, numerator, denominator) = (self.start, -before, after - before);
        crosses.then(|| Intersection { origin, step: self.step(), numerator, denominator })
    }

    fn step(&self) -> [i64; 2] {
        step(self.start, self.end)
    }
}

impl Intersection {
    /// Orders by x, and then by y.
    pub fn compare(&self, point: Point) -> Ordering {
        let offset = step(self.origin, point);
        let along = |axis: usize| {
            (i128::from(self.step[axis]) * self.numerator)
                .cmp(&(i128::from(offset[axis]) * self.denominator))
        };
        along(0).then_with(|| along(1))
    }

    pub fn rounded(&self) -> [f64; 2] {
        let share = self.numerator as f64 / self.denominator as f64;
        let along = |origin: i64, step: i64| origin as f64 + step as f64 * share;
        [along(self.origin.x, self.step[0]), along(self.origin.y, self.step[1])]
    }
}

fn step(from: Point, to: Point) -> [i64; 2] {
    [to.x - from.x, to.y - from.y]
}

fn cross(a: [i64; 2], b: [i64; 2]) -> i128 {
    i128::from(a[0]) * i128::from(b[1]) - i128::from(a[1]) * i128::from(b[0])
}
