//! The statements of a state diagram: <https://mermaid.js.org/syntax/stateDiagram.html>.

use super::diagram::{LinkStroke, MermaidDiagram, MermaidLink};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Arrow, Dash, NodeShape};

const SPECIAL_STATES: [(&str, NodeShape); 3] =
    [("choice", NodeShape::Diamond), ("fork", NodeShape::Bar), ("join", NodeShape::Bar)];

impl<'a> MermaidDiagram<'a> {
    pub fn state_diagram(&mut self) -> Result<()> {
        self.is_rounded = true;
        while self.has_statement() {
            self.state_statement()?;
        }
        if self.open.is_empty() { Ok(()) } else { Err(self.cursor.expected("the } of a state")) }
    }

    fn state_statement(&mut self) -> Result<()> {
        let start = self.cursor;
        self.count_mention()?;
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
            && (word.starts_with("acc") || !self.cursor.rest.starts_with(':'));
        match word {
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
            if !self.take_state_id().eq_ignore_ascii_case("as") {
                return Err(start.expected("a text in quotes, as and an id"));
            }
        }
        let state = self.state(false)?;
        text.into_iter().try_for_each(|text| self.add_line(state, text))?;
        for (name, shape) in SPECIAL_STATES {
            if self.cursor.eat(&format!("<<{name}>>")) || self.cursor.eat(&format!("[[{name}]]")) {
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
        let arrows = [None, Some(Arrow::Normal)];
        self.add_edge(MermaidLink { ends: [from, to], arrows, text, ..MermaidLink::default() })
    }

    fn description(&mut self, state: usize) -> Result<()> {
        self.text_after_colon()?.into_iter().try_for_each(|text| self.add_line(state, text))
    }

    fn add_line(&mut self, state: usize, line: &'a str) -> Result<()> {
        match &mut self.vertices[state].text {
            Some(text) => {
                text.to_mut().extend(["\n", line]);
                limits::NAME_BYTES.check(text.len())
            }
            text => {
                *text = Some(line.into());
                Ok(())
            }
        }
    }

    fn text_after_colon(&mut self) -> Result<Option<&'a str>> {
        self.skip_blanks();
        if self.cursor.eat(":") {
            let line = self.take_line();
            Ok(line.split("%%").next())
        } else if self.is_at_end_of_statement() || self.cursor.rest.starts_with('}') {
            Ok(None)
        } else {
            Err(self.cursor.expected("-->, a colon or the end of the line"))
        }
    }

    /// `note left of id : text`, or with lines up to `end note`. A dashed line ties it to its state.
    fn note(&mut self) -> Result<()> {
        let start = self.cursor;
        if !matches!([self.take_state_id(), self.take_state_id()], ["left" | "right", "of"]) {
            return Err(start.expected("left of or right of"));
        }
        let state = self.state(false)?;
        let text = match self.text_after_colon()? {
            Some(text) => text,
            None => self.cursor.take_until("end note").ok_or_else(|| start.never_closed("note"))?,
        };
        let note = self.mention(&format!("[note {}]", self.vertices.len()))?;
        (self.vertices[note].text, self.vertices[note].shape) =
            (Some(text.into()), Some(NodeShape::Note));
        self.add_edge(MermaidLink {
            ends: [state, note],
            stroke: LinkStroke::Dotted,
            ..MermaidLink::default()
        })
    }

    /// Each composite state, and each region of one, has a start and an end of its own.
    fn state(&mut self, is_target: bool) -> Result<usize> {
        if self.cursor.eat("[*]") {
            let (name, shape) = if is_target {
                ("end", NodeShape::FinalPoint)
            } else {
                ("start", NodeShape::Point)
            };
            let scope = self.open.last().map(|&(scope, _)| format!(" {scope}")).unwrap_or_default();
            let state = self.mention(&format!("[{name}{scope}]"))?;
            (self.vertices[state].text, self.vertices[state].shape) =
                (Some(name.into()), Some(shape));
            self.skip_blanks();
            if self.cursor.eat(":::") {
                self.take_state_id();
                self.draft.not_drawn("a class on [*]");
            }
            return Ok(state);
        }
        let id = self.take_state_id();
        if id.is_empty() {
            return Err(self.cursor.expected("a state"));
        }
        if self.cursor.eat(":::") {
            let class = self.take_state_id();
            self.class_uses.push((id, class));
        }
        self.mention(id)
    }

    /// `--` parts a composite state into regions that run at once.
    fn next_region(&mut self) -> Result<()> {
        if !self.is_in_region() {
            let named = self.open.last_mut().map(|(_, named)| std::mem::take(named));
            self.open_region()?;
            self.open.last_mut().into_iter().zip(named).for_each(|((_, own), named)| *own = named);
        }
        self.close_subgraph()?;
        self.open_region()
    }

    fn open_region(&mut self) -> Result<()> {
        let region = self.mention(&format!("[region {}]", self.vertices.len()))?;
        (self.vertices[region].text, self.vertices[region].dash) = (Some("".into()), Dash::Dashed);
        self.open_subgraph(region)
    }

    /// Only regions are dashed.
    fn is_in_region(&self) -> bool {
        self.open.last().is_some_and(|&(open, _)| self.vertices[open].dash == Dash::Dashed)
    }

    /// Passes over the blanks after it too.
    fn take_state_id(&mut self) -> &'a str {
        let start = self.cursor;
        loop {
            self.cursor
                .take_while(|letter| !letter.is_whitespace() && !"-:;{}<[\"".contains(letter));
            if self.cursor.rest.starts_with("--")
                || self.cursor.rest.starts_with("->")
                || !self.cursor.eat("-")
            {
                let id = self.cursor.since(start);
                self.skip_blanks();
                return id;
            }
        }
    }
}
