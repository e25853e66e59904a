//! The library's public face. Everything here is promised to stay.

mod appearance;
mod network;
mod options;
mod picture;
mod reader;
mod report;
mod solutions;
mod solver;

pub use appearance::Appearance;
pub use network::{Network, NetworkBuilder};
pub use options::PictureOptions;
pub use picture::Picture;
pub use reader::Reader;
pub use report::ReportBuilder;
pub use solutions::{Drawing, HotspotSummary, Phrase, Walk};
pub use solver::Solver;
