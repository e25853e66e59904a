//! The width and colour of links: by how crowded they are, by their weights, and by their file.

use super::coloring::Coloring;
use super::crowding::Crowding;
use super::paint::{dashes, stroke};
use super::routes::Route;
use super::statistics::{range, share};
use crate::scene::{Color, EM, Item, Key, Legend, Path, Stroke, ThemeColors, amount};
use uncross_base::geometry::polyline::length;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::{Dash, Link, Network};

/// Links are as wide as makes them cover this share of the drawing, within `WIDTHS`.
const INK_SHARE: f64 = 0.05;
const WIDTHS: (f64, f64) = (0.06 * EM, 0.1 * EM);
/// The least width, for the thickest tangles.
const HAIRLINE: f64 = 0.025 * EM;
/// The widths of the lightest and the heaviest link, where an unweighted one has 1.
const WEIGHTED_WIDTHS: (f64, f64) = (0.7, 2.6);
/// Where links cover more than this share of the paper around them, they are made finer.
const CROWDED: f64 = 0.16;
/// Past this share they are made translucent, so that a bundle shows its core and its rim.
const DENSE: f64 = 0.3;
/// Opacity falls more slowly than crowding rises, so that denser places stay darker.
const FADING: f64 = 0.75;
const LEAST_OPACITY: f64 = 0.12;
/// How far towards the paper's colour links go where names stand on them.
const PALING: f64 = 0.3;

/// How wide lines are to be, apart from their crowding.
#[derive(Clone, Copy)]
pub(super) struct LineScale {
    /// Lines and marks grow in a large picture, so that they survive being seen whole.
    pub boldness: f64,
    pub has_dots: bool,
    /// The least width that prints.
    pub finest: f64,
}

pub(super) struct LinkInk<'a> {
    pub theme: &'a ThemeColors,
    coloring: &'a Coloring,
    color: Color,
    crowding: Crowding,
    /// Whether links within a group take its colour, which shows groups where single links are lost.
    shows_groups: bool,
    width: f64,
    /// The least and the greatest size of a weight, if they differ.
    weights: Option<(f64, f64)>,
    has_negatives: bool,
}

impl<'a> LinkInk<'a> {
    /// Bold where links are sparse, so that they hold their own among the names; fine and
    /// translucent where they crowd.
    pub fn new(
        network: &Network,
        routes: &[Route],
        content: Bounds,
        scale: LineScale,
        coloring: &'a Coloring,
        theme: &'a ThemeColors,
    ) -> Self {
        let area = content.grown(EM);
        let total: f64 = routes.iter().map(|route| length(route)).sum();
        let even = INK_SHARE * area.width() * area.height() / total.max(EM);
        let crowding = Crowding::new(routes, area);
        let LineScale { boldness, has_dots, finest } = scale;
        let usual = crowding.usual();
        let thinnest = (WIDTHS.0 * boldness).min(2.0 * DENSE / usual).max(HAIRLINE * boldness);
        let width = even.min(CROWDED / usual).clamp(thinnest, WIDTHS.1 * boldness).max(finest);
        let paling = if has_dots { PALING / (boldness * boldness) } else { 0.0 };
        // A diagram's weights tell the layout which links to keep short.
        let links = if network.is_diagram { &[] } else { network.lines() };
        let weights =
            || links.iter().filter_map(|link| link.weight).filter(|weight| weight.is_finite());
        Self {
            theme,
            coloring,
            crowding,
            shows_groups: has_dots,
            color: theme.link.towards(theme.paper, paling),
            width,
            weights: range(weights().map(f64::abs)).filter(|(low, high)| low < high),
            has_negatives: weights().any(|weight| weight < 0.0),
        }
    }

    /// `None` if the link is not to be seen.
    pub fn stroke(&self, link: &Link, points: &[Vector]) -> Option<Stroke> {
        let group =
            link.nodes().and_then(|ends| self.coloring.shared(ends)).filter(|_| self.shows_groups);
        let (pen, usual) = (&link.style().pen, self.weighted(link.weight, group));
        let color = usual.color.with_opacity(self.opacity(points));
        let width = if pen.width.is_some() { self.width } else { usual.width };
        let stroke = stroke(pen, (color, width), self.theme.paper)?;
        Some(Stroke { dashes: stroke.dashes.or(usual.dashes), ..stroke })
    }

    fn opacity(&self, points: &[Vector]) -> f64 {
        if self.crowding.peak * self.width <= DENSE {
            return 1.0;
        }
        let opacity = libm::pow(DENSE / (self.crowding.along(points) * self.width), FADING);
        // In twentieths, so that the SVG repeats few values.
        ((opacity * 20.0).round() / 20.0).clamp(LEAST_OPACITY, 1.0)
    }

    fn weighted(&self, weight: Option<f64>, group: Option<Color>) -> Stroke {
        let width = self.weights.zip(weight).map_or(self.width, |((low, high), weight)| {
            let (thin, thick) = WEIGHTED_WIDTHS;
            let factor = thin + (thick - thin) * libm::pow(share(weight.abs(), low, high), 0.7);
            // In tenths, so that the SVG repeats few values.
            (self.width * factor * 10.0).round().max(1.0) / 10.0
        });
        let is_negative = weight.is_some_and(|weight| weight < 0.0);
        let color = match group {
            _ if is_negative => self.theme.negative,
            Some(color) => color.standing_out(self.theme.paper, 1.3).towards(self.color, 0.25),
            None => self.color,
        };
        let dashes = dashes(if is_negative { Dash::Dashed } else { Dash::Solid }, width);
        Stroke { color, width, dashes }
    }

    /// Dashes need their key even on a clean picture.
    pub fn key(&self, legend: &Legend) -> Option<Key> {
        let length = 1.9 * legend.em;
        let sample = |weight: f64, text: &str| {
            let line = Item::path(Path::through([xy(0.0, 0.0), xy(length, 0.0)]));
            let stroke = self.weighted(Some(weight), None);
            legend.symbol(vec![line.with_stroke(Some(stroke))], length, text)
        };
        let weights = self.weights.filter(|_| self.has_negatives || legend.styling.has_all_keys());
        let mut key = vec![legend.heading("Weight")];
        let sizes = weights.into_iter().flat_map(|(low, high)| [low, high]);
        key.extend(sizes.map(|size| sample(size, &amount(size))));
        let middle = self.weights.map_or(1.0, |(low, high)| low.midpoint(high));
        key.extend(self.has_negatives.then(|| sample(-middle, "negative")));
        (key.len() > 1).then_some(key)
    }
}
