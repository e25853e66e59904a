//! Moves a few adjacent nodes at once. One by one they could not go far, because the edges to the
//! others would then cross all that lies between.

use super::star::{MoveRule, Mover, REACH};

/// A group has up to this many besides its first. Larger groups are rarely put back as well as they
/// were.
const MOST_MEMBERS: usize = 8;
/// Only so many neighbours of a hub may join it.
const MOST_CANDIDATES: usize = 64;
/// The most that is added at random to a candidate's share of edges within the group.
const NOISE: f64 = 0.4;

impl Mover<'_> {
    /// Takes out a group around `seed`, puts its members back one at a time, and keeps the result
    /// by Metropolis's rule.
    pub fn regroup(&mut self, seed: usize, rule: MoveRule) {
        let mut group = self.gather(seed);
        if group.len() == 1 || !group.iter().all(|&node| self.is_movable(node)) {
            return self.reinsert(seed, rule);
        }
        let [top, bottom] = self.window(&group);
        let before = self.cost([top, bottom], rule);
        let rows = self.ranks.rows[top..=bottom].to_vec();
        let ranks = Vec::from_iter(group.iter().map(|&node| (node, self.ranks.rank[node])));
        group.iter().for_each(|&node| self.take_out(node));
        self.random.shuffle(&mut group);
        for done in 0..group.len() {
            let placed = |&at: &usize| self.neighbours_in(group[at]).count();
            let next = (done..group.len()).max_by_key(placed).unwrap_or(done);
            group.swap(done, next);
            self.put_in(group[done], MoveRule { temperature: rule.temperature / 2.0, ..rule });
        }
        let leeway = -f64::from(rule.temperature) * libm::log(1.0 - self.random.share());
        if self.cost([top, bottom], rule) > before + leeway {
            self.ranks.rows.splice(top..=bottom, rows);
            ranks.into_iter().for_each(|(node, rank)| self.ranks.rank[node] = rank);
            self.touch([top, bottom]);
        }
    }

    /// Grows a group by the neighbour that has the greatest share of its edges within it.
    fn gather(&mut self, seed: usize) -> Vec<usize> {
        let hierarchy = self.hierarchy;
        let mut group = vec![seed];
        // With how many of their edges lead into the group.
        let mut candidates: Vec<(usize, f64)> = Vec::new();
        for _ in 0..1 + self.random.below(MOST_MEMBERS) {
            for (_, other) in hierarchy.neighbours(group[group.len() - 1]).take(MOST_CANDIDATES) {
                match candidates.iter_mut().find(|candidate| candidate.0 == other) {
                    Some(candidate) => candidate.1 += 1.0,
                    None if group.contains(&other) => {}
                    None => candidates.push((other, 1.0)),
                }
            }
            let shares = candidates.iter().map(|&(node, inside)| {
                let [above, below] = &hierarchy.nodes[node].edges;
                inside / (above.len() + below.len()) as f64 + NOISE * self.random.share()
            });
            let best = shares.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
            let Some((best, _)) = best else { break };
            group.push(candidates.swap_remove(best).0);
        }
        group
    }

    /// The ranks that a move of the group can change, and one more on each side.
    fn window(&self, group: &[usize]) -> [usize; 2] {
        let (mut top, mut bottom) = (usize::MAX, 0);
        for &node in group {
            let ([first, last], rank) = (self.extent(node), self.ranks.rank[node]);
            top = top.min(first.min(rank.saturating_sub(REACH)).saturating_sub(1));
            bottom = bottom.max(last.max(rank + REACH) + 1);
        }
        [top, bottom.min(self.ranks.rows.len() - 1)]
    }

    fn cost(&mut self, window: [usize; 2], rule: MoveRule) -> f64 {
        let company = self.ranks.rows[window[0]..=window[1]].iter().map(|row| {
            (1..=super::score::nodes_of(row).count()).map(|count| 1.0 / count as f64).sum::<f64>()
        });
        f64::from(rule.rank_cost) * company.sum::<f64>() + self.score_between(window).sum()
    }
}
