//! Keeps room for the title of each frame between the edges that pass it.

use super::across::distance;
use super::grid::{Chain, Fans, RowGrid, RowItem, RowItemKind};
use crate::Flow;

/// Where a title stands among the items of a row.
pub(super) struct TitleGap {
    pub cluster: usize,
    pub row: usize,
    /// The items to its left and right, each with how far its edges reach towards the title.
    pub ends: [(usize, f64); 2],
}

/// The stretch of a row that edges keep out of.
#[derive(Clone, Copy)]
pub(super) struct TitleRoom {
    row: usize,
    span: [f64; 2],
}

impl TitleRoom {
    /// Follows a drawing whose places are multiplied by this.
    pub fn stretch(&mut self, factor: f64) {
        self.span = self.span.map(|x| x * factor);
    }
}

impl RowGrid<'_> {
    /// The side of a frame's rows on which its title lies, unless that is along the flow.
    fn title_side(&self) -> Option<usize> {
        [Flow::Down, Flow::Up].iter().position(|&flow| flow == self.diagram.flow)
    }

    /// How far an edge at `x` on one side of a row may move before it strikes a title.
    pub fn between_titles(&self, row: usize, side: usize, x: f64) -> [f64; 2] {
        let mut limits = [f64::NEG_INFINITY, f64::INFINITY];
        let rooms = &self.titles[self.titles.partition_point(|it| it.row < row)..];
        for &TitleRoom { span: [left, right], .. } in
            rooms.iter().take_while(|it| it.row == row && self.title_side() == Some(side))
        {
            if left.midpoint(right) < x {
                limits[0] = limits[0].max(right);
            } else {
                limits[1] = limits[1].min(left);
            }
        }
        limits
    }
}

/// For each title that edges pass, the first gap between them that is wide enough, or else the
/// widest.
pub(super) fn gaps(grid: &RowGrid, fans: &[Fans], looseness: f64) -> Vec<TitleGap> {
    let Some(side) = grid.title_side() else { return Vec::new() };
    let margin = |item: &RowItem, cluster: usize| match item.kind {
        RowItemKind::Dummy(chain) => grid.is_visible(&grid.chains[chain]).then_some(0.0),
        RowItemKind::Node(node) => {
            // An edge that ends at the frame does not pass its title, but a proxy's edge does.
            let is_passing = |chain: &&Chain| {
                let edge = &grid.diagram.edges[chain.edge];
                edge.is_visible && edge.frames[chain.ends[1 - side]] != Some(cluster)
            };
            let edges = fans[node][side].iter().map(|&chain| &grid.chains[chain]);
            let count = edges.filter(is_passing).count()
                + 2 * usize::from(grid.diagram.nodes[node].is_proxy);
            count.checked_sub(1).map(|gaps| (0.5 * gaps as f64).min(grid.breadths[node]))
        }
        RowItemKind::Border(border) => (border.cluster() == cluster).then_some(0.0),
        RowItemKind::Labels => None,
    };
    let mut gaps = Vec::new();
    for (row, items) in grid.rows.iter().map(|row| &row.items).enumerate() {
        for (start, item) in items.iter().enumerate() {
            let RowItemKind::Border(border) = item.kind else { continue };
            let (cluster, width) =
                (border.cluster(), grid.diagram.frames[border.cluster()].title.x);
            if !border.is_left() || width == 0.0 || grid.spans[cluster][side] != row {
                continue;
            }
            let (mut last, mut run, mut found) = ((start, 0.0), 0.0, Vec::new());
            for index in start + 1..items.len() {
                run += distance(grid, &items[index - 1], &items[index], looseness);
                if let Some(margin) = margin(&items[index], cluster) {
                    found.push(((run - last.1 - margin).min(width), [last, (index, margin)]));
                    (last, run) = ((index, margin), 0.0);
                }
                if items[index].kind == RowItemKind::Border(border.opposite()) {
                    break;
                }
            }
            // Readers look for a title at the left, so another gap must be clearly wider.
            let best = found
                .iter()
                .copied()
                .reduce(|best, it| if it.0 > best.0 + 1.0 { it } else { best });
            gaps.extend(best.filter(|_| found.len() > 1).map(|(_, ends)| TitleGap {
                cluster,
                row,
                ends,
            }));
        }
    }
    gaps
}

/// Once the items have their places. A title takes the middle of its frame if its gap is there.
pub(super) fn reserve(grid: &mut RowGrid, gaps: &[TitleGap]) {
    let room = |&TitleGap { cluster, row, ends: [left, right] }: &TitleGap| {
        let (items, width) = (&grid.rows[row].items, grid.diagram.frames[cluster].title.x);
        let (low, high) = (items[left.0].x + left.1, items[right.0].x - right.1 - width);
        let centred = grid.borders[cluster][0].midpoint(grid.borders[cluster][1]) - width / 2.0;
        let start = match [left.0, right.0]
            .map(|index| matches!(items[index].kind, RowItemKind::Border(_)))
        {
            _ if (low..=high).contains(&centred) => centred,
            [true, _] => low,
            [_, true] => high,
            _ => low.midpoint(high),
        };
        TitleRoom { row, span: [start, start + width] }
    };
    grid.titles = gaps.iter().map(room).collect();
}
