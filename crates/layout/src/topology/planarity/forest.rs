//! The depth-first forest that the planarity test works on.

use crate::topology::rows::{NONE, Rows, other_end};

/// Tree edges point away from their root, and all other edges back towards it.
pub(super) struct Forest {
    pub height: Vec<u32>,
    pub parent_edge: Vec<u32>,
    pub source: Vec<u32>,
    pub target: Vec<u32>,
    /// The least height to which an edge, or a back edge above it, returns.
    pub low: Vec<u32>,
    second_low: Vec<u32>,
}

/// What a walk of the forest does next, and along which edge.
pub(super) enum Step {
    Down(usize),
    Back(usize),
    Up(usize),
}

impl Forest {
    pub fn new(vertex_count: usize, edges: &[[u32; 2]]) -> Self {
        let incident = Rows::incident_edges(vertex_count, edges);
        let (height, source) = (vec![NONE; vertex_count], vec![NONE; edges.len()]);
        let (parent_edge, target) = (height.clone(), source.clone());
        let (low, second_low) = (vec![0; edges.len()], vec![0; edges.len()]);
        let mut forest = Self { height, parent_edge, source, target, low, second_low };
        let mut path = Vec::new();
        for root in 0..vertex_count {
            if forest.height[root] != NONE {
                continue;
            }
            forest.height[root] = 0;
            path.push((root, incident.row(root).iter()));
            while let Some((here, rest)) = path.last_mut() {
                let here = *here;
                let Some(&edge) = rest.next() else {
                    path.pop();
                    forest.pass_lows_to_parent(forest.parent_edge[here]);
                    continue;
                };
                let there = other_end(edges[edge as usize], here);
                if forest.source[edge as usize] == NONE && forest.orient(edge, here, there) {
                    path.push((there, incident.row(there).iter()));
                }
            }
        }
        forest
    }

    /// Says whether the edge joins the tree.
    fn orient(&mut self, edge: u32, here: usize, there: usize) -> bool {
        let index = edge as usize;
        (self.source[index], self.target[index]) = (here as u32, there as u32);
        (self.low[index], self.second_low[index]) = (self.height[here], self.height[here]);
        let is_new = self.height[there] == NONE;
        if is_new {
            self.parent_edge[there] = edge;
            self.height[there] = self.height[here] + 1;
        } else {
            self.low[index] = self.height[there];
            self.pass_lows_to_parent(edge);
        }
        is_new
    }

    fn pass_lows_to_parent(&mut self, edge: u32) {
        let Some(&source) = self.source.get(edge as usize) else { return };
        let parent = self.parent_edge[source as usize] as usize;
        let Some(&parent_low) = self.low.get(parent) else { return };
        let (low, second) = (self.low[edge as usize], self.second_low[edge as usize]);
        let runner_up = if low == parent_low { second } else { low.max(parent_low).min(second) };
        let runner_up = if low > parent_low { low } else { runner_up };
        self.second_low[parent] = self.second_low[parent].min(runner_up);
        self.low[parent] = parent_low.min(low);
    }

    pub fn source_height(&self, edge: usize) -> u32 {
        self.height[self.source[edge] as usize]
    }

    /// Each vertex's outgoing edges: those on the left from the inside out, then the others from
    /// the outside in.
    pub fn outgoing(&self, is_left: impl Fn(usize) -> bool) -> Rows {
        let middle = 2 * self.height.len() as u32;
        let ranked = (0..self.low.len()).map(|edge| {
            let is_chordal = self.second_low[edge] < self.source_height(edge);
            let nesting = 2 * self.low[edge] + u32::from(is_chordal) + 1;
            (if is_left(edge) { middle - nesting } else { middle + nesting }, edge as u32)
        });
        let sorted = Rows::new(2 * middle as usize + 1, ranked);
        let by_source = sorted.items().iter().map(|&edge| (self.source[edge as usize], edge));
        Rows::new(self.height.len(), by_source)
    }

    /// Walks the forest in the order of `outgoing`, until `visit` returns `None`.
    pub fn walk(&self, outgoing: &Rows, mut visit: impl FnMut(Step) -> Option<()>) -> Option<()> {
        let mut path = Vec::new();
        for root in (0..self.height.len()).filter(|&vertex| self.height[vertex] == 0) {
            path.push((NONE, outgoing.row(root).iter()));
            while let Some((entry, rest)) = path.last_mut() {
                let Some(&edge) = rest.next() else {
                    if *entry != NONE {
                        visit(Step::Up(*entry as usize))?;
                    }
                    path.pop();
                    continue;
                };
                let target = self.target[edge as usize] as usize;
                if self.parent_edge[target] == edge {
                    visit(Step::Down(edge as usize))?;
                    path.push((edge, outgoing.row(target).iter()));
                } else {
                    visit(Step::Back(edge as usize))?;
                }
            }
        }
        Some(())
    }
}
