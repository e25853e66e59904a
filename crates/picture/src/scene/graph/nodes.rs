//! The shapes of the nodes and the texts in and beside them.

use super::bodies::NodeBody;
use super::coloring::{Coloring, edge_of};
use super::frames::Frames;
use super::measure::Measured;
use super::paint::{blended, painted, stroke, visible};
use super::placing::{NamePlace, PlacedNode, Placing};
use super::shapes::{self, Silhouette};
use crate::scene::EM;
use crate::scene::item::{Item, Path, Stroke, identify};
use crate::scene::style::ThemeColors;
use crate::text::printable;
use uncross_model::NodeShape;

/// Text on several colours gets a halo if its contrast with any of them is less.
const PATTERN_CONTRAST: f64 = 3.0;

pub(super) struct NodePainter<'a> {
    pub coloring: &'a Coloring,
    pub frames: &'a Frames,
    pub theme: &'a ThemeColors,
    /// Of an ordinary outline.
    pub width: f64,
}

#[derive(Default)]
pub(super) struct NodeItems {
    /// Under the links: the cluster's colour around a node whose fill cannot show it.
    pub patches: Vec<Item>,
    pub shapes: Vec<Item>,
    pub texts: Vec<Item>,
}

impl NodePainter<'_> {
    pub fn items(&self, measured: &Measured, placing: &Placing) -> NodeItems {
        let (mut all, mut pointers) = (NodeItems::default(), Path::default());
        let mut order = Vec::from_iter(0..placing.nodes.len());
        if measured.emphases.scale.is_some() && !placing.has_boxes {
            // Large dots must not hide small ones.
            order = measured.emphases.by_importance();
        }
        for index in order {
            let (placed, body) = (&placing.nodes[index], &measured.bodies[index]);
            if body.style.invisible {
                continue;
            }
            let mut own = NodeItems::default();
            let whole = if placing.has_boxes {
                self.shape(index, body, &placed.shape, &mut own)
            } else {
                self.dot(index, body, placed, &mut pointers, &mut own)
            };
            if let Some(color) = self
                .coloring
                .cluster_color(index)
                .filter(|&color| own.shapes[whole].fill != Some(color))
            {
                all.patches.push(placed.shape.item().filled(color).stroked(color, 0.6 * EM));
            }
            own.shapes[whole].tooltip = Some(printable(&measured.emphases.names[index]));
            if body.emphasis.is_highlighted {
                let ring = placed.shape.area.grown(0.2 * EM);
                let ring = if placing.has_boxes {
                    body.silhouette(ring, 0)
                } else {
                    Silhouette::rounded(ring, f64::INFINITY)
                };
                own.shapes.push(ring.item().stroked(self.theme.highlight, 0.14 * EM));
            }
            identify(&mut own.shapes, ('n', index));
            identify(&mut own.texts, ('t', index));
            all.shapes.extend(own.shapes);
            all.texts.extend(own.texts);
        }
        if !pointers.0.is_empty() {
            // With a rim of paper, so that a pointer is not taken for a link.
            let strokes = [(self.theme.paper, 0.26 * EM), (self.theme.ink, 0.06 * EM)];
            all.shapes.splice(
                0..0,
                strokes.map(|(color, width)| Item::path(pointers.clone()).stroked(color, width)),
            );
        }
        all
    }

    /// Gives the index of the item that is the node itself, as does `shape`.
    fn dot(
        &self,
        index: usize,
        body: &NodeBody,
        placed: &PlacedNode,
        pointers: &mut Path,
        items: &mut NodeItems,
    ) -> usize {
        let (shape, centre) = (&placed.shape, placed.shape.area.centre());
        let background = self.frames.background_at(centre);
        let fill = self.coloring.solid(index, body, self.theme);
        // A group's colour may be pale and need an edge. Other dots get a gap from the links.
        let edge = if fill.contrast(background) < 1.8 || self.coloring.swatch(index).is_some() {
            edge_of(fill, self.theme)
        } else {
            background
        };
        items.shapes.push(
            shape
                .item()
                .filled(fill)
                .stroked(edge, (0.1 * shape.area.width).min(1.15 * self.width)),
        );
        if let NamePlace::Beside { area, share, distant } = placed.name {
            if distant {
                let end = area.grown(0.05 * EM).nearest(centre);
                pointers.line([shape.edge_between(centre, end), end]);
            }
            let (em, ink) = (share * EM, self.theme.ink.standing_out(background, 4.5));
            items.texts.push(
                body.name.item(area, em, ink).stroked(background, 0.34 * body.name.size * em),
            );
        }
        0
    }

    fn shape(
        &self,
        index: usize,
        body: &NodeBody,
        outer: &Silhouette,
        items: &mut NodeItems,
    ) -> usize {
        let (style, area) = (body.style, outer.area);
        let background = self.frames.background_at(area.centre());
        let (mut fill, edge) = self.coloring.paint(index, body, self.theme);
        let line = stroke(&style.paint.outline, (edge, self.width), background).map(|line| {
            // A white shape on a grey frame needs no edge, but one on white paper does.
            let is_seen =
                style.paint.outline.color.filter(|color| {
                    style.paint.fill == [*color] && color.contrast(background) > 1.1
                });
            Stroke { color: is_seen.unwrap_or(line.color), ..line }
        });
        if style.shape.is_some_and(|shape| !shapes::has_text(shape)) && style.paint.fill.is_empty()
        {
            fill = vec![
                style
                    .paint
                    .outline
                    .color
                    .map_or(self.theme.nodes[2].0, |color| visible(color, background)),
            ];
        }
        let rings = body.outlines().saturating_sub(1)
            + u8::from(style.shape == Some(NodeShape::FinalPoint));
        let line = line.map(|line| {
            if style.shape.is_none_or(shapes::has_text) {
                line
            } else {
                Stroke { color: fill[0], ..line }
            }
        });
        for ring in 0..rings {
            items
                .shapes
                .push(body.silhouette(area, ring).item().filled(background).with_stroke(line));
        }
        let inner = if rings == 0 { outer.clone() } else { body.silhouette(area, rings) };
        let outline = line.filter(|_| body.outlines() > 0);
        items.shapes.extend(painted(&inner, &fill, style.paint.pattern, outline));
        let whole = items.shapes.len() - 1;
        let rules = style
            .shape
            .map(|shape| shapes::rules(shape, inner.area))
            .filter(|rules| !rules.0.is_empty());
        items.shapes.extend(rules.map(|rules| Item::path(rules).with_stroke(outline)));

        let (content, under) = (body.content(area, EM), blended(&fill, background));
        if let Some(table) = &body.table {
            let usual = line.map_or((edge, self.width), |line| (line.color, self.width));
            let edge = Some(&inner).filter(|_| body.is_all_table());
            self.cells(
                table,
                content,
                edge.map(|edge| (edge, outline.is_some())),
                usual,
                under,
                items,
            );
        } else if !body.name.is_empty() {
            let ink = body.name.ink(under.legible_ink(), under);
            let text = body.name.item(content, EM, ink);
            let is_lost =
                fill.iter().any(|color| color.over(background).contrast(ink) < PATTERN_CONTRAST);
            items.texts.push(if is_lost {
                text.stroked(ink.legible_ink(), 0.24 * EM)
            } else {
                text
            });
        }
        whole
    }
}
