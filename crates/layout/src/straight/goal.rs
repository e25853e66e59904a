//! What the search aims at: how crossings, stress and room trade against each other.

use super::count;
use super::energy::FlawPrices;
use super::rooms::Rooms;
use super::stress::Stress;
use super::subgraph::{Place, Subgraph};

/// One percent of stress is worth this many percent of crossings, in a graph with up to
/// `SPARSE` links per node. It falls with the cube of the density, as crossings then hide more.
const EXCHANGE: f64 = 2.3;
const LEAST_EXCHANGE: f64 = 0.3;
const SPARSE: f64 = 1.35;
/// Stress may pass its minimum by this share. Beyond, its price rises by `WALL` times the excess.
const SLACK: f64 = 0.17;
const WALL: f64 = 100.0;
/// The least and the most that a crossing at no angle costs extra. The price rises while more than
/// `MOST_NARROW` of the crossings are narrow.
const NARROWNESS: [f64; 2] = [0.25, 4.0];
const MOST_NARROW: f64 = 0.04;
/// The price of a link in a node's room at the start of a cooling.
const FIRST_INTRUSION: f64 = 0.03;
/// Nodes like to keep this share of the pitch apart, at these prices at the start and at the end.
const GAP: f64 = 0.45;
const CROWDING: [f64; 2] = [0.1, 1.0];

/// What stays the same during a cooling.
#[derive(Clone, Copy)]
pub(super) struct Goal<'a> {
    pub graph: &'a Subgraph,
    pub stress: &'a Stress,
    /// The distances that moves seek: those of `stress`, or a blend with those that springs found.
    pub distances: &'a Stress,
    /// `None` lets nodes touch links and each other, which halves the work of a move.
    pub rooms: Option<&'a Rooms<'a>>,
    /// Where each node should stay, if anywhere. May be empty.
    pub anchors: &'a [Option<Place>],
    /// The price of a hop between a node and its anchor.
    pub drift: f64,
    pub exchange: f64,
    pub most_stress: f64,
    /// The price of a crossing: 1, unless the user cares less for them.
    pub care: f64,
}

/// A drawing, and how good it is.
#[derive(Clone)]
pub(super) struct Draft {
    pub places: Vec<Place>,
    /// Estimated, if there are very many.
    pub crossings: f64,
    pub stress: f64,
    /// The price of a narrow crossing that the search has come to.
    pub narrowness: f64,
}

impl<'a> Goal<'a> {
    /// `balance` runs from 0, for distances alone, to 1, for crossings alone.
    pub fn new(graph: &'a Subgraph, stress: &'a Stress, least_stress: f64, balance: f64) -> Self {
        let odds = balance / (1.0 - balance).max(0.02);
        let keenness = (odds * odds.sqrt()).max(1.0);
        let sparseness = (SPARSE * graph.node_count as f64 / graph.links.len() as f64).min(1.0);
        Self {
            graph,
            stress,
            distances: stress,
            rooms: None,
            anchors: &[],
            drift: 0.0,
            exchange: (EXCHANGE * sparseness * sparseness * sparseness).max(LEAST_EXCHANGE)
                / keenness,
            most_stress: (least_stress + 0.1 * graph.node_count as f64) * (1.0 + SLACK * keenness),
            care: (odds * odds).min(1.0),
        }
    }

    pub fn seeks_fewer_crossings(&self) -> bool {
        self.care > 0.1
    }

    pub fn draft(&self, mut places: Vec<Place>) -> Draft {
        let stress = self.rescale(&mut places);
        Draft {
            crossings: count::crossings(self.graph, &places),
            stress,
            places,
            narrowness: NARROWNESS[0],
        }
    }

    /// Gives the stress. Places that have no anchors are brought to their best scale.
    pub fn rescale(&self, places: &mut [Place]) -> f64 {
        if self.anchors.is_empty() {
            self.stress.rescale(places)
        } else {
            self.stress.measure(places).0
        }
    }

    /// Lower is better. It is the logarithm of a product, so that it suits graphs of any size.
    pub fn score(&self, draft: &Draft) -> f64 {
        let (crossings, stress) = self.padded(draft.crossings, draft.stress);
        let excess = self.excess(draft.stress);
        self.care * libm::log(crossings)
            + self.exchange * libm::log(stress)
            + WALL / 2.0 * excess * excess
    }

    /// The price of stress at which moves lower the score. `thermal` is the part of the stress that
    /// cooling will take away by itself.
    pub fn stress_price(&self, crossings: f64, stress: f64, thermal: f64) -> f64 {
        let exchange = self.exchange + WALL * self.excess((stress - thermal).max(0.0));
        let (crossings, stress) = self.padded(crossings, stress);
        exchange * crossings / stress
    }

    /// A node of a tangle has more crossings to gain by any flaw, so prices rise by this factor.
    pub fn pressure(&self, crossings: f64) -> f64 {
        (1.0 + 0.5 * crossings / self.graph.links.len().max(1) as f64).sqrt()
    }

    /// Room is cheap at first, so that nodes can pass links, and dear at the end of a cooling.
    pub fn prices(
        &self,
        [stress, narrowness]: [f64; 2],
        pressure: f64,
        pitch: f64,
        share: f64,
    ) -> FlawPrices {
        let last_intrusion = self.rooms.map_or(1.0, Rooms::last_price);
        // In the thickest tangles, no price clears the links off the dots.
        let firmness = pressure * pressure.min(2.0);
        FlawPrices {
            crossing: self.care as f32,
            stress: stress as f32,
            narrowness: (self.care * narrowness) as f32,
            intrusion: (firmness * between(FIRST_INTRUSION, last_intrusion, share * share)) as f32,
            crowding: (pressure * pressure * pressure * between(CROWDING[0], CROWDING[1], share))
                as f32,
            gap: (GAP * pitch) as f32,
            drift: self.drift as f32,
        }
    }

    fn excess(&self, stress: f64) -> f64 {
        libm::log(stress / self.most_stress).max(0.0)
    }

    /// Neither the last crossing nor the last of the stress is worth any price.
    fn padded(&self, crossings: f64, stress: f64) -> (f64, f64) {
        let nodes = self.graph.node_count as f64;
        (crossings + 2.0 + 0.02 * nodes, stress + nodes)
    }
}

/// This share of the way from one number to another, in equal ratios.
pub(super) fn between(first: f64, last: f64, share: f64) -> f64 {
    first * libm::pow(last / first, share.clamp(0.0, 1.0))
}

/// The next price of narrow crossings, given how many crossings there are and how many are narrow.
pub(super) fn next_narrowness(price: f64, [crossings, narrow]: [f64; 2]) -> f64 {
    let factor = if narrow > MOST_NARROW * crossings { 1.12 } else { 0.96 };
    (price * factor).clamp(NARROWNESS[0], NARROWNESS[1])
}
