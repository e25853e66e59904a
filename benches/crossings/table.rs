//! The results as Markdown.

use crate::Options;
use crate::measure::{Graph, Set};

const OUR_COLUMNS: [&str; 5] = ["Graphs", "Effort", "Crossings", "Proven optimal", "Wall time (s)"];
const PEER_COLUMNS: [&str; 6] = [
    "Peer in equal CPU time",
    "Peer's best",
    "Graphs: ours fewer / more",
    "Peer's CPU time to our count (s)",
    "Ratio to our wall time",
    "Ratio to our CPU time",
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
    let ours = || graphs.iter().map(|graph| graph.ours[effort]);
    let crossings: u64 = ours().map(|solved| solved.crossings).sum();
    let proven = ours().filter(|solved| solved.is_optimal).count();
    let seconds: f64 = ours().map(|solved| solved.wall_seconds).sum();
    format!("{crossings} | {proven} | {seconds:.3}")
}

/// Times and ratios are marked `>` where the peer never reached our count on some graph.
fn peer_cells(graphs: &[Graph], effort: usize) -> String {
    let (mut in_equal_time, mut best, mut fewer, mut more) = (0, 0, 0, 0);
    let (mut seconds, mut our_wall, mut our_cpu) = (0.0, 0.0, 0.0);
    for graph in graphs {
        let (ours, theirs) = (graph.ours[effort], graph.peer_after(f64::INFINITY).crossings);
        in_equal_time += graph.peer_after(ours.cpu_seconds).crossings;
        best += theirs;
        fewer += usize::from(ours.crossings < theirs);
        more += usize::from(ours.crossings > theirs);
        seconds += graph.peer_until(ours.crossings).seconds;
        our_wall += ours.wall_seconds;
        our_cpu += ours.cpu_seconds;
    }
    let sign = if fewer > 0 { "> " } else { "" };
    let (to_wall, to_cpu) = (seconds / our_wall, seconds / our_cpu);
    format!(
        " {in_equal_time} | {best} | {fewer} / {more} | {sign}{seconds:.2} | {sign}{to_wall:.1} | {sign}{to_cpu:.1} |"
    )
}
