//! Tells within a second that a block's first drawing, which could take minutes, would be far too
//! tangled to finish.
//!
//! Where any link may have to cross any other, crossings grow with the square of the cycles, so a
//! small part predicts the whole. A random sample can mislead where crossings are local, and the
//! start of the drawing where a dense centre has calm surroundings, so two estimates must agree.

use super::bundle::Rotations;
use super::reduce::non_planar_core;
use super::start::{Book, CAREFUL_WORK, Growth};
use super::weighted::Core;
use crate::topology::blocks::blocks;
use crate::topology::rows::{Rows, other_end};
use uncross_base::budget::Timer;
use uncross_base::random::Random;

/// Even a clique has only one crossing for this many squared cycles.
pub(super) const SQUARED_CYCLES_PER_CROSSING: f64 = 12.0;
/// Drawing this many takes a quarter of a second; twice as many take two.
const SAMPLED_CYCLES: usize = 500;
/// Samples of random, scale-free and complete graphs have 14 to 21 crossings for each cycle. Those
/// of meshes with shortcuts have under 4, and would predict ten times too many.
const TANGLED: f64 = 8.0;
/// A sample predicts 60% to 75% of the crossings of a grown drawing.
const SAMPLE_SHORTFALL: f64 = 1.6;
/// No tangled sample is thought to mislead by this factor, so beyond it the second estimate is
/// spared.
const BEYOND_DOUBT: f64 = 50.0;
/// From here on, finding the blocks and testing their planarity takes a third of a second.
const HUGE_EDGES: usize = 300_000;
/// Where this few sweeps take no more than this work, half a second, a book gives the count itself.
const BOOK_SWEEPS: u64 = 3;
const MOST_BOOK_WORK: u64 = 200_000_000;
/// The start of a drawing predicts 70% to 110% of its crossings.
const START_EXCESS: f64 = 1.1;

/// About how many crossings the first drawing of a block has. Zero where that cannot be told, or
/// where it is plainly below `most`.
pub(super) fn crossings(block: &Core, most: usize) -> usize {
    let (cycles, most) = (block.cycles() as f64, most as f64);
    if cycles * cycles < SQUARED_CYCLES_PER_CROSSING * most {
        return 0;
    }
    let by_sample = by_sample(block.vertex_count, &block.edges);
    if by_sample <= most {
        return 0;
    }
    if by_sample > BEYOND_DOUBT * most {
        return by_sample as usize;
    }
    if BOOK_SWEEPS * Book::sweep_work(block) <= MOST_BOOK_WORK {
        let book = Book::new(block, BOOK_SWEEPS, &mut Random::new(0, 0), Timer::default());
        return book.crossings() as usize;
    }
    let mut start = Growth::begin(block, Random::new(0, 0));
    start.advance(Timer::default(), |so_far| so_far.trial.work() < CAREFUL_WORK);
    by_sample.min(start.quadratic_forecast() as f64 / START_EXCESS) as usize
}

/// Like `crossings` for a whole graph, which is quicker to sample than to split into blocks if it
/// is huge. Zero unless it is far past `most`.
pub(super) fn at_a_glance(vertex_count: usize, edges: &[[u32; 2]], most: usize) -> usize {
    let by_sample = if edges.len() < HUGE_EDGES { 0.0 } else { by_sample(vertex_count, edges) };
    if by_sample > BEYOND_DOUBT * most as f64 { by_sample as usize } else { 0 }
}

/// Draws a spanning tree and a few further edges, and scales its crossings up if it is tangled.
pub(super) fn by_sample(vertex_count: usize, edges: &[[u32; 2]]) -> f64 {
    let (tree, mut others) = breadth_first_tree(vertex_count, edges);
    if others.len() < SAMPLED_CYCLES {
        return 0.0;
    }
    Random::new(0, 0).shuffle(&mut others);
    let sample = Vec::from_iter(tree.iter().chain(&others[..SAMPLED_CYCLES]).map(|&it| edges[it]));
    let largest = blocks(vertex_count, &sample).into_iter().max_by_key(Vec::len);
    let rotations = &mut Rotations::new(sample.len());
    let core = non_planar_core(&sample, &largest.unwrap_or_default(), rotations);
    let Some(core) = core else { return 0.0 };
    let mut growth = Growth::begin(&core, Random::new(0, 0));
    growth.advance(Timer::default(), |_| true);
    let per_cycle = growth.crossings() as f64 / SAMPLED_CYCLES as f64;
    let scaled = per_cycle * others.len() as f64 * others.len() as f64 / SAMPLED_CYCLES as f64;
    if per_cycle < TANGLED { 0.0 } else { SAMPLE_SHORTFALL * scaled }
}

/// The edges of a tree, and the others among the vertices that it reaches. Starting at the largest
/// hub keeps that from passing for a tangle.
fn breadth_first_tree(vertex_count: usize, edges: &[[u32; 2]]) -> (Vec<usize>, Vec<usize>) {
    let incident = Rows::incident_edges(vertex_count, edges);
    let hub = (0..vertex_count).max_by_key(|&vertex| incident.row(vertex).len()).unwrap_or(0);
    let (mut is_reached, mut is_in_tree) = (vec![false; vertex_count], vec![false; edges.len()]);
    let (mut queue, mut done) = (vec![hub], 0);
    is_reached[hub] = true;
    while let Some(&vertex) = queue.get(done) {
        done += 1;
        for &edge in incident.row(vertex) {
            let neighbour = other_end(edges[edge as usize], vertex);
            if !std::mem::replace(&mut is_reached[neighbour], true) {
                is_in_tree[edge as usize] = true;
                queue.push(neighbour);
            }
        }
    }
    let reached = (0..edges.len()).filter(|&edge| is_reached[edges[edge][0] as usize]);
    reached.partition(|&edge| is_in_tree[edge])
}
