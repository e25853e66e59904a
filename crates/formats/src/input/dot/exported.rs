//! What sets our exports apart from other DOT.
//!
//! They start with a heading, and with defaults that stand for our theme. The user's data has its
//! keys in quotes. What follows `uncross_rest` in a list is for Graphviz alone. With those marked
//! or dropped by the parser, an export is resolved like any other graph, and [`restore`] then takes
//! back what Graphviz assumes where a file says nothing.

use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::graph::{DotAttribute, DotAttributes, DotGraph};
use super::nodes::note_fill;
use crate::input::draft::Draft;
use uncross_base::error::{Error, Result};
use uncross_model::{Layout, NodeStyle, Paint};

pub const HEADING: &str = "// Draw with: neato -n2 -Tsvg\n";

pub(super) fn drop_graphviz_only(list: &mut Vec<DotAttribute>) {
    let is = |attribute: &DotAttribute, key| attribute.key == key && !attribute.is_data;
    list.truncate(list.iter().position(|found| is(found, "uncross_rest")).unwrap_or(list.len()));
    // These are results of the layout, not wishes.
    list.retain(|found| !is(found, "width") && !is(found, "height"));
}

pub(super) fn restore(graph: &DotGraph, draft: &mut Draft) -> Result<()> {
    let network = draft.network();
    let is_diagram = graph.own().flag("uncross_ordered").is_some();
    network.is_diagram = is_diagram;
    network.style = exact(graph.own(), "uncross_style")?;
    if network.constraints.layout == Layout::Layered && network.constraints.flow.is_none() {
        network.constraints.layout = Layout::Auto;
    }
    for (index, (_, attributes)) in graph.nodes.iter().enumerate() {
        let node = &mut draft.network().nodes[index];
        let mut style = node.style().clone();
        style.shape = attributes.text("shape").and(style.shape);
        if attributes.text("fillcolor").is_none() {
            style.paint = Paint { outline: style.paint.outline, ..Paint::default() };
        }
        if let Some(exact) = exact_style(graph, attributes)? {
            (node.label, style) = exact;
        }
        node.style = (style != *NodeStyle::plain()).then(|| Arc::new(style));
        node.order = if is_diagram { node.order } else { 0 };
        node.attributes.clear();
        for data in attributes.all().filter(|attribute| attribute.is_data) {
            draft.set_attribute(index, &data.key, &data.value.text())?;
        }
        note_fill(draft, index)?;
    }
    let is_mark = graph.nodes.iter().map(|(_, stated)| stated.flag("uncross_mark").is_some());
    draft.remove_nodes(&Vec::from_iter(is_mark));
    draft.network().check_styles()
}

/// The whole style of a node, an edge or a cluster for which DOT's words are not enough.
pub(super) fn exact_style<T: DeserializeOwned>(
    graph: &DotGraph,
    attributes: &DotAttributes,
) -> Result<Option<T>> {
    if graph.is_export { exact(&attributes.only_own(), "uncross_exact") } else { Ok(None) }
}

/// What an export says in JSON, as DOT has no words for it.
pub(super) fn exact<T: DeserializeOwned + Default>(
    attributes: &DotAttributes,
    key: &str,
) -> Result<T> {
    let Some(json) = attributes.text(key) else { return Ok(T::default()) };
    serde_json::from_str(&json).map_err(|cause| Error::new(format!("{key} is damaged: {cause}")))
}
