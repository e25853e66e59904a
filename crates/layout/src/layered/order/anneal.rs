//! Runs of moves. Annealing moves nodes in random order while the temperature falls, so that
//! worse places become ever less likely. Tidying moves each once more at no temperature, for looks.

use super::super::hierarchy::{DOWN, UP};
use super::estimate::estimate;
use super::star::{MoveRule, Mover};
use crate::search::quota::Quota;

/// The temperature at which a run ends, in crossings.
const LAST_TEMPERATURE: f32 = 0.08;
/// The share of moves that take a group. They save about 2% of the crossings for equal work.
const GROUP_SHARE: f64 = 0.15;
/// By the end of a run, a node that is alone on a rank pays this share of the rank's cost.
const LONE_SHARE: f32 = 0.3;

/// Takes the best place, and of equally good ones the nearest.
const COLD: MoveRule = MoveRule { temperature: 0.0, rank_cost: 0.0, heeds_coordinates: true };

impl Mover<'_> {
    /// Adds ranks without nodes, mostly where the crossings are.
    pub fn open_ranks(&mut self, count: usize) {
        let height = self.ranks.rows.len();
        self.update_bands([0, height - 1]);
        let (mut total, mut sums) = (0, Vec::new());
        for rank in 0..height {
            let near = &self.bands[rank.saturating_sub(1)..(rank + 1).min(height - 1)];
            total += 1 + near.iter().map(|band| band.swaps.len()).sum::<usize>();
            sums.push(total);
        }
        let mut opened = vec![[0; 2]; height];
        for _ in 0..count {
            let drawn = self.random.below(total);
            opened[sums.partition_point(|&sum| sum <= drawn)][[UP, DOWN][self.random.below(2)]] +=
                1;
        }
        self.ranks.open(self.hierarchy, &self.bands, &opened);
        self.forget_bands();
    }

    pub fn anneal(&mut self, mut nodes: Vec<usize>, hottest: f32, has_groups: bool, quota: Quota) {
        loop {
            let rank_cost = LONE_SHARE * self.score().rank_cost() as f32;
            self.random.shuffle(&mut nodes);
            for &node in &nodes {
                let share = quota.share_used(self.work) as f32;
                if share >= 1.0 {
                    return;
                }
                let temperature = hottest * libm::powf(LAST_TEMPERATURE / hottest, share);
                let rank_cost = rank_cost * share;
                let rule = MoveRule { temperature, rank_cost, heeds_coordinates: false };
                if has_groups && self.random.share() < GROUP_SHARE {
                    self.regroup(node, rule);
                } else {
                    self.reinsert(node, rule);
                }
            }
        }
    }

    /// Shortens and straightens edges, and puts them in their preferred order, where that costs no
    /// crossing. It stops when the `quota` is over. An edge of an earlier drawing keeps its way.
    pub fn tidy(&mut self, nodes: &[usize], has_groups: bool, quota: Quota) {
        for &node in nodes {
            if self.work > quota.work || quota.timer.is_over() {
                return;
            }
            if has_groups {
                self.regroup(node, COLD);
            }
            self.reinsert(node, COLD);
        }
        estimate(self.hierarchy, &mut self.ranks);
        self.forget_bands();
        for (index, edge) in self.hierarchy.edges.iter().enumerate() {
            if edge.earlier.is_empty() && self.work <= quota.work && !quota.timer.is_over() {
                self.straighten(index);
            }
        }
    }
}
