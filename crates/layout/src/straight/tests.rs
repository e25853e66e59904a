//! Each kernel against a plain computation over all pairs, and the count at its limit.

use super::count;
use super::energy::{Candidates, Energy, Prices};
use super::index::{LANES, Nearby, Query, SegmentIndex};
use super::stress::Stress;
use super::subgraph::{Place, Subgraph, vector};
use uncross_base::budget::Timer;
use uncross_base::geometry::{Vector, xy};
use uncross_base::random::Random;

fn random_place(random: &mut Random) -> Place {
    [0, 1].map(|_| 10.0 * random.share() as f32)
}

/// A connected graph with about twice as many edges as nodes, at random places.
fn random_drawing(nodes: usize, random: &mut Random) -> (Subgraph, Vec<Place>) {
    let ends = (1..nodes).chain(1..nodes).map(|node| [random.below(node) as u32, node as u32]);
    let edges: std::collections::BTreeSet<_> = ends.collect();
    let graph = Subgraph::new(nodes, edges.into_iter().collect());
    (graph, (0..nodes).map(|_| random_place(random)).collect())
}

fn line(places: &[Place], ends: [u32; 2]) -> [Vector; 2] {
    ends.map(|end| vector(places[end as usize]))
}

/// Solves for the point where the two lines meet, unlike the code under test.
fn meet([a, b]: [Vector; 2], [c, d]: [Vector; 2]) -> bool {
    let shares = [d - c, b - a].map(|along| (c - a).cross(along) / (b - a).cross(d - c));
    shares.iter().all(|share| (0.0..=1.0).contains(share))
}

fn distance(one: [Vector; 2], other: [Vector; 2]) -> f64 {
    let from = |at: Vector, [a, b]: [Vector; 2]| match a == b {
        true => (a - at).length(),
        false => Vector::nearest_on(a - at, b - at).0.length(),
    };
    let ends = [from(one[0], other), from(one[1], other), from(other[0], one), from(other[1], one)];
    if meet(one, other) { 0.0 } else { ends.into_iter().fold(f64::MAX, f64::min) }
}

fn crossings(graph: &Subgraph, places: &[Place]) -> f64 {
    let pairs = graph.edges.iter().flat_map(|&a| graph.edges.iter().map(move |&b| (a, b)));
    let apart = pairs.filter(|(a, b)| a < b && !a.iter().any(|end| b.contains(end)));
    apart.filter(|&(a, b)| meet(line(places, a), line(places, b))).count() as f64
}

/// With hops by Floyd and Warshall's algorithm.
fn stress(graph: &Subgraph, places: &[Place], scale: f64) -> f64 {
    let count = graph.node_count;
    let pairs = || (0..count).flat_map(|a| (0..count).map(move |b| (a, b))).filter(|(a, b)| a != b);
    let mut hops = vec![vec![f64::INFINITY; count]; count];
    for [a, b] in graph.edges.iter().map(|ends| ends.map(|end| end as usize)) {
        (hops[a][b], hops[b][a]) = (1.0, 1.0);
    }
    for via in 0..count {
        pairs().for_each(|(a, b)| hops[a][b] = hops[a][b].min(hops[a][via] + hops[via][b]));
    }
    let ratio =
        |(a, b): (usize, usize)| (vector(places[a]) - vector(places[b])).length() / hops[a][b];
    pairs().map(|pair| (scale * ratio(pair) - 1.0).powi(2)).sum()
}

#[test]
fn the_r_tree_finds_all_that_is_near_and_nothing_far_also_after_moves() {
    // These sizes give trees with no branch, and with one and two levels of them.
    for (seed, nodes) in [(0, 2), (1, 8), (2, 60), (3, 400)] {
        let mut random = Random::new(seed, 0);
        let (graph, mut places) = random_drawing(nodes, &mut random);
        let (mut index, mut found) = (SegmentIndex::new(&graph.edges, &places), Nearby::default());
        for round in 0..100 {
            let moved = random.below(nodes);
            places[moved] = random_place(&mut random);
            graph.incident(moved).iter().for_each(|&edge| index.update(edge as usize, &places));
            let [from, to] = [0, 1].map(|_| random_place(&mut random));
            let ignored = [0, 1].map(|_| random.below(2 * nodes) as u32);
            let asked = [from, if round % 4 == 0 { from } else { to }];
            index.search(&Query { line: asked, radius: 0.3, ignored }, &mut found);
            let found: Vec<_> = found.slots.iter().map(|&slot| index.ends(slot)).collect();
            for ends in &graph.edges {
                let times = found.iter().filter(|&other| other == ends).count();
                let apart = distance(asked.map(vector), line(&places, *ends));
                let [a, b] = line(&places, *ends);
                if ends.iter().any(|end| ignored.contains(end))
                    || apart > 1.0 + 2.0 * (b - a).length()
                {
                    assert_eq!(times, 0, "seed {seed}");
                } else {
                    assert!(times == 1 || times == 0 && apart > 0.299, "seed {seed}");
                }
            }
        }
    }
}

#[test]
fn the_count_is_that_of_all_pairs_of_edges() {
    for seed in 0..40 {
        let (graph, places) = random_drawing(2 + 4 * seed as usize, &mut Random::new(seed, 0));
        assert_eq!(count::crossings(&graph, &places), crossings(&graph, &places), "seed {seed}");
    }
}

#[test]
fn stress_is_the_sum_over_all_pairs_at_the_best_scale() {
    for seed in 0..20 {
        let mut random = Random::new(seed, 0);
        let (graph, places) = random_drawing(3 + seed as usize, &mut random);
        let (found, scale) = Stress::new(&graph, &mut random).measure(&places);
        assert!((found - stress(&graph, &places, scale)).abs() < 1e-3, "seed {seed}");
        assert!([0.97, 1.03].iter().all(|by| found < stress(&graph, &places, by * scale)));
    }
}

#[test]
fn descent_draws_a_grid_as_well_as_its_own_coordinates_with_all_terms_and_with_pivots() {
    for side in [6, 19] {
        let right = (0..side * side).filter(|node| node % side > 0).map(|node| [node - 1, node]);
        let edges = right.chain((side..side * side).map(|node| [node - side, node]));
        let graph = Subgraph::new((side * side) as usize, edges.collect());
        let square = (0..side * side).map(|node| [(node % side) as f32, (node / side) as f32]);
        let (square, mut random) = (Vec::from_iter(square), Random::new(0, 0));
        let terms = Stress::new(&graph, &mut random);
        let found = terms.minimum(&mut random, Timer::default());
        let [found, square] = [found, square].map(|at| stress(&graph, &at, terms.measure(&at).1));
        assert!(found < 1.1 * square, "{found} against {square}");
    }
}

/// The factor by which a room could grow before a segment entered it, by ternary search.
fn freedom(centre: Vector, half: Vector, [a, b]: [Vector; 2]) -> f64 {
    let at = |share: f64| {
        let apart = a.towards(b, share) - centre;
        (apart.x.abs() / half.x).max(apart.y.abs() / half.y)
    };
    let narrowed = |[low, high]: [f64; 2], _| {
        let [left, right] = [(2.0 * low + high) / 3.0, (low + 2.0 * high) / 3.0];
        if at(left) < at(right) { [low, right] } else { [left, high] }
    };
    at((0..40).fold([0.0, 1.0], narrowed)[0])
}

/// The energy of a whole drawing, from its definition.
fn whole_energy(energy: &Energy, places: &[Place]) -> f64 {
    let Energy { graph, rooms, prices, anchors, .. } = energy;
    let barrier = |freedom: f64| ((1.0 - freedom).max(0.0) / (freedom + 0.05)).powi(2);
    let [mut narrow, mut intrusion, mut crowding, mut drift] = [0.0; 4];
    for (node, at) in places.iter().copied().map(vector).enumerate() {
        for other in 0..node {
            let (there, half) = (vector(places[other]), vector(rooms[node]) + vector(rooms[other]));
            intrusion += barrier(freedom(at, half, [there; 2]));
            crowding += barrier((there - at).length() / f64::from(prices.gap));
        }
        for &ends in graph.edges.iter().filter(|ends| !ends.contains(&(node as u32))) {
            intrusion += barrier(freedom(at, vector(rooms[node]), line(places, ends)));
        }
        drift += anchors[node].map_or(0.0, |anchor| (vector(anchor) - at).length());
    }
    for (a, b) in graph.edges.iter().flat_map(|&a| graph.edges.iter().map(move |&b| (a, b))) {
        let [one, other] = [a, b].map(|ends| line(places, ends));
        if a < b && !a.iter().any(|end| b.contains(end)) && meet(one, other) {
            let sine = (one[1] - one[0]).unit().cross((other[1] - other[0]).unit());
            narrow += (1.0 - sine * sine / 0.41).max(0.0);
        }
    }
    let terms = [
        (prices.crossing, crossings(graph, places)),
        (prices.stress, stress(graph, places, 1.0)),
        (prices.narrow_crossing, narrow),
        (prices.intrusion, intrusion),
        (prices.crowding, crowding),
        (prices.drift, drift),
    ];
    terms.iter().map(|&(price, amount)| f64::from(price) * amount).sum()
}

#[test]
fn the_costs_of_a_move_differ_as_the_energy_of_the_whole_drawing_does() {
    for seed in 0..20 {
        let mut random = Random::new(seed, 0);
        let (graph, places) = random_drawing(14, &mut random);
        let room = |_| xy(0.2 + 0.4 * random.share(), 0.2 + 0.4 * random.share());
        let rooms: Vec<Place> = (0..14).map(room).map(super::subgraph::place).collect();
        let anchors: Vec<_> = (0..14).map(|node| (node % 2 == 0).then_some([5.0, 5.0])).collect();
        let [crossing, stress, narrow_crossing, intrusion, crowding, gap, drift] =
            [1.0, 0.05, 0.7, 0.02, 0.3, 1.5, 0.4];
        let energy = Energy {
            graph: &graph,
            stress: &Stress::new(&graph, &mut random),
            anchors: &anchors,
            rooms,
            reach: 0.6,
            prices: Prices { crossing, stress, narrow_crossing, intrusion, crowding, gap, drift },
            edges: SegmentIndex::new(&graph.edges, &places),
            nodes: SegmentIndex::of_nodes(&places),
            places: places.clone(),
        };
        let node = random.below(14);
        let coordinates =
            places[node].map(|at| [0; LANES].map(|_| at + random.share() as f32 - 0.5));
        let costs =
            energy.costs(&Candidates { node, coordinates, radius: 0.71 }, &mut Nearby::default());
        let rest = |lane: usize| {
            let mut places = places.clone();
            places[node] = coordinates.map(|row| row[lane]);
            let others = crossings(&graph, &places) - f64::from(costs.crossings[lane]);
            (others, whole_energy(&energy, &places) - f64::from(costs.totals[lane]))
        };
        let first = rest(0);
        for (others, energy) in (1..LANES).map(rest) {
            assert!(
                others == first.0 && (energy - first.1).abs() < 0.01,
                "seed {seed}: {energy} {first:?}"
            );
        }
    }
}

#[test]
fn a_drawing_far_past_the_limit_is_not_counted_to_the_end() {
    // Each level line crosses each upright one, which makes 62,500 million crossings.
    const LINES: u32 = 250_000;
    let level = |line: u32| [[-1.0, line as f32], [LINES as f32, line as f32]];
    let upright = |line: u32| level(line).map(|[x, y]| [y, x]);
    let places = Vec::from_iter((0..LINES).map(level).chain((0..LINES).map(upright)).flatten());
    let edges = (0..2 * LINES).map(|line| [2 * line, 2 * line + 1]).collect();
    let counted = count::crossings(&Subgraph::new(places.len(), edges), &places);
    assert!((2.0e9..2.1e9).contains(&counted), "{counted}");
}
