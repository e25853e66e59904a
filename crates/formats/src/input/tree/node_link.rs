//! Node-link JSON, as D3, NetworkX, Cytoscape, vis.js and graphology write it.

use std::borrow::Cow;
use std::collections::HashSet;

use super::fields::{Field, fields_of, is_true, nested_values, text_field, text_fields};
use super::groups::Groups;
use super::records::{GivenNode, Records};
use super::{Element, Form, json, json_looks};
use crate::input::draft::{Draft, Drafts};
use crate::input::values::{forward_if, is_among};
use crate::input::vocabulary::GivenLink;
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::counted;
use uncross_model::{End, ValueType};

const LINKS: [&str; 2] = ["links", "edges"];
const ENDS: [[&str; 2]; 2] = [["source", "from"], ["target", "to"]];
/// Where libraries keep the fields of a node or a link.
const HOLDERS: [&str; 5] = ["data", "attributes", "metadata", "properties", "position"];

/// The nested values that tell the looks of a node or a link, or the ends of a link.
const LOOKS_AND_ENDS: [&str; 10] =
    ["color", "font", "arrows", "dashes", "style", "id", "source", "target", "from", "to"];

pub(in crate::input) fn read(text: &str, link_label: Option<&str>) -> Result<Vec<Draft>> {
    let tree = json::parse(text)?;
    let mut drafts = Drafts::default();
    let (graphs, is_wrapped) = graphs(tree.root());
    for graph in graphs {
        drafts.push(read_graph(graph, is_wrapped, link_label)?)?;
    }
    drafts.finish()
}

/// And whether they stand under the key `graph` or `graphs`.
fn graphs(root: Element) -> (Vec<Element>, bool) {
    let is_graph = |item: Element| item.any(&["nodes", "links", "edges", "elements"]).is_some();
    let only = root.children().next().filter(|_| root.children().nth(1).is_none());
    let mut top = only.unwrap_or(root);
    if !is_graph(top) && !is_link(top) {
        top = top.any(&["graphs", "graph", "data", "network"]).unwrap_or(top);
    }
    let holds_graphs = !is_graph(top) && top.children().next().is_some_and(is_graph);
    let graphs = if holds_graphs { top.children().collect() } else { vec![top] };
    (graphs, top.is("graph") || top.is("graphs"))
}

fn read_graph(graph: Element, is_wrapped: bool, link_label: Option<&str>) -> Result<Draft> {
    let mut records = Records::new(link_label, Groups::default());
    let [nodes, links] = nodes_and_links(graph, &mut records.draft)?;
    records.groups = Groups::new(nodes.iter().copied().filter_map(parent))?;
    if graph.child("hyperedges").is_some() {
        records.draft.not_drawn("hyperedges");
    }
    if graph.child("style").is_some_and(|style| style.form() == Form::List) {
        records.draft.not_drawn("Cytoscape's style sheet");
    }
    let inner = graph.child("graph").into_iter().flat_map(fields_of);
    records.set_title(&Vec::from_iter(fields(graph).into_iter().chain(inner)))?;
    let ids = node_ids(&nodes)?;
    let ids = names_in_place_of(&ids, &nodes, &links).unwrap_or(ids);
    for (&node, id) in nodes.iter().zip(&ids) {
        let (mut fields, nested) = (fields(node), nested(node));
        fields.extend(text_fields(&nested));
        fields.extend(text_field("color", json_looks::inner_color(node, "background")));
        let style = json_looks::node_style(node, &fields, &mut records.draft);
        let given = GivenNode { id, parent: parent(node), fields, style, place: None };
        records.add_node(node, given)?;
    }
    let by_position = links_by_position(&nodes, &links, &mut records);
    let is_directed = json_looks::is_directed(graph, is_wrapped);
    let usual_arrows = json_looks::usual_arrows(graph);
    for (ordinal, &link) in (1..).zip(&links) {
        let [from, to] = [0, 1].map(|side| {
            let what = ENDS[side][0];
            let end = end_of(link, side).map(name_of).filter(|name| !name.is_empty());
            let fault = |cause: String| link.error(format!("link {ordinal} has {cause}"));
            let end = end.ok_or_else(|| fault(format!("no {what}")))?;
            if by_position {
                let id = id_at(&end, &ids).map_err(|cause| fault(format!("{what} {cause}")))?;
                records.end(link, id)
            } else if nodes.is_empty() {
                link.located(|| records.draft.node(&end).map(End::Node))
            } else {
                records.end(link, &end)
            }
        });
        let is_undirected = link.get("undirected").map(is_true);
        let stated = link.get("directed").map(is_true).or(is_undirected.map(|is| !is));
        let mut given = GivenLink::new([from?, to?], forward_if(stated.unwrap_or(is_directed)));
        let (mut fields, nested) = (fields(link), nested(link));
        let ends = ENDS.map(|keys| find(link, &keys).map(|end| (end.name(), end.text())));
        fields.retain(|&(key, value, _)| !ends.contains(&Some((key, value))));
        fields.extend(text_fields(&nested));
        match in_list(link, 2) {
            // NetworkX's `edges(data=True)`.
            Some(data) if data.form() == Form::Record => fields.extend(fields_of(data)),
            third => fields.extend(text_field("value", third.map(Element::text))),
        }
        json_looks::style_link(link, &fields, usual_arrows, &mut given, &mut records.draft);
        records.add_link(link, given, &fields, &["directed", "undirected"])?;
    }
    records.finish()
}

/// Of a node in one of Cytoscape's compound nodes.
fn parent(node: Element<'_>) -> Option<&str> {
    node.child("data")?.get("parent").filter(|id| !id.is_empty())
}

fn id_at<'a>(position: &str, nodes: &'a [Cow<str>]) -> std::result::Result<&'a str, String> {
    let node = position.parse().ok().and_then(|position: usize| Some(&**nodes.get(position)?));
    node.ok_or_else(|| {
        let (count, last) = (counted(nodes.len(), "node"), nodes.len() - 1);
        format!("index {position}, but the file has {count}, numbered 0 to {last}")
    })
}

fn nodes_and_links<'a>(graph: Element<'a>, draft: &mut Draft) -> Result<[Vec<Element<'a>>; 2]> {
    let holder = graph.child("elements").unwrap_or(graph);
    let nodes = holder.any(&["nodes", "vertices"]);
    let mut link_lists =
        holder.children().filter(|list| LINKS.iter().any(|name| list.is(name))).peekable();
    if nodes.is_none() && link_lists.peek().is_none() {
        // Cytoscape's list of elements, or a bare list of links.
        let (links, nodes): (Vec<_>, Vec<_>) = holder.children().partition(|&item| is_link(item));
        if links.is_empty() && graph.child("elements").is_none() {
            return Err(Error::new("there is no list of \"nodes\", \"links\" or \"edges\""));
        }
        return Ok([nodes, links]);
    }
    if link_lists.peek().is_none() {
        if let Some(adjacency) = graph.child("adjacency") {
            let cause = "this is NetworkX's adjacency data; save node_link_data instead";
            return Err(adjacency.error(cause));
        }
        draft.warn("there is no list of \"links\" or \"edges\", so the nodes have no links");
    }
    let links: Vec<_> = link_lists.flat_map(Element::children).collect();
    Records::expect_links(links.len(), &[])?;
    Ok([nodes.into_iter().flat_map(Element::children).collect(), links])
}

fn holders(item: Element) -> impl Iterator<Item = Element> {
    let is_holder =
        |child: &Element| child.form() == Form::Record && HOLDERS.iter().any(|name| child.is(name));
    std::iter::once(item).chain(item.children().filter(is_holder))
}

fn find<'a>(item: Element<'a>, names: &[&str]) -> Option<Element<'a>> {
    let alike = || holders(item).find_map(|holder| holder.any(names));
    holders(item).find_map(|holder| holder.exactly(names)).or_else(alike)
}

fn nested(item: Element<'_>) -> Vec<(&str, String)> {
    let values = holders(item).flat_map(|holder| nested_values(holder, &LOOKS_AND_ENDS));
    let is_read = |name: &str| name.is_empty() || is_among(name, &HOLDERS);
    values.filter(|(name, _)| !is_read(name)).collect()
}

fn fields(item: Element) -> Vec<Field> {
    holders(item).flat_map(fields_of).collect()
}

fn in_list(list: Element, position: usize) -> Option<Element> {
    list.children().nth(position).filter(|_| list.form() == Form::List)
}

fn is_link(item: Element) -> bool {
    end_of(item, 0).is_some() && end_of(item, 1).is_some()
}

/// D3 replaces an end by the whole node once it has run.
fn end_of(link: Element, side: usize) -> Option<Element> {
    let end = find(link, &ENDS[side]).or_else(|| in_list(link, side))?;
    if end.form() == Form::Record { end.any(&["id", "index", "name"]) } else { Some(end) }
}

/// NetworkX writes a tuple as a list.
fn name_of(id: Element) -> Cow<str> {
    if id.form() != Form::List {
        return id.text().into();
    }
    let parts = id.descendants().filter(|part| part.is_value()).map(Element::text);
    format!("({})", parts.collect::<Vec<_>>().join(", ")).into()
}

fn own_id(node: Element) -> Option<Element> {
    if node.form() == Form::Record { find(node, &["id", "key"]) } else { Some(node) }
}

/// A node's key in an object of nodes, its id, its name if all names differ, or its position.
fn node_ids<'a>(nodes: &[Element<'a>]) -> Result<Vec<Cow<'a, str>>> {
    if let Some(excess) = nodes.get(limits::NODES.most) {
        excess.located(|| limits::NODES.check(nodes.len()))?;
    }
    let name =
        |node| find(node, &["name", "label"]).map(Element::text).filter(|name| !name.is_empty());
    let names: HashSet<&str> = nodes.iter().copied().filter_map(name).collect();
    let has_ids = nodes.iter().any(|&node| own_id(node).is_some());
    let id_of = |(position, &node): (usize, &Element<'a>)| match (own_id(node), name(node)) {
        _ if !node.name().is_empty() => Ok(node.name().into()),
        (Some(id), _) if !name_of(id).is_empty() => Ok(name_of(id)),
        (_, Some(name)) if has_ids || names.len() == nodes.len() => Ok(name.into()),
        _ if has_ids => Err(node.error(format!("node {} has no id", position + 1))),
        _ => Ok(position.to_string().into()),
    };
    nodes.iter().enumerate().map(id_of).collect()
}

/// The names of the nodes, if it is those that the links use. An `id` is then a mere attribute.
fn names_in_place_of<'a>(
    ids: &[Cow<str>],
    nodes: &[Element<'a>],
    links: &[Element],
) -> Option<Vec<Cow<'a, str>>> {
    let ends = || links.iter().flat_map(|&link| [end_of(link, 0), end_of(link, 1)]).flatten();
    let known: HashSet<&str> = ids.iter().map(|id| &**id).collect();
    if ends().any(|end| known.contains(&*name_of(end)))
        || nodes.iter().any(|&it| parent(it).is_some())
    {
        return None;
    }
    let name = |&node| find(node, &["name", "label"]).map(Element::text);
    let names: Vec<&str> = nodes.iter().map(name).collect::<Option<_>>()?;
    let distinct: HashSet<&str> = names.iter().copied().collect();
    let is_name =
        |end: Element| end.form() == Form::Value(ValueType::Text) && distinct.contains(end.text());
    let fits = !links.is_empty() && distinct.len() == names.len() && ends().all(is_name);
    fits.then(|| names.into_iter().map(Cow::from).collect())
}

/// Whether links count nodes from 0, as in early D3, rather than name them.
fn links_by_position(nodes: &[Element], links: &[Element], records: &mut Records) -> bool {
    let ends = || links.iter().flat_map(|&link| [end_of(link, 0), end_of(link, 1)]).flatten();
    let is_number = |end: Element| end.is_value() && end.form() != Form::Value(ValueType::Text);
    if nodes.is_empty() || !ends().all(is_number) {
        return false;
    }
    if nodes.iter().all(|&node| own_id(node).is_none() && node.name().is_empty()) {
        return true;
    }
    let is_id =
        |end: Element| records.draft.find(end.text()).is_some() || records.groups.has(end.text());
    let is_position =
        |end: Element| end.text().parse().is_ok_and(|position: usize| position < nodes.len());
    if !ends().any(is_id) {
        return true;
    }
    let only_positions_fit = !ends().all(is_id) && ends().all(is_position);
    if only_positions_fit {
        let text =
            "not every end of a link is an id; took them all for positions in the list of nodes";
        records.draft.warn(text);
    }
    only_positions_fit
}
