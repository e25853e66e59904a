//! The files that the network contest asks for.

mod read;

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use crate::geometry::Point;
use crate::network::{Link, Network};
use crate::solution::Drawing;

pub(crate) use read::{read_locations, read_logfile, read_segments};

pub(crate) const LOGFILE: &str = "logfile.txt";

pub(crate) fn locations_name(number: usize) -> String {
    format!("locations{number:02}.out")
}

pub(crate) fn segments_name(number: usize) -> String {
    format!("segments{number:02}.out")
}

/// One `x,y,name` line for each node of `names`.
pub(crate) fn locations(drawing: &Drawing, names: &[usize]) -> String {
    let mut text = String::new();
    for &node in names {
        let _ = writeln!(text, "{},{}", drawing.places[node], drawing.network.nodes[node].id);
    }
    text
}

/// For each hookup, the number of its points and then one `x,y` line per point.
pub(crate) fn segments(drawing: &Drawing, hookups: &[[usize; 2]]) -> String {
    let links = &drawing.network.links;
    let index = LinkIndex::new(&drawing.network);
    let mut repeats: HashMap<usize, Vec<&[Point]>> = HashMap::new();
    for (link, route) in drawing.repeat_routes.iter().rev() {
        repeats.entry(*link).or_default().push(route);
    }
    let mut is_written = vec![false; links.len()];

    let mut text = String::new();
    for &[from, to] in hookups {
        let start = drawing.places[from];
        let route = index.find(from, to).map_or(std::slice::from_ref(&start), |link| {
            let is_repeat = std::mem::replace(&mut is_written[link], true);
            let repeat = repeats.get_mut(&link).filter(|_| is_repeat).and_then(Vec::pop);
            repeat.unwrap_or(&drawing.routes[link])
        });
        let _ = writeln!(text, "{}", route.len());
        for step in 0..route.len() {
            let point = if route[0] == start { step } else { route.len() - 1 - step };
            let _ = writeln!(text, "{}", route[point]);
        }
    }
    text
}

/// One line of milliseconds, rounded up, per case.
pub(crate) fn logfile(times: &[Duration]) -> String {
    times.iter().map(|time| format!("{}\n", time.as_micros().div_ceil(1000))).collect()
}

/// Finds the link of a hookup, in a network whose links are sorted by their pairs.
struct LinkIndex {
    /// Where the links of each lower node start in `higher`.
    starts: Vec<usize>,
    higher: Vec<usize>,
}

impl LinkIndex {
    fn new(network: &Network) -> Self {
        let (mut starts, mut higher) = (Vec::new(), Vec::new());
        for [low, high] in network.links.iter().map(Link::pair) {
            starts.resize(low + 1, higher.len());
            higher.push(high);
        }
        starts.resize(network.nodes.len() + 1, higher.len());
        Self { starts, higher }
    }

    /// `None` for a name that is hooked up with itself.
    fn find(&self, a: usize, b: usize) -> Option<usize> {
        let (start, end) = (self.starts[a.min(b)], self.starts[a.min(b) + 1]);
        self.higher[start..end].binary_search(&a.max(b)).ok().map(|offset| start + offset)
    }
}
