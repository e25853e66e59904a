//! The texts on links and beside nodes: where the layout put them, or else where there is room.

use super::frames::Frames;
use super::measure::{Measured, SIDE_TEXT_MARGIN};
use super::placing::Placing;
use super::room::{LinkCoverage, SIDES, beside};
use super::routes::{Route, along, length};
use crate::scene::EM;
use crate::scene::block::Block;
use crate::scene::item::Item;
use crate::scene::rect::Rect;
use crate::scene::style::ThemeColors;
use uncross_base::geometry::{Size, Vector};
use uncross_model::{Drawing, Position};

/// Where along its link a text may stand, best first.
const SHARES: [f64; 9] = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82];
/// The same for a text at an end, in font sizes from that end.
const FROM_END: [f64; 4] = [1.1, 1.7, 2.4, 3.2];

pub(super) struct SideText<'a> {
    text: &'a Block,
    /// With its margins.
    pub area: Rect,
    /// Counts along `Network::links_and_loops`.
    pub link: Option<usize>,
    /// Whether no layout kept other things away from it.
    is_squeezed_in: bool,
}

pub(super) fn place<'a>(
    drawing: &Drawing,
    measured: &'a Measured,
    placing: &Placing,
    routes: &[Route],
) -> Vec<SideText<'a>> {
    let size = |text: &Block| text.padded(SIDE_TEXT_MARGIN) * EM;
    let labels = || measured.network.link_labels().zip(&measured.link_texts);
    let boxes = if placing.has_boxes { &drawing.label_boxes[..] } else { &[] };
    let given = labels().zip(boxes).map(|((label, text), &area)| {
        let area = Rect::centred(placing.view.area(area).centre(), size(text));
        SideText { text, area, link: Some(label.link), is_squeezed_in: false }
    });
    let mut texts: Vec<_> = given.collect();
    if texts.len() == measured.link_texts.len() && measured.node_texts.is_empty() {
        return texts;
    }
    let (coverage, mut taken) = (LinkCoverage::new(drawing, placing.view), placing.occupancy());
    texts.iter().for_each(|text| taken.take(text.area));
    let on_links = labels().skip(texts.len()).map(|(label, text)| {
        (
            text,
            Some(label.link),
            by_link(
                &routes[label.link].points,
                label.position,
                size(text),
                placing.nodes[label.ends[0]].shape.area,
            ),
        )
    });
    let by_nodes = measured.node_texts.iter().map(|(node, text)| {
        let area = placing.nodes[*node].shape.area;
        (text, None, SIDES.map(|side| beside(area, side, 0.05 * EM, size(text))).into())
    });
    for (text, link, places) in on_links.chain(by_nodes) {
        let best =
            places.into_iter().min_by_key(|&area| (!taken.is_free(area), coverage.under(area)));
        let area = best.unwrap_or_default();
        taken.take(area);
        texts.push(SideText { text, area, link, is_squeezed_in: true });
    }
    texts
}

/// The places that touch a link on either side, best first; or those around its node, if it is hidden.
fn by_link(points: &[Vector], position: Position, size: Size, node: Rect) -> Vec<Rect> {
    if points.is_empty() {
        return SIDES.map(|side| beside(node, side, 0.0, size)).into();
    }
    let whole = length(points);
    let distances: Vec<f64> = match position {
        Position::Middle => SHARES.map(|share| share * whole).into(),
        Position::Tail => FROM_END.map(|gap| (gap * EM).min(whole / 2.0)).into(),
        Position::Head => FROM_END.map(|gap| (whole - gap * EM).max(whole / 2.0)).into(),
    };
    let sides = |distance: f64| {
        let [behind, at, ahead] =
            [-0.3, 0.0, 0.3].map(|step| along(points, (distance + step * EM).max(0.0)).0);
        let aside = (ahead - behind).unit().left();
        let reach = (aside.x.abs() * size.width + aside.y.abs() * size.height) / 2.0 + 0.1 * EM;
        [-reach, reach].map(|reach| Rect::centred(at + aside * reach, size))
    };
    distances.into_iter().flat_map(sides).collect()
}

impl SideText<'_> {
    pub fn item(&self, index: usize, frames: &Frames, theme: &ThemeColors) -> Option<Item> {
        let centre = Some(self.area.centre()).filter(|_| !self.text.is_empty())?;
        let background = frames.background_at(centre);
        let ink = self.text.ink(theme.ink.towards(theme.soft_ink, 0.3), background);
        let item = self.text.item(Rect::centred(centre, self.text.extent() * EM), EM, ink);
        let item = Item { id: self.link.map(|_| ('x', index)), ..item };
        Some(if self.is_squeezed_in { item.stroked(background, 0.24 * EM) } else { item })
    }
}
