//! Shortens a text that says the same several times in a row. One turn stays, as a closed loop
//! that the walk can go round as often as need be.

use super::repeats::earlier_occurrences;
use super::shape::GridCell;

/// Shorter repeats are left to the annealer, which has more freedom without a loop.
const FEWEST_DROPPED: usize = 100;
/// A repeat is noticed where this many letters have come before. Fewer would in prose mostly find
/// a common word.
const CONTEXT: usize = 16;

/// Two steps of the shortened text that share a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ClosedLoop {
    pub first: usize,
    pub last: usize,
    /// The letters that were dropped after `last`, which go round from `first`.
    dropped: usize,
}

pub(super) struct LoopedText {
    pub letters: Vec<u16>,
    /// In order, and apart.
    pub loops: Vec<ClosedLoop>,
}

impl LoopedText {
    pub fn new(text: &[u16]) -> Self {
        let (mut letters, mut loops) = (Vec::new(), Vec::new());
        // The text is copied up to one place, and has been compared up to another.
        let (mut copied, mut compared) = (0, 0);
        for (at, earlier) in earlier_occurrences(text, CONTEXT) {
            if at < compared {
                continue;
            }
            // A letter needs two cells to follow itself.
            let period = (at - earlier).max(2).min(at);
            let repeats = |index: &usize| text[*index] == text[*index - period];
            let end = at + (at..text.len()).take_while(repeats).count();
            let behind = (copied + period..at).rev().take_while(repeats).count();
            let start = (at - behind - period).max(copied);
            compared = end.saturating_sub(CONTEXT);
            let beyond = end.saturating_sub(start + period + 1);
            // The text can only go on from where the loop closes, but may end anywhere on it.
            let dropped = if end == text.len() { beyond } else { beyond - beyond % period };
            if period > 1 && dropped >= FEWEST_DROPPED.max(period / 2) {
                let first = letters.len() + start - copied;
                letters.extend(&text[copied..=start + period]);
                loops.push(ClosedLoop { first, last: first + period, dropped });
                copied = start + period + 1 + dropped;
                compared = end;
            }
        }
        letters.extend(&text[copied..]);
        Self { letters, loops }
    }

    /// The steps that must stay where they are, for the loops to stay closed.
    pub fn pins(&self) -> impl Iterator<Item = usize> {
        self.loops.iter().flat_map(|closed| [closed.first, closed.last])
    }

    /// The walk of the whole text.
    pub fn unrolled(&self, walk: &[GridCell]) -> Vec<GridCell> {
        let (mut whole, mut copied) = (Vec::new(), 0);
        for &ClosedLoop { first, last, dropped } in &self.loops {
            whole.extend(&walk[copied..=last]);
            whole.extend(walk[first + 1..=last].iter().cycle().take(dropped));
            copied = last + 1;
        }
        whole.extend(&walk[copied..]);
        whole
    }
}
