//! The ways to lay a network out, and what files and users ask of them.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Drawing, Naming};

/// A way to draw a network.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// Layered where the file asks for it, as a Mermaid diagram does; else curved
    #[default]
    Auto,
    /// The fewest crossings, whatever the routes
    Curved,
    /// Straight links and distances that follow the network, with few crossings
    Straight,
    /// Arrows that run one way, with few crossings
    Layered,
}

/// Its name on the command line.
impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(out)
    }
}

/// The way that arrows run in a layered drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Flow {
    /// From the top to the bottom
    #[default]
    Down,
    /// From left to right
    Right,
    /// From the bottom to the top
    Up,
    /// From right to left
    Left,
}

/// What a file asks of the layout.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Constraints {
    /// It is a Mermaid diagram, or DOT with `rankdir`, `rank`, a cluster or `layout=dot`.
    pub wants_layers: bool,
    pub flow: Option<Flow>,
    pub ranks: Vec<RankSet>,
}

/// Nodes that share a level.
#[derive(Clone, Debug, PartialEq)]
pub struct RankSet {
    pub rank: Rank,
    pub nodes: Vec<usize>,
}

/// Which level, with the meanings of DOT's `rank`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    Same,
    /// The first level.
    Min,
    /// The first level, and nothing else on it.
    Source,
    Max,
    Sink,
}

/// What the user asks of the layout.
#[derive(Clone, Debug, Default)]
pub struct Arrangement {
    pub layout: Layout,
    /// Overrides the file's.
    pub flow: Option<Flow>,
    /// For the straight layout: from 0, for distances alone, to 1, for the fewest crossings.
    pub balance: Option<f64>,
    /// An earlier drawing whose arrangement is to be kept. Nodes pair by id.
    pub like: Option<Arc<Drawing>>,
    /// Clockwise, in degrees.
    pub rotation: f64,
    /// Mirrors left and right, before the rotation.
    pub flip: bool,
    /// The width over the height of the page to fill, if one is given.
    pub page_shape: Option<f64>,
    pub hide_link_labels: bool,
    pub naming: Naming,
}
