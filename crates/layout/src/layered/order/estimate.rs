//! Rough coordinates, by which the search tells a near gap from a far one that costs the same. A
//! few sweeps pull each slot to the mean of its neighbours, while isotonic regression keeps the
//! order.

use super::super::hierarchy::{DOWN, Hierarchy, UP};
use super::super::isotonic::{self, Target};
use super::levels::{LevelSlot, Levels, Occupant};

const SWEEPS: usize = 8;
/// Between two slots, in font sizes.
const SPACE: f32 = 1.5;

/// Where each arc meets the levels above and below the one at hand.
pub(super) struct ArcEnds<'a> {
    hierarchy: &'a Hierarchy,
    xs: [Vec<f32>; 2],
}

impl<'a> ArcEnds<'a> {
    pub fn new(hierarchy: &'a Hierarchy) -> Self {
        Self { hierarchy, xs: [UP, DOWN].map(|_| vec![0.0; hierarchy.arcs.len()]) }
    }

    /// Reads the level on one side of `level`, if there is one.
    pub fn note(&mut self, levels: &Levels, level: usize, side: usize) {
        let row = (level + 2 * side).checked_sub(1).and_then(|other| levels.rows.get(other));
        for slot in row.into_iter().flatten() {
            for arc in arcs_of(self.hierarchy, slot.occupant, 1 - side) {
                self.xs[side][arc] = slot.x;
            }
        }
    }

    /// Sorts each run of dummy nodes by where their arcs come from and go. That adds no crossing,
    /// and moves each to where the two arcs would cross if they were straight.
    fn unkink(&self, row: &mut [LevelSlot]) {
        let middle = |slot: &LevelSlot| match slot.occupant {
            Occupant::Pass(arc) => Some(self.xs[UP][arc as usize] + self.xs[DOWN][arc as usize]),
            _ => None,
        };
        for run in row.split_mut(|slot| middle(slot).is_none()) {
            run.sort_by(|a, b| middle(a).unwrap_or(0.0).total_cmp(&middle(b).unwrap_or(0.0)));
        }
    }

    /// The sum of the coordinates to which a slot's arcs lead on one side, and their number.
    pub fn pull(&self, occupant: Occupant, side: usize) -> (f32, f32) {
        let xs = arcs_of(self.hierarchy, occupant, side).map(|arc| self.xs[side][arc]);
        xs.fold((0.0, 0.0), |(sum, count), x| (sum + x, count + 1.0))
    }
}

fn arcs_of(hierarchy: &Hierarchy, occupant: Occupant, side: usize) -> impl Iterator<Item = usize> {
    let (arcs, pass) = match occupant {
        Occupant::Vertex(vertex) => (&hierarchy.vertices[vertex as usize].arcs[side][..], None),
        Occupant::Pass(arc) => (&[][..], Some(arc as usize)),
        Occupant::Wall(_) => (&[][..], None),
    };
    arcs.iter().copied().chain(pass)
}

/// Sets every slot's coordinate, and returns how far the arcs then run sideways. Dummy nodes may
/// change places.
pub(super) fn estimate(hierarchy: &Hierarchy, levels: &mut Levels) -> f32 {
    let mut neighbours = ArcEnds::new(hierarchy);
    let count = levels.rows.len();
    levels.rows.iter_mut().flatten().for_each(|slot| slot.x = 0.0);
    for sweep in 0..SWEEPS {
        // The first sweeps look one way only, which carries a shift through all the levels at once.
        let sides: &[usize] = if sweep < 2 { &[sweep] } else { &[UP, DOWN] };
        for step in 0..count {
            let level = if sweep % 2 == UP { step } else { count - 1 - step };
            sides.iter().for_each(|&side| neighbours.note(levels, level, side));
            if sides.len() == 2 {
                neighbours.unkink(&mut levels.rows[level]);
            }
            let mut last_half = 0.0;
            let targets = levels.rows[level].iter().map(|slot| {
                let pulls = sides.iter().map(|&side| neighbours.pull(slot.occupant, side));
                let (sum, weight) =
                    pulls.fold((0.01 * slot.x, 0.01), |a, b| (a.0 + b.0, a.1 + b.1));
                let half = match slot.occupant {
                    Occupant::Vertex(vertex) => hierarchy.vertices[vertex as usize].width / 2.0,
                    _ => 0.0,
                };
                let distance = std::mem::replace(&mut last_half, half) + SPACE + half;
                Target::new((sum / weight).into(), weight.into(), distance.into())
            });
            let xs = isotonic::fit(targets);
            levels.rows[level].iter_mut().zip(xs).for_each(|(slot, x)| slot.x = x as f32);
        }
    }
    let mut sideways = 0.0;
    for level in 1..count {
        neighbours.note(levels, level, UP);
        for slot in &levels.rows[level] {
            let arcs = arcs_of(hierarchy, slot.occupant, UP);
            sideways += arcs.map(|arc| (neighbours.xs[UP][arc] - slot.x).abs()).sum::<f32>();
        }
    }
    sideways
}
