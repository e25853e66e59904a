//! An edge list: one link per row.

use super::header::{self, column_named, holds_numbers, is_numbered_by_pandas};
use super::numbers::{Decimals, days, is_number};
use super::start::{self, ListStart, column_titled};
use super::{Columns, Row, Separator, Table, is_error_value, usual_width};
use crate::input::draft::Draft;
use crate::input::values::{forward_if, is_among, number};
use crate::input::vocabulary::{self, GivenLink};
use uncross_base::error::{Error, Result};
use uncross_base::wording::{counted, quoted};
use uncross_model::{Direction, End};

const WEIGHTS: [&str; 6] = ["weight", "weights", "value", "count", "strength", "gewicht"];
const DIRECTIONS: [&str; 3] = ["directed", "undirected", "mutual"];

pub(super) fn read(table: &Table, columns: Columns, draft: &mut Draft) -> Result<()> {
    let start = start::find(table, columns, draft)?;
    let body = &table.rows[start.body..];
    if body.is_empty() {
        return Err(Error::at_line(table.rows[start.body - 1].line, "no links follow the header"));
    }
    warn_of_titles(table, &start, draft);
    let list = EdgeList::new(table, &start, columns, draft);
    body.iter().try_for_each(|row| row.located(|| list.read_row(row, draft)))?;
    draft.warn_of_lookalikes();
    if draft.link_count() == 0 {
        return Err(Error::at_line(body[0].line, "no row has both a source and a target"));
    }
    Ok(())
}

/// Short rows above a header can only be titles. Others might have been nodes or links.
fn warn_of_titles(table: &Table, start: &ListStart, draft: &mut Draft) {
    let above = &table.rows[..start.header.unwrap_or(start.body)];
    let is_doubtful = |row: &&Row| match start.header {
        Some(_) => row.filled() == table.rows[above.len()].filled(),
        None => !is_number(row.cell(0)) || row.filled() == 1,
    };
    for row in above.iter().filter(is_doubtful) {
        draft.warn_once("title", || {
            format!("took line {}, {}, for a title", row.line, quoted(&row.text()))
        });
    }
}

struct EdgeList<'a> {
    header: Option<&'a Row<'a>>,
    separator: Separator,
    ends: [usize; 2],
    weight: Option<(usize, Decimals)>,
    /// A column such as Gephi's `Type`, and what it says of a directed link.
    direction: Option<(usize, &'static [&'static str])>,
    label: Option<usize>,
    color: Option<usize>,
    /// The further columns, with the names of the attributes that they hold.
    others: Vec<(usize, String)>,
    /// No row may have more cells.
    width: usize,
}

impl<'a> EdgeList<'a> {
    fn new(table: &'a Table, start: &ListStart, columns: Columns, draft: &mut Draft) -> Self {
        let header = start.header.map(|header| &table.rows[header]);
        let body = &table.rows[start.body..];
        // R's `write.table` gives the column of row names no header.
        let shift = usize::from(header.is_some_and(|header| {
            (1..).zip(body).all(|(place, row): (usize, _)| {
                row.width() == header.width() + 1
                    && row.cell(0).parse().is_ok_and(|n: usize| n >= place)
            })
        }));
        let named = |names: &[&str]| Some(column_named(header?, names)? + shift);
        let ends = start.ends.map(|end| end + shift);
        let is_free = |column: &usize| !ends.contains(column);
        let weight = match header {
            Some(header) if is_numbered_by_pandas(header, body) => {
                Some(ends[1] + 1).filter(|&column| holds_numbers(body, column))
            }
            Some(_) => named(&WEIGHTS),
            None => (holds_numbers(body, 2) || body[0].cell(2).starts_with('{')).then_some(2),
        };
        let weight = weight.filter(is_free).map(|column| {
            let (decimals, ambiguous) = Decimals::of(body.iter().map(|row| row.cell(column)));
            if let Some(cell) = ambiguous {
                draft.warn(format!("took the comma in weights like {cell} to mark thousands"));
            }
            (column, decimals)
        });
        let width = header.map_or_else(|| usual_width(body), |header| header.cells.len() + shift);
        let direction = (named(&["directed"]).map(|column| (column, &["true", "yes", "1"][..])))
            .or(named(&["type", "direction"]).map(|column| (column, &["directed"][..])));
        let label = match columns.link_label {
            Some(title) => (header.and_then(|header| Some(column_titled(header, title)? + shift)))
                .or_else(|| title.parse::<usize>().ok()?.checked_sub(1)),
            None => named(&["label", "edgelabel", "linklabel"]).filter(is_free),
        };
        let color = named(&["color", "colour"]).filter(is_free);
        let is_other = |column: &usize| {
            !ends.contains(column)
                && weight.is_none_or(|(weight, _)| weight != *column)
                && (label != Some(*column) || columns.link_label.is_some())
        };
        let others = (shift..width).filter(is_other).map(|column| match header {
            Some(header) => (column, header.cell(column - shift).to_owned()),
            None => (column, (column + 1).to_string()),
        });
        let (others, separator) = (others.collect(), table.separator);
        Self { header, separator, ends, weight, direction, label, color, others, width }
    }

    fn read_row(&self, row: &Row, draft: &mut Draft) -> Result<()> {
        let names = self.ends.map(|end| row.cell(end));
        let line = row.line;
        // The header again, or its second row below merged cells.
        if self.header.is_some_and(|header| self.repeats_titles(header, row)) {
            return Ok(());
        }
        self.refuse_surplus(row)?;
        match names {
            ["", ""] => {
                draft.warn_once("no names", || format!("skipped line {line}, which has no names"))
            }
            _ if let Some(error) = names.iter().find(|name| is_error_value(name)) => {
                draft.warn_once("error value", || {
                    format!("skipped line {line}, which has the error {error} for a name")
                });
            }
            _ if self.is_total(row, draft) => {
                draft.warn_once("total", || format!("took line {line} for a row of totals"));
            }
            [name, ""] | ["", name] => {
                draft.node(name)?;
                draft.warn_once("one name", || {
                    format!("line {line} names only {}, so it adds no link", quoted(name))
                });
            }
            [from, to] => self.add_link([draft.node(from)?, draft.node(to)?], row, draft)?,
        }
        Ok(())
    }

    fn repeats_titles(&self, header: &Row, row: &Row) -> bool {
        let is_next = self.separator == Separator::None && row.line == header.line + 1;
        let has_titles = || self.ends.iter().all(|&end| row.cell(end) == header.cell(end));
        header.cells == row.cells || is_next && has_titles()
    }

    fn add_link(&self, ends: [usize; 2], row: &Row, draft: &mut Draft) -> Result<()> {
        let (direction, weight) = (self.direction_in(row), self.weight_in(row, draft));

        let [text, color] = [self.label, self.color].map(|column| Some(row.cell(column?)));
        let mut given = GivenLink::new(ends.map(End::Node), direction);
        given.link.weight = weight;
        // A column such as `type` may hold kinds of link as well as directions.
        let is_direction = |column: usize| {
            self.direction.is_some_and(|(known, _)| known == column)
                && is_among(row.cell(column), &DIRECTIONS)
        };
        let others = self.others.iter().take_while(|(column, _)| *column < row.cells.len());
        let others = others.filter(|(column, _)| !is_direction(*column));
        given.link.attributes =
            draft.link_attributes(others.map(|(column, name)| (&**name, row.cell(*column))))?;
        given.style.label = vocabulary::label(text.unwrap_or_default(), draft)?;
        given.style.pen = vocabulary::pen([color, None, None], draft);
        given.add_to(draft)
    }

    /// More cells than usual mean that a name holds the separator, and the columns have slipped.
    fn refuse_surplus(&self, row: &Row) -> Result<()> {
        let is_weight = |cell: &str| is_number(cell) || cell.starts_with('{');
        let has_weight = self.header.is_none() && row.width() == 3 && is_weight(row.cell(2));
        if row.width() <= self.width || has_weight || self.separator == Separator::None {
            return Ok(());
        }
        let separator = match self.separator {
            Separator::Mark("\t") => "a tab".to_owned(),
            Separator::Mark(mark) => quoted(mark),
            _ => "a space".to_owned(),
        };
        Err(Error::new(format!(
            "this row has {} where {} are usual; put quotes around a name or number that holds \
             {separator}, or use --as adjlist for lists of neighbours",
            counted(row.width(), "cell"),
            self.width
        )))
    }

    fn is_total(&self, row: &Row, draft: &Draft) -> bool {
        let [from, to] = self.ends.map(|end| row.cell(end));
        let says_total = |cell: &str| header::says_total(cell) && draft.find(cell).is_none();
        let is_sum = || is_number(to) && draft.link_count() > 1 && draft.find(to).is_none();
        (from.is_empty() || to.is_empty() || (from.len() > 2 && is_sum()))
            && [row.cell(0), from, to].into_iter().any(says_total)
    }

    fn weight_in(&self, row: &Row, draft: &mut Draft) -> Option<f64> {
        let (column, decimals) = self.weight?;
        let cell = row.cell(column);
        if cell.starts_with('{') {
            return number(cell.split_once("'weight':")?.1.split([',', '}']).next()?);
        }
        let weight = decimals.read(cell).or_else(|| days(cell));
        if weight.is_none() && !cell.is_empty() {
            draft.warn_of_weight(|| row.line, cell);
        }
        weight
    }

    fn direction_in(&self, row: &Row) -> Direction {
        let cell = self.direction.map_or("", |(column, _)| row.cell(column));
        if cell.eq_ignore_ascii_case("mutual") {
            return Direction::Both;
        }

        let has_arrows = matches!(self.separator, Separator::Mark("->" | "-->" | "→"));
        forward_if(has_arrows || self.direction.is_some_and(|(_, words)| is_among(cell, words)))
    }
}
