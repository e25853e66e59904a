//! An adjacency list: in each row a node, perhaps a colon, and all its neighbours.

use std::collections::HashSet;

use super::Row;
use crate::input::draft::Draft;
use uncross_base::error::Result;
use uncross_model::Direction;

/// Whether the rows read like `a: b, c`. Names that hold a colon would also be neighbours.
pub(super) fn have_colons(rows: &[Row]) -> bool {
    let has_one = |row: &Row| {
        (row.cell(0).ends_with(':') || row.cell(0).contains(": "))
            && !row.cells[1..].iter().any(|cell| cell.contains(':'))
    };
    if !rows.iter().all(has_one) {
        return false;
    }
    let heads: HashSet<&str> = rows.iter().map(|row| split(row, true).0).collect();
    rows.iter().any(|row| split(row, true).1.any(|name| heads.contains(name)))
}

pub(super) fn read(rows: &[Row], draft: &mut Draft) -> Result<()> {
    let has_colons = have_colons(rows);
    rows.iter().try_for_each(|row| {
        row.located(|| {
            let (head, mut neighbours) = split(row, has_colons);
            let node = draft.node(head)?;
            neighbours.try_for_each(|name| {
                let neighbour = draft.node(name)?;
                draft.link([node, neighbour], Direction::None, None)
            })
        })
    })
}

fn split<'a>(row: &'a Row, has_colon: bool) -> (&'a str, impl Iterator<Item = &'a str>) {
    let parted = row.cell(0).split_once(": ").filter(|_| has_colon);
    let (head, first) = parted.unwrap_or((row.cell(0).trim_end_matches(':'), ""));
    let neighbours = [first.trim()].into_iter().chain(row.cells[1..].iter().map(|cell| &**cell));
    (head.trim(), neighbours.filter(|name| !name.is_empty()))
}
