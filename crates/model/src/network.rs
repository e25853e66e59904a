//! The network to draw: the one type that every reader yields.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Cluster, Constraints, Label, Link, NodeStyle, Position, ValueType};
use uncross_base::natural_order::natural_key;

/// Named nodes and the links between them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Network {
    /// Sorted by id, so that the order of a table's rows cannot change a result.
    pub nodes: Vec<Node>,
    /// The lines between distinct nodes: the first of each pair, and then the repeats. Both runs
    /// are sorted by [`Link::pair`].
    pub links: Vec<Link>,
    /// The lines from a node to itself, sorted by node.
    pub loops: Vec<Link>,
    /// Neither drawn nor counted, though a layout may heed them.
    pub invisible_links: Vec<Link>,
    /// Each comes after its parent.
    pub clusters: Vec<Cluster>,
    pub title: Option<String>,
    pub constraints: Constraints,
    /// Of the nodes' attributes, where the file declares them.
    pub attribute_types: BTreeMap<String, ValueType>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub id: String,
    pub label: String,
    /// Whatever else the file says.
    pub attributes: BTreeMap<String, String>,
    /// `None` where the file leaves the looks to us.
    pub style: Option<Arc<NodeStyle>>,
    /// The innermost cluster that holds it.
    pub cluster: Option<usize>,
    /// Its turn in a diagram's file, from 1. It is 0 in formats whose order means nothing.
    pub order: u32,
}

/// A text on a link or a loop.
#[derive(Clone, Copy, Debug)]
pub struct LinkLabel<'a> {
    /// Counts along [`Network::links_and_loops`].
    pub link: usize,
    pub ends: [usize; 2],
    pub position: Position,
    pub label: &'a Label,
}

impl Network {
    /// The index of the node with this id.
    pub fn find(&self, id: &str) -> Option<usize> {
        self.nodes.binary_search_by_key(&natural_key(id), |node| natural_key(&node.id)).ok()
    }

    /// The first line of each linked pair.
    pub fn pairs(&self) -> &[Link] {
        &self.links[..self.links.partition_point(|link| !link.is_repeat)]
    }

    /// The indices in `links` of a pair's further lines.
    pub fn repeats_of(&self, pair: [usize; 2]) -> std::ops::Range<usize> {
        let count = |is_past: fn([usize; 2], [usize; 2]) -> bool| {
            self.links.partition_point(|link| !link.is_repeat || !is_past(link.pair(), pair))
        };
        count(|other, pair| other >= pair)..count(|other, pair| other > pair)
    }

    pub fn links_and_loops(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().chain(&self.loops)
    }

    /// Sizes, layouts and drawings list the texts in this order.
    pub fn link_labels(&self) -> impl Iterator<Item = LinkLabel<'_>> {
        self.links_and_loops().enumerate().flat_map(|(index, link)| {
            let labels = link.style.iter().flat_map(|style| style.labels());
            let ends = [link.from, link.to];
            labels.map(move |(position, label)| LinkLabel { link: index, ends, position, label })
        })
    }

    /// Whether it was written as a layered diagram, in DOT or Mermaid.
    pub fn is_layered_diagram(&self) -> bool {
        self.constraints.wants_layers && self.nodes.iter().any(|node| node.order > 0)
    }

    /// How many neighbours each node has.
    pub fn degrees(&self) -> Vec<usize> {
        let mut degrees = vec![0; self.nodes.len()];
        self.pairs().iter().flat_map(Link::pair).for_each(|end| degrees[end] += 1);
        degrees
    }

    /// Sets `links` and `loops` from lines in any order. A pair's lines keep theirs.
    pub fn set_lines(&mut self, lines: Vec<Link>) {
        self.set_lines_with(lines.into_iter().map(|line| (line, ())).collect());
    }

    /// Gives back what came with each line, in the order of `links` and of `loops`.
    pub fn set_lines_with<T>(&mut self, mut lines: Vec<(Link, T)>) -> (Vec<T>, Vec<T>) {
        lines.sort_by_key(|(line, _)| line.pair());
        let (with_links, with_loops);
        (self.loops, with_loops) = lines.extract_if(.., |(line, _)| line.from == line.to).unzip();
        let mut last = None;
        for (line, _) in &mut lines {
            line.is_repeat = last.replace(line.pair()) == Some(line.pair());
        }
        lines.sort_by_key(|(line, _)| line.is_repeat);
        (self.links, with_links) = lines.into_iter().unzip();
        (with_links, with_loops)
    }

    /// Lines that differed in their texts alone stay apart.
    pub fn drop_link_labels(&mut self) {
        let styles = self.links.iter_mut().chain(&mut self.loops).flat_map(|link| &mut link.style);
        styles.for_each(|style| Arc::make_mut(style).drop_labels());
    }

    /// Gives each of the file's links a line of its own, as the contest asks.
    pub fn part_repeats(&mut self) {
        let lines = self.links.iter().flat_map(Link::as_given).chain(self.loops.iter().cloned());
        self.set_lines(lines.collect());
    }
}

impl Node {
    pub fn style(&self) -> &NodeStyle {
        self.style.as_deref().unwrap_or(NodeStyle::plain())
    }

    pub fn style_mut(&mut self) -> &mut NodeStyle {
        Arc::make_mut(self.style.get_or_insert_default())
    }
}
