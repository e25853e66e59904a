//! XML into a tree, without namespace prefixes. Nothing outside the text is ever opened.
//!
//! quick-xml does the parsing. roxmltree would refuse files that scripts write and other tools
//! open, with a bare `&`, an `&nbsp;` or a `viz:` that is not declared.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::{Element, Form, SyntaxTree};
use crate::input::cursor::line_at;
use crate::input::exact::EXACT;
use crate::input::markup::unescaped;
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::quoted;
use uncross_model::ValueType;

/// The elements that hold nodes and edges, or are such.
const STRUCTURE: [&str; 5] = ["graph", "nodes", "edges", "node", "edge"];

/// The document without the details of its nodes and edges. Those are most of a large file, and
/// are parsed for one at a time, so that memory goes with the network rather than with the file.
pub(super) fn outline(text: &str) -> Result<SyntaxTree<'_>> {
    let mut tree = SyntaxTree::new(text);
    parse(&mut tree, 0..text.len(), true)?;
    let Some(open) = tree.innermost_open() else { return Ok(tree) };
    Err(open.error(format!("the element {} is never closed", quoted(open.name()))))
}

/// The elements inside a node or an edge of an outline, as the children of a root.
pub(super) fn details(owner: Element<'_>) -> Result<SyntaxTree<'_>> {
    let mut tree = SyntaxTree::new(owner.tree.source);
    for deferred in owner.children().filter(|child| child.form() == Form::Deferred) {
        let Range { start, end } = deferred.entry().text;
        parse(&mut tree, start as usize..end as usize, false)?;
    }
    Ok(tree)
}

fn parse(tree: &mut SyntaxTree, range: Range<usize>, is_outline: bool) -> Result<()> {
    let (text, start) = (tree.source, range.start);
    let mut reader = Reader::from_str(&text[range]);
    reader.config_mut().allow_dangling_amp = true;
    let mut nodes_and_edges = 0;
    loop {
        let offset = start + reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|error| {
            malformed(error).on_line(line_at(text, start + reader.error_position() as usize))
        })?;
        let added = match &event {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag) if is_outline && is_detail(tree, tag) => {
                let skipped = match event {
                    Event::Start(_) => reader.read_to_end(tag.name()).map(drop).map_err(malformed),
                    _ => Ok(()),
                };
                skipped.and_then(|()| tree.defer(offset..start + reader.buffer_position() as usize))
            }
            Event::Start(tag) | Event::Empty(tag) if is_node_or_edge(tag.local_name().as_ref()) => {
                nodes_and_edges += 1;
                let count = limits::FILE_NODES_AND_LINKS.check(nodes_and_edges);
                count.and_then(|()| add(tree, event, offset))
            }
            _ => add(tree, event, offset),
        };
        added.map_err(|error| error.on_line(line_at(text, offset)))?;
    }
}

fn is_node_or_edge(name: &str) -> bool {
    name.eq_ignore_ascii_case("node") || name.eq_ignore_ascii_case("edge")
}

fn is_detail(tree: &SyntaxTree, tag: &BytesStart) -> bool {
    tree.innermost_open().is_some_and(|owner| is_node_or_edge(owner.name()))
        && !STRUCTURE.iter().any(|name| name.eq_ignore_ascii_case(tag.local_name().as_ref()))
}

/// The document's element, which must have this name.
pub(super) fn document<'a>(tree: &'a SyntaxTree, name: &str) -> Result<Element<'a>> {
    let mut elements = tree.root().children();
    match (elements.next(), elements.next()) {
        (Some(element), None) if element.is(name) => Ok(element),
        (_, Some(second)) => Err(second.error("a second document starts here; split the file")),
        _ => Err(Error::new(format!("there is no <{name}> element"))),
    }
}

fn add(tree: &mut SyntaxTree, event: Event, offset: usize) -> Result<()> {
    match event {
        Event::Start(tag) => open(tree, &tag, offset)?,
        Event::Empty(tag) => {
            open(tree, &tag, offset)?;
            tree.close();
        }
        Event::End(_) => drop(tree.close()),
        Event::Text(text) => tree.append_text(&text),
        Event::CData(text) => tree.append_text(&text),
        Event::GeneralRef(name) => tree.append_text(&unescaped(&format!("&{};", &*name))),
        Event::DocType(text) if text.contains("<!ENTITY") => {
            let advice = "write them out, for example with xmllint --noent --dropdtd";
            return Err(Error::new(format!("XML entity declarations are not read; {advice}")));
        }
        _ => {}
    }
    Ok(())
}

fn open(tree: &mut SyntaxTree, tag: &BytesStart, offset: usize) -> Result<()> {
    tree.open(Form::Record, tag.local_name().into_inner(), offset)?;
    // The check for repeated attributes takes quadratic time.
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(malformed)?;
        let is_exact = attribute.key.into_inner() == EXACT;
        let name = if is_exact { EXACT } else { attribute.key.local_name().into_inner() };
        tree.add(Form::Value(ValueType::Text), name, &unescaped(&attribute.value), offset)?;
    }
    Ok(())
}

fn malformed(error: impl ToString) -> Error {
    let cause: String = error.to_string().chars().take(200).collect();
    Error::new(format!("malformed XML: {}", cause.trim_start_matches("ill-formed document: ")))
}
