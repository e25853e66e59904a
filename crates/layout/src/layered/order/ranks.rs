//! The state of the search: what stands on each rank, from left to right.
//!
//! An edge that spans several ranks has a dummy node on each rank between its ends, and a cluster
//! has a left and a right border on each of its ranks. Each of these takes a *slot*, as a node
//! does. A *gap* is a place before, between or after the slots, where something can be inserted.
//!
//! ```text
//! rank 0       a       b
//!              |     /   \
//! rank 1     [ c   d ]    *      [ ] the borders of a cluster
//!                   \    /        *  a dummy node of the edge from b to e
//! rank 2              e
//! ```

use uncross_base::sort::CompactSort;

use super::super::hierarchy::{DOWN, Hierarchy, ROOT, UP};
use super::band::{Band, Segment};
use super::score::nodes_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Occupant {
    Node(u32),
    /// A dummy node of this edge.
    Dummy(u32),
    Border(Border),
}

/// The left or the right side of a cluster (Forster, 2002). Its number is twice the cluster's, plus
/// 1 on the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) struct Border(pub u32);

impl Border {
    pub fn left(cluster: usize) -> Self {
        Self(2 * cluster as u32)
    }

    pub fn right(cluster: usize) -> Self {
        Self::left(cluster).opposite()
    }

    pub fn opposite(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn cluster(self) -> usize {
        self.index() / 2
    }

    pub fn is_left(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

#[derive(Clone, Copy, Debug)]
pub(in super::super) struct Slot {
    pub occupant: Occupant,
    /// An estimate of its coordinate, which only breaks ties.
    pub x: f32,
}

#[derive(Clone, Default)]
pub(in super::super) struct Ranks {
    pub rows: Vec<Vec<Slot>>,
    /// The rank of each node.
    pub rank: Vec<usize>,
    /// The first and the last rank on which each cluster has borders.
    pub spans: Vec<[usize; 2]>,
}

impl Ranks {
    /// With empty rows.
    pub fn new(hierarchy: &Hierarchy) -> Self {
        let rank: Vec<usize> = hierarchy.nodes.iter().map(|node| node.rank).collect();
        let spans = tight_spans(hierarchy, &rank);
        Self { rows: vec![Vec::new(); spans[ROOT][DOWN] + 1], rank, spans }
    }

    /// How many slots the first arrangement has.
    pub fn size(hierarchy: &Hierarchy) -> usize {
        let rank: Vec<usize> = hierarchy.nodes.iter().map(|node| node.rank).collect();
        let passed = |[tail, head]: [usize; 2]| rank[head] - rank[tail] - 1;
        let dummies = hierarchy.edges.iter().map(|edge| edge.members.len() * passed(edge.ends));
        let spans = tight_spans(hierarchy, &rank);
        let borders = spans[1..].iter().map(|[top, bottom]| 2 * (bottom + 1 - top));
        rank.len() + dummies.chain(borders).sum::<usize>()
    }

    /// How many ranks the frames span, together.
    pub fn frame_spans(&self) -> usize {
        self.spans[1..].iter().map(|[top, bottom]| bottom - top).sum()
    }

    pub fn length(&self, hierarchy: &Hierarchy, edge: usize) -> usize {
        let [tail, head] = hierarchy.edges[edge].ends;
        self.rank[head] - self.rank[tail]
    }

    pub fn index_of(&self, node: usize) -> usize {
        let wanted = Occupant::Node(node as u32);
        let index = self.rows[self.rank[node]].iter().position(|slot| slot.occupant == wanted);
        index.expect("a node stands on its rank")
    }

    /// Adds so many ranks without nodes above and below each rank. No crossing changes.
    pub fn open(&mut self, hierarchy: &Hierarchy, bands: &[Band], counts: &[[usize; 2]]) {
        let (old, mut renumbered) = (std::mem::take(&mut self.rows), Vec::new());
        for (rank, row) in old.iter().enumerate() {
            let copies = |side: usize| {
                let band = (rank + side).checked_sub(1).filter(|&band| band + 1 < old.len());
                let segments = band.map_or(&[][..], |band| &bands[band].sides[1 - side].segments);
                (0..counts[rank][side]).map(move |_| continued(hierarchy, row, segments, 1 - side))
            };
            self.rows.extend(copies(UP));
            renumbered.push(self.rows.len());
            self.rows.push(row.clone());
            self.rows.extend(copies(DOWN));
        }
        self.rank.iter_mut().for_each(|rank| *rank = renumbered[*rank]);
        for [top, bottom] in &mut self.spans {
            *top = renumbered[*top] - counts[*top][UP];
            *bottom = renumbered[*bottom] + counts[*bottom][DOWN];
        }
    }

    /// Drops the ranks that hold no node and that no edge's least length needs, and the borders
    /// that stand above or below all their members. That adds no crossing.
    pub fn tighten(&mut self, hierarchy: &Hierarchy) {
        let spare = |edge| self.length(hierarchy, edge) - hierarchy.edges[edge].min_length;
        let mut spare: Vec<usize> = (0..hierarchy.edges.len()).map(spare).collect();
        let mut renumbered = Vec::with_capacity(self.rows.len());
        let mut kept = 0;
        self.rows.retain(|row| {
            let is_needed = row.iter().any(|slot| match slot.occupant {
                Occupant::Node(_) => true,
                Occupant::Dummy(edge) => spare[edge as usize] == 0,
                Occupant::Border(_) => false,
            });
            if !is_needed {
                for slot in row {
                    if let Occupant::Dummy(edge) = slot.occupant {
                        spare[edge as usize] -= 1;
                    }
                }
            }
            renumbered.push(kept);
            kept += usize::from(is_needed);
            is_needed
        });
        self.rank.iter_mut().for_each(|rank| *rank = renumbered[*rank]);
        self.spans = tight_spans(hierarchy, &self.rank);
        for (rank, row) in self.rows.iter_mut().enumerate() {
            row.retain(|slot| match slot.occupant {
                Occupant::Border(border) => {
                    let [top, bottom] = self.spans[border.cluster()];
                    (top..=bottom).contains(&rank)
                }
                _ => true,
            });
        }
    }

    /// Lets the nodes without edges trade places, so that those of a cluster read in the file's
    /// order.
    pub fn sort_loose(&mut self, hierarchy: &Hierarchy) {
        let mut slots = Vec::new();
        for (rank, row) in self.rows.iter().enumerate() {
            for (index, node) in nodes_of(row) {
                let it = &hierarchy.nodes[node];
                let is_loose = it.edges.iter().all(Vec::is_empty)
                    && it.flats.is_empty()
                    && it.earlier.is_none();
                // The rank of a node that is bound to others stays.
                let is_bound = it.is_pinned || it.bounds.iter().any(|bounds| !bounds.is_empty());
                slots.extend(is_loose.then_some((
                    (it.cluster, is_bound.then_some(rank)),
                    [rank, index],
                    node,
                )));
            }
        }
        slots.compact_sort_by_key(|slot| slot.0);
        for group in slots.chunk_by(|a, b| a.0 == b.0) {
            let mut nodes = Vec::from_iter(group.iter().map(|slot| slot.2));
            nodes.compact_sort_by_key(|&node| hierarchy.nodes[node].order);
            for (&(_, [rank, index], _), node) in group.iter().zip(nodes) {
                (self.rows[rank][index].occupant, self.rank[node]) =
                    (Occupant::Node(node as u32), rank);
            }
        }
    }

    /// Swaps left and right.
    pub fn mirror(&mut self) {
        self.rows.iter_mut().for_each(|row| row.reverse());
        for slot in self.rows.iter_mut().flatten() {
            slot.x = -slot.x;
            if let Occupant::Border(border) = &mut slot.occupant {
                *border = border.opposite();
            }
        }
    }
}

/// The slots of a new rank beside `row`: its borders, and a dummy node for each of the `segments`,
/// whose `side` ends lie on `row`.
fn continued(hierarchy: &Hierarchy, row: &[Slot], segments: &[Segment], side: usize) -> Vec<Slot> {
    let (mut slots, mut segments) = (Vec::new(), segments.iter().peekable());
    for (index, &slot) in row.iter().enumerate() {
        if let Occupant::Border(_) = slot.occupant {
            slots.push(slot);
        }
        while let Some(segment) = segments.next_if(|segment| segment.slot(side) == index) {
            if (segment.id as usize) < hierarchy.edges.len() {
                slots.push(Slot { occupant: Occupant::Dummy(segment.id), ..slot });
            }
        }
    }
    slots
}

fn tight_spans(hierarchy: &Hierarchy, rank: &[usize]) -> Vec<[usize; 2]> {
    let mut spans = vec![[usize::MAX, 0]; hierarchy.parents.len()];
    let join = |a: [usize; 2], b: [usize; 2]| [a[UP].min(b[UP]), a[DOWN].max(b[DOWN])];
    for (node, &rank) in hierarchy.nodes.iter().zip(rank) {
        spans[node.cluster] = join(spans[node.cluster], [rank; 2]);
    }
    for (cluster, &parent) in hierarchy.parents.iter().enumerate().rev() {
        spans[parent] = join(spans[parent], spans[cluster]);
    }
    hierarchy.lanes().for_each(|lane| spans[lane] = spans[ROOT]);
    spans
}
