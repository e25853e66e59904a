//! One line of text in runs, each of one style.

use std::ops::Range;

use super::FontStyle;
use uncross_model::{Address, Color};

/// SVG and the wrapping leave it alone, as they do no ordinary space.
const KEPT_SPACE: char = '\u{a0}';
const TAB_COLUMNS: usize = 8;

/// Lengths are in the font size of the whole text.
#[derive(Clone, Debug, PartialEq)]
pub struct RunStyle {
    pub font_style: FontStyle,
    pub monospace: bool,
    pub size: f64,
    /// How far its baseline lies above that of the line.
    pub rise: f64,
    /// `None` for that of the whole text.
    pub color: Option<Color>,
    /// Whether a line runs under it, through it and over it.
    pub rules: [bool; 3],
    pub href: Option<Address>,
}

impl From<FontStyle> for RunStyle {
    fn from(font_style: FontStyle) -> Self {
        Self {
            font_style,
            monospace: false,
            size: 1.0,
            rise: 0.0,
            color: None,
            rules: [false; 3],
            href: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub bytes: Range<usize>,
    pub style: RunStyle,
}

#[derive(Clone, Debug, Default)]
pub struct StyledText {
    pub(super) text: String,
    /// None is empty, and together they cover the text.
    pub(super) runs: Vec<Run>,
}

impl StyledText {
    pub fn plain(text: &str, font_style: FontStyle) -> Self {
        Self::new([(text, font_style.into())])
    }

    /// As XML can hold it and SVG shows it: no control characters, and single spaces between the
    /// words unless they are monospace.
    pub fn new<'a>(parts: impl IntoIterator<Item = (&'a str, RunStyle)>) -> Self {
        let (mut text, mut runs, mut column) = (String::new(), Vec::new(), 0);
        for (part, style) in parts {
            let start = text.len();
            let mut letters = part.chars().peekable();
            while let Some(letter) = letters.next() {
                let is_after_space = text.is_empty() || text.ends_with([' ', KEPT_SPACE]);
                let is_forbidden = letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
                let is_in_gap = is_after_space || letter == '\t' || letters.peek() == Some(&' ');
                let (shown, count) = match letter {
                    _ if !letter.is_whitespace() => {
                        (if is_forbidden { '\u{fffd}' } else { letter }, 1)
                    }
                    '\t' if style.monospace => (KEPT_SPACE, TAB_COLUMNS - column % TAB_COLUMNS),
                    _ if style.monospace && is_in_gap => (KEPT_SPACE, 1),
                    _ => (' ', usize::from(!is_after_space)),
                };
                text.extend(std::iter::repeat_n(shown, count));
                column += count;
            }
            runs.extend((text.len() > start).then_some(Run { bytes: start..text.len(), style }));
        }
        let whole = Self { text, runs };
        if whole.text.ends_with([' ', KEPT_SPACE]) {
            whole.slice(0..whole.text.len())
        } else {
            whole
        }
    }

    /// Without the spaces at its end.
    pub(super) fn slice(&self, Range { start, end }: Range<usize>) -> Self {
        let text = self.text[start..end].trim_end().to_owned();
        let end = start + text.len();
        let first = self.runs.partition_point(|run| run.bytes.end <= start);
        let runs = self.runs[first..].iter().take_while(|run| run.bytes.start < end && start < end);
        let part = |Run { bytes, style }: &Run| Run {
            bytes: bytes.start.max(start) - start..bytes.end.min(end) - start,
            style: style.clone(),
        };
        Self { text, runs: runs.map(part).collect() }
    }
}
