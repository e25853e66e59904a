//! First drawings.

use std::collections::BinaryHeap;

use super::map::Map;
use super::reduce::Core;
use super::star::Sketch;
use crate::error::Result;
use crate::limits;
use crate::random::Random;

/// Draws the vertices one by one, always one with the most drawn neighbours.
pub(super) fn grow(core: &Core, mut random: Random) -> Result<Sketch<'_>> {
    let first_edge = random.below(core.edges.len());
    let first = core.edges[first_edge];
    let mut rotations = vec![Vec::new(); core.vertex_count];
    for vertex in first {
        rotations[vertex as usize].push(first_edge as u32);
    }
    let mut sketch = Sketch::new(core, Map::new(core, &rotations), random);
    let mut pull = vec![0; core.vertex_count];
    let mut queue = BinaryHeap::from(first.map(|vertex| (u32::MAX, 0, vertex)));
    let mut clock = 0u32;
    while let Some((strength, _, vertex)) = queue.pop() {
        if !sketch.map.has(vertex) {
            sketch.add_vertex(vertex);
        } else if strength < u32::MAX {
            continue;
        }
        limits::CROSSINGS.check(sketch.map.crossings as usize)?;
        for (neighbour, edge) in core.neighbours(vertex) {
            if !sketch.map.has(neighbour) {
                pull[neighbour as usize] += core.strand(edge).weight;
                clock += 1;
                let tie = match 0.0_f64 as u32 {
                    0 => sketch.random.bits() as u32,
                    1 => clock,
                    _ => !clock,
                };
                queue.push((pull[neighbour as usize], tie, neighbour));
            }
        }
    }
    Ok(sketch)
}
