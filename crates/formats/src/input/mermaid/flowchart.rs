//! The statements and nodes of a flowchart.

use super::diagram::{DiagramKind, MermaidDiagram, MermaidLink, flow};
use super::shapes::{BRACKETS, shape_named};
use super::yaml::scalars;
use crate::input::markup::{FONT_PIXELS, pixels};
use crate::input::rich_text::image_side;
use crate::input::values::cleaned;
use uncross_base::error::Result;
use uncross_model::{CellImage, NodeShape};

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
                "end" if !self.open.is_empty() => return self.end_subgraph(),
                "end" => return Err(start.error("this end closes no subgraph")),
                _ if self.is_at_end_of_statement() => {}
                _ if self.shared_statement(word)? => return Ok(()),
                _ => {}
            }
        }
        self.cursor = start;
        self.chain()
    }

    /// `subgraph id [title]`, `subgraph id` or `subgraph A title of several words`.
    pub fn subgraph(&mut self) -> Result<()> {
        let start = self.cursor;
        let mut heading = self.take_heading()?;
        let mut title = None;
        if self.cursor.eat("[") {
            title = Some(self.take_text(&["]"]).ok_or_else(|| start.never_closed("bracket"))?.0);
            self.skip_blanks();
        }
        let class = self.cursor.eat(":::").then(|| self.take_id());
        self.skip_blanks();
        self.cursor.require(self.is_at_end_of_statement(), "the end of the line")?;
        heading = heading.trim();
        let id = heading.trim_matches(['"', '`']);
        let is_title = self.kind == DiagramKind::Flowchart
            && title.is_none()
            && id.contains(char::is_whitespace);
        let subgraph = if id.is_empty() || is_title {
            let subgraph = self.vertex(&format!("[subgraph {}]", self.vertices.len()))?;
            self.vertices[subgraph].is_replaced = true;
            subgraph
        } else {
            self.class_uses.extend(class.map(|class| (id, class)));
            self.mention(id)?
        };
        // A subgraph that is opened again keeps its title.
        if title.is_some() || self.vertices[subgraph].text.is_none() {
            self.vertices[subgraph].text = Some(title.unwrap_or(heading).into());
        }
        self.open_subgraph(subgraph)
    }

    /// Up to a bracket or the end of the statement. The semicolon of an entity ends nothing.
    fn take_heading(&mut self) -> Result<&'a str> {
        let start = self.cursor;
        while !(self.is_at_end_of_statement()
            || self.cursor.rest.starts_with('[')
            || self.cursor.rest.starts_with(":::"))
        {
            let opening = self.cursor;
            if self.cursor.eat("\"") {
                self.cursor.take_until("\"").ok_or_else(|| opening.never_closed("quote"))?;
            } else if self.cursor.eat("&") || self.cursor.eat("#") {
                if !self.cursor.take_while(|letter| letter.is_ascii_alphanumeric()).is_empty() {
                    self.cursor.eat(";");
                }
            } else {
                self.cursor.take(self.cursor.rest.ceil_char_boundary(1));
            }
        }
        Ok(self.cursor.since(start))
    }

    /// Only now does a subgraph without an id get the one by which `style` and links can name it.
    pub fn end_subgraph(&mut self) -> Result<()> {
        if let Some((open, named)) = self.open.pop_if(|(open, _)| self.vertices[*open].is_replaced)
        {
            let subgraph = self.mention(&format!("subGraph{}", self.closed))?;
            self.vertices[subgraph].text = self.vertices[open].text.take();
            self.vertices[subgraph].flow = self.vertices[open].flow;
            if let Some(listed) = self.subgraphs.iter_mut().rfind(|it| **it == open) {
                *listed = subgraph;
            }
            self.open.push((subgraph, named));
        }
        self.closed += 1;
        self.close_subgraph()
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
            // The layout chooses the curves.
            let fields = self
                .fields()?
                .into_iter()
                .filter(|(key, value)| key != "curve" && value != "false");
            fields.for_each(|(key, _)| self.draft.not_drawn(&key));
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
        let fields = self.fields()?;
        let field = |name| fields.iter().rfind(|(key, _)| key == name).map(|(_, value)| &**value);
        let vertex = &mut self.vertices[node];
        for (key, value) in &fields {
            match &**key {
                "label" => {
                    vertex.text = Some(value.clone().into());
                    // Mermaid 11 reads all of these as Markdown, and later ones only if they say
                    // so.
                    vertex.is_markdown =
                        field("labelType").map_or(value.contains("**"), |it| it == "markdown");
                }
                "shape" => {
                    let (shape, is_exact) = shape_named(value);
                    vertex.shape = Some(shape);
                    if !is_exact {
                        self.draft.not_drawn(&format!("shape: {value}"));
                    }
                }
                "img" => {
                    let side = |key| {
                        field(key).and_then(pixels).map_or(0.0, |it| image_side(it / FONT_PIXELS))
                    };
                    vertex.image = Some(CellImage {
                        name: cleaned(value).into_owned(),
                        size: ["w", "h"].map(side),
                    });
                    vertex.text.get_or_insert_default();
                    vertex.shape.get_or_insert(NodeShape::Text);
                }
                "labelType" | "w" | "h" | "constraint" | "pos" => {}
                _ => self.draft.not_drawn(key),
            }
        }
        Ok(())
    }

    /// The keys and values of the YAML in `@{ }`. Over several lines, it needs no commas.
    fn fields(&mut self) -> Result<Vec<(String, String)>> {
        let opening = self.cursor;
        self.cursor.eat("@{");
        let mut yaml = String::new();
        loop {
            yaml += self.cursor.take_while(|letter| !"\"'}".contains(letter));
            let start = self.cursor;
            if self.cursor.rest.starts_with('"') {
                // A line break in quotes is one of the label, and YAML has no escape such as `\d`.
                let text = self.cursor.take_quoted()?;
                let lines = Vec::from_iter(text.lines().map(str::trim_start)).join("<br>");
                yaml += &lines.replace('\\', "\\\\").replace("\\\\\"", "\\\"");
            } else if self.cursor.eat("'") {
                if yaml.trim_end().ends_with([':', '\'']) {
                    self.cursor.take_until("'").ok_or_else(|| start.never_closed("quote"))?;
                }
                yaml += self.cursor.since(start);
            } else if self.cursor.eat("}") {
                break;
            } else {
                return Err(opening.never_closed("brace"));
            }
        }
        let lines = || yaml.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_block = yaml.contains('\n') && !lines().any(|line| line.ends_with(','));
        let lines = Vec::from_iter(lines()).join("\n");
        let fields = scalars(&if is_block { lines } else { format!("{{{lines}}}") });
        let fields = fields.map_err(|error| opening.locate(error))?;
        self.mentions += fields.len();
        self.count_mention().map(|()| fields)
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
