//! The state of the search: what stands on each level, from left to right.
//!
//! An arc that spans several levels has a dummy node on each level between its ends, and a cluster
//! has a left and a right wall on each of its levels. Each of these takes a *slot*, as a node does.
//! A *gap* is a place before, between or after the slots, where something can be inserted.
//!
//! ```text
//! level 0      a       b
//!              |     /   \
//! level 1    [ c   d ]    *      [ ] the walls of a cluster
//!                   \    /        *  a dummy node of the arc from b to e
//! level 2             e
//! ```

use super::super::hierarchy::{DOWN, Hierarchy, ROOT, UP};
use super::band::{Wire, WireBand};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Occupant {
    Vertex(u32),
    /// A dummy node of this arc.
    Pass(u32),
    /// A side of a cluster: twice its index, plus 1 on the right (Forster, 2002).
    Wall(u32),
}

#[derive(Clone, Copy, Debug)]
pub(in super::super) struct LevelSlot {
    pub occupant: Occupant,
    /// An estimate of its coordinate, which only breaks ties.
    pub x: f32,
}

#[derive(Clone, Default)]
pub(in super::super) struct Levels {
    pub rows: Vec<Vec<LevelSlot>>,
    /// The level of each vertex.
    pub level: Vec<usize>,
    /// The first and the last level on which each cluster has walls.
    pub spans: Vec<[usize; 2]>,
}

impl Levels {
    /// With empty rows.
    pub fn new(hierarchy: &Hierarchy) -> Self {
        let level: Vec<usize> = hierarchy.vertices.iter().map(|vertex| vertex.level).collect();
        let spans = tight_spans(hierarchy, &level);
        Self { rows: vec![Vec::new(); spans[ROOT][DOWN] + 1], level, spans }
    }

    /// How many slots the first arrangement has.
    pub fn size(hierarchy: &Hierarchy) -> usize {
        let level: Vec<usize> = hierarchy.vertices.iter().map(|vertex| vertex.level).collect();
        let passes = hierarchy
            .arcs
            .iter()
            .map(|arc| arc.lines.len() * (level[arc.ends[DOWN]] - level[arc.ends[UP]] - 1));
        let spans = tight_spans(hierarchy, &level);
        let walls = spans[1..].iter().map(|[top, bottom]| 2 * (bottom + 1 - top));
        level.len() + passes.chain(walls).sum::<usize>()
    }

    pub fn length(&self, hierarchy: &Hierarchy, arc: usize) -> usize {
        let [tail, head] = hierarchy.arcs[arc].ends;
        self.level[head] - self.level[tail]
    }

    pub fn index_of(&self, vertex: usize) -> usize {
        let wanted = Occupant::Vertex(vertex as u32);
        let index = self.rows[self.level[vertex]].iter().position(|slot| slot.occupant == wanted);
        index.expect("a vertex stands on its level")
    }

    /// Adds so many levels without vertices above and below each level. No crossing changes.
    pub fn open(&mut self, hierarchy: &Hierarchy, bands: &[WireBand], counts: &[[usize; 2]]) {
        let (old, mut renumbered) = (std::mem::take(&mut self.rows), Vec::new());
        for (level, row) in old.iter().enumerate() {
            let band =
                |side: usize| (level + side).checked_sub(1).filter(|&band| band + 1 < old.len());
            let copies = |side: usize| {
                let wires = band(side).map_or(&[][..], |band| &bands[band].sides[1 - side].wires);
                (0..counts[level][side]).map(move |_| continued(hierarchy, row, wires, 1 - side))
            };
            self.rows.extend(copies(UP));
            renumbered.push(self.rows.len());
            self.rows.push(row.clone());
            self.rows.extend(copies(DOWN));
        }
        self.level.iter_mut().for_each(|level| *level = renumbered[*level]);
        for [top, bottom] in &mut self.spans {
            (*top, *bottom) =
                (renumbered[*top] - counts[*top][UP], renumbered[*bottom] + counts[*bottom][DOWN]);
        }
    }

    /// Drops the levels that hold no vertex and that no arc's least length needs, and the walls
    /// that stand above or below all their members. That adds no crossing.
    pub fn tighten(&mut self, hierarchy: &Hierarchy) {
        let mut spare: Vec<usize> = (0..hierarchy.arcs.len())
            .map(|arc| self.length(hierarchy, arc) - hierarchy.arcs[arc].min_length)
            .collect();
        let mut renumbered = Vec::with_capacity(self.rows.len());
        let mut kept = 0;
        self.rows.retain(|row| {
            let is_needed = row.iter().any(|slot| match slot.occupant {
                Occupant::Vertex(_) => true,
                Occupant::Pass(arc) => spare[arc as usize] == 0,
                Occupant::Wall(_) => false,
            });
            for slot in row.iter().filter(|_| !is_needed) {
                if let Occupant::Pass(arc) = slot.occupant {
                    spare[arc as usize] -= 1;
                }
            }
            renumbered.push(kept);
            kept += usize::from(is_needed);
            is_needed
        });
        self.level.iter_mut().for_each(|level| *level = renumbered[*level]);
        self.spans = tight_spans(hierarchy, &self.level);
        for (level, row) in self.rows.iter_mut().enumerate() {
            row.retain(|slot| match slot.occupant {
                Occupant::Wall(wall) => {
                    let [top, bottom] = self.spans[wall as usize / 2];
                    (top..=bottom).contains(&level)
                }
                _ => true,
            });
        }
    }

    /// Swaps left and right.
    pub fn mirror(&mut self) {
        self.rows.iter_mut().for_each(|row| row.reverse());
        for slot in self.rows.iter_mut().flatten() {
            slot.x = -slot.x;
            if let Occupant::Wall(wall) = &mut slot.occupant {
                *wall ^= 1;
            }
        }
    }
}

/// The slots of a new level beside `row`: its walls, and a dummy node for each of the `wires`,
/// whose `side` ends lie on `row`.
fn continued(
    hierarchy: &Hierarchy,
    row: &[LevelSlot],
    wires: &[Wire],
    side: usize,
) -> Vec<LevelSlot> {
    let (mut slots, mut wires) = (Vec::new(), wires.iter().peekable());
    for (index, &slot) in row.iter().enumerate() {
        if let Occupant::Wall(_) = slot.occupant {
            slots.push(slot);
        }
        while let Some(wire) = wires.next_if(|wire| wire.slot(side) == index) {
            if (wire.id as usize) < hierarchy.arcs.len() {
                slots.push(LevelSlot { occupant: Occupant::Pass(wire.id), ..slot });
            }
        }
    }
    slots
}

fn tight_spans(hierarchy: &Hierarchy, level: &[usize]) -> Vec<[usize; 2]> {
    let mut spans = vec![[usize::MAX, 0]; hierarchy.parents.len()];
    let join = |a: [usize; 2], b: [usize; 2]| [a[UP].min(b[UP]), a[DOWN].max(b[DOWN])];
    for (vertex, &level) in hierarchy.vertices.iter().zip(level) {
        spans[vertex.cluster] = join(spans[vertex.cluster], [level; 2]);
    }
    for (cluster, &parent) in hierarchy.parents.iter().enumerate().rev() {
        spans[parent] = join(spans[parent], spans[cluster]);
    }
    spans
}
