//! The width and colour of links: by how crowded they are, by their weights, and by their file.

use super::coloring::Coloring;
use super::crowding::Crowding;
use super::link_scale::LinkScale;
use super::paint::{dashes, stroke, visible};
use super::proportion::Proportion;
use super::routes::Route;
use super::swatches::Swatch;
use crate::scene::{Color, EM, Stroke, ThemeColors};
use uncross_base::geometry::polyline::length;
use uncross_base::geometry::{Bounds, Vector};
use uncross_model::{Dash, Link};

/// Links are as wide as makes them cover this share of the drawing, within `WIDTHS`.
const INK_SHARE: f64 = 0.05;
const WIDTHS: (f64, f64) = (0.06 * EM, 0.1 * EM);
/// The least width, for the thickest tangles.
const HAIRLINE: f64 = 0.025 * EM;
/// Weighted links are as wide as makes them cover about this share of the drawing. But the heaviest
/// is within these multiples of the page's type, and an average one at most the last.
const WEIGHTED_INK_SHARE: f64 = 0.06;
const HEAVIEST: (f64, f64) = (0.13, 0.45);
const MOST_AVERAGE: f64 = 0.17;
/// The width of the lightest, in the same unit: just over a quarter of a point beside 7 points.
const LIGHTEST: f64 = 0.045;
/// The width of a link whose colour has a meaning, in the same unit, where there is room for that.
const COLORED: f64 = 0.17;
const LEAST_COLORED_OPACITY: f64 = 0.8;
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
    /// The size of type, and the width of the drawing, to which weighted widths are tied. On a page
    /// they depend on the page alone, so that a width means the same in a series of figures.
    pub type_size: f64,
    pub side: f64,
    pub node_count: usize,
}

pub(super) struct LinkInk<'a> {
    pub theme: &'a ThemeColors,
    pub scale: &'a LinkScale,
    color: Color,
    crowding: Crowding,
    /// Whether links within a group take its colour, which shows groups where single links are
    /// lost.
    shows_groups: bool,
    pub width: f64,
    /// With the width of the full weight.
    pub weights: Option<(Proportion, f64)>,
}

impl<'a> LinkInk<'a> {
    /// Bold where links are sparse, so that they hold their own among the names; fine and
    /// translucent where they crowd.
    pub fn new(
        routes: &[Route],
        content: Bounds,
        lines: LineScale,
        scale: &'a LinkScale,
        theme: &'a ThemeColors,
    ) -> Self {
        let area = content.grown(EM);
        let total: f64 = routes.iter().map(|route| length(route)).sum();
        let even = INK_SHARE * area.width() * area.height() / total.max(EM);
        let crowding = Crowding::new(routes, area);
        let LineScale { boldness, has_dots, finest, type_size, .. } = lines;
        let usual = crowding.usual();
        let thinnest = (WIDTHS.0 * boldness).min(2.0 * DENSE / usual).max(HAIRLINE * boldness);
        let widest = match scale.colors {
            Some(_) => (COLORED * type_size).max(WIDTHS.1 * boldness),
            None => WIDTHS.1 * boldness,
        };
        let width = even.min(CROWDED / usual).clamp(thinnest, widest).max(finest);
        let paling = if has_dots { PALING / (boldness * boldness) } else { 0.0 };
        Self {
            theme,
            scale,
            crowding,
            shows_groups: has_dots && scale.colors.is_none(),
            color: theme.link.towards(theme.paper, paling),
            width,
            weights: scale.weights.map(|weights| weighted_widths(weights, lines)),
        }
    }

    /// With the same widths, for the links of one panel.
    pub fn for_panel(&self, routes: &[Route], content: Bounds) -> Self {
        Self { crowding: Crowding::new(routes, content.grown(EM)), ..*self }
    }

    /// One for each strand of the link, side by side. None if it is not to be seen.
    pub fn strokes(&self, link: &Link, points: &[Vector], coloring: &Coloring) -> Vec<Stroke> {
        let group =
            link.nodes().and_then(|ends| coloring.shared(ends)).filter(|_| self.shows_groups);
        let (style, usual) = (link.style(), self.weighted(link.weight, group));
        let opacity = self.opacity(points, usual.width);
        let width = if style.pen.width.is_some() { self.width } else { usual.width };
        let Some(own) =
            stroke(&style.pen, (usual.color.with_opacity(opacity), width), self.theme.paper)
        else {
            return Vec::new();
        };
        let own = Stroke { dashes: own.dashes.or(usual.dashes), ..own };
        let swatches = self.scale.swatches(link);
        if swatches.is_empty() {
            let strands = style.strands.iter().map(|&it| visible(it, self.theme.paper));
            return [own].into_iter().chain(strands.map(|color| Stroke { color, ..own })).collect();
        }
        let colored = |swatch: Swatch| Stroke {
            color: swatch.color.with_opacity(opacity.max(LEAST_COLORED_OPACITY)),
            dashes: dashes(swatch.dash, own.width).or(own.dashes),
            ..own
        };
        swatches.into_iter().map(colored).collect()
    }

    fn opacity(&self, points: &[Vector], own_width: f64) -> f64 {
        let (average, least) = match self.weights {
            // A link that is much heavier than most is to stand out from the bundle.
            Some((weights, full)) => {
                let average = full * (weights.total / weights.count).max(weights.share(0.0));
                (average, (1.0 - average / own_width).max(LEAST_OPACITY))
            }
            None => (self.width, LEAST_OPACITY),
        };
        if self.crowding.peak * average <= DENSE {
            return 1.0;
        }
        let opacity = libm::pow(DENSE / (self.crowding.along(points) * average), FADING);
        // In twentieths, so that the SVG repeats few values.
        ((opacity.max(least) * 20.0).round() / 20.0).clamp(LEAST_OPACITY, 1.0)
    }

    /// Of a link without looks of its own.
    pub fn weighted(&self, weight: Option<f64>, group: Option<Color>) -> Stroke {
        let width = self.weights.zip(weight).map_or(self.width, |((weights, full), weight)| {
            // In hundredths, so that the SVG repeats its values.
            (full * weights.share(weight) * 100.0).round().max(1.0) / 100.0
        });
        let is_negative = self.scale.has_negatives && weight.is_some_and(|weight| weight < 0.0);
        let color = match group {
            _ if is_negative => self.theme.negative,
            Some(color) => color.standing_out(self.theme.paper, 1.3).towards(self.color, 0.25),
            None => self.color,
        };
        let is_dashed = is_negative && self.dashes_negatives();
        Stroke {
            color,
            width,
            dashes: dashes(if is_dashed { Dash::Dashed } else { Dash::Solid }, width),
        }
    }

    /// Not where their colours tell their signs.
    pub fn dashes_negatives(&self) -> bool {
        self.scale.has_negatives && !(self.scale.colors_weights() && self.theme.signed.is_some())
    }
}

fn weighted_widths(weights: Proportion, lines: LineScale) -> (Proportion, f64) {
    let LineScale { type_size, side, node_count, finest, .. } = lines;
    // A link is typically a little longer than the distance between neighbouring nodes.
    let ink = weights.total * 1.3 * side / (node_count.max(1) as f64).sqrt();
    let most = HEAVIEST.1.min(MOST_AVERAGE * weights.count / weights.total).max(HEAVIEST.0);
    let full =
        (WEIGHTED_INK_SHARE * side * side / ink).clamp(HEAVIEST.0 * type_size, most * type_size);
    let lightest = (LIGHTEST * type_size).max(finest);
    let full = full.max(2.0 * lightest);
    (weights.at_least(lightest / full), full)
}
