//! Draws the vertices one by one, each in the best face that there is by then.

use crate::budget::Timer;
use crate::graph::topology::map::Map;
use crate::graph::topology::order::Waiting;
use crate::graph::topology::star::Sketch;
use crate::graph::topology::weighted::Core;
use crate::random::Random;

/// Up to this work, a vertex that causes crossings gives its neighbours a chance to move.
const CAREFUL_WORK: u64 = 30_000_000;
/// Moving a hub for each of its neighbours would take quadratic time.
const MOST_EDGES_TO_MAKE_WAY: usize = 16;
/// From this work on (half a second), a drawing that is heading past the limit is given up.
const FORESIGHT_WORK: u64 = 100_000_000;
/// From this work on, each vertex is simply drawn beside one neighbour.
const HASTY_WORK: u64 = 800_000_000;

/// `None` if that takes more than `most` crossings.
pub(in crate::graph::topology) fn grow(
    core: &Core,
    random: Random,
    most: u64,
    timer: Option<Timer>,
) -> Option<Sketch<'_>> {
    let mut growth = Growth::begin(core, random);
    while growth.add_next(timer) {
        let (crossings, work) = (growth.sketch.map.crossings, growth.sketch.work());
        // Later cycles cost more crossings than earlier ones, so this forecast errs on the low side.
        let forecast = crossings * core.cycles() as u64 / growth.cycles.max(1) as u64;
        if crossings > most || (work > FORESIGHT_WORK && forecast > 2 * most) {
            return None;
        }
    }
    Some(growth.sketch)
}

/// A drawing of the first few vertices of a core.
pub(in crate::graph::topology) struct Growth<'a> {
    pub sketch: Sketch<'a>,
    /// How many of the core's independent cycles are drawn.
    pub cycles: usize,
    waiting: std::vec::IntoIter<u32>,
}

impl<'a> Growth<'a> {
    /// Draws one edge.
    pub fn begin(core: &'a Core, mut random: Random) -> Self {
        let first_edge = random.below(core.edges.len());
        let first = core.edges[first_edge];
        let mut rotations = vec![Vec::new(); core.vertex_count];
        for vertex in first {
            rotations[vertex as usize].push(first_edge as u32);
        }
        let mut order =
            (0..core.vertex_count as u32).filter(|vertex| !first.contains(vertex)).collect();
        Waiting::new(core).sort(core, &mut order, &mut random);
        let sketch = Sketch::new(core, Map::of_embedding(core, &rotations), random);
        Self { sketch, cycles: 0, waiting: order.into_iter() }
    }

    /// False if all vertices are drawn already.
    pub fn add_next(&mut self, timer: Option<Timer>) -> bool {
        let Some(vertex) = self.waiting.next() else { return false };
        let sketch = &mut self.sketch;
        let before = sketch.map.crossings;
        let is_hasty = sketch.work() > HASTY_WORK || timer.is_some_and(|timer| timer.is_over());
        sketch.add_vertex(vertex, is_hasty);
        if sketch.map.crossings > before && sketch.work() < CAREFUL_WORK && !is_hasty {
            make_way_for(sketch, vertex);
        }
        self.cycles += sketch.map.around(vertex).count() - 1;
        true
    }
}

fn make_way_for(sketch: &mut Sketch, vertex: u32) {
    let core = sketch.core;
    for (neighbour, _) in core.neighbours(vertex) {
        if sketch.map.has(neighbour) && core.edges_at(neighbour).len() <= MOST_EDGES_TO_MAKE_WAY {
            let checkpoint = sketch.map.checkpoint();
            let has_moved = sketch.improve_vertex(neighbour).is_some();
            sketch.map.settle(checkpoint, has_moved);
        }
    }
}
