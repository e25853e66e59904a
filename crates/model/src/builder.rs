//! Collects nodes and links in any order, and puts them in one that depends on their ids alone.

use std::collections::HashMap;

use super::{Direction, Link, Network, Node};
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_base::natural_order::natural_key;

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
    /// With its nodes in the order in which they were added, and every link in `links`.
    pub unsorted: Network,
}

impl NetworkBuilder {
    /// Starts with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node, or gives a known one its label.
    pub fn node(&mut self, id: &str, label: &str) -> &mut Self {
        let node = self.add_node(id);
        label.clone_into(&mut self.unsorted.nodes[node].label);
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

    /// Fails past the limit of 200,000 nodes or 500,000 links, and for a line width below 0.
    pub fn build(&self) -> Result<Network> {
        limits::NODES.check(self.node_count())?;
        limits::LINKS.check(self.link_count())?;
        self.unsorted.check_styles()?;
        Ok(sorted(self.unsorted.clone()).0)
    }

    fn link_ids(&mut self, from: &str, to: &str, direction: Direction) -> &mut Self {
        let ends = [self.add_node(from), self.add_node(to)];
        self.add_link(Link::new(ends, direction, None));
        self
    }
}

/// Until the network is built, nodes are numbered in the order in which they were added.
impl NetworkBuilder {
    pub fn find(&self, id: &str) -> Option<usize> {
        self.indices.get(id).copied()
    }

    pub fn add_node(&mut self, id: &str) -> usize {
        self.find(id).unwrap_or_else(|| {
            self.indices.insert(id.to_owned(), self.unsorted.nodes.len());
            self.unsorted.nodes.push(Node {
                id: id.to_owned(),
                label: id.to_owned(),
                ..Node::default()
            });
            self.unsorted.nodes.len() - 1
        })
    }

    pub fn reserve_nodes(&mut self, count: usize) {
        self.indices.reserve(count);
        self.unsorted.nodes.reserve(count);
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.unsorted.nodes.iter().map(|node| node.id.as_str())
    }

    pub fn node_mut(&mut self, node: usize) -> &mut Node {
        &mut self.unsorted.nodes[node]
    }

    pub fn add_link(&mut self, link: Link) {
        self.unsorted.links.push(link);
    }

    /// Removes nodes, and their links. Gives the new number of each node that stays.
    pub fn remove_nodes(&mut self, is_removed: &[bool]) -> Vec<Option<usize>> {
        let mut free = 0..;
        let numbers: Vec<_> = is_removed
            .iter()
            .map(|&is_removed| if is_removed { None } else { free.next() })
            .collect();
        let renumber = |node: &mut usize| numbers[*node].map(|number| *node = number).is_some();
        let Network { nodes, links, constraints, .. } = &mut self.unsorted;
        let mut fates = numbers.iter();
        nodes.retain(|_| fates.next().is_some_and(Option::is_some));
        links.retain_mut(|link| renumber(&mut link.from) && renumber(&mut link.to));
        constraints.ranks.iter_mut().for_each(|set| set.nodes.retain_mut(renumber));
        constraints.ranks.retain(|set| !set.nodes.is_empty());
        self.indices.retain(|_, node| renumber(node));
        numbers
    }

    pub fn node_count(&self) -> usize {
        self.unsorted.nodes.len()
    }

    /// Repeats and loops included.
    pub fn link_count(&self) -> usize {
        self.unsorted.links.len()
    }

    /// The network, and the index in it of each node added.
    pub fn finish(self) -> (Network, Vec<usize>) {
        sorted(self.unsorted)
    }
}

fn sorted(mut network: Network) -> (Network, Vec<usize>) {
    let mut numbered: Vec<(usize, Node)> = network.nodes.drain(..).enumerate().collect();
    numbered.sort_by_cached_key(|(_, node)| natural_key(&node.id));
    let mut indices_in_network = vec![0; numbered.len()];
    for (index, (added, _)) in numbered.iter().enumerate() {
        indices_in_network[*added] = index;
    }
    network.nodes.extend(numbered.into_iter().map(|(_, node)| node));
    for node in network.constraints.ranks.iter_mut().flat_map(|set| &mut set.nodes) {
        *node = indices_in_network[*node];
    }

    let mut links = std::mem::take(&mut network.links);
    links.iter_mut().for_each(|link| {
        (link.from, link.to) = (indices_in_network[link.from], indices_in_network[link.to])
    });
    // Weights are sorted too, as the last bits of their sum depend on their order.
    links.sort_unstable_by_key(|link| {
        (link.pair(), link.weight.map(f64::to_bits), link.from, link.direction)
    });
    network.invisible_links = links.extract_if(.., |link| link.style().invisible).collect();
    let mut lines = Vec::with_capacity(links.len());
    for pair in links.chunk_by_mut(|a, b| a.pair() == b.pair()) {
        add_lines(pair, &mut lines);
    }
    network.set_lines(lines);
    (network, indices_in_network)
}

/// One line for each look among the links of a pair, in the file's order where that has a meaning.
fn add_lines(links: &mut [Link], lines: &mut Vec<Link>) {
    if links.len() == 1 {
        return lines.push(links[0].clone());
    }
    let sense = |link: &Link| link.has_sense().then_some((link.from, link.direction));
    // Styles have no order of their own. That of their text is as good as any.
    links.sort_by_cached_key(|link| {
        (link.style.as_ref().map(|style| format!("{style:?}")), sense(link))
    });
    let first = lines.len();
    let alike = links.chunk_by(|a, b| a.style() == b.style() && sense(a) == sense(b));
    lines.extend(alike.map(Link::merging));
    lines[first..].sort_by_key(|line| line.order);
}
