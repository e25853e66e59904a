//! The graphics that yEd and yEd Live put in the data of GraphML's nodes and edges.

use std::borrow::Cow;

use super::fields::is_true;
use super::{Element, Form};
use crate::input::draft::Draft;
use crate::input::rich_text::{Surroundings, read_html};
use crate::input::sketch::{GivenPoint, spot};
use crate::input::values::is_white;
use crate::input::vocabulary::{self, GivenLink, append};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Cell, Label, NodeShape, NodeStyle, Pen, TextStyle};

const TEXT_STYLE: [&str; 5] = ["textColor", "fontSize", "fontStyle", "alignment", "fontFamily"];
const NODE_LABELS: [&str; 4] = ["NodeLabel", "AttributeLabel", "MethodLabel", "Label"];

/// The element that holds the graphics of one node or edge.
#[derive(Clone, Copy)]
pub(super) struct Graphics<'a>(Element<'a>);

impl<'a> Graphics<'a> {
    /// A group has two sets of graphics, of which the first shows it open.
    pub fn of(details: Element<'a>) -> Self {
        let first = |sets: Element<'a>| sets.children().find(|set| set.form() == Form::Record);
        Self(details.records("Realizers").find_map(first).unwrap_or(details))
    }

    fn find(self, name: &'a str) -> Option<Element<'a>> {
        self.0.records(name).next()
    }

    pub fn centre(self) -> Option<GivenPoint> {
        let area = self.find("Geometry").or_else(|| self.find("RectD"))?;
        let [left, top] = area.spot()?;
        Some([left + area.number("width")? / 2.0, top + area.number("height")? / 2.0])
    }

    pub fn bends(self) -> Vec<GivenPoint> {
        let points = self.0.records("Point").chain(self.0.records("Bend"));
        points.filter_map(|point| point.spot().or_else(|| spot(point.get("Location")?))).collect()
    }

    pub fn fill(self) -> Option<&'a str> {
        let fill =
            self.find("Fill").filter(|fill| !fill.get("transparent").is_some_and(is_true))?;
        fill.get("color").filter(|color| !is_white(color))
    }

    /// Its label, and its style but for the first colour of its fill.
    pub fn node_looks(self, draft: &mut Draft) -> Result<(String, NodeStyle)> {
        let mut style = NodeStyle { shape: self.shape(draft), ..NodeStyle::default() };
        let second_fill = self.fill().and_then(|_| self.find("Fill")?.get("color2"));
        style.paint.fill.extend(vocabulary::color(second_fill, draft));
        style.paint.outline = self.pen("BorderStyle", draft);
        let mut labels = Vec::new();
        for element in self.labels(&NODE_LABELS) {
            labels.extend(label(element, draft)?);
            limits::CELLS.check(labels.len())?;
        }
        let first = labels.first().cloned().unwrap_or_default();
        let is_entity = self.configuration().is_some_and(|name| name.ends_with("big_entity"));
        if labels.len() > 1 && (is_entity || self.find("UMLClassNode").is_some()) {
            draft.count_bytes(labels.len() * size_of::<Cell>())?;
            let rows = labels.into_iter().map(|label| vec![Cell { label, ..Cell::default() }]);
            style.cells = Some(Cell { rows: rows.collect(), ..Cell::default() });
        } else {
            labels.into_iter().skip(1).for_each(|label| append(&mut style.outside_label, label));
        }
        style.text = first.style;
        Ok((first.text, style))
    }

    pub fn link_looks(self, given: &mut GivenLink, draft: &mut Draft) -> Result<()> {
        given.style.pen = self.pen("LineStyle", draft);
        for element in self.labels(&["EdgeLabel", "Label"]) {
            let position =
                element.any(&["modelPosition", "preferredPlacement"]).map_or("", Element::text);
            if let Some(label) = label(element, draft)? {
                given.add_label(label, position);
            }
        }
        if let Some(heads) = self.find("Arrows") {
            given.set_arrowheads(heads.gets(["source", "target"]), draft);
        }
        Ok(())
    }

    fn labels(self, names: &'a [&str]) -> impl Iterator<Item = Element<'a>> {
        self.0.descendants().filter(move |element| {
            element.form() == Form::Record
                && names.contains(&element.name())
                && element.get("visible") != Some("false")
        })
    }

    fn configuration(self) -> Option<&'a str> {
        self.find("GenericNode")?.get("configuration")
    }

    fn shape(self, draft: &mut Draft) -> Option<NodeShape> {
        if ["ImageNode", "SVGNode", "NodeLabel.Icon"].iter().any(|name| self.find(name).is_some()) {
            draft.not_drawn("images");
        }
        if self.0.descendants().any(|element| element.name().ends_with("NodeStyle")) {
            draft.not_drawn("the styles of yEd Live");
        }
        if self.find("Table").is_some() {
            draft.not_drawn("the lanes of yEd's tables");
        }
        match self.find("Shape").and_then(|shape| shape.get("type")).or(self.configuration()) {
            Some("BevelNode" | "BevelNode2" | "BevelNode3" | "BevelNodeWithShadow") => {
                Some(NodeShape::Rounded)
            }
            Some(name) if name.starts_with("ShinyPlateNode") => Some(NodeShape::Rounded),
            Some(name) => vocabulary::shape(name, draft).or(Some(NodeShape::Box)),
            None if self.find("UMLNoteNode").is_some() => Some(NodeShape::Note),
            None => self.find("UMLClassNode").map(|_| NodeShape::Box),
        }
    }

    fn pen(self, name: &'a str, draft: &mut Draft) -> Pen {
        let Some(line) = self.find(name) else { return Pen::default() };
        if line.get("hasColor") == Some("false") {
            return Pen { width: Some(0.0), ..Pen::default() };
        }
        vocabulary::pen(line.gets(["color", "width", "type"]), draft)
    }
}

/// yEd takes a label for HTML if it starts with `<html>`.
fn is_html(text: &str) -> bool {
    text.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("<html>"))
}

/// A text with the style that `style_of` gives it, and with that of its tags. `None` if it is
/// blank.
pub(super) fn styled_label(
    text: &str,
    draft: &mut Draft,
    style_of: impl FnOnce(&str, &mut Draft) -> TextStyle,
) -> Result<Option<Label>> {
    if !is_html(text) {
        let label = vocabulary::label(text, draft)?;
        return Ok(label.map(|Label { text, .. }| Label { style: style_of(&text, draft), text }));
    }
    // Only a text of several lines has an alignment.
    let style = style_of("\n\n", draft);
    let around = Surroundings::in_browser(&style, style.align.first().copied().unwrap_or_default());
    let label = read_html(text, style.monospace).label(&around, draft)?;
    Ok(Some(label).filter(|label| !label.text.is_empty()))
}

pub(super) fn without_html(text: &str) -> Cow<'_, str> {
    let label = is_html(text)
        .then(|| styled_label(text, &mut Draft::default(), |_, _| TextStyle::default()));
    label.map_or(text.into(), |label| label.ok().flatten().unwrap_or_default().text.into())
}

/// yEd Live has a label's text in an attribute or in an element of its own.
fn label(element: Element, draft: &mut Draft) -> Result<Option<Label>> {
    let text = element.any(&["Label.Text", "Text"]).unwrap_or(element).text();
    styled_label(text, draft, |text, draft| {
        vocabulary::text_style(text, element.gets(TEXT_STYLE), draft)
    })
}
