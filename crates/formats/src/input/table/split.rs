//! Finds a text's separator and splits it into rows.
//!
//! The `csv` crate misreads files that users bring: it splits `a, "Smith, J"` in three, drops the
//! quotes of `"Weird" Al`, and lets an unclosed quote swallow the file. Once quotes are scanned
//! here, nothing is left for it to do.

use std::borrow::Cow;

use super::comments::{Marker, is_remark, without_comments};
use super::{Columns, Row, Separator, Table, header};
use crate::input::ReadOptions;
use uncross_base::error::{Error, Result};
use uncross_base::limits;

/// In order of preference: a name holds a comma more often than a tab.
const MARKS: [&str; 9] = ["\t", ";", ",", "|", "-->", "->", "→", " -- ", " - "];
/// The standard one, and that of R and some databases.
const QUOTE_ESCAPES: [&str; 2] = ["\"\"", "\\\""];
const SNIFFED_ROWS: usize = 200;
const SNIFFED_BYTES: usize = 1 << 20;
/// Rows of titles, notes and nodes without links that a table may have besides its links.
const SPARE_ROWS: usize = limits::NODES.most;

impl<'a> Table<'a> {
    pub fn split(text: &'a str, options: &ReadOptions) -> Result<Self> {
        let mut scanner = Scanner { rest: text, line: 1, separator: Separator::Blanks, cells: 0 };
        let stated = stated_separator(text).inspect(|_| scanner.skip_line());
        scanner.separator = stated.unwrap_or_else(|| likeliest_separator(text));
        let mut rows = Vec::new();
        while let Some(row) = scanner.next_row()? {
            limits::LINKS.check(rows.len().saturating_sub(SPARE_ROWS))?;
            rows.push(row);
        }
        let (mut rows, warnings) = without_comments(rows, scanner.separator, Columns::of(options));
        drop_empty_margin(&mut rows);
        Ok(Table { rows, separator: scanner.separator, has_header: false, warnings })
    }
}

/// Excel's `sep=;` line.
fn stated_separator(text: &str) -> Option<Separator> {
    let stated = text.lines().next()?.trim_matches('"').strip_prefix("sep=")?;
    MARKS.into_iter().find(|mark| stated.starts_with(mark)).map(Separator::Mark)
}

/// The one that reveals a header, or else splits the most rows.
fn likeliest_separator(text: &str) -> Separator {
    let sample = |separator| {
        let rest = &text[..text.floor_char_boundary(SNIFFED_BYTES)];
        let mut scanner = Scanner { rest, line: 1, separator, cells: 0 };
        let rows = std::iter::from_fn(|| scanner.next_row().ok().flatten());
        let rows = rows.filter(|(_, marker)| *marker != Marker::Apart).map(|(row, _)| row);
        rows.take(SNIFFED_ROWS).collect::<Vec<Row>>()
    };
    let split_rows = |rows: &[Row]| rows.iter().filter(|row| row.filled() > 1).count();
    let by_blanks = sample(Separator::Blanks);
    // NetworkX ends each line with a dictionary, which has commas of its own.
    if by_blanks.first().is_some_and(|row| row.cell(2).starts_with('{') && row.cells.len() == 3) {
        return Separator::Blanks;
    }
    let is_regular = by_blanks.iter().all(|row| row.width() == by_blanks[0].width());
    let mut best = (0, Separator::Blanks);
    for mark in MARKS {
        let rows = sample(Separator::Mark(mark));
        let count = split_rows(&rows);
        let is_mixed_with_spaces = mark == "\t" && count < split_rows(&by_blanks) && is_regular;
        if is_mixed_with_spaces {
            continue;
        }
        if header::named_ends(&rows).is_some() {
            return Separator::Mark(mark);
        }
        if count > best.0 && 2 * count >= split_rows(&by_blanks) {
            best = (count, Separator::Mark(mark));
        }
    }
    if is_regular && header::named_ends(&by_blanks).is_some() { Separator::Blanks } else { best.1 }
}

/// Markdown tables start with a separator, and sheets may leave their first columns empty.
pub(super) fn drop_empty_margin(rows: &mut [Row]) {
    let margin = |row: &Row| row.cells.iter().take_while(|cell| cell.is_empty()).count();
    let margin = rows.iter().map(margin).min().unwrap_or(0);
    rows.iter_mut().for_each(|row| drop(row.cells.drain(..margin)));
}

#[derive(Clone, Copy)]
struct Scanner<'a> {
    rest: &'a str,
    line: usize,
    separator: Separator,
    cells: usize,
}

impl<'a> Scanner<'a> {
    fn next_row(&mut self) -> Result<Option<(Row<'a>, Marker)>> {
        while !self.rest.is_empty() {
            // Files that were joined each bring their own byte order mark.
            self.rest = self.rest.trim_start_matches('\u{feff}');
            let (start, marker) = (*self, Marker::of(self.rest));
            // Where blanks separate, no name has one after its marker.
            let may_be_row = marker != Marker::Apart || self.separator != Separator::Blanks;
            let row = match may_be_row.then(|| self.row()).transpose() {
                // A comment need not close its quotes.
                Err(_) if marker == Marker::Apart && self.cells <= limits::FILE_ITEMS.most => {
                    *self = Self { cells: self.cells, ..start };
                    None
                }
                row => row?,
            };
            self.skip_line();
            let is_row = |row: &Row| {
                !row.cells.iter().all(|cell| is_blank_or_rule(cell))
                    && (marker != Marker::Apart || row.filled() > 1)
            };
            if let Some(row) = row.filter(is_row) {
                return Ok(Some((row, marker)));
            }
        }
        Ok(None)
    }

    fn row(&mut self) -> Result<Row<'a>> {
        let mut row = Row { line: self.line, cells: Vec::with_capacity(2) };
        loop {
            row.cells.push(self.cell(row.cells.len())?);
            self.cells += 1;
            limits::FILE_ITEMS.check(self.cells)?;
            if !self.take_separator() {
                return Ok(row);
            }
        }
    }

    fn skip_line(&mut self) {
        self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
        self.line += 1;
    }

    fn cell(&mut self, column: usize) -> Result<Cow<'a, str>> {
        self.rest = self.after_padding(self.rest);
        if let Some(cell) = self.quoted_cell()? {
            return Ok(cell);
        }
        let is_dictionary = column == 2
            && self.rest.starts_with('{')
            && (self.separator == Separator::Blanks || self.ends_with_dictionary());
        let bytes = self.rest.as_bytes();
        let ends_cell = |&at: &usize| {
            bytes[at] == b'\n' || (!is_dictionary && self.separator_length(&bytes[at..]).is_some())
        };
        let (cell, rest) =
            self.rest.split_at((0..bytes.len()).find(ends_cell).unwrap_or(bytes.len()));
        self.rest = rest;
        Ok(Cow::Borrowed(cell.trim()))
    }

    fn ends_with_dictionary(&self) -> bool {
        self.rest.lines().next().is_some_and(|line| line.starts_with("{'") && line.ends_with('}'))
    }

    /// `None` where a quote is only a part of the name, as in `"Weird" Al`.
    fn quoted_cell(&mut self) -> Result<Option<Cow<'a, str>>> {
        let Some(inside) = self.rest.strip_prefix('"') else { return Ok(None) };
        for escaped_quote in QUOTE_ESCAPES {
            if let Some((content, after)) = until_closing_quote(inside, escaped_quote)
                && self.is_at_cell_end(after)
            {
                self.rest = after;
                self.line += content.matches('\n').count();
                let content = content.trim();
                let unescaped = || content.replace(escaped_quote, "\"").into();
                return Ok(Some(if content.contains('"') { unescaped() } else { content.into() }));
            }
        }
        let closes_on_its_line =
            inside.find(['"', '\n']).is_some_and(|end| inside[end..].starts_with('"'));
        // Tab-separated files mostly have no quoting.
        if closes_on_its_line || self.separator == Separator::Mark("\t") {
            return Ok(None);
        }
        Err(Error::at_line(self.line, "the quote opened here is never closed"))
    }

    fn is_at_cell_end(&self, text: &str) -> bool {
        [text, self.after_padding(text)].iter().any(|text| {
            let text = text.as_bytes();
            matches!(text, [] | [b'\n', ..]) || self.separator_length(text).is_some()
        })
    }

    fn after_padding(&self, text: &'a str) -> &'a str {
        match self.separator {
            Separator::Mark("\t") => text.trim_start_matches(' '),
            _ => text.trim_start_matches([' ', '\t']),
        }
    }

    fn separator_length(&self, text: &[u8]) -> Option<usize> {
        match self.separator {
            Separator::Mark(mark) => {
                let mark = mark.as_bytes();
                (text.first() == mark.first() && text.starts_with(mark)).then_some(mark.len())
            }
            _ => matches!(text.first(), Some(b' ' | b'\t')).then_some(1),
        }
    }

    fn take_separator(&mut self) -> bool {
        for text in [self.rest, self.after_padding(self.rest)] {
            if let Some(length) = self.separator_length(text.as_bytes()) {
                self.rest = &text[length..];
                return self.separator != Separator::Blanks || !is_remark(self.rest);
            }
        }
        false
    }
}

/// The text before the first quote that is not escaped, and the text after it.
fn until_closing_quote<'a>(text: &'a str, escaped_quote: &str) -> Option<(&'a str, &'a str)> {
    let bytes = text.as_bytes();
    let mut at = 0;
    loop {
        if bytes[at..].starts_with(escaped_quote.as_bytes()) {
            at += escaped_quote.len();
        } else if *bytes.get(at)? == b'"' {
            return Some((&text[..at], &text[at + 1..]));
        } else {
            at += 1;
        }
    }
}

/// Such as the `---` below the header of a Markdown table.
fn is_blank_or_rule(cell: &str) -> bool {
    cell.is_empty() || (cell.len() > 2 && cell.bytes().all(|byte| b"-=:+".contains(&byte)))
}
