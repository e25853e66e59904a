//! Atlas names of cells: `A1` is the top left one.

use crate::geometry::Point;

/// The column and row of each letter of a walk, within its grid.
pub fn cells_of(points: &[Option<Point>]) -> impl Iterator<Item = [usize; 2]> {
    let points = || points.iter().flatten();
    let left = points().map(|point| point.x).min().unwrap_or(0);
    let top = points().map(|point| point.y).min().unwrap_or(0);
    points().map(move |at| [at.x.abs_diff(left) as usize, at.y.abs_diff(top) as usize])
}

/// `A` to `Z`, then `AA`, `AB` and so on, counting from 0.
pub fn column_name(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    match index / 26 {
        0 => letter.to_string(),
        rounds => format!("{}{letter}", column_name(rounds - 1)),
    }
}

/// Columns and rows count from 0.
pub fn cell_name(column: usize, row: usize) -> String {
    format!("{}{}", column_name(column), row + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_in_bijective_base_26() {
        let names = [0, 25, 26, 27, 51, 52, 701, 702].map(column_name);
        assert_eq!(names, ["A", "Z", "AA", "AB", "AZ", "BA", "ZZ", "AAA"]);
    }

    #[test]
    fn rows_count_from_one() {
        assert_eq!([cell_name(0, 0), cell_name(2, 9)], ["A1", "C10"]);
    }
}
