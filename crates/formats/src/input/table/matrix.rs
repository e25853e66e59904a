//! An adjacency matrix, with or without names along its top and its side.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::numbers::{Decimals, is_number};
use super::{Row, Table, header};
use crate::input::draft::Draft;
use crate::input::values::forward_if;
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::{listed, quoted};

/// How many rows may stand above the matrix.
const TITLE_ROWS: usize = 10;

#[derive(Default)]
pub(super) struct Matrix<'a> {
    /// Each with the name of its node.
    rows: Vec<(&'a Row<'a>, Cow<'a, str>)>,
    /// The name of the node for each cell of a row, if it holds a link.
    columns: Vec<Option<Cow<'a, str>>>,
    naming: MatrixNames,
    /// The titles of columns that name no row.
    left_out: Vec<&'a str>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum MatrixNames {
    /// The same names along the top and the side.
    #[default]
    Named,
    /// With names along the top, or none.
    Bare,
    /// People down the side and events along the top, say.
    TwoMode,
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
    let is_within_limits = rows[0].width() <= limits::NODES.most;
    let named = (0..rows.len().min(TITLE_ROWS)).filter_map(|top| named(&rows[top..]));
    let others = [bare, two_mode].into_iter().filter(move |_| is_within_limits);
    named.chain(others.filter_map(|candidate| candidate(rows)))
}

/// Without rows of units and totals.
fn rows_named_in<'a>(rows: &'a [Row<'a>], column: usize) -> impl Iterator<Item = &'a Row<'a>> {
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
    let by_lowercase: HashMap<String, &str> =
        rows.iter().map(|(row, _)| (row.cell(side).to_lowercase(), row.cell(side))).collect();
    // R leaves out the corner.
    let lacks_corner = side == 0 && top.width() == rows.len() && unmatched.contains(top.cell(0));
    let has_number_in_corner = !lacks_corner && is_number(top.cell(side));
    if rows.len() < 2 || unmatched.len() < rows.len() || has_number_in_corner {
        return None;
    }
    let mut matrix =
        Matrix { rows, columns: vec![None; usize::from(lacks_corner)], ..Matrix::default() };
    for title in &top.cells[..top.width()] {
        let is_side = matrix.columns.len() == side;
        let alike = || by_lowercase.get(&title.to_lowercase());
        let mut take = || unmatched.take(&**title).or_else(|| unmatched.take(alike()?));
        let name = if is_side { None } else { take() };
        matrix.columns.push(name.map(Cow::from));
        let is_left_out = name.is_none() && !is_side && !title.is_empty();
        matrix.left_out.extend(is_left_out.then_some(&**title));
    }
    matrix.columns.resize(matrix.columns.len().max(side + 1), None);
    unmatched.is_empty().then_some(matrix)
}

fn bare<'a>(rows: &'a [Row<'a>]) -> Option<Matrix<'a>> {
    let size = rows[0].width();
    let (names, rows): (Vec<Cow<str>>, _) = match rows.len().checked_sub(size)? {
        0 => ((1..=size).map(|node| node.to_string().into()).collect(), rows),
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

fn two_mode<'a>(rows: &'a [Row<'a>]) -> Option<Matrix<'a>> {
    let (top, rows) =
        rows.split_first().filter(|(top, rows)| top.width() > 2 && !rows.is_empty())?;
    let name = |column| {
        let title = top.cell(column);
        (column > 0 && !title.is_empty() && !header::says_total(title)).then_some(title.into())
    };
    Some(Matrix {
        rows: rows_named_in(rows, 0).map(|row| (row, row.cell(0).into())).collect(),
        columns: (0..top.width()).map(name).collect(),
        naming: MatrixNames::TwoMode,
        ..Matrix::default()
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
    fn cells(&self) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().flat_map(|(row, _)| row.cells.iter().zip(&self.columns));
        cells.filter(|(_, name)| name.is_some()).map(|(cell, _)| &**cell)
    }

    fn is_convincing(&self) -> bool {
        let is_word = |name: &Cow<str>| !is_number(name);
        if self.naming == MatrixNames::TwoMode && !self.columns.iter().flatten().all(is_word) {
            return false;
        }
        let decimals = Decimals::of(self.cells()).0;
        let values = || self.cells().map(|cell| value(cell, decimals));
        let cell = |row: usize, column: usize| value(self.rows[row].0.cell(column), decimals);
        let size = self.rows.len();
        match self.naming {
            MatrixNames::Named => 2 * values().flatten().count() > self.cells().count(),
            _ if values().any(|value| value.is_none()) => false,
            MatrixNames::TwoMode => {
                let gaps = values().filter(|&value| value == Some(0.0)).count();
                gaps >= size.max(2) && self.rows.iter().all(|(_, name)| is_word(name))
            }
            MatrixNames::Bare => {
                let is_binary = values().all(|value| value == Some(0.0) || value == Some(1.0));
                let has_no_loops = (0..size).all(|node| cell(node, node) == Some(0.0));
                let is_symmetric = (0..size).all(|a| (0..a).all(|b| cell(a, b) == cell(b, a)));
                size > 2 && (is_binary || has_no_loops || is_symmetric)
            }
        }
    }

    /// Whether an edge list could look the same.
    pub fn is_doubtful(&self) -> bool {
        self.naming == MatrixNames::TwoMode
            || (self.naming == MatrixNames::Bare && self.rows.len() <= 3)
    }

    pub fn read(&self, draft: &mut Draft) -> Result<()> {
        if !self.left_out.is_empty() {
            let titles = listed(&self.left_out);
            draft.warn(format!("left out the columns that have no row: {titles}"));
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
        let direction =
            forward_if(self.naming != MatrixNames::TwoMode && !is_symmetric && !is_triangle);
        let is_weighted = entries.iter().any(|&(_, weight)| weight != 1.0);
        let mut links = entries.iter().filter(|([from, to], _)| !is_symmetric || from <= to);
        links.try_for_each(|&(ends, weight)| {
            draft.link(ends, direction, is_weighted.then_some(weight))
        })
    }

    /// Adds the nodes, and gives the two of each cell that is not zero.
    fn entries(&self, draft: &mut Draft) -> Result<Vec<([usize; 2], f64)>> {
        let columns =
            self.columns.iter().map(|name| name.as_ref().map(|name| draft.node(name)).transpose());
        let columns: Vec<Option<usize>> = columns.collect::<Result<_>>()?;
        let decimals = Decimals::of(self.cells()).0;
        let mut entries = Vec::new();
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
                }
                limits::LINKS.check(entries.len() / 2)
            })?;
        }
        Ok(entries)
    }
}
