//! Measures crossings against time on folders of edge lists, alone or beside another program.
//!
//! `cargo bench --bench crossings -- --help` lists the options.

mod measure;
mod plot;
mod table;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;

use measure::Set;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Prints a Markdown table of crossings and times for each folder.
#[derive(Parser)]
struct Options {
    /// Folders of network files. The peer reads only `.tsv` edge lists.
    folders: Vec<PathBuf>,
    /// The efforts to measure.
    #[arg(long, value_delimiter = ',', default_value = "fast,normal")]
    efforts: Vec<String>,
    #[arg(long, default_value_t = 2)]
    threads: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// A program that is called as `PEER METHOD FILE PERMUTATIONS SEED` and prints crossings and
    /// CPU milliseconds.
    #[arg(long)]
    peer: Option<PathBuf>,
    /// The peer's methods, which take turns.
    #[arg(long, value_delimiter = ',', default_value = "star,star-mix,star-ccm")]
    peer_methods: Vec<String>,
    /// For each graph, the CPU time that the peer has to reach our count. It always gets at least
    /// as much as we took.
    #[arg(long, default_value_t = 3.0)]
    peer_seconds: f64,
    /// Also print a row for each graph.
    #[arg(long)]
    each: bool,
    /// Write crossings against time to this SVG file.
    #[arg(long)]
    plot: Option<PathBuf>,
    /// The executable to measure.
    #[arg(long, default_value = env!("CARGO_BIN_EXE_uncross"), hide_default_value = true)]
    uncross: PathBuf,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    if options.folders.is_empty() {
        eprintln!("name a folder of graphs: cargo bench --bench crossings -- FOLDER");
        return Ok(());
    }
    table::print_header(&options);
    let mut sets = Vec::new();
    for folder in &options.folders {
        let set = Set::measure(folder, &options)?;
        table::print_rows(&set, &options);
        sets.push(set);
    }
    if let Some(path) = &options.plot {
        svg::save(path, &plot::draw(&sets, &options))?;
    }
    Ok(())
}
