//! The rows of a drawing, with everything that takes room in them: the search's ranks, and rows
//! between those for the labels on edges.

use super::super::diagram::{EdgeLabel, PartDiagram};
use super::super::hierarchy::{DOWN, UP};
use super::super::order::Border;
use super::exits::Exit;
use super::flats::FlatRoute;
use super::loops::Loop;
use super::tangents::Tangent;
use super::titles::TitleRoom;
use crate::method::Placement;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_base::sort::CompactSort;

/// The least room for each edge at a node, so that their ends differ once they are rounded.
pub(super) const END_ROOM: f64 = 0.03;
/// Room for an arrowhead.
pub(super) const ARROW_ROOM: f64 = 0.7;

/// The chains that arrive at a node and those that leave it, from left to right.
pub(super) type Fans = [Vec<usize>; 2];

#[derive(Clone)]
pub(super) struct RowGrid<'a> {
    pub diagram: &'a PartDiagram,
    pub rows: Vec<GridRow>,
    /// The row of each node, and its index there.
    pub homes: Vec<[usize; 2]>,
    /// For each node, half the width that it and the ends of its edges take.
    pub breadths: Vec<f64>,
    /// For each node, how far it reaches to the left and the right without its tracks.
    pub bodies: Vec<[f64; 2]>,
    /// For the top and the bottom of each node, the stretch that edges which go round it leave
    /// free.
    pub free_stretches: Vec<[[f64; 2]; 2]>,
    /// For the two ends of each of the diagram's edges.
    pub exits: Vec<[Exit; 2]>,
    pub chains: Vec<Chain>,
    pub flats: Vec<FlatRoute>,
    /// One for each of the diagram's.
    pub loops: Vec<Loop>,
    /// For each cluster: its first and last row, where its sides lie, and how far it reaches above
    /// and below the middles of those rows.
    pub spans: Vec<[usize; 2]>,
    pub borders: Vec<[f64; 2]>,
    pub overhangs: Vec<[f64; 2]>,
    /// Sorted by their rows.
    pub titles: Vec<TitleRoom>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowKind {
    Nodes,
    /// Labels in the middle of edges.
    Labels,
    /// Labels at the ends of edges, which belong to the row on this side.
    EndLabels(usize),
}

#[derive(Clone)]
pub(super) struct GridRow {
    pub holds: RowKind,
    pub items: Vec<RowItem>,
    /// Where its middle lies along the flow.
    pub y: f64,
    /// How far it reaches above and below that. Edges are straight within it.
    pub reach: [f64; 2],
    /// The same without its arches and frames.
    pub bare: f64,
    /// From its bottom to the top of the next row.
    pub gap: f64,
}

#[derive(Clone, Copy)]
pub(super) struct RowItem {
    pub kind: RowItemKind,
    pub x: f64,
    /// How far it reaches to the left and to the right.
    pub reach: [f64; 2],
    pub height: f64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowItemKind {
    Node(usize),
    /// A dummy node of this chain.
    Dummy(usize),
    Border(Border),
    /// The labels of a straight flat edge.
    Labels,
}

/// An edge between different rows, with its dummy node in each row that it passes.
#[derive(Clone, Default)]
pub(super) struct Chain {
    pub edge: usize,
    /// Which end of the edge is the upper one, and which the lower.
    pub ends: [usize; 2],
    pub nodes: [usize; 2],
    pub ports: [u8; 2],
    /// How many of the search's ranks it descends.
    pub length: usize,
    /// The end at which it should run straight if it cannot at both: that which has fewer siblings.
    pub straight_end: usize,
    pub top: usize,
    /// Its index in each row from `top` on, with the nodes at both ends.
    pub items: Vec<usize>,
    /// Each with its row, and how far its centre lies to the right of the edge.
    pub labels: Vec<(usize, EdgeLabel, f64)>,
}

impl RowItem {
    pub fn new(kind: RowItemKind, x: f64, size: Vector) -> Self {
        Self { kind, x, reach: [size.x / 2.0; 2], height: size.y }
    }
}

impl RowGrid<'_> {
    pub fn item(&self, node: usize) -> &RowItem {
        let [row, index] = self.homes[node];
        &self.rows[row].items[index]
    }

    pub fn place(&self, node: usize) -> Vector {
        xy(self.item(node).x, self.rows[self.homes[node][0]].y)
    }

    pub fn frame(&self, cluster: usize) -> Bounds {
        let [top, bottom] = self.spans[cluster].map(|row| self.rows[row].y);
        let ([left, right], [above, below]) = (self.borders[cluster], self.overhangs[cluster]);
        Bounds { low: xy(left, top - above), high: xy(right, bottom + below) }
    }

    /// How far from its item a chain meets the row that is `step` below its top.
    pub fn port(&self, chain: &Chain, step: usize) -> Option<f64> {
        let side = [0, chain.items.len() - 1].iter().position(|&end| end == step)?;
        self.exits[chain.edge][chain.ends[side]].x
    }

    /// Whether the piece of a chain below this step joins an end to its label.
    pub fn is_beside_end(&self, chain: &Chain, step: usize) -> bool {
        let holds = |row: usize, side| self.rows[row].holds == RowKind::EndLabels(side);
        holds(chain.top + step, DOWN) || holds(chain.top + step + 1, UP)
    }

    /// For each node, whether anything leaves or stands by its left and its right side.
    pub fn sides_taken(&self) -> Vec<[bool; 2]> {
        let is_wider = |node: usize| self.item(node).reach.map(|reach| reach > self.breadths[node]);
        let mut taken = Vec::from_iter((0..self.homes.len()).map(is_wider));
        for flat in self
            .flats
            .iter()
            .filter(|flat| flat.rise.is_none() && self.diagram.edges[flat.edge].is_visible)
        {
            (taken[flat.ends[0]][1], taken[flat.ends[1]][0]) = (true, true);
        }
        taken
    }

    /// `route` runs down, and `tangents` are the chain's.
    pub fn set_route(
        &self,
        chain: &Chain,
        mut route: Vec<Vector>,
        tangents: &[Tangent],
        placement: &mut Placement,
    ) {
        if (chain.ends[UP] == 1) != self.diagram.edges[chain.edge].is_turned {
            route.reverse();
        }
        placement.routes[chain.edge] = route;
        for &(row, label, offset) in &chain.labels {
            let y = self.rows[row].y;
            placement.labels[label.index] =
                Some(xy(tangents[row - chain.top].middle(y) + offset, y));
        }
    }

    pub fn is_visible(&self, chain: &Chain) -> bool {
        self.diagram.edges[chain.edge].is_visible
    }

    pub fn fans(&self) -> Vec<Fans> {
        let mut fans = vec![[Vec::new(), Vec::new()]; self.homes.len()];
        for (index, chain) in self.chains.iter().enumerate() {
            for side in [UP, DOWN] {
                fans[chain.nodes[1 - side]][side].push(index);
            }
        }
        for (side, fan) in fans.iter_mut().flat_map(|fans| fans.iter_mut().enumerate()) {
            fan.compact_sort_by_key(|&index| {
                let chain = &self.chains[index];
                let next = chain.items[chain.step_from(1 - side, 1)];
                (chain.ports[1 - side], next, chain.ports[side])
            });
        }
        fans
    }
}

impl Chain {
    /// The index into `items` that lies `steps` from one end.
    pub fn step_from(&self, end: usize, steps: usize) -> usize {
        if end == UP { steps } else { self.items.len() - 1 - steps }
    }
}
