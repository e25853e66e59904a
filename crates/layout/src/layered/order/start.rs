//! First arrangements. A depth-first search gives an order without crossings for a tree. Barycentre
//! sweeps (Sugiyama, Tagawa and Toda, 1981) then go down and up the ranks, and sort each by the
//! mean position of its slots' neighbours on the rank before. A cluster is sorted as one item.

use super::super::hierarchy::{DOWN, Hierarchy, ROOT, UP, common_cluster};
use super::estimate::EdgeEnds;
use super::ranks::{Border, Occupant, Ranks, Slot};
use super::score::count_crossings;
use uncross_base::random::Random;
use uncross_base::sort::CompactSort;

/// More sweeps gain little that the first moves of the search would not.
const SWEEPS: usize = 8;

/// Follows the edges from the sources in their preferred order, or with `random` in any order from
/// anywhere.
pub(super) fn first(hierarchy: &Hierarchy, mut random: Option<&mut Random>) -> Ranks {
    let mut ranks = Ranks::new(hierarchy);
    let mut roots: Vec<usize> = (0..hierarchy.nodes.len()).collect();
    roots.compact_sort_by_key(|&node| {
        let [above, below] = &hierarchy.nodes[node].edges;
        (!above.is_empty(), below.first().copied().unwrap_or(usize::MAX))
    });
    if let Some(random) = &mut random {
        random.shuffle(&mut roots);
    }
    let (mut is_reached, mut is_followed) =
        (vec![false; roots.len()], vec![false; hierarchy.edges.len()]);
    let mut stack = Vec::from_iter(roots.iter().rev().map(|&root| (None::<usize>, root)));
    let mut x = 0.0;
    while let Some((edge, node)) = stack.pop() {
        x += 1.0;
        if let Some(edge) = edge.filter(|&edge| !std::mem::replace(&mut is_followed[edge], true)) {
            let [top, bottom] = hierarchy.edges[edge].ends.map(|end| ranks.rank[end]);
            let dummy = Slot { occupant: Occupant::Dummy(edge as u32), x };
            ranks.rows[top + 1..bottom].iter_mut().for_each(|row| row.push(dummy));
        }
        if std::mem::replace(&mut is_reached[node], true) {
            continue;
        }
        ranks.rows[ranks.rank[node]].push(Slot { occupant: Occupant::Node(node as u32), x });
        let this = &hierarchy.nodes[node];
        stack.extend(this.flats.iter().map(|&flat| (None, hierarchy.flats[flat].ends[1])));
        let first = stack.len();
        for side in [UP, DOWN].into_iter().filter(|&side| side == DOWN || random.is_some()) {
            let edges = this.edges[side].iter().rev();
            stack.extend(edges.map(|&edge| (Some(edge), hierarchy.edges[edge].ends[side])));
        }
        if let Some(random) = &mut random {
            random.shuffle(&mut stack[first..]);
        }
    }
    sort_all(hierarchy, &mut ranks, |edge, _| home(hierarchy, edge));
    ranks
}

/// As an earlier drawing had it. What is new stands among its neighbours.
pub(super) fn kept(hierarchy: &Hierarchy) -> Ranks {
    let mut ranks = Ranks::new(hierarchy);
    let earlier = |node: usize| hierarchy.nodes[node].earlier;
    let near = |node| hierarchy.neighbours(node).find_map(|(_, other)| earlier(other));
    let x_of = |node| earlier(node).or_else(|| near(node)).unwrap_or(0.0);
    let xs: Vec<f32> = (0..ranks.rank.len()).map(x_of).collect();
    for (node, (&rank, &x)) in ranks.rank.iter().zip(&xs).enumerate() {
        ranks.rows[rank].push(Slot { occupant: Occupant::Node(node as u32), x });
    }
    for (index, edge) in hierarchy.edges.iter().enumerate() {
        let [top, bottom] = edge.ends.map(|end| ranks.rank[end]);
        for (step, row) in ranks.rows[top + 1..bottom].iter_mut().enumerate() {
            let x = edge.earlier.get(step).map_or(xs[edge.ends[UP]], |dummy| dummy.0);
            row.push(Slot { occupant: Occupant::Dummy(index as u32), x });
        }
    }
    let spans = ranks.spans.clone();
    sort_all(hierarchy, &mut ranks, |index, rank| {
        let edge = &hierarchy.edges[index];
        let passed = edge.earlier.get(rank - hierarchy.nodes[edge.ends[UP]].rank - 1);
        let is_there = |&it: &usize| (spans[it][UP]..=spans[it][DOWN]).contains(&rank);
        passed.map(|dummy| dummy.1).filter(is_there).unwrap_or_else(|| home(hierarchy, index))
    });
    ranks
}

/// The innermost cluster that holds both ends of an edge.
fn home(hierarchy: &Hierarchy, edge: usize) -> usize {
    let clusters = hierarchy.edges[edge].ends.map(|end| hierarchy.nodes[end].cluster);
    common_cluster(&hierarchy.parents, clusters)
}

/// The arrangement with the fewest crossings that the sweeps pass through, from a [`first`] one.
pub(super) fn swept(hierarchy: &Hierarchy, random: Option<&mut Random>) -> Ranks {
    let mut ranks = first(hierarchy, random);
    let mut best = (ranks.clone(), count_crossings(hierarchy, &ranks));
    let mut neighbours = EdgeEnds::new(hierarchy);
    for sweep in 0..SWEEPS {
        if best.1 == 0 {
            break;
        }
        let (side, count) = (sweep % 2, ranks.rows.len());
        ranks.rows.iter_mut().for_each(|row| spread_evenly(row));
        let clusters = cluster_keys(hierarchy, &ranks);
        for step in 1..count {
            let rank = if side == UP { step } else { count - 1 - step };
            neighbours.note(&ranks, rank, side);
            for slot in &mut ranks.rows[rank] {
                let (sum, weight) = neighbours.pull(slot.occupant, side);
                slot.x = if weight > 0.0 { sum / weight } else { slot.x };
            }
            sort_row(hierarchy, &mut ranks.rows[rank], &clusters, |edge| home(hierarchy, edge));
            spread_evenly(&mut ranks.rows[rank]);
        }
        let crossings = count_crossings(hierarchy, &ranks);
        if crossings < best.1 {
            best = (ranks.clone(), crossings);
        }
    }
    best.0
}

fn spread_evenly(row: &mut [Slot]) {
    let count = row.len() as f32;
    row.iter_mut().enumerate().for_each(|(index, slot)| slot.x = (index as f32 + 0.5) / count);
}

/// Gives rows their borders, and sorts them by their coordinates as far as the clusters allow.
/// `homes` gives the cluster in which an edge passes a rank.
fn sort_all(hierarchy: &Hierarchy, ranks: &mut Ranks, homes: impl Fn(usize, usize) -> usize) {
    let clusters = cluster_keys(hierarchy, ranks);
    for (cluster, &[top, bottom]) in ranks.spans.iter().enumerate().skip(1) {
        let border = Slot { occupant: Occupant::Border(Border::left(cluster)), x: 0.0 };
        ranks.rows[top..=bottom].iter_mut().for_each(|row| row.push(border));
    }
    for (rank, row) in ranks.rows.iter_mut().enumerate() {
        sort_row(hierarchy, row, &clusters, |edge| homes(edge, rank));
    }
}

/// The mean coordinate of each cluster's nodes. It serves on all ranks, so that no two clusters
/// change sides.
fn cluster_keys(hierarchy: &Hierarchy, ranks: &Ranks) -> Vec<f32> {
    let mut sums = vec![(0.0, 0.0); hierarchy.parents.len()];
    for slot in ranks.rows.iter().flatten() {
        if let Occupant::Node(node) = slot.occupant {
            let sum = &mut sums[hierarchy.nodes[node as usize].cluster];
            *sum = (sum.0 + slot.x, sum.1 + 1.0);
        }
    }
    for (cluster, &parent) in hierarchy.parents.iter().enumerate().skip(1).rev() {
        sums[parent] = (sums[parent].0 + sums[cluster].0, sums[parent].1 + sums[cluster].1);
    }
    let mut keys = Vec::from_iter(sums.iter().map(|(sum, count)| sum / count));
    let mut of_lanes = Vec::from_iter(hierarchy.lanes().map(|lane| keys[lane]));
    of_lanes.compact_sort_by(f32::total_cmp);
    hierarchy.lanes().zip(of_lanes).for_each(|(lane, key)| keys[lane] = key);
    keys
}

fn sort_row(
    hierarchy: &Hierarchy,
    row: &mut Vec<Slot>,
    keys: &[f32],
    home: impl Fn(usize) -> usize,
) {
    // Each slot with the cluster around it. A left border stands for its whole cluster.
    let entries = row.drain(..).filter_map(|slot| match slot.occupant {
        Occupant::Node(node) => Some((hierarchy.nodes[node as usize].cluster, 0, slot)),
        Occupant::Dummy(edge) => Some((home(edge as usize), 0, slot)),
        Occupant::Border(border) => {
            let cluster = border.cluster();
            let slot = Slot { x: keys[cluster], ..slot };
            border.is_left().then_some((hierarchy.parents[cluster], border.0, slot))
        }
    });
    let mut entries: Vec<(usize, u32, Slot)> = entries.collect();
    entries.compact_sort_by(|a, b| a.0.cmp(&b.0).then(a.2.x.total_cmp(&b.2.x)).then(a.1.cmp(&b.1)));
    push_cluster(ROOT, &entries, row);
}

fn push_cluster(cluster: usize, entries: &[(usize, u32, Slot)], row: &mut Vec<Slot>) {
    let rest = &entries[entries.partition_point(|entry| entry.0 < cluster)..];
    for &(.., slot) in rest.iter().take_while(|entry| entry.0 == cluster) {
        row.push(slot);
        if let Occupant::Border(border) = slot.occupant {
            push_cluster(border.cluster(), entries, row);
            row.push(Slot { occupant: Occupant::Border(border.opposite()), ..slot });
        }
    }
}
