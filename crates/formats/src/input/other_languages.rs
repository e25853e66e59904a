//! Diagram languages and network formats that are not read. As tables, they would give a wrong
//! network.

use super::values::number;
use uncross_base::error::{Error, Result};

/// How many lines of a text are looked at.
const SAMPLE_LINES: usize = 200;
#[rustfmt::skip]
const OPENINGS: [(&str, &str); 8] = [
    ("@startuml", "PlantUML"), ("@startmindmap", "PlantUML"), ("@startwbs", "PlantUML"),
    ("@startchen", "PlantUML"), ("\\begin{tikz", "TikZ"), ("workspace {", "Structurizr"),
    ("blockdiag {", "blockdiag"), ("nwdiag {", "nwdiag"),
];

/// Each with its extensions, and with how one of its lines may start, in lower case.
const NETWORK_FORMATS: [(&str, &[&str], &[&str]); 13] = [
    ("NEXUS", &["nex", "nexus"], &["#nexus"]),
    ("UCINET's DL", &["dl"], &["dl n=", "dl n =", "dl nr=", "dl nr =", "format = fullmatrix"]),
    ("NetDraw's VNA", &["vna"], &["*node data", "*tie data"]),
    ("GDF", &["gdf"], &["nodedef>"]),
    ("LEDA", &["gw", "leda"], &["leda.graph"]),
    ("DIMACS", &["col", "clq", "dimacs", "gr"], &["p edge ", "p col ", "p sp ", "p max ", "p tw "]),
    ("Tulip", &["tlp"], &["(tlp "]),
    ("Turtle", &["ttl", "n3"], &["@prefix "]),
    ("OBO", &["obo"], &["format-version: "]),
    ("the Trivial Graph Format", &["tgf"], &[]),
    ("LGL", &["lgl"], &[]),
    ("METIS", &["metis"], &[]),
    ("YAML", &["yaml", "yml"], &[]),
];
/// How far down such a line may be. Further on, it could be a row of a table.
const OPENING_LINES: usize = 3;

pub(super) fn refuse_other_networks(extension: &str, text: &str) -> Result<()> {
    // DIMACS starts its comments with a `c`.
    let lines = text.lines().take(SAMPLE_LINES).map(str::trim);
    let lines = lines.filter(|line| !matches!(line.as_bytes(), [] | [b'c'] | [b'c', b' ', ..]));
    let lines: Vec<_> = lines.take(OPENING_LINES).map(str::to_ascii_lowercase).collect();
    let opens = |opening: &&str| lines.iter().any(|line| line.starts_with(opening));
    let found = NETWORK_FORMATS.into_iter().find(|(_, extensions, openings)| {
        extensions.contains(&extension) || openings.iter().any(opens)
    });
    let tuples = || {
        is_in_brackets(text).then_some("a list of tuples or a Newick tree without its semicolon")
    };
    let Some(name) = found.map(|(name, ..)| name).or_else(tuples) else { return Ok(()) };
    Err(Error::new(format!(
        "this looks like {name}, which is not read; save the network as GraphML or as an edge \
         list, or say --as table if it is one"
    )))
}

/// Whether each line is one pair of brackets around a comma, as in `(1, 2),` or `[(1, 2), (2, 3)]`.
/// Names in brackets, as in `(0, 1);(1, 1)`, close them before the end of the line.
fn is_in_brackets(text: &str) -> bool {
    let is_one_group = |line: &str| {
        let mut depths = line.bytes().scan(0, |depth: &mut isize, byte| {
            *depth += isize::from(b"([".contains(&byte)) - isize::from(b")]".contains(&byte));
            Some(*depth)
        });
        (line.starts_with('(') || line.starts_with("[("))
            && line.contains(',')
            && depths.position(|depth| depth == 0) == Some(line.len() - 1)
    };
    let lines = text.lines().map(|line| line.trim().trim_end_matches(','));
    let mut lines =
        lines.filter(|line| !["", "[", "]"].contains(line)).take(SAMPLE_LINES).peekable();
    lines.peek().is_some() && lines.all(is_one_group)
}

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
