//! Adds points and straight segments to a triangulation.

use super::mesh::Mesh;
use super::start::FRAME_DISTANCE;
use super::triangulation::Triangulation;
use crate::curved::index::{Id, IndexVec, LinkId, Side, Vertex};
use uncross_base::geometry::{Vector, double_area, xy};

/// How far from the drawing something new is put when it lies outside, in the drawing's units.
const OUTSIDE: f64 = 8.0;

impl Triangulation {
    /// Nothing but a frame far around a box at the origin. The nodes are yet to be added.
    pub fn empty(size: Vector, node_count: usize, ends: IndexVec<LinkId, [Vertex; 2]>) -> Self {
        let triangles = [[0, 1, 2], [0, 2, 3], [1, 0, 3], [1, 3, 2]].map(|ends| ends.map(Vertex));
        let far = FRAME_DISTANCE * (size.length() + 10.0 * OUTSIDE);
        let corners = [xy(far, 0.0), xy(0.0, far), xy(-far, 0.0), xy(0.0, -far)];
        let (mesh, places) = (Mesh::new(&triangles, [].into_iter()), corners.into_iter().collect());
        let mut drawing = Self { mesh, places, first_loop: node_count, ends, ..Self::default() };
        drawing.reserve(node_count, 0);
        drawing
    }

    /// Adds the nodes that have a place, to an empty triangulation.
    pub fn add_nodes(&mut self, places: impl Iterator<Item = (Vertex, Vector)>) -> Option<()> {
        // The frame's diagonal would never be flipped, so it is cut while the nodes go in.
        let scaffold = self.split(Side(2), 0.49);
        let mut last = scaffold;
        for (node, place) in places {
            let vertex = self.add_point(last, place)?;
            self.assign(vertex, node);
            last = node;
        }
        self.remove(scaffold);
        Some(())
    }

    /// Makes room among the numbers for further nodes, and for texts.
    pub fn reserve(&mut self, nodes: usize, texts: usize) {
        let (first, count) = (self.node_count, nodes + texts);
        self.mesh.reserve(Vertex::at(first), count);
        self.places.splice(first..first, vec![Vector::ZERO; count]);
        (self.node_count, self.box_count) = (first + nodes, first + count);
        self.frame.0 += count as u32;
    }

    /// Makes a vertex the one that a number was reserved for.
    pub fn assign(&mut self, vertex: Vertex, reserved: Vertex) {
        self.mesh.rename(vertex, reserved);
        self.places[reserved] = self.places[vertex];
    }

    /// Adds a vertex within the triangle of `side`.
    pub fn add_within(&mut self, side: Side, place: Vector) -> Vertex {
        let vertex = self.mesh.split_triangle(side);
        self.put(vertex, place)
    }

    /// The middle of a triangle, or a point near the drawing if the triangle reaches the frame.
    pub fn middle(&self, side: Side) -> Vector {
        let corners = self.corners(side);
        let inner = corners.into_iter().filter(|&corner| !self.is_frame(corner));
        let near = inner.map(|corner| self.places[corner]).next().unwrap_or_default();
        let corners = corners.map(|corner| match self.is_frame(corner) {
            true => near + (self.places[corner] - near).unit() * (3.0 * OUTSIDE),
            false => self.places[corner],
        });
        (corners[0] + corners[1] + corners[2]) * (1.0 / 3.0)
    }

    /// Adds a vertex, finding its triangle by a straight walk from another. This and `connect` fail
    /// only where rounding hides which side of an edge a point is on.
    pub fn add_point(&mut self, from: Vertex, place: Vector) -> Option<Vertex> {
        let mut side = self.facing(from, place)?;
        for _ in 0..self.mesh.triangle_limit() {
            let [a, b, c] = self.triangle(side);
            if double_area(a, b, place) > 0.0 {
                if double_area(b, c, place).min(double_area(c, a, place)) <= 0.0 {
                    return None;
                }
                let vertex = self.add_within(side, place);
                self.even_out_from(self.mesh.fan(vertex).map(Side::next).collect());
                return Some(vertex);
            }
            let beyond = self.mesh.twin(side);
            let apex = self.places[self.mesh.apex(beyond)];
            let is_left = double_area(self.places[from], place, apex) > 0.0;
            side = if is_left { beyond.next() } else { beyond.previous() };
        }
        None
    }

    /// Draws a straight stretch of a link, with a crossing wherever it meets another. It also fails
    /// where the link would meet itself, or lie on another.
    pub fn connect(&mut self, mut from: Vertex, to: Vertex, link: LinkId) -> Option<()> {
        let (goal, mut bends) = (self.places[to], Vec::new());
        while self.mesh.side_between(from, to).is_none() {
            let gate = self.facing(from, goal)?;
            if self.mesh.link(gate) == Some(link) || !self.can_split(gate, 1e-3) {
                return None;
            }
            let [a, b, start] = self.triangle(gate);
            let [right, left] = [a, b].map(|end| double_area(start, goal, end).abs());
            let is_crossing = self.mesh.link(gate).is_some();
            let next = self.split(gate, (right / (right + left)).clamp(1e-4, 1.0 - 1e-4));
            self.mesh.set_link(self.mesh.side_between(from, next)?, Some(link));
            bends.extend((!is_crossing).then_some(next));
            from = next;
        }
        let last = self.mesh.side_between(from, to).filter(|&it| self.mesh.link(it).is_none())?;
        self.mesh.set_link(last, Some(link));
        bends.into_iter().for_each(|bend| self.remove(bend));
        Some(())
    }

    /// The far side of the triangle at `from` that lies towards `goal`.
    pub fn facing(&self, from: Vertex, goal: Vector) -> Option<Side> {
        let is_towards = |&spoke: &Side| {
            let [start, right, left] = self.triangle(spoke);
            double_area(start, right, goal) >= 0.0 && double_area(start, goal, left) > 0.0
        };
        self.mesh.fan(from).find(is_towards).map(Side::next)
    }
}
