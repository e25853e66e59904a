//! The statements of the links: one for each that the file gave.

use super::DotWriter;
use super::label::{escaped, html, quoted};
use super::list::{DotList, name_of};
use super::spline::{EndOutline, spline};
use uncross_base::geometry::{Area, Point};
use uncross_model::{Arrow, Direction, Link, LinkEnd, NodeShape, Position};

/// The attributes of a link's tail and of its head: arrow, label, its place, and cluster.
const END_KEYS: [[&str; 4]; 2] = [
    ["arrowtail", "taillabel", "tail_lp", "ltail"],
    ["arrowhead", "headlabel", "head_lp", "lhead"],
];

impl DotWriter<'_> {
    pub fn links(&mut self) {
        let (drawing, network) = (self.drawing, &self.drawing.network);
        let lines: Vec<&Link> = network.links_and_loops().chain(&network.invisible_links).collect();
        let mut label_boxes = vec![Vec::new(); lines.len()];
        for (label, &area) in network.link_labels().zip(&drawing.label_boxes) {
            label_boxes[label.link].push((label.position, area));
        }
        let mut order: Vec<usize> = (0..lines.len()).collect();
        order.sort_by_key(|&index| lines[index].order);
        for index in order {
            let route = match index.checked_sub(network.links.len()) {
                None => drawing.routes.get(index),
                Some(index) => drawing.loop_routes.get(index),
            };
            for link in lines[index].as_given() {
                let mut route = route.cloned().unwrap_or_default();
                if link.from != lines[index].from {
                    route.reverse();
                }
                self.link(&link, route, &label_boxes[index]);
            }
        }
    }

    fn link(&mut self, link: &Link, mut route: Vec<Point>, label_boxes: &[(Position, Area)]) {
        let style = link.style();
        let mut ends = [
            (link.from, &style.tail, link.direction == Direction::Both, Position::Tail),
            (link.to, &style.head, link.direction != Direction::None, Position::Head),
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
        let place = |wanted| {
            let &(_, [left, top, width, height]) =
                label_boxes.iter().find(|(at, _)| *at == wanted)?;
            Some(format!("\"{},{}\"", left + width / 2, -top - height / 2))
        };
        for ((_, end, _, position), [arrow, label, label_place, cluster]) in
            ends.into_iter().zip(END_KEYS)
        {
            list.set_some(arrow, arrow_name(end));
            end.label.iter().for_each(|text| list.label(label, text));
            list.set_some(label_place, place(position));
            list.set_some(cluster, end.cluster.as_deref().map(quoted));
        }
        self.middle_label(link, place(Position::Middle), &mut list);
        list.pen(&style.pen, &style.strands, &[(style.invisible, "invis")]);
        list.set_some("constraint", style.unconstrained.then_some(false));
        list.set_some("minlen", style.min_length);
        if !route.is_empty() {
            let outlines =
                ends.map(|(node, end, has_arrow, _)| has_arrow.then(|| self.outline(node, end)));
            list.set("pos", format!("\"{}\"", spline(&route, outlines, self.scale.font_size)));
        }
        let [from, to] = ends.map(|(node, end, ..)| {
            let port = end.port.as_ref().map(|port| format!(":{}", quoted(port)));
            quoted(&self.drawing.network.nodes[node].id) + &port.unwrap_or_default()
        });
        let mark = if self.is_directed { "->" } else { "--" };
        self.statement(1, &format!("{from} {mark} {to}"), &list);
    }

    fn middle_label(&self, link: &Link, place: Option<String>, list: &mut DotList) {
        let Some(label) = &link.style().label else { return };
        if link.style().labels().count() > 1 {
            list.label("label", label);
        } else {
            list.set("label", escaped(&label.text, &label.style));
            list.font(&label.style);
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

    /// Of the node or the frame at which a link ends.
    fn outline(&self, node: usize, end: &LinkEnd) -> EndOutline {
        let (drawing, network) = (self.drawing, &self.drawing.network);
        let mut around =
            std::iter::successors(network.nodes[node].cluster, |&at| network.clusters[at].parent);
        let cluster = around.find(|&at| end.cluster.as_ref() == Some(&network.clusters[at].id));
        if let Some(&Some([left, top, width, height])) =
            cluster.and_then(|at| drawing.frames.get(at))
        {
            let centre = Point { x: left + width / 2, y: top + height / 2 };
            return EndOutline { centre, size: [width, height], shape: NodeShape::Box };
        }
        let shape = network.nodes[node].style().shape.unwrap_or(NodeShape::Box);
        EndOutline { centre: drawing.places[node], size: self.node_size(node), shape }
    }
}

fn arrow_name(end: &LinkEnd) -> Option<String> {
    let shape = match end.arrow {
        Arrow::Normal if !end.hollow => return None,
        Arrow::Inverted => "inv".into(),
        Arrow::Cross => "veecrow".into(),
        arrow => name_of(arrow),
    };
    Some(if end.hollow { format!("o{shape}") } else { shape })
}
