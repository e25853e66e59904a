//! Room for boxes of any size, for texts and for loops.

use std::sync::Arc;

use super::*;
use uncross_base::geometry::{Area, xy};
use uncross_model::{Label, LinkStyle, Position};

/// Has texts on half its links, loops, and several lines between some pairs.
pub(super) fn random_diagram(random: &mut Random, node_count: usize) -> (Network, Sizes) {
    let mut network = network(node_count, []);
    let mut pairs: Vec<_> =
        (0..node_count * 3 / 2).map(|_| [(); 2].map(|()| random.below(node_count))).collect();
    for _ in 0..=node_count / 6 {
        let ([a, b], node) = (pairs[random.below(pairs.len())], random.below(node_count));
        pairs.extend([[b, a], [node, node]]);
    }
    let line = |ends| {
        let mut style = LinkStyle::default();
        [style.tail.label, style.label, style.head.label] =
            [0.1, 0.5, 0.1].map(|share| (random.share() < share).then(Label::default));
        Link { style: Some(Arc::new(style)), ..Link::new(ends, Direction::Forward, None) }
    };
    network.set_lines(pairs.into_iter().map(line).collect());
    let mut size = |most: Vector| xy(1.0, 1.2) + most.stretched(xy(random.share(), random.share()));
    let nodes = network.nodes.iter().map(|_| size(xy(14.0, 6.0))).collect();
    let link_labels = network.link_labels().map(|_| size(xy(9.0, 1.0))).collect();
    (network, Sizes { nodes, link_labels, ..Sizes::default() })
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
pub(super) fn assert_legible(drawing: &Drawing, case: u64) {
    let Drawing { network, routes, loop_routes, node_boxes, label_boxes, .. } = drawing;
    let boxes = [&node_boxes[..], label_boxes].concat();
    for (index, a) in boxes.iter().enumerate() {
        let overlaps = |b: &Area| (0..2).all(|i| a[i] < b[i] + b[i + 2] && b[i] < a[i] + a[i + 2]);
        assert!(!boxes[..index].iter().any(overlaps), "case {case}");
    }
    assert_eq!(label_boxes.len(), network.link_labels().count());
    for (label, &area) in network.link_labels().zip(label_boxes) {
        for (link, route) in routes.iter().enumerate() {
            assert_eq!(enters(route, area, 0.8, 0.0), link == label.link, "case {case}");
        }
    }
    for (link, route) in network.links.iter().zip(routes) {
        let mut foreign =
            node_boxes.iter().enumerate().filter(|(node, _)| !link.pair().contains(node));
        assert!(!foreign.any(|(_, &area)| enters(route, area, 0.7, 0.0)), "case {case}");
    }
    for (index, (link, route)) in network.loops.iter().zip(loop_routes).enumerate() {
        let texts = network
            .link_labels()
            .zip(label_boxes)
            .filter(|(label, _)| label.link == routes.len() + index);
        let is_near: Vec<_> = texts
            .map(|(_, &area)| enters(route, area, 1.0, 2.0 * drawing.label_size.unwrap()))
            .collect();
        assert!(is_near.len() != 1 || is_near[0], "case {case}");
        assert_eq!([route[0], route[route.len() - 1]], [drawing.places[link.from]; 2]);
    }
}

#[test]
fn texts_get_room_and_cost_no_crossing() {
    for seed in 0..28 {
        let node_count = [1, 2, 3, 6, 12, 25, 50][seed as usize % 7];
        let (mut network, sizes) = random_diagram(&mut Random::new(seed, 0), node_count);
        let drawing = drawn(&network, sizes.clone(), &fast());
        assert_legible(&drawing, seed);
        network.drop_link_labels();
        let bare = drawn(&network, Sizes { link_labels: Vec::new(), ..sizes }, &fast());
        assert_eq!(drawing.penalty(), bare.penalty(), "seed {seed}");
    }
}

#[test]
fn the_texts_of_a_link_stand_in_their_order() {
    let mut network = network(2, [(0, 1)]);
    let mut style = LinkStyle::default();
    [style.tail.label, style.label, style.head.label] = [(); 3].map(|()| Some(Label::default()));
    network.links[0].style = Some(Arc::new(style));
    let drawing = drawn(&network, Sizes { link_labels: vec![NAME; 3], ..names(&network) }, &fast());
    let from_tail = |[x, y, width, height]: Area| {
        distance(drawing.places[0], [x + width / 2, y + height / 2].into())
    };
    assert_eq!(network.link_labels().next().unwrap().position, Position::Tail);
    assert!(drawing.label_boxes.iter().copied().map(from_tail).is_sorted());
}
