//! The text that Graphviz would show for a label.

use super::color::color;
use super::graph::DotAttributes;
use super::lexer::{DotId, replace_escapes};
use super::resolver::Resolver;
use crate::input::diagram::shown_label;
use crate::input::markup::unescaped;
use crate::input::rich_text::{HtmlText, Surroundings, read_html};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Align, Label, TextStyle};

/// What `\N`, `\G` and their like stand for.
pub(super) type EscapedNames<'a> = [(char, Option<DotId<'a>>)];

impl Resolver<'_, '_> {
    /// The text in the attribute `key`, unless it is blank.
    pub fn label_of(
        &mut self,
        attributes: &DotAttributes,
        key: &str,
        names: &EscapedNames,
    ) -> Result<Option<Label>> {
        let Some(value) = attributes.value(key) else { return Ok(None) };
        let style = self.text_style(attributes, matches!(key, "headlabel" | "taillabel"));
        let written = self.with_names(value, names)?;
        let label = if value.is_html() {
            self.styled_html(
                read_html(&written, style.monospace),
                Align::Centre,
                attributes,
                &style,
            )?
        } else {
            self.escaped_label(&written, &style)?
        };
        if !label.text.is_empty() || !value.is_html() {
            return Ok(Some(label).filter(|label| !label.text.is_empty()));
        }
        let is_on_line = key == "label" && names.iter().any(|&(letter, _)| letter == 'T');
        let blank = self.blank(&written, attributes, is_on_line).map(Box::new);
        Ok(blank.is_some().then_some(Label { style: TextStyle { blank, ..label.style }, ..label }))
    }

    /// A value with the names put in, and its other escapes left as they are.
    pub fn with_names(&mut self, value: DotId, names: &EscapedNames) -> Result<String> {
        let mut written = value.escaped();
        if value.is_html() {
            limits::FILE_ITEMS.check(written.matches('<').count())?;
        }
        if !written.contains('\\') {
            return Ok(written.into_owned());
        }
        if let Some((_, label)) = names.iter().find(|(letter, _)| *letter == 'L') {
            // The label may have escapes of its own.
            let label =
                label.filter(|label| !label.is_html()).map(DotId::escaped).unwrap_or_default();
            self.draft.count_bytes(written.matches("\\L").count().saturating_mul(label.len()))?;
            let mut spelt_out = String::new();
            replace_escapes(&written, &mut spelt_out, |letter| (letter == 'L').then_some(&*label));
            written = spelt_out.into();
        }
        if names.iter().any(|&(letter, _)| letter == 'T') {
            let mark = if self.graph.is_directed { "\\T->\\H" } else { "\\T--\\H" };
            let mut spelt_out = String::new();
            replace_escapes(&written, &mut spelt_out, |letter| (letter == 'E').then_some(mark));
            written = spelt_out.into();
        }
        let mut texts = Vec::new();
        for &(letter, name) in names.iter().filter(|(letter, _)| *letter != 'L') {
            let uses = written.matches(&format!("\\{letter}")).count();
            let Some(name) = name.filter(|_| uses > 0) else { continue };
            self.draft.count_bytes(uses.saturating_mul(name.bytes()))?;
            let text = if value.is_html() {
                html_escape::encode_text(&name.text()).into_owned()
            } else {
                name.escaped().into_owned()
            };
            texts.push((letter, text));
        }
        let mut text = String::new();
        replace_escapes(&written, &mut text, |letter| {
            let name = texts.iter().find(|(known, _)| *known == letter);
            name.map(|(_, name)| name.as_str()).or((letter == 'G').then_some(""))
        });
        Ok(text)
    }

    /// `\n`, `\l` and `\r` end a line and align it. Any other backslash is dropped.
    pub fn escaped_label(&mut self, written: &str, style: &TextStyle) -> Result<Label> {
        let (mut text, mut align) = (String::new(), Vec::new());
        let mut letters = written.chars();
        while let Some(letter) = letters.next() {
            let line = match (letter, if letter == '\\' { letters.next() } else { None }) {
                ('\n', _) | (_, Some('n')) => Align::Centre,
                (_, Some('l')) => Align::Left,
                (_, Some('r')) => Align::Right,
                (plain, None) | (_, Some(plain)) => {
                    text.push(plain);
                    continue;
                }
            };
            text.push('\n');
            align.push(line);
        }
        let text = unescaped(&text);
        let blank = &text[..text.len() - text.trim_start().len()];
        let align = &align[blank.matches('\n').count().min(align.len())..];
        // The spaces before a line that is set flush left are its indent.
        let start = match align.first() {
            Some(Align::Left) => blank.rfind('\n').map_or(0, |end| end + 1),
            _ => blank.len(),
        };
        shown_label(&mut self.draft, &text[start..], align.iter().copied(), style.clone())
    }

    /// `align` is for the lines that have none of their own.
    pub fn styled_html(
        &mut self,
        html: HtmlText,
        align: Align,
        attributes: &DotAttributes,
        outer: &TextStyle,
    ) -> Result<Label> {
        let scheme = attributes.text("colorscheme").unwrap_or_default();
        let color = &|name: &str| color(name, &scheme);
        html.label(
            &Surroundings { style: outer, align, points: self.font_size, color },
            &mut self.draft,
        )
    }
}
