//! Crossings, stress and time of several programs on the same networks.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::Result;
use crate::readability::Readability;
use crate::run::{Run, UNCROSS, number, read_links};

/// Measuring readability takes time with the square of the links.
const MOST_MEASURED: usize = 10_000;

struct Figures {
    /// Crossings, stress, CPU seconds and megabytes.
    amounts: [f64; 4],
    readability: Option<Readability>,
}

pub fn measure(files: &[PathBuf], programs: &[String], mean: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    println!(
        "| Network | Program | Crossings | Stress | CPU s | MB | Spacing | Clearance | Angle |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|");
    let mut all: Vec<Vec<Figures>> = programs.iter().map(|_| Vec::new()).collect();
    for file in files {
        let links = read_links(file)?;
        for (program, all) in programs.iter().zip(&mut all) {
            let figures = Figures::of(folder.path(), &links, program)?;
            if !mean {
                figures.print(&file.file_stem().unwrap_or_default().to_string_lossy(), program);
            }
            all.push(figures);
        }
    }
    for (program, all) in programs.iter().zip(&all).filter(|_| mean) {
        let mean =
            |kind: usize| all.iter().map(|one| one.amounts[kind]).sum::<f64>() / all.len() as f64;
        let readability = all.iter().filter_map(|one| one.readability).reduce(Readability::worst);
        Figures { amounts: [0, 1, 2, 3].map(mean), readability }.print("Mean", program);
    }
    Ok(())
}

impl Figures {
    fn of(folder: &Path, links: &[[String; 2]], program: &str) -> Result<Self> {
        let (run, case) = if ["straight", "curved", "layered"].contains(&program) {
            let run = Run::layout(folder, links, program)?;
            let case = run.case()?;
            (run, case)
        } else {
            graphviz(folder, links, program)?
        };
        let amounts =
            [number(&case, "crossings"), number(&case, "stress"), run.seconds, run.megabytes];
        let drawing = serde_json::from_value(case).ok().filter(|_| links.len() <= MOST_MEASURED);
        Ok(Self { amounts, readability: drawing.as_ref().map(Readability::of) })
    }

    fn print(&self, network: &str, program: &str) {
        let [crossings, stress, seconds, megabytes] = self.amounts;
        let readability = self.readability.map_or("| |".to_owned(), |figures| {
            format!("{:.2} | {:.2} | {:.0}°", figures.spacing, figures.clearance, figures.angle)
        });
        println!(
            "| {network} | {program} | {crossings:.1} | {stress:.0} | {seconds:.2} | {megabytes:.0} | {readability} |"
        );
    }
}

/// Nodes are points that may overlap, so that no time goes to names. `uncross check` recounts the
/// drawing, unless it is past its limit.
fn graphviz(folder: &Path, links: &[[String; 2]], program: &str) -> Result<(Run, Value)> {
    let lines: String = links.iter().map(|[a, b]| format!("{a:?} -- {b:?}\n")).collect();
    fs::write(folder.join("links.dot"), format!("graph {{\n{lines}}}\n"))?;
    let options = ["-Nshape=point", "-Goverlap=true", "-Gsplines=none", "-Tdot", "links.dot"];
    let run = Run::of(folder, program, &options)?;
    fs::write(folder.join("drawn.dot"), &run.stdout)?;
    let mut check = std::process::Command::new(UNCROSS);
    let stdout = check.current_dir(folder).args(["check", "drawn.dot", "--json"]).output()?.stdout;
    let case = Run { stdout, ..run }.case().unwrap_or_default();
    Ok((run, case))
}
