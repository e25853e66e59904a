//! Sets of cells of a small box, one bit each.

use crate::shape::{GridCell, GridShape};

pub(super) type CellSet = u64;

#[derive(Clone, Copy)]
pub(super) struct Bitboard {
    shape: GridShape,
    pub all: CellSet,
    below_top: CellSet,
    above_bottom: CellSet,
}

impl Bitboard {
    pub fn new(shape: GridShape) -> Self {
        let (all, below_top) = (select(shape, |_, _| true), select(shape, |_, y| y > 0));
        Self { shape, all, below_top, above_bottom: select(shape, |_, y| y + 1 < shape.short) }
    }

    /// Where a king can go from any of `cells`. May set bits outside the box.
    pub fn around(&self, cells: CellSet) -> CellSet {
        let beside = ((cells & self.below_top) >> 1) | ((cells & self.above_bottom) << 1);
        let column = cells | beside;
        beside | (column << self.shape.short) | (column >> self.shape.short)
    }

    /// Any cell can be brought into this part of the box by turning or mirroring it.
    pub fn up_to_symmetry(&self) -> CellSet {
        let GridShape { short, long } = self.shape;
        select(self.shape, |x, y| 2 * x < long && 2 * y < short && (short < long || y <= x))
    }

    /// The column and row of the first of `cells`.
    pub fn locate(&self, cells: CellSet) -> GridCell {
        let (bit, short) = (cells.trailing_zeros(), self.shape.short as u32);
        [bit / short, bit % short]
    }
}

fn select(shape: GridShape, keep: impl Fn(usize, usize) -> bool) -> CellSet {
    let kept = (0..shape.area()).filter(|bit| keep(bit / shape.short, bit % shape.short));
    kept.fold(0, |cells, bit| cells | (1 << bit))
}

pub(super) fn first(set: u64) -> u64 {
    set & set.wrapping_neg()
}

pub(super) fn size(set: u64) -> usize {
    set.count_ones() as usize
}
