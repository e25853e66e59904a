//! Paints a drawing whose nodes have their places: a whole picture, or one of its panels.

use super::coloring::Coloring;
use super::frames::Frames;
use super::ink::{LineScale, LinkInk};
use super::links::LinkItems;
use super::measure::Measured;
use super::nodes::NodePainter;
use super::placing::{PlacedNode, Placing};
use super::routes::{Route, routes};
use super::side_texts::{self, SideText};
use super::{dots, regions};
use crate::scene::page::boldness;
use crate::scene::paper::KEY_TYPE;
use crate::scene::{EM, Item, Layer, LinkSpot, Styling};
use uncross_base::geometry::Bounds;
use uncross_model::Geometry;

/// In points: the finest line that journals accept, with room for the lightest weight.
const FINEST_PRINTED: f64 = 0.36;

pub(super) struct Painter<'a> {
    measured: &'a Measured<'a>,
    coloring: &'a Coloring,
    placing: &'a Placing,
    frames: Frames<'a>,
    texts: Vec<SideText<'a>>,
    pub routes: Vec<Route>,
    /// The box around all that it paints.
    pub content: Bounds,
}

impl<'a> Painter<'a> {
    pub fn new(
        geometry: &Geometry,
        measured: &'a Measured<'a>,
        coloring: &'a Coloring,
        placing: &'a Placing,
        styling: &Styling<'a>,
    ) -> Self {
        let (network, view) = (measured.network, placing.view);
        let mut frames = Frames::new(network, geometry, view, coloring, styling.theme);
        frames.regions = regions::regions(measured, placing, coloring);
        let (routes, texts) =
            (routes(network, geometry, placing), side_texts::placed(geometry, measured, view));
        let content = extent(geometry, measured, placing, &texts);
        Self { measured, coloring, placing, frames, texts, routes, content }
    }

    /// `em` is the page's font size, and `scale` in points per unit if the page has a size.
    pub fn lines(&self, em: f64, scale: Option<f64>, styling: &Styling) -> LineScale {
        let has_dots = !self.placing.has_boxes;
        let boldness = if has_dots && scale.is_none() { dots::boldness(em) } else { boldness(em) };
        let (type_size, side) = match styling.print.zip(scale) {
            Some((print, scale)) => (KEY_TYPE * print.em / scale, print.width() / scale),
            None => (0.8 * EM * boldness, self.content.longer_side()),
        };
        let network = self.measured.network;
        let earlier = network.style.scales.as_ref().and_then(|it| it.nodes.get("degree"));
        let node_count = earlier.map_or(network.nodes.len(), |domain| domain.count);
        let finest = scale.map_or(0.0, |scale| FINEST_PRINTED / scale);
        LineScale { has_dots, boldness, finest, type_size, side, node_count }
    }

    /// From the bottom up. `marks` are those of the crossings. Texts on links get halos unless a
    /// layout `left_room` for them.
    pub fn layers(
        &self,
        ink: &LinkInk,
        lines: LineScale,
        marks: Vec<Item>,
        left_room: bool,
    ) -> (Vec<Layer>, Vec<LinkSpot>) {
        let Self { measured, coloring, placing, ref frames, ref texts, ref routes, .. } = *self;
        let width = (0.07 * EM * lines.boldness.min(1.9)).max(lines.finest);
        let links = LinkItems::new(measured.network, routes, texts, ink, coloring);
        let nodes =
            NodePainter { coloring, frames, theme: ink.theme, width }.items(measured, placing);
        let has_halos = lines.has_dots || !left_room;
        let texts = (0..).zip(texts).filter_map(|(at, it)| it.item(at, has_halos, frames));
        let mut layers = vec![
            ("frames", [frames.items(measured, width), nodes.patches].concat()),
            ("links", links.links),
            ("arrows", links.arrows),
            ("loops", links.loops),
        ];
        // Other programs run links under dots, where they cross those nodes' own links.
        let (marks, shapes) = (("hotspots", marks), ("nodes", nodes.shapes));
        layers.extend(if placing.has_boxes { [marks, shapes] } else { [shapes, marks] });
        let titles = frames.titles(measured, routes);
        layers.extend([("labels", nodes.texts), ("texts", texts.collect()), ("titles", titles)]);
        (layers.into_iter().map(|(name, items)| Layer { name, items }).collect(), links.spots)
    }
}

pub(super) fn extent(
    geometry: &Geometry,
    measured: &Measured,
    placing: &Placing,
    texts: &[SideText],
) -> Bounds {
    let outline = if measured.network.style.group_by.is_some() { regions::PADDING } else { 0.0 };
    let outlines = placing.nodes.iter().map(|node| node.shape.area.grown(outline));
    let areas = placing.nodes.iter().map(PlacedNode::extent).chain(texts.iter().map(|it| it.area));
    Bounds::around(
        areas.chain(outlines).chain([placing.view.bounds(geometry)]).flat_map(Bounds::corners),
    )
}
