//! A node table: one node per row, with its label and attributes.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::header::{column_named, first_of_the_table, node_header};
use super::{NAMED_COLUMNS, Row, Table, is_error_value};
use crate::input::draft::Draft;
use uncross_base::error::{Error, Result};
use uncross_base::wording::{counted, quoted};

/// What a row is charged, as it is read again for each network of a file.
const ROW_BYTES: usize = 20;

impl Table<'_> {
    /// Takes this as a node table, and gives the draft's nodes their labels and attributes.
    pub fn describe_nodes(&self, draft: &mut Draft) -> Result<()> {
        draft.count_bytes(self.rows.len() * ROW_BYTES)?;
        self.warnings.iter().for_each(|text| draft.warn(format!("in the node table, {text}")));
        let first = node_header(&self.rows).or_else(|| first_of_the_table(&self.rows)).unwrap_or(0);
        let rows = &self.rows[first..];
        let Some(id) = id_column(rows, draft) else {
            return Err(Error::new("no column of this node table holds the names in the network"));
        };
        let header = draft.find(rows[0].cell(id)).is_none().then(|| &rows[0]);
        let label = match header {
            Some(header) => column_named(header, &["label", "name", "title"]),
            None => Some(usize::from(id == 0)),
        };
        let linked = draft.node_count();
        let mut described = HashSet::new();
        let is_header = |row: &Row| header.is_some_and(|header| header.cells == row.cells);
        for row in rows.iter().filter(|row| !row.cell(id).is_empty() && !is_header(row)) {
            row.located(|| {
                if let Some(error) = row.cells.iter().find(|cell| is_error_value(cell)) {
                    draft.warn_once("error in node table", || {
                        format!("left out the error {error} on line {} of the node table", row.line)
                    });
                }
                if is_error_value(row.cell(id)) {
                    return Ok(());
                }
                let node = draft.node(row.cell(id))?;
                if !described.insert(node) {
                    draft.warn_once("node listed twice", || {
                        let (line, name) = (row.line, quoted(row.cell(id)));
                        format!("line {line} of the node table lists {name} again")
                    });
                }
                let text = label.map(|label| row.cell(label)).filter(|text| !is_error_value(text));
                draft.set_label(node, text.unwrap_or_default())?;
                let names = header.into_iter().flat_map(|header| &header.cells);
                let mut attributes =
                    names.zip(&row.cells).enumerate().filter(|&(column, (_, value))| {
                        column != id && Some(column) != label && !is_error_value(value)
                    });
                attributes.try_for_each(|(_, (name, value))| draft.set_attribute(node, name, value))
            })?;
        }
        let missing = linked - described.iter().filter(|&&node| node < linked).count();
        if missing > 0 {
            draft.warn(format!("the node table lacks {}", counted(missing, "linked node")));
        }
        Ok(())
    }
}

/// The column that names the most nodes of the network; of equals, the one called `Id`.
fn id_column(rows: &[Row], draft: &Draft) -> Option<usize> {
    let top = rows.first()?;
    let called_id = column_named(top, &["id", "nodeid", "key", "node"]);
    let known = |column: usize| {
        rows.iter().filter_map(|row| draft.find(row.cell(column))).collect::<HashSet<_>>().len()
    };
    let columns = (0..top.width().min(NAMED_COLUMNS)).map(|column| (known(column), column));
    let best =
        columns.max_by_key(|&(known, column)| (known, Some(column) == called_id, Reverse(column)));
    best.filter(|&(known, _)| known > 0).map(|(_, column)| column)
}
