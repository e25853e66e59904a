//! The part of the walk that a move redraws.

use std::hint::select_unpredictable;
use std::ops::Range;

use fearless_simd::{prelude::*, u16x32};

use super::board::{Board, LANES, WINDOW};
use uncross_base::random::Random;

/// The most steps that a move redraws.
pub(super) const LONGEST: usize = 16;

/// Bounds the search for copies in a cell with very many visits.
const MOST_COPIES: usize = 32;

/// A cell of the window and a slot in it, as `x + 8 * y + 64 * slot`.
pub(super) type WindowSlot = u16;

/// Some consecutive steps that lie, with the step before and the step after, in one window.
pub(super) struct Stretch {
    pub steps: Range<usize>,
    pub corner: [u16; 2],
    /// The step for which it was chosen.
    cause: usize,
    /// Where the steps from `first` on stand.
    slots: [WindowSlot; LANES],
    first: usize,
}

impl Stretch {
    /// The step `cause` must not be pinned.
    #[inline(always)]
    pub fn around<S: Simd>(
        simd: S,
        board: &Board,
        cause: usize,
        length: usize,
        random: &mut Random,
    ) -> Self {
        let total = board.steps();
        let lead = random.below(length);
        let [before, onwards] = board.movable[cause].map(usize::from);
        let (start, end) = (cause - lead.min(before), cause + (length - lead).min(onwards));
        let (first, last) = (start.saturating_sub(1), end.min(total - 1));
        let corner = [
            window_start(&board.xs[first..=last], board.xs[cause], board.shape.long, random),
            window_start(&board.ys[first..=last], board.ys[cause], board.shape.short, random),
        ];
        let x = u16x32::from_slice(simd, &board.xs[first..][..LANES]) - corner[0];
        let y = u16x32::from_slice(simd, &board.ys[first..][..LANES]) - corner[1];
        let slot = u16x32::from_slice(simd, &board.slots[first..][..LANES]);

        // Cut the stretch short where it leaves the window.
        let outside = (x | y).simd_ge(WINDOW as u16).to_bitmask() & ((2 << (last - first)) - 1);
        let earlier = outside & ((1 << (cause - first)) - 1);
        let back_inside = first + (u64::BITS - earlier.leading_zeros()) as usize;
        let next_outside = cause + (outside >> (cause - first)).trailing_zeros() as usize;
        let start = select_unpredictable(earlier == 0, start, back_inside + 1);
        let slots = (x | (y << 3) | (slot << 6)).to_array();
        Self { steps: start..end.min(next_outside - 1), corner, cause, slots, first }
    }

    #[inline(always)]
    pub fn slots(&self) -> &[WindowSlot] {
        &self.slots[self.steps.start - self.first..self.steps.end - self.first]
    }

    /// Where the fixed steps before and after it stand, unless the text ends there.
    #[inline(always)]
    pub fn anchors(&self, total: usize) -> [Option<WindowSlot>; 2] {
        let Range { start, end } = self.steps;
        let before = (start > 0).then(|| self.slots[start - 1 - self.first]);
        [before, (end < total).then(|| self.slots[end - self.first])]
    }

    /// The column and row of a slot on the board.
    #[inline(always)]
    pub fn place(&self, slot: WindowSlot) -> [u16; 2] {
        [self.corner[0] + slot % 8, self.corner[1] + slot / 8 % 8]
    }

    #[inline(always)]
    pub fn cell(&self, board: &Board, slot: WindowSlot) -> usize {
        let [x, y] = self.place(slot);
        usize::from(y) * board.stride + usize::from(x)
    }

    /// Lists the starts of this stretch and of its copies, which spell the same letters along the
    /// same cells. Copies move as one: alone, none would leave the cells that the others keep open.
    #[inline(always)]
    pub fn copies(&self, board: &Board, text: &[u16], starts: &mut Vec<usize>) {
        let Range { start, end } = self.steps;
        let (length, lead) = (end - start, self.cause - start);
        starts.clear();
        starts.push(start);
        if start == 0 || end == text.len() {
            return;
        }
        for &visitor in board.visitors[board.cell_of(self.cause)].iter().take(MOST_COPIES) {
            let copy = (visitor as usize).saturating_sub(lead);
            let same = |values: &[u16], margin: usize| {
                values[copy - margin..copy + length + margin]
                    == values[start - margin..end + margin]
            };
            if copy.abs_diff(start) > length
                && copy > 0
                && copy + length < text.len()
                && (text[copy] == text[start]) & (text[copy + length - 1] == text[end - 1])
                && same(&board.xs, 1)
                && same(&board.ys, 1)
                && same(text, 0)
                && usize::from(board.movable[copy][1]) >= length
                && same(&board.slots, 0)
                && starts.iter().all(|other| other.abs_diff(copy) > length)
            {
                starts.push(copy);
            }
        }
    }
}

/// The lengths that suit a text. Where letters seldom repeat, a long route is all free cells, and
/// nearly always books one of them twice. The chance that two letters match is 0.065 in English,
/// which gets 4 to 16 steps; 26 random letters get 2 to 8, and Chinese gets 1 to 4.
pub(super) fn lengths(text: &[u16]) -> Range<usize> {
    let mut counts = vec![0.0; text.iter().max().map_or(0, |&last| usize::from(last) + 1)];
    text.iter().for_each(|&letter| counts[usize::from(letter)] += 1.0 / text.len() as f64);
    let match_chance: f64 = counts.iter().map(|share| share * share).sum();
    let longest = ((300.0 * match_chance - 2.5) as usize).clamp(4, LONGEST);
    longest / 4..longest + 1
}

/// Along one axis, centres the window on a path while it keeps the cells around `kept` and
/// stays in the box.
#[inline(always)]
fn window_start(path: &[u16], kept: u16, side: usize, random: &mut Random) -> u16 {
    let (window, kept) = (WINDOW as i32, i32::from(kept));
    let at = |index: usize| i32::from(path[index]);
    let quarters = at(0) + 2 * at(path.len() / 2) + at(path.len() - 1) + random.below(4) as i32;
    let centred = (quarters - 2 * (window - 1)) >> 2;
    centred.max(kept + 2 - window).min(kept - 1).min(side as i32 - window).max(0) as u16
}
