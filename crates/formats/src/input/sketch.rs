//! The drawing that a file gives, in the file's own coordinates.

use std::collections::HashMap;

use super::values::number;
use uncross_base::geometry::Point;
use uncross_model::{Link, Network, Positions};

/// x and y, with y growing downwards.
pub(super) type GivenPoint = [f64; 2];

/// Fractions are scaled until the largest coordinate has this many digits: as many as the `f32` of
/// most drawing programs holds.
const DIGITS: i32 = 8;
/// Whole coordinates up to this are kept as they are.
const LARGEST_WHOLE: f64 = 1e9;

/// `x,y`, and perhaps a third coordinate.
pub(super) fn spot(text: &str) -> Option<GivenPoint> {
    let mut coordinates = text.split(',').map(number);
    Some([coordinates.next()??, coordinates.next()??])
}

/// Nodes are numbered as in the draft.
#[derive(Default)]
pub(super) struct Sketch {
    places: HashMap<usize, GivenPoint>,
    /// By the link's two ends and its `look`, from the lower end to the higher.
    bends: HashMap<([usize; 2], String), Vec<GivenPoint>>,
}

/// What tells a link's line from the others between its two nodes.
fn look(link: &Link, is_descending: bool) -> String {
    let Some(style) = &link.style else { return String::new() };
    let sense = link.has_sense().then_some((is_descending, link.direction));
    format!("{style:?}{sense:?}")
}

impl Sketch {
    pub fn place(&mut self, node: usize, spot: GivenPoint) {
        self.places.insert(node, spot);
    }

    /// Of several links that share a line, the first with bends gives the route.
    pub fn bend_line(&mut self, link: &Link, mut bends: Vec<GivenPoint>) {
        let is_descending = link.from > link.to;
        if is_descending {
            bends.reverse();
        }
        if link.from != link.to && !bends.is_empty() {
            self.bends.entry((link.pair(), look(link, is_descending))).or_insert(bends);
        }
    }

    /// Follows the removal of nodes, which keeps the order of the others.
    pub fn renumber(&mut self, numbers: &[Option<usize>]) {
        let places = self.places.drain().filter_map(|(node, spot)| Some((numbers[node]?, spot)));
        self.places = places.collect();
        let bends = self.bends.drain().filter_map(|(([low, high], look), bends)| {
            Some((([numbers[low]?, numbers[high]?], look), bends))
        });
        self.bends = bends.collect();
    }

    /// `None` unless every node has a place. `indices_in_network` gives each node's index in the network.
    pub fn positions(&self, network: &Network, indices_in_network: &[usize]) -> Option<Positions> {
        if self.places.len() < indices_in_network.len() {
            return None;
        }
        let scale = self.scale()?;
        let point =
            |spot: &GivenPoint| Point::from(spot.map(|value| (value * scale).round() as i64));
        let mut drafted = vec![0; indices_in_network.len()];
        for (node, &index) in indices_in_network.iter().enumerate() {
            drafted[index] = node;
        }
        let places: Vec<Point> = drafted.iter().map(|node| point(&self.places[node])).collect();
        let routes = network.links.iter().map(|link| {
            let (from, to) = (drafted[link.from], drafted[link.to]);
            let find = |look| self.bends.get(&([from.min(to), from.max(to)], look));
            let bends = find(look(link, from > to)).or_else(|| find(String::new()));
            let mut route: Vec<Point> = bends.into_iter().flatten().map(point).collect();
            if from > to {
                route.reverse();
            }
            route.insert(0, places[link.from]);
            route.dedup();
            if route.len() == 1 || route.last() != Some(&places[link.to]) {
                route.push(places[link.to]);
            }
            route
        });
        Some(Positions { routes: routes.collect(), places, scale })
    }

    /// A power of ten, so that decimal coordinates that are in line stay in line.
    fn scale(&self) -> Option<f64> {
        let values = || self.places.values().chain(self.bends.values().flatten()).flatten();
        if values().all(|value| value.fract() == 0.0 && value.abs() <= LARGEST_WHOLE) {
            return Some(1.0);
        }
        let largest = values().fold(0.0, |largest: f64, value| largest.max(value.abs()));
        let scale = libm::exp10(f64::from(DIGITS - 1) - libm::log10(largest).floor());
        (scale.is_finite() && values().all(|value| value.is_finite())).then_some(scale)
    }
}
