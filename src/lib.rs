//! Draws networks with the fewest crossings, and folds phrases into the smallest letter grids.
#![allow(dead_code)] // SCAFFOLD

mod budget;
mod case;
mod cell;
mod check;
mod cli;
mod error;
mod export;
mod geometry;
mod graph;
mod input;
mod limits;
mod network;
mod output;
mod phrase;
mod pipeline;
mod piper;
mod random;
mod render;
mod report;
mod results;
mod scene;
mod solution;
mod text;

pub use budget::Effort;
#[doc(hidden)]
pub use cli::run as run_command_line;
pub use error::Error;
pub use network::{Network, NetworkBuilder};
pub use phrase::Phrase;
pub use solution::{Drawing, Walk};
