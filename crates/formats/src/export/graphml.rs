//! GraphML: plain data for NetworkX, igraph and Gephi, and graphics for yEd.
//!
//! Clusters are not nested graphs, which igraph leaves out and NetworkX counts among the nodes.

use super::exact::{Schema, exact_edge, link_text, within_limit};
use super::xml::{NAMESPACE, Xml, XmlAttributes};
use super::{ExportedEdge, edges, is_directed, yed};
use crate::input::exact::EXACT;
use uncross_model::{Drawing, ValueType};

/// Id, domain, name and type.
const KEYS: [[&str; 4]; 7] = [
    ["title", "graph", "name", "string"],
    ["label", "node", "label", "string"],
    ["x", "node", "x", "double"],
    ["y", "node", "y", "double"],
    ["text", "edge", "label", "string"],
    ["weight", "edge", "weight", "double"],
    ["dir", "edge", "dir", "string"],
];

pub fn graphml(drawing: &Drawing) -> String {
    let network = &drawing.network;
    let schema = Schema::new(network, &["id", "label", "x", "y"]);
    let is_directed = is_directed(network);
    let namespaces: XmlAttributes = &[
        ("xmlns", &"http://graphml.graphdrawing.org/xmlns"),
        ("xmlns:y", &"http://www.yworks.com/xml/graphml"),
        NAMESPACE,
    ];
    Xml::document("graphml", namespaces, |xml| {
        declare_keys(xml, &schema);
        let kind = if is_directed { "directed" } else { "undirected" };
        xml.element("graph", &[("edgedefault", &kind), (EXACT, &schema.exact_network())], |xml| {
            if let Some(title) = &network.title {
                xml.text("data", &[("key", &"title")], within_limit(title));
            }
            (0..network.nodes.len()).for_each(|node| write_node(xml, drawing, node, &schema));
            edges(drawing).for_each(|edge| write_edge(xml, drawing, &edge, &schema, is_directed));
        });
    })
}

fn declare_keys(xml: &mut Xml, schema: &Schema) {
    let mut declare = |[id, domain, name, kind]: [&str; 4]| {
        xml.empty(
            "key",
            &[("id", &id), ("for", &domain), ("attr.name", &name), ("attr.type", &kind)],
        );
    };
    KEYS.into_iter().for_each(&mut declare);
    for (index, &(name, kind)) in schema.attributes.iter().enumerate() {
        declare([&format!("a{index}"), "node", name, type_name(kind)]);
    }
    for domain in ["node", "edge"] {
        let id = format!("{domain}graphics");
        xml.empty("key", &[("id", &id), ("for", &domain), ("yfiles.type", &id)]);
    }
}

/// GEXF has the same names.
pub(super) fn type_name(kind: ValueType) -> &'static str {
    match kind {
        ValueType::Boolean => "boolean",
        ValueType::Integer => "long",
        ValueType::Real => "double",
        ValueType::Text => "string",
    }
}

fn write_node(xml: &mut Xml, drawing: &Drawing, node: usize, schema: &Schema) {
    let exact = schema.exact_node(node).unwrap_or_default();
    xml.element("node", &[("id", &schema.ids[node]), (EXACT, &exact)], |xml| {
        // NetworkX takes yEd's corner for x and y unless the centre follows it.
        xml.element("data", &[("key", &"nodegraphics")], |xml| yed::write_node(xml, drawing, node));
        xml.text("data", &[("key", &"label")], schema.label(node));
        xml.text("data", &[("key", &"x")], drawing.places[node].x);
        xml.text("data", &[("key", &"y")], drawing.places[node].y);
        for (index, value) in schema.values(&drawing.network.nodes[node]) {
            xml.text("data", &[("key", &format!("a{index}"))], value);
        }
    });
}

fn write_edge(
    xml: &mut Xml,
    drawing: &Drawing,
    edge: &ExportedEdge,
    schema: &Schema,
    is_directed: bool,
) {
    let link = &edge.link;
    let [source, target] = [link.from, link.to].map(|end| &schema.ids[end]);
    let exact = exact_edge(link).unwrap_or_default();
    xml.element("edge", &[("source", source), ("target", target), (EXACT, &exact)], |xml| {
        xml.element("data", &[("key", &"edgegraphics")], |xml| yed::write_edge(xml, drawing, edge));
        let weight = link.weight.map(|weight| weight.to_string());
        let data = [
            ("text", link_text(link)),
            ("weight", weight.as_deref()),
            ("dir", edge.dir(is_directed)),
        ];
        for (key, value) in data {
            value.inspect(|value| xml.text("data", &[("key", &key)], value));
        }
    });
}
