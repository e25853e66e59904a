//! Cuts the faces of an embedding into triangles, without a second edge between any two vertices.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::curved::index::{Dart, IndexVec, Vertex};
use crate::curved::plane::{Embedding, pair};

/// Gives a dart of the triangle that remains of the face left of `outer`. Needs three vertices.
pub fn triangulate(embedding: &mut Embedding, outer: Dart) -> Dart {
    let (left_of, first_darts) = embedding.faces();
    let adjacent = embedding.origin.chunks(2).map(|ends| pair(ends[0], ends[1])).collect();
    let visits = IndexVec::filled(embedding.vertex_count, 0);
    let mut cutter = Cutter { embedding, adjacent, visits };
    let rim = cutter.cut_down(outer);
    for (_, &first) in first_darts.entries().filter(|&(face, _)| face != left_of[outer]) {
        if cutter.embedding.boundary(first).nth(3).is_some() {
            cutter.cut_down(first);
        }
    }
    rim
}

struct Cutter<'a> {
    embedding: &'a mut Embedding,
    adjacent: HashSet<u64>,
    /// How often each vertex stands on the face being cut.
    visits: IndexVec<Vertex, u32>,
}

/// A corner of the face being cut.
#[derive(Clone, Copy)]
struct Corner {
    dart: Dart,
    previous: usize,
    next: usize,
    /// How many of the face's first edges lie under the edge to the next corner; 0 once cut off.
    span: usize,
}

impl Cutter<'_> {
    /// Cuts off one corner after another: first those of repeated vertices, and always the one that
    /// spans least, which keeps the degrees low. Gives a dart of what remains of the face.
    fn cut_down(&mut self, first: Dart) -> Dart {
        let darts: Vec<Dart> = self.embedding.boundary(first).collect();
        let mut left = darts.len();
        let beside = (0..left).map(|at| (darts[at], (at + left - 1) % left, (at + 1) % left));
        let corner = |(dart, previous, next)| Corner { dart, previous, next, span: 1 };
        let mut corners: Vec<Corner> = beside.map(corner).collect();
        darts.iter().for_each(|&dart| self.visits[self.embedding.origin[dart]] += 1);

        let mut queue = BinaryHeap::from_iter((0..left).map(|index| self.urgency(&corners, index)));
        while let Some(queued @ Reverse((_, _, index))) = queue.pop() {
            let Corner { dart, previous, next, span } = corners[index];
            if span == 0 {
                continue;
            } else if queued != self.urgency(&corners, index) {
                queue.push(self.urgency(&corners, index));
                continue;
            } else if left == 3 {
                break;
            }
            let [from, to] = [previous, next].map(|corner| corners[corner].dart);
            let (a, b) = (self.embedding.origin[from], self.embedding.origin[to]);
            if a != b && self.adjacent.insert(pair(a, b)) {
                self.visits[self.embedding.origin[dart]] -= 1;
                corners[previous].dart = self.embedding.add_chord(from, to);
                corners[previous].span += span;
                corners[previous].next = next;
                corners[next].previous = previous;
                corners[index].span = 0;
                left -= 1;
                queue.extend([previous, next].map(|corner| self.urgency(&corners, corner)));
            }
        }

        darts.iter().for_each(|&dart| self.visits[self.embedding.origin[dart]] = 0);
        corners.iter().find(|corner| corner.span > 0).expect("three corners remain").dart
    }

    fn urgency(&self, corners: &[Corner], index: usize) -> Reverse<(bool, usize, usize)> {
        let corner = corners[index];
        let is_single = self.visits[self.embedding.origin[corner.dart]] == 1;
        Reverse((is_single, corner.span + corners[corner.previous].span, index))
    }
}
