//! The statements of a state diagram: <https://mermaid.js.org/syntax/stateDiagram.html>.

use super::diagram::{LinkStroke, MermaidDiagram, MermaidLink};
use super::link::ARROW;
use crate::input::values::is_among;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Dash, NodeShape, Side};

const SPECIAL_STATES: [(&str, NodeShape); 3] =
    [("choice", NodeShape::Diamond), ("fork", NodeShape::Bar), ("join", NodeShape::Bar)];

impl<'a> MermaidDiagram<'a> {
    pub fn state_diagram(&mut self) -> Result<()> {
        while self.has_statement() {
            self.state_statement()?;
        }
        self.cursor.require(self.open.is_empty(), "the } of a state")
    }

    fn state_statement(&mut self) -> Result<()> {
        let start = self.cursor;
        self.count_mention()?;
        if self.cursor.eat("#") {
            self.take_line();
            return Ok(());
        }
        if !self.open.is_empty() && self.cursor.eat("}") {
            if self.is_in_region() {
                self.close_subgraph()?;
            }
            return self.close_subgraph();
        }
        if !self.open.is_empty() && !self.cursor.rest.starts_with("-->") && self.cursor.eat("--") {
            self.cursor.take_while(|letter| letter == '-');
            return self.next_region();
        }
        let word = self.take_state_id();
        let is_keyword = !self.is_at_end_of_statement()
            && !self.cursor.rest.starts_with("-->")
            && (word.to_ascii_lowercase().starts_with("acc") || !self.cursor.rest.starts_with(':'));
        match &*word.to_ascii_lowercase() {
            "state" if is_keyword => self.declaration(),
            "note" if is_keyword => self.note(),
            "hide" | "scale" if is_keyword => {
                self.take_line();
                Ok(())
            }
            _ if is_keyword && self.shared_statement(word)? => Ok(()),
            _ => {
                self.cursor = start;
                self.transition_or_description()
            }
        }
    }

    /// `state "Text" as id`, `state id <<choice>>` or `state id {`.
    fn declaration(&mut self) -> Result<()> {
        let start = self.cursor;
        let mut text = None;
        if self.cursor.eat("\"") {
            text = Some(self.cursor.take_until("\"").ok_or_else(|| start.never_closed("quote"))?);
            self.skip_blanks();
            let has_as = self.take_state_id().eq_ignore_ascii_case("as");
            start.require(has_as, "a text in quotes, as and an id")?;
        }
        let state = self.state(false)?;
        text.into_iter().try_for_each(|text| self.add_line(state, text))?;
        for (name, shape) in SPECIAL_STATES {
            let mark = &self.cursor.rest[..self.cursor.rest.floor_char_boundary(name.len() + 4)];
            if is_among(mark, &[&format!("<<{name}>>"), &format!("[[{name}]]")]) {
                self.cursor.take(mark.len());
                self.vertices[state].shape = Some(shape);
                self.vertices[state].text = (shape == NodeShape::Diamond).then(|| "".into());
            }
        }
        let mut ahead = self.cursor;
        ahead.take_while(char::is_whitespace);
        if ahead.eat("{") {
            self.cursor = ahead;
            return self.open_subgraph(state);
        }
        self.description(state)
    }

    fn transition_or_description(&mut self) -> Result<()> {
        let from = self.state(false)?;
        if !self.cursor.eat("-->") {
            return self.description(from);
        }
        self.skip_blanks();
        let to = self.state(true)?;
        let text = self.text_after_colon()?.unwrap_or_default();
        let arrows = [&[], ARROW];
        self.add_edge(MermaidLink { ends: [from, to], arrows, text, ..MermaidLink::default() })
    }

    fn description(&mut self, state: usize) -> Result<()> {
        self.text_after_colon()?.into_iter().try_for_each(|text| self.add_line(state, text))
    }

    fn add_line(&mut self, state: usize, line: &'a str) -> Result<()> {
        let Some(text) = &mut self.vertices[state].text else {
            self.vertices[state].text = Some(line.into());
            return Ok(());
        };
        // The first line heads the others.
        let mark = if text.contains("<hr>") { "\n" } else { "<hr>" };
        text.to_mut().extend([mark, line]);
        limits::NAME_BYTES.check(text.len())
    }

    fn text_after_colon(&mut self) -> Result<Option<&'a str>> {
        self.skip_blanks();
        if self.cursor.eat(":") {
            return Ok(self.take_line().split("%%").next());
        }
        let is_over = self.is_at_end_of_statement() || self.cursor.rest.starts_with(['}', '#']);
        self.cursor.require(is_over, "-->, a colon or the end of the line").map(|()| None)
    }

    /// `note left of id : text`, or with lines up to `end note`. A dashed line ties it to its
    /// state.
    fn note(&mut self) -> Result<()> {
        let start = self.cursor;
        if self.cursor.eat("\"") {
            // Mermaid reads `note "text" as id`, and draws nothing for it.
            self.take_line();
            self.draft.not_drawn("notes without a state");
            return Ok(());
        }
        let words = [self.take_state_id(), self.take_state_id()].map(str::to_ascii_lowercase);
        start.require(
            is_among(&words[0], &["left", "right"]) && words[1] == "of",
            "left of or right of",
        )?;
        let state = self.state(false)?;
        let text = match self.text_after_colon()? {
            Some(text) => text,
            None => self.take_note_lines().ok_or_else(|| start.never_closed("note"))?,
        };
        let id = format!("[note {}]", self.vertices.len());
        let ends = [state, self.unnamed(&id, text, NodeShape::Note)?];
        // It stands in the frame of its state, wherever it is written.
        self.vertices[ends[1]].parent = self.vertices[state].parent;
        let head_beside = Some(if words[0] == "left" { Side::West } else { Side::East });
        self.add_edge(MermaidLink {
            ends,
            stroke: LinkStroke::Dotted,
            head_beside,
            ..MermaidLink::default()
        })
    }

    fn take_note_lines(&mut self) -> Option<&'a str> {
        let start = self.cursor;
        loop {
            self.cursor.take_until("\n")?;
            let text = self.cursor.since(start);
            self.skip_blanks();
            if self.cursor.rest.get(..8).is_some_and(|words| words.eq_ignore_ascii_case("end note"))
            {
                self.cursor.take(8);
                return Some(text);
            }
        }
    }

    /// Each composite state, and each region of one, has a start and an end of its own.
    fn state(&mut self, is_target: bool) -> Result<usize> {
        if self.cursor.eat("[*]") {
            let name = if is_target { "end" } else { "start" };
            let shape = if is_target { NodeShape::FinalPoint } else { NodeShape::Point };
            let scope = self.open.last().map(|&(scope, _)| format!(" {scope}")).unwrap_or_default();
            let state = self.unnamed(&format!("[{name}{scope}]"), name, shape)?;
            self.skip_blanks();
            if self.cursor.eat(":::") {
                self.take_state_id();
                self.draft.not_drawn("a class on [*]");
            }
            return Ok(state);
        }
        let id = self.take_state_id();
        self.cursor.require(!id.is_empty(), "a state")?;
        if self.cursor.eat(":::") {
            let class = self.take_state_id();
            self.class_uses.push((id, class));
        }
        self.mention(id)
    }

    /// `--` parts a composite state into regions that run at once.
    fn next_region(&mut self) -> Result<()> {
        if !self.is_in_region() {
            let (composite, named) = self
                .open
                .last_mut()
                .map(|(it, named)| (*it, std::mem::take(named)))
                .unwrap_or_default();
            let region = self.open_region()?;
            for state in named {
                if self.vertices[state].parent == Some(composite) {
                    self.adopt(state, region)?;
                }
            }
        }
        self.close_subgraph()?;
        self.open_region().map(drop)
    }

    fn open_region(&mut self) -> Result<usize> {
        let region = self.mention(&format!("[region {}]", self.vertices.len()))?;
        (self.vertices[region].text, self.vertices[region].dash) = (Some("".into()), Dash::Dashed);
        self.open_subgraph(region).map(|()| region)
    }

    /// Only regions are dashed.
    fn is_in_region(&self) -> bool {
        self.open.last().is_some_and(|&(open, _)| self.vertices[open].dash == Dash::Dashed)
    }

    /// Passes over the blanks after it too.
    fn take_state_id(&mut self) -> &'a str {
        let start = self.cursor;
        let is_plain = |letter: char| !letter.is_whitespace() && !"-%:;{}<[\"".contains(letter);
        let is_end = |rest: &str| {
            ["--", "->", "%%", "<<", "[[", "[*]"].iter().any(|mark| rest.starts_with(mark))
        };
        self.cursor.take_while(is_plain);
        while !is_end(self.cursor.rest)
            && ["-", "%", "<", "["].iter().any(|mark| self.cursor.eat(mark))
        {
            self.cursor.take_while(is_plain);
        }
        let id = self.cursor.since(start);
        self.skip_blanks();
        id
    }
}
