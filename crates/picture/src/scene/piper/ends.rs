//! The frames around the first and the last letter of a walk.

use super::grid::{DrawnGrid, END_CORNER, FRAME, FRAME_WIDTH, RowColumn};
use crate::scene::EM;
use crate::scene::item::Item;
use crate::scene::legend::{Key, Legend};
use crate::scene::rect::Rect;
use crate::scene::styling::Styling;
use uncross_base::cell::cell_name;
use uncross_base::geometry::{Vector, xy};

/// A ring for the start, or a square for the end: shapes that tell apart without colour.
fn frame(is_start: bool, centre: Vector, radius: f64, styling: &Styling) -> Item {
    let color = styling.theme.progress.at(if is_start { 0.0 } else { 1.0 });
    let corner = if is_start { radius } else { END_CORNER * radius };
    Item::rounded(Rect::square(centre, radius), corner)
        .stroked(color, (FRAME_WIDTH * radius).max(0.14 * EM))
}

pub(super) fn items(grid: &DrawnGrid, styling: &Styling) -> Vec<Item> {
    let frames = grid.ends().into_iter().flat_map(|[start, end]| [(false, end), (true, start)]);
    let radius = FRAME * grid.disc() * grid.pitch;
    frames.map(|(is_start, cell)| frame(is_start, grid.centre(cell), radius, styling)).collect()
}

pub(super) fn key(grid: &DrawnGrid, legend: &Legend) -> Key {
    let radius = 0.48 * legend.em;
    let entry = |is_start, word, [row, column]: RowColumn| {
        let symbol = frame(is_start, xy(radius, 0.0), radius, legend.styling);
        legend.symbol(vec![symbol], 2.0 * radius, &format!("{word} {}", cell_name(column, row)))
    };
    let entries =
        |[start, end]: [RowColumn; 2]| vec![entry(true, "start", start), entry(false, "end", end)];
    grid.ends().map(entries).unwrap_or_default()
}
