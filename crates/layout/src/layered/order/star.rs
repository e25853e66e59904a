//! The move of the search: star insertion (Chimani, Gutwenger, Mutzel and Wolf, 2009), held to
//! levels.
//!
//! A vertex is taken out with its arcs. From each of its neighbours, the fewest crossings on the
//! way to every gap nearby are found. Their sum prices each gap, on each level that the vertex may
//! take. It is put back into a cheap gap, chosen at random, with its arcs along the cheapest ways.

use super::super::hierarchy::{DOWN, Hierarchy, ROOT, UP};
use super::band::{WireBand, key};
use super::builder::BandBuilder;
use super::drift::DriftPrice;
use super::levels::{LevelSlot, Levels, Occupant};
use super::paths::{Paths, Surroundings, gap_x, nearest_in_gap};
use super::score::{DETOUR_COST, LENGTH_COST};
use uncross_base::random::Random;

/// A vertex moves by at most this many levels, so that a move's work does not grow with the height.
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
    /// What a vertex pays for being alone on a level, which could otherwise be closed.
    pub level_cost: f32,
    /// Whether the slots' coordinates are good enough to break ties by.
    pub heeds_coordinates: bool,
}

pub(super) struct Mover<'a> {
    pub hierarchy: &'a Hierarchy,
    pub levels: Levels,
    pub random: Random,
    pub work: u64,
    pub drift_price: Option<DriftPrice>,
    pub(super) builder: BandBuilder<'a>,
    pub(super) bands: Vec<WireBand>,
    /// Whether each band is up to date with its two levels.
    is_current: Vec<bool>,
    paths: [Paths; 2],
    /// The cost of each gap of the level at hand.
    pub(super) sums: Vec<f32>,
    /// The cost, level and gap of each place that is worth considering.
    choices: Vec<(f32, usize, usize)>,
}

impl<'a> Mover<'a> {
    pub fn new(hierarchy: &'a Hierarchy, levels: Levels, random: Random) -> Self {
        let (work, drift_price, bands, is_current, paths, sums, choices) = Default::default();
        let builder = BandBuilder::new(hierarchy);
        let mut mover = Self {
            hierarchy,
            levels,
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

    /// To be called when `levels` was changed by other means than moves.
    pub fn forget_bands(&mut self) {
        self.bands.resize_with(self.levels.rows.len(), WireBand::default);
        self.is_current.clear();
        self.is_current.resize(self.bands.len(), false);
    }

    /// Notes that the levels from `top` to `bottom` have changed.
    pub fn touch(&mut self, [top, bottom]: [usize; 2]) {
        self.is_current[top.saturating_sub(1)..=bottom].fill(false);
    }

    pub fn update_bands(&mut self, [top, bottom]: [usize; 2]) {
        for upper in top..bottom {
            if !std::mem::replace(&mut self.is_current[upper], true) {
                self.builder.build(&mut self.bands[upper], &self.levels, upper);
                self.work += 2 * self.bands[upper].work();
            }
        }
    }

    /// The first and last level that have a slot of a vertex or of its arcs.
    pub fn extent(&self, vertex: usize) -> [usize; 2] {
        let (own, level) = (self.levels.level[vertex], &self.levels.level);
        let others =
            self.hierarchy.neighbours(vertex).filter(|&(_, other)| !self.builder.is_out[other]);
        others.fold([own; 2], |[top, bottom], (_, other)| {
            [top.min(level[other] + 1), bottom.max(level[other].saturating_sub(1))]
        })
    }

    pub fn take_out(&mut self, vertex: usize) {
        let [top, bottom] = self.extent(vertex);
        self.mark(vertex, true);
        for row in &mut self.levels.rows[top..=bottom] {
            self.work += row.len() as u64 / 2;
            row.retain(|slot| match slot.occupant {
                Occupant::Vertex(other) => other as usize != vertex,
                Occupant::Pass(arc) => self.builder.missing_ends[arc as usize] == 0,
                Occupant::Wall(_) => true,
            });
        }
        self.touch([top, bottom]);
    }

    fn mark(&mut self, vertex: usize, is_out: bool) {
        self.builder.is_out[vertex] = is_out;
        for &arc in self.hierarchy.vertices[vertex].arcs.iter().flatten() {
            let missing = &mut self.builder.missing_ends[arc];
            *missing = if is_out { *missing + 1 } else { *missing - 1 };
        }
    }

    /// The furthest level on one side that a vertex may take, leaving room for those that are out.
    fn limit(&self, vertex: usize, side: usize) -> usize {
        let (this, level) = (&self.hierarchy.vertices[vertex], self.levels.level[vertex]);
        if this.is_pinned || !self.builder.is_out[vertex] {
            return level;
        }
        let arcs = this.arcs[side].iter().map(|&arc| &self.hierarchy.arcs[arc]);
        let bounds = arcs
            .map(|arc| (arc.ends[side], arc.min_length))
            .chain(this.bounds[side].iter().copied());
        let limits = bounds.map(|(other, length)| (self.limit(other, side), length));
        let own = self.levels.spans[this.cluster][side];
        if side == UP {
            limits
                .map(|(limit, length)| limit + length)
                .fold(own.max(level.saturating_sub(REACH)), usize::max)
        } else {
            limits.map(|(limit, length)| limit - length).fold(own.min(level + REACH), usize::min)
        }
    }

    /// Whether the tables for a vertex's move are of a bearable size.
    pub fn is_movable(&mut self, vertex: usize) -> bool {
        let (this, [top, bottom]) = (&self.hierarchy.vertices[vertex], self.extent(vertex));
        let rows = &self.levels.rows
            [top.saturating_sub(REACH)..self.levels.rows.len().min(bottom + REACH + 1)];
        let passes = self
            .hierarchy
            .neighbours(vertex)
            .map(|(_, other)| self.levels.level[other].abs_diff(self.levels.level[vertex]) + REACH);
        let flats = (this.flats.len() + 1) * self.hierarchy.flats.len();
        self.work += (rows.len() + this.arcs[UP].len() + this.arcs[DOWN].len()) as u64;
        (passes.sum::<usize>() + flats) * rows.iter().map(Vec::len).max().unwrap_or(0) <= MOST_CELLS
    }

    pub fn reinsert(&mut self, vertex: usize, rule: MoveRule) {
        if self.is_movable(vertex) {
            self.take_out(vertex);
            self.put_in(vertex, rule);
        }
    }

    pub fn put_in(&mut self, vertex: usize, rule: MoveRule) {
        let (hierarchy, range) = (self.hierarchy, [UP, DOWN].map(|side| self.limit(vertex, side)));
        for side in [UP, DOWN] {
            let arcs = hierarchy.vertices[vertex].arcs[side].iter().copied();
            let arcs = arcs.filter(|&arc| self.builder.missing_ends[arc] == 1);
            self.paths[side].begin(hierarchy, &self.levels, side, arcs);
            self.explore(side, range[1 - side], None);
        }
        self.choices.clear();
        let mut least = f32::INFINITY;
        for level in range[UP]..=range[DOWN] {
            self.weigh_level(vertex, level, rule, &mut least);
        }
        let (level, gap) = self.choose(least, rule.temperature);
        let keeps_left = self.random.bits() & 1 == 0;
        for paths in &mut self.paths {
            self.work += paths.lay(
                hierarchy,
                &mut self.levels,
                &self.bands,
                (level, key(gap, 0)),
                keeps_left,
            );
        }
        let row = &mut self.levels.rows[level];
        row.insert(
            gap,
            LevelSlot { occupant: Occupant::Vertex(vertex as u32), x: gap_x(row, gap) },
        );
        self.levels.level[vertex] = level;
        self.mark(vertex, false);
        self.touch(self.extent(vertex));
        self.work += 100;
    }

    fn explore(&mut self, side: usize, last: usize, line: Option<&dyn Fn(usize) -> f32>) {
        let Some(first) = self.paths[side].furthest_level() else { return };
        self.update_bands([first.min(last), first.max(last)]);
        let around =
            Surroundings { hierarchy: self.hierarchy, levels: &self.levels, bands: &self.bands };
        let detour = line.map(|line| {
            move |level: usize, gap| {
                let x = line(level);
                DETOUR_COST / 2.0 * (nearest_in_gap(&around.levels.rows[level], gap, x) - x).abs()
            }
        });
        let detour = detour.as_ref().map(|detour| detour as &dyn Fn(usize, usize) -> f32);
        self.work += self.paths[side].explore(around, last, detour);
    }

    /// Lists the gaps of a level that lie in the vertex's cluster and cost not much above `least`.
    fn weigh_level(&mut self, vertex: usize, level: usize, rule: MoveRule, least: &mut f32) {
        let (hierarchy, row) = (self.hierarchy, &self.levels.rows[level]);
        let others = row.iter().filter(|slot| matches!(slot.occupant, Occupant::Vertex(_))).count();
        self.sums.clear();
        self.sums.resize(row.len() + 1, rule.level_cost / (others + 1) as f32);
        self.paths.iter().for_each(|paths| paths.add_costs(level, LENGTH_COST, &mut self.sums));
        if rule.heeds_coordinates {
            for (gap, sum) in self.sums.iter_mut().enumerate() {
                let sideways = self.paths.iter().map(|paths| paths.sideways(gap_x(row, gap)));
                *sum += DETOUR_COST * sideways.sum::<f32>();
            }
        }
        if let Some(drift_price) = &self.drift_price {
            drift_price.add_costs(hierarchy, vertex, level, row, &mut self.sums);
        }
        self.work += 2 * row.len() as u64;
        if !hierarchy.flats.is_empty() {
            self.add_flat_costs(vertex, level);
        }
        let (row, home) = (&self.levels.rows[level], hierarchy.vertices[vertex].cluster);
        let mut cluster = ROOT;
        for (gap, &cost) in self.sums.iter().enumerate() {
            if cluster == home && cost <= *least + HOPELESS * rule.temperature {
                *least = least.min(cost);
                self.choices.push((cost, level, gap));
            }
            if let Some(LevelSlot { occupant: Occupant::Wall(wall), .. }) = row.get(gap) {
                let walled = *wall as usize / 2;
                cluster = if wall % 2 == 0 { walled } else { hierarchy.parents[walled] };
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
        let (_, level, gap) = self.choices[index.min(self.choices.len() - 1)];
        (level, gap)
    }

    /// Lays an arc anew: along the one of its cheapest ways that is nearest to a straight line.
    pub fn straighten(&mut self, arc: usize) {
        let (hierarchy, ends) = (self.hierarchy, self.hierarchy.arcs[arc].ends);
        let [top, bottom] = ends.map(|end| self.levels.level[end]);
        if bottom - top < 2 {
            return;
        }
        for row in &mut self.levels.rows[top + 1..bottom] {
            row.retain(|slot| slot.occupant != Occupant::Pass(arc as u32));
        }
        self.builder.missing_ends[arc] += 1;
        self.touch([top + 1, bottom - 1]);
        let slots = ends.map(|end| self.levels.index_of(end));
        let [from, to] =
            [self.levels.rows[top][slots[UP]].x, self.levels.rows[bottom][slots[DOWN]].x];
        let line = |level: usize| from + (to - from) * (level - top) as f32 / (bottom - top) as f32;
        self.paths[UP].begin(hierarchy, &self.levels, UP, [arc].into_iter());
        self.explore(UP, bottom, Some(&line));
        let end = (bottom, key(slots[DOWN], hierarchy.arcs[arc].ports[DOWN]));
        self.work += self.paths[UP].lay(hierarchy, &mut self.levels, &self.bands, end, true);
        self.builder.missing_ends[arc] -= 1;
        self.touch([top + 1, bottom - 1]);
    }
}
