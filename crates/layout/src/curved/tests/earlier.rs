//! Keeping the arrangement of an earlier drawing.

use std::sync::Arc;

use super::diagrams::{assert_legible, random_diagram};
use super::*;

fn like(graph: &Graph, geometry: &Geometry) -> Options {
    let earlier = Drawing { graph: graph.clone(), geometry: geometry.clone() };
    Options { like: Some(Arc::new(earlier)), ..Options::default() }
}

/// How far the first nodes have moved on average, as a share of their root-mean-square radius.
fn movement(drawings: [&Geometry; 2], count: usize) -> f64 {
    let [before, after] = drawings.map(|drawing| {
        let vector = |at: &Point| {
            Vector::new(at.x as f64, at.y as f64) * (1.0 / drawing.font_size.unwrap_or(100.0))
        };
        let places: Vec<_> = drawing.places[..count].iter().map(vector).collect();
        let centre = places.iter().fold(Vector::ZERO, |sum, &at| sum + at) * (1.0 / count as f64);
        places.into_iter().map(|at| at - centre).collect::<Vec<_>>()
    });
    let radius = (before.iter().map(|at| at.square()).sum::<f64>() / count as f64).sqrt();
    before.iter().zip(after).map(|(&a, b)| (a - b).length()).sum::<f64>() / count as f64 / radius
}

#[test]
fn one_node_more_or_less_leaves_the_others_in_place() {
    for seed in 0..20 {
        let mut random = Random::new(seed, 0);
        let count = 20 + random.below(30);
        let smaller = random_network(&mut random, count, count * 8 / 5);
        let added = [(); 2].map(|()| (count, random.below(count)));
        let larger = network(count + 1, pairs(&smaller).map(Into::into).chain(added));
        let both = [(&smaller, draw(&smaller)), (&larger, draw(&larger))];
        for [(old, earlier), (new, fresh)] in [[&both[0], &both[1]], [&both[1], &both[0]]] {
            let kept = laid_out(new, &like(old, earlier), &fast());
            assert!(movement([earlier, &kept], count) < 0.1, "seed {seed}");
            assert!(kept.penalty() <= 1.1 * fresh.penalty() + 3.0, "seed {seed}");
            assert_readable(&kept);
        }
    }
}

#[test]
fn new_parts_lines_and_texts_find_room_in_an_earlier_drawing() {
    for seed in 0..12 {
        let diagram = random_diagram(&mut Random::new(seed, 0), 18);
        let mut bare =
            network(12, pairs(&diagram).map(Into::into).filter(|&(a, b)| usize::max(a, b) < 12));
        bare.nodes = diagram.nodes[..12].to_vec();
        assert_legible(&diagram, &laid_out(&diagram, &like(&bare, &draw(&bare)), &fast()), seed);
    }
}

#[test]
fn bare_positions_on_a_lattice_are_kept_and_their_links_uncrossed() {
    let lattice = random_network(&mut Random::new(1, 0), 16, 24);
    let places: Vec<_> =
        (0..16).map(|node| Point { x: node % 4 * 1000, y: node / 4 * 1000 }).collect();
    let routes = pairs(&lattice).map(|ends| ends.map(|end| places[end]).to_vec()).collect();
    let mut earlier = Geometry { places, routes, ..Geometry::default() };
    crate::audit::recount(&lattice, &mut earlier).unwrap();
    let kept = laid_out(&lattice, &like(&lattice, &earlier), &fast());
    assert!(kept.crossings.len() < earlier.crossings.len());
    assert!(kept.places.chunks(4).all(|row| row.is_sorted_by_key(|place| place.x)));
}

#[test]
fn a_drawing_with_too_little_in_common_is_set_aside_with_a_note() {
    let (old, ring) = (network(3, []), network(9, (0..9).map(|v| (v, (v + 1) % 9))));
    let mut notes = Vec::new();
    crate::search(ring, &like(&old, &draw(&old)), &fast()).unwrap().finish(&mut notes).unwrap();
    assert_eq!(notes, [crate::Note::EarlierSetAside]);
}
