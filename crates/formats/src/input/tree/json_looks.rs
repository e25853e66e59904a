//! The arrowheads, colours and pens of node-link JSON, which each library names in its own way.

use super::fields::{Field, field, is_true};
use super::{Element, Form};
use crate::input::draft::Draft;
use crate::input::vocabulary::{self, GivenLink};
use uncross_model::NodeStyle;

/// Whether links have arrows unless they say otherwise. `is_wrapped` says that the graph stands
/// under the key `graph` or `graphs`.
pub(super) fn is_directed(graph: Element, is_wrapped: bool) -> bool {
    let first = |list| graph.child(list)?.children().next();
    let has_sources = first("edges").is_some_and(|edge| edge.child("source").is_some());
    let has_keys = first("nodes")
        .is_some_and(|node| node.child("key").is_some() && node.child("id").is_none());
    match (graph.get("directed"), graph.child("options").and_then(|options| options.get("type"))) {
        (Some(stated), _) => is_true(stated),
        // graphology's third type, and its default, is `mixed`.
        (None, Some(kind)) => kind == "directed" || kind == "mixed",
        // JSON Graph Format and graphology.
        (None, None) => has_sources && (is_wrapped || has_keys),
    }
}

/// What vis.js's options say of the arrowheads of all links.
pub(super) fn usual_arrows(graph: Element<'_>) -> Option<Element<'_>> {
    graph.child("options")?.child("edges")?.child("arrows")
}

/// vis.js may have several colours under `color`.
pub(super) fn inner_color<'a>(owner: Element<'a>, name: &str) -> Option<&'a str> {
    owner.child("color")?.get(name)
}

pub(super) fn node_style(node: Element, fields: &[Field], draft: &mut Draft) -> NodeStyle {
    let invisible = field(fields, "hidden") == Some("true");
    let mut style = NodeStyle { invisible, ..NodeStyle::default() };
    let words = [inner_color(node, "border"), field(fields, "borderWidth"), None];
    style.paint.outline = vocabulary::pen(words, draft);
    let ink = node.child("font").and_then(|font| font.get("color"));
    style.text = vocabulary::text_style("", [ink, None, None, None, None], draft);
    if let Some(shape @ ("image" | "circularImage" | "icon" | "star")) = field(fields, "shape") {
        vocabulary::shape(shape, draft);
    }
    style
}

pub(super) fn style_link(
    link: Element,
    fields: &[Field],
    usual_arrows: Option<Element>,
    given: &mut GivenLink,
    draft: &mut Draft,
) {
    let has_dashes = link.child("dashes").is_some_and(|dashes| dashes.text() != "false");
    let color = inner_color(link, "color").or_else(|| field(fields, "color"));
    let dash = has_dashes.then_some("dashed").or_else(|| field(fields, "style"));
    given.style.pen = vocabulary::pen([color, field(fields, "width"), dash], draft);
    given.style.invisible = field(fields, "hidden") == Some("true");
    if let Some(arrows) = link.child("arrows").or(usual_arrows) {
        let head = arrowhead(arrows, "to").or_else(|| arrowhead(arrows, "middle"));
        given.set_arrowheads([arrowhead(arrows, "from"), head], draft);
    }
}

/// From `"to, from"`, `{to: true}` or `{to: {enabled: true, type: "bar"}}`.
fn arrowhead<'a>(arrows: Element<'a>, end: &str) -> Option<&'a str> {
    if arrows.is_value() {
        return arrows.text().contains(end).then_some("arrow");
    }
    let end = arrows.child(end)?;
    let is_enabled = match end.form() {
        Form::Record => end.get("enabled").is_none_or(is_true),
        _ => is_true(end.text()),
    };
    is_enabled.then(|| end.get("type").unwrap_or("arrow"))
}
