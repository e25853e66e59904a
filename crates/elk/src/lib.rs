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
use uncross_layout::{Geometry, Layout, Options};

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
    let mut geometry = draw(&mut document, budget)?;
    // The drawing without ports tells in which order the ports of a side cross least.
    if ports::attach(&mut document, &geometry) {
        geometry = draw(&mut document, budget)?;
    }
    write::fill_in(&mut root, &document, &geometry);
    Ok((root.to_string(), document.warnings))
}

fn draw(document: &mut Document, budget: &Budget) -> Result<Geometry> {
    let Document { graph, warnings, .. } = document;
    let searched = uncross_layout::search(graph.clone(), &Options::default(), budget)?;
    let geometry = searched.finish(&mut Vec::new())?;
    // The curved layout's last resort is a grid of points, which is of no use to a caller with
    // boxes.
    if geometry.node_boxes.len() == graph.nodes.len() || graph.layout == Layout::Layered {
        return Ok(geometry);
    }
    let failed = std::mem::replace(&mut graph.layout, Layout::Layered);
    warnings.push(format!(
        "the layout is layered, because the {failed} one found no room for these boxes"
    ));
    draw(document, budget)
}
