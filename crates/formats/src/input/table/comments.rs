//! Tells comments from rows whose first name starts with `#`, `%` or `//`.
//!
//! Below a header, a row that has as many cells as the others is data. Without a header, the names
//! in the other rows decide, and a row that could have been a link is left out only with a warning.

use std::collections::HashSet;

use super::header::{end_pairs, is_header, likely_ends, named_ends, node_header};
use super::numbers::is_number;
use super::start::column_titled;
use super::{Columns, HEADER_SEARCH_ROWS, Row, Separator, is_error_value, usual_width};
use uncross_base::wording::counted;

const MARKERS: [&str; 3] = ["#", "%", "//"];

/// How a line starts. A name in quotes is never marked.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Marker {
    None,
    /// As in `#rust`.
    Joined,
    /// As in `% body fat`, and in most comments.
    Apart,
}

impl Marker {
    pub fn of(line: &str) -> Self {
        let line = line.trim_start_matches([' ', '\t']);
        match MARKERS.iter().find_map(|marker| line.strip_prefix(marker)) {
            None => Self::None,
            Some(rest) if rest.is_empty() || rest.starts_with([' ', '\n', '#', '%', '!']) => {
                Self::Apart
            }
            Some(_) => Self::Joined,
        }
    }
}

/// Whether it starts with a marker that no name follows directly.
pub(super) fn is_remark(text: &str) -> bool {
    Marker::of(text) == Marker::Apart
}

/// The rows that are no comments, and warnings of the doubtful ones.
pub(super) fn without_comments<'a>(
    mut scanned: Vec<(Row<'a>, Marker)>,
    separator: Separator,
    columns: Columns,
) -> (Vec<Row<'a>>, Vec<String>) {
    for (_, marker) in scanned.iter_mut().filter(|(row, _)| is_error_value(row.cell(0))) {
        *marker = Marker::None;
    }
    scanned.retain(|(row, marker)| *marker == Marker::None || row.filled() > 1);
    let (mut rows, markers): (Vec<_>, Vec<_>) = scanned.into_iter().unzip();
    if markers.iter().all(|&marker| marker == Marker::None) {
        return (rows, Vec::new());
    }
    let context = Context::new(&rows, &markers);
    let header = context.header(columns);
    let (mut dropped, mut kept) = (Vec::new(), Vec::new());
    let stays = |index: usize| {
        let (row, marker) = (&rows[index], markers[index]);
        if marker == Marker::None || header == Some(index) {
            return true;
        }
        let is_data = context.is_like_data(index);
        match header {
            Some(header) if index < header => false,
            _ if !context.fits(index) && !context.names.contains(row.cell(0)) => false,
            Some(header) => {
                let is_doubtful = !is_data && (marker == Marker::Apart || context.is_disabled(row));
                kept.extend((is_doubtful && row.cells != rows[header].cells).then_some(row.line));
                true
            }
            None => {
                let is_likely = marker == Marker::Joined
                    && separator != Separator::Blanks
                    && context.may_be_link(index);
                kept.extend((is_likely && !is_data).then_some(row.line));
                let is_data = is_data || is_likely;
                let is_preface = marker == Marker::Apart && index < context.first_plain;
                dropped.extend((!is_data && !is_preface).then_some(row.line));
                is_data
            }
        }
    };
    let mut fates = Vec::from_iter((0..rows.len()).map(stays)).into_iter();
    rows.retain(|_| fates.next() == Some(true));
    let advice = [
        (dropped, "comments", "below a header such as source,target, they would be links"),
        (kept, "data, though they start like comments", "delete them if they are not"),
    ];
    let warnings = advice.into_iter().filter_map(|(lines, what, advice)| {
        let (count, first) = (counted(lines.len(), "row"), lines.first()?);
        Some(format!("took {count} for {what}, the first on line {first}; {advice}"))
    });
    (rows, warnings.collect())
}

struct Context<'t, 'a> {
    rows: &'t [Row<'a>],
    markers: &'t [Marker],
    /// The first row of several cells that has no marker, or else the number of rows.
    first_plain: usize,
    /// The fewest and the most cells that a row of this table has.
    widths: [usize; 2],
    /// Those that stand where no marker could make a comment of them.
    names: HashSet<&'t str>,
    /// Whether names in this table do start with a marker, as hashtags do.
    has_marked_names: bool,
}

impl<'t, 'a> Context<'t, 'a> {
    fn new(rows: &'t [Row<'a>], markers: &'t [Marker]) -> Self {
        let marked = || rows.iter().zip(markers).filter(|(row, _)| row.filled() > 1);
        let plain = || marked().filter(|(_, marker)| **marker == Marker::None).map(|(row, _)| row);
        let first = plain().next();
        let first_plain = rows.partition_point(|row| first.is_none_or(|it| row.line < it.line));
        let likely = marked().filter(|(_, marker)| **marker != Marker::Apart).map(|(row, _)| row);
        let usual = usual_width(likely);
        let widths = [usual, usual.max(first.map_or(0, |row| row.cells.len()))];
        let titles = first.into_iter().flat_map(|row| row.cells.iter().map(|cell| &**cell));
        let names: HashSet<&str> =
            plain().flat_map(|row| [row.cell(0), row.cell(1)]).chain(titles).collect();
        let is_marked = |name: &str| name.len() > 1 && Marker::of(name) == Marker::Joined;
        let has_marked_names = first.is_none()
            || rows.iter().any(|row| is_marked(row.cell(1)) && !is_error_value(row.cell(1)));
        Self { rows, markers, first_plain, widths, names, has_marked_names }
    }

    /// It may have a marker itself, as STRING's `#node1` and NumPy's `# source,target` do.
    fn header(&self, columns: Columns) -> Option<usize> {
        let asked = [columns.from, columns.to, columns.weight];
        let is_asked = |row: &Row| {
            asked.iter().flatten().any(|it| !is_number(it) && column_titled(row, it).is_some())
        };
        let plain = &self.rows[self.first_plain..];
        let is_likely = plain.split_first().is_some_and(|(top, below)| {
            is_asked(top) || likely_ends(top, below).is_some() || is_header(top, below)
        });
        let plain_header = named_ends(plain).map(|(header, _)| header);
        let plain_header = plain_header.or_else(|| node_header(plain)).or(is_likely.then_some(0));
        let has_titles = |&index: &usize| {
            let (top, rest) = (&self.rows[index], &self.rows[index..]);
            let is_likely =
                || likely_ends(top, &rest[1..]).is_some() || node_header(rest) == Some(0);
            let is_joined = self.markers[index] == Marker::Joined;
            self.fits(index)
                && (is_asked(top) || !end_pairs(top).is_empty() || is_joined && is_likely())
        };
        let marked_header = || (0..self.first_plain.min(HEADER_SEARCH_ROWS)).find(has_titles);
        plain_header.map(|header| self.first_plain + header).or_else(marked_header)
    }

    fn fits(&self, index: usize) -> bool {
        let (row, [fewest, most]) = (&self.rows[index], self.widths);
        row.width() <= most && (self.markers[index] == Marker::Joined || row.cells.len() >= fewest)
    }

    /// Whether it is a link put out of use, as `#a,b` is where `a` is a node.
    fn is_disabled(&self, row: &Row) -> bool {
        self.names.contains(row.cell(0).trim_start_matches(['#', '%', '/', ' ']))
    }

    /// Whether it stands among links between names, and is not one of them put out of use.
    fn may_be_link(&self, index: usize) -> bool {
        index > self.first_plain && !self.is_numbered() && !self.is_disabled(&self.rows[index])
    }

    fn is_numbered(&self) -> bool {
        self.rows.get(self.first_plain).is_some_and(|row| is_number(row.cell(0)))
    }

    fn is_like_data(&self, index: usize) -> bool {
        let row = &self.rows[index];
        let links_a_node =
            !self.is_numbered() && self.names.contains(row.cell(1)) && !self.is_disabled(row);
        self.names.contains(row.cell(0))
            || links_a_node
            || self.has_marked_names && self.markers[index] == Marker::Joined
    }
}
