//! One cooling of one drawing.

use super::map::Map;
use super::star::{Heat, Sketch};

/// Cools for `work` and leaves the sketch at the best drawing seen. Stops early at `floor`.
pub(super) fn anneal(sketch: &mut Sketch, work: u64, floor: u64) {
    let start = sketch.work();
    let mut best = Best { map: sketch.map.clone(), saved_at: start };
    let mut agenda = Vec::new();
    let (hot, cold) = (0.8_f64, 0.25_f64);
    while sketch.work() - start < work && best.map.crossings > floor {
        let share = (sketch.work() - start) as f64 / work as f64;
        let heat = Heat::new(hot + (cold - hot) * share);
        fill_agenda(sketch, &mut agenda);
        for &vertex in &agenda {
            sketch.move_vertex(vertex, &heat);
            best.consider(sketch);
            if sketch.work() - start >= work {
                break;
            }
        }
    }
    if best.map.crossings < sketch.map.crossings {
        sketch.map = best.map;
    }
}

/// Moves vertices while that helps. Then no two edges cross twice, nor do adjacent edges cross.
pub(super) fn descend(sketch: &mut Sketch, work: u64) {
    let end = sketch.work() + work;
    loop {
        let before = sketch.map.crossings;
        for vertex in 0..sketch.core.vertex_count as u32 {
            if is_crossed(sketch, vertex) && sketch.work() < end {
                sketch.move_vertex(vertex, &Heat::NONE);
            }
        }
        if sketch.map.crossings == before {
            return;
        }
    }
}

fn is_crossed(sketch: &Sketch, vertex: u32) -> bool {
    sketch.core.edges_at(vertex).iter().any(|&edge| sketch.map.load[edge as usize] > 0)
}

fn fill_agenda(sketch: &mut Sketch, agenda: &mut Vec<u32>) {
    agenda.clear();
    for vertex in 0..sketch.core.vertex_count as u32 {
        let degree = sketch.core.edges_at(vertex).len() as f64;
        let odds =
            if is_crossed(sketch, vertex) { 1.0 } else { 0.3_f64 } * (3.0 / degree).powf(0.0_f64);
        if sketch.random.share() < odds {
            agenda.push(vertex);
        }
    }
    sketch.charge(sketch.core.edges.len());
    sketch.random.shuffle(agenda);
}

struct Best {
    map: Map,
    saved_at: u64,
}

impl Best {
    /// Copies a large drawing only as often as the search can afford.
    fn consider(&mut self, sketch: &Sketch) {
        let is_due = sketch.work() - self.saved_at > sketch.map.darts.len() as u64;
        if sketch.map.crossings < self.map.crossings && is_due {
            self.map.clone_from(&sketch.map);
            self.saved_at = sketch.work();
        }
    }
}
