//! DOT for `neato -n2`, which keeps the given places and routes. Its y grows upwards.
//!
//! The attributes that follow `uncross_rest=ignored` in a list make Graphviz draw what our layout
//! and theme would. Our reader passes over them, and so finds the network as it was.

mod label;
mod links;
mod list;
mod nodes;
mod spline;

use std::collections::BTreeMap;

use self::label::{escaped, quoted};
use self::list::{DotList, DotScale, color_list, is_rich, name_of};
use super::{centre, font_size, is_directed};
use crate::input::dot::{HEADING, POINTS_PER_INCH, RANKDIRS};
use uncross_base::geometry::{Area, Point};
use uncross_model::{Cluster, Drawing, Flow, Layout, Network, Owner, TextStyle};

/// The page is scaled down until labels have this size.
const PRINTED_FONT_SIZE: f64 = 12.0;
/// The length of Graphviz's arrowhead at `arrowsize=1`.
const ARROW_POINTS: f64 = 10.0;
/// In units of the font size.
const ARROW_LENGTH: f64 = 0.45;
/// Of the texts on links.
const LINK_TEXT_SIZE: f64 = 0.85;

struct DotWriter<'a> {
    drawing: &'a Drawing,
    scale: DotScale,
    is_directed: bool,
    flow: Option<Flow>,
    label_boxes: BTreeMap<Owner, Area>,
    /// Whether the id of every cluster can be the name of its subgraph.
    keeps_ids: bool,
    text: String,
}

pub fn dot(drawing: &Drawing) -> String {
    let Drawing { network, geometry } = drawing;
    let owners = network.labels().map(|(owner, _)| owner);
    let font_size = font_size(drawing);
    let line_width = (font_size / PRINTED_FONT_SIZE * 100.0).round() / 100.0;
    let mut writer = DotWriter {
        drawing,
        scale: DotScale { font_size, line_width },
        is_directed: is_directed(network),
        flow: geometry.flow.or(network.constraints.flow),
        label_boxes: owners.zip(geometry.label_boxes.iter().copied()).collect(),
        keeps_ids: network.clusters.iter().all(|cluster| cluster.id.starts_with("cluster")),
        text: String::new(),
    };
    writer.opening();
    writer.nodes();
    writer.clusters();
    writer.marks();
    writer.ranks();
    writer.links();
    writer.title();
    writer.text + "}\n"
}

impl DotWriter<'_> {
    fn opening(&mut self) {
        let (drawing, DotScale { font_size, line_width }) = (self.drawing, self.scale);
        let size = drawing.geometry.bounds().size();
        let span = size.x.max(size.y).max(0.0);
        let inches = span / line_width / POINTS_PER_INCH + 2.0;
        // Around the page, and the size of loops.
        let gap = 1.5 * font_size / POINTS_PER_INCH;
        let arrow_size = ARROW_LENGTH * font_size / ARROW_POINTS;
        let link_font_size = LINK_TEXT_SIZE * font_size;
        let keyword = if self.is_directed { "digraph" } else { "graph" };
        let theme = format!("fontname=Helvetica, fontsize={font_size}, penwidth={line_width}");
        self.text = format!(
            "{HEADING}{keyword} {{\n  \
             graph [notranslate=true, outputorder=edgesfirst, size=\"{inches:.1}\", pad={gap:.2}, \
             nodesep={gap:.2}, {theme}];\n  \
             node [shape=box, style=\"rounded,filled\", fillcolor=white, fixedsize=shape, {theme}];\n  \
             edge [arrowsize={arrow_size:.2}, fontname=Helvetica, fontsize={link_font_size:.2}, \
             penwidth={line_width}];\n",
        );
        let network = &drawing.network;
        let mut list = DotList::new(self.scale);
        let layout = network.constraints.layout;
        let flow = self.flow.or((layout == Layout::Layered).then_some(Flow::Down));
        list.set_some("rankdir", flow.map(rankdir));
        list.set_some("layout", (layout == Layout::Straight).then_some("neato"));
        list.set_some("compound", (!network.clusters.is_empty()).then_some(true));
        list.set_some("uncross_ordered", network.is_diagram.then_some(true));

        if !list.is_empty() {
            self.statement(1, "graph", &list);
        }
    }

    /// It comes last with the background and the images, or the clusters would inherit them.
    fn title(&mut self) {
        let Network { title, style, .. } = &self.drawing.network;
        let mut list = DotList::new(self.scale);
        if let Some(title) = title {
            list.only_label(title, style.title.as_ref().unwrap_or(&TextStyle::default()));
            list.set("labelloc", if style.title_at_foot { "b" } else { "t" });
        }
        list.set_exact("uncross_style", style);
        list.set_some("bgcolor", color_list(style.background));
        list.hypertext(style.hypertext.as_deref());
        if !list.is_empty() {
            self.statement(1, "graph", &list);
        }
    }

    fn statement(&mut self, depth: usize, subject: &str, list: &DotList) {
        self.text += &format!("{}{subject} [{list}];\n", "  ".repeat(depth));
    }

    fn ids(&self, nodes: &[usize]) -> String {
        nodes.iter().map(|&node| quoted(&self.drawing.network.nodes[node].id) + "; ").collect()
    }

    /// Graphviz draws only nodes over the ends of edges, so it gets each mark as one.
    fn marks(&mut self) {
        let Drawing { network, geometry } = self.drawing;
        for (cluster, boxes) in network.clusters.iter().zip(&geometry.clusters) {
            let Some(mark @ [_, _, width, height]) = boxes.mark else { continue };
            let mut list = DotList::new(self.scale);
            list.set("uncross_mark", true);
            list.set_for_graphviz("label", escaped(&cluster.label, &cluster.style.text));
            list.set_for_graphviz("pos", place(centre(mark)));
            list.set_for_graphviz("width", format!("{:.3}", width as f64 / POINTS_PER_INCH));
            list.set_for_graphviz("height", format!("{:.3}", height as f64 / POINTS_PER_INCH));
            self.statement(1, &quoted(&cluster.id), &list);
        }
    }

    fn ranks(&mut self) {
        for set in &self.drawing.network.constraints.ranks {
            self.text += &format!("  {{ rank={}; {}}}\n", name_of(set.rank), self.ids(&set.nodes));
        }
    }

    fn clusters(&mut self) {
        let network = &self.drawing.network;
        // The nodes and the clusters in each cluster.
        let mut members = vec![[Vec::new(), Vec::new()]; network.clusters.len()];
        for (index, node) in network.nodes.iter().enumerate() {
            if let Some(cluster) = node.cluster {
                members[cluster][0].push(index);
            }
        }
        for (index, cluster) in network.clusters.iter().enumerate() {
            if let Some(parent) = cluster.parent {
                members[parent][1].push(index);
            }
        }
        for index in (0..members.len()).filter(|&index| network.clusters[index].parent.is_none()) {
            self.cluster(index, 1, &members);
        }
    }

    fn subgraph_name(&self, cluster: usize) -> String {
        let prefix = if self.keeps_ids { "" } else { "cluster_" };
        quoted(&format!("{prefix}{}", self.drawing.network.clusters[cluster].id))
    }

    fn label_place(&self, owner: Owner) -> Option<String> {
        self.label_boxes.get(&owner).map(|&area| place(centre(area)))
    }

    /// Its attributes come last, or the clusters in it would inherit them.
    fn cluster(&mut self, index: usize, depth: usize, members: &[[Vec<usize>; 2]]) {
        let Cluster { id, label, style, .. } = &self.drawing.network.clusters[index];
        let name = self.subgraph_name(index);
        let ([nodes, clusters], indent) = (&members[index], "  ".repeat(depth));
        self.text += &format!("{indent}subgraph {name} {{ {}\n", self.ids(nodes));
        clusters.iter().for_each(|&inner| self.cluster(inner, depth + 1, members));
        let mut list = DotList::new(self.scale);
        list.set_some("uncross_id", (!self.keeps_ids).then(|| quoted(id)));
        list.set_some("uncross_rankdir", style.flow.map(rankdir));
        list.only_label(label, &style.text);
        list.hypertext(style.hypertext.as_deref());
        let needs_exact = style.hypertext.is_some() || is_rich(&style.text);
        list.set_exact("uncross_exact", &needs_exact.then_some((label, style)));
        let words = [(style.rounded, "rounded"), (style.invisible, "invis")];
        list.paint(&style.paint, !style.paint.fill.is_empty(), &words);
        let boxes = self.drawing.geometry.cluster(index);
        let sides = |[left, top, width, height]: Area| {
            format!("\"{left},{},{},{}\"", -top - height, left + width, -top)
        };
        list.set_some("bb", boxes.frame.map(sides));
        list.set_some("uncross_mark_bb", boxes.mark.map(sides));
        let top = boxes.frame.map(|[left, top, width, _]| [left, top, width, 0]);
        list.set_some("lp", boxes.title.or(top).map(|title| place(centre(title))));
        self.statement(depth + 1, "graph", &list);
        self.text += &format!("{indent}}}\n");
    }
}

fn place(point: Point) -> String {
    format!("\"{},{}\"", point.x, -point.y)
}

fn rankdir(flow: Flow) -> &'static str {
    RANKDIRS.into_iter().find(|&(_, known)| known == flow).map_or("TB", |(name, _)| name)
}
