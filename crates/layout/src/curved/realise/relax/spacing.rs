//! How much room each box gets. It adapts as the drawing settles.

use super::ellipse::{Exclusion, radii_around};
use crate::curved::index::{IndexVec, Vertex};
use crate::curved::realise::triangulation::Triangulation;
use uncross_base::geometry::{Bounds, Vector};

/// Kept free around a name's box, in font sizes.
const MARGIN: f64 = 0.25;
/// The push at the edge of a node's ellipse: enough to hold off about six links.
const STRENGTH: f64 = 6.0;
/// A node that stays crowded pushes harder by this factor each round, up to a limit, and so claims
/// room from emptier parts. It lets go slowly, or it would be crowded again at once.
const WEIGHT_RISE: f64 = 1.3;
const WEIGHT_FALL: f64 = 0.99;
const MOST_WEIGHT: f64 = 50.0;
/// The least distance between nodes, and from a node to a foreign link, as shares of the distance
/// that nodes would have if spread evenly over the page. They are capped in the drawing's units.
const GAP: (f64, f64) = (0.35, 5.0);
const CLEARANCE: (f64, f64) = (0.125, 2.0);

#[derive(Default)]
pub(super) struct Spacing {
    /// The box of each node and text, in font sizes.
    pub sizes: IndexVec<Vertex, Vector>,
    /// The font size, in the drawing's units. The smaller it is, the airier the picture.
    pub font: f64,
    /// From 0, where names are round so that the drawing may still turn, to 1.
    pub upright: f64,
    /// How far apart the nodes would be if spread evenly.
    pub pitch: f64,
    /// What each node's push is multiplied by.
    weights: IndexVec<Vertex, f64>,
    /// A leaf's parent, or else the node itself.
    families: IndexVec<Vertex, Vertex>,
}

impl Spacing {
    pub fn new(drawing: &Triangulation, sizes: IndexVec<Vertex, Vector>, font: f64) -> Self {
        let mut families: IndexVec<Vertex, Vertex> = sizes.keys().collect();
        for node in drawing.nodes() {
            let mut segments = drawing.mesh.segments(node);
            if let (Some((_, link)), None) = (segments.next(), segments.next()) {
                families[node] = drawing.ends[link][usize::from(drawing.ends[link][0] == node)];
            }
        }
        let weights = IndexVec::filled(sizes.len(), 1.0);
        Self { sizes, font, upright: 0.0, pitch: 0.0, weights, families }
    }

    /// The rectangle around the drawing and its names.
    pub fn bounds(&self, drawing: &Triangulation) -> Bounds {
        let boxes = self.sizes.entries().map(|(node, &size)| (drawing.places[node], size));
        let boxes = boxes.map(|(centre, size)| Bounds::centred(centre, size * self.font));
        Bounds::around(boxes.chain([drawing.bounds()]).flat_map(|part| [part.low, part.high]))
    }

    pub fn against_lines(&self, node: Vertex, cushion: f64) -> Exclusion {
        let radii = self.radii(self.sizes[node], MARGIN, self.least(CLEARANCE));
        Exclusion::new(radii, cushion, STRENGTH * self.weights[node])
    }

    pub fn between(&self, [a, b]: [Vertex; 2], cushion: f64) -> Exclusion {
        let radii = self.radii(self.sizes[a] + self.sizes[b], 2.0 * MARGIN, self.least(GAP));
        Exclusion::new(radii, cushion, STRENGTH * self.weights[a].max(self.weights[b]))
    }

    pub fn are_family(&self, [a, b]: [Vertex; 2]) -> bool {
        self.families[a] == self.families[b]
    }

    /// The size of a box around what the node keeps free of others.
    pub fn extent(&self, node: Vertex) -> Vector {
        self.radii(self.sizes[node], MARGIN, self.least(GAP) / 2.0) * 2.0
    }

    /// `nearest` says how near the nearest thing is to each node, in radii of its exclusion.
    pub fn reweigh(&mut self, nearest: &IndexVec<Vertex, f64>) {
        for (weight, &nearest) in self.weights.iter_mut().zip(nearest.iter()) {
            let factor = if nearest < 1.03 { WEIGHT_RISE } else { WEIGHT_FALL };
            *weight = (*weight * factor).clamp(1.0, MOST_WEIGHT);
        }
    }

    fn least(&self, (share, most): (f64, f64)) -> f64 {
        (share * self.pitch * self.upright).min(most)
    }

    fn radii(&self, size: Vector, margin: f64, least: f64) -> Vector {
        let radii = radii_around(size, margin) * self.font;
        let round = (radii.x * radii.y).sqrt() * (1.0 - self.upright);
        (radii * self.upright + Vector::new(round, round)).highest(Vector::new(least, least))
    }
}
