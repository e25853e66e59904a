//! Nodes as dots, with as many names beside them as fit, the most important first.

use std::collections::HashSet;

use super::bodies::NodeBody;
use super::emphasis::{Emphasis, Tier};
use super::measure::Measured;
use super::placing::{NamePlace, PlacedNode, Placing};
use super::room::{LinkCoverage, Occupancy, SIDES, beside};
use super::shapes::Silhouette;
use super::view::View;
use crate::scene::EM;
use crate::scene::page::page_em;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::{Geometry, Layout};

/// The radius of an ordinary dot beside ordinary type.
pub(super) const RADIUS: f64 = 0.36 * EM;
/// The radii of the least and the greatest dot that an attribute sizes, where an ordinary one has 1.
const SIZED: (f64, f64) = (0.45, 2.4);
/// The longest side that is tried, in font sizes per square root of the node count. The first at
/// which nearly every name fits is used.
const SPREADS: [f64; 5] = [6.0, 7.5, 9.5, 12.0, 15.0];
/// Tried only while some name has no place at all.
const LAST_RESORTS: [f64; 2] = [21.0, 30.0];
/// A straight drawing is made to be seen whole, so it is never spread far for its names' sake.
const STRAIGHT_SPREADS: [f64; 2] = [6.0, 7.5];
/// With more nodes, no one reads all the names, and the first spread is kept.
const MOST_TO_SPREAD: usize = 20_000;
/// The share of names that may be small or far off before the drawing is enlarged.
const CRAMPED_SHARE: f64 = 0.03;
/// The gap between a dot and a name that needs no pointer, in font sizes.
const NEXT_TO: f64 = 0.05;
/// A name's share of its full size and its distance from the dot in font sizes, best first.
#[rustfmt::skip]
const SHRINKING: [(f64, f64); 12] = [
    (1.0, NEXT_TO), (0.8, NEXT_TO), (0.8, 1.0), (0.6, NEXT_TO), (0.6, 1.0), (0.6, 2.0),
    (0.4, NEXT_TO), (0.4, 1.5), (0.4, 3.0), (0.4, 4.5), (0.3, 2.2), (0.3, 6.0),
];
/// The same where type has a least size. All but the first few are for highlighted nodes alone.
#[rustfmt::skip]
const FULL_SIZE: [(f64, f64); 9] = [
    (1.0, NEXT_TO), (1.0, 0.8), (1.0, 1.6), (1.0, 2.6), (1.0, 3.8), (1.0, 5.2),
    (1.0, 7.0), (1.0, 9.0), (1.0, 12.0),
];
/// So many of the most important nodes may have their names further off than the rest, and in a
/// large straight drawing, large enough to be read when it is seen whole.
const LEADING: usize = 12;
/// A name this near to another node's dot, in font sizes, may be taken for that node's.
const TOO_NEAR: f64 = 0.3;

/// How much wider links are than in a small picture. They lie beside no boxes that they could dwarf,
/// so they nearly keep up with the page's font size `em`.
pub(super) fn boldness(em: f64) -> f64 {
    libm::pow(em / EM, 0.75).clamp(1.0, 7.0)
}

pub(super) fn sized_radius(area: f64, ordinary: f64) -> f64 {
    ordinary * (SIZED.1 * area.sqrt()).max(SIZED.0)
}

/// Where no page limits the picture.
pub(super) fn spread(geometry: &Geometry, measured: &Measured) -> Placing {
    let longest = View::new(geometry, 1.0).bounds(geometry).longer_side().max(1.0);
    let count = measured.bodies.len();
    let attempt = |spread: f64| {
        let view = View::new(geometry, spread * (count as f64).sqrt().max(1.0) * EM / longest);
        let radius = (RADIUS * libm::pow(boldness(page_em(view.bounds(geometry))), 0.7))
            .min(0.2 * spread * EM);
        named(geometry, measured, view, radius, None)
    };
    let spreads = match geometry.layout {
        _ if count > MOST_TO_SPREAD => Vec::new(),
        Some(Layout::Straight) => STRAIGHT_SPREADS[1..].to_vec(),
        _ => [&SPREADS[1..], &LAST_RESORTS].concat(),
    };
    let (mut placing, mut cramped) = attempt(SPREADS[0]);
    for spread in spreads {
        let is_roomy = is_roomy(cramped, count) || LAST_RESORTS.contains(&spread);
        if is_roomy && placing.unnamed() == 0 {
            break;
        }
        (placing, cramped) = attempt(spread);
    }
    placing
}

pub(super) fn is_roomy(cramped: usize, count: usize) -> bool {
    cramped as f64 <= CRAMPED_SHARE * count as f64
}

/// On a `page`, names keep their size and stay within it. Also counts the names that did not get
/// their first choice of size and distance.
pub(super) fn named(
    geometry: &Geometry,
    measured: &Measured,
    view: View,
    dot_radius: f64,
    page: Option<Bounds>,
) -> (Placing, usize) {
    let dot = |(centre, body): (Vector, &NodeBody)| {
        let Emphasis { tier, growth, area, is_highlighted } = body.emphasis;
        let radius = match area {
            Some(area) => sized_radius(area, dot_radius),
            None if is_highlighted => 1.5 * dot_radius,
            None => dot_radius * [1.0, 1.2, 1.4][tier as usize] * (1.0 + growth),
        };
        let shape = Silhouette::rounded(Bounds::square(centre, radius), radius);
        PlacedNode { shape, name: NamePlace::Blank }
    };
    let nodes = view.route(&geometry.places).zip(&measured.bodies).map(dot).collect();
    let mut placing = Placing { view, nodes, has_boxes: false, dot_radius };
    // Names keep off loops too, so those that are missing are added first.
    let coverage = LinkCoverage::new(&placing.completed(geometry, measured), placing.view);
    let mut nodes = placing.nodes;
    let mut namer = Namer::new(&nodes, coverage, page);
    let (mut cramped, is_straight) = (0, geometry.layout == Some(Layout::Straight));
    let landmark_size = 0.75 * page_em(view.bounds(geometry)) / EM;
    for (turn, index) in measured.emphases.by_importance().into_iter().enumerate() {
        let (body, dot) = (&measured.bodies[index], nodes[index].shape.area);
        if body.name.is_empty() || body.style.invisible {
            continue;
        }
        let attempts = match page {
            _ if body.emphasis.is_highlighted => &FULL_SIZE[..],
            Some(_) if turn < LEADING || measured.has_numbers => &FULL_SIZE[..5],
            Some(_) if body.emphasis.tier != Tier::Plain => &FULL_SIZE[..3],
            Some(_) => &FULL_SIZE[..1],
            None if is_straight => &SHRINKING[..5],
            None => &SHRINKING[..],
        };
        let clearance = if attempts.len() == 1 { Clearance::Wide } else { Clearance::Narrow };
        let landmark = landmark_size / body.name.size;
        let is_landmark = is_straight && page.is_none() && turn < LEADING && landmark > 1.0;
        let clearances = if is_landmark { &[Clearance::Narrow, Clearance::None][..] } else { &[] };
        let mut place = |rank: usize, attempt, clearance| {
            Some((rank, namer.place(body, dot, attempt, clearance)?))
        };
        let mut found = clearances.iter().find_map(|&it| place(0, (landmark, NEXT_TO), it));
        found = found
            .or_else(|| (0..).zip(attempts).find_map(|(rank, &it)| place(rank, it, clearance)));
        if found.is_none() && body.emphasis.is_highlighted {
            found = FULL_SIZE.iter().find_map(|&attempt| place(1, attempt, Clearance::None));
        }
        cramped += usize::from(!matches!(found, Some((0, _))));
        nodes[index].name = found.map_or(NamePlace::Crowded, |(_, place)| place);
    }
    (Placing { view, nodes, has_boxes: false, dot_radius }, cramped)
}

/// How far a name keeps from other nodes' dots.
#[derive(Clone, Copy, PartialEq)]
enum Clearance {
    None,
    Narrow,
    Wide,
}

struct Namer {
    dots: Occupancy,
    names: Occupancy,
    coverage: LinkCoverage,
    page: Option<Bounds>,
}

impl Namer {
    fn new(nodes: &[PlacedNode], coverage: LinkCoverage, page: Option<Bounds>) -> Self {
        // Dots on one spot are entered once, or every look at the room would meet them all.
        let (mut dots, mut spots) = (Occupancy::default(), HashSet::new());
        for dot in nodes.iter().map(|node| node.shape.area) {
            if spots
                .insert([dot.low.x, dot.low.y, dot.width()].map(|value| (value * 25.0 / EM) as i64))
            {
                dots.take(dot.grown(0.04 * EM));
            }
        }
        Self { dots, names: Occupancy::default(), coverage, page }
    }

    fn place(
        &mut self,
        body: &NodeBody,
        dot: Bounds,
        (share, gap): (f64, f64),
        clearance: Clearance,
    ) -> Option<NamePlace> {
        let (size, distant) = (body.name.extent() * (share * EM), gap > 0.5);
        let steps = if distant && self.page.is_some() { (3.0 * gap) as u8 + 2 } else { 0 };
        let pointer = |area: Bounds| {
            let (from, to) = (dot.centre(), area.nearest(dot.centre()));
            let at = move |step: u8| from.towards(to, f64::from(step) / f64::from(steps));
            (1..steps).map(move |step| Bounds::square(at(step), 0.1 * EM))
        };
        let rivals = |area: Bounds| {
            let around = area.grown(TOO_NEAR * share * EM);
            self.dots.count(around).saturating_sub(usize::from(around.overlaps(dot)))
        };
        let is_free = |&area: &Bounds| {
            self.page.is_none_or(|page| area.corners().iter().all(|&corner| page.contains(corner)))
                && (clearance == Clearance::None || self.dots.is_free(area))
                && (clearance != Clearance::Wide || rivals(area) == 0)
                && pointer(area).chain([area]).all(|part| self.names.is_free(part))
        };
        let cost = |&area: &Bounds| (rivals(area), self.coverage.under(area));
        let places = SIDES.iter().map(|&side| beside(dot, side, gap * EM, size));
        let area = places.filter(is_free).min_by_key(cost)?;
        // Browsers round the height of text to whole pixels, and neighbours must not read as one name.
        let kept = Bounds::centred(area.centre(), size + xy(0.6, 0.12) * EM);
        let parts: Vec<_> = pointer(area).chain([kept]).collect();
        parts.into_iter().for_each(|part| self.names.take(part));
        Some(NamePlace::Beside { area, share, distant })
    }
}
