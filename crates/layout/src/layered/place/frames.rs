//! Ends the edges of clusters on their frames.

use uncross_base::geometry::{Bounds, xy};

use super::super::diagram::PartEdge;
use super::grid::RowGrid;
use crate::method::Placement;

pub(super) fn end_edges(grid: &RowGrid, placement: &mut Placement) {
    let edges = grid.diagram.edges.iter().filter(|edge| edge.is_visible).enumerate();
    for (index, edge) in edges.filter(|(_, edge)| edge.frames != [None; 2]) {
        let route = &mut placement.routes[index];
        for end in if edge.is_turned { [1, 0] } else { [0, 1] } {
            match edge.frames[end].map(|cluster| grid.frame(cluster)) {
                Some(frame) if edge.inner_end == Some(end) => {
                    route[0] = xy(route[1].x, if end == 0 { frame.low.y } else { frame.high.y });
                }
                Some(frame) => frame.beyond(route).into_iter().for_each(|rest| *route = rest),
                None => {}
            }
            route.reverse();
        }
        drop_hidden_labels(grid, edge, placement);
    }
}

/// An edge that meets its frame from the side may have had a label on the piece that was cut off.
/// `finish` finds that label another place.
fn drop_hidden_labels(grid: &RowGrid, edge: &PartEdge, placement: &mut Placement) {
    for end in (0..2).filter(|&end| edge.inner_end != Some(end)) {
        let Some(frame) = edge.frames[end].map(|cluster| grid.frame(cluster)) else { continue };
        for label in edge.labels.iter().flatten() {
            let reach = Bounds::centred(frame.centre(), frame.size() + label.size * 0.9);
            placement.labels[label.index].take_if(|centre| reach.contains(*centre));
        }
    }
}
