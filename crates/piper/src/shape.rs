//! Boxes, and the cells in them.

/// A box that lies on its long side: x runs along `long`, y along `short`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GridShape {
    pub short: usize,
    pub long: usize,
}

/// A column and a row, from 0.
pub(super) type GridCell = [u32; 2];

impl GridShape {
    pub fn new(width: usize, height: usize) -> Self {
        Self { short: width.min(height), long: width.max(height) }
    }

    /// The smallest box that holds the cells.
    pub fn around(cells: &[GridCell]) -> Self {
        let span = |axis: usize| {
            let values = cells.iter().map(|cell| cell[axis] as usize);
            values.clone().max().unwrap_or(0) - values.min().unwrap_or(0) + 1
        };
        Self::new(span(0), span(1))
    }

    /// Every shape of exactly this area, squarest first.
    pub fn all_of_area(area: usize) -> impl Iterator<Item = Self> {
        let sides = (1..=area.isqrt()).rev().filter(move |&short| area.is_multiple_of(short));
        sides.map(move |short| Self { short, long: area / short })
    }

    pub fn area(self) -> usize {
        self.short * self.long
    }

    /// The neighbours of all cells, summed.
    pub fn contacts(self) -> usize {
        8 * self.area() + 4 - 6 * (self.short + self.long)
    }
}
