//! The fields of a record: <https://graphviz.org/doc/info/shapes.html#record>.

use std::iter::Peekable;
use std::str::Chars;

use super::graph::DotAttributes;
use super::resolver::Resolver;
use crate::input::diagram::shown_text;
use crate::input::rich_text::read_html;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Align, Cell, Flow, TextStyle};

impl Resolver<'_, '_> {
    /// `None` if the braces of the label do not match.
    ///
    /// `html` has the attributes of the node, if each field is an HTML label.
    pub fn record(
        &mut self,
        label: &str,
        html: Option<&DotAttributes>,
        style: &TextStyle,
    ) -> Result<Option<Cell>> {
        if !is_balanced(label) {
            return Ok(None);
        }
        let flow = self.draft.network().constraints.flow;
        let is_row = !matches!(flow, Some(Flow::Right | Flow::Left));
        self.fields(&mut label.chars().peekable(), is_row, 0, html, style).map(Some)
    }

    /// Reads up to the closing brace. Each pair of braces turns rows into columns.
    fn fields(
        &mut self,
        letters: &mut Peekable<Chars>,
        is_row: bool,
        depth: usize,
        html: Option<&DotAttributes>,
        style: &TextStyle,
    ) -> Result<Cell> {
        limits::CELL_NESTING.check(depth)?;
        let mut fields = Vec::new();
        loop {
            self.draft.count_cells(1)?;
            let (text, port) =
                if html.is_some() { (html_field(letters), String::new()) } else { field(letters) };
            let label = match html {
                Some(node) => {
                    self.styled_html(read_html(&text, style.monospace), Align::Centre, node, style)?
                }
                None => self.escaped_label(&text, style)?,
            };
            let port =
                Some(shown_text(&mut self.draft, port.trim())?).filter(|port| !port.is_empty());
            let mark = letters.next();
            let is_filler = label.text.is_empty() && port.is_none();
            // Text beside a group is not valid. It becomes a field, so that it is not lost.
            if !is_filler || mark != Some('{') {
                fields.push(Cell { label, port, ..Cell::default() });
            }
            if mark == Some('{') {
                fields.push(self.fields(letters, !is_row, depth + 1, html, style)?);
                while letters.next_if(|letter| letter.is_whitespace()).is_some() {}
                if letters.next_if_eq(&'}').is_some() || letters.peek().is_none() {
                    break;
                }
                letters.next_if_eq(&'|');
            } else if mark != Some('|') {
                break;
            }
        }
        let rows = match <[Cell; 1]>::try_from(fields) {
            Ok([only]) => return Ok(only),
            Err(fields) if is_row => vec![fields],
            Err(fields) => fields.into_iter().map(|field| vec![field]).collect(),
        };
        Ok(Cell { rows, ..Cell::default() })
    }
}

/// The text of a field, with its escapes, and its port. Stops before a brace or a bar.
fn field(letters: &mut Peekable<Chars>) -> (String, String) {
    let (mut text, mut port, mut is_in_port) = (String::new(), String::new(), false);
    while let Some(letter) = letters.next_if(|letter| !matches!(letter, '{' | '|' | '}')) {
        match letter {
            '\\' if is_in_port => port.extend(letters.next()),
            '\\' => text.extend([letter].into_iter().chain(letters.next())),
            '<' if !is_in_port => is_in_port = true,
            '>' if is_in_port => is_in_port = false,
            _ if is_in_port => port.push(letter),
            ' ' | '\t' | '\n' if text.is_empty() || text.ends_with(' ') => {}
            ' ' | '\t' | '\n' => text.push(' '),
            _ => text.push(letter),
        }
    }
    if is_in_port {
        text.push('<');
        text.push_str(&std::mem::take(&mut port));
    }
    (text, port)
}

/// The same in an HTML label, whose angle brackets are tags.
fn html_field(letters: &mut Peekable<Chars>) -> String {
    let mut html = String::new();
    while let Some(letter) = letters.next_if(|letter| !matches!(letter, '{' | '|' | '}')) {
        let escaped = letters.next_if(|next| letter == '\\' && matches!(next, '{' | '|' | '}'));
        html.push(escaped.unwrap_or(letter));
    }
    html
}

fn is_balanced(label: &str) -> bool {
    let (mut depth, mut bytes) = (0isize, label.bytes());
    while let Some(byte) = bytes.next().filter(|_| depth >= 0) {
        match byte {
            b'\\' => _ = bytes.next(),
            b'{' => depth += 1,
            b'}' => depth -= 1,
            _ => {}
        }
    }
    depth == 0
}
