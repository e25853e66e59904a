//! The cells of a class or an entity: its name, and under that its members or its attributes.

use html_escape::encode_text;

use super::diagram::MermaidDiagram;
use super::text::{as_html, html_label};
use uncross_base::error::Result;
use uncross_model::{Align, Cell, TextStyle};

/// A compartment with more members has several texts, so that none is past the limit of one.
const MEMBERS_PER_TEXT: usize = 40;
/// These bound the search for the tilde that ends a generic type.
const LONGEST_GENERIC: usize = 500;
const MOST_TILDES: usize = 20;

/// Its texts are as they are written.
#[derive(Default)]
pub(super) struct Compartments<'a> {
    /// Of a class, with its tildes.
    pub generic: &'a str,
    /// The annotations, attributes and methods of a class.
    pub members: Vec<&'a str>,
    /// The type, name, keys and comment of each attribute of an entity.
    pub columns: Vec<[&'a str; 4]>,
}

impl MermaidDiagram<'_> {
    /// `name` is HTML. `None` if there is nothing but the name.
    pub fn cells(
        &mut self,
        name: &str,
        parts: &Compartments,
        style: &TextStyle,
    ) -> Result<Option<Cell>> {
        let (mut heading, mut attributes, mut methods) = (String::new(), Vec::new(), Vec::new());
        for member in &parts.members {
            match member.strip_prefix("<<").and_then(|it| it.strip_suffix(">>")) {
                Some(annotation) => heading += &format!("«{}»<br>", encode_text(annotation.trim())),
                None => {
                    let (html, is_method) = self.member(member)?;
                    if is_method { &mut methods } else { &mut attributes }.push(html);
                }
            }
        }
        let mut rows = vec![vec![self.cell(&(heading + name), style, Align::Centre)?]];
        for members in [attributes, methods].into_iter().filter(|members| !members.is_empty()) {
            let texts = members.chunks(MEMBERS_PER_TEXT).map(|lines| {
                Ok(vec![self.cell(&lines.join("<br>"), style, Align::Left)?.without_outline()])
            });
            rows.push(vec![Cell { rows: texts.collect::<Result<_>>()?, ..Cell::default() }]);
        }
        let is_used = |&column: &usize| parts.columns.iter().any(|row| !row[column].is_empty());
        let columns = Vec::from_iter((0..4).filter(is_used));
        rows[0][0].extra_span[0] = columns.len().saturating_sub(1) as u16;
        for [kind, name, keys, comment] in &parts.columns {
            let keys =
                Vec::from_iter(keys.split(',').map(str::trim)).join(", ").to_ascii_uppercase();
            let [kind, name] = [kind, name].map(|word| with_angle_brackets(&encode_text(word)));
            let texts = [kind, name, keys, as_html(&mut self.draft, comment, false)?];
            let cells = columns.iter().map(|&column| self.cell(&texts[column], style, Align::Left));
            rows.push(cells.collect::<Result<_>>()?);
        }
        Ok((parts.members.len() + parts.columns.len() > 0)
            .then(|| Cell { rows, ..Cell::default() }))
    }

    fn cell(&mut self, html: &str, style: &TextStyle, align: Align) -> Result<Cell> {
        Ok(Cell { label: html_label(&mut self.draft, html, style, align)?, ..Cell::default() })
    }

    /// Its HTML, and whether it is a method. As in UML, a static member (`$`) is underlined and an
    /// abstract one (`*`) is in italics.
    fn member(&mut self, written: &str) -> Result<(String, bool)> {
        let method = written.rsplit_once(')').filter(|(call, _)| call.contains('('));
        let rest = method.map_or(written, |(_, rest)| rest);
        let leading = rest.strip_prefix(['$', '*']).filter(|_| method.is_some());
        let (mark, rest) = match (leading, rest.strip_suffix(['$', '*'])) {
            (Some(after), _) => (&rest[..1], after),
            (None, Some(before)) => (&rest[before.len()..], before),
            (None, None) => ("", rest),
        };
        let text = match (method, rest.trim().trim_start_matches(':').trim_start()) {
            (None, _) => rest.to_owned(),
            (Some((call, _)), "") => format!("{call})"),
            (Some((call, _)), result) => format!("{call}) : {result}"),
        };
        // The `<B>` of `Pair<A, B>` or `List<B>` is no tag.
        let mut pieces = text.split('<');
        let first = pieces.next().unwrap_or_default().to_owned();
        let text = pieces.fold(first, |text, piece| {
            text + if piece.starts_with(char::is_uppercase) { "&lt;" } else { "<" } + piece
        });
        let html = as_html(&mut self.draft, &with_angle_brackets(&text), false)?;
        let html = match mark {
            "$" => format!("<u>{html}</u>"),
            "*" => format!("<i>{html}</i>"),
            _ => html,
        };
        Ok((html, method.is_some()))
    }
}

/// The bytes of the type arguments that a text starts with, such as `~K, List~V~~`, or else 0.
pub(super) fn generic_length(text: &str) -> usize {
    let text = &text[..text.floor_char_boundary(LONGEST_GENERIC)];
    let Some(line) = text.strip_prefix('~').and_then(|rest| rest.lines().next()) else { return 0 };
    let mut depth = 1;
    let end = line.match_indices('~').take(MOST_TILDES).map(|(at, _)| at).find(|&at| {
        depth += if opens_generic(&line[at + 1..]) { 1 } else { -1 };
        depth == 0
    });
    end.or(line.find('~')).map_or(0, |end| end + 2)
}

fn opens_generic(after_tilde: &str) -> bool {
    after_tilde.starts_with(|letter: char| letter.is_alphanumeric() || "_?".contains(letter))
}

/// `List~int~` as the HTML of `List<int>`. A tilde before any word marks a member of the package.
pub(super) fn with_angle_brackets(mut text: &str) -> String {
    let mut html = String::new();
    while let Some(at) = text.find('~') {
        html += &text[..at];
        let length = if html.is_empty() { 0 } else { generic_length(&text[at..]) };
        let (generic, rest) = text[at..].split_at(length.max(1));
        let count = generic.matches('~').count();
        for (turn, piece) in generic.split('~').enumerate().skip(1) {
            let opens = turn == 1 || turn < count && opens_generic(piece);
            html.extend([
                if count == 1 {
                    "~"
                } else if opens {
                    "&lt;"
                } else {
                    "&gt;"
                },
                piece,
            ]);
        }
        text = rest;
    }
    html + text
}
