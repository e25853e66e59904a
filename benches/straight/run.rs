//! Runs a program on a list of links, and notes its CPU time and memory.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::Result;

pub const UNCROSS: &str = env!("CARGO_BIN_EXE_uncross");

pub struct Run {
    pub stdout: Vec<u8>,
    /// On all threads together.
    pub seconds: f64,
    pub megabytes: f64,
}

impl Run {
    pub fn of(folder: &Path, program: &str, arguments: &[&str]) -> Result<Self> {
        let mut command = Command::new("time");
        command.current_dir(folder).args(["-f", "%U %S %M", program]).args(arguments);
        let output = command.output().map_err(|error| format!("GNU time: {error}"))?;
        let messages = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            return Err(messages.into());
        }
        let words = messages.lines().last().unwrap_or_default().split(' ');
        let figures = words.map(str::parse).collect::<std::result::Result<Vec<f64>, _>>()?;
        let (seconds, megabytes) = (figures[0] + figures[1], figures[2] / 1024.0);
        Ok(Self { stdout: output.stdout, seconds, megabytes })
    }

    /// Draws the links in one of our layouts.
    pub fn layout(folder: &Path, links: &[[String; 2]], layout: &str) -> Result<Self> {
        let rows: String = links.iter().map(|[a, b]| format!("{a}\t{b}\n")).collect();
        fs::write(folder.join("links.tsv"), format!("source\ttarget\n{rows}"))?;
        Self::of(folder, UNCROSS, &["graph", "links.tsv", "--json", "--layout", layout])
    }

    /// The first case of the results document that it printed.
    pub fn case(&self) -> Result<Value> {
        Ok(serde_json::from_slice::<Value>(&self.stdout)?["cases"][0].take())
    }
}

pub fn read_links(file: &Path) -> Result<Vec<[String; 2]>> {
    let text = fs::read_to_string(file).map_err(|error| format!("{}: {error}", file.display()))?;
    let pairs = text
        .lines()
        .filter(|&line| line != "source\ttarget")
        .filter_map(|line| line.split_once('\t'));
    Ok(pairs.map(|(a, b)| [a.to_owned(), b.to_owned()]).collect())
}

pub fn number(case: &Value, field: &str) -> f64 {
    case[field].as_f64().unwrap_or(f64::NAN)
}
