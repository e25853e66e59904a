//! What a search has established: the smallest grid so far, and the shapes that are too small.

use super::bound::CountingBound;
use super::shape::{GridCell, GridShape};

pub(super) struct Incumbent<'a> {
    pub bound: &'a CountingBound,
    /// Always valid.
    pub walk: Vec<GridCell>,
    pub area: usize,
    /// Refuted by exhaustive search, where counting did not do.
    pub ruled_out: Vec<GridShape>,
    pub lower_bound: usize,
}

impl<'a> Incumbent<'a> {
    pub fn new(bound: &'a CountingBound, walk: Vec<GridCell>) -> Self {
        let area = GridShape::around(&walk).area();
        let mut incumbent = Self { bound, walk, area, ruled_out: Vec::new(), lower_bound: 0 };
        incumbent.raise_lower_bound();
        incumbent
    }

    pub fn is_proven(&self) -> bool {
        self.lower_bound == self.area
    }

    /// Whether the phrase might fit this shape, and would beat the incumbent if it did.
    pub fn is_worth_trying(&self, shape: GridShape) -> bool {
        shape.area() < self.area && !self.ruled_out.contains(&shape) && self.bound.admits(shape)
    }

    /// Keeps a valid walk if it is the smallest yet.
    pub fn offer(&mut self, walk: Vec<GridCell>) {
        let area = GridShape::around(&walk).area();
        if area < self.area {
            (self.walk, self.area) = (walk, area);
        }
    }

    pub fn rule_out(&mut self, shape: GridShape) {
        self.ruled_out.push(shape);
        self.raise_lower_bound();
    }

    fn raise_lower_bound(&mut self) {
        let first_open = self.bound.shapes().find(|shape| !self.ruled_out.contains(shape));
        self.lower_bound = first_open.map_or(self.area, GridShape::area);
    }
}
