//! The basis of the network simplex method, and its pivots.

use super::{PositionProgram, PositionTerm, UNBOUNDED};

const NONE: usize = usize::MAX;

/// A spanning tree of tight terms, under a root of its own.
pub(super) struct TightTree {
    terms: Vec<PositionTerm>,
    /// How many terms are the program's. The others tie a variable to the root, and once they have
    /// left the tree they never enter it again.
    real_terms: usize,
    nodes: Vec<TreeNode>,
    pub positions: Vec<i64>,
    next_candidate: usize,
    pub work: u64,
}

#[derive(Clone, Copy)]
struct TreeNode {
    parent: usize,
    term: usize,
    /// The way along `term` that leads to the parent.
    way_up: usize,
    depth: usize,
    first_child: usize,
    siblings: [usize; 2],
}

impl TightTree {
    pub fn spanning(program: &PositionProgram) -> Self {
        let root = program.variables;
        let (parent, term, first_child, siblings) = (NONE, NONE, NONE, [NONE; 2]);
        let loose = TreeNode { parent, term, way_up: 0, depth: 0, first_child, siblings };
        let (terms, nodes) = (program.terms.clone(), vec![loose; root + 1]);
        let (real_terms, positions) = (terms.len(), vec![0; root + 1]);
        let mut tree = Self { terms, real_terms, nodes, positions, next_candidate: 0, work: 0 };
        let mut offers = vec![Vec::new(); root];
        for (index, term) in program.terms.iter().enumerate() {
            for way in (0..2).filter(|&way| term.room[way] > 0 && term.room[1] > 0) {
                offers[term.ends[1 - way]].push((index, way));
            }
        }
        for start in 0..root {
            if tree.nodes[start].parent != NONE {
                continue;
            }
            let (ends, room) = ([start, root], [UNBOUNDED, 0]);
            tree.terms.push(PositionTerm { ends, distance: 0, room });
            tree.attach(start, root, tree.terms.len() - 1, 0);
            tree.settle(start);
            let mut queue = std::collections::VecDeque::from([start]);
            while let Some(parent) = queue.pop_front() {
                for &(term, way) in &offers[parent] {
                    let child = tree.terms[term].ends[way];
                    if tree.nodes[child].parent == NONE {
                        tree.attach(child, parent, term, way);
                        tree.settle(child);
                        queue.push_back(child);
                    }
                }
            }
        }
        tree
    }

    /// The term that should enter the tree, and the way in which flow can pass it. The terms are
    /// scanned in blocks, and the one with most slack in the first block that has any is taken.
    pub fn entering(&mut self) -> Option<(usize, usize)> {
        let block = (self.real_terms.isqrt() / 2).max(8);
        let (mut best, mut furthest) = (None, 0);
        for seen in 1..=self.real_terms {
            let index = self.next_candidate;
            self.next_candidate = if index + 1 == self.real_terms { 0 } else { index + 1 };
            let PositionTerm { ends: [a, b], distance, room } = self.terms[index];
            let slack = self.positions[b] - self.positions[a] - distance;
            let way = usize::from(slack > 0);
            if room[way] > 0 && slack.abs() > furthest {
                (best, furthest) = (Some((index, way)), slack.abs());
            }
            self.work += 1;
            if seen % block == 0 && best.is_some() {
                break;
            }
        }
        best
    }

    /// Sends flow round the cycle that a term closes. `None` if nothing bounds it.
    pub fn pivot(&mut self, entering: usize, way: usize) -> Option<()> {
        // The flow comes down the tree to the first of these, and goes up from the second.
        let ends = [way, 1 - way].map(|end| self.terms[entering].ends[end]);
        let mut tightest = [(i64::MAX, NONE); 2];
        let mut at = ends;
        while at[0] != at[1] {
            let side = usize::from(self.nodes[at[1]].depth > self.nodes[at[0]].depth);
            let node = self.nodes[at[side]];
            let room = self.terms[node.term].room[node.way_up ^ side ^ 1];
            // Of equally tight terms, the last along the flow leaves, which prevents cycling.
            if room < tightest[side].0 || (side == 1 && room == tightest[side].0) {
                tightest[side] = (room, at[side]);
            }
            at[side] = node.parent;
            self.work += 1;
        }
        let own_room = self.terms[entering].room[way];
        let amount = own_room.min(tightest[0].0).min(tightest[1].0);
        if amount > UNBOUNDED / 2 {
            return None;
        }
        self.send(entering, way, amount);
        if amount > 0 {
            for (side, mut variable) in ends.into_iter().enumerate() {
                while variable != at[0] {
                    let node = self.nodes[variable];
                    self.send(node.term, node.way_up ^ side ^ 1, amount);
                    variable = node.parent;
                }
            }
        }
        if tightest[1].0 == amount {
            self.exchange(tightest[1].1, ends[1], entering, 1 - way);
        } else if own_room > amount {
            self.exchange(tightest[0].1, ends[0], entering, way);
        }
        Some(())
    }

    fn send(&mut self, term: usize, way: usize, amount: i64) {
        self.terms[term].room[way] -= amount;
        self.terms[term].room[1 - way] += amount;
    }

    /// Cuts off the subtree of `cut`, and hangs it back by its variable `top`.
    fn exchange(&mut self, cut: usize, top: usize, term: usize, way_up: usize) {
        let mut next = (top, self.terms[term].ends[1 - way_up], term, way_up);
        loop {
            let (child, parent, term, way_up) = next;
            let old = self.detach(child);
            self.attach(child, parent, term, way_up);
            if child == cut {
                break;
            }
            next = (old.parent, child, old.term, 1 - old.way_up);
        }
        let mut variable = top;
        loop {
            self.settle(variable);
            let mut next = self.nodes[variable].first_child;
            while next == NONE {
                if variable == top {
                    return;
                }
                next = self.nodes[variable].siblings[1];
                variable = self.nodes[variable].parent;
            }
            variable = next;
        }
    }

    /// Takes a variable's depth and position from its parent's.
    fn settle(&mut self, variable: usize) {
        let TreeNode { parent, term, way_up, .. } = self.nodes[variable];
        let distance = self.terms[term].distance * if way_up == 0 { -1 } else { 1 };
        self.nodes[variable].depth = self.nodes[parent].depth + 1;
        self.positions[variable] = self.positions[parent] + distance;
        self.work += 1;
    }

    fn attach(&mut self, child: usize, parent: usize, term: usize, way_up: usize) {
        let next = std::mem::replace(&mut self.nodes[parent].first_child, child);
        if next != NONE {
            self.nodes[next].siblings[0] = child;
        }
        self.nodes[child] =
            TreeNode { parent, term, way_up, siblings: [NONE, next], ..self.nodes[child] };
    }

    fn detach(&mut self, child: usize) -> TreeNode {
        let node = self.nodes[child];
        let [previous, next] = node.siblings;
        match previous {
            NONE => self.nodes[node.parent].first_child = next,
            _ => self.nodes[previous].siblings[1] = next,
        }
        if next != NONE {
            self.nodes[next].siblings[0] = previous;
        }
        node
    }
}
