//! Nodes keep to their places in an earlier drawing.

use super::forces::Forces;
use crate::curved::index::{Vectors, Vertex};
use uncross_base::geometry::Vector;

/// The pull for each unit that a node has strayed. One link more or less moves it under a unit,
/// while a crowded name can still push it aside.
const STIFFNESS: f64 = 1.5;

pub(super) fn apply(forces: &mut Forces, anchors: &[(Vertex, Vector)], places: &Vectors) {
    for &(node, home) in anchors {
        forces.net[node].force += (home - places[node]) * STIFFNESS;
        forces.net[node].stiffness.add_even(2.0 * STIFFNESS);
    }
}
