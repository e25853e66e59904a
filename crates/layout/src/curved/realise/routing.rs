//! Routes links through the triangles of a drawing, by fewest crossings and then least length.
//!
//! The planarization knows no coordinates, so of two routes with equal crossings it may have chosen
//! one that goes far around. Dijkstra's algorithm over the triangles finds the shorter one.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::triangulation::Triangulation;
use crate::curved::index::{Id, LinkId, Side, Vertex};
use uncross_base::geometry::Vector;

/// A new route must be shorter than this share of the old one, although it is not yet pulled taut.
const WORTHWHILE: f64 = 0.9;
/// Triangles that all searches together may visit, per triangle of the drawing.
const WORK_PER_TRIANGLE: usize = 12;
/// To save a crossing, a link of an earlier drawing may become this many times as long.
const LONGEST_DETOUR: f64 = 2.5;

/// The best route into a triangle.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub crossings: usize,
    pub length: f64,
    pub place: Vector,
    /// The side by which it leaves the triangle before.
    gate: Option<Side>,
}

/// Gives each link that goes a long way round a shorter route with no more crossings, if any.
pub(super) fn shorten_detours(drawing: &mut Triangulation) {
    let paths = drawing.paths();
    let mut detours: Vec<(f64, LinkId)> = (paths.entries())
        .filter_map(|(link, path)| {
            let chord = (drawing.places[path[path.len() - 1]] - drawing.places[path[0]]).length();
            Some((WORTHWHILE * drawing.length_of(path) - chord, link))
                .filter(|detour| detour.0 > 1.0)
        })
        .collect();
    detours.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut work_left = WORK_PER_TRIANGLE * drawing.mesh.triangle_limit() + 10_000;
    for (_, link) in detours {
        let path = drawing.path(link);
        let most = (crossings_on(drawing, &path), WORTHWHILE * drawing.length_of(&path));
        route(drawing, link, &path, most, &mut work_left);
    }
}

/// Gives each link a route with fewer crossings, if one is not much longer.
pub(super) fn save_crossings(drawing: &mut Triangulation) {
    let mut work_left = 10 * WORK_PER_TRIANGLE * drawing.mesh.triangle_limit() + 1_000_000;
    let mut has_gained = true;
    while std::mem::take(&mut has_gained) {
        for (link, _) in drawing.paths().entries().filter(|(_, path)| path.len() > 2) {
            let path = drawing.path(link);
            if let Some(fewer) = crossings_on(drawing, &path).checked_sub(1) {
                let most = (fewer, LONGEST_DETOUR * drawing.length_of(&path));
                has_gained |= route(drawing, link, &path, most, &mut work_left).is_some();
            }
        }
    }
}

/// Draws a link that has no route yet.
pub(super) fn add_link(drawing: &mut Triangulation, link: LinkId) -> Option<()> {
    route(drawing, link, &[], (usize::MAX, f64::INFINITY), &mut { usize::MAX })
}

/// The best route from a vertex into each triangle.
pub(super) fn routes_from(drawing: &Triangulation, start: Vertex) -> HashMap<usize, Arrival> {
    explore(drawing, [start, Vertex::NONE], LinkId::NONE, |_| true, &mut { usize::MAX }).0
}

fn crossings_on(drawing: &Triangulation, path: &[Vertex]) -> usize {
    path[1..path.len() - 1].iter().filter(|&&vertex| drawing.is_crossing(vertex)).count()
}

/// Where a route passes through an edge: its middle, or near the drawing if it leads to the frame.
fn passage(drawing: &Triangulation, side: Side) -> f64 {
    let near = (2.0 / drawing.along(side).length()).min(0.5);
    match [drawing.mesh.origin(side), drawing.mesh.target(side)].map(|end| drawing.is_frame(end)) {
        [false, true] => near,
        [true, false] => 1.0 - near,
        _ => 0.5,
    }
}

/// Dijkstra's search of the triangles, until it passes a gate into one that has the second end as a
/// corner. Gives that gate too.
fn explore(
    drawing: &Triangulation,
    [start, goal]: [Vertex; 2],
    link: LinkId,
    admits: impl Fn(&Arrival) -> bool,
    work_left: &mut usize,
) -> (HashMap<usize, Arrival>, Option<Side>) {
    let mesh = &drawing.mesh;
    let through = |from: Arrival, gate: Side| {
        let place =
            drawing.places[mesh.origin(gate)] + drawing.along(gate) * passage(drawing, gate);
        let crossings = from.crossings + usize::from(mesh.link(gate).is_some_and(|l| l != link));
        let length = from.length + (place - from.place).length();
        Arrival { crossings, length, place, gate: Some(gate) }
    };
    let offer = |from: Arrival, gate: Side| {
        let (ends, next) = ([mesh.origin(gate), mesh.target(gate)], through(from, gate));
        let is_open = !ends.contains(&goal) && !ends.iter().all(|&end| drawing.is_frame(end));
        // Lengths order as their bits do.
        (is_open && admits(&next)).then_some(Reverse((next.crossings, next.length.to_bits(), gate)))
    };
    let home = Arrival { crossings: 0, length: 0.0, place: drawing.places[start], gate: None };
    let mut reached: HashMap<_, _> = mesh.fan(start).map(|side| (side.triangle(), home)).collect();
    let mut queue: BinaryHeap<_> =
        mesh.fan(start).flat_map(|side| offer(home, side.next())).collect();
    while let Some(Reverse((_, _, gate))) = queue.pop().filter(|_| *work_left > 0) {
        *work_left -= 1;
        let entry = mesh.twin(gate);
        if !reached.contains_key(&entry.triangle()) {
            let arrival = through(reached[&gate.triangle()], gate);
            reached.insert(entry.triangle(), arrival);
            if mesh.apex(entry) == goal {
                return (reached, Some(gate));
            }
            queue.extend(
                [entry.next(), entry.previous()].into_iter().flat_map(|exit| offer(arrival, exit)),
            );
        }
    }
    (reached, None)
}

/// Replaces a link's path by the best one within a number of crossings and a length, if any.
fn route(
    drawing: &mut Triangulation,
    link: LinkId,
    old_path: &[Vertex],
    (most_crossings, longest): (usize, f64),
    work_left: &mut usize,
) -> Option<()> {
    let ends @ [start, goal] = drawing.ends[link];
    let side = |drawing: &Triangulation, from, to| {
        drawing.mesh.side_between(from, to).expect("a path follows edges")
    };
    let mark = |drawing: &mut Triangulation, path: &[Vertex], link| {
        path.windows(2).for_each(|to| drawing.mesh.set_link(side(drawing, to[0], to[1]), link));
    };
    let mut path = vec![start];
    match drawing.mesh.side_between(start, goal) {
        Some(direct) if drawing.mesh.link(direct).is_none() => {}
        Some(taken) if old_path.is_empty() => {
            path.push(drawing.add_within(taken, drawing.middle(taken)))
        }
        _ => {
            let admits = |at: &Arrival| {
                at.crossings <= most_crossings
                    && at.length + (drawing.places[goal] - at.place).length() < longest
            };
            let (reached, last) = explore(drawing, ends, link, admits, work_left);
            let gates = std::iter::successors(Some(last?), |gate| reached[&gate.triangle()].gate);
            let gates: Vec<_> = gates.map(|gate| drawing.corners(gate)).collect();
            let is_roomy =
                |gate: &[Vertex; 3]| drawing.can_split(side(drawing, gate[0], gate[1]), 1e4);
            (old_path.is_empty() || gates.iter().all(is_roomy)).then_some(())?;
            mark(drawing, old_path, None);
            // Each new vertex is joined to the apexes beside it, and so to the one before.
            for &[from, to, _] in gates.iter().rev() {
                let gate = side(drawing, from, to);
                path.push(drawing.split(gate, passage(drawing, gate)));
            }
        }
    }
    if path.len() == 1 {
        mark(drawing, old_path, None);
    }
    path.push(goal);
    mark(drawing, &path, Some(link));
    for &vertex in old_path.iter().filter(|vertex| !ends.contains(vertex)) {
        if drawing.mesh.segments(vertex).next().is_none() {
            drawing.remove(vertex);
        }
    }
    Some(())
}
