//! How readable a drawing is, from its coordinates alone.

use serde::Deserialize;

type Point = [f64; 2];

#[derive(Deserialize)]
pub struct Drawing {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
}

#[derive(Deserialize)]
pub struct Node {
    x: f64,
    y: f64,
}

#[derive(Deserialize)]
pub struct Link {
    points: Vec<Point>,
}

/// Lengths are shares of the distance that the nodes would have if spread evenly over the drawing's
/// rectangle, and at most 1. Angles are in degrees.
#[derive(Clone, Copy)]
pub struct Readability {
    /// The least distance between two nodes.
    pub spacing: f64,
    /// The least distance from a node to a link of others.
    pub clearance: f64,
    /// 95% of crossings are at least this wide.
    pub angle: f64,
    /// 95% of bends turn at most this much.
    pub turn: f64,
}

struct Segment {
    /// From left to right.
    ends: [Point; 2],
    /// The places of its link's two nodes.
    nodes: [Point; 2],
}

impl Readability {
    pub fn of(drawing: &Drawing) -> Self {
        let mut places: Vec<Point> = drawing.nodes.iter().map(|node| [node.x, node.y]).collect();
        places.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let all = || places.iter().chain(drawing.links.iter().flat_map(|link| &link.points));
        let side = |axis: usize| {
            all().map(|p| p[axis]).fold(0.0, f64::max)
                - all().map(|p| p[axis]).fold(f64::MAX, f64::min)
        };
        let unit = (side(0) * side(1) / places.len() as f64).sqrt();
        let within = |left: f64, right: f64| {
            &places[places.partition_point(|p| p[0] < left - unit)
                ..places.partition_point(|p| p[0] <= right + unit)]
        };

        let segments = segments(drawing);
        let gaps = places.iter().flat_map(|&a| {
            within(a[0], a[0]).iter().filter(move |&&b| a != b).map(move |&b| length(step(a, b)))
        });
        let clearances = segments.iter().flat_map(|segment| {
            let near = within(segment.ends[0][0], segment.ends[1][0]).iter();
            near.filter(|place| !segment.nodes.contains(place))
                .map(|&place| segment.distance_to(place))
        });
        let turns = drawing.links.iter().flat_map(|link| link.points.windows(3));
        Self {
            spacing: gaps.fold(unit, f64::min) / unit,
            clearance: clearances.fold(unit, f64::min) / unit,
            angle: percentile(crossing_angles(&segments), 0.05).unwrap_or(90.0),
            turn: percentile(
                turns.map(|p| angle(step(p[0], p[1]), step(p[1], p[2]))).collect(),
                0.95,
            )
            .unwrap_or(0.0),
        }
    }

    pub fn worst(self, other: Self) -> Self {
        Self {
            spacing: self.spacing.min(other.spacing),
            clearance: self.clearance.min(other.clearance),
            angle: self.angle.min(other.angle),
            turn: self.turn.max(other.turn),
        }
    }
}

/// Ordered by their left ends.
fn segments(drawing: &Drawing) -> Vec<Segment> {
    let mut segments = Vec::new();
    for Link { points } in &drawing.links {
        let nodes = [points[0], points[points.len() - 1]];
        let ends = points.windows(2).map(|p| if p[0] < p[1] { [p[0], p[1]] } else { [p[1], p[0]] });
        segments.extend(ends.map(|ends| Segment { ends, nodes }));
    }
    segments.sort_by(|a, b| a.ends[0][0].total_cmp(&b.ends[0][0]));
    segments
}

/// Where two links cross at a bend, each pair of segments that meets there counts.
fn crossing_angles(segments: &[Segment]) -> Vec<f64> {
    let mut angles = Vec::new();
    for (rank, a) in segments.iter().enumerate() {
        for b in segments[rank + 1..].iter().take_while(|b| b.ends[0][0] <= a.ends[1][0]) {
            let share_a_node =
                a.ends.iter().any(|end| a.nodes.contains(end) && b.ends.contains(end));
            if a.nodes != b.nodes && !share_a_node && a.is_reached_by(b) && b.is_reached_by(a) {
                let angle = angle(a.along(), b.along());
                angles.push(angle.min(180.0 - angle));
            }
        }
    }
    angles
}

impl Segment {
    fn along(&self) -> Point {
        step(self.ends[0], self.ends[1])
    }

    /// Whether the other segment reaches this one's line.
    fn is_reached_by(&self, other: &Self) -> bool {
        let [first, second] = other.ends.map(|end| cross(self.along(), step(self.ends[0], end)));
        first * second <= 0.0 && first != second
    }

    fn distance_to(&self, point: Point) -> f64 {
        let (along, offset) = (self.along(), step(self.ends[0], point));
        let share = (dot(along, offset) / dot(along, along)).clamp(0.0, 1.0);
        length(step(along.map(|part| part * share), offset))
    }
}

fn percentile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    values.get((share * values.len().saturating_sub(1) as f64) as usize).copied()
}

fn step(from: Point, to: Point) -> Point {
    [to[0] - from[0], to[1] - from[1]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Point, b: Point) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn length(a: Point) -> f64 {
    dot(a, a).sqrt()
}

fn angle(a: Point, b: Point) -> f64 {
    cross(a, b).abs().atan2(dot(a, b)).to_degrees()
}
