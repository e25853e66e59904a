//! Splits a graph into its biconnected blocks (Hopcroft and Tarjan, 1973). In a depth-first search,
//! a block ends wherever no edge from a subtree reaches above the subtree's parent.

use uncross_base::sort::CompactSort;

use super::rows::{NONE, Rows, other_end};

/// The edges of each block, in rising order. A bridge is a block of one edge.
///
/// A block comes after all blocks that hang from it, seen from the lowest vertex of its component.
pub(crate) fn blocks(vertex_count: usize, edges: &[[u32; 2]]) -> Vec<Vec<u32>> {
    let incident = Rows::incident_edges(vertex_count, edges);
    let mut depth = vec![NONE; vertex_count];
    let mut blocks = Vec::new();
    let mut open_edges = Vec::new();
    let mut path = Vec::new();
    for root in 0..vertex_count {
        if depth[root] != NONE {
            continue;
        }
        depth[root] = 0;
        path.push(Visit { vertex: root, entry: NONE, done: 0, low: 0, first_open: 0 });
        while let Some(visit) = path.last_mut() {
            let here = visit.vertex;
            if let Some(&edge) = incident.row(here).get(visit.done) {
                visit.done += 1;
                let there = other_end(edges[edge as usize], here);
                if depth[there] == NONE {
                    depth[there] = depth[here] + 1;
                    let (low, first_open) = (depth[there], open_edges.len());
                    path.push(Visit { vertex: there, entry: edge, done: 0, low, first_open });
                    open_edges.push(edge);
                } else if edge != visit.entry && depth[there] < depth[here] {
                    visit.low = visit.low.min(depth[there]);
                    open_edges.push(edge);
                }
            } else if let (Some(child), Some(parent)) = (path.pop(), path.last_mut()) {
                parent.low = parent.low.min(child.low);
                if child.low >= depth[parent.vertex] {
                    let mut block = open_edges.split_off(child.first_open);
                    block.compact_sort();
                    blocks.push(block);
                }
            }
        }
    }
    blocks
}

/// A vertex on the path of the depth-first search.
struct Visit {
    vertex: usize,
    entry: u32,
    /// How many of the vertex's edges have been followed.
    done: usize,
    /// The least depth that a back edge from the subtree reaches.
    low: u32,
    first_open: usize,
}

/// For each vertex, whether it is in more than one block.
pub(crate) fn cut_vertices(vertex_count: usize, edges: &[[u32; 2]]) -> Vec<bool> {
    let (mut homes, mut is_cut) = (vec![None; vertex_count], vec![false; vertex_count]);
    for (block, members) in blocks(vertex_count, edges).into_iter().enumerate() {
        for end in members.into_iter().flat_map(|edge| edges[edge as usize]) {
            is_cut[end as usize] |= *homes[end as usize].get_or_insert(block) != block;
        }
    }
    is_cut
}
