//! The lettered columns and numbered rows around a picture.

use super::item::{Anchor, Item, Path};
use super::rect::Rect;
use super::styling::Styling;
use crate::text::FontStyle;
use uncross_base::cell::{cell_name, column_name};
use uncross_base::geometry::{Vector, xy};

#[derive(Clone, Copy, Debug)]
pub(super) struct Atlas {
    pub frame: Rect,
    pub columns: usize,
    pub rows: usize,
}

impl Atlas {
    /// Nearly square cells with about the given side.
    pub fn with_cells_of(side: f64, frame: Rect) -> Self {
        let count = |length: f64| (length / side).round().max(1.0) as usize;
        Self { frame, columns: count(frame.width), rows: count(frame.height) }
    }

    pub fn cell(&self, column: usize, row: usize) -> Rect {
        let width = self.frame.width / self.columns as f64;
        let height = self.frame.height / self.rows as f64;
        Rect::new(
            self.frame.corner() + xy(column as f64 * width, row as f64 * height),
            width,
            height,
        )
    }

    pub fn name_at(&self, point: Vector) -> String {
        let (first, offset) = (self.cell(0, 0), point - self.frame.corner());
        let column = ((offset.x / first.width) as usize).min(self.columns - 1);
        cell_name(column, ((offset.y / first.height) as usize).min(self.rows - 1))
    }

    /// The frame, a faint grid, and the names in the top and left margins.
    pub fn items(&self, em: f64, styling: &Styling) -> Vec<Item> {
        let (frame, rule) = (self.frame, styling.theme.rule);
        let (mut grid, mut ticks, tick) = (Path::default(), Path::default(), 0.35 * em);
        for x in (1..self.columns).map(|column| self.cell(column, 0).x) {
            grid.line([xy(x, frame.y), xy(x, frame.bottom())]);
            ticks.line([xy(x, frame.y - tick), xy(x, frame.y)]);
        }
        for y in (1..self.rows).map(|row| self.cell(0, row).y) {
            grid.line([xy(frame.x, y), xy(frame.right(), y)]);
            ticks.line([xy(frame.x - tick, y), xy(frame.x, y)]);
        }
        let mut items = vec![
            Item::path(grid)
                .stroked(rule.with_opacity(0.3), (0.05 * em).min(self.cell(0, 0).width / 70.0)),
            Item::path(ticks).stroked(rule, 0.06 * em),
            Item::rounded(frame, 0.0).stroked(rule, 0.06 * em),
        ];
        items.extend(self.names(em, styling));
        items
    }

    fn names(&self, em: f64, styling: &Styling) -> Vec<Item> {
        let (first, widest) =
            (self.cell(0, 0), 0.5 + 0.6 * column_name(self.columns - 1).len() as f64);
        let in_margin = 2.0 * em / self.rows.to_string().len() as f64;
        let size =
            styling.legible((first.width / widest).clamp(0.55 * em, 0.8 * em).min(in_margin), em);
        let name = |text: &str, at, anchor| {
            styling.label(text, FontStyle::Regular, at, size, anchor, styling.theme.soft_ink)
        };
        // Where cells are smaller than their names, only some are named.
        let stride = |room: f64, needed: f64| (needed * size / room + 0.9).max(1.0) as usize;

        let columns = (0..self.columns).step_by(stride(first.width, widest)).map(|column| {
            let at = xy(self.cell(column, 0).centre().x, self.frame.y - 0.75 * em);
            name(&column_name(column), at, Anchor::Middle)
        });
        let rows = (0..self.rows).step_by(stride(first.height, 1.2)).map(|row| {
            let at = xy(self.frame.x - 0.45 * em, self.cell(0, row).centre().y);
            name(&(row + 1).to_string(), at, Anchor::End)
        });
        columns.chain(rows).collect()
    }
}
