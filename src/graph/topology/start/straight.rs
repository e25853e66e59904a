//! The map of a drawing with straight edges.

use crate::graph::topology::map::Map;
use crate::graph::topology::weighted::Core;
use crate::limits;

/// With more crossings than this for each edge, the graph is no mesh and growing does better.
const MOST_CROSSINGS_PER_EDGE: usize = 6;
/// Bounds the time spent on edges that overlap in x without crossing.
const MOST_TESTS_PER_EDGE: usize = 3_000;

type Place = [f64; 2];

/// `None` if there are very many crossings, or if rounding has made them inconsistent.
pub(super) fn draw(core: &Core, places: &[Place]) -> Option<Map> {
    let lines: Vec<_> =
        core.edges.iter().map(|ends| ends.map(|end| places[end as usize])).collect();
    let (mut stops, node_count) = crossings(core, &lines)?;
    let mut segments = Vec::new();
    let mut spokes = vec![Vec::new(); node_count];
    for (edge, stops) in stops.iter_mut().enumerate() {
        stops.sort_by(|first, second| first.0.total_cmp(&second.0));
        let [mut from, last] = core.edges[edge];
        let [start, end] = lines[edge];
        let bearings = [bearing(start, end), bearing(end, start)];
        for to in stops.iter().map(|&(_, node)| node).chain([last]) {
            let dart = 2 * segments.len() as u32;
            segments.push((edge as u32, [from, to]));
            spokes[from as usize].push((bearings[0], dart));
            spokes[to as usize].push((bearings[1], dart + 1));
            from = to;
        }
    }
    let rotations = spokes.into_iter().map(|mut spokes: Vec<(f64, u32)>| {
        spokes.sort_by(|first, second| first.0.total_cmp(&second.0));
        spokes.into_iter().map(|(_, dart)| dart).collect()
    });
    let map = Map::new(core, &segments, rotations)?;
    // Euler's formula holds only in the plane.
    (node_count + map.faces.len() == segments.len() + 2).then_some(map)
}

/// For each edge, how far along it each crossing is, and the crossing's number. Numbers go on from
/// those of the vertices; the first unused one is given too.
type Stops = Vec<Vec<(f64, u32)>>;

fn crossings(core: &Core, lines: &[[Place; 2]]) -> Option<(Stops, usize)> {
    let span = |[from, to]: [Place; 2]| (from[0].min(to[0]), from[0].max(to[0]));
    let mut by_left: Vec<_> = lines.iter().copied().enumerate().collect();
    by_left.sort_by(|first, second| span(first.1).0.total_cmp(&span(second.1).0));
    let most =
        core.vertex_count + limits::CROSSINGS.most.min(MOST_CROSSINGS_PER_EDGE * lines.len());
    let (mut node_count, mut tests_left) = (core.vertex_count, MOST_TESTS_PER_EDGE * lines.len());
    let mut stops = vec![Vec::new(); lines.len()];
    for (index, &(edge, line)) in by_left.iter().enumerate() {
        for &(other, other_line) in
            by_left[index + 1..].iter().take_while(|other| span(other.1).0 <= span(line).1)
        {
            tests_left = tests_left.checked_sub(1)?;
            if let Some(along) = share_before(line, other_line)
                && let Some(along_other) = share_before(other_line, line)
            {
                stops[edge].push((along, node_count as u32));
                stops[other].push((along_other, node_count as u32));
                node_count += 1;
            }
        }
        (node_count <= most).then_some(())?;
    }
    Some((stops, node_count))
}

/// How far along `line` it passes from one side of the endless `barrier` to the other, if it does.
/// An end that the two share is on neither side.
fn share_before(line: [Place; 2], [from, to]: [Place; 2]) -> Option<f64> {
    let [start, end] =
        line.map(|[x, y]| (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]));
    (start * end < 0.0).then(|| start / (start - end))
}

fn bearing(from: Place, to: Place) -> f64 {
    libm::atan2(to[1] - from[1], to[0] - from[0])
}
