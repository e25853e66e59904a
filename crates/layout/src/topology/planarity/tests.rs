use rustworkx_core::petgraph::graph::UnGraph;
use rustworkx_core::{connectivity, planar};

use super::*;
use crate::topology::blocks::blocks;
use uncross_base::random::Random;

fn random_graph(seed: u64) -> (usize, Vec<[u32; 2]>) {
    let mut random = Random::new(seed, 0);
    let count = 2 + random.below(24);
    let reach = 2 + random.below(count);
    let mut edges: Vec<[u32; 2]> = (0..random.below(5 * count / 2))
        .map(|_| {
            let from = random.below(count);
            let to = (from + random.below(reach)) % count;
            [from.min(to) as u32, from.max(to) as u32]
        })
        .filter(|[from, to]| from != to)
        .collect();
    edges.sort_unstable();
    edges.dedup();
    random.shuffle(&mut edges);
    (count, edges)
}

fn oracle_graph(edges: &[[u32; 2]]) -> UnGraph<(), ()> {
    UnGraph::from_edges(edges.iter().map(|&[from, to]| (from, to)))
}

/// Checks Euler's formula, by which only an embedding in the plane has this many faces.
fn assert_plane(edges: &[[u32; 2]], rotations: &[Vec<u32>]) {
    let mut next = vec![usize::MAX; 2 * edges.len()];
    for (vertex, rotation) in rotations.iter().enumerate() {
        let dart =
            |edge: u32| 2 * edge as usize + usize::from(edges[edge as usize][1] as usize == vertex);
        for (&edge, &after) in rotation.iter().zip(rotation.iter().cycle().skip(1)) {
            next[dart(edge) ^ 1] = dart(after);
        }
    }
    let mut faces = 0;
    let mut seen = vec![false; next.len()];
    for mut dart in 0..next.len() {
        faces += usize::from(!seen[dart]);
        while !std::mem::replace(&mut seen[dart], true) {
            dart = next[dart];
        }
    }
    let vertices = rotations.iter().filter(|rotation| !rotation.is_empty()).count();
    let components = connectivity::connected_components(&oracle_graph(edges));
    let components = components.iter().filter(|component| component.len() > 1).count();
    assert_eq!(vertices + faces, edges.len() + 2 * components, "{edges:?}");
}

#[test]
fn agrees_with_an_independent_test_and_embeds_in_the_plane() {
    let mut planar_count = 0;
    for seed in 0..20_000 {
        let (count, mut edges) = random_graph(seed);
        let expected = planar::is_planar(&oracle_graph(&edges));
        if seed % 3 == 0 {
            edges.extend_from_within(..edges.len() / 2);
        }
        assert_eq!(is_planar(count, &edges), expected, "{edges:?}");
        if let Some(rotations) = embed(count, &edges) {
            assert_plane(&edges, &rotations);
            planar_count += 1;
        }
    }
    assert!((5_000..19_000).contains(&planar_count));
}

#[test]
fn blocks_agree_with_an_independent_split() {
    for seed in 0..2_000 {
        let (count, edges) = random_graph(seed);
        let mut labels = Default::default();
        connectivity::articulation_points(&oracle_graph(&edges), Some(&mut labels));
        let label = |&edge: &u32| {
            let [from, to] = edges[edge as usize];
            labels.get(&(from.into(), to.into())).or(labels.get(&(to.into(), from.into())))
        };
        let blocks = blocks(count, &edges);
        assert_eq!(blocks.concat().len(), edges.len());
        for (index, block) in blocks.iter().enumerate() {
            assert!(block.iter().all(|edge| label(edge) == label(&block[0])));
            assert!(blocks[..index].iter().all(|other| label(&other[0]) != label(&block[0])));
        }
    }
}

#[test]
fn a_deep_graph_needs_no_deep_stack() {
    let count = 200_000;
    let edges: Vec<_> = (2..count).flat_map(|at| [[at - 2, at], [at - 1, at]]).collect();
    assert_plane(&edges, &embed(count as usize, &edges).unwrap());
    assert_eq!(blocks(count as usize, &edges).len(), 2);
}
