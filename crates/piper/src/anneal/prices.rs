//! What it costs to stand on a cell: a price by its visits, plus two terms that cells learn, as in
//! negotiated-congestion routing (McMurchie and Ebeling, "PathFinder", 1995).
//!
//! Every visit pays the congestion term. It rises around conflicts and falls around empty cells,
//! and so spreads the walk evenly. The history term is paid only for sharing a cell with another
//! letter. It grows while a conflict lasts, and so keeps one cell from serving as two for good.

use super::board::Board;
use super::schedule::{MOST_VISITS, StagePrices, UNITS_PER_NAT};
use crate::shape::GridShape;
use uncross_base::random::Random;

/// The congestion of the padding around a small box, which no route can pay.
const IMPASSABLE: u16 = 1023;

// In nats per stage, and fitted together with the schedule.
const CONFLICT_PRESSURE: f32 = 0.15;
const VACANCY_PRESSURE: f32 = -0.25;
/// The shares that last from one stage to the next, and that flow to the four nearest cells.
const PRESSURE_KEPT: f32 = 0.981;
const HISTORY_KEPT: f32 = 0.54;
const PRESSURE_SHARED: f32 = 0.88;

/// Walks avoid the border, where they have fewer ways on, unless it is cheaper.
const BORDER_DISCOUNT: f32 = 0.46;
const MEAN_CONGESTION: f32 = 1.0;
const HIGHEST_CONGESTION: f32 = 4.0;

pub(super) struct Prices {
    /// By `8 * own + others`, as in `StagePrices`.
    pub table: [u8; 64],
    pub return_table: [u8; 64],
    /// By cell, in units.
    pub congestion: Vec<u16>,
    pub history: Vec<u16>,
    /// By cell, in nats.
    pressure: Vec<f32>,
    exact_history: Vec<f32>,
    /// By cell, the congestion term at mean pressure; infinite in the padding.
    usual: Vec<f32>,
    /// Room for the next pressures.
    spare: Vec<f32>,
}

impl Prices {
    pub fn new(board: &Board) -> Self {
        let (cells, GridShape { long, short }) = (board.visitors.len(), board.shape);
        let mut usual = vec![f32::INFINITY; cells];
        for (y, row) in usual.chunks_mut(board.stride).take(short).enumerate() {
            for (x, usual) in row[..long].iter_mut().enumerate() {
                let borders =
                    u8::from(x == 0 || x + 1 == long) + u8::from(y == 0 || y + 1 == short);
                *usual = MEAN_CONGESTION - BORDER_DISCOUNT * f32::from(borders);
            }
        }
        let (table, congestion, history) = ([0; 64], vec![IMPASSABLE; cells], vec![0; cells]);
        let [pressure, exact_history, spare] = std::array::from_fn(|_| vec![0.0; cells]);
        let return_table = table;
        Self { table, return_table, congestion, history, pressure, exact_history, usual, spare }
    }

    /// The price of one more visit to a slot.
    #[inline(always)]
    pub fn of(&self, board: &Board, cell: usize, slot: u16) -> i32 {
        let visits = |slot: usize| board.visits[slot][cell].min(MOST_VISITS);
        let (a, b) = (visits(0), visits(1));
        let entry = [8 * a + b, 8 * b + a, (a + b).min(MOST_VISITS)][usize::from(slot)];
        let history = self.history[cell] * u16::from(entry % 8 > 0);
        i32::from(self.table[usize::from(entry % 64)]) + i32::from(self.congestion[cell] + history)
    }

    /// Sets the prices for the next stage. Stages can be short, so the loops are kept plain enough
    /// for the compiler to vectorise.
    #[inline(always)]
    pub fn update(&mut self, board: &Board, stage: &StagePrices, random: &mut Random) {
        (self.table, self.return_table) = (stage.table, stage.return_table);
        self.diffuse(board.shape, board.stride);
        let visits = board.visits[0].iter().zip(&board.visits[1]);
        for ((pressure, (a, b)), usual) in self.pressure.iter_mut().zip(visits).zip(&self.usual) {
            let is_vacant = (a | b == 0) & usual.is_finite();
            *pressure += if is_vacant { VACANCY_PRESSURE * stage.pressure } else { 0.0 };
        }
        // The small constant keeps an old term from becoming a slow subnormal number.
        self.exact_history.iter_mut().for_each(|term| *term = *term * HISTORY_KEPT + 1e-9);
        for &cell in board.conflicts() {
            self.pressure[cell as usize] += CONFLICT_PRESSURE * stage.pressure;
            self.exact_history[cell as usize] += stage.history;
        }
        for (units, &term) in self.history.iter_mut().zip(&self.exact_history) {
            *units = rounded(term * UNITS_PER_NAT as f32);
        }
        self.set_congestion(sum(&self.pressure) / board.shape.area() as f32, random.bits() as u32);
    }

    /// Lets the pressure fade, and flow to the four nearest cells.
    #[inline(always)]
    fn diffuse(&mut self, GridShape { long, short }: GridShape, stride: usize) {
        let blend = |own: f32, around: f32| {
            PRESSURE_KEPT * (own + PRESSURE_SHARED * (around / 4.0 - own)) + 1e-9
        };
        let row = |y: usize| &self.pressure[y.min(short - 1) * stride..][..long];
        for (y, next) in self.spare.chunks_mut(stride).take(short).enumerate() {
            let (above, own, below) = (row(y.saturating_sub(1)), row(y), row(y + 1));
            let next = &mut next[..long];
            for x in 1..long - 1 {
                next[x] = blend(own[x], own[x - 1] + own[x + 1] + above[x] + below[x]);
            }
            for x in [0, long - 1] {
                let beside = own[x.saturating_sub(1)] + own[(x + 1).min(long - 1)];
                next[x] = blend(own[x], beside + above[x] + below[x]);
            }
        }
        std::mem::swap(&mut self.pressure, &mut self.spare);
    }

    /// Rounds at random, because the differences that matter are below one unit.
    #[inline(always)]
    fn set_congestion(&mut self, mean_pressure: f32, mut dither: u32) {
        let terms = self.pressure.iter().zip(&self.usual);
        for (units, (pressure, usual)) in self.congestion.iter_mut().zip(terms) {
            // Steps of the golden ratio spread evenly from -0.5 to 0.5.
            dither = dither.wrapping_add(0x9e37_79b9);
            let nudge = dither.cast_signed() as f32 / u32::MAX as f32;
            let nats = (usual + pressure - mean_pressure).clamp(0.0, HIGHEST_CONGESTION);
            let price = rounded((nats * UNITS_PER_NAT as f32 + nudge).max(0.0));
            *units = if usual.is_finite() { price } else { IMPASSABLE };
        }
    }
}

/// Added to 2²³, a small positive number is rounded into the last bits. `as` would not vectorise.
#[inline(always)]
fn rounded(value: f32) -> u16 {
    (value + 8_388_608.0).to_bits() as u16
}

/// In 16 lanes on every processor, so that all round alike.
#[inline(always)]
fn sum(values: &[f32]) -> f32 {
    let (blocks, rest) = values.as_chunks::<16>();
    let mut lanes = [0.0; 16];
    for block in blocks {
        lanes.iter_mut().zip(block).for_each(|(lane, value)| *lane += value);
    }
    lanes.iter().chain(rest).sum()
}
