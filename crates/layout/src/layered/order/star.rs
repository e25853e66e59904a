//! The move of the search: star insertion (Chimani, Gutwenger, Mutzel and Wolf, 2009), held to
//! ranks.
//!
//! A node is taken out with its edges. From each of its neighbours, the fewest crossings on the
//! way to every gap nearby are found. Their sum prices each gap, on each rank that the node may
//! take. It is put back into a cheap gap, chosen at random, with its edges along the cheapest ways.

use super::super::hierarchy::{DOWN, Hierarchy, ROOT, UP};
use super::band::{Band, key};
use super::builder::BandBuilder;
use super::drift::DriftPrice;
use super::paths::{Paths, gap_x, insert, nearest_in_gap};
use super::ranks::{Occupant, Ranks, Slot};
use super::score::DETOUR_COST;
use uncross_base::random::Random;

/// A node moves by at most this many ranks, so that a move's work does not grow with the height.
pub(super) const REACH: usize = 4;

/// A place that costs this many times the temperature above the best is never chosen.
const HOPELESS: f32 = 7.0;
/// The costs of this many gaps take up to 40 MB. A hub whose move would need more is not moved.
const MOST_CELLS: usize = 10_000_000;

/// How a move chooses.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveRule {
    /// In crossings.
    pub temperature: f32,
    /// What a node pays for being alone on a rank, which could otherwise be closed.
    pub rank_cost: f32,
    /// Whether the slots' coordinates are good enough to break ties by.
    pub heeds_coordinates: bool,
}

pub(super) struct Mover<'a> {
    pub hierarchy: &'a Hierarchy,
    pub ranks: Ranks,
    pub random: Random,
    pub work: u64,
    pub drift_price: Option<DriftPrice>,
    pub(super) builder: BandBuilder<'a>,
    pub(super) bands: Vec<Band>,
    paths: [Paths; 2],
    /// The cost of each gap of the rank at hand.
    pub(super) sums: Vec<f32>,
    /// The cost, rank and gap of each place that is worth considering.
    choices: Vec<(f32, usize, usize)>,
}

impl<'a> Mover<'a> {
    pub fn new(hierarchy: &'a Hierarchy, ranks: Ranks, random: Random) -> Self {
        let (work, drift_price, paths, sums, choices) = Default::default();
        let builder = BandBuilder::new(hierarchy);
        let bands = vec![Band::default(); ranks.rows.len()];
        Self { hierarchy, ranks, random, work, drift_price, builder, bands, paths, sums, choices }
    }

    /// To be called when `ranks` was changed by other means than moves.
    pub fn forget_bands(&mut self) {
        self.bands.resize_with(self.ranks.rows.len(), Band::default);
        self.bands.iter_mut().for_each(|band| band.is_current = false);
    }

    /// Notes that the ranks from `top` to `bottom` have changed.
    pub fn touch(&mut self, [top, bottom]: [usize; 2]) {
        self.bands[top.saturating_sub(1)..=bottom].iter_mut().for_each(|it| it.is_current = false);
    }

    pub fn update_bands(&mut self, [top, bottom]: [usize; 2]) {
        for upper in top..bottom {
            if !std::mem::replace(&mut self.bands[upper].is_current, true) {
                self.builder.build(&mut self.bands[upper], &self.ranks, upper);
                self.work += 2 * self.bands[upper].work();
            }
        }
    }

    /// The first and last rank that have a slot of a node or of its edges.
    pub fn extent(&self, node: usize) -> [usize; 2] {
        let (own, rank) = (self.ranks.rank[node], &self.ranks.rank);
        let others = self.neighbours_in(node).map(|other| rank[other]);
        others.fold([own; 2], |[top, end], it| [top.min(it + 1), end.max(it.saturating_sub(1))])
    }

    /// Those that have not been taken out.
    pub fn neighbours_in(&self, node: usize) -> impl Iterator<Item = usize> {
        self.hierarchy.neighbours(node).map(|it| it.1).filter(|&other| !self.builder.is_out[other])
    }

    pub fn take_out(&mut self, node: usize) {
        let [top, bottom] = self.extent(node);
        self.mark(node, true);
        for row in &mut self.ranks.rows[top..=bottom] {
            self.work += row.len() as u64 / 2;
            row.retain(|slot| match slot.occupant {
                Occupant::Node(other) => other as usize != node,
                Occupant::Dummy(edge) => self.builder.missing_ends[edge as usize] == 0,
                Occupant::Border(_) => true,
            });
        }
        self.touch([top, bottom]);
    }

    fn mark(&mut self, node: usize, is_out: bool) {
        self.builder.is_out[node] = is_out;
        for &edge in self.hierarchy.nodes[node].edges.iter().flatten() {
            let missing = &mut self.builder.missing_ends[edge];
            *missing = if is_out { *missing + 1 } else { *missing - 1 };
        }
    }

    /// The furthest rank on one side that a node may take, leaving room for those that are out.
    fn limit(&self, node: usize, side: usize) -> usize {
        let (this, rank) = (&self.hierarchy.nodes[node], self.ranks.rank[node]);
        if this.is_pinned || !self.builder.is_out[node] {
            return rank;
        }
        let edges = this.edges[side].iter().map(|&edge| &self.hierarchy.edges[edge]);
        let bounds = edges.map(|edge| (edge.ends[side], edge.min_length));
        let bounds = bounds.chain(this.bounds[side].iter().copied());
        let limits = bounds.map(|(other, length)| (self.limit(other, side), length));
        let own = self.ranks.spans[this.cluster][side];
        if side == UP {
            let highest = own.max(rank.saturating_sub(REACH));
            limits.map(|(limit, length)| limit + length).fold(highest, usize::max)
        } else {
            limits.map(|(limit, length)| limit - length).fold(own.min(rank + REACH), usize::min)
        }
    }

    /// Whether the tables for a node's move are of a bearable size.
    pub fn is_movable(&mut self, node: usize) -> bool {
        let (this, [top, bottom]) = (&self.hierarchy.nodes[node], self.extent(node));
        let Ranks { rows, rank, .. } = &self.ranks;
        let rows = &rows[top.saturating_sub(REACH)..rows.len().min(bottom + REACH + 1)];
        let others = self.hierarchy.neighbours(node);
        let dummies = others.map(|(_, other)| rank[other].abs_diff(rank[node]) + REACH);
        let flats = (this.flats.len() + 1) * self.hierarchy.flats.len();
        self.work += (rows.len() + this.edges[UP].len() + this.edges[DOWN].len()) as u64;
        (dummies.sum::<usize>() + flats) * rows.iter().map(Vec::len).max().unwrap_or(0)
            <= MOST_CELLS
    }

    pub fn reinsert(&mut self, node: usize, rule: MoveRule) {
        if self.is_movable(node) {
            self.take_out(node);
            self.put_in(node, rule);
        }
    }

    pub fn put_in(&mut self, node: usize, rule: MoveRule) {
        let (hierarchy, range) = (self.hierarchy, [UP, DOWN].map(|side| self.limit(node, side)));
        for side in [UP, DOWN] {
            let edges = hierarchy.nodes[node].edges[side].iter().copied();
            let edges = edges.filter(|&edge| self.builder.missing_ends[edge] == 1);
            self.paths[side].begin(hierarchy, &self.ranks, side, edges);
            self.explore(side, range[1 - side], None);
        }
        self.choices.clear();
        let mut least = f32::INFINITY;
        for rank in range[UP]..=range[DOWN] {
            self.weigh_rank(node, rank, rule, &mut least);
        }
        let (rank, gap) = self.choose(least, rule.temperature);
        let keeps_left = self.random.bits() & 1 == 0;
        let end = (rank, key(gap, 0));
        for paths in &mut self.paths {
            self.work += paths.lay(&mut self.ranks, &self.bands, end, keeps_left);
        }
        insert(&mut self.ranks.rows[rank], gap, Occupant::Node(node as u32));
        self.ranks.rank[node] = rank;
        self.mark(node, false);
        self.touch(self.extent(node));
        self.work += 100;
    }

    fn explore(&mut self, side: usize, last: usize, ideal_x: Option<&dyn Fn(usize) -> f32>) {
        let Some(first) = self.paths[side].furthest_rank() else { return };
        self.update_bands([first.min(last), first.max(last)]);
        let Self { ranks, bands, paths, work, .. } = self;
        let detour = |rank: usize, gap| {
            let x = ideal_x.map_or(0.0, |ideal_x| ideal_x(rank));
            DETOUR_COST / 2.0 * (nearest_in_gap(&ranks.rows[rank], gap, x) - x).abs()
        };
        *work += paths[side].explore(ranks, bands, last, ideal_x.and(Some(&detour as _)));
    }

    /// Lists the gaps of a rank that lie in the node's cluster and cost not much above `least`.
    fn weigh_rank(&mut self, node: usize, rank: usize, rule: MoveRule, least: &mut f32) {
        let (hierarchy, row) = (self.hierarchy, &self.ranks.rows[rank]);
        let others = row.iter().filter(|slot| matches!(slot.occupant, Occupant::Node(_))).count();
        self.sums.clear();
        self.sums.resize(row.len() + 1, rule.rank_cost / (others + 1) as f32);
        self.paths
            .iter()
            .for_each(|paths| paths.add_costs(rank, hierarchy.prices.length, &mut self.sums));
        if rule.heeds_coordinates {
            for (gap, sum) in self.sums.iter_mut().enumerate() {
                let sideways = self.paths.iter().map(|paths| paths.sideways(gap_x(row, gap)));
                *sum += DETOUR_COST * sideways.sum::<f32>();
            }
        }
        self.work += 2 * row.len() as u64;
        self.add_drift_costs(node, rank);
        if !hierarchy.flats.is_empty() {
            self.add_flat_costs(node, rank);
        }
        let (row, home) = (&self.ranks.rows[rank], hierarchy.nodes[node].cluster);
        let mut cluster = ROOT;
        for (gap, &cost) in self.sums.iter().enumerate() {
            if cluster == home && cost <= *least + HOPELESS * rule.temperature {
                *least = least.min(cost);
                self.choices.push((cost, rank, gap));
            }
            if let Some(Slot { occupant: Occupant::Border(border), .. }) = row.get(gap) {
                let walled = border.cluster();
                cluster = if border.is_left() { walled } else { hierarchy.parents[walled] };
            }
        }
    }

    /// Picks a place with its Boltzmann weight.
    fn choose(&mut self, least: f32, temperature: f32) -> (usize, usize) {
        self.choices.retain(|choice| choice.0 <= least + HOPELESS * temperature);
        let mut total = 0.0;
        for (cost, ..) in &mut self.choices {
            total += if *cost == least { 1.0 } else { libm::expf((least - *cost) / temperature) };
            *cost = total;
        }
        let drawn = total * self.random.share() as f32;
        let index = self.choices.partition_point(|choice| choice.0 < drawn);
        let (_, rank, gap) = self.choices[index.min(self.choices.len() - 1)];
        (rank, gap)
    }

    /// Lays an edge anew: along the one of its cheapest ways that is nearest to a straight line.
    pub fn straighten(&mut self, edge: usize) {
        let (hierarchy, ends) = (self.hierarchy, self.hierarchy.edges[edge].ends);
        let [top, bottom] = ends.map(|end| self.ranks.rank[end]);
        if bottom - top < 2 {
            return;
        }
        for row in &mut self.ranks.rows[top + 1..bottom] {
            row.retain(|slot| slot.occupant != Occupant::Dummy(edge as u32));
        }
        self.builder.missing_ends[edge] += 1;
        self.touch([top + 1, bottom - 1]);
        let slots = ends.map(|end| self.ranks.index_of(end));
        let [from, to] = [UP, DOWN].map(|end| self.ranks.rows[[top, bottom][end]][slots[end]].x);
        let ideal_x = |at: usize| from + (to - from) * (at - top) as f32 / (bottom - top) as f32;
        self.paths[UP].begin(hierarchy, &self.ranks, UP, [edge].into_iter());
        self.explore(UP, bottom, Some(&ideal_x));
        let end = (bottom, key(slots[DOWN], hierarchy.edges[edge].ports[DOWN]));
        self.work += self.paths[UP].lay(&mut self.ranks, &self.bands, end, true);
        self.builder.missing_ends[edge] -= 1;
        self.touch([top + 1, bottom - 1]);
    }
}
