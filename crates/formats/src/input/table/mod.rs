//! Tables as people type them and spreadsheets save them: edge lists, matrices and node tables.

mod edges;
mod header;
mod matrix;
mod nodes;
mod numbers;
mod split;
mod start;

use std::borrow::Cow;

use super::draft::Draft;
use uncross_base::error::{Error, Result};
use uncross_model::Direction;

/// How far down a header may be, below titles and notes.
const HEADER_SEARCH_ROWS: usize = 50;
/// How many rows tell what a column holds.
const SAMPLE_ROWS: usize = 1000;
/// How many columns are searched for a name.
const NAMED_COLUMNS: usize = 200;

/// Rows that are neither blank nor comments.
pub(super) struct Table<'a> {
    rows: Vec<Row<'a>>,
    separator: Separator,
    /// What was guessed or lost on the way to the rows.
    pub warnings: Vec<String>,
}

pub(super) struct Row<'a> {
    pub line: usize,
    /// Trimmed.
    pub cells: Vec<Cow<'a, str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Separator {
    Mark(&'static str),
    /// Any run of spaces and tabs.
    Blanks,
    /// The cells of a workbook.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TableKind {
    /// An edge list or a matrix.
    Unknown,
    Edges,
    Matrix,
    Neighbours,
}

/// What `--from`, `--to` and `--link-label` say.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Columns<'a> {
    pub from: Option<&'a str>,
    pub to: Option<&'a str>,
    pub link_label: Option<&'a str>,
}

impl Columns<'_> {
    fn are_named(self) -> bool {
        self.from.is_some() || self.to.is_some()
    }
}

impl<'a> Table<'a> {
    pub fn of_cells(mut rows: Vec<Row<'a>>, warnings: Vec<String>) -> Self {
        rows.retain(|row| !split::is_comment(row.cell(0)) || row.filled() > 1);
        split::drop_empty_margin(&mut rows);
        Self { rows, separator: Separator::None, warnings }
    }

    pub fn network(&self, kind: TableKind, columns: Columns) -> Result<Draft> {
        if self.rows.is_empty() {
            return Err(Error::new("there are no rows to read"));
        }
        let mut draft = Draft::default();
        self.warnings.iter().for_each(|warning| draft.warn(warning));
        if columns.are_named() && matches!(kind, TableKind::Neighbours | TableKind::Matrix) {
            draft.warn("--from and --to apply only to an edge list");
        }
        let recognised = || if columns.are_named() { None } else { matrix::recognise(self) };
        match kind {
            TableKind::Neighbours => self.read_neighbours(&mut draft)?,
            TableKind::Matrix => matrix::expect(self)?.read(&mut draft)?,
            TableKind::Unknown if let Some(matrix) = recognised() => {
                if matrix.is_doubtful() {
                    draft.warn("took the table for a matrix; --as edges reads one link per row");
                }
                matrix.read(&mut draft)?;
            }
            TableKind::Unknown | TableKind::Edges => edges::read(self, columns, &mut draft)?,
        }
        Ok(draft)
    }

    pub fn is_node_table(&self) -> bool {
        header::named_ends(&self.rows).is_none() && header::node_header(&self.rows).is_some()
    }

    /// Whether it has the header of an edge list, or is a matrix.
    pub fn is_plainly_a_network(&self, columns: Columns) -> bool {
        if self.rows.is_empty() {
            return false;
        }
        if columns.are_named() {
            return start::find(self, columns, &mut Draft::default()).is_ok();
        }
        header::named_ends(&self.rows).is_some() || matrix::recognise(self).is_some()
    }

    fn read_neighbours(&self, draft: &mut Draft) -> Result<()> {
        let read_row = |row: &Row, draft: &mut Draft| {
            let node = draft.node(row.cell(0).trim_end_matches(':'))?;
            for name in row.cells[1..].iter().filter(|name| !name.is_empty()) {
                let neighbour = draft.node(name)?;
                draft.link([node, neighbour], Direction::None, None)?;
            }
            Ok(())
        };
        self.rows.iter().try_for_each(|row| row.located(|| read_row(row, draft)))
    }
}

impl Row<'_> {
    /// Empty past the end of the row.
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell)
    }

    fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// Without empty cells at the end.
    fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    fn text(&self) -> String {
        self.cells[..self.width()].join(" ")
    }

    fn located<T>(&self, read: impl FnOnce() -> Result<T>) -> Result<T> {
        read().map_err(|error| error.on_line(self.line))
    }
}

/// Rows may leave cells empty at their end, but a row that needs more cells than most have is odd.
fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.cells.len().max(2)).collect();
    let middle = (widths.len() - 1) / 2;
    *widths.select_nth_unstable(middle).1
}

/// What a spreadsheet shows where a formula failed.
fn is_error_value(cell: &str) -> bool {
    const ERRORS: [&str; 9] =
        ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"];
    cell.starts_with('#') && ERRORS.contains(&cell)
}
