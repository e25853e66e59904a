//! Finds the cheapest way to spell a stretch between its anchors (Viterbi's algorithm), on all
//! 64 cells of the window at once. The arithmetic is in integers, so every processor agrees.
//!
//! A score falls from `u16::MAX` as prices are paid. Its low six bits name the cell that it came
//! from, so one maximum finds both the best neighbour and the way back. Below 64 it is unreachable.

use fearless_simd::{prelude::*, u8x64, u16x8, u16x32};

use super::board::{Board, CELL_BITS, CELLS, LANES, WINDOW};
use super::noise::Noise;
use super::prices::Prices;
use super::schedule::MOST_VISITS;
use super::stretch::{Stretch, WindowSlot};

const CELL_MASK: u16 = CELLS as u16 - 1;

const CELL_NUMBERS: [u16; CELLS] = {
    let (mut numbers, mut cell) = ([0; CELLS], 0);
    while cell < CELLS {
        numbers[cell] = cell as u16;
        cell += 1;
    }
    numbers
};

/// One value per cell of the window: the upper four rows, then the lower four.
type WindowValues<S> = [u16x32<S>; 2];

/// What the cells of a window charge once a stretch has left it.
pub(super) struct WindowPrices<S: Simd> {
    /// By slot.
    letters: [WindowValues<S>; 2],
    /// For the letters of the two slots, and for any other.
    costs: [WindowValues<S>; 3],
    /// Scrambles the cell numbers, or ties would always pull the walk the same way.
    salt: u16,
}

impl<S: Simd> WindowPrices<S> {
    /// Agrees with `Prices::of`, but for the surcharge on a return.
    #[inline(always)]
    pub fn new(
        simd: S,
        board: &Board,
        prices: &Prices,
        stretch: &Stretch,
        copies: u16,
        salt: u16,
    ) -> Self {
        let loader = WindowLoader { simd, corner: stretch.cell(board, 0), stride: board.stride };
        let numbers = window_values(simd, &CELL_NUMBERS);
        let mut visits = [loader.load(&board.visits[0]), loader.load(&board.visits[1])];
        for &slot in stretch.slots() {
            for half in 0..2 {
                for (counts, offset) in visits.iter_mut().zip([0, CELLS as u16]) {
                    let here = (numbers[half] + offset).simd_eq(slot);
                    counts[half] = here.select(counts[half] - copies, counts[half]);
                }
            }
        }
        let (congestion, history) = (loader.load(&prices.congestion), loader.load(&prices.history));
        let table = u8x64::from_slice(simd, &prices.table);
        let return_table = u8x64::from_slice(simd, &prices.return_table);
        let zero = u16x32::splat(simd, 0);
        let mut costs = [[zero; 2]; 3];
        for half in 0..2 {
            let (a, b) = (visits[0][half].min(MOST_VISITS), visits[1][half].min(MOST_VISITS));
            let both = (a + b).min(MOST_VISITS);
            let cases = [(return_table, a, b), (return_table, b, a), (table, zero, both)];
            for (cost, (table, own, others)) in costs.iter_mut().zip(cases) {
                let entry = table.swizzle_dyn(((own << 3) | others).bitcast::<u8x64<S>>());
                let history = others.simd_eq(0).select(zero, history[half]);
                let price = (entry.bitcast::<u16x32<S>>() & 0xff) + congestion[half] + history;
                let origin = numbers[half] ^ (salt ^ CELL_MASK);
                cost[half] = (price.min(u16::MAX >> CELL_BITS) << CELL_BITS) | origin;
            }
        }
        let letters = [loader.load(&board.letters[0]), loader.load(&board.letters[1])];
        Self { letters, costs, salt }
    }

    #[inline(always)]
    fn cost(&self, letter: u16, half: usize) -> u16x32<S> {
        let (letters, costs) = (&self.letters, &self.costs);
        let second = letters[1][half].simd_eq(letter).select(costs[1][half], costs[2][half]);
        letters[0][half].simd_eq(letter).select(costs[0][half], second)
    }
}

#[repr(align(64))]
pub(super) struct Router {
    /// By step and cell, the best score of that step among the cell's neighbours.
    best_beside: [[u16; CELLS]; LANES],
    pub path: [WindowSlot; LANES],
}

impl Router {
    pub fn new() -> Self {
        Self { best_beside: [[0; CELLS]; LANES], path: [0; LANES] }
    }

    /// Fills `path`, and gives one bit for each step that it moves or that has overflowed.
    #[inline(always)]
    pub fn route<S: Simd>(
        &mut self,
        simd: S,
        window: &WindowPrices<S>,
        stretch: &Stretch,
        text: &[u16],
        noise: Noise,
    ) -> u32 {
        let [before, after] = stretch.anchors(text.len());
        let letters = &text[stretch.steps.clone()];
        let mut scores = [u16x32::splat(simd, u16::MAX); 2];
        if let Some(slot) = before {
            for (score, numbers) in scores.iter_mut().zip(window_values(simd, &CELL_NUMBERS)) {
                *score = numbers.simd_eq(slot & CELL_MASK).select(*score, u16x32::splat(simd, 0));
            }
            scores = best_of_neighbours(simd, scores);
        }
        for ((&letter, noise), best) in letters.iter().zip(noise).zip(&mut self.best_beside) {
            let noise = window_values(simd, noise);
            for half in 0..2 {
                let cost = window.cost(letter, half).saturating_add(noise[half]);
                scores[half] = (scores[half] | CELL_MASK).saturating_sub(cost);
            }
            scores = best_of_neighbours(simd, scores);
            scores[0].store_slice(&mut best[..LANES]);
            scores[1].store_slice(&mut best[LANES..]);
        }
        let last = &self.best_beside[letters.len() - 1];
        let score = match after {
            Some(slot) => last[usize::from(slot & CELL_MASK)],
            None => last.iter().copied().fold(0, u16::max),
        };
        if score <= CELL_MASK { 0 } else { self.trace_back(score, window.salt, stretch.slots()) }
    }

    #[inline(always)]
    fn trace_back(&mut self, mut score: u16, salt: u16, old_path: &[WindowSlot]) -> u32 {
        let mut moved = 0;
        for (index, &old) in old_path.iter().enumerate().rev() {
            let cell = (score ^ salt) & CELL_MASK;
            self.path[index % LANES] = cell;
            // The overflow slot keeps its higher bit here, so its step is always tried again.
            moved = 2 * moved + u32::from(cell != old & !(CELLS as u16));
            score = self.best_beside[index.wrapping_sub(1) % LANES][usize::from(cell)];
        }
        moved
    }
}

/// For each cell, the highest of the eight values around it.
#[inline(always)]
fn best_of_neighbours<S: Simd>(simd: S, [upper, lower]: WindowValues<S>) -> WindowValues<S> {
    let zero = u16x32::splat(simd, 0);
    let beside = [
        upper.slide_within_blocks::<1>(zero).max(zero.slide_within_blocks::<7>(upper)),
        lower.slide_within_blocks::<1>(zero).max(zero.slide_within_blocks::<7>(lower)),
    ];
    let (upper, lower) = (upper.max(beside[0]), lower.max(beside[1]));
    [
        beside[0].max(zero.slide::<24>(upper)).max(upper.slide::<8>(lower)),
        beside[1].max(upper.slide::<24>(lower)).max(lower.slide::<8>(zero)),
    ]
}

#[inline(always)]
fn window_values<S: Simd>(simd: S, values: &[u16; CELLS]) -> WindowValues<S> {
    [u16x32::from_slice(simd, &values[..LANES]), u16x32::from_slice(simd, &values[LANES..])]
}

/// Cuts a window out of arrays that cover the board.
struct WindowLoader<S> {
    simd: S,
    corner: usize,
    stride: usize,
}

impl<S: Simd> WindowLoader<S> {
    #[inline(always)]
    fn load(&self, values: &[u16]) -> WindowValues<S> {
        [self.four(values, 0), self.four(values, 4)]
    }

    #[inline(always)]
    fn four(&self, values: &[u16], y: usize) -> u16x32<S> {
        let upper = self.one(values, y).combine(self.one(values, y + 1));
        upper.combine(self.one(values, y + 2).combine(self.one(values, y + 3)))
    }

    #[inline(always)]
    fn one(&self, values: &[u16], y: usize) -> u16x8<S> {
        u16x8::from_slice(self.simd, &values[self.corner + y * self.stride..][..WINDOW])
    }
}
