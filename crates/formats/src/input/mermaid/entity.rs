//! The statements of an entity-relationship diagram:
//! <https://mermaid.js.org/syntax/entityRelationshipDiagram.html>.

use super::class::is_in_name;
use super::compartments::generic_length;
use super::diagram::{LinkStroke, MermaidDiagram, MermaidLink};
use super::past_comments;
use crate::input::vocabulary::{EXACTLY_ONE, ONE_OR_MORE, ZERO_OR_MORE, ZERO_OR_ONE};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Arrow, ArrowPart};

/// A spelling comes before those that start it.
const CARDINALITIES: [(&[&str], &[ArrowPart]); 5] = [
    (&["|o", "o|", "zero or one", "one or zero"], ZERO_OR_ONE),
    (&["}|", "|{", "one or more", "one or many", "many(1)", "1+"], ONE_OR_MORE),
    (&["}o", "o{", "zero or more", "zero or many", "many(0)", "many", "0+"], ZERO_OR_MORE),
    (&["||", "only one", "one", "1"], EXACTLY_ONE),
    // The parent of a hierarchy.
    (&["u"], &[ArrowPart::hollow(Arrow::Diamond)]),
];
const IDENTIFYING: [&str; 2] = ["--", "to"];
const NOT_IDENTIFYING: [&str; 4] = ["..", ".-", "-.", "optionally to"];

impl<'a> MermaidDiagram<'a> {
    pub fn entity_diagram(&mut self) -> Result<()> {
        while self.has_statement() {
            self.entity_statement()?;
        }
        self.cursor.require(self.open.is_empty(), "the end of a subgraph")
    }

    fn entity_statement(&mut self) -> Result<()> {
        let start = self.cursor;
        self.count_mention()?;
        let word = self.take_entity_name();
        self.skip_blanks();
        // A table may well be called `class` or `style`.
        let is_keyword = self.cursor.rest.starts_with(|it| is_in_name(it) || it == '"')
            || word.to_ascii_lowercase().starts_with("acc");
        match &*word.to_ascii_lowercase() {
            "end" if !self.open.is_empty() && self.is_at_end_of_statement() => {
                return self.end_subgraph();
            }
            "subgraph" if is_keyword => return self.subgraph(),
            _ if is_keyword && self.shared_statement(word)? => return Ok(()),
            _ => self.cursor = start,
        }
        let from = self.entity()?;
        if self.cursor.rest.starts_with('{') {
            return self.attributes(from);
        }
        if self.is_at_end_of_statement() {
            return Ok(());
        }
        let tail = self.cardinality()?;
        let is_identifying = self.eat_any(&IDENTIFYING);
        let has_line = is_identifying || self.eat_any(&NOT_IDENTIFYING);
        self.cursor.require(has_line, "--, .. or to")?;
        let arrows = [tail, self.cardinality()?];
        let ends = [from, self.entity()?];
        let has_text = self.eat_any(&[":"]);
        let text =
            if has_text { self.take_string()?.unwrap_or_else(|| self.take_role()) } else { "" };
        let stroke = if is_identifying { LinkStroke::Normal } else { LinkStroke::Dotted };
        self.add_edge(MermaidLink { ends, arrows, stroke, text, ..MermaidLink::default() })
    }

    /// `name["alias"]:::style`
    fn entity(&mut self) -> Result<usize> {
        let id = self.take_string()?.unwrap_or_else(|| self.take_entity_name());
        self.cursor.require(!id.is_empty(), "an entity")?;
        let entity = self.mention(id)?;
        self.vertices[entity].compartments.get_or_insert_default();
        self.skip_blanks();
        if let Some(alias) = self.take_label()? {
            self.vertices[entity].text = Some(alias.into());
        }
        let mut has_style = self.eat_any(&[":::"]);
        while has_style {
            let style = self.take_entity_name();
            self.class_uses.push((id, style));
            self.count_mention()?;
            has_style = self.eat_any(&[","]);
        }
        self.skip_blanks();
        Ok(entity)
    }

    /// Mermaid takes one word, and makes entities of the others. Authors mean the whole line,
    /// unless another relationship follows on it.
    fn take_role(&mut self) -> &'a str {
        let start = self.cursor;
        let line = self.take_statement();
        if !line.contains(':') || !line.contains("--") && !line.contains("..") {
            return line;
        }
        self.cursor = start;
        self.take_entity_name()
    }

    fn take_entity_name(&mut self) -> &'a str {
        let start = self.cursor;
        loop {
            self.cursor.take_while(|letter| is_in_name(letter) || letter == '*');
            let after = self.cursor.rest.strip_prefix(['-', '.']);
            if after.is_none_or(|after| after.starts_with(['-', '.'])) {
                return self.cursor.since(start);
            }
            self.cursor.take(1);
        }
    }

    fn cardinality(&mut self) -> Result<&'static [ArrowPart]> {
        let found = CARDINALITIES.into_iter().find(|(spellings, _)| self.eat_any(spellings));
        found
            .map(|(_, arrow)| arrow)
            .ok_or_else(|| self.cursor.expected("a cardinality such as || or o{"))
    }

    /// `{ type name PK, FK "comment" ... }`
    fn attributes(&mut self, entity: usize) -> Result<()> {
        let opening = self.cursor;
        self.cursor.eat("{");
        loop {
            self.cursor = past_comments(self.cursor);
            if self.cursor.eat("}") {
                return Ok(());
            } else if self.cursor.rest.is_empty() {
                return Err(opening.never_closed("brace"));
            }
            let [kind, name] =
                [self.attribute_word("a type")?, self.attribute_word("the name of an attribute")?];
            let start = self.cursor;
            while self.eat_any(&["PK", "FK", "UK"]) && self.eat_any(&[","]) {}
            let keys = self.cursor.since(start).trim();
            let comment = self.take_string()?.unwrap_or_default();
            self.vertices[entity]
                .compartments
                .get_or_insert_default()
                .columns
                .push([kind, name, keys, comment]);
            self.draft.count_cells(4)?;
        }
    }

    /// It may have blanks within backticks, parentheses or the tildes of a generic type.
    fn attribute_word(&mut self, what: &str) -> Result<&'a str> {
        let start = self.cursor;
        let word = if self.cursor.eat("`") {
            self.cursor.take_until("`").ok_or_else(|| start.never_closed("backtick"))?
        } else {
            loop {
                self.cursor
                    .take_while(|letter| !letter.is_whitespace() && !"(~\"{}".contains(letter));
                limits::NAME_BYTES.check(self.cursor.since(start).len())?;
                if self.cursor.eat("(") {
                    self.cursor.take_while(|letter| !")\n}".contains(letter));
                } else if self.cursor.rest.starts_with('~') {
                    self.cursor.take(generic_length(self.cursor.rest).max(1));
                } else {
                    break self.cursor.since(start);
                }
            }
        };
        self.skip_blanks();
        start.require(!word.is_empty(), what).map(|()| word)
    }

    /// Passes over the first of these that is next, in any letter case, and the blanks after it.
    /// A word must end there.
    fn eat_any(&mut self, spellings: &[&str]) -> bool {
        let is_next = |spelling: &&&str| {
            self.cursor.rest.split_at_checked(spelling.len()).is_some_and(|(next, after)| {
                let is_cut = spelling.chars().all(|it| it.is_alphanumeric() || it == ' ')
                    && after.starts_with(is_in_name);
                next.eq_ignore_ascii_case(spelling) && !is_cut
            })
        };
        let Some(spelling) = spellings.iter().find(is_next) else { return false };
        self.cursor.take(spelling.len());
        self.skip_blanks();
        true
    }
}
