//! The Matrix Market exchange format (Boisvert, Pozo and Remington, NISTIR 5935, 1996).

use super::ReadOptions;
use super::adjacency::{Adjacency, Entry, Relation};
use super::draft::Draft;
use super::values::{count_in, number};
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::quoted;

const BANNER: &str = "%%MatrixMarket matrix coordinate|array real|integer|complex|pattern \
    general|symmetric|skew-symmetric|hermitian";

/// Some collections write the banner with one `%`.
pub(super) fn has_banner(text: &str) -> bool {
    let word =
        text.trim_start().strip_prefix('%').and_then(|rest| rest.trim_start_matches('%').get(..12));
    word.is_some_and(|word| word.eq_ignore_ascii_case("MatrixMarket"))
}

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    General,
    Symmetric,
    /// The mirror of an entry has the other sign, so the diagonal is left out.
    Skew,
}

struct MatrixHeader {
    /// Every cell is listed, column by column, rather than entries with their places.
    is_array: bool,
    /// The numbers of an entry: none in a pattern, and two if they are complex.
    parts: usize,
    symmetry: Symmetry,
    rows: usize,
    columns: usize,
    entries: usize,
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Vec<Draft>> {
    let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (line, banner) = lines.next().unwrap_or((1, ""));
    let mut header = MatrixHeader::new(banner)
        .ok_or_else(|| Error::at_line(line, format!("expected {BANNER}")))?;
    let mut lines = lines.filter(|(_, line)| !line.starts_with('%'));
    let (mut last, size) = lines.next().unwrap_or((line, ""));
    let mut draft = Draft::default();
    header.read_size(size, &mut draft).map_err(|error| error.on_line(last))?;
    let (mut cells, mut entries) = (header.array_cells(), Vec::new());
    for read in 0..header.entries {
        let Some((line, entry)) = lines.next() else {
            let cause = format!("the file ends after {read} of its {} entries", header.entries);
            return Err(Error::at_line(last, cause));
        };
        let cell = header.is_array.then(|| cells.next()).flatten();
        entries.extend(header.read_entry(entry, cell).map_err(|error| error.on_line(line))?);
        last = line;
    }
    if let Some((line, _)) = lines.next() {
        let cause = format!("the matrix was to end after {} entries", header.entries);
        return Err(Error::at_line(line, cause));
    }
    if header.parts == 2 {
        draft.warn("the weights are the magnitudes of the complex entries");
    }
    let relation = match header.symmetry {
        _ if !header.is_square() => Relation::Edge,
        Symmetry::Symmetric => Relation::Mirrored,
        Symmetry::General | Symmetry::Skew => Relation::Arc,
    };
    Adjacency { entries, relation, is_weighted: header.parts > 0 }.add_to(&mut draft, options)?;
    Ok(vec![draft])
}

impl MatrixHeader {
    fn new(banner: &str) -> Option<Self> {
        let words: Vec<_> =
            banner.split_whitespace().take(6).map(str::to_ascii_lowercase).collect();
        let [_, object, format, field, symmetry] = &words[..] else { return None };
        let is_array = format == "array";
        let parts = match field.as_str() {
            "pattern" if !is_array => 0,
            "real" | "double" | "integer" | "unsigned-integer" => 1,
            "complex" => 2,
            _ => return None,
        };
        let symmetry = match symmetry.as_str() {
            "general" => Symmetry::General,
            "symmetric" | "hermitian" => Symmetry::Symmetric,
            "skew-symmetric" => Symmetry::Skew,
            _ => return None,
        };
        let is_known =
            has_banner(banner) && object == "matrix" && (is_array || format == "coordinate");
        is_known.then_some(Self { is_array, parts, symmetry, rows: 0, columns: 0, entries: 0 })
    }

    fn read_size(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        let counts: Option<Vec<_>> = line.split_whitespace().take(4).map(count_in).collect();
        (self.rows, self.columns, self.entries) = match (counts.as_deref(), self.is_array) {
            (Some(&[rows, columns, entries]), false) => (rows, columns, entries),
            (Some(&[rows, columns]), true) => (rows, columns, self.array_length(rows, columns)),
            _ => {
                let what = if self.is_array { " and columns" } else { ", columns and entries" };
                let cause = format!("expected the numbers of rows{what}, found {}", quoted(line));
                return Err(Error::new(cause));
            }
        };
        if self.symmetry != Symmetry::General && !self.is_square() {
            return Err(Error::new("a symmetric matrix needs as many rows as columns"));
        }
        limits::NODES.check(self.first_column().saturating_add(self.columns))?;
        if self.is_array { limits::FILE_ITEMS } else { limits::LINKS }.check(self.entries)?;
        self.add_nodes(draft)
    }

    fn is_square(&self) -> bool {
        self.rows == self.columns
    }

    /// The node of the first column.
    fn first_column(&self) -> usize {
        if self.is_square() { 0 } else { self.rows }
    }

    fn array_length(&self, rows: usize, columns: usize) -> usize {
        match self.symmetry {
            Symmetry::General => rows.saturating_mul(columns),
            Symmetry::Symmetric => rows.saturating_mul(rows.saturating_add(1)) / 2,
            Symmetry::Skew => rows.saturating_mul(rows.saturating_sub(1)) / 2,
        }
    }

    fn array_cells(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.columns).flat_map(move |column| {
            let first = match self.symmetry {
                Symmetry::General => 0,
                Symmetry::Symmetric => column,
                Symmetry::Skew => column + 1,
            };
            (first..self.rows).map(move |row| [row, column])
        })
    }

    /// Each row and each column of an oblong matrix is a node of its own.
    fn add_nodes(&self, draft: &mut Draft) -> Result<()> {
        if self.is_square() {
            return draft.number_nodes(1, self.rows);
        }
        for (letter, mode, count) in [('r', "row", self.rows), ('c', "column", self.columns)] {
            for number in 1..=count {
                let node = draft.node(&format!("{letter}{number}"))?;
                draft.set_attribute(node, "mode", mode)?;
            }
        }
        Ok(())
    }

    /// `cell` is its place in an array. Any other entry starts with its own.
    fn read_entry(&self, entry: &str, cell: Option<[usize; 2]>) -> Result<Option<Entry>> {
        let mut words = entry.split_whitespace();
        let mut next = |what, count| index(words.next(), what, count);
        let [row, column] = match cell {
            Some(cell) => cell,
            None => [next("row", self.rows)?, next("column", self.columns)?],
        };
        // Fortran writes 1.5D+02.
        let mut part = || number(&words.next()?.replace(['D', 'd'], "e"));
        let weight = match self.parts {
            0 => Some(1.0),
            1 => part(),
            _ => part().zip(part()).map(|(re, im)| libm::hypot(re, im).min(f64::MAX)),
        };
        let Some(weight) = weight.filter(|_| words.next().is_none()) else {
            let what = ["no value", "one finite value", "two finite values"][self.parts];
            let cause = format!("expected an entry with {what}, found {}", quoted(entry));
            return Err(Error::new(cause));
        };
        let ends = [row, self.first_column() + column];
        Ok((!self.is_array || weight != 0.0).then_some((ends, weight)))
    }
}

/// From 0, where the file counts from 1.
fn index(word: Option<&str>, what: &str, count: usize) -> Result<usize> {
    let word = word.unwrap_or_default();
    let index = count_in(word).filter(|index| (1..=count).contains(index));
    let fault = || format!("{} is not a {what}; they are numbered 1 to {count}", quoted(word));
    index.map(|index| index - 1).ok_or_else(|| Error::new(fault()))
}
