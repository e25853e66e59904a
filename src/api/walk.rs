//! A phrase, and the walk that spells it.

use uncross_base::error::Result;
use uncross_model::{self as model, Solution};

use super::Picture;

/// A text with at least one letter.
///
/// Letters of any script count, whatever their case. Everything else is skipped, including the
/// accents and vowel signs that Unicode cannot compose with their letter. A terminal's escape
/// sequences, such as colour codes, are removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase(pub(super) model::Phrase);

impl Phrase {
    /// Fails if the text has no letter.
    pub fn new(text: &str) -> Result<Self> {
        model::Phrase::new(text).map(Self)
    }
}

/// A king's walk that spells a phrase, and the grid of letters under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk(pub(super) model::Walk);

impl Walk {
    /// The area of the grid, in cells.
    pub fn area(&self) -> u64 {
        self.0.area()
    }

    /// Whether it is proven that no grid for this phrase is smaller.
    pub fn is_optimal(&self) -> bool {
        self.0.is_optimal()
    }

    /// No grid for this phrase has a smaller area.
    pub fn lower_bound(&self) -> u64 {
        self.0.lower_bound
    }

    /// The grid from the top down, in upper case, with `.` for an empty cell.
    pub fn rows(&self) -> &[String] {
        &self.0.rows
    }

    /// The cell of each letter in turn as `[x, y]`, starting at `[0, 0]`, with y growing downwards.
    pub fn cells(&self) -> impl Iterator<Item = [i64; 2]> {
        self.0.points.iter().flatten().map(|&cell| cell.into())
    }

    /// Starts a picture of the walk.
    pub fn picture(&self) -> Picture {
        Picture::new(Solution::Walk(self.0.clone()), "Piper", None)
    }
}
