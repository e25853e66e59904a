//! Folds a phrase into the smallest letter grid.

mod walk;

pub(crate) use walk::replay;

use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::Point;
use crate::phrase::{Phrase, letters};
use crate::solution::Walk;

/// SCAFFOLD: a serpentine with a cell for every letter.
pub(crate) fn solve(phrase: &Phrase, _budget: &Budget) -> Result<Walk> {
    let count = letters(&phrase.text).count() as i64;
    let width = count.isqrt();
    let cell = |index: i64| {
        let (x, y) = (index % width, index / width);
        Point { x: if y % 2 == 0 { x } else { width - 1 - x }, y }
    };
    let walk = walk::assemble(&phrase.text, &(0..count).map(cell).collect::<Vec<_>>());
    replay(&walk)?;
    Ok(walk)
}
