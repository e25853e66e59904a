//! Finds where an edge list starts, and which columns hold the ends of its links.

use std::collections::HashMap;

use super::numbers::is_number;
use super::{Columns, HEADER_SEARCH_ROWS, Row, Separator, Table, usual_width};
use crate::error::{Error, Result};
use crate::input::draft::Draft;
use crate::input::wording::{listed, quoted};

const SOURCES: [&str; 5] = ["source", "from", "src", "origin", "sender"];
const TARGETS: [&str; 9] =
    ["target", "to", "dst", "dest", "destination", "tgt", "trg", "receiver", "recipient"];
/// These could be names too, so they are a header only if no link uses them.
const LIKELY_PAIRS: [[&str; 2]; 21] = [
    ["start", "end"],
    ["tail", "head"],
    ["parent", "child"],
    ["parent", "id"],
    ["parent", "name"],
    ["ego", "alter"],
    ["subject", "object"],
    ["caller", "callee"],
    ["citing", "cited"],
    ["follower", "followee"],
    ["follower", "followed"],
    ["manager", "employee"],
    ["regulator", "target"],
    ["tf", "target"],
    ["bait", "prey"],
    ["predator", "prey"],
    ["von", "nach"],
    ["quelle", "ziel"],
    ["source", "cible"],
    ["origen", "destino"],
    ["origem", "destino"],
];
/// What people call a column of names, alone or numbered as in `person1` and `person_b`.
const NOUNS: [&str; 36] = [
    "actor",
    "airport",
    "author",
    "boss",
    "character",
    "city",
    "col",
    "column",
    "company",
    "country",
    "dependency",
    "dependson",
    "employee",
    "entity",
    "friend",
    "gene",
    "interactor",
    "item",
    "manager",
    "member",
    "movie",
    "name",
    "node",
    "nodeid",
    "package",
    "paper",
    "partner",
    "person",
    "protein",
    "reportsto",
    "station",
    "student",
    "user",
    "userid",
    "vertex",
    "word",
];
const NODE_KEYS: [&str; 6] = ["id", "nodeid", "key", "node", "name", "label"];
const NODE_TRAITS: [&str; 11] =
    ["label", "name", "group", "color", "colour", "category", "class", "type", "size", "x", "y"];
/// How many rows tell whether a column holds numbers.
const SAMPLE_ROWS: usize = 1000;
/// How many columns are searched for a name.
const NAMED_COLUMNS: usize = 200;

pub(super) struct Layout {
    pub header: Option<usize>,
    /// The first row of links.
    pub body: usize,
    pub ends: [usize; 2],
}

/// A column's name without case, spaces and punctuation.
pub(super) fn key(cell: &str) -> String {
    cell.chars().take(100).filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn says_total(cell: &str) -> bool {
    ["total", "totals", "grandtotal", "subtotal", "sum"].contains(&key(cell).as_str())
}

pub(super) fn column_named(row: &Row, names: &[&str]) -> Option<usize> {
    let keys: Vec<String> = row.cells.iter().take(NAMED_COLUMNS).map(|cell| key(cell)).collect();
    names.iter().find_map(|name| keys.iter().position(|key| key == name))
}

pub(super) fn find(table: &Table, columns: Columns, draft: &mut Draft) -> Result<Layout> {
    let rows = &table.rows;
    if columns.are_named() {
        return chosen(rows, columns, draft);
    }
    if let Some((header, ends)) = named_ends(rows) {
        return Ok(Layout { header: Some(header), body: header + 1, ends });
    }
    let Some(first) = first_of_the_table(rows) else {
        let cause = "every row has one name only; a link needs two, with a comma or a tab between";
        return Err(Error::at_line(rows[0].line, cause));
    };
    let (top, below) = (&rows[first], &rows[first + 1..]);
    if let Some(ends) = likely_ends(top, below) {
        let [from, to] = ends.map(|end| quoted(top.cell(end)));
        draft.warn(format!("took line {} for a header, with links from {from} to {to}", top.line));
        return Ok(Layout { header: Some(first), body: first + 1, ends });
    }
    refuse_other_tables(rows, top, below)?;
    if is_count_line(top, below) {
        draft.warn(format!("took line {} for the numbers of nodes and links", top.line));
        return Ok(Layout { header: None, body: first + 1, ends: [0, 1] });
    }
    let header = is_header(top, below).then_some(first);
    let body = first + header.iter().len();
    let ends = guessed_ends(table, header, body, draft)?;
    if header.is_none() && stands_apart(top, below) {
        let advice = "if it is a header, name its columns with --from and --to";
        draft.warn(format!(
            "took line {}, {}, for a link; {advice}",
            top.line,
            quoted(&top.text())
        ));
    }
    Ok(Layout { header, body, ends })
}

/// The row that has columns such as `Source` and `Target`, or `from_id` and `to_id`.
pub(super) fn named_ends(rows: &[Row]) -> Option<(usize, [usize; 2])> {
    let ends_in = |row: &Row| {
        let exact = column_named(row, &SOURCES).zip(column_named(row, &TARGETS));
        exact.map(<[usize; 2]>::from).or_else(|| qualified_ends(row))
    };
    let mut candidates = rows.iter().take(HEADER_SEARCH_ROWS).enumerate();
    let (index, ends) = candidates.find_map(|(index, row)| Some((index, ends_in(row)?)))?;
    // In a list of words, or a flow from `source` to `target`, other links have these names too.
    let names = ends.map(|end| rows[index].cell(end));
    let uses_one = |row: &Row| {
        let [from, to] = ends.map(|end| row.cell(end));
        row.filled() == rows[index].filled() && names.contains(&from) != names.contains(&to)
    };
    let is_link =
        index > 0 && rows[0].filled() == rows[index].filled() && rows.iter().any(uses_one);
    let is_sentence = ends[1] == ends[0] + 2
        && names == ["from", "to"]
        && ends[0] > 0
        && rows.get(index + 1).is_some_and(|next| next.width() < rows[index].width());
    (!is_link && !is_sentence).then_some((index, ends))
}

/// Two names that differ only in a word for source and a word for target.
fn qualified_ends(row: &Row) -> Option<[usize; 2]> {
    let qualifiers = |words: &[&str]| -> Vec<(usize, String)> {
        let qualifier = |(column, cell): (usize, &str)| {
            let key = key(cell);
            let rest =
                words.iter().filter_map(|word| key.strip_prefix(word).or(key.strip_suffix(word)));
            Some((column, rest.min_by_key(|rest| rest.len())?.to_owned()))
        };
        row.cells
            .iter()
            .take(NAMED_COLUMNS)
            .map(AsRef::as_ref)
            .enumerate()
            .filter_map(qualifier)
            .collect()
    };
    let targets = qualifiers(&TARGETS);
    qualifiers(&SOURCES).into_iter().find_map(|(from, qualifier)| {
        let is_word = qualifier.len() > 1 && !qualifier.contains(char::is_numeric);
        let (to, _) =
            targets.iter().find(|(to, other)| is_word && *other == qualifier && *to != from)?;
        Some([from, *to])
    })
}

/// The layout that `--from` and `--to` ask for, by name or by number.
fn chosen(rows: &[Row], columns: Columns, draft: &mut Draft) -> Result<Layout> {
    let wanted = [(columns.from, &SOURCES[..]), (columns.to, &TARGETS[..])];
    let by_name = |row: &Row| {
        let [from, to] = wanted.map(|(name, usual)| match name {
            Some(name) => (row.cells.iter().position(|cell| cell == name.trim()))
                .or_else(|| column_named(row, &[&key(name)]).filter(|_| !key(name).is_empty())),
            None => column_named(row, usual),
        });
        match (from, to) {
            (Some(from), Some(to)) => Some([from, to]),
            (Some(from), None) if columns.to.is_none() && row.width() == 2 => {
                Some([from, 1 - from.min(1)])
            }
            (None, Some(to)) if columns.from.is_none() && row.width() == 2 => {
                Some([1 - to.min(1), to])
            }
            _ => None,
        }
    };
    let first = first_of_the_table(rows).unwrap_or(0);
    let top = &rows[first];
    let by_number = wanted.map(|(name, _)| {
        name?.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < top.cells.len())
    });
    let mut candidates = rows.iter().take(HEADER_SEARCH_ROWS).enumerate();
    let (header, ends) = if let [Some(from), Some(to)] = by_number {
        let below = &rows[first + 1..];
        let header = named_ends(rows).map(|(header, _)| header);
        let is_likely = likely_ends(top, below).is_some() || is_header(top, below);
        if header.is_none() && is_likely {
            draft.warn(format!("took line {} for a header", top.line));
        }
        (header.or(is_likely.then_some(first)), [from, to])
    } else if let Some((header, ends)) =
        candidates.find_map(|(index, row)| Some((index, by_name(row)?)))
    {
        (Some(header), ends)
    } else {
        let cause = format!("--from and --to must name two of the columns {}", listed(&top.cells));
        return Err(Error::at_line(top.line, cause));
    };
    if ends[0] == ends[1] {
        return Err(Error::new("--from and --to name the same column"));
    }
    Ok(Layout { header, body: header.map_or(first, |header| header + 1), ends })
}

/// The first row below titles, `Exported:,today` notes, and sentences that blanks split into words.
pub(super) fn first_of_the_table(rows: &[Row]) -> Option<usize> {
    let sample = &rows[..rows.len().min(SAMPLE_ROWS)];
    let is_sentence = |index: usize| {
        let (row, below) = (&rows[index], &sample[sample.len().min(index + 1)..]);
        below.len() > 1
            && row.width() > usual_width(below)
            && row.cells[..row.width()]
                .iter()
                .take(3)
                .all(|cell| !is_number(cell) && !cell.starts_with('{'))
            && !recurs(row, [0, 1], below)
            && !recurs(row, [row.width() - 1; 2], below)
    };
    let is_note =
        |row: &Row| row.cell(0).ends_with(':') && !rows[rows.len() - 1].cell(0).ends_with(':');
    let is_title = |index: usize| {
        rows[index].filled() < 2 || is_note(&rows[index]) || (index < 3 && is_sentence(index))
    };
    (0..rows.len()).find(|&index| !is_title(index))
}

fn likely_ends(top: &Row, below: &[Row]) -> Option<[usize; 2]> {
    let pair = LIKELY_PAIRS.iter().find_map(|[from, to]| {
        let named = |word: &str| column_named(top, &[word, &format!("{word}id")]);
        Some([named(from)?, named(to)?])
    });
    let is_noun = |cell: &str| {
        let key = key(cell);
        let stem = key.strip_suffix(['1', '2', 'a', 'b']).unwrap_or(&key);
        // R calls unnamed columns V1 and V2; but `v1,v2` above `v3,v4` is a link.
        let is_numbered_alike = |other: &str| {
            self::key(other)
                .strip_prefix(stem)
                .is_some_and(|rest| rest.len() == 1 || is_number(rest))
        };
        (NOUNS.contains(&stem) || NOUNS.contains(&key.as_str()) || ["V1", "V2"].contains(&cell))
            && !below
                .iter()
                .take(SAMPLE_ROWS)
                .flat_map(|row| row.cells.iter().take(2))
                .any(|cell| is_numbered_alike(cell))
    };
    let nouns = || {
        let mut columns =
            (0..top.width().min(NAMED_COLUMNS)).filter(|&column| is_noun(top.cell(column)));
        Some([columns.next()?, columns.next()?])
    };
    pair.or_else(nouns).filter(|&ends| !recurs(top, ends, below))
}

fn recurs(top: &Row, ends: [usize; 2], below: &[Row]) -> bool {
    let names = ends.map(|end| top.cell(end));
    let is_named = |cell: &str| !cell.is_empty() && names.contains(&cell);
    below.iter().any(|row| [0, 1].iter().chain(&ends).any(|&end| is_named(row.cell(end))))
}

/// The row with columns such as `Id` and `Label`.
pub(super) fn node_header(rows: &[Row]) -> Option<usize> {
    rows.iter().take(HEADER_SEARCH_ROWS).enumerate().position(|(index, row)| {
        let Some(id) = column_named(row, &NODE_KEYS) else { return false };
        let is_trait = |column: usize| NODE_TRAITS.contains(&key(row.cell(column)).as_str());
        let has_trait =
            (0..row.width().min(NAMED_COLUMNS)).any(|column| column != id && is_trait(column));
        has_trait && !recurs(row, [id, id], &rows[index + 1..])
    })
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

/// Whether the column has numbers, and little else.
pub(super) fn holds_numbers(rows: &[Row], column: usize) -> bool {
    let cells = rows.iter().take(SAMPLE_ROWS).map(|row| row.cell(column));
    let (numbers, words): (Vec<&str>, Vec<&str>) =
        cells.filter(|cell| !cell.is_empty()).partition(|cell| is_number(cell));
    numbers.len() > 10 * words.len()
}

/// A word above a column of numbers, or an empty cell above a column of row numbers.
fn is_header(top: &Row, below: &[Row]) -> bool {
    let heads_numbers = |column: usize| {
        let cell = top.cell(column);
        !is_number(cell) && (column == 0 || !cell.is_empty()) && holds_numbers(below, column)
    };
    let width = top.width().min(NAMED_COLUMNS);
    let has_number = (0..width).any(|column| is_number(top.cell(column)));
    (0..width).any(heads_numbers)
        && (!has_number || top.cell(0).is_empty())
        && !recurs(top, [0, 1], below)
}

/// The only two columns of words, or else the first two.
fn guessed_ends(
    table: &Table,
    header: Option<usize>,
    body: usize,
    draft: &mut Draft,
) -> Result<[usize; 2]> {
    let (top, rows) = (&table.rows[header.unwrap_or(body)], &table.rows[body..]);
    let holds_words = |&column: &usize| {
        let has_text =
            |row: &Row| !row.cell(column).is_empty() && !row.cell(column).starts_with('{');
        rows.iter().take(SAMPLE_ROWS).any(has_text) && !holds_numbers(rows, column)
    };
    let words: Vec<usize> = (0..top.width().min(NAMED_COLUMNS)).filter(holds_words).collect();
    let is_ragged = || rows.iter().any(|row| row.width() != top.width());
    if table.separator == Separator::Blanks && words.last() > Some(&1) && is_ragged() {
        let cause = "cannot tell the names apart; put a comma or a tab between the two of a link";
        return Err(Error::at_line(top.line, cause));
    }
    let is_indexed = top.cell(0).is_empty() && top.width() > 2;
    let ends = match words[..] {
        [from, to] if table.separator != Separator::Blanks || header.is_some() => [from, to],
        [_, _, _, ..] if header.is_some() => return Err(unclear(top)),
        _ if is_indexed => [1, 2],
        _ => [0, 1],
    };
    let advice = "--from and --to choose others";
    if header.is_some() {
        let [from, to] = ends.map(|end| quoted(top.cell(end)));
        draft.warn(format!(
            "took line {} for a header, with links from {from} to {to}; {advice}",
            top.line
        ));
    } else if ends != [0, 1] || words.iter().any(|&column| column > 1) {
        let [from, to] = ends.map(|end| end + 1);
        draft.warn(format!(
            "there is no header; took columns {from} and {to} for the links; {advice}"
        ));
    }
    Ok(ends)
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
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for name in below.iter().flat_map(|row| [row.cell(0), row.cell(1)]) {
        *uses.entry(name).or_default() += 1;
    }
    let lone_pairs = below.iter().filter(|row| uses[row.cell(0)] == 1 && uses[row.cell(1)] == 1);
    !is_number(top.cell(0)) && lone_pairs.count() * 10 < below.len()
}
