//! Shortest paths in the dual graph: the weight that a route from one face to another must cross.

use super::map::PlanarMap;
use crate::curved::index::{Dart, Face, Id, IndexVec, Vertex};
use uncross_base::limits;

/// More than any route weighs, since a network has fewer links than half of this.
pub(super) const FAR: u32 = 1 << 20;
const _: () = assert!(limits::LINKS.most < FAR as usize / 2);

/// The part of a face's boundary from one dart up to another. From a dart to itself it is the
/// whole.
type Boundary = [Dart; 2];

/// Dijkstra's search of the dual graph, one distance at a time. Nearly all edges weigh 1, so it is
/// a breadth-first search with a waiting list for the few others.
#[derive(Clone, Debug, Default)]
pub(super) struct DualPaths {
    /// Distances plus `zero`. Exact up to `level`; beyond it, too large.
    marks: IndexVec<Face, u32>,
    /// Falls by `FAR` with each search, so that the marks of earlier ones need no clearing.
    zero: u32,
    /// The first `end` entries are the faces within `level`, nearest first, each without the dart
    /// by which it was entered.
    queue: Vec<Boundary>,
    /// Where the faces at `level` begin.
    front: usize,
    end: usize,
    /// Darts behind heavy edges, each with the mark that it gave its face.
    waiting: Vec<(Dart, u32)>,
    /// What is left to walk of the faces at `level`.
    cursors: Vec<Boundary>,
    pub level: u32,
    /// Darts looked at so far: the unit of all budgets.
    pub work: u64,
}

impl DualPaths {
    /// Starts from the faces of these darts.
    pub fn start(&mut self, map: &PlanarMap, sources: impl Iterator<Item = Dart>) {
        self.zero = self.zero.checked_sub(FAR).unwrap_or_else(|| {
            self.marks.fill(u32::MAX);
            u32::MAX - FAR
        });
        (self.front, self.end, self.level) = (0, 0, 0);
        self.waiting.clear();
        self.make_room(map.faces.len());
        if self.cursors.len() <= map.darts.len() {
            self.cursors.resize(2 * map.darts.len(), Boundary::default());
        }
        for dart in sources {
            let mark = std::mem::replace(&mut self.marks[map.darts[dart].face], self.zero);
            self.queue[self.end] = [dart; 2];
            self.end += usize::from(mark != self.zero);
            self.work += 1;
        }
    }

    /// Starts from all faces that touch a vertex.
    pub fn start_at_vertex(&mut self, map: &PlanarMap, vertex: Vertex) {
        self.start(map, map.around(vertex));
    }

    pub fn distance(&self, face: Face) -> u32 {
        self.marks[face] - self.zero
    }

    pub fn reached(&self, map: &PlanarMap) -> impl Iterator<Item = Face> {
        self.queue[..self.end].iter().map(|&[dart, _]| map.darts[dart].face)
    }

    /// The darts of a corner's face across which a shortest route to the source leads.
    pub fn ways_down(&self, map: &PlanarMap, corner: Dart) -> impl Iterator<Item = Dart> {
        let distance = self.distance(map.darts[corner].face);
        map.boundary(corner).filter(move |&dart| {
            let beyond = self.distance(map.darts[dart.twin()].face);
            beyond.saturating_add(map.darts[dart].line.weight) == distance
        })
    }

    /// Records the distance of a face that has just been split off another.
    pub fn settle(&mut self, face: Face, distance: u32) {
        self.make_room(face.index() + 1);
        self.marks[face] = self.zero + distance;
    }

    fn make_room(&mut self, face_count: usize) {
        // One entry is written past the end of the queue.
        if self.queue.len() <= face_count {
            self.marks.resize(2 * face_count, u32::MAX);
            self.queue.resize(2 * face_count, Boundary::default());
        }
    }

    pub fn spread_to(&mut self, map: &PlanarMap, limit: u32) {
        while self.level < limit && self.advance(map) {}
    }

    /// Reaches the faces at the next distance. False once all faces have been reached.
    pub fn advance(&mut self, map: &PlanarMap) -> bool {
        let (segments, marks) = (map.darts.as_chunks::<2>().0, self.marks.as_mut_slice());
        let (here, queue, mut end) = (self.zero + self.level, &mut self.queue[..], self.end);
        let (cursors, mut count) = (&mut self.cursors[..], self.end - self.front);
        cursors[..count].copy_from_slice(&queue[self.front..end]);
        // All faces are walked in step, one dart each in turn. Unlike one walk after another, this
        // has no branch to mispredict, and its loads from memory overlap.
        let mut done = 0;
        while done < count {
            let [dart, stop] = cursors[done];
            let (segment, side) = (&segments[dart.edge()], dart.index() % 2);
            let (near, far) = (&segment[side], &segment[1 - side]);
            cursors[count] = [near.next, stop];
            (done, count) = (done + 1, count + usize::from(near.next != stop));
            let known = &mut marks[far.face.index()];
            if near.line.weight == 1 {
                queue[end] = [far.next, dart.twin()];
                end += usize::from(here + 1 < *known);
                *known = (here + 1).min(*known);
            } else if here + near.line.weight < *known {
                *known = here + near.line.weight;
                self.waiting.push((dart.twin(), *known));
            }
        }
        self.waiting.retain(|&(dart, mark)| {
            let is_current = marks[map.darts[dart].face.index()] == mark;
            if is_current && mark == here + 1 {
                queue[end] = [map.darts[dart].next, dart];
                end += 1;
            }
            is_current && mark > here + 1
        });
        self.work +=
            (1 + done + self.end - self.front + self.waiting.len()) as u64 * cache_penalty(map);
        (self.front, self.end, self.level) = (self.end, end, self.level + 1);
        self.front < self.end || !self.waiting.is_empty()
    }
}

/// How many times longer a step takes in a map that outgrows the processor's caches: twice from
/// 12,000 crossings on, four times from 250,000.
fn cache_penalty(map: &PlanarMap) -> u64 {
    u64::from(1 + (1 + (map.darts.len() >> 14)).ilog2() / 2)
}
