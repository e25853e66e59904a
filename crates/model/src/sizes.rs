//! The room that a network's shapes and texts take, measured before it is laid out.

use uncross_base::geometry::{Bounds, Vector};

/// Widths and heights, in font sizes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sizes {
    /// The box around each node's shape, which is centred on its place.
    pub nodes: Vec<Vector>,
    /// One per text of `Network::link_labels`.
    pub link_labels: Vec<Vector>,
    /// One per cluster; zero where it has no title.
    pub cluster_titles: Vec<Vector>,
    /// For each of `Network::links`, the cells at which its tail and its head end, measured from
    /// the places of their nodes. Empty if no link names a cell.
    pub ports: Vec<[Option<Bounds>; 2]>,
}
