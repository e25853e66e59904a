//! Tells quickly whether a graph would keep so many crossings that curves cannot clear it up.
//!
//! Each non-planar core gets one hasty drawing, whose crossings are scaled down by what the full
//! search usually saves. A core that would take too long is drawn in part, and its count is scaled
//! up. In doubt the estimate errs low. The work is counted and the seed fixed, so the answer
//! depends on the graph alone.

use super::anneal::descend;
use super::bounds::block_bound;
use super::bundle::Rotations;
use super::forecast::{SQUARED_CYCLES_PER_CROSSING, at_a_glance, by_sample};
use super::reduce::non_planar_core;
use super::start::{Growth, mesh_drawing};
use super::weighted::Core;
use crate::topology::blocks::blocks;
use crate::topology::rows::renumber;
use uncross_base::budget::Timer;
use uncross_base::limits;
use uncross_base::random::Random;

/// A graph with more crossings than this for each edge is tangled.
const CROSSINGS_PER_EDGE: f64 = 2.0;

/// The work for all cores, about a third of a second, and more for each of their edges.
const WORK: f64 = 60e6;
const WORK_PER_EDGE: f64 = 2_000.0;
/// A drawing has settled when moving each vertex once saves less than this share of its crossings.
const LEAST_GAIN: f64 = 0.1;

/// The share of the crossings that the search leaves: of a drawing that has settled, of one that
/// ran out of work before that, and of the linear forecast from an unfinished one. On 23 random,
/// scale-free, geometric and complete graphs near the threshold, the first was mostly 0.65 to 0.9.
/// The others are near the low end of what was measured, which meshes reach.
const SETTLED: f64 = 0.8;
const UNSETTLED: f64 = 0.55;
const UNFINISHED: f64 = 0.25;

/// Whether the curved layout would leave a simple graph with over two crossings for each edge.
pub(crate) fn is_tangled(vertex_count: usize, edges: &[[u32; 2]]) -> bool {
    let most = CROSSINGS_PER_EDGE * edges.len() as f64;
    // The curved layout would refuse such a graph, and its cores would take seconds to find.
    if at_a_glance(vertex_count, edges, limits::CROSSINGS.most) > 0 {
        return true;
    }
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
    let cores = blocks.iter().filter_map(|block| non_planar_core(edges, block, &mut rotations));
    let cores: Vec<Core> = cores.collect();
    let all_edges: f64 = cores.iter().map(|core| core.edges.len() as f64).sum();
    cores.iter().any(|core| {
        let size = core.edges.len() as f64;
        let work = WORK * size / all_edges + WORK_PER_EDGE * size;
        left -= estimate(core, left, work as u64);
        left < 0.0
    })
}

/// About how many crossings the search would leave in a core, or any number above `most` if it
/// would leave more.
fn estimate(core: &Core, most: f64, work: u64) -> f64 {
    let bound = block_bound(core) as f64;
    if bound > most {
        return bound;
    }
    let mut growth = Growth::begin(core, Random::new(0, 0)).without_tidying();
    growth.advance(Timer::default(), |so_far| so_far.trial.work() < work);
    let grown = if growth.is_complete() {
        let work_left = work.saturating_sub(growth.trial.work());
        descend(&mut growth.trial, LEAST_GAIN, work_left, Timer::default());
        growth.crossings() as f64 * if growth.trial.work() < work { SETTLED } else { UNSETTLED }
    } else {
        // Crossings grow with the square of the size only if a random sample says so too.
        let quadratic =
            by_sample(core.vertex_count, &core.edges).min(growth.quadratic_forecast() as f64);
        f64::max(UNFINISHED * growth.linear_forecast() as f64, UNSETTLED * quadratic)
    };
    // Growing twists a large mesh, which the search avoids by starting from coordinates.
    let mesh = (grown > most).then(|| mesh_drawing(core, 0)).flatten();
    mesh.map_or(grown, |map| grown.min(SETTLED * map.crossings as f64)).max(bound)
}
