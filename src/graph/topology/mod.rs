//! Decides which edges cross, and in what order, without any coordinates.

mod anneal;
mod expand;
mod flood;
mod map;
mod pieces;
mod reduce;
mod star;
mod start;

use rayon::prelude::*;

use super::blocks::blocks;
use super::planarity::is_planar;
use crate::budget::Budget;
use crate::error::Result;
use crate::random::Random;
use crate::solution::Milestone;
use reduce::Core;

/// The crossings of a drawing. Making each of them a vertex gives a planar graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Planarization {
    /// For each edge, its crossings from its first vertex to its second. Each crossing is a number
    /// below `crossing_count` and lies on two different edges.
    pub crossings_along: Vec<Vec<u32>>,
    pub crossing_count: usize,
    /// No drawing has fewer crossings.
    pub lower_bound: u64,
    pub history: Vec<Milestone>,
}

/// Searches for a drawing of a simple graph with few crossings.
pub(crate) fn uncross(
    vertex_count: usize,
    edges: &[[u32; 2]],
    budget: &Budget,
) -> Result<Planarization> {
    let cores = non_planar_cores(vertex_count, edges);
    let search = |core| {
        let sketches = (0..2).into_par_iter().map(|stream| {
            let mut sketch = start::grow(core, Random::new(budget.seed, stream))?;
            let work = (sketch.map.crossings * 100_000).min(200_000_000);
            let work = (work as f64 * [0.1, 1.0, 8.0][budget.effort as usize]) as u64;
            anneal::anneal(&mut sketch, work, 1);
            anneal::descend(&mut sketch, work);
            Ok(sketch)
        });
        let sketches = sketches.collect::<Result<Vec<_>>>()?;
        Ok(sketches.into_iter().min_by_key(|sketch| sketch.map.crossings).expect("two were made"))
    };
    let sketches: Result<Vec<_>> = cores.par_iter().map(search).collect();
    let mut result = Planarization {
        crossings_along: vec![Vec::new(); edges.len()],
        crossing_count: 0,
        lower_bound: cores.len() as u64,
        history: Vec::new(),
    };
    let mut work = 0;
    for sketch in sketches? {
        expand::add_crossings(sketch.core, &sketch.map, &mut result);
        work += sketch.work();
    }
    result.history.push(Milestone { work, crossings: result.crossing_count as u64 });
    Ok(result)
}

fn non_planar_cores(vertex_count: usize, edges: &[[u32; 2]]) -> Vec<Core> {
    /// K3,3 is the smallest graph that is not planar.
    const FEWEST_EDGES: usize = 9;
    let core_of = |block: &Vec<u32>| {
        let (count, edges) = reduce::renumber(block.iter().map(|&edge| edges[edge as usize]));
        (!is_planar(count, &edges)).then(|| Core::of_block(count, &edges, block))
    };
    let blocks = blocks(vertex_count, edges);
    blocks.iter().filter(|block| block.len() >= FEWEST_EDGES).filter_map(core_of).collect()
}
