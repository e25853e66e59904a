//! A list of attributes, and those that nodes, links and clusters share.

use std::fmt::{self, Display};

use serde::Serialize;

use super::label::{escaped, html, quoted};
use crate::export::exact::json;
use uncross_base::is_default;
use uncross_model::{Color, Dash, Hypertext, Label, Paint, Pattern, Pen, TextStyle};

/// Of ordinary text and lines, in points.
#[derive(Clone, Copy)]
pub(super) struct DotScale {
    pub font_size: f64,
    pub line_width: f64,
}

pub(super) struct DotList {
    scale: DotScale,
    attributes: Vec<String>,
    /// What only Graphviz is to heed.
    rest: Vec<String>,
}

impl DotList {
    pub fn new(scale: DotScale) -> Self {
        Self { scale, attributes: Vec::new(), rest: Vec::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.attributes.is_empty() && self.rest.is_empty()
    }

    pub fn set(&mut self, key: &str, value: impl Display) {
        self.attributes.push(format!("{key}={value}"));
    }

    pub fn set_some(&mut self, key: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.set(key, value);
        }
    }

    /// What DOT has no words for, as JSON, unless it is the default.
    pub fn set_exact<T: Serialize + Default + PartialEq>(&mut self, key: &str, value: &T) {
        self.set_some(key, (!is_default(value)).then(|| in_pieces(&json(value))));
    }

    /// For Graphviz. We read it back from the exact style.
    pub fn hypertext(&mut self, hypertext: Option<&Hypertext>) {
        let Some(Hypertext { href, target, tooltip, id, class }) = hypertext else { return };
        if let Some(href) = href {
            self.set_for_graphviz("URL", quoted(href.as_str()));
        }
        for (key, text) in [("target", target), ("tooltip", tooltip), ("id", id), ("class", class)]
        {
            if let Some(text) = text {
                self.set_for_graphviz(key, quoted(text));
            }
        }
    }

    pub fn set_for_graphviz(&mut self, key: &str, value: impl Display) {
        self.rest.push(format!("{key}={value}"));
    }

    pub fn font(&mut self, style: &TextStyle) {
        let family = if style.monospace { "Courier" } else { "Helvetica" };
        let face = match (style.bold, style.italic) {
            (false, false) => style.monospace.then_some(""),
            (true, false) => Some("-Bold"),
            (false, true) => Some("-Oblique"),
            (true, true) => Some("-BoldOblique"),
        };
        self.set_some("fontname", face.map(|face| format!("\"{family}{face}\"")));
        let points = style.size.map(|size| size * self.scale.font_size);
        self.set_some("fontsize", points.map(|points| format!("{points:.3}")));
        self.set_some("fontcolor", color_list(style.color));
    }

    /// A text that has its font to itself, since others in the list may have another.
    pub fn label(&mut self, key: &str, Label { text, style }: &Label) {
        if has_font(style, &TextStyle::default()) {
            self.set(key, escaped(text, style));
        } else {
            self.set(key, format!("<{}>", html(text, style, None, self.scale)));
        }
    }

    /// The `label` of a list that has no other text.
    pub fn only_label(&mut self, text: &str, style: &TextStyle) {
        if style.spans.is_empty() {
            self.set("label", escaped(text, style));
        } else {
            self.set("label", format!("<{}>", html(text, style, style.size, self.scale)));
        }
        self.font(style);
    }

    /// `words` are further styles, each with whether it holds.
    pub fn paint(&mut self, paint: &Paint, is_filled: bool, words: &[(bool, &str)]) {
        let filling = match paint.pattern {
            Pattern::Gradient => "filled",
            Pattern::Stripes => "striped",
            Pattern::Wedges => "wedged",
        };
        self.set_some("fillcolor", color_list(paint.fill.iter().copied()));
        self.pen(&paint.outline, &[], &[words, &[(is_filled, filling)]].concat());
    }

    pub fn pen(&mut self, pen: &Pen, strands: &[Color], words: &[(bool, &str)]) {
        self.set_some("color", color_list(pen.color.into_iter().chain(strands.iter().copied())));
        let points = pen.width.map(|width| width * self.scale.line_width);
        self.set_some("penwidth", points.map(|points| format!("{points:.4}")));
        let dash = name_of(pen.dash);
        let words = words.iter().copied().chain([(pen.dash != Dash::Solid, &*dash)]);
        let style =
            Vec::from_iter(words.filter_map(|(holds, word)| holds.then_some(word))).join(",");
        self.set_some("style", (!style.is_empty()).then(|| format!("\"{style}\"")));
    }
}

impl Display for DotList {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = (!self.rest.is_empty()).then(|| "uncross_rest=ignored".to_owned());
        out.write_str(&[&self.attributes, mark.as_slice(), &self.rest].concat().join(", "))
    }
}

/// In quotes. `None` if there are no colours.
pub(super) fn color_list(colors: impl IntoIterator<Item = Color>) -> Option<String> {
    let list = Vec::from_iter(colors.into_iter().map(String::from)).join(":");
    (!list.is_empty()).then(|| format!("\"{list}\""))
}

/// Whether two styles differ in nothing but alignment.
pub(super) fn has_font(style: &TextStyle, font: &TextStyle) -> bool {
    let parts =
        |style: &TextStyle| (style.color, style.size, style.bold, style.italic, style.monospace);
    parts(style) == parts(font) && style.spans.is_empty()
}

/// Whether only `uncross_exact` can say all of it.
pub(super) fn is_rich(style: &TextStyle) -> bool {
    style.monospace || !style.spans.is_empty()
}

/// In quotes. Graphviz takes at most 16,384 bytes between two of them.
fn in_pieces(mut text: &str) -> String {
    let mut pieces = Vec::new();
    while !text.is_empty() {
        let piece;
        (piece, text) = text.split_at(text.floor_char_boundary(8_000));
        pieces.push(quoted(piece));
    }
    pieces.join(" + ")
}

/// What the results document calls a variant.
pub(super) fn name_of(variant: impl Serialize) -> String {
    let name = serde_json::to_value(variant).unwrap_or_default();
    name.as_str().unwrap_or_default().to_owned()
}
