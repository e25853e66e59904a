//! The tables that options name: that of `--nodes`, for drafts or a finished drawing, and a
//! palette.

use std::path::Path;

use super::draft::{Draft, Drafts, Reading};
use super::markdown::inside_fences;
use super::source::{Holds, Source};
use super::table::Table;
use super::{ReadOptions, workbook};
use uncross_base::error::{Error, Result};
use uncross_base::wording::counted;
use uncross_model::{Color, Network};

pub(super) fn apply_nodes(
    drafts: Vec<Draft>,
    path: &Path,
    options: &ReadOptions,
) -> Result<Vec<Draft>> {
    with_table(path, options, |table| {
        let mut described = Drafts::default();
        for mut draft in drafts {
            table.describe_nodes(&mut draft)?;
            described.push(draft)?;
        }
        described.finish()
    })
}

/// For each row of a palette's table: a group's value, its name and its colour.
pub fn read_colors(path: &Path) -> Result<Vec<(String, String, Color)>> {
    with_table(path, &ReadOptions::default(), |table| table.colors())
}

fn with_table<T>(
    path: &Path,
    options: &ReadOptions,
    read: impl FnOnce(&Table) -> Result<T>,
) -> Result<T> {
    let source = Source::holding(path, Holds::Networks);
    let found = source.bytes().and_then(|bytes| {
        if workbook::is_workbook(&bytes) {
            let sheets = workbook::sheets(&bytes)?;
            let sheet = sheets.iter().find(|sheet| sheet.is_for_nodes()).or(sheets.first());
            return read(&sheet.ok_or_else(|| Error::new("the workbook is empty"))?.table);
        }
        let decoded = source.decode(bytes, options)?;
        read(&Table::split(&inside_fences(&decoded)?.text, &ReadOptions::default())?)
    });
    found.map_err(|error| error.in_file(source.name()))
}

/// Gives the nodes the labels and attributes of `--nodes`, if there is one. Says whether a label
/// has changed.
pub fn describe_nodes(
    network: &mut Network,
    options: &ReadOptions,
    warnings: &mut Vec<String>,
) -> Result<bool> {
    let Some(path) = &options.nodes else { return Ok(false) };
    let mut draft = Draft::default();
    let mut indices = Vec::new();
    for node in &network.nodes {
        let index = draft.node(&node.id)?;
        draft.network().nodes[index].label.clone_from(&node.label);
        indices.push(index);
    }
    let drawn = draft.node_count();
    let draft = apply_nodes(vec![draft], path, options)?.remove(0);
    let Reading { network: described, indices_in_network, warnings: found, .. } = draft.finish()?;
    warnings.extend(found);
    let mut is_renamed = false;
    for (node, index) in network.nodes.iter_mut().zip(indices) {
        let row = &described.nodes[indices_in_network[index]];
        is_renamed |= node.label != row.label;
        node.label.clone_from(&row.label);
        node.attributes.extend(row.attributes.clone());
    }
    if described.nodes.len() > drawn {
        let others = counted(described.nodes.len() - drawn, "node");
        warnings.push(format!("the node table has {others} that the stored drawing lacks"));
    }
    Ok(is_renamed)
}
