//! Nodes as dots: how large they are, and how far a drawing is spread for their names.

use super::bodies::NodeBody;
use super::emphasis::Emphasis;
use super::measure::Measured;
use super::names;
use super::placing::{NamePlace, PlacedNode, Placing};
use super::room::LinkCoverage;
use super::shapes::Silhouette;
use super::view::View;
use crate::scene::EM;
use crate::scene::page::page_em;
use uncross_base::geometry::{Bounds, Vector};
use uncross_base::sort::CompactSort;
use uncross_model::{Geometry, Layout};

/// The radius of an ordinary dot beside ordinary type.
pub(super) const RADIUS: f64 = 0.36 * EM;
/// The radius of the greatest dot that an attribute sizes, where an ordinary one has 1.
const LARGEST_SIZED: f64 = 2.6;
/// The share of a drawing that such dots cover at most.
const SIZED_COVER: f64 = 0.055;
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
/// On a map, the dots of this share of the nodes may touch their nearest neighbours.
const TOUCHING_SHARE: f64 = 0.08;
/// But they keep this share of their usual radius.
const LEAST_ON_MAP: f64 = 0.52;
/// The nodes whose nearest neighbours are found for that.
const SAMPLE: usize = 300;

/// How much wider links are than in a small picture. They lie beside no boxes that they could
/// dwarf, so they nearly keep up with the page's font size `em`.
pub(super) fn boldness(em: f64) -> f64 {
    libm::pow(em / EM, 0.75).clamp(1.0, 7.0)
}

pub(super) fn sized_radius(area: f64, ordinary: f64) -> f64 {
    ordinary * LARGEST_SIZED * area.sqrt()
}

/// The ordinary radius at which sized dots do not crowd a drawing of this area.
pub(super) fn most_for_sized(measured: &Measured, area: f64) -> Option<f64> {
    let total = measured.emphases.scale.as_ref()?.dots.total;
    Some((SIZED_COVER * area / (std::f64::consts::PI * total)).sqrt() / LARGEST_SIZED)
}

/// Where no page limits the picture.
pub(super) fn spread(geometry: &Geometry, measured: &Measured, limit: Option<usize>) -> Placing {
    let longest = View::new(geometry, 1.0).bounds(geometry).longer_side().max(1.0);
    let count = measured.bodies.len();
    let attempt = |spread: f64| {
        let side = spread * (count as f64).sqrt().max(1.0) * EM;
        let view = View::new(geometry, side / longest);
        let usual = RADIUS * libm::pow(boldness(page_em(view.bounds(geometry))), 0.7);
        let radius = match most_for_sized(measured, 0.75 * side * side) {
            Some(most) => most.min(1.3 * usual),
            None => usual.min(0.2 * spread * EM),
        };
        let radius = for_crowded_places(geometry, view, radius);
        named(geometry, measured, Placing::of_dots(view, radius, None), limit)
    };
    let spreads = match geometry.layout {
        _ if count > MOST_TO_SPREAD || limit.is_some() => Vec::new(),
        Some(Layout::Straight) => STRAIGHT_SPREADS[1..].to_vec(),
        Some(Layout::Fixed) => SPREADS[1..].to_vec(),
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

/// A smaller radius where fixed places lie close together, as in the centre of a city.
pub(super) fn for_crowded_places(geometry: &Geometry, view: View, radius: f64) -> f64 {
    if geometry.layout != Some(Layout::Fixed) || geometry.places.len() < 2 {
        return radius;
    }
    let places = Vec::from_iter(view.route(&geometry.places));
    let nearest = |node: usize| {
        let others = places[..node].iter().chain(&places[node + 1..]);
        others.map(|&other| (other - places[node]).square()).fold(f64::INFINITY, f64::min).sqrt()
    };
    let sample = (0..places.len()).step_by(places.len().div_ceil(SAMPLE));
    let mut distances = Vec::from_iter(sample.map(nearest));
    distances.compact_sort_by(f64::total_cmp);
    let close = distances[(TOUCHING_SHARE * distances.len() as f64) as usize];
    (0.42 * close).clamp(LEAST_ON_MAP * radius, radius)
}

/// Sets the dots and their names in a placing's view. Also counts the names that did not get their
/// first choice of size and distance.
pub(super) fn named(
    geometry: &Geometry,
    measured: &Measured,
    mut placing: Placing,
    limit: Option<usize>,
) -> (Placing, usize) {
    let Placing { view, dot_radius, page, .. } = placing;
    // The hubs of a map lie where there is the least room.
    let hub_share = if geometry.layout == Some(Layout::Fixed) { 0.3 } else { 1.0 };
    let dot = |(centre, body): (Vector, &NodeBody)| {
        let Emphasis { tier, growth, area, is_highlighted, .. } = body.emphasis;
        let radius = match area {
            Some(area) => sized_radius(area, dot_radius),
            None if is_highlighted => 1.5 * dot_radius,
            None => dot_radius * [1.0, 1.2, 1.4][tier as usize] * (1.0 + hub_share * growth),
        };
        let shape = Silhouette::rounded(Bounds::square(centre, radius), radius);
        PlacedNode { shape, name: NamePlace::Blank }
    };
    placing.nodes = view.route(&geometry.places).zip(&measured.bodies).map(dot).collect();
    // Names keep off loops too, so those that are missing are added first.
    let coverage = LinkCoverage::new(&placing.completed(geometry, measured), placing.view);
    let landmark_size = 0.75 * page_em(view.bounds(geometry)) / EM;
    let setting = names::Setting { page, limit, layout: geometry.layout, landmark_size };
    let cramped = names::place(&mut placing.nodes, measured, coverage, setting);
    (Placing { view, ..placing }, cramped)
}
