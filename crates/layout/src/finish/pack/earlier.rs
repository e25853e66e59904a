//! Where the parts of a network lay in an earlier drawing.

use uncross_base::geometry::Vector;

use crate::earlier::Earlier;
use crate::method::Placement;
use crate::problem::Problem;

/// For each part, the shift that takes it nearest to its earlier place. `None` for a new part.
pub(super) fn shifts(
    problem: &Problem,
    placements: &[Placement],
    earlier: &Earlier,
) -> Vec<Option<Vector>> {
    let (mut centres, mut spreads) = (Vec::new(), [0.0; 2]);
    for (part, placement) in problem.parts.iter().zip(placements) {
        let known = part.nodes.iter().zip(&placement.places);
        let (before, now): (Vec<_>, Vec<_>) =
            known.filter_map(|(&node, &now)| Some((earlier.places[node]?, now))).unzip();
        let [(before, old_spread), (now, new_spread)] = [&before, &now].map(|it| moments(it));
        spreads = [spreads[0] + old_spread, spreads[1] + new_spread];
        centres.push(before.zip(now));
    }
    let font_size = earlier.font_size_if(problem.options.layout);
    let by_spread = (spreads[1] / spreads[0]).sqrt();
    let scale = font_size.map_or(if by_spread.is_normal() { by_spread } else { 0.0 }, f64::recip);
    centres.into_iter().map(|centre| centre.map(|(before, now)| before * scale - now)).collect()
}

/// The centre of some points, and the sum of their squared distances from it.
fn moments(points: &[Vector]) -> (Option<Vector>, f64) {
    let sum = points.iter().copied().reduce(|sum, point| sum + point);
    let centre = sum.map(|sum| sum * (1.0 / points.len() as f64));
    let spread = |centre: Vector| points.iter().map(|&point| (point - centre).square()).sum();
    (centre, centre.map_or(0.0, spread))
}
