//! The texts on links and beside nodes, where the layout put them.

use uncross_model::{Geometry, Hypertext, Owner};

use super::frames::Frames;
use super::measure::{Measured, SIDE_TEXT_MARGIN};
use super::view::View;
use crate::scene::{Block, EM, Item, Part, shared};
use uncross_base::geometry::Bounds;

pub(super) struct SideText<'a> {
    text: &'a Block,
    /// With its margins.
    pub area: Bounds,
    pub link: Option<usize>,
    hypertext: &'a Option<Box<Hypertext>>,
}

pub(super) fn placed<'a>(
    geometry: &Geometry,
    measured: &'a Measured,
    view: View,
) -> Vec<SideText<'a>> {
    let texts = measured.side_texts.iter().zip(&geometry.label_boxes);
    let placed = texts.map(|((owner, text), &area)| SideText {
        text,
        area: Bounds::centred(view.area(area).centre(), text.padded(SIDE_TEXT_MARGIN) * EM),
        link: if let Owner::Edge(link, _) = *owner { Some(link) } else { None },
        hypertext: match *owner {
            Owner::Edge(link, _) => &measured.network.links[link].style().hypertext,
            Owner::Node(node) => &measured.network.nodes[node].style().hypertext,
        },
    });
    placed.collect()
}

impl SideText<'_> {
    /// A halo keeps it legible where no layout kept the links away from it.
    pub fn item(&self, index: usize, has_halo: bool, frames: &Frames) -> Option<Item> {
        let centre = Some(self.area.centre()).filter(|_| !self.text.is_empty())?;
        let (background, theme) = (frames.background_at(centre), frames.theme);
        let ink = self.text.ink(theme.ink.towards(theme.soft_ink, 0.3), background, theme);
        let item = self.text.item(Bounds::centred(centre, self.text.extent() * EM), EM, ink);
        let item = Item {
            id: self.link.map(|_| Part::SideText(index)),
            part_of: Some(Part::SideText(index)),
            hypertext: shared(self.hypertext),
            ..item
        };
        let has_halo = has_halo || self.link.is_none();
        Some(if has_halo { item.stroked(background, 0.24 * EM) } else { item })
    }
}
