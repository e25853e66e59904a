//! The linear programme over a pool of subdivisions: the most weight that loads no pair above 1.
//!
//! It is solved by the exponential method of multipliers. A pair's price is its multiplier times
//! `exp(stiffness * (load - 1))`, and a subdivision costs the sum of its pairs' prices. A sweep
//! changes each weight in turn until its subdivision costs exactly 1, or the weight is 0, which
//! scales all its prices by one factor. Between sweeps, the multipliers move towards the prices.

use std::collections::HashSet;

use super::subdivision::{Pair, Subdivision};
use uncross_base::random::Random;

/// The logarithms of a multiplier at first and at least, and the limits of that of a price.
const MULTIPLIER: (f32, f32) = (-5.0, -7.0);
const PRICE: (f32, f32) = (-25.0, 10.0);
/// The share of the way to the prices that the multipliers move in a round.
const PULL: f32 = 0.2;
/// A subdivision leaves the pool when it has had no weight for more sweeps than this.
const MOST_IDLE: u32 = 2;
/// After the first pass, which takes off what is too much, the others fill the room that is left.
const REPAIR_PASSES: usize = 4;

/// A value for each pair. Its size spares the inner loops their checks of the index.
type Table = Box<[f32; 1 << Pair::BITS]>;

fn table() -> Table {
    vec![0.0; 1 << Pair::BITS].try_into().expect("the lengths agree")
}

pub(super) struct Column {
    pub subdivision: Subdivision,
    pairs: Vec<Pair>,
    weight: f32,
    key: u64,
    /// For how many sweeps it has had no weight.
    idle: u32,
}

pub(super) struct Packing {
    pub columns: Vec<Column>,
    /// Those of the pool.
    pub keys: HashSet<u64>,
    prices: Table,
    loads: Table,
    /// Their logarithms.
    multipliers: Vec<f32>,
    stiffness: f32,
    /// Pairs looked at.
    pub work: u64,
}

impl Packing {
    pub fn new(pair_count: usize) -> Self {
        let multipliers = vec![MULTIPLIER.0; pair_count];
        let (columns, keys) = Default::default();
        Self {
            columns,
            keys,
            prices: table(),
            loads: table(),
            multipliers,
            stiffness: 1.0,
            work: 0,
        }
    }

    pub fn prices(&self) -> &[f32] {
        &self.prices[..self.multipliers.len()]
    }

    /// Takes a subdivision in, if it is new and costs less than 1.
    pub fn offer(&mut self, subdivision: Subdivision) {
        let key = subdivision.key();
        if !self.keys.contains(&key) {
            let mut column =
                Column { pairs: subdivision.pairs(), subdivision, weight: 0.0, key, idle: 0 };
            self.work += 5 * column.pairs.len() as u64;
            balance(&mut column, &mut self.prices, self.stiffness);
            if column.weight > 0.0 {
                self.keys.insert(column.key);
                self.columns.push(column);
            }
        }
    }

    /// Balances every weight once, and drops the subdivisions that have long had none.
    pub fn sweep(&mut self, random: &mut Random) {
        random.shuffle(&mut self.columns);
        for column in &mut self.columns {
            balance(column, &mut self.prices, self.stiffness);
            self.work += (column.pairs.len() as u64 + 40) * (1 + u64::from(column.idle == 0));
        }
        for column in self.columns.extract_if(.., |column| column.idle > MOST_IDLE) {
            self.keys.remove(&column.key);
        }
    }

    /// Moves the multipliers towards the prices, and sets the prices anew.
    pub fn reprice(&mut self, stiffness: f32) {
        self.count_loads();
        for ((multiplier, load), price) in
            self.multipliers.iter_mut().zip(&*self.loads).zip(&mut *self.prices)
        {
            *multiplier =
                (*multiplier + PULL * self.stiffness * (load - 1.0)).clamp(MULTIPLIER.1, 0.0);
            *price = libm::expf((*multiplier + stiffness * (load - 1.0)).clamp(PRICE.0, PRICE.1));
        }
        self.stiffness = stiffness;
        self.work += 8 * self.multipliers.len() as u64;
    }

    fn count_loads(&mut self) {
        self.loads[..self.multipliers.len()].fill(0.0);
        for column in self.columns.iter().filter(|column| column.weight > 0.0) {
            column.pairs.iter().for_each(|&pair| self.loads[usize::from(pair)] += column.weight);
            self.work += column.pairs.len() as u64;
        }
    }

    /// Weights near the present ones that load no pair above 1.
    pub fn feasible_weights(&mut self) -> Vec<f32> {
        self.count_loads();
        let mut weights = Vec::from_iter(self.columns.iter().map(|column| column.weight));
        let fullest = |loads: &Table, column: &Column| {
            column.pairs.iter().map(|&pair| loads[usize::from(pair)]).fold(0.0, f32::max)
        };
        for pass in 0..REPAIR_PASSES {
            for (column, weight) in self.columns.iter().zip(&mut weights) {
                let load = fullest(&self.loads, column);
                let change = if pass == 0 {
                    *weight / load.max(1.0) - *weight
                } else {
                    (1.0 - load).max(-*weight)
                };
                *weight += change;
                column.pairs.iter().for_each(|&pair| self.loads[usize::from(pair)] += change);
                self.work += 3 * column.pairs.len() as u64;
            }
        }
        weights
    }
}

/// Changes a subdivision's weight so that it costs 1, as far as the weight stays at 0 or above.
#[inline]
fn balance(column: &mut Column, prices: &mut Table, stiffness: f32) {
    let (fours, rest) = column.pairs.as_chunks::<4>();
    let mut sums = [0.0; 4];
    for four in fours {
        for lane in 0..4 {
            sums[lane] += prices[usize::from(four[lane])];
        }
    }
    let cost =
        sums.iter().sum::<f32>() + rest.iter().map(|&pair| prices[usize::from(pair)]).sum::<f32>();
    if column.weight > 0.0 || cost < 1.0 {
        let change = (-libm::logf(cost.max(0.05)) / stiffness).max(-column.weight);
        let factor = libm::expf(stiffness * change);
        column.pairs.iter().for_each(|&pair| prices[usize::from(pair)] *= factor);
        column.weight += change;
    }
    column.idle = if column.weight > 0.0 { 0 } else { column.idle + 1 };
}
