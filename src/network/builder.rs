//! Collects nodes and links in any order, and puts them in one that depends on their ids alone.

use std::collections::HashMap;

use super::{Direction, Link, Network, Node};
use crate::error::Result;
use crate::limits;
use crate::natural_order::natural_key;

/// Builds a [`Network`]. The order of the calls does not change the result.
///
/// ```
/// let mut builder = uncross::NetworkBuilder::new();
/// builder.node("a", "Ada").link("a", "b").directed_link("b", "c");
/// let network = builder.build()?;
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct NetworkBuilder {
    indices: HashMap<String, usize>,
    nodes: Vec<Node>,
    links: Vec<Link>,
}

impl NetworkBuilder {
    /// Starts with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node, or gives a known one its label.
    pub fn node(&mut self, id: &str, label: &str) -> &mut Self {
        let node = self.add_node(id);
        label.clone_into(&mut self.nodes[node].label);
        self
    }

    /// Links two nodes. One that is not known yet is added, with its id as its label.
    ///
    /// Links between the same two nodes are drawn as one.
    pub fn link(&mut self, from: &str, to: &str) -> &mut Self {
        self.link_ids(from, to, Direction::None)
    }

    /// Like [`link`](Self::link), with an arrowhead at `to`.
    pub fn directed_link(&mut self, from: &str, to: &str) -> &mut Self {
        self.link_ids(from, to, Direction::Forward)
    }

    /// Fails past the limit of 200,000 nodes or 500,000 links.
    pub fn build(&self) -> Result<Network> {
        limits::NODES.check(self.node_count())?;
        limits::LINKS.check(self.link_count())?;
        Ok(sorted(self.nodes.clone(), self.links.clone()).0)
    }

    fn link_ids(&mut self, from: &str, to: &str, direction: Direction) -> &mut Self {
        let ends = [self.add_node(from), self.add_node(to)];
        self.add_link(ends, direction, None);
        self
    }
}

/// Until the network is built, nodes are numbered in the order in which they were added.
impl NetworkBuilder {
    pub(crate) fn find(&self, id: &str) -> Option<usize> {
        self.indices.get(id).copied()
    }

    pub(crate) fn add_node(&mut self, id: &str) -> usize {
        self.find(id).unwrap_or_else(|| {
            self.indices.insert(id.to_owned(), self.nodes.len());
            self.nodes.push(Node { id: id.to_owned(), label: id.to_owned(), ..Node::default() });
            self.nodes.len() - 1
        })
    }

    pub(crate) fn reserve_nodes(&mut self, count: usize) {
        self.indices.reserve(count);
        self.nodes.reserve(count);
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        self.nodes.iter().map(|node| node.id.as_str())
    }

    pub(crate) fn node_mut(&mut self, node: usize) -> &mut Node {
        &mut self.nodes[node]
    }

    pub(crate) fn add_link(&mut self, ends: [usize; 2], direction: Direction, weight: Option<f64>) {
        self.links.push(Link { from: ends[0], to: ends[1], direction, count: 1, weight });
    }

    pub(crate) fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Repeats and loops included.
    pub(crate) fn link_count(&self) -> usize {
        self.links.len()
    }

    /// The network, and the index in it of each node added.
    pub(crate) fn finish(self) -> (Network, Vec<usize>) {
        sorted(self.nodes, self.links)
    }
}

fn sorted(nodes: Vec<Node>, mut links: Vec<Link>) -> (Network, Vec<usize>) {
    let mut numbered: Vec<(usize, Node)> = nodes.into_iter().enumerate().collect();
    numbered.sort_by_cached_key(|(_, node)| natural_key(&node.id));
    let mut ranks = vec![0; numbered.len()];
    for (rank, (added, _)) in numbered.iter().enumerate() {
        ranks[*added] = rank;
    }
    let mut nodes: Vec<Node> = numbered.into_iter().map(|(_, node)| node).collect();

    links.retain_mut(|link| {
        (link.from, link.to) = (ranks[link.from], ranks[link.to]);
        nodes[link.from].loops += u32::from(link.from == link.to);
        link.from != link.to
    });
    // Weights are sorted too, as the last bits of their sum depend on their order.
    links.sort_unstable_by_key(|link| (link.pair(), link.weight.map(f64::to_bits)));
    let links = links.chunk_by(|a, b| a.pair() == b.pair()).map(merged).collect();
    (Network { nodes, links }, ranks)
}

/// One link for all those between two nodes. It runs the way they all do, else from the lower node.
fn merged(repeats: &[Link]) -> Link {
    let [low, high] = repeats[0].pair();
    let has_arrow_at = |end| {
        repeats.iter().any(|link| match link.direction {
            Direction::None => false,
            Direction::Forward => link.to == end,
            Direction::Both => true,
        })
    };
    let all_descend = repeats.iter().all(|link| link.from == high);
    let (direction, descends) = match (has_arrow_at(low), has_arrow_at(high)) {
        (false, false) => (Direction::None, all_descend),
        (true, true) => (Direction::Both, all_descend),
        (at_low, _) => (Direction::Forward, at_low),
    };
    let (from, to) = if descends { (high, low) } else { (low, high) };
    let weight = repeats.iter().filter_map(|link| link.weight).reduce(|sum, next| sum + next);
    let weight = weight.filter(|sum| sum.is_finite());
    Link { from, to, direction, count: repeats.len() as u32, weight }
}
