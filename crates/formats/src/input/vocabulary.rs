//! The words in which yEd, Gephi, Pajek, vis.js and Cytoscape name shapes, pens and arrowheads.
//!
//! They write out their defaults, too. Text that is black or of the usual size is therefore left to
//! the theme.

use std::sync::Arc;

use super::diagram::is_monospace;
use super::draft::Draft;
use super::sketch::GivenPoint;
use super::values::{cleaned, number};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::wording::quoted;
use uncross_model::{
    Align, Arrow, ArrowPart, Color, Dash, Direction, End, Label, Link, LinkStyle, NodeShape,
    NodeStyle, Pen, Span, TextStyle, hex,
};

/// In points, in yEd.
const USUAL_FONT_SIZE: f64 = 12.0;
/// A thinner line would not show, and a wider one would cover its neighbours.
const PEN_WIDTHS: [f64; 2] = [0.25, 8.0];
const USUAL_FONTS: [&str; 5] = ["dialog", "arial", "helvetica", "sansserif", "dejavusans"];

/// Without case, blanks and punctuation, so that `round-rectangle` is `roundrectangle`.
fn squeezed(word: &str) -> String {
    word.chars().take(50).filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase()
}

/// Also by the last word of a name such as `com.yworks.flowchart.decision`.
pub(super) fn shape_named(name: &str) -> Option<NodeShape> {
    use NodeShape::*;
    Some(match squeezed(name.rsplit('.').next()?).as_str() {
        "box" | "rect" | "rectangle" | "rectangle3d" | "process" | "bigentity" | "smallentity" => {
            Box
        }
        "square" => Square,
        "rounded" | "roundrectangle" | "roundedrectangle" | "activity" => Rounded,
        "terminator" | "stadium" => Stadium,
        "predefinedprocess" | "internalstorage" => Subroutine,
        "ellipse" | "oval" | "start1" | "attribute" => Ellipse,
        "circle" | "disc" | "dot" | "start2" | "onpagereference" | "event" => Circle,
        "doublecircle" => DoubleCircle,
        "diamond" | "rhomb" | "rhombus" | "decision" | "gateway" | "relationship" => Diamond,
        "triangle" => Triangle,
        "triangle2" | "triangledown" => InvertedTriangle,
        "offpagereference" => InvertedHouse,
        "pentagon" => Pentagon,
        "hexagon" | "preparation" => Hexagon,
        "octagon" => Octagon,
        "parallelogram" | "rhomboid" | "data" => Parallelogram,
        "parallelogram2" => ReversedParallelogram,
        "trapezoid" | "trapezium" => Trapezium,
        "trapezoid2" | "manualoperation" => InvertedTrapezium,
        "cylinder" | "database" | "barrel" | "directdata" | "storeddata" => Cylinder,
        "note" | "annotation" => Note,
        "document" => Document,
        "card" => Card,
        "text" | "empty" => Text,
        _ => return None,
    })
}

/// Like `shape_named`, where the name can mean nothing but a shape.
pub(super) fn shape(name: &str, draft: &mut Draft) -> Option<NodeShape> {
    let shape = shape_named(name);
    if shape.is_none() {
        draft.not_drawn(&format!("the shape {}", quoted(name)));
    }
    shape
}

pub(super) fn color(text: Option<&str>, draft: &mut Draft) -> Option<Color> {
    let text = text.filter(|text| !text.is_empty())?;
    let color = Color::from_cell(text);
    if color.is_none() {
        draft.not_drawn(&format!("the colour {}", quoted(text)));
    }
    color
}

fn ink(text: Option<&str>, draft: &mut Draft) -> Option<Color> {
    color(text, draft).filter(|&color| color != hex(0))
}

pub(super) fn pen([color, width, dash]: [Option<&str>; 3], draft: &mut Draft) -> Pen {
    let width = width.and_then(number).map(|width| width.clamp(PEN_WIDTHS[0], PEN_WIDTHS[1]));
    let dash = match squeezed(dash.unwrap_or_default()).as_str() {
        "dashed" | "dashes" | "dash" | "dasheddotted" | "dashdot" => Dash::Dashed,
        "dotted" | "dots" | "dot" => Dash::Dotted,
        "double" => {
            draft.not_drawn("double lines");
            Dash::Solid
        }
        _ => Dash::Solid,
    };
    Pen { color: self::color(color, draft), width: width.filter(|&width| width != 1.0), dash }
}

/// From the colour, the size in points, a word such as `bolditalic`, the alignment and the font.
pub(super) fn text_style(text: &str, words: [Option<&str>; 5], draft: &mut Draft) -> TextStyle {
    let [color, size, face, align, font] = words;
    let monospace = font.is_some_and(is_monospace);
    if !monospace && font.is_some_and(|font| !USUAL_FONTS.contains(&squeezed(font).as_str())) {
        draft.not_drawn("the file's fonts");
    }
    let size = size.and_then(number).map(|size| (size / USUAL_FONT_SIZE).clamp(0.5, 4.0));
    let face = face.unwrap_or_default();
    let lines = text.lines().take(limits::NAME_BYTES.most).count();
    let align = match align {
        Some("left") if lines > 1 => vec![Align::Left; lines],
        Some("right") if lines > 1 => vec![Align::Right; lines],
        _ => Vec::new(),
    };
    TextStyle {
        color: ink(color, draft),
        size: size.filter(|&size| size != 1.0),
        bold: face.contains("bold"),
        italic: face.contains("italic"),
        align,
        monospace,
        ..TextStyle::default()
    }
}

/// `None` for a blank text.
pub(super) fn label(text: &str, draft: &mut Draft) -> Result<Option<Label>> {
    limits::NAME_BYTES.check(text.len())?;
    draft.count_bytes(text.len())?;
    Ok(Some(Label::new(cleaned(text).trim())).filter(|label| !label.text.is_empty()))
}

/// Several texts in one place become the lines of one.
pub(super) fn append(slot: &mut Option<Label>, label: Label) {
    match slot {
        Some(first) => {
            first.text.extend(["\n", &label.text]);
            let spans = &mut first.style.spans;
            let rest = Span { text: format!("\n{}", label.text), ..Span::default() };
            spans.extend((!spans.is_empty()).then_some(rest));
        }
        None => *slot = Some(label),
    }
}

/// A node that has a style is filled with its attribute `color`. One that has only that colour
/// needs no style, and may be drawn as a dot.
pub(super) fn set_node_style(draft: &mut Draft, node: usize, mut style: NodeStyle) {
    if style != *NodeStyle::plain() {
        let node = &mut draft.network().nodes[node];
        let fill = node.attributes.get("color").and_then(|color| Color::from_cell(color));
        style.paint.fill.splice(..0, fill);
        node.style = Some(Arc::new(style));
    }
}

/// A link while its looks are gathered.
pub(super) struct GivenLink {
    pub link: Link,
    pub style: LinkStyle,
    pub bends: Vec<GivenPoint>,
}

impl GivenLink {
    pub fn new(ends: [End; 2], direction: Direction) -> Self {
        let link = Link::between(ends, direction, None);
        Self { link, style: LinkStyle::default(), bends: Vec::new() }
    }

    /// At the place that yEd names so, before any `set_arrowheads`.
    pub fn add_label(&mut self, label: Label, position: &str) {
        let slot = match position {
            "source" | "shead" | "stail" | "scentr" => &mut self.style.tail.label,
            "target" | "thead" | "ttail" | "tcentr" => &mut self.style.head.label,
            _ => &mut self.style.label,
        };
        append(slot, label);
    }

    /// By the names of the arrowheads at its two ends.
    pub fn set_arrowheads(&mut self, names: [Option<&str>; 2], draft: &mut Draft) {
        let names = names.map(|name| name.filter(|&name| name != "none"));
        for (end, name) in [&mut self.style.tail, &mut self.style.head].into_iter().zip(names) {
            if let Some(name) = name {
                end.set_arrow_parts(&arrowhead(name, draft));
            }
        }
        self.direct(names.map(|name| name.is_some()));
    }

    /// `heads` says which of the ends have an arrowhead. One at its start alone turns it round.
    pub fn direct(&mut self, heads: [bool; 2]) {
        self.link.direction = match heads {
            [false, false] => Direction::None,
            [true, true] => Direction::Both,
            _ => Direction::Forward,
        };
        if heads == [true, false] {
            self.link.ends.reverse();
            std::mem::swap(&mut self.style.tail, &mut self.style.head);
            self.bends.reverse();
        }
    }

    pub fn add_to(self, draft: &mut Draft) -> Result<()> {
        let style = (self.style != *LinkStyle::plain()).then(|| Arc::new(self.style));
        draft.add_link(Link { style, ..self.link }, self.bends)
    }
}

/// The ends of the crow's foot notation.
pub(super) const EXACTLY_ONE: &[ArrowPart] = &[BAR, BAR];
pub(super) const ZERO_OR_ONE: &[ArrowPart] = &[BAR, RING];
pub(super) const ONE_OR_MORE: &[ArrowPart] = &[FOOT, BAR];
pub(super) const ZERO_OR_MORE: &[ArrowPart] = &[FOOT, RING];
const BAR: ArrowPart = ArrowPart::solid(Arrow::Tee);
const FOOT: ArrowPart = ArrowPart::solid(Arrow::Crow);
const RING: ArrowPart = ArrowPart::hollow(Arrow::Dot);

fn arrowhead(name: &str, draft: &mut Draft) -> Vec<ArrowPart> {
    let word = squeezed(name);
    let hollow = word.strip_prefix("white").or_else(|| word.strip_prefix("transparent"));
    let arrow = match hollow.unwrap_or(&word) {
        "standard" | "delta" | "short" | "arrow" | "triangle" => Arrow::Normal,
        "plain" | "vee" | "concave" | "convex" | "curve" => Arrow::Vee,
        "invtriangle" => Arrow::Inverted,
        "circle" => Arrow::Dot,
        "diamond" => Arrow::Diamond,
        "box" => Arrow::Box,
        "tshape" | "dash" | "skeweddash" | "bar" | "crowsfootone" => Arrow::Tee,
        "crow" | "crowsfootmany" => Arrow::Crow,
        "crowsfootonemandatory" => return EXACTLY_ONE.into(),
        "crowsfootoneoptional" => return ZERO_OR_ONE.into(),
        "crowsfootmanymandatory" => return ONE_OR_MORE.into(),
        "crowsfootmanyoptional" => return ZERO_OR_MORE.into(),
        "crowsfootoptional" => return vec![RING],
        _ => {
            draft.not_drawn(&format!("the arrowhead {}", quoted(name)));
            Arrow::Normal
        }
    };
    vec![ArrowPart { arrow, hollow: hollow.is_some(), half: None }]
}
