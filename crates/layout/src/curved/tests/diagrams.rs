//! Room for boxes of any size, for texts and for loops.

use super::*;
use crate::{Heading, Label, Owner, Position};
use uncross_base::geometry::{Area, xy};

const POSITIONS: [Position; 3] = [Position::Tail, Position::Middle, Position::Head];

/// Has labels on half its edges, loops, and several edges between some pairs.
pub(super) fn random_diagram(random: &mut Random, node_count: usize) -> Graph {
    let mut pairs: Vec<_> =
        (0..node_count * 3 / 2).map(|_| [(); 2].map(|()| random.below(node_count))).collect();
    for _ in 0..=node_count / 6 {
        let ([a, b], node) = (pairs[random.below(pairs.len())], random.below(node_count));
        pairs.extend([[b, a], [node, node]]);
    }
    let mut graph = Graph { form: NodeForm::Shapes, ..graph(node_count, pairs) };
    for (index, edge) in graph.edges.iter_mut().enumerate() {
        edge.heading = Heading::Forward;
        let positions =
            POSITIONS.into_iter().zip([0.1, 0.5, 0.1]).filter(|it| random.share() < it.1);
        graph
            .labels
            .extend(positions.map(|it| Label { owner: Owner::Edge(index, it.0), size: NAME }));
    }
    let mut size = |most: Vector| xy(1.0, 1.2) + most.stretched(xy(random.share(), random.share()));
    graph.nodes.iter_mut().for_each(|node| node.size = size(xy(14.0, 6.0)));
    graph.labels.iter_mut().for_each(|label| label.size = size(xy(9.0, 1.0)));
    graph
}

/// Whether a route comes within `margin` of the middle `share` of a box.
fn enters(route: &[Point], [left, top, width, height]: Area, share: f64, margin: f64) -> bool {
    let half = xy(width as f64, height as f64) * 0.5;
    let (centre, reach) = (xy(left as f64, top as f64) + half, half * share + xy(margin, margin));
    route.windows(2).any(|ends| {
        let [a, b] = [ends[0], ends[1]].map(|end| xy(end.x as f64, end.y as f64) - centre);
        let (low, high, along) = (a.lowest(b), a.highest(b), b - a);
        (low.x < reach.x && low.y < reach.y && high.x > -reach.x && high.y > -reach.y)
            && a.cross(b).abs() < reach.x * along.y.abs() + reach.y * along.x.abs()
    })
}

/// No boxes overlap, each text is at its own line, and no other link runs through any box.
pub(super) fn assert_legible(graph: &Graph, drawing: &Geometry, case: u64) {
    let Geometry { routes, node_boxes, label_boxes, .. } = drawing;
    let boxes = [&node_boxes[..], label_boxes].concat();
    for (index, a) in boxes.iter().enumerate() {
        let overlaps = |b: &Area| (0..2).all(|i| a[i] < b[i] + b[i + 2] && b[i] < a[i] + a[i + 2]);
        assert!(!boxes[..index].iter().any(overlaps), "case {case}");
    }
    assert_eq!(label_boxes.len(), graph.labels.len());
    for (index, (ends, route)) in pairs(graph).zip(routes).enumerate() {
        let is_own = |label: &Label| matches!(label.owner, Owner::Edge(edge, _) if edge == index);
        let labels = || graph.labels.iter().zip(label_boxes);
        assert_eq!([route[0], route[route.len() - 1]], ends.map(|end| drawing.places[end]));
        if ends[0] != ends[1] {
            let mut middles =
                labels().filter(|it| matches!(it.0.owner, Owner::Edge(_, Position::Middle)));
            assert!(
                middles.all(|(it, &area)| enters(route, area, 0.8, 0.0) == is_own(it)),
                "case {case}"
            );
            let mut foreign =
                node_boxes.iter().enumerate().filter(|(node, _)| !ends.contains(node));
            assert!(!foreign.any(|(_, &area)| enters(route, area, 0.7, 0.0)), "case {case}");
        } else if let [(_, &area)] = Vec::from_iter(labels().filter(|it| is_own(it.0)))[..] {
            assert!(enters(route, area, 1.0, 2.0 * drawing.font_size.unwrap()), "case {case}");
        }
    }
}

#[test]
fn labels_get_room_and_cost_no_crossing() {
    for seed in 0..28 {
        let node_count = [1, 2, 3, 6, 12, 25, 50][seed as usize % 7];
        let graph = random_diagram(&mut Random::new(seed, 0), node_count);
        let drawing = draw(&graph);
        assert_legible(&graph, &drawing, seed);
        assert_eq!(
            drawing.penalty(),
            draw(&Graph { labels: Vec::new(), ..graph }).penalty(),
            "seed {seed}"
        );
    }
}

/// How far each label is from the tail of the one edge, as a share of that edge's length.
fn shares_along(positions: &[Position]) -> Vec<f64> {
    let labels =
        positions.iter().map(|&at| Label { owner: Owner::Edge(0, at), size: xy(1.0, 1.2) });
    let drawing =
        draw(&Graph { labels: labels.collect(), form: NodeForm::Shapes, ..network(2, [(0, 1)]) });
    let from_tail = |&[x, y, width, height]: &Area| {
        distance(drawing.places[0], [x + width / 2, y + height / 2].into())
    };
    drawing
        .label_boxes
        .iter()
        .map(|area| from_tail(area) / distance(drawing.places[0], drawing.places[1]))
        .collect()
}

#[test]
fn the_labels_of_an_edge_stand_in_their_order_and_a_lone_one_at_its_end() {
    assert!(shares_along(&POSITIONS).is_sorted());
    assert!(shares_along(&[Position::Tail])[0] < 0.42 && shares_along(&[Position::Head])[0] > 0.58);
}
