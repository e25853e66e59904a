//! The results as Markdown.

use crate::Options;
use crate::measure::{Graph, Set};

const OUR_COLUMNS: [&str; 5] = ["Graphs", "Effort", "Crossings", "Proven optimal", "Wall time (s)"];
const PEER_COLUMNS: [&str; 6] = [
    "Peer in equal CPU time",
    "Peer's best",
    "Graphs: ours fewer / more",
    "CPU time to the same count: ours (s)",
    "Peer's (s)",
    "Ratio",
];

pub fn print_header(options: &Options) {
    let peer_columns = if options.peer.is_some() { &PEER_COLUMNS[..] } else { &[] };
    let columns = [&OUR_COLUMNS, peer_columns].concat();
    println!("| {} |", columns.join(" | "));
    println!("|---|---|{}", "---:|".repeat(columns.len() - 2));
}

pub fn print_rows(set: &Set, options: &Options) {
    let whole = (format!("**{}** ({})", set.name, set.graphs.len()), &set.graphs[..]);
    let parts = set.graphs.chunks(1).map(|graph| (graph[0].name.clone(), graph));
    for (name, graphs) in [whole].into_iter().chain(parts.filter(|_| options.each)) {
        for (index, effort) in options.efforts.iter().enumerate() {
            let peer = options.peer.as_ref().map(|_| peer_cells(graphs, index));
            println!(
                "| {name} | {effort} | {} |{}",
                our_cells(graphs, index),
                peer.unwrap_or_default()
            );
        }
    }
}

fn our_cells(graphs: &[Graph], effort: usize) -> String {
    let ours = || graphs.iter().map(|graph| &graph.ours[effort]);
    let crossings: u64 = ours().map(|solved| solved.crossings).sum();
    let proven = ours().filter(|solved| solved.is_optimal).count();
    let seconds: f64 = ours().map(|solved| solved.wall_seconds).sum();
    format!("{crossings} | {proven} | {seconds:.3}")
}

/// The same count is, for each graph, the fewest crossings that both programs reached.
fn peer_cells(graphs: &[Graph], effort: usize) -> String {
    let (mut in_equal_time, mut best, mut fewer, mut more) = (0, 0, 0, 0);
    let (mut our_seconds, mut their_seconds) = (0.0, 0.0);
    for graph in graphs {
        let (ours, theirs) = (&graph.ours[effort], graph.peer_after(f64::INFINITY).crossings);
        in_equal_time += graph.peer_after(ours.cpu_seconds).crossings;
        best += theirs;
        fewer += usize::from(ours.crossings < theirs);
        more += usize::from(ours.crossings > theirs);
        let same_count = ours.crossings.max(theirs);
        our_seconds += ours.seconds_until(same_count);
        their_seconds += graph.peer_until(same_count).seconds;
    }
    let times =
        format!("{our_seconds:.3} | {their_seconds:.3} | {:.1}", their_seconds / our_seconds);
    format!(" {in_equal_time} | {best} | {fewer} / {more} | {times} |")
}
