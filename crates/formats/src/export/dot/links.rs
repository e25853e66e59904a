//! The statements of the links: one for each that the file gave.

use super::DotWriter;
use super::label::{html, quoted};
use super::list::{DotList, color_list, is_rich, name_of};
use super::spline::{EndOutline, spline};
use crate::export::{ExportedEdge, edges_of, node_size};
use crate::input::dot::{DATA_PREFIX, arrow_name, is_graphviz_key};
use uncross_base::sort::CompactSort;
use uncross_model::{Direction, Drawing, End, Link, Owner, Position};

/// The attributes of a link's tail and of its head: arrow, label, its place, and cluster.
const END_KEYS: [[&str; 4]; 2] = [
    ["arrowtail", "taillabel", "tail_lp", "ltail"],
    ["arrowhead", "headlabel", "head_lp", "lhead"],
];

impl DotWriter<'_> {
    pub fn links(&mut self) {
        let (drawing, network) = (self.drawing, &self.drawing.network);
        // An edge of DOT joins two nodes, so one that ends at a cluster names a member as well.
        let mut members = vec![None; network.clusters.len()];
        for (index, node) in network.nodes.iter().enumerate() {
            network.clusters_around(End::Node(index)).for_each(|at| members[at] = Some(&*node.id));
        }
        let mut lines: Vec<usize> = (0..network.links.len()).collect();
        lines.compact_sort_by_key(|&line| network.links[line].order);
        let edges = lines.into_iter().flat_map(|line| edges_of(drawing, line));
        edges.for_each(|edge| self.link(edge, &members));
    }

    fn link(&mut self, edge: ExportedEdge, members: &[Option<&str>]) {
        let ExportedEdge { link, line, mut route } = edge;
        let style = link.style();
        let mut ends = [
            (link.ends[0], &style.tail, link.direction == Direction::Both, Position::Tail),
            (link.ends[1], &style.head, link.direction != Direction::None, Position::Head),
        ];
        if style.against_flow {
            ends.reverse();
            route.reverse();
        }
        let mut list = DotList::new(self.scale);
        let dir = match ends.map(|(_, _, has_arrow, _)| has_arrow) {
            [false, false] => self.is_directed.then_some("none"),
            [false, true] => None,
            [true, false] => Some("back"),
            [true, true] => Some("both"),
        };
        list.set_some("dir", dir);
        list.set_some("weight", link.weight.map(|weight| format!("\"{weight}\"")));
        for (name, value) in link.attributes.iter() {
            let prefix = if is_graphviz_key(name) { DATA_PREFIX } else { "" };
            list.set(&quoted(&format!("{prefix}{name}")), quoted(value));
        }
        let place = |position| self.label_place(Owner::Edge(line, position));
        for ((at, end, _, position), keys) in ends.into_iter().zip(END_KEYS) {
            let [arrow, label, label_place, cluster] = keys;
            list.set_some(arrow, arrow_name(end));
            if let Some(text) = &end.label {
                list.label(label, text);
            }
            list.set_some(label_place, place(position));
            list.set_some(cluster, at.cluster().map(|cluster| self.subgraph_name(cluster)));
        }
        list.set_some("uncross_compound", link.nodes().is_none().then_some(true));
        self.middle_label(&link, place(Position::Middle), &mut list);
        list.pen(&style.pen, &style.strands, &[(style.invisible, "invis")]);
        list.set_some("constraint", style.unconstrained.then_some(false));
        list.set_some("minlen", style.min_length);
        list.set_some("uncross_beside", style.head_beside.map(name_of));
        list.set_some("fillcolor", color_list(style.arrow_fill));
        list.hypertext(style.hypertext.as_deref());
        let needs_exact = style.hypertext.is_some()
            || style.arrow_size.is_some()
            || style.labels().any(|(_, label)| is_rich(&label.style))
            || [&style.tail, &style.head].iter().any(|end| !end.further_arrows.is_empty());
        list.set_exact("uncross_exact", &needs_exact.then_some(style));
        if !route.is_empty() {
            let outlines = ends.map(|(at, _, has_arrow, _)| has_arrow.then(|| self.outline(at)));
            list.set("pos", format!("\"{}\"", spline(&route, outlines, self.scale.font_size)));
        }
        let network = &self.drawing.network;
        let [from, to] = ends.map(|(at, end, ..)| {
            let any_node = network.nodes.first().map(|node| &*node.id);
            let member = at.cluster().and_then(|cluster| members[cluster].or(any_node));
            let port = end.port.as_ref().map(|port| format!(":{}", quoted(port)));
            let side = end.side.map(|side| format!(":{}", &name_of(side)[..1]));
            quoted(member.unwrap_or(network.id(at)))
                + &port.unwrap_or_default()
                + &side.unwrap_or_default()
        });
        let mark = if self.is_directed { "->" } else { "--" };
        self.statement(1, &format!("{from} {mark} {to}"), &list);
    }

    fn middle_label(&self, link: &Link, place: Option<String>, list: &mut DotList) {
        let Some(label) = &link.style().label else { return };
        if link.style().labels().count() > 1 {
            list.label("label", label);
        } else {
            list.only_label(&label.text, &label.style);
        }
        if let Some(place) = place {
            list.set("lp", place);
            // The text lies on its line, which a white ground hides.
            let text = html(&label.text, &label.style, None, self.scale);
            let table =
                format!("<<table border=\"0\" bgcolor=\"white\"><tr><td>{text}</td></tr></table>>");
            list.set_for_graphviz("label", table);
        }
    }

    fn outline(&self, end: End) -> EndOutline {
        let Drawing { network, geometry } = self.drawing;
        match end {
            End::Node(node) => (node_size(self.drawing, node), network.nodes[node].style().shape),
            End::Cluster(at) => {
                (geometry.cluster(at).mark.map_or([0; 2], |[_, _, size @ ..]| size), None)
            }
        }
    }
}
