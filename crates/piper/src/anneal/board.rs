//! A walk in a box whose cells may hold several letters at once.

use std::hint::select_unpredictable;

use crate::shape::{GridCell, GridShape};

/// The side of the window within which one move redraws the walk.
pub(super) const WINDOW: usize = 8;

pub(super) const CELLS: usize = WINDOW * WINDOW;
pub(super) const CELL_BITS: u32 = 6;
/// The steps that one vector holds.
pub(super) const LANES: usize = 32;

/// A cell has slots 0 and 1, each for one letter. A step with a third letter goes to this one.
const OVERFLOW: u16 = 2;

/// Further visits go to the overflow slot, so that a count cannot wrap around.
const FULL_SLOT: u16 = 60_000;

pub(super) const NO_LETTER: u16 = u16::MAX;

/// Everything is kept in flat arrays of `u16`, ready for vector loads.
pub(super) struct Board {
    pub shape: GridShape,
    /// Rows are padded to at least one window, and so is their number.
    pub stride: usize,
    /// By slot and cell. A slot keeps its letter when its last visit leaves.
    pub letters: [Vec<u16>; 2],
    pub visits: [Vec<u16>; 2],
    /// By step, padded by `LANES`.
    pub xs: Vec<u16>,
    pub ys: Vec<u16>,
    pub slots: Vec<u16>,
    /// By step, how many steps may move just before it, and how many from it on. A pinned step may
    /// not, and counts stop at 255.
    pub movable: Vec<[u8; 2]>,
    /// By cell, the steps that stand on it; and by step, its place in that list.
    pub visitors: Vec<Vec<u32>>,
    visitor_rank: Vec<u32>,
    /// All cells, the `conflict_count` with more than one letter first; and by cell, its place
    /// there.
    cells: Vec<u32>,
    cell_rank: Vec<u32>,
    conflict_count: usize,
}

impl Board {
    pub fn new(shape: GridShape, text: &[u16], walk: &[GridCell], pins: &[usize]) -> Self {
        let stride = shape.long.max(WINDOW);
        let (cells, steps) = (stride * shape.short.max(WINDOW), text.len() + LANES);
        let mut board = Self {
            shape,
            stride,
            letters: [vec![NO_LETTER; cells], vec![NO_LETTER; cells]],
            visits: [vec![0; cells], vec![0; cells]],
            xs: vec![0; steps],
            ys: vec![0; steps],
            slots: vec![0; steps],
            movable: movable(text.len(), pins),
            visitors: vec![Vec::new(); cells],
            visitor_rank: vec![0; text.len()],
            cells: (0..cells as u32).collect(),
            cell_rank: (0..cells as u32).collect(),
            conflict_count: 0,
        };
        for (step, (&letter, &[x, y])) in text.iter().zip(walk).enumerate() {
            let cell = y as usize * stride + x as usize;
            let slot = board.slot_for(cell, letter);
            board.add_visits(cell, slot, letter, 1);
            board.arrive(step, [x as u16, y as u16], slot);
        }
        board
    }

    #[inline(always)]
    pub fn steps(&self) -> usize {
        self.visitor_rank.len()
    }

    /// The cells with more than one letter.
    #[inline(always)]
    pub fn conflicts(&self) -> &[u32] {
        &self.cells[..self.conflict_count]
    }

    #[inline(always)]
    pub fn is_pinned(&self, step: usize) -> bool {
        self.movable[step][1] == 0
    }

    pub fn walk(&self) -> Vec<GridCell> {
        (0..self.steps()).map(|step| [self.xs[step].into(), self.ys[step].into()]).collect()
    }

    #[inline(always)]
    pub fn cell_of(&self, step: usize) -> usize {
        usize::from(self.ys[step]) * self.stride + usize::from(self.xs[step])
    }

    /// How many steps share this one's slot.
    #[inline(always)]
    pub fn visits_in_slot(&self, step: usize) -> u16 {
        self.visits.get(usize::from(self.slots[step])).map_or(0, |slot| slot[self.cell_of(step)])
    }

    #[inline(always)]
    pub fn is_conflict(&self, cell: usize) -> bool {
        self.visitors[cell].len() > self.visits[0][cell].max(self.visits[1][cell]).into()
    }

    #[inline(always)]
    pub fn slot_for(&self, cell: usize, letter: u16) -> u16 {
        let visits = [self.visits[0][cell], self.visits[1][cell]];
        if visits[0].max(visits[1]) >= FULL_SLOT {
            return OVERFLOW;
        }
        let vacant = select_unpredictable(visits[1] == 0, 1, OVERFLOW);
        let vacant = select_unpredictable(visits[0] == 0, 0, vacant);
        let second = select_unpredictable(self.letters[1][cell] == letter, 1, vacant);
        select_unpredictable(self.letters[0][cell] == letter, 0, second)
    }

    /// Counts visits, as a trial: the walk itself changes with `relocate`.
    #[inline(always)]
    pub fn add_visits(&mut self, cell: usize, slot: u16, letter: u16, visits: u16) {
        if slot < OVERFLOW {
            self.visits[usize::from(slot)][cell] += visits;
            self.letters[usize::from(slot)][cell] = letter;
        }
    }

    #[inline(always)]
    pub fn remove_visits(&mut self, cell: usize, slot: u16, visits: u16) {
        if slot < OVERFLOW {
            self.visits[usize::from(slot)][cell] -= visits;
        }
    }

    /// Moves a step whose visit is already counted at its new place.
    #[inline(always)]
    pub fn relocate(&mut self, step: usize, to: [u16; 2], slot: u16) {
        let (cell, rank) = (self.cell_of(step), self.visitor_rank[step]);
        let visitors = &mut self.visitors[cell];
        self.visitor_rank[visitors[visitors.len() - 1] as usize] = rank;
        visitors.swap_remove(rank as usize);
        self.update_conflicts(cell);
        self.arrive(step, to, slot);
    }

    #[inline(always)]
    fn arrive(&mut self, step: usize, [x, y]: [u16; 2], slot: u16) {
        (self.xs[step], self.ys[step], self.slots[step]) = (x, y, slot);
        let cell = self.cell_of(step);
        self.visitor_rank[step] = self.visitors[cell].len() as u32;
        self.visitors[cell].push(step as u32);
        self.update_conflicts(cell);
    }

    /// Keeps the list of conflicts true. Whether it changes is too hard to predict for a branch.
    #[inline(always)]
    fn update_conflicts(&mut self, cell: usize) {
        let rank = self.cell_rank[cell] as usize;
        let (was, is) = (rank < self.conflict_count, self.is_conflict(cell));
        let others = self.conflict_count - usize::from(was);
        let new_rank = select_unpredictable(was == is, rank, others);
        self.cell_rank[self.cells[new_rank] as usize] = rank as u32;
        self.cell_rank[cell] = new_rank as u32;
        self.cells.swap(rank, new_rank);
        self.conflict_count = others + usize::from(is);
    }
}

fn movable(steps: usize, pins: &[usize]) -> Vec<[u8; 2]> {
    let mut movable = vec![[u8::MAX; 2]; steps];
    pins.iter().for_each(|&pin| movable[pin][1] = 0);
    let (mut before, mut onwards) = (0u8, 0u8);
    for counts in &mut movable {
        counts[0] = before;
        before = if counts[1] == 0 { 0 } else { before.saturating_add(1) };
    }
    for counts in movable.iter_mut().rev() {
        onwards = if counts[1] == 0 { 0 } else { onwards.saturating_add(1) };
        counts[1] = onwards;
    }
    movable
}
