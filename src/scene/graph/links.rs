//! Links with their weights, arrowheads and loops.

use std::cmp::min_by_key;
use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, TAU};

use super::nodes::{Chart, Placed};
use super::room::{Ink, Room};
use crate::geometry::Point;
use crate::network::Direction;
use crate::scene::EM;
use crate::scene::color::Color;
use crate::scene::item::{Item, Path, Segment};
use crate::scene::legend::{Key, Legend};
use crate::scene::page::Studio;
use crate::scene::plane::{Rect, Xy, xy};
use crate::scene::words::amount;
use crate::solution::Drawing;

/// Links are as wide as makes them cover this share of the drawing, within `WIDTHS`.
const INK_SHARE: f64 = 0.05;
const WIDTHS: (f64, f64) = (0.06 * EM, 0.105 * EM);
/// The least width, for the thickest tangles.
const HAIRLINE: f64 = 0.025 * EM;
/// The widths of the lightest and the heaviest link, where an unweighted one has 1.
const WEIGHTED_WIDTHS: (f64, f64) = (0.7, 2.6);
const LOOP_RADIUS: f64 = 0.5 * EM;

pub(super) struct Pen {
    color: Color,
    width: f64,
    /// The least and the greatest weight, if they differ.
    weights: Option<(f64, f64)>,
}

impl Pen {
    /// Bold where links are sparse, so that they hold their own among the names; fine where they
    /// crowd. `spacing` is that of the most crowded crossings.
    pub fn new(
        drawing: &Drawing,
        chart: &Chart,
        spacing: f64,
        boldness: f64,
        studio: &Studio,
    ) -> Self {
        let steps = drawing.routes.iter().flat_map(|route| route.windows(2));
        let step =
            |pair: &[Point]| (chart.view.point(pair[1]) - chart.view.point(pair[0])).length();
        let area = chart.view.bounds(drawing).grown(2.0 * EM);
        let even = INK_SHARE * area.width * area.height / steps.map(step).sum::<f64>().max(EM);
        let width = even.clamp(WIDTHS.0, WIDTHS.1 * boldness).min(0.12 * spacing).max(HAIRLINE);
        let weights = drawing.network.links.iter().filter_map(|link| link.weight);
        let range = super::coloring::range(weights.filter(|weight| weight.is_finite()));
        Self { color: studio.palette.link, width, weights: range.filter(|(low, high)| low < high) }
    }

    fn width_for(&self, weight: Option<f64>) -> f64 {
        let (Some((low, high)), Some(weight)) = (self.weights, weight) else { return self.width };
        let share = super::coloring::share(weight, low, high);
        let (thin, thick) = WEIGHTED_WIDTHS;
        // In tenths, so that the SVG repeats few values.
        (self.width * (thin + (thick - thin) * libm::pow(share, 0.7)) * 10.0).round().max(1.0)
            / 10.0
    }

    /// The lines, and the arrowheads on them.
    pub fn links(&self, drawing: &Drawing, chart: &Chart) -> (Vec<Item>, Vec<Item>) {
        let (mut lines, mut arrows) = (Vec::new(), Vec::new());
        for (index, (link, route)) in drawing.network.links.iter().zip(&drawing.routes).enumerate()
        {
            let width = self.width_for(link.weight);
            let (mut points, mut heads) =
                (Vec::from_iter(chart.view.route(route)), Path::default());
            let ends = [
                (link.from, link.direction == Direction::Both),
                (link.to, link.direction != Direction::None),
            ];
            for (node, has_head) in ends {
                if has_head {
                    add_head(&mut heads, &mut points, &chart.nodes[node], 0.48 * EM + 2.0 * width);
                }
                points.reverse();
            }
            lines.push(
                Item::path(Path::through(points)).stroked(self.color, width).named('l', index),
            );
            if !heads.0.is_empty() {
                arrows.push(Item::path(heads).filled(self.color).named('a', index));
            }
        }
        for (index, (_, route)) in drawing.repeat_routes.iter().enumerate() {
            let line = Item::path(Path::through(chart.view.route(route)));
            lines.push(line.stroked(self.color, self.width).named('r', index));
        }
        (lines, arrows)
    }

    pub fn loops(&self, loops: Vec<Loop>) -> Vec<Item> {
        let item = |ring: Loop| Item::path(ring.path()).named('o', ring.node);
        loops.into_iter().map(|ring| item(ring).stroked(self.color, self.width)).collect()
    }

    pub fn key(&self, legend: &Legend) -> Option<Key> {
        let (low, high) = self.weights.filter(|_| !legend.studio.style.clean)?;
        let length = 1.6 * legend.em;
        let sample = |weight: f64| {
            let line = Item::path(Path::through([xy(0.0, 0.0), xy(length, 0.0)]));
            let line = line.stroked(self.color, self.width_for(Some(weight)));
            legend.symbol(vec![line], length, &amount(weight))
        };
        Some(vec![legend.heading("Weight"), sample(low), sample(high)])
    }
}

/// The part of a route, which starts at the node, from where it leaves the node's shape.
fn beyond(node: &Placed, route: impl Iterator<Item = Xy>) -> impl Iterator<Item = Xy> {
    let (mut route, mut inside) = (route.peekable(), node.shape.centre());
    while let Some(point) = route.next_if(|&point| node.covers(point)) {
        inside = point;
    }
    let edge = route.peek().map(|&outside| node.edge_between(inside, outside));
    edge.into_iter().chain(route)
}

/// Points an arrowhead at the node where the route starts. The route then starts within the head,
/// as its width would blunt the tip.
fn add_head(heads: &mut Path, route: &mut Vec<Xy>, node: &Placed, length: f64) {
    let outside: Vec<_> = beyond(node, route.iter().copied()).collect();
    let Some((&tip, &last)) = outside.first().zip(outside.last()) else { return };
    // A short link keeps room for a shaft and a second head.
    let length = length.min(0.45 * (last - tip).length());
    let Some(after) = outside.iter().position(|&at| (at - tip).length() > length) else { return };
    let [near, far] = [after - 1, after].map(|at| (outside[at] - tip).length());
    let base = outside[after - 1].towards(outside[after], (length - near) / (far - near));
    heads.arrowhead(tip, (tip - base).unit(), length, 0.72 * length);
    *route = [base.towards(tip, 0.3), base].into_iter().chain(outside[after..].to_vec()).collect();
}

/// A link from a node to itself.
pub(super) struct Loop {
    node: usize,
    /// On the node's edge.
    foot: Xy,
    outward: Xy,
}

impl Loop {
    fn new(node: usize, placed: &Placed, angle: f64) -> Self {
        let (shape, centre) = (placed.shape, placed.shape.centre());
        let foot = placed
            .edge_between(centre, centre + Xy::at_angle(angle) * (shape.width + shape.height));
        Self { node, foot, outward: (foot - shape.grown(-placed.radius).nearest(foot)).unit() }
    }

    /// Its far end, which is clear of its own node.
    fn tip(&self) -> Rect {
        Rect::square(self.foot + self.outward * (1.7 * LOOP_RADIUS), 0.6 * LOOP_RADIUS)
    }

    pub fn extent(&self) -> Rect {
        Rect::square(self.foot + self.outward * LOOP_RADIUS, 1.2 * LOOP_RADIUS)
    }

    /// A drop whose point is hidden under the node.
    fn path(&self) -> Path {
        let at = |out: f64, aside: f64| {
            self.foot + (self.outward * out + self.outward.turned() * aside) * LOOP_RADIUS
        };
        Path(vec![
            Segment::Move(at(-0.5, 0.0)),
            Segment::Cubic(at(0.7, -1.35), at(2.1, -1.15), at(2.1, 0.0)),
            Segment::Cubic(at(2.1, 1.15), at(0.7, 1.35), at(-0.5, 0.0)),
        ])
    }
}

/// Each in the widest free angle at its node, or as near to it as keeps it clear of other things.
pub(super) fn loops(drawing: &Drawing, chart: &Chart) -> Vec<Loop> {
    let exits = exits(drawing, chart);
    if exits.is_empty() {
        return Vec::new();
    }
    let (ink, mut room) = (Ink::new(drawing, chart.view), Room::default());
    chart.nodes.iter().for_each(|node| room.take(node.extent()));
    let loops = exits.into_iter().map(|(node, angles)| {
        let best = freest(angles);
        let at = |turn: f64| Loop::new(node, &chart.nodes[node], best + turn * TAU / 16.0);
        let cost = |ring: &Loop| (!room.is_free(ring.tip()), ink.under(ring.extent()));
        let turns = (1..=8).flat_map(|turn| [f64::from(turn), -f64::from(turn)]);
        let ring = turns.map(at).fold(at(0.0), |kept, other| min_by_key(kept, other, cost));
        room.take(ring.extent());
        ring
    });
    loops.collect()
}

/// For each node with a loop, the angles at which links leave it.
fn exits(drawing: &Drawing, chart: &Chart) -> BTreeMap<usize, Vec<f64>> {
    let nodes = drawing.network.nodes.iter().enumerate();
    let mut exits: BTreeMap<_, _> =
        nodes.filter(|(_, node)| node.loops > 0).map(|(index, _)| (index, Vec::new())).collect();
    let mut note = |node: usize, route: &mut dyn Iterator<Item = Xy>| {
        if let Some(angles) = exits.get_mut(&node) {
            let placed = &chart.nodes[node];
            let exit = beyond(placed, route).next();
            angles.extend(exit.map(|exit| (exit - placed.shape.centre()).angle()));
        }
    };
    for (link, route) in drawing.network.links.iter().zip(&drawing.routes) {
        note(link.from, &mut chart.view.route(route));
        note(link.to, &mut chart.view.route(route).rev());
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
