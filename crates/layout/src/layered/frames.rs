//! Ranks for the edges that end at frames.
//!
//! Such an edge is laid out as if it ended at a member on the frame's first or last rank, and is
//! cut at the frame. The piece that is cut off then lies in the frame's padding, where nothing
//! crosses it and no label stands. An edge inside a frame starts at a proxy on that rank instead.

use std::collections::{BTreeMap, BTreeSet};

use uncross_base::sort::CompactSort;

use super::diagram::{PartDiagram, PartEdge};
use super::hierarchy::{DOWN, ROOT, UP, common_cluster};
use super::ports::Port;
use crate::End;

/// How far from a proxy's centre the edges from inside and from outside end, in font sizes. They
/// lie apart, so that they do not look like one edge that passes the frame.
const PROXY_PORT: f64 = 0.6;
const MOST_ENTRIES: usize = 8;

/// What must lie wholly below a frame or a node that has an edge to it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Stacking {
    #[default]
    None,
    /// A frame below a frame.
    Frames,
    /// A frame below a node, and a node below a frame, too.
    All,
}

/// For each cluster that is ranked as a whole, all the nodes in it.
pub(super) struct Members(Vec<Vec<usize>>);

impl Members {
    pub fn new(diagram: &PartDiagram, stacking: Stacking) -> Self {
        let mut used: BTreeSet<_> =
            diagram.edges.iter().flat_map(|edge| edge.frames).flatten().collect();
        used.extend((0..diagram.frames.len()).filter(|_| stacking != Stacking::None));
        let mut members = vec![Vec::new(); diagram.frames.len()];
        if !used.is_empty() {
            for (index, node) in diagram.nodes.iter().enumerate() {
                let clusters =
                    diagram.lineage(node.cluster).filter(|cluster| used.contains(cluster));
                clusters.for_each(|cluster| members[cluster].push(index));
            }
        }
        Self(members)
    }

    /// The nodes that one end of an edge stands for.
    fn of_end(&self, edge: &PartEdge, end: usize) -> Vec<usize> {
        let frame = edge.frames[end].filter(|_| edge.inner_end != Some(end));
        frame.map_or_else(|| vec![edge.ends[end]], |frame| self.0[frame].clone())
    }

    /// For each frame, the members that an edge to it leads on to: those that edges leave but none
    /// reaches from inside, or else the one that has the most edges leaving it.
    pub fn entries(&self, diagram: &PartDiagram) -> Vec<Vec<usize>> {
        // For each node, the innermost cluster from which an edge reaches it, and how many leave
        // it.
        let mut nodes = vec![(ROOT, 0); diagram.nodes.len()];
        let mut frames = vec![ROOT; diagram.frames.len()];
        for &PartEdge { ends: [tail, head], frames: [_, frame], .. } in &diagram.edges {
            let home = common_cluster(
                &diagram.parents,
                [tail, head].map(|end| diagram.nodes[end].cluster),
            );
            (nodes[head].0, nodes[tail].1) = (nodes[head].0.max(home), nodes[tail].1 + 1);
            frame.into_iter().for_each(|frame| {
                frames[frame] = frames[frame].max(home.min(diagram.parents[frame]))
            });
        }
        // An edge to a frame reaches all of its members.
        for (node, data) in nodes.iter_mut().zip(&diagram.nodes) {
            node.0 =
                diagram.lineage(data.cluster).map(|frame| frames[frame]).fold(node.0, usize::max);
        }
        let entries = |(cluster, members): (usize, &Vec<usize>)| {
            let members = members.iter().copied().filter(|&node| !diagram.nodes[node].is_proxy);
            let sources =
                members.clone().filter(|&node| nodes[node].0 < cluster && nodes[node].1 > 0);
            let mut sources = Vec::from_iter(sources.take(MOST_ENTRIES));
            if sources.is_empty() {
                sources.extend(
                    members.max_by_key(|&node| (nodes[node].1, !diagram.nodes[node].order)),
                );
            }
            sources
        };
        self.0.iter().enumerate().map(entries).collect()
    }

    /// Sets of nodes of which the first should lie so many ranks above the second, and whether the
    /// other way round will do if a cycle forbids that.
    pub fn orders<'a>(
        &'a self,
        diagram: &'a PartDiagram,
        stacking: Stacking,
    ) -> impl Iterator<Item = ([Vec<usize>; 2], usize, bool)> {
        let inner = diagram.edges.iter().filter_map(|edge| {
            let end = edge.inner_end?;
            let others =
                self.0[edge.frames[end]?].iter().filter(|&&node| !diagram.nodes[node].is_proxy);
            let mut sides = [vec![edge.ends[end]], others.copied().collect()];
            sides.swap(0, end);
            Some((sides, 0, false))
        });
        let framed =
            diagram.edges.iter().filter(|edge| edge.is_constraint && edge.frames != [None; 2]);
        let framed = framed.map(|edge| ([0, 1].map(|end| self.of_end(edge, end)), 1, true));
        let nodes = |unit: End| match unit {
            End::Node(node) => vec![node],
            End::Cluster(cluster) => self.0[cluster].clone(),
        };
        inner.chain(framed).chain(
            stacks(diagram, stacking).into_iter().map(move |units| (units.map(nodes), 1, true)),
        )
    }

    /// Moves each end at a frame to a member on the rank that faces the edge's other end. Gives
    /// those members, which must stay on their ranks.
    pub fn move_ends_to_rims(&self, diagram: &mut PartDiagram, ranks: &[usize]) -> BTreeSet<usize> {
        let span = |nodes: &[usize]| {
            let ranks = nodes.iter().map(|&node| ranks[node]);
            [ranks.clone().min(), ranks.max()]
        };
        let mut held = BTreeSet::new();
        for (edge, end) in (0..diagram.edges.len()).flat_map(|edge| [(edge, 0), (edge, 1)]) {
            let edge = &mut diagram.edges[edge];
            let Some(frame) = edge.frames[end] else { continue };
            if edge.inner_end == Some(end) {
                edge.ports[end] = Some(Port::across(PROXY_PORT));
                held.insert(edge.ends[end]);
                continue;
            }
            let (own, other) = (span(&self.0[frame]), span(&self.of_end(edge, 1 - end)));
            let Some(side) =
                [other[DOWN] < own[UP], other[UP] > own[DOWN]].iter().position(|&it| it)
            else {
                continue;
            };
            let mut rim = Vec::from_iter(
                self.0[frame].iter().copied().filter(|&node| Some(ranks[node]) == own[side]),
            );
            if rim.iter().any(|&node| !diagram.nodes[node].is_proxy) {
                rim.retain(|&node| !diagram.nodes[node].is_proxy);
            }
            rim.compact_sort_by_key(|&node| diagram.nodes[node].order);
            edge.ends[end] = rim[(rim.len() - 1) / 2];
            edge.ports[end] =
                diagram.nodes[edge.ends[end]].is_proxy.then(|| Port::across(-PROXY_PORT));
            held.insert(edge.ends[end]);
        }
        held
    }
}

/// Lets each edge to a frame end at the first of its [`Members::entries`], until the ranks are
/// known.
pub(super) fn end_at_entries(diagram: &mut PartDiagram, entries: &[Vec<usize>]) {
    for edge in diagram.edges.iter_mut().filter(|edge| edge.inner_end.is_none() && !edge.is_across)
    {
        edge.ends[1] = edge.frames[1]
            .and_then(|frame| entries[frame].first().copied())
            .unwrap_or(edge.ends[1]);
    }
}

/// Pairs of siblings, at least one a frame, that edges lead from and to. The best joined come
/// first.
fn stacks(diagram: &PartDiagram, stacking: Stacking) -> Vec<[End; 2]> {
    let least_frames = match stacking {
        Stacking::None => return Vec::new(),
        Stacking::Frames => 2,
        Stacking::All => 1,
    };
    let mut counts = BTreeMap::<[End; 2], usize>::new();
    for edge in diagram.edges.iter().filter(|edge| edge.is_constraint && edge.inner_end.is_none()) {
        let home =
            common_cluster(&diagram.parents, edge.ends.map(|end| diagram.nodes[end].cluster));
        let frames = edge.ends.map(|end| {
            diagram.lineage(diagram.nodes[end].cluster).take_while(|&it| it != home).last()
        });
        if frames.iter().flatten().filter(|&&frame| !diagram.is_lane(frame)).count() >= least_frames
        {
            *counts
                .entry(
                    [0, 1].map(|end| frames[end].map_or(End::Node(edge.ends[end]), End::Cluster)),
                )
                .or_default() += 1;
        }
    }
    let mut pairs = Vec::from_iter(counts);
    pairs.compact_sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    pairs.into_iter().map(|(pair, _)| pair).collect()
}
