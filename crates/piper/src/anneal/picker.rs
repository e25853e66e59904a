//! Chooses the step that the next move redraws, which is always in a conflict.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::board::Board;
use uncross_base::random::Random;

/// The board of a very long text does not fit the processor's cache, so moves stay with one
/// conflict for a while: one more move for this many letters, up to a limit.
const LETTERS_PER_REPEAT: usize = 6_000;
const MOST_REPEATS: usize = 12;

/// They also take the conflicts in the order of their cells, while these are at most this far
/// apart.
const LONGEST_SCAN: usize = 200;

pub(super) struct StepPicker {
    repeats: usize,
    repeats_left: usize,
    cell: usize,
    /// Of the stretches to redraw.
    pub lengths: Range<usize>,
}

impl StepPicker {
    pub fn new(text: &[u16]) -> Self {
        let repeats = (text.len() / LETTERS_PER_REPEAT).min(MOST_REPEATS);
        Self { repeats, repeats_left: 0, cell: 0, lengths: super::stretch::lengths(text) }
    }

    /// The board must have a conflict.
    #[inline(always)]
    pub fn next_step(&mut self, board: &Board, random: &mut Random) -> usize {
        if self.repeats_left > 0 && board.is_conflict(self.cell) {
            self.repeats_left -= 1;
        } else {
            self.cell = self.next_conflict(board, random);
            self.repeats_left = self.repeats;
        }
        let visitors = &board.visitors[self.cell];
        let one = visitors[random.below(visitors.len())] as usize;
        let other = visitors[random.below(visitors.len())] as usize;
        // The rarer letter is the easier one to move out.
        select_unpredictable(board.visits_in_slot(other) < board.visits_in_slot(one), other, one)
    }

    #[inline(always)]
    fn next_conflict(&self, board: &Board, random: &mut Random) -> usize {
        let cells = board.visitors.len();
        let are_dense = self.repeats > 0 && board.conflicts().len() * LONGEST_SCAN > cells;
        let mut ahead = (self.cell + 1..cells).chain(0..=self.cell);
        match are_dense.then(|| ahead.find(|&cell| board.is_conflict(cell))).flatten() {
            Some(cell) => cell,
            None => board.conflicts()[random.below(board.conflicts().len())] as usize,
        }
    }
}
