//! How well `--like` keeps a drawing when a node comes or goes.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::Result;
use crate::run::{UNCROSS, name_of, run};

#[derive(Deserialize)]
struct Document {
    cases: [Case; 1],
}

#[derive(Deserialize)]
struct Case {
    crossings: usize,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    x: f64,
    y: f64,
}

pub fn measure(files: &[PathBuf], layout: &str) -> Result<()> {
    println!("| Network | Change | Moved | Crossings | Drawn afresh |\n|---|---|--:|--:|--:|");
    let scratch = tempfile::tempdir()?;
    let [earlier, changed] = ["earlier.json", "changed.tsv"].map(|name| scratch.path().join(name));
    let draw = |file: &Path, more: &[&dyn AsRef<OsStr>]| -> Result<(Case, Vec<u8>)> {
        let usual: [&dyn AsRef<OsStr>; 5] = [&"graph", &file, &"--json", &"--layout", &layout];
        let document = run(UNCROSS, &[&usual, more].concat())?.stdout;
        let Document { cases: [case] } = serde_json::from_slice(&document)?;
        Ok((case, document))
    };
    for file in files {
        let (before, document) = draw(file, &[])?;
        fs::write(&earlier, document)?;
        for (change, links) in changes(&fs::read_to_string(file)?) {
            fs::write(&changed, links)?;
            let (kept, fresh) = (draw(&changed, &[&"--like", &earlier])?.0, draw(&changed, &[])?.0);
            let (name, moved) = (name_of(file), movement(&before, &kept));
            println!(
                "| {name} | {change} | {moved:.3} | {} | {} |",
                kept.crossings, fresh.crossings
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

/// The mean move of the nodes that stay, as a share of their root-mean-square radius. A shift and a
/// change of scale are taken out, since a picture shows neither.
fn movement(before: &Case, after: &Case) -> f64 {
    let olds: HashMap<_, _> = before.nodes.iter().map(|it| (&it.id, [it.x, it.y])).collect();
    let both = |node: &Node| Some((*olds.get(&node.id)?, [node.x, node.y]));
    let (old, new): (Vec<_>, Vec<_>) = after.nodes.iter().filter_map(both).unzip();
    let count = old.len() as f64;
    let [old, new] = [old, new].map(|places| {
        let [x, y] = [0, 1].map(|axis| places.iter().map(|at| at[axis]).sum::<f64>() / count);
        let centred = places.iter().map(|at| [at[0] - x, at[1] - y]);
        let radius = (centred.clone().map(|[x, y]| x * x + y * y).sum::<f64>() / count).sqrt();
        Vec::from_iter(centred.map(|at| at.map(|coordinate| coordinate / radius)))
    });
    old.iter().zip(new).map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1])).sum::<f64>() / count
}
