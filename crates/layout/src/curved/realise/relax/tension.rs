//! Links pull: harder when long, and less when they go around.

use super::forces::{Forces, Terms};
use crate::curved::index::{IndexVec, LinkId, Side, Vectors, Vertex};
use crate::curved::realise::triangulation::Triangulation;

/// The length of a straight link that pulls with a force of 1. The pull grows as the root of the
/// length, up to `LONGEST`.
const USUAL_LENGTH: f64 = 6.0;
const LONGEST: f64 = 48.0;
/// A detour of this length halves the pull, or links that must go around would strangle what they
/// enclose. Longer ones than `LONGEST_DETOUR` count as that.
const HALVING_DETOUR: f64 = 5.0;
const LONGEST_DETOUR: f64 = 30.0;
/// A few links cannot strangle anything, and one that pulls too little swells into a balloon.
const DETOUR_PER_LINK: f64 = 0.12;

/// A segment of a link.
pub(super) struct Spring {
    pub ends: [Vertex; 2],
    link: LinkId,
    tension: f64,
}

/// Also tells which spring each side of a segment is.
pub(super) fn gather(drawing: &Triangulation, springs: &mut Vec<Spring>) -> IndexVec<Side, u32> {
    let mesh = &drawing.mesh;
    let mut spring_of = IndexVec::filled(3 * mesh.triangle_limit(), 0);
    let mut lengths = IndexVec::filled(drawing.ends.len(), 0.0);
    springs.clear();
    for (side, link) in mesh.edges().filter_map(|side| Some((side, mesh.link(side)?))) {
        [spring_of[side], spring_of[mesh.twin(side)]] = [springs.len() as u32; 2];
        springs.push(Spring { ends: mesh.ends(side), link, tension: 0.0 });
        lengths[link] += drawing.along(side).length();
    }
    let tensions = tensions(drawing, &lengths);
    springs.iter_mut().for_each(|spring| spring.tension = tensions[spring.link]);
    spring_of
}

pub(super) fn apply(forces: &mut Forces, terms: &Terms, places: &Vectors) {
    for &Spring { ends: [a, b], tension, .. } in &terms.springs {
        let along = places[b] - places[a];
        let per_length = tension / along.length();
        for (end, sign) in [(a, 1.0), (b, -1.0)] {
            forces.net[end].force += along * (sign * per_length);
            forces.net[end].stiffness.add_even(2.0 * per_length);
        }
    }
}

fn tensions(drawing: &Triangulation, lengths: &IndexVec<LinkId, f64>) -> IndexVec<LinkId, f64> {
    let most = LONGEST_DETOUR.min(DETOUR_PER_LINK * lengths.len() as f64);
    let detour = |link: LinkId| (lengths[link] - drawing.length_of(&drawing.ends[link])).min(most);
    let mut detours: IndexVec<LinkId, f64> = lengths.keys().map(detour).collect();
    // A node between two links would otherwise slide to the far end of the straighter one.
    for node in drawing.nodes() {
        let mut links = drawing.mesh.segments(node).map(|segment| segment.1);
        if let (Some(a), Some(b), None) = (links.next(), links.next(), links.next()) {
            detours[a] = detours[a].max(detours[b]);
            detours[b] = detours[a];
        }
    }
    let pull = |link: LinkId| (lengths[link].min(LONGEST) / USUAL_LENGTH).sqrt();
    lengths.keys().map(|link| pull(link) / (1.0 + detours[link] / HALVING_DETOUR)).collect()
}
