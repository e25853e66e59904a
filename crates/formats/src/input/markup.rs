//! The text of labels that are written in HTML.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::draft::Draft;
use uncross_model::Align;

/// Anything else in angle brackets, such as the `<T>` of `Vec<T>`, is text.
#[rustfmt::skip]
const TAGS: [&str; 44] = [
    "a", "b", "big", "body", "br", "center", "code", "del", "div", "em", "font", "h1", "h2", "h3",
    "h4", "h5", "h6", "head", "hr", "html", "i", "img", "ins", "li", "mark", "o", "ol", "p", "pre",
    "s", "small", "span", "strong", "sub", "sup", "table", "tbody", "td", "th", "thead", "tr", "u",
    "ul", "vr",
];
/// Fonts nested deeper than this change nothing more.
const MOST_OPEN_FONTS: usize = 100;

/// An ampersand that starts no known entity stays.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    html_escape::decode_html_entities(text)
}

/// Without tags. Line breaks and table rows become lines, and table cells words. The draft is told
/// of what a label cannot hold.
pub(super) fn read_html<'a>(html: &'a str, draft: &mut Draft) -> HtmlText<'a> {
    let mut reader = HtmlReader::default();
    html_tokens(html).for_each(|token| reader.push(token));
    reader.undrawn.iter().for_each(|what| draft.not_drawn(what));
    reader.take()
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
        match self.get(attribute)?.to_ascii_lowercase().as_str() {
            "left" => Some(Align::Left),
            "right" => Some(Align::Right),
            "center" => Some(Align::Centre),
            _ => None,
        }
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

/// What the tags around a text say of it, with values as they are written.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct HtmlFont<'a> {
    pub bold: bool,
    pub italic: bool,
    pub color: Option<&'a str>,
    pub points: Option<&'a str>,
}

pub(super) struct HtmlText<'a> {
    pub text: String,
    /// Of each line, where its `<br>` says.
    pub align: Vec<Option<Align>>,
    /// What all its words have in common.
    pub font: HtmlFont<'a>,
}

/// Gathers tokens into lines.
#[derive(Default)]
pub(super) struct HtmlReader<'a> {
    lines: Vec<(String, Option<Align>)>,
    line: String,
    open_fonts: Vec<HtmlFont<'a>>,
    common_font: Option<HtmlFont<'a>>,
    /// What the markup asks for that a label cannot hold.
    pub undrawn: BTreeSet<&'static str>,
}

impl<'a> HtmlReader<'a> {
    pub fn push(&mut self, token: HtmlToken<'a>) {
        match token {
            HtmlToken::Text(text) => self.add_words(text),
            HtmlToken::Open(tag) => self.open(tag),
            HtmlToken::Close("b" | "strong" | "i" | "em" | "font") => _ = self.open_fonts.pop(),
            HtmlToken::Close(name) => self.separate(name),
        }
    }

    /// The text since the last call, without empty lines at its ends. Open fonts stay open.
    pub fn take(&mut self) -> HtmlText<'a> {
        self.end_line(None);
        let lines = std::mem::take(&mut self.lines);
        let is_filled = |(line, _): &(String, _)| !line.trim().is_empty();
        let end = lines.iter().rposition(is_filled).map_or(0, |last| last + 1);
        let lines = &lines[lines.iter().position(is_filled).unwrap_or(0)..end];
        HtmlText {
            text: Vec::from_iter(lines.iter().map(|(line, _)| line.as_str())).join("\n"),
            align: lines.iter().map(|(_, align)| *align).collect(),
            font: self.common_font.take().unwrap_or_default(),
        }
    }

    fn open(&mut self, tag: HtmlTag<'a>) {
        let mut font = self.font();
        match tag.name {
            "b" | "strong" => font.bold = true,
            "i" | "em" => font.italic = true,
            "font" => {
                font.color = tag.get("color").or(font.color);
                font.points = tag.get("point-size").or(font.points);
            }
            "br" => return self.end_line(tag.align("align")),
            name => {
                self.undrawn.extend(undrawn_feature(tag));
                return self.separate(name);
            }
        }
        if self.open_fonts.len() < MOST_OPEN_FONTS {
            self.open_fonts.push(font);
        }
    }

    fn font(&self) -> HtmlFont<'a> {
        self.open_fonts.last().copied().unwrap_or_default()
    }

    fn add_words(&mut self, text: &str) {
        self.line.push_str(text);
        if text.trim().is_empty() {
            return;
        }
        let font = self.font();
        let common = self.common_font.get_or_insert(font);
        if *common != font {
            common.bold &= font.bold;
            common.italic &= font.italic;
            common.color = common.color.filter(|_| common.color == font.color);
            common.points = common.points.filter(|_| common.points == font.points);
            self.undrawn.insert("several fonts in one text");
        }
    }

    fn separate(&mut self, tag: &str) {
        let is_block = matches!(tag, "tr" | "p" | "div" | "li" | "hr" | "pre")
            || matches!(tag.as_bytes(), [b'h', b'1'..=b'6']);
        if is_block && self.line.trim().is_empty() {
            self.line.clear();
        } else if is_block {
            self.end_line(None);
        } else if matches!(tag, "td" | "th") {
            self.line.push(' ');
        }
    }

    fn end_line(&mut self, align: Option<Align>) {
        let words = Vec::from_iter(self.line.split_ascii_whitespace()).join(" ");
        self.lines.push((unescaped(&words).into_owned(), align));
        self.line.clear();
    }
}

fn undrawn_feature(tag: HtmlTag) -> Option<&'static str> {
    Some(match tag.name {
        "img" => "images",
        "a" => "href",
        "u" | "o" | "s" | "ins" | "del" => "lines under, over or through text",
        "sub" | "sup" => "subscripts and superscripts",
        "table" => "tables outside nodes",
        "hr" | "vr" => "<hr> and <vr>",
        _ => tag.get("style").map(|_| "CSS in a text")?,
    })
}
