//! Decides by which side of its node an edge leaves for a cell or a compass point.
//!
//! An edge leaves by the side that faces its other end if its port allows that. Otherwise it leaves
//! to the left or the right and turns, or goes round the node from the far side:
//!
//! ```text
//!      .---------.
//!      |   +-----|-+
//!      | .-|_______|
//!      | | |_______|
//!      | |     |
//! ```

use uncross_base::geometry::{Bounds, Vector, xy};

use super::diagram::{PartDiagram, from_page};
use super::hierarchy::{DOWN, Hierarchy, LEFT, MIDDLE_PORT, RIGHT, UP};
use super::order::{Occupant, Ranks};
use crate::{Flow, Side};

/// A cell this near to a side of its node lies on that side, in font sizes.
const TOLERANCE: f64 = 0.15;
/// How many of the search's port numbers each of the left and the right side has.
const SIDE_KEYS: f64 = 40.0;

/// Where an end may meet its node.
#[derive(Clone, Copy)]
pub(super) struct Port {
    /// Measured from the node's centre. `None` for a compass point.
    pub cell: Option<Bounds>,
    /// Whether it may leave by the top, the bottom, the left and the right.
    pub sides: [bool; 4],
    /// The side to take where the left and the right would both do.
    pub lean: Option<usize>,
}

/// The side of a box that is this side of it on the page.
pub(super) fn turned_side(flow: Flow, side: Side) -> usize {
    let outward = from_page(flow, side.outward());
    let signs = [-outward.y, outward.y, -outward.x, outward.x];
    signs.iter().position(|&sign| sign > 0.0).unwrap_or(DOWN)
}

impl Port {
    /// `cell` and `side` are as on the page, and `size` is turned.
    pub fn new(flow: Flow, size: Vector, cell: Option<Bounds>, side: Option<Side>) -> Option<Self> {
        let cell = cell.map(|it| Bounds::around(it.corners().map(|at| from_page(flow, at))));
        let only = |wanted: &[Side]| {
            [UP, DOWN, LEFT, RIGHT].map(|it| wanted.iter().any(|&s| turned_side(flow, s) == it))
        };
        let sides = match side {
            Some(side) => only(&[side]),
            None => {
                let (Bounds { low, high }, half) = (cell?, size * 0.5);
                let depths = [low.y + half.y, half.y - high.y, low.x + half.x, half.x - high.x];
                let touched = depths.map(|depth| depth < TOLERANCE);
                // A cell in the middle of a table is reached in line with its row.
                if touched == [false; 4] { only(&[Side::West, Side::East]) } else { touched }
            }
        };
        Some(Self { cell, sides, lean: None })
    }

    /// The left or the right half of a node that has no height, with its middle at `x`.
    pub fn across(x: f64) -> Self {
        Self {
            cell: Some(Bounds::centred(xy(x, 0.0), xy(2.0 * x.abs(), 0.0))),
            sides: [true, true, false, false],
            lean: None,
        }
    }

    /// The side by which it leaves for an end that lies towards the side `facing`.
    pub fn side(self, facing: usize) -> usize {
        let lean = self.lean.unwrap_or(RIGHT);
        let choices = [facing, lean, lean ^ 1].into_iter();
        choices.chain([UP, DOWN]).find(|&side| self.sides[side]).unwrap_or(facing)
    }

    /// The stretch of one side on which it may meet the node, measured from the centre.
    pub fn span(self, side: usize) -> [f64; 2] {
        let along = |at: Vector| if side < LEFT { at.x } else { at.y };
        self.cell.map_or([0.0; 2], |cell| cell.corners().map(along))
    }

    fn is_undecided(self, facing: usize) -> bool {
        self.lean.is_none() && !self.sides[facing] && self.sides[LEFT] == self.sides[RIGHT]
    }

    /// Its place among the edges that leave the node towards `facing`, from left to right. Of two
    /// that leave by one side, that which has further to go along the node runs outside the other.
    pub fn key(self, facing: usize, size: Vector) -> u8 {
        if self.is_undecided(facing) {
            return MIDDLE_PORT;
        }
        let side = self.side(facing);
        let [low, high] = self.span(side);
        let offset = if side == facing {
            2.0 * (126.0 - SIDE_KEYS) * (low.midpoint(high) / size.x).clamp(-0.5, 0.5)
        } else {
            let onwards = low.midpoint(high) / size.y * if facing == DOWN { 1.0 } else { -1.0 };
            let depth = if side < LEFT { 0.0 } else { (0.5 + onwards).clamp(0.03, 0.97) };
            let is_left = if side < LEFT { self.lean == Some(LEFT) } else { side == LEFT };
            (127.0 - SIDE_KEYS * depth) * if is_left { -1.0 } else { 1.0 }
        };
        (f64::from(MIDDLE_PORT) + offset).round() as u8
    }
}

/// Where some row of a table can only be reached from its sides, the first and last rows are too,
/// so that all keys are drawn alike.
pub(super) fn keep_rows_alike(diagram: &mut PartDiagram) {
    let ports = diagram.edges.iter().flat_map(|edge| edge.ports).flatten();
    if ports.into_iter().any(|port| port.cell.is_some() && port.sides == [false, false, true, true])
    {
        let ports = diagram.edges.iter_mut().flat_map(|edge| &mut edge.ports).flatten();
        for Port { sides, .. } in ports.filter(|port| port.sides[LEFT] && port.sides[RIGHT]) {
            if sides[UP] != sides[DOWN] {
                (sides[UP], sides[DOWN]) = (false, false);
            }
        }
    }
}

/// Gives each end that could go either way the side towards which its edge runs in `ranks`, and
/// tells the hierarchy. Whether there was any.
pub(super) fn choose_sides(
    diagram: &mut PartDiagram,
    hierarchy: &mut Hierarchy,
    ranks: &Ranks,
) -> bool {
    let x_of = |node: usize| ranks.rows[ranks.rank[node]][ranks.index_of(node)].x;
    let mut has_chosen = false;
    for (index, merged) in hierarchy.edges.iter_mut().enumerate() {
        for (&member, end) in merged.members.iter().flat_map(|it| [(it, UP), (it, DOWN)]) {
            let (edge, facing) = (&mut diagram.edges[member], 1 - end);
            let (node, other) = (merged.ends[end], merged.ends[facing]);
            let port = edge.ports[usize::from(edge.ends[1] == node)].as_mut();
            let Some(port) = port.filter(|port| port.is_undecided(facing)) else { continue };
            let next = &ranks.rows[ranks.rank[node] + 2 * facing - 1];
            let dummy = next.iter().find(|slot| slot.occupant == Occupant::Dummy(index as u32));
            let run = f64::from(dummy.map_or_else(|| x_of(other), |slot| slot.x) - x_of(node));
            let widths = [node, other].map(|node| diagram.nodes[node].size.x);
            // Two nodes that stand one above the other are joined on one side of both.
            let is_above = dummy.is_none() && run.abs() < widths[0].midpoint(widths[1]);
            let run = if is_above && end == UP { -run } else { run };
            port.lean = Some(if run < -0.1 { LEFT } else { RIGHT });
            merged.ports[end] = port.key(facing, diagram.nodes[node].size);
            has_chosen = true;
        }
    }
    for (flat, end) in hierarchy.flats.iter().flat_map(|flat| [(flat, 0), (flat, 1)]) {
        let edge = &mut diagram.edges[flat.edge];
        let is_left = x_of(edge.ends[1 - end]) < x_of(edge.ends[end]);
        edge.ports[end]
            .iter_mut()
            .for_each(|port| port.lean = Some(if is_left { LEFT } else { RIGHT }));
    }
    has_chosen
}
