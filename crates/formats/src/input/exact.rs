//! What our GraphML and GEXF say that those formats have no words for.
//!
//! It stands as JSON in the XML attribute `uncross:exact` of the graph, a node or an edge. Other
//! programs pass over it, and drop it when they save, so it cannot outlast their changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::values::cleaned;
use crate::results::StoredStyle;
use uncross_base::geometry::Area;
use uncross_base::limits;
use uncross_model::{
    Attributes, Cluster, Direction, Flow, Layout, MergedLink, NetworkStyle, NodeStyle, Rank, sparse,
};

pub const EXACT: &str = "uncross:exact";

sparse! {
    /// Nodes are named by their ids in the XML, and clusters by their own.
    pub struct ExactNetwork {
        pub title: Option<String>,
        pub clusters: Vec<Cluster>,
        /// The frame and the mark of each cluster.
        pub boxes: Vec<[Option<Area>; 2]>,
        pub invisible_links: Vec<InvisibleLink>,
        pub layout: Layout,
        /// How earlier exports ask for the layered layout.
        pub wants_layers: bool,
        pub flow: Option<Flow>,
        pub style: NetworkStyle,
        pub ranks: Vec<(Rank, Vec<String>)>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InvisibleLink {
    pub ends: [String; 2],
    pub direction: Direction,
    pub weight: Option<f64>,
    pub exact: ExactLink,
}

sparse! {
    /// Its texts are only those that the XML does not give back as they are.
    pub struct ExactNode {
        pub id: Option<String>,
        pub label: Option<String>,
        pub attributes: BTreeMap<String, String>,
        pub style: Option<NodeStyle>,
        pub cluster: Option<usize>,
        /// It is no node, but stands for its `cluster` at the ends of edges.
        pub is_cluster: bool,
        pub order: u32,
    }

    pub struct ExactLink {
        /// Without the text at its middle, if the XML gives that back as it is.
        pub style: StoredStyle,
        /// Those that the XML does not give back as they are.
        pub attributes: Attributes,
        /// How many more links it stands for, where `merged` is not known.
        pub repeats: u32,
        /// Earlier exports have one edge for the links that share a line and run one way.
        pub merged: Vec<MergedLink>,
        pub order: u32,
    }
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
