//! Finds Kuratowski subdivisions: those of K5 and K3,3. In every drawing, two edges of each cross.

use std::collections::BTreeMap;

use crate::curved::index::{Edge, IndexVec, Vertex};
use crate::curved::planarize::weighted::{Core, renumber};
use crate::topology::planarity::is_planar;
use uncross_base::budget::Timer;
use uncross_base::random::Random;

/// A planarity test takes about this much work for each edge, and for ten more.
const WORK_PER_EDGE: u64 = 14;

/// The number of vertices, and the edges.
pub(super) type Simple<'a> = (usize, &'a [[u32; 2]]);

/// How many more subdivisions may use each edge.
type Room = IndexVec<Edge, u32>;

/// Runs planarity tests until its work is spent. From then on, every answer is `None`.
pub(super) struct PlanarityTester<'a> {
    pub work_left: u64,
    /// Only its stop flag is heeded.
    pub timer: Timer<'a>,
}

impl PlanarityTester<'_> {
    fn charge(&mut self, edge_count: usize) -> Option<()> {
        self.work_left = self.work_left.saturating_sub(WORK_PER_EDGE * edge_count as u64);
        (self.work_left > 0 && !self.timer.is_stopped()).then_some(())
    }

    pub fn is_planar(&mut self, (vertex_count, edges): Simple) -> Option<bool> {
        self.charge(edges.len() + 10)?;
        Some(is_planar(vertex_count, edges))
    }

    /// The indices of a subdivision's edges in a non-planar graph. Early edges are preferred.
    pub fn find_subdivision(&mut self, (vertex_count, edges): Simple) -> Option<Vec<usize>> {
        let (mut needed, mut undecided, mut stride) = (Vec::new(), edges.len(), 1);
        while undecided > 0 {
            let fewer = undecided.saturating_sub(stride);
            let rest = (0..fewer).chain(needed.iter().copied()).map(|edge| edges[edge]);
            if !self.is_planar((vertex_count, &Vec::from_iter(rest)))? {
                (undecided, stride) = (fewer, stride + 1 + stride / 2);
            } else if undecided - fewer == 1 {
                undecided = fewer;
                needed.push(undecided);
            } else {
                stride = (undecided - fewer) / 2;
            }
        }
        Some(needed)
    }

    /// How many subdivisions, among the given edges of a core, use no edge more often than its
    /// weight.
    pub fn pack_subdivisions(&mut self, core: &Core, usable: &[Edge], random: &mut Random) -> u64 {
        let mut room = IndexVec::filled(core.edges.len(), 0);
        for &edge in usable {
            room[edge] = core.weighted(edge).weight;
        }
        let mut seeds: Vec<Vertex> = core.vertices().collect();
        random.shuffle(&mut seeds);
        let mut count = 0;
        for seed in seeds {
            let Some(subdivision) = self.subdivision_near(core, &room, seed) else { break };
            count += u64::from(!subdivision.is_empty());
            subdivision.iter().for_each(|&edge| room[edge] -= 1);
        }
        count
    }

    /// Widens a ball around `seed` until it holds a subdivision, which is then a small one. Empty
    /// if the seed's component has none; `None` if that holds for most of the graph.
    fn subdivision_near(&mut self, core: &Core, room: &Room, seed: Vertex) -> Option<Vec<Edge>> {
        let (mut ball, mut names, mut test_at) = (vec![seed], Vec::new(), 16);
        let mut places = BTreeMap::from([(seed, 0)]);
        let mut done = 0;
        while let Some(&vertex) = ball.get(done) {
            done += 1;
            self.charge(core.degree(vertex))?;
            for (neighbour, edge) in core.neighbours(vertex).filter(|&(_, edge)| room[edge] > 0) {
                let place = *places.entry(neighbour).or_insert(ball.len());
                if place < done {
                    names.push(edge);
                } else if place == ball.len() {
                    ball.push(neighbour);
                }
            }
            if names.len() >= test_at || done == ball.len() {
                test_at = 2 * names.len();
                let (count, edges) = renumber(names.iter().map(|&edge| core.edges[edge]));
                if !self.is_planar((count, &edges))? {
                    let found = self.find_subdivision((count, &edges))?;
                    return Some(found.iter().map(|&edge| names[edge]).collect());
                }
            }
        }
        (2 * ball.len() < core.vertex_count).then(Vec::new)
    }
}
