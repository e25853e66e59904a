//! The outline of where a density reaches a level, by marching squares.

use std::collections::BTreeMap;

use super::density::Density;
use crate::scene::{Path, PathStep};
use uncross_base::geometry::Vector;

/// A column and a row; those just off the grid count as empty, which closes every outline.
type Sample = (isize, isize);
/// Two neighbouring samples: the one that reaches the level, then the one that does not.
type Gate = (Sample, Sample);

/// Holes wind the other way, so that a fill leaves them open.
pub(super) fn outline(density: &Density, level: f64) -> Path {
    let mut next = gates(density, level);
    let mut path = Path::default();
    while let Some((first, mut gate)) = next.pop_first() {
        let mut ring = vec![crossing_point(density, level, first)];
        while let Some(following) = next.remove(&gate) {
            let point = crossing_point(density, level, gate);
            // Closer points add bytes but no shape, unless the ring is small or meets the frame.
            let is_new =
                ring.last().is_some_and(|&last| (point - last).length() > 0.4 * density.reach);
            let is_at_frame = !density.frame.grown(-0.2 * density.reach).contains(point);
            if is_new || ring.len() < 4 || is_at_frame {
                ring.push(point);
            }
            gate = following;
        }
        add_smooth_ring(&mut path, &ring);
    }
    path
}

fn value(density: &Density, (column, row): Sample) -> f64 {
    let on_grid = (0..density.columns as isize).contains(&column) && row >= 0;
    let index = (row * density.columns as isize + column) as usize;
    if on_grid { density.values.get(index).copied().unwrap_or(0.0) } else { 0.0 }
}

/// For each gate that the outline passes, the next one.
fn gates(density: &Density, level: f64) -> BTreeMap<Gate, Gate> {
    let mut next = BTreeMap::new();
    for y in -1..(density.values.len() / density.columns) as isize {
        for x in -1..density.columns as isize {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            let high = corners.map(|corner| value(density, corner) >= level);
            for exit in (0..4).filter(|&corner| high[corner] && !high[(corner + 1) % 4]) {
                let entry = (exit + 2..).find(|corner| high[corner % 4]).unwrap_or(exit + 4);
                let gate = |high: usize, low: usize| (corners[high % 4], corners[low % 4]);
                next.insert(gate(exit, exit + 1), gate(entry, entry - 1));
            }
        }
    }
    next
}

fn crossing_point(density: &Density, level: f64, (high, low): Gate) -> Vector {
    let share = (value(density, high) - level) / (value(density, high) - value(density, low));
    let [high, low] = [high, low].map(|(column, row)| density.place(column as f64, row as f64));
    density.frame.nearest(high.towards(low, share))
}

/// Curves through the middles of the ring's sides.
fn add_smooth_ring(path: &mut Path, ring: &[Vector]) {
    let middle = |side: usize| ring[side % ring.len()].towards(ring[(side + 1) % ring.len()], 0.5);
    path.0.push(PathStep::Move(middle(ring.len() - 1)));
    path.0.extend((0..ring.len()).map(|side| PathStep::Quad(ring[side], middle(side))));
    path.0.push(PathStep::Close);
}
