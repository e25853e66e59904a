//! Spreads the leaves of a wide fan over several ranks, so that it fits a page.

use std::collections::BTreeMap;

use uncross_base::geometry::Vector;

use super::diagram::PartDiagram;

/// Fewer leaves than this always share a rank.
const FEWEST_LEAVES: usize = 6;
/// In font sizes, about what a leaf needs besides its own size, and what a passing edge needs.
const LEAF_SPACE: f64 = 2.2;
const EDGE_SPACE: f64 = 0.9;
const RANK_SPACE: f64 = 2.4;

/// `room` is turned as the diagram is. All fans are judged as if they stood side by side.
pub(super) fn stagger(diagram: &mut PartDiagram, room: Vector) {
    let mut degrees = vec![0; diagram.nodes.len()];
    diagram.edges.iter().flat_map(|edge| edge.ends).for_each(|end| degrees[end] += 1);
    diagram.rank_sets.iter().flat_map(|set| &set.1).for_each(|&node| degrees[node] += 1);
    // For each hub and each end of its edges that is a leaf, those edges.
    let mut fans = BTreeMap::<(usize, usize), Vec<usize>>::new();
    for index in diagram.edges_in_order() {
        let edge = &diagram.edges[index];
        let is_plain = edge.is_constraint
            && edge.min_length == 1
            && !edge.is_across
            && edge.frames == [None; 2];
        if let Some(end) = (0..2).find(|&end| is_plain && degrees[edge.ends[end]] == 1) {
            fans.entry((end, edge.ends[1 - end])).or_default().push(index);
        }
    }
    fans.retain(|_, fan| fan.len() >= FEWEST_LEAVES);
    for end in 0..2 {
        let edges = || fans.iter().filter(|(key, _)| key.0 == end).map(|(_, fan)| fan);
        let sizes = Vec::from_iter(
            edges().flatten().map(|&edge| diagram.nodes[diagram.edges[edge].ends[end]].size),
        );
        let (count, width) =
            (sizes.len() as f64, sizes.iter().map(|size| size.x + LEAF_SPACE).sum::<f64>());
        let height = sizes.iter().map(|size| size.y + RANK_SPACE).fold(0.0, f64::max);
        // By how much it is too large for the page.
        let excess = |ranks: usize| {
            let (ranks, tracks) = (ranks as f64, count * EDGE_SPACE / 3.0);
            let across = width / ranks + count * (1.0 - 1.0 / ranks) * EDGE_SPACE;
            (across / room.x).max(((ranks + 1.0) * height + tracks) / room.y).max(1.0)
        };
        let most = edges().map(Vec::len).max().unwrap_or(0) / 3;
        let ranks = (1..=most).min_by(|&a, &b| excess(a).total_cmp(&excess(b))).unwrap_or(1);
        for (turn, &edge) in edges().flat_map(|fan| fan.iter().enumerate()) {
            diagram.edges[edge].min_length = 1 + turn % ranks;
        }
    }
}
