//! Draws networks with the fewest crossings, and folds phrases into the smallest letter grids.
//!
//! Build a [`Network`] or a [`Phrase`], give it to a [`Solver`], and turn the [`Drawing`] or
//! [`Walk`] that comes back into a [`Picture`].
//!
//! ```
//! use uncross::{NetworkBuilder, Solver};
//!
//! let mut builder = NetworkBuilder::new();
//! for house in ["Ada", "Bo", "Cy"] {
//!     builder.link(house, "gas").link(house, "water").link(house, "power");
//! }
//! let drawing = Solver::new().draw(&builder.build()?)?;
//! assert_eq!(drawing.crossings(), 1);
//! assert!(drawing.is_optimal());
//!
//! let svg = drawing.picture().title("Three utilities").svg()?;
//! assert!(svg.contains("water"));
//! # Ok::<(), uncross::Error>(())
//! ```
//!
//! In a Piper grid, a chess king spells a phrase by stepping from letter to letter:
//!
//! ```
//! use uncross::{Phrase, Solver};
//!
//! let text = "How much wood would a woodchuck chuck if a woodchuck could chuck wood?";
//! let walk = Solver::new().fold(&Phrase::new(text)?)?;
//! assert_eq!(walk.area(), 16);
//! println!("{}", walk.rows().join("\n"));
//! # Ok::<(), uncross::Error>(())
//! ```
#![warn(missing_docs)]
// The commands alone use some stages.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod api;
#[cfg(feature = "cli")]
mod cli;
mod compare;
mod output;
mod pipeline;
mod report;

pub use api::{
    Appearance, Drawing, HotspotSummary, Network, NetworkBuilder, Phrase, Picture, PictureOptions,
    Reader, ReportBuilder, Solver, Walk,
};
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::{run as run_command_line, run_with as run_command_line_with};
pub use uncross_base::budget::Effort;
pub use uncross_base::error::Error;
pub use uncross_model::{Flow, Layout};
pub use uncross_picture::scene::Theme;
