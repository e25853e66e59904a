//! Packs the components of a picture onto one landscape page.

use std::collections::HashMap;
use std::ops::Range;

use super::page::PAGE_SHAPE;
use super::piece::Piece;
use crate::geometry::{Bounds, Vector};

/// Half the space between two components, in font sizes: more than between neighbours within one.
const MARGIN: f64 = 1.2;
/// The page is cut into about this many cells, but none is larger than a name.
const CELLS: f64 = 60_000.0;

/// How far to move each piece.
pub(super) fn pack(pieces: &[Piece], page_width: f64) -> Vec<Vector> {
    if pieces.len() < 2 {
        return vec![Vector::ZERO; pieces.len()];
    }
    let bounds: Vec<Bounds> = pieces
        .iter()
        .map(|piece| Bounds::around(padded_boxes(piece).flat_map(|b| [b.low, b.high])))
        .collect();
    let area: f64 = bounds.iter().map(|bounds| bounds.size().x * bounds.size().y).sum();
    let cell = (area / CELLS).sqrt().clamp(0.25, 2.0);
    let shapes: Vec<Shape> =
        pieces.iter().zip(&bounds).map(|(piece, &bounds)| Shape::of(piece, bounds, cell)).collect();
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    order.sort_by_key(|&piece| std::cmp::Reverse((shapes[piece].rows.len(), shapes[piece].width)));

    let widest = shapes.iter().map(|shape| shape.width).max().unwrap_or(0);
    let widths = [0.8, 0.9, 1.0, 1.1, 1.25].map(|share| {
        widest.max(
            ((share * (area * PAGE_SHAPE).sqrt()).min(page_width + 2.0 * MARGIN) / cell) as usize,
        )
    });
    let pages = widths.map(|width| Packing::filled(width, &shapes, &order));
    let best = pages
        .iter()
        .min_by(|a, b| a.cost().total_cmp(&b.cost()))
        .expect("several widths are tried");
    let spots = best.spots.iter().zip(&bounds);
    spots.map(|(&[x, y], bounds)| Vector::new(x as f64, y as f64) * cell - bounds.low).collect()
}

/// Boxes that cover a piece and the margin around it, which is wider around a large piece.
fn padded_boxes(piece: &Piece) -> impl Iterator<Item = Bounds> {
    let nodes =
        piece.places.iter().zip(piece.sizes.iter()).map(|(&place, &size)| (place, size * 0.5));
    let segments = piece.routes.iter().flat_map(|route| route.windows(2));
    let samples = segments.flat_map(|ends| {
        let count = ((ends[1] - ends[0]).length() / MARGIN).ceil().max(1.0);
        (0..count as usize)
            .map(move |i| (ends[0] + (ends[1] - ends[0]) * (i as f64 / count), Vector::ZERO))
    });
    let margin = Vector::new(MARGIN, MARGIN) * (1.0 + piece.places.len() as f64 / 20.0).min(2.5);
    nodes.chain(samples).map(move |(centre, half)| Bounds {
        low: centre - half - margin,
        high: centre + half + margin,
    })
}

/// The cells that a piece takes: one run per row, so that nothing lands between its links.
struct Shape {
    width: usize,
    rows: Vec<Range<usize>>,
}

impl Shape {
    fn of(piece: &Piece, bounds: Bounds, cell: f64) -> Self {
        let cells = |place: Vector| {
            [place.x - bounds.low.x, place.y - bounds.low.y].map(|offset| (offset / cell) as usize)
        };
        let [last_column, last_row] = cells(bounds.high);
        let mut rows = vec![last_column..last_column; last_row + 1];
        rows.iter_mut().for_each(|row| row.end = 0);
        for part in padded_boxes(piece) {
            let ([left, top], [right, bottom]) = (cells(part.low), cells(part.high));
            rows[top..=bottom]
                .iter_mut()
                .for_each(|row| *row = row.start.min(left)..row.end.max(right + 1));
        }
        Self { width: last_column + 1, rows }
    }
}

struct Packing {
    width: usize,
    /// The runs of cells that are taken in each row, in order.
    rows: Vec<Vec<Range<usize>>>,
    /// The column and row of each shape's top left corner.
    spots: Vec<[usize; 2]>,
}

impl Packing {
    /// Puts each shape at the first spot, in reading order, where it fits.
    fn filled(width: usize, shapes: &[Shape], order: &[usize]) -> Self {
        let mut page = Self { width, rows: Vec::new(), spots: vec![[0, 0]; shapes.len()] };
        // A shape is not tried above the last one of its size, which keeps thousands of them quick.
        let mut first_rows: HashMap<(usize, usize), usize> = HashMap::new();
        for &index in order {
            let shape = &shapes[index];
            let row = first_rows.entry((shape.width, shape.rows.len())).or_default();
            let column = loop {
                match page.free_column(shape, *row) {
                    Some(column) => break column,
                    None => *row += 1,
                }
            };
            page.take(shape, column, *row);
            page.spots[index] = [column, *row];
        }
        page
    }

    fn free_column(&self, shape: &Shape, top: usize) -> Option<usize> {
        let mut column = 0;
        while column + shape.width <= self.width {
            let obstacle =
                shape.rows.iter().zip(self.rows.iter().skip(top)).find_map(|(run, taken)| {
                    let next = taken
                        .get(taken.partition_point(|other| other.end <= column + run.start))?;
                    (next.start < column + run.end).then(|| next.end - run.start)
                });
            match obstacle {
                Some(past) => column = past,
                None => return Some(column),
            }
        }
        None
    }

    fn take(&mut self, shape: &Shape, column: usize, top: usize) {
        self.rows.resize(self.rows.len().max(top + shape.rows.len()), Vec::new());
        for (run, taken) in shape.rows.iter().zip(&mut self.rows[top..]) {
            let run = column + run.start..column + run.end;
            match taken.partition_point(|other| other.end <= run.start) {
                after if after > 0 && taken[after - 1].end == run.start => {
                    taken[after - 1].end = run.end
                }
                after => taken.insert(after, run),
            }
        }
    }

    /// Least for a small page of the right shape.
    fn cost(&self) -> f64 {
        let width =
            self.rows.iter().filter_map(|taken| taken.last()).map(|run| run.end).max().unwrap_or(0);
        width as f64 + PAGE_SHAPE * self.rows.len() as f64
    }
}
