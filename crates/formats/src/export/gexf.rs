//! GEXF 1.2, the version that both Gephi and NetworkX read. Its y grows upwards. It has no bends,
//! so they go in an attribute, as `x,y x,y`.

use super::exact::{Schema, exact_cluster, link_text, within_limit};
use super::graphml::type_name;
use super::xml::{NAMESPACE, Xml, XmlAttributes, or_omitted};
use super::{ExportedEdge, attributes, centre, fill, font_size, linked_clusters, visible_edges};
use crate::input::exact::EXACT;
use uncross_base::geometry::Point;
use uncross_model::{Color, Dash, Drawing, End, NodeShape, ValueType};

const EDGE_ATTRIBUTES: [(&str, ValueType); 2] =
    [("bends", ValueType::Text), ("dir", ValueType::Text)];

pub fn gexf(drawing: &Drawing) -> String {
    let network = &drawing.network;
    // NetworkX passes attributes as keyword arguments beside its own.
    let schema = Schema::new(drawing, &["id", "label", "viz", "pid", "parents", "spells"]);
    let root: XmlAttributes = &[
        ("xmlns", &"http://www.gexf.net/1.2draft"),
        ("xmlns:viz", &"http://www.gexf.net/1.2draft/viz"),
        NAMESPACE,
        ("version", &"1.2"),
    ];
    let graph: XmlAttributes = &[
        ("defaultedgetype", &if schema.is_directed { "directed" } else { "undirected" }),
        ("mode", &"static"),
        ("name", &within_limit(network.title.as_deref().unwrap_or_default())),
        (EXACT, &schema.exact_network()),
    ];
    Xml::document("gexf", root, |xml| {
        xml.element("graph", graph, |xml| {
            declare(xml, "node", &schema.of_nodes.0);
            declare(xml, "edge", &[&EDGE_ATTRIBUTES, &schema.of_links.0[..]].concat());
            xml.element("nodes", &[], |xml| {
                (0..network.nodes.len()).for_each(|node| write_node(xml, node, &schema));
                for (cluster, area) in linked_clusters(drawing) {
                    let (end, exact) = (End::Cluster(cluster), exact_cluster(cluster));
                    node_element(xml, &schema, end, exact, |xml| write_position(xml, centre(area)));
                }
            });
            xml.element("edges", &[], |xml| {
                let edges = visible_edges(drawing).enumerate();
                edges.for_each(|(id, edge)| write_edge(xml, id, &edge, &schema));
            });
        });
    })
}

fn declare(xml: &mut Xml, class: &str, attributes: &[(&str, ValueType)]) {
    xml.element("attributes", &[("class", &class)], |xml| {
        for (id, (title, kind)) in attributes.iter().enumerate() {
            let (id, kind) = (format!("{class}{id}"), type_name(*kind));
            xml.empty("attribute", &[("id", &id), ("title", title), ("type", &kind)]);
        }
    });
}

fn write_values<'a>(xml: &mut Xml, class: &str, values: impl Iterator<Item = (usize, &'a str)>) {
    let mut values = values.filter(|(_, value)| !value.is_empty()).peekable();
    if values.peek().is_some() {
        xml.element("attvalues", &[], |xml| {
            for (id, value) in values {
                xml.empty("attvalue", &[("for", &format!("{class}{id}")), ("value", &value)]);
            }
        });
    }
}

fn write_color(xml: &mut Xml, color: Option<Color>) {
    if let Some(Color { rgb: [red, green, blue], .. }) = color {
        xml.empty("viz:color", &[("r", &red), ("g", &green), ("b", &blue)]);
    }
}

fn write_position(xml: &mut Xml, place: Point) {
    xml.empty("viz:position", &[("x", &place.x), ("y", &-place.y), ("z", &0)]);
}

fn node_element(xml: &mut Xml, schema: &Schema, at: End, exact: String, fill: impl Fn(&mut Xml)) {
    let label = schema.label(at);
    xml.element("node", &[("id", schema.id(at)), ("label", &label), (EXACT, &exact)], fill);
}

fn write_node(xml: &mut Xml, index: usize, schema: &Schema) {
    let (drawing, node) = (schema.drawing, &schema.drawing.network.nodes[index]);
    let exact = schema.exact_node(index).unwrap_or_default();
    node_element(xml, schema, End::Node(index), exact, |xml| {
        write_values(xml, "node", schema.of_nodes.values(attributes(node)));
        write_color(xml, fill(node));
        write_position(xml, drawing.geometry.places[index]);
        xml.empty("viz:size", &[("value", &(font_size(drawing) / 2.0))]);
        let shape = node.style().shape.map(shape_name);
        if let Some(shape) = shape {
            xml.empty("viz:shape", &[("value", &shape)]);
        }
    });
}

fn write_edge(xml: &mut Xml, id: usize, edge: &ExportedEdge, schema: &Schema) {
    let (link, pen) = (&edge.link, &edge.link.style().pen);
    let tag: XmlAttributes = &[
        ("id", &id),
        ("source", schema.id(link.ends[0])),
        ("target", schema.id(link.ends[1])),
        ("label", &or_omitted(link_text(link))),
        ("weight", &or_omitted(link.weight)),
        (EXACT, &or_omitted(schema.exact_edge(link))),
    ];
    let bends: Vec<_> = edge.bends().iter().map(|bend| format!("{},{}", bend.x, -bend.y)).collect();
    xml.element("edge", tag, |xml| {
        let values = [&bends.join(" "), edge.dir(schema.is_directed).unwrap_or_default()];
        let own = schema.of_links.values(link.attributes.iter());
        let own = own.map(|(index, value)| (EDGE_ATTRIBUTES.len() + index, value));
        write_values(xml, "edge", values.into_iter().enumerate().chain(own));
        write_color(xml, pen.color);
        if let Some(width) = pen.width {
            xml.empty("viz:thickness", &[("value", &width)]);
        }
        match pen.dash {
            Dash::Solid => {}
            Dash::Dashed => xml.empty("viz:shape", &[("value", &"dashed")]),
            Dash::Dotted => xml.empty("viz:shape", &[("value", &"dotted")]),
        }
    });
}

/// The nearest of the four that GEXF has.
fn shape_name(shape: NodeShape) -> &'static str {
    use NodeShape::*;
    match shape {
        Ellipse | Circle | DoubleCircle | Point | FinalPoint | Pentagon | Hexagon | Octagon => {
            "disc"
        }
        Triangle | InvertedTriangle => "triangle",
        Diamond => "diamond",
        _ => "square",
    }
}
