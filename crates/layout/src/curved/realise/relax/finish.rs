//! The last step: enlarging a drawing, which changes no crossing and parts whatever overlaps.

use super::Relaxation;
use crate::curved::index::Vertex;
use uncross_base::geometry::{Vector, xy};

/// Left between two boxes, in font sizes: more than rounding can take.
const LEAST_GAP: f64 = 0.1;
/// Links keep out of this share of a node's box. Few shapes reach into its corners.
const NODE_SHARE: f64 = 0.85;
/// The most that a drawing is enlarged. A plain network that would need more keeps its size, as
/// its names can be set beside dots instead.
const MOST_GROWTH: f64 = 1.5;
const MOST_DIAGRAM_GROWTH: f64 = 10.0;
/// The most that one axis is stretched to fill a page. Beyond it, crossings become too narrow.
const MOST_STRETCH: f64 = 1.6;

impl Relaxation {
    /// What turns each axis into font sizes.
    pub fn final_scale(&mut self, is_relaxed: bool) -> Vector {
        let page = self.pressure.page;
        let [for_boxes, for_all] = if is_relaxed { self.growth_needed() } else { [1.0; 2] };
        let growth = match page.is_diagram {
            true => for_all.min(MOST_DIAGRAM_GROWTH),
            false => [for_all, for_boxes].into_iter().find(|&by| by < MOST_GROWTH).unwrap_or(1.0),
        };
        self.spacing.font /= growth;
        let size = self.spacing.bounds(&self.drawing).size();
        let excess = page.shape.map_or(1.0, |shape| size.x / size.y / shape);
        let stretch = xy(1.0 / excess, excess).highest(xy(1.0, 1.0));
        stretch.lowest(xy(MOST_STRETCH, MOST_STRETCH)) * (1.0 / self.spacing.font)
    }

    /// The least factor at which no boxes overlap, and that at which also no link runs
    /// through a foreign one.
    fn growth_needed(&mut self) -> [f64; 2] {
        let Self { drawing, spacing, terms, .. } = self;
        terms.gather(drawing, spacing, &[]);
        let half = |v: Vertex| (spacing.sizes[v] + xy(LEAST_GAP, LEAST_GAP)) * (0.5 * spacing.font);
        let within = |half: Vector, centre: Vertex, other: Vertex| {
            let offset = drawing.places[other] - drawing.places[centre];
            xy(offset.x / half.x, offset.y / half.y)
        };
        let boxes = terms.neighbours.iter().map(|pair| {
            let [a, b] = pair.0;
            let apart = within(half(a) + half(b), a, b);
            apart.x.abs().max(apart.y.abs())
        });
        let contacts = terms.contacts.iter().filter(|contact| drawing.has_box(contact.0));
        let lines = contacts.map(|contact| {
            let half = half(contact.0) * if drawing.is_node(contact.0) { NODE_SHARE } else { 1.0 };
            let ends = terms.springs[contact.1 as usize].ends;
            clear_square(ends.map(|end| within(half, contact.0, end)))
        });
        let room = boxes.fold(1.0, f64::min);
        [1.0 / room, 1.0 / lines.fold(room, f64::min)]
    }
}

/// Half the side of the largest upright square about the origin that a segment keeps out of.
fn clear_square([a, b]: [Vector; 2]) -> f64 {
    let gaps = a.lowest(b).highest(-a.highest(b));
    gaps.x.max(gaps.y).max(a.cross(b).abs() / ((b.x - a.x).abs() + (b.y - a.y).abs()))
}
