//! Line breaks: compact blocks for names, and filled lines for captions.

use unicode_linebreak::linebreaks;
use unicode_normalization::char::is_combining_mark;

use super::{FontStyle, Fonts, Line, printable};

/// A word wider than this, about 24 letters, is broken at its punctuation, or else anywhere.
const WIDEST_WORD: f64 = 12.0;
/// The width that a block aims at for each of its lines: about four times its height.
const WIDTH_PER_LINE: f64 = 4.5;

/// Text that is never broken, with any space that follows it.
struct Word<'a> {
    text: &'a str,
    width: f64,
    space: f64,
}

impl Fonts {
    /// Fills lines up to a width.
    pub fn paragraph(&self, text: &str, font_style: FontStyle, width: f64) -> Vec<Line> {
        let whole = self.line(text, font_style);
        if whole.width <= width {
            return vec![whole];
        }
        let words = self.unbroken(&whole.text, font_style, width);
        self.joined(&fill(&words, width), font_style)
    }

    /// Splits a text wherever a line may end, into parts no wider than `widest`.
    pub fn words(&self, text: &str, font_style: FontStyle, widest: f64) -> Vec<String> {
        let text = printable(text);
        self.unbroken(&text, font_style, widest).iter().map(|word| word.text.to_owned()).collect()
    }

    /// A compact block of even lines, unless the text is no wider than `one_line`.
    pub fn balanced(&self, text: &str, font_style: FontStyle, one_line: f64) -> Vec<Line> {
        let whole = self.line(text, font_style);
        if whole.width <= one_line {
            return vec![whole];
        }
        let words = self.unbroken(&whole.text, font_style, WIDEST_WORD);
        let count = (whole.width / WIDTH_PER_LINE).sqrt().ceil().max(2.0);
        let mut width = words.iter().map(|word| word.width).fold(whole.width / count, f64::max);
        while fill(&words, width).len() > count as usize {
            width += 0.25;
        }
        let lines = self.joined(&fill(&words, width), font_style);
        // A second line has to pay for its height.
        let saves = lines.iter().all(|line| line.width < 0.8 * whole.width);
        if saves || whole.width > WIDEST_WORD { lines } else { vec![whole] }
    }

    fn unbroken<'a>(&self, text: &'a str, font_style: FontStyle, widest: f64) -> Vec<Word<'a>> {
        let gap = self.line("n n", font_style).width - self.line("nn", font_style).width;
        let measured = |text: &'a str| Word {
            text,
            width: self.line(text, font_style).width,
            space: if text.ends_with(' ') { gap } else { 0.0 },
        };
        let cuts = linebreaks(text).map(|(cut, _)| cut);
        let mut words: Vec<_> = split_at(text, cuts).map(measured).collect();
        let last_resorts: [fn(char, char) -> bool; 2] = [is_joint, |_, next| !clings(next)];
        for splits in last_resorts {
            let parts = |word: Word<'a>| match word.width <= widest {
                true => vec![word],
                false => split_between(word.text, splits).map(measured).collect(),
            };
            words = words.into_iter().flat_map(parts).collect();
        }
        words
    }

    fn joined(&self, lines: &[&[Word]], font_style: FontStyle) -> Vec<Line> {
        let text = |words: &[Word]| words.iter().map(|word| word.text).collect::<String>();
        lines.iter().map(|words| self.line(&text(words), font_style)).collect()
    }
}

fn fill<'a, 'b>(words: &'a [Word<'b>], width: f64) -> Vec<&'a [Word<'b>]> {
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

fn split_between(text: &str, splits: fn(char, char) -> bool) -> impl Iterator<Item = &str> {
    let pairs = text.chars().zip(text.char_indices().skip(1));
    let cuts = pairs.filter(move |&(last, (_, next))| splits(last, next)).map(|(_, (cut, _))| cut);
    split_at(text, cuts.chain([text.len()]))
}

fn split_at(text: &str, ends: impl Iterator<Item = usize>) -> impl Iterator<Item = &str> {
    ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

/// Where an identifier or an address has parts, though Unicode allows no break.
fn is_joint(last: char, next: char) -> bool {
    let opens = matches!(last, '(' | '[' | '<' | '{');
    !clings(next)
        && (opens
            || matches!(last, '.' | ',' | ':' | ';' | '_' | '=' | '&' | '@' | '\\')
                && next.is_alphanumeric())
}

fn clings(character: char) -> bool {
    character == ' ' || is_combining_mark(character)
}
