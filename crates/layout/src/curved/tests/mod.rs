mod diagrams;
mod earlier;

use std::collections::BTreeSet;

use super::planarize::{Planarization, planarize};
use crate::method::Plan;
use crate::multigraph::Multigraph;
use crate::problem::Problem;
use crate::tests::{NAME, fast, graph, laid_out};
use crate::{Drawing, Edge, Geometry, Graph, NodeForm, Options, parts};
use uncross_base::budget::{Budget, Effort};
use uncross_base::geometry::{Point, Vector};
use uncross_base::random::Random;

/// Without loops and repeats.
pub(super) fn network(node_count: usize, pairs: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let pairs = pairs.into_iter().filter(|(a, b)| a != b).map(|(a, b)| [a.min(b), a.max(b)]);
    graph(node_count, pairs.collect::<BTreeSet<_>>())
}

fn pairs(graph: &Graph) -> impl Iterator<Item = [usize; 2]> {
    graph.edges.iter().filter_map(Edge::nodes)
}

pub(super) fn multigraph(graph: &Graph) -> Multigraph {
    Multigraph::new(graph.nodes.len(), pairs(graph).enumerate())
}

pub(super) fn planarized(graph: &Multigraph, budget: &Budget) -> Planarization {
    planarize(graph, &parts::split(graph, &[]), &[], budget).unwrap()
}

fn random_network(random: &mut Random, node_count: usize, link_count: usize) -> Graph {
    network(
        node_count,
        (0..link_count).map(|_| (random.below(node_count), random.below(node_count))),
    )
}

fn picture(graph: &Graph, budget: &Budget) -> Geometry {
    laid_out(graph, &Options::default(), budget)
}

fn plain(graph: &Graph) -> Geometry {
    draw(&Graph { form: NodeForm::Points, ..graph.clone() })
}

fn draw(graph: &Graph) -> Geometry {
    picture(graph, &fast())
}

fn distance(a: Point, b: Point) -> f64 {
    ((a.x - b.x) as f64).hypot((a.y - b.y) as f64)
}

/// Width and height in font sizes.
fn extent(drawing: &Geometry) -> [f64; 2] {
    let points = || drawing.places.iter().chain(drawing.routes.iter().flatten());
    let far = [points().map(|point| point.x).max(), points().map(|point| point.y).max()];
    far.map(|far| far.unwrap() as f64 / drawing.font_size.unwrap())
}

/// Checks that boxes keep apart, that no foreign link enters one, and that links have no corners.
fn assert_readable(drawing: &Geometry) {
    let font = drawing.font_size.unwrap();
    let is_within = |boxes: f64, centre: Point, [x, y]: [f64; 2]| {
        (x - centre.x as f64).abs() < boxes * font * NAME.x
            && (y - centre.y as f64).abs() < boxes * font * NAME.y
    };
    for (node, &place) in drawing.places.iter().enumerate() {
        assert!(!drawing.places[..node].iter().any(|other| is_within(
            1.0,
            place,
            [other.x as f64, other.y as f64]
        )));
        for route in drawing.routes.iter().filter(|it| it[0] != place && it[it.len() - 1] != place)
        {
            let mut samples = route.windows(2).flat_map(|ends| {
                let between = |from: i64, to: i64, step: i32| {
                    from as f64 + (to - from) as f64 * f64::from(step) / 16.0
                };
                (0..16).map(move |step| {
                    [between(ends[0].x, ends[1].x, step), between(ends[0].y, ends[1].y, step)]
                })
            });
            assert!(
                !samples.any(|sample| is_within(0.4, place, sample)),
                "a link runs through node {node}"
            );
        }
    }
    let turns: Vec<f64> = (drawing.routes.iter().flat_map(|route| route.windows(3)))
        .map(|p| {
            let [a, b, c] = [distance(p[0], p[1]), distance(p[1], p[2]), distance(p[0], p[2])];
            ((c * c - a * a - b * b) / (2.0 * a * b)).min(1.0).acos().to_degrees()
        })
        .collect();
    assert!(20 * turns.iter().filter(|&&turn| turn > 20.0).count() <= turns.len());
}

#[test]
fn both_finishes_keep_the_planned_crossings_of_random_networks() {
    for seed in 0..60 {
        let mut random = Random::new(seed, 0);
        let node_count = 1 + random.below(30);
        let link_count = random.below(3 * node_count);
        let network = random_network(&mut random, node_count, link_count);
        let (plain, picture) = (plain(&network), draw(&network));
        assert!(picture.crossings.len() <= plain.crossings.len(), "seed {seed}");
        assert_readable(&picture);
    }
}

#[test]
fn awkward_planar_shapes_are_readable() {
    let nested_triangles =
        (0..60).flat_map(|v| [(v, v / 3 * 3 + (v + 1) % 3), (v, if v < 57 { v + 3 } else { v })]);
    let shapes = [
        network(101, (1..101).map(|leaf| (0, leaf))),
        network(200, (1..200).map(|v| (v - 1, v))),
        network(32, (2..32).flat_map(|v| [(0, v), (1, v)])),
        network(60, nested_triangles),
        network(90, []),
    ];
    for shape in shapes {
        let drawing = draw(&shape);
        assert_eq!(drawing.crossings.len(), 0);
        assert_readable(&drawing);
        let [width, height] = extent(&drawing);
        assert!((0.5..2.5).contains(&(width / height)), "{width} by {height}");
    }
}

#[test]
fn a_network_without_nodes_has_an_empty_drawing() {
    assert!(draw(&Graph::default()).places.is_empty());
}

#[test]
fn eighty_nodes_fit_a_printed_page() {
    let drawing = draw(&random_network(&mut Random::new(1, 0), 80, 190));
    assert!(extent(&drawing)[0] < 75.0);
    assert_readable(&drawing);
}

#[test]
fn a_ring_has_no_dents() {
    let places = draw(&network(12, (0..12).map(|v| (v, (v + 1) % 12)))).places;
    let turns_left = |v: usize| {
        let [a, b, c] = [v, v + 1, v + 2].map(|v| places[v % 12]);
        (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x)
    };
    assert!((1..12).all(|v| turns_left(v) == turns_left(0)));
}

#[test]
fn trees_grids_and_strips_of_triangles_have_straight_links() {
    let shapes = [
        network(31, (1..31).map(|v| ((v - 1) / 2, v))),
        network(
            36,
            (0..36).flat_map(|v| {
                [(v, if v % 6 < 5 { v + 1 } else { v }), (v, if v < 30 { v + 6 } else { v })]
            }),
        ),
        // Most of its embeddings nest the triangles within each other.
        network(14, (0..12).flat_map(|v| [(v, v + 1), (v, v + 2), (v + 1, v + 2)])),
    ];
    for shape in shapes {
        assert!(draw(&shape).routes.iter().all(|route| route.len() == 2));
    }
}

#[test]
fn no_link_of_a_clique_is_left_hanging_far_outside() {
    let clique = network(8, (0..8).flat_map(|a| (0..a).map(move |b| (a, b))));
    for seed in 0..12 {
        let routes = picture(&clique, &Budget { seed, ..Budget::default() }).routes;
        let length = |route: &Vec<Point>| route.windows(2).map(|p| distance(p[0], p[1])).sum();
        let lengths: Vec<f64> = routes.iter().map(length).collect();
        let mean = lengths.iter().sum::<f64>() / lengths.len() as f64;
        assert!(lengths.iter().all(|&length| length < 4.0 * mean), "seed {seed}");
    }
}

#[test]
fn a_plane_graph_with_a_wrong_rotation_is_invalid() {
    let clique = network(5, (0..5).flat_map(|a| (0..a).map(move |b| (a, b))));
    let graph = planarized(&multigraph(&clique), &fast()).graphs.remove(0);
    for dart in graph.embedding.origin.keys() {
        let mut changed = graph.clone();
        let ring: Vec<_> = graph.embedding.around(dart).collect();
        for [dart, next] in [[0, 2], [2, 1], [1, 3]] {
            changed.embedding.join(ring[dart], ring[next]);
        }
        assert!(changed.validate().is_err());
    }
}

#[test]
fn each_repeat_gets_a_route_of_its_own() {
    for seed in 0..20 {
        let mut random = Random::new(seed, 1);
        let node_count = 2 + random.below(10);
        let mut network = random_network(&mut random, node_count, 3 * node_count);
        let copies = |edge: &Edge| vec![edge.clone(); 1 + random.below(3)];
        network.edges = network.edges.iter().flat_map(copies).collect();
        for drawing in [draw(&network), plain(&network)] {
            assert!(drawing.routes.iter().all(|route| route.len() > 1));
            assert!(drawing.lower_bound <= drawing.crossings.len() as u64);
        }
    }
}

#[test]
fn a_long_chain_is_placed_without_recursion() {
    let chain = network(60_000, (1..60_000).map(|v| (v - 1, v)));
    assert!(plain(&chain).is_optimal());
}

#[test]
fn a_drawing_takes_the_shape_of_its_page() {
    let network = random_network(&mut Random::new(3, 0), 30, 70);
    for shape in [7.0 / 3.0, 1.0, 3.0 / 7.0] {
        let asked = Options { page: Some(crate::xy(60.0 * shape, 60.0)), ..Options::default() };
        let drawing = laid_out(&network, &asked, &fast());
        let [width, height] = extent(&drawing);
        let filled = (width + NAME.x) / (height + NAME.y) / shape;
        assert!(filled.min(1.0 / filled) > 0.85, "{width} by {height}");
        assert!(drawing.crossings.len() <= draw(&network).crossings.len());
        assert_readable(&drawing);
    }
}

#[test]
fn the_layout_reports_each_round_and_has_fewer_at_fast_effort() {
    let tree = network(40, (1..40).map(|v| (v / 3, v)));
    let rounds = |effort| {
        let shares = std::sync::Arc::new(std::sync::Mutex::new(Vec::new()));
        let heard = shares.clone();
        let listener = std::sync::Arc::new(move |share| heard.lock().unwrap().push(share));
        let budget = Budget { effort, listener: Some(listener), ..Budget::default() };
        let problem = Problem::new(tree.clone(), &Options::default(), &budget);
        planarized(&problem.multigraph, &fast()).place(&problem);
        let shares: Vec<f64> = shares.lock().unwrap().clone();
        assert!(shares[0] < 0.1 && shares[shares.len() - 1] > 0.95, "{shares:?}");
        shares.len()
    };
    assert!(3 * rounds(Effort::Fast) < 2 * rounds(Effort::Normal));
}

#[test]
fn a_drawing_that_is_large_enough_to_be_renumbered_keeps_its_crossings() {
    let count = 9_000;
    let five_clique = (0..5).flat_map(|a| (0..a).map(move |b| (a, b)));
    let tree = (5..count).map(|node| (node / 3, node));
    assert_eq!(draw(&network(count, five_clique.chain(tree))).crossings.len(), 1);
}
