use std::sync::Arc;
use std::time::Duration;

use uncross_base::budget::Timer;
use uncross_base::random::Random;

use super::*;
use crate::topology::planarity::is_planar;
use crate::{Cluster, Edge, End, Heading, Layout, Node, NodeForm, Options, xy};

fn graph(pairs: impl IntoIterator<Item = [usize; 2]>) -> Graph {
    let edge = |ends: [usize; 2]| Edge::new(ends.map(End::Node), Heading::Undirected);
    let edges = Vec::from_iter(pairs.into_iter().map(edge));
    let count = edges.iter().flat_map(Edge::nodes).flatten().max().map_or(0, |last| last + 1);
    let node = |id: usize| Node { id: id.to_string(), size: xy(1.0, 1.0), ..Node::default() };
    Graph { nodes: (0..count).map(node).collect(), edges, ..Graph::default() }
}

/// With loops and parallel edges as they come.
fn random_pairs(nodes: usize, count: usize, random: &mut Random) -> Vec<[usize; 2]> {
    (0..count).map(|_| [random.below(nodes), random.below(nodes)]).collect()
}

fn clique(size: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..size).flat_map(|one| (0..one).map(move |other| [other, one]))
}

fn torus(side: usize) -> impl Iterator<Item = [usize; 2]> {
    let next = move |at: usize| [at / side * side + (at + 1) % side, (at + side) % (side * side)];
    (0..side * side).flat_map(move |at| next(at).map(|next| [at, next]))
}

fn petersen(size: usize, step: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..size).flat_map(move |at| {
        [[at, (at + 1) % size], [at, size + at], [size + at, size + (at + step) % size]]
    })
}

fn budget(effort: Effort) -> Budget {
    Budget { effort, ..Budget::default() }
}

fn drawn(graph: &Graph, options: &Options, budget: &Budget) -> Geometry {
    crate::search(graph.clone(), options, budget).unwrap().finish(&mut Vec::new()).unwrap()
}

/// Tries every way to make at most so many crossings into vertices.
fn can_draw(nodes: usize, edges: &[[u32; 2]], crossings: u64) -> bool {
    let mut pairs =
        clique(edges.len()).filter(|&[a, b]| !edges[a].iter().any(|end| edges[b].contains(end)));
    is_planar(nodes, edges)
        || crossings > 0
            && pairs.any(|pair| {
                let mut edges = edges.to_vec();
                for edge in pair {
                    let end = std::mem::replace(&mut edges[edge][1], nodes as u32);
                    edges.push([nodes as u32, end]);
                }
                can_draw(nodes + 1, &edges, crossings - 1)
            })
}

#[test]
fn bounds_are_the_crossing_numbers_that_exhaustive_search_finds() {
    let mut seen = [0; 3];
    for seed in 0..40 {
        let random = &mut Random::new(seed, 0);
        let mut pairs = Vec::from_iter(clique(8));
        random.shuffle(&mut pairs);
        pairs.truncate(14 + random.below(4));
        let edges = Vec::from_iter(pairs.iter().map(|pair| pair.map(|end| end as u32)));
        let Some(fewest) = (0..3).find(|&crossings| can_draw(8, &edges, crossings)) else {
            continue;
        };
        let graph = graph(pairs);
        let Bound { crossings, proof, .. } = prove(&graph, &budget(Effort::Fast)).unwrap();
        assert_eq!((crossings, proof.bound()), (fewest, fewest), "{edges:?}");
        // `prove` branches only up to a drawing that it knows, which would hide a wrong step.
        let branched = proof.bound_by_branching(0..9, 1 << 20, Timer::default());
        assert_eq!(branched.unwrap(), fewest, "{edges:?}");
        seen[fewest as usize] += 1;
    }
    assert!(seen.iter().all(|&count| count >= 3), "{seen:?}");
}

#[test]
fn no_bound_passes_a_drawing_with_parallel_edges_loops_and_ends_at_clusters() {
    for seed in 0..12 {
        let random = &mut Random::new(seed, 0);
        let mut graph = graph(random_pairs(11, 34, random));
        graph.form = NodeForm::Shapes;
        graph.clusters.push(Cluster { id: "c".into(), ..Cluster::default() });
        graph.nodes[0].cluster = Some(0);
        graph.edges[..3].iter_mut().for_each(|edge| edge.ends[1] = End::Cluster(0));
        graph.edges[3..6].iter_mut().for_each(|edge| edge.is_visible = false);
        let bound = prove(&graph, &budget(Effort::Fast)).unwrap();
        let layout = [Layout::Curved, Layout::Layered, Layout::Straight][seed as usize % 3];
        let geometry =
            drawn(&graph, &Options { layout, ..Options::default() }, &budget(Effort::Fast));
        assert!(bound.crossings <= geometry.crossing_count(), "{seed}");
        assert!(bound.crossings >= geometry.lower_bound || layout == Layout::Curved, "{seed}");
    }
}

#[test]
fn weights_prove_the_tesseract_and_branching_the_nauru_graph() {
    let tesseract = prove(&graph(torus(4)), &budget(Effort::Normal)).unwrap();
    assert_eq!((tesseract.crossings, tesseract.proof.bound()), (8, 8));
    let nauru = prove(&graph(petersen(12, 5)), &budget(Effort::Normal)).unwrap();
    assert_eq!((nauru.crossings, nauru.proof.bound()), (8, 7));
}

#[test]
fn the_bounds_of_blocks_add_up() {
    let shifted = |by: usize| move |pair: [usize; 2]| pair.map(|end| end + by);
    let pairs = clique(7).chain(torus(4).map(shifted(6))).chain(petersen(5, 2).map(shifted(30)));
    assert_eq!(prove(&graph(pairs), &budget(Effort::Normal)).unwrap().crossings, 9 + 8 + 2);
}

#[test]
fn a_large_block_is_packed_in_regions_alike_on_any_number_of_threads() {
    let graph = graph(random_pairs(500, 900, &mut Random::new(1, 0)));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| prove(&graph, &budget(Effort::Fast)).unwrap())
    };
    let (one, three) = (on(1), on(3));
    assert!(
        one.proof.bound() > 2 * quick_bound(&graph, &budget(Effort::Fast)),
        "{}",
        one.crossings
    );
    assert!(one.proof == three.proof);
}

#[test]
fn damaged_proofs_are_rejected() {
    let graph = graph(petersen(5, 2));
    let sound = prove(&graph, &budget(Effort::Fast)).unwrap().proof.subdivisions().to_vec();
    let check = |damage: fn(&mut WeightedSubdivision)| {
        let mut subdivisions = sound.clone();
        damage(&mut subdivisions[0]);
        Proof::check(&graph, subdivisions).map(|proof| proof.bound()).map_err(|it| it.to_string())
    };
    assert_eq!(check(|_| {}), Ok(2));
    assert_eq!(check(|it| it.weight = u64::MAX).map(|bound| bound <= 2), Ok(true));
    let assert_rejected =
        |damage, words| assert!(check(damage).unwrap_err().contains(words), "{words}");
    assert_rejected(|it| it.weight = 0, "no weight");
    assert_rejected(|it| it.paths[0].clear(), "does not follow");
    assert_rejected(|it| it.paths[0].insert(1, 99), "does not follow");
    assert_rejected(|it| it.paths.clear(), "neither");
    assert_rejected(|it| it.paths.truncate(8), "neither");
    assert_rejected(|it| it.paths[0] = [&it.paths[0][..2], &it.paths[0]].concat(), "meet");
}

#[test]
fn a_prism_is_no_k33_and_a_repeated_subdivision_proves_no_more() {
    let entry = |pairs: &[[usize; 2]]| WeightedSubdivision {
        weight: 1,
        paths: pairs.iter().map(Vec::from).collect(),
    };
    let prism = entry(&Vec::from_iter(petersen(3, 1)));
    assert!(Proof::check(&graph(clique(6)), vec![prism]).is_err());
    let k5 = entry(&Vec::from_iter(clique(5)));
    assert_eq!(Proof::check(&graph(clique(6)), vec![k5; 4]).unwrap().bound(), 1);
}

#[test]
fn every_layout_gives_the_same_quick_bound() {
    let biclique = (0..4).flat_map(|one| (4..11).map(move |other| [one, other]));
    let with_node = graph(biclique.chain([[11, 0], [11, 1], [11, 5]]));
    assert!(quick_bound(&with_node, &budget(Effort::Normal)) >= 18);
    let random = (0..8).map(|seed| graph(random_pairs(14, 36, &mut Random::new(seed, 0))));
    for graph in random.chain([with_node]) {
        let options = Options { layout: Layout::Curved, ..Options::default() };
        let curved = drawn(&graph, &options, &budget(Effort::Normal));
        assert_eq!(curved.lower_bound, quick_bound(&graph, &budget(Effort::Normal)));
    }
}

#[test]
fn a_search_that_meets_the_bound_stops() {
    let graph = graph(torus(4));
    let proven = Some(Arc::new(prove(&graph, &budget(Effort::Normal)).unwrap()));
    let options = Options { layout: Layout::Curved, proven, ..Options::default() };
    let endless = Budget { time_limit: Some(Duration::from_secs(1_000_000)), ..Budget::default() };
    assert!(drawn(&graph, &options, &endless).is_optimal());
}
