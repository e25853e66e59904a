//! The size of a letter grid in the picture, and of the discs and frames on it.

use std::f64::consts::SQRT_2;

use super::timeline::Timeline;
use crate::scene::page::NARROWEST;
use crate::scene::{Atlas, EM};
use uncross_base::cell::cells_of;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::Walk;

/// A disc's radius in cells, on a small grid and on a large one, whose letters need all the size
/// they can get.
const DISCS: (f64, f64) = (0.25, 0.3);
/// The radius of the frames around the first and the last letter, as a share of a disc's.
pub(super) const FRAME: f64 = 1.2;
/// The width of their lines, as a share of their radius.
pub(super) const FRAME_WIDTH: f64 = 0.13;
/// The radius of the corners of the end's square, as a share of its own.
pub(super) const END_CORNER: f64 = 0.4;

/// A row and a column.
pub(super) type RowColumn = [usize; 2];

/// The grid as drawn.
pub(super) struct DrawnGrid {
    pub atlas: Atlas,
    /// The side of a cell.
    pub pitch: f64,
    /// From 0 for up to 6 cells a side, to 1 for 24 or more.
    pub largeness: f64,
    /// The cell of each letter of the phrase.
    pub path: Vec<RowColumn>,
    pub timeline: Timeline,
    /// The font size that a page of a given size asks for.
    pub printed_em: Option<f64>,
}

impl DrawnGrid {
    pub fn new(walk: &Walk, is_animated: bool) -> Self {
        let rows = walk.rows.len().max(1);
        let columns = walk.rows.first().map_or(1, |row| row.chars().count().max(1));
        // A small grid is drawn large, to fill the width of its caption.
        let pitch = (NARROWEST * 1.15 * EM / rows.max(columns) as f64).clamp(3.2 * EM, 8.0 * EM);
        let frame = Bounds::at(Vector::ZERO, xy(columns as f64, rows as f64) * pitch);
        let path: Vec<_> = cells_of(&walk.points).map(|[column, row]| [row, column]).collect();
        let timeline = Timeline::new(path.len(), is_animated);
        let largeness = ((rows.max(columns) as f64 - 6.0) / 18.0).clamp(0.0, 1.0);
        let atlas = Atlas { frame, columns, rows };
        Self { atlas, pitch, largeness, path, timeline, printed_em: None }
    }

    /// The font size of the page.
    pub fn em(&self) -> f64 {
        self.printed_em.unwrap_or((self.atlas.frame.longer_side() / 62.0).max(EM))
    }

    pub fn centre(&self, [row, column]: RowColumn) -> Vector {
        self.atlas.cell(column, row).centre()
    }

    /// A disc's radius, in cells.
    pub fn disc(&self) -> f64 {
        DISCS.0 + (DISCS.1 - DISCS.0) * self.largeness
    }

    pub fn ends(&self) -> Option<[RowColumn; 2]> {
        Some([*self.path.first()?, *self.path.last()?])
    }

    /// How far a cell's disc or frame reaches from its centre in a direction of the grid, in cells.
    pub fn reach(&self, cell: RowColumn, is_diagonal: bool) -> f64 {
        let frame = FRAME * self.disc();
        let rim = frame * (1.0 + FRAME_WIDTH / 2.0);
        match self.ends() {
            Some([_, end]) if end == cell && is_diagonal => {
                rim + frame * (SQRT_2 - 1.0) * (1.0 - END_CORNER)
            }
            Some(ends) if ends.contains(&cell) => rim,
            _ => self.disc(),
        }
    }

    /// How far along the phrase a letter is, from 0 to 1.
    pub fn progress(&self, letter: usize) -> f64 {
        letter as f64 / self.path.len().saturating_sub(1).max(1) as f64
    }
}
