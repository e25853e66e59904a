//! Coordinates for a part whose ranks and order are decided. Edges cross as the search said, and
//! nowhere else.

mod across;
mod along;
mod borders;
mod corners;
mod curves;
mod ends;
mod exits;
mod flats;
mod fold;
mod frames;
mod grid;
mod loops;
mod rows;
mod straight;
mod tangents;
mod titles;
mod tracks;
mod upright;

use super::Ranked;
use super::diagram::{PartDiagram, to_page};
use super::earlier::EarlierPart;
use super::order::Ranks;
use crate::Routing;
use crate::method::Placement;
use grid::RowGrid;
use tangents::Tangents;
use tracks::Tracks;
use uncross_base::geometry::{Bounds, Vector, xy};

/// The share of its usual spaces that a drawing keeps in the direction in which a page is short.
const TIGHT: f64 = 0.65;
/// A page is filled by spreading a drawing to at most this many times its size.
const MOST_SPREAD: f64 = 12.0;

/// `room` is what the part has on its page, turned as the part is.
pub(super) fn place(part: &Ranked, ranks: &Ranks, room: Option<Vector>) -> Placement {
    let diagram = &part.diagram;
    let mut grid = RowGrid::new(diagram, &part.hierarchy, ranks);
    let earlier = part.earlier.as_ref().filter(|earlier| earlier.is_to_scale);
    across::assign(&mut grid, earlier, 1.0);
    let mut placement = draw(grid.clone(), earlier, 1.0, 0.0);
    if let Some(room) = room
        && !fold::fold(diagram, &mut placement, room)
        && (room.x / room.y).is_normal()
    {
        placement = fill(grid, size(diagram, &placement), room.x / room.y);
    }
    placement.transform(|at| to_page(diagram.flow, at));
    placement
}

/// Tightens a drawing of size `usual` one way and spreads it the other, until it has a shape.
fn fill(mut grid: RowGrid, usual: Vector, shape: f64) -> Placement {
    let excess = usual.x / usual.y / shape;
    if excess > 1.0 {
        across::assign(&mut grid, None, excess.recip().max(TIGHT));
    }
    let looseness = excess.clamp(TIGHT, 1.0);
    // Nodes keep their sizes, so a spread gains a little less than its factor.
    let (mut spread, mut extra_gap) = (1.0, 0.0);
    for _ in 0..4 {
        let now = size(grid.diagram, &draw(grid.clone(), None, looseness, extra_gap));
        let lack = if excess > 1.0 { now.x / now.y / shape } else { shape * now.y / now.x };
        let factor = lack.min(MOST_SPREAD / spread).max(1.0);
        if excess > 1.0 {
            extra_gap += now.y * (factor - 1.0) / (grid.rows.len() - 1).max(1) as f64;
        } else {
            let xs = grid.rows.iter_mut().flat_map(|row| &mut row.items).map(|item| &mut item.x);
            xs.chain(grid.borders.iter_mut().flatten())
                .for_each(|x| *x = along::snapped(*x * factor));
            grid.titles.iter_mut().for_each(|title| title.stretch(factor));
        }
        spread *= factor;
    }
    draw(grid, None, looseness, extra_gap)
}

/// Those of the nodes, the labels and the frames.
fn boxes(diagram: &PartDiagram, placement: &Placement) -> impl Iterator<Item = Bounds> {
    let nodes = placement.places.iter().zip(&diagram.nodes).map(|(&at, node)| {
        Bounds::centred(at, xy(node.size.x + 2.0 * node.label.x, node.size.y.max(node.label.y)))
    });
    let labels = diagram.edges.iter().chain(&diagram.loops).flat_map(|edge| edge.labels).flatten();
    let labels = labels
        .filter_map(|label| Some(Bounds::centred(placement.labels[label.index]?, label.size)));
    nodes.chain(labels).chain(placement.frames.iter().map(|frame| frame.1))
}

pub(super) fn size(diagram: &PartDiagram, placement: &Placement) -> Vector {
    let edges = placement.routes.iter().flatten().copied();
    Bounds::around(boxes(diagram, placement).flat_map(Bounds::corners).chain(edges))
        .size()
        .highest(xy(1.0, 1.0))
}

/// From the places across the flow. `looseness` scales the gaps between rows, before `extra_gap` is
/// added.
fn draw(
    mut grid: RowGrid,
    earlier: Option<&EarlierPart>,
    looseness: f64,
    extra_gap: f64,
) -> Placement {
    let diagram = grid.diagram;
    let tracks = (diagram.routing == Routing::Orthogonal).then(|| Tracks::new(&mut grid));
    along::measure(&mut grid, tracks.as_ref(), looseness);
    grid.rows.iter_mut().for_each(|row| row.gap += extra_gap);
    along::stack(&mut grid);
    if let Some(earlier) = earlier {
        along::keep_distances(&mut grid, earlier);
    }
    let grid = &grid;
    let frames = diagram.frames.iter().enumerate().skip(1);
    let mut placement = Placement {
        places: (0..diagram.nodes.len()).map(|node| grid.place(node)).collect(),
        routes: vec![Vec::new(); diagram.edges.iter().filter(|edge| edge.is_visible).count()],
        labels: vec![None; diagram.label_count],
        titles: Vec::new(),
        frames: frames.map(|(cluster, frame)| (frame.index, grid.frame(cluster))).collect(),
    };
    let tangents =
        tracks.as_ref().map_or_else(|| Tangents::relaxed(grid), |it| Tangents::at(grid, &it.xs));
    match tracks {
        Some(tracks) => tracks.draw(grid, &tangents, &mut placement),
        None => curves::draw(grid, &tangents, &mut placement),
    }
    flats::draw(grid, &tangents, &mut placement);
    frames::end_edges(grid, &mut placement);
    loops::draw(grid, &mut placement);
    placement
}
