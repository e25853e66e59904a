//! Many short lists in one allocation.

use uncross_base::sort::CompactSort;

/// Stands for "no vertex" or "no edge" in arrays of indices.
pub(crate) const NONE: u32 = u32::MAX;

/// Lists of numbers, such as the edges at each vertex.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rows {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Rows {
    /// Groups `(row, item)` pairs, keeping their order within each row.
    pub fn new(row_count: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let mut starts = vec![0; row_count + 2];
        for (row, _) in pairs.clone() {
            starts[row as usize + 2] += 1;
        }
        for row in 2..starts.len() {
            starts[row] += starts[row - 1];
        }
        let mut items = vec![0; starts[row_count + 1] as usize];
        for (row, item) in pairs {
            let end = &mut starts[row as usize + 1];
            items[*end as usize] = item;
            *end += 1;
        }
        Self { starts, items }
    }

    /// The indices of the edges at each vertex.
    pub fn incident_edges(vertex_count: usize, edges: &[[u32; 2]]) -> Self {
        let ends = edges.as_flattened().iter().zip(0u32..);
        Self::new(vertex_count, ends.map(|(&vertex, end)| (vertex, end / 2)))
    }

    pub fn row(&self, row: usize) -> &[u32] {
        &self.items[self.starts[row] as usize..self.starts[row + 1] as usize]
    }

    /// All items, row after row.
    pub fn items(&self) -> &[u32] {
        &self.items
    }
}

/// The end of an edge that is not `vertex`. The exclusive or spares a branch.
#[inline(always)]
pub(crate) fn other_end([from, to]: [u32; 2], vertex: usize) -> usize {
    (from ^ to) as usize ^ vertex
}

/// Numbers the vertices that some edges use from 0, keeping their order, and counts them.
pub(crate) fn renumber(edges: impl Iterator<Item = [u32; 2]>) -> (usize, Vec<[u32; 2]>) {
    let mut edges: Vec<_> = edges.collect();
    let mut vertices = edges.as_flattened().to_vec();
    vertices.compact_sort();
    vertices.dedup();
    for end in edges.as_flattened_mut() {
        *end = vertices.partition_point(|vertex| vertex < end) as u32;
    }
    (vertices.len(), edges)
}
