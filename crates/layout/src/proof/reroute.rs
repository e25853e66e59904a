//! Turns a subdivision into a cheaper one nearby, at given prices for the pairs of edges.
//!
//! A move takes out one branch vertex with its paths, the *legs*, and puts it where new legs cost
//! least. Legs share an end, so they cost nothing with each other, and each is a shortest path in
//! which an edge weighs its prices with the paths that the leg must not meet. All legs are found at
//! once, one in each lane of a vector. What is left of a K3,3 is three paths between two vertices,
//! and a leg may end anywhere on its own. What is left of a K5 is a K4, and so is a K3,3 that lacks
//! a path, which is how a K3,3 becomes a K5.

use fearless_simd::{Level, dispatch, f32x4, f32x16, prelude::*};

use super::piece::{Dart, Piece, edge_of};
use super::subdivision::{Subdivision, pair_count};
use uncross_base::random::Random;

const LANES: usize = 16;
const FAR: f32 = 1e9;
/// One in so many moves of a K3,3 tries to make a K5 of it.
const K33_MOVES_PER_K5: usize = 16;
/// Distances that have not settled after so many sweeps are still good enough to steer by.
const MOST_SWEEPS: usize = 6;

/// The price of each edge with each other, as a square.
pub(super) struct Prices {
    rows: Vec<f32>,
    stride: usize,
    edge_count: usize,
}

impl Prices {
    pub fn new(edge_count: usize) -> Self {
        let stride = edge_count.next_multiple_of(LANES);
        Self { rows: vec![0.0; stride * edge_count], stride, edge_count }
    }

    /// From the price of each pair, raised by `toll`.
    pub fn set(&mut self, of_pairs: &[f32], toll: f32) {
        for edge in 1..self.edge_count {
            for (other, price) in of_pairs[pair_count(edge)..][..edge].iter().enumerate() {
                self.rows[edge * self.stride + other] = price + toll;
                self.rows[other * self.stride + edge] = price + toll;
            }
        }
    }

    #[inline(always)]
    fn row(&self, dart: Dart) -> &[f32] {
        &self.rows[edge_of(dart) * self.stride..][..self.stride]
    }

    /// Sets each edge's sum of prices with the edges of a path.
    #[inline(always)]
    fn sum<S: Simd>(&self, simd: S, path: &[Dart], sums: &mut [f32]) {
        for (block, sums) in sums.chunks_exact_mut(LANES).enumerate() {
            let mut sum = f32x16::splat(simd, 0.0);
            for &dart in path {
                let start = edge_of(dart) * self.stride + block * LANES;
                sum += f32x16::from_slice(simd, &self.rows[start..start + LANES]);
            }
            sum.store_slice(sums);
        }
    }
}

pub(super) struct Router<'a> {
    piece: &'a Piece,
    prices: &'a Prices,
    /// The paths that stay, and for each the sum of its rows of prices.
    kept: [Vec<Dart>; 6],
    sums: [Vec<f32>; 6],
    legs: [Vec<Dart>; 4],
    /// For each edge and each vertex, a value for each leg.
    weights: Vec<[f32; 4]>,
    distances: Vec<[f32; 4]>,
    is_free: Vec<bool>,
    free_edges: Vec<[u16; 3]>,
    /// Edges looked at.
    pub work: u64,
}

impl<'a> Router<'a> {
    pub fn new(piece: &'a Piece, prices: &'a Prices) -> Self {
        Self {
            piece,
            prices,
            kept: Default::default(),
            sums: std::array::from_fn(|_| vec![0.0; prices.stride]),
            legs: Default::default(),
            weights: vec![[0.0; 4]; piece.edges.len()],
            distances: vec![[0.0; 4]; piece.vertex_count],
            is_free: vec![true; piece.vertex_count],
            free_edges: vec![[0; 3]; piece.edges.len()],
            work: 0,
        }
    }

    /// Makes a move, and gives the cost of the subdivision that it leaves in `new`. With
    /// `must_differ`, one edge of the old legs is barred.
    pub fn step(
        &mut self,
        old: &Subdivision,
        must_differ: bool,
        random: &mut Random,
        new: &mut Subdivision,
    ) -> Option<f32> {
        new.clear();
        dispatch!(Level::new(), simd => {
            if old.is_k5() || random.below(K33_MOVES_PER_K5) == 0 {
                self.complete_k4(simd, old, must_differ, random, new)
            } else {
                self.complete_k23(simd, old, must_differ, random, new)
            }
        })
    }

    /// The edge at a random place on the paths from one branch vertex to some others.
    fn on_legs(
        &mut self,
        old: &Subdivision,
        from: usize,
        to: &[usize],
        random: &mut Random,
    ) -> usize {
        let darts = &mut self.legs[0];
        darts.clear();
        to.iter().for_each(|&to| old.follow(from, to, darts));
        edge_of(darts[random.below(darts.len())])
    }

    /// `kept[j]` and `kept[3 + j]` lead from the two poles to where leg `j` ends.
    #[inline(always)]
    fn complete_k23<S: Simd>(
        &mut self,
        simd: S,
        old: &Subdivision,
        must_differ: bool,
        random: &mut Random,
        new: &mut Subdivision,
    ) -> Option<f32> {
        let (piece, moved) = (self.piece, random.below(6));
        let (side, across) = (moved / 3 * 3, 3 - moved / 3 * 3);
        for (index, path) in self.kept.iter_mut().enumerate() {
            path.clear();
            old.follow(side + (moved + 1 + index / 3) % 3, across + index % 3, path);
        }
        self.clear_space(simd);
        let [a, b, c, d, e, f] = self.sums.each_ref().map(|sums| &sums[..self.weights.len()]);
        for (edge, weights) in self.weights.iter_mut().enumerate() {
            let (x, y, z) = (a[edge] + d[edge], b[edge] + e[edge], c[edge] + f[edge]);
            *weights = [y + z, x + z, x + y, FAR];
        }
        if must_differ {
            let barred = self.on_legs(old, moved, &[across, across + 1, across + 2], random);
            self.weights[barred] = [FAR; 4];
        }
        // An end that slides towards one pole hands the edges that it passes to the other pole.
        for index in 0..6 {
            let (leg, own, other) = (index % 3, index / 3 * 3, 3 - index / 3 * 3);
            let mut change = 0.0;
            for &dart in self.kept[index].iter().rev() {
                self.distances[piece.head(dart)][leg] = change;
                for rest in [(leg + 1) % 3, (leg + 2) % 3] {
                    change += self.sums[own + rest][edge_of(dart)]
                        - self.sums[other + rest][edge_of(dart)];
                }
            }
        }
        self.spread(simd);
        let centre = self.cheapest(3, |_| true)?;
        for leg in 0..3 {
            self.trace(leg, centre)?;
        }
        self.untangle_legs()?;
        let mut cost = 0.0;
        for (leg, path) in self.legs[..3].iter().enumerate() {
            cost += path.iter().map(|&dart| self.weights[edge_of(dart)][leg]).sum::<f32>();
            new.push(path);
            let end = piece.head(*path.last()?);
            let [one, other] = self.kept.get_disjoint_mut([leg, 3 + leg]).ok()?;
            let is_on_one = one.iter().any(|&dart| piece.head(dart) == end);
            let (from, to) = if is_on_one { (one, other) } else { (other, one) };
            while let Some(dart) = from.pop_if(|dart| piece.head(*dart) != end) {
                to.push(dart ^ 1);
            }
        }
        self.kept.iter().for_each(|path| new.push(path));
        Some(cost + self.cost_of_kept(&[[0, 4], [0, 5], [1, 3], [1, 5], [2, 3], [2, 4]]))
    }

    /// `kept` joins the corners 01, 02, 03, 12, 13 and 23, and leg `j` ends at corner `j`.
    #[inline(always)]
    fn complete_k4<S: Simd>(
        &mut self,
        simd: S,
        old: &Subdivision,
        must_differ: bool,
        random: &mut Random,
        new: &mut Subdivision,
    ) -> Option<f32> {
        let (piece, moved, opposite) =
            (self.piece, random.below(if old.is_k5() { 5 } else { 3 }), 3 + random.below(3));
        let corners = match old.is_k5() {
            true => [1, 2, 3, 4].map(|turn| (moved + turn) % 5),
            false => {
                [(moved + 1) % 3, (moved + 2) % 3, 3 + (opposite + 1) % 3, 3 + (opposite + 2) % 3]
            }
        };
        for (path, ends) in
            self.kept.iter_mut().zip([[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]])
        {
            let [from, to] = ends.map(|end| corners[end]);
            path.clear();
            if old.is_k5() || from / 3 != to / 3 {
                old.follow(from, to, path);
            } else {
                let between = if from < 3 { opposite } else { moved };
                old.follow(from, between, path);
                old.follow(between, to, path);
            }
        }
        let ends = [self.kept[0][0], self.kept[3][0], self.kept[5][0], self.kept[5].last()? ^ 1];
        let ends = ends.map(|dart| piece.tail(dart));
        let has_room = |vertex: usize| piece.leaving(vertex).len() >= 4;
        if !ends.into_iter().all(has_room) {
            return None;
        }
        self.clear_space(simd);
        let [a, b, c, d, e, f] = self.sums.each_ref().map(|sums| &sums[..self.weights.len()]);
        for (edge, weights) in self.weights.iter_mut().enumerate() {
            let [a, b, c, d, e, f] = [a[edge], b[edge], c[edge], d[edge], e[edge], f[edge]];
            *weights = [d + e + f, b + c + f, a + c + e, a + b + d];
        }
        if must_differ && old.is_k5() {
            let barred = self.on_legs(old, moved, &corners, random);
            self.weights[barred] = [FAR; 4];
        }
        let (mut centre, mut cost, first) = (None, 0.0, random.below(4));
        // Legs are laid one by one, and the distances are found anew when one is in another's way.
        for leg in (first..first + 4).map(|leg| leg % 4) {
            if centre.and_then(|centre| self.trace(leg, centre)).is_none() {
                self.distances.fill([FAR; 4]);
                (0..4).for_each(|leg| self.distances[ends[leg]][leg] = 0.0);
                self.spread(simd);
                centre = centre.or_else(|| self.cheapest(4, has_room));
                self.trace(leg, centre?)?;
            }
            for &dart in &self.legs[leg] {
                cost += self.weights[edge_of(dart)][leg];
                self.is_free[piece.head(dart)] = false;
            }
            self.legs[leg][1..]
                .iter()
                .for_each(|&dart| self.distances[piece.tail(dart)] = [FAR; 4]);
        }
        self.legs.iter().chain(&self.kept).for_each(|path| new.push(path));
        Some(cost + self.cost_of_kept(&[[0, 5], [1, 4], [2, 3]]))
    }

    /// Frees all vertices but those of the kept paths, and sums the prices with each of these.
    #[inline(always)]
    fn clear_space<S: Simd>(&mut self, simd: S) {
        self.is_free.fill(true);
        self.distances.fill([FAR; 4]);
        for (path, sums) in self.kept.iter().zip(&mut self.sums) {
            self.prices.sum(simd, path, sums);
            self.is_free[self.piece.tail(path[0])] = false;
            path.iter().for_each(|&dart| self.is_free[self.piece.head(dart)] = false);
        }
        self.work += 5 * self.weights.len() as u64 + 300;
    }

    /// Finds the distances of the free vertices from those that have one, by Bellman and Ford's
    /// method. The order of the edges lets a few sweeps to and fro suffice.
    #[inline(always)]
    fn spread<S: Simd>(&mut self, simd: S) {
        let Self { piece, weights, distances, is_free, free_edges, .. } = self;
        let load = |values: [f32; 4]| f32x4::load_array(simd, values);
        let mut count = 0;
        for (edge, &[from, to]) in piece.edges.iter().enumerate() {
            free_edges[count] = [from as u16, to as u16, edge as u16];
            count += usize::from(is_free[from as usize] & is_free[to as usize]);
        }
        // Edges that lead to a free vertex from a kept path need only be followed once.
        for (edge, &[from, to]) in piece.edges.iter().enumerate() {
            let (from, to) = (from as usize, to as usize);
            let (near, far) = if is_free[to] { (from, to) } else { (to, from) };
            let toll = if is_free[far] { 0.0 } else { FAR * 4.0 };
            let by_edge = load(distances[near]) + load(weights[edge]) + toll;
            distances[far] = load(distances[far]).min(by_edge).to_array();
        }
        let free_edges = &mut free_edges[..count];
        for _ in 0..MOST_SWEEPS {
            free_edges.reverse();
            let mut gain = f32x4::splat(simd, 0.0);
            for &[from, to, edge] in &*free_edges {
                let (from, to, weight) =
                    (usize::from(from), usize::from(to), load(weights[usize::from(edge)]));
                let (here, there) = (load(distances[from]), load(distances[to]));
                let (new_here, new_there) = (here.min(there + weight), there.min(here + weight));
                gain = gain.max((here - new_here) + (there - new_there));
                (distances[from], distances[to]) = (new_here.to_array(), new_there.to_array());
            }
            self.work += count as u64;
            if !gain.simd_gt(0.01).any_true() {
                break;
            }
        }
    }

    /// The free vertex where so many legs cost least.
    #[inline(always)]
    fn cheapest(&self, legs: usize, suits: impl Fn(usize) -> bool) -> Option<usize> {
        let (mut best, mut least) = (usize::MAX, FAR / 2.0);
        for (vertex, distances) in self.distances.iter().enumerate() {
            let sum: f32 = distances[..legs].iter().sum();
            let sum = if self.is_free[vertex] && suits(vertex) { sum } else { FAR };
            (best, least) = if sum < least { (vertex, sum) } else { (best, least) };
        }
        (best != usize::MAX).then_some(best)
    }

    /// Lays a leg downhill from the centre to a vertex that is not free.
    #[inline(always)]
    fn trace(&mut self, leg: usize, centre: usize) -> Option<()> {
        self.legs[leg].clear();
        let mut here = centre;
        while self.is_free[here] {
            let (mut best, mut least) = (0, FAR);
            for dart in self.piece.leaving(here) {
                let sum =
                    self.distances[self.piece.head(dart)][leg] + self.weights[edge_of(dart)][leg];
                (best, least) = if sum < least { (dart, sum) } else { (best, least) };
            }
            let next = self.piece.head(best);
            if least > FAR / 2.0 || self.distances[next][leg] >= self.distances[here][leg] {
                return None;
            }
            self.legs[leg].push(best);
            here = next;
        }
        Some(())
    }

    /// Where three legs meet again after the centre, moves the centre there.
    fn untangle_legs(&mut self) -> Option<()> {
        let (piece, [first, second, third, _]) = (self.piece, &mut self.legs);
        // The last place on one leg that is also on another, and where it is on that.
        let meeting = |one: &[Dart], other: &[Dart]| {
            let on_other =
                |dart: Dart| other.iter().position(|&it| piece.tail(it) == piece.tail(dart));
            one.iter().enumerate().rev().find_map(|(at, &dart)| Some((at, on_other(dart)?)))
        };
        let (on_second, on_first) = meeting(second, first)?;
        first.drain(..on_first);
        second.drain(..on_second);
        let ((at, on_host), host, guest) = match (meeting(third, first), meeting(third, second)) {
            (one, other) if one >= other => (one?, first, second),
            (_, other) => (other?, second, first),
        };
        third.drain(..at);
        host.drain(..on_host).for_each(|dart| guest.insert(0, dart ^ 1));
        Some(())
    }

    fn cost_of_kept(&self, apart: &[[usize; 2]]) -> f32 {
        let mut cost = 0.0;
        for &[one, other] in apart {
            for &dart in &self.kept[one] {
                let row = self.prices.row(dart);
                cost += self.kept[other].iter().map(|&it| row[edge_of(it)]).sum::<f32>();
            }
        }
        cost
    }
}
