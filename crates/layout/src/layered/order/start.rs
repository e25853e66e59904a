//! First arrangements. A depth-first search gives an order without crossings for a tree. Barycentre
//! sweeps (Sugiyama, Tagawa and Toda, 1981) then go down and up the levels, and sort each by the
//! mean position of its slots' neighbours on the level before. A cluster is sorted as one item.

use super::super::hierarchy::{DOWN, Hierarchy, ROOT, UP, common_cluster};
use super::estimate::ArcEnds;
use super::levels::{LevelSlot, Levels, Occupant};
use super::score::count_crossings;
use uncross_base::random::Random;

/// More sweeps gain little that the first moves of the search would not.
const SWEEPS: usize = 8;

/// Follows the arcs from the sources in their preferred order, or with `random` in any order from
/// anywhere.
pub(super) fn first(hierarchy: &Hierarchy, mut random: Option<&mut Random>) -> Levels {
    let mut levels = Levels::new(hierarchy);
    let mut roots: Vec<usize> = (0..hierarchy.vertices.len()).collect();
    roots.sort_by_key(|&vertex| {
        let [above, below] = &hierarchy.vertices[vertex].arcs;
        (!above.is_empty(), below.first().copied().unwrap_or(usize::MAX))
    });
    if let Some(random) = &mut random {
        random.shuffle(&mut roots);
    }
    let (mut is_reached, mut is_followed) =
        (vec![false; roots.len()], vec![false; hierarchy.arcs.len()]);
    let mut stack: Vec<(Option<usize>, usize)> =
        roots.iter().rev().map(|&root| (None, root)).collect();
    let mut x = 0.0;
    while let Some((arc, vertex)) = stack.pop() {
        x += 1.0;
        if let Some(arc) = arc.filter(|&arc| !std::mem::replace(&mut is_followed[arc], true)) {
            let [top, bottom] = hierarchy.arcs[arc].ends.map(|end| levels.level[end]);
            let pass = LevelSlot { occupant: Occupant::Pass(arc as u32), x };
            levels.rows[top + 1..bottom].iter_mut().for_each(|row| row.push(pass));
        }
        if std::mem::replace(&mut is_reached[vertex], true) {
            continue;
        }
        levels.rows[levels.level[vertex]]
            .push(LevelSlot { occupant: Occupant::Vertex(vertex as u32), x });
        let this = &hierarchy.vertices[vertex];
        stack.extend(this.flats.iter().map(|&flat| (None, hierarchy.flats[flat].ends[1])));
        let first = stack.len();
        for side in [UP, DOWN].into_iter().filter(|&side| side == DOWN || random.is_some()) {
            stack.extend(
                this.arcs[side]
                    .iter()
                    .rev()
                    .map(|&arc| (Some(arc), hierarchy.arcs[arc].ends[side])),
            );
        }
        if let Some(random) = &mut random {
            random.shuffle(&mut stack[first..]);
        }
    }
    sort_all(hierarchy, &mut levels, |arc, _| home(hierarchy, arc));
    levels
}

/// As an earlier drawing had it. What is new stands among its neighbours.
pub(super) fn kept(hierarchy: &Hierarchy) -> Levels {
    let mut levels = Levels::new(hierarchy);
    let x_of = |vertex: usize| {
        let near = || {
            hierarchy.neighbours(vertex).find_map(|(_, other)| hierarchy.vertices[other].earlier)
        };
        hierarchy.vertices[vertex].earlier.or_else(near).unwrap_or(0.0)
    };
    let xs: Vec<f32> = (0..levels.level.len()).map(x_of).collect();
    for (vertex, (&level, &x)) in levels.level.iter().zip(&xs).enumerate() {
        levels.rows[level].push(LevelSlot { occupant: Occupant::Vertex(vertex as u32), x });
    }
    for (index, arc) in hierarchy.arcs.iter().enumerate() {
        let [top, bottom] = arc.ends.map(|end| levels.level[end]);
        for (step, row) in levels.rows[top + 1..bottom].iter_mut().enumerate() {
            let x = arc.earlier.get(step).map_or(xs[arc.ends[UP]], |pass| pass.0);
            row.push(LevelSlot { occupant: Occupant::Pass(index as u32), x });
        }
    }
    let spans = levels.spans.clone();
    sort_all(hierarchy, &mut levels, |index, level| {
        let arc = &hierarchy.arcs[index];
        let passed =
            arc.earlier.get(level - hierarchy.vertices[arc.ends[UP]].level - 1).map(|pass| pass.1);
        let is_there =
            |&cluster: &usize| (spans[cluster][UP]..=spans[cluster][DOWN]).contains(&level);
        passed.filter(is_there).unwrap_or_else(|| home(hierarchy, index))
    });
    levels
}

/// The innermost cluster that holds both ends of an arc.
fn home(hierarchy: &Hierarchy, arc: usize) -> usize {
    common_cluster(
        &hierarchy.parents,
        hierarchy.arcs[arc].ends.map(|end| hierarchy.vertices[end].cluster),
    )
}

/// The arrangement with the fewest crossings that the sweeps pass through.
pub(super) fn swept(hierarchy: &Hierarchy, mut levels: Levels) -> Levels {
    let mut best = (levels.clone(), count_crossings(hierarchy, &levels));
    let mut neighbours = ArcEnds::new(hierarchy);
    for sweep in 0..SWEEPS {
        if best.1 == 0 {
            break;
        }
        let (side, count) = (sweep % 2, levels.rows.len());
        levels.rows.iter_mut().for_each(|row| spread_evenly(row));
        let clusters = cluster_keys(hierarchy, &levels);
        for step in 1..count {
            let level = if side == UP { step } else { count - 1 - step };
            neighbours.note(&levels, level, side);
            for slot in &mut levels.rows[level] {
                let (sum, weight) = neighbours.pull(slot.occupant, side);
                slot.x = if weight > 0.0 { sum / weight } else { slot.x };
            }
            sort_row(hierarchy, &mut levels.rows[level], &clusters, |arc| home(hierarchy, arc));
            spread_evenly(&mut levels.rows[level]);
        }
        let crossings = count_crossings(hierarchy, &levels);
        if crossings < best.1 {
            best = (levels.clone(), crossings);
        }
    }
    best.0
}

fn spread_evenly(row: &mut [LevelSlot]) {
    let count = row.len() as f32;
    row.iter_mut().enumerate().for_each(|(index, slot)| slot.x = (index as f32 + 0.5) / count);
}

/// Gives rows their walls, and sorts them by their coordinates as far as the clusters allow.
/// `homes` gives the cluster in which an arc passes a level.
fn sort_all(hierarchy: &Hierarchy, levels: &mut Levels, homes: impl Fn(usize, usize) -> usize) {
    let clusters = cluster_keys(hierarchy, levels);
    for (cluster, &[top, bottom]) in levels.spans.iter().enumerate().skip(1) {
        let wall = LevelSlot { occupant: Occupant::Wall(2 * cluster as u32), x: 0.0 };
        levels.rows[top..=bottom].iter_mut().for_each(|row| row.push(wall));
    }
    for (level, row) in levels.rows.iter_mut().enumerate() {
        sort_row(hierarchy, row, &clusters, |arc| homes(arc, level));
    }
}

/// The mean coordinate of each cluster's vertices. It serves on all levels, so that no two clusters
/// change sides.
fn cluster_keys(hierarchy: &Hierarchy, levels: &Levels) -> Vec<f32> {
    let mut sums = vec![(0.0, 0.0); hierarchy.parents.len()];
    for slot in levels.rows.iter().flatten() {
        if let Occupant::Vertex(vertex) = slot.occupant {
            let sum = &mut sums[hierarchy.vertices[vertex as usize].cluster];
            *sum = (sum.0 + slot.x, sum.1 + 1.0);
        }
    }
    for (cluster, &parent) in hierarchy.parents.iter().enumerate().skip(1).rev() {
        sums[parent] = (sums[parent].0 + sums[cluster].0, sums[parent].1 + sums[cluster].1);
    }
    sums.iter().map(|(sum, count)| sum / count).collect()
}

fn sort_row(
    hierarchy: &Hierarchy,
    row: &mut Vec<LevelSlot>,
    clusters: &[f32],
    homes: impl Fn(usize) -> usize,
) {
    // Each slot with the cluster around it. A left wall stands for its whole cluster.
    let entries = row.drain(..).filter_map(|slot| match slot.occupant {
        Occupant::Vertex(vertex) => Some((hierarchy.vertices[vertex as usize].cluster, 0, slot)),
        Occupant::Pass(arc) => Some((homes(arc as usize), 0, slot)),
        Occupant::Wall(wall) => {
            let cluster = wall as usize / 2;
            (wall % 2 == 0).then(|| {
                (hierarchy.parents[cluster], wall, LevelSlot { x: clusters[cluster], ..slot })
            })
        }
    });
    let mut entries: Vec<(usize, u32, LevelSlot)> = entries.collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0).then(a.2.x.total_cmp(&b.2.x)).then(a.1.cmp(&b.1)));
    push_cluster(ROOT, &entries, row);
}

fn push_cluster(cluster: usize, entries: &[(usize, u32, LevelSlot)], row: &mut Vec<LevelSlot>) {
    let rest = &entries[entries.partition_point(|entry| entry.0 < cluster)..];
    for &(.., slot) in rest.iter().take_while(|entry| entry.0 == cluster) {
        row.push(slot);
        if let Occupant::Wall(wall) = slot.occupant {
            push_cluster(wall as usize / 2, entries, row);
            row.push(LevelSlot { occupant: Occupant::Wall(wall + 1), ..slot });
        }
    }
}
