//! How prices change in the course of an anneal.
//!
//! Prices are in nats: one nat makes a choice about e times rarer. The temperature never changes;
//! conflicts get dearer instead. An evolution strategy fitted these numbers to close tight boxes
//! for English texts of 90 to 3,800 letters.
//!
//! In the endgame the prices of visits stand still, while cells learn fast. That drives the last
//! conflicts from place to place until they find room.

use std::sync::LazyLock;

/// More visits than this are priced the same.
pub(super) const MOST_VISITS: u16 = 7;
/// Prices are whole units. Finer ones would overflow the ten bits of a route's score.
pub(super) const UNITS_PER_NAT: f64 = 6.0;

/// Added to every price, so that none is negative.
const BASE_PRICE: f64 = 0.5;

/// What holds at one moment. `own` counts the visits to a cell by the letter that enters it, and
/// `others` those by other letters.
struct ControlPoint {
    /// To take an empty cell.
    open: f64,
    /// To join one's own letter: divided by `own`.
    join: f64,
    /// To enter a cell of other letters: constant, and times ln(others).
    clash: [f64; 2],
    /// To join one's own letter in a conflict: constant, times ln(1 + others / own), over `own`.
    mix: [f64; 3],
    /// What a cell adds to its history for each stage that it ends in conflict.
    history: f64,
    /// How strongly conflicts and empty cells change the congestion term.
    pressure: f64,
    /// How long the prices hold: this much work for each conflict.
    work_per_conflict: f64,
}

/// The start, the middle, the end, and the endgame.
#[rustfmt::skip]
const CONTROL_POINTS: [ControlPoint; 4] = [
    ControlPoint {
        open: 4.77, join: 0.82, clash: [5.58, 2.47], mix: [1.84, -0.76, 1.19],
        history: 0.43, pressure: 1.11, work_per_conflict: 110.0,
    },
    ControlPoint {
        open: 5.58, join: 0.78, clash: [9.42, 5.34], mix: [1.36, 3.65, -0.98],
        history: 0.63, pressure: 0.76, work_per_conflict: 100.0,
    },
    ControlPoint {
        open: 3.67, join: 1.36, clash: [12.11, 4.35], mix: [3.35, 2.5, -1.74],
        history: 0.047, pressure: 2.83, work_per_conflict: 1290.0,
    },
    ControlPoint {
        open: 3.76, join: 0.49, clash: [13.3, 2.92], mix: [2.62, -1.15, -2.72],
        history: 0.67, pressure: 1.43, work_per_conflict: 30.0,
    },
];

/// What the router adds, to an empty cell and to a shared one, for the letter that last left it.
/// Fewer routes then come out as they were, and boxes are 1.4% smaller.
const RETURN_TO_EMPTY: f64 = 1.2;
const RETURN_TO_SHARED: f64 = 4.11;

/// The progress at which the middle control point holds.
const MIDDLE: f64 = 0.63;

static TABLES: LazyLock<[[f64; 64]; 4]> =
    LazyLock::new(|| CONTROL_POINTS.each_ref().map(ControlPoint::table));

impl ControlPoint {
    fn table(&self) -> [f64; 64] {
        let row = usize::from(MOST_VISITS) + 1;
        std::array::from_fn(|entry| self.price((entry / row) as f64, (entry % row) as f64))
    }

    fn price(&self, own: f64, others: f64) -> f64 {
        match (own > 0.0, others > 0.0) {
            (false, false) => self.open,
            (true, false) => self.join / own,
            (false, true) => self.clash[0] + self.clash[1] * libm::log(others),
            (true, true) => {
                self.mix[0] + self.mix[1] * libm::log(1.0 + others / own) + self.mix[2] / own
            }
        }
    }
}

pub(super) struct StagePrices {
    /// Prices by `8 * own + others`.
    pub table: [u8; 64],
    /// The same for a letter that a slot of the cell holds, or held last.
    pub return_table: [u8; 64],
    pub history: f32,
    pub pressure: f32,
    pub work_per_conflict: u64,
}

impl StagePrices {
    /// `progress` runs from 0 to 1, and on into the endgame.
    pub fn at(progress: f64) -> Self {
        let (from, share) = match progress {
            ..MIDDLE => (0, progress / MIDDLE),
            ..1.0 => (1, (progress - MIDDLE) / (1.0 - MIDDLE)),
            _ => (2, 1.0),
        };
        let blend = |a: f64, b: f64| a + (b - a) * share;
        let price = |entry: usize| blend(TABLES[from][entry], TABLES[from + 1][entry]);
        let (earlier, later) = (&CONTROL_POINTS[from], &CONTROL_POINTS[from + 1]);
        let units = |nats: f64| in_units(BASE_PRICE + nats).min(255) as u8;
        let table = std::array::from_fn(|entry| units(price(entry)));
        let mut return_table = table;
        for (others, entry) in return_table[..=usize::from(MOST_VISITS)].iter_mut().enumerate() {
            let surcharge = if others == 0 { RETURN_TO_EMPTY } else { RETURN_TO_SHARED };
            *entry = units(price(others) + surcharge);
        }
        Self {
            table,
            return_table,
            history: blend(earlier.history, later.history) as f32,
            pressure: blend(earlier.pressure, later.pressure) as f32,
            work_per_conflict: blend(earlier.work_per_conflict, later.work_per_conflict) as u64,
        }
    }
}

/// Rounds, and raises a negative price to 0.
pub(super) fn in_units(nats: f64) -> u16 {
    (nats * UNITS_PER_NAT + 0.5) as u16
}
