//! Finds Kuratowski subdivisions: those of K5 and K3,3, one of which every non-planar graph has.
//! Edges are left out for as long as the planarity test still fails.

use uncross_base::budget::Timer;

use super::planarity::is_planar;

/// A planarity test takes about this much work for each edge, and for ten more.
const WORK_PER_EDGE: u64 = 14;

/// The number of vertices, and the edges.
pub(crate) type Simple<'a> = (usize, &'a [[u32; 2]]);

/// Runs planarity tests until its work is spent. From then on, every answer is `None`.
pub(crate) struct PlanarityTester<'a> {
    pub work_left: u64,
    /// Only its stop flag is heeded.
    pub timer: Timer<'a>,
}

impl PlanarityTester<'_> {
    pub fn charge(&mut self, edge_count: usize) -> Option<()> {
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
}
