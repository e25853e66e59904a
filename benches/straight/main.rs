//! The straight layout beside Graphviz's `neato` and `sfdp`.
//!
//! `cargo bench --bench straight -- --help` lists the options.

mod peers;
#[path = "../layout/readability.rs"]
mod readability;
mod run;

use std::path::PathBuf;

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Draws each network with each program, and prints crossings, stress and CPU time as a Markdown
/// table. Needs GNU time.
#[derive(Parser)]
struct Options {
    /// Each has one `name<TAB>name` line per link.
    files: Vec<PathBuf>,
    /// Our layouts, and Graphviz's programs.
    #[arg(long, value_delimiter = ',', default_value = "straight,neato,sfdp")]
    programs: Vec<String>,
    /// Print only the means, and the worst readability.
    #[arg(long)]
    mean: bool,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let Options { files, programs, mean, .. } = Options::parse();
    if files.is_empty() {
        eprintln!("name some networks: cargo bench --bench straight -- FILE...");
        return Ok(());
    }
    peers::measure(&files, &programs, mean)
}
