//! Angles at nodes and crossings open.

use std::f64::consts::{PI, TAU};

use super::contacts::Arm;
use super::forces::{Forces, Terms};
use crate::curved::index::{Vectors, Vertex};
use crate::curved::realise::triangulation::Triangulation;

/// Links fan out evenly around a node. With half this strength, wheels and grids buckle.
const NODE_STRENGTH: f64 = 6.0;
/// A little less than an even share is enough, and 160° for the two links of a chain.
const EVEN_SHARE: f64 = 0.95;
const WIDEST_SHARE: f64 = 2.8;
/// The lines of one pair part by 40°, and are drawn together beyond it, which makes a slim lens.
const PAIR_ANGLE: f64 = 0.7;
const PAIR_CLOSING: f64 = 10.0;
/// Crossings open to 77° if they can, and hardly ever close below 45°.
const CROSSING: Opening = Opening { wanted: 1.35, strength: 4.0, alarm: 100.0, closing: 0.0 };
const ALARMING: f64 = 1.6;

/// The angle from one link to the next around a node or a crossing.
pub(super) struct Wedge([Vertex; 3], Opening);

#[derive(Clone, Copy)]
struct Opening {
    /// It resists being narrower than this.
    wanted: f64,
    strength: f64,
    /// Further strength once it is `ALARMING` times too narrow.
    alarm: f64,
    /// How it resists being wider.
    closing: f64,
}

impl Terms {
    /// `arms` are the far ends of a vertex's segments, in order.
    pub fn add_angles(&mut self, drawing: &Triangulation, vertex: Vertex, arms: &[Arm]) {
        let corners = |from: usize, to: usize| [arms[from].0, vertex, arms[to % arms.len()].0];
        let opening = match arms.len() {
            0 | 1 => return,
            degree if drawing.is_node(vertex) => {
                let wanted = EVEN_SHARE * (TAU / degree as f64).min(WIDEST_SHARE);
                Opening { wanted, strength: NODE_STRENGTH, alarm: 0.0, closing: 0.0 }
            }
            2 if drawing.has_box(vertex) => return self.passes.push(corners(0, 1)),
            2 => return self.bends.push(corners(0, 1)),
            _ => {
                self.passes.extend([corners(0, 2), corners(1, 3)]);
                CROSSING
            }
        };
        for arm in 0..arms.len() {
            let sides = [arms[arm], arms[(arm + 1) % arms.len()]];
            let [ends @ [from, to], other] = sides.map(|(_, link)| drawing.ends[link]);
            let mut opening = opening;
            if drawing.is_node(vertex) && (other == ends || other == [to, from]) {
                (opening.wanted, opening.closing) = (opening.wanted.min(PAIR_ANGLE), PAIR_CLOSING);
                // One straight line beside a bent one would look lopsided.
                let straight = sides.iter().filter(|it| drawing.is_node(it.0) && vertex < it.0);
                self.unbent.extend(straight.map(|&(end, _)| [vertex, end]));
            }
            self.wedges.push(Wedge(corners(arm, arm + 1), opening));
        }
    }
}

pub(super) fn apply(forces: &mut Forces, terms: &Terms, places: &Vectors) {
    for &Wedge(corners @ [a, middle, b], opening) in &terms.wedges {
        let Opening { wanted, strength, alarm, closing } = opening;
        let arms = [places[a] - places[middle], places[b] - places[middle]];
        let angle = arms[0].angle_to(arms[1]);
        let angle = if angle < 0.0 { angle + TAU } else { angle.max(1e-3 * wanted) };
        if angle < wanted {
            let ratio = wanted / angle;
            // The stiffness sets in a little before the force, or the angle would bounce.
            let alarm = if ratio > ALARMING - 0.1 { alarm } else { 0.0 };
            let torque = strength * (ratio - 1.0) + alarm * (ratio - ALARMING).max(0.0);
            forces.twist(corners, arms, torque, (strength + alarm) * ratio / angle);
        } else if closing > 0.0 && angle < PI {
            forces.twist(corners, arms, closing * (wanted - angle), closing);
        }
    }
}
