//! An adjacency matrix, with or without names along its top and its side.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::numbers::{Decimals, is_missing, is_number};
use super::two_mode::{self, Margins};
use super::{Row, Table, header};
use crate::input::ReadOptions;
use crate::input::adjacency::{Adjacency, Entry, Relation};
use crate::input::draft::Draft;
use crate::input::link_options::is_too_light;
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::{listed, quoted};
use uncross_model::weigh_the_same;

/// How many rows may stand above the matrix.
const TITLE_ROWS: usize = 10;

#[derive(Default)]
pub(super) struct Matrix<'a> {
    /// Each with the name of its node.
    pub rows: Vec<(&'a Row<'a>, Cow<'a, str>)>,
    /// The name of the node for each cell of a row, if it holds a link.
    pub columns: Vec<Option<Cow<'a, str>>>,
    pub naming: MatrixNames,
    /// The titles of columns that name no row.
    pub left_out: Vec<&'a str>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum MatrixNames {
    /// The same names along the top and the side.
    #[default]
    Named,
    /// With names along the top, or none.
    Bare,
    /// People down the side and events along the top, say.
    TwoMode(Margins),
}

/// The matrix that a table of unknown shape is, if it is one.
pub(super) fn recognise<'a>(table: &'a Table) -> Option<Matrix<'a>> {
    candidates(table).find(|matrix| {
        let may_be_links =
            matrix.naming != MatrixNames::Named && header::named_ends(&table.rows).is_some();
        !may_be_links && matrix.is_convincing()
    })
}

pub(super) fn expect<'a>(table: &'a Table) -> Result<Matrix<'a>> {
    let cause = "this is not a matrix: it needs as many rows as columns, or names along both sides";
    candidates(table).next().ok_or_else(|| Error::at_line(table.rows[0].line, cause))
}

fn candidates<'a>(table: &'a Table) -> impl Iterator<Item = Matrix<'a>> {
    let first = table.rows.iter().position(|row| row.width() > 1);
    let rows = &table.rows[first.unwrap_or(0)..];
    let is_within_limits =
        rows.iter().take(TITLE_ROWS).all(|row| row.width() <= limits::NODES.most);
    let named = (0..rows.len().min(TITLE_ROWS)).filter_map(|top| named(&rows[top..]));
    let bare = std::iter::once(rows).filter_map(|rows| bare(rows, table.has_header));
    // A row above the titles may group them, and then has fewer cells.
    let tops = (0..rows.len().min(TITLE_ROWS)).filter(move |&top| {
        top == 0
            || !table.has_header
                && rows[..top].iter().all(|it| it.filled() < rows[top].filled())
                && !rows[top].cells.iter().any(|cell| is_number(cell))
    });
    let two_mode = tops.filter_map(move |top| two_mode::matrix(&rows[top..], table.has_header));
    let two_mode = two_mode.chain(std::iter::once(rows).filter_map(two_mode::among_texts));
    named.chain(is_within_limits.then(|| bare.chain(two_mode)).into_iter().flatten())
}

/// Without rows of units and totals.
pub(super) fn rows_named_in<'a>(
    rows: &'a [Row<'a>],
    column: usize,
) -> impl Iterator<Item = &'a Row<'a>> {
    let is_total = move |row: &Row| {
        row.line == rows[rows.len() - 1].line && header::says_total(row.cell(column))
    };
    rows.iter().filter(move |row| !row.cell(column).is_empty() && !is_total(row))
}

fn named<'a>(rows: &'a [Row<'a>]) -> Option<Matrix<'a>> {
    let (top, rows) = rows.split_first()?;
    if rows.len() > top.width() + TITLE_ROWS || top.width() > 2 * rows.len() + TITLE_ROWS {
        return None;
    }
    let last = rows.last()?.width().checked_sub(1)?;
    [0, last].into_iter().find_map(|side| named_at(top, rows, side))
}

/// `side` is the column with the names of the rows.
fn named_at<'a>(top: &'a Row<'a>, rows: &'a [Row<'a>], side: usize) -> Option<Matrix<'a>> {
    let rows: Vec<_> =
        rows_named_in(rows, side).map(|row| (row, Cow::from(row.cell(side)))).collect();
    let mut unmatched: HashSet<&str> = rows.iter().map(|(row, _)| row.cell(side)).collect();
    let by_spelling: HashMap<String, &str> =
        rows.iter().map(|(row, _)| (as_r_names_it(row.cell(side)), row.cell(side))).collect();
    // R leaves out the corner.
    let lacks_corner = side == 0
        && top.width() == rows.len()
        && unmatched.contains(top.cell(0))
        && rows.iter().any(|(row, _)| row.cells.len() > top.width());
    let has_number_in_corner = !lacks_corner && is_number(top.cell(side));
    if rows.len() < 2 || unmatched.len() < rows.len() || has_number_in_corner {
        return None;
    }
    let mut matrix =
        Matrix { rows, columns: vec![None; usize::from(lacks_corner)], ..Matrix::default() };
    for title in &top.cells[..top.width()] {
        let is_side = matrix.columns.len() == side;
        let alike = || by_spelling.get(&as_r_names_it(title));
        let mut take = || unmatched.take(&**title).or_else(|| unmatched.take(alike()?));
        let name = if is_side { None } else { take() };
        matrix.columns.push(name.map(Cow::from));
        let is_left_out = name.is_none() && !is_side && !title.is_empty();
        // A further column of numbers holds links too, so the matrix is oblong.
        let column = matrix.columns.len() - 1;
        let mut cells = matrix.rows.iter().map(|(row, _)| row.cell(column));
        let mut holds_links = || cells.clone().all(is_value) && cells.any(|cell| !cell.is_empty());
        if is_left_out && side == 0 && !header::says_total(title) && holds_links() {
            return None;
        }
        matrix.left_out.extend(is_left_out.then_some(&**title));
    }
    matrix.columns.resize(matrix.columns.len().max(side + 1), None);
    unmatched.is_empty().then_some(matrix)
}

/// In lower case. R makes titles such as `body.fat` and `X1` of the names of rows.
fn as_r_names_it(name: &str) -> String {
    let letters =
        name.chars().map(|it| if it.is_ascii_punctuation() || it == ' ' { '.' } else { it });
    let start = (!name.starts_with(char::is_alphabetic)).then_some('x');
    start.into_iter().chain(letters.flat_map(char::to_lowercase)).collect()
}

fn bare<'a>(rows: &'a [Row<'a>], has_header: bool) -> Option<Matrix<'a>> {
    let size = rows[0].width();
    let (names, rows): (Vec<Cow<str>>, _) = match rows.len().checked_sub(size)? {
        0 if !has_header => ((1..=size).map(|node| node.to_string().into()).collect(), rows),
        1 => (rows[0].cells[..size].iter().map(|name| Cow::from(&**name)).collect(), &rows[1..]),
        _ => return None,
    };
    let is_full = |row: &Row| row.width() == size && value(row.cell(0), Decimals::Point).is_some();
    let are_distinct =
        names.iter().filter(|name| !name.is_empty()).collect::<HashSet<_>>().len() == size;
    (are_distinct && rows.iter().all(is_full)).then(|| Matrix {
        columns: names.iter().cloned().map(Some).collect(),
        rows: rows.iter().zip(names).collect(),
        naming: MatrixNames::Bare,
        ..Matrix::default()
    })
}

/// Zero where there is no link.
fn value(cell: &str, decimals: Decimals) -> Option<f64> {
    match cell {
        "0" | "-" | "." | "false" | "False" | "FALSE" => Some(0.0),
        "1" | "x" | "X" | "✓" | "true" | "True" | "TRUE" => Some(1.0),
        _ if is_missing(cell) => Some(0.0),
        _ => decimals.read(cell),
    }
}

pub(super) fn is_value(cell: &str) -> bool {
    is_number(cell) || value(cell, Decimals::Point).is_some()
}

impl Matrix<'_> {
    fn cells(&self) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().flat_map(|(row, _)| row.cells.iter().zip(&self.columns));
        cells.filter(|(_, name)| name.is_some()).map(|(cell, _)| &**cell)
    }

    fn is_convincing(&self) -> bool {
        // A stray word among the numbers is then an error, and does not make a list of the table.
        let tolerated = match self.naming {
            MatrixNames::TwoMode(margins) if margins.are_words() && self.rows.len() > 2 => {
                1 + self.rows.len() / 50
            }
            _ => 0,
        };
        if self.naming != MatrixNames::Named
            && self.cells().filter(|cell| !is_value(cell)).nth(tolerated).is_some()
        {
            return false;
        }
        let decimals = Decimals::of(self.cells()).0;
        let values = || self.cells().map(|cell| value(cell, decimals));
        let cell = |row: usize, column: usize| value(self.rows[row].0.cell(column), decimals);
        let size = self.rows.len();
        let is_binary = || values().all(|value| value == Some(0.0) || value == Some(1.0));
        match self.naming {
            MatrixNames::Named => 2 * values().flatten().count() > self.cells().count(),
            _ if values().filter(Option::is_none).count() > tolerated => false,
            MatrixNames::TwoMode(margins) => {
                let gaps = values().filter(|&value| value == Some(0.0)).count();
                margins.are_convincing(
                    [size, self.columns.iter().flatten().count()],
                    gaps,
                    is_binary(),
                )
            }
            MatrixNames::Bare => {
                let has_no_loops = (0..size).all(|node| cell(node, node) == Some(0.0));
                let is_symmetric =
                    (0..size).all(|a| (0..a).all(|b| weigh_the_same(cell(a, b), cell(b, a))));
                size > 2 && (is_binary() || has_no_loops || is_symmetric)
            }
        }
    }

    /// Whether an edge list could look the same.
    pub fn is_doubtful(&self) -> bool {
        match self.naming {
            MatrixNames::Named => false,
            MatrixNames::Bare => self.rows.len() <= 3,
            MatrixNames::TwoMode(_) => true,
        }
    }

    pub fn read(&self, draft: &mut Draft, options: &ReadOptions) -> Result<()> {
        if !self.left_out.is_empty() {
            let titles = listed(&self.left_out);
            let fault = if self.naming == MatrixNames::Named { "have no row" } else { "hold text" };
            draft.warn(format!("left out the columns that {fault}: {titles}"));
        }
        let entries = self.entries(draft, options)?;
        let is_weighted = entries.iter().any(|&(_, weight)| weight != 1.0);
        let relation = match self.naming {
            MatrixNames::TwoMode(margins) if margins.share_names => Relation::Arc,
            MatrixNames::TwoMode(_) => self.mark_modes(draft).map(|()| Relation::Edge)?,
            _ if is_triangle(&entries) => {
                // The other half of a triangle is mostly left blank, but may be filled with zeros.
                let is_full = !self.cells().any(is_missing)
                    && self.rows.iter().all(|(row, _)| row.cells.len() >= self.columns.len());
                let has_links = entries.iter().any(|([from, to], _)| from != to);
                if is_full && has_links && options.directed.is_none() {
                    draft.warn(
                        "took the triangular matrix for undirected; --directed gives it arrows",
                    );
                }
                Relation::Edge
            }
            _ => Relation::Arc,
        };
        Adjacency { entries, relation, is_weighted }.add_to(draft, options)
    }

    fn mark_modes(&self, draft: &mut Draft) -> Result<()> {
        let rows = self.rows.iter().map(|(_, name)| (name, "row"));
        let mut names = rows.chain(self.columns.iter().flatten().map(|name| (name, "column")));
        names.try_for_each(|(name, mode)| {
            let node = draft.node(name)?;
            draft.set_attribute(node, "mode", mode)
        })
    }

    /// Adds the nodes, and gives the two of each cell that is not zero.
    fn entries(&self, draft: &mut Draft, options: &ReadOptions) -> Result<Vec<Entry>> {
        let columns =
            self.columns.iter().map(|name| name.as_ref().map(|name| draft.node(name)).transpose());
        let columns: Vec<Option<usize>> = columns.collect::<Result<_>>()?;
        let decimals = Decimals::of(self.cells()).0;
        let (mut entries, mut kept) = (Vec::new(), 0);
        for (row, name) in &self.rows {
            row.located(|| {
                if row.width() > columns.len() {
                    return Err(Error::new("this row is longer than the first"));
                }
                let from = draft.node(name)?;
                for (cell, &to) in row.cells.iter().zip(&columns) {
                    let Some(to) = to else { continue };
                    let weight = value(cell, decimals)
                        .ok_or_else(|| Error::new(format!("{} is not a number", quoted(cell))))?;
                    entries.extend((weight != 0.0).then_some(([from, to], weight)));
                    kept += usize::from(weight != 0.0 && !is_too_light(weight, options));
                }
                limits::LINKS.check(kept.saturating_sub(columns.len()) / 2)
            })?;
        }
        Ok(entries)
    }
}

fn is_triangle(entries: &[Entry]) -> bool {
    entries.iter().all(|([from, to], _)| from <= to)
        || entries.iter().all(|([from, to], _)| from >= to)
}
