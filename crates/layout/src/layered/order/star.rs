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
use super::paths::{Paths, Surroundings, gap_x, nearest_in_gap};
use super::ranks::{Occupant, Ranks, Slot};
use super::score::{DETOUR_COST, LENGTH_COST};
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
    /// Whether each band is up to date with its two ranks.
    is_current: Vec<bool>,
    paths: [Paths; 2],
    /// The cost of each gap of the rank at hand.
    pub(super) sums: Vec<f32>,
    /// The cost, rank and gap of each place that is worth considering.
    choices: Vec<(f32, usize, usize)>,
}

impl<'a> Mover<'a> {
    pub fn new(hierarchy: &'a Hierarchy, ranks: Ranks, random: Random) -> Self {
        let (work, drift_price, bands, is_current, paths, sums, choices) = Default::default();
        let builder = BandBuilder::new(hierarchy);
        let mut mover = Self {
            hierarchy,
            ranks,
            random,
            work,
            drift_price,
            builder,
            bands,
            is_current,
            paths,
            sums,
            choices,
        };
        mover.forget_bands();
        mover
    }

    /// To be called when `ranks` was changed by other means than moves.
    pub fn forget_bands(&mut self) {
        self.bands.resize_with(self.ranks.rows.len(), Band::default);
        self.is_current.clear();
        self.is_current.resize(self.bands.len(), false);
    }

    /// Notes that the ranks from `top` to `bottom` have changed.
    pub fn touch(&mut self, [top, bottom]: [usize; 2]) {
        self.is_current[top.saturating_sub(1)..=bottom].fill(false);
    }

    pub fn update_bands(&mut self, [top, bottom]: [usize; 2]) {
        for upper in top..bottom {
            if !std::mem::replace(&mut self.is_current[upper], true) {
                self.builder.build(&mut self.bands[upper], &self.ranks, upper);
                self.work += 2 * self.bands[upper].work();
            }
        }
    }

    /// The first and last rank that have a slot of a node or of its edges.
    pub fn extent(&self, node: usize) -> [usize; 2] {
        let (own, rank) = (self.ranks.rank[node], &self.ranks.rank);
        let others =
            self.hierarchy.neighbours(node).filter(|&(_, other)| !self.builder.is_out[other]);
        others.fold([own; 2], |[top, bottom], (_, other)| {
            [top.min(rank[other] + 1), bottom.max(rank[other].saturating_sub(1))]
        })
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
        let bounds = edges
            .map(|edge| (edge.ends[side], edge.min_length))
            .chain(this.bounds[side].iter().copied());
        let limits = bounds.map(|(other, length)| (self.limit(other, side), length));
        let own = self.ranks.spans[this.cluster][side];
        if side == UP {
            limits
                .map(|(limit, length)| limit + length)
                .fold(own.max(rank.saturating_sub(REACH)), usize::max)
        } else {
            limits.map(|(limit, length)| limit - length).fold(own.min(rank + REACH), usize::min)
        }
    }

    /// Whether the tables for a node's move are of a bearable size.
    pub fn is_movable(&mut self, node: usize) -> bool {
        let (this, [top, bottom]) = (&self.hierarchy.nodes[node], self.extent(node));
        let rows = &self.ranks.rows
            [top.saturating_sub(REACH)..self.ranks.rows.len().min(bottom + REACH + 1)];
        let dummies = self
            .hierarchy
            .neighbours(node)
            .map(|(_, other)| self.ranks.rank[other].abs_diff(self.ranks.rank[node]) + REACH);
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
            self.work += paths.lay(hierarchy, &mut self.ranks, &self.bands, end, keeps_left);
        }
        let row = &mut self.ranks.rows[rank];
        row.insert(gap, Slot { occupant: Occupant::Node(node as u32), x: gap_x(row, gap) });
        self.ranks.rank[node] = rank;
        self.mark(node, false);
        self.touch(self.extent(node));
        self.work += 100;
    }

    fn explore(&mut self, side: usize, last: usize, ideal_x: Option<&dyn Fn(usize) -> f32>) {
        let Some(first) = self.paths[side].furthest_rank() else { return };
        self.update_bands([first.min(last), first.max(last)]);
        let around =
            Surroundings { hierarchy: self.hierarchy, ranks: &self.ranks, bands: &self.bands };
        let detour = ideal_x.map(|ideal_x| {
            move |rank: usize, gap| {
                let x = ideal_x(rank);
                DETOUR_COST / 2.0 * (nearest_in_gap(&around.ranks.rows[rank], gap, x) - x).abs()
            }
        });
        let detour = detour.as_ref().map(|detour| detour as &dyn Fn(usize, usize) -> f32);
        self.work += self.paths[side].explore(around, last, detour);
    }

    /// Lists the gaps of a rank that lie in the node's cluster and cost not much above `least`.
    fn weigh_rank(&mut self, node: usize, rank: usize, rule: MoveRule, least: &mut f32) {
        let (hierarchy, row) = (self.hierarchy, &self.ranks.rows[rank]);
        let others = row.iter().filter(|slot| matches!(slot.occupant, Occupant::Node(_))).count();
        self.sums.clear();
        self.sums.resize(row.len() + 1, rule.rank_cost / (others + 1) as f32);
        self.paths.iter().for_each(|paths| paths.add_costs(rank, LENGTH_COST, &mut self.sums));
        if rule.heeds_coordinates {
            for (gap, sum) in self.sums.iter_mut().enumerate() {
                let sideways = self.paths.iter().map(|paths| paths.sideways(gap_x(row, gap)));
                *sum += DETOUR_COST * sideways.sum::<f32>();
            }
        }
        if let Some(drift_price) = &self.drift_price {
            drift_price.add_costs(hierarchy, node, rank, row, &mut self.sums);
        }
        self.work += 2 * row.len() as u64;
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
                let walled = *border as usize / 2;
                cluster = if border % 2 == 0 { walled } else { hierarchy.parents[walled] };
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
        let [from, to] =
            [self.ranks.rows[top][slots[UP]].x, self.ranks.rows[bottom][slots[DOWN]].x];
        let ideal_x =
            |rank: usize| from + (to - from) * (rank - top) as f32 / (bottom - top) as f32;
        self.paths[UP].begin(hierarchy, &self.ranks, UP, [edge].into_iter());
        self.explore(UP, bottom, Some(&ideal_x));
        let end = (bottom, key(slots[DOWN], hierarchy.edges[edge].ports[DOWN]));
        self.work += self.paths[UP].lay(hierarchy, &mut self.ranks, &self.bands, end, true);
        self.builder.missing_ends[edge] -= 1;
        self.touch([top + 1, bottom - 1]);
    }
}
