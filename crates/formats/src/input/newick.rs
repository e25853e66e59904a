//! Newick's trees, such as `((A:1,B:2):1,C:3);`, with the hybrid nodes of its extended form.

use super::cursor::Cursor;
use super::draft::{Draft, Drafts};
use super::values::number;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::{Direction, Flow, Layout, Link, NodeShape};

const PUNCTUATION: [char; 8] = ['(', ')', '[', ']', ',', ':', ';', '\''];

/// A table of points in brackets, such as `(0, 1);(1, 1);`, has several semicolons in a line.
pub(super) fn is_tree(text: &str) -> bool {
    let mut cursor = Cursor::new(text);
    let opens = skip_comments(&mut cursor).is_ok() && cursor.rest.starts_with('(');
    opens && text.trim_end().ends_with(';') && !text.contains(");(")
}

pub(super) fn read(text: &str) -> Result<Vec<Draft>> {
    let (mut cursor, mut drafts) = (Cursor::new(text), Drafts::default());
    skip_comments(&mut cursor)?;
    while !cursor.rest.is_empty() {
        drafts.push(tree(&mut cursor).map_err(|error| cursor.locate(error))?)?;
        skip_comments(&mut cursor)?;
    }
    drafts.finish()
}

/// A node, and the length of the branch above it.
type Branch<'a> = (usize, &'a str);

/// The open brackets are a list and not calls, since a tree may be as deep as it has leaves.
fn tree(cursor: &mut Cursor) -> Result<Draft> {
    let mut draft = Draft::default();
    let constraints = &mut draft.network().constraints;
    (constraints.layout, constraints.flow) = (Layout::Layered, Some(Flow::Right));
    // Each open bracket has the index in `branches` at which its own begin.
    let (mut open, mut branches) = (Vec::new(), Vec::<Branch>::new());
    loop {
        while cursor.eat("(") {
            open.push(branches.len());
            limits::NODES.check(open.len())?;
            skip_comments(cursor)?;
        }
        branches.push(branch(cursor, &mut draft)?);
        while let Some(first) = open.pop_if(|_| cursor.eat(")")) {
            let parent = branch(cursor, &mut draft)?;
            for (child, length) in branches.drain(first..) {
                let attributes = draft.link_attributes([("length", length)])?;
                let link = Link::new([parent.0, child], Direction::Forward, None);
                draft.add_link(Link { attributes, ..link }, Vec::new())?;
            }
            branches.push(parent);
        }
        if open.is_empty() {
            let is_ended = cursor.eat(";") || cursor.rest.is_empty();
            return cursor.require(is_ended, "a semicolon").map(|()| draft);
        }
        limits::LINKS.check(branches.len())?;
        let has_sibling = cursor.eat(",");
        cursor.require(has_sibling, "a comma or a closing bracket")?;
        skip_comments(cursor)?;
    }
}

fn branch<'a>(cursor: &mut Cursor<'a>, draft: &mut Draft) -> Result<Branch<'a>> {
    skip_comments(cursor)?;
    let node = if cursor.rest.starts_with('\'') {
        let name = quoted_name(cursor)?;
        add_node(&name, &name, draft)?
    } else {
        let word = word(cursor);
        let name = word.split('#').next().unwrap_or_default();
        // Each mention of a hybrid, such as `x#H1`, is the same node.
        match &word[name.len()..] {
            "" => add_node(name, &name.replace('_', " "), draft)?,
            tag => draft.node(tag).and_then(|node| draft.set_label(node, name).map(|()| node))?,
        }
    };
    // The extended form has a support and a probability after the length.
    let mut length = None;
    skip_comments(cursor)?;
    while cursor.eat(":") {
        skip_comments(cursor)?;
        let (start, value) = (*cursor, word(cursor));
        start.require(value.is_empty() || number(value).is_some(), "a length")?;
        length.get_or_insert(value);
        skip_comments(cursor)?;
    }
    Ok((node, length.unwrap_or_default()))
}

/// Names may recur, as the support values of inner nodes do, and most inner nodes have none.
fn add_node(name: &str, label: &str, draft: &mut Draft) -> Result<usize> {
    let mut id = name.to_owned();
    while id.is_empty() || draft.find(&id).is_some() {
        id = format!("{} {}", if id.is_empty() { "node" } else { &id }, draft.node_count() + 1);
    }
    let node = draft.node(&id)?;
    draft.set_label(node, label)?;
    if name.is_empty() {
        let node = &mut draft.network().nodes[node];
        node.label.clear();
        node.style_mut().shape = Some(NodeShape::Point);
    }
    Ok(node)
}

fn word<'a>(cursor: &mut Cursor<'a>) -> &'a str {
    cursor.take_while(|letter| !PUNCTUATION.contains(&letter)).trim()
}

/// Two quotes in a row stand for one.
fn quoted_name(cursor: &mut Cursor) -> Result<String> {
    let (start, mut pieces) = (*cursor, Vec::new());
    while cursor.eat("'") {
        pieces.push(cursor.take_until("'").ok_or_else(|| start.never_closed("quote"))?);
    }
    Ok(pieces.join("'"))
}

fn skip_comments(cursor: &mut Cursor) -> Result<()> {
    cursor.take_while(char::is_whitespace);
    while cursor.rest.starts_with('[') {
        cursor.take_until("]").ok_or_else(|| cursor.never_closed("comment"))?;
        cursor.take_while(char::is_whitespace);
    }
    Ok(())
}
