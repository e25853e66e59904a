//! Folds each phrase of a file with the built program, and prints a Markdown table of area, bound,
//! time and score, beside a reference table if one is given.

use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use clap::Parser;
use serde::Deserialize;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Arguments {
    /// One phrase per line, each after its id and a tab
    #[arg(default_value = "data/phrases.txt")]
    phrases: PathBuf,
    /// A table with the columns id, area_1s and best_area, separated by tabs
    #[arg(long, value_name = "TSV")]
    reference: Option<PathBuf>,
    #[arg(long, value_name = "SECONDS", conflicts_with = "effort")]
    time_limit: Option<String>,
    #[arg(long)]
    effort: Option<String>,
    #[arg(long)]
    seed: Option<String>,
    #[arg(long)]
    threads: Option<String>,
    /// Only the phrases whose id starts with this
    #[arg(long, value_name = "PREFIX", default_value = "")]
    only: String,
    /// Added by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Deserialize)]
struct Reference {
    id: String,
    area_1s: u64,
    best_area: u64,
}

#[derive(Deserialize)]
struct Document {
    cases: [Case; 1],
}

#[derive(Deserialize)]
struct Case {
    area: u64,
    lower_bound: u64,
    optimal: bool,
    score: f64,
    timing_ms: HashMap<String, f64>,
    points: Vec<Option<[i64; 2]>>,
}

/// One phrase, or the sum of several.
#[derive(Default)]
struct Row<'a> {
    cases: Vec<Case>,
    references: Vec<&'a Reference>,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let references = arguments.reference.as_deref().map_or(Ok(Vec::new()), read_references)?;
    let phrases = read(&arguments.phrases)?;
    println!(
        "| Phrase | Letters | Area | Bound | Proven | Seconds | Score | Reference at 1 s | Best known |"
    );
    println!("|---|{}", "--:|".repeat(8));
    let mut groups: BTreeMap<&str, Row> = BTreeMap::new();
    let lines = phrases.lines().filter_map(|line| line.split_once('\t'));
    for (id, phrase) in lines.filter(|(id, _)| id.starts_with(&arguments.only)) {
        let cases = vec![fold(phrase, &arguments).map_err(|error| format!("{id}: {error}"))?];
        let row =
            Row { cases, references: references.iter().filter(|known| known.id == id).collect() };
        row.print(id);
        let group = groups.entry(id.trim_end_matches(|c: char| c.is_ascii_digit())).or_default();
        group.cases.extend(row.cases);
        group.references.extend(row.references);
    }
    if groups.is_empty() {
        return Err("no line has a matching id and a tab".into());
    }
    for (prefix, group) in groups.iter().filter(|(_, group)| group.cases.len() > 1) {
        group.print(&format!("**all {prefix}**"));
    }
    Ok(())
}

fn read(path: &Path) -> Result<String> {
    Ok(fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?)
}

fn read_references(path: &Path) -> Result<Vec<Reference>> {
    let table = read(path)?;
    let mut reader = csv::ReaderBuilder::new().delimiter(b'\t').from_reader(table.as_bytes());
    Ok(reader.deserialize().collect::<csv::Result<_>>()?)
}

/// Each phrase gets a process, and so all cores, to itself.
fn fold(phrase: &str, arguments: &Arguments) -> Result<Case> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, format!("phrase\t{phrase}\n"))?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_uncross"));
    command.args(["piper", "--json", "--file"]).arg(file.path());
    let options = [
        ("--time-limit", &arguments.time_limit),
        ("--effort", &arguments.effort),
        ("--seed", &arguments.seed),
        ("--threads", &arguments.threads),
    ];
    for (name, value) in options {
        command.args(value.iter().flat_map(|value| [name, value]));
    }
    let output = command.stdin(Stdio::null()).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let Document { cases: [case] } = serde_json::from_slice(&output.stdout)?;
    Ok(case)
}

impl Row<'_> {
    fn print(&self, name: &str) {
        let sum = |value: fn(&Case) -> f64| self.cases.iter().map(value).sum::<f64>();
        let known = |area: fn(&&Reference) -> u64| {
            let is_complete = self.references.len() == self.cases.len();
            if is_complete {
                self.references.iter().map(area).sum::<u64>().to_string()
            } else {
                "-".into()
            }
        };
        println!(
            "| {name} | {} | {} | {} | {} of {} | {:.3} | {:.2} | {} | {} |",
            sum(|case| case.points.iter().flatten().count() as f64),
            sum(|case| case.area as f64),
            sum(|case| case.lower_bound as f64),
            sum(|case| case.optimal.into()),
            self.cases.len(),
            sum(|case| case.timing_ms["total"] / 1000.0),
            sum(|case| case.score),
            known(|reference| reference.area_1s),
            known(|reference| reference.best_area),
        );
    }
}
