//! The statements of the nodes.

use super::label::{escaped, quoted, record, table};
use super::list::{DotList, is_rich, name_of};
use super::{DotWriter, POINTS_PER_INCH, place};
use crate::export::{attributes, node_size};
use crate::input::dot::cell_text;
use crate::input::values::is_among;
use uncross_base::sort::CompactSort;
use uncross_model::{Cell, Flow, Label, Node, NodeShape, NodeStyle, Owner, hex};

/// Between the rings of a double circle, in font sizes.
const RING_GAP: f64 = 0.22;
/// Graphviz's own gap, in points. At our scale the pen fills it.
const GRAPHVIZ_RING_GAP: f64 = 4.0;

/// Attributes that would change the geometry, or that suit another scale.
#[rustfmt::skip]
const RESERVED: [&str; 17] = [
    "label", "pos", "width", "height", "shape", "style", "fillcolor", "fontsize", "fontcolor",
    "fixedsize", "margin", "penwidth", "image", "shapefile", "xlp", "xlabel", "peripheries",
];

impl DotWriter<'_> {
    pub fn nodes(&mut self) {
        let nodes = &self.drawing.network.nodes;
        let mut order: Vec<usize> = (0..nodes.len()).collect();
        order.compact_sort_by_key(|&index| nodes[index].order);
        let mut rings = String::new();
        for index in order {
            let node = &nodes[index];
            let mut list = DotList::new(self.scale);
            // The fill gives a node its `color` again.
            let is_filled = !node.style().paint.fill.is_empty();
            for (name, value) in attributes(node) {
                if !(is_among(name, &RESERVED) || is_filled && name == "color") {
                    list.set(&quoted(name), quoted(value));
                }
            }
            let is_record = self.label(index, &mut list);
            list.set("pos", place(self.drawing.geometry.places[index]));
            list.set_some("xlp", self.label_place(Owner::Node(index)));
            for (key, side) in ["width", "height"].into_iter().zip(node_size(self.drawing, index)) {
                list.set(key, format!("{:.3}", side as f64 / POINTS_PER_INCH));
            }
            if let Some(style) = &node.style {
                looks(style, is_record, &mut list);
            }
            list.set_exact(
                "uncross_exact",
                &needs_exact(node).then_some((&node.label, node.style())),
            );
            if self.drawing.geometry.node_boxes.is_empty() {
                list.set_for_graphviz("shape", "point");
                list.set_for_graphviz("xlabel", escaped(&node.label, &node.style().text));
            }
            rings.extend(self.outer_ring(index, &mut list));
            self.statement(1, &quoted(&node.id), &list);
        }
        if !rings.is_empty() {
            let mut list = DotList::new(self.scale);
            list.set_for_graphviz("_background", quoted(&rings));
            self.statement(1, "graph", &list);
        }
    }

    /// Shrinks a double circle to its inner ring, and gives the xdot that draws the outer.
    fn outer_ring(&self, index: usize, list: &mut DotList) -> Option<String> {
        let style = self.drawing.network.nodes[index].style();
        let has_ring = match style.shape? {
            NodeShape::DoubleCircle | NodeShape::FinalPoint => true,
            NodeShape::Circle | NodeShape::Ellipse => style.peripheries > Some(1),
            _ => false,
        };
        if !has_ring || style.invisible {
            return None;
        }
        let radii = node_size(self.drawing, index).map(|side| side as f64 / 2.0);
        for (key, radius) in ["width", "height"].into_iter().zip(radii) {
            let inner = (radius - RING_GAP * self.scale.font_size).max(radius / 2.0);
            list.set_for_graphviz(key, format!("{:.3}", 2.0 * inner / POINTS_PER_INCH));
        }
        let pen = &style.paint.outline;
        let width = pen.width.unwrap_or(1.0) * self.scale.line_width;
        let inner_width = (width - GRAPHVIZ_RING_GAP).max(width / 2.0);
        list.set_for_graphviz("penwidth", format!("{inner_width:.2}"));
        let [width, color] =
            [format!("setlinewidth({width:.2})"), pen.color.unwrap_or(hex(0)).to_string()]
                .map(|text| format!("{} -{text}", text.len()));
        let place = self.drawing.geometry.places[index];
        Some(format!("S {width} c {color} e {} {} {} {} ", place.x, -place.y, radii[0], radii[1]))
    }

    /// Whether it is a record.
    fn label(&self, index: usize, list: &mut DotList) -> bool {
        let node = &self.drawing.network.nodes[index];
        let style = node.style();
        if let Some(label) = &style.outside_label {
            list.label("xlabel", label);
        }
        let Some(cells) = &style.cells else {
            if style.outside_label.is_some() {
                list.label("label", &Label { text: node.label.clone(), style: style.text.clone() });
            } else {
                list.only_label(&node.label, &style.text);
            }
            return false;
        };
        list.font(&style.text);
        let is_box = matches!(style.shape, Some(NodeShape::Box | NodeShape::Rounded));
        let is_row = !matches!(self.flow, Some(Flow::Right | Flow::Left));
        let fields = record(cells, is_row, &style.text).filter(|_| is_box);
        let is_bare = style.shape == Some(NodeShape::Text);
        let size = if is_bare { node_size(self.drawing, index) } else { [1; 2] };
        match &fields {
            Some(fields) => list.set("label", format!("\"{fields}\"")),
            None => list.set("label", format!("<{}>", table(cells, size, &style.text, self.scale))),
        }
        fields.is_some()
    }
}

/// Whether DOT's own words would lose a part of its style or its name.
fn needs_exact(node: &Node) -> bool {
    let NodeStyle { text, outside_label, cells, hypertext, .. } = node.style();
    let is_beyond = |cell: &Cell| {
        is_rich(&cell.label.style) || cell.image.is_some() || cell.hypertext.is_some()
    };
    hypertext.is_some()
        || is_rich(text)
        || outside_label.as_ref().is_some_and(|label| is_rich(&label.style))
        || cells
            .as_ref()
            .is_some_and(|it| it.with_inner().any(is_beyond) || cell_text(it) != node.label)
}

fn looks(style: &NodeStyle, is_record: bool, list: &mut DotList) {
    match style.shape {
        Some(NodeShape::Rounded) if is_record => list.set("shape", "Mrecord"),
        Some(_) if is_record => list.set("shape", "record"),
        Some(shape) => set_shape(shape, list),
        None => {}
    }
    let is_rounded = style.rounded || matches!(style.shape, None | Some(NodeShape::Rounded));
    // The fill, white unless it is given, hides the ends of the links.
    list.paint(&style.paint, true, &[(is_rounded, "rounded"), (style.invisible, "invis")]);
    list.set_some("peripheries", style.peripheries);
    list.hypertext(style.hypertext.as_deref());
    list.set_some("ordering", style.ordering.map(name_of));
    let [width, height] = style.least_size;
    let size = (style.least_size != [0.0; 2]).then(|| format!("\"{width},{height}\""));
    list.set_some("uncross_size", size);
    let is_solid =
        matches!(style.shape, Some(NodeShape::Point | NodeShape::FinalPoint | NodeShape::Bar));
    if is_solid && style.paint.fill.is_empty() {
        list.set_for_graphviz("fillcolor", "black");
    }
}

fn set_shape(shape: NodeShape, list: &mut DotList) {
    // For the shapes that Graphviz lacks, the attributes of their nearest kin.
    let (name, kin): (_, &[_]) = match shape {
        NodeShape::Rounded => (Some("box"), &[]),
        NodeShape::DoubleCircle => (Some("doublecircle"), &[]),
        NodeShape::InvertedTriangle => (Some("invtriangle"), &[]),
        NodeShape::InvertedHouse => (Some("invhouse"), &[]),
        NodeShape::InvertedTrapezium => (Some("invtrapezium"), &[]),
        NodeShape::Text => (Some("plaintext"), &[]),
        NodeShape::Stadium => (None, &[("shape", "box"), ("style", "\"rounded,filled\"")]),
        NodeShape::Subroutine => (None, &[("shape", "component")]),
        NodeShape::ReversedParallelogram => (None, &[("shape", "polygon"), ("skew", "-0.6")]),
        NodeShape::Stack => (None, &[("shape", "box3d")]),
        NodeShape::Card
        | NodeShape::Document
        | NodeShape::DocumentStack
        | NodeShape::LinedDocument
        | NodeShape::TaggedDocument => (None, &[("shape", "note")]),
        NodeShape::Flag => (None, &[("shape", "cds")]),
        NodeShape::FinalPoint => (None, &[("shape", "doublecircle"), ("label", "\"\"")]),
        NodeShape::Bar => (None, &[("shape", "box"), ("label", "\"\"")]),
        _ => (None, &[]),
    };
    list.set("shape", name.map_or_else(|| name_of(shape), String::from));
    kin.iter().for_each(|(key, value)| list.set_for_graphviz(key, value));
}
