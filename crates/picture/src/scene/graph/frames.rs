//! The frames of clusters with their titles, and the marks that stand for clusters without frames.

use super::coloring::Coloring;
use super::measure::Measured;
use super::paint::{blended, painted, stroke};
use super::regions::Region;
use super::routes::Route;
use super::shapes::Silhouette;
use super::view::View;
use crate::scene::{Color, EM, Item, Part, ThemeColors, identify, link_up, shared};
use uncross_base::geometry::{Bounds, Vector};
use uncross_model::{Geometry, Network};

/// The share of the links' colour that tints a frame without a fill. Nested frames add up.
const TINT: f64 = 0.05;

/// Each comes after those around it.
pub(super) struct Frames<'a> {
    frames: Vec<DrawnFrame>,
    /// They lie above the frames.
    pub regions: Vec<Region>,
    pub theme: &'a ThemeColors,
}

struct DrawnFrame {
    cluster: usize,
    shape: Silhouette,
    fill: Vec<Color>,
    /// What shows inside it.
    background: Color,
    /// The centre of its title.
    title: Option<Vector>,
    is_mark: bool,
}

impl<'a> Frames<'a> {
    pub fn new(
        network: &Network,
        geometry: &Geometry,
        view: View,
        coloring: &Coloring,
        theme: &'a ThemeColors,
    ) -> Self {
        let mut all = Self { frames: Vec::new(), regions: Vec::new(), theme };
        let clusters = network.clusters.iter().zip(&geometry.clusters).enumerate();
        for (index, (cluster, boxes)) in clusters.filter(|(_, (it, _))| !it.style.invisible) {
            let Some(area) = boxes.frame.or(boxes.mark) else { continue };
            let radius = if cluster.style.rounded { 0.7 } else { 0.2 };
            let shape = Silhouette::rounded(view.area(area), radius * EM);
            let (mut fill, is_mark) = (cluster.style.paint.fill.clone(), boxes.frame.is_none());
            // A mark has the colour by which the members of its cluster are known.
            let member = || network.nodes.iter().position(|node| node.cluster == Some(index));
            if let Some(color) = is_mark.then(|| coloring.cluster_color(member()?)).flatten() {
                fill = vec![color];
            } else if fill.is_empty()
                && stroke(&cluster.style.paint.outline, (theme.link, 1.0), theme.paper).is_some()
            {
                fill.push(theme.link.with_opacity(TINT));
            }
            let background = blended(&fill, all.background_at(shape.area.centre()));
            let title = boxes.title.or(boxes.mark).map(|area| view.area(area).centre());
            all.frames.push(DrawnFrame { cluster: index, shape, fill, background, title, is_mark });
        }
        all
    }

    pub fn background_at(&self, point: Vector) -> Color {
        let innermost = self.frames.iter().rfind(|frame| frame.shape.area.contains(point));
        let in_region = || self.regions.iter().find_map(|it| it.background_at(point, self.theme));
        innermost.map(|frame| frame.background).or_else(in_region).unwrap_or(self.theme.paper)
    }

    pub fn items(&self, measured: &Measured, width: f64) -> Vec<Item> {
        let items = |frame: &DrawnFrame| {
            let paint = &measured.network.clusters[frame.cluster].style.paint;
            let pale = self.theme.link.towards(self.theme.paper, 0.35);
            let usual = if frame.is_mark { (self.theme.ink, 2.0 * width) } else { (pale, width) };
            let outline = stroke(&paint.outline, usual, self.theme.paper);
            let mut items = painted(&frame.shape, &frame.fill, paint.pattern, outline);
            identify(&mut items, Part::Frame(frame.cluster));
            link_up(&mut items, &shared(&measured.network.clusters[frame.cluster].style.hypertext));
            items
        };
        let regions = self.regions.iter().map(|region| region.item(self.theme));
        self.frames.iter().flat_map(items).chain(regions).collect()
    }

    /// One that a link passes gets a halo.
    pub fn titles(&self, measured: &Measured, routes: &[Route]) -> Vec<Item> {
        let title = |frame: &DrawnFrame| {
            let title = Some(&measured.titles[frame.cluster]).filter(|title| !title.is_empty())?;
            let place = Bounds::centred(frame.title?, title.extent() * EM);
            let item =
                title.item(place, EM, title.ink(self.theme.ink, frame.background, self.theme));
            let item = Item {
                id: Some(Part::Title(frame.cluster)),
                part_of: Some(Part::Title(frame.cluster)),
                hypertext: shared(&measured.network.clusters[frame.cluster].style.hypertext),
                ..item
            };
            let is_passed = routes.iter().any(|route| place.grown(0.2 * EM).is_entered_by(route));
            Some(if is_passed { item.stroked(frame.background, 0.22 * EM) } else { item })
        };
        self.frames.iter().filter_map(title).collect()
    }
}
