//! Groups of nodes that belong in one frame.

use serde::{Deserialize, Serialize};

use super::{Flow, Paint, TextStyle};
use uncross_base::is_default;

/// Its members are the nodes that name it, and the clusters that have it as their parent.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cluster {
    pub id: String,
    /// Its title, which may be empty.
    pub label: String,
    pub parent: Option<usize>,
    pub style: ClusterStyle,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClusterStyle {
    #[serde(skip_serializing_if = "is_default")]
    pub paint: Paint,
    #[serde(skip_serializing_if = "is_default")]
    pub text: TextStyle,
    #[serde(skip_serializing_if = "is_default")]
    pub rounded: bool,
    /// It keeps its members together, but has no frame and no title.
    #[serde(skip_serializing_if = "is_default")]
    pub invisible: bool,
    /// The way that links run inside it, where that is its own.
    #[serde(skip_serializing_if = "is_default")]
    pub flow: Option<Flow>,
}
