//! Folds a drawing that is too long for its page, as a line of text is wrapped.
//!
//! It is cut where few edges and no frames pass, and the pieces are set side by side. The edges
//! that were cut run back between two pieces, in their order, so that no crossing is added.
//!
//! ```text
//!     a   .---.
//!     |   |   c
//!     b   |   |
//!     '---'   d
//! ```

use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_base::sort::CompactSort;

use super::super::diagram::PartDiagram;
use super::along::snapped;
use super::corners::rounded_where;
use crate::method::Placement;

/// The most edges that may be cut in one place, and the most pieces.
const MOST_CUT: usize = 3;
const MOST_PIECES: usize = 60;
/// In font sizes: from a piece to the edges that run back, and between those.
const CLEARANCE: f64 = 1.3;
const PITCH: f64 = 0.75;
/// Once a drawing is folded, it is folded until its type can be this much larger than the least.
const ROOMY: f64 = 1.25;

/// A stretch of the drawing that has no place for a cut. The next cut lies at its `high.y`.
#[derive(Clone, Copy)]
struct Slab {
    bounds: Bounds,
    cut_edges: usize,
}

/// Whether it was folded.
pub(super) fn fold(diagram: &PartDiagram, placement: &mut Placement, room: Vector) -> bool {
    let slabs = slabs(diagram, placement);
    let excess = |pieces: &[Slab]| {
        let across = pieces.iter().map(|it| it.bounds.width() + channel(it)).sum::<f64>();
        let along =
            pieces.iter().map(|it| it.bounds.height() + 2.0 * channel(it)).fold(0.0, f64::max);
        (across / room.x).max(along / room.y)
    };
    let whole = pieces(&slabs, 1);
    let tried = (2..=slabs.len().min(MOST_PIECES)).map(|count| pieces(&slabs, count));
    let best =
        tried.min_by(|a, b| excess(a).max(1.0 / ROOMY).total_cmp(&excess(b).max(1.0 / ROOMY)));
    let Some(pieces) =
        best.filter(|best| excess(&whole) > 1.0 && 1.2 * excess(best) < excess(&whole))
    else {
        return false;
    };

    let (mut shifts, mut left) = (Vec::new(), 0.0);
    for piece in &pieces {
        shifts.push(xy(snapped(left - piece.bounds.low.x), snapped(-piece.bounds.low.y)));
        left += piece.bounds.width() + channel(piece);
    }
    let piece_at =
        |at: Vector| pieces[..pieces.len() - 1].partition_point(|it| it.bounds.high.y < at.y);
    let cut_point = |from: Vector, to: Vector, cut: usize| {
        from.towards(to, (pieces[cut].bounds.high.y - from.y) / (to.y - from.y))
    };
    // For each cut, where the edges pass it, from left to right.
    let mut passing = vec![Vec::new(); pieces.len()];
    let cuts_of = |from: Vector, to: Vector| {
        piece_at(from).min(piece_at(to))..piece_at(from).max(piece_at(to))
    };
    for &[from, to] in placement.routes.iter().flat_map(|route| route.array_windows()) {
        cuts_of(from, to).for_each(|cut| passing[cut].push(cut_point(from, to, cut).x));
    }
    let way_back = |at: Vector, cut: usize| {
        let inner = passing[cut].iter().filter(|&&x| x > at.x).count() as f64;
        let outer = passing[cut].len() as f64 - 1.0 - inner;
        let (from, to) = (at + shifts[cut], at + shifts[cut + 1]);
        let x = pieces[cut].bounds.high.x + shifts[cut].x + CLEARANCE + PITCH * inner;
        let (bottom, top) = (from.y + CLEARANCE + PITCH * inner, to.y - 0.1 - PITCH * outer);
        [from, xy(from.x, bottom), xy(x, bottom), xy(x, top), xy(to.x, top), to]
    };
    let moved = |at: Vector| at + shifts[piece_at(at)];
    let route = |route: &Vec<Vector>| {
        let (mut points, mut corners) =
            (Vec::from_iter(route.first().copied().map(moved)), Vec::new());
        for &[from, to] in route.array_windows() {
            let mut detours =
                Vec::from_iter(cuts_of(from, to).flat_map(|cut| {
                    way_back(cut_point(from, to, cut), cut).into_iter().enumerate()
                }));
            if to.y < from.y {
                detours.reverse();
            }
            // Where the route is upright, the ends of a way back would only shorten its corners.
            for (turn, point) in detours
                .into_iter()
                .filter(|&(turn, _)| turn % 5 != 0 || (to.x - from.x).abs() > 1e-9)
            {
                corners.extend((turn % 5 != 0).then_some(points.len()));
                points.push(point);
            }
            points.push(moved(to));
        }
        rounded_where(&points, diagram.radius(), |index| {
            diagram.radius() > 0.0 && corners.contains(&index)
        })
    };
    let routes = placement.routes.iter().map(route).collect();
    placement.transform(moved);
    placement.routes = routes;
    true
}

/// The width between a piece and the next.
fn channel(piece: &Slab) -> f64 {
    if piece.cut_edges == 0 { 0.0 } else { 2.0 * CLEARANCE + PITCH * (piece.cut_edges - 1) as f64 }
}

fn joined(a: Slab, b: Slab) -> Slab {
    Slab { bounds: Bounds::around([a.bounds.corners(), b.bounds.corners()].concat()), ..b }
}

/// At most so many pieces, of about equal length.
fn pieces(slabs: &[Slab], count: usize) -> Vec<Slab> {
    let start = slabs[0].bounds.low.y;
    let length = (slabs[slabs.len() - 1].bounds.high.y - start) / count as f64;
    let index = |slab: &Slab| ((slab.bounds.centre().y - start) / length) as usize;
    slabs
        .chunk_by(|a, b| index(a) == index(b))
        .filter_map(|run| run.iter().copied().reduce(joined))
        .collect()
}

fn slabs(diagram: &PartDiagram, placement: &Placement) -> Vec<Slab> {
    let mut boxes = Vec::from_iter(super::boxes(diagram, placement));
    boxes.compact_sort_by(|a, b| a.low.y.total_cmp(&b.low.y));
    let mut slabs: Vec<Slab> = Vec::new();
    for mut bounds in boxes {
        // No corner of a route lies at a height that is off the grid.
        bounds.high.y = snapped(bounds.high.y) + 0.055;
        let slab = Slab { bounds, cut_edges: 0 };
        let last = slabs.pop_if(|last| bounds.low.y < last.bounds.high.y + 1.0);
        slabs.push(last.map_or(slab, |last| joined(last, slab)));
    }
    let cuts = Vec::from_iter(slabs[..slabs.len() - 1].iter().map(|slab| slab.bounds.high.y));
    let slab_at = |at: Vector| cuts.partition_point(|&cut| cut < at.y);
    let mut last_routes = vec![usize::MAX; slabs.len()];
    for (index, route) in placement.routes.iter().enumerate() {
        for &[from, to] in route.array_windows() {
            let (first, last) = (slab_at(from).min(slab_at(to)), slab_at(from).max(slab_at(to)));
            for (at, slab) in (first..).zip(&mut slabs[first..=last]) {
                slab.bounds.low.x = slab.bounds.low.x.min(from.x).min(to.x);
                slab.bounds.high.x = slab.bounds.high.x.max(from.x).max(to.x);
                // A route that comes back, as a loop does, is not cut.
                if at < last {
                    slab.cut_edges += if std::mem::replace(&mut last_routes[at], index) == index {
                        MOST_CUT
                    } else {
                        1
                    };
                }
            }
        }
    }
    let runs = slabs.chunk_by(|slab, _| !(1..=MOST_CUT).contains(&slab.cut_edges));
    runs.filter_map(|run| run.iter().copied().reduce(joined)).collect()
}
