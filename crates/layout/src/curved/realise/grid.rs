//! The plain drawing: straight lines on an integer grid, in linear time.
//!
//! Schnyder, "Embedding planar graphs on the grid" (1990): the inner edges of a triangulation form
//! three trees, whose paths from a vertex cut the graph into three regions. The numbers of vertices
//! in two of the regions are its coordinates.

use super::triangulate::triangulate;
use crate::curved::index::{Dart, Id, IndexVec, Vertex};
use crate::curved::plane::{Embedding, PlaneGraph};
use uncross_base::geometry::Point;

/// A place for each vertex, with both coordinates in `0..vertex_count`.
pub fn place_on_grid(graph: &PlaneGraph) -> IndexVec<Vertex, Point> {
    let mut embedding = graph.embedding.clone();
    if embedding.vertex_count < 3 {
        return (0..embedding.vertex_count as i64).map(|x| Point { x, y: 0 }).collect();
    }
    let rim = triangulate(&mut embedding, Dart(0));
    Trees::peel(&embedding, rim).places()
}

struct Trees {
    roots: [Vertex; 3],
    parents: IndexVec<Vertex, [Vertex; 3]>,
    /// The inner vertices as they were peeled: after their parent in the last tree, and before
    /// their parents in the other two.
    order: Vec<Vertex>,
}

impl Trees {
    /// Removes one vertex after another from the contour that runs over the top of the graph.
    fn peel(embedding: &Embedding, rim: Dart) -> Self {
        let count = embedding.vertex_count;
        let descent = embedding.next_in_face(rim);
        let roots = [embedding.origin[rim], embedding.target(descent), embedding.origin[descent]];
        let [first, last, top] = roots;
        let mut trees = Self { roots, parents: IndexVec::filled(count, roots), order: Vec::new() };
        // For a vertex on the contour, its dart to the one before it.
        let mut back: IndexVec<Vertex, Option<Dart>> = IndexVec::filled(count, None);
        let mut ahead: IndexVec<Vertex, Vertex> = IndexVec::filled(count, last);
        let mut on_contour: IndexVec<Vertex, bool> = IndexVec::filled(count, false);
        // Neighbours on the contour. A vertex with just two can be removed.
        let mut contacts: IndexVec<Vertex, u32> = IndexVec::filled(count, 0);
        for root in roots {
            (on_contour[root], contacts[root]) = (true, 2);
        }
        back[top] = Some(rim.twin());

        let mut candidates = vec![top];
        while let Some(vertex) = candidates.pop() {
            let is_free = on_contour[vertex] && contacts[vertex] == 2;
            let Some(start) = back[vertex].filter(|_| is_free) else { continue };
            let (left, right) = (embedding.target(start), ahead[vertex]);
            on_contour[vertex] = false;
            trees.parents[vertex][..2].copy_from_slice(&[left, right]);
            trees.order.push(vertex);
            contacts[left] -= 1;
            contacts[right] -= 1;

            let mut previous = left;
            candidates.push(left);
            for dart in embedding.around(start).skip(1) {
                let below = embedding.target(dart);
                ahead[previous] = below;
                back[below] = (below != last).then(|| embedding.after[dart.twin()]);
                candidates.push(below);
                if below == right {
                    break;
                }
                trees.parents[below][2] = vertex;
                on_contour[below] = true;
                for neighbour in embedding.around(dart.twin()).map(|dart| embedding.target(dart)) {
                    if on_contour[neighbour] {
                        contacts[neighbour] += 1;
                        contacts[below] += 1;
                    }
                }
                previous = below;
            }
        }
        debug_assert!(on_contour[first] && trees.order.len() == count - 2);
        trees.order.remove(0);
        trees
    }

    fn places(&self) -> IndexVec<Vertex, Point> {
        let count = self.parents.len();
        let ones = IndexVec::filled(count, 1);
        let [x, y] = [0, 1].map(|tree| {
            let (next, previous) = ((tree + 1) % 3, (tree + 2) % 3);
            let sizes = self.subtree_sizes(tree);
            let borders = [self.path_sums(next, &sizes), self.path_sums(previous, &sizes)];
            let depths = self.path_sums(previous, &ones);
            let region = |v: Vertex| borders[0][v] + borders[1][v] - sizes[v] - depths[v];
            let mut coordinates: IndexVec<Vertex, i64> = sizes.keys().map(region).collect();
            coordinates[self.roots[tree]] = count as i64 - 2;
            coordinates[self.roots[previous]] = 1;
            coordinates[self.roots[next]] = 0;
            coordinates
        });
        (0..count).map(Vertex::at).map(|vertex| Point { x: x[vertex], y: y[vertex] }).collect()
    }

    fn parents_first(&self, tree: usize) -> Vec<Vertex> {
        if tree == 2 { self.order.clone() } else { self.order.iter().rev().copied().collect() }
    }

    fn subtree_sizes(&self, tree: usize) -> IndexVec<Vertex, i64> {
        let mut sizes = IndexVec::filled(self.parents.len(), 1);
        for &vertex in self.parents_first(tree).iter().rev() {
            sizes[self.parents[vertex][tree]] += sizes[vertex];
        }
        sizes
    }

    /// The sum of `values` from each vertex up to the root.
    fn path_sums(&self, tree: usize, values: &IndexVec<Vertex, i64>) -> IndexVec<Vertex, i64> {
        let mut sums = values.clone();
        for vertex in self.parents_first(tree) {
            sums[vertex] += sums[self.parents[vertex][tree]];
        }
        sums
    }
}
