//! A matrix with one kind of thing down its side and another along its top, such as people and
//! events.

use std::borrow::Cow;
use std::collections::HashSet;

use super::Row;
use super::header::{self, WEIGHTS, column_named, likely_ends, node_header};
use super::matrix::{Matrix, MatrixNames, is_value, rows_named_in};
use super::numbers::is_number;

/// Which names a two-mode matrix has, and how much they look like a matrix's.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Margins {
    has_titles: bool,
    has_row_names: bool,
    /// Whether a row and a column have one name, and so are one node.
    pub share_names: bool,
    has_word_titles: bool,
    has_word_rows: bool,
    has_empty_corner: bool,
    /// Whether its titles or its repeated names are those of an edge list or a node table.
    is_like_a_list: bool,
}

impl Margins {
    pub fn are_words(self) -> bool {
        self.has_word_rows && self.has_word_titles
    }

    /// `gaps` is the number of zeros, and `is_binary` says that all other cells are ones.
    pub fn are_convincing(self, [rows, columns]: [usize; 2], gaps: usize, is_binary: bool) -> bool {
        if !self.has_titles || !self.has_row_names {
            return is_binary && rows > 2 && columns > 2;
        }
        let has_words = self.are_words();
        // pandas numbers the columns of an edge list too, but that seldom has over three.
        let is_numbered_grid = self.has_empty_corner && !self.has_word_titles && columns > 3;
        let is_grid = is_binary
            || has_words
            || self.has_word_rows && self.has_empty_corner
            || is_numbered_grid;
        has_words && gaps >= rows.max(2) || is_grid && rows > 1 && !self.is_like_a_list
    }
}

pub(super) fn matrix<'a>(rows: &'a [Row<'a>], has_header: bool) -> Option<Matrix<'a>> {
    let (top, below) = rows.split_first()?;
    let (corner, rest) = (top.cell(0), top.cells.get(1..top.width())?);
    let is_binary = |cell: &Cow<str>| matches!(&**cell, "" | "0" | "1");
    let has_titles = has_header
        || rest.iter().any(|cell| !is_value(cell))
        || corner.is_empty() && are_distinct(rest)
        || !is_value(corner) && are_distinct(rest) && !rest.iter().all(is_binary);
    let body = Some(if has_titles { below } else { rows }).filter(|body| !body.is_empty())?;
    // R leaves out the corner.
    let lacks_corner = has_titles && body.iter().all(|row| row.cells.len() == top.cells.len() + 1);
    let side = || body.iter().map(|row| row.cell(0));
    let has_row_names = lacks_corner
        || side().any(|cell| !is_value(cell))
        || has_titles && (corner.is_empty() || !is_number(corner) && are_distinct(side()));

    let shift = usize::from(lacks_corner);
    let title = |column: usize| {
        let place = column.checked_sub(usize::from(has_row_names))? + 1;
        let title = top.cell(column - shift);
        let is_named = !title.is_empty() && !header::says_total(title);
        if has_titles { is_named.then(|| title.into()) } else { Some(place.to_string().into()) }
    };
    let width = if has_titles { top.width() + shift } else { top.cells.len() };
    let columns: Vec<Option<Cow<str>>> = (0..width).map(title).collect();
    let named: Vec<(_, Cow<str>)> = if has_row_names {
        rows_named_in(body, 0).map(|row| (row, row.cell(0).into())).collect()
    } else {
        body.iter()
            .zip(1..)
            .map(|(row, place): (_, usize)| (row, place.to_string().into()))
            .collect()
    };
    let titles: HashSet<&str> = columns.iter().flatten().map(|title| &**title).collect();
    let names = || named.iter().map(|(_, name)| &**name);
    let shared: Vec<&str> = names().filter(|name| titles.contains(name)).collect();
    let margins = Margins {
        has_titles,
        has_row_names,
        share_names: shared.iter().any(|name| !is_number(name)),
        has_word_titles: !titles.iter().any(|title| is_number(title)),
        has_word_rows: !names().any(is_number),
        has_empty_corner: corner.is_empty() || lacks_corner,
        is_like_a_list: !are_distinct(names())
            || column_named(top, &WEIGHTS).is_some()
            || likely_ends(top, below).is_some()
            || node_header(rows) == Some(0),
    };
    // Row 1 is not column 1.
    let needs_letters = !margins.share_names && !shared.is_empty();
    let [row_letter, column_letter] = [("r", has_row_names), ("c", has_titles)]
        .map(|(letter, is_named)| if needs_letters || !is_named { letter } else { "" });
    let lettered = |letter: &str, name: &str| Cow::from(format!("{letter}{name}"));
    (titles.len() > 1).then(|| Matrix {
        rows: named.iter().map(|(row, name)| (*row, lettered(row_letter, name))).collect(),
        columns: columns.iter().map(|name| Some(lettered(column_letter, name.as_ref()?))).collect(),
        naming: MatrixNames::TwoMode(margins),
        left_out: Vec::new(),
    })
}

/// A grid of ones and zeros among columns of text, of which the first with distinct cells names the
/// rows.
pub(super) fn among_texts<'a>(rows: &'a [Row<'a>]) -> Option<Matrix<'a>> {
    /// With fewer rows or columns, the ones and zeros may as well describe the links of a list.
    const FEWEST: usize = 3;
    let (top, body) = rows.split_first().filter(|(_, body)| body.len() >= FEWEST)?;
    let cells = |column: usize| body.iter().map(move |row| row.cell(column));
    let is_grid = |&column: &usize| {
        !is_value(top.cell(column))
            && cells(column).all(|cell| matches!(cell, "" | "0" | "1"))
            && cells(column).any(|cell| cell == "1")
    };
    let (grid, others): (Vec<usize>, Vec<usize>) = (0..top.width()).partition(is_grid);
    let side = others
        .iter()
        .copied()
        .find(|&column| !cells(column).any(is_value) && are_distinct(cells(column)))?;
    let names: HashSet<&str> = cells(side).collect();
    let others = Vec::from_iter(others.into_iter().filter(|&column| column != side));
    let is_text =
        |&column: &usize| !cells(column).any(|cell| is_number(cell) || names.contains(cell));
    let is_list = likely_ends(top, body).is_some() || column_named(top, &WEIGHTS).is_some();
    let titles = || grid.iter().map(|&column| top.cell(column));
    let is_matrix = grid.len() >= FEWEST
        && !is_list
        && others.iter().all(is_text)
        && are_distinct(titles())
        && !titles().any(|title| names.contains(title));
    let margins = Margins {
        has_titles: true,
        has_row_names: true,
        share_names: false,
        has_word_titles: true,
        has_word_rows: true,
        has_empty_corner: false,
        is_like_a_list: false,
    };
    is_matrix.then(|| Matrix {
        rows: rows_named_in(body, side).map(|row| (row, row.cell(side).into())).collect(),
        columns: (0..top.width())
            .map(|column| grid.binary_search(&column).ok().map(|_| top.cell(column).into()))
            .collect(),
        naming: MatrixNames::TwoMode(margins),
        left_out: others
            .iter()
            .map(|&column| top.cell(column))
            .filter(|title| !title.is_empty())
            .collect(),
    })
}

fn are_distinct(names: impl IntoIterator<Item = impl AsRef<str> + Eq + std::hash::Hash>) -> bool {
    let mut seen = HashSet::new();
    names.into_iter().all(|name| !name.as_ref().is_empty() && seen.insert(name))
}
