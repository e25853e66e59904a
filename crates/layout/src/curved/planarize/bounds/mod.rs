//! Quick lower bounds on the crossings of a core, which every drawing gets.
//!
//! They use no seed, and their work follows the graph and the effort alone, so that all layouts of
//! a graph give the same bound. The far stronger and slower bound is in [`crate::proof`].

mod counting;
mod disjoint;
mod exhaustive;

use super::weighted::Core;
use crate::topology::kuratowski::PlanarityTester;
pub(super) use counting::density_bound;
use uncross_base::budget::{Effort, Timer};
use uncross_base::random::Random;

/// Trying every drawing is hopeless beyond this many crossings.
pub(super) const MOST_FOR_EXHAUSTIVE: u64 = 5;

/// Looking for cliques can take a time that grows faster than the edges, so it stops at this many.
pub(super) const MOST_EDGES_FOR_CLIQUES: usize = 20_000;

/// The work of packing disjoint subdivisions, for each edge and for all cores together. That is
/// about a twentieth of the search for a drawing.
const PACKING_WORK: (f64, f64) = (6e3, 30e6);
/// The work of trying every drawing, for each core and for all together. A proof of 2 or 3
/// crossings takes a few milliseconds.
const EXHAUSTIVE_WORK: (f64, f64) = (1e6, 200e6);

/// What counting vertices and edges shows of a non-planar block that is not reduced to its core.
pub(super) fn block_bound(block: &Core) -> u64 {
    match block.edges.len() {
        ..=MOST_EDGES_FOR_CLIQUES => quick_bound(block),
        _ => density_bound(block.vertex_count, &block.edges).max(1),
    }
}

/// What counting vertices and edges shows, at little cost.
pub(super) fn quick_bound(core: &Core) -> u64 {
    crowding_bound(core).max(subgraph_bound(core))
}

/// The part of that which follows from how dense a core is.
pub(super) fn crowding_bound(core: &Core) -> u64 {
    let (in_cliques, rest) = counting::pack_cliques(core);
    let rest: Vec<_> = rest.iter().map(|&edge| core.edges[edge]).collect();
    let whole = density_bound(core.vertex_count, &core.edges).max(counting::girth_bound(core));
    whole.max(in_cliques + density_bound(core.vertex_count, &rest)).max(1)
}

/// The other part: from bipartite subgraphs, and from the block before it was reduced.
pub(super) fn subgraph_bound(core: &Core) -> u64 {
    counting::bipartite_bound(core).max(counting::biclique_bound(core)).max(core.known_bound)
}

/// The work that each core of a graph may spend on [`Self::raise`].
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    packing_per_edge: f64,
    pub exhaustive: u64,
    effort: Effort,
}

impl Allowance {
    pub fn new(cores: &[Core], effort: Effort) -> Self {
        let edges: usize = cores.iter().map(|core| core.edges.len()).sum();
        let shared = |(each, all): (f64, f64), count: usize| each.min(all / count as f64);
        Self {
            packing_per_edge: shared(PACKING_WORK, edges) * effort.pick([0.4, 1.0, 10.0]),
            exhaustive: shared(EXHAUSTIVE_WORK, cores.len()) as u64 * effort.pick([1, 1, 8]),
            effort,
        }
    }

    /// Raises `bound` by short searches. `best`, the crossings of a known drawing, ends them early.
    pub fn raise(self, bound: &mut u64, best: u64, core: &Core, timer: Timer) {
        let work_left = (self.packing_per_edge * core.edges.len() as f64) as u64;
        let (in_cliques, rest) = counting::pack_cliques(core);
        let random = &mut Random::new(0, u64::MAX);
        let packed = PlanarityTester { work_left, timer }.pack_subdivisions(core, &rest, random);
        *bound = u64::max(*bound, in_cliques + packed);
        // A contest charges for time, so it tries every drawing only where that may end the search.
        if self.effort != Effort::Fast || best <= MOST_FOR_EXHAUSTIVE {
            let tester = &mut PlanarityTester { work_left: self.exhaustive, timer };
            let weights = core.edges.keys().map(|edge| u64::from(core.weighted(edge).weight));
            let (graph, weights) = ((core.vertex_count, &**core.edges), Vec::from_iter(weights));
            let most = best.min(MOST_FOR_EXHAUSTIVE);
            while *bound < most && tester.can_draw(graph, &weights, *bound) == Some(false) {
                *bound += 1;
            }
        }
    }
}
