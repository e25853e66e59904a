mod families;

use std::collections::BTreeSet;
use std::time::Duration;

use rustworkx_core::petgraph::graph::UnGraph;
use rustworkx_core::planar;

use super::*;
use crate::curved::tests::planarized;
use families::*;
use uncross_base::budget::Effort;
use uncross_base::random::Random;

const EFFORTS: [Effort; 3] = [Effort::Fast, Effort::Normal, Effort::Thorough];

fn lower_bound(network: &Multigraph) -> u64 {
    block_bounds(network, Effort::Fast, Timer::default()).iter().map(|it| it.crossings).sum()
}

fn oracle_says_planar(edges: impl IntoIterator<Item = (u32, u32)>) -> bool {
    planar::is_planar(&UnGraph::<(), ()>::from_edges(edges.into_iter().collect::<BTreeSet<_>>()))
}

fn solve(graph: &Graph, effort: Effort) -> Planarization {
    solve_within(graph, &Budget { effort, ..Budget::default() })
}

fn cores_of(graph: &Graph) -> Result<Vec<Core>> {
    non_planar_cores(&graph.network(), &[], &mut Rotations::new(graph.edges.len()))
}

/// Solves, and checks all that `Planarization` promises.
fn solve_within(graph: &Graph, budget: &Budget) -> Planarization {
    let found = planarized(&graph.network(), budget);
    for part in &found.graphs {
        assert_eq!(part.validate(), Ok(()), "{graph:?}");
        assert!(oracle_says_planar(part.edges().map(|([a, b], _)| (a.0, b.0))), "{graph:?}");
    }
    assert!(lower_bound(&graph.network()) <= found.crossing_count as u64, "{graph:?}");
    assert!(found.lower_bound <= found.crossing_count as u64, "{graph:?}");
    assert!(found.history.is_sorted_by(|a, b| a.work <= b.work && a.crossings >= b.crossings));
    assert_eq!(found.history.last().map_or(0, |last| last.crossings), found.crossing_count as u64);
    found
}

#[test]
fn exactly_the_planar_graphs_have_no_crossings() {
    for seed in 0..300 {
        let mut random = Random::new(seed, 0);
        let mut graph = random_planar(4 + random.below(120), 0.3 + random.share(), &mut random);
        if seed % 3 == 1 {
            graph = graph.with_edges_replaced(|| random_planar(5, 0.8, &mut random));
        } else if seed % 3 == 2 {
            let extra = random_graph(graph.vertex_count, 1, &mut random);
            graph = Graph::new(graph.pairs().chain(extra.pairs()));
        }
        let graph = graph.shuffled(&mut random);
        let is_planar = oracle_says_planar(graph.edges.iter().map(|&edge| edge.into()));
        for &effort in &EFFORTS[..if is_planar { 3 } else { 1 }] {
            let found = solve(&graph, effort);
            assert_eq!((found.crossing_count == 0, found.lower_bound == 0), (is_planar, is_planar));
        }
    }
}

#[test]
fn reaches_and_proves_the_theorems_on_cliques_and_bicliques() {
    let cliques =
        (5..).zip([1, 3, 9, 18, 36, 60, 100, 150]).map(|(size, count)| (clique(size), count));
    let bicliques = [(3, 3, 1), (3, 8, 12), (4, 5, 8), (6, 6, 36), (7, 7, 81)];
    let bicliques = bicliques.map(|(left, right, count)| (biclique(left, right), count));
    for (graph, count) in cliques.chain(bicliques).chain([(petersen(5, 2), 2)]) {
        let found = solve(&graph.shuffled(&mut Random::new(1, 0)), Effort::Normal);
        assert_eq!((found.crossing_count as u64, found.lower_bound), (count, count));
    }
}

#[test]
fn reaches_published_values_that_it_cannot_prove() {
    let cases = [(petersen(10, 3), 6), (petersen(12, 5), 8), (torus(4, 8), 16), (torus(5, 5), 15)];
    for (graph, count) in cases {
        assert_eq!(solve(&graph, Effort::Normal).crossing_count, count);
    }
    let found = solve(&clique(13), Effort::Fast);
    assert!(found.lower_bound < 225 && found.crossing_count >= 225);
}

#[test]
fn proves_small_counts_that_no_formula_gives() {
    let mut proven = [0; 4];
    for seed in 0..60 {
        let graph = random_graph(14, 30, &mut Random::new(seed, 0));
        let effort = match solve(&graph, Effort::Fast).crossing_count {
            2 => Effort::Normal,
            3 => Effort::Thorough,
            _ => continue,
        };
        let found = solve(&graph, effort);
        assert_eq!(found.lower_bound, found.crossing_count as u64, "{graph:?}");
        proven[found.crossing_count] += 1;
    }
    assert!(proven[2] >= 5 && proven[3] >= 5, "{proven:?}");
}

/// A bound is only ever raised up to the best drawing, which would hide a wrong one.
#[test]
fn searched_bounds_stay_below_a_drawing_that_they_do_not_know() {
    for seed in 0..60 {
        let mut random = Random::new(seed, 0);
        let graph = random_graph(12, 26, &mut random);
        let count = solve(&graph, Effort::Fast).crossing_count as u64;
        let cores = cores_of(&graph).unwrap();
        let bound = |core| {
            let mut bound = bounds::quick_bound(core);
            Allowance::new(&cores, Effort::Normal).raise(&mut bound, 5, core, Timer::default());
            bound
        };
        assert!(cores.iter().map(bound).sum::<u64>() <= count, "{graph:?}");
    }
}

#[test]
fn planar_pieces_shrink_to_weighted_edges() {
    // A wheel between two opposite rim vertices: three paths, and not series-parallel.
    let wheel = Graph::new([(0, 2), (2, 1), (1, 3), (3, 0), (4, 0), (4, 1), (4, 2), (4, 3)]);
    let graph = clique(5).with_edges_replaced(|| wheel.clone());
    let cores = cores_of(&graph).unwrap();
    assert_eq!(cores[0].bundles.iter().map(|bundle| bundle.cut.len()).collect::<Vec<_>>(), [3; 10]);
    assert_eq!(solve(&graph, Effort::Fast).crossing_count, 9);
}

#[test]
fn random_graphs_with_planar_pieces_give_valid_drawings() {
    for seed in 0..120 {
        let mut random = Random::new(seed, 0);
        let frame = random_graph(6 + random.below(8), 12 + random.below(14), &mut random);
        let piece = || {
            let share = random.share() * random.share() * 2.0;
            let piece = random_planar(3 + random.below(6), share, &mut random);
            Graph::new(piece.pairs().skip(random.below(2)))
        };
        solve(&frame.with_edges_replaced(piece).shuffled(&mut random), Effort::Fast);
    }
}

#[test]
fn no_edges_cross_twice_or_cross_their_neighbours() {
    for seed in 0..10 {
        let graph = random_graph(20, 55, &mut Random::new(seed, 0));
        for PlaneGraph { paths, .. } in solve(&graph, Effort::Fast).graphs {
            for (first, second) in clique(paths.len()).pairs() {
                let [first, second] = [first, second].map(|link| &paths.as_slice()[link]);
                assert!(first.iter().filter(|vertex| second.contains(vertex)).count() <= 1);
            }
        }
    }
}

#[test]
fn a_large_mesh_with_a_few_shortcuts_stays_untwisted() {
    let (side, shortcuts) = (70, 4);
    let mut random = Random::new(0, 0);
    let extra = random_graph(side * side, shortcuts, &mut random);
    let graph = Graph::new(grid(side).pairs().chain(extra.pairs())).shuffled(&mut random);
    // By way of the outside, a shortcut crosses fewer than `side` edges of the grid.
    assert!(solve(&graph, Effort::Fast).crossing_count < shortcuts * side);
}

#[test]
fn the_result_does_not_depend_on_the_thread_count() {
    let graph = random_graph(40, 75, &mut Random::new(5, 0));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(&graph, Effort::Normal))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn any_time_limit_gives_a_drawing_and_a_proof_ends_it() {
    let within = |limit| Budget { time_limit: Some(limit), ..Budget::default() };
    for milliseconds in [0, 20] {
        let found = solve_within(&torus(6, 9), &within(Duration::from_millis(milliseconds)));
        assert!(found.crossing_count >= 36);
    }
    let found = solve_within(&clique(7), &within(Duration::from_secs(1_000_000)));
    assert_eq!(found.crossing_count, 9);
}

#[test]
fn a_limit_that_is_up_moves_no_hub() {
    let budget = Budget { time_limit: Some(Duration::ZERO), ..Budget::default() };
    let (cores, timer) = (cores_of(&biclique(3, 40)).unwrap(), budget.start_timer());
    let mut trial = start::first_pair(&cores[0], 0, timer).unwrap().remove(0);
    assert_eq!(cores[0].vertices().filter(|&vertex| trial.is_movable(vertex)).count(), 40);
    trial.keep_within(
        Budget { time_limit: Some(Duration::from_secs(100)), ..Budget::default() }.start_timer(),
    );
    assert!(cores[0].vertices().all(|vertex| trial.is_movable(vertex)));
}

#[test]
fn a_book_is_a_drawing_with_the_crossings_that_it_counts() {
    for seed in 0..60 {
        let mut random = Random::new(seed, 0);
        let size = 10 + random.below(20);
        let graph = random_graph(size, size * (2 + random.below(3)), &mut random)
            .with_edges_replaced(|| random_planar(3 + seed as usize % 3, 0.7, &mut random));
        let network = graph.network();
        let (mut drawing, mut counted) = (Expansion::new(graph.edges.len()), 0);
        for core in non_planar_cores(&network, &[], &mut drawing.rotations).unwrap() {
            let book = start::Book::new(&core, seed % 4, &mut random, Timer::default());
            drawing.add(&core, &book.map(&mut random).unwrap());
            counted += book.crossings();
        }
        for part in drawing.plane_graphs(&network, &crate::parts::split(&network, &[])) {
            assert_eq!(part.validate(), Ok(()));
        }
        assert_eq!(drawing.crossing_count as u64, counted, "{graph:?}");
    }
}

#[test]
fn a_book_that_cannot_be_traced_does_not_blame_the_limit() {
    let (apart, mut random) = (Core::unweighted([[0, 1], [2, 3]].into_iter()), Random::new(0, 0));
    let error =
        start::Book::new(&apart, 0, &mut random, Timer::default()).map(&mut random).unwrap_err();
    assert!(error.to_string().contains("could not be traced"), "{error}");
}

#[test]
fn the_work_of_a_book_may_pass_32_bits() {
    let path = Core::unweighted((0..50_000).map(|at| [at, at + 1]));
    assert_eq!(start::Book::sweep_work(&path), 5_000_050_000);
}

#[test]
fn the_bound_for_other_layouts_adds_up_the_blocks() {
    let apart = clique(6).pairs().map(|(a, b)| (a + 5, b + 5)).collect::<Vec<_>>();
    assert_eq!(lower_bound(&Graph::new(biclique(3, 3).pairs().chain(apart)).network()), 1 + 3);
    assert_eq!(lower_bound(&grid(30).network()), 0);
}

#[test]
fn a_large_clique_starts_at_the_best_count_known() {
    let graph = clique(50);
    let cores = cores_of(&graph).unwrap();
    let searches = first_drawings(&cores, 0, Timer::default()).unwrap();
    assert_eq!(searches[0].crossings(), 25 * 24 * 24 * 23 / 4);
}

#[test]
fn a_hopeless_tangle_is_refused_before_any_drawing() {
    let copies = |copy: usize| {
        (0..50).flat_map(move |a| (0..a).map(move |b| (50 * copy + a, 50 * copy + b)))
    };
    let sparse = random_graph(20_000, 60_000, &mut Random::new(1, 0));
    for graph in [clique(100), clique(400), sparse, Graph::new((0..50).flat_map(copies))] {
        let error = cores_of(&graph).unwrap_err();
        assert!(error.to_string().contains("1,000,000 crossings"), "{error}");
    }
}

#[test]
fn a_lower_bound_past_the_limit_spares_the_drawing() {
    let graph = biclique(3, 3_000);
    let error = planarize(&graph.network(), &[], &[], &Budget::default()).unwrap_err();
    assert!(error.to_string().contains("1,000,000 crossings; `--layout straight`"), "{error}");
}

#[test]
fn the_forecast_spares_what_stays_below_the_limit() {
    let mut random = Random::new(2, 0);
    let (mesh, centre) = (grid(150), clique(45));
    let shortcuts = random_graph(mesh.vertex_count, 500, &mut random);
    let with_shortcuts = Graph::new(mesh.pairs().chain(shortcuts.pairs()));
    for graph in [clique(80), with_shortcuts, Graph::new(mesh.pairs().chain(centre.pairs()))] {
        let likely = forecast::crossings(&Core::unweighted(graph.edges.iter().copied()), 700_000);
        assert!(likely <= 700_000, "{likely} for {} edges", graph.edges.len());
    }
}

#[test]
fn progress_moves_within_a_cooling() {
    let (sender, shares) = std::sync::mpsc::channel();
    let listener: uncross_base::budget::Listener =
        std::sync::Arc::new(move |at| sender.send(at).unwrap());
    let budget = Budget { listener: Some(listener), ..Budget::default() };
    solve_within(&random_graph(40, 110, &mut Random::new(5, 0)), &budget);
    let twentieths: BTreeSet<_> = shares.try_iter().map(|share| (20.0 * share) as u8).collect();
    assert!(twentieths.len() >= 8, "{twentieths:?}");
}

#[test]
fn the_cut_vertices_are_those_between_blocks() {
    let two_triangles_and_a_tail = [[0, 1], [1, 2], [2, 0], [2, 3], [3, 4], [4, 2], [4, 5]];
    assert_eq!(
        crate::topology::blocks::cut_vertices(7, &two_triangles_and_a_tail),
        [false, false, true, false, true, false, false]
    );
}

#[test]
fn a_graph_is_tangled_if_it_needs_over_two_crossings_for_each_edge() {
    let is_tangled = |graph: &Graph| is_tangled(graph.vertex_count, &graph.edges);
    // K11 needs 100 crossings for 55 edges, and K12 150 for 66. K3,24 needs 132 for 72, and K3,28
    // 182 for 84.
    assert!(![clique(0), clique(11), biclique(3, 24)].iter().any(is_tangled));
    assert!([clique(12), biclique(3, 28), biclique(3, 1_500)].iter().all(is_tangled));

    let mut random = Random::new(3, 0);
    let shortcuts = random_graph(1_600, 40, &mut random);
    let mesh = Graph::new(grid(40).pairs().chain(shortcuts.pairs()));
    let tail = Graph::new(clique(14).pairs().chain((14..200).map(|at| (at - 1, at))));
    for graph in [random_planar(2_000, 1.0, &mut random), torus(30, 30), mesh, tail] {
        assert!(!is_tangled(&graph), "{} edges", graph.edges.len());
    }
    for edges in [70, 100, 130, 190, 230] {
        let graph = random_graph(40, edges, &mut random);
        let found = solve(&graph, Effort::Fast).crossing_count;
        assert_eq!(is_tangled(&graph), found > 2 * graph.edges.len(), "{edges}: {found}");
    }
}

#[test]
fn a_stop_before_or_during_a_long_search_is_an_error() {
    for is_early in [true, false] {
        let stop = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(is_early));
        let flag = stop.clone();
        let listener = std::sync::Arc::new(move |_| flag.store(true, Ordering::Relaxed));
        let budget = Budget {
            effort: Effort::Thorough,
            listener: Some(listener),
            stop,
            ..Budget::default()
        };
        let error = planarize(&clique(30).network(), &[], &[], &budget).unwrap_err();
        assert_eq!(Err(error), budget.check_stop());
    }
}
