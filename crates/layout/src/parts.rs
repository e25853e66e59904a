//! Splits a network into the parts that can be laid out apart.

use uncross_model::Network;

/// Lists of indices into the network, each in rising order.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub nodes: Vec<usize>,
    pub links: Vec<usize>,
    pub loops: Vec<usize>,
    /// Into `Network::link_labels`.
    pub labels: Vec<usize>,
}

impl Part {
    /// The position in `nodes` of one of its nodes.
    pub fn local(&self, node: usize) -> usize {
        self.nodes.partition_point(|&other| other < node)
    }
}

/// The connected components, in the order of their first nodes. Nodes that are `tied` count as
/// linked.
pub(super) fn split(network: &Network, tied: &[[usize; 2]]) -> Vec<Part> {
    let mut leaders: Vec<usize> = (0..network.nodes.len()).collect();
    for ends in network.links.iter().map(|link| link.pair()).chain(tied.iter().copied()) {
        let [a, b] = ends.map(|node| find_leader(&mut leaders, node));
        leaders[a.max(b)] = a.min(b);
    }
    let (mut parts, mut homes) = (Vec::new(), Vec::new());
    for node in 0..leaders.len() {
        let first = find_leader(&mut leaders, node);
        if first == node {
            parts.push(Part::default());
        }
        homes.push(if first == node { parts.len() - 1 } else { homes[first] });
        parts[homes[node]].nodes.push(node);
    }
    for (index, link) in network.links.iter().enumerate() {
        parts[homes[link.from]].links.push(index);
    }
    for (index, link) in network.loops.iter().enumerate() {
        parts[homes[link.from]].loops.push(index);
    }
    for (index, label) in network.link_labels().enumerate() {
        parts[homes[label.ends[0]]].labels.push(index);
    }
    parts
}

pub(super) fn find_leader(leaders: &mut [usize], mut node: usize) -> usize {
    while leaders[node] != node {
        leaders[node] = leaders[leaders[node]];
        node = leaders[node];
    }
    node
}
