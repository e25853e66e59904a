//! An adjacency matrix, with or without names along its top and its left.

use std::borrow::Cow;
use std::collections::HashSet;

use super::numbers::Decimals;
use super::{Row, Table, header};
use crate::error::{Error, Result};
use crate::input::draft::{Draft, arrows};
use crate::input::wording::quoted;

/// How many rows may stand above the matrix.
const TITLE_ROWS: usize = 10;

pub(super) struct Matrix<'a> {
    rows: &'a [Row<'a>],
    /// `None` if nodes are numbered from 1.
    columns: Option<&'a [Cow<'a, str>]>,
    /// Whether each row starts with its name.
    names_rows: bool,
    /// Whether rows and columns are the same nodes.
    is_square: bool,
    /// Whether it could be an edge list too.
    is_guess: bool,
}

/// The matrix that a table of unknown shape is, if it is one.
pub(super) fn recognise<'a>(table: &'a Table) -> Option<Matrix<'a>> {
    if header::named_ends(&table.rows).is_some() {
        return None;
    }
    candidates(table).find(Matrix::is_convincing)
}

pub(super) fn expect<'a>(table: &'a Table) -> Result<Matrix<'a>> {
    let cause = "this is not a matrix: it needs as many rows as columns, or names along both sides";
    let matrix =
        candidates(table).next().ok_or_else(|| Error::at_line(table.rows[0].line, cause))?;
    Ok(Matrix { is_guess: false, ..matrix })
}

fn candidates<'a>(table: &'a Table) -> impl Iterator<Item = Matrix<'a>> {
    let first = table.rows.iter().position(|row| row.cells.len() > 1 && row.width() > 1);
    let rows = &table.rows[first.unwrap_or(0)..];
    let named = (0..rows.len().min(TITLE_ROWS)).filter_map(|top| square_with_names(&rows[top..]));
    named.chain(square_without_row_names(rows)).chain(two_mode(rows))
}

fn square_with_names<'a>(rows: &'a [Row<'a>]) -> Option<Matrix<'a>> {
    let (top, rows) = rows.split_first()?;
    let corner = top.width().checked_sub(rows.len()).filter(|&corner| corner <= 1)?;
    let columns = &top.cells[corner..top.width()];
    let names: HashSet<&str> = columns.iter().map(AsRef::as_ref).collect();
    let matches = rows.len() > 1 && names == rows.iter().map(|row| row.cell(0)).collect();
    matches.then_some(Matrix {
        rows,
        columns: Some(columns),
        names_rows: true,
        is_square: true,
        is_guess: false,
    })
}

fn square_without_row_names<'a>(rows: &'a [Row<'a>]) -> Option<Matrix<'a>> {
    let size = rows[0].width();
    let (columns, rows) = match rows.len().checked_sub(size)? {
        0 => (None, rows),
        1 => (Some(&rows[0].cells[..size]), &rows[1..]),
        _ => return None,
    };
    let is_full =
        rows.iter().all(|row| row.width() == size && value(row.cell(0), Decimals::Point).is_some());
    is_full.then_some(Matrix {
        rows,
        columns,
        names_rows: false,
        is_square: true,
        is_guess: size <= 3,
    })
}

/// People down the side and events along the top, say.
fn two_mode<'a>(rows: &'a [Row<'a>]) -> Option<Matrix<'a>> {
    let (top, rows) = rows.split_first()?;
    let columns =
        top.cells.get(1..top.width()).filter(|names| names.len() > 1 && !rows.is_empty())?;
    Some(Matrix {
        rows,
        columns: Some(columns),
        names_rows: true,
        is_square: false,
        is_guess: true,
    })
}

/// Zero where there is no link.
fn value(cell: &str, decimals: Decimals) -> Option<f64> {
    match cell {
        "" | "0" | "-" | "." | "NA" | "NaN" | "nan" | "false" | "False" | "FALSE" => Some(0.0),
        "1" | "x" | "X" | "✓" | "true" | "True" | "TRUE" => Some(1.0),
        _ => decimals.read(cell),
    }
}

impl Matrix<'_> {
    fn size(&self) -> usize {
        self.columns.map_or(self.rows.len(), <[_]>::len)
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        self.rows[row].cell(column + usize::from(self.names_rows))
    }

    fn cells(&self) -> impl Iterator<Item = &str> {
        let skipped = usize::from(self.names_rows);
        self.rows.iter().flat_map(move |row| row.cells.iter().skip(skipped).map(AsRef::as_ref))
    }

    fn is_convincing(&self) -> bool {
        let decimals = Decimals::of(self.cells()).0;
        let values = || self.cells().map(|cell| value(cell, decimals));
        let is_word = |cell: &str| value(cell, decimals).is_none();
        if self.names_rows && self.is_square {
            return 2 * values().flatten().count() > self.cells().count();
        }
        if values().any(|value| value.is_none()) {
            return false;
        }
        let is_binary = values().all(|value| value == Some(0.0) || value == Some(1.0));
        let has_word_columns =
            self.columns.is_some_and(|names| names.iter().all(|name| is_word(name)));
        if !self.is_square {
            let has_gaps =
                values().filter(|&value| value == Some(0.0)).count() >= self.rows.len().max(2);
            return has_word_columns
                && has_gaps
                && self.rows.iter().all(|row| is_word(row.cell(0)));
        }
        let has_empty_diagonal =
            (0..self.size()).all(|node| value(self.cell(node, node), decimals) == Some(0.0));
        let is_symmetric = (0..self.size())
            .all(|row| (0..row).all(|column| self.cell(row, column) == self.cell(column, row)));
        (self.columns.is_none() || has_word_columns)
            && self.size() > 2
            && (is_binary || has_empty_diagonal || is_symmetric)
    }

    pub fn read(&self, draft: &mut Draft) -> Result<()> {
        if self.is_guess {
            draft.warn("took the table for an adjacency matrix; --as edges reads one link per row");
        }
        let mut entries = self.entries(draft)?;
        entries.sort_by_key(|(ends, _)| *ends);
        let is_mirrored = |&([from, to], weight): &([usize; 2], f64)| {
            let mirror = entries.binary_search_by_key(&[to, from], |(ends, _)| *ends);
            mirror.is_ok_and(|mirror| entries[mirror].1 == weight)
        };
        let is_symmetric = entries.iter().all(is_mirrored);
        let is_triangle = entries.iter().all(|([from, to], _)| from <= to)
            || entries.iter().all(|([from, to], _)| from >= to);
        let direction = arrows(self.is_square && !is_symmetric && !is_triangle);
        let is_weighted = entries.iter().any(|&(_, weight)| weight != 1.0);
        let mut links = entries.iter().filter(|([from, to], _)| !is_symmetric || from <= to);
        links.try_for_each(|&(ends, weight)| {
            draft.link(ends, direction, is_weighted.then_some(weight))
        })
    }

    /// Adds the nodes, and gives the two of each cell that is not zero.
    fn entries(&self, draft: &mut Draft) -> Result<Vec<([usize; 2], f64)>> {
        let columns: Vec<usize> = match self.columns {
            Some(names) => names.iter().map(|name| draft.node(name)).collect::<Result<_>>()?,
            None => (1..=self.size())
                .map(|node| draft.node(&node.to_string()))
                .collect::<Result<_>>()?,
        };
        let decimals = Decimals::of(self.cells()).0;
        let mut entries = Vec::new();
        for (index, row) in self.rows.iter().enumerate() {
            let from = if self.names_rows { draft.node(row.cell(0))? } else { columns[index] };
            let cells = row.cells[..row.width()].iter().skip(usize::from(self.names_rows));
            for (column, cell) in cells.enumerate() {
                let fault = |cause: String| Error::at_line(row.line, cause);
                let to = columns
                    .get(column)
                    .ok_or_else(|| fault("this row is longer than the first".into()))?;
                let weight = value(cell, decimals)
                    .ok_or_else(|| fault(format!("{} is not a number", quoted(cell))))?;
                entries.extend((weight != 0.0).then_some(([from, *to], weight)));
            }
        }
        Ok(entries)
    }
}
