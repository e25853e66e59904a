//! Moves a few adjacent vertices at once. One by one they could not go far, because the arcs to the
//! others would then cross all that lies between.

use super::star::{MoveRule, Mover, REACH};

/// A group has up to this many besides its first. Larger groups are rarely put back as well as they
/// were.
const MOST_MEMBERS: usize = 8;
/// Only so many neighbours of a hub may join it.
const MOST_CANDIDATES: usize = 64;
/// The most that is added at random to a candidate's share of arcs within the group.
const NOISE: f64 = 0.4;

impl Mover<'_> {
    /// Takes out a group around `seed`, puts its members back one at a time, and keeps the result
    /// by Metropolis's rule.
    pub fn regroup(&mut self, seed: usize, rule: MoveRule) {
        let mut group = self.gather(seed);
        if group.len() == 1 || !group.iter().all(|&vertex| self.is_movable(vertex)) {
            return self.reinsert(seed, rule);
        }
        let [top, bottom] = self.window(&group);
        let before = self.cost([top, bottom], rule);
        let rows = self.levels.rows[top..=bottom].to_vec();
        let levels: Vec<(usize, usize)> =
            group.iter().map(|&vertex| (vertex, self.levels.level[vertex])).collect();
        group.iter().for_each(|&vertex| self.take_out(vertex));
        self.random.shuffle(&mut group);
        for done in 0..group.len() {
            let placed = |&at: &usize| {
                self.hierarchy
                    .neighbours(group[at])
                    .filter(|&(_, other)| !self.builder.is_out[other])
                    .count()
            };
            let next = (done..group.len()).max_by_key(placed).unwrap_or(done);
            group.swap(done, next);
            self.put_in(group[done], MoveRule { temperature: rule.temperature / 2.0, ..rule });
        }
        let leeway = -f64::from(rule.temperature) * libm::log(1.0 - self.random.share());
        if self.cost([top, bottom], rule) > before + leeway {
            self.levels.rows.splice(top..=bottom, rows);
            levels.into_iter().for_each(|(vertex, level)| self.levels.level[vertex] = level);
            self.touch([top, bottom]);
        }
    }

    /// Grows a group by the neighbour that has the greatest share of its arcs within it.
    fn gather(&mut self, seed: usize) -> Vec<usize> {
        let hierarchy = self.hierarchy;
        let mut group = vec![seed];
        // With how many of their arcs lead into the group.
        let mut candidates: Vec<(usize, f64)> = Vec::new();
        for _ in 0..1 + self.random.below(MOST_MEMBERS) {
            for (_, other) in hierarchy.neighbours(group[group.len() - 1]).take(MOST_CANDIDATES) {
                match candidates.iter_mut().find(|candidate| candidate.0 == other) {
                    Some(candidate) => candidate.1 += 1.0,
                    None if group.contains(&other) => {}
                    None => candidates.push((other, 1.0)),
                }
            }
            let shares = candidates.iter().map(|&(vertex, inside)| {
                let [above, below] = &hierarchy.vertices[vertex].arcs;
                inside / (above.len() + below.len()) as f64 + NOISE * self.random.share()
            });
            let Some((best, _)) = shares.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) else {
                break;
            };
            group.push(candidates.swap_remove(best).0);
        }
        group
    }

    /// The levels that a move of the group can change, and one more on each side.
    fn window(&self, group: &[usize]) -> [usize; 2] {
        let reach = group.iter().flat_map(|&vertex| {
            let ([top, bottom], level) = (self.extent(vertex), self.levels.level[vertex]);
            [top.min(level.saturating_sub(REACH)).saturating_sub(1), bottom.max(level + REACH) + 1]
        });
        let [top, bottom] =
            reach.fold([usize::MAX, 0], |[top, bottom], level| [top.min(level), bottom.max(level)]);
        [top, bottom.min(self.levels.rows.len() - 1)]
    }

    fn cost(&mut self, window: [usize; 2], rule: MoveRule) -> f64 {
        let company = self.levels.rows[window[0]..=window[1]].iter().map(|row| {
            (1..=super::score::vertices_of(row).count())
                .map(|count| 1.0 / count as f64)
                .sum::<f64>()
        });
        f64::from(rule.level_cost) * company.sum::<f64>() + self.score_between(window).sum()
    }
}
