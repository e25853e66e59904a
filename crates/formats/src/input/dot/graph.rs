//! The nodes, edges and subgraphs of a DOT graph, with their attributes.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use uncross_base::sort::CompactSort;

use super::lexer::DotId;
use crate::input::values::number;
use uncross_model::Layout;

/// A graph as it is written. Its nodes are numbered as in the draft.
#[derive(Default)]
pub(super) struct DotGraph<'a> {
    pub is_directed: bool,
    /// Whether we wrote it.
    pub is_export: bool,
    pub is_strict: bool,
    /// The layout of the engine, where we read it in Graphviz's place and keep to its defaults.
    pub engine: Option<Layout>,
    pub nodes: Vec<(DotId<'a>, DotAttributes<'a>)>,
    pub edges: Vec<DotEdge<'a>>,
    /// The graph itself is the first. Each comes after its parent.
    pub subgraphs: Vec<DotSubgraph<'a>>,
    /// What counts as an ordinary `fontsize` and `penwidth`, where the file says so.
    pub theme: DotAttributes<'a>,
    /// Each node every time that it is named.
    pub mentions: Vec<usize>,
}

pub(super) struct DotEdge<'a> {
    pub ends: [Endpoint<'a>; 2],
    /// The one in which it was written.
    pub subgraph: usize,
    pub attributes: DotAttributes<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct Endpoint<'a> {
    pub node: usize,
    /// What follows its first colon: a cell or a compass point.
    pub port: Option<DotId<'a>>,
    /// What follows its second colon.
    pub compass: Option<DotId<'a>>,
}

#[derive(Default)]
pub(super) struct DotSubgraph<'a> {
    pub name: Option<DotId<'a>>,
    pub parent: usize,
    pub attributes: DotAttributes<'a>,
    /// A range of `DotGraph::mentions` for each time that it is opened.
    pub members: Vec<Range<usize>>,
    /// The defaults that it sets for graphs, nodes and edges, which hold again when it is opened
    /// again.
    pub defaults: [Vec<DotAttribute<'a>>; 3],
}

impl<'a> DotGraph<'a> {
    /// The attributes of the graph itself.
    pub fn own(&self) -> &DotAttributes<'a> {
        &self.subgraphs[0].attributes
    }

    /// With repeats.
    pub fn members(&self, subgraph: usize) -> impl Iterator<Item = usize> {
        let ranges = self.subgraphs[subgraph].members.iter();
        ranges.flat_map(|range| &self.mentions[range.clone()]).copied()
    }

    /// In the order in which the graph first names them.
    pub fn distinct_members(&self, subgraph: usize) -> Vec<usize> {
        let mut nodes: Vec<usize> = self.members(subgraph).collect();
        nodes.compact_sort();
        nodes.dedup();
        nodes
    }
}

#[derive(Clone)]
pub(super) struct DotAttribute<'a> {
    pub key: Cow<'a, str>,
    pub value: DotId<'a>,
    /// It is the user's data, and means nothing for the looks.
    pub is_data: bool,
}

pub(super) type AttributeList<'a> = Rc<Vec<DotAttribute<'a>>>;

/// Of two with one key, the later counts.
#[derive(Clone, Default)]
pub(super) struct DotAttributes<'a> {
    pub inherited: AttributeList<'a>,
    pub own: AttributeList<'a>,
}

impl<'a> DotAttributes<'a> {
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &DotAttribute<'a>> {
        self.inherited.iter().chain(self.own.iter())
    }

    /// Without those that are inherited.
    pub fn only_own(&self) -> Self {
        Self { own: self.own.clone(), ..Self::default() }
    }

    pub fn value(&self, key: &str) -> Option<DotId<'a>> {
        let found = self.all().rfind(|attribute| attribute.key == key && !attribute.is_data);
        found.map(|attribute| attribute.value)
    }

    /// An empty value stands for the default.
    pub fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        self.value(key).map(DotId::text).filter(|text| !text.is_empty())
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        number(&self.text(key)?)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.text(key)?.to_ascii_lowercase().as_str() {
            "true" | "yes" => Some(true),
            "false" | "no" => Some(false),
            other => number(other).map(|value| value != 0.0),
        }
    }

    pub fn has_style(&self, wanted: &str) -> bool {
        self.text("style").is_some_and(|style| style_words(&style).any(|word| word == wanted))
    }

    pub fn is_invisible(&self) -> bool {
        self.has_style("invis") || self.has_style("invisible")
    }
}

pub(super) fn style_words(style: &str) -> impl Iterator<Item = &str> {
    style.split([',', ' ', '\n', '\t']).filter(|word| !word.is_empty())
}
