//! Routes links through the triangles of a drawing, by fewest crossings and then least length.
//!
//! The planarization knows no coordinates, so of two routes with equal crossings it may have chosen
//! one that goes far around. Dijkstra's algorithm over the triangles finds the shorter one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::iter::successors;

use super::triangulation::Triangulation;
use crate::curved::index::{Id, LinkId, Side, Vertex};
use uncross_base::geometry::Vector;
use uncross_base::sort::CompactSort;

/// A new route must be shorter than this share of the old one, although it is not yet pulled taut.
const WORTHWHILE: f64 = 0.9;
/// Triangles that all searches together may visit, per triangle of the drawing.
const WORK_PER_TRIANGLE: u64 = 12;
/// To save a crossing, a link of an earlier drawing may become this many times as long.
const LONGEST_DETOUR: f64 = 2.5;

/// The best route into a triangle.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub crossings: usize,
    pub length: f64,
    pub place: Vector,
    /// The side by which it leaves the triangle before.
    gate: Option<Side>,
}

/// The best route into each triangle that was reached, and the gate that led to the goal.
type Explored = (HashMap<usize, Arrival>, Option<Side>);

/// The most crossings that a route may have, and the length that it must stay below.
type Limits = (usize, f64);
const NO_LIMITS: Limits = (usize::MAX, f64::INFINITY);

impl Triangulation {
    /// Gives each link that goes a long way round a shorter route with no more crossings, if any.
    pub fn shorten_detours(&mut self) {
        let detour = |(link, path): (LinkId, &Vec<Vertex>)| {
            (WORTHWHILE * self.length_of(path) - self.length_of(&self.ends[link]), link)
        };
        let mut detours = Vec::from_iter(self.paths().entries().map(detour));
        detours.retain(|detour| detour.0 > 1.0);
        detours.compact_sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut work_left = WORK_PER_TRIANGLE * self.mesh.triangle_limit() as u64 + 10_000;
        for (_, link) in detours {
            let path = self.path(link);
            let most = (self.crossings_on(&path), WORTHWHILE * self.length_of(&path));
            self.route(link, &path, most, &mut work_left);
        }
    }

    /// Gives each link a route with fewer crossings, if one is not much longer.
    pub fn save_crossings(&mut self) {
        let mut work_left = 10 * WORK_PER_TRIANGLE * self.mesh.triangle_limit() as u64 + 1_000_000;
        let mut has_gained = true;
        while std::mem::take(&mut has_gained) {
            for (link, _) in self.paths().entries().filter(|(_, path)| path.len() > 2) {
                let path = self.path(link);
                if let Some(fewer) = self.crossings_on(&path).checked_sub(1) {
                    let most = (fewer, LONGEST_DETOUR * self.length_of(&path));
                    has_gained |= self.route(link, &path, most, &mut work_left).is_some();
                }
            }
        }
    }

    /// Draws a link that has no route yet.
    pub fn add_link(&mut self, link: LinkId) -> Option<()> {
        self.route(link, &[], NO_LIMITS, &mut { u64::MAX })
    }

    /// The best route from a vertex into each triangle.
    pub fn routes_from(&self, start: Vertex) -> HashMap<usize, Arrival> {
        self.explore([start, Vertex::NONE], LinkId::NONE, NO_LIMITS, &mut { u64::MAX }).0
    }

    fn crossings_on(&self, path: &[Vertex]) -> usize {
        path[1..path.len() - 1].iter().filter(|&&vertex| self.is_crossing(vertex)).count()
    }

    /// Where a route passes through an edge: half way, or near the drawing if it leads to the
    /// frame.
    fn passage(&self, side: Side) -> f64 {
        let near = (2.0 / self.along(side).length()).min(0.5);
        match self.mesh.ends(side).map(|end| self.is_frame(end)) {
            [false, true] => near,
            [true, false] => 1.0 - near,
            _ => 0.5,
        }
    }

    /// Dijkstra's search of the triangles, until it enters one with the second end as a corner.
    fn explore(&self, ends: [Vertex; 2], link: LinkId, most: Limits, work: &mut u64) -> Explored {
        let [start, goal] = ends;
        let is_near = |at: &Arrival| at.length + (self.places[goal] - at.place).length() < most.1;
        let admits = |at: &Arrival| goal == Vertex::NONE || at.crossings <= most.0 && is_near(at);
        let mesh = &self.mesh;
        let through = |from: Arrival, gate: Side| {
            let place = self.places[mesh.origin(gate)] + self.along(gate) * self.passage(gate);
            let crossings = from.crossings + usize::from(mesh.link(gate).unwrap_or(link) != link);
            let length = from.length + (place - from.place).length();
            Arrival { crossings, length, place, gate: Some(gate) }
        };
        let offer = |from: Arrival, gate: Side| {
            let (ends, next) = (mesh.ends(gate), through(from, gate));
            let is_open = !ends.contains(&goal) && !ends.iter().all(|&end| self.is_frame(end));
            // Lengths order as their bits do.
            let cost = Reverse((next.crossings, next.length.to_bits(), gate));
            (is_open && admits(&next)).then_some(cost)
        };
        let home = Arrival { crossings: 0, length: 0.0, place: self.places[start], gate: None };
        let mut reached: HashMap<_, _> = mesh.fan(start).map(|it| (it.triangle(), home)).collect();
        let exits = mesh.fan(start).flat_map(|side| offer(home, side.next()));
        let mut queue = BinaryHeap::from_iter(exits);
        while let Some(Reverse((_, _, gate))) = queue.pop().filter(|_| *work > 0) {
            *work -= 1;
            let entry = mesh.twin(gate);
            if !reached.contains_key(&entry.triangle()) {
                let arrival = through(reached[&gate.triangle()], gate);
                reached.insert(entry.triangle(), arrival);
                if mesh.apex(entry) == goal {
                    return (reached, Some(gate));
                }
                queue.extend(entry.rim()[1..].iter().flat_map(|&exit| offer(arrival, exit)));
            }
        }
        (reached, None)
    }

    /// Replaces a link's path by the best one within a number of crossings and a length, if any.
    fn route(&mut self, link: LinkId, old: &[Vertex], most: Limits, work: &mut u64) -> Option<()> {
        let ends @ [start, goal] = self.ends[link];
        let mut path = vec![start];
        match self.mesh.side_between(start, goal) {
            Some(direct) if self.mesh.link(direct).is_none() => {}
            Some(taken) if old.is_empty() => path.push(self.add_within(taken, self.middle(taken))),
            _ => {
                let (reached, last) = self.explore(ends, link, most, work);
                let gates = successors(Some(last?), |gate| reached[&gate.triangle()].gate);
                let gates: Vec<_> = gates.map(|gate| self.corners(gate)).collect();
                let is_roomy = |&[a, b, _]: &[Vertex; 3]| self.can_split(self.mesh.edge(a, b), 1e4);
                if !old.is_empty() && !gates.iter().all(is_roomy) {
                    return None;
                }
                self.mark(old, None);
                // Each new vertex is joined to the apexes beside it, and so to the one before.
                for &[from, to, _] in gates.iter().rev() {
                    let gate = self.mesh.edge(from, to);
                    path.push(self.split(gate, self.passage(gate)));
                }
            }
        }
        if path.len() == 1 {
            self.mark(old, None);
        }
        path.push(goal);
        self.mark(&path, Some(link));
        for &vertex in old.iter().filter(|vertex| !ends.contains(vertex)) {
            if self.mesh.segments(vertex).next().is_none() {
                self.remove(vertex);
            }
        }
        Some(())
    }

    fn mark(&mut self, path: &[Vertex], link: Option<LinkId>) {
        path.windows(2).for_each(|to| self.mesh.set_link(self.mesh.edge(to[0], to[1]), link));
    }
}
