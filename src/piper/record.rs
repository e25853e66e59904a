//! What a search has established: the smallest grid so far, and the shapes that are too small.

use super::bound::Bound;
use super::shape::{Cell, Shape};

pub(super) struct Record<'a> {
    bound: &'a Bound,
    /// Always valid.
    pub walk: Vec<Cell>,
    area: usize,
    /// Refuted by exhaustive search, where counting did not do.
    pub ruled_out: Vec<Shape>,
    lower_bound: usize,
}

impl<'a> Record<'a> {
    pub fn new(bound: &'a Bound, walk: Vec<Cell>) -> Self {
        let area = Shape::around(&walk).area();
        let mut record = Self { bound, walk, area, ruled_out: Vec::new(), lower_bound: 0 };
        record.raise_lower_bound();
        record
    }

    pub fn area(&self) -> usize {
        self.area
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    pub fn is_proven(&self) -> bool {
        self.lower_bound == self.area
    }

    /// Whether the phrase might fit this shape, and would beat the record if it did.
    pub fn is_worth_trying(&self, shape: Shape) -> bool {
        shape.area() < self.area && !self.ruled_out.contains(&shape) && self.bound.admits(shape)
    }

    /// Keeps a valid walk if it is the smallest yet.
    pub fn offer(&mut self, walk: Vec<Cell>) {
        let area = Shape::around(&walk).area();
        if area < self.area {
            (self.walk, self.area) = (walk, area);
        }
    }

    pub fn rule_out(&mut self, shape: Shape) {
        self.ruled_out.push(shape);
        self.raise_lower_bound();
    }

    fn raise_lower_bound(&mut self) {
        let first_open = self.bound.shapes().find(|shape| !self.ruled_out.contains(shape));
        self.lower_bound = first_open.map_or(self.area, Shape::area);
    }
}
