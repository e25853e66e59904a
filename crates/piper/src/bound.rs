//! Rules out shapes by counting: the cells of a letter must touch all of its neighbours.

use std::collections::{BTreeMap, HashSet};

use super::shape::GridShape;
use super::spelling::Spelling;

/// The neighbours of a corner, an edge and an inner cell, in a box at least two cells high.
const CORNER: usize = 3;
const EDGE: usize = 5;
const INNER: usize = 8;

/// The table of ways to share out a box grows with the square of its area. Past this many cells
/// the border hardly matters.
const MOST_CELLS_TO_SHARE_OUT: usize = 256;

/// What one letter needs of any grid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Demand {
    /// Neighbours, summed over its cells.
    contacts: usize,
    doubled: bool,
}

impl Demand {
    /// The fewest cells that will do, if none has more than `neighbours`.
    fn cells(self, neighbours: usize) -> usize {
        self.contacts.div_ceil(neighbours).max(1 + usize::from(self.doubled))
    }
}

pub(super) struct CountingBound {
    demands: Vec<Demand>,
    /// By the inner cells and corners at hand, the fewest edge cells that meet all demands.
    edges_needed: Option<Vec<[usize; 5]>>,
}

impl CountingBound {
    pub fn new(spelling: &Spelling) -> Self {
        let mut bound = Self { demands: demands(spelling), edges_needed: None };
        let cells = bound.fewest_cells(INNER);
        if cells <= MOST_CELLS_TO_SHARE_OUT {
            bound.edges_needed = Some(edges_needed(&bound.demands, cells));
        }
        bound
    }

    /// The fewest cells that each letter takes in this shape.
    pub fn cells_per_letter(&self, shape: GridShape) -> impl Iterator<Item = usize> {
        self.demands.iter().map(move |demand| demand.cells(most_neighbours(shape)))
    }

    /// False only if the phrase cannot fit.
    pub fn admits(&self, shape: GridShape) -> bool {
        let contacts: usize = self.demands.iter().map(|demand| demand.contacts).sum();
        if contacts > shape.contacts() || self.fewest_cells(most_neighbours(shape)) > shape.area() {
            return false;
        }
        let Some(edges_needed) = self.edges_needed.as_ref().filter(|_| shape.short > 1) else {
            return true;
        };
        let inner = (shape.short - 2) * (shape.long - 2);
        edges_needed[inner.min(edges_needed.len() - 1)][4] <= shape.area() - inner - 4
    }

    /// The shapes that counting does not rule out, by rising area, without end.
    pub fn shapes(&self) -> impl Iterator<Item = GridShape> {
        (self.fewest_cells(INNER)..).flat_map(GridShape::all_of_area).filter(|&s| self.admits(s))
    }

    fn fewest_cells(&self, neighbours: usize) -> usize {
        self.demands.iter().map(|demand| demand.cells(neighbours)).sum()
    }
}

fn most_neighbours(shape: GridShape) -> usize {
    (shape.short.min(3) * shape.long.min(3) - 1).max(1)
}

/// Two letters that follow each other must touch once. They must touch more often if the text
/// goes on from them in more than seven ways, as a cell has only seven other neighbours.
fn demands(spelling: &Spelling) -> Vec<Demand> {
    let mut sequels = BTreeMap::new();
    for &[a, b] in spelling.letters.array_windows() {
        sequels.extend([([a, b], 0usize), ([b, a], 0)]);
    }
    let mut seen = HashSet::new();
    for &[a, b, c] in spelling.letters.array_windows() {
        if a != c && seen.insert([a.min(c), b, a.max(c)]) {
            *sequels.entry([a, b]).or_default() += 1;
            *sequels.entry([c, b]).or_default() += 1;
        }
    }
    let mut demands = vec![Demand::default(); spelling.alphabet];
    for (&[a, b], &count) in &sequels {
        let touches = count.max(sequels[&[b, a]]).div_ceil(INNER - 1);
        let demand = &mut demands[a as usize];
        demand.contacts += touches.max(1 + usize::from(a == b));
        demand.doubled |= a == b;
    }
    demands
}

/// A knapsack over the letters. More than `most_inner` inner cells are of no further use.
fn edges_needed(demands: &[Demand], most_inner: usize) -> Vec<[usize; 5]> {
    let mut table = vec![[0; 5]; most_inner + 1];
    for demand in demands {
        let mut next = vec![[usize::MAX; 5]; table.len()];
        for (inner, corners) in (0..=demand.cells(INNER)).flat_map(|i| (0..5).map(move |c| (i, c)))
        {
            let unmet = demand.contacts.saturating_sub(inner * INNER + corners * CORNER);
            let edges =
                unmet.div_ceil(EDGE).max(demand.cells(INNER).saturating_sub(inner + corners));
            for (after, before) in next[inner..].iter_mut().zip(&table) {
                for (after, before) in after[corners..].iter_mut().zip(before) {
                    *after = (*after).min(before + edges);
                }
            }
        }
        table = next;
    }
    table
}
