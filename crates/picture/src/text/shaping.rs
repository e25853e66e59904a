//! From characters to placed glyphs, as a browser would place them.

use std::ops::Range;

use harfrust::Direction;
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_normalization::char::is_combining_mark;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use uncross_base::sort::CompactSort;

use super::{FontStyle, Fonts, Run, RunStyle, StyledText};

/// One line of shaped text, starting at the origin of its baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub text: String,
    pub runs: Vec<Run>,
    pub width: f64,
    /// The size of its largest type.
    pub height: f64,
    /// How far right of its text's anchor it stands.
    pub indent: f64,
    /// From left to right.
    pub glyphs: Vec<Glyph>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Glyph {
    pub face: usize,
    pub run: usize,
    /// 0 is the box that stands for a missing character.
    pub id: u32,
    pub x: f32,
    pub y: f32,
    pub advance: f32,
    /// The bytes of the line's text that it shows.
    pub source: Range<usize>,
}

impl Line {
    /// Whether a viewer that assumes left to right, as SVG does, would misplace its punctuation or
    /// a Latin word.
    pub fn needs_direction(&self) -> bool {
        let is_mixed = || {
            ParagraphBidiInfo::new(&self.text, Some(Level::ltr())).levels.iter().any(Level::is_ltr)
        };
        is_right_to_left(&self.text) && is_mixed()
    }

    /// That of its first letter.
    pub fn font_style(&self) -> FontStyle {
        self.runs.first().map_or(FontStyle::Regular, |run| run.style.font_style)
    }

    pub fn style_of(&self, glyph: &Glyph) -> &RunStyle {
        &self.runs[glyph.run].style
    }

    /// Where each run starts and ends. One with both directions may lie in several places.
    pub fn extents(&self) -> impl Iterator<Item = (&RunStyle, [f64; 2])> {
        self.glyphs.chunk_by(|one, next| one.run == next.run).scan(0.0, |pen, glyphs| {
            let start = *pen;
            *pen += glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum::<f64>();
            Some((self.style_of(&glyphs[0]), [start, *pen]))
        })
    }

    /// A low line with nothing but a rule across it.
    pub fn rule(width: f64, space: Self) -> Self {
        let mut line = Self { width, height: 0.6, ..space };
        line.runs[0].style =
            RunStyle { rules: [false, true, false], size: 0.6, ..FontStyle::Regular.into() };
        line.glyphs[0].advance = width as f32;
        line
    }

    /// The characters that no font has.
    pub fn missing(&self) -> impl Iterator<Item = char> {
        let boxes = self.glyphs.iter().filter(|glyph| glyph.id == 0);
        boxes.flat_map(|glyph| self.text[glyph.source.clone()].chars())
    }
}

/// The text as XML can hold it and SVG shows it: single spaces, and no control characters.
pub fn printable(text: &str) -> String {
    StyledText::plain(text, FontStyle::Regular).text
}

/// Whether the first letter of the text belongs to a script that runs from right to left.
pub fn is_right_to_left(text: &str) -> bool {
    unicode_bidi::get_base_direction(text) == unicode_bidi::Direction::Rtl
}

impl Fonts {
    pub fn line(&self, text: &str, font_style: FontStyle) -> Line {
        self.set(StyledText::plain(text, font_style))
    }

    /// A line with one space, which no text leaves.
    pub fn space(&self) -> Line {
        let runs = vec![Run { bytes: 0..1, style: FontStyle::Regular.into() }];
        self.set(StyledText { text: " ".into(), runs })
    }

    pub fn set(&self, StyledText { text, mut runs }: StyledText) -> Line {
        if !text.is_ascii() {
            for Run { bytes, style } in &mut runs {
                // The other faces lack some characters of the regular one.
                let only_regular =
                    |c| self.faces[0].covers(c) && !self.faces[style.font_style as usize].covers(c);
                if text[bytes.clone()].chars().any(only_regular) {
                    style.font_style = FontStyle::Regular;
                }
            }
        }
        let height = runs.iter().map(|run| run.style.size + run.style.rise.abs()).reduce(f64::max);
        let height = height.unwrap_or(1.0);
        let mut line = Line { text, runs, width: 0.0, height, indent: 0.0, glyphs: Vec::new() };
        for (range, direction) in directed_runs(&line.text) {
            let mut pieces = self.pieces(&line, range);
            if direction == Direction::RightToLeft {
                pieces.reverse();
            }
            pieces.into_iter().for_each(|piece| self.append(&mut line, piece, direction));
        }
        line
    }

    fn pieces(&self, line: &Line, range: Range<usize>) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        let first = line.runs.partition_point(|run| run.bytes.end <= range.start);
        let runs = line.runs.iter().enumerate().skip(first);
        for (run, Run { bytes, style }) in runs.take_while(|(_, run)| run.bytes.start < range.end) {
            let bytes = bytes.start.max(range.start)..bytes.end.min(range.end);
            let text = &line.text[bytes.clone()];
            if text.is_ascii() {
                pieces.push(Piece { bytes, run, face: self.face_for(' ', None, style) });
                continue;
            }
            let mut last = ' ';
            for (offset, character) in text.char_indices() {
                let (start, after) = (bytes.start + offset, offset + character.len_utf8());
                let face = || self.face_for(character, text[after..].chars().next(), style);
                let previous = pieces.last_mut().filter(|piece| piece.run == run);
                let clings = previous.as_ref().is_some_and(|piece| {
                    is_modifier(character) || last == '\u{200d}' && self.face(piece.face).has_color
                });
                // A character that shows nothing is no reason to look for a font.
                let shows_nothing = character.width() == Some(0) && !is_combining_mark(character);
                let face = (!clings)
                    .then(|| if shows_nothing { self.face_for(' ', None, style) } else { face() });
                match (previous, face) {
                    (Some(piece), _) if face.is_none_or(|it| it == piece.face) => {
                        piece.bytes.end = bytes.start + after
                    }
                    (_, face) => pieces.extend(face.map(|face| Piece {
                        bytes: start..bytes.start + after,
                        run,
                        face,
                    })),
                }
                last = character;
            }
        }
        pieces
    }

    fn append(
        &self,
        line: &mut Line,
        Piece { bytes: range, run, face }: Piece,
        direction: Direction,
    ) {
        let RunStyle { size, rise, monospace, .. } = line.runs[run].style;
        let shaped = self.face(face).shape(&line.text[range.clone()], direction);
        let unit = self.face(face).unit() * size as f32;
        let mut starts: Vec<_> = shaped.glyph_infos().iter().map(|info| info.cluster).collect();
        starts.compact_sort();
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let next = starts.get(starts.partition_point(|&start| start <= info.cluster));
            let end = next.map_or(range.end, |&start| range.start + start as usize);
            let source = range.start + info.cluster as usize..end;
            // A viewer may have the wide character that we lack, and draws it a font size across.
            let is_wide = info.glyph_id == 0 && line.text[source.clone()].width() > 1;
            let mut advance = if is_wide { size as f32 } else { position.x_advance as f32 * unit };
            if monospace && !Self::is_built_in(face) {
                // A character of another font takes a whole number of columns too.
                let column = COLUMN * size as f32;
                advance = (advance / column - 0.25).ceil().max(0.0) * column;
            }
            line.glyphs.push(Glyph {
                face,
                run,
                id: info.glyph_id,
                x: line.width as f32 + position.x_offset as f32 * unit,
                y: -position.y_offset as f32 * unit - rise as f32,
                advance,
                source,
            });
            line.width += f64::from(advance);
        }
    }
}

/// The width of a letter of the built-in monospace font.
const COLUMN: f32 = 1233.0 / 2048.0;

/// Text of one direction, one run and one face, which is shaped as a whole.
struct Piece {
    bytes: Range<usize>,
    run: usize,
    face: usize,
}

/// Whether it belongs to the character before it: an accent, a joiner, a skin tone or a flag's tag.
pub(super) fn is_modifier(character: char) -> bool {
    is_combining_mark(character)
        || matches!(character, '\u{200c}' | '\u{200d}' | '\u{1f3fb}'..='\u{1f3ff}' | '\u{e0020}'..='\u{e007f}')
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
