//! The bands and the moves against a plain count over all pairs of segments.

use super::super::hierarchy::{self, DOWN, Hierarchy, MIDDLE_PORT, ROOT, UP};
use super::band::{Band, LANES, key};
use super::builder::BandBuilder;
use super::ranks::{Occupant, Ranks};
use super::score::count_crossings;
use super::star::{MoveRule, Mover};
use super::start;
use uncross_base::random::Random;

/// Three nodes on each of four ranks, in a random order. Edges weigh up to `heaviest`.
fn random_drawing(heaviest: usize, random: &mut Random) -> (Hierarchy, Ranks) {
    let nodes = (0..12).map(|at| hierarchy::Node { rank: at / 3, ..Default::default() });
    let mut graph = Hierarchy { nodes: nodes.collect(), parents: vec![ROOT], ..Default::default() };
    for ends in (0..12).flat_map(|tail| (tail / 3 * 3 + 3..12).map(move |head| [tail, head])) {
        if random.below(3) == 0 {
            graph.add_edge(hierarchy::Edge {
                ends,
                ports: [MIDDLE_PORT; 2],
                weight: (1 + random.below(heaviest)) as f32,
                min_length: 1,
                is_reversed: true,
                members: vec![0],
                earlier: Vec::new(),
            });
        }
    }
    let mut ranks = start::first(&graph, None);
    ranks.rows.iter_mut().for_each(|row| random.shuffle(row));
    (graph, ranks)
}

/// The upper slot, the lower slot and the weight of each segment below a rank.
fn segments(graph: &Hierarchy, ranks: &Ranks, upper: usize) -> Vec<([usize; 2], f32)> {
    let segment = |(index, edge): (usize, &hierarchy::Edge)| {
        let slot = |side: usize| {
            let own = [Occupant::Dummy(index as u32), Occupant::Node(edge.ends[side] as u32)];
            ranks.rows[upper + side].iter().position(|slot| own.contains(&slot.occupant))
        };
        let is_here = (ranks.rank[edge.ends[UP]]..ranks.rank[edge.ends[DOWN]]).contains(&upper);
        is_here
            .then(|| ([UP, DOWN].map(|side| slot(side).expect("an edge is unbroken")), edge.weight))
    };
    graph.edges.iter().enumerate().filter_map(segment).collect()
}

fn crossings(graph: &Hierarchy, ranks: &Ranks) -> f64 {
    let mut sum = 0.0;
    for segments in (0..ranks.rows.len() - 1).map(|upper| segments(graph, ranks, upper)) {
        for (a, b) in segments.iter().flat_map(|a| segments.iter().map(move |b| (a, b))) {
            sum += if a.0[UP] < b.0[UP] && a.0[DOWN] > b.0[DOWN] { a.1 * b.1 } else { 0.0 };
        }
    }
    f64::from(sum)
}

#[test]
fn the_bands_and_the_quick_count_find_every_crossing() {
    for seed in 0..200 {
        let heaviest = 1 + seed as usize % 3;
        let (graph, ranks) = random_drawing(heaviest, &mut Random::new(seed, 0));
        let expected = crossings(&graph, &ranks);
        assert!(heaviest > 1 || count_crossings(&graph, &ranks) as f64 == expected, "seed {seed}");
        let found = Mover::new(&graph, ranks, Random::new(seed, 1)).score().crossings;
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn a_step_through_a_band_is_the_cheapest_over_all_pairs_of_gaps() {
    for (seed, from) in (0..200).flat_map(|seed| [(seed, UP), (seed, DOWN)]) {
        let mut random = Random::new(seed, 0);
        let (graph, ranks) = random_drawing(3, &mut random);
        let (mut band, segments) = (Band::default(), segments(&graph, &ranks, 1));
        BandBuilder::new(&graph).build(&mut band, &ranks, 1);
        let crossed = |start: usize, end: usize| -> f32 {
            let parts = |segment: &&([usize; 2], f32)| {
                (segment.0[from] < start) != (segment.0[1 - from] < end)
            };
            segments.iter().filter(parts).map(|segment| segment.1).sum()
        };
        let [starts, ends] = [from, 1 - from].map(|side| ranks.rows[1 + side].len() + 1);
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
        let (graph, ranks) = random_drawing(1, &mut Random::new(seed, 0));
        let mut before = crossings(&graph, &ranks);
        let mut mover = Mover::new(&graph, ranks, Random::new(seed, 1));
        mover.open_ranks(3);
        assert_eq!(crossings(&graph, &mover.ranks), before, "seed {seed}");
        for node in 0..12 {
            mover.reinsert(node, MoveRule::default());
            let after = crossings(&graph, &mover.ranks);
            assert!(after <= before && after == mover.score().crossings, "seed {seed}");
            before = after;
        }
        mover.ranks.tighten(&graph);
        assert!(crossings(&graph, &mover.ranks) <= before, "seed {seed}");
    }
}
