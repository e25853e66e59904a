//! Communities by the Louvain method (Blondel, Guillaume, Lambiotte and Lefebvre, 2008).

use std::cmp::Reverse;
use std::collections::BTreeMap;

use uncross_base::random::Random;
use uncross_base::sort::CompactSort;
use uncross_model::Network;

/// The result depends on the order of the nodes, so the best of several orders is kept. This many
/// links are gone through in all.
const LINKS_TRIED: usize = 100_000;
const MOST_TRIES: usize = 12;
/// Later sweeps over the nodes change next to nothing.
const MOST_SWEEPS: usize = 20;

/// Each node's neighbours with the weights of the links to them. A loop is listed with twice its
/// own.
type WeightedGraph = Vec<Vec<(usize, f64)>>;

/// The community of each node, numbered from 1, or as in the drawing that this one was made like.
pub(super) fn numbered_communities(network: &Network) -> Vec<usize> {
    let earlier = network.style.scales.as_ref().map_or(&[][..], |scales| &scales.communities);
    let number = |community: usize| earlier.get(community).copied().unwrap_or(community + 1);
    communities(network).into_iter().map(number).collect()
}

/// The community of each node, numbered from 0 by falling size. Negative links are left out.
pub(super) fn communities(network: &Network) -> Vec<usize> {
    let heaviest = network.lines().iter().filter_map(|link| link.weight).fold(1.0, f64::max);
    let mut graph: WeightedGraph = vec![Vec::new(); network.nodes.len()];
    for link in network.lines() {
        let weight = link.weight.unwrap_or(1.0) / heaviest;
        if let Some([from, to]) = link.nodes().filter(|_| weight > 0.0) {
            graph[from].push((to, weight));
            graph[to].push((from, weight));
        }
    }
    let tries = (LINKS_TRIED / network.lines().len().max(1)).clamp(1, MOST_TRIES);
    let results = (0..tries).map(|turn| louvain(&graph, &mut Random::new(0, turn as u64)));
    let (_, found) = results.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();

    let mut sizes = vec![0_usize; graph.len()];
    found.iter().for_each(|&community| sizes[community] += 1);
    let mut by_size: Vec<_> = (0..graph.len()).collect();
    by_size.compact_sort_by_key(|&community| Reverse(sizes[community]));
    let mut numbers = sizes;
    by_size.into_iter().enumerate().for_each(|(number, community)| numbers[community] = number);
    found.into_iter().map(|community| numbers[community]).collect()
}

/// The modularity, and each node's community.
fn louvain(graph: &WeightedGraph, random: &mut Random) -> (f64, Vec<usize>) {
    let (mut graph, mut found) = (graph.clone(), Vec::from_iter(0..graph.len()));
    loop {
        let (count, moved) = move_nodes(&graph, random);
        if count == graph.len() {
            return (modularity(&graph), found);
        }
        found.iter_mut().for_each(|community| *community = moved[*community]);
        let mut merged = vec![BTreeMap::<usize, f64>::new(); count];
        for (node, links) in graph.iter().enumerate() {
            for &(other, weight) in links {
                *merged[moved[node]].entry(moved[other]).or_default() += weight;
            }
        }
        graph = merged.into_iter().map(Vec::from_iter).collect();
    }
}

fn strengths(graph: &WeightedGraph) -> Vec<f64> {
    graph.iter().map(|links| links.iter().map(|link| link.1).sum()).collect()
}

/// With each node as a community of its own.
fn modularity(graph: &WeightedGraph) -> f64 {
    let strengths = strengths(graph);
    let total = strengths.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    let inside =
        (0..graph.len()).flat_map(|node| graph[node].iter().filter(move |it| it.0 == node));
    let expected = strengths.iter().map(|strength| (strength / total) * (strength / total));
    inside.map(|link| link.1 / total).sum::<f64>() - expected.sum::<f64>()
}

/// Moves each node to the neighbouring community that gains most. Gives how many are left, and
/// each node's.
fn move_nodes(graph: &WeightedGraph, random: &mut Random) -> (usize, Vec<usize>) {
    let strengths = strengths(graph);
    let total: f64 = strengths.iter().sum();
    let (mut homes, mut sums) = (Vec::from_iter(0..graph.len()), strengths.clone());
    let mut order = homes.clone();
    random.shuffle(&mut order);
    let (mut ties, mut near) = (vec![0.0; graph.len()], Vec::new());
    for _ in 0..MOST_SWEEPS {
        let mut has_moved = false;
        for &node in &order {
            for &(other, weight) in graph[node].iter().filter(|link| link.0 != node) {
                near.push(homes[other]);
                ties[homes[other]] += weight;
            }
            sums[homes[node]] -= strengths[node];
            let gain =
                |community: usize| ties[community] - sums[community] * strengths[node] / total;
            let better = |best, &other| if gain(other) > gain(best) + 1e-12 { other } else { best };
            let best = near.iter().fold(homes[node], better);
            has_moved |= std::mem::replace(&mut homes[node], best) != best;
            sums[best] += strengths[node];
            near.drain(..).for_each(|community| ties[community] = 0.0);
        }
        if !has_moved {
            break;
        }
    }
    let mut numbers = BTreeMap::new();
    for home in &mut homes {
        let next = numbers.len();
        *home = *numbers.entry(*home).or_insert(next);
    }
    (numbers.len(), homes)
}
