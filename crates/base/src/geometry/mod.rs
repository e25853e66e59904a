//! Points and sizes. In every picture and grid, y grows downwards.

mod bounds;
pub mod polyline;
mod vector;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use bounds::Bounds;
pub use vector::{Vector, double_area, xy};

/// A place in a drawing, or a cell of a letter grid.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(from = "[i64; 2]", into = "[i64; 2]")]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

impl From<[i64; 2]> for Point {
    fn from([x, y]: [i64; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [i64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        xy(point.x as f64, point.y as f64)
    }
}

/// The nearest.
impl From<Vector> for Point {
    fn from(vector: Vector) -> Self {
        Self { x: vector.x.round() as i64, y: vector.y.round() as i64 }
    }
}

/// A box in a drawing: left, top, width and height.
pub type Area = [i64; 4];
