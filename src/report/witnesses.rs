//! For each crossing that a page lists, a subdivision of the proof that the crossing serves.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use uncross_layout::proof::WeightedSubdivision;
use uncross_model::Drawing;

/// A K5 or K3,3, as `graph.js` describes it.
#[derive(Serialize)]
pub(super) struct Witness {
    links: Vec<usize>,
    /// Its branch nodes: one group of five, or two of three.
    sides: Vec<Vec<usize>>,
}

pub(super) struct Witnesses {
    pub all: Vec<Witness>,
    /// For each crossing, an index into `all`, if its links lie on paths that have no end in
    /// common.
    pub of_crossings: Vec<Option<usize>>,
}

/// Each crossing is given as its two links. It gets the subdivision that has the fewest of these
/// crossings, and of those the smallest, as that is the easiest to follow by eye.
pub(super) fn find(Drawing { network, geometry }: &Drawing, crossings: &[[usize; 2]]) -> Witnesses {
    let pair = |[from, to]: [usize; 2]| [from.min(to), from.max(to)];
    let lines = network.lines().iter().enumerate().rev();
    let first_lines: HashMap<_, _> =
        lines.filter_map(|(at, it)| Some((pair(it.nodes()?), at))).collect();
    let first_line = |link: usize| Some(first_lines[&pair(network.links[link].nodes()?)]);
    let mut crossed = vec![Vec::new(); network.links.len()];
    for (crossing, links) in crossings.iter().enumerate() {
        if let [Some(one), Some(other)] = links.map(first_line) {
            crossed[one].push((crossing, other));
        }
    }
    // Each link of a subdivision, with the index of its path.
    let links_of = |subdivision: &WeightedSubdivision| -> BTreeMap<usize, usize> {
        let paths = subdivision.paths.iter().enumerate();
        let steps = paths.flat_map(|(at, path)| path.array_windows().map(move |&step| (step, at)));
        steps.filter_map(|(step, at)| Some((*first_lines.get(&pair(step))?, at))).collect()
    };
    let (subdivisions, mut best) = (geometry.proof.subdivisions(), vec![None; crossings.len()]);
    for (index, subdivision) in subdivisions.iter().enumerate() {
        let links = links_of(subdivision);
        let all =
            links.iter().flat_map(|(&link, &path)| crossed[link].iter().map(move |it| (it, path)));
        let own = all
            .filter_map(|(&(crossing, other), path)| Some((crossing, path, *links.get(&other)?)));
        let own = Vec::from_iter(own);
        let rank = (own.len(), links.len(), index);
        for (crossing, ..) in own.into_iter().filter(|it| subdivision.are_apart(it.1, it.2)) {
            best[crossing] = Some(rank.min(best[crossing].unwrap_or(rank)));
        }
    }
    let (mut all, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |index: usize| {
        *numbers.entry(index).or_insert_with(|| {
            let links = links_of(&subdivisions[index]).into_keys().collect();
            all.push(Witness { links, sides: sides(&subdivisions[index].paths) });
            all.len() - 1
        })
    };
    let of_crossings = best.into_iter().map(|rank| Some(number(rank?.2))).collect();
    Witnesses { all, of_crossings }
}

fn sides(paths: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let ends = Vec::from_iter(paths.iter().map(|path| [path[0], path[path.len() - 1]]));
    let mut branches = ends.concat();
    branches.sort_unstable();
    branches.dedup();
    if branches.len() == 5 {
        return vec![branches];
    }
    let is_across =
        |&node: &usize| ends.contains(&[branches[0], node]) || ends.contains(&[node, branches[0]]);
    let (across, near) = branches.iter().copied().partition(is_across);
    vec![near, across]
}
