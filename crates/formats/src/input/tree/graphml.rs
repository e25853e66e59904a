//! GraphML: keys and data, and nested graphs as clusters.

use super::fields::{
    Declarations, Field, any_field, field, fields_of, is_true, text_field, type_named,
};
use super::groups::Groups;
use super::ours::Ours;
use super::records::{GivenNode, Records};
use super::{Element, Form, xml, yed};
use crate::input::draft::{Draft, Drafts};
use crate::input::exact::EXACT;
use crate::input::values::{count_in, forward_if};
use uncross_base::error::Result;

pub(in crate::input) fn read(text: &str, link_label: Option<&str>) -> Result<Vec<Draft>> {
    let tree = xml::outline(text)?;
    let document = xml::document(&tree, "graphml")?;
    let keys = [keys(document, "graph")?, keys(document, "node")?, keys(document, "edge")?];
    let [graph_keys, node_keys, edge_keys] = &keys;
    // Our earliest exports are known only by their keys.
    let has_our_keys = ["nodegraphics", "dir"].iter().all(|id| node_keys.names.contains_key(id));
    let mut drafts = Drafts::default();
    for graph in document.all("graph") {
        Records::expect_links(graph.records("edge").count(), &edge_keys.defaults)?;
        let mut records = Records::new(link_label, groups(graph)?);
        if has_our_keys || graph.child(EXACT).is_some() {
            records.ours = Some(Ours::new(graph)?);
        }
        records.set_title(&fields(graph_keys, graph, graph))?;
        let mut reader = GraphmlReader { node_keys, edge_keys, records };
        reader.read_nodes(graph, None)?;
        reader.read_edges(graph)?;
        let mut records = reader.records;
        if drafts.is_empty() {
            strays(document, &["key", "graph"]).for_each(|stray| records.warn_of_stray(stray));
        }
        records.draft.title = graph.get("id").map(str::to_owned);
        drafts.push(records.finish()?)?;
    }
    drafts.finish()
}

/// A node that holds a graph with nodes is a group.
fn groups(graph: Element) -> Result<Groups> {
    let holds_nodes = |node: &Element| node.all("graph").any(|inner| inner.child("node").is_some());
    let parents = graph.records("node").filter(holds_nodes).filter_map(|node| node.get("id"));
    Groups::new(parents)
}

fn strays<'a>(holder: Element<'a>, known: &'a [&str]) -> impl Iterator<Item = Element<'a>> {
    holder.other_records(known).filter(|stray| !stray.is("data") && !stray.is("desc"))
}

/// For graphs, for nodes or for edges.
fn keys<'a>(document: Element<'a>, domain: &str) -> Result<Declarations<'a>> {
    let mut keys = Declarations::default();
    for (id, key) in document.all("key").filter_map(|key| Some((key.get("id")?, key))) {
        if key.get("for").is_none_or(|stated| stated == domain || stated == "all") {
            keys.declare(id, key, ["attr.name", "attr.type"])?;
        } else {
            // Cytoscape declares the keys of edges for nodes, so any key gives its name.
            let [name, kind] = key.gets(["attr.name", "attr.type"]);
            keys.names.entry(id).or_insert((name.unwrap_or(id), type_named(kind)));
        }
    }
    Ok(keys)
}

fn fields<'a>(keys: &Declarations<'a>, owner: Element<'a>, details: Element<'a>) -> Vec<Field<'a>> {
    let data = details.all("data").filter(|data| !data.text().is_empty());
    let data = data.filter_map(|data| Some(keys.field(data.get("key")?, data.text())));
    keys.defaults.iter().copied().chain(fields_of(owner)).chain(data).collect()
}

struct GraphmlReader<'a> {
    node_keys: &'a Declarations<'a>,
    edge_keys: &'a Declarations<'a>,
    records: Records<'a>,
}

impl GraphmlReader<'_> {
    fn read_nodes(&mut self, graph: Element, parent: Option<&str>) -> Result<()> {
        for node in graph.all("node") {
            self.read_node(node, parent)?;
            node.all("graph").try_for_each(|inner| self.read_nodes(inner, node.get("id")))?;
        }
        Ok(())
    }

    fn read_node(&mut self, node: Element, parent: Option<&str>) -> Result<()> {
        let details = xml::details(node)?;
        let details = details.root();
        let mut given = GivenNode { id: node.need("id")?, parent, ..GivenNode::default() };
        let graphics = yed::Graphics::of(details);
        given.place = graphics.centre();
        let mut label = String::new();
        if self.records.ours.is_none() {
            (label, given.style) = node.located(|| graphics.node_looks(&mut self.records.draft))?;
            given.fields.extend(text_field("color", graphics.fill()));
        }
        given.fields.extend(text_field("label", Some(&label)));
        given.fields.extend(fields(self.node_keys, node, details));
        // igraph numbers the nodes `n0`, `n1` and so on, and keeps the ids that it read as data.
        let is_numbered = given.id.strip_prefix('n').is_some_and(|rest| count_in(rest).is_some());
        if is_numbered && any_field(&given.fields, &["label", "name"]).is_none() {
            given.fields.extend(text_field("label", field(&given.fields, "id")));
        }
        self.warn_of_strays(node, details);
        self.records.add_node(node, given)
    }

    fn read_edges(&mut self, graph: Element) -> Result<()> {
        let is_directed =
            graph.get("edgedefault").is_some_and(|kind| kind.eq_ignore_ascii_case("directed"));
        strays(graph, &["node", "edge"]).for_each(|stray| self.records.warn_of_stray(stray));
        for element in graph.children().filter(|child| child.form() == Form::Record) {
            if element.is("edge") {
                self.read_edge(element, is_directed)?;
                element.all("graph").try_for_each(|inner| self.read_nodes(inner, None))?;
            }
            element.all("graph").try_for_each(|inner| self.read_edges(inner))?;
        }
        Ok(())
    }

    fn read_edge(&mut self, edge: Element, is_directed: bool) -> Result<()> {
        let details = xml::details(edge)?;
        let details = details.root();
        let direction = forward_if(edge.get("directed").map_or(is_directed, is_true));
        let mut given = self.records.start_link(edge, direction)?;
        let graphics = yed::Graphics::of(details);
        given.bends = graphics.bends();
        if self.records.ours.is_none() {
            edge.located(|| graphics.link_looks(&mut given, &mut self.records.draft))?;
        }
        if edge.any(&["sourceport", "targetport"]).is_some() {
            self.records.draft.not_drawn("ports");
        }
        self.warn_of_strays(edge, details);
        let fields = fields(self.edge_keys, edge, details);
        self.records.add_link(edge, given, &fields, &["id", "source", "target", "directed"])
    }

    fn warn_of_strays(&mut self, owner: Element, details: Element) {
        strays(owner, &["graph"]).for_each(|stray| self.records.warn_of_stray(stray));
        strays(details, &["port"]).for_each(|stray| self.records.warn_of_stray(stray));
    }
}
