//! The links of a flowchart.

use super::diagram::{LinkStroke, MermaidDiagram, MermaidLink};
use super::past_comments;
use uncross_base::error::Result;
use uncross_model::{Arrow, ArrowPart};

pub(super) const ARROW: &[ArrowPart] = &[ArrowPart::solid(Arrow::Normal)];

impl<'a> MermaidDiagram<'a> {
    /// The link that is next, if one is. Its ends are still to be set.
    pub fn link(&mut self) -> Result<Option<MermaidLink<'a>>> {
        let start = self.cursor;
        // A chain may go on at the start of a later line.
        self.cursor = past_comments(start);
        let is_on_new_line = self.cursor.offset() > start.offset();
        let id = self.take_link_id();
        let rest = self.cursor.rest;
        let has_tail = rest.strip_prefix(['<', 'x', 'o']).is_some_and(is_stroke)
            && (rest.starts_with('<') || !is_on_new_line);
        let tail = has_tail.then(|| arrow(self.cursor.take(1)));
        let is_other_statement = is_on_new_line && (id.is_some() || rest.starts_with("---\n"));
        if !is_stroke(self.cursor.rest) || is_other_statement {
            self.cursor = start;
            return Ok(None);
        }
        let (mut marks, mut head) = self.take_stroke();
        let stroke = match marks.as_bytes() {
            [b'~', ..] => LinkStroke::Invisible,
            [b'=', ..] => LinkStroke::Thick,
            [b'.', ..] | [_, b'.', ..] => LinkStroke::Dotted,
            _ => LinkStroke::Normal,
        };
        let mut text = "";
        if head.is_none() && matches!(marks, "--" | "==" | "-.") {
            // `-- text -->`
            let closer = if marks == "-." { ".-" } else { marks };
            let opening = self.cursor;
            (text, _) = self.take_text(&[closer]).ok_or_else(|| start.never_closed("link text"))?;
            if closer == ".-" {
                text = text.trim_end_matches('.').trim_end_matches('-');
            }
            self.cursor = opening;
            self.cursor.take(text.len());
            (marks, head) = self.take_stroke();
        }
        self.skip_blanks();
        if self.cursor.eat("|") {
            (text, _) = self.take_text(&["|"]).ok_or_else(|| start.never_closed("link text"))?;
        }
        let extra_length = match stroke {
            LinkStroke::Dotted => marks.matches('.').count().saturating_sub(1),
            _ => (marks.len() + usize::from(head.is_some())).saturating_sub(3),
        };
        self.link_ids.extend(id);
        Ok(Some(MermaidLink {
            arrows: [tail, head].map(Option::unwrap_or_default),
            stroke,
            extra_length,
            text,
            id,
            ..MermaidLink::default()
        }))
    }

    /// `e1@` before a link.
    fn take_link_id(&mut self) -> Option<&'a str> {
        let start = self.cursor;
        let id = self.take_id();
        if !id.is_empty() && !self.cursor.rest.starts_with("@{") && self.cursor.eat("@") {
            return Some(id);
        }
        self.cursor = start;
        None
    }

    /// The marks of a line, and its arrowhead.
    fn take_stroke(&mut self) -> (&'a str, Option<&'static [ArrowPart]>) {
        let marks = self.cursor.take_while(|letter| "-=.~".contains(letter));
        let may_have_head = marks != "-." && !marks.starts_with('~');
        let has_head = may_have_head && self.cursor.rest.starts_with(['>', 'x', 'o']);
        (marks, has_head.then(|| arrow(self.cursor.take(1))))
    }
}

fn is_stroke(text: &str) -> bool {
    ["--", "==", "-.", "~~~"].iter().any(|marks| text.starts_with(marks))
        || text.starts_with('.') && text.trim_start_matches('.').starts_with('-')
}

fn arrow(mark: &str) -> &'static [ArrowPart] {
    match mark {
        "x" => const { &[ArrowPart::solid(Arrow::Cross)] },
        "o" => const { &[ArrowPart::solid(Arrow::Dot)] },
        _ => ARROW,
    }
}
