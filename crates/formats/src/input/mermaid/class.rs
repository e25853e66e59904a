//! The statements of a class diagram: <https://mermaid.js.org/syntax/classDiagram.html>.

use super::compartments::{Compartments, generic_length};
use super::diagram::{LinkStroke, MermaidDiagram, MermaidLink};
use super::past_comments;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Arrow, ArrowPart, NodeShape};

pub(super) const INHERITANCE: &[ArrowPart] = &[ArrowPart::hollow(Arrow::Normal)];
const LOLLIPOP: &[ArrowPart] = &[ArrowPart::hollow(Arrow::Dot)];
const OPEN_ARROW: &[ArrowPart] = &[ArrowPart::solid(Arrow::Vee)];

/// The ends of a relation, longest first.
const ENDS: [(&str, &[ArrowPart]); 7] = [
    ("<|", INHERITANCE),
    ("|>", INHERITANCE),
    ("()", LOLLIPOP),
    ("<", OPEN_ARROW),
    (">", OPEN_ARROW),
    ("*", &[ArrowPart::solid(Arrow::Diamond)]),
    ("o", &[ArrowPart::hollow(Arrow::Diamond)]),
];

/// A class as a statement names it.
#[derive(Clone, Copy)]
struct ClassName<'a> {
    id: &'a str,
    /// With its tildes.
    generic: &'a str,
}

impl<'a> MermaidDiagram<'a> {
    pub fn class_diagram(&mut self) -> Result<()> {
        while self.has_statement() {
            self.class_statement()?;
        }
        self.cursor.require(self.open.is_empty(), "the } of a namespace")
    }

    fn class_statement(&mut self) -> Result<()> {
        let start = self.cursor;
        self.count_mention()?;
        if !self.open.is_empty() && self.cursor.eat("}") {
            self.open.pop();
            return Ok(());
        }
        if let Some(annotation) = self.take_annotation()? {
            let name = self.class_name()?;
            let class = self.class(name)?;
            return self.add_member(class, annotation);
        }
        let word = self.cursor.take_while(|letter| letter.is_ascii_alphabetic());
        let is_keyword = self.cursor.rest.starts_with([' ', '\t', '"'])
            || word.starts_with("acc") && self.cursor.rest.starts_with([':', '{']);
        self.skip_blanks();
        match word {
            _ if !is_keyword => {}
            "class" => return self.class_declaration(),
            "namespace" => return self.namespace(),
            "note" => return self.class_note(),
            "cssClass" => return self.css_class(),
            "link" | "callback" => return self.interaction(word == "callback"),
            _ if self.shared_statement(word)? => return Ok(()),
            _ => {}
        }
        self.cursor = start;
        self.relation_or_member()
    }

    /// `class Name["label"]:::style <<annotation>> { members }`
    fn class_declaration(&mut self) -> Result<()> {
        let name = self.class_name()?;
        let class = self.class(name)?;
        self.put_in_namespace(class)?;
        if let Some(label) = self.take_label()? {
            self.vertices[class].text = Some(label.into());
        }
        loop {
            if self.cursor.eat(":::") {
                let style = self.class_name()?.id;
                self.class_uses.push((name.id, style));
                self.count_mention()?;
            } else if let Some(annotation) = self.take_annotation()? {
                self.add_member(class, annotation)?;
            } else {
                break;
            }
        }
        let opening = past_comments(self.cursor);
        if !opening.rest.starts_with('{') {
            return Ok(());
        }
        self.cursor = opening;
        self.cursor.eat("{");
        loop {
            self.cursor = past_comments(self.cursor);
            if self.cursor.eat("}") {
                return Ok(());
            }
            // A member may have braces of its own, as in `items : Item {ordered}`.
            let mut depth = 0;
            let length = self.cursor.rest.find(|letter| {
                depth += i32::from(letter == '{') - i32::from(letter == '}');
                letter == '\n' || depth < 0
            });
            let member = self.cursor.take(length.ok_or_else(|| opening.never_closed("brace"))?);
            self.add_member(class, member)?;
        }
    }

    /// `namespace a.b {` is the namespace `b` within `a`.
    fn namespace(&mut self) -> Result<()> {
        let name = self.class_name()?.id;
        let label = self.take_label()?;
        self.cursor = past_comments(self.cursor);
        let has_brace = self.cursor.eat("{");
        self.cursor.require(has_brace, "{")?;
        let mut parent = self.open.last().map(|&(open, _)| open);
        for part in name.splitn(if self.has_flat_namespaces { 1 } else { usize::MAX }, '.') {
            let outer = parent.and_then(|parent| self.vertices[parent].cluster_id.as_ref());
            let id = outer.map_or(part.to_owned(), |outer| format!("{outer}.{part}"));
            let namespace = self.vertex(&format!("[namespace {id}]"))?;
            self.vertices[namespace].cluster_id = Some(id);
            self.vertices[namespace].text.get_or_insert(part.into());
            self.subgraphs.push(namespace);
            parent.map_or(Ok(()), |parent| self.adopt(namespace, parent))?;
            parent = Some(namespace);
        }
        let namespace = parent.expect("a name has a part");
        if let Some(label) = label {
            self.vertices[namespace].text = Some(label.into());
        }
        self.open_subgraph(namespace)
    }

    /// `note "text"`, or `note for Name "text"`, which a dashed line ties to its class.
    fn class_note(&mut self) -> Result<()> {
        let name = self.cursor.eat("for").then(|| self.class_name()).transpose()?;
        let text = self.take_string()?;
        let text = text.ok_or_else(|| self.cursor.expected("a text in quotes"))?;
        let note =
            self.unnamed(&format!("[note {}]", self.vertices.len()), text, NodeShape::Note)?;
        self.put_in_namespace(note)?;
        let Some(name) = name else { return Ok(()) };
        let ends = [note, self.class(name)?];
        self.add_edge(MermaidLink { ends, stroke: LinkStroke::Dotted, ..MermaidLink::default() })
    }

    /// `cssClass "A,B" style`
    fn css_class(&mut self) -> Result<()> {
        let ids = self.take_string()?;
        let ids = ids.ok_or_else(|| self.cursor.expected("classes in quotes"))?;
        let style = self.take_statement();
        ids.split(',').try_for_each(|id| {
            self.class_uses.push((id.trim(), style));
            self.count_mention()
        })
    }

    /// `A "1" *-- "many" B : text`, or `A : member`.
    fn relation_or_member(&mut self) -> Result<()> {
        let from = self.class_name()?;
        if self.is_at_end_of_statement() || self.cursor.eat(":") {
            let (class, member) = (self.class(from)?, self.take_line());
            return self.add_member(class, member.trim_end_matches(';'));
        }
        let start = self.cursor;
        let (tail_text, tail) = (self.take_string()?, self.take_relation_end());
        let is_solid = self.cursor.eat("--");
        start.require(
            is_solid || self.cursor.eat(".."),
            "a relation such as <|--, a colon or the end of the line",
        )?;
        let (head, head_text) = (self.take_relation_end(), self.take_string()?);
        let to = self.class_name()?;
        let text = if self.cursor.eat(":") { self.take_line().trim_end_matches(';') } else { "" };
        self.cursor.require(self.is_at_end_of_statement(), "a colon or the end of the line")?;
        let mut end = |name: ClassName<'a>, own, other: &[ArrowPart]| {
            // The name at a lollipop is that of an interface, and no class.
            if own == LOLLIPOP && other.is_empty() {
                self.unnamed(
                    &format!("[interface {}]", self.vertices.len()),
                    name.id,
                    NodeShape::Text,
                )
            } else {
                self.class(name)
            }
        };
        let ends = [end(from, tail, head)?, end(to, head, tail)?];
        self.add_edge(MermaidLink {
            ends,
            arrows: [tail, head],
            stroke: if is_solid { LinkStroke::Normal } else { LinkStroke::Dotted },
            text,
            end_texts: [tail_text, head_text].map(Option::unwrap_or_default),
            ..MermaidLink::default()
        })
    }

    fn take_relation_end(&mut self) -> &'static [ArrowPart] {
        self.skip_blanks();
        // The `o` of `A -- order` starts a name.
        let is_name =
            self.cursor.rest.strip_prefix('o').is_some_and(|it| it.starts_with(is_in_name));
        let end = ENDS.into_iter().find(|(mark, _)| !is_name && self.cursor.eat(mark));
        self.skip_blanks();
        end.map_or(&[], |(_, arrow)| arrow)
    }

    fn class(&mut self, name: ClassName<'a>) -> Result<usize> {
        let class = self.vertex(name.id)?;
        let compartments = self.vertices[class].compartments.get_or_insert_default();
        if compartments.generic.is_empty() {
            compartments.generic = name.generic;
        }
        Ok(class)
    }

    fn put_in_namespace(&mut self, node: usize) -> Result<()> {
        self.open.last().map(|&(open, _)| open).map_or(Ok(()), |open| self.adopt(node, open))
    }

    fn add_member(&mut self, class: usize, member: &'a str) -> Result<()> {
        limits::NAME_BYTES.check(member.len())?;
        let Compartments { members, .. } =
            &mut **self.vertices[class].compartments.get_or_insert_default();
        members.extend(Some(member.trim()).filter(|member| !member.is_empty()));
        self.draft.count_cells(1)
    }

    /// Passes over the blanks around it too.
    fn class_name(&mut self) -> Result<ClassName<'a>> {
        self.skip_blanks();
        let start = self.cursor;
        let id = if self.cursor.eat("`") {
            self.cursor.take_until("`").ok_or_else(|| start.never_closed("backtick"))?
        } else {
            self.cursor.take_while(is_in_name);
            while self
                .cursor
                .rest
                .strip_prefix(['-', '.'])
                .is_some_and(|it| it.starts_with(is_in_name))
            {
                self.cursor.take(1);
                self.cursor.take_while(is_in_name);
            }
            self.cursor.since(start)
        };
        start.require(!id.is_empty(), "a class")?;
        let generic = self.cursor.take(generic_length(self.cursor.rest));
        self.skip_blanks();
        Ok(ClassName { id, generic })
    }

    /// With its angle brackets.
    fn take_annotation(&mut self) -> Result<Option<&'a str>> {
        let start = self.cursor;
        if !self.cursor.eat("<<") {
            return Ok(None);
        }
        self.cursor.take_until(">>").ok_or_else(|| start.never_closed("annotation"))?;
        let annotation = self.cursor.since(start);
        self.skip_blanks();
        Ok(Some(annotation))
    }

    /// The text in brackets that is next, if one is.
    pub fn take_label(&mut self) -> Result<Option<&'a str>> {
        let start = self.cursor;
        if !self.cursor.eat("[") {
            return Ok(None);
        }
        let (label, _) = self.take_text(&["]"]).ok_or_else(|| start.never_closed("bracket"))?;
        self.skip_blanks();
        Ok(Some(label))
    }

    /// The text in quotes that is next, if one is.
    pub fn take_string(&mut self) -> Result<Option<&'a str>> {
        let start = self.cursor;
        if !self.cursor.eat("\"") {
            return Ok(None);
        }
        let text = self.cursor.take_until("\"").ok_or_else(|| start.never_closed("quote"))?;
        self.skip_blanks();
        Ok(Some(text))
    }
}

pub(super) fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric()
        || "_$".contains(letter)
        || !letter.is_ascii() && !letter.is_whitespace()
}
