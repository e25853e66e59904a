//! Anneals a walk in a fixed box until no cell holds two letters.

mod board;
mod noise;
mod picker;
mod prices;
mod route;
mod schedule;
mod stretch;

use std::ops::Range;

use fearless_simd::{Level, Simd, dispatch};

use self::board::{Board, CELL_BITS, CELLS, LANES, NO_LETTER};
use self::noise::Noise;
use self::picker::StepPicker;
use self::prices::Prices;
use self::route::{Router, WindowPrices};
use self::schedule::StagePrices;
use self::stretch::{Stretch, WindowSlot};
use super::shape::{GridCell, GridShape};
use uncross_base::random::Random;

pub(super) const LARGEST_ALPHABET: usize = NO_LETTER as usize;

/// Prices hold for at most this share of an anneal.
const FEWEST_STAGES: u64 = 16;
/// Setting them costs a unit of work for this many cells, and they hold for at least a few times
/// that.
const CELLS_PER_WORK: u64 = 8;
const SHORTEST_STAGE_IN_UPDATES: u64 = 4;

/// One unit of work is one letter routed. Setting up a move takes as long as this many.
const MOVE_WORK: u64 = 6;

/// A detour may turn out this many units dearer than the old way and still be taken.
const TOLERANCE: i32 = 22;

pub(super) struct Anneal<'a> {
    text: &'a [u16],
    board: Board,
    prices: Prices,
    router: Router,
    random: Random,
    /// The starts of the current stretch and of its copies.
    copies: Vec<usize>,
    picker: StepPicker,
    work: u64,
    stage_end: u64,
    /// From 0 (hot) to 1 (cold). Beyond that is the endgame, which goes after the last conflicts.
    pub progress: f64,
}

impl<'a> Anneal<'a> {
    /// `start` is any king's walk in the shape. The steps in `pins` stay where they start.
    pub fn new(
        text: &'a [u16],
        shape: GridShape,
        start: &[GridCell],
        pins: &[usize],
        random: Random,
    ) -> Self {
        let board = Board::new(shape, text, start, pins);
        let (prices, router, picker) = (Prices::new(&board), Router::new(), StepPicker::new(text));
        let (copies, work, stage_end, progress) = Default::default();
        Self { text, board, prices, router, random, copies, picker, work, stage_end, progress }
    }

    pub fn shape(&self) -> GridShape {
        self.board.shape
    }

    /// The cells with more than one letter. With none, the walk is valid.
    pub fn conflicts(&self) -> usize {
        self.board.conflicts().len()
    }

    pub fn filled_cells(&self) -> usize {
        self.board.visitors.iter().filter(|visitors| !visitors.is_empty()).count()
    }

    pub fn walk(&self) -> Vec<GridCell> {
        self.board.walk()
    }

    /// Does `work`, at the pace of an anneal that takes `length`. Stops when no conflict is left.
    pub fn advance(&mut self, work: u64, length: u64) {
        dispatch!(Level::new(), simd => self.advance_with(simd, work, length));
    }

    // Everything below is inlined, to be compiled once for each instruction set.
    #[inline(always)]
    fn advance_with<S: Simd>(&mut self, simd: S, work: u64, length: u64) {
        let end = self.work + work;
        while self.work < end && self.conflicts() > 0 {
            let start = self.work;
            if self.work >= self.stage_end {
                self.begin_stage(length);
            }
            self.make_moves(simd, end.min(self.stage_end));
            self.progress += (self.work - start) as f64 / length as f64;
        }
    }

    #[inline(always)]
    fn begin_stage(&mut self, length: u64) {
        let stage = StagePrices::at(self.progress);
        self.prices.update(&self.board, &stage, &mut self.random);
        let update = self.board.visitors.len() as u64 / CELLS_PER_WORK + MOVE_WORK;
        let work = stage.work_per_conflict * (self.conflicts() as u64 + 2);
        self.work += update;
        self.stage_end =
            self.work + work.min(length / FEWEST_STAGES).max(SHORTEST_STAGE_IN_UPDATES * update);
    }

    #[inline(always)]
    fn make_moves<S: Simd>(&mut self, simd: S, until: u64) {
        while self.work < until && self.conflicts() > 0 {
            let cause = self.picker.next_step(&self.board, &mut self.random);
            if self.board.is_pinned(cause) {
                self.work += 1;
                continue;
            }
            let length = self.picker.lengths.start + self.random.below(self.picker.lengths.len());
            let stretch = Stretch::around(simd, &self.board, cause, length, &mut self.random);
            stretch.copies(&self.board, self.text, &mut self.copies);
            let (copies, salt) = (self.copies.len() as u16, self.random.below(CELLS) as u16);
            let window = WindowPrices::new(simd, &self.board, &self.prices, &stretch, copies, salt);
            let noise = noise::draw(&mut self.random);
            let mut moved = self.router.route(simd, &window, &stretch, self.text, noise);
            self.work += MOVE_WORK + stretch.steps.len() as u64 + u64::from(moved.count_ones());
            while moved != 0 {
                let start = moved.trailing_zeros();
                let end = start + (moved >> start).trailing_ones();
                moved &= u32::MAX << end;
                self.try_detour(&stretch, start as usize..end as usize, noise);
            }
        }
    }

    /// The router prices each step alone, and may give one free cell to two letters. So each run
    /// of moved steps is priced again, one step after the other, before it is taken.
    #[inline(always)]
    fn try_detour(&mut self, stretch: &Stretch, detour: Range<usize>, noise: Noise) {
        let (board, copies) = (&mut self.board, self.copies.len() as u16);
        let (letters, old, new) =
            (&self.text[stretch.steps.clone()], stretch.slots(), &self.router.path);
        let slot_of = |at: WindowSlot| at >> CELL_BITS;
        let noise_at =
            |step: usize, at| i32::from(noise[step][usize::from(at) % CELLS] >> CELL_BITS);
        let mut saving = 0;
        for index in detour.clone().rev() {
            let (cell, slot) = (stretch.cell(board, old[index]), slot_of(old[index]));
            board.remove_visits(cell, slot, copies);
            saving += self.prices.of(board, cell, slot) + noise_at(index, old[index]);
        }
        let mut slots = [0; LANES];
        for index in detour.clone() {
            let cell = stretch.cell(board, new[index]);
            slots[index] = board.slot_for(cell, letters[index]);
            saving -= self.prices.of(board, cell, slots[index]) + noise_at(index, new[index]);
            board.add_visits(cell, slots[index], letters[index], copies);
        }
        if saving + TOLERANCE >= 0 {
            for index in detour {
                for start in &self.copies {
                    board.relocate(start + index, stretch.place(new[index]), slots[index]);
                }
            }
            return;
        }
        for index in detour.clone() {
            board.remove_visits(stretch.cell(board, new[index]), slots[index], copies);
        }
        for index in detour {
            let cell = stretch.cell(board, old[index]);
            board.add_visits(cell, slot_of(old[index]), letters[index], copies);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Course;
    use crate::start;

    fn annealed(level: Level, shape: GridShape) -> (Vec<u16>, Vec<GridCell>, usize) {
        let mut random = Random::new(5, 0);
        let refrain: Vec<u16> = (0..60).map(|_| random.below(20) as u16).collect();
        let text = [&refrain[..], &refrain[10..40], &[7, 7, 7], &refrain[..]].concat();
        let start = start::fresh(&Course::plain(text.len(), &mut random), shape, &mut random);
        let mut anneal = Anneal::new(&text, shape, &start, &[], random);
        dispatch!(level, simd => anneal.advance_with(simd, 100_000, 80_000));
        let (walk, conflicts) = (anneal.walk(), anneal.conflicts());
        (text, walk, conflicts)
    }

    #[test]
    fn every_instruction_set_makes_the_same_moves() {
        let shape = GridShape::new(9, 4);
        assert_eq!(annealed(Level::new(), shape), annealed(Level::baseline(), shape));
    }

    #[test]
    fn the_walk_stays_a_kings_walk_and_its_conflicts_are_counted() {
        for (width, height) in [(2, 1), (30, 1), (3, 3), (8, 8), (9, 4), (12, 11)] {
            let (text, walk, conflicts) = annealed(Level::new(), GridShape::new(width, height));
            assert!(walk.iter().all(|&[x, y]| x < width as u32 && y < height as u32));
            for [from, to] in walk.array_windows() {
                assert_eq!(from[0].abs_diff(to[0]).max(from[1].abs_diff(to[1])), 1);
            }
            let mut held: Vec<(GridCell, u16)> = walk.into_iter().zip(text).collect();
            held.sort_unstable();
            held.dedup();
            let shared =
                held.chunk_by(|a, b| a.0 == b.0).filter(|letters| letters.len() > 1).count();
            // The overflow slot counts as a conflict until it is left, even by a lone step.
            assert!(shared <= conflicts, "{width}x{height}");
            assert!(conflicts == 0 || width * height < 100, "a roomy box must close");
        }
    }
}
