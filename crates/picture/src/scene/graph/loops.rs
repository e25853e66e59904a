//! Finds room for the links from a node to itself, in a drawing that left none.

use std::cmp::min_by_key;
use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, TAU};

use super::placing::Placing;
use super::room::LinkCoverage;
use super::shapes::Silhouette;
use crate::scene::EM;
use crate::scene::item::{Path, PathStep};
use crate::scene::rect::Rect;
use uncross_base::geometry::Vector;
use uncross_model::{Direction, Drawing, Link};

/// Of a bare loop, and of one that has an arrowhead to hold.
const RADII: [f64; 2] = [0.5 * EM, 0.8 * EM];

struct Loop {
    /// On the node's edge.
    foot: Vector,
    outward: Vector,
    radius: f64,
}

impl Loop {
    fn new(shape: &Silhouette, angle: f64, radius: f64) -> Self {
        let (area, centre) = (shape.area, shape.area.centre());
        let foot = shape
            .edge_between(centre, centre + Vector::at_angle(angle) * (area.width + area.height));
        let spine = area.grown(-area.width.min(area.height) / 2.0);
        Self { foot, outward: (foot - spine.nearest(foot)).unit(), radius }
    }

    /// Its far end, which is clear of its own node.
    fn tip(&self) -> Rect {
        Rect::square(self.foot + self.outward * (1.7 * self.radius), 0.6 * self.radius)
    }

    fn extent(&self) -> Rect {
        Rect::square(self.foot + self.outward * self.radius, 1.2 * self.radius)
    }

    /// A drop whose point is hidden under the node.
    fn course(&self) -> Vec<Vector> {
        let at = |out: f64, aside: f64| {
            self.foot + (self.outward * out + self.outward.left() * aside) * self.radius
        };
        Path(vec![
            PathStep::Move(at(-0.5, 0.0)),
            PathStep::Cubic(at(0.7, -1.35), at(2.1, -1.15), at(2.1, 0.0)),
            PathStep::Cubic(at(2.1, 1.15), at(0.7, 1.35), at(-0.5, 0.0)),
        ])
        .flattened()
    }
}

/// Each in the widest free angle at its node, or as near to it as keeps it clear of other things.
pub(super) fn courses(drawing: &Drawing, placing: &Placing) -> Vec<Vec<Vector>> {
    if drawing.network.loops.is_empty() {
        return Vec::new();
    }
    let mut exits = exits(drawing, placing);
    let (coverage, mut taken) = (LinkCoverage::new(drawing, placing.view), placing.occupancy());
    let course = |link: &Link| {
        let (shape, angles) =
            (&placing.nodes[link.from].shape, exits.entry(link.from).or_default());
        let (best, radius) =
            (freest(angles.clone()), RADII[usize::from(link.direction != Direction::None)]);
        let at = |turn: f64| Loop::new(shape, best + turn * TAU / 16.0, radius);
        let cost = |ring: &Loop| (!taken.is_free(ring.tip()), coverage.under(ring.extent()));
        let turns = (1..=8).flat_map(|turn| [f64::from(turn), -f64::from(turn)]);
        let ring = turns.map(at).fold(at(0.0), |kept, other| min_by_key(kept, other, cost));
        taken.take(ring.extent());
        angles.push((ring.foot - shape.area.centre()).angle());
        ring.course()
    };
    drawing.network.loops.iter().map(course).collect()
}

/// For each node with a loop, the angles at which links leave it.
fn exits(drawing: &Drawing, placing: &Placing) -> BTreeMap<usize, Vec<f64>> {
    let mut exits: BTreeMap<_, _> =
        drawing.network.loops.iter().map(|link| (link.from, Vec::new())).collect();
    let mut note = |node: usize, route: &mut dyn Iterator<Item = Vector>| {
        if let Some(angles) = exits.get_mut(&node) {
            let shape = &placing.nodes[node].shape;
            let outside = shape.beyond(&route.collect::<Vec<_>>());
            angles.extend(outside.first().map(|&exit| (exit - shape.area.centre()).angle()));
        }
    };
    for (link, route) in drawing.network.links.iter().zip(&drawing.routes) {
        note(link.from, &mut placing.view.route(route));
        note(link.to, &mut placing.view.route(route).rev());
    }
    exits
}

/// The middle of the widest gap between the angles; straight up if there are none.
fn freest(mut angles: Vec<f64>) -> f64 {
    angles.sort_by(f64::total_cmp);
    angles.extend(angles.first().map(|first| first + TAU));
    let widest = angles.windows(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
    widest.map_or(-FRAC_PI_2, |gap| gap[0].midpoint(gap[1]))
}
