//! Crossings as a glow, as marks, and as a ranked list of clusters.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::contour::outline;
use super::density::Density;
use super::hills::Hills;
use super::statistics::most_frequent;
use crate::scene::{Atlas, CountScale, EM, Hotspot, Item, Key, Legend, Path, Styling, counted};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_base::sort::CompactSort;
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

impl Density {
    /// A muted glow is faint and grey, and leaves colour to the groups.
    pub fn glow(&self, is_muted: bool, styling: &Styling) -> Vec<Item> {
        let core = self.scale_peak.max(FULL_GLOW) as f64;
        let rim = RIM.max(core / 200.0);
        let mut beneath = styling.theme.paper;
        let bands = (0..BANDS).map_while(|band| {
            let share = band as f64 / BANDS as f64;
            let path = outline(self, rim + (core - rim) * libm::pow(share, 1.8));
            let (color, opacity) = (styling.theme.glow.at(share), 0.03 + 0.035 * share);
            let (color, opacity) =
                if is_muted { (styling.theme.link, 0.25 * opacity) } else { (color, opacity) };
            beneath = beneath.towards(color, opacity);
            // Opaque bands draw faster, and print where transparency is forbidden.
            let fill =
                if styling.style.transparent { color.with_opacity(opacity) } else { beneath };
            (!path.0.is_empty()).then(|| Item::path(path).filled(fill))
        });
        bands.collect()
    }

    fn scale(&self, styling: &Styling) -> CountScale {
        CountScale::new(self.scale_peak, FULL_HEAT, styling.theme.heat)
    }

    /// If the crossings are too many to mark, the side of the squares that get one mark each.
    fn flood_pitch(&self) -> Option<f64> {
        (self.total > MOST_MARKS).then_some(self.reach / 6.0)
    }

    pub fn marks(&self, hotspots: &[Hotspot], largest: f64, styling: &Styling) -> Vec<Item> {
        let scale = self.scale(styling);
        let least = self.flood_pitch().map_or(0.12 * EM, |pitch| 0.6 * pitch);
        let diameter = (0.42 * self.closest_spacing()).min(largest).max(least);
        let mut paths = vec![Path::default(); scale.classes.len()];
        for at in hotspots.iter().flat_map(|hotspot| &hotspot.marks).map(|&[x, y]| xy(x, y)) {
            paths[scale.class(self.count_near(at))].dot(at);
        }
        let classes = paths.into_iter().zip(scale.classes).filter(|(path, _)| !path.0.is_empty());
        classes.map(|(path, (_, color))| Item::path(path).stroked(color, diameter)).collect()
    }

    /// The crossings on one hill of the density form a hotspot. Hills that top out in one cell
    /// merge, so that a name means one hotspot.
    pub fn hotspots(
        &self,
        geometry: &Geometry,
        crossings: &[Vector],
        atlas: &Atlas,
    ) -> Vec<Hotspot> {
        let terrain = Hills::new(self);
        let mut hills = BTreeMap::<usize, Vec<usize>>::new();
        for (index, &at) in crossings.iter().enumerate() {
            hills.entry(terrain.summit(self.sample_at(at))).or_default().push(index);
        }
        let mut cells = BTreeMap::<String, Vec<usize>>::new();
        for members in hills.into_values() {
            let places = members.iter().map(|&member| crossings[member]);
            let densest = places.max_by(|&a, &b| self.at(a).total_cmp(&self.at(b)));
            cells.entry(atlas.name_at(densest.unwrap_or_default())).or_default().extend(members);
        }
        let hotspot = |(cell, members): (String, Vec<usize>)| {
            let places = || members.iter().map(|&member| crossings[member]);
            let links = members.iter().flat_map(|&member| geometry.crossings[member].edges);
            let (pitch, mut marked) = (self.flood_pitch(), HashSet::new());
            let mut is_apart = |at: Vector, pitch: f64| {
                marked.insert([at.x, at.y].map(|v| (v / pitch).floor() as i64))
            };
            let mut shown = members.clone();
            shown.retain(|&member| pitch.is_none_or(|pitch| is_apart(crossings[member], pitch)));
            Hotspot {
                cell,
                crossings: members.len(),
                area: Bounds::around(places()).grown(self.reach / 2.0),
                links: most_frequent(links),
                marks: shown
                    .iter()
                    .map(|&member| [crossings[member].x, crossings[member].y])
                    .collect(),
                pairs: shown.iter().map(|&member| geometry.crossings[member].edges).collect(),
            }
        };
        let mut hotspots: Vec<_> = cells.into_iter().map(hotspot).collect();
        hotspots.compact_sort_by_key(|hotspot| Reverse(hotspot.crossings));
        hotspots
    }

    pub fn keys(&self, hotspots: &[Hotspot], has_marks: bool, legend: &Legend) -> Vec<Key> {
        if hotspots.is_empty() {
            return Vec::new();
        }
        let swatches = self.scale(legend.styling).swatches(self.scale_peak);
        let mut list =
            vec![legend.heading(if hotspots.len() == 1 { "Hotspot" } else { "Hotspots" })];
        list.extend(listed(hotspots).map(|entry| legend.note(&entry)));
        let scale = has_marks.then(|| legend.scale("Crossings nearby", &swatches));
        scale.into_iter().chain([list]).collect()
    }
}

/// The leading hotspots, each such as `C4: 23 crossings`.
pub(super) fn listed(hotspots: &[Hotspot]) -> impl Iterator<Item = String> {
    let entry = |spot: &Hotspot| format!("{}: {}", spot.cell, counted(spot.crossings, "crossing"));
    hotspots.iter().take(LISTED).map(entry)
}
