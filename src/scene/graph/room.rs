//! Which parts of the picture are taken.

use std::collections::HashMap;

use crate::scene::EM;
use crate::scene::plane::Rect;

/// About the size of a name, so that each lies in few squares and each square holds few.
const SQUARE: f64 = 3.0 * EM;

#[derive(Default)]
pub(super) struct Room {
    taken: HashMap<(i64, i64), Vec<Rect>>,
}

impl Room {
    pub fn is_free(&self, area: Rect) -> bool {
        let nearby = squares(area, SQUARE).filter_map(|square| self.taken.get(&square));
        !nearby.flatten().any(|taken| taken.overlaps(area))
    }

    pub fn take(&mut self, area: Rect) {
        for square in squares(area, SQUARE) {
            self.taken.entry(square).or_default().push(area);
        }
    }
}

/// The columns and rows that an area touches in a grid of the given pitch.
pub(super) fn squares(area: Rect, pitch: f64) -> impl Iterator<Item = (i64, i64)> {
    let span = |from: f64, to: f64| (from / pitch).floor() as i64..=(to / pitch).floor() as i64;
    let columns = span(area.x, area.right());
    span(area.y, area.bottom())
        .flat_map(move |row| columns.clone().map(move |column| (column, row)))
}
