//! Lays out graphs in the JSON of the Eclipse Layout Kernel (ELK).
//!
//! The answer is the given document with positions, sizes and edge sections filled in. Every other
//! field stays as it is.

mod options;
mod ports;
mod read;
#[cfg(test)]
mod tests;
mod write;

use serde_json::Value;
use uncross_base::budget::Budget;
use uncross_base::error::{Error, Result};
use uncross_layout::{Geometry, Graph, Options};

use read::Document;

/// The engine measures in font sizes. With this many pixels to one, its default spaces suit boxes
/// that hold ordinary text, and its units are exact in binary.
const EM: f64 = 12.5;

/// The laid-out document, and warnings of what was asked and not done.
pub fn layout(json: &str, budget: &Budget) -> Result<(String, Vec<String>)> {
    let mut root: Value = serde_json::from_str(json).map_err(|error| {
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        Error::at_line(error.line(), format!("not valid JSON: {cause}"))
    })?;
    let mut document = Document::read(&root)?;
    let run = |graph: &Graph| -> Result<Geometry> {
        uncross_layout::search(graph.clone(), &Options::default(), budget)?.finish(&mut Vec::new())
    };
    let mut geometry = run(&document.graph)?;
    // The drawing without ports tells in which order the ports of a side cross least.
    if ports::attach(&mut document, &geometry) {
        geometry = run(&document.graph)?;
    }
    write::fill_in(&mut root, &document, &geometry);
    Ok((root.to_string(), document.warnings))
}
