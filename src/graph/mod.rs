//! Draws a network in two steps: `search` decides which links cross, and `place` finds coordinates
//! that keep those crossings.

pub(crate) mod audit;
mod blocks;
mod layout;
mod planarity;
mod rows;
#[cfg(test)]
mod tests;
mod topology;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::geometry::Size;
use crate::network::Network;
use crate::solution::{Drawing, Milestone};
use layout::{Geometry, Picture};

/// Units per font size, and how far from straight a link may be to be drawn straight. The first
/// nearly always keeps the crossings; the others are for drawings with very tight spots.
const ROUNDINGS: [(f64, f64); 4] = [(100.0, 0.12), (100.0, 0.0), (1e4, 0.0), (1e7, 0.0)];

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
pub(crate) struct Plan {
    /// The vertices along each link, and then along each repeat. Nodes keep their indices; higher
    /// numbers are bends and crossings.
    paths: Vec<Vec<u32>>,
    /// The link of each repeat.
    repeated: Vec<usize>,
    crossing_count: usize,
    lower_bound: u64,
    history: Vec<Milestone>,
}

pub(crate) fn search(network: &Network, repeats: Repeats, budget: &Budget) -> Result<Plan> {
    let links = network.links.iter().enumerate();
    let repeated: Vec<usize> = match repeats {
        Repeats::Merged => Vec::new(),
        Repeats::Routed => {
            links.flat_map(|(index, link)| (1..link.count).map(move |_| index)).collect()
        }
    };
    // The search wants a simple graph, so a repeat goes by way of a bend.
    let mut edges: Vec<[u32; 2]> =
        network.links.iter().map(|link| [link.from as u32, link.to as u32]).collect();
    for (bend, &link) in (network.nodes.len() as u32..).zip(&repeated) {
        edges.extend([[edges[link][0], bend], [bend, edges[link][1]]]);
    }
    let vertex_count = network.nodes.len() + repeated.len();
    let found = topology::uncross(vertex_count, &edges, budget)?;

    let mut legs = edges.iter().zip(&found.crossings_along).map(|(&[from, to], crossings)| {
        let crossings = crossings.iter().map(|crossing| vertex_count as u32 + crossing);
        [from].into_iter().chain(crossings).chain([to])
    });
    let mut paths: Vec<Vec<u32>> =
        legs.by_ref().take(network.links.len()).map(Iterator::collect).collect();
    while let (Some(first), Some(second)) = (legs.next(), legs.next()) {
        paths.push(first.chain(second.skip(1)).collect());
    }
    // With repeats, all that the bound proves of the links alone is that they are not planar.
    let lower_bound =
        if repeated.is_empty() { found.lower_bound } else { found.lower_bound.min(1) };
    Ok(Plan {
        paths,
        repeated,
        crossing_count: found.crossing_count,
        lower_bound,
        history: found.history,
    })
}

/// The drawing's crossings are recounted from its coordinates, and are at most those planned.
pub(crate) fn place(network: Network, plan: &Plan, finish: Finish) -> Result<Drawing> {
    let mut drawing = Drawing {
        network,
        lower_bound: plan.lower_bound,
        history: plan.history.clone(),
        ..Drawing::default()
    };
    if let Finish::Picture(boxes) = finish {
        let picture = Picture::new(boxes, &plan.paths);
        for (scale, tolerance) in ROUNDINGS {
            if plan.adopt(picture.rounded(scale, tolerance), &mut drawing).is_ok() {
                return Ok(drawing);
            }
        }
    }
    plan.adopt(layout::plain(drawing.network.nodes.len(), &plan.paths), &mut drawing)?;
    Ok(drawing)
}

impl Plan {
    /// Gives the drawing these coordinates, and fails unless they keep to the plan and the rules.
    fn adopt(&self, mut geometry: Geometry, drawing: &mut Drawing) -> Result<()> {
        let repeat_routes = geometry.routes.split_off(drawing.network.links.len());
        drawing.repeat_routes = self.repeated.iter().copied().zip(repeat_routes).collect();
        (drawing.places, drawing.routes, drawing.label_size) =
            (geometry.places, geometry.routes, geometry.label_size);
        audit::recount(drawing)?;
        if drawing.flaws.is_sound() && drawing.penalty() <= self.crossing_count as f64 {
            Ok(())
        } else {
            Err(Error::new("the layout broke the drawing; this is a fault in uncross"))
        }
    }
}
