//! GML: keys and values, with lists in square brackets, and yEd's graphics and groups.

use std::borrow::Cow;

use super::fields::{Field, field, fields_of, is_true, nested_values, text_field, text_fields};
use super::groups::Groups;
use super::records::{GivenNode, Records};
use super::yed::{styled_label, without_html};
use super::{Element, Form, SyntaxTree};
use crate::input::cursor::Cursor;
use crate::input::draft::{Draft, Drafts};
use crate::input::markup::unescaped;
use crate::input::values::forward_if;
use crate::input::vocabulary::{self, GivenLink};
use uncross_base::error::Result;
use uncross_model::{Direction, Label, NodeStyle, ValueType};

/// The lists in a node or an edge that tell its looks.
const GRAPHICS: [&str; 4] = ["graphics", "LabelGraphics", "Line", "point"];

pub(in crate::input) fn read(text: &str, link_label: Option<&str>) -> Result<Vec<Draft>> {
    let tree = parse(text)?;
    let is_yed = tree.root().get("Creator").is_some_and(|name| name.starts_with("yFiles"));
    let mut drafts = Drafts::default();
    for graph in tree.root().all("graph") {
        let mut records = Records::new(link_label, Groups::default());
        read_graph(graph, is_yed, &mut records)?;
        let outside = drafts.is_empty().then(|| tree.root().other_records(&["graph"]));
        let strays = graph.other_records(&["node", "edge"]).chain(outside.into_iter().flatten());
        // Any other list is a value of the graph's own.
        let strays = strays.filter(|list| list.any(&["id", "source", "target"]).is_some());
        strays.for_each(|stray| records.warn_of_stray(stray));
        drafts.push(records.finish()?)?;
    }
    drafts.finish()
}

fn read_graph(graph: Element, is_yed: bool, records: &mut Records) -> Result<()> {
    Records::expect_links(graph.all("edge").count(), &[])?;
    let has_groups = graph.all("node").any(|node| node.get("isGroup").is_some_and(is_true));
    let parents = graph.all("node").filter(|_| has_groups).filter_map(|node| node.get("gid"));
    records.groups = Groups::new(parents)?;
    records.set_title(&fields_of(graph).collect::<Vec<_>>())?;
    // The graph may have a value of its own called `Node`.
    let lists = |name| graph.all(name).filter(move |it| !it.is_value() || it.name() == name);
    for node in lists("node") {
        refuse_two_in_one(node, "id", "node")?;
        read_node(node, node.get("gid").filter(|_| has_groups), records)?;
    }
    let direction = forward_if(graph.get("directed").is_some_and(is_true));
    for edge in lists("edge") {
        refuse_two_in_one(edge, "source", "edge")?;
        read_edge(edge, direction, is_yed, records)?;
    }
    Ok(())
}

/// As when a line is lost between two of them.
fn refuse_two_in_one(record: Element, key: &'static str, what: &str) -> Result<()> {
    let inner = record.children().find(|inner| inner.is(what) && inner.child(key).is_some());
    let spelling = record.child(key).map(Element::name);
    match record.all(key).filter(|it| Some(it.name()) == spelling).nth(1).or(inner) {
        Some(second) => Err(second.error(format!("a second {what} starts inside the one before"))),
        None => Ok(()),
    }
}

fn read_node(node: Element, parent: Option<&str>, records: &mut Records) -> Result<()> {
    let id = node.need("id").or_else(|error| node.get("label").ok_or(error))?;
    let mut given = GivenNode { id, parent, ..GivenNode::default() };
    let draft = &mut records.draft;
    if let Some(graphics) = node.child("graphics") {
        let fill = graphics.get("fill").filter(|_| graphics.get("hasFill") != Some("0"));
        given.fields.extend(text_field("color", fill));
        (given.place, given.style) = (graphics.spot(), node_style(graphics, draft));
    }
    if let Some(graphics) = node.child("LabelGraphics") {
        given.fields.extend(text_field("label", graphics.get("text")));
        let text = graphics.get("text").or(node.get("label"));
        let label = node.located(|| styled(text, graphics, draft))?;
        given.style.text = label.unwrap_or_default().style;
    }
    let nested = nested_values(node, &GRAPHICS);
    given.fields.extend(fields_of(node).chain(text_fields(&nested)));
    let label = field(&given.fields, "label").map(without_html);
    given.fields.extend(plain_label(&label));
    records.add_node(node, given)
}

/// The field that takes the place of a label in HTML.
fn plain_label<'a>(label: &'a Option<Cow<str>>) -> Option<Field<'a>> {
    text_field("label", label.as_ref().filter(|it| matches!(it, Cow::Owned(_))).map(|it| &**it))
}

fn node_style(graphics: Element, draft: &mut Draft) -> NodeStyle {
    let shape = graphics.any(&["customconfiguration", "type"]);
    let shape = shape.and_then(|name| vocabulary::shape(name.text(), draft));
    let mut style = NodeStyle { shape, ..NodeStyle::default() };
    style.paint.outline =
        vocabulary::pen(graphics.gets(["outline", "outlineWidth", "outlineStyle"]), draft);
    if graphics.get("hasOutline") == Some("0") {
        style.paint.outline.width = Some(0.0);
    }
    if graphics.child("image").is_some() {
        draft.not_drawn("images");
    }
    style
}

fn styled(text: Option<&str>, graphics: Element, draft: &mut Draft) -> Result<Option<Label>> {
    let words = graphics.gets(["color", "fontSize", "fontStyle", "alignment", "fontName"]);
    styled_label(text.unwrap_or_default(), draft, |text, draft| {
        vocabulary::text_style(text, words, draft)
    })
}

fn read_edge(edge: Element, usual: Direction, is_yed: bool, records: &mut Records) -> Result<()> {
    // Gephi says it for each edge of a mixed graph.
    let own = edge.exactly(&["directed"]).map(|stated| forward_if(is_true(stated.text())));
    let mut given = records.start_link(edge, own.unwrap_or(usual))?;
    let draft = &mut records.draft;
    given.bends = edge.records("point").filter_map(Element::spot).collect();
    for graphics in edge.all("LabelGraphics") {
        let Some(label) = edge.located(|| styled(graphics.get("text"), graphics, draft))? else {
            continue;
        };
        given.add_label(label, graphics.get("position").unwrap_or_default());
    }
    if let Some(graphics) = edge.child("graphics") {
        given.style.pen = vocabulary::pen(graphics.gets(["fill", "width", "style"]), draft);
        set_arrowheads(graphics, is_yed, &mut given, draft);
    }
    let nested = nested_values(edge, &GRAPHICS);
    let mut fields: Vec<_> = fields_of(edge).chain(text_fields(&nested)).collect();
    let label = field(&fields, "label").map(without_html);
    fields.extend(plain_label(&label));
    let syntax = ["source", "target", "directed"];
    records.add_link(edge, given, &fields, &syntax[..2 + own.iter().len()])
}

/// yEd calls every graph directed, and names only the arrowheads that there are.
fn set_arrowheads(graphics: Element, is_yed: bool, given: &mut GivenLink, draft: &mut Draft) {
    let head = Some("standard");
    let heads = match (graphics.gets(["sourceArrow", "targetArrow"]), graphics.get("arrow")) {
        ([None, None], Some("none")) => [None, None],
        ([None, None], Some("first")) => [head, None],
        ([None, None], Some("last")) => [None, head],
        ([None, None], Some("both")) => [head, head],
        ([None, None], _) if !is_yed => return,
        (heads, _) => heads,
    };
    given.set_arrowheads(heads, draft);
}

fn parse(text: &str) -> Result<SyntaxTree<'_>> {
    let mut tree = SyntaxTree::new(text);
    let mut cursor = Cursor::new(text);
    loop {
        cursor.skip_space_and_comments();
        if cursor.rest.is_empty() {
            break;
        } else if !cursor.eat("]") {
            pair(&mut cursor, &mut tree).map_err(|error| cursor.locate(error))?;
        } else if !tree.close() {
            return Err(cursor.error("this bracket closes nothing"));
        }
    }
    match tree.innermost_open() {
        Some(list) => Err(list.error("the bracket opened here is never closed")),
        None => Ok(tree),
    }
}

fn pair(cursor: &mut Cursor, tree: &mut SyntaxTree) -> Result<()> {
    let is_in_word = |letter: char| !letter.is_whitespace() && !"[]\"".contains(letter);
    let offset = cursor.offset();
    if !cursor.rest.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
        return Err(cursor.expected("a key"));
    }
    let key = cursor.take_while(is_in_word);
    cursor.take_while(char::is_whitespace);
    let start = *cursor;
    if cursor.eat("[") {
        tree.open(Form::Record, key, offset)
    } else if cursor.eat("\"") {
        let text = cursor.take_until("\"").ok_or_else(|| start.never_closed("quote"))?;
        if cursor.rest.starts_with(is_in_word) && text.contains('\n') {
            return Err(start.never_closed("quote"));
        }
        tree.add(Form::Value(ValueType::Text), key, &unescaped(text), offset)
    } else {
        match cursor.take_while(is_in_word) {
            "" => Err(cursor.expected("a value")),
            word => tree.add(Form::Value(type_of(word)), key, word, offset),
        }
    }
}

fn type_of(word: &str) -> ValueType {
    match word {
        _ if word.parse::<i64>().is_ok() => ValueType::Integer,
        _ if word.parse::<f64>().is_ok() => ValueType::Real,
        _ => ValueType::Text,
    }
}
