//! A label set in type, with its author's line breaks and alignment.

use super::item::LINE_PITCH;
use super::{Anchor, Color, Item, Text};
use crate::text::{FontStyle, Fonts, Line, abridged};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::{Align, TextStyle};

/// A line that its author broke is wrapped only past this width, about 100 letters.
pub(super) const WIDEST_GIVEN: f64 = 50.0;
/// The type sizes that a file may ask for, where ordinary text has 1.
const SIZES: (f64, f64) = (0.3, 12.0);
/// The width of a space that indents a line.
const SPACE: f64 = 0.4;
/// WCAG's least contrast for large text. A file's colour is kept if it has this much.
const LEAST_CONTRAST: f64 = 3.0;
/// The same for ordinary text, which our own colours must have.
const USUAL_CONTRAST: f64 = 4.5;

#[derive(Clone, Default)]
pub(super) struct Block {
    lines: Vec<(Line, Align)>,
    /// The type size, where an ordinary name has 1. Lengths are in that unit.
    pub size: f64,
    color: Option<Color>,
    pub is_cut: bool,
}

impl Block {
    /// A text without breaks of its own is wrapped if it is wider than `one_line`.
    pub fn new(text: &str, style: &TextStyle, one_line: f64, fonts: &Fonts) -> Self {
        let shown = abridged(text);
        let font_style = FontStyle::new(style.bold, style.italic);
        let given = shown.trim_end();
        let is_broken = given.trim_start().contains('\n') || !style.align.is_empty();
        let widest = if is_broken { WIDEST_GIVEN } else { one_line };
        let mut lines = Vec::new();
        for (row, text) in given.lines().enumerate().skip_while(|(_, text)| text.trim().is_empty())
        {
            let align = style.align.get(row).copied().unwrap_or_default();
            let spaces = text.chars().take_while(|c| align == Align::Left && c.is_whitespace());
            let indent = spaces.count() as f64 * SPACE;
            let wrapped = fonts.balanced(text, font_style, widest).into_iter();
            lines.extend(wrapped.map(|line| (Line { indent, ..line }, align)));
        }
        let size = style.size.filter(|size| size.is_finite()).unwrap_or(1.0);
        let size = size.clamp(SIZES.0, SIZES.1);
        Self { lines, size, color: style.color, is_cut: shown != text }
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self { size: self.size * factor, ..self }
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The box of the text, as a browser measures it.
    pub fn extent(&self) -> Vector {
        let width = self.lines.iter().map(|(line, _)| line.indent + line.width).fold(0.0, f64::max);
        let height = 1.2 + self.lines.len().saturating_sub(1) as f64 * LINE_PITCH;
        xy(width, height) * self.size
    }

    /// Its extent and a margin on each side; nothing if it is empty.
    pub fn padded(&self, [x, y]: [f64; 2]) -> Vector {
        if self.is_empty() { Vector::ZERO } else { self.extent() + xy(x, y) * 2.0 }
    }

    /// Its own colour, or else `usual`, made legible on the background.
    pub fn ink(&self, usual: Color, background: Color) -> Color {
        let is_faint = usual.contrast(background) < USUAL_CONTRAST;
        let usual = if is_faint { background.legible_ink() } else { usual };
        self.color.map_or(usual, |color| color.standing_out(background, LEAST_CONTRAST))
    }

    /// Centred on the height of `area`, and aligned between its sides. `em` is the unit of length.
    pub fn item(&self, area: Bounds, em: f64, ink: Color) -> Item {
        let size = self.size * em;
        // An anchor keeps the margin straight even where a viewer has another font.
        let is_flush = self.lines.iter().all(|(_, align)| *align == Align::Left);
        let line = |(line, align): &(Line, Align)| {
            let slack = (area.width() / size - line.width) / 2.0;
            let indent = match align {
                Align::Left if is_flush => line.indent,
                Align::Left => line.indent - slack,
                Align::Centre => 0.0,
                Align::Right => slack,
            };
            Line { indent, ..line.clone() }
        };
        let (x, anchor) =
            if is_flush { (area.low.x, Anchor::Start) } else { (area.centre().x, Anchor::Middle) };
        let lines = self.lines.iter().map(line).collect();
        Item::text(Text::level_with(xy(x, area.centre().y), lines, size, anchor), ink)
    }
}
