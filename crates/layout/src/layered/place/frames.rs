//! Ends the edges of clusters on their frames.

use uncross_base::geometry::{Bounds, xy};

use super::super::diagram::PartLine;
use super::grid::RowGrid;
use crate::method::Placement;

pub(super) fn end_edges(grid: &RowGrid, placement: &mut Placement) {
    let lines = grid.diagram.lines.iter().filter(|line| line.is_visible).enumerate();
    for (index, line) in lines.filter(|(_, line)| line.frames != [None; 2]) {
        let route = &mut placement.routes[index];
        for end in if line.is_turned { [1, 0] } else { [0, 1] } {
            match line.frames[end].map(|cluster| grid.frame(cluster)) {
                Some(frame) if line.inner_end == Some(end) => {
                    route[0] = xy(route[1].x, if end == 0 { frame.low.y } else { frame.high.y });
                }
                Some(frame) => frame.beyond(route).into_iter().for_each(|rest| *route = rest),
                None => {}
            }
            route.reverse();
        }
        drop_hidden_labels(grid, line, placement);
    }
}

/// An edge that meets its frame from the side may have had a label on the piece that was cut off.
/// `finish` finds that label another place.
fn drop_hidden_labels(grid: &RowGrid, line: &PartLine, placement: &mut Placement) {
    for end in (0..2).filter(|&end| line.inner_end != Some(end)) {
        let Some(frame) = line.frames[end].map(|cluster| grid.frame(cluster)) else { continue };
        for text in line.texts.iter().flatten() {
            let reach = Bounds::centred(frame.centre(), frame.size() + text.size * 0.9);
            placement.labels[text.index].take_if(|centre| reach.contains(*centre));
        }
    }
}
