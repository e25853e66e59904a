//! Draws a network in two steps: `search` decides which links cross, and `place` finds coordinates
//! that keep those crossings.

pub(crate) mod audit;
mod blocks;
mod layout;
mod planarity;
mod topology;

use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Point, Size};
use crate::network::Network;
use crate::solution::Drawing;

/// What becomes of a link that the input gives more than once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Repeats {
    Merged,
    /// Each has a route of its own, as the contest asks.
    Routed,
}

/// How much care the coordinates get.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Finish<'a> {
    /// Valid and quick, for the contest's score.
    Plain,
    /// Pleasant, with room for a box centred on each node. Sizes are in units of the font size.
    Picture(&'a [Size]),
}

/// Which links of a network cross, and in what order.
pub(crate) struct Plan {}

pub(crate) fn search(_network: &Network, _repeats: Repeats, _budget: &Budget) -> Result<Plan> {
    Ok(Plan {})
}

// SCAFFOLD: a circle, until the layout lands.
pub(crate) fn place(network: Network, _plan: &Plan, _finish: Finish) -> Result<Drawing> {
    let count = network.nodes.len() as f64;
    let places: Vec<Point> = (0..network.nodes.len())
        .map(|node| {
            let (sin, cos) = (node as f64 / count * std::f64::consts::TAU).sin_cos();
            Point { x: (cos * count * 100.0) as i64, y: (sin * count * 100.0) as i64 }
        })
        .collect();
    let routes: Vec<_> =
        network.links.iter().map(|link| vec![places[link.from], places[link.to]]).collect();
    Ok(Drawing {
        crossings: audit::crossings(&routes),
        network,
        places,
        routes,
        repeat_routes: Vec::new(),
        label_size: Some(100.0),
        lower_bound: 0,
        ..Drawing::default()
    })
}
