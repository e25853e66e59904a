//! Diagram languages that are not read. As tables, they would give a wrong network.

use super::values::number;
use uncross_base::error::Error;

/// How many lines of a text are looked at.
const SAMPLE_LINES: usize = 200;
#[rustfmt::skip]
const OPENINGS: [(&str, &str); 8] = [
    ("@startuml", "PlantUML"), ("@startmindmap", "PlantUML"), ("@startwbs", "PlantUML"),
    ("@startchen", "PlantUML"), ("\\begin{tikz", "TikZ"), ("workspace {", "Structurizr"),
    ("blockdiag {", "blockdiag"), ("nwdiag {", "nwdiag"),
];

/// By the extension of a file, or the language of a code block.
pub(super) fn language_named(name: &str) -> Option<&'static str> {
    match name {
        "d2" => Some("D2"),
        "plantuml" | "puml" | "pu" | "iuml" | "wsd" => Some("PlantUML"),
        "tikz" => Some("TikZ"),
        "nomnoml" => Some("nomnoml"),
        _ => None,
    }
}

pub(super) fn refusal(language: &str) -> Error {
    Error::new(format!(
        "this looks like {language}, which is not read; write the diagram in DOT or Mermaid, or \
         say --as table if it is one"
    ))
}

pub(super) fn language_of(text: &str) -> Option<&'static str> {
    let lines =
        text.lines().take(SAMPLE_LINES).map(str::trim).filter(|line| !line.starts_with('#'));
    let opens = |&(opening, _): &(&str, _)| lines.clone().any(|line| line.starts_with(opening));
    if let Some((_, language)) = OPENINGS.into_iter().find(opens) {
        return Some(language);
    }
    let links: Vec<_> = lines.clone().filter_map(around_arrow).collect();
    let has_keyword = lines.clone().any(|line| {
        let key = line.split_once(": ").and_then(|(path, _)| path.rsplit('.').next());
        matches!(key, Some("direction" | "shape" | "fill")) || line.ends_with(": {")
    });
    // A colon in a name would turn up before an arrow too, or be rare.
    let has_text = |(_, to): &&(&str, &str)| {
        to.split_once(": ").is_some_and(|(_, text)| number(text).is_none())
    };
    let has_texts = 2 * links.iter().filter(has_text).count() >= links.len()
        && !links.iter().any(|(from, _)| from.contains(": "));
    (!links.is_empty() && (has_keyword || has_texts)).then_some("D2")
}

fn around_arrow(line: &str) -> Option<(&str, &str)> {
    let sides =
        [" -> ", " <-> ", " <- ", " -- "].into_iter().find_map(|arrow| line.split_once(arrow));
    sides.filter(|(from, _)| !from.contains([',', '\t', ';']))
}
