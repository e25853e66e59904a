//! The lettered columns and numbered rows around a picture.

use super::{Anchor, Item, Path, Styling};
use crate::text::FontStyle;
use uncross_base::cell::{cell_name, column_name};
use uncross_base::geometry::{Bounds, Vector, xy};

#[derive(Clone, Copy, Debug)]
pub(super) struct Atlas {
    pub frame: Bounds,
    pub columns: usize,
    pub rows: usize,
}

impl Atlas {
    /// Nearly square cells with about the given side.
    pub fn with_cells_of(side: f64, frame: Bounds) -> Self {
        let count = |length: f64| (length / side).round().max(1.0) as usize;
        Self { frame, columns: count(frame.width()), rows: count(frame.height()) }
    }

    fn cell_size(&self) -> Vector {
        xy(self.frame.width() / self.columns as f64, self.frame.height() / self.rows as f64)
    }

    pub fn cell(&self, column: usize, row: usize) -> Bounds {
        let size = self.cell_size();
        Bounds::at(self.frame.low + xy(column as f64, row as f64).stretched(size), size)
    }

    pub fn name_at(&self, point: Vector) -> String {
        let (size, offset) = (self.cell_size(), point - self.frame.low);
        let column = ((offset.x / size.x) as usize).min(self.columns - 1);
        cell_name(column, ((offset.y / size.y) as usize).min(self.rows - 1))
    }

    /// The frame, a faint grid, and the names in the top and left margins.
    pub fn items(&self, em: f64, styling: &Styling) -> Vec<Item> {
        let (frame, rule) = (self.frame, styling.theme.rule);
        let (mut grid, mut ticks, tick) = (Path::default(), Path::default(), 0.35 * em);
        for x in (1..self.columns).map(|column| self.cell(column, 0).low.x) {
            grid.line([xy(x, frame.low.y), xy(x, frame.high.y)]);
            ticks.line([xy(x, frame.low.y - tick), xy(x, frame.low.y)]);
        }
        for y in (1..self.rows).map(|row| self.cell(0, row).low.y) {
            grid.line([xy(frame.low.x, y), xy(frame.high.x, y)]);
            ticks.line([xy(frame.low.x - tick, y), xy(frame.low.x, y)]);
        }
        let fine = (0.05 * em).min(self.cell_size().x / 70.0);
        let mut items = vec![
            Item::path(grid).stroked(rule.with_opacity(0.3), fine),
            Item::path(ticks).stroked(rule, 0.06 * em),
            Item::rounded(frame, 0.0).stroked(rule, 0.06 * em),
        ];
        items.extend(self.names(em, styling));
        items
    }

    fn names(&self, em: f64, styling: &Styling) -> Vec<Item> {
        let (cell, widest) =
            (self.cell_size(), 0.5 + 0.6 * column_name(self.columns - 1).len() as f64);
        let in_margin = 2.0 * em / self.rows.to_string().len() as f64;
        let size = styling.legible((cell.x / widest).clamp(0.55 * em, 0.8 * em).min(in_margin), em);
        let name = |text: &str, at, anchor| {
            styling.label(text, FontStyle::Regular, at, size, anchor, styling.theme.soft_ink)
        };
        // Where cells are smaller than their names, only some are named.
        let stride = |room: f64, needed: f64| (needed * size / room + 0.9).max(1.0) as usize;

        let columns = (0..self.columns).step_by(stride(cell.x, widest)).map(|column| {
            let at = xy(self.cell(column, 0).centre().x, self.frame.low.y - 0.75 * em);
            name(&column_name(column), at, Anchor::Middle)
        });
        let rows = (0..self.rows).step_by(stride(cell.y, 1.2)).map(|row| {
            let at = xy(self.frame.low.x - 0.45 * em, self.cell(0, row).centre().y);
            name(&(row + 1).to_string(), at, Anchor::End)
        });
        columns.chain(rows).collect()
    }
}
