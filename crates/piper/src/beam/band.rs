//! Beam search along one band: after each letter, only the cheapest partial walks go on.

use fearless_simd::{Level, Simd, dispatch};

use super::window::{BandWindow, CELLS};
use crate::shape::GridCell;
use uncross_base::random::Random;

/// Costs are blurred by up to this many hundredths of a cell, which keeps the beam from filling
/// with near copies of one walk. It saves 4% of the area.
const NOISE: usize = 36;

/// A walk of the beam, and the cell of its window where it goes on: `CELLS * walk + cell`.
type Extension = u32;

/// Places letters from the top left cell on, until one reaches the last column or the text ends.
pub(super) fn fill(text: &[u16], columns: u32, width: usize, random: &mut Random) -> Vec<GridCell> {
    let mut beam = Beam { walks: vec![BandWindow::new(text[0])], ..Beam::default() };
    let has_arrived = |walk: &BandWindow| walk.place()[0] + 1 == columns;
    for &letter in &text[1..] {
        dispatch!(Level::new(), simd => beam.extend(simd, letter, width, random));
        if let Some(first) = beam.walks.iter().position(has_arrived) {
            return beam.trace(first, text);
        }
    }
    let cheapest = (0..beam.walks.len()).min_by_key(|&walk| beam.walks[walk].cost());
    beam.trace(cheapest.unwrap_or(0), text)
}

#[derive(Default)]
struct Beam {
    /// At least one of them always has a way out.
    walks: Vec<BandWindow>,
    spare: Vec<BandWindow>,
    /// Each extension below its cost. No two are equal, so the cheapest are a definite set.
    ranked: Vec<u64>,
    /// By letter and walk, how it came about.
    history: Vec<Vec<Extension>>,
}

impl Beam {
    #[inline(always)]
    fn extend<S: Simd>(&mut self, simd: S, letter: u16, width: usize, random: &mut Random) {
        self.ranked.clear();
        for (index, walk) in self.walks.iter().enumerate() {
            let mut choices = walk.choices(simd, letter);
            while choices != 0 {
                let cell = choices.trailing_zeros() as usize;
                choices &= choices - 1;
                let cost = u64::from(walk.cost_after(cell)) + random.below(NOISE) as u64;
                self.ranked.push(cost << 32 | (CELLS * index + cell) as u64);
            }
        }
        let mut kept = self.cheapest(width);
        self.spare.clear();
        kept.iter().for_each(|&extension| self.apply(extension, letter));
        if self.spare.iter().all(|walk| walk.way_out().is_none()) {
            let mut walks = self.walks.iter().enumerate();
            let escape = walks.find_map(|(index, walk)| Some(CELLS * index + walk.way_out()?));
            let escape = escape.expect("a step on a way out leaves a way out") as Extension;
            self.apply(escape, letter);
            kept.push(escape);
        }
        std::mem::swap(&mut self.walks, &mut self.spare);
        self.history.push(kept);
    }

    /// In the order in which they were found, as the selection's own may differ between platforms.
    #[inline(always)]
    fn cheapest(&self, width: usize) -> Vec<Extension> {
        let mut costs = self.ranked.clone();
        let limit =
            if costs.len() > width { *costs.select_nth_unstable(width).1 } else { u64::MAX };
        let (mut kept, mut count) = (vec![0; width + 1], 0);
        for &entry in &self.ranked {
            kept[count] = entry as Extension;
            count += usize::from(entry < limit);
        }
        kept.truncate(count);
        kept
    }

    #[inline(always)]
    fn apply(&mut self, extension: Extension, letter: u16) {
        let place = self.spare.len();
        self.spare.push(self.walks[extension as usize / CELLS]);
        self.spare[place].step(extension as usize % CELLS, letter);
    }

    fn trace(&self, mut walk: usize, text: &[u16]) -> Vec<GridCell> {
        let mut cells = Vec::new();
        for extensions in self.history.iter().rev() {
            cells.push(extensions[walk] as usize % CELLS);
            walk = extensions[walk] as usize / CELLS;
        }
        let mut window = BandWindow::new(text[0]);
        let replay = cells.into_iter().rev().zip(&text[1..]).map(|(cell, &letter)| {
            window.step(cell, letter);
            window.place()
        });
        std::iter::once([0, 0]).chain(replay).collect()
    }
}
