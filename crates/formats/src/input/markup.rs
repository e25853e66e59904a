//! The tags of labels that are written in HTML.

use std::borrow::Cow;

use super::values::number;
use uncross_model::Align;

/// Anything else in angle brackets, such as the `<T>` of `Vec<T>`, is text.
#[rustfmt::skip]
const TAGS: [&str; 48] = [
    "a", "b", "big", "body", "br", "center", "code", "del", "div", "em", "font", "h1", "h2", "h3",
    "h4", "h5", "h6", "head", "hr", "html", "i", "img", "ins", "li", "mark", "o", "ol", "p", "pre",
    "s", "small", "span", "strong", "sub", "sup", "table", "tbody", "td", "th", "thead", "tr", "u",
    "ul", "vr", "kbd", "samp", "strike", "tt",
];
/// Of a browser's ordinary text.
pub(super) const FONT_PIXELS: f64 = 16.0;

/// An ampersand that starts no known entity stays.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    html_escape::decode_html_entities(text)
}

/// A length of CSS.
pub(super) fn pixels(value: &str) -> Option<f64> {
    let absolute = [("px", 1.0), ("pt", 4.0 / 3.0), ("", 1.0)];
    let relative = [("rem", FONT_PIXELS), ("em", FONT_PIXELS), ("%", FONT_PIXELS / 100.0)];
    let mut units = absolute.into_iter().chain(relative);
    units.find_map(|(unit, pixels)| Some(number(value.strip_suffix(unit)?)? * pixels))
}

#[derive(Clone, Copy)]
pub(super) enum HtmlToken<'a> {
    Text(&'a str),
    Open(HtmlTag<'a>),
    Close(&'static str),
}

#[derive(Clone, Copy)]
pub(super) struct HtmlTag<'a> {
    /// In lower case.
    pub name: &'static str,
    attributes: &'a str,
}

impl<'a> HtmlTag<'a> {
    pub fn get(self, wanted: &str) -> Option<&'a str> {
        let mut rest = self.attributes;
        loop {
            let (before, after) = rest.split_once('=')?;
            let after = after.trim_start();
            let value;
            (value, rest) = match after.chars().next()? {
                quote @ ('"' | '\'') => after[1..].split_once(quote)?,
                _ => after.split_once(char::is_whitespace).unwrap_or((after, "")),
            };
            if before.split_whitespace().next_back()?.eq_ignore_ascii_case(wanted) {
                return Some(value);
            }
        }
    }

    pub fn align(self, attribute: &str) -> Option<Align> {
        alignment(self.get(attribute)?)
    }
}

pub(super) fn alignment(word: &str) -> Option<Align> {
    match word.to_ascii_lowercase().as_str() {
        "left" => Some(Align::Left),
        "right" => Some(Align::Right),
        "center" => Some(Align::Centre),
        _ => None,
    }
}

pub(super) fn html_tokens(mut rest: &str) -> impl Iterator<Item = HtmlToken<'_>> {
    std::iter::from_fn(move || {
        while let Some(comment) = rest.strip_prefix("<!--") {
            rest = comment.split_once("-->").map_or("", |(_, after)| after);
        }
        let first = rest.chars().next()?.len_utf8();
        let (piece, after) =
            rest.split_at(rest[first..].find('<').map_or(rest.len(), |at| at + first));
        let tag = piece.strip_prefix('<').and_then(|piece| tag(piece.split_once('>')?.0));
        rest = match (tag, piece.find('>')) {
            (Some(_), Some(end)) => &rest[end + 1..],
            _ => after,
        };
        Some(tag.unwrap_or(HtmlToken::Text(piece)))
    })
}

fn tag(inside: &str) -> Option<HtmlToken<'_>> {
    let named = inside.strip_prefix('/').unwrap_or(inside).trim_end_matches('/');
    let (name, attributes) = named.split_once(char::is_whitespace).unwrap_or((named, ""));
    let name = TAGS.into_iter().find(|known| known.eq_ignore_ascii_case(name))?;
    let closes = inside.starts_with('/') && name != "br";
    Some(if closes {
        HtmlToken::Close(name)
    } else {
        HtmlToken::Open(HtmlTag { name, attributes })
    })
}
