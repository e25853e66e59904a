//! Coordinates for a part whose ranks and order are decided. Edges cross as the search said, and
//! nowhere else.

mod across;
mod along;
mod curves;
mod ends;
mod flats;
mod frames;
mod grid;
mod loops;
mod rows;
mod tangents;

use super::Ranked;
use super::diagram::{PartDiagram, is_sideways, to_page};
use super::order::Ranks;
use crate::method::Placement;
use grid::RowGrid;
use uncross_base::geometry::{Bounds, Vector, xy};

/// The share of its usual spaces that a drawing keeps in the direction in which a page is short.
const TIGHT: f64 = 0.65;
/// A page is filled by spreading a drawing to at most this many times its size.
const MOST_SPREAD: f64 = 12.0;

/// `page_shape` is the width over the height that the part should have.
pub(super) fn place(part: &Ranked, ranks: &Ranks, page_shape: Option<f64>) -> Placement {
    let diagram = &part.diagram;
    let mut grid = RowGrid::new(diagram, &part.hierarchy, ranks);
    let earlier = part.earlier.as_ref().filter(|earlier| earlier.is_to_scale);
    across::assign(&mut grid, earlier, 1.0);
    along::measure(&mut grid, earlier, 1.0);
    let mut placement = draw(&grid);
    if let Some(shape) = page_shape {
        let shape = if is_sideways(diagram.flow) { 1.0 / shape } else { shape };
        placement = fill(&mut grid, size(diagram, &placement), shape);
    }
    placement.transform(|at| to_page(diagram.flow, at));
    placement
}

/// Tightens a drawing of size `usual` one way and spreads it the other, until it has a shape.
fn fill(grid: &mut RowGrid, usual: Vector, shape: f64) -> Placement {
    let excess = usual.x / usual.y / shape;
    if excess > 1.0 {
        across::assign(grid, None, excess.recip().max(TIGHT));
    } else {
        along::measure(grid, None, excess.max(TIGHT));
    }
    // Nodes keep their sizes, so a spread gains a little less than its factor.
    let mut spread = 1.0;
    for _ in 0..4 {
        let now = size(grid.diagram, &draw(grid));
        let lack = if excess > 1.0 { now.x / now.y / shape } else { shape * now.y / now.x };
        let factor = lack.min(MOST_SPREAD / spread).max(1.0);
        if excess > 1.0 {
            let more = now.y * (factor - 1.0) / (grid.rows.len() - 1).max(1) as f64;
            grid.rows.iter_mut().for_each(|row| row.gap += more);
            along::stack(grid);
        } else {
            grid.rows.iter_mut().flat_map(|row| &mut row.items).for_each(|item| item.x *= factor);
            grid.borders.iter_mut().flatten().for_each(|x| *x *= factor);
        }
        spread *= factor;
    }
    draw(grid)
}

fn size(diagram: &PartDiagram, placement: &Placement) -> Vector {
    let nodes = placement.places.iter().zip(&diagram.nodes);
    let nodes = nodes.map(|(&at, node)| Bounds::centred(at, node.size));
    let boxes = nodes.chain(placement.frames.iter().map(|frame| frame.1));
    let edges = placement.routes.iter().flatten().copied();
    Bounds::around(boxes.flat_map(|it| [it.low, it.high]).chain(edges)).size().highest(xy(1.0, 1.0))
}

fn draw(grid: &RowGrid) -> Placement {
    let diagram = grid.diagram;
    let frames = diagram.frames.iter().enumerate().skip(1);
    let mut placement = Placement {
        places: (0..diagram.nodes.len()).map(|node| grid.place(node)).collect(),
        routes: vec![Vec::new(); diagram.edges.iter().filter(|edge| edge.is_visible).count()],
        labels: vec![None; diagram.label_count],
        titles: Vec::new(),
        frames: frames.map(|(cluster, frame)| (frame.index, grid.frame(cluster))).collect(),
    };
    let tangents = tangents::Tangents::relaxed(grid);
    curves::draw(grid, &tangents, &mut placement);
    flats::draw(grid, &tangents, &mut placement);
    frames::end_edges(grid, &mut placement);
    loops::draw(grid, &mut placement);
    placement
}
