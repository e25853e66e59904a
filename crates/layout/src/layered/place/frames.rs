//! Ends the edges of clusters on their frames.

use uncross_base::geometry::{Bounds, Vector, xy};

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
                    // An edge that leaves its proxy backwards has passed that point already.
                    if let [a, b, c, ..] = route[..]
                        && (b.y - a.y) * (c.y - b.y) < 0.0
                    {
                        route.remove(1);
                    }
                    start_at_last_entry(frame, route);
                }
                Some(frame) => frame.beyond(route).into_iter().for_each(|rest| *route = rest),
                None => {}
            }
            route.reverse();
        }
        drop_hidden_labels(grid, edge, index, placement);
    }
}

/// The search may lead an inner edge out of its frame and back, to save a crossing.
fn start_at_last_entry(frame: Bounds, route: &mut Vec<Vector>) {
    let Some(out) = route.iter().rposition(|&at| !frame.contains(at)) else { return };
    if let Some(entry) = route.get(out + 1).and_then(|&inside| frame.beyond(&[inside, route[out]]))
    {
        route.splice(..=out, [entry[0]]);
    }
}

/// An edge that meets its frame from the side may have had a label on the piece that was cut off.
/// `finish` finds that label another place.
fn drop_hidden_labels(grid: &RowGrid, edge: &PartEdge, index: usize, placement: &mut Placement) {
    let outer = (0..2).filter(|&end| edge.inner_end != Some(end));
    let frames = Vec::from_iter(outer.filter_map(|end| Some(grid.frame(edge.frames[end]?))));
    for label in edge.labels.iter().flatten() {
        placement.labels[label.index].take_if(|&mut centre| {
            let area = Bounds::centred(centre, label.size);
            !area.grown(0.5).is_entered_by(&placement.routes[index])
                || frames.iter().any(|frame| frame.overlaps(area.grown(-0.05)))
        });
    }
}
