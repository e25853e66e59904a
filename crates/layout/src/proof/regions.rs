//! Cuts pieces out of a block that is too large to be one.
//!
//! A region grows from a vertex of high degree, always by the vertex that has the most edges into
//! it. The piece is the largest block within the region, at the last moment when that still fits.
//! Pieces share no edge, so no pair of edges is loaded by two of them, and their bounds add up.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use uncross_base::sort::CompactSort;

use super::piece::{MOST_EDGES, Piece};
use crate::topology::blocks::blocks;
use crate::topology::planarity::is_planar;
use crate::topology::rows::{Rows, other_end, renumber};

/// How many edges may be looked at for each piece that is found, and at the start. It ends the
/// search in a large mesh that is planar nearly everywhere.
const WORK_PER_PIECE: usize = 100_000;

pub(super) struct Regions<'a> {
    block: &'a Piece,
    incident: Rows,
    /// The vertices from which a region may yet grow, the most promising last.
    seeds: Vec<u32>,
    /// Whether a vertex has been in a piece or in a planar region, since which it is no seed.
    is_tried: Vec<bool>,
    is_used: Vec<bool>,
    work_left: usize,
}

impl<'a> Regions<'a> {
    pub fn new(block: &'a Piece) -> Self {
        let incident = Rows::incident_edges(block.vertex_count, &block.edges);
        let mut seeds = Vec::from_iter(0..block.vertex_count as u32);
        seeds.compact_sort_by_key(|&vertex| incident.row(vertex as usize).len());
        let (is_tried, is_used) = (vec![false; seeds.len()], vec![false; block.edges.len()]);
        Self { block, incident, seeds, is_tried, is_used, work_left: WORK_PER_PIECE }
    }

    /// The unused edges around a vertex in the order of growth, until they close enough cycles.
    fn grow(&mut self, seed: u32) -> Vec<u32> {
        /// Marks a vertex that is in the region.
        const INSIDE: u32 = u32::MAX;
        let (mut ties, mut edges, mut vertices) = (HashMap::new(), Vec::new(), 0);
        let (mut queue, mut turn) = (BinaryHeap::from([(0, Reverse(0), seed)]), 0);
        while edges.len() < vertices + MOST_EDGES
            && let Some((.., vertex)) = queue.pop()
        {
            if ties.insert(vertex, INSIDE) == Some(INSIDE) {
                continue;
            }
            vertices += 1;
            for &edge in self.incident.row(vertex as usize) {
                let other = other_end(self.block.edges[edge as usize], vertex as usize) as u32;
                turn += 1;
                match ties.entry(other).or_insert(0) {
                    _ if self.is_used[edge as usize] => {}
                    &mut INSIDE => edges.push(edge),
                    count => {
                        *count += 1;
                        queue.push((*count, Reverse(turn), other));
                    }
                }
            }
        }
        self.work_left = self.work_left.saturating_sub(turn);
        edges
    }

    /// The largest block among some edges, and how many edges it has as a piece.
    fn largest_block(&self, edges: &[u32]) -> (Vec<u32>, usize) {
        let (vertex_count, ends) = self.ends(edges);
        let block =
            blocks(vertex_count, &ends).into_iter().max_by_key(Vec::len).unwrap_or_default();
        let mut degrees = vec![0; vertex_count];
        block.iter().flat_map(|&at| ends[at as usize]).for_each(|end| degrees[end as usize] += 1);
        let size = block.len() - degrees.iter().filter(|&&degree| degree == 2).count();
        (block.iter().map(|&at| edges[at as usize]).collect(), size)
    }

    fn ends(&self, edges: &[u32]) -> (usize, Vec<[u32; 2]>) {
        renumber(edges.iter().map(|&edge| self.block.edges[edge as usize]))
    }
}

impl Iterator for Regions<'_> {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        while self.work_left > 0 {
            let seed = *self.seeds.last()?;
            if self.is_tried[seed as usize] {
                self.seeds.pop();
                continue;
            }
            let grown = self.grow(seed);
            let lengths = Vec::from_iter(1..=grown.len());
            let fits = |&length: &usize| self.largest_block(&grown[..length]).1 <= MOST_EDGES;
            let (edges, _) = self.largest_block(&grown[..lengths.partition_point(fits)]);
            let links = Vec::from_iter(
                edges.iter().flat_map(|&edge| self.block.links_along(edge as usize)),
            );
            let (node_count, renumbered) = renumber(links.iter().copied());
            if !is_planar(node_count, &renumbered) {
                edges.iter().for_each(|&edge| self.is_used[edge as usize] = true);
                self.work_left += WORK_PER_PIECE;
                return Some(Piece::new(&links));
            }
            let vertices = edges.iter().flat_map(|&edge| self.block.edges[edge as usize]);
            vertices.chain([seed]).for_each(|vertex| self.is_tried[vertex as usize] = true);
        }
        None
    }
}
