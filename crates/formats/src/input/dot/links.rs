//! The directions, texts and looks of edges.

use super::attributes::DotAttributes;
use super::graph::{DotEdge, Endpoint};
use super::lexer::DotId;
use super::resolver::Resolver;
use super::spline;
use crate::input::diagram::{add_in_order, clusters_around, directed_link};
use crate::input::values::cleaned;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Arrow, Label, Link, LinkEnd, LinkStyle};

/// The most levels that a link can be asked to descend.
pub(super) const LONGEST_LINK: u32 = 100;
const COMPASS_POINTS: [&str; 11] = ["n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_", ""];
/// The attributes of an edge's tail and of its head: arrow, label, port and cluster.
const END_KEYS: [[&str; 4]; 2] = [
    ["arrowtail", "taillabel", "tailport", "ltail"],
    ["arrowhead", "headlabel", "headport", "lhead"],
];
#[rustfmt::skip]
const ARROWS: [(&str, Arrow); 10] = [
    ("normal", Arrow::Normal), ("vee", Arrow::Vee), ("inv", Arrow::Inverted), ("dot", Arrow::Dot),
    ("diamond", Arrow::Diamond), ("box", Arrow::Box), ("tee", Arrow::Tee), ("crow", Arrow::Crow),
    ("curve", Arrow::Vee),
    // Our exports write this for a cross, which Graphviz lacks.
    ("veecrow", Arrow::Cross),
];

impl<'a> Resolver<'_, 'a> {
    pub fn links(&mut self, label_key: &str) -> Result<()> {
        let mut control_points = 0;
        for edge in &self.graph.edges {
            let link = self.link(edge, label_key)?;
            if let Some(pos) = edge.attributes.text("pos") {
                control_points += pos.matches(',').count();
                limits::FILE_ITEMS.check(control_points)?;
                self.route(&link, link.from != edge.ends[0].node, &pos);
            }
            add_in_order(&mut self.draft, link)?;
        }
        Ok(())
    }

    fn link(&mut self, edge: &DotEdge<'a>, label_key: &str) -> Result<Link> {
        let attributes = &edge.attributes;
        let nodes = edge.ends.map(|end| end.node);
        let mut heads = match attributes.text("dir").as_deref() {
            Some("forward") => [false, true],
            Some("back") => [true, false],
            Some("both") => [true, true],
            Some("none") => [false, false],
            _ => [false, self.graph.is_directed],
        };
        self.note_undrawn(attributes);
        let [tail, head] = nodes.map(|node| Some(self.graph.nodes[node].0));
        let names = [('T', tail), ('H', head), ('G', self.graph_name())];
        let mut ends = [LinkEnd::default(), LinkEnd::default()];
        for (side, [arrow, label, port, cluster]) in END_KEYS.into_iter().enumerate() {
            let end = &mut ends[side];
            if let Some(name) = attributes.text(arrow).filter(|_| heads[side]) {
                heads[side] = self.set_arrow(arrow, &name, end);
            }
            end.label = self.label_of(attributes, label, &names)?;
            end.port = self.port(edge.ends[side], attributes.value(port));
            end.cluster = attributes
                .text(cluster)
                .and_then(|id| self.frame(&id, [nodes[side], nodes[1 - side]]));
        }
        let label = self.label_of(attributes, label_key, &names)?;
        let label = joined(label, self.label_of(attributes, "xlabel", &names)?);
        let [tail, head] = ends;
        let mut style = LinkStyle { label, tail, head, ..self.line_style(attributes) };
        style.invisible |= style.pen.color.is_some_and(|color| color.alpha == 0)
            && style.strands.is_empty()
            && style.labels().next().is_none();
        style.against_flow = heads == [true, false]
            && (self.graph.is_export || self.draft.network().constraints.wants_layers);
        Ok(Link { weight: attributes.number("weight"), ..directed_link(nodes, heads, style) })
    }

    fn line_style(&mut self, attributes: &DotAttributes) -> LinkStyle {
        let mut colors = self.colors(attributes, &["color"]).into_iter();
        let min_length = attributes.number("minlen").map(|levels| levels as u32);
        if min_length > Some(LONGEST_LINK) {
            self.draft.not_drawn(&format!("minlen over {LONGEST_LINK}"));
        }
        if attributes.text("fillcolor").is_some() {
            self.draft.not_drawn("fillcolor of arrowheads");
        }
        LinkStyle {
            pen: self.pen(attributes, colors.next()),
            strands: colors.collect(),
            invisible: attributes.is_invisible(),
            unconstrained: attributes.flag("constraint") == Some(false),
            min_length: min_length
                .map(|levels| levels.min(LONGEST_LINK))
                .filter(|&levels| levels != 1),
            ..LinkStyle::default()
        }
    }

    /// Whether there is an arrowhead. Of up to four shapes in a row, the one at the node is drawn.
    fn set_arrow(&mut self, key: &str, name: &str, end: &mut LinkEnd) -> bool {
        let shapes = match name {
            "open" => "vee",
            "halfopen" => "lvee",
            "empty" => "onormal",
            "invempty" => "oinv",
            "ediamond" => "odiamond",
            _ => name,
        };
        let shapes = shapes.trim_start_matches("none").trim_end_matches("none");
        if shapes.is_empty() {
            return false;
        }
        let solid = shapes.strip_prefix('o').unwrap_or(shapes);
        let whole = solid.strip_prefix(['l', 'r']).unwrap_or(solid);
        let first = ARROWS.into_iter().rfind(|(known, _)| whole.starts_with(known));
        if first.is_none_or(|(known, _)| known != solid) {
            self.draft.not_drawn(&format!("{key}={name}"));
        }
        end.arrow = first.map(|(_, arrow)| arrow).unwrap_or_default();
        end.hollow = first.is_some() && solid != shapes;
        true
    }

    /// The cell at which an edge ends. `stated` is its `tailport` or `headport`. Which side of it
    /// the edge takes is the layout's to choose.
    fn port(&mut self, end: Endpoint, stated: Option<DotId>) -> Option<String> {
        let written = end.port.or(stated)?.text();
        let name = if end.port.is_some() { &written } else { written.split(':').next()? };
        let port = (end.node, cleaned(name.trim()).into_owned());
        let is_cell = self.ports.contains(&port);
        if !is_cell && !COMPASS_POINTS.contains(&name) {
            self.draft.not_drawn("ports that name no cell");
        }
        is_cell.then_some(port.1)
    }

    /// The cluster of this id, if it holds the first of the nodes and not the other.
    fn frame(&mut self, id: &str, nodes: [usize; 2]) -> Option<String> {
        if self.graph.subgraphs[0].attributes.flag("compound") != Some(true) {
            self.draft.not_drawn("lhead and ltail without compound=true");
            return None;
        }
        let (network, id) = (&*self.draft.network(), cleaned(id));
        let is_inside = nodes
            .map(|node| clusters_around(network, node).any(|at| network.clusters[at].id == id));
        if is_inside != [true, false] {
            self.draft.not_drawn("lhead and ltail of a cluster that the link does not enter");
        }
        (is_inside == [true, false]).then(|| id.into_owned())
    }

    fn route(&mut self, link: &Link, is_reversed: bool, pos: &str) {
        let Some(mut bends) = spline::bends(pos) else {
            return self
                .draft
                .warn_once("pos", || "took a link with a malformed pos to be straight".into());
        };
        if is_reversed {
            bends.reverse();
        }
        self.draft.sketch.bend_line(link, bends);
    }
}

fn joined(first: Option<Label>, second: Option<Label>) -> Option<Label> {
    match (first, second) {
        (Some(first), Some(second)) => {
            Some(Label { text: first.text + "\n" + &second.text, ..first })
        }
        (first, second) => first.or(second),
    }
}
