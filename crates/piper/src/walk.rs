//! The answer to a phrase: built from its cells, and checked against the rules.

use std::collections::HashMap;

use crate::{grid_letter, letters};
use uncross_base::error::{Error, Result};
use uncross_base::geometry::Point;

const EMPTY: char = '.';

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

/// The walk that puts the letters of `text` in `cells`, moved to start at the origin. It claims
/// no bound yet.
pub(super) fn assemble(text: &str, cells: &[Point]) -> Walk {
    let first = cells[0];
    let mut moved = cells.iter().map(|cell| Point { x: cell.x - first.x, y: cell.y - first.y });
    let points = text.chars().map(|c| grid_letter(c).and_then(|_| moved.next())).collect();
    let (corner, width, height) = bounding_box(cells);
    let mut grid = vec![vec![EMPTY; width]; height];
    for (letter, cell) in letters(text).zip(cells) {
        grid[(cell.y - corner.y) as usize][(cell.x - corner.x) as usize] = letter;
    }
    let rows = grid.into_iter().map(String::from_iter).collect();
    Walk { text: text.to_owned(), points, rows, lower_bound: 1, ruled_out: Vec::new() }
}

/// Follows a walk, ours or anyone's, and gives the area of its grid or the first rule it breaks.
pub fn replay(walk: &Walk) -> Result<u64> {
    let steps = steps(walk)?;
    if steps.first().is_none_or(|&(_, cell)| cell != Point::default()) {
        return Err(Error::new("the walk must start with a letter at 0,0"));
    }
    let mut grid = HashMap::new();
    let mut previous: Option<Point> = None;
    for (index, &(letter, cell)) in steps.iter().enumerate() {
        let broken = |rule: &str| {
            Error::new(format!("letter {} ({letter} at {},{}) {rule}", index + 1, cell.x, cell.y))
        };
        if previous.is_some_and(|from| from.x.abs_diff(cell.x).max(from.y.abs_diff(cell.y)) != 1) {
            return Err(broken("is not one king's move from the letter before it"));
        }
        let holder = *grid.entry(cell).or_insert(letter);
        if holder != letter {
            return Err(broken(&format!("is in a cell that holds {holder}")));
        }
        previous = Some(cell);
    }
    let cells: Vec<Point> = steps.iter().map(|&(_, cell)| cell).collect();
    let (corner, width, height) = bounding_box(&cells);
    let row_agrees = |(y, row): (i64, &String)| {
        let letter_at = |x| *grid.get(&Point { x, y }).unwrap_or(&EMPTY);
        row.chars().eq((corner.x..).take(width).map(letter_at))
    };
    if walk.rows.len() != height || !(corner.y..).zip(&walk.rows).all(row_agrees) {
        return Err(Error::new("the rows differ from the grid that the walk fills"));
    }
    Ok(width as u64 * height as u64)
}

/// Each letter with its cell.
fn steps(walk: &Walk) -> Result<Vec<(char, Point)>> {
    let (characters, points) = (walk.text.chars().count(), walk.points.len());
    if characters != points {
        let message = format!("the text has {characters} characters but {points} points");
        return Err(Error::new(message));
    }
    let mut steps = Vec::new();
    for (index, (character, &point)) in walk.text.chars().zip(&walk.points).enumerate() {
        let broken = |rule| Error::new(format!("character {} ({character:?}) {rule}", index + 1));
        match (grid_letter(character), point) {
            (Some(letter), Some(cell)) => steps.push((letter, cell)),
            (Some(_), None) => return Err(broken("is a letter but has no cell")),
            (None, Some(_)) => return Err(broken("has a cell but is not a letter")),
            (None, None) => {}
        }
    }
    Ok(steps)
}

/// The top left corner, the width and the height.
fn bounding_box(cells: &[Point]) -> (Point, usize, usize) {
    let (mut low, mut high) = (cells[0], cells[0]);
    for cell in cells {
        low = Point { x: low.x.min(cell.x), y: low.y.min(cell.y) };
        high = Point { x: high.x.max(cell.x), y: high.y.max(cell.y) };
    }
    (low, (high.x - low.x + 1) as usize, (high.y - low.y + 1) as usize)
}
