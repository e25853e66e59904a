//! Lower bounds close to the answer, by packing Kuratowski subdivisions over pairs of links.
//!
//! In any drawing, a subdivision of K5 or K3,3 has a crossing between two of its paths that have no
//! end in common. Give some subdivisions weights, and let the *load* of a pair of links be the
//! weight of those that have the two on such paths. Then every drawing has at least the sum of the
//! weights, over the greatest load, in crossings. Any weights give a true bound, so the search for
//! them may be rough. Every figure comes from `check`, which shares no code with that search.
//!
//! ```text
//! blocks --regions--> pieces --generate--> weighted subdivisions --check--> bound
//! ```

mod check;
mod generate;
mod packing;
mod piece;
mod regions;
mod reroute;
mod subdivision;
#[cfg(test)]
mod tests;

use uncross_base::budget::{Budget, Effort};
use uncross_base::error::{Error, Result};
use uncross_base::sort::CompactSort;

use crate::curved::{self, BlockBound};
use crate::multigraph::Multigraph;
use crate::search::quota::Quota;
use crate::search::schedule::{Demand, OnStep, Scheduler};
use crate::{Geometry, Graph};
use check::{Checker, joint_bound};
pub use check::{Proof, WeightedSubdivision};
use generate::Goal;
use piece::{MOST_EDGES, Piece};
use regions::Regions;

/// Work is counted in prices looked at.
const SCHEDULER: Scheduler =
    Scheduler { work_per_millisecond: 900_000.0, most_milliseconds: 900.0, time_share: 1.0 };
/// At each effort, what that time is multiplied by, and the most rounds for a piece. On Rome graphs
/// of up to 30 crossings, the bound has settled to a hundredth after 300 rounds.
const EFFORTS: [f64; 3] = [0.15, 1.0, 17.0];
const ROUNDS: [u32; 3] = [100, 300, 3_000];
/// The least share of its demand that a piece gets. It limits the number of pieces: with a tenth of
/// the work, one reaches about 85% of its bound, and with less it soon reaches nothing.
const LEAST_SHARE: [f64; 3] = [0.04, 0.13, 0.25];
/// The milliseconds that go into other things than packing: into the quick bound, for each link and
/// at most; into the blocks, for each link; and into checking each region. They are taken out of
/// the packing's time down to the share that follows, so that a larger network takes no longer.
const QUICK_BOUND_COST: (f64, f64) = (0.015, 170.0);
const BLOCKS_COST: f64 = 0.003;
const REGION_COST: f64 = 70.0;
const LEAST_PACKING_SHARE: f64 = 0.28;
/// The shares of the work that find a drawing of a whole block to aim at, and that branch.
const AIMING_SHARE: f64 = 0.1;
const BRANCHING_SHARE: f64 = 0.15;
/// Branching is hopeless where more crossings than this are left to prove.
const MOST_GAP: u64 = 2;
/// The most nodes on all paths of a proof, which keeps it within some 15 MB of a document.
const MOST_NODES: usize = 1_500_000;

/// A lower bound on the crossings of every drawing of a graph.
#[derive(Clone, Debug)]
pub struct Bound {
    pub crossings: u64,
    /// It gives the whole bound, unless a theorem or branching gives more for some block.
    pub proof: Proof,
    pub(crate) blocks: Vec<BlockBound>,
}

/// A piece of the block with this index.
struct Job {
    block: usize,
    piece: Piece,
}

impl Job {
    fn is_whole(&self, block: &BlockBound) -> bool {
        self.piece.link_count() == block.links.len()
    }
}

/// What has been found for one block.
#[derive(Clone, Default)]
struct Packed {
    subdivisions: Vec<WeightedSubdivision>,
    /// If the block is one piece: the crossings of some drawing of it.
    reachable: Option<u64>,
}

/// Works on the lower bound. It depends on the graph and the budget alone, and on no drawing. A
/// time limit cuts the work down, but never adds to it.
///
/// Loops, invisible edges and edges that end at clusters are left out.
pub fn prove(graph: &Graph, budget: &Budget) -> Result<Bound> {
    let timer = budget.start_timer().unlimited();
    let blocks = curved::block_bounds(&Multigraph::between_nodes(graph), budget.effort, timer);
    let limit = budget.time_limit.map_or(f64::MAX, |limit| limit.as_secs_f64());
    let effort = budget.effort.pick(EFFORTS).min(limit);
    let links = graph.edges.len() as f64;
    let spent = (links * QUICK_BOUND_COST.0).min(QUICK_BOUND_COST.1) + links * BLOCKS_COST;
    let left_after = |spent: f64| {
        let all = SCHEDULER.most_milliseconds;
        (all - spent / effort).max(all * LEAST_PACKING_SHARE)
    };
    let jobs = jobs(&blocks, left_after(spent) * effort / budget.effort.pick(LEAST_SHARE));
    let regions = jobs.iter().filter(|job| !job.is_whole(&blocks[job.block])).count();
    let most_milliseconds = left_after(spent + REGION_COST * regions as f64);
    let demands = jobs.iter().map(|job| Demand { milliseconds: demand(&job.piece), effort });
    let works = Scheduler { most_milliseconds, ..SCHEDULER }.allot(demands);
    let all_work = works.iter().sum::<u64>().max(1);
    let found = SCHEDULER.run(budget, timer, jobs.iter().zip(works), |job, quota, on_step| {
        let most_nodes = (MOST_NODES as f64 * quota.work as f64 / all_work as f64) as usize;
        pack(job, &blocks[job.block], (jobs.len(), most_nodes), budget, quota, on_step)
    });
    let mut packed = vec![Packed::default(); blocks.len()];
    for (job, found) in jobs.iter().zip(found) {
        packed[job.block].subdivisions.extend(found.subdivisions);
        packed[job.block].reachable = found.reachable;
    }
    let all = most_milliseconds * effort * SCHEDULER.work_per_millisecond;
    let branching =
        Quota { work: (all / jobs.len().max(1) as f64) as u64, timer }.part(BRANCHING_SHARE);
    let bound = checked(graph, blocks, packed, branching);
    budget.check_stop()?;
    bound.map_err(|error| Error::new(format!("{error}; this is a fault in uncross")))
}

/// The bound that every layout gives without [`prove`].
pub fn quick_bound(graph: &Graph, budget: &Budget) -> u64 {
    let (network, timer) = (Multigraph::between_nodes(graph), budget.start_timer());
    curved::block_bounds(&network, budget.effort, timer).iter().map(|it| it.crossings).sum()
}

/// The milliseconds that a piece would like at normal effort. They follow its pairs of edges.
fn demand(piece: &Piece) -> f64 {
    ((piece.edges.len() as u64).pow(2) as f64 / 10.0).min(SCHEDULER.most_milliseconds)
}

/// Pieces that demand about so many milliseconds together. The small blocks come first, but leave
/// half to the large ones, which take turns to give a region.
fn jobs(blocks: &[BlockBound], milliseconds: f64) -> Vec<Job> {
    let all =
        blocks.iter().enumerate().map(|(block, it)| Job { block, piece: Piece::new(&it.links) });
    let (mut small, large): (Vec<_>, Vec<_>) =
        all.partition(|job| job.piece.edges.len() <= MOST_EDGES);
    small.compact_sort_by_key(|job| std::cmp::Reverse(job.piece.edges.len()));
    let (mut left, kept) = (milliseconds, if large.is_empty() { 0.0 } else { milliseconds / 2.0 });
    let mut jobs = Vec::new();
    for job in small {
        if left > kept {
            left -= demand(&job.piece);
            jobs.push(job);
        }
    }
    let sources = large.iter().map(|job| (job.block, Regions::new(&job.piece)));
    let mut sources = std::collections::VecDeque::from_iter(sources);
    while left > 0.0
        && let Some((block, mut regions)) = sources.pop_front()
    {
        if let Some(piece) = regions.next() {
            left -= demand(&piece);
            jobs.push(Job { block, piece });
            sources.push_back((block, regions));
        }
    }
    jobs
}

/// Packs one of so many pieces, into a proof of at most so many nodes.
fn pack(
    job: &Job,
    block: &BlockBound,
    (pieces, most_nodes): (usize, usize),
    budget: &Budget,
    mut quota: Quota,
    on_step: OnStep,
) -> Packed {
    let mut reachable = None;
    let mut goal = Goal { enough: f32::MAX, rounds: budget.effort.pick(ROUNDS), most_nodes };
    if job.is_whole(block) {
        let milliseconds = AIMING_SHARE * quota.work as f64 / SCHEDULER.work_per_millisecond;
        reachable = curved::reachable(&block.links, milliseconds, quota.timer);
        quota = quota.rest(AIMING_SHARE + BRANCHING_SHARE);
        if let Some(crossings) = reachable {
            // The sum over all pieces is rounded up once, so together they may lack just under 1.
            goal.enough = crossings as f32 - 0.98 / pieces as f32;
            // Where a theorem has settled the block, the subdivisions serve only to be looked at.
            if block.crossings >= crossings {
                (goal.rounds, quota) = (Effort::Fast.pick(ROUNDS), quota.part(0.3));
            }
        }
    }
    Packed {
        subdivisions: generate::pack(&job.piece, goal, budget.seed, quota, on_step),
        reachable,
    }
}

/// Has the checker turn the subdivisions into a bound. Each block may spend `branching` on that.
fn checked(
    graph: &Graph,
    mut blocks: Vec<BlockBound>,
    packed: Vec<Packed>,
    branching: Quota,
) -> Result<Bound> {
    let checker = Checker::new(graph);
    let quick: u64 = blocks.iter().map(|block| block.crossings).sum();
    let reachable: Option<u64> = packed.iter().map(|it| it.reachable).sum();
    // The blocks whose bounds the subdivisions give alone, and the sum over the other blocks.
    let (mut plain, mut other, mut apart) = (Vec::new(), Vec::new(), 0);
    for (block, Packed { subdivisions, reachable }) in blocks.iter_mut().zip(packed) {
        let proof = checker.check(subdivisions)?;
        let by_weights = proof.bound();
        block.crossings = block.crossings.max(by_weights);
        if let Some(crossings) = reachable
            && (block.crossings + 1..=by_weights + MOST_GAP).contains(&crossings)
        {
            let open = block.crossings..crossings;
            block.crossings = proof.bound_by_branching(open, branching.work, branching.timer)?;
        }
        if block.crossings > by_weights {
            apart += block.crossings;
            other.push(proof);
        } else {
            plain.push(proof);
        }
    }
    // Rounding each block up by itself gains a little, but a reader's check of the proof does not
    // show that gain. So it is claimed only where it settles the crossing number.
    let by_blocks: u64 = blocks.iter().map(|block| block.crossings).sum();
    let at_once = quick.max(apart + joint_bound(&plain));
    let is_near = reachable.is_some_and(|crossings| crossings <= by_blocks + 1);
    let crossings = if is_near { by_blocks } else { at_once };
    plain.extend(other);
    Ok(Bound { crossings, proof: checker.join(plain)?, blocks })
}

impl Geometry {
    /// Takes a bound of its graph and that bound's proof, each if it is better than its own.
    pub fn raise_bound(&mut self, crossings: u64, proof: &Proof) {
        // Links that overlap or pass through nodes can hide crossings.
        self.lower_bound = self.lower_bound.max(crossings.min(self.crossing_count()));
        if proof.bound() > self.proof.bound() {
            self.proof = proof.clone();
        }
    }
}
