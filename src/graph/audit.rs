//! Crossings from coordinates alone. Shares no code with the search.

use crate::geometry::Point;
use crate::solution::Crossing;

// SCAFFOLD
pub(crate) fn crossings(_routes: &[Vec<Point>]) -> Vec<Crossing> {
    Vec::new()
}
