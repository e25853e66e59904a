//! Proven lower bounds on the crossings of a core.

mod counting;
mod exhaustive;
mod kuratowski;

use super::weighted::{Core, renumber};
use crate::search::quota::Quota;
use crate::topology::planarity::is_planar;
pub(super) use counting::density_bound;
use kuratowski::PlanarityTester;
use uncross_base::random::Random;

/// Trying every drawing is hopeless beyond this many crossings.
pub(super) const MOST_FOR_EXHAUSTIVE: u64 = 5;

/// Looking for cliques can take a time that grows faster than the edges, so it stops at this many.
const MOST_EDGES_FOR_CLIQUES: usize = 20_000;

/// A bound for a block that is not reduced to its core, in about linear time.
pub(super) fn block_bound(edges: impl Iterator<Item = [u32; 2]>) -> u64 {
    let (vertex_count, edges) = renumber(edges);
    match edges.len() {
        _ if edges.len() <= 3 * vertex_count && is_planar(vertex_count, &edges) => 0,
        ..=MOST_EDGES_FOR_CLIQUES => quick_bound(&Core::unweighted(edges.into_iter())),
        _ => density_bound(vertex_count, &edges).max(1),
    }
}

/// What counting vertices and edges shows, at little cost.
pub(super) fn quick_bound(core: &Core) -> u64 {
    let whole = density_bound(core.vertex_count, &core.edges);
    let whole = whole.max(counting::girth_bound(core)).max(counting::biclique_bound(core));
    let (in_cliques, rest) = counting::pack_cliques(core);
    let rest: Vec<_> = rest.iter().map(|&edge| core.edges[edge]).collect();
    whole.max(in_cliques + density_bound(core.vertex_count, &rest)).max(1)
}

/// Raises `bound` towards `best`, the crossings of a known drawing, by searches within `quota`.
pub(super) fn raise(bound: &mut u64, best: u64, core: &Core, quota: Quota, random: &mut Random) {
    let mut tester = PlanarityTester { work_left: quota.work, timer: quota.timer };
    if best > 2 {
        let (in_cliques, rest) = counting::pack_cliques(core);
        *bound = u64::max(*bound, in_cliques + tester.pack_subdivisions(core, &rest, random));
    }
    let weights = Vec::from_iter(core.edges.keys().map(|it| u64::from(core.weighted(it).weight)));
    let (graph, is_few) = ((core.vertex_count, &**core.edges), best <= MOST_FOR_EXHAUSTIVE);
    while is_few && *bound < best && tester.can_draw(graph, &weights, *bound) == Some(false) {
        *bound += 1;
    }
}
