//! Bounds that follow from counts. They ignore weights, which can only add crossings.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use uncross_base::sort::CompactSort;

use crate::curved::index::{Edge, Id, IndexVec, Vertex};
use crate::curved::planarize::weighted::Core;
use crate::topology::rows::{NONE, Rows, other_end};

/// A simple graph has at least `(a * edges - b * (vertices - 2)) / 6` crossings for each `(a, b)`:
/// by Euler's formula; by Pach, Radoičić, Tardos and Tóth (two); and by Ackerman.
const LINES: [(i64, i64); 4] = [(6, 18), (14, 50), (24, 103), (30, 139)];

/// The girth is found by a search from every vertex, so only in graphs of up to this many edges.
const MOST_EDGES_FOR_GIRTH: usize = 2_000;

/// A complete bipartite subgraph is grown from each of so many vertices, those of highest degree.
const BICLIQUE_SEEDS: usize = 6;

/// The best bound over ever denser parts of a simple graph.
pub fn density_bound(vertex_count: usize, edges: &[[u32; 2]]) -> u64 {
    best_while_peeling(vertex_count, edges, bound_from_counts)
}

/// Takes away a vertex of least degree again and again, and gives the best `bound` for the numbers
/// of vertices and edges on the way.
fn best_while_peeling(vertex_count: usize, edges: &[[u32; 2]], bound: fn(i64, i64) -> u64) -> u64 {
    let incident = Rows::incident_edges(vertex_count, edges);
    let mut degrees: Vec<_> = (0..vertex_count).map(|vertex| incident.row(vertex).len()).collect();
    let mut queue = BinaryHeap::from_iter(degrees.iter().copied().zip(0..).map(Reverse));
    let mut is_gone = vec![false; vertex_count];
    let (mut vertices_left, mut edges_left, mut best) = (vertex_count, edges.len(), 0);
    while let Some(Reverse((degree, vertex))) = queue.pop() {
        if std::mem::replace(&mut is_gone[vertex], true) {
            continue;
        }
        best = best.max(bound(vertices_left as i64, edges_left as i64));
        (vertices_left, edges_left) = (vertices_left - 1, edges_left - degree);
        for &edge in incident.row(vertex) {
            let neighbour = other_end(edges[edge as usize], vertex);
            if !is_gone[neighbour] {
                degrees[neighbour] -= 1;
                queue.push(Reverse((degrees[neighbour], neighbour)));
            }
        }
    }
    best
}

fn bound_from_counts(vertices: i64, edges: i64) -> u64 {
    if vertices < 3 {
        return 0;
    }
    let linear = LINES.iter().map(|(a, b)| a * edges - b * (vertices - 2)).fold(0, i64::max);
    // The crossing lemma, with Ackerman's constant.
    let cubic = (edges as u128).pow(3) / (29 * (vertices as u128).pow(2));
    (linear as u64).div_ceil(6).max(if edges >= 7 * vertices { cubic as u64 } else { 0 })
}

/// Without short cycles, a planar graph has few edges; each edge beyond those is crossed.
pub(super) fn girth_bound(core: &Core) -> u64 {
    if core.edges.len() > MOST_EDGES_FOR_GIRTH {
        return 0;
    }
    let mut girth = core.vertex_count;
    let mut depth = IndexVec::filled(core.vertex_count, NONE);
    for root in core.vertices() {
        let mut queue = vec![(root, Edge::NONE)];
        depth[root] = 0;
        let mut done = 0;
        while let Some(&(vertex, entry)) = queue.get(done)
            && 2 * (depth[vertex] as usize) + 1 < girth
        {
            done += 1;
            for (neighbour, edge) in core.neighbours(vertex).filter(|&(_, edge)| edge != entry) {
                if depth[neighbour] == NONE {
                    depth[neighbour] = depth[vertex] + 1;
                    queue.push((neighbour, edge));
                } else {
                    girth = girth.min((depth[vertex] + depth[neighbour]) as usize + 1);
                }
            }
        }
        queue.iter().for_each(|&(vertex, _)| depth[vertex] = NONE);
    }
    let (girth, vertices) = (girth as u64, core.vertex_count as u64);
    (core.edges.len() as u64).saturating_sub(girth * (vertices - 2) / (girth - 2))
}

/// Euler's formula for a large bipartite subgraph, which has no triangles. Unlike the girth, it is
/// not spoilt by a few further edges.
pub(super) fn bipartite_bound(core: &Core) -> u64 {
    let mut sides = IndexVec::filled(core.vertex_count, None);
    let mut queue = Vec::from_iter(core.vertices().max_by_key(|&vertex| core.degree(vertex)));
    let mut is_queued = IndexVec::filled(core.vertex_count, false);
    let opposite = |vertex, sides: &IndexVec<Vertex, Option<bool>>| {
        let votes = core.neighbours(vertex).filter_map(|(neighbour, _)| sides[neighbour]);
        Some(votes.map(|side| if side { -1 } else { 1 }).sum::<i64>() > 0)
    };
    let mut done = 0;
    while let Some(&vertex) = queue.get(done) {
        (sides[vertex], is_queued[vertex], done) = (opposite(vertex, &sides), true, done + 1);
        let neighbours = core.neighbours(vertex).map(|(neighbour, _)| neighbour);
        queue.extend(neighbours.filter(|&it| !std::mem::replace(&mut is_queued[it], true)));
    }
    for &vertex in queue.iter().rev().chain(&queue) {
        sides[vertex] = opposite(vertex, &sides);
    }
    let joins_sides = |&[from, to]: &[u32; 2]| sides[Vertex(from)] != sides[Vertex(to)];
    let edges = Vec::from_iter(core.edges.iter().copied().filter(joins_sides));
    best_while_peeling(core.vertex_count, &edges, |vertices, edges| {
        if vertices < 3 { 0 } else { (edges - 2 * (vertices - 2)).max(0) as u64 }
    })
}

/// The bound for the best complete bipartite subgraph that a greedy search finds. One side starts
/// as a single vertex, and takes in those that have most neighbours in common with it.
pub(super) fn biclique_bound(core: &Core) -> u64 {
    let mut seeds: Vec<Vertex> = core.vertices().collect();
    seeds.compact_sort_by_key(|&vertex| Reverse(core.degree(vertex)));
    let neighbours = |vertex| core.neighbours(vertex).map(|(neighbour, _)| neighbour);
    let mut best = 0;
    for &seed in seeds.iter().take(BICLIQUE_SEEDS) {
        let mut common = IndexVec::filled(core.vertex_count, 0);
        neighbours(seed).flat_map(neighbours).for_each(|vertex| common[vertex] += 1);
        let mut side = Vec::from_iter(core.vertices().filter(|&vertex| common[vertex] >= 3));
        side.compact_sort_by_key(|&vertex| Reverse(common[vertex]));
        let mut ties = IndexVec::filled(core.vertex_count, 0);
        for (size, member) in (1..).zip(side) {
            neighbours(member).for_each(|vertex| ties[vertex] += 1);
            let across = neighbours(member).filter(|&vertex| ties[vertex] == size).count() as u64;
            best = best.max(zarankiewicz_bound(size.min(across), size.max(across)));
        }
    }
    best
}

/// For the complete bipartite graph with sides of these sizes.
fn zarankiewicz_bound(small: u64, large: u64) -> u64 {
    if small < 3 {
        return 0;
    }
    let pairs = |side: u64| (side / 2) * ((side - 1) / 2);
    // Zarankiewicz's formula is a theorem up to these sizes (Kleitman; Woodall). Beyond them, each
    // pair of vertices of the small side lies in equally many copies of a smaller graph.
    let proven = small.min(if large <= 10 { 8 } else { 6 });
    (pairs(proven) * pairs(large) * small * (small - 1)).div_ceil(proven * (proven - 1))
}

/// Hill's formula is a theorem up to K12 (Guy; Pan and Richter). Beyond it, each crossing lies in
/// all but four of the cliques with one vertex less.
fn clique_bound(size: u64) -> u64 {
    let proven = size.min(12);
    let hill = (0..4).map(|less| (proven - less) / 2).product::<u64>() / 4;
    (proven + 1..=size).fold(hill, |smaller, size| (smaller * size).div_ceil(size - 4))
}

/// For each vertex, how many members of the growing clique it has unused edges to.
type Ties = IndexVec<Vertex, u32>;

/// Greedily finds cliques that share no edge. Gives the sum of their bounds, and the other edges.
pub(super) fn pack_cliques(core: &Core) -> (u64, Vec<Edge>) {
    let mut is_used = IndexVec::filled(core.edges.len(), false);
    let mut ties = IndexVec::filled(core.vertex_count, 0);
    let mut by_degree: Vec<Vertex> = core.vertices().collect();
    by_degree.compact_sort_by_key(|&vertex| Reverse(core.degree(vertex)));
    let mut bound = 0;
    for &seed in &by_degree {
        let clique = grow_clique(core, seed, &mut ties, &is_used);
        if clique.len() >= 5 {
            bound += clique_bound(clique.len() as u64);
            for (neighbour, edge) in clique.iter().flat_map(|&member| core.neighbours(member)) {
                is_used[edge] |= clique.contains(&neighbour);
            }
        }
    }
    (bound, core.edges.keys().filter(|&edge| !is_used[edge]).collect())
}

/// Takes in, again and again, the common neighbour that has most neighbours in common with `seed`.
fn grow_clique(core: &Core, seed: Vertex, ties: &mut Ties, is_used: &[bool]) -> Vec<Vertex> {
    let free = |vertex| core.neighbours(vertex).filter(|&(_, edge)| !is_used[edge.index()]);
    // Passing over vertices of far higher degree keeps hubs from being scanned again and again.
    let is_modest = |vertex: Vertex| core.degree(vertex) <= 16 * core.degree(seed);
    let mut candidates = Vec::from_iter(free(seed).map(|it| it.0).filter(|&it| is_modest(it)));
    let mut clique = vec![seed];
    if candidates.len() < 4 {
        return clique;
    }
    candidates.iter().for_each(|&vertex| ties[vertex] = 1);
    let marked = candidates.clone();
    let common = |vertex| free(vertex).filter(|&(other, _)| ties[other] > 0).count();
    candidates.compact_sort_by_cached_key(|&vertex| Reverse(common(vertex)));
    for vertex in candidates {
        if ties[vertex] as usize == clique.len() {
            clique.push(vertex);
            for (neighbour, _) in free(vertex) {
                ties[neighbour] += u32::from(ties[neighbour] > 0);
            }
        }
    }
    marked.iter().for_each(|&vertex| ties[vertex] = 0);
    clique
}
