//! Graphs to test with.

use uncross_base::random::Random;

use crate::multigraph::Multigraph;

#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub vertex_count: usize,
    pub edges: Vec<[u32; 2]>,
}

impl Graph {
    /// Drops loops and repeats.
    pub fn new(pairs: impl IntoIterator<Item = (usize, usize)>) -> Self {
        let edges = pairs.into_iter().filter(|(from, to)| from != to);
        let mut edges: Vec<_> =
            edges.map(|(from, to)| [from.min(to) as u32, from.max(to) as u32]).collect();
        edges.sort_unstable();
        edges.dedup();
        let vertex_count = edges.iter().map(|edge| edge[1] as usize + 1).max().unwrap_or(0);
        Self { vertex_count, edges }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.edges.iter().map(|&[from, to]| (from as usize, to as usize))
    }

    pub fn network(&self) -> Multigraph {
        Multigraph::new(self.vertex_count, self.pairs().map(<[usize; 2]>::from).enumerate())
    }

    /// The same graph with other vertex numbers and directions.
    pub fn shuffled(mut self, random: &mut Random) -> Self {
        let mut names: Vec<u32> = (0..self.vertex_count as u32).collect();
        random.shuffle(&mut names);
        for edge in &mut self.edges {
            *edge = edge.map(|end| names[end as usize]);
            random.shuffle(edge);
        }
        self
    }

    /// Replaces each edge by a copy of `piece`, whose vertices 0 and 1 become the edge's ends.
    pub fn with_edges_replaced(&self, mut piece: impl FnMut() -> Self) -> Self {
        let (mut pairs, mut count) = (Vec::new(), self.vertex_count);
        for (from, to) in self.pairs() {
            let piece = piece();
            let name = |vertex: usize| {
                [from, to].get(vertex).copied().unwrap_or_else(|| count + vertex - 2)
            };
            pairs.extend(piece.pairs().map(|(from, to)| (name(from), name(to))));
            count += piece.vertex_count.saturating_sub(2);
        }
        Self::new(pairs)
    }
}

pub fn clique(size: usize) -> Graph {
    Graph::new((0..size).flat_map(|from| (0..from).map(move |to| (from, to))))
}

pub fn biclique(left: usize, right: usize) -> Graph {
    Graph::new((0..left).flat_map(|from| (0..right).map(move |to| (from, left + to))))
}

/// A generalised Petersen graph.
pub fn petersen(size: usize, step: usize) -> Graph {
    let edges = |at: usize| {
        [(at, (at + 1) % size), (at, size + at), (size + at, size + (at + step) % size)]
    };
    Graph::new((0..size).flat_map(edges))
}

pub fn torus(rows: usize, columns: usize) -> Graph {
    let count = rows * columns;
    let edges = |at: usize| {
        [(at, at / columns * columns + (at + 1) % columns), (at, (at + columns) % count)]
    };
    Graph::new((0..count).flat_map(edges))
}

pub fn grid(side: usize) -> Graph {
    let whole = torus(side, side);
    Graph::new(whole.pairs().filter(|(from, to)| [1, side].contains(&(to - from))))
}

pub fn random_graph(vertex_count: usize, edge_count: usize, random: &mut Random) -> Graph {
    Graph::new((0..edge_count).map(|_| (random.below(vertex_count), random.below(vertex_count))))
}

/// A triangulation, thinned to about `share` of its edges. It keeps the edge from 0 to 1.
pub fn random_planar(vertex_count: usize, share: f64, random: &mut Random) -> Graph {
    let (mut faces, mut pairs) = (vec![[0, 1, 2]; 2], vec![(1, 2), (0, 2)]);
    let is_deep = random.below(2) == 0;
    for vertex in 3..vertex_count {
        let face =
            if is_deep { faces.len() - 1 - random.below(2) } else { random.below(faces.len()) };
        let [a, b, c] = faces.swap_remove(face);
        faces.extend([[a, b, vertex], [b, c, vertex], [c, a, vertex]]);
        pairs.extend([(a, vertex), (b, vertex), (c, vertex)]);
    }
    pairs.retain(|_| random.share() < share);
    Graph::new(pairs.into_iter().chain([(0, 1)]))
}
