//! Fills the rows from the search's ranks.

use super::super::diagram::PartDiagram;
use super::super::hierarchy::{DOWN, Hierarchy, UP};
use super::super::order::{Band, BandBuilder, Occupant, Ranks, Slot};
use super::grid::{ARROW_ROOM, Chain, END_ROOM, GridRow, RowGrid, RowItem, RowItemKind, RowKind};
use super::{exits, flats, loops};
use crate::Routing;
use uncross_base::geometry::Vector;

/// How far beyond a small node its edges may fan out, to get room for their arrowheads.
const MOST_FANNING: f64 = 1.2;
/// Between an edge and a label beside it.
const LABEL_DISTANCE: f64 = 0.3;
/// Between two ends on a frame.
const FRAME_END_ROOM: f64 = 1.4;

impl<'a> RowGrid<'a> {
    pub fn new(diagram: &'a PartDiagram, hierarchy: &Hierarchy, ranks: &Ranks) -> Self {
        let (rows, breadths, bodies, chains, flats, loops, spans) = Default::default();
        let free_stretches = vec![[[f64::NEG_INFINITY, f64::INFINITY]; 2]; diagram.nodes.len()];
        let exits = vec![Default::default(); diagram.edges.len()];
        let homes = vec![[0; 2]; diagram.nodes.len()];
        let [borders, overhangs] = [(); 2].map(|()| vec![[0.0; 2]; diagram.frames.len()]);
        let mut grid = Self {
            diagram,
            rows,
            homes,
            breadths,
            bodies,
            free_stretches,
            exits,
            chains,
            flats,
            loops,
            spans,
            borders,
            overhangs,
            titles: Vec::new(),
        };
        let row_of = grid.add_rows(hierarchy, ranks);
        grid.spans = ranks.spans.iter().map(|span| span.map(|rank| row_of[rank])).collect();
        grid.index_items();
        flats::add(&mut grid, hierarchy);
        grid.index_items();
        grid.add_labels();
        grid.make_room_for_ends();
        loops::add(&mut grid);
        exits::add(&mut grid);
        flats::assign_lanes(&mut grid);
        grid
    }

    /// Adds the chains too. Returns the row of each rank.
    fn add_rows(&mut self, hierarchy: &Hierarchy, ranks: &Ranks) -> Vec<usize> {
        let mut firsts = Vec::new();
        for (index, merged) in hierarchy.edges.iter().enumerate() {
            firsts.push(self.chains.len());
            let (nodes, ports) = (merged.ends, merged.ports);
            let length = ranks.length(hierarchy, index);
            for &edge in &merged.members {
                let ends = if self.diagram.edges[edge].ends == nodes { [0, 1] } else { [1, 0] };
                self.chains.push(Chain { edge, ends, nodes, ports, length, ..Chain::default() });
            }
        }
        firsts.push(self.chains.len());
        let (wanted, mut row_of) = (self.label_rows(ranks), Vec::new());
        let (mut builder, mut band) = (BandBuilder::new(hierarchy), Band::default());
        for (rank, slots) in ranks.rows.iter().enumerate() {
            row_of.push(self.rows.len());
            self.add_row(RowKind::Nodes, slots, &firsts);
            if wanted[rank] != [false; 3] {
                builder.build(&mut band, ranks, rank);
            }
            let kinds = [RowKind::EndLabels(UP), RowKind::Labels, RowKind::EndLabels(DOWN)];
            for kind in (0..3).filter(|&kind| wanted[rank][kind]) {
                let slots = band.cut(hierarchy, &ranks.rows[rank..], kind as f32 / 2.0);
                self.add_row(kinds[kind], &slots, &firsts);
            }
        }
        row_of
    }

    /// For the band below each rank, whether it needs a row for labels at upper ends, in the middle
    /// and at lower ends. A longer edge finds room for its middle label on a rank that it passes.
    fn label_rows(&self, ranks: &Ranks) -> Vec<[bool; 3]> {
        let mut wanted = vec![[false; 3]; ranks.rows.len()];
        for chain in &self.chains {
            let edge = &self.diagram.edges[chain.edge];
            let top = ranks.rank[chain.nodes[UP]];
            wanted[top][0] |= edge.labels[2 * chain.ends[UP]].is_some();
            wanted[top][1] |= edge.labels[1].is_some() && chain.length == 1;
            wanted[top + chain.length - 1][2] |= edge.labels[2 * chain.ends[DOWN]].is_some();
        }
        wanted
    }

    /// An edge of the hierarchy has a chain for each of its members. They start at its entry of
    /// `firsts`.
    fn add_row(&mut self, holds: RowKind, slots: &[Slot], firsts: &[usize]) {
        let mut items = Vec::with_capacity(slots.len());
        for slot in slots {
            let item = |kind, size| RowItem::new(kind, slot.x.into(), size);
            let point = |kind| item(kind, Vector::ZERO);
            match slot.occupant {
                Occupant::Node(node) => {
                    let size = self.diagram.nodes[node as usize].size;
                    items.push(item(RowItemKind::Node(node as usize), size));
                }
                Occupant::Border(border) => items.push(point(RowItemKind::Border(border))),
                Occupant::Dummy(merged) => {
                    let chains = firsts[merged as usize]..firsts[merged as usize + 1];
                    items.extend(chains.map(RowItemKind::Dummy).map(point));
                }
            }
        }
        self.close_lanes(&mut items);
        self.rows.push(GridRow { holds, items, y: 0.0, reach: [0.0; 2], bare: 0.0, gap: 0.0 });
    }

    /// Lanes touch, so an edge that passes beside one is moved into it.
    fn close_lanes(&self, items: &mut [RowItem]) {
        if !self.diagram.has_lanes {
            return;
        }
        let is_dummy = |item: &&RowItem| matches!(item.kind, RowItemKind::Dummy(_));
        for index in (0..items.len()).rev() {
            let RowItemKind::Border(border) = items[index].kind else { continue };
            if !self.diagram.is_lane(border.cluster()) {
                continue;
            }
            if !border.is_left() {
                let count = items[index + 1..].iter().take_while(is_dummy).count();
                items[index..=index + count].rotate_left(1);
            } else if items[..index].iter().all(|item| is_dummy(&item)) {
                items[..=index].rotate_right(1);
            }
        }
    }

    fn index_items(&mut self) {
        self.chains.iter_mut().for_each(|chain| chain.items = vec![0]);
        for (row, GridRow { items, .. }) in self.rows.iter().enumerate() {
            for (index, item) in items.iter().enumerate() {
                match item.kind {
                    RowItemKind::Node(node) => self.homes[node] = [row, index],
                    RowItemKind::Dummy(chain) => self.chains[chain].items.push(index),
                    _ => {}
                }
            }
        }
        for chain in &mut self.chains {
            let [upper, lower] = chain.nodes.map(|node| self.homes[node]);
            (chain.top, chain.items[0]) = (upper[0], upper[1]);
            chain.items.push(lower[1]);
        }
    }

    /// Gives each label on a chain a row, and makes the chain's item there as large.
    fn add_labels(&mut self) {
        // For each item, how many frames lie around it.
        let depths = |row: &GridRow| {
            let steps = row.items.iter().map(|item| match item.kind {
                RowItemKind::Border(border) if border.is_left() => 1,
                RowItemKind::Border(_) => -1,
                _ => 0,
            });
            steps
                .scan(0, |depth, step| {
                    *depth += step;
                    Some(*depth)
                })
                .collect()
        };
        let depths: Vec<Vec<i32>> = self.rows.iter().map(depths).collect();
        for chain in &mut self.chains {
            let edge = &self.diagram.edges[chain.edge];
            let [first, last] = [chain.top + 1, chain.top + chain.items.len() - 2];
            // A reader looks for the answer to a question right after it.
            let ideal = edge.answer.map_or(first + last, |_| 2 * [first, last][chain.ends[UP]]);
            let preference = |&row: &usize| {
                let holds = self.rows[row].holds;
                let is_second_best = holds == RowKind::Nodes && edge.answer.is_none();
                // A label within a frame that its edge leaves would only widen that frame.
                let depth = edge.answer.map_or(depths[row][chain.items[row - chain.top]], |_| 0);
                (
                    matches!(holds, RowKind::EndLabels(_)),
                    depth,
                    is_second_best,
                    (2 * row).abs_diff(ideal),
                )
            };
            let middle = edge.labels[1]
                .and_then(|label| Some(((first..=last).min_by_key(preference)?, label, 0.0)));
            let at_ends = [(first, UP), (last, DOWN)].into_iter().filter_map(|(row, side)| {
                let label = edge.labels[2 * chain.ends[side]]?;
                Some((row, label, LABEL_DISTANCE + label.size.x / 2.0))
            });
            chain.labels = at_ends.chain(middle).collect();
            for &(row, label, offset) in &chain.labels {
                let item = &mut self.rows[row].items[chain.items[row - chain.top]];
                item.reach = [(label.size.x / 2.0 - offset).max(0.0), label.size.x / 2.0 + offset];
                item.height = label.size.y;
            }
        }
    }

    /// Widens each node's item for the ends of its edges.
    fn make_room_for_ends(&mut self) {
        let mut ends = vec![[0.0; 2]; self.homes.len()];
        // Those that stop at a frame, and so need not fit the node that they lead to.
        let mut at_frames = ends.clone();
        for chain in &self.chains {
            let edge = &self.diagram.edges[chain.edge];
            for side in [UP, DOWN] {
                ends[chain.nodes[side]][side] += 1.0;
                at_frames[chain.nodes[side]][side] +=
                    f64::from(edge.stops_outside(chain.ends[side]));
            }
        }
        for chain in &mut self.chains {
            chain.straight_end =
                usize::from(ends[chain.nodes[DOWN]][DOWN] <= ends[chain.nodes[UP]][UP]);
        }
        let fanning = if self.diagram.routing == Routing::Spline { MOST_FANNING } else { 0.0 };
        for flat in &self.flats {
            flat.ends.iter().for_each(|&node| ends[node][DOWN] += 1.0);
        }
        for ((&[row, index], [below, above]), at_frames) in
            self.homes.iter().zip(ends).zip(at_frames)
        {
            let reach = &mut self.rows[row].items[index].reach;
            let count = f64::max(above, below);
            let fanned = (ARROW_ROOM * (count - 1.0) / 2.0).min(reach[0] + fanning);
            let fanned =
                fanned.max(FRAME_END_ROOM * (f64::max(at_frames[0], at_frames[1]) - 1.0) / 2.0);
            *reach = [reach[0].max(fanned).max(END_ROOM * count / 2.0); 2];
            self.breadths.push(reach[0]);
        }
    }
}
