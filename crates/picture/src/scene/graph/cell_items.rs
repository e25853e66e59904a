//! The fills, rules and texts of a record's or a table's cells.

use super::cells::{CELL_MARGIN, MeasuredCell};
use super::nodes::{NodeItems, NodePainter};
use super::paint::{blended, painted, stroke};
use super::shapes::Silhouette;
use crate::scene::EM;
use crate::scene::color::Color;
use crate::scene::item::{Item, Path};
use crate::scene::rect::Rect;
use uncross_base::geometry::{Size, xy};

impl NodePainter<'_> {
    /// `edge` is the node's own, if the table reaches it, and whether it is drawn already.
    pub fn cells(
        &self,
        table: &MeasuredCell,
        whole: Rect,
        edge: Option<(&Silhouette, bool)>,
        usual: (Color, f64),
        background: Color,
        items: &mut NodeItems,
    ) {
        let (mut around, mut rules) = (Vec::<(Rect, Color)>::new(), Vec::new());
        for (turn, (cell, area)) in table.placed(whole).into_iter().enumerate() {
            while around.last().is_some_and(|(outer, _)| !outer.contains(area.centre())) {
                around.pop();
            }
            let (paint, beneath) =
                (&cell.cell.paint, around.last().map_or(background, |outer| outer.1));
            let under = blended(&paint.fill, beneath);
            around.push((area, under));
            let shape = edge
                .filter(|_| turn == 0)
                .map_or(Silhouette::rounded(area, 0.0), |edge| edge.0.clone());
            if !paint.fill.is_empty() {
                items.shapes.extend(painted(&shape, &paint.fill, paint.pattern, None));
            }
            if let Some(line) = stroke(&paint.outline, usual, background) {
                // Square corners would stick out of a rounded node.
                let is_framed = edge.is_some_and(|edge| edge.1) && paint.fill.is_empty();
                let item =
                    if is_framed { Item::path(sides_within(area, whole)) } else { shape.item() };
                rules.push(item.with_stroke(Some(line)));
            }
            if !cell.text.is_empty() {
                let size = Size { width: area.width - 2.0 * CELL_MARGIN[0] * EM, ..area.size() };
                let ink = cell.text.ink(under.legible_ink(), under);
                items.texts.push(cell.text.item(Rect::centred(area.centre(), size), EM, ink));
            }
        }
        items.shapes.extend(rules);
    }
}

/// The sides of a cell that do not lie on the edge of its table.
fn sides_within(cell: Rect, table: Rect) -> Path {
    let [low, high] = cell.corners();
    let corners = [low, xy(high.x, low.y), high, xy(low.x, high.y), low];
    let mut path = Path::default();
    let inner = corners
        .windows(2)
        .filter(|side| table.grown(-0.01).contains(side[0].towards(side[1], 0.5)));
    inner.for_each(|side| path.line(side.iter().copied()));
    path
}
