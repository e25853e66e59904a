//! The properties of `style`, `classDef` and `linkStyle`.

use crate::input::diagram::{is_monospace, pen_width, text_size};
use crate::input::draft::Draft;
use crate::input::markup::{FONT_PIXELS, pixels};
use crate::input::values::number;
use uncross_model::{Color, Dash, Paint, Pen, TextStyle};

/// A dash of no more pixels looks like a dot.
const LONGEST_DOT: f64 = 2.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Css {
    fill: Option<Color>,
    stroke: Option<Color>,
    width: Option<f64>,
    dash: Option<Dash>,
    color: Option<Color>,
    font_pixels: Option<f64>,
    bold: Option<bool>,
    italic: Option<bool>,
    monospace: Option<bool>,
    pub rounded: Option<bool>,
}

impl Css {
    /// Such as `fill:#f9f,stroke-width:4px`.
    pub fn parse(text: &str, draft: &mut Draft) -> Self {
        let mut css = Self::default();
        let mut depth = 0usize;
        let is_separator = |letter| {
            depth = (depth + usize::from(letter == '(')).saturating_sub(usize::from(letter == ')'));
            matches!(letter, ',' | ';') && depth == 0
        };
        for (key, value) in text.split(is_separator).filter_map(|property| property.split_once(':'))
        {
            let (key, value) = (key.trim(), value.trim().trim_end_matches("!important").trim());
            if css.set(key, value).is_none() {
                draft.not_drawn(&format!("{key}:{value}"));
            }
        }
        css
    }

    /// `None` for a property that is not drawn.
    pub fn set(&mut self, key: &str, value: &str) -> Option<()> {
        match key {
            "fill" => self.fill = Some(color(value)?),
            "stroke" => self.stroke = Some(color(value)?),
            "color" => self.color = Some(color(value)?),
            "stroke-width" => self.width = Some(pixels(value)?),
            "stroke-dasharray" => self.dash = Some(dash(value)?),
            "font-size" => self.font_pixels = Some(pixels(value)?),
            "font-weight" => {
                self.bold = Some(value.starts_with("bold") || number(value) >= Some(600.0))
            }
            "font-style" => self.italic = Some(value != "normal"),
            "rx" | "ry" => self.rounded = Some(pixels(value)? > 0.0),
            "font-family" => self.monospace = Some(is_monospace(value)),
            // The layout gives each thing the size that its text needs.
            "width" | "height" | "padding" | "margin" | "white-space" => {}
            _ => return None,
        }
        Some(())
    }

    /// With what `later` sets in place of its own.
    pub fn then(self, later: Self) -> Self {
        Self {
            fill: later.fill.or(self.fill),
            stroke: later.stroke.or(self.stroke),
            width: later.width.or(self.width),
            dash: later.dash.or(self.dash),
            color: later.color.or(self.color),
            font_pixels: later.font_pixels.or(self.font_pixels),
            bold: later.bold.or(self.bold),
            italic: later.italic.or(self.italic),
            monospace: later.monospace.or(self.monospace),
            rounded: later.rounded.or(self.rounded),
        }
    }

    pub fn paint(self, outline: &Pen) -> Paint {
        Paint { fill: Vec::from_iter(self.fill), outline: self.pen(outline), ..Paint::default() }
    }

    pub fn pen(self, usual: &Pen) -> Pen {
        let width = self.width.map_or(usual.width, pen_width);
        Pen { color: self.stroke, width, dash: self.dash.unwrap_or(usual.dash) }
    }

    pub fn text(self) -> TextStyle {
        TextStyle {
            color: self.color,
            size: self.font_pixels.and_then(|pixels| text_size(pixels / FONT_PIXELS)),
            bold: self.bold == Some(true),
            italic: self.italic == Some(true),
            monospace: self.monospace == Some(true),
            ..TextStyle::default()
        }
    }
}

fn color(value: &str) -> Option<Color> {
    Color::from_css(if value == "none" { "transparent" } else { value })
}

fn dash(value: &str) -> Option<Dash> {
    let length = if value == "none" { 0.0 } else { pixels(value.split([' ', '\\']).next()?)? };
    Some(match length {
        ..=0.0 => Dash::Solid,
        ..=LONGEST_DOT => Dash::Dotted,
        _ => Dash::Dashed,
    })
}
