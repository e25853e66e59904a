//! The words of an HTML label, each with the font that the tags around it give.

use std::collections::BTreeSet;

use super::diagram::{address, hundredths, is_monospace, shown_label, text_size};
use super::draft::Draft;
use super::markup::{FONT_PIXELS, HtmlTag, HtmlToken, alignment, html_tokens, pixels, unescaped};
use super::values::{cleaned, number};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Align, CellImage, Color, Label, Script, Span, TextStyle};

/// Tags nested deeper than this change nothing more.
const MOST_OPEN_TAGS: usize = 100;
/// Of `<font size>`, from 1 to 7.
const FONT_SIZES: [f64; 7] = [0.63, 0.82, 1.0, 1.13, 1.5, 2.0, 3.0];
const HEADING_SIZES: [f64; 6] = [2.0, 1.5, 1.17, 1.0, 0.83, 0.67];
/// Of `<big>`, and the inverse of that of `<small>`.
const SIZE_STEP: f64 = 1.2;

/// What the tags around a text say of it.
#[derive(Clone, Default, PartialEq)]
struct HtmlFont<'a> {
    /// Without a text. Its size is relative to the text around the tags.
    span: Span,
    /// The rest is as it is written, since its meaning depends on the format.
    color: Option<&'a str>,
    points: Option<f64>,
    href: Option<&'a str>,
    align: Option<Align>,
}

#[derive(Default)]
pub(super) struct HtmlText<'a> {
    /// Each line break is a piece of its own.
    pieces: Vec<(String, HtmlFont<'a>)>,
    /// The last `<img>`. Whoever can show it takes it out.
    image: Option<HtmlTag<'a>>,
    /// What the markup asks for that a label cannot hold.
    undrawn: BTreeSet<&'static str>,
}

/// What a format says of the text around the tags.
pub(super) struct Surroundings<'a> {
    pub style: &'a TextStyle,
    /// For the lines that have none of their own.
    pub align: Align,
    /// The size of ordinary text.
    pub points: f64,
    pub color: &'a dyn Fn(&str) -> Option<Color>,
}

impl<'a> Surroundings<'a> {
    pub fn in_browser(style: &'a TextStyle, align: Align) -> Self {
        Self { style, align, points: FONT_PIXELS, color: &Color::from_css }
    }
}

/// Line breaks and table rows become lines, and table cells words.
pub(super) fn read_html(html: &str, keeps_spaces: bool) -> HtmlText<'_> {
    let mut reader = HtmlReader::new(keeps_spaces);
    html_tokens(html).for_each(|token| reader.push(token));
    reader.take()
}

/// Gathers tokens into lines.
#[derive(Default)]
pub(super) struct HtmlReader<'a> {
    text: HtmlText<'a>,
    open: Vec<(&'static str, HtmlFont<'a>)>,
    /// Whether the text around the tags is monospace.
    keeps_spaces: bool,
    /// What stands before the next word, if one follows on this line.
    space: Option<(String, HtmlFont<'a>)>,
}

impl<'a> HtmlReader<'a> {
    pub fn new(keeps_spaces: bool) -> Self {
        Self { keeps_spaces, ..Self::default() }
    }

    pub fn push(&mut self, token: HtmlToken<'a>) {
        match token {
            HtmlToken::Text(text) => self.add_words(text),
            HtmlToken::Open(tag) => self.open(tag),
            HtmlToken::Close(name) => {
                self.separate(name);
                let opened = self.open.iter().rposition(|(open, _)| *open == name);
                self.open.truncate(opened.unwrap_or(self.open.len()));
            }
        }
    }

    /// The text since the last call. Open tags stay open.
    pub fn take(&mut self) -> HtmlText<'a> {
        self.end_line(None, false);
        std::mem::take(&mut self.text)
    }

    fn open(&mut self, tag: HtmlTag<'a>) {
        match tag.name {
            "br" => return self.end_line(tag.align("align"), false),
            "hr" => {
                self.text.pieces.pop_if(|(text, _)| text == "\n");
                return self.end_line(None, true);
            }
            "img" => {
                let earlier = self.text.image.replace(tag);
                return self.text.undrawn.extend(earlier.map(|_| "several images in one text"));
            }
            "table" => _ = self.text.undrawn.insert("tables outside DOT's nodes"),
            name => self.separate(name),
        }
        let mut font = self.font();
        font.heed(tag);
        let properties = tag.get("style").unwrap_or_default().split(';');
        for (key, value) in properties.filter_map(|property| property.split_once(':')) {
            if font.heed_css(key.trim(), value.trim()).is_none() {
                self.text.undrawn.insert("other CSS in a text");
            }
        }
        if self.open.len() < MOST_OPEN_TAGS {
            self.open.push((tag.name, font));
        }
        if tag.name == "li" {
            self.add_words("• ");
        }
    }

    fn font(&self) -> HtmlFont<'a> {
        self.open.last().map(|(_, font)| font.clone()).unwrap_or_default()
    }

    fn is_at_line_start(&self) -> bool {
        self.text.pieces.last().is_none_or(|(text, _)| text == "\n")
    }

    fn add_words(&mut self, mut text: &str) {
        let font = self.font();
        while !text.is_empty() {
            let (blank, rest) = text.split_at(text.len() - text.trim_ascii_start().len());
            let word;
            (word, text) =
                rest.split_at(rest.find(|c: char| c.is_ascii_whitespace()).unwrap_or(rest.len()));
            // Spaces around a line break only indent the markup.
            if (self.keeps_spaces || font.span.monospace)
                && !blank.is_empty()
                && !blank.contains('\n')
            {
                self.space.get_or_insert((String::new(), font.clone())).0 += blank;
            } else if !blank.is_empty() && !self.is_at_line_start() {
                self.space.get_or_insert((" ".into(), font.clone()));
            }
            if !word.is_empty() {
                if let Some((space, font)) = self.space.take() {
                    self.append(&space, &font);
                }
                self.append(&unescaped(word), &font);
            }
        }
    }

    fn append(&mut self, text: &str, font: &HtmlFont<'a>) {
        match self.text.pieces.last_mut() {
            Some((last, own)) if own == font && last != "\n" => last.push_str(text),
            _ => self.add_piece(text, font.clone()),
        }
    }

    /// A text with more pieces than a name has bytes is cut anyway, and then loses its fonts.
    fn add_piece(&mut self, text: &str, font: HtmlFont<'a>) {
        if self.text.pieces.len() <= limits::NAME_BYTES.most {
            self.text.pieces.push((text.to_owned(), font));
        }
    }

    fn separate(&mut self, tag: &str) {
        let is_block =
            matches!(tag, "tr" | "p" | "div" | "li" | "pre") || heading_size(tag).is_some();
        if self.is_at_line_start() {
            return;
        }
        if is_block {
            self.end_line(None, false);
        } else if matches!(tag, "td" | "th") {
            self.add_words(" ");
        }
    }

    fn end_line(&mut self, align: Option<Align>, rule: bool) {
        let last = self.text.pieces.last().filter(|_| !self.is_at_line_start());
        let align = align.or(last.and_then(|(_, font)| font.align));
        self.space = None;
        let span = Span { rule, ..Span::default() };
        self.add_piece("\n", HtmlFont { span, align, ..HtmlFont::default() });
    }
}

fn heading_size(tag: &str) -> Option<f64> {
    HEADING_SIZES.get(tag.strip_prefix('h')?.parse::<usize>().ok()?.checked_sub(1)?).copied()
}

impl<'a> HtmlFont<'a> {
    fn heed(&mut self, tag: HtmlTag<'a>) {
        let span = &mut self.span;
        let size = span.size.unwrap_or(1.0);
        match tag.name {
            "b" | "strong" | "th" => span.bold = true,
            "i" | "em" => span.italic = true,
            "u" | "ins" => span.underline = true,
            "o" => span.overline = true,
            "s" | "del" | "strike" => span.strike = true,
            "code" | "pre" | "tt" | "kbd" | "samp" => span.monospace = true,
            "sub" => span.script = Some(Script::Subscript),
            "sup" => span.script = Some(Script::Superscript),
            "big" => span.size = Some(size * SIZE_STEP),
            "small" => span.size = Some(size / SIZE_STEP),
            "a" => self.href = tag.get("href"),
            "p" | "div" => self.align = tag.align("align").or(self.align),
            "font" => {
                self.color = tag.get("color").or(self.color);
                self.points = tag.get("point-size").and_then(number).or(self.points);
                span.size = tag.get("size").and_then(numbered_size).or(span.size);
                let face = tag.get("face").unwrap_or_default().to_ascii_lowercase();
                span.monospace |= is_monospace(&face);
                span.bold |= face.contains("bold");
                span.italic |= face.contains("italic") || face.contains("oblique");
            }
            name if heading_size(name).is_some() => {
                (span.bold, span.size) = (true, heading_size(name))
            }
            _ => {}
        }
    }

    /// `None` for a property that is not drawn.
    fn heed_css(&mut self, key: &str, value: &'a str) -> Option<()> {
        let span = &mut self.span;
        match key {
            "color" => self.color = Some(value),
            "font-size" => span.size = Some(pixels(value)? / FONT_PIXELS),
            "font-weight" => span.bold = value.starts_with("bold") || number(value) >= Some(600.0),
            "font-style" => span.italic = value != "normal",
            "font-family" => span.monospace = is_monospace(value),
            "text-align" => self.align = alignment(value),
            "text-decoration" => {
                span.underline |= value.contains("underline");
                span.overline |= value.contains("overline");
                span.strike |= value.contains("line-through");
            }
            _ => return None,
        }
        Some(())
    }

    fn span(self, text: &str, around: &Surroundings, draft: &mut Draft) -> Span {
        let color = self.color.and_then(|name| {
            (around.color)(name).or_else(|| {
                draft.not_drawn(&format!("the unknown colour {name}"));
                None
            })
        });
        let stated = self.points.map(|points| points / around.points);
        let size = (stated.is_some() || self.span.size.is_some()).then(|| {
            let size = stated.or(around.style.size).unwrap_or(1.0) * self.span.size.unwrap_or(1.0);
            text_size(size).unwrap_or(1.0)
        });
        let href = self.href.and_then(|href| address(draft, &unescaped(href)));
        let underline = self.span.underline || href.is_some();
        Span { text: cleaned(text).into_owned(), color, size, href, underline, ..self.span }
    }
}

/// `<font size>` is from 1 to 7, or with a sign a step from 3.
fn numbered_size(text: &str) -> Option<f64> {
    let size = number(text)? + if text.starts_with(['+', '-']) { 3.0 } else { 0.0 };
    Some(FONT_SIZES[size.clamp(1.0, 7.0) as usize - 1])
}

impl HtmlText<'_> {
    pub fn take_image(&mut self) -> Option<CellImage> {
        let tag = self.image.take()?;
        let side =
            |key| tag.get(key).and_then(pixels).map_or(0.0, |it| image_side(it / FONT_PIXELS));
        let name = cleaned(&unescaped(tag.get("src")?)).into_owned();
        Some(CellImage { name, size: ["width", "height"].map(side) })
    }

    /// Without empty lines at its ends. The draft is told of what a label cannot hold.
    pub fn label(self, around: &Surroundings, draft: &mut Draft) -> Result<Label> {
        self.undrawn.iter().for_each(|what| draft.not_drawn(what));
        if self.image.is_some() {
            draft.not_drawn("images outside nodes");
        }
        let mut pieces = self.pieces;
        let first =
            pieces.iter().position(|(text, _)| !text.trim().is_empty()).unwrap_or(pieces.len());
        pieces.drain(
            ..pieces[..first].iter().rposition(|(text, _)| text == "\n").map_or(0, |at| at + 1),
        );
        let breaks = pieces.iter().filter(|(text, _)| text == "\n");
        let align = Vec::from_iter(breaks.map(|(_, font)| font.align.unwrap_or(around.align)));

        let mut spans =
            Vec::from_iter(pieces.into_iter().map(|(text, font)| font.span(&text, around, draft)));
        while spans.pop_if(|span| span.text.trim().is_empty()).is_some() {}
        if let Some(last) = spans.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        let text: String = spans.iter().map(|span| &*span.text).collect();
        let mut label = shown_label(draft, &text, align, with_spans(around.style, spans))?;
        if label.text != text {
            label.style.spans.clear();
        }
        let hrefs =
            label.style.spans.iter().flat_map(|span| &span.href).map(|href| href.as_str().len());
        draft
            .count_bytes(label.style.spans.len() * size_of::<Span>() + hrefs.sum::<usize>())
            .map(|()| label)
    }
}

/// In font sizes.
pub(super) fn image_side(length: f64) -> f64 {
    hundredths(length.clamp(0.0, 100.0))
}

/// What all the words have in common goes into the style itself, so that most texts need no spans.
fn with_spans(outer: &TextStyle, mut spans: Vec<Span>) -> TextStyle {
    let words = || spans.iter().filter(|span| !span.text.trim().is_empty());
    let first = words().next().cloned().unwrap_or_default();
    let size = first.size.filter(|_| words().all(|span| span.size == first.size));
    let style = TextStyle {
        color: first
            .color
            .filter(|_| words().all(|span| span.color == first.color))
            .or(outer.color),
        size: size.map_or(outer.size, text_size),
        bold: outer.bold || words().all(|span| span.bold),
        italic: outer.italic || words().all(|span| span.italic),
        monospace: outer.monospace || words().all(|span| span.monospace),
        ..TextStyle::default()
    };
    for span in &mut spans {
        span.color.take_if(|color| Some(*color) == style.color);
        span.size.take_if(|size| *size == style.size.unwrap_or(1.0));
        span.bold &= !style.bold;
        span.italic &= !style.italic;
        span.monospace &= !style.monospace;
    }
    let look = |span: &Span| Span { text: String::new(), href: span.href.clone(), ..*span };
    spans.dedup_by(|next, last| {
        let is_alike = look(next) == look(last) && !next.rule;
        last.text.extend(is_alike.then_some(&*next.text));
        is_alike
    });
    let is_plain = spans.iter().all(|span| look(span) == Span::default());
    TextStyle { spans: if is_plain { Vec::new() } else { spans }, ..style }
}
