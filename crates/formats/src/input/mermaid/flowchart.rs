//! The statements and nodes of a flowchart.

use super::diagram::{MermaidDiagram, MermaidLink, flow};
use super::shapes::{BRACKETS, shape_named};
use super::text::yaml_scalar;
use uncross_base::error::Result;

impl<'a> MermaidDiagram<'a> {
    pub fn flowchart(&mut self) -> Result<()> {
        self.skip_blanks();
        let mut ahead = self.cursor;
        let word =
            ahead.take_while(|letter| letter.is_ascii_alphabetic() || "<>^".contains(letter));
        if let Some(flow) = flow(word) {
            self.draft.network().constraints.flow = Some(flow);
            self.cursor = ahead;
        }
        while self.has_statement() {
            self.flowchart_statement()?;
        }
        self.cursor.require(self.open.is_empty(), "the end of a subgraph")
    }

    fn flowchart_statement(&mut self) -> Result<()> {
        let start = self.cursor;
        let word = self.cursor.take_while(|letter| letter.is_ascii_alphabetic());
        let stands_alone = self.is_at_end_of_statement()
            || self.cursor.rest.starts_with(char::is_whitespace)
            || word.starts_with("acc") && self.cursor.rest.starts_with([':', '{']);
        self.skip_blanks();
        self.count_mention()?;
        if stands_alone && !self.cursor.rest.starts_with(['-', '=', '&', '~', '[', '(']) {
            match word {
                "subgraph" => return self.subgraph(),
                "end" if !self.open.is_empty() => return self.close_subgraph(),
                "end" => return Err(start.error("this end closes no subgraph")),
                _ if self.is_at_end_of_statement() => {}
                _ if self.shared_statement(word)? => return Ok(()),
                _ => {}
            }
        }
        self.cursor = start;
        self.chain()
    }

    fn subgraph(&mut self) -> Result<()> {
        let heading = self.take_statement();
        let (heading, class) = heading.split_once(":::").unwrap_or((heading, ""));
        let in_brackets = heading.strip_suffix(']').and_then(|heading| heading.split_once('['));
        let (id, title) = in_brackets.unwrap_or((heading, heading));
        let id = id.trim().trim_matches('"');
        let subgraph = match id {
            "" => self.mention(&format!("[subgraph {}]", self.vertices.len()))?,
            id => self.mention(id)?,
        };
        // A subgraph that is opened again keeps its title.
        if in_brackets.is_some() || self.vertices[subgraph].text.is_none() {
            self.vertices[subgraph].text = Some(title.into());
        }
        self.class_uses.extend((!class.is_empty()).then_some((id, class)));
        self.open_subgraph(subgraph)
    }

    /// `a & b --> c --- d`
    fn chain(&mut self) -> Result<()> {
        if self.link_settings()? {
            return Ok(());
        }
        let mut left = self.nodes()?;
        while let Some(mut link) = self.link()? {
            let right = self.nodes()?;
            for &from in &left {
                for &to in &right {
                    self.add_edge(MermaidLink { ends: [from, to], ..link })?;
                    link.id = None;
                }
            }
            left = right;
        }
        self.cursor.require(self.is_at_end_of_statement(), "a link or the end of the line")
    }

    /// Passes over `e1@{ animate: true }`, if that is next.
    fn link_settings(&mut self) -> Result<bool> {
        let start = self.cursor;
        let id = self.take_id();
        if self.link_ids.contains(id) && self.cursor.rest.starts_with("@{") {
            self.fields()?.iter().for_each(|(key, _)| self.draft.not_drawn(key));
            return Ok(true);
        }
        self.cursor = start;
        Ok(false)
    }

    fn nodes(&mut self) -> Result<Vec<usize>> {
        let mut nodes = vec![self.node()?];
        while self.cursor.eat("&") {
            nodes.push(self.node()?);
        }
        Ok(nodes)
    }

    fn node(&mut self) -> Result<usize> {
        self.cursor.take_while(char::is_whitespace);
        let id = self.take_id();
        self.cursor.require(!id.is_empty(), "a node")?;
        let node = self.mention(id)?;
        self.skip_blanks();
        self.brackets(node)?;
        loop {
            if self.cursor.eat(":::") {
                let class = self.take_id();
                self.class_uses.push((id, class));
                self.count_mention()?;
                self.brackets(node)?;
            } else if self.cursor.rest.starts_with("@{") {
                self.describe(node)?;
            } else {
                self.skip_blanks();
                return Ok(node);
            }
        }
    }

    fn brackets(&mut self, node: usize) -> Result<()> {
        let start = self.cursor;
        let Some((opener, closers)) = BRACKETS.iter().find(|(opener, _)| self.cursor.eat(opener))
        else {
            return Ok(());
        };
        let found = self.take_text(&Vec::from_iter(closers.iter().map(|&(closer, _)| closer)));
        // A bracket that is left open would swallow the link and the node after it.
        let swallows = |text: &str| {
            !text.contains('"')
                && text.rsplit_once("--").is_some_and(|(_, after)| after.contains(['[', '(', '{']))
        };
        let found = found.filter(|(text, _)| !swallows(text));
        let (mut text, closer) = found.ok_or_else(|| start.never_closed("bracket"))?;
        let (closer, shape) = closers[closer];
        if closer.len() < opener.len() {
            let written = self.cursor.since(start);
            text = &written[1..written.len() - 1];
        }
        (self.vertices[node].text, self.vertices[node].shape) = (Some(text.into()), Some(shape));
        Ok(())
    }

    /// `@{ shape: cyl, label: "Store" }`
    fn describe(&mut self, node: usize) -> Result<()> {
        for (key, value) in self.fields()? {
            match key {
                "label" => self.vertices[node].text = Some(yaml_scalar(value).into()),
                "shape" => {
                    let name = yaml_scalar(value);
                    let (shape, is_exact) = shape_named(&name);
                    self.vertices[node].shape = Some(shape);
                    if !is_exact {
                        self.draft.not_drawn(&format!("shape: {name}"));
                    }
                }
                _ => self.draft.not_drawn(key),
            }
        }
        Ok(())
    }

    /// The keys and values of the YAML in `@{ }`.
    fn fields(&mut self) -> Result<Vec<(&'a str, &'a str)>> {
        let opening = self.cursor;
        self.cursor.eat("@{");
        let mut fields = Vec::new();
        loop {
            self.cursor.take_while(|letter| letter.is_whitespace() || letter == ',');
            if self.cursor.eat("}") {
                return Ok(fields);
            }
            let key = self.cursor.take_while(|letter| !":,}\n".contains(letter));
            if self.cursor.rest.is_empty() {
                return Err(opening.never_closed("brace"));
            }
            let has_colon = self.cursor.eat(":");
            self.cursor.require(has_colon, "a colon")?;
            self.skip_blanks();
            let start = self.cursor;
            if self.cursor.rest.starts_with('"') {
                self.cursor.take_quoted()?;
            }
            while self.cursor.eat("'") {
                self.cursor.take_until("'").ok_or_else(|| start.never_closed("quote"))?;
            }
            self.cursor.take_while(|letter| !",}\n".contains(letter));
            fields.push((key.trim().trim_matches('"'), self.cursor.since(start)));
            self.count_mention()?;
        }
    }

    /// The text up to the first closer that is not within quotes, and which one that is.
    pub fn take_text(&mut self, closers: &[&str]) -> Option<(&'a str, usize)> {
        let start = self.cursor;
        self.cursor.take_while(char::is_whitespace);
        // A quote further on is an inch mark or the like.
        if self.cursor.eat("\"") {
            self.cursor.take_until("\"");
        }
        loop {
            self.cursor.take_while(|letter| !letter.is_ascii_punctuation());
            let text = self.cursor.since(start);
            if let Some(closer) = closers.iter().position(|closer| self.cursor.eat(closer)) {
                return Some((text, closer));
            }
            self.cursor.take(self.cursor.rest.chars().next()?.len_utf8());
        }
    }

    /// Some marks belong to an id unless they start a link, a comment or a list.
    pub fn take_id(&mut self) -> &'a str {
        let start = self.cursor;
        let is_plain = |c: char| !c.is_whitespace() && !"-=~&|<>[](){}\";:@%,.".contains(c);
        loop {
            self.cursor.take_while(is_plain);
            let rest = self.cursor.rest;
            let after_dots = rest.trim_start_matches('.');
            let mut letters = rest.chars();
            let belongs = match (letters.next(), letters.next()) {
                (Some('%'), next) => next != Some('%'),
                (Some('.'), _) => {
                    after_dots.strip_prefix('-').is_none_or(|next| next.starts_with(is_plain))
                }
                (Some('-' | ':' | '&' | ',' | '='), Some(next)) => {
                    is_plain(next) && self.cursor.offset() > start.offset()
                }
                _ => false,
            };
            if !belongs {
                return self.cursor.since(start);
            }
            self.cursor.take((rest.len() - after_dots.len()).max(1));
        }
    }
}
