//! How well `--like` keeps a drawing when a node comes or goes.

#[expect(dead_code, reason = "only the drift is needed")]
#[path = "../../tests/it/straight/geometry.rs"]
mod geometry;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Result;
use crate::run::{UNCROSS, name_of, run};

pub fn measure(files: &[PathBuf], layout: &str) -> Result<()> {
    println!("| Network | Change | Moved | Crossings | Drawn afresh |\n|---|---|--:|--:|--:|");
    let scratch = tempfile::tempdir()?;
    let [earlier, changed] = ["earlier.json", "changed.tsv"].map(|name| scratch.path().join(name));
    let draw = |file: &Path, more: &[&dyn AsRef<OsStr>]| -> Result<(Value, Vec<u8>)> {
        let usual: [&dyn AsRef<OsStr>; 5] = [&"graph", &file, &"--json", &"--layout", &layout];
        let document = run(UNCROSS, &[&usual, more].concat())?.stdout;
        let case = serde_json::from_slice::<Value>(&document)?["cases"][0].take();
        Ok((case, document))
    };
    for file in files {
        let (before, document) = draw(file, &[])?;
        fs::write(&earlier, document)?;
        for (change, links) in changes(&fs::read_to_string(file)?) {
            fs::write(&changed, links)?;
            let (kept, fresh) = (draw(&changed, &[&"--like", &earlier])?.0, draw(&changed, &[])?.0);
            let (name, moved) = (name_of(file), geometry::drift(&before, &kept));
            println!(
                "| {name} | {change} | {moved:.3} | {} | {} |",
                kept["crossings"], fresh["crossings"]
            );
        }
    }
    Ok(())
}

/// The edge list with a new node between two others, and without one of its nodes.
fn changes(links: &str) -> [(&'static str, String); 2] {
    let names =
        Vec::from_iter(BTreeSet::from_iter(links.lines().flat_map(|line| line.split('\t'))));
    let [a, b, gone] = [1, 2, 3].map(|quarter| names[quarter * names.len() / 4]);
    let rest = links.lines().filter(|line| line.split('\t').all(|name| name != gone));
    [
        ("added", format!("{}\nnew node\t{a}\nnew node\t{b}\n", links.trim_end())),
        ("removed", Vec::from_iter(rest).join("\n")),
    ]
}
