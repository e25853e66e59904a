//! The picture of a walk: letters on discs, steps between them, and the phrase below.

mod phrase;
mod steps;
mod summary;

use std::collections::BTreeMap;
use std::f64::consts::SQRT_2;

use super::atlas::Atlas;
use super::item::{Anchor, Item, Layer};
use super::legend::{Key, Legend};
use super::page::{Figure, NARROWEST, Studio};
use super::plane::{Rect, Xy, xy};
use super::scale::Scale;
use super::{EM, Guide};
use crate::cell::cell_name;
use crate::solution::Walk;
use crate::text::Weight;
use steps::Steps;

/// A disc's radius in cells, on a small grid and on a large one, whose letters need all the size
/// they can get.
const DISCS: (f64, f64) = (0.25, 0.3);
/// The radius of the frames around the first and the last letter, as a share of a disc's.
const FRAME: f64 = 1.2;
/// The width of their lines, as a share of their radius.
const FRAME_WIDTH: f64 = 0.13;
/// The radius of the corners of the end's square, as a share of its own.
const END_CORNER: f64 = 0.4;
/// It takes this many visits to earn the deepest colour.
const FULL_VISITS: u64 = 5;

/// A row and a column.
type Cell = [usize; 2];

/// The grid as drawn.
struct Board {
    atlas: Atlas,
    /// The side of a cell.
    pitch: f64,
    /// From 0 for up to 6 cells a side, to 1 for 24 or more.
    largeness: f64,
    /// The cell of each letter of the phrase.
    path: Vec<Cell>,
}

impl Board {
    fn new(walk: &Walk) -> Self {
        let rows = walk.rows.len().max(1);
        let columns = walk.rows.first().map_or(1, |row| row.chars().count().max(1));
        // A small grid is drawn large, to fill the width of its caption.
        let pitch = (NARROWEST * 1.15 * EM / rows.max(columns) as f64).clamp(3.2 * EM, 8.0 * EM);
        let frame = Rect::new(Xy::default(), columns as f64 * pitch, rows as f64 * pitch);
        let points = || walk.points.iter().flatten();
        let left = points().map(|point| point.x).min().unwrap_or(0);
        let top = points().map(|point| point.y).min().unwrap_or(0);
        let path = points().map(|at| [at.y.abs_diff(top) as usize, at.x.abs_diff(left) as usize]);
        let largeness = ((rows.max(columns) as f64 - 6.0) / 18.0).clamp(0.0, 1.0);
        Self { atlas: Atlas { frame, columns, rows }, pitch, largeness, path: path.collect() }
    }

    fn centre(&self, [row, column]: Cell) -> Xy {
        self.atlas.cell(column, row).centre()
    }

    /// A disc's radius, in cells.
    fn disc(&self) -> f64 {
        DISCS.0 + (DISCS.1 - DISCS.0) * self.largeness
    }

    fn ends(&self) -> Option<[Cell; 2]> {
        Some([*self.path.first()?, *self.path.last()?])
    }

    /// How far a cell's disc or frame reaches from its centre in a direction of the grid, in cells.
    fn reach(&self, cell: Cell, is_diagonal: bool) -> f64 {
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
    fn progress(&self, letter: usize) -> f64 {
        letter as f64 / self.path.len().saturating_sub(1).max(1) as f64
    }
}

pub(super) fn figure(walk: &Walk, studio: &Studio) -> Figure {
    let board = Board::new(walk);
    let frame = board.atlas.frame;
    let em = (frame.width.max(frame.height) / 62.0).max(EM);
    let mut visits = BTreeMap::<Cell, u64>::new();
    board.path.iter().for_each(|&cell| *visits.entry(cell).or_default() += 1);
    let most = visits.values().copied().max().unwrap_or(1);
    let scale = Scale::new(most, FULL_VISITS, studio.palette.visits);
    let steps = Steps::new(&board);
    let (discs, letters) = discs(walk, &board, &visits, &scale, studio);
    let width = frame.width.max(NARROWEST * em);
    let corner = xy(frame.centre().x - width / 2.0, frame.bottom() + 0.9 * em);
    let (phrase, bottom) = phrase::items(walk, &board, Rect::new(corner, width, 0.0), em, studio);

    let (mut layers, mut keys) = (Vec::new(), Vec::new());
    let mut add = |name, items| layers.push(Layer { name, items });
    if !studio.style.clean {
        add("atlas", board.atlas.items(em, studio));
    }
    add("walk", steps.arrows(&board, studio));
    if !studio.style.clean {
        add("hotspots", steps.crossing_marks(&board, studio));
        let legend = Legend { studio, em };
        keys.push(legend.scale("Visits", &scale.swatches(most)));
        keys.push(ends_key(&board, &legend));
        keys.extend(steps.keys(&legend));
    }
    add("ends", ends(&board, studio));
    add("cells", discs);
    add("letters", letters);
    add("phrase", phrase);

    let row = |row| (0..board.atlas.columns).map(|column| board.atlas.cell(column, row)).collect();
    Figure {
        body: Rect::new(xy(corner.x, 0.0), width, bottom),
        subject: frame,
        em,
        layers,
        facts: summary::facts(walk, &board),
        keys,
        caption: summary::caption(walk, &board),
        alt: summary::alt(walk, &board),
        warnings: Vec::new(),
        guide: Guide { cells: (0..board.atlas.rows).map(row).collect(), ..Guide::default() },
    }
}

/// The discs, and the letters on them.
fn discs(
    walk: &Walk,
    board: &Board,
    visits: &BTreeMap<Cell, u64>,
    scale: &Scale,
    studio: &Studio,
) -> (Vec<Item>, Vec<Item>) {
    let (mut discs, mut letters, pitch) = (Vec::new(), Vec::new(), board.pitch);
    for (row, text) in walk.rows.iter().enumerate() {
        for (column, letter) in text.chars().enumerate() {
            let centre = board.centre([row, column]);
            let Some(&count) = visits.get(&[row, column]) else {
                discs.push(Item::disc(centre, 0.03 * pitch).filled(studio.palette.rule));
                continue;
            };
            let fill = scale.classes[scale.class(count)].1;
            let edge = fill.towards(studio.palette.ink, 0.28);
            discs.push(
                Item::disc(centre, board.disc() * pitch).filled(fill).stroked(edge, 0.012 * pitch),
            );
            let size = (1.2 + 0.2 * board.largeness) * board.disc() * pitch;
            let (text, ink) = (letter.to_string(), fill.legible_ink());
            letters.push(studio.label(&text, Weight::Bold, centre, size, Anchor::Middle, ink));
        }
    }
    (discs, letters)
}

/// A ring for the start, or a square for the end: shapes that tell apart without colour.
fn frame(is_start: bool, centre: Xy, radius: f64, studio: &Studio) -> Item {
    let color = studio.palette.progress.at(if is_start { 0.0 } else { 1.0 });
    let corner = if is_start { radius } else { END_CORNER * radius };
    Item::rounded(Rect::square(centre, radius), corner)
        .stroked(color, (FRAME_WIDTH * radius).max(0.14 * EM))
}

fn ends(board: &Board, studio: &Studio) -> Vec<Item> {
    let frames = board.ends().into_iter().flat_map(|[start, end]| [(false, end), (true, start)]);
    let radius = FRAME * board.disc() * board.pitch;
    frames.map(|(is_start, cell)| frame(is_start, board.centre(cell), radius, studio)).collect()
}

fn ends_key(board: &Board, legend: &Legend) -> Key {
    let radius = 0.48 * legend.em;
    let entry = |is_start, word, [row, column]: Cell| {
        let symbol = frame(is_start, xy(radius, 0.0), radius, legend.studio);
        legend.symbol(vec![symbol], 2.0 * radius, &format!("{word} {}", cell_name(column, row)))
    };
    let entries =
        |[start, end]: [Cell; 2]| vec![entry(true, "start", start), entry(false, "end", end)];
    board.ends().map(entries).unwrap_or_default()
}
