//! The first coordinates of a picture: a triangulation spread evenly over a disc.
//!
//! Edges are collapsed until only the rim is left, which lies on a circle. They are then restored
//! level by level, while every vertex moves to make its triangles regular and of the area due to
//! them. No triangle is ever inverted, and since coarse levels settle the large shapes, the time is
//! linear. (Tutte's method is no use here: its resolution is exponential.)

use std::f64::consts::{PI, TAU};

use super::index::{Key, Side, Table, Vertex};
use super::mesh::{Collapse, Mesh};
use super::vector::{Stiffness, Vector, double_area};

/// Each level has at least this many sweeps, and small levels, which are cheap, have more.
const LEAST_SWEEPS: usize = 4;
const MOST_SWEEPS: usize = 30;
const OVER_RELAXATION: f64 = 1.5;
/// A step goes at most this share of the way to where a triangle would invert.
const CAUTION: f64 = 0.6;

struct Disc {
    /// Closed to a sphere by one vertex, `outside`, that is joined to the whole rim.
    mesh: Mesh,
    outside: Vertex,
    on_rim: Table<Vertex, bool>,
    places: Table<Vertex, Vector>,
    /// Twice the area due to each triangle.
    due: Vec<f64>,
}

/// Places the vertices of `triangles` within a circle about the origin. `rim` is their boundary,
/// by falling angle, and `areas` is the room that each vertex should get.
pub(super) fn spread(
    triangles: &[[Vertex; 3]],
    rim: &[Vertex],
    areas: &Table<Vertex, f64>,
) -> Table<Vertex, Vector> {
    let mut disc = Disc::new(triangles, rim, areas);
    let mut levels = Vec::new();
    while let level @ [_, ..] = disc.coarsen().as_slice() {
        levels.push(level.to_vec());
    }
    let mut count = rim.len();
    disc.settle(MOST_SWEEPS);
    for level in levels.iter().rev() {
        level.iter().rev().for_each(|&collapse| disc.restore(collapse));
        count += level.len();
        disc.settle((2 * areas.len() / count + 2).clamp(LEAST_SWEEPS, MOST_SWEEPS));
    }
    disc.places.pop();
    disc.places
}

impl Disc {
    fn new(triangles: &[[Vertex; 3]], rim: &[Vertex], areas: &Table<Vertex, f64>) -> Self {
        let outside = Vertex::at(areas.len());
        let cap = (0..rim.len()).map(|i| [rim[i], rim[(i + 1) % rim.len()], outside]);
        let sphere: Vec<_> = triangles.iter().copied().chain(cap).collect();
        let mesh = Mesh::new(&sphere, std::iter::empty());

        let mut due = vec![0.0; sphere.len()];
        for (vertex, area) in areas.entries() {
            // Half goes by the vertex and half by the triangle, or those around hubs would starve.
            let share = area / mesh.fan(vertex).count() as f64 + area / 6.0;
            mesh.fan(vertex).for_each(|side| due[side.triangle()] += share);
        }
        let radius = (due[..triangles.len()].iter().sum::<f64>() / 2.0 / PI).sqrt();
        let mut places = Table::filled(areas.len() + 1, Vector::ZERO);
        let mut on_rim = Table::filled(areas.len() + 1, false);
        for (index, &vertex) in rim.iter().enumerate() {
            places[vertex] = Vector::at_angle(-TAU * index as f64 / rim.len() as f64) * radius;
            on_rim[vertex] = true;
        }
        Self { mesh, outside, on_rim, places, due }
    }

    /// Collapses inner vertices that are not neighbours, those with the least area around them first.
    fn coarsen(&mut self) -> Vec<Collapse> {
        let mut around: Table<Vertex, f64> = Table::filled(self.places.len(), 0.0);
        for vertex in self.mesh.vertices() {
            around[vertex] = self.mesh.fan(vertex).map(|side| self.due[side.triangle()]).sum();
        }
        let is_inner = |&vertex: &Vertex| !self.on_rim[vertex] && vertex != self.outside;
        let mut inner: Vec<Vertex> = self.mesh.vertices().filter(is_inner).collect();
        inner.sort_by(|&a, &b| around[a].total_cmp(&around[b]));
        inner.truncate(inner.len().div_ceil(2));

        // For each vertex, the last candidate that it was a neighbour of.
        let mut beside: Table<Vertex, Vertex> = Table::filled(self.places.len(), self.outside);
        let mut locked: Table<Vertex, bool> = Table::filled(self.places.len(), false);
        let mut level = Vec::new();
        for vertex in inner {
            if locked[vertex] {
                continue;
            }
            let mesh = &self.mesh;
            let mut fan: Vec<Side> = mesh.fan(vertex).collect();
            fan.iter().for_each(|&side| beside[mesh.target(side)] = vertex);
            fan.sort_by(|&a, &b| around[mesh.target(a)].total_cmp(&around[mesh.target(b)]));
            let shares_two = |&&side: &&Side| {
                mesh.fan(mesh.target(side))
                    .filter(|&onward| beside[mesh.target(onward)] == vertex)
                    .count()
                    == 2
            };
            let side = *fan.iter().find(shares_two).expect("a ring has a vertex without a chord");
            fan.iter().for_each(|&side| locked[mesh.target(side)] = true);
            self.hand_over_area(side, 1.0);
            level.push(self.mesh.collapse(side));
        }
        level
    }

    /// Shares the area of the two triangles at `side` among the others around its origin, or with a
    /// negative sign takes it back.
    fn hand_over_area(&mut self, side: Side, sign: f64) {
        let lost = [side.triangle(), self.mesh.twin(side).triangle()];
        let heirs = || {
            self.mesh.fan(self.mesh.origin(side)).map(Side::triangle).filter(|t| !lost.contains(t))
        };
        let share = sign * (self.due[lost[0]] + self.due[lost[1]]) / heirs().count() as f64;
        heirs().for_each(|triangle| self.due[triangle] += share);
    }

    fn restore(&mut self, collapse: Collapse) {
        let Collapse { side, removed, kept } = collapse;
        self.mesh.restore(collapse);
        self.hand_over_area(side, -1.0);

        // The vertex leaves the one it was merged with in a direction that opens both new triangles.
        let from = self.places[kept];
        let [left, right] =
            [side, self.mesh.twin(side)].map(|half| self.places[self.mesh.apex(half)] - from);
        let direction = (left.unit() - right.unit()).left();
        self.places[removed] = from;
        let reach = self.reach(removed, direction);
        self.places[removed] = from + direction * (0.5 * reach);
        for _ in 0..3 {
            self.improve(removed, 1.0);
        }
    }

    fn settle(&mut self, sweeps: usize) {
        let vertices: Vec<Vertex> =
            self.mesh.vertices().filter(|&vertex| vertex != self.outside).collect();
        for _ in 0..sweeps {
            vertices.iter().for_each(|&vertex| self.improve(vertex, OVER_RELAXATION));
        }
    }

    /// The far corners of each triangle around a vertex, relative to it, and the triangle's due.
    fn ring(&self, vertex: Vertex) -> impl Iterator<Item = (Vector, Vector, f64)> {
        let from = self.places[vertex];
        self.mesh.fan(vertex).filter_map(move |side| {
            let (a, b) = (self.mesh.target(side), self.mesh.apex(side));
            (a != self.outside && b != self.outside)
                .then(|| (self.places[a] - from, self.places[b] - from, self.due[side.triangle()]))
        })
    }

    /// The multiple of `step` at which a triangle around the vertex would invert.
    fn reach(&self, vertex: Vertex, step: Vector) -> f64 {
        let closing = self.ring(vertex).map(|(a, b, _)| (a.cross(b), step.cross(b - a)));
        closing
            .filter(|&(_, rate)| rate > 0.0)
            .fold(f64::INFINITY, |reach, (area, rate)| reach.min(area / rate))
    }

    /// A Newton step on the symmetric Dirichlet energy: the sum of a triangle's squared sides,
    /// times 1 + (due / area)².
    fn improve(&mut self, vertex: Vertex, boost: f64) {
        let (mut force, mut stiffness) = (Vector::ZERO, Stiffness::default());
        for (a, b, due) in self.ring(vertex) {
            let (squares, per_area) =
                (a.square() + b.square() + (b - a).square(), 1.0 / a.cross(b));
            let squeeze = (due * per_area).powi(2);
            let opening = (b - a).left() * per_area;
            force += (a + b) * (2.0 * (1.0 + squeeze)) + opening * (2.0 * squares * squeeze);
            stiffness.add_even(4.0 * (1.0 + squeeze));
            stiffness.add_along(opening, 6.0 * squares * squeeze);
        }
        if self.on_rim[vertex] {
            return self.slide(vertex, force, stiffness);
        }
        let step = stiffness.give(force);
        let step = step * boost.min(CAUTION * self.reach(vertex, step));
        if step.square().is_finite() {
            self.places[vertex] += step;
        }
    }

    /// Moves a vertex of the rim along the circle, keeping well away from its neighbours there.
    fn slide(&mut self, vertex: Vertex, force: Vector, stiffness: Stiffness) {
        let from = self.places[vertex];
        let tangent = from.left().unit();
        let step = tangent * (force.dot(tangent) / stiffness.along(tangent));
        let to =
            (from + step * CAUTION.min(CAUTION * self.reach(vertex, step))).unit() * from.length();
        let out = self.mesh.fan(vertex).find(|&side| self.mesh.target(side) == self.outside);
        let out = out.expect("the rim is joined to the outside");
        let [behind, ahead] =
            [out, self.mesh.twin(out)].map(|side| self.places[self.mesh.apex(side)]);
        let bulge = |place| double_area(ahead, place, behind);
        let is_central = bulge(to) >= bulge(from)
            || bulge(to) > 0.1 * (ahead - behind).length().powi(3) / (8.0 * from.length());
        let keeps_area =
            self.ring(vertex).all(|(a, b, _)| double_area(to - from, a, b) > 0.3 * a.cross(b));
        if is_central && keeps_area {
            self.places[vertex] = to;
        }
    }
}
