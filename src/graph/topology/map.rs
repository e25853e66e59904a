//! A drawing without coordinates: the plane graph in which every crossing is a vertex.

use crate::graph::planarity::NONE;

/// The origin of a dart that starts at a crossing.
const CROSSING: u32 = NONE - 1;

/// One direction of a segment, which is the part of an edge between two vertices or crossings.
/// Darts `d` and `d ^ 1` are the two directions of one segment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Dart {
    /// The dart that follows on the boundary of `face`.
    pub next: u32,
    previous: u32,
    pub face: u32,
    origin: u32,
    pub edge: u32,
    pub weight: u32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Face {
    pub dart: u32,
    pub size: u32,
}

/// Edited in place, and always connected. A corner of a face is named by the dart that leaves it.
#[derive(Clone, Debug, Default)]
pub(super) struct Map {
    pub darts: Vec<Dart>,
    pub faces: Vec<Face>,
    /// A dart out of each vertex, or `NONE` for a vertex that is not drawn.
    exits: Vec<u32>,
    free_segments: Vec<u32>,
    free_faces: Vec<u32>,
    /// For each edge, the summed weights of the edges that cross it.
    pub load: Vec<u32>,
    /// Each crossing counts as the product of its edges' weights.
    pub crossings: u64,
}

/// An edge as the map knows it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strand {
    pub edge: u32,
    pub weight: u32,
}

impl Map {
    /// The drawing of a connected plane graph, given each vertex's edges in cyclic order.
    pub fn new(graph: &super::reduce::Core, rotations: &[Vec<u32>]) -> Self {
        let edge_count = graph.edges.len();
        let mut map = Self {
            exits: vec![NONE; rotations.len()],
            load: vec![0; edge_count],
            ..Self::default()
        };
        let mut segments = vec![NONE; edge_count];
        for (vertex, rotation) in (0..).zip(rotations) {
            let mut leaving = |&edge: &u32| {
                let (ends, segment) = (graph.edges[edge as usize], &mut segments[edge as usize]);
                if *segment == NONE {
                    *segment = map.new_segment(graph.strand(edge), ends, [NONE; 2]);
                }
                *segment + u32::from(ends[1] == vertex)
            };
            let around: Vec<u32> = rotation.iter().map(&mut leaving).collect();
            for (&dart, &after) in around.iter().zip(around.iter().cycle().skip(1)) {
                map.link(dart ^ 1, after);
                map.exits[vertex as usize] = dart;
            }
        }
        for dart in 0..map.darts.len() as u32 {
            if map.dart(dart).face == NONE {
                map.new_face(dart);
            }
        }
        map
    }

    pub fn dart(&self, dart: u32) -> &Dart {
        &self.darts[dart as usize]
    }

    fn dart_mut(&mut self, dart: u32) -> &mut Dart {
        &mut self.darts[dart as usize]
    }

    pub fn has(&self, vertex: u32) -> bool {
        self.exits[vertex as usize] != NONE
    }

    /// The darts out of a drawn vertex, in cyclic order.
    pub fn around(&self, vertex: u32) -> impl Iterator<Item = u32> {
        let first = self.exits[vertex as usize];
        std::iter::successors(Some(first), move |&dart| {
            Some(self.dart(dart ^ 1).next).filter(|&next| next != first)
        })
    }

    /// The dart that carries on the same edge, if this one ends at a crossing.
    pub fn onward(&self, dart: u32) -> Option<u32> {
        (self.dart(dart ^ 1).origin == CROSSING).then(|| self.dart(self.dart(dart).next ^ 1).next)
    }

    /// Erases a vertex and its edges. What is left must be connected.
    pub fn erase_vertex(&mut self, vertex: u32) {
        while self.has(vertex) {
            self.erase_edge(self.exits[vertex as usize]);
        }
    }

    /// Erases the edge that leaves a vertex by `dart`.
    pub fn erase_edge(&mut self, mut dart: u32) {
        let erased = *self.dart(dart);
        let mut onward = self.onward(dart);
        self.erase_segment(dart);
        while let Some(next) = onward {
            dart = next;
            let crossed = self.dart(dart ^ 1).next;
            onward = self.onward(dart);
            self.erase_segment(dart);
            self.dissolve_crossing(crossed, erased);
        }
    }

    fn erase_segment(&mut self, dart: u32) {
        let (forth, back) = (*self.dart(dart), *self.dart(dart ^ 1));
        let mut face = forth.face;
        if forth.face != back.face {
            let size = |face: u32| self.faces[face as usize].size;
            let (small, large) = if size(forth.face) < size(back.face) {
                (dart, back.face)
            } else {
                (dart ^ 1, forth.face)
            };
            self.free_faces.push(self.dart(small).face);
            self.faces[large as usize].size += self.paint(small, large);
            face = large;
        }
        let face = &mut self.faces[face as usize];
        face.size -= 2;
        face.dart = if forth.next == dart ^ 1 { back.next } else { forth.next };
        for (leaving, gone, after) in [(dart, forth, back.next), (dart ^ 1, back, forth.next)] {
            self.link(gone.previous, after);
            if let Some(exit) = self.exits.get_mut(gone.origin as usize) {
                *exit = if after == leaving { NONE } else { after };
            }
        }
        self.free_segments.push(dart & !1);
    }

    /// Joins the two segments that are left at a crossing, one of which leaves it by `gone`.
    fn dissolve_crossing(&mut self, gone: u32, erased: Dart) {
        let (forth, back) = (*self.dart(gone), *self.dart(gone ^ 1));
        let kept = forth.previous;
        self.link(kept, forth.next);
        self.link(back.previous, kept ^ 1);
        if forth.next == gone ^ 1 {
            self.link(kept, kept ^ 1);
        }
        self.dart_mut(kept ^ 1).origin = back.origin;
        if let Some(exit) = self.exits.get_mut(back.origin as usize) {
            *exit = kept ^ 1;
        }
        for (face, dart) in [(forth.face, kept), (back.face, kept ^ 1)] {
            let face = &mut self.faces[face as usize];
            *face = Face { dart, size: face.size - 1 };
        }
        self.free_segments.push(gone & !1);
        self.load[forth.edge as usize] -= erased.weight;
        self.load[erased.edge as usize] -= forth.weight;
        self.crossings -= u64::from(forth.weight) * u64::from(erased.weight);
    }

    /// Puts a crossing with `strand` on a segment. Gives the crossing's corners in the face of
    /// `dart` and in the face beyond.
    pub fn cut(&mut self, dart: u32, strand: Strand) -> [u32; 2] {
        let (forth, back) = (*self.dart(dart), *self.dart(dart ^ 1));
        let crossed = Strand { edge: forth.edge, weight: forth.weight };
        let rest = self.new_segment(crossed, [CROSSING, back.origin], [forth.face, back.face]);
        // A route never crosses a segment with one face on both sides, so neither end is a leaf.
        self.link(rest, forth.next);
        self.link(back.previous, rest ^ 1);
        self.link(dart, rest);
        self.link(rest ^ 1, dart ^ 1);
        self.dart_mut(dart ^ 1).origin = CROSSING;
        if let Some(exit) = self.exits.get_mut(back.origin as usize) {
            *exit = rest ^ 1;
        }
        self.faces[forth.face as usize].size += 1;
        self.faces[back.face as usize].size += 1;
        self.load[forth.edge as usize] += strand.weight;
        self.load[strand.edge as usize] += forth.weight;
        self.crossings += u64::from(forth.weight) * u64::from(strand.weight);
        [rest, dart ^ 1]
    }

    /// Joins two corners of a face by a segment. Gives the face that this splits off.
    pub fn join(&mut self, from: u32, to: u32, strand: Strand) -> u32 {
        let (start, end) = (*self.dart(from), *self.dart(to));
        let dart = self.new_segment(strand, [start.origin, end.origin], [start.face; 2]);
        self.link(start.previous, dart);
        self.link(dart, to);
        self.link(end.previous, dart ^ 1);
        self.link(dart ^ 1, from);
        // Walking both sides in step finds the smaller one at its own cost.
        let (mut left, mut right) = (to, from);
        while left != dart && right != dart ^ 1 {
            (left, right) = (self.dart(left).next, self.dart(right).next);
        }
        let small = if left == dart { dart } else { dart ^ 1 };
        let split = self.new_face(small);
        let size = self.faces[start.face as usize].size + 2 - self.faces[split as usize].size;
        self.faces[start.face as usize] = Face { dart: small ^ 1, size };
        split
    }

    /// Draws a new vertex in a face, joined to the corner `from`.
    pub fn sprout(&mut self, from: u32, vertex: u32, strand: Strand) {
        let start = *self.dart(from);
        let dart = self.new_segment(strand, [start.origin, vertex], [start.face; 2]);
        self.link(start.previous, dart);
        self.link(dart, dart ^ 1);
        self.link(dart ^ 1, from);
        self.faces[start.face as usize].size += 2;
        self.exits[vertex as usize] = dart ^ 1;
    }

    fn link(&mut self, dart: u32, next: u32) {
        self.dart_mut(dart).next = next;
        self.dart_mut(next).previous = dart;
    }

    fn new_segment(&mut self, strand: Strand, origins: [u32; 2], faces: [u32; 2]) -> u32 {
        let dart = self.free_segments.pop().unwrap_or_else(|| {
            self.darts.extend([Dart::default(); 2]);
            self.darts.len() as u32 - 2
        });
        let Strand { edge, weight } = strand;
        for side in 0..2 {
            let (origin, face) = (origins[side], faces[side]);
            self.darts[dart as usize + side] =
                Dart { next: NONE, previous: NONE, face, origin, edge, weight };
        }
        dart
    }

    fn new_face(&mut self, dart: u32) -> u32 {
        let face = self.free_faces.pop().unwrap_or_else(|| {
            self.faces.push(Face::default());
            self.faces.len() as u32 - 1
        });
        self.faces[face as usize] = Face { dart, size: self.paint(dart, face) };
        face
    }

    /// Gives every dart of a boundary to `face`, and counts them.
    fn paint(&mut self, first: u32, face: u32) -> u32 {
        let (mut dart, mut size) = (first, 0);
        loop {
            let painted = self.dart_mut(dart);
            painted.face = face;
            (dart, size) = (painted.next, size + 1);
            if dart == first {
                return size;
            }
        }
    }
}
