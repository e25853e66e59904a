//! The contest's score for a whole case, from reading to written files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use tempfile::TempDir;

use crate::Result;
use crate::run::{UNCROSS, name_of, run};

/// The run with the median time counts.
const RUNS: usize = 3;

pub fn measure(files: &[PathBuf], grid: Option<usize>) -> Result<()> {
    println!("| Network | Nodes | Crossings | Logged ms | Score | Peak MB |");
    println!("|---|{}", "--:|".repeat(5));
    for file in files {
        if file.is_dir() {
            answer(&name_of(file), file)?;
        } else {
            answer(&name_of(file), contest_of(&fs::read_to_string(file)?)?.path())?;
        }
    }
    if let Some(nodes) = grid {
        answer("triangulated grid", contest_of(&triangulated_grid(nodes))?.path())?;
    }
    Ok(())
}

fn triangulated_grid(nodes: usize) -> String {
    let width = nodes.isqrt().max(2);
    let links = (0..nodes).flat_map(|node| {
        let steps = if (node + 1) % width == 0 { vec![width] } else { vec![1, width, width + 1] };
        steps.into_iter().map(move |step| (node, node + step))
    });
    links.filter(|link| link.1 < nodes).map(|(a, b)| format!("n{a}\tn{b}\n")).collect()
}

fn contest_of(links: &str) -> Result<TempDir> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    // A contest has no way to write an empty name.
    let links: Vec<&str> =
        links.lines().filter(|line| !line.split('\t').any(str::is_empty)).collect();
    let names: Vec<&str> =
        Vec::from_iter(BTreeSet::from_iter(links.iter().flat_map(|line| line.split('\t'))));
    fs::write(folder.join("SexChart.in"), "1\n")?;
    fs::write(folder.join("names01.in"), format!("{}\n{}\n", names.len(), names.join("\n")))?;
    fs::write(folder.join("hookups01.in"), format!("{}\n{}\n", links.len(), links.join("\n")))?;

    Ok(scratch)
}

fn answer(title: &str, folder: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let answers = scratch.path();
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let megabytes = run(UNCROSS, &[&"contest", &folder, &"-o", &answers])?.megabytes;
        let logged: f64 = fs::read_to_string(answers.join("logfile.txt"))?.trim().parse()?;
        runs.push((logged, megabytes));
    }
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (logged, megabytes) = runs[RUNS / 2];
    let checked: Value = serde_json::from_slice(
        &run(UNCROSS, &[&"check", &folder, &"--answers", &answers, &"--json"])?.stdout,
    )?;
    let crossings = checked["cases"][0]["crossings"].as_f64().ok_or("the answer has no count")?;
    let nodes = checked["cases"][0]["nodes"].as_array().map_or(0, Vec::len);
    let score = crossings + logged / 100.0;
    println!("| {title} | {nodes} | {crossings} | {logged:.0} | {score:.1} | {megabytes:.0} |");
    Ok(())
}
