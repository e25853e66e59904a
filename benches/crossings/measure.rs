//! Runs both programs, one at a time.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::{Options, Result};

pub struct Set {
    pub name: String,
    pub graphs: Vec<Graph>,
}

pub struct Graph {
    pub name: String,
    /// One for each effort.
    pub ours: Vec<Solved>,
    /// The peer's fewest crossings after each of its runs, and its CPU time until then.
    pub peer: Vec<Reached>,
}

pub struct Solved {
    pub crossings: u64,
    pub is_optimal: bool,
    pub wall_seconds: f64,
    /// As if every thread had been busy throughout, which can only favour the peer.
    pub cpu_seconds: f64,
    /// Counted work and crossings after each round of the search.
    history: Vec<[u64; 2]>,
}

impl Solved {
    /// The CPU time until the end of the first round with at most this many crossings.
    pub fn seconds_until(&self, crossings: u64) -> f64 {
        let first = self.history.iter().find(|[_, count]| *count <= crossings);
        let share =
            first.zip(self.history.last()).map(|(first, last)| first[0] as f64 / last[0] as f64);
        self.cpu_seconds * share.unwrap_or(1.0)
    }
}

#[derive(Clone, Copy)]
pub struct Reached {
    pub crossings: u64,
    pub seconds: f64,
}

impl Set {
    pub fn measure(folder: &Path, options: &Options) -> Result<Self> {
        let entries =
            folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))?;
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<PathBuf>>>()?;
        files.retain(|file| {
            file.is_file() && file.extension().is_some_and(|extension| extension != "md")
        });
        files.sort();
        let graphs = files.iter().map(|file| Graph::measure(file, options));
        Ok(Self { name: stem(folder), graphs: graphs.collect::<Result<_>>()? })
    }
}

impl Graph {
    fn measure(file: &Path, options: &Options) -> Result<Self> {
        let ours = options.efforts.iter().map(|effort| run_uncross(file, effort, options));
        let ours = ours.collect::<Result<Vec<_>>>()?;
        let peer = options.peer.as_ref().map(|peer| race_peer(peer, file, &ours, options));
        Ok(Self { name: stem(file), ours, peer: peer.transpose()?.unwrap_or_default() })
    }

    /// Where the peer stood after this CPU time. Its first run counts however long it took.
    pub fn peer_after(&self, seconds: f64) -> Reached {
        *self.peer.iter().rfind(|reached| reached.seconds <= seconds).unwrap_or(&self.peer[0])
    }

    /// The peer's first run with at most this many crossings, or else its last.
    pub fn peer_until(&self, crossings: u64) -> Reached {
        let last = &self.peer[self.peer.len() - 1];
        *self.peer.iter().find(|reached| reached.crossings <= crossings).unwrap_or(last)
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn output_of(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

fn run_uncross(file: &Path, effort: &str, options: &Options) -> Result<Solved> {
    let mut command = Command::new(&options.uncross);
    command.arg("graph").arg(file).args(["--json", "--layout", "curved", "--effort", effort]);
    command.args(["--threads", &options.threads.to_string(), "--seed", &options.seed.to_string()]);
    let document: Value = serde_json::from_str(&output_of(&mut command)?)?;
    let case = &document["cases"][0];
    let wall_seconds = case["timing_ms"]["solve"].as_f64().ok_or("no solve time")? / 1e3;
    Ok(Solved {
        crossings: case["crossings"].as_u64().ok_or("no count of crossings")?,
        is_optimal: case["optimal"] == true,
        wall_seconds,
        cpu_seconds: wall_seconds * f64::from(options.threads),
        history: serde_json::from_value(case["history"].clone()).unwrap_or_default(),
    })
}

/// Runs the peer with new seeds until it has had our CPU time, and then on until it matches our
/// best count or its time is up.
fn race_peer(peer: &Path, file: &Path, ours: &[Solved], options: &Options) -> Result<Vec<Reached>> {
    let target = ours.iter().map(|solved| solved.crossings).min().unwrap_or(0);
    let is_optimal = ours.iter().any(|solved| solved.is_optimal);
    let equal_time = ours.iter().map(|solved| solved.cpu_seconds).fold(0.0, f64::max);
    let limit = equal_time.max(options.peer_seconds);
    let mut trace = Vec::new();
    let (mut now, mut permutations_done) = (Reached { crossings: u64::MAX, seconds: 0.0 }, 0);
    for (seed, method) in (1..).zip(options.peer_methods.iter().cycle()) {
        // Within one run the peer keeps the best of each block, so runs grow as time passes.
        let permutations = 1 + permutations_done / 8;
        let mut command = Command::new(peer);
        command
            .arg(method)
            .arg(file)
            .args([permutations, seed].map(|number: u64| number.to_string()));
        command.env("OGDF_PEER_SECONDS", (limit - now.seconds).ceil().to_string());
        let output = output_of(&mut command)?;
        let (crossings, milliseconds) =
            output.trim().split_once('\t').ok_or("the peer printed no tab")?;
        now.crossings = now.crossings.min(crossings.parse()?);
        now.seconds += milliseconds.parse::<f64>()? / 1e3;
        permutations_done += permutations;
        trace.push(now);
        if now.seconds >= limit
            || (now.crossings <= target && (is_optimal || now.seconds >= equal_time))
        {
            break;
        }
    }
    Ok(trace)
}
