//! The files that the network contest asks for.

use std::collections::HashMap;
use std::fmt::Write;
use std::time::Duration;

use crate::geometry::Point;
use crate::solution::Drawing;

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
    let pair = |a: usize, b: usize| [a.min(b), a.max(b)];
    let links = &drawing.network.links;
    let link_of: HashMap<_, _> =
        links.iter().map(|link| pair(link.from, link.to)).zip(0..).collect();
    let mut repeats: HashMap<usize, Vec<&[Point]>> = HashMap::new();
    for (link, route) in drawing.repeat_routes.iter().rev() {
        repeats.entry(*link).or_default().push(route);
    }
    let mut is_written = vec![false; links.len()];

    let mut text = String::new();
    for &[from, to] in hookups {
        let start = drawing.places[from];
        let route = link_of.get(&pair(from, to)).map_or(std::slice::from_ref(&start), |&link| {
            let is_repeat = std::mem::replace(&mut is_written[link], true);
            let repeat = repeats.get_mut(&link).filter(|_| is_repeat).and_then(Vec::pop);
            repeat.unwrap_or(&drawing.routes[link])
        });
        let _ = writeln!(text, "{}", route.len());
        for step in 0..route.len() {
            let index = if route[0] == start { step } else { route.len() - 1 - step };
            let _ = writeln!(text, "{}", route[index]);
        }
    }
    text
}

/// One line of milliseconds per case.
pub(crate) fn logfile(times: &[Duration]) -> String {
    times.iter().map(|time| format!("{:.3}\n", time.as_secs_f64() * 1000.0)).collect()
}
