//! Moves whole regions at once.
//!
//! A vertex can only step as far as its neighbours let it, so a large shape would take thousands of
//! steps to settle. Within a region the forces between neighbours cancel, and what remains says
//! where the region should go: the coarse correction of multigrid, on plain square grids.

use super::forces::NetForce;
use super::spacing::Spacing;
use crate::curved::index::{Id, IndexVec, Vectors, Vertex};
use crate::curved::realise::triangulation::Triangulation;
use uncross_base::geometry::Vector;

/// A few links across: on a finer grid the vertices' own steps do as well.
const FINEST_PITCH: f64 = 20.0;
/// How far away the things are that hold a bend or a crossing.
const REACH: f64 = 3.0;
/// A knot's stiffness is overestimated, so its moves are multiplied by this. At 8, drawings begin
/// to shake.
const GAIN: f64 = 3.0;

type Net = IndexVec<Vertex, NetForce>;

/// A grid whose knots move the vertices near them.
pub(super) struct CoarseGrid {
    columns: usize,
    ties: Vec<Tie>,
    /// How far each knot moves per force.
    mobilities: Vec<f64>,
    moves: Vec<Vector>,
}

/// A vertex, the first of the four knots around it, and its share in each.
struct Tie {
    vertex: Vertex,
    knot: usize,
    shares: [f64; 4],
}

impl CoarseGrid {
    /// Ever coarser grids, up to the size of the drawing.
    pub fn levels(drawing: &Triangulation, spacing: &Spacing, net: &Net) -> Vec<Self> {
        let bounds = drawing.bounds();
        let size = bounds.size();
        // A drawing of a few huge names would otherwise have more knots than vertices.
        let finest = FINEST_PITCH.max((size.x * size.y / drawing.places.len() as f64).sqrt());
        let pitches = std::iter::successors(Some(finest), |pitch| Some(pitch * 3.0));
        let level = |pitch: f64| {
            let [columns, rows] = [size.x, size.y].map(|side| (side / pitch) as usize + 2);
            let mut stiffnesses = vec![0.0; columns * rows];
            let tie = |vertex: Vertex| {
                let at = (drawing.places[vertex] - bounds.low) * (1.0 / pitch);
                let (column, row) =
                    ((at.x as usize).min(columns - 2), (at.y as usize).min(rows - 2));
                let (x, y) = (at.x - column as f64, at.y - row as f64);
                let shares = [(1.0 - x) * (1.0 - y), x * (1.0 - y), (1.0 - x) * y, x * y];
                let tie = Tie { vertex, knot: row * columns + column, shares };
                // Moving a knot strains a vertex only by the difference to what holds it.
                let width = spacing.sizes.get(vertex.index()).map_or(0.0, |size| size.x);
                let share = ((REACH + 0.6 * (width * spacing.font)) / pitch).min(1.0);
                let stiffness = net[vertex].stiffness.total() * share * share;
                tie.knots(columns).for_each(|(knot, _)| stiffnesses[knot] += stiffness);
                tie
            };
            let ties = drawing.vertices().map(tie).collect();

            let mobilities = stiffnesses.iter().map(|stiffness| GAIN / (stiffness + 1.0)).collect();
            Self { columns, ties, mobilities, moves: vec![Vector::ZERO; columns * rows] }
        };
        pitches.take_while(|pitch| 3.0 * pitch < size.length()).map(level).collect()
    }

    pub fn accelerate(&mut self, net: &Net, speeds: &mut Vectors) {
        self.moves.fill(Vector::ZERO);
        for tie in &self.ties {
            let force = net[tie.vertex].force;
            tie.knots(self.columns).for_each(|(knot, share)| self.moves[knot] += force * share);
        }
        for (force, &mobility) in self.moves.iter_mut().zip(&self.mobilities) {
            *force = *force * mobility;
        }
        for tie in &self.ties {
            let moves = tie.knots(self.columns).map(|(knot, share)| self.moves[knot] * share);
            speeds[tie.vertex] += moves.fold(Vector::ZERO, |sum, part| sum + part);
        }
    }
}

impl Tie {
    fn knots(&self, columns: usize) -> impl Iterator<Item = (usize, f64)> {
        [0, 1, columns, columns + 1].map(|offset| self.knot + offset).into_iter().zip(self.shares)
    }
}
