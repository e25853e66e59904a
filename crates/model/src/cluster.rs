//! Groups of nodes that belong in one frame.

use serde::{Deserialize, Serialize};

use super::{Flow, Paint, TextStyle};
use crate::sparse;

/// Its members are the nodes that name it, and the clusters that have it as their parent.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cluster {
    pub id: String,
    /// Its title, which may be empty.
    pub label: String,
    pub parent: Option<usize>,
    pub style: ClusterStyle,
}

sparse! {
    pub struct ClusterStyle {
        pub paint: Paint,
        pub text: TextStyle,
        pub rounded: bool,
        /// It keeps its members together, but has no frame and no title.
        pub invisible: bool,
        /// The way that links run inside it, where that is its own.
        pub flow: Option<Flow>,
    }
}
