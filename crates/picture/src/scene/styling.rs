//! The style, colours and fonts of one picture.

use super::paper::KEY_TYPE;
use super::{Anchor, Color, Item, PrintArea, Style, Text, ThemeColors};
use crate::text::{FontStyle, Fonts};
use uncross_base::geometry::Vector;

/// What every part of a picture is drawn with.
pub(super) struct Styling<'a> {
    pub style: &'a Style,
    pub theme: &'a ThemeColors,
    pub fonts: &'a Fonts,
    /// If the picture has a printed size.
    pub print: Option<PrintArea>,
}

impl Styling<'_> {
    /// A size of type for a page whose own is `em`, raised if it would print too small.
    pub fn legible(&self, size: f64, em: f64) -> f64 {
        self.print.map_or(size, |print| size.max(KEY_TYPE.min(print.min_font / print.em) * em))
    }

    /// A clean picture has only the keys to what the user asked for, unless it is made for print.
    pub fn has_all_keys(&self) -> bool {
        !self.style.clean || self.print.is_some()
    }

    /// One line of text, centred on the height of `at`.
    pub fn label(
        &self,
        text: &str,
        font_style: FontStyle,
        at: Vector,
        size: f64,
        anchor: Anchor,
        color: Color,
    ) -> Item {
        let lines = vec![self.fonts.line(text, font_style)];
        Item::text(Text::level_with(at, lines, size, anchor), color)
    }
}
