//! Nodes as rounded boxes that hold their names.

use super::View;
use super::coloring::Coloring;
use super::room::Room;
use crate::geometry::Size;
use crate::network::Network;
use crate::scene::EM;
use crate::scene::item::{Anchor, Item, LINE_PITCH, Path, Text};
use crate::scene::page::Studio;
use crate::scene::plane::{Rect, Xy};
use crate::scene::words::counted;
use crate::solution::Drawing;
use crate::text::{Fonts, Line, Weight, printable};

/// The type sizes of the least and the greatest hub, where other names have 1.
const HUB_SIZES: (f64, f64) = (1.08, 1.42);
/// The height of a box with one line, in its font size.
const BOX_HEIGHT: f64 = 1.42;
/// What a box's round ends add to the width of its text.
const BOX_ENDS: f64 = 0.85;
/// How far a drawing may be enlarged to part boxes that overlap, as they may when it was laid out
/// with other fonts.
const ENLARGEMENTS: [f64; 6] = [1.0, 1.05, 1.12, 1.25, 1.5, 2.0];
/// A drawing of fewer font sizes across is spread a little, as it has the page to itself.
const AIRY_SIDE: f64 = 24.0;
/// In font sizes. Beyond this, the single precision of renderers would shake the letters.
const LONGEST_SIDE: f64 = 50_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rank {
    Plain,
    /// More links than most.
    Busy,
    Hub,
}

pub(super) struct Name {
    pub lines: Vec<Line>,
    /// In base font sizes, as are the sizes below.
    pub size: f64,
    pub rank: Rank,
}

/// Where nodes and names go in the picture.
pub(super) struct Chart {
    pub view: View,
    pub nodes: Vec<Placed>,
}

pub(super) struct Placed {
    pub shape: Rect,
    pub radius: f64,
    pub label: Label,
}

#[derive(Clone, Copy)]
pub(super) enum Label {
    Inside,
    /// With its font size, and whether it is so far off that a line must point to its node.
    Beside {
        area: Rect,
        size: f64,
        distant: bool,
    },
    Crowded,
}

/// The box of each node, in units of the base font size.
pub(crate) fn node_boxes(network: &Network, fonts: &Fonts) -> Vec<Size> {
    names(network, fonts).iter().map(Name::box_size).collect()
}

pub(super) fn degrees(network: &Network) -> Vec<usize> {
    let mut degrees = vec![0; network.nodes.len()];
    network.links.iter().flat_map(|link| [link.from, link.to]).for_each(|end| degrees[end] += 1);
    degrees
}

pub(super) fn names(network: &Network, fonts: &Fonts) -> Vec<Name> {
    let degrees = degrees(network);
    let mean = 2.0 * network.links.len() as f64 / degrees.len().max(1) as f64;
    let most = degrees.iter().max().map_or(0.0, |&degree| degree as f64);
    // A hub has twice the usual links, and is not dwarfed by the greatest hub.
    let least_hub = (2.0 * mean).max(most / 5.0).max(5.0);
    let name = |label: &str, degree: f64| {
        let (rank, weight, size) = if degree >= least_hub {
            let share = (degree - least_hub) / (most - least_hub).max(least_hub / 2.0);
            (Rank::Hub, Weight::Bold, HUB_SIZES.0 + (HUB_SIZES.1 - HUB_SIZES.0) * share)
        } else {
            let busy = degree >= (1.15 * mean).max(3.0);
            (if busy { Rank::Busy } else { Rank::Plain }, Weight::Regular, 1.0)
        };
        Name { lines: fonts.block(label, weight), size, rank }
    };
    network
        .nodes
        .iter()
        .zip(degrees)
        .map(|(node, degree)| name(&node.label, degree as f64))
        .collect()
}

impl Name {
    /// The box of the text, as a browser measures it.
    pub fn text_size(&self) -> Size {
        let width = self.lines.iter().map(|line| line.width).fold(0.0, f64::max);
        let height = 1.2 + self.lines.len().saturating_sub(1) as f64 * LINE_PITCH;
        Size { width: width * self.size, height: height * self.size }
    }

    fn box_size(&self) -> Size {
        let text = self.text_size();
        let (width, height) = (text.width / self.size, text.height / self.size);
        let (width, height) = match self.lines.len() {
            0 => (0.9, 0.9),
            1 if width <= 1.3 => ((width + 0.55).max(1.6), (width + 0.55).max(1.6)),
            _ => (width + BOX_ENDS, height + BOX_HEIGHT - 1.2),
        };
        Size { width: width * self.size, height: height * self.size }
    }
}

/// `None` unless the layout left room for the boxes.
pub(super) fn in_boxes(drawing: &Drawing, names: &[Name]) -> Option<Chart> {
    let label_size = drawing.label_size.filter(|size| size.is_normal() && *size > 0.0)?;
    let bounds = View::new(drawing, 1.0).bounds(drawing);
    let longest = bounds.width.max(bounds.height) / label_size;
    if longest > LONGEST_SIDE {
        return None;
    }
    let airiness = (AIRY_SIDE / longest).clamp(1.0, 1.4);
    ENLARGEMENTS.iter().find_map(|enlargement| {
        let view = View::new(drawing, airiness * enlargement * EM / label_size);
        let mut room = Room::default();
        let nodes = view.route(&drawing.places).zip(names).map(|(centre, name)| {
            let Size { width, height } = name.box_size();
            let shape = Rect::centred(centre, Size { width: width * EM, height: height * EM });
            let round = if name.lines.len() > 1 { 0.6 * name.size } else { height / 2.0 };
            let radius = round.min(width / 2.0) * EM;
            // Round corners may share the corners of their boxes, though their text may not.
            let solid = shape.grown(-0.1 * EM);
            room.is_free(solid).then(|| {
                room.take(solid);
                Placed { shape, radius, label: Label::Inside }
            })
        });
        Some(Chart { view, nodes: nodes.collect::<Option<_>>()? })
    })
}

impl Placed {
    /// With its label.
    pub fn extent(&self) -> Rect {
        match self.label {
            Label::Beside { area, .. } => {
                Rect::around([self.shape.corners(), area.corners()].concat())
            }
            _ => self.shape,
        }
    }

    pub fn covers(&self, point: Xy) -> bool {
        (self.shape.grown(-self.radius).nearest(point) - point).length() <= self.radius
    }

    /// Where the straight line from a covered point to an uncovered one leaves the shape.
    pub fn edge_between(&self, mut inside: Xy, mut outside: Xy) -> Xy {
        for _ in 0..20 {
            let middle = inside.towards(outside, 0.5);
            *(if self.covers(middle) { &mut inside } else { &mut outside }) = middle;
        }
        outside
    }
}

impl Chart {
    /// The diameter that a crossing's mark may have without being taken for a node.
    pub fn largest_mark(&self, boldness: f64) -> f64 {
        let has_boxes = self.nodes.iter().all(|node| matches!(node.label, Label::Inside));
        EM * if has_boxes { 0.5 * boldness } else { 0.36 }
    }

    pub fn unnamed(&self) -> usize {
        self.nodes.iter().filter(|node| matches!(node.label, Label::Crowded)).count()
    }

    pub fn warning(&self) -> Option<String> {
        let crowded = self.unnamed();
        (crowded > 0).then(|| {
            let names = counted(crowded, "name");
            format!("the drawing leaves no room for {names}; the SVG still has them as tooltips")
        })
    }
}

pub(super) fn shapes(
    network: &Network,
    chart: &Chart,
    names: &[Name],
    coloring: &Coloring,
    boldness: f64,
    studio: &Studio,
) -> Vec<Item> {
    let shape = |(index, node): (usize, &Placed)| {
        let (fill, edge) = coloring.paint(index, names[index].rank, studio.palette);
        let item = Item::rounded(node.shape, node.radius).named('n', index);
        let item = match node.label {
            Label::Inside => item.filled(fill).stroked(edge, 0.07 * EM * boldness.min(1.9)),
            _ => {
                let solid = coloring.solid(index, names[index].rank, studio.palette);
                item.filled(solid).stroked(studio.palette.paper, 0.2 * node.radius)
            }
        };
        Item { tooltip: Some(printable(&network.nodes[index].label)), ..item }
    };
    chart.nodes.iter().enumerate().map(shape).collect()
}

pub(super) fn labels(
    chart: &Chart,
    names: Vec<Name>,
    coloring: &Coloring,
    studio: &Studio,
) -> Vec<Item> {
    let palette = studio.palette;
    let (mut items, mut pointers) = (Vec::new(), Path::default());
    for (index, (node, name)) in chart.nodes.iter().zip(names).enumerate() {
        let text =
            |area: Rect, size| Text::level_with(area.centre(), name.lines, size, Anchor::Middle);
        let item = match node.label {
            Label::Inside => {
                let ink = coloring.paint(index, name.rank, palette).0.legible_ink();
                Item::text(text(node.shape, name.size * EM), ink)
            }
            Label::Beside { area, size, distant } => {
                if distant {
                    let (centre, end) = (node.shape.centre(), area.nearest(node.shape.centre()));
                    pointers.line([node.edge_between(centre, end), end]);
                }
                Item::text(text(area, size), palette.ink).stroked(palette.paper, 0.26 * size)
            }
            Label::Crowded => continue,
        };
        items.push(item.named('t', index));
    }
    if !pointers.0.is_empty() {
        items.insert(0, Item::path(pointers).stroked(palette.ink, 0.03 * EM));
    }
    items
}
