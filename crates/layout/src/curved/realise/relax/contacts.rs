//! Nodes, texts and lines keep clear of the links that are not their own.

use super::ellipse::{Exclusion, LOOKAHEAD};
use super::forces::{Forces, Terms};
use super::spacing::Spacing;
use crate::curved::index::{Id, IndexVec, LinkId, Side, Vectors, Vertex};
use crate::curved::realise::triangulation::Triangulation;
use uncross_base::geometry::{Vector, xy};

/// Lines that are closer than this merge in print.
const LINE_GAP: f64 = 0.5;
/// A line is pushed from this much further away, which spaces bundles about 1.5 apart.
const CUSHION: f64 = 1.6;
/// The push of a bend or crossing for each unit of the line that it stands for, within these
/// lengths: a bundle's spacing then does not depend on how finely its links are divided.
const LINE_STRENGTH: f64 = 0.8;
const LINE_LENGTHS: (f64, f64) = (2.0, 10.0);

/// A vertex near a segment, which is named by its spring.
pub(super) struct Contact(pub Vertex, pub u32, Exclusion);

/// The far end of a segment, and its link.
pub(super) type Arm = (Vertex, LinkId);

/// The pushes on the middle of a segment.
#[derive(Clone, Copy, Default)]
pub(super) struct Strain {
    pub net: Vector,
    pub total: f64,
}

/// Finds the segments that a vertex sees, by a walk through the triangles around it.
pub(super) struct Visibility<'a> {
    drawing: &'a Triangulation,
    spring_of: IndexVec<Side, u32>,
    /// The last vertex whose walk reached each triangle.
    seen_from: Vec<Vertex>,
    pending: Vec<Side>,
    /// The vertex's own segments, in order.
    pub arms: Vec<Arm>,
}

impl<'a> Visibility<'a> {
    pub fn new(drawing: &'a Triangulation, spring_of: IndexVec<Side, u32>) -> Self {
        let seen_from = vec![Vertex::NONE; drawing.mesh.triangle_limit()];
        Self { drawing, spring_of, seen_from, pending: Vec::new(), arms: Vec::new() }
    }

    pub fn look_from(&mut self, vertex: Vertex) {
        let mesh = &self.drawing.mesh;
        self.arms.clear();
        for side in mesh.fan(vertex) {
            self.arms.extend(mesh.link(side).map(|link| (mesh.target(side), link)));
            self.seen_from[side.triangle()] = vertex;
            self.pending.push(side.next());
        }
    }

    /// Walks outwards as far as the vertex's cushion reaches, up to foreign segments.
    pub fn gather(&mut self, vertex: Vertex, spacing: &Spacing, contacts: &mut Vec<Contact>) {
        let Self { drawing, pending, arms, .. } = self;
        let (mesh, centre) = (&drawing.mesh, drawing.places[vertex]);
        let exclusion = if drawing.has_box(vertex) {
            spacing.against_lines(vertex, CUSHION)
        } else {
            let lengths = arms.iter().map(|arm| (drawing.places[arm.0] - centre).length());
            let length = (lengths.sum::<f64>() / 2.0).clamp(LINE_LENGTHS.0, LINE_LENGTHS.1);
            Exclusion::new(xy(LINE_GAP, LINE_GAP), CUSHION, LINE_STRENGTH * length)
        };
        let is_own = |link: LinkId| match drawing.is_node(vertex) {
            true => drawing.ends[link].contains(&vertex),
            false => arms.iter().any(|arm| arm.1 == link),
        };
        while let Some(side) = pending.pop() {
            let [from, to] = mesh.ends(side).map(|end| drawing.places[end] - centre);
            if exclusion.segment(from, to).0.depth < -LOOKAHEAD {
                continue;
            }
            let beyond = mesh.twin(side);
            if mesh.link(side).is_some_and(|link| !is_own(link)) {
                contacts.push(Contact(vertex, self.spring_of[side], exclusion));
            } else if std::mem::replace(&mut self.seen_from[beyond.triangle()], vertex) != vertex {
                // Only sides that face the vertex lead further away from it.
                let apex = drawing.places[mesh.apex(beyond)] - centre;
                pending.extend((from.cross(apex) > 0.0).then_some(beyond.next()));
                pending.extend((apex.cross(to) > 0.0).then_some(beyond.previous()));
            }
        }
    }
}

pub(super) fn apply(forces: &mut Forces, terms: &Terms, places: &Vectors) {
    for &Contact(vertex, spring, exclusion) in &terms.contacts {
        let ([a, b], centre) = (terms.springs[spring as usize].ends, places[vertex]);
        let (intrusion, share) = exclusion.segment(places[a] - centre, places[b] - centre);
        let (force, stiffness) = exclusion.push(&intrusion);
        for (vertex, weight) in [(vertex, -1.0), (a, 1.0 - share), (b, share)] {
            forces.add(vertex, intrusion.outwards, weight * force, 2.0 * weight.abs() * stiffness);
        }
        let push = force * 4.0 * share * (1.0 - share);
        forces.strains[spring as usize].net += intrusion.outwards * push;
        forces.strains[spring as usize].total += push;
        forces.nearest[vertex] = forces.nearest[vertex].min(intrusion.distance);
    }
}
