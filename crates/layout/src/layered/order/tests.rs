//! The bands and the moves against a plain count over all pairs of wires.

use super::super::hierarchy::{self, DOWN, Hierarchy, MIDDLE_PORT, ROOT, UP};
use super::band::{LANES, WireBand, key};
use super::builder::BandBuilder;
use super::levels::{Levels, Occupant};
use super::score::count_crossings;
use super::star::{MoveRule, Mover};
use super::start;
use uncross_base::random::Random;

/// Three vertices on each of four levels, in a random order. Arcs weigh up to `heaviest`.
fn random_drawing(heaviest: usize, random: &mut Random) -> (Hierarchy, Levels) {
    let vertices = (0..12).map(|at| hierarchy::Vertex { level: at / 3, ..Default::default() });
    let mut graph =
        Hierarchy { vertices: vertices.collect(), parents: vec![ROOT], ..Default::default() };
    for ends in (0..12).flat_map(|tail| (tail / 3 * 3 + 3..12).map(move |head| [tail, head])) {
        if random.below(3) == 0 {
            graph.add_arc(hierarchy::Arc {
                ends,
                ports: [MIDDLE_PORT; 2],
                weight: (1 + random.below(heaviest)) as f32,
                min_length: 1,
                is_back: true,
                lines: vec![0],
                earlier: Vec::new(),
            });
        }
    }
    let mut levels = start::first(&graph, None);
    levels.rows.iter_mut().for_each(|row| random.shuffle(row));
    (graph, levels)
}

/// The upper slot, the lower slot and the weight of each wire below a level.
fn wires(graph: &Hierarchy, levels: &Levels, upper: usize) -> Vec<([usize; 2], f32)> {
    let wire = |(index, arc): (usize, &hierarchy::Arc)| {
        let slot = |side: usize| {
            let own = [Occupant::Pass(index as u32), Occupant::Vertex(arc.ends[side] as u32)];
            levels.rows[upper + side].iter().position(|slot| own.contains(&slot.occupant))
        };
        let is_here = (levels.level[arc.ends[UP]]..levels.level[arc.ends[DOWN]]).contains(&upper);
        is_here
            .then(|| ([UP, DOWN].map(|side| slot(side).expect("an arc is unbroken")), arc.weight))
    };
    graph.arcs.iter().enumerate().filter_map(wire).collect()
}

fn crossings(graph: &Hierarchy, levels: &Levels) -> f64 {
    let mut sum = 0.0;
    for wires in (0..levels.rows.len() - 1).map(|upper| wires(graph, levels, upper)) {
        for (a, b) in wires.iter().flat_map(|a| wires.iter().map(move |b| (a, b))) {
            sum += if a.0[UP] < b.0[UP] && a.0[DOWN] > b.0[DOWN] { a.1 * b.1 } else { 0.0 };
        }
    }
    f64::from(sum)
}

#[test]
fn the_bands_and_the_quick_count_find_every_crossing() {
    for seed in 0..200 {
        let heaviest = 1 + seed as usize % 3;
        let (graph, levels) = random_drawing(heaviest, &mut Random::new(seed, 0));
        let expected = crossings(&graph, &levels);
        assert!(heaviest > 1 || count_crossings(&graph, &levels) as f64 == expected, "seed {seed}");
        let found = Mover::new(&graph, levels, Random::new(seed, 1)).score().crossings;
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn a_step_through_a_band_is_the_cheapest_over_all_pairs_of_gaps() {
    for (seed, from) in (0..200).flat_map(|seed| [(seed, UP), (seed, DOWN)]) {
        let mut random = Random::new(seed, 0);
        let (graph, levels) = random_drawing(3, &mut random);
        let (mut band, wires) = (WireBand::default(), wires(&graph, &levels, 1));
        BandBuilder::new(&graph).build(&mut band, &levels, 1);
        let crossed = |start: usize, end: usize| -> f32 {
            let parts =
                |wire: &&([usize; 2], f32)| (wire.0[from] < start) != (wire.0[1 - from] < end);
            wires.iter().filter(parts).map(|wire| wire.1).sum()
        };
        let [starts, ends] = [from, 1 - from].map(|side| levels.rows[1 + side].len() + 1);
        let near: Vec<_> =
            (0..starts).map(|_| [0; LANES].map(|_| random.below(12) as f32)).collect();
        let (mut far, mut direct) = (vec![[0.0; LANES]; ends], Vec::new());
        band.step(from, &near, &mut far, &mut Vec::new());
        for (end, lane) in (0..ends).flat_map(|end| (0..LANES).map(move |lane| (end, lane))) {
            let costs = (0..starts).map(|start| near[start][lane] + crossed(start, end));
            assert_eq!(far[end][lane], costs.fold(f32::MAX, f32::min), "seed {seed}");
        }
        let start = random.below(starts);
        band.fan_out(from, key(start, 0), 0, 0.0, &mut direct);
        assert_eq!(direct, Vec::from_iter((0..ends).map(|end| crossed(start, end))), "seed {seed}");
    }
}

#[test]
fn cold_moves_and_changes_of_height_add_no_crossing_and_keep_the_bands_true() {
    for seed in 0..60 {
        let (graph, levels) = random_drawing(1, &mut Random::new(seed, 0));
        let mut before = crossings(&graph, &levels);
        let mut mover = Mover::new(&graph, levels, Random::new(seed, 1));
        mover.open_levels(3);
        assert_eq!(crossings(&graph, &mover.levels), before, "seed {seed}");
        for vertex in 0..12 {
            mover.reinsert(vertex, MoveRule::default());
            let after = crossings(&graph, &mover.levels);
            assert!(after <= before && after == mover.score().crossings, "seed {seed}");
            before = after;
        }
        mover.levels.tighten(&graph);
        assert!(crossings(&graph, &mover.levels) <= before, "seed {seed}");
    }
}
