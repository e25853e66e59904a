//! The answer to a phrase.

use uncross_base::geometry::Point;

/// A king's walk that spells a phrase, and the grid of letters under it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walk {
    pub text: String,
    /// One per character of `text`; `None` for all but letters. The first letter is at 0,0.
    pub points: Vec<Option<Point>>,
    /// The bounding box in upper case, with `.` for an empty cell.
    pub rows: Vec<String>,
    /// No grid for this phrase has a smaller area.
    pub lower_bound: u64,
    /// The shapes, as short side and long side, that exhaustive search proved too small.
    pub ruled_out: Vec<[u32; 2]>,
}

impl Walk {
    /// The area of the bounding box, in cells.
    pub fn area(&self) -> u64 {
        self.rows.iter().map(|row| row.chars().count() as u64).sum()
    }

    /// Whether it is proven that no grid for this phrase is smaller.
    pub fn is_optimal(&self) -> bool {
        self.area() == self.lower_bound
    }
}
