//! The shapes of the nodes and the texts in and beside them.

use super::bodies::NodeBody;
use super::cells::{CELL_MARGIN, MeasuredCell};
use super::coloring::{Coloring, edge_of};
use super::frames::Frames;
use super::measure::Measured;
use super::paint::{blended, painted, stroke, visible};
use super::placing::{NamePlace, PlacedNode, Placing};
use super::shapes::{self, Silhouette};
use crate::scene::{
    Color, EM, Ink, Item, Part, Path, Stroke, ThemeColors, identify, link_up, shared,
};
use crate::text::printable;
use uncross_base::geometry::{Bounds, xy};
use uncross_model::NodeShape;

/// Text on several colours gets a halo if its contrast with any of them is less.
const PATTERN_CONTRAST: f64 = 3.0;

pub(super) struct NodePainter<'a> {
    pub coloring: &'a Coloring,
    pub frames: &'a Frames<'a>,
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
            if !body.is_shown() {
                continue;
            }
            let mut own = NodeItems::default();
            let whole = if placing.has_boxes {
                let whole = self.shape(index, body, &placed.shape, &mut own);
                own.texts.retain(|_| !matches!(placed.name, NamePlace::Blank));
                whole
            } else {
                self.dot(index, body, placed, &mut pointers, &mut own)
            };
            let cluster_color = self.coloring.cluster_color(index);
            if let Some(color) = cluster_color.filter(|&it| own.shapes[whole].fill != Some(it)) {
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
            identify(&mut own.shapes, Part::Node(index));
            identify(&mut own.texts, Part::Name(index));
            link_up(&mut own.shapes, &shared(&body.style.hypertext));
            link_up(&mut own.texts, &shared(&body.style.hypertext));
            all.shapes.extend(own.shapes);
            all.texts.extend(own.texts);
        }
        if !pointers.0.is_empty() {
            // With a rim of paper, so that a pointer is not taken for a link.
            let strokes = [(self.theme.paper, 0.2 * EM), (self.theme.ink, 0.065 * EM)];
            let line = |(color, width)| Item::path(pointers.clone()).stroked(color, width);
            let [rim, pointers] = strokes.map(line);
            // Under the dots that it passes, a pointer would seem to end at the first of them.
            all.shapes.insert(0, rim);
            all.shapes.push(pointers);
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
        let has_edge = fill.contrast(background) < 1.8 || self.coloring.swatch(index).is_some();
        let (edge, share) = match has_edge {
            _ if fill == self.theme.paper => (self.theme.ink, 0.14),
            true => (edge_of(fill, self.theme), 0.1),
            false => (background, 0.1),
        };
        let width = (share * shape.area.width()).min(1.15 * self.width);
        items.shapes.push(shape.item().filled(fill).stroked(edge, width));
        if let NamePlace::Beside { area, share, distant } = placed.name {
            if distant {
                let end = area.grown(0.05 * EM).nearest(centre);
                // A line that stopped at the edge of a large dot would pass for one of its links.
                let is_large = shape.area.width() > 0.5 * EM;
                pointers
                    .line([if is_large { centre } else { shape.edge_between(centre, end) }, end]);
                if is_large {
                    pointers
                        .0
                        .extend(Path::rounded(Bounds::square(centre, 0.035 * EM), 0.035 * EM).0);
                }
            }
            let background = self.frames.background_at(area.centre());
            let (em, ink) = (share * EM, Ink::new(self.theme.ink, background, self.theme));
            let halo = 0.34 * body.name.size * em;
            items.texts.push(body.name.item(area, em, ink).stroked(background, halo));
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
        let (style, paint, area) = (body.style, &body.style.paint, outer.area);
        let background = self.frames.background_at(area.centre());
        let (mut fill, edge) = self.coloring.paint(index, body, self.theme);
        let has_text = style.shape.is_none_or(shapes::has_text);
        if !has_text && paint.fill.is_empty() {
            let own = paint.outline.color.map(|color| visible(color, background));
            fill = vec![own.unwrap_or(self.theme.nodes[2].0)];
        }
        // A white shape on a grey frame needs no edge, but one on white paper does.
        let is_seen = |color: &Color| paint.fill == [*color] && color.contrast(background) > 1.1;
        let line = stroke(&paint.outline, (edge, self.width), background).map(|line| {
            let own = paint.outline.color.filter(is_seen).unwrap_or(line.color);
            Stroke { color: if has_text { own } else { fill[0] }, ..line }
        });
        let is_final = style.shape == Some(NodeShape::FinalPoint);
        let rings = body.outlines().saturating_sub(1) + u8::from(is_final);
        let ring = |ring| body.silhouette(area, ring).item().filled(background).with_stroke(line);
        items.shapes.extend((0..rings).map(ring));
        let inner = if rings == 0 { outer.clone() } else { body.silhouette(area, rings) };
        let outline = line.filter(|_| body.outlines() > 0);
        items.shapes.extend(painted(&inner, &fill, paint.pattern, outline));
        let whole = items.shapes.len() - 1;
        let rules =
            style.shape.map(|it| shapes::rules(it, inner.area)).filter(|it| !it.0.is_empty());
        items.shapes.extend(rules.map(|rules| Item::path(rules).with_stroke(outline)));

        let (content, under) = (body.content(area, EM), blended(&fill, background));
        if let Some(table) = &body.table {
            let usual = line.map_or((edge, self.width), |line| (line.color, self.width));
            let edge = body.is_all_table().then_some((&inner, outline.is_some()));
            self.cells(table, content, edge, usual, under, items);
        } else if !body.name.is_empty() {
            let ink = body.name.ink(under.legible_ink(), under, self.theme);
            let text = body.name.item(content, EM, ink);
            let is_faint =
                |color: &Color| color.over(background).contrast(ink.color) < PATTERN_CONTRAST;
            let is_lost = fill.len() > 1 && fill.iter().any(is_faint);
            let halo = ink.color.legible_ink();
            items.texts.push(if is_lost { text.stroked(halo, 0.24 * EM) } else { text });
        }
        whole
    }

    /// `edge` is the node's own, if the table reaches it, and whether it is drawn already.
    fn cells(
        &self,
        table: &MeasuredCell,
        whole: Bounds,
        edge: Option<(&Silhouette, bool)>,
        usual: (Color, f64),
        background: Color,
        items: &mut NodeItems,
    ) {
        let (mut around, mut rules) = (Vec::<(Bounds, Color, Option<_>)>::new(), Vec::new());
        for (turn, (cell, area)) in table.placed(whole).into_iter().enumerate() {
            while around.last().is_some_and(|(outer, ..)| !outer.contains(area.centre())) {
                around.pop();
            }
            let paint = &cell.cell.paint;
            let under = blended(&paint.fill, around.last().map_or(background, |outer| outer.1));
            let hypertext = shared(&cell.cell.hypertext).or_else(|| around.last()?.2.clone());
            around.push((area, under, hypertext.clone()));
            let (first_shape, first_text) = (items.shapes.len(), items.texts.len());
            let own_edge = edge.filter(|_| turn == 0).map(|edge| edge.0.clone());
            let shape = own_edge.unwrap_or(Silhouette::rounded(area, 0.0));
            if !paint.fill.is_empty() {
                items.shapes.extend(painted(&shape, &paint.fill, paint.pattern, None));
            }
            if cell.cell.hypertext.is_some() && paint.fill.is_empty() {
                // Only what is filled takes a click.
                items.shapes.push(shape.item().filled(under.with_opacity(0.0)));
            }
            if let Some((image, size)) = &cell.image {
                items
                    .shapes
                    .push(Item::image(Bounds::centred(area.centre(), *size * EM), image.clone()));
            }
            if let Some(line) = stroke(&paint.outline, usual, background) {
                // Square corners would stick out of a rounded node.
                let is_framed = edge.is_some_and(|edge| edge.1) && paint.fill.is_empty();
                let item =
                    if is_framed { Item::path(sides_within(area, whole)) } else { shape.item() };
                rules.push(item.with_stroke(Some(line)));
            }
            if !cell.text.is_empty() {
                let size = area.size() - xy(2.0 * CELL_MARGIN[0] * EM, 0.0);
                let ink = cell.text.ink(under.legible_ink(), under, self.theme);
                items.texts.push(cell.text.item(Bounds::centred(area.centre(), size), EM, ink));
            }
            link_up(&mut items.shapes[first_shape..], &hypertext);
            link_up(&mut items.texts[first_text..], &hypertext);
        }
        items.shapes.extend(rules);
    }
}

/// The sides of a cell that do not lie on the edge of its table.
fn sides_within(cell: Bounds, table: Bounds) -> Path {
    let [low, high] = cell.corners();
    let corners = [low, xy(high.x, low.y), high, xy(low.x, high.y), low];
    let mut path = Path::default();
    let inside = table.grown(-0.01);
    let inner = corners.windows(2).filter(|side| inside.contains(side[0].towards(side[1], 0.5)));
    inner.for_each(|side| path.line(side.iter().copied()));
    path
}
