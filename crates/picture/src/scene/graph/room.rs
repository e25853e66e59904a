//! Which parts of the picture are taken.

use std::collections::HashMap;

use super::view::View;
use crate::scene::EM;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::Geometry;

/// About the size of a name, so that each lies in few squares and each square holds few.
const SQUARE: f64 = 3.0 * EM;
/// A text's box has air above and below its letters, but none at its sides.
const SIDE_BEARING: f64 = 0.13 * EM;
/// Beyond this many samples, links are everywhere and are not worth avoiding.
const MOST_SAMPLES: f64 = 2e6;

/// Where a text may lie from its node, best first.
#[rustfmt::skip]
pub(super) const SIDES: [Vector; 16] = [
    xy(0.0, -1.0), xy(1.0, 0.0), xy(0.0, 1.0), xy(-1.0, 0.0),
    xy(0.6, -1.0), xy(-0.6, -1.0), xy(0.6, 1.0), xy(-0.6, 1.0),
    xy(1.0, -0.5), xy(1.0, 0.5), xy(-1.0, -0.5), xy(-1.0, 0.5),
    xy(1.0, -0.85), xy(-1.0, -0.85), xy(1.0, 0.85), xy(-1.0, 0.85),
];

/// A box of some size on one of the `SIDES` of a node.
pub(super) fn beside(node: Bounds, side: Vector, gap: f64, size: Vector) -> Bounds {
    let reach = (node.size() + size) * 0.5 + xy(gap + SIDE_BEARING, gap);
    Bounds::centred(node.centre() + side.stretched(reach), size)
}

#[derive(Default)]
pub(super) struct Occupancy {
    taken: HashMap<(i64, i64), Vec<Bounds>>,
}

impl Occupancy {
    pub fn is_free(&self, area: Bounds) -> bool {
        !self.near(area).any(|taken| taken.overlaps(area))
    }

    /// All that overlaps the area, and some more, not always once.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = Bounds> {
        squares(area, SQUARE).filter_map(|square| self.taken.get(&square)).flatten().copied()
    }

    /// How many things overlap the area.
    pub fn count(&self, area: Bounds) -> usize {
        let here = |square: (i64, i64)| {
            // Each counts in the square where its overlap begins.
            let begins_here = move |taken: &&Bounds| {
                let start = Bounds::square(taken.low.highest(area.low), 0.0);
                taken.overlaps(area) && squares(start, SQUARE).eq([square])
            };
            self.taken.get(&square).into_iter().flatten().filter(begins_here).count()
        };
        squares(area, SQUARE).map(here).sum()
    }

    pub fn take(&mut self, area: Bounds) {
        for square in squares(area, SQUARE) {
            self.taken.entry(square).or_default().push(area);
        }
    }
}

/// The columns and rows that an area touches in a grid of the given pitch.
fn squares(area: Bounds, pitch: f64) -> impl Iterator<Item = (i64, i64)> {
    let span = |from: f64, to: f64| (from / pitch).floor() as i64..=(to / pitch).floor() as i64;
    let columns = span(area.low.x, area.high.x);
    span(area.low.y, area.high.y)
        .flat_map(move |row| columns.clone().map(move |column| (column, row)))
}

/// How much link lies in each small square of the picture.
pub(super) struct LinkCoverage {
    corner: Vector,
    columns: usize,
    amounts: Vec<u16>,
}

impl LinkCoverage {
    const PITCH: f64 = 0.6 * EM;

    pub fn new(geometry: &Geometry, view: View) -> Self {
        let bounds = view.bounds(geometry);
        let [columns, rows] =
            [bounds.width(), bounds.height()].map(|side| (side / Self::PITCH) as usize + 1);
        let mut coverage = Self { corner: bounds.low, columns, amounts: Vec::new() };
        let segments = || {
            let pairs = geometry.routes.iter().flat_map(|route| route.windows(2));
            pairs.map(|pair| (view.point(pair[0]), view.point(pair[1])))
        };
        let samples = |(from, to): (Vector, Vector)| ((to - from).length() / Self::PITCH).ceil();
        if segments().map(samples).sum::<f64>() > MOST_SAMPLES || columns * rows > 1 << 24 {
            return coverage;
        }
        coverage.amounts = vec![0; columns * rows];
        for (from, to) in segments() {
            let count = samples((from, to));
            for sample in 0..count as usize {
                let at =
                    (from.towards(to, sample as f64 / count) - bounds.low) * (1.0 / Self::PITCH);
                let square = at.y as usize * columns + at.x as usize;
                if let Some(amount) = coverage.amounts.get_mut(square) {
                    *amount = amount.saturating_add(1);
                }
            }
        }
        coverage
    }

    pub fn under(&self, area: Bounds) -> u32 {
        let amount = |(column, row): (i64, i64)| {
            let column = usize::try_from(column).ok().filter(|&column| column < self.columns)?;
            self.amounts.get(usize::try_from(row).ok()? * self.columns + column)
        };
        let area = area.moved(self.corner * -1.0).grown(-0.15 * area.height().min(area.width()));
        squares(area, Self::PITCH).filter_map(amount).map(|&amount| u32::from(amount)).sum()
    }
}
