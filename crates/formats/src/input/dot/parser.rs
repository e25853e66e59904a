//! The statements of DOT.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::cost::{Cost, LOOKUP_ITEMS, SUBGRAPH_ITEMS};
use super::exported;
use super::graph::{
    AttributeList, DotAttribute, DotAttributes, DotEdge, DotGraph, DotSubgraph, Endpoint,
};
use super::lexer::{DotId, Lexer};
use crate::input::draft::Draft;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::sort::CompactSort;
use uncross_base::wording::quoted;

/// What a statement of defaults is about.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Graph,
    Node,
    Edge,
}

/// The open subgraph, and the defaults for each `Subject` that it or an enclosing one has set.
#[derive(Clone, Default)]
struct Scope<'a> {
    subgraph: usize,
    depth: usize,
    defaults: [AttributeList<'a>; 3],
}

/// What stands on one side of an edge mark.
enum Operand<'a> {
    /// With commas between them.
    Nodes(Vec<Endpoint<'a>>),
    Subgraph(usize),
}

pub(super) struct Parser<'a, 'c> {
    pub lexer: Lexer<'a>,
    pub graph: DotGraph<'a>,
    pub draft: Draft,
    /// The defaults for each `Subject` that outrank those of the graph's own statements.
    pub presets: [Vec<DotAttribute<'a>>; 3],
    /// By their parent and name, and the first of each name also without a parent.
    named_subgraphs: HashMap<(Option<usize>, String), usize>,
    /// The edges that a statement can name again, by their ends and key.
    named_edges: HashMap<([usize; 2], String), usize>,
    cost: &'c mut Cost,
}

impl<'a, 'c> Parser<'a, 'c> {
    pub fn new(lexer: Lexer<'a>, cost: &'c mut Cost, is_export: bool) -> Self {
        let graph = DotGraph { is_export, ..DotGraph::default() };
        let (draft, presets, named_subgraphs, named_edges) = Default::default();
        Self { lexer, graph, draft, presets, named_subgraphs, named_edges, cost }
    }

    /// Reads one graph. An error names its line.
    pub fn parse(&mut self) -> Result<()> {
        self.graph().map_err(|error| match self.lexer.long_quote {
            Some(quote) => quote.never_closed("quote"),
            None => self.lexer.cursor.locate(error),
        })
    }

    fn graph(&mut self) -> Result<()> {
        self.graph.is_strict = self.lexer.eat_keyword("strict");
        self.graph.is_directed = self.lexer.eat_keyword("digraph");
        let is_graph = self.graph.is_directed || self.lexer.eat_keyword("graph");
        self.lexer.cursor.require(is_graph, "graph or digraph")?;
        let name = self.name()?;
        self.draft.title = name.map(|name| name.text().into_owned());
        self.graph.subgraphs.push(DotSubgraph { name, ..DotSubgraph::default() });
        let (mut scope, presets) = (Scope::default(), std::mem::take(&mut self.presets));
        for (subject, list) in
            [Subject::Graph, Subject::Node, Subject::Edge].into_iter().zip(&presets)
        {
            self.declare(&mut scope, subject, list.clone())?;
        }
        self.presets = presets;
        self.body(&mut scope)
    }

    fn name(&mut self) -> Result<Option<DotId<'a>>> {
        if self.lexer.is_at("{") { Ok(None) } else { self.lexer.id("a name or {").map(Some) }
    }

    fn body(&mut self, scope: &mut Scope<'a>) -> Result<()> {
        let start = self.lexer.cursor;
        start.require(self.lexer.eat("{"), "{")?;
        while !self.lexer.eat("}") {
            if self.lexer.cursor.rest.is_empty() {
                return Err(start.never_closed("brace"));
            } else if !self.lexer.eat(";") {
                self.statement(scope)?;
            }
        }
        Ok(())
    }

    fn statement(&mut self, scope: &mut Scope<'a>) -> Result<()> {
        let subjects =
            [("graph", Subject::Graph), ("node", Subject::Node), ("edge", Subject::Edge)];
        if let Some(&(_, subject)) = subjects.iter().find(|(word, _)| self.lexer.eat_keyword(word))
        {
            self.lexer.cursor.require(self.lexer.is_at("["), "[")?;
            let attributes = self.attributes()?;
            self.declare(scope, subject, attributes)
        } else if let Some(attribute) = self.assignment()? {
            self.declare(scope, Subject::Graph, vec![attribute])
        } else {
            self.nodes_or_edges(scope)
        }
    }

    fn declare(
        &mut self,
        scope: &mut Scope<'a>,
        subject: Subject,
        mut list: Vec<DotAttribute<'a>>,
    ) -> Result<()> {
        if scope.subgraph == 0 {
            let presets = &self.presets[subject as usize];
            list.retain(|stated| presets.iter().all(|preset| preset.key != stated.key));
        }
        // The defaults with which an export starts stand for our theme, not for its author's
        // wishes.
        if self.graph.is_export && self.graph.nodes.is_empty() && subject != Subject::Graph {
            if subject == Subject::Node {
                self.graph.theme.own = list.into();
            }
            return Ok(());
        }
        let subgraph = &mut self.graph.subgraphs[scope.subgraph];
        if subject == Subject::Graph {
            self.cost.extend(&mut subgraph.attributes.own, &list)?;
        }
        let in_force = Rc::make_mut(&mut scope.defaults[subject as usize]);
        self.cost.set_defaults(in_force, &list)?;
        self.cost.set_defaults(&mut subgraph.defaults[subject as usize], &list)
    }

    /// `key = value`, if that is next.
    fn assignment(&mut self) -> Result<Option<DotAttribute<'a>>> {
        if self.lexer.is_at("{") {
            return Ok(None);
        }
        let mut ahead = self.lexer;
        let key = ahead.id("a name")?;
        if !ahead.eat("=") {
            return Ok(None);
        }
        self.lexer = ahead;
        self.attribute(key).map(Some)
    }

    fn attributes(&mut self) -> Result<Vec<DotAttribute<'a>>> {
        let mut attributes = Vec::new();
        while self.lexer.eat("[") {
            while !self.lexer.eat("]") {
                let start = self.lexer.cursor;
                let key = self.lexer.id("an attribute or ]")?;
                if !self.lexer.eat("=") {
                    let advice = "a value of several words needs quotes";
                    let key = quoted(&key.text());
                    return Err(
                        start.error(format!("the attribute {key} has no = and value; {advice}"))
                    );
                }
                attributes.push(self.attribute(key)?);
                limits::FILE_ITEMS.check(attributes.len())?;
                while self.lexer.eat(",") || self.lexer.eat(";") {}
            }
        }
        if self.graph.is_export {
            exported::drop_graphviz_only(&mut attributes);
        }
        Ok(attributes)
    }

    fn attribute(&mut self, key: DotId<'a>) -> Result<DotAttribute<'a>> {
        let is_data = self.graph.is_export && key.is_quoted();
        Ok(DotAttribute { key: key.text(), value: self.lexer.id("a value")?, is_data })
    }

    fn nodes_or_edges(&mut self, scope: &Scope<'a>) -> Result<()> {
        let mut chain = vec![self.operand(scope)?];
        while self.edge_mark() {
            limits::LINKS.check(chain.len())?;
            chain.push(self.operand(scope)?);
        }
        let attributes = Rc::new(self.attributes()?);
        match &chain[..] {
            [Operand::Subgraph(_)] => Ok(()),
            [Operand::Nodes(ends)] => ends.iter().try_for_each(|end| {
                self.cost.extend(&mut self.graph.nodes[end.node].1.own, &attributes)
            }),
            _ => {
                let inherited = scope.defaults[Subject::Edge as usize].clone();
                self.edges(chain, scope.subgraph, &DotAttributes { inherited, own: attributes })
            }
        }
    }

    /// Links every node of each operand to every node of the next.
    fn edges(
        &mut self,
        chain: Vec<Operand<'a>>,
        within: usize,
        attributes: &DotAttributes<'a>,
    ) -> Result<()> {
        let key =
            if self.graph.is_strict { Some("".into()) } else { attributes.only_own().text("key") };
        let mut tails = Vec::new();
        for operand in chain {
            let heads = match operand {
                Operand::Nodes(ends) => ends,
                Operand::Subgraph(subgraph) => {
                    let nodes = self.members(subgraph)?.into_iter();
                    nodes.map(|node| Endpoint { node, port: None, compass: None }).collect()
                }
            };
            for ends in tails.iter().flat_map(|&tail| heads.iter().map(move |&head| [tail, head])) {
                self.edge(ends, within, key.as_deref(), attributes)?;
            }
            tails = heads;
        }
        Ok(())
    }

    fn edge(
        &mut self,
        ends: [Endpoint<'a>; 2],
        subgraph: usize,
        key: Option<&str>,
        attributes: &DotAttributes<'a>,
    ) -> Result<()> {
        let edges = &mut self.graph.edges;
        if let Some(key) = key {
            let mut nodes = ends.map(|end| end.node);
            if !self.graph.is_directed {
                nodes.compact_sort();
            }
            let known = *self.named_edges.entry((nodes, key.into())).or_insert(edges.len());
            if let Some(edge) = edges.get_mut(known) {
                self.cost.add(LOOKUP_ITEMS)?;
                return self.cost.extend(&mut edge.attributes.own, &attributes.own);
            }
        }
        edges.push(DotEdge { ends, subgraph, attributes: attributes.clone() });
        self.cost.add_edge(ends)?;
        limits::LINKS.check(edges.len())?;
        self.cost.apply(&attributes.inherited)?;
        self.cost.apply(&attributes.own)
    }

    fn edge_mark(&mut self) -> bool {
        let (right, wrong) = if self.graph.is_directed { ("->", "--") } else { ("--", "->") };
        let cursor = self.lexer.cursor;
        if self.lexer.is_at(wrong) {
            let text = || format!("line {}: took {wrong} for {right}", cursor.line());
            self.draft.warn_once("edge mark", text);
        }
        self.lexer.eat(right) || self.lexer.eat(wrong)
    }

    fn operand(&mut self, scope: &Scope<'a>) -> Result<Operand<'a>> {
        if self.lexer.eat_keyword("subgraph") || self.lexer.is_at("{") {
            return self.subgraph(scope).map(Operand::Subgraph);
        }
        let mut ends = vec![self.node(scope)?];
        while self.lexer.eat(",") {
            ends.push(self.node(scope)?);
        }
        Ok(Operand::Nodes(ends))
    }

    fn node(&mut self, scope: &Scope<'a>) -> Result<Endpoint<'a>> {
        let id = self.lexer.id("a name")?;
        let mut after_colon = |what| self.lexer.eat(":").then(|| self.lexer.id(what)).transpose();
        let (port, compass) = (after_colon("a port")?, after_colon("a compass point")?);
        let node = self.draft.node(&id.text())?;
        if node == self.graph.nodes.len() {
            let inherited = scope.defaults[Subject::Node as usize].clone();
            self.cost.apply(&inherited)?;
            self.graph.nodes.push((id, DotAttributes { inherited, ..DotAttributes::default() }));
        }
        self.graph.mentions.push(node);
        self.cost.add(1).map(|()| Endpoint { node, port, compass })
    }

    fn subgraph(&mut self, outer: &Scope<'a>) -> Result<usize> {
        let name = self.name()?;
        let has_body = self.lexer.is_at("{");
        let subgraph = self.find_subgraph(name, has_body.then_some(outer.subgraph), outer)?;
        if !has_body {
            // A reference puts the subgraph's nodes in the enclosing one.
            let nodes = self.members(subgraph)?;
            self.graph.mentions.extend(nodes);
            return Ok(subgraph);
        }
        let mut scope = Scope { subgraph, depth: outer.depth + 1, ..outer.clone() };
        limits::NESTING.check(scope.depth)?;
        let earlier = &self.graph.subgraphs[subgraph].defaults;
        let defaults = scope.defaults.iter_mut().zip(earlier);
        for (in_force, own) in defaults.filter(|(_, own)| !own.is_empty()) {
            self.cost.set_defaults(Rc::make_mut(in_force), own)?;
        }
        let start = self.graph.mentions.len();
        self.body(&mut scope)?;
        let members = start..self.graph.mentions.len();
        self.cost.add_steps(members.len())?;
        self.graph.subgraphs[subgraph].members.extend(Some(members).filter(|new| !new.is_empty()));
        Ok(subgraph)
    }

    /// The subgraph of this name in `parent`, or anywhere if there is none. A new one if need be.
    fn find_subgraph(
        &mut self,
        name: Option<DotId<'a>>,
        parent: Option<usize>,
        outer: &Scope<'a>,
    ) -> Result<usize> {
        self.cost.add(SUBGRAPH_ITEMS)?;
        let new = self.graph.subgraphs.len();
        if let Some(name) = name.map(DotId::text) {
            self.cost.add(LOOKUP_ITEMS)?;
            let known = *self.named_subgraphs.entry((parent, name.to_string())).or_insert(new);
            if known != new {
                return Ok(known);
            }
            for parent in [None, Some(outer.subgraph)] {
                self.named_subgraphs.entry((parent, name.to_string())).or_insert(new);
            }
        }
        let inherited = outer.defaults[Subject::Graph as usize].clone();
        self.cost.apply(&inherited)?;
        let attributes = DotAttributes { inherited, ..DotAttributes::default() };
        let subgraph =
            DotSubgraph { name, parent: outer.subgraph, attributes, ..Default::default() };
        self.graph.subgraphs.push(subgraph);
        Ok(new)
    }

    fn members(&mut self, subgraph: usize) -> Result<Vec<usize>> {
        self.cost.add(self.graph.subgraphs[subgraph].members.iter().map(Range::len).sum())?;
        Ok(self.graph.distinct_members(subgraph))
    }
}
