//! Tells quickly whether a graph would have so many crossings that curves cannot clear it up.
//!
//! Each non-planar core is drawn once, without tidying, and its crossings are scaled down by what
//! the full search usually saves. A core that would take too long is drawn in part, and its count is
//! scaled up. The work is counted and the seed is fixed, so the answer depends on the graph alone.

use super::bundle::Rotations;
use super::forecast::SQUARED_CYCLES_PER_CROSSING;
use super::reduce::non_planar_core;
use super::start::Growth;
use super::weighted::{Core, renumber};
use crate::topology::blocks::blocks;
use uncross_base::budget::Timer;
use uncross_base::random::Random;

/// A graph with more crossings than this for each edge is tangled.
const CROSSINGS_PER_EDGE: f64 = 2.0;

/// Whether the curved layout would leave a simple graph with over two crossings for each edge.
#[allow(dead_code)]
pub(crate) fn is_tangled(vertex_count: usize, edges: &[[u32; 2]]) -> bool {
    let most = CROSSINGS_PER_EDGE * edges.len() as f64;
    let blocks = blocks(vertex_count, edges);
    let ceiling = |block: &Vec<u32>| {
        let (vertices, edges) = renumber(block.iter().map(|&edge| edges[edge as usize]));
        let cycles = (edges.len() + 1 - vertices) as f64;
        cycles * cycles / SQUARED_CYCLES_PER_CROSSING
    };
    if blocks.iter().map(ceiling).sum::<f64>() <= most {
        return false;
    }
    let (mut rotations, mut left) = (Rotations::new(edges.len()), most);
    let mut cores = blocks.iter().filter_map(|block| non_planar_core(edges, block, &mut rotations));
    cores.any(|core| {
        left -= estimate(&core);
        left < 0.0
    })
}

/// About how many crossings the search would leave in a core.
fn estimate(core: &Core) -> f64 {
    let work = 20_000_000 + 1_000 * core.edges.len() as u64;
    let mut growth = Growth::begin(core, Random::new(0, 0)).without_tidying();
    growth.advance(Timer::default(), |so_far| so_far.trial.work() < work);
    0.65 * growth.linear_forecast() as f64
}
