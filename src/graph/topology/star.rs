//! The search's basic move: take out a vertex with its edges, and draw it again in a good face.

use super::flood::{FAR, Flood};
use super::map::{Map, Strand};
use super::reduce::Core;
use crate::random::Random;

/// The work of erasing and drawing one segment, in darts looked at.
const SEGMENT_WORK: u64 = 20;

/// An edge of the vertex in hand.
#[derive(Clone, Copy, Debug)]
struct Ray {
    /// How far from the neighbour to look for a face.
    reach: u32,
    neighbour: u32,
    strand: Strand,
}

/// A drawing of a core, with all that is needed to change it.
#[derive(Clone)]
pub(super) struct Sketch<'a> {
    pub core: &'a Core,
    pub map: Map,
    pub random: Random,
    flood: Flood,
    rays: Vec<Ray>,
    /// Faces that might take the vertex, each with the crossings that it would cost.
    candidates: Vec<(u32, u64)>,
    choices: Vec<u32>,
}

/// How readily the search accepts more crossings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Heat {
    /// The odds of a face, by how many crossings it costs more than the best one.
    odds: [f64; 8],
}

impl Heat {
    pub const NONE: Self = Self { odds: [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0] };

    pub fn new(temperature: f64) -> Self {
        Self { odds: std::array::from_fn(|excess| libm::exp(-(excess as f64) / temperature)) }
    }

    fn odds(&self, excess: u64) -> f64 {
        self.odds.get(excess as usize).copied().unwrap_or(0.0)
    }

    /// How many more crossings one move may cost.
    pub fn draw_slack(&self, random: &mut Random) -> u64 {
        let share = random.share();
        self.odds[1..].iter().take_while(|&&odds| share < odds).count() as u64
    }
}

impl<'a> Sketch<'a> {
    pub fn new(core: &'a Core, map: Map, random: Random) -> Self {
        let (rays, candidates, choices) = Default::default();
        Self { core, map, random, flood: Flood::default(), rays, candidates, choices }
    }

    pub fn work(&self) -> u64 {
        self.flood.work
    }

    pub fn charge(&mut self, work: usize) {
        self.flood.work += work as u64;
    }

    pub fn move_vertex(&mut self, vertex: u32, heat: &Heat) {
        self.gather_rays(vertex);
        let cost = |ray: &Ray| u64::from(ray.reach) * u64::from(ray.strand.weight);
        let slack = if 0.0_f64 == 0. { heat.draw_slack(&mut self.random) } else { 0.0_f64 as u64 };
        let ceiling = self.rays.iter().map(cost).sum::<u64>() + slack;
        self.rays.sort_unstable_by_key(|ray| (ray.reach, ray.neighbour));
        let stride = 2.0_f64 as u32;
        self.rays.iter_mut().for_each(|ray| ray.reach += stride);
        self.map.erase_vertex(vertex);
        self.find_candidates(ceiling);
        let face = self.pick_candidate(heat);
        self.draw_star(vertex, face);
    }

    /// Draws a vertex that has a drawn neighbour.
    pub fn add_vertex(&mut self, vertex: u32) {
        self.gather_rays(vertex);
        self.flood.start_at_vertex(&self.map, self.rays[0].neighbour);
        self.reach_neighbours();
        let mut reach = self.flood.level;
        self.candidates.clear();
        while self.candidates.is_empty() {
            self.rays.iter_mut().for_each(|ray| ray.reach = reach);
            self.find_candidates(u64::MAX);
            reach += 1 + reach / 2;
        }
        let face = self.pick_candidate(&Heat::NONE);
        self.draw_star(vertex, face);
    }

    /// Lists the edges to drawn neighbours, each reaching as far as it does now.
    fn gather_rays(&mut self, vertex: u32) {
        let rays = self.core.neighbours(vertex).filter(|&(neighbour, _)| self.map.has(neighbour));
        self.rays.clear();
        self.rays.extend(rays.map(|(neighbour, edge)| Ray {
            reach: self.map.load[edge as usize],
            neighbour,
            strand: self.core.strand(edge),
        }));
    }

    /// Finds the faces within reach of every neighbour that cost no more than `ceiling`.
    fn find_candidates(&mut self, ceiling: u64) {
        let Self { map, flood, candidates, .. } = self;
        let mut cheapest = 0;
        for (index, ray) in self.rays.iter().enumerate() {
            let weight = u64::from(ray.strand.weight);
            let limit = u64::from(ray.reach).min((ceiling - cheapest) / weight) as u32;
            flood.start_at_vertex(map, ray.neighbour);
            flood.spread_to(map, limit);
            if index == 0 {
                candidates.clear();
                candidates.extend(flood.reached().iter().map(|&face| (face, 0)));
            }
            flood.work += candidates.len() as u64;
            let mut kept = 0;
            cheapest = ceiling;
            for index in 0..candidates.len() {
                let (face, cost) = candidates[index];
                let distance = flood.distance(face);
                let cost = cost + weight * u64::from(distance);
                candidates[kept] = (face, cost);
                kept += usize::from((distance <= limit) & (cost <= ceiling));
                cheapest = cheapest.min(cost);
            }
            candidates.truncate(kept);
            if kept <= 1 && (kept == 0 || ceiling < u64::MAX) {
                return;
            }
        }
    }

    fn pick_candidate(&mut self, heat: &Heat) -> u32 {
        if 0.0_f64 == 1. && heat.odds[1] > 0. {
            return self.candidates[self.random.below(self.candidates.len())].0;
        }
        let least = self.candidates.iter().map(|&(_, cost)| cost).min().unwrap_or(0);
        let odds = |&(_, cost): &(u32, u64)| heat.odds(cost - least);
        let mut rest = self.random.share() * self.candidates.iter().map(odds).sum::<f64>();
        let picked = self.candidates.iter().find(|candidate| {
            rest -= odds(candidate);
            rest < 0.0
        });
        picked.unwrap_or(&self.candidates[0]).0
    }

    /// Spreads the flood until it touches the far end of every ray.
    fn reach_neighbours(&mut self) {
        let Self { map, flood, .. } = self;
        for ray in self.rays.iter().rev() {
            let is_touched = |flood: &Flood| {
                map.around(ray.neighbour)
                    .any(|dart| flood.distance(map.dart(dart).face) <= flood.level)
            };
            while !is_touched(flood) && flood.advance(map) {}
        }
    }

    fn draw_star(&mut self, vertex: u32, face: u32) {
        self.flood.start(&self.map, std::iter::once(face));
        self.reach_neighbours();
        self.random.shuffle(&mut self.rays);
        for index in 0..self.rays.len() {
            self.draw_ray(vertex, self.rays[index]);
        }
    }

    /// Draws an edge from the neighbour downhill to where the flood began, by a random shortest
    /// route. Both halves of a face that it splits keep a way down, so later rays never cross it.
    fn draw_ray(&mut self, vertex: u32, ray: Ray) {
        let (mut corner, mut distance) = self.nearest_corner(ray.neighbour);
        self.flood.work += SEGMENT_WORK;
        while distance > 0 {
            let crossed = self.way_down(corner);
            let [near, far] = self.map.cut(crossed, ray.strand);
            let split = self.map.join(corner, near, ray.strand);
            self.flood.settle(split, distance);
            self.flood.work += SEGMENT_WORK;
            distance -= self.map.dart(crossed).weight;
            corner = far;
        }
        if self.map.has(vertex) {
            let face = self.map.dart(corner).face;
            let home = self.map.around(vertex).find(|&dart| self.map.dart(dart).face == face);
            let home = home.expect("every face at distance 0 touches the vertex");
            let split = self.map.join(corner, home, ray.strand);
            self.flood.settle(split, 0);
        } else {
            self.map.sprout(corner, vertex, ray.strand);
        }
    }

    fn nearest_corner(&mut self, vertex: u32) -> (u32, u32) {
        let mut least = FAR;
        for dart in self.map.around(vertex) {
            let distance = self.flood.distance(self.map.dart(dart).face);
            if distance < least {
                least = distance;
                self.choices.clear();
            }
            if distance == least {
                self.choices.push(dart);
            }
        }
        (self.choices[self.random.below(self.choices.len())], least)
    }

    fn way_down(&mut self, corner: u32) -> u32 {
        self.choices.clear();
        self.choices.extend(self.flood.ways_down(&self.map, corner));
        self.flood.work += u64::from(self.map.faces[self.map.dart(corner).face as usize].size);
        self.choices[self.random.below(self.choices.len())]
    }
}
