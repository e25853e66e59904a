//! The files that the network contest asks for.

mod read;

use std::fmt::Write;
use std::time::Duration;

use uncross_model::{Drawing, End, Link, Network};

pub use read::{read_locations, read_logfile, read_segments};

pub const LOGFILE: &str = "logfile.txt";

pub fn locations_name(number: usize) -> String {
    format!("locations{number:02}.out")
}

pub fn segments_name(number: usize) -> String {
    format!("segments{number:02}.out")
}

/// One `x,y,name` line for each node of `names`.
pub fn locations(drawing: &Drawing, names: &[usize]) -> String {
    let mut text = String::new();
    for &node in names {
        // A name that is listed twice has an id of its own, but keeps its label.
        let (place, label) = (drawing.geometry.places[node], &drawing.network.nodes[node].label);
        let _ = writeln!(text, "{place},{label}");
    }
    text
}

/// For each hookup, the number of its points and then one `x,y` line per point.
pub fn segments(drawing: &Drawing, hookups: &[[usize; 2]]) -> String {
    let mut lines = UnusedLines::new(&drawing.network);
    let mut text = String::new();
    for &[from, to] in hookups {
        let start = drawing.geometry.places[from];
        let route = lines.next(from, to).map(|link| drawing.geometry.routes[link].as_slice());
        let route = route.unwrap_or(std::slice::from_ref(&start));
        let _ = writeln!(text, "{}", route.len());
        for step in 0..route.len() {
            let point = if route[0] == start { step } else { route.len() - 1 - step };
            let _ = writeln!(text, "{}", route[point]);
        }
    }
    text
}

/// One line of milliseconds, rounded up, per case.
pub fn logfile(times: &[Duration]) -> String {
    times.iter().map(|time| format!("{}\n", time.as_micros().div_ceil(1000))).collect()
}

/// Hands each hookup a line of its pair.
struct UnusedLines<'a> {
    lines: &'a [Link],
    /// At the first line of each pair, how many of its hookups have had theirs.
    taken: Vec<usize>,
}

impl<'a> UnusedLines<'a> {
    fn new(network: &'a Network) -> Self {
        Self { lines: network.lines(), taken: vec![0; network.links.len()] }
    }

    /// `None` for a name that is hooked up with itself.
    fn next(&mut self, a: usize, b: usize) -> Option<usize> {
        let pair = [a.min(b), a.max(b)].map(End::Node);
        let first = self.lines.partition_point(|line| line.pair() < pair);
        let is_of_pair =
            |line: &usize| self.lines.get(*line).is_some_and(|line| line.pair() == pair);
        let next = first + *self.taken.get(first).filter(|_| is_of_pair(&first))?;
        self.taken[first] += 1;
        Some(next).filter(is_of_pair).or(Some(first))
    }
}
