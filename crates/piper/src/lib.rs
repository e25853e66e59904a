//! Folds a phrase into the smallest letter grid. `docs/piper-search.md` explains the methods.

mod anneal;
mod beam;
mod bound;
mod boxes;
mod c_api;
mod chains;
mod course;
mod exact;
mod forecast;
mod incumbent;
#[cfg(test)]
mod long_text_tests;
mod loops;
mod phrase;
mod proofs;
mod repeats;
mod search;
mod shape;
mod spelling;
mod start;
#[cfg(test)]
mod tests;
mod walk;
mod work;

pub use phrase::{Phrase, grid_letter, letters, without_escapes};
pub use walk::{Walk, replay};

use self::spelling::Spelling;
use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_base::geometry::Point;
use uncross_base::limits;

/// The smallest grid that the budget finds, checked against the rules.
pub fn solve(phrase: &Phrase, budget: &Budget) -> Result<Walk> {
    limits::PHRASE_LETTERS.check(letters(&phrase.text).count())?;
    let folding = search::fold(&Spelling::new(letters(&phrase.text)), budget);
    budget.check_stop()?;
    let cells: Vec<Point> = folding.walk.iter().map(|cell| cell.map(i64::from).into()).collect();
    let walk = Walk {
        lower_bound: folding.lower_bound as u64,
        ruled_out: folding.ruled_out.iter().map(|s| [s.short as u32, s.long as u32]).collect(),
        ..walk::assemble(&phrase.text, &cells)
    };
    replay(&walk)?;
    Ok(walk)
}
