//! The text that Mermaid would show for a label.

use crate::input::diagram::shown_label;
use crate::input::draft::Draft;
use crate::input::markdown::emphasis_as_html;
use crate::input::markup::{read_html, unescaped};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Color, Label, TextStyle};

/// A text may have this many times the bytes of a name before its markup is read.
const MARKUP_FACTOR: usize = 10;
const ICON_PACKS: [&str; 6] = ["fa", "fab", "fak", "fal", "far", "fas"];

/// Without quotes, Markdown's marks, icons and HTML; with `#quot;` and `#9829;` read.
pub(super) fn label(draft: &mut Draft, written: &str, style: TextStyle) -> Result<Label> {
    limits::NAME_BYTES.check(written.len() / MARKUP_FACTOR)?;
    let text = inside(written.trim(), '"').unwrap_or(written);
    let text = match inside(text.trim(), '`') {
        Some(markdown) => {
            emphasis_as_html(&Vec::from_iter(markdown.lines().map(str::trim)).join("\n"))
        }
        None => text.to_owned(),
    };
    let html = with_entities(&text).replace("\\n", "<br>").replace('\n', "<br>");
    let html = without_icons(draft, &html);
    let html = read_html(&html, draft);
    let style = TextStyle {
        color: html.font.color.and_then(Color::from_css).or(style.color),
        bold: style.bold || html.font.bold,
        italic: style.italic || html.font.italic,
        ..style
    };
    shown_label(draft, &html.text, [], style)
}

/// A YAML string on one line, without its quotes.
pub(super) fn yaml_scalar(written: &str) -> String {
    let written = written.trim();
    let in_single = || inside(written, '\'').map(|text| text.replace("''", "'"));
    let in_double = inside(written, '"').map(|text| text.replace("\\\"", "\""));
    in_double.or_else(in_single).unwrap_or_else(|| written.to_owned())
}

fn inside(text: &str, mark: char) -> Option<&str> {
    text.strip_prefix(mark)?.strip_suffix(mark)
}

/// Mermaid writes HTML's entities with `#` for their ampersand.
fn with_entities(text: &str) -> String {
    let mut pieces = text.split('#');
    let mut html = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let name = piece.split_once(';').map_or("", |(name, _)| name);
        let is_entity = |mark: &&str| {
            let entity = format!("{mark}{name};");
            !name.contains('&') && unescaped(&entity) != entity
        };
        let mark = ["&", "&#"].into_iter().find(is_entity).filter(|_| !html.ends_with('&'));
        html.extend([mark.unwrap_or("#"), piece]);
    }
    html
}

fn without_icons(draft: &mut Draft, text: &str) -> String {
    let words = text.split(' ').map(|word| match word.split_once(":fa-") {
        Some((pack, rest)) if ICON_PACKS.contains(&pack) => {
            draft.not_drawn("icons");
            rest.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '-')
        }
        _ => word,
    });
    Vec::from_iter(words).join(" ")
}
