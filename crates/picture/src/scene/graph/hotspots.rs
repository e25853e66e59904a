//! Crossings as a glow, as marks, and as a ranked list of clusters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::contour::outline;
use super::density::Density;
use super::hills::Hills;
use super::statistics::most_frequent;
use crate::scene::atlas::Atlas;
use crate::scene::item::{Item, Path};
use crate::scene::legend::{Key, Legend};
use crate::scene::rect::Rect;
use crate::scene::scale::CountScale;
use crate::scene::styling::Styling;
use crate::scene::words::counted;
use crate::scene::{EM, Hotspot};
use uncross_base::geometry::{Vector, xy};
use uncross_model::Geometry;

/// It takes this many crossings close together to earn the hottest colour.
const FULL_HEAT: u64 = 5;
/// The glow is slower to reach its full strength, as it covers so much more of the page.
const FULL_GLOW: u64 = 7;
/// So many faint bands that the glow looks smooth.
const BANDS: usize = 20;
/// The density at the rim of the glow; a lone crossing reaches 1.
const RIM: f64 = 0.25;
/// Beyond this many, marks that would lie on one another are drawn once.
const MOST_MARKS: usize = 20_000;
/// The legend names this many hotspots.
const LISTED: usize = 3;

/// A muted glow is faint and grey, and leaves colour to the groups.
pub(super) fn glow(density: &Density, is_muted: bool, styling: &Styling) -> Vec<Item> {
    let core = density.scale_peak.max(FULL_GLOW) as f64;
    let rim = RIM.max(core / 200.0);
    let mut beneath = styling.theme.paper;
    let bands = (0..BANDS).map_while(|band| {
        let share = band as f64 / BANDS as f64;
        let path = outline(density, rim + (core - rim) * libm::pow(share, 1.8));
        let (color, opacity) = (styling.theme.glow.at(share), 0.03 + 0.035 * share);
        let (color, opacity) =
            if is_muted { (styling.theme.link, 0.25 * opacity) } else { (color, opacity) };
        beneath = beneath.towards(color, opacity);
        // Opaque bands draw faster, and print where transparency is forbidden.
        let fill = if styling.style.transparent { color.with_opacity(opacity) } else { beneath };
        (!path.0.is_empty()).then(|| Item::path(path).filled(fill))
    });
    bands.collect()
}

fn scale(density: &Density, styling: &Styling) -> CountScale {
    CountScale::new(density.scale_peak, FULL_HEAT, styling.theme.heat)
}

/// If the crossings are too many to mark, the side of the squares that get one mark each.
fn flood_pitch(density: &Density) -> Option<f64> {
    (density.total > MOST_MARKS).then_some(density.reach / 6.0)
}

pub(super) fn marks(
    hotspots: &[Hotspot],
    density: &Density,
    largest: f64,
    styling: &Styling,
) -> Vec<Item> {
    let scale = scale(density, styling);
    let least = flood_pitch(density).map_or(0.12 * EM, |pitch| 0.6 * pitch);
    let diameter = (0.42 * density.closest_spacing()).min(largest).max(least);
    let mut paths = vec![Path::default(); scale.classes.len()];
    for at in hotspots.iter().flat_map(|hotspot| &hotspot.marks).map(|&[x, y]| xy(x, y)) {
        paths[scale.class(density.count_near(at))].dot(at);
    }
    let classes = paths.into_iter().zip(scale.classes).filter(|(path, _)| !path.0.is_empty());
    classes.map(|(path, (_, color))| Item::path(path).stroked(color, diameter)).collect()
}

/// The crossings on one hill of the density form a hotspot. Hills that top out in one cell merge,
/// so that a name means one hotspot.
pub(super) fn ranked(
    geometry: &Geometry,
    crossings: &[Vector],
    density: &Density,
    atlas: &Atlas,
) -> Vec<Hotspot> {
    let terrain = Hills::new(density);
    let mut hills = BTreeMap::<usize, Vec<usize>>::new();
    for (index, &at) in crossings.iter().enumerate() {
        hills.entry(terrain.summit(density.sample_at(at))).or_default().push(index);
    }
    let mut cells = BTreeMap::<String, Vec<usize>>::new();
    for members in hills.into_values() {
        let places = members.iter().map(|&member| crossings[member]);
        let densest = places.max_by(|&a, &b| density.at(a).total_cmp(&density.at(b)));
        cells.entry(atlas.name_at(densest.unwrap_or_default())).or_default().extend(members);
    }
    let hotspot = |(cell, members): (String, Vec<usize>)| {
        let places = || members.iter().map(|&member| crossings[member]);
        let links = members.iter().flat_map(|&member| geometry.crossings[member].edges);
        let (pitch, mut marked) = (flood_pitch(density), HashSet::new());
        let is_apart = |member: &&usize| {
            let at = crossings[**member];
            pitch
                .is_none_or(|pitch| marked.insert([at.x, at.y].map(|v| (v / pitch).floor() as i64)))
        };
        let shown: Vec<usize> = members.iter().filter(is_apart).copied().collect();
        Hotspot {
            cell,
            crossings: members.len(),
            area: Rect::around(places()).grown(density.reach / 2.0),
            links: most_frequent(links),
            marks: shown.iter().map(|&member| [crossings[member].x, crossings[member].y]).collect(),
            pairs: shown.iter().map(|&member| geometry.crossings[member].edges).collect(),
        }
    };
    let mut hotspots: Vec<_> = cells.into_iter().map(hotspot).collect();
    hotspots.sort_by_key(|hotspot| Reverse(hotspot.crossings));
    hotspots
}

/// The leading hotspots, each such as `C4: 23 crossings`.
pub(super) fn listed(hotspots: &[Hotspot]) -> impl Iterator<Item = String> {
    let entry = |spot: &Hotspot| format!("{}: {}", spot.cell, counted(spot.crossings, "crossing"));
    hotspots.iter().take(LISTED).map(entry)
}

pub(super) fn keys(
    hotspots: &[Hotspot],
    density: &Density,
    has_marks: bool,
    legend: &Legend,
) -> Vec<Key> {
    if hotspots.is_empty() {
        return Vec::new();
    }
    let swatches = scale(density, legend.styling).swatches(density.scale_peak);
    let mut list = vec![legend.heading(if hotspots.len() == 1 { "Hotspot" } else { "Hotspots" })];
    list.extend(listed(hotspots).map(|entry| legend.note(&entry)));
    has_marks
        .then(|| legend.scale("Crossings nearby", &swatches))
        .into_iter()
        .chain([list])
        .collect()
}
