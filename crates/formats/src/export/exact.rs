//! What both XML formats need to know of a network, and its `uncross:exact` attributes.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;

use super::{attributes, is_directed};
use crate::input::exact::{ExactLink, ExactNetwork, ExactNode, InvisibleLink, as_read, reads_back};
use crate::input::values::is_among;
use crate::results::StoredStyle;
use uncross_base::is_default;
use uncross_model::{Attributes, Drawing, End, Link, Network, ValueType};

/// Attributes that the reader takes for something else.
const MISREAD: [&str; 4] = ["id", "label", "x", "y"];

/// Names of a link's attributes that our reader or NetworkX takes for something else.
const RESERVED_FOR_LINKS: [&str; 9] =
    ["id", "key", "source", "target", "label", "edge label", "weight", "dir", "bends"];

pub(super) struct Schema<'a> {
    pub drawing: &'a Drawing,
    pub is_directed: bool,
    network: &'a Network,
    /// Of each node and then each cluster: its own, unless that would be read as empty or as
    /// another's.
    ids: Vec<String>,
    pub of_nodes: Declared<'a>,
    pub of_links: Declared<'a>,
}

/// The attributes that are declared, in order, each with the type that all its values have.
pub(super) struct Declared<'a>(pub Vec<(&'a str, ValueType)>);

impl<'a> Declared<'a> {
    fn new(
        values: impl Iterator<Item = (&'a str, &'a str)>,
        stated: &BTreeMap<String, ValueType>,
        is_free: impl Fn(&str) -> bool,
    ) -> Self {
        let mut types = BTreeMap::new();
        for (name, value) in values {
            let stated = || stated.get(name).copied().unwrap_or(ValueType::Text);
            let kind = types.entry(name).or_insert_with(stated);
            if !has_type(value, *kind) {
                *kind = ValueType::Text;
            }
        }
        Self(types.into_iter().filter(|(name, _)| reads_back(name) && is_free(name)).collect())
    }

    /// The declared ones of these attributes, each with its index.
    pub fn values<'v>(
        &self,
        all: impl Iterator<Item = (&'v str, &'v str)>,
    ) -> impl Iterator<Item = (usize, &'v str)> {
        all.filter_map(|(name, value)| Some((self.index_of(name)?, value)))
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.0.binary_search_by_key(&name, |(name, _)| name).ok()
    }
}

impl<'a> Schema<'a> {
    /// `reserved` are the names of the nodes' attributes that the export itself sets.
    pub fn new(drawing: &'a Drawing, reserved: &[&str]) -> Self {
        let network = &drawing.network;
        let of_nodes = network.nodes.iter().flat_map(attributes);
        let of_links = network.visible_links().iter().flat_map(|line| {
            let parts = line.merged.iter().flat_map(|part| part.attributes.iter());
            line.attributes.iter().chain(parts)
        });
        // The reader spells every such name `color`.
        let is_taken =
            |name: &str| is_among(name, reserved) || is_among(name, &["color", "colour"]);
        let is_free = |name: &str| name == "color" || !is_taken(name);
        let ids = network.nodes.iter().map(|node| &*node.id);
        let ids = ids.chain(network.clusters.iter().map(|cluster| &*cluster.id));
        Self {
            drawing,
            is_directed: is_directed(network),
            network,
            ids: distinct_ids(ids.collect()),
            of_nodes: Declared::new(of_nodes, &network.attribute_types, is_free),

            of_links: Declared::new(of_links, &network.link_attribute_types, |name| {
                !is_among(name, &RESERVED_FOR_LINKS)
            }),
        }
    }

    pub fn id(&self, end: End) -> &String {
        match end {
            End::Node(node) => &self.ids[node],
            End::Cluster(cluster) => &self.ids[self.network.nodes.len() + cluster],
        }
    }

    /// Some programs take a node without a label for a fault.
    pub fn label(&self, end: End) -> &str {
        let label = self.network.label(end);
        if label.is_empty() { " " } else { within_limit(label) }
    }

    pub fn exact_network(&self) -> String {
        let Network { title, clusters, links, constraints, .. } = self.network;
        let boxes = self.drawing.geometry.clusters.iter().map(|boxes| [boxes.frame, boxes.mark]);
        let id = |node: &usize| self.ids[*node].clone();
        let invisible_links =
            links[self.network.visible_links().len()..].iter().flat_map(Link::as_given);
        let invisible_links = invisible_links.map(|link| InvisibleLink {
            ends: link.ends.map(|end| {
                end.node().map_or(self.network.id(end), |node| &self.ids[node]).to_owned()
            }),
            direction: link.direction,
            weight: link.weight,
            exact: exact_link(&link, link.attributes.clone()),
        });
        let ranks =
            constraints.ranks.iter().map(|set| (set.rank, set.nodes.iter().map(id).collect()));
        json(&ExactNetwork {
            title: title.clone().filter(|title| !reads_back(title)),
            clusters: clusters.clone(),
            boxes: boxes.collect(),
            invisible_links: invisible_links.collect(),
            layout: constraints.layout,
            wants_layers: false,
            flow: constraints.flow,
            style: self.network.style.clone(),
            ranks: ranks.collect(),
        })
    }

    pub fn exact_node(&self, index: usize) -> Option<String> {
        let node = &self.network.nodes[index];
        let mut attributes = node.attributes.clone();
        attributes.retain(|name, value| {
            let is_misread = is_among(name, &MISREAD);
            let is_label = name.eq_ignore_ascii_case("name") && !reads_back(&node.label);
            is_misread || is_label || !reads_back(value) || self.of_nodes.index_of(name).is_none()
        });
        let exact = ExactNode {
            id: (as_read(&self.ids[index]) != node.id).then(|| node.id.clone()),
            label: (!reads_back(&node.label)).then(|| node.label.clone()),
            attributes,
            style: node.style.as_deref().cloned(),
            cluster: node.cluster,
            is_cluster: false,
            order: node.order,
        };
        (!is_default(&exact)).then(|| json(&exact))
    }

    pub fn exact_edge(&self, link: &Link) -> Option<String> {
        let is_lost = |name, value| !reads_back(value) || self.of_links.index_of(name).is_none();
        let lost = link.attributes.iter().filter(|&(name, value)| is_lost(name, value));
        let mut exact = exact_link(link, lost.collect());
        let style = &mut exact.style.style;
        if let Some(label) = style.label.as_mut().filter(|label| reads_back(&label.text)) {
            label.text.clear();
            style.label.take_if(|label| is_default(label));
        }
        (!is_default(&exact)).then(|| json(&exact))
    }
}

/// Of the node that stands for a cluster, as an edge can end at nothing else.
pub(super) fn exact_cluster(cluster: usize) -> String {
    json(&ExactNode { cluster: Some(cluster), is_cluster: true, ..ExactNode::default() })
}

/// The text at its middle.
pub(super) fn link_text(link: &Link) -> Option<&str> {
    link.style().label.as_ref().map(|label| within_limit(&label.text))
}

fn exact_link(link: &Link, attributes: Attributes) -> ExactLink {
    let style = StoredStyle { style: link.style().clone(), ..StoredStyle::default() };
    ExactLink { style, attributes, repeats: link.count - 1, merged: Vec::new(), order: link.order }
}

/// As much of a text as we read of one.
pub(super) fn within_limit(text: &str) -> &str {
    &text[..text.floor_char_boundary(uncross_base::limits::NAME_BYTES.most)]
}

pub(super) fn json(value: &impl Serialize) -> String {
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

fn distinct_ids(ids: Vec<&str>) -> Vec<String> {
    let mut taken: HashSet<String> = HashSet::new();
    if ids.iter().any(|id| !reads_back(id)) {
        taken.extend(ids.iter().filter(|id| reads_back(id)).map(|&id| id.to_owned()));
    }
    let distinct = |(index, &own): (usize, &&str)| {
        if reads_back(own) {
            return own.to_owned();
        }
        let mut id = as_read(own);
        let mut numbered = (index..).step_by(ids.len()).map(|number| format!("node {number}"));
        while !reads_back(&id) || !taken.insert(id.clone()) {
            id = numbered.next().expect("numbers do not run out");
        }
        id
    };
    ids.iter().enumerate().map(distinct).collect()
}
