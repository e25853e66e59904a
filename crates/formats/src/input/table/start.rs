//! Finds where an edge list starts, and which columns hold the ends of its links.

use std::collections::{HashMap, HashSet};

use super::header::{
    SOURCES, TARGETS, column_named, end_pairs, first_of_the_table, holds_numbers, is_header, key,
    likely_ends, named_ends, node_header, recurs,
};
use super::numbers::{is_missing, is_number};
use super::{Columns, HEADER_SEARCH_ROWS, NAMED_COLUMNS, Row, SAMPLE_ROWS, Separator, Table};
use crate::input::draft::Draft;
use crate::input::values::number;
use uncross_base::error::{Error, Result};
use uncross_base::wording::{listed, quoted};

const ADVICE: &str = "--from and --to choose others";

/// Titles of columns that describe a link, and so are not its ends.
const LINK_TRAITS: [&str; 5] = ["label", "color", "colour", "type", "directed"];

pub(super) struct ListStart {
    pub header: Option<usize>,
    /// The first row of links.
    pub body: usize,
    pub ends: [usize; 2],
}

pub(super) fn find(table: &Table, columns: Columns, draft: &mut Draft) -> Result<ListStart> {
    let rows = &table.rows;
    if table.has_header {
        let ends = ends_below_titles(table, columns, draft)?;
        return Ok(ListStart { header: Some(0), body: 1, ends });
    } else if columns.are_named() {
        return chosen(rows, columns, draft);
    }
    if let Some((header, ends)) = named_ends(rows) {
        if end_pairs(&rows[header]).len() > 1 {
            warn_of_header(&rows[header], ends, draft);
        }
        return Ok(ListStart { header: Some(header), body: header + 1, ends });
    }
    let Some(first) = first_of_the_table(rows) else {
        let cause = "every row has one name only; a link needs two, with a comma or a tab between";
        return Err(Error::at_line(rows[0].line, cause));
    };
    let (top, below) = (&rows[first], &rows[first + 1..]);
    if let Some(ends) = likely_ends(top, below) {
        warn_of_header(top, ends, draft);
        return Ok(ListStart { header: Some(first), body: first + 1, ends });
    }
    refuse_other_tables(rows, top, below)?;
    if is_count_line(top, below) {
        draft.warn(format!("took line {} for the numbers of nodes and links", top.line));
        return Ok(ListStart { header: None, body: first + 1, ends: [0, 1] });
    }
    let names_weights =
        columns.weight.is_some_and(|it| !is_number(it) && column_titled(top, it).is_some());
    let header =
        (names_weights || is_header(top, below) || is_repeated_header(top, below)).then_some(first);
    let body = first + header.iter().len();
    let ends = guessed_ends(table, first, header.is_some(), draft)?;
    refuse_measurements(top, &rows[body..], ends)?;
    if header.is_some() {
        warn_of_header(top, ends, draft);
    } else if stands_apart(top, below) {
        let advice = "if it is a header, name its columns with --from and --to";
        let (line, text) = (top.line, quoted(&top.text()));
        draft.warn(format!("took line {line}, {text}, for a link; {advice}"));
    }
    Ok(ListStart { header, body, ends })
}

/// For a table whose first row is known to be its header. Its titles may be numbers themselves.
fn ends_below_titles(table: &Table, columns: Columns, draft: &mut Draft) -> Result<[usize; 2]> {
    let (top, below) = (&table.rows[0], &table.rows[1..]);
    if top.cells.len() < 2 {
        return Err(Error::new("an edge list needs two columns"));
    } else if columns.are_named() {
        let by_title = titled(top, columns).filter(|[from, to]| from != to);
        return by_title.map_or_else(|| Ok(chosen(&table.rows[..1], columns, draft)?.ends), Ok);
    } else if let [ends] = end_pairs(top)[..] {
        return Ok(ends);
    }
    let likely = end_pairs(top).first().copied().or_else(|| likely_ends(top, below));
    let guessed = likely.or_else(|| guessed_ends(table, 0, true, draft).ok());
    let ends = guessed.unwrap_or([0, 1]);
    if likely.is_none() {
        refuse_measurements(top, below, ends)?;
    }
    if guessed != Some([0, 1]) {
        warn_of_header(top, ends, draft);
    }
    Ok(ends)
}

fn warn_of_header(header: &Row, ends: [usize; 2], draft: &mut Draft) {
    let (line, [from, to]) = (header.line, ends.map(|end| quoted(header.cell(end))));
    draft.warn(format!("took line {line} for a header, with links from {from} to {to}; {ADVICE}"));
}

/// The columns that `--from` and `--to` ask for, by name or by number.
fn chosen(rows: &[Row], columns: Columns, draft: &mut Draft) -> Result<ListStart> {
    let first = first_of_the_table(rows).unwrap_or(0);
    let top = &rows[first];
    let by_number = [columns.from, columns.to].map(|name| {
        name?.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < top.cells.len())
    });
    let candidates = rows.iter().take(HEADER_SEARCH_ROWS).enumerate();
    let mut headers = candidates.filter_map(|(index, row)| Some((index, titled(row, columns)?)));
    let (header, ends) = if let [Some(from), Some(to)] = by_number {
        let below = &rows[first + 1..];
        let header = named_ends(rows).map(|(header, _)| header);
        let is_likely = likely_ends(top, below).is_some() || is_header(top, below);
        if header.is_none() && is_likely {
            draft.warn(format!("took line {} for a header", top.line));
        }
        (header.or(is_likely.then_some(first)), [from, to])
    } else if let Some((header, ends)) = headers.next() {
        (Some(header), ends)
    } else {
        let cause = format!("--from and --to must name two of the columns {}", listed(&top.cells));
        return Err(Error::at_line(top.line, cause));
    };
    if ends[0] == ends[1] {
        return Err(Error::new("--from and --to name the same column"));
    }
    Ok(ListStart { header, body: header.map_or(first, |header| header + 1), ends })
}

/// The columns of this row that `--from` and `--to` name. One of them may go without saying.
fn titled(row: &Row, columns: Columns) -> Option<[usize; 2]> {
    let titled = |title| column_titled(row, title);
    let partner = |column: usize, usual: &[&str]| {
        column_named(row, usual).or((row.width() == 2).then_some(usize::from(column == 0)))
    };
    match (columns.from.map(titled), columns.to.map(titled)) {
        (Some(from), None) => Some([from?, partner(from?, &TARGETS)?]),
        (None, Some(to)) => Some([partner(to?, &SOURCES)?, to?]),
        (from, to) => Some([from??, to??]),
    }
}

/// The column that the user calls so.
pub(super) fn column_titled(header: &Row, title: &str) -> Option<usize> {
    let alike = || column_named(header, &[&key(title)]).filter(|_| !key(title).is_empty());
    header.cells.iter().position(|cell| cell == title.trim()).or_else(alike)
}

fn refuse_other_tables(rows: &[Row], top: &Row, below: &[Row]) -> Result<()> {
    if let Some(header) = node_header(rows).map(|header| &rows[header]) {
        let cause = format!(
            "{} is a node table, with no source and target columns; give it with --nodes beside an \
             edge list, or name the columns with --from and --to",
            listed(&header.cells[..header.width()])
        );
        return Err(Error::at_line(header.line, cause));
    }
    let lone_end = column_named(top, &SOURCES).or_else(|| column_named(top, &TARGETS));
    match lone_end {
        Some(end) if !recurs(top, [end, end], below) && is_header(top, below) => Err(unclear(top)),
        _ => Ok(()),
    }
}

/// Names such as `1.2` or `1704.00123` occur, but they are short, and recur as both ends.
fn refuse_measurements(top: &Row, rows: &[Row], ends: [usize; 2]) -> Result<()> {
    const LONGEST_FRACTION_IN_A_NAME: usize = 8;
    const FEWEST_ROWS: usize = 10;
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let [tails, heads] =
        ends.map(|end| HashSet::<&str>::from_iter(rows.iter().map(|row| row.cell(end))));
    let fraction = |cell: &str| cell.split_once('.').map_or(0, |(_, digits)| digits.len());
    let are_fractions = |names: &HashSet<&str>| {
        2 * names.iter().filter(|name| fraction(name) > 0).count() > names.len()
    };
    let is_computed = tails.union(&heads).any(|name| fraction(name) > LONGEST_FRACTION_IN_A_NAME);
    let are_unrelated = rows.len() >= FEWEST_ROWS
        && are_fractions(&tails)
        && are_fractions(&heads)
        && 10 * tails.intersection(&heads).count() < tails.len();
    let are_numbers = tails.union(&heads).all(|name| is_missing(name) || number(name).is_some());
    if !are_numbers || !(is_computed || are_unrelated && top.width() > 3) {
        return Ok(());
    }
    let cause = "the first columns hold measurements, not names; name the ends of the links with \
                 --from and --to, or say --as matrix";
    Err(Error::at_line(top.line, cause))
}

fn unclear(header: &Row) -> Error {
    let columns = listed(&header.cells[..header.width()]);
    let cause =
        format!("cannot tell which two of {columns} are linked; name them with --from and --to");
    Error::at_line(header.line, cause)
}

/// `5 7` above 7 links among 5 numbered nodes, or Matrix Market's `5 5 7`.
fn is_count_line(top: &Row, below: &[Row]) -> bool {
    let whole = |cell: &str| cell.parse::<usize>().ok();
    let (Some(nodes), Some(links)) = (whole(top.cell(0)), whole(top.cell(top.width() - 1))) else {
        return false;
    };
    let ids = || below.iter().flat_map(|row| [whole(row.cell(0)), whole(row.cell(1))]);
    links == below.len()
        && links > 2
        && ids().all(|id| id.is_some_and(|id| id <= nodes))
        && match top.width() {
            2 => {
                links > nodes + 1 || (ids().any(|id| id == Some(0)) && !recurs(top, [0, 0], below))
            }
            3 => top.cell(0) == top.cell(1),
            _ => false,
        }
}

/// The only two columns of words, or else the first two, in the table that starts `at` this row.
fn guessed_ends(table: &Table, at: usize, is_named: bool, draft: &mut Draft) -> Result<[usize; 2]> {
    let (top, rows) = (&table.rows[at], &table.rows[at + usize::from(is_named)..]);
    let holds_words = |&column: &usize| {
        let has_text =
            |row: &Row| !row.cell(column).is_empty() && !row.cell(column).starts_with('{');
        rows.iter().take(SAMPLE_ROWS).any(has_text)
            && !holds_numbers(rows.iter().filter(|row| !is_named || row.cells != top.cells), column)
    };
    let is_indexed = top.cell(0).is_empty() && !top.cell(1).is_empty() && top.width() > 2;
    let may_be_end = |&column: &usize| {
        let is_index = column == 0 && is_indexed;
        !is_named || !(is_index || column > 1 && LINK_TRAITS.contains(&&*key(top.cell(column))))
    };
    let columns = (0..top.width().min(NAMED_COLUMNS)).filter(may_be_end);
    let words: Vec<usize> = columns.filter(holds_words).collect();
    let is_ragged = || rows.iter().any(|row| row.width() != top.width());
    if table.separator == Separator::Blanks && words.last() > Some(&1) && is_ragged() {
        let cause = "cannot tell the names apart; put a comma or a tab between the two of a link";
        return Err(Error::at_line(top.line, cause));
    }
    let ends = match words[..] {
        [from, to] if table.separator != Separator::Blanks || is_named => [from, to],
        [_, _, _, ..] if is_named => return Err(unclear(top)),
        [0, 1, 2] if holds_triples(rows) => [0, 2],
        _ if is_indexed => [1, 2],
        _ => [0, 1],
    };
    if !is_named && (ends != [0, 1] || words.iter().any(|&column| column > 1)) {
        let columns = format!("columns {} and {}", ends[0] + 1, ends[1] + 1);
        draft.warn(format!("there is no header; took {columns} for the links; {ADVICE}"));
    }
    Ok(ends)
}

/// `a likes b`, as in Cytoscape's SIF: the third column shares names with the first, the second
/// none.
fn holds_triples(rows: &[Row]) -> bool {
    let rows = &rows[..rows.len().min(SAMPLE_ROWS)];
    let subjects: HashSet<&str> = rows.iter().map(|row| row.cell(0)).collect();
    let shares_names = |column| rows.iter().any(|row| subjects.contains(row.cell(column)));
    shares_names(2) && !shares_names(1)
}

/// Whether its names occur nowhere else, as those of a header would, and either few rows are like
/// that or it is in a block of its own at the top.
fn stands_apart(top: &Row, below: &[Row]) -> bool {
    if below.len() < 2 || recurs(top, [0, 1], below) {
        return false;
    }
    let lines = || std::iter::once(top).chain(below).map(|row| row.line);
    let mut gaps =
        lines().zip(lines().skip(1)).enumerate().filter(|(_, (line, next))| *next > line + 1);
    if let (Some((0..5, _)), None) = (gaps.next(), gaps.next()) {
        return true;
    }
    !is_number(top.cell(0)) && has_few_lone_pairs(top, below)
}

/// Joined files each start with it, and its titles are no names of nodes.
fn is_repeated_header(top: &Row, below: &[Row]) -> bool {
    let is_title = |cell: &str| cell.chars().count() > 2 && !is_number(cell);
    let is_repeat = |row: &Row| row.cells == top.cells;
    top.cells[..top.width()].iter().all(|cell| is_title(cell))
        && below.array_windows().any(|[a, b, c]| !is_repeat(a) && is_repeat(b) && !is_repeat(c))
        && !recurs(top, [0, 1], below)
        && has_few_lone_pairs(top, below)
}

/// Whether it is rare among the other rows that neither name of a link occurs again.
fn has_few_lone_pairs(top: &Row, below: &[Row]) -> bool {
    let others = || below.iter().filter(|row| row.cells != top.cells);
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for name in others().flat_map(|row| [row.cell(0), row.cell(1)]) {
        *uses.entry(name).or_default() += 1;
    }
    let lone_pairs = others().filter(|row| uses[row.cell(0)] == 1 && uses[row.cell(1)] == 1);
    lone_pairs.count() * 10 < below.len()
}
