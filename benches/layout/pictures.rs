//! The readability and the times of pictures.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Result;
use crate::readability::{Drawing, Readability};
use crate::run::{UNCROSS, name_of, run};

#[derive(Deserialize)]
struct Document {
    cases: [Case; 1],
}

#[derive(Deserialize)]
struct Case {
    crossings: usize,
    timing_ms: HashMap<String, f64>,
    #[serde(flatten)]
    drawing: Drawing,
}

struct Row {
    nodes: usize,
    crossings: usize,
    readability: Readability,
    /// Of the search, of the layout, of the whole command and of the peer's.
    seconds: [f64; 4],
    megabytes: f64,
}

pub fn measure(files: &[PathBuf], only_worst: bool, peer: Option<&Path>) -> Result<()> {
    println!(
        "| Network | Nodes | Crossings | Spacing | Clearance | Angle | Turn | Search s | Layout s | Whole s | Peak MB |{}",
        peer.map_or("", |_| " Peer s |")
    );
    println!("|---|{}", "--:|".repeat(10 + usize::from(peer.is_some())));
    let scratch = tempfile::tempdir()?;
    let image = scratch.path().join("picture.svg");
    let mut summed = Vec::new();
    for file in files {
        let ours =
            run(UNCROSS, &[&"graph", file, &"--json", &"--layout", &"curved", &"-o", &image])?;
        let theirs =
            peer.map(|peer| run(peer, &[&"layout", file, &"1", &"1", &image])).transpose()?;
        let Document { cases: [case] } = serde_json::from_slice(&ours.stdout)?;
        let [solve, layout] = ["solve", "layout"].map(|stage| case.timing_ms[stage] / 1000.0);
        let row = Row {
            nodes: case.drawing.nodes.len(),
            crossings: case.crossings,
            readability: Readability::of(&case.drawing),
            seconds: [solve, layout, ours.seconds, theirs.map_or(0.0, |run| run.seconds)],
            megabytes: ours.megabytes,
        };
        if !only_worst {
            row.print(&name_of(file), peer.is_some());
        } else if case.crossings < 2 * case.drawing.links.len() {
            summed.push(row);
        }
    }
    let title = format!("{} with under two crossings per link", summed.len());
    summed.into_iter().reduce(Row::with).inspect(|all| all.print(&title, peer.is_some()));
    Ok(())
}

impl Row {
    fn with(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            crossings: self.crossings + other.crossings,
            readability: self.readability.worst(other.readability),
            seconds: std::array::from_fn(|stage| self.seconds[stage] + other.seconds[stage]),
            megabytes: self.megabytes.max(other.megabytes),
        }
    }

    fn print(&self, title: &str, has_peer: bool) {
        let Self {
            nodes,
            crossings,
            readability,
            seconds: [solve, layout, whole, peer],
            megabytes,
        } = self;
        let Readability { spacing, clearance, angle, turn } = readability;
        print!(
            "| {title} | {nodes} | {crossings} | {spacing:.2} | {clearance:.2} | {angle:.0} | {turn:.0} |"
        );
        print!(" {solve:.2} | {layout:.2} | {whole:.2} | {megabytes:.0} |");
        println!("{}", if has_peer { format!(" {peer:.2} |") } else { String::new() });
    }
}
