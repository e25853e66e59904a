//! Ranks for the edges that end at frames.
//!
//! Such an edge is laid out as if it ended at a member on the frame's first or last rank, and is
//! cut at the frame. The piece that is cut off then lies in the frame's padding, where nothing
//! crosses it and no label stands. An edge inside a frame starts at a proxy on that rank instead.

use std::collections::BTreeSet;

use super::diagram::{PartDiagram, PartLine};
use super::hierarchy::{DOWN, UP};

/// How far from a proxy's centre the edges from inside and from outside end, in font sizes. They lie
/// apart, so that they do not look like one edge that passes the frame.
const PROXY_PORT: f64 = 0.8;

/// For each cluster at which an edge ends, all the nodes in it.
pub(super) struct Members(Vec<Vec<usize>>);

impl Members {
    pub fn new(diagram: &PartDiagram) -> Self {
        let used: BTreeSet<_> =
            diagram.lines.iter().flat_map(|line| line.frames).flatten().collect();
        let mut members = vec![Vec::new(); diagram.frames.len()];
        for (index, node) in diagram.nodes.iter().enumerate().filter(|_| !used.is_empty()) {
            let clusters = diagram.lineage(node.cluster).filter(|cluster| used.contains(cluster));
            clusters.for_each(|cluster| members[cluster].push(index));
        }
        Self(members)
    }

    /// The nodes that one end of an edge stands for.
    fn of_end(&self, line: &PartLine, end: usize) -> Vec<usize> {
        let frame = line.frames[end].filter(|_| line.inner_end != Some(end));
        frame.map_or_else(|| vec![line.ends[end]], |frame| self.0[frame].clone())
    }

    /// Sets of nodes of which the first should lie so many ranks above the second, and whether the
    /// other way round will do if a cycle forbids that.
    pub fn orders<'a>(
        &'a self,
        diagram: &'a PartDiagram,
    ) -> impl Iterator<Item = ([Vec<usize>; 2], usize, bool)> {
        let inner = diagram.lines.iter().filter_map(|line| {
            let end = line.inner_end?;
            let others =
                self.0[line.frames[end]?].iter().filter(|&&node| !diagram.nodes[node].is_proxy);
            let mut sides = [vec![line.ends[end]], others.copied().collect()];
            sides.swap(0, end);
            Some((sides, 0, false))
        });
        let framed =
            diagram.lines.iter().filter(|line| line.is_constraint && line.frames != [None; 2]);
        let framed = framed.filter(|line| diagram.heading(line).x == 0.0).map(|line| {
            let ends = if diagram.heading(line).y < 0.0 { [1, 0] } else { [0, 1] };
            (ends.map(|end| self.of_end(line, end)), 1, true)
        });
        inner.chain(framed)
    }

    /// Moves each end at a frame to a member on the rank that faces the edge's other end. Gives those
    /// members, which must stay on their ranks.
    pub fn move_ends_to_rims(
        &self,
        diagram: &mut PartDiagram,
        levels: &[usize],
    ) -> BTreeSet<usize> {
        let span = |nodes: &[usize]| {
            let levels = nodes.iter().map(|&node| levels[node]);
            [levels.clone().min(), levels.max()]
        };
        let mut held = BTreeSet::new();
        for (line, end) in (0..diagram.lines.len()).flat_map(|line| [(line, 0), (line, 1)]) {
            let line = &mut diagram.lines[line];
            let Some(frame) = line.frames[end] else { continue };
            if line.inner_end == Some(end) {
                line.ports[end] = Some(PROXY_PORT);
                held.insert(line.ends[end]);
                continue;
            }
            let (own, other) = (span(&self.0[frame]), span(&self.of_end(line, 1 - end)));
            let Some(side) =
                [other[DOWN] < own[UP], other[UP] > own[DOWN]].iter().position(|&it| it)
            else {
                continue;
            };
            let mut rim = Vec::from_iter(
                self.0[frame].iter().copied().filter(|&node| Some(levels[node]) == own[side]),
            );
            if rim.iter().any(|&node| !diagram.nodes[node].is_proxy) {
                rim.retain(|&node| !diagram.nodes[node].is_proxy);
            }
            rim.sort_by_key(|&node| diagram.nodes[node].order);
            line.ends[end] = rim[(rim.len() - 1) / 2];
            line.ports[end] = diagram.nodes[line.ends[end]].is_proxy.then_some(-PROXY_PORT);
            held.insert(line.ends[end]);
        }
        held
    }
}
