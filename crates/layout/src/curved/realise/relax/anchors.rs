//! Nodes keep to their places in an earlier drawing.

use super::forces::{Forces, Places};
use crate::curved::index::Vertex;
use uncross_base::geometry::Vector;

/// The pull for each unit that a node has strayed. One link more or less moves it under a unit,
/// while a crowded name can still push it aside.
const STIFFNESS: f64 = 1.5;

pub(super) fn apply(forces: &mut Forces, anchors: &[(Vertex, Vector)], places: &Places) {
    for &(node, home) in anchors {
        forces.net[node].force += (home - places[node]) * STIFFNESS;
        forces.net[node].stiffness.add_even(2.0 * STIFFNESS);
    }
}
