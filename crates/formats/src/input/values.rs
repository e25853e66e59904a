//! What a name, a number or a colour means in every format.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use uncross_model::Direction;

const HARD_SPACES: [char; 3] = ['\u{a0}', '\u{2007}', '\u{202f}'];

/// Makes names that look the same be the same: composes accents, makes no-break spaces plain, and
/// drops terminal colour codes and characters that show nothing.
pub(super) fn cleaned(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().all(|byte| matches!(byte, b' '..=b'~'));
    if is_plain || (!text.contains(is_invisible) && !text.contains(HARD_SPACES) && is_nfc(text)) {
        return Cow::Borrowed(text);
    }
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let after_codes = pieces.map(|piece| {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        rest.strip_prefix(['m', 'K']).unwrap_or(piece)
    });
    let letters = first.into_iter().chain(after_codes).flat_map(str::chars);
    let visible = letters.filter(|&letter| !is_invisible(letter));
    visible.map(|letter| if HARD_SPACES.contains(&letter) { ' ' } else { letter }).nfc().collect()
}

/// Equal for names that differ only in letter case, the width of letters or a final full stop.
pub(super) fn loose_spelling(name: &str) -> String {
    let name = name.trim_end_matches('.');
    let folded = || name.nfkc().flat_map(char::to_lowercase).collect();
    if name.is_ascii() { name.to_ascii_lowercase() } else { folded() }
}

fn is_invisible(letter: char) -> bool {
    (letter.is_control() && !matches!(letter, '\n' | '\t'))
        || matches!(letter, '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// In any letter case.
pub fn is_among(word: &str, words: &[&str]) -> bool {
    words.iter().any(|other| word.eq_ignore_ascii_case(other))
}

/// A finite number as programs write it.
pub(super) fn number(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|value: &f64| value.is_finite())
}

pub(super) fn forward_if(is_directed: bool) -> Direction {
    if is_directed { Direction::Forward } else { Direction::None }
}

/// A count that a file states. One too large for `usize` is past every limit.
pub(super) fn count_in(text: &str) -> Option<usize> {
    let digits = text.trim();
    let is_count = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_count.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// A white fill only hides the links behind a node, and is no colour of its own.
pub(super) fn is_white(color: &str) -> bool {
    is_among(color, &["white", "#ffffff"])
}
