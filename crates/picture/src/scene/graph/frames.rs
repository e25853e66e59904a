//! The frames of clusters, with their titles.

use super::measure::{Measured, TITLE_MARGIN};
use super::paint::{blended, painted, stroke};
use super::routes::Route;
use super::shapes::Silhouette;
use super::view::View;
use crate::scene::EM;
use crate::scene::color::Color;
use crate::scene::item::{Item, identify};
use crate::scene::rect::Rect;
use crate::scene::style::ThemeColors;
use uncross_base::geometry::{Vector, xy};
use uncross_model::{Align, Drawing};

/// The share of the links' colour that tints a frame without a fill. Nested frames add up.
const TINT: f64 = 0.05;
/// Where a title may stand along its frame, from left to right, best first.
const TITLE_PLACES: [f64; 9] = [0.5, 0.0, 1.0, 0.25, 0.75, 0.125, 0.875, 0.375, 0.625];

/// Each comes after those around it.
pub(super) struct Frames {
    frames: Vec<DrawnFrame>,
    paper: Color,
}

struct DrawnFrame {
    cluster: usize,
    shape: Silhouette,
    fill: Vec<Color>,
    /// What shows inside it.
    background: Color,
}

impl Frames {
    pub fn new(drawing: &Drawing, view: View, theme: &ThemeColors) -> Self {
        let mut all = Self { frames: Vec::new(), paper: theme.paper };
        for (index, (cluster, area)) in
            drawing.network.clusters.iter().zip(&drawing.frames).enumerate()
        {
            let Some(area) = area.filter(|_| !cluster.style.invisible) else { continue };
            let radius = if cluster.style.rounded { 0.7 } else { 0.2 };
            let shape = Silhouette::rounded(view.area(area), radius * EM);
            let mut fill = cluster.style.paint.fill.clone();
            if fill.is_empty() && cluster.style.paint.outline.width != Some(0.0) {
                fill.push(theme.link.with_opacity(TINT));
            }
            let background = blended(&fill, all.background_at(shape.area.centre()));
            all.frames.push(DrawnFrame { cluster: index, shape, fill, background });
        }
        all
    }

    pub fn background_at(&self, point: Vector) -> Color {
        let innermost = self.frames.iter().rfind(|frame| frame.shape.area.contains(point));
        innermost.map_or(self.paper, |frame| frame.background)
    }

    pub fn items(&self, measured: &Measured, width: f64, theme: &ThemeColors) -> Vec<Item> {
        let items = |frame: &DrawnFrame| {
            let paint = &measured.network.clusters[frame.cluster].style.paint;
            let usual = (theme.link.towards(theme.paper, 0.35), width);
            let mut items = painted(
                &frame.shape,
                &frame.fill,
                paint.pattern,
                stroke(&paint.outline, usual, self.paper),
            );
            identify(&mut items, ('c', frame.cluster));
            items
        };
        self.frames.iter().flat_map(items).collect()
    }

    /// Each at the top of its frame, where the fewest links pass.
    pub fn titles(&self, measured: &Measured, routes: &[Route], theme: &ThemeColors) -> Vec<Item> {
        let title = |frame: &DrawnFrame| {
            let title = Some(&measured.titles[frame.cluster]).filter(|title| !title.is_empty())?;
            let (area, size) = (frame.shape.area, title.padded(TITLE_MARGIN) * EM);
            let at = |share: f64| {
                let x = area.x + size.width / 2.0 + (area.width - size.width) * share;
                Rect::centred(xy(x, area.y + size.height / 2.0), title.extent() * EM)
            };
            let asked = match measured.network.clusters[frame.cluster].style.text.align.first() {
                Some(Align::Left) => 0.0,
                Some(Align::Right) => 1.0,
                _ => 0.5,
            };
            let band = Rect::new(area.corner(), area.width, size.height);
            let near: Vec<_> =
                routes.iter().filter(|route| band.is_entered_by(&route.points)).collect();
            let passing = |place: Rect| {
                near.iter()
                    .filter(|route| place.grown(0.2 * EM).is_entered_by(&route.points))
                    .count()
            };
            let place = [asked]
                .into_iter()
                .chain(TITLE_PLACES)
                .map(at)
                .min_by_key(|&place| passing(place))?;
            let item = title.item(place, EM, title.ink(theme.ink, frame.background));
            Some(if passing(place) > 0 { item.stroked(frame.background, 0.22 * EM) } else { item })
        };
        self.frames.iter().filter_map(title).collect()
    }
}
