//! What our GraphML and GEXF say that those formats have no words for.
//!
//! It stands as JSON in the XML attribute `uncross:exact` of the graph, a node or an edge. Other
//! programs pass over it, and drop it when they save, so it cannot outlast their changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::values::cleaned;
use crate::results::StoredStyle;
use uncross_base::{is_default, limits};
use uncross_model::{
    Attributes, ClusterStyle, Direction, Flow, Layout, MergedLink, NodeStyle, Rank,
};

pub const EXACT: &str = "uncross:exact";

/// Nodes are named by their ids in the XML, and clusters by their own.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExactNetwork {
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub clusters: Vec<ExactCluster>,
    #[serde(skip_serializing_if = "is_default")]
    pub invisible_links: Vec<InvisibleLink>,
    #[serde(skip_serializing_if = "is_default")]
    pub layout: Layout,
    /// What version 0.1 wrote for the layered layout.
    #[serde(skip_serializing)]
    pub wants_layers: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub flow: Option<Flow>,
    #[serde(skip_serializing_if = "is_default")]
    pub ranks: Vec<(Rank, Vec<String>)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct ExactCluster {
    pub id: String,
    pub label: String,
    /// The index of an earlier cluster.
    pub parent: Option<usize>,
    pub style: ClusterStyle,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct InvisibleLink {
    pub ends: [String; 2],
    pub direction: Direction,
    pub weight: Option<f64>,
    pub exact: ExactLink,
}

/// Its texts are only those that the XML does not give back as they are.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExactNode {
    #[serde(skip_serializing_if = "is_default")]
    pub id: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub attributes: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "is_default")]
    pub style: Option<NodeStyle>,
    #[serde(skip_serializing_if = "is_default")]
    pub cluster: Option<usize>,
    /// It is no node, but stands for its `cluster` at the ends of edges.
    #[serde(skip_serializing_if = "is_default")]
    pub is_cluster: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub order: u32,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ExactLink {
    /// Without the text at its middle, if the XML gives that back as it is.
    #[serde(skip_serializing_if = "is_default")]
    pub style: StoredStyle,
    /// Those that the XML does not give back as they are.
    #[serde(skip_serializing_if = "is_default")]
    pub attributes: Attributes,
    /// How many more links it stands for, where `merged` is not known.
    #[serde(skip_serializing_if = "is_default")]
    pub repeats: u32,
    /// Version 0.1 wrote one edge for the links that share a line and run one way.
    #[serde(skip_serializing)]
    pub merged: Vec<MergedLink>,
    #[serde(skip_serializing_if = "is_default")]
    pub order: u32,
}

/// What a name in a file is read as.
pub fn as_read(name: &str) -> String {
    cleaned(name.trim()).into_owned()
}

/// Whether a name in a file is read as it is.
pub fn reads_back(name: &str) -> bool {
    (1..=limits::NAME_BYTES.most).contains(&name.len())
        && name.trim() == name
        && cleaned(name) == name
}
