//! How much work each part is given.

use super::subgraph::Subgraph;
use uncross_base::budget::Effort;

/// Work is counted in about the nanoseconds that it takes one thread of a recent server. Only the
/// choice of budgets rests on that: results never depend on the real speed.
const MILLISECOND: f64 = 1e6;

/// The work for each part of a network.
pub(super) fn allowances(effort: Effort, graphs: &[Subgraph]) -> Vec<u64> {
    let wishes: Vec<f64> = graphs.iter().map(milliseconds_at_normal).collect();
    let links: usize = graphs.iter().map(|graph| graph.links.len()).sum();
    // A thousand small parts would each ask for what one alone may take.
    let most = wishes.iter().copied().fold(1000.0 + 0.2 * links as f64, f64::max);
    let granted = (most / wishes.iter().sum::<f64>()).min(1.0);
    let factor = match effort {
        Effort::Fast => 0.15,
        Effort::Normal => 1.0,
        Effort::Thorough => 10.0,
    };
    wishes.iter().map(|wish| (wish * granted * factor * MILLISECOND) as u64).collect()
}

/// Small parts get the thousand or two sweeps after which little is gained. Large ones get what a
/// person will wait for.
fn milliseconds_at_normal(graph: &Subgraph) -> f64 {
    let (nodes, links) = (graph.node_count as f64, graph.links.len() as f64);
    let density = (links / nodes).min(10.0);
    let needed = 0.75 * links * density.min(2.0) * (nodes / 50.0).min(1.0);
    let bearable = 350.0 + 20.0 * density + 0.12 * links;
    needed.min(bearable)
}
