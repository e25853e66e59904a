//! The kinds of Mermaid that are graphs: <https://mermaid.js.org/intro/syntax-reference.html>.
//!
//! Each kind has a parser, and all of them fill a `MermaidDiagram`. `finish` then gives its things
//! their looks, since a style may come before or after what it is about.

mod class;
mod click;
mod compartments;
mod css;
mod diagram;
mod entity;
mod finish;
mod flowchart;
mod hierarchy;
mod link;
mod settings;
mod shapes;
mod state;
mod text;
mod yaml;

use self::diagram::{DiagramKind, MermaidDiagram, flow};
use super::cursor::Cursor;
use super::draft::{Draft, Drafts};
use super::values::is_among;
use uncross_base::error::Result;
use uncross_base::wording::quoted;

const KINDS: [(&str, DiagramKind); 11] = [
    ("flowchart", DiagramKind::Flowchart),
    ("flowchart-elk", DiagramKind::Flowchart),
    ("flowchart-v2", DiagramKind::Flowchart),
    ("graph", DiagramKind::Flowchart),
    ("swimlane", DiagramKind::Flowchart),
    ("swimlane-beta", DiagramKind::Flowchart),
    ("stateDiagram", DiagramKind::State),
    ("stateDiagram-v2", DiagramKind::State),
    ("classDiagram", DiagramKind::Class),
    ("classDiagram-v2", DiagramKind::Class),
    ("erDiagram", DiagramKind::Entity),
];
/// The other kinds whose names no table starts with.
#[rustfmt::skip]
const OTHER_KINDS: [&str; 17] = [
    "sequenceDiagram", "requirementDiagram", "gitGraph", "gantt", "mindmap", "quadrantChart",
    "C4Context", "C4Container", "C4Component", "C4Dynamic", "C4Deployment", "architecture-beta",
    "block-beta", "packet-beta", "sankey-beta", "xychart-beta", "zenuml",
];

pub(super) fn read(text: &str) -> Result<Vec<Draft>> {
    let mut drafts = Drafts::default();
    read_from(text, 0, &mut 0, &mut drafts)?;
    drafts.finish()
}

/// Adds the diagrams from the byte `from` on. `mentions` counts the names in the whole file.
pub(super) fn read_from(
    text: &str,
    from: usize,
    mentions: &mut usize,
    drafts: &mut Drafts,
) -> Result<()> {
    let mut cursor = Cursor::new(text);
    cursor.take(from);
    loop {
        let mut diagram =
            MermaidDiagram { cursor, mentions: *mentions, ..MermaidDiagram::default() };
        diagram.read().map_err(|error| diagram.cursor.locate(error))?;
        (cursor, *mentions) = (diagram.cursor, diagram.mentions);
        drafts.push(diagram.finish().map_err(|error| cursor.locate(error))?)?;
        if past_comments(cursor).rest.is_empty() {
            return Ok(());
        }
    }
}

/// Whether a diagram is of a kind that is read.
pub(super) fn is_graph(text: &str) -> bool {
    kind_named(kind_at(Cursor::new(text))).is_some()
}

/// The warning for a diagram, from the byte `from` on, that is not.
pub(super) fn left_out(text: &str, from: usize) -> String {
    let mut cursor = Cursor::new(text);
    cursor.take(from);
    let (line, kind) = (past_preamble(cursor).line(), quoted(kind_at(cursor)));
    format!("line {line}: left out a diagram of the kind {kind}")
}

/// Whether a text opens as a Mermaid diagram of any kind.
pub(super) fn opens_diagram(text: &str) -> bool {
    let start = past_preamble(Cursor::new(text));
    is_heading(start)
        || OTHER_KINDS.contains(&{ start }.take_while(|letter| letter != '\n').trim_end())
}

/// Whether the next statement can only be the first of a diagram that is read.
fn is_heading(mut cursor: Cursor) -> bool {
    let word = cursor.take_while(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    let Some(&(_, kind)) = KINDS.iter().find(|(name, _)| *name == word) else { return false };
    match cursor.take_while(|letter| !"\n;%".contains(letter)).trim() {
        "" => !matches!(word, "graph" | "swimlane"),
        direction => kind == DiagramKind::Flowchart && flow(direction).is_some(),
    }
}

impl MermaidDiagram<'_> {
    fn read(&mut self) -> Result<()> {
        let name = kind_at(self.cursor);
        self.kind = kind_named(name).ok_or_else(|| {
            let kinds = "flowchart, graph, stateDiagram, classDiagram or erDiagram";
            past_preamble(self.cursor).expected(&format!("{kinds}, as other diagrams are not read"))
        })?;
        self.draft.network().style.has_lanes = is_among(name, &["swimlane", "swimlane-beta"]);
        self.preamble()?;
        self.cursor.take(name.len());
        match self.kind {
            DiagramKind::Flowchart => self.flowchart(),
            DiagramKind::State => self.state_diagram(),
            DiagramKind::Class => self.class_diagram(),
            DiagramKind::Entity => self.entity_diagram(),
        }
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
        let next = past_comments(start);
        if is_heading(next) || front_matter(&mut { next }).is_some() {
            return false;
        }
        self.cursor = next;
        self.directives(next.since(start));
        !next.rest.is_empty()
    }
}

fn kind_named(name: &str) -> Option<DiagramKind> {
    KINDS.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, kind)| kind)
}

fn kind_at(cursor: Cursor<'_>) -> &str {
    past_preamble(cursor).take_while(|letter| letter.is_ascii_alphanumeric() || letter == '-')
}

fn past_preamble(cursor: Cursor) -> Cursor {
    let mut cursor = past_comments(cursor);
    front_matter(&mut cursor);
    past_comments(cursor)
}

/// Passes over the YAML between two lines of `---`.
fn front_matter<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let mut ahead = *cursor;
    if !ahead.eat("---") {
        return None;
    }
    ahead.take_while(|letter| letter == ' ');
    if !ahead.eat("\n") {
        return None;
    }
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
