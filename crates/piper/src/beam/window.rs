//! One partial walk in a band, as far as its future is concerned: the last eight columns.

use fearless_simd::{prelude::*, u16x32};

/// The height of a band, and the width of a window.
pub(super) const SIDE: usize = 8;
pub(super) const CELLS: usize = SIDE * SIDE;

/// A set of the window's cells: bit `8 * column + row`.
type WindowCells = u64;

const TOP_ROW: WindowCells = 0x0101_0101_0101_0101;
const LAST_COLUMN: WindowCells = 0xff << (CELLS - SIDE);

#[derive(Clone, Copy)]
pub(super) struct BandWindow {
    letters: [u16; CELLS],
    /// The last column is always free: a step into it moves the window on.
    filled: WindowCells,
    /// The column of the band where the window begins.
    left: u32,
    /// The cell of the last letter.
    at: u8,
    /// The cells that are filled or given up.
    cost: u32,
}

/// Costs are in hundredths of a cell.
const WHOLE_CELL: u32 = 100;
/// What it costs to fill a cell in each column. One far behind is cheap, as it is about to be given
/// up anyway. Fitted to English.
const WORTH: [u32; SIDE] = [0, 35, 45, 65, 95, 105, 108, 108];

impl BandWindow {
    /// With its first letter in the top left cell.
    pub fn new(letter: u16) -> Self {
        Self { letters: [letter; CELLS], filled: 1, left: 0, at: 0, cost: WORTH[0] }
    }

    pub fn cost(&self) -> u32 {
        self.cost
    }

    /// The column and row of the last letter in the band.
    pub fn place(&self) -> [u32; 2] {
        [self.left + u32::from(self.at) / SIDE as u32, u32::from(self.at) % SIDE as u32]
    }

    /// The cells where this letter may go next.
    #[inline(always)]
    pub fn choices<S: Simd>(&self, simd: S, letter: u16) -> WindowCells {
        let half = |start: usize| u16x32::from_slice(simd, &self.letters[start..start + 32]);
        let (low, high) = (half(0).simd_eq(letter), half(32).simd_eq(letter));
        self.around() & (low.to_bitmask() | high.to_bitmask() << 32 | !self.filled)
    }

    #[inline(always)]
    fn around(&self) -> WindowCells {
        let here = 1 << self.at;
        grown(here) & !here
    }

    #[inline(always)]
    pub fn cost_after(&self, cell: usize) -> u32 {
        if cell < CELLS - SIDE {
            return self.cost + WORTH[cell / SIDE] * u32::from(self.filled >> cell & 1 == 0);
        }
        let columns = ((self.filled | 1 << cell) >> SIDE).to_le_bytes();
        let filled = columns.iter().zip(WORTH).map(|(cells, worth)| cells.count_ones() * worth);
        (self.left + 1) * SIDE as u32 * WHOLE_CELL + filled.sum::<u32>()
    }

    #[inline(always)]
    pub fn step(&mut self, cell: usize, letter: u16) {
        self.cost = self.cost_after(cell);
        (self.letters[cell], self.at) = (letter, cell as u8);
        self.filled |= 1 << cell;
        if cell >= CELLS - SIDE {
            self.letters.copy_within(SIDE.., 0);
            self.filled >>= SIDE;
            self.left += 1;
            self.at -= SIDE as u8;
        }
    }

    /// The first step of a shortest way to the last column over free cells. A walk that has one
    /// can spell any text.
    #[inline(always)]
    pub fn way_out(&self) -> Option<usize> {
        let (around, mut reached) = (self.around(), LAST_COLUMN);
        while reached & around == 0 {
            let further = grown(reached) & !self.filled;
            if further == reached {
                return None;
            }
            reached = further;
        }
        Some((reached & around).trailing_zeros() as usize)
    }
}

/// The cells and their neighbours.
#[inline(always)]
fn grown(cells: WindowCells) -> WindowCells {
    let column = cells | (cells << 1 & !TOP_ROW) | (cells & !TOP_ROW) >> 1;
    column | column << SIDE | column >> SIDE
}
