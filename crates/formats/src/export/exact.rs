//! What both XML formats need to know of a network, and its `uncross:exact` attributes.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use crate::input::exact::{
    ExactCluster, ExactLink, ExactNetwork, ExactNode, InvisibleLink, as_read, reads_back,
};
use uncross_base::is_default;
use uncross_model::{Link, Network, Node, ValueType};

/// Attributes that the reader takes for something else.
const MISREAD: [&str; 4] = ["id", "label", "x", "y"];

pub(super) struct Schema<'a> {
    network: &'a Network,
    /// Of each node: its own, unless that would be read as empty or as another's.
    pub ids: Vec<String>,
    /// The attributes that are declared, in order, each with the type that all its values have.
    pub attributes: Vec<(&'a str, ValueType)>,
}

impl<'a> Schema<'a> {
    /// `reserved` are the names of the attributes that the export itself sets.
    pub fn new(network: &'a Network, reserved: &[&str]) -> Self {
        let mut types = BTreeMap::new();
        for (name, value) in network.nodes.iter().flat_map(|node| &node.attributes) {
            let declared = || network.attribute_types.get(name).copied().unwrap_or(ValueType::Text);
            let kind = types.entry(name.as_str()).or_insert_with(declared);
            if !has_type(value, *kind) {
                *kind = ValueType::Text;
            }
        }
        types.retain(|name, _| {
            // The reader spells every such name `color`.
            let mut taken = reserved.iter().chain(&["color", "colour"]);
            *name == "color"
                || (reads_back(name) && !taken.any(|taken| name.eq_ignore_ascii_case(taken)))
        });
        Self { network, ids: distinct_ids(&network.nodes), attributes: types.into_iter().collect() }
    }

    /// Each declared attribute of the node, with its index among them.
    pub fn values(&self, node: &'a Node) -> impl Iterator<Item = (usize, &'a str)> {
        let values = node.attributes.iter();
        values.filter_map(|(name, value)| Some((self.index_of(name)?, value.as_str())))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.attributes.binary_search_by_key(&name, |(name, _)| name).ok()
    }

    /// Some programs take a node without a label for a fault.
    pub fn label(&self, node: usize) -> &str {
        let label = &self.network.nodes[node].label;
        if label.is_empty() { " " } else { within_limit(label) }
    }

    pub fn exact_network(&self) -> String {
        let Network { title, clusters, invisible_links, constraints, .. } = self.network;
        let id = |node: &usize| self.ids[*node].clone();
        let clusters = clusters.iter().cloned().map(|cluster| ExactCluster {
            id: cluster.id,
            label: cluster.label,
            parent: cluster.parent,
            style: cluster.style,
        });
        let invisible_links = invisible_links.iter().map(|link| InvisibleLink {
            ends: [id(&link.from), id(&link.to)],
            direction: link.direction,
            weight: link.weight,
            exact: exact_link(link),
        });
        let ranks =
            constraints.ranks.iter().map(|set| (set.rank, set.nodes.iter().map(id).collect()));
        json(&ExactNetwork {
            title: title.clone().filter(|title| !reads_back(title)),
            clusters: clusters.collect(),
            invisible_links: invisible_links.collect(),
            wants_layers: constraints.wants_layers,
            flow: constraints.flow,
            ranks: ranks.collect(),
        })
    }

    pub fn exact_node(&self, index: usize) -> Option<String> {
        let node = &self.network.nodes[index];
        let mut attributes = node.attributes.clone();
        attributes.retain(|name, value| {
            let is_misread = MISREAD.iter().any(|other| name.eq_ignore_ascii_case(other));
            let is_label = name.eq_ignore_ascii_case("name") && !reads_back(&node.label);
            is_misread || is_label || !reads_back(value) || self.index_of(name).is_none()
        });
        let exact = ExactNode {
            id: (as_read(&self.ids[index]) != node.id).then(|| node.id.clone()),
            label: (!reads_back(&node.label)).then(|| node.label.clone()),
            attributes,
            style: node.style.as_deref().cloned(),
            cluster: node.cluster,
            order: node.order,
        };
        (!is_default(&exact)).then(|| json(&exact))
    }
}

/// The text at its middle.
pub(super) fn link_text(link: &Link) -> Option<&str> {
    link.style().label.as_ref().map(|label| within_limit(&label.text))
}

pub(super) fn exact_edge(link: &Link) -> Option<String> {
    let mut exact = exact_link(link);
    if let Some(label) = exact.style.label.as_mut().filter(|label| reads_back(&label.text)) {
        label.text.clear();
        exact.style.label.take_if(|label| is_default(label));
    }
    (!is_default(&exact)).then(|| json(&exact))
}

fn exact_link(link: &Link) -> ExactLink {
    let repeats = if link.merged.is_empty() { link.count - 1 } else { 0 };
    let (style, merged) = (link.style().clone(), link.merged.clone());
    ExactLink { style, repeats, merged, order: link.order }
}

/// As much of a text as we read of one.
pub(super) fn within_limit(text: &str) -> &str {
    &text[..text.floor_char_boundary(uncross_base::limits::NAME_BYTES.most)]
}

fn json(value: &impl Serialize) -> String {
    // XML cannot hold these two, which JSON leaves as they are.
    let json = serde_json::to_string(value).expect("every key is a text");
    json.replace('\u{fffe}', "\\ufffe").replace('\u{ffff}', "\\uffff")
}

fn has_type(value: &str, kind: ValueType) -> bool {
    match kind {
        ValueType::Boolean => ["true", "false", "1", "0"].contains(&&*value.to_ascii_lowercase()),
        ValueType::Integer => value.parse::<i64>().is_ok(),
        ValueType::Real => value.parse::<f64>().is_ok(),
        ValueType::Text => true,
    }
}

fn distinct_ids(nodes: &[Node]) -> Vec<String> {
    let mut taken: HashSet<String> = HashSet::new();
    if nodes.iter().any(|node| !reads_back(&node.id)) {
        taken.extend(nodes.iter().map(|node| node.id.clone()).filter(|id| reads_back(id)));
    }
    let distinct = |(index, node): (usize, &Node)| {
        if reads_back(&node.id) {
            return node.id.clone();
        }
        let mut id = as_read(&node.id);
        let mut numbered = (index..).step_by(nodes.len()).map(|number| format!("node {number}"));
        while !reads_back(&id) || !taken.insert(id.clone()) {
            id = numbered.next().expect("numbers do not run out");
        }
        id
    };
    nodes.iter().enumerate().map(distinct).collect()
}
