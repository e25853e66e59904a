//! A drawing in the formats of other tools, with our places and bends. One drawing unit is one unit
//! of theirs, so the files read back with exactly our geometry.

mod dot;
mod exact;
mod gexf;
mod graphml;
mod xml;
mod yed;

use std::collections::BTreeSet;

pub use dot::dot;
pub use gexf::gexf;
pub use graphml::graphml;

use uncross_base::error::Result;
use uncross_base::geometry::Point;
use uncross_base::limits;
use uncross_model::{Color, Direction, Drawing, Link, Network, Node};

/// Where the layout left no room for names.
const USUAL_FONT_SIZE: f64 = 12.0;

/// Refuses an export that we would refuse to read.
pub fn readable(text: String) -> Result<Vec<u8>> {
    limits::WRITTEN_BYTES.check(text.len()).map(|()| text.into_bytes())
}

/// The links that share a line and run the same way, so that a mutual pair is two edges.
struct ExportedEdge {
    link: Link,
    /// Ends included. Empty for a loop for which the layout left no room.
    route: Vec<Point>,
}

impl ExportedEdge {
    fn bends(&self) -> &[Point] {
        self.route.get(1..self.route.len().saturating_sub(1)).unwrap_or_default()
    }

    /// DOT's `dir`, where it differs from that of the whole network. NetworkX reads no file that
    /// mixes directed and undirected edges, so the other formats borrow it.
    fn dir(&self, is_directed: bool) -> Option<&'static str> {
        match self.link.direction {
            Direction::None if is_directed => Some("none"),
            Direction::Both => Some("both"),
            _ => None,
        }
    }
}

fn edges(drawing: &Drawing) -> impl Iterator<Item = ExportedEdge> {
    let routes = drawing.routes.iter().chain(&drawing.loop_routes);
    let routes = routes.map(Vec::as_slice).chain(std::iter::repeat(&[][..]));
    drawing.network.links_and_loops().zip(routes).flat_map(|(line, route)| {
        let way = |link: &Link| {
            (link.direction, (link.direction == Direction::Forward).then_some(link.from))
        };
        let mut links: Vec<Link> = line.as_given().collect();
        links.sort_by_key(way);
        let edges = links.chunk_by(|a, b| way(a) == way(b)).map(Link::merging).map(|link| {
            let mut route = route.to_vec();
            if link.from != line.from {
                route.reverse();
            }
            ExportedEdge { link, route }
        });
        edges.collect::<Vec<_>>()
    })
}

fn is_directed(network: &Network) -> bool {
    network.links_and_loops().any(|link| link.direction != Direction::None)
}

fn font_size(drawing: &Drawing) -> f64 {
    drawing.label_size.unwrap_or(USUAL_FONT_SIZE).round().max(1.0)
}

/// Half the width and height of a box around the label, in whole units. Each tool has its own
/// fonts, so a typical letter's width is as good as a measured one.
fn half_box(node: &Node, font_size: f64) -> [i64; 2] {
    let columns = node.label.lines().map(|line| line.chars().count()).max().unwrap_or(0);
    let lines = node.label.lines().count().max(1);
    let size = [0.6 * columns as f64 + 0.8, 1.2 * lines as f64 + 0.3];
    size.map(|length| (length * font_size / 2.0).ceil() as i64)
}

/// Of the room that the layout left for a node, or else of a box around its label.
fn half_size(drawing: &Drawing, node: usize) -> [i64; 2] {
    match drawing.node_boxes.get(node) {
        Some(&[_, _, width, height]) => [width, height].map(|length| (length / 2).max(1)),
        None => half_box(&drawing.network.nodes[node], font_size(drawing)),
    }
}

/// The names of the nodes' attributes, less those that the export itself sets.
fn attribute_names<'a>(network: &'a Network, reserved: &[&str]) -> Vec<&'a str> {
    let names = network.nodes.iter().flat_map(|node| node.attributes.keys().map(String::as_str));
    let is_free = |name: &&str| !reserved.iter().any(|taken| name.eq_ignore_ascii_case(taken));
    names.filter(is_free).collect::<BTreeSet<_>>().into_iter().collect()
}

/// Each attribute of the node that `names` has, with its index there.
fn attributes<'a>(node: &'a Node, names: &'a [&str]) -> impl Iterator<Item = (usize, &'a str)> {
    node.attributes.iter().filter_map(|(name, value)| {
        Some((names.binary_search(&name.as_str()).ok()?, value.as_str()))
    })
}

/// The first colour of a node's fill, or else its attribute `color`.
fn fill(node: &Node) -> Option<Color> {
    let attribute = || Color::from_css(node.attributes.get("color")?);
    node.style().paint.fill.first().copied().or_else(attribute)
}
