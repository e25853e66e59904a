//! The cheapest ways for the arcs of a vertex that has been taken out.
//!
//! `explore` starts at each arc's other end and goes through the bands level by level, noting the
//! cost of reaching every gap. Four arcs go at once, each in one *lane* of a SIMD vector. When the
//! vertex has its new place, `lay` follows those costs backwards and inserts the dummy nodes.

use super::super::hierarchy::{Hierarchy, UP};
use super::band::{Costs, LANES, WireBand, key};
use super::levels::{LevelSlot, Levels, Occupant};
use super::score::disorder_cost;

/// The arcs on one side of a vertex.
#[derive(Default)]
pub(super) struct Paths {
    side: usize,
    /// Those with the furthest ends first.
    lanes: Vec<Lane>,
    /// The costs of reaching each gap of each level, for each chunk of lanes.
    table: Vec<Costs>,
    /// For each chunk, where its part of `offsets` starts.
    chunks: Vec<usize>,
    /// For each chunk, where each level starts in `table`, from the level next to its furthest end.
    offsets: Vec<usize>,
    gaps: Vec<Costs>,
    costs: Vec<f32>,
}

#[derive(Clone, Copy)]
struct Lane {
    arc: usize,
    weight: f32,
    /// The level and the place of the arc's other end.
    level: usize,
    key: u32,
    x: f32,
}

/// What the arcs have to get through.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub hierarchy: &'a Hierarchy,
    pub levels: &'a Levels,
    pub bands: &'a [WireBand],
}

impl Paths {
    /// Takes the arcs whose `side` ends are in place.
    pub fn begin(
        &mut self,
        hierarchy: &Hierarchy,
        levels: &Levels,
        side: usize,
        arcs: impl Iterator<Item = usize>,
    ) {
        self.side = side;
        self.lanes.clear();
        self.lanes.extend(arcs.map(|index| {
            let arc = &hierarchy.arcs[index];
            let (level, slot) = (levels.level[arc.ends[side]], levels.index_of(arc.ends[side]));
            let (key, x) = (key(slot, arc.ports[side]), levels.rows[level][slot].x);
            Lane { arc: index, weight: arc.weight, level, key, x }
        }));
        self.lanes.sort_by_key(|lane| if side == UP { lane.level } else { !lane.level });
    }

    pub fn furthest_level(&self) -> Option<usize> {
        self.lanes.first().map(|lane| lane.level)
    }

    /// The level that lies some steps from another, away from the arcs' other ends.
    fn onward(&self, level: usize, steps: usize) -> usize {
        if self.side == UP { level + steps } else { level - steps }
    }

    /// Finds the costs as far as level `last`, and returns the work. `detour` adds to the cost of
    /// a gap, given its level.
    pub fn explore(
        &mut self,
        around: Surroundings,
        last: usize,
        detour: Option<&dyn Fn(usize, usize) -> f32>,
    ) -> u64 {
        let (side, mut work) = (self.side, 0);
        self.table.clear();
        self.chunks.clear();
        self.offsets.clear();
        for chunk in self.lanes.chunks(LANES) {
            self.chunks.push(self.offsets.len());
            let mut previous = self.table.len();
            for step in 0..chunk[0].level.abs_diff(last) {
                let [near, far] = [step, step + 1].map(|steps| self.onward(chunk[0].level, steps));
                let (band, start) = (&around.bands[near.min(far)], self.table.len());
                self.offsets.push(start);
                self.table.resize(start + around.levels.rows[far].len() + 1, [0.0; LANES]);
                let (before, reached) = self.table.split_at_mut(start);
                if step > 0 {
                    band.step(side, &before[previous..], reached, &mut self.gaps);
                    work += band.work();
                }
                for (index, lane) in chunk.iter().enumerate().filter(|(_, lane)| lane.level == near)
                {
                    let disorder = disorder_cost(around.hierarchy, lane.arc, side);
                    band.fan_out(side, lane.key, lane.arc, disorder, &mut self.costs);
                    reached.iter_mut().zip(&self.costs).for_each(|(to, &cost)| to[index] = cost);
                    work += reached.len() as u64;
                }
                if let Some(detour) = detour {
                    reached.iter_mut().enumerate().for_each(|(gap, to)| to[0] += detour(far, gap));
                }
                previous = start;
            }
        }
        work
    }

    fn reached(&self, chunk: usize, level: usize) -> &[Costs] {
        let distance = self.lanes[chunk * LANES].level.abs_diff(level);
        &self.table[self.offsets[self.chunks[chunk] + distance - 1]..]
    }

    /// Adds what the arcs cost if they end at each gap of a level. Each level of their length costs
    /// `per_level`.
    pub fn add_costs(&self, level: usize, per_level: f32, sums: &mut [f32]) {
        for (chunk, lanes) in self.lanes.chunks(LANES).enumerate() {
            let weights: Costs =
                std::array::from_fn(|at| lanes.get(at).map_or(0.0, |lane| lane.weight));
            let lengths = lanes.iter().map(|lane| lane.weight * lane.level.abs_diff(level) as f32);
            let length = per_level * lengths.sum::<f32>();
            for (sum, costs) in sums.iter_mut().zip(self.reached(chunk, level)) {
                let [a, b, c, d]: Costs = std::array::from_fn(|at| costs[at] * weights[at]);
                *sum += (a + c) + (b + d) + length;
            }
        }
    }

    /// How far the arcs run sideways if they end at `x`.
    pub fn sideways(&self, x: f32) -> f32 {
        self.lanes.iter().map(|lane| (lane.x - x).abs()).sum()
    }

    /// Puts the arcs back, along cheapest ways to the place `end` on `level`, and returns the work.
    /// Of equally cheap ways they all take the leftmost or all the rightmost, so no two cross.
    pub fn lay(
        &mut self,
        hierarchy: &Hierarchy,
        levels: &mut Levels,
        bands: &[WireBand],
        (level, end): (usize, u32),
        keeps_left: bool,
    ) -> u64 {
        let Some(furthest) = self.furthest_level() else { return 0 };
        let (side, mut costs) = (self.side, std::mem::take(&mut self.costs));
        let mut work = 0;
        // From the vertex outwards, the place of each lane that goes on.
        let mut places: Vec<u32> = Vec::new();
        for (index, lane) in self.lanes.iter().enumerate() {
            let mut place = end;
            for steps in (1..lane.level.abs_diff(level)).rev() {
                let [far, near] = [steps, steps + 1].map(|steps| self.onward(lane.level, steps));
                let disorder = disorder_cost(hierarchy, lane.arc, 1 - side);
                bands[near.min(far)].fan_out(1 - side, place, lane.arc, disorder, &mut costs);
                let mut best = (f32::INFINITY, 0);
                for (gap, (cost, before)) in
                    costs.iter().zip(self.reached(index / LANES, far)).enumerate()
                {
                    let sum = cost + before[index % LANES];
                    if sum < best.0 || (sum == best.0 && !keeps_left) {
                        best = (sum, gap);
                    }
                }
                place = key(best.1, 0);
                places.push(place);
                work += 2 * costs.len() as u64;
            }
        }
        self.costs = costs;
        if !places.is_empty() {
            self.insert_passes(levels, &places, [furthest, level]);
        }
        work
    }

    /// Inserts the dummy nodes from the furthest level towards the vertex, because arcs that share
    /// a gap must keep the order that they had on the level before.
    fn insert_passes(&self, levels: &mut Levels, places: &[u32], [furthest, level]: [usize; 2]) {
        let mut waiting = self.lanes.iter().peekable();
        let mut read = 0;
        // Each arc's place on the last level, and the index in `places` after its next one.
        let mut under_way: Vec<(u32, usize, usize)> = Vec::new();
        for steps in 1..furthest.abs_diff(level) {
            let outer = self.onward(furthest, steps - 1);
            while let Some(lane) = waiting.next_if(|lane| lane.level == outer) {
                read += lane.level.abs_diff(level) - 1;
                under_way.push((lane.key, read, lane.arc));
            }
            under_way.sort_by_key(|&(place, next, _)| (places[next - 1], place));
            let row = &mut levels.rows[self.onward(furthest, steps)];
            for (place, next, arc) in under_way.iter_mut().rev() {
                *next -= 1;
                *place = places[*next];
                let gap = (*place >> 8) as usize;
                row.insert(
                    gap,
                    LevelSlot { occupant: Occupant::Pass(*arc as u32), x: gap_x(row, gap) },
                );
            }
        }
    }
}

/// An estimate of where a gap lies.
pub(super) fn gap_x(row: &[LevelSlot], gap: usize) -> f32 {
    /// In font sizes, from an outermost slot.
    const BEYOND: f32 = 3.0;
    match (gap.checked_sub(1).map(|before| row[before].x), row.get(gap).map(|slot| slot.x)) {
        (Some(left), Some(right)) => 0.5 * (left + right),
        (Some(left), None) => left + BEYOND,
        (None, Some(right)) => right - BEYOND,
        (None, None) => 0.0,
    }
}

/// The point of a gap that is nearest to `x`.
pub(super) fn nearest_in_gap(row: &[LevelSlot], gap: usize, x: f32) -> f32 {
    let left = gap.checked_sub(1).map_or(x, |before| row[before].x + 1.0);
    x.max(left).min(row.get(gap).map_or(f32::INFINITY, |slot| slot.x - 1.0))
}
