//! A drawing in the formats of other tools, with our places and bends. One drawing unit is one unit
//! of theirs, so the files read back with exactly our geometry.

mod dot;
mod exact;
mod gexf;
mod graphml;
mod xml;
mod yed;

use std::collections::BTreeMap;

pub use dot::dot;
pub use gexf::gexf;
pub use graphml::graphml;

use uncross_base::error::Result;
use uncross_base::geometry::{Area, Point};
use uncross_base::limits;
use uncross_model::{Color, Direction, Drawing, End, Link, Network, Node};

/// Where the layout left no room for names.
const USUAL_FONT_SIZE: f64 = 12.0;

/// Refuses an export that we would refuse to read.
pub fn readable(text: String) -> Result<Vec<u8>> {
    limits::WRITTEN_BYTES.check(text.len()).map(|()| text.into_bytes())
}

/// One of the file's links, with the route of the line that draws it.
struct ExportedEdge {
    link: Link,
    /// The index of that line.
    line: usize,
    /// From its own tail to its own head. Empty if the line has none.
    route: Vec<Point>,
}

impl ExportedEdge {
    /// The route without the ends that are the places of nodes.
    fn bends(&self) -> &[Point] {
        let [tail, head] = self.link.ends.map(|end| usize::from(end.node().is_some()));
        self.route.get(tail..self.route.len().saturating_sub(head)).unwrap_or_default()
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

/// The links of the line with this index.
fn edges_of(drawing: &Drawing, line: usize) -> impl Iterator<Item = ExportedEdge> {
    let whole = &drawing.network.links[line];
    whole.as_given().map(move |link| {
        let mut route = drawing.geometry.routes.get(line).cloned().unwrap_or_default();
        if link.ends != whole.ends {
            route.reverse();
        }
        ExportedEdge { link, line, route }
    })
}

fn visible_edges(drawing: &Drawing) -> impl Iterator<Item = ExportedEdge> {
    (0..drawing.network.visible_links().len()).flat_map(|line| edges_of(drawing, line))
}

fn is_directed(network: &Network) -> bool {
    network.links.iter().any(|link| link.direction != Direction::None)
}

fn font_size(drawing: &Drawing) -> f64 {
    drawing.geometry.font_size.unwrap_or(USUAL_FONT_SIZE).round().max(1.0)
}

/// Of the room that the layout left for a node, or else of a dot.
fn node_size(drawing: &Drawing, node: usize) -> [i64; 2] {
    match drawing.geometry.node_boxes.get(node) {
        Some(&[_, _, width, height]) => [width.max(1), height.max(1)],
        None => [font_size(drawing) as i64; 2],
    }
}

/// The clusters at which lines end, each with its mark or its frame, or else the end of a line.
fn linked_clusters(Drawing { network, geometry }: &Drawing) -> BTreeMap<usize, Area> {
    let ends = network.visible_links().iter().enumerate().flat_map(|(index, link)| {
        let route = geometry.routes.get(index).map_or(&[][..], Vec::as_slice);
        link.ends.into_iter().zip([route.first(), route.last()])
    });
    let boxes = ends.filter_map(|(end, point)| {
        let (cluster, Point { x, y }) = (End::cluster(end)?, point.copied().unwrap_or_default());
        let boxes = geometry.cluster(cluster);
        Some((cluster, boxes.mark.or(boxes.frame).unwrap_or([x, y, 0, 0])))
    });
    boxes.collect()
}

fn centre([left, top, width, height]: Area) -> Point {
    Point { x: left + width / 2, y: top + height / 2 }
}

fn attributes(node: &Node) -> impl Iterator<Item = (&str, &str)> {
    node.attributes.iter().map(|(name, value)| (name.as_str(), value.as_str()))
}

/// The first colour of a node's fill, or else its attribute `color`.
fn fill(node: &Node) -> Option<Color> {
    let attribute = || Color::from_css(node.attributes.get("color")?);
    node.style().paint.fill.first().copied().or_else(attribute)
}
