//! Applies a node table to the network of a finished drawing.

use super::ReadOptions;
use super::draft::{Draft, Reading};
use super::networks::with_node_table;
use super::source::{Holds, Source};
use uncross_base::error::Result;
use uncross_base::wording::counted;
use uncross_model::Network;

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
    let table = Source::holding(path, Holds::Networks);
    let described = with_node_table(vec![draft], &table, options);
    let draft = described.map_err(|error| error.in_file(table.name()))?.remove(0);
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
