//! The coordinates of the space around a node, and routes through it.

use std::f64::consts::FRAC_PI_2;

use uncross_base::geometry::{Bounds, Vector, xy};

use super::{FIRST_TRACK, TOLERANCE};

/// The space around a box. A place in it is a position, measured clockwise along the ring's outer
/// edge from the top left, and a distance from the box.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub half: Vector,
    pub margin: f64,
}

impl Ring {
    /// For the top, right, bottom and left side: its first corner, its direction, and the positions
    /// of its two ends. A quarter circle follows each.
    fn sides(self) -> [(Vector, Vector, [f64; 2]); 4] {
        let (mut along, mut start) = (xy(1.0, 0.0), 0.0);
        [(); 4].map(|()| {
            let length = 2.0 * along.stretched(self.half).length();
            let side =
                (-(along.left() + along).stretched(self.half), along, [start, start + length]);
            (along, start) = (along.left(), start + length + FRAC_PI_2 * self.margin);
            side
        })
    }

    pub fn round(self) -> f64 {
        4.0 * (self.half.x + self.half.y + FRAC_PI_2 * self.margin)
    }

    pub fn first_track(self) -> f64 {
        FIRST_TRACK.min(0.65 * self.margin)
    }

    pub fn point(self, position: f64, distance: f64) -> Vector {
        let (position, sides) = (position.rem_euclid(self.round() + 1e-9), self.sides());
        let (corner, along, [start, end]) =
            sides[sides.partition_point(|it| it.2[0] <= position) - 1];
        let angle = (position - end).max(0.0) / self.margin.max(1e-9);
        let outward = (-along.left()).turned(Vector::at_angle(angle));
        corner + along * (position.min(end) - start) + outward * distance
    }

    /// A position near this one that is on a side, since all positions in a corner of the ring lead
    /// to one point of the box. Positions keep their order.
    pub fn on_side(self, position: f64) -> f64 {
        let corner = FRAC_PI_2 * self.margin;
        let within = (position + corner / 2.0).rem_euclid(self.round());
        let side = self
            .sides()
            .into_iter()
            .rfind(|side| side.2[0] <= within)
            .map_or([0.0; 2], |side| side.2);
        let share = (within - side[0]) / (side[1] - side[0] + corner);
        position + corner / 2.0 - within + side[0] + (side[1] - side[0]) * share
    }

    /// From the nearest point of the box.
    fn offset(self, point: Vector) -> Vector {
        point - Bounds::centred(Vector::ZERO, self.half * 2.0).nearest(point)
    }

    pub fn distance(self, point: Vector) -> f64 {
        self.offset(point).length()
    }

    /// Of a point outside the box.
    pub fn position(self, point: Vector) -> f64 {
        let offset = self.offset(point);
        let position = |(corner, along, [start, _]): (Vector, Vector, [f64; 2])| {
            let (out, on) = (-offset.dot(along.left()), offset.dot(along));
            (out > 0.0 && on >= 0.0).then(|| {
                start + (point - offset - corner).dot(along) + self.margin * libm::atan2(on, out)
            })
        };
        self.sides().into_iter().find_map(position).unwrap_or(0.0)
    }

    /// The stretches of the node's edge at which a port can be reached. One that touches no side is
    /// reached in line with it, from the left or the right.
    pub fn gates(self, port: Bounds, inset: f64) -> Vec<[f64; 2]> {
        let sides = self.sides().map(|(corner, along, [start, _])| {
            let [a, b] = [port.low, port.high].map(|at| (at - corner).dot(along));
            let depths = [port.low, port.high].map(|at| (at - corner).dot(along.left()));
            let inset = inset.min((a - b).abs() / 3.0);
            let touches = depths[0].min(depths[1]) < TOLERANCE;
            (touches, (a - b).abs(), [start + a.min(b) + inset, start + a.max(b) - inset])
        });
        // A port that is a stretch of one side touches two more with its ends.
        let longest = sides.iter().filter(|side| side.0).map(|side| side.1).fold(0.0, f64::max);
        let touched = sides.iter().filter(|side| side.0 && side.1 >= longest.min(TOLERANCE));
        let touched: Vec<_> = touched.map(|side| side.2).collect();
        if touched.is_empty() { vec![sides[1].2, sides[3].2] } else { touched }
    }

    /// The first point of a route that is beyond the ring for good, and where it gets there. A
    /// route that ends within the ring, on a frame close by, gets no further than its last point.
    pub fn exit(self, route: &[Vector], is_loop: bool) -> Option<(usize, Vector)> {
        let is_out = |point: &Vector| self.distance(*point) > self.margin;
        let out = match is_loop {
            true => route.iter().position(is_out)?,
            false => route.iter().rposition(|point| !is_out(point))? + 1,
        };
        if out == route.len() {
            let last = route[out - 1];
            return (self.distance(last) > TOLERANCE).then_some((out, last));
        }
        let (mut inside, mut outside) = (route[out.checked_sub(1)?], *route.get(out)?);
        for _ in 0..30 {
            let middle = inside.towards(outside, 0.5);
            *(if is_out(&middle) { &mut outside } else { &mut inside }) = middle;
        }
        Some((out, outside))
    }

    /// From the distance `outer` along a track to the box, with rounded corners.
    pub fn course(self, [from, to]: [f64; 2], [outer, track]: [f64; 2]) -> Vec<Vector> {
        const CORNER: f64 = 0.9;
        const STEP: f64 = 0.2;
        const CORNER_STEPS: u8 = 6;
        let reach = CORNER.min((to - from).abs() / 2.0).copysign(to - from);
        let corner = |[a, b, c]: [Vector; 3]| {
            let shares = (0..=CORNER_STEPS).map(|step| f64::from(step) / f64::from(CORNER_STEPS));
            shares.map(move |share| a.towards(b, share).towards(b.towards(c, share), share))
        };
        let (start, end) = (xy(from + reach, track), xy(to - reach, track));
        let steps = ((end.x - start.x).abs() / STEP).ceil();
        let run = (1..steps as usize).map(|step| start.towards(end, step as f64 / steps));
        let places = corner([xy(from, outer), xy(from, track), start])
            .chain(run)
            .chain(corner([end, xy(to, track), xy(to, 0.45 * track)]))
            .chain([xy(to, 0.0)]);
        let mut points: Vec<Vector> = Vec::new();
        for point in places.map(|at| self.point(at.x, at.y)) {
            if let [.., before, last] = points[..]
                && (last - before).cross(point - last).abs() < 1e-9
            {
                points.pop();
            }
            points.push(point);
        }
        points
    }
}
