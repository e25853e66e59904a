//! The page around a figure: heading above, legend below, and margins.

use std::sync::Arc;

use super::block::{Block, WIDEST_GIVEN};
use super::index::{self, IndexEntry};
use super::item::LINE_PITCH;
use super::paper::KEY_TYPE;
use super::{
    Anchor, EM, Guide, Item, Key, Layer, Legend, POINTS_PER_INCH, PrintArea, Scene, Styling, Text,
};
use crate::text::{FontStyle, printable};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_base::wording::shortened;
use uncross_model::{Hypertext, TextStyle};

/// The least width that holds a caption and a legend, in the page's font size.
pub(super) const NARROWEST: f64 = 27.0;
/// In the page's font size.
pub(super) const TITLE_SIZE: f64 = 1.45;
/// The type of an index in print, where the page's is 1: 9 points on A0.
const POSTER_INDEX: f64 = 0.36;
const LONGEST_TITLE: usize = 1_000;

/// One puzzle's picture, in coordinates of its own.
#[derive(Default)]
pub(super) struct Figure {
    /// All that the layers cover, but for the atlas margins.
    pub body: Bounds,
    pub subject: Bounds,
    /// The font size of the page: see [`page_em`].
    pub em: f64,
    pub layers: Vec<Layer>,
    /// The input's own, which shows even on a clean picture.
    pub title: Option<String>,
    /// How its file wants the title to look, and whether it stands under the drawing.
    pub title_style: Option<(TextStyle, bool)>,
    pub hypertext: Option<Arc<Hypertext>>,
    /// The line under the title.
    pub facts: String,
    pub keys: Vec<Key>,
    pub index: Vec<IndexEntry>,
    pub caption: String,
    pub alt: String,
    pub warnings: Vec<String>,
    pub guide: Guide,
}

/// The font size at which heading, atlas and legend can be read when the picture is seen whole.
pub(super) fn page_em(content: Bounds) -> f64 {
    let longest = content.longer_side();
    // The widest drawing that reads at page width is 75 font sizes across. A tiny one would be
    // dwarfed by a heading of the usual size.
    (longest / 75.0).max((longest / NARROWEST).clamp(0.7 * EM, EM))
}

/// How much wider lines and marks are than beside ordinary type, where the page's font size is
/// `em`.
pub(super) fn boldness(em: f64) -> f64 {
    (em / EM).sqrt().clamp(1.0, 2.4)
}

/// On a page of a given size, also gives its print area as this figure and its keys make it.
pub(super) fn compose(
    mut figure: Figure,
    title: &str,
    styling: &Styling,
) -> (Scene, Option<PrintArea>) {
    let has_own_title = figure.set_own_title(styling);
    let (style, theme, body) = (styling.style, styling.theme, figure.body.size());
    let print = styling.print.map(|print| PrintArea { scale: print.scale_for(body), ..print });
    let em = print.map_or(figure.em, |print| print.em / print.scale);
    let given = style.title.clone().or(figure.title.take());
    let written = shortened(given.as_deref().unwrap_or(title).trim(), LONGEST_TITLE);
    let title = printable(&written);
    let titled = !has_own_title && !title.is_empty() && (!style.clean || given.is_some());
    let has_words = titled || !style.clean || !figure.keys.is_empty() || !figure.index.is_empty();
    let is_bare = style.clean && !style.has_atlas();
    // A body that was made just this wide must not gain a pixel from a rounding error.
    let narrowest = NARROWEST * em;
    let is_narrow = has_words && body.x < narrowest || (body.x - narrowest).abs() < 1e-9;
    let (width, side) = match print {
        Some(it) => (it.width() / it.scale, (it.page.width - it.width()) / 2.0 / it.scale),
        None => (if is_narrow { narrowest } else { body.x }, if is_bare { 0.5 } else { 1.75 } * em),
    };
    let clean_rim = side.min(if print.is_some() { 1.2 * em } else { 0.5 * em });
    let rim = if style.clean { clean_rim } else { 1.2 * em };
    let is_figure = style.size.is_some_and(|size| size.is_figure());

    let (mut heading, mut pen) = (Vec::new(), xy(side, rim));
    let mut write = |text: &str, font_style, size: f64, color| {
        let wrap = |line| styling.fonts.paragraph(line, font_style, width / size);
        let lines: Vec<_> = text.lines().flat_map(wrap).collect();
        let at = pen + xy(0.0, 0.9 * size);
        pen.y += (lines.len() as f64 * LINE_PITCH + 0.2) * size;
        heading.push(Item::text(Text { lines, at, size, anchor: Anchor::Start }, color));
    };
    if titled {
        write(&written, FontStyle::Bold, if is_figure { 1.1 } else { TITLE_SIZE } * em, theme.ink);
    }
    if !style.clean {
        write(&figure.facts, FontStyle::Regular, em, theme.soft_ink);
    }
    let usual_gap = if style.clean { 0.0 } else { 0.5 };
    pen.y += em * if style.has_atlas() { 1.7 } else { usual_gap };

    // Keys and index are laid out from the origin, and moved once the drawing has its place.
    let gap = if is_figure { 0.2 * em } else { 0.6 * em };
    let keys = std::mem::take(&mut figure.keys);
    let (mut legend, keys_height) = Legend { styling, em }.flow(keys, xy(side, gap), width);
    let size = styling
        .legible(if print.is_some() { POSTER_INDEX * em } else { EM.min(KEY_TYPE * em) }, em);
    let index_top = if keys_height > 0.0 { 1.5 * gap + keys_height } else { gap };
    let (mut index, index_height) =
        index::columns(&figure.index, xy(side, index_top), width, size, styling);
    let keys_end = gap / 3.0 + keys_height + if is_figure { gap / 1.5 } else { 0.0 };
    let below_keys = if keys_height > 0.0 { keys_end } else { 0.0 };
    let below = if index_height > 0.0 { index_top + index_height } else { below_keys };

    let reserved = pen.y + below + rim;
    let page_height = print.and_then(|print| Some(print.page.height? / print.scale));
    let room = page_height.map_or(0.0, |height| height - reserved).max(body.y);
    let corner = pen + xy(width - body.x, room - body.y) * 0.5;
    figure.shift(corner - figure.body.low);
    legend.iter_mut().chain(&mut index).for_each(|item| item.shift(xy(0.0, pen.y + room)));

    let mut layers = figure.layers;
    let around = [("caption", heading), ("legend", legend), ("index", index)];
    layers.extend(around.map(|(name, items)| Layer { name, items }));
    layers.retain(|layer| !layer.items.is_empty());
    let whole = |length: f64| if print.is_some() { length } else { length.ceil() };
    let scene = Scene {
        size: xy(whole(width + 2.0 * side), whole(reserved + room)),
        inches: print.map(|print| print.page.width / POINTS_PER_INCH),
        least_inches: None,
        subject: figure.subject,
        background: (!style.transparent).then_some(theme.paper),
        layers,
        title,
        caption: figure.caption,
        alt: figure.alt,
        warnings: figure.warnings,
        guide: figure.guide,
        hypertext: figure.hypertext,
    };
    (scene, print.map(|print| PrintArea { reserved: reserved * print.scale, ..print }))
}

impl Figure {
    /// Makes the title a part of the figure, as its file asks. On a page with a caption, an atlas
    /// or a printed size, it is the heading instead.
    fn set_own_title(&mut self, styling: &Styling) -> bool {
        let Styling { style, theme, fonts, print } = *styling;
        let is_bare = style.clean && !style.has_atlas() && print.is_none() && style.title.is_none();
        let (true, Some(title), Some((text_style, is_at_foot))) =
            (is_bare, &self.title, &self.title_style)
        else {
            return false;
        };
        let (block, em) = (Block::new(title, text_style, WIDEST_GIVEN, fonts), self.em.max(EM));
        let size = block.extent() * em;
        let y = if *is_at_foot {
            self.body.high.y + size.y / 2.0
        } else {
            self.body.low.y - size.y / 2.0
        };
        let area = Bounds::centred(xy(self.body.centre().x, y), size);
        let items = vec![block.item(area, em, block.ink(theme.ink, theme.paper, theme))];
        self.layers.push(Layer { name: "caption", items });
        self.body = Bounds::around([self.body, area].into_iter().flat_map(Bounds::corners));
        true
    }

    fn shift(&mut self, by: Vector) {
        self.layers.iter_mut().flat_map(|layer| &mut layer.items).for_each(|item| item.shift(by));
        let Guide { nodes, links, centres, clusters, hotspots, cells, words, .. } = &mut self.guide;
        for link in links {
            link.line.iter_mut().chain(link.tips.iter_mut().flatten()).for_each(|at| *at += by);
        }
        centres.iter_mut().for_each(|centre| *centre += by);
        for mark in hotspots.iter_mut().flat_map(|hotspot| &mut hotspot.marks) {
            *mark = [mark[0] + by.x, mark[1] + by.y].map(|value| (value * 10.0).round() / 10.0);
        }
        let areas =
            (nodes.iter_mut().chain(clusters.iter_mut().flatten()).map(|node| &mut node.area))
                .chain(hotspots.iter_mut().map(|hotspot| &mut hotspot.area))
                .chain(cells.iter_mut().flatten())
                .chain(words.iter_mut().map(|(area, _)| area))
                .chain([&mut self.body, &mut self.subject]);
        areas.for_each(|area| *area = area.moved(by));
    }
}
