//! From characters to placed glyphs, as a browser would place them.

use std::borrow::Cow;
use std::ops::Range;

use harfrust::Direction;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthStr;

use super::{FontStyle, Fonts};

/// One line of shaped text, starting at the origin of its baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub font_style: FontStyle,
    pub width: f64,
    /// How far right of its text's anchor it stands.
    pub indent: f64,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    pub face: usize,
    /// 0 is the box that stands for a missing character.
    pub id: u32,
    pub x: f32,
    pub y: f32,
    pub advance: f32,
    /// The bytes of the line's text that it shows.
    pub source: Range<usize>,
}

impl Line {
    /// The text for a viewer that assumes left to right, as SVG does. Where that would misplace
    /// punctuation or a Latin word, it is marked as a right-to-left embedding.
    pub fn with_direction(&self) -> Cow<'_, str> {
        let is_mixed = || {
            ParagraphBidiInfo::new(&self.text, Some(Level::ltr())).levels.iter().any(Level::is_ltr)
        };
        match is_right_to_left(&self.text) && is_mixed() {
            true => format!("\u{202b}{}\u{202c}", self.text).into(),
            false => self.text.as_str().into(),
        }
    }

    /// The characters that no font has.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        let boxes = self.glyphs.iter().filter(|glyph| glyph.id == 0);
        boxes.flat_map(|glyph| self.text[glyph.source.clone()].chars())
    }
}

/// The text as XML can hold it and SVG shows it: single spaces, and no control characters.
pub fn printable(text: &str) -> String {
    let forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let words: Vec<_> =
        text.split_whitespace().map(|word| word.replace(forbidden, "\u{fffd}")).collect();
    words.join(" ")
}

/// Whether the first letter of the text belongs to a script that runs from right to left.
pub fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

impl Fonts {
    pub fn line(&self, text: &str, font_style: FontStyle) -> Line {
        let text = printable(text);
        // The other faces lack some characters of the regular one.
        let only_regular =
            |c| self.faces[0].covers(c) && !self.faces[font_style as usize].covers(c);
        let light = !text.is_ascii() && text.chars().any(only_regular);
        let font_style = if light { FontStyle::Regular } else { font_style };
        let mut line = Line { text, font_style, width: 0.0, indent: 0.0, glyphs: Vec::new() };
        for (range, direction) in directed_runs(&line.text) {
            let mut runs = self.runs_by_face(&line.text, range, font_style);
            if direction == Direction::RightToLeft {
                runs.reverse();
            }
            for (range, face) in runs {
                self.append(&mut line, range, face, direction);
            }
        }
        line
    }

    fn runs_by_face(
        &self,
        text: &str,
        range: Range<usize>,
        font_style: FontStyle,
    ) -> Vec<(Range<usize>, usize)> {
        if self.faces.len() == super::BUILT_IN {
            return vec![(range, font_style as usize)];
        }
        let mut runs: Vec<(Range<usize>, usize)> = Vec::new();
        for (offset, character) in text[range.clone()].char_indices() {
            let start = range.start + offset;
            let end = start + character.len_utf8();
            let face = self.face_for(character, font_style).unwrap_or(font_style as usize);
            let clings =
                is_combining_mark(character) || matches!(character, '\u{200c}' | '\u{200d}');
            match runs.last_mut() {
                Some((run, last)) if *last == face || clings => run.end = end,
                _ => runs.push((start..end, face)),
            }
        }
        runs
    }

    fn append(&self, line: &mut Line, range: Range<usize>, face: usize, direction: Direction) {
        let shaped = self.faces[face].shape(&line.text[range.clone()], direction);
        let unit = self.faces[face].unit();
        let mut starts: Vec<_> = shaped.glyph_infos().iter().map(|info| info.cluster).collect();
        starts.sort_unstable();
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let next = starts.get(starts.partition_point(|&start| start <= info.cluster));
            let end = next.map_or(range.end, |&start| range.start + start as usize);
            let source = range.start + info.cluster as usize..end;
            // A viewer may have the wide character that we lack, and draws it a font size across.
            let is_wide = info.glyph_id == 0 && line.text[source.clone()].width() > 1;
            let advance = if is_wide { 1.0 } else { position.x_advance as f32 * unit };
            line.glyphs.push(Glyph {
                face,
                id: info.glyph_id,
                x: line.width as f32 + position.x_offset as f32 * unit,
                y: -position.y_offset as f32 * unit,
                advance,
                source,
            });
            line.width += f64::from(advance);
        }
    }
}

/// The runs of one direction from left to right. The first letter sets the line's own direction.
fn directed_runs(text: &str) -> Vec<(Range<usize>, Direction)> {
    if text.is_ascii() {
        return vec![(0..text.len(), Direction::LeftToRight)];
    }
    let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
    let direction =
        |level: Level| if level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
    runs.into_iter().map(|run| (run.clone(), direction(levels[run.start]))).collect()
}
