//! Line breaks: compact blocks for names, and filled lines for captions.

use std::ops::Range;

use unicode_linebreak::{BreakClass, break_property, linebreaks};
use unicode_width::UnicodeWidthChar;

use super::shaping::is_modifier;
use super::{FontStyle, Fonts, Line, StyledText};

/// A word wider than this, about 24 letters, is broken at its punctuation.
const WIDEST_WORD: f64 = 12.0;
/// A wider row of letters, about 100, is no identifier that anyone reads. It is broken anywhere.
const WIDEST_IDENTIFIER: f64 = 50.0;
/// The width that a block aims at for each of its lines: about four times its height.
const WIDTH_PER_LINE: f64 = 4.5;

/// Text that is never broken, with any space that follows it.
struct Word {
    bytes: Range<usize>,
    width: f64,
    space: f64,
}

impl Fonts {
    /// Fills lines up to a width.
    pub fn paragraph(&self, text: &str, font_style: FontStyle, width: f64) -> Vec<Line> {
        let text = StyledText::plain(text, font_style);
        let whole = self.set(text.clone());
        if whole.width <= width {
            return vec![whole];
        }
        self.joined(&text, &fill(&self.unbroken(&text, [width; 2]), width))
    }

    /// Splits a text into parts no wider than `widest`, which may be set with a space between them.
    pub fn words(&self, text: &str, font_style: FontStyle, widest: f64) -> Vec<String> {
        let styled = StyledText::plain(text, font_style);
        let (text, mut words) = (&styled.text, self.unbroken(&styled, [widest; 2]));
        words.dedup_by(|next, last| {
            let is_narrow = |letter: char| letter != ' ' && letter.width() != Some(2);
            let (before, after) = text.split_at(next.bytes.start);
            let is_one = before.ends_with(is_narrow)
                && after.starts_with(is_narrow)
                && last.width + next.width <= widest;
            if is_one {
                (last.bytes.end, last.width) = (next.bytes.end, last.width + next.width);
            }
            is_one
        });
        words.into_iter().map(|word| text[word.bytes].to_owned()).collect()
    }

    /// A compact block of even lines, unless the text is no wider than `one_line`.
    pub fn balanced(&self, text: &StyledText, one_line: f64) -> Vec<Line> {
        let whole = self.set(text.clone());
        if whole.width <= one_line {
            return vec![whole];
        }
        // The ends that are left of an abridged word are no identifiers.
        let is_abridged =
            whole.width > WIDEST_IDENTIFIER && text.text.contains('…') && !text.text.contains(' ');
        let words = self.unbroken(
            text,
            [WIDEST_WORD, if is_abridged { WIDEST_WORD } else { WIDEST_IDENTIFIER }],
        );
        // A line may be nearly as wide as a text that is left whole.
        let count = (whole.width / WIDTH_PER_LINE)
            .sqrt()
            .min(whole.width / (0.75 * one_line))
            .ceil()
            .max(2.0);
        let mut width = words.iter().map(|word| word.width).fold(whole.width / count, f64::max);
        while fill(&words, width).len() > count as usize {
            width += 0.25;
        }
        let lines = self.joined(text, &fill(&words, width));
        // A second line has to pay for its height.
        let saves = lines.iter().all(|line| line.width < 0.8 * whole.width);
        if saves || whole.width > 1.5 * one_line.max(WIDEST_WORD) { lines } else { vec![whole] }
    }

    /// `widest` are the widths past which a word is broken at its punctuation, and anywhere.
    fn unbroken(&self, styled: &StyledText, widest: [f64; 2]) -> Vec<Word> {
        let (text, gap) = (&styled.text, self.space().width);
        let measured = |bytes: Range<usize>| Word {
            width: self.set(styled.slice(bytes.clone())).width,
            space: if text[bytes.clone()].ends_with(' ') { gap } else { 0.0 },
            bytes,
        };
        // Unicode allows a break between any two Korean syllables, but Korean has spaces.
        let is_in_korean_word = |cut: usize| {
            let (before, after) = text.split_at(cut);
            let is_letter = |letter: char| letter.is_alphanumeric();
            before.ends_with(is_korean) && after.starts_with(is_letter)
                || before.ends_with(is_letter) && after.starts_with(is_korean)
        };
        let cuts = linebreaks(text).map(|(cut, _)| cut).filter(|&cut| !is_in_korean_word(cut));
        let mut words: Vec<_> = ranges(0, cuts).map(measured).collect();
        let last_resorts: [fn(char, char) -> bool; 2] =
            [is_joint, |last, next| !clings(last, next)];
        for (splits, widest) in last_resorts.into_iter().zip(widest) {
            let parts = |word: Word| {
                if word.width <= widest {
                    return vec![word];
                }
                let (Range { start, end }, letters) = (word.bytes.clone(), &text[word.bytes]);
                let pairs = letters.chars().zip(letters.char_indices().skip(1));
                let cuts = pairs
                    .filter(|&(last, (_, next))| splits(last, next))
                    .map(|(_, (cut, _))| start + cut);
                ranges(start, cuts.chain([end])).map(measured).collect()
            };
            words = words.into_iter().flat_map(parts).collect();
        }
        words
    }

    fn joined(&self, text: &StyledText, lines: &[&[Word]]) -> Vec<Line> {
        let bytes = lines
            .iter()
            .filter_map(|words| Some(words.first()?.bytes.start..words.last()?.bytes.end));
        bytes.map(|bytes| self.set(text.slice(bytes))).collect()
    }
}

fn fill(words: &[Word], width: f64) -> Vec<&[Word]> {
    let (mut lines, mut start, mut used) = (Vec::new(), 0, 0.0);
    for (index, word) in words.iter().enumerate() {
        if index > start && used + word.width > width {
            lines.push(&words[start..index]);
            (start, used) = (index, 0.0);
        }
        used += word.width + word.space;
    }
    lines.push(&words[start..]);
    lines
}

fn ranges(start: usize, ends: impl Iterator<Item = usize>) -> impl Iterator<Item = Range<usize>> {
    ends.scan(start, |start, end| Some(std::mem::replace(start, end)..end))
}

fn is_korean(letter: char) -> bool {
    matches!(letter, '\u{ac00}'..='\u{d7a3}')
}

/// Where a path or an address has parts, though Unicode allows no break. Thai and its like have no
/// spaces, and only a dictionary would know their words.
fn is_joint(last: char, next: char) -> bool {
    let opens = matches!(last, '(' | '[' | '<' | '{');
    let parts =
        matches!(last, '.' | ',' | ':' | ';' | '=' | '&' | '@' | '\\') && next.is_alphanumeric();
    let has_no_spaces =
        break_property(next.into()) == BreakClass::ComplexContext || is_korean(next);
    !clings(last, next) && (opens || parts || has_no_spaces)
}

fn clings(last: char, next: char) -> bool {
    next.is_whitespace() || is_modifier(next) || last == '\u{200d}'
}
