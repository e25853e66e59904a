//! The text that Mermaid would show for a label.

use crate::input::draft::Draft;
use crate::input::markdown::emphasis_as_html;
use crate::input::markup::unescaped;
use crate::input::rich_text::{Surroundings, read_html};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Align, Label, TextStyle};

/// A text may have this many times the bytes of a name before its markup is read.
const MARKUP_FACTOR: usize = 10;
const ICON_PACKS: [&str; 6] = ["fa", "fab", "fak", "fal", "far", "fas"];

/// Without quotes and icons, and with HTML for Markdown's marks and for `#quot;` and `#9829;`.
///
/// Any text in backticks is Markdown.
pub(super) fn as_html(draft: &mut Draft, written: &str, is_markdown: bool) -> Result<String> {
    limits::NAME_BYTES.check(written.len() / MARKUP_FACTOR)?;
    let text = inside(written.trim(), '"').unwrap_or(written);
    if text.matches("$$").nth(1).is_some() {
        draft.not_drawn("formulas between $$");
    }
    let text = match inside(text.trim(), '`').or(is_markdown.then_some(text)) {
        Some(markdown) => {
            emphasis_as_html(&Vec::from_iter(markdown.lines().map(str::trim)).join("\n"))
        }
        None => text.to_owned(),
    };
    let html = with_entities(&text).replace("\\n", "<br>").replace('\n', "<br>");
    Ok(without_icons(draft, &html))
}

pub(super) fn html_label(
    draft: &mut Draft,
    html: &str,
    style: &TextStyle,
    align: Align,
) -> Result<Label> {
    read_html(html, style.monospace).label(&Surroundings::in_browser(style, align), draft)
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
