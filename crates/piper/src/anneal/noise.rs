//! The random surcharges that turn a cheapest route into a sample of cheap routes.

use std::sync::LazyLock;

use super::board::{CELL_BITS, CELLS};
use super::schedule::in_units;
use super::stretch::LONGEST;
use uncross_base::random::Random;

/// By step of a stretch and cell of its window, a price that is shifted like a score.
pub(super) type Noise = &'static [[u16; CELLS]];

/// Small enough for the first-level cache.
const OFFSETS: usize = 4096;

/// The largest discount, in nats. Every price is raised by it, to stay positive.
const LARGEST_DISCOUNT: f64 = 5.0;

/// With Gumbel noise, the cheapest of single cells would be an exact Gibbs sample. For whole
/// routes, tuning favoured a wider body with the same tail, by this much.
const WIDENING: f64 = 1.01;

static TABLE: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let quantile = |rank: usize| {
        let share = (rank as f64 + 0.5) / OFFSETS as f64;
        let (gumbel, tail) = (-libm::log(-libm::log(share)), -libm::log(1.0 - share));
        in_units(LARGEST_DISCOUNT - gumbel - WIDENING * (gumbel - tail)) << CELL_BITS
    };
    let mut table: Vec<u16> = (0..OFFSETS).map(quantile).collect();
    Random::new(0, 0).shuffle(&mut table);
    table.extend_from_within(..LONGEST * CELLS);
    table
});

#[inline(always)]
pub(super) fn draw(random: &mut Random) -> Noise {
    TABLE[random.below(OFFSETS)..].as_chunks().0
}
