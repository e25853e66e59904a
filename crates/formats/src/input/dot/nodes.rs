//! The labels and looks of nodes.

use std::sync::Arc;

use super::color::color;
use super::graph::DotAttributes;
use super::hypertext::is_refused_address;
use super::lexer::DotId;
use super::resolver::{Resolver, fill_pattern, node_font_size, variant};
use super::spline;
use crate::input::diagram::{captioned, cut_to_limit, hundredths, text_size};
use crate::input::draft::Draft;
use crate::input::rich_text::{image_side, read_html};
use crate::input::sketch::spot;
use crate::input::values::cleaned;
use uncross_base::error::Result;
use uncross_base::wording::quoted;
use uncross_model::{
    Align, Cell, CellImage, Color, End, Label, NodeShape, NodeStyle, Ordered, Paint, Pattern, hex,
};

pub const POINTS_PER_INCH: f64 = 72.0;
/// In font sizes.
const LARGEST_SIDE: f64 = 50.0;
/// Graphviz's least width and height of a node, and the size of a point.
const USUAL_INCHES: [f64; 2] = [0.75, 0.5];
const POINT_INCHES: f64 = 0.05;
const MOST_PERIPHERIES: f64 = 10.0;
/// For `style=filled` without a colour.
pub(super) const USUAL_FILL: Color = hex(0xd3d3d3);
const WHITE: Color = hex(0xffffff);

impl<'a> Resolver<'_, 'a> {
    pub fn nodes(&mut self) -> Result<()> {
        let graph = self.graph;
        // Among boxes, the nodes that name no shape must not look like boxes too.
        let has_shapes = graph.nodes.iter().any(|(_, stated)| stated.text("shape").is_some());
        let usual_shape = (has_shapes || graph.engine.is_some()).then_some(NodeShape::Ellipse);
        let orderings = self.orderings();
        let mut last_style = None;
        for (node, (id, attributes)) in graph.nodes.iter().enumerate() {
            self.note_undrawn(attributes);
            let mut style = self.node_style(attributes, usual_shape);
            style.ordering = orderings[node];
            let mut label = self.node_label(*id, attributes, &mut style)?;
            if let Some(image) = self.image(attributes) {
                self.draft.count_cells(3)?;
                let text = Label { text: label.clone(), style: style.text.clone() };
                let mut cells =
                    captioned(image, if style.cells.is_some() { Label::default() } else { text });
                cells.rows.extend(style.cells.take().map(|table| vec![table]));
                (style.cells, style.text.spans) = (Some(cells), Vec::new());
                if label.is_empty() {
                    label = cleaned(&id.text()).into_owned();
                }
            }
            let names =
                [('N', Some(*id)), ('G', self.graph_name()), ('L', attributes.value("label"))];
            style.hypertext = self.hypertext(attributes, &names)?;
            if let Some(cell) = &style.cells {
                self.note_ports(node, cell);
            }
            self.keep_attributes(node, attributes)?;
            if let Some(spot) = attributes.text("pos").and_then(|pos| spline::point(&pos)) {
                self.draft.sketch.place(End::Node(node), spot);
                self.draft.sketch.is_mirrored = true;
            }
            if last_style.as_deref() != Some(&style) {
                last_style = (style != *NodeStyle::plain()).then(|| Arc::new(style));
            }
            let found = &mut self.draft.network().nodes[node];
            (found.label, found.style) = (label, last_style.clone());
            note_fill(&mut self.draft, node)?;
        }
        Ok(())
    }

    /// In a node of a fixed size, it is fitted to that.
    fn image(&self, attributes: &DotAttributes) -> Option<CellImage> {
        let name = attributes.text("image").or_else(|| attributes.text("shapefile"))?;
        let is_fixed = attributes.flag("fixedsize") == Some(true);
        let inches = ["width", "height"].map(|key| attributes.number(key).filter(|_| is_fixed));
        let size = inches
            .map(|inches| image_side(inches.unwrap_or(0.0) * POINTS_PER_INCH / self.font_size));
        Some(CellImage { name: cleaned(&name).into_owned(), size })
    }

    /// As in Graphviz, a graph's `ordering` outranks those of its subgraphs and nodes.
    fn orderings(&self) -> Vec<Option<Ordered>> {
        let stated = |attributes: &DotAttributes| variant(&attributes.text("ordering")?);
        let graph = self.graph;
        let mut orderings = Vec::from_iter(graph.nodes.iter().map(|(_, own)| stated(own)));
        for (index, subgraph) in graph.subgraphs.iter().enumerate().rev() {
            match stated(&subgraph.attributes) {
                None => {}
                ordering if index == 0 => orderings.fill(ordering),
                ordering => graph.members(index).for_each(|node| orderings[node] = ordering),
            }
        }
        orderings
    }

    fn node_style(&mut self, attributes: &DotAttributes, usual: Option<NodeShape>) -> NodeStyle {
        let mut style = NodeStyle { invisible: attributes.is_invisible(), ..NodeStyle::default() };
        match attributes.text("shape") {
            Some(name) => self.set_shape(&name.to_ascii_lowercase(), attributes, &mut style),
            None => style.shape = usual,
        }
        let peripheries =
            attributes.number("peripheries").map(|count| count.min(MOST_PERIPHERIES) as u8);
        style.peripheries = peripheries.or(style.peripheries);
        style.paint = self.node_paint(attributes, style.shape == Some(NodeShape::Point));
        style.text = self.text_style(attributes, false);
        style.text.size = text_size(node_font_size(self.graph, attributes) / self.font_size);
        if self.graph.engine.is_some() {
            self.size_as_graphviz(attributes, &mut style);
            return style;
        }
        // In a graph that is laid out, the sizes are results, not wishes.
        let is_laid_out = self.graph.own().value("bb").is_some();
        let inches = ["width", "height"].map(|key| attributes.number(key).filter(|_| !is_laid_out));
        let sides = inches.map(|inches| inches.unwrap_or(0.0) * POINTS_PER_INCH / self.font_size);
        let sides = attributes.text("uncross_size").and_then(|text| spot(&text)).unwrap_or(sides);
        style.least_size = sides.map(|side| hundredths(side.clamp(0.0, LARGEST_SIDE)));
        style
    }

    /// Graphviz gives every node a least size, and a point or a node with `fixedsize` just that.
    fn size_as_graphviz(&self, attributes: &DotAttributes, style: &mut NodeStyle) {
        use NodeShape::{Circle, DoubleCircle, Point, Square};
        let [width, height] = ["width", "height"].map(|key| attributes.number(key));
        let stated = width.into_iter().chain(height);
        let inches = match style.shape {
            _ if attributes.text("shape").as_deref() == Some("plain") => return,
            Some(Point) => [stated.reduce(f64::min).unwrap_or(POINT_INCHES); 2],
            Some(Square | Circle | DoubleCircle) => {
                [stated.reduce(f64::max).unwrap_or(USUAL_INCHES[1]); 2]
            }
            _ => [width.unwrap_or(USUAL_INCHES[0]), height.unwrap_or(USUAL_INCHES[1])],
        };
        style.least_size = inches.map(|side| side.max(0.0) * POINTS_PER_INCH / self.font_size);
        let is_blank = attributes.value("label").is_some_and(|label| label.text().is_empty());
        style.is_size_fixed = style.shape == Some(Point)
            || is_blank && attributes.text("image").is_none()
            || attributes.flag("fixedsize") == Some(true)
            || attributes.text("fixedsize").as_deref() == Some("shape");
    }

    fn node_paint(&mut self, attributes: &DotAttributes, is_point: bool) -> Paint {
        let line_color = self.color(attributes, &["color"]);
        let outline = self.pen(attributes, line_color);
        let pattern = fill_pattern(attributes);
        let mut fill = Vec::new();
        if pattern.is_some() || is_point {
            fill = self.colors(attributes, &["fillcolor", "color"]);
            fill.extend((fill.is_empty() && !is_point).then_some(USUAL_FILL));
        }
        let pattern = pattern.filter(|_| fill.len() > 1).unwrap_or(Pattern::Gradient);
        Paint { fill, pattern, outline }
    }

    /// Its name for lists and tooltips. What else the label says goes into the style.
    fn node_label(
        &mut self,
        id: DotId<'a>,
        attributes: &DotAttributes<'a>,
        style: &mut NodeStyle,
    ) -> Result<String> {
        let names = [('N', Some(id)), ('G', self.graph_name())];
        style.outside_label = self.label_of(attributes, "xlabel", &names)?;
        let stated = attributes.value("label").filter(|label| label.escaped() != "\\N");
        // igraph numbers its nodes, and writes their names in `name`. Graphviz shows the numbers.
        let name = attributes.value("name").filter(|name| !name.text().trim().is_empty());
        let name = name.filter(|_| self.graph.engine.is_none());
        let value = stated.or(name).unwrap_or(id);
        let written = self.with_names(value, &names)?;
        let is_record = matches!(attributes.text("shape").as_deref(), Some("record" | "Mrecord"));
        let cells = match (value.is_html(), is_record) {
            (true, _) => match self.table(&written, attributes, &style.text)? {
                None if is_record => self.record(&written, Some(attributes), &style.text)?,
                table => table,
            },
            (false, true) => self.record(&written, None, &style.text)?,
            (false, false) => None,
        };
        let label = match cells {
            Some(Cell { label, rows, port: None, .. }) if rows.is_empty() => label,
            Some(cells) => {
                let text = cut_to_limit(&cell_text(&cells)).into_owned();
                style.cells = Some(cells);
                return Ok(if text.is_empty() { cleaned(&id.text()).into_owned() } else { text });
            }
            None if value.is_html() => {
                let html = read_html(&written, style.text.monospace);
                self.styled_html(html, Align::Centre, attributes, &style.text)?
            }
            None => {
                if is_record {
                    self.draft.warn_once("record", || {
                        format!("the braces in the record {} do not match", quoted(&id.text()))
                    });
                }
                self.escaped_label(&written, &style.text)?
            }
        };
        style.text = label.style;
        let needs_name = label.text.is_empty() && style.shape == Some(NodeShape::Point);
        Ok(if needs_name { cleaned(&id.text()).into_owned() } else { label.text })
    }

    fn note_ports(&mut self, node: usize, cell: &Cell) {
        self.ports.extend(cell.port.clone().map(|port| (node, port)));
        cell.rows.iter().flatten().for_each(|inner| self.note_ports(node, inner));
    }

    /// Keeps the attributes as data too, by which a picture can colour the nodes.
    fn keep_attributes(&mut self, node: usize, attributes: &DotAttributes) -> Result<()> {
        let is_color = |value: &str| {
            value.contains([':', ';']) || value.parse::<u8>().is_ok() || color(value, "").is_some()
        };
        for attribute in attributes.all().filter(|it| !is_refused_address(it)) {
            let value = attribute.value.text();
            let key = match &*attribute.key {
                "label" | "pos" | "fillcolor" | "uncross_exact" => continue,
                // What is no colour names a group.
                "color" if is_color(&value) => continue,
                // It lines nodes up. Under its own name it would tint them.
                "group" => "dot_group",
                key => key,
            };
            self.draft.set_attribute(node, key, &value)?;
        }
        Ok(())
    }
}

/// Gives a node its fill as the attribute `color`. A white fill only hides the links behind it.
pub(super) fn note_fill(draft: &mut Draft, node: usize) -> Result<()> {
    let fill = draft.network().nodes[node].style().paint.fill.first().copied();
    let fill = fill.filter(|&fill| fill != WHITE && fill.alpha > 0);
    fill.map_or(Ok(()), |fill| draft.set_attribute(node, "color", &fill.to_string()))
}

/// A line for each row, with spaces between the cells.
pub fn cell_text(cell: &Cell) -> String {
    let joined = |texts: Vec<String>, mark| {
        Vec::from_iter(texts.into_iter().filter(|text| !text.is_empty())).join(mark)
    };
    let rows = cell.rows.iter().map(|row| joined(row.iter().map(cell_text).collect(), " "));
    joined(rows.chain([cell.label.text.trim().to_owned()]).collect(), "\n")
}
