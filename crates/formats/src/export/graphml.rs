//! GraphML: plain data for NetworkX, igraph and Gephi, and graphics for yEd.
//!
//! Clusters are not nested graphs, which igraph leaves out and NetworkX counts among the nodes.
//! Only one at which a link ends is written, as a plain node.

use super::exact::{Schema, exact_cluster, link_text, within_limit};
use super::xml::{NAMESPACE, Xml, XmlAttributes};
use super::{ExportedEdge, attributes, centre, linked_clusters, visible_edges, yed};
use crate::input::exact::EXACT;
use uncross_base::geometry::{Area, Point};
use uncross_model::{Drawing, End, ValueType};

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
    let schema = Schema::new(drawing, &["id", "label", "x", "y"]);
    let namespaces: XmlAttributes = &[
        ("xmlns", &"http://graphml.graphdrawing.org/xmlns"),
        ("xmlns:y", &"http://www.yworks.com/xml/graphml"),
        NAMESPACE,
    ];
    Xml::document("graphml", namespaces, |xml| {
        declare_keys(xml, &schema);
        let kind = if schema.is_directed { "directed" } else { "undirected" };
        xml.element("graph", &[("edgedefault", &kind), (EXACT, &schema.exact_network())], |xml| {
            if let Some(title) = &network.title {
                xml.text("data", &[("key", &"title")], within_limit(title));
            }
            for (cluster, area) in linked_clusters(drawing) {
                write_cluster(xml, drawing, cluster, area, &schema);
            }
            (0..network.nodes.len()).for_each(|node| write_node(xml, drawing, node, &schema));
            visible_edges(drawing).for_each(|edge| write_edge(xml, &edge, &schema));
        });
    })
}

fn declare_keys(xml: &mut Xml, schema: &Schema) {
    let mut declare = |[id, domain, name, kind]: [&str; 4]| {
        let about: XmlAttributes =
            &[("id", &id), ("for", &domain), ("attr.name", &name), ("attr.type", &kind)];
        xml.empty("key", about);
    };
    KEYS.into_iter().for_each(&mut declare);
    for (letter, domain, declared) in
        [('a', "node", &schema.of_nodes), ('e', "edge", &schema.of_links)]
    {
        for (index, &(name, kind)) in declared.0.iter().enumerate() {
            declare([&format!("{letter}{index}"), domain, name, type_name(kind)]);
        }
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
    xml.element("node", &[("id", schema.id(End::Node(node))), (EXACT, &exact)], |xml| {
        xml.element("data", &[("key", &"nodegraphics")], |xml| yed::write_node(xml, drawing, node));
        write_label_and_place(xml, schema.label(End::Node(node)), drawing.geometry.places[node]);
        for (index, value) in schema.of_nodes.values(attributes(&drawing.network.nodes[node])) {
            xml.text("data", &[("key", &format!("a{index}"))], value);
        }
    });
}

fn write_cluster(xml: &mut Xml, drawing: &Drawing, cluster: usize, area: Area, schema: &Schema) {
    let end = End::Cluster(cluster);
    xml.element("node", &[("id", schema.id(end)), (EXACT, &exact_cluster(cluster))], |xml| {
        xml.element("data", &[("key", &"nodegraphics")], |xml| {
            yed::write_cluster(xml, drawing, cluster, area)
        });
        write_label_and_place(xml, schema.label(end), centre(area));
    });
}

/// NetworkX takes yEd's corner for x and y unless these follow the graphics.
fn write_label_and_place(xml: &mut Xml, label: &str, place: Point) {
    xml.text("data", &[("key", &"label")], label);
    xml.text("data", &[("key", &"x")], place.x);
    xml.text("data", &[("key", &"y")], place.y);
}

fn write_edge(xml: &mut Xml, edge: &ExportedEdge, schema: &Schema) {
    let (drawing, link) = (schema.drawing, &edge.link);
    let [source, target] = link.ends.map(|end| schema.id(end));
    let exact = schema.exact_edge(link).unwrap_or_default();
    xml.element("edge", &[("source", source), ("target", target), (EXACT, &exact)], |xml| {
        xml.element("data", &[("key", &"edgegraphics")], |xml| yed::write_edge(xml, drawing, edge));
        let weight = link.weight.map(|weight| weight.to_string());
        let values = [link_text(link), weight.as_deref(), edge.dir(schema.is_directed)];
        for (key, value) in ["text", "weight", "dir"].into_iter().zip(values) {
            if let Some(value) = value {
                xml.text("data", &[("key", &key)], value);
            }
        }
        for (index, value) in schema.of_links.values(link.attributes.iter()) {
            xml.text("data", &[("key", &format!("e{index}"))], value);
        }
    });
}
