//! The types that the stages hand on.

mod builder;
mod case;
mod cluster;
mod color;
mod drawing;
mod layout;
mod link;
mod naming;
mod network;
mod sizes;
mod style;
mod style_limits;

pub use builder::NetworkBuilder;
pub use case::*;
pub use cluster::*;
pub use color::*;
pub use drawing::Drawing;
pub use drawing::{Crossing, Flaws, Milestone};
pub use layout::{Arrangement, Constraints, Rank, RankSet};
pub use layout::{Flow, Layout};
pub use link::*;
pub use naming::Naming;
pub use network::Network;
pub use network::{LinkLabel, Node};
pub use sizes::*;
pub use style::*;
pub use uncross_piper::{Phrase, Walk, grid_letter, letters, without_escapes};
