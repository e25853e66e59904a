//! The directions, texts and looks of edges.

use super::arrows::arrow_parts;
use super::exported::exact_style;
use super::graph::{DotAttributes, DotEdge, Endpoint};
use super::hypertext::{is_hypertext_key, is_refused_address};
use super::lexer::DotId;
use super::resolver::{Resolver, UNDRAWN, variant};
use super::spline;
use crate::input::diagram::hundredths;
use crate::input::sketch::GivenPoint;
use crate::input::values::cleaned;
use crate::input::vocabulary::{GivenLink, append};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Attributes, Direction, End, Flow, Layout, LinkEnd, LinkStyle, Side};

/// The most levels that a link can be asked to descend.
pub(super) const LONGEST_LINK: u32 = 100;
const COMPASS_POINTS: [&str; 11] = ["n", "ne", "e", "se", "s", "sw", "w", "nw", "c", "_", ""];
/// The attributes of an edge's tail and of its head: arrow, label, port and cluster.
const END_KEYS: [[&str; 4]; 2] = [
    ["arrowtail", "taillabel", "tailport", "ltail"],
    ["arrowhead", "headlabel", "headport", "lhead"],
];
/// Graphviz's attributes of an edge that tell its looks or its place, sorted. Others are its data.
#[rustfmt::skip]
const LOOKS: [&str; 44] = [
    "_draw_", "_hdraw_", "_hldraw_", "_ldraw_", "_tdraw_", "_tldraw_", "arrowhead", "arrowsize",
    "arrowtail", "color", "colorscheme", "constraint", "dir", "fillcolor", "fontcolor", "fontname",
    "fontsize", "head_lp", "headclip", "headlabel", "headport", "key", "label", "labelangle",
    "labeldistance", "labelfloat", "labelfontcolor", "labelfontname", "labelfontsize", "len",
    "lhead", "lp", "ltail", "minlen", "penwidth", "pos", "style", "tail_lp", "tailclip",
    "taillabel", "tailport", "weight", "xlabel", "xlp",
];
/// Before the name of a link's attribute, where Graphviz would take that for one of its own.
pub const DATA_PREFIX: &str = "uncross_data_";

/// The least and the greatest `arrowsize`.
const ARROW_SIZES: [f64; 2] = [0.5, 4.0];

impl<'a> Resolver<'_, 'a> {
    pub fn links(&mut self, label_key: &str) -> Result<()> {
        let mut control_points = 0;
        for edge in &self.graph.edges {
            let pos = edge.attributes.text("pos");
            control_points += pos.as_ref().map_or(0, |pos| pos.matches(',').count());
            limits::FILE_ITEMS.check(control_points)?;
            self.add_link(edge, pos.as_deref(), label_key)?;
        }
        Ok(())
    }

    fn add_link(&mut self, edge: &DotEdge<'a>, pos: Option<&str>, label_key: &str) -> Result<()> {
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
        let names =
            [('T', tail), ('H', head), ('G', self.graph_name()), ('L', attributes.value("label"))];
        let mut given = GivenLink::new(nodes.map(End::Node), Direction::None);
        given.bends = pos.map(|pos| self.bends(pos)).unwrap_or_default();
        let is_routed = !given.bends.is_empty();
        let mut ends = [LinkEnd::default(), LinkEnd::default()];
        for (side, [arrow, label, port, cluster]) in END_KEYS.into_iter().enumerate() {
            let end = &mut ends[side];
            if let Some(name) = attributes.text(arrow).filter(|_| heads[side]) {
                heads[side] = self.set_arrow(arrow, &name, end);
            }
            end.label = self.label_of(attributes, label, &names)?;
            match self.frame(attributes, cluster, [nodes[side], nodes[1 - side]]) {
                Some(cluster) => {
                    if !is_routed {
                        self.draft.sketch.extend_to(given.link.ends[side], side, &mut given.bends);
                    }
                    given.link.ends[side] = End::Cluster(cluster);
                }
                None => (end.port, end.side) = self.port(edge.ends[side], attributes.value(port)),
            }
        }
        let mut label = self.label_of(attributes, label_key, &names)?;
        let outside = self.label_of(attributes, "xlabel", &names)?;
        if let Some(more) = outside {
            append(&mut label, more);
        }
        let [tail, head] = ends;
        let hypertext = self.hypertext(attributes, &names)?;
        let mut style = LinkStyle { label, tail, head, hypertext, ..self.line_style(attributes) };
        style.invisible |= style.pen.color.is_some_and(|color| color.alpha == 0)
            && style.strands.is_empty()
            && style.labels().next().is_none();
        let is_layered = self.draft.network().constraints.layout == Layout::Layered;
        style.against_flow = heads == [true, false] && (self.graph.is_directed || is_layered);
        given.style = style;
        given.link.weight = attributes.number("weight");
        given.link.attributes = self.data(attributes)?;
        self.are_reversed.push(heads == [true, false]);
        given.direct(heads);
        given.style = exact_style(self.graph, attributes)?.unwrap_or(given.style);
        given.add_to(&mut self.draft)
    }

    fn data(&mut self, attributes: &DotAttributes) -> Result<Attributes> {
        let pairs = attributes.all().filter(|it| !is_refused_address(it)).filter_map(|attribute| {
            let name = attribute.key.strip_prefix(DATA_PREFIX);
            let name = name.or((!is_look(&attribute.key)).then_some(&attribute.key))?;
            Some((name, attribute.value.text()))
        });
        let pairs: Vec<_> = pairs.collect();
        self.draft.link_attributes(pairs.iter().map(|(name, value)| (*name, &**value)))
    }

    fn line_style(&mut self, attributes: &DotAttributes) -> LinkStyle {
        let mut colors = self.colors(attributes, &["color"]).into_iter();
        let min_length = attributes.number("minlen").map(|levels| levels as u32);
        if min_length > Some(LONGEST_LINK) {
            self.draft.not_drawn(&format!("minlen over {LONGEST_LINK}"));
        }
        let arrow_size = attributes.number("arrowsize").unwrap_or(1.0) * self.ink_scale();
        let arrow_size = hundredths(arrow_size.clamp(ARROW_SIZES[0], ARROW_SIZES[1]));
        let levels = min_length.map(|levels| levels.min(LONGEST_LINK));
        LinkStyle {
            pen: self.pen(attributes, colors.next()),
            strands: colors.collect(),
            arrow_size: Some(arrow_size).filter(|&size| size != 1.0),
            arrow_fill: self.color(attributes, &["fillcolor"]),
            invisible: attributes.is_invisible(),
            unconstrained: attributes.flag("constraint") == Some(false),
            min_length: levels.filter(|&levels| levels != 1),
            head_beside: attributes.text("uncross_beside").and_then(|side| variant(&side)),
            ..LinkStyle::default()
        }
    }

    /// Whether there is an arrowhead.
    fn set_arrow(&mut self, key: &str, name: &str, end: &mut LinkEnd) -> bool {
        let Some(parts) = arrow_parts(name, self.graph.is_export) else {
            self.draft.not_drawn(&format!("{key}={name}"));
            return true;
        };
        end.set_arrow_parts(&parts);
        !parts.is_empty()
    }

    /// The cell and the side at which an edge ends. `stated` is its `tailport` or `headport`.
    fn port(&mut self, end: Endpoint, stated: Option<DotId>) -> (Option<String>, Option<Side>) {
        let Some(written) = end.port.or(stated).map(DotId::text) else { return (None, None) };
        let is_cell =
            |name: &str| self.ports.contains(&(end.node, cleaned(name.trim()).into_owned()));
        let compass = end.compass.map(DotId::text);
        let (name, compass) = match written.split_once(':') {
            Some((name, compass)) if !is_cell(&written) => (name, Some(compass)),
            _ => (&*written, compass.as_deref()),
        };
        if is_cell(name) {
            return (
                Some(cleaned(name.trim()).into_owned()),
                compass.and_then(|point| self.side(point)),
            );
        }
        if !COMPASS_POINTS.contains(&name) {
            self.draft.not_drawn("ports that name no cell");
        }
        (None, self.side(compass.unwrap_or(name)))
    }

    /// A corner counts as the side that faces along the flow or against it.
    fn side(&mut self, compass_point: &str) -> Option<Side> {
        let runs_across =
            matches!(self.draft.network().constraints.flow, Some(Flow::Left | Flow::Right));
        match compass_point {
            "ne" | "se" if runs_across => Some(Side::East),
            "nw" | "sw" if runs_across => Some(Side::West),
            "n" | "ne" | "nw" => Some(Side::North),
            "s" | "se" | "sw" => Some(Side::South),
            "e" => Some(Side::East),
            "w" => Some(Side::West),
            _ => None,
        }
    }

    /// The cluster that `lhead` or `ltail` names. As in Graphviz, it must hold the first of the
    /// nodes and not the other, unless `uncross_compound` lifts that rule.
    fn frame(&mut self, attributes: &DotAttributes, key: &str, nodes: [usize; 2]) -> Option<usize> {
        let name = attributes.text(key)?;
        if self.graph.own().flag("compound") != Some(true) {
            self.draft.not_drawn("lhead and ltail without compound=true");
            return None;
        }
        let network = &*self.draft.network();
        let cluster = self.clusters.get(&*cleaned(&name)).copied().filter(|&cluster| {
            let holds = |node| network.clusters_around(End::Node(node)).any(|at| at == cluster);
            nodes.map(holds) == [true, false] || attributes.flag("uncross_compound") == Some(true)
        });
        if cluster.is_none() {
            self.draft.not_drawn("lhead and ltail of a cluster that the link does not enter");
        }
        cluster
    }

    fn bends(&mut self, pos: &str) -> Vec<GivenPoint> {
        spline::bends(pos).unwrap_or_else(|| {
            let text = "took a link with a malformed pos to be straight";
            self.draft.warn_once("pos", || text.into());
            Vec::new()
        })
    }
}

fn is_look(key: &str) -> bool {
    LOOKS.binary_search(&key).is_ok() || key.starts_with("uncross_")
}

/// Whether Graphviz or our reader gives an edge's attribute of this name a meaning.
pub fn is_graphviz_key(key: &str) -> bool {
    is_look(key) || is_hypertext_key(key) || UNDRAWN.binary_search(&key).is_ok()
}
