//! Mermaid's flowcharts and state diagrams: <https://mermaid.js.org/syntax/flowchart.html>.

mod css;
mod diagram;
mod finish;
mod flowchart;
mod link;
mod settings;
mod shapes;
mod state;
mod text;
mod yaml;

use std::ops::Range;

use self::diagram::{DiagramKind, MermaidDiagram, flow};

use super::cursor::Cursor;
use super::draft::{Draft, Drafts};
use super::values::is_among;
use uncross_base::error::{Error, Result};
use uncross_base::wording::quoted;

const FLOWCHARTS: [&str; 6] =
    ["flowchart", "flowchart-elk", "flowchart-v2", "graph", "swimlane", "swimlane-beta"];
const STATE_DIAGRAMS: [&str; 2] = ["stateDiagram", "stateDiagram-v2"];
/// The kinds whose names no table starts with.
#[rustfmt::skip]
const OTHER_KINDS: [&str; 20] = [
    "sequenceDiagram", "classDiagram", "classDiagram-v2", "erDiagram", "requirementDiagram",
    "gitGraph", "gantt", "mindmap", "quadrantChart", "C4Context", "C4Container", "C4Component",
    "C4Dynamic", "C4Deployment", "architecture-beta", "block-beta", "packet-beta", "sankey-beta",
    "xychart-beta", "zenuml",
];

/// `blocks` are the code blocks of a Markdown document, if the text is from one.
///
/// A document gives its flowcharts, or its state diagrams if it has no flowchart.
pub(super) fn read(text: &str, blocks: &[Range<usize>]) -> Result<Vec<Draft>> {
    let cursor_in = |block: &Range<usize>| {
        let mut cursor = Cursor::new(&text[..block.end]);
        cursor.take(block.start);
        cursor
    };
    let mut cursors: Vec<Cursor> = blocks.iter().map(cursor_in).collect();
    if blocks.is_empty() {
        cursors.push(Cursor::new(text));
    }
    let has = |kinds: &&[&str]| cursors.iter().any(|&cursor| is_among(kind_at(cursor), kinds));
    let kinds = [&FLOWCHARTS[..], &STATE_DIAGRAMS].into_iter().find(has);
    let kinds = kinds.ok_or_else(|| refusal(cursors[0]))?;
    let (wanted, others): (Vec<_>, Vec<_>) =
        cursors.into_iter().partition(|&cursor| is_among(kind_at(cursor), kinds));
    let mut drafts = Drafts::default();
    let mut mentions = 0;
    for mut cursor in wanted {
        while !past_comments(cursor).rest.is_empty() {
            let mut diagram = MermaidDiagram { cursor, mentions, ..MermaidDiagram::default() };
            diagram.read().map_err(|error| diagram.cursor.locate(error))?;
            (cursor, mentions) = (diagram.cursor, diagram.mentions);
            drafts.push(diagram.finish().map_err(|error| cursor.locate(error))?)?;
        }
    }
    let mut drafts = drafts.finish()?;
    others.iter().for_each(|&other| drafts[0].warn_once("other diagram", || left_out(other)));
    Ok(drafts)
}

/// Whether a text opens as a Mermaid diagram of any kind.
pub(super) fn opens_diagram(text: &str) -> bool {
    let line = past_preamble(Cursor::new(text)).take_while(|letter| letter != '\n').trim_end();
    match line.split_once(' ') {
        Some((kind, direction)) => FLOWCHARTS.contains(&kind) && flow(direction).is_some(),
        None => {
            line == "swimlane-beta" || STATE_DIAGRAMS.contains(&line) || OTHER_KINDS.contains(&line)
        }
    }
}

impl MermaidDiagram<'_> {
    fn read(&mut self) -> Result<()> {
        let kind = kind_at(self.cursor);
        let is_flowchart = is_among(kind, &FLOWCHARTS);
        if !is_flowchart && !is_among(kind, &STATE_DIAGRAMS) {
            return Err(refusal(self.cursor));
        }
        self.kind = if is_flowchart { DiagramKind::Flowchart } else { DiagramKind::State };
        self.draft.network().style.has_lanes = is_among(kind, &["swimlane", "swimlane-beta"]);
        self.preamble()?;
        self.cursor.take(kind.len());
        if is_flowchart { self.flowchart() } else { self.state_diagram() }
    }

    fn preamble(&mut self) -> Result<()> {
        let start = self.cursor;
        front_matter(&mut past_comments(start)).map_or(Ok(()), |yaml| self.front_matter(yaml))?;
        self.cursor = past_preamble(start);
        self.directives(self.cursor.since(start));
        Ok(())
    }

    /// Moves to the next statement, unless the text ends or another diagram starts.
    fn has_statement(&mut self) -> bool {
        let start = self.cursor;
        self.cursor = past_comments(start);
        let mut ahead = self.cursor;
        let word = ahead.take_while(|letter| letter.is_ascii_alphanumeric() || letter == '-');
        let after = ahead.rest.trim_start_matches(' ');
        let is_heading = (is_among(word, &FLOWCHARTS) || is_among(word, &STATE_DIAGRAMS))
            && ahead.rest.starts_with([' ', '\n', ';'])
            && !after.starts_with(['-', '=', '&', ':', '[', '(', '{']);
        if is_heading || front_matter(&mut { self.cursor }).is_some() {
            return false;
        }
        self.directives(self.cursor.since(start));
        !self.cursor.rest.is_empty()
    }
}

fn kind_at(cursor: Cursor<'_>) -> &str {
    past_preamble(cursor).take_while(|letter| letter.is_ascii_alphanumeric() || letter == '-')
}

fn refusal(cursor: Cursor) -> Error {
    past_preamble(cursor)
        .expected("flowchart, graph or stateDiagram, as other diagrams are not read")
}

fn left_out(cursor: Cursor) -> String {
    let (line, kind) = (past_preamble(cursor).line(), kind_at(cursor));
    if is_among(kind, &STATE_DIAGRAMS) {
        format!("line {line}: left out a state diagram; to draw it, save it in a file of its own")
    } else {
        format!("line {line}: left out a diagram of the kind {}", quoted(kind))
    }
}

fn past_preamble(cursor: Cursor) -> Cursor {
    let mut cursor = past_comments(cursor);
    front_matter(&mut cursor);
    past_comments(cursor)
}

/// Passes over the YAML between two lines of `---`.
fn front_matter<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let mut ahead = *cursor;
    ahead.eat("---").then_some(())?;
    ahead.take_while(|letter| letter == ' ');
    ahead.eat("\n").then_some(())?;
    let start = ahead;
    loop {
        let matter = ahead.since(start);
        if ahead.take_until("\n")?.trim() == "---" {
            *cursor = ahead;
            return Some(matter);
        }
    }
}

/// Past blanks, semicolons, `%%` comments and `%%{ }%%` directives.
fn past_comments(mut cursor: Cursor) -> Cursor {
    loop {
        cursor.take_while(|letter| letter.is_whitespace() || letter == ';');
        if cursor.rest.starts_with("%%{") {
            if cursor.take_until("}%%").is_none() {
                return cursor;
            }
        } else if cursor.eat("%%") {
            cursor.take_while(|letter| letter != '\n');
        } else {
            return cursor;
        }
    }
}
