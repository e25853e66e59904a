//! Which nodes share a rank, and which must lie above others though no edge says so.

use std::collections::BTreeMap;

use super::diagram::{PartDiagram, PartEdge};
use super::hierarchy::{DOWN, UP, common_cluster};
use crate::parts::find_leader;
use crate::{Note, Rank};
use uncross_base::geometry::{Vector, xy};

#[derive(Default)]
pub(super) struct RankSets {
    /// For each node, the one that stands for all on its rank.
    pub leaders: Vec<usize>,
    /// The leader of the first and of the last rank, and how far all else keeps from it.
    pub extremes: [Option<(usize, usize)>; 2],
    /// Pairs of nodes that should lie one below the other, if that closes no cycle.
    pub stacked: Vec<[usize; 2]>,
    pub notes: Vec<Note>,
}

impl PartDiagram {
    /// The way that an edge should run, by the innermost cluster that holds it.
    pub fn heading(&self, edge: &PartEdge) -> Vector {
        if edge.inner_end.is_some() { xy(0.0, 1.0) } else { self.frames[self.home(edge)].heading }
    }

    fn home(&self, edge: &PartEdge) -> usize {
        common_cluster(&self.parents, edge.ends.map(|end| self.nodes[end].cluster))
    }
}

impl RankSets {
    pub fn new(diagram: &PartDiagram, turns: &[usize]) -> Self {
        let leaders = (0..diagram.nodes.len()).collect();
        let mut sets = Self { leaders, ..Self::default() };
        for (_, nodes) in diagram.rank_sets.iter().filter(|set| set.0 == Rank::Same) {
            nodes.iter().for_each(|&node| _ = sets.join([nodes[0], node]));
        }
        sets.add_paths(diagram, turns);
        sets.add_extreme(diagram, UP, [Rank::Min, Rank::Source]);
        sets.add_extreme(diagram, DOWN, [Rank::Max, Rank::Sink]);
        for node in 0..sets.leaders.len() {
            sets.leaders[node] = sets.leader(node);
        }
        for (leader, _) in sets.extremes.iter_mut().flatten() {
            *leader = sets.leaders[*leader];
        }
        sets
    }

    fn leader(&mut self, node: usize) -> usize {
        find_leader(&mut self.leaders, node)
    }

    /// Whether they were apart.
    fn join(&mut self, nodes: [usize; 2]) -> bool {
        let [a, b] = nodes.map(|node| self.leader(node));
        self.leaders[a.max(b)] = a.min(b);
        a != b
    }

    /// Where a cluster runs across the flow, each path of its edges takes a rank, and what is not
    /// linked within it stands one below the other.
    fn add_paths(&mut self, diagram: &PartDiagram, turns: &[usize]) {
        let count = diagram.nodes.len();
        let (mut is_on_path, mut is_reached) = (vec![[false; 2]; count], vec![false; count]);
        for edge in turns.iter().map(|&edge| &diagram.edges[edge]) {
            let [tail, head] = edge.ends;
            if edge.is_constraint && diagram.heading(edge).x != 0.0 {
                is_reached[head] = true;
                if !is_on_path[tail][DOWN] && !is_on_path[head][UP] && self.join(edge.ends) {
                    (is_on_path[tail][DOWN], is_on_path[head][UP]) = (true, true);
                }
            }
        }
        let starts = (0..count).filter(|&node| !is_reached[node] && !diagram.nodes[node].is_proxy);
        let mut starts = Vec::from_iter(starts.filter(|&it| diagram.around(it).heading.x != 0.0));
        starts.sort_by_key(|&node| diagram.nodes[node].order);
        let mut lasts = BTreeMap::new();
        for node in starts {
            self.stacked
                .extend(lasts.insert(diagram.nodes[node].cluster, node).map(|last| [last, node]));
        }
    }

    fn add_extreme(&mut self, diagram: &PartDiagram, side: usize, [loose, strict]: [Rank; 2]) {
        let sets = diagram.rank_sets.iter().filter(|set| set.0 == loose || set.0 == strict);
        let is_strict = sets.clone().any(|set| set.0 == strict);
        let mut nodes: Vec<usize> = sets.flat_map(|set| set.1.iter().copied()).collect();
        nodes.sort_unstable();
        nodes.dedup();
        if let Some((first, _)) = self.extremes[1 - side] {
            let count = nodes.len();
            nodes.retain(|&node| self.leader(node) != self.leader(first));
            if nodes.len() < count {
                self.notes.push(Note::FirstAndLastRank);
            }
        }
        let Some(&first) = nodes.first() else { return };
        nodes.iter().for_each(|&node| _ = self.join([first, node]));
        self.extremes[side] = Some((first, usize::from(is_strict)));
        let company =
            (0..self.leaders.len()).filter(|&node| self.leader(node) == self.leader(first));
        if is_strict && company.count() > nodes.len() {
            self.notes.push(Note::ExtremeRankShared);
        }
    }
}
