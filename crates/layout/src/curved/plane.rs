//! The planarized graph: what the search hands to the layout.

use std::collections::HashSet;

use super::index::{Dart, Face, Id, IndexVec, LinkId, Vertex, ring};

/// One part of the network as a connected, simple graph with an embedding in the plane. Its first
/// vertices are the nodes; the rest are crossings and bends.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PlaneGraph {
    pub node_count: usize,
    /// The vertices along each link. Their steps, link by link, are the edges.
    pub paths: IndexVec<LinkId, Vec<Vertex>>,
    pub embedding: Embedding,
}

/// The order of the darts around each vertex. A dart also names a corner: the one between it and
/// the dart after it, which lies in the face on its left.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Embedding {
    pub vertex_count: usize,
    pub origin: IndexVec<Dart, Vertex>,
    pub after: IndexVec<Dart, Dart>,
    pub before: IndexVec<Dart, Dart>,
}

/// A link's way through a crossing, whose four arms are numbered in their order around it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Passage {
    pub crossing: u32,
    /// The arm by which it leaves.
    pub heading: u8,
}

/// The vertex of a crossing, and the darts that leave it.
pub(super) type Arms = (Vertex, [Dart; 4]);

impl PlaneGraph {
    /// `links` have their nodes and their crossings. `after` orders their ends around each node,
    /// in one ring for each block. `crossings` is room for notes on them, by their numbers.
    pub fn new<'a>(
        node_count: usize,
        links: impl Iterator<Item = ([Vertex; 2], &'a [Passage])>,
        first_repeat: usize,
        after: &IndexVec<Dart, Dart>,
        crossings: &mut [Option<Arms>],
    ) -> Self {
        let mut graph = Self { node_count, ..Self::default() };
        let embedding = &mut graph.embedding;
        embedding.vertex_count = node_count;
        let (mut ends, mut complete) = (IndexVec::<Dart, Dart>::default(), Vec::new());
        for (link, ([from, to], passages)) in links.enumerate() {
            let (mut path, mut is_parallel) = (vec![from], link >= first_repeat);
            ends.push(Dart::at(embedding.origin.len()));
            for passage in passages {
                let unseen = || (embedding.add_vertex(), [Dart::NONE; 4]);
                let (vertex, arms) =
                    crossings[passage.crossing as usize].get_or_insert_with(unseen);
                let is_doubled = embedding.leads_to(arms, path[path.len() - 1]);
                let back = embedding.extend(&mut path, *vertex, is_doubled);
                arms[usize::from(passage.heading ^ 2)] = back;
                is_parallel = embedding.leads_to(arms, to);
                arms[usize::from(passage.heading)] = Dart(back.0 + 1);
                complete.extend((!arms.contains(&Dart::NONE)).then_some(*arms));
            }
            ends.push(embedding.extend(&mut path, to, is_parallel));
            graph.paths.push(path);
        }
        for arms in complete {
            (0..4).for_each(|arm| embedding.join(arms[arm], arms[(arm + 1) % 4]));
        }
        after.entries().for_each(|(end, &next)| embedding.join(ends[end], ends[next]));
        embedding.merge_rings();
        debug_assert_eq!(graph.validate(), Ok(()));
        graph
    }

    /// Names the first rule of a drawing that it breaks.
    pub fn validate(&self) -> Result<(), &'static str> {
        let Embedding { vertex_count, origin, after, before } = &self.embedding;
        let links: Vec<LinkId> = self.edges().map(|(_, link)| link).collect();
        let is_linked = |dart| before[after[dart]] == dart && origin[after[dart]] == origin[dart];
        let is_straight = |dart: Dart| links[after[after[dart]].edge()] == links[dart.edge()];
        let pairs: HashSet<_> = self.edges().map(|([a, b], _)| pair(a, b)).collect();
        if !origin.keys().all(is_linked) {
            Err("a rotation is broken")
        } else if !origin.keys().all(|dart| self.is_node(origin[dart]) || is_straight(dart)) {
            Err("two links touch without crossing")
        } else if pairs.len() < links.len() {
            Err("two edges are parallel")
        } else if vertex_count + self.embedding.faces().1.len().max(1) != links.len() + 2 {
            Err("Euler's formula fails")
        } else {
            Ok(())
        }
    }

    pub fn is_node(&self, vertex: Vertex) -> bool {
        vertex.index() < self.node_count
    }

    /// Each edge with its link.
    pub fn edges(&self) -> impl Iterator<Item = ([Vertex; 2], LinkId)> {
        let paths = self.paths.entries();
        paths.flat_map(|(link, path)| path.windows(2).map(move |step| ([step[0], step[1]], link)))
    }

    /// The first and the last node of each link.
    pub fn ends(&self) -> IndexVec<LinkId, [Vertex; 2]> {
        self.paths.iter().map(|path| [path[0], path[path.len() - 1]]).collect()
    }
}

/// The same for both orders of two vertices.
pub(super) fn pair(a: Vertex, b: Vertex) -> u64 {
    u64::from(a.min(b).0) << 32 | u64::from(a.max(b).0)
}

impl Embedding {
    fn add_vertex(&mut self) -> Vertex {
        self.vertex_count += 1;
        Vertex::at(self.vertex_count - 1)
    }

    fn leads_to(&self, darts: &[Dart], vertex: Vertex) -> bool {
        darts.iter().any(|&dart| dart != Dart::NONE && self.target(dart) == vertex)
    }

    /// Each of its two darts is a ring by itself. Gives the first.
    fn add_edge(&mut self, ends: [Vertex; 2]) -> Dart {
        let darts = ends.map(|end| self.origin.add(end));
        self.after.extend(darts);
        self.before.extend(darts);
        darts[0]
    }

    /// Leads a path on to a vertex, by way of a bend if a straight edge would coincide with
    /// another. Gives the dart back from there.
    fn extend(&mut self, path: &mut Vec<Vertex>, to: Vertex, is_parallel: bool) -> Dart {
        let bend = is_parallel.then(|| self.add_vertex());
        let into_bend = bend.map(|bend| self.extend(path, bend, false));
        let dart = self.add_edge([path[path.len() - 1], to]);
        if let Some(back) = into_bend {
            self.splice(back, dart);
        }
        path.push(to);
        dart.twin()
    }

    /// Puts all blocks at a vertex into one corner of the first.
    fn merge_rings(&mut self) {
        let mut firsts = IndexVec::filled(self.vertex_count, Dart::NONE);
        let mut is_seen = IndexVec::filled(self.origin.len(), false);
        for dart in self.origin.keys() {
            if !is_seen[dart] {
                self.around(dart).for_each(|dart| is_seen[dart] = true);
                match firsts[self.origin[dart]] {
                    Dart::NONE => firsts[self.origin[dart]] = dart,
                    first => self.splice(first, dart),
                }
            }
        }
    }

    pub fn target(&self, dart: Dart) -> Vertex {
        self.origin[dart.twin()]
    }

    pub fn next_in_face(&self, dart: Dart) -> Dart {
        self.before[dart.twin()]
    }

    /// The darts of a vertex, from `first` on.
    pub fn around(&self, first: Dart) -> impl Iterator<Item = Dart> {
        ring(first, |dart| self.after[dart])
    }

    /// The darts of the face left of `first`, from `first` on.
    pub fn boundary(&self, first: Dart) -> impl Iterator<Item = Dart> {
        ring(first, |dart| self.next_in_face(dart))
    }

    /// The face left of each dart, and one dart of each face.
    pub fn faces(&self) -> (IndexVec<Dart, Face>, IndexVec<Face, Dart>) {
        let mut left_of = IndexVec::filled(self.origin.len(), Face::NONE);
        let mut first_darts = IndexVec::default();
        for first in self.origin.keys() {
            if left_of[first] == Face::NONE {
                let face = first_darts.add(first);
                self.boundary(first).for_each(|dart| left_of[dart] = face);
            }
        }
        (left_of, first_darts)
    }

    /// Makes `next` follow `dart` around their vertex.
    pub fn join(&mut self, dart: Dart, next: Dart) {
        self.after[dart] = next;
        self.before[next] = dart;
    }

    /// Merges two rings of darts at one vertex, so that each lies in the other's given corner.
    pub fn splice(&mut self, corner: Dart, other_corner: Dart) {
        let (next, other_next) = (self.after[corner], self.after[other_corner]);
        self.join(corner, other_next);
        self.join(other_corner, next);
    }

    /// Adds an edge between two corners of a face, and gives its dart that leaves `from`.
    pub fn add_chord(&mut self, from: Dart, to: Dart) -> Dart {
        let dart = self.add_edge([self.origin[from], self.origin[to]]);
        self.splice(from, dart);
        self.splice(to, dart.twin());
        dart
    }
}
