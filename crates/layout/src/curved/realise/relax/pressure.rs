//! Presses a drawing into the shape of its page.

use std::f64::consts::PI;

use super::LARGE;
use super::forces::Forces;
use super::spacing::Spacing;
use crate::curved::index::{Vectors, Vertex};
use crate::curved::realise::page::{PAGE_SHAPE, PageScale};
use crate::curved::realise::triangulation::Triangulation;
use uncross_base::geometry::{Bounds, Vector, xy};

/// The narrowest page, as width over height, that keeping to a width may lead to.
const TALLEST: f64 = 0.85;
/// A drawing may sprawl over this many times the area that it needs, or over a square this many
/// font sizes wide, before the page pushes back.
const SPRAWL: f64 = 3.0;
const FREE_WIDTH: f64 = 55.0;
/// The push per row of nodes on a large drawing. On small ones it would dent rings and fold grids.
const STEADY: f64 = 0.15;
/// The most push on a side for sticking out.
const HARDEST: f64 = 30.0;
/// How fast the type grows in a drawing that is too wide. At this rate it can grow fourfold between
/// the turn and the end.
const FONT_GROWTH: f64 = 40.0;

#[derive(Default)]
pub(super) struct Pressure {
    pub page: PageScale,
    /// The area that the drawing needs.
    pub area: f64,
    /// Width over height.
    shape: f64,
}

impl Pressure {
    pub fn new(page: PageScale, area: f64) -> Self {
        Self { page, area, shape: page.shape.unwrap_or(PAGE_SHAPE) }
    }

    pub fn walls(&self, drawing: &Triangulation, spacing: &Spacing) -> Walls {
        let (bounds, node_count) = (spacing.bounds(drawing), drawing.node_count);
        let size = bounds.size();
        let area = (SPRAWL * self.area).max(FREE_WIDTH * FREE_WIDTH * spacing.font * spacing.font);
        // A shape that is asked for is kept however little room the drawing takes.
        let area = if self.page.shape.is_some() { area.min(size.x * size.y) } else { area };
        let mut width = (area * self.shape).sqrt();
        if spacing.upright > 0.0 && self.page.shape.is_none() {
            width = width.min(0.93 * self.page.widest * spacing.font);
        }
        let overflow = (size - xy(width, area / width)).highest(Vector::ZERO);
        // Large drawings are always pressed a little, so that their corners are used.
        let steady = STEADY * (node_count as f64).sqrt() * (node_count as f64 / LARGE).min(1.0);
        let totals = xy(1.0, self.shape) * steady + overflow.lowest(xy(HARDEST, HARDEST));
        Walls { centre: bounds.centre(), totals }
    }

    /// Settles the page's shape, and gives the turn after which the drawing fits it best.
    pub fn orient(&mut self, drawing: &Triangulation, spacing: &Spacing) -> Vector {
        let size = drawing.bounds().size();
        let widest = self.page.widest * spacing.font;
        let fitting = (0.9 * widest * widest / (size.x * size.y)).clamp(TALLEST, PAGE_SHAPE);
        self.shape = self.page.shape.unwrap_or(fitting);
        let places: Vec<_> = drawing.vertices().map(|vertex| drawing.places[vertex]).collect();
        let cost = |by: Vector| {
            let size = Bounds::around(places.iter().map(|place| place.turned(by))).size();
            // Names that have unfolded must find new places after a turn, so it has to be worth
            // that.
            (size.x + self.shape * size.y)
                * if by.y == 0.0 { 1.0 - 0.08 * spacing.upright } else { 1.0 }
        };
        let turns = (0..36).map(|step| Vector::at_angle(PI * f64::from(step) / 36.0));
        turns.map(|by| (cost(by), by)).min_by(|a, b| a.0.total_cmp(&b.0)).expect("36 turns").1
    }

    /// The font size after a round. Where pressing does not make a drawing narrow enough to read,
    /// its type grows within it. `pace` is the round's share of the whole relaxation.
    pub fn next_font(&self, size: Vector, font: f64, pace: f64) -> f64 {
        let excess = (size.x / (0.96 * self.page.widest * font) - 1.0).clamp(0.0, 0.05);
        (font * (1.0 + FONT_GROWTH * pace * excess)).min(self.page.largest_font.max(font))
    }
}

/// The sides of the page, during one round.
pub(super) struct Walls {
    centre: Vector,
    /// The force on the left and the right side, and on the top and the bottom.
    totals: Vector,
}

impl Walls {
    /// Each side's total falls on the vertices that stick out most: by the eighth power of how far.
    pub fn apply(&self, forces: &mut Forces, vertices: &[Vertex], places: &Vectors) {
        let Self { centre, totals } = *self;
        let seventh_power = |x: f64| (x * x * x) * (x * x * x) * x;
        for (axis, total) in [(xy(1.0, 0.0), totals.x), (xy(0.0, 1.0), totals.y)] {
            let offsets = vertices.iter().map(|&it| (it, (places[it] - centre).dot(axis)));
            let mut sums = [1.0; 2];
            offsets.clone().for_each(|(_, x)| sums[usize::from(x > 0.0)] += seventh_power(x) * x);
            let scales = sums.map(|sum| total / sum);
            for (vertex, x) in offsets {
                let slope = scales[usize::from(x > 0.0)] * seventh_power(x);
                forces.add(vertex, axis, -slope * x.abs(), 8.0 * slope.abs());
            }
        }
    }
}
