//! A drawing without coordinates: the combinatorial map in which every crossing is a vertex.

use super::journal::Journaled;
use super::weighted::{Core, WeightedEdge};
use crate::curved::index::{Dart, Edge, Face, Id, Vertex, ring};

/// The origin of a dart that starts at a crossing.
const CROSSING: Vertex = Vertex(u32::MAX - 1);

/// Drawing and later erasing a segment takes as long as looking at this many darts.
const SEGMENT_WORK: u64 = 14;

/// One direction of a segment, which is the part of an edge between two vertices or crossings.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct DartRecord {
    /// The dart that follows on the boundary of `face`.
    pub next: Dart,
    previous: Dart,
    pub face: Face,
    origin: Vertex,
    pub line: WeightedEdge,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FaceRecord {
    pub dart: Dart,
    pub size: u32,
}

/// Edited in place, and always connected. A corner of a face is named by the dart that leaves it.
#[derive(Clone, Debug, Default)]
pub(super) struct PlanarMap {
    pub darts: Journaled<Dart, DartRecord>,
    pub faces: Journaled<Face, FaceRecord>,
    /// A dart out of each vertex that is drawn.
    exits: Journaled<Vertex, Dart>,
    free_segments: Vec<Dart>,
    free_faces: Vec<Face>,
    /// For each edge, the summed weights of the edges that cross it.
    pub load: Journaled<Edge, u32>,
    /// Each crossing counts as the product of its edges' weights.
    pub crossings: u64,
    /// Grows with the time that edits have taken, in the unit of `DualPaths::work`.
    pub work: u64,
}

/// What a map needs, beside its journals, to go back to an earlier state.
pub(super) struct Checkpoint(Vec<Dart>, Vec<Face>, u64);

impl PlanarMap {
    /// Each segment is an edge of the core and its two ends: vertices, and after them crossings.
    /// `rotations` has the darts out of each of those. `None` unless that is a drawing in the
    /// plane.
    pub fn new(
        core: &Core,
        segments: impl IntoIterator<Item = (Edge, [Vertex; 2])>,
        rotations: impl Iterator<Item = Vec<Dart>>,
    ) -> Option<Self> {
        let mut map = Self {
            exits: Journaled::filled(core.vertex_count, Dart::NONE),
            load: Journaled::filled(core.edges.len(), 0),
            ..Self::default()
        };
        let origin = |end: Vertex| if end.index() < core.vertex_count { end } else { CROSSING };
        for (edge, ends) in segments {
            map.new_segment(core.weighted(edge), ends.map(origin), [Face::NONE; 2]);
        }
        for around in rotations.filter(|around| !around.is_empty()) {
            let origin = map.darts[around[0]].origin;
            for (&dart, &after) in around.iter().zip(around.iter().cycle().skip(1)) {
                map.link(dart.twin(), after);
                map.set_exit(origin, dart);
            }
            if origin == CROSSING {
                map.count_crossing(map.darts[around[0]].line, map.darts[around[1]].line);
            }
        }
        for dart in (0..map.darts.len()).map(Dart::at) {
            if map.darts[dart].face == Face::NONE {
                map.new_face(dart);
            }
        }
        map.validate().ok().map(|()| map)
    }

    /// Names the first rule of a drawing that it breaks.
    pub fn validate(&self) -> Result<(), &'static str> {
        let mut is_free = vec![false; self.darts.len() / 2];
        self.free_segments.iter().for_each(|dart| is_free[dart.edge()] = true);
        let mut crossing_darts = 0;
        for dart in (0..self.darts.len()).map(Dart::at).filter(|dart| !is_free[dart.edge()]) {
            let (own, next) = (self.darts[dart], self.darts[self.darts[dart].next]);
            if next.previous != dart || next.face != own.face {
                return Err("a boundary is broken");
            }
            let onward = self.onward(dart);
            if onward.is_some_and(|onward| self.darts[onward].line.edge != own.line.edge) {
                return Err("edges touch");
            }
            crossing_darts += usize::from(onward.is_some());
        }
        let vertices = self.exits.iter().filter(|&&exit| exit != Dart::NONE).count();
        let faces = self.faces.len() - self.free_faces.len();
        let segments = is_free.len() - self.free_segments.len();
        let is_plane = vertices + crossing_darts / 4 + faces == segments + 2;
        if is_plane { Ok(()) } else { Err("Euler's formula fails") }
    }

    pub fn has(&self, vertex: Vertex) -> bool {
        self.exits[vertex] != Dart::NONE
    }

    /// The darts out of a drawn vertex, in cyclic order.
    pub fn around(&self, vertex: Vertex) -> impl Iterator<Item = Dart> {
        ring(self.exits[vertex], |dart| self.darts[dart.twin()].next)
    }

    /// The darts of a corner's face, from that corner on.
    pub fn boundary(&self, corner: Dart) -> impl Iterator<Item = Dart> {
        ring(corner, |dart| self.darts[dart].next)
    }

    /// A corner at `vertex` in the same face as `corner`. Either the vertex or the face may be
    /// huge, so this goes round both in step.
    pub fn corner_at(&self, vertex: Vertex, corner: Dart) -> Option<Dart> {
        let face = self.darts[corner].face;
        let mut darts = self.around(vertex).zip(self.boundary(corner)).flat_map(<[Dart; 2]>::from);
        darts.find(|&dart| self.darts[dart].face == face && self.darts[dart].origin == vertex)
    }

    /// The dart that carries on the same edge, if this one ends at a crossing.
    pub fn onward(&self, dart: Dart) -> Option<Dart> {
        let beyond = || self.darts[self.darts[dart].next.twin()].next;
        (self.darts[dart.twin()].origin == CROSSING).then(beyond)
    }

    /// Starts changes that `settle` may take back.
    pub fn checkpoint(&mut self) -> Checkpoint {
        self.darts.begin();
        self.faces.begin();
        self.exits.begin();
        self.load.begin();
        self.work += self.free_segments.len() as u64 / 16;
        Checkpoint(self.free_segments.clone(), self.free_faces.clone(), self.crossings)
    }

    pub fn settle(&mut self, checkpoint: Checkpoint, keep: bool) {
        self.darts.end(keep);
        self.faces.end(keep);
        self.exits.end(keep);
        self.load.end(keep);
        if !keep {
            Checkpoint(self.free_segments, self.free_faces, self.crossings) = checkpoint;
        }
    }

    /// Erases a vertex and its edges. Stops half way, with `None`, rather than disconnect the map.
    pub fn erase_vertex(&mut self, vertex: Vertex) -> Option<()> {
        while self.has(vertex) {
            let dart = self.exits[vertex];
            let erased = self.darts[dart].line;
            let mut onward = self.erase_segment(dart)?;
            while let Some(dart) = onward {
                let crossed = self.darts[dart.twin()].next;
                onward = self.erase_segment(dart)?;
                self.dissolve_crossing(crossed, erased);
            }
        }
        Some(())
    }

    /// Gives the dart that carries on the edge, if any.
    fn erase_segment(&mut self, dart: Dart) -> Option<Option<Dart>> {
        let onward = self.onward(dart);
        let (forth, back) = (self.darts[dart], self.darts[dart.twin()]);
        let mut face = forth.face;
        if forth.face != back.face {
            let is_smaller = self.faces[forth.face].size < self.faces[back.face].size;
            let small = if is_smaller { dart } else { dart.twin() };
            face = self.darts[small.twin()].face;
            self.free_faces.push(self.darts[small].face);
            self.faces[face].size += self.paint(small, face);
        } else if back.next != dart {
            return None;
        }
        let face = &mut self.faces[face];
        face.size -= 2;
        face.dart = forth.next;
        for (leaving, gone, after) in [(dart, forth, back.next), (dart.twin(), back, forth.next)] {
            self.link(gone.previous, after);
            self.set_exit(gone.origin, if after == leaving { Dart::NONE } else { after });
        }
        self.free_segments.push(Dart(dart.0 & !1));
        Some(onward)
    }

    /// Joins the two segments that are left at a crossing, one of which leaves it by `gone`.
    fn dissolve_crossing(&mut self, gone: Dart, erased: WeightedEdge) {
        let (forth, back) = (self.darts[gone], self.darts[gone.twin()]);
        let kept = forth.previous;
        self.link(kept, forth.next);
        self.link(back.previous, kept.twin());
        if forth.next == gone.twin() {
            self.link(kept, kept.twin());
        }
        self.darts[kept.twin()].origin = back.origin;
        self.set_exit(back.origin, kept.twin());
        for (face, dart) in [(forth.face, kept), (back.face, kept.twin())] {
            let face = &mut self.faces[face];
            *face = FaceRecord { dart, size: face.size - 1 };
        }
        self.free_segments.push(Dart(gone.0 & !1));
        self.load[forth.line.edge] -= erased.weight;
        self.load[erased.edge] -= forth.line.weight;
        self.crossings -= u64::from(forth.line.weight) * u64::from(erased.weight);
    }

    /// Puts a crossing with `line` on a segment. Gives the crossing's corners in the face of
    /// `dart` and in the face beyond.
    pub fn cut(&mut self, dart: Dart, line: WeightedEdge) -> [Dart; 2] {
        let (forth, back) = (self.darts[dart], self.darts[dart.twin()]);
        let crossed = forth.line;
        let rest = self.new_segment(crossed, [CROSSING, back.origin], [forth.face, back.face]);
        // A route never crosses a segment with one face on both sides, so neither end is a leaf.
        self.link(rest, forth.next);
        self.link(back.previous, rest.twin());
        self.link(dart, rest);
        self.link(rest.twin(), dart.twin());
        self.darts[dart.twin()].origin = CROSSING;
        self.set_exit(back.origin, rest.twin());
        self.faces[forth.face].size += 1;
        self.faces[back.face].size += 1;
        self.count_crossing(crossed, line);
        [rest, dart.twin()]
    }

    fn count_crossing(&mut self, first: WeightedEdge, second: WeightedEdge) {
        self.load[first.edge] += second.weight;
        self.load[second.edge] += first.weight;
        self.crossings += u64::from(first.weight) * u64::from(second.weight);
    }

    /// Joins two corners of a face by a segment. Gives the face that this splits off.
    pub fn join(&mut self, from: Dart, to: Dart, line: WeightedEdge) -> Face {
        let (start, end) = (self.darts[from], self.darts[to]);
        let dart = self.new_segment(line, [start.origin, end.origin], [start.face; 2]);
        self.link(start.previous, dart);
        self.link(dart, to);
        self.link(end.previous, dart.twin());
        self.link(dart.twin(), from);
        // Walking both sides in step finds the smaller one at its own cost.
        let (mut left, mut right) = (to, from);
        while left != dart && right != dart.twin() {
            (left, right) = (self.darts[left].next, self.darts[right].next);
        }
        let small = if left == dart { dart } else { dart.twin() };
        let split = self.new_face(small);
        let size = self.faces[start.face].size + 2 - self.faces[split].size;
        self.faces[start.face] = FaceRecord { dart: small.twin(), size };
        split
    }

    /// Draws a new vertex in a face, joined to the corner `from`.
    pub fn sprout(&mut self, from: Dart, vertex: Vertex, line: WeightedEdge) {
        let start = self.darts[from];
        let dart = self.new_segment(line, [start.origin, vertex], [start.face; 2]);
        self.link(start.previous, dart);
        self.link(dart, dart.twin());
        self.link(dart.twin(), from);
        self.faces[start.face].size += 2;
        self.exits[vertex] = dart.twin();
    }

    fn set_exit(&mut self, origin: Vertex, dart: Dart) {
        if origin != CROSSING {
            self.exits[origin] = dart;
        }
    }

    #[inline(always)]
    fn link(&mut self, dart: Dart, next: Dart) {
        self.darts[dart].next = next;
        self.darts[next].previous = dart;
    }

    fn new_segment(&mut self, line: WeightedEdge, origins: [Vertex; 2], faces: [Face; 2]) -> Dart {
        let dart = self.free_segments.pop().unwrap_or_else(|| {
            self.darts.add(DartRecord::default());
            self.darts.add(DartRecord::default()).twin()
        });
        self.work += SEGMENT_WORK;
        for (side, dart) in [dart, dart.twin()].into_iter().enumerate() {
            let (origin, face) = (origins[side], faces[side]);
            self.darts[dart] = DartRecord { next: dart, previous: dart, face, origin, line };
        }
        dart
    }

    fn new_face(&mut self, dart: Dart) -> Face {
        let face = self.free_faces.pop().unwrap_or_else(|| self.faces.add(FaceRecord::default()));
        let size = self.paint(dart, face);
        self.faces[face] = FaceRecord { dart, size };
        face
    }

    /// Gives every dart of a boundary to `face`, and counts them.
    fn paint(&mut self, first: Dart, face: Face) -> u32 {
        let (mut dart, mut size) = (first, 0);
        loop {
            let painted = &mut self.darts[dart];
            painted.face = face;
            (dart, size) = (painted.next, size + 1);
            if dart == first {
                self.work += u64::from(size);
                return size;
            }
        }
    }
}
