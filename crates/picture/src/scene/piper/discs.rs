//! The letters of a grid, on discs that are shaded by how often the walk visits them, and
//! the frames around the first and the last.

use std::collections::BTreeMap;

use super::grid::{DrawnGrid, END_CORNER, FRAME, FRAME_WIDTH, RowColumn};
use crate::scene::{Anchor, Color, CountScale, EM, Item, Key, Legend, Styling};
use crate::text::FontStyle;
use uncross_base::cell::cell_name;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::Walk;

/// It takes this many visits to earn the deepest colour.
const FULL_VISITS: u64 = 5;
/// A disc's radius in a puzzle, in cells. With no arrows between them, the letters take the room.
const PUZZLE_DISC: f64 = 0.42;
/// The radius of the glow behind the letter that an animation has reached, in cells.
const CURSOR: f64 = 0.42;

pub(super) struct Discs {
    /// By cell, the letters of the phrase that stand on it.
    visits: BTreeMap<RowColumn, Vec<usize>>,
    most: u64,
    scale: CountScale,
}

impl Discs {
    pub fn new(grid: &DrawnGrid, styling: &Styling) -> Self {
        let mut visits = BTreeMap::<_, Vec<_>>::new();
        for (letter, &cell) in grid.path.iter().enumerate() {
            visits.entry(cell).or_default().push(letter);
        }
        let most = visits.values().map(Vec::len).max().unwrap_or(1) as u64;
        Self { visits, most, scale: CountScale::new(most, FULL_VISITS, styling.theme.visits) }
    }

    pub fn key(&self, legend: &Legend) -> Key {
        legend.scale("Visits", &self.scale.swatches(self.most))
    }

    /// The discs, and the letters on them.
    pub fn items(&self, walk: &Walk, grid: &DrawnGrid, styling: &Styling) -> [Vec<Item>; 2] {
        let (mut discs, mut letters, theme) = (Vec::new(), Vec::new(), styling.theme);
        let radius = if styling.style.puzzle { PUZZLE_DISC } else { grid.disc() } * grid.pitch;
        let size = (1.2 + 0.2 * grid.largeness) * radius;
        for (row, text) in walk.rows.iter().enumerate() {
            for (column, letter) in text.chars().enumerate() {
                let centre = grid.centre([row, column]);
                let Some(visits) = self.visits.get(&[row, column]) else {
                    discs.push(Item::disc(centre, 0.03 * grid.pitch).filled(theme.rule));
                    continue;
                };
                let fills = self.fills(visits, styling);
                for (fill, cue) in grid.timeline.states(fills.clone()) {
                    let edge = fill.towards(theme.ink, 0.28);
                    let disc = Item::disc(centre, radius).filled(fill);
                    discs.push(disc.stroked(edge, 0.012 * grid.pitch).cued(cue));
                }
                let inks = fills.map(|(visit, fill)| (visit, fill.legible_ink()));
                letters.extend(grid.timeline.states(inks).map(|(ink, cue)| {
                    let text = letter.to_string();
                    let label =
                        styling.label(&text, FontStyle::Bold, centre, size, Anchor::Middle, ink);
                    label.cued(cue)
                }));
            }
        }
        [discs, letters]
    }

    /// A disc's colours in turn, each with the letter of the phrase that brings it.
    fn fills(
        &self,
        visits: &[usize],
        styling: &Styling,
    ) -> impl Iterator<Item = (usize, Color)> + Clone {
        let shown = if styling.style.puzzle { &[] } else { visits };
        let shade =
            |(count, &letter): (u64, _)| (letter, self.scale.classes[self.scale.class(count)].1);
        std::iter::once((0, styling.theme.paper)).chain((1..).zip(shown).map(shade))
    }
}

/// In each frame of an animation, a glow behind the letter that it has reached.
pub(super) fn cursors(grid: &DrawnGrid, styling: &Styling) -> Vec<Item> {
    let glow = |(letter, cue): (usize, _)| {
        let disc = Item::disc(grid.centre(grid.path[letter]), CURSOR * grid.pitch);
        disc.filled(super::highlight(styling)).cued(Some(cue))
    };
    grid.timeline.frames().map(glow).collect()
}

/// A ring for the start, or a square for the end: shapes that tell apart without colour.
fn frame(is_start: bool, centre: Vector, radius: f64, styling: &Styling) -> Item {
    let color = styling.theme.progress.at(if is_start { 0.0 } else { 1.0 });
    let corner = if is_start { radius } else { END_CORNER * radius };
    Item::rounded(Bounds::square(centre, radius), corner)
        .stroked(color, (FRAME_WIDTH * radius).max(0.14 * EM))
}

pub(super) fn end_frames(grid: &DrawnGrid, styling: &Styling) -> Vec<Item> {
    let frames = grid.ends().into_iter().flat_map(|[start, end]| [(false, end), (true, start)]);
    let radius = FRAME * grid.disc() * grid.pitch;
    frames.map(|(is_start, cell)| frame(is_start, grid.centre(cell), radius, styling)).collect()
}

pub(super) fn ends_key(grid: &DrawnGrid, legend: &Legend) -> Key {
    let radius = 0.48 * legend.em;
    let entry = |is_start, word, [row, column]: RowColumn| {
        let symbol = frame(is_start, xy(radius, 0.0), radius, legend.styling);
        legend.symbol(vec![symbol], 2.0 * radius, &format!("{word} {}", cell_name(column, row)))
    };
    let entries =
        |[start, end]: [RowColumn; 2]| vec![entry(true, "start", start), entry(false, "end", end)];
    grid.ends().map(entries).unwrap_or_default()
}
