//! The phrase to fold, and what counts as a letter in it.

use std::borrow::Cow;

use anstyle_parse::{DefaultCharAccumulator, Parser, Perform};
use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use uncross_base::error::{Error, Result};

/// A text with at least one letter.
///
/// Letters of any script count, whatever their case. Everything else is skipped, including the
/// accents and vowel signs that Unicode cannot compose with their letter. A terminal's escape
/// sequences, such as colour codes, are removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    /// Composed (NFC), so that `é` is one letter however it was typed.
    pub text: String,
}

impl Phrase {
    /// Fails if the text has no letter.
    pub fn new(text: &str) -> Result<Self> {
        let text: String = without_escapes(text).nfc().collect();
        if letters(&text).next().is_none() {
            return Err(Error::new("the phrase has no letters"));
        }
        Ok(Self { text })
    }

    pub fn letter_count(&self) -> usize {
        letters(&self.text).count()
    }
}

/// The text as a terminal would print it, without colour codes and other escape sequences.
pub fn without_escapes(text: &str) -> Cow<'_, str> {
    struct Printed(String);
    impl Perform for Printed {
        fn print(&mut self, character: char) {
            self.0.push(character);
        }
        fn execute(&mut self, control: u8) {
            self.0.extend(Some(char::from(control)).filter(|control| control.is_whitespace()));
        }
    }
    if !text.contains('\x1b') {
        return text.into();
    }
    let (mut parser, mut printed) =
        (Parser::<DefaultCharAccumulator>::new(), Printed(String::new()));
    text.bytes().for_each(|byte| parser.advance(&mut printed, byte));
    printed.0.into()
}

/// The letters of a text, as they stand in a grid.
pub fn letters(text: &str) -> impl Iterator<Item = char> + '_ {
    text.chars().filter_map(grid_letter)
}

/// The capital of a letter, or the letter itself where that would take two cells (`ß`). `None`
/// for all but letters.
pub fn grid_letter(character: char) -> Option<char> {
    if character.is_ascii() {
        return character.is_ascii_alphabetic().then(|| character.to_ascii_uppercase());
    }
    // `is_alphabetic` would also take vowel signs, Roman numerals and circled letters.
    if character.general_category_group() != GeneralCategoryGroup::Letter {
        return None;
    }
    let mut capitals = character.to_uppercase();
    if capitals.len() == 1 { capitals.next() } else { Some(character) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(text: &str) -> String {
        letters(&Phrase::new(text).unwrap().text).collect()
    }

    #[test]
    fn case_and_composition_do_not_matter() {
        assert_eq!(spelled("E\u{301}t\u{e9}!"), "ÉTÉ");
        assert_eq!(spelled("Σοφός"), "ΣΟΦΌΣ");
        assert_eq!(spelled("\u{1112}\u{1161}\u{11ab}"), "한");
    }

    #[test]
    fn escape_sequences_are_removed() {
        for text in [
            "\x1b[1;32mZoë\x1b[0m\nis",
            "\x1b[38:2::255:0:0mZoë\x1b(B\x1b[m\x1b[K\nis",
            "\x1b]8;;https://example.com\x1b\\Zoë\x1b]8;;\x1b\\\nis",
            "\x1b]0;title\x07\x1b[?25lZoë\n\x1bMis",
        ] {
            assert_eq!(Phrase::new(text).unwrap().text, "Zoë\nis", "{text:?}");
        }
        assert!(Phrase::new("\x1b[0m").is_err());
    }

    #[test]
    fn a_letter_never_becomes_two() {
        assert_eq!(spelled("Maße ﬁx"), "MAßEﬁX");
    }

    #[test]
    fn marks_and_numerals_are_not_letters() {
        assert_eq!(spelled("हिंदी"), "हद");
        for text in ["", " 12?", "Ⅷ ⓐ \u{93f}"] {
            assert_eq!(Phrase::new(text).unwrap_err().to_string(), "the phrase has no letters");
        }
    }
}
