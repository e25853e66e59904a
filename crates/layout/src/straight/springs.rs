//! A force-directed layout (Fruchterman and Reingold, 1991): edges pull like springs, and all nodes
//! repel each other like charges. That parts the trees and communities which stress lays over each
//! other.
//!
//! Repulsion among all pairs would take quadratic time, so nodes are grouped in a tree of cells,
//! and a distant cell acts as one charge at its centre (Barnes and Hut, 1986).

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use uncross_base::parallel::prelude::*;

use super::index::{LANES, group};
use super::subgraph::{Place, Subgraph, place, transform, vector};
use uncross_base::budget::Timer;
use uncross_base::geometry::{Bounds, Vector};

/// The share of its speed that a node keeps from one step to the next.
const MOMENTUM: f64 = 0.93;
/// A cell counts as one charge when its centre is this many of its radii from a block's bounds.
const OPENING: f64 = 2.0;
/// The nodes are grouped anew after this many steps.
const REGROUPING: usize = 4;

/// Each edge pulls with the square of its length, and each pair repels with its inverse distance.
pub(super) fn spread(graph: &Subgraph, places: &mut [Place], steps: usize, timer: Timer) {
    balance_scale(graph, places);
    let mut speeds = vec![Vector::ZERO; places.len()];
    let mut order: Vec<(Place, u32)> = places.iter().copied().zip(0..).collect();
    for step in (0..steps).take_while(|_| !timer.is_over()) {
        order.iter_mut().for_each(|(at, node)| *at = places[*node as usize]);
        if step % REGROUPING == 0 {
            group(&mut order);
        }
        let cells = cells(&order);
        let blocks = order.par_chunks(LANES).with_min_len(128);
        let pushes = blocks.map(|block| {
            let push = dispatch!(Level::new(), simd => repulsion(simd, block, &order, &cells));
            std::array::from_fn(|lane| match block.get(lane) {
                Some(&(_, node)) => shift(graph, places, node as usize, push.map(|row| row[lane])),
                None => Vector::ZERO,
            })
        });
        let pushes: Vec<[Vector; LANES]> = pushes.collect();
        let momentum = MOMENTUM * (10.0 * (1.0 - step as f64 / steps as f64)).min(1.0);
        for (&(at, node), &push) in order.iter().zip(pushes.as_flattened()) {
            let speed = &mut speeds[node as usize];
            *speed = *speed * momentum + push;
            places[node as usize] = place(vector(at) + *speed);
        }
    }
}

/// That of a spring which holds two nodes this many times as far apart as a usual one does.
fn strength(length: f32) -> f64 {
    f64::from(length * length * length).recip()
}

/// At rest, the cubes of the edges' lengths add up to the number of pairs (the virial theorem).
fn balance_scale(graph: &Subgraph, places: &mut [Place]) {
    let cube = |(ends, edge): (&[u32; 2], u32)| {
        let along = vector(places[ends[0] as usize]) - vector(places[ends[1] as usize]);
        along.square() * along.length() * strength(graph.length(edge))
    };
    let pairs = (places.len() * places.len()) as f64 / 2.0;
    let factor = libm::cbrt(pairs / graph.edges.iter().zip(0..).map(cube).sum::<f64>().max(1e-9));
    transform(places, |at| at * factor);
}

/// The force on a node over its stiffness, which is a step that does not overshoot.
fn shift(graph: &Subgraph, places: &[Place], node: usize, [x, y, stiffness]: [f32; 3]) -> Vector {
    let (mut force, mut stiffness) = (vector([x, y]), f64::from(stiffness));
    for (other, length) in graph.reaches(node) {
        let along = vector(places[other as usize]) - vector(places[node]);
        let pull = along.length() * strength(length);
        force += along * pull;
        stiffness += 2.0 * pull;
    }
    force * (0.8 / stiffness.max(1e-9))
}

/// The nodes of a cell, as they act from afar.
#[derive(Clone, Copy)]
struct Charge {
    centre: Vector,
    /// The mean square of their distances from the centre.
    square_radius: f64,
    count: f64,
}

impl Charge {
    fn around(parts: impl Iterator<Item = Self> + Clone) -> Self {
        let count: f64 = parts.clone().map(|part| part.count).sum();
        let centre =
            parts.clone().fold(Vector::ZERO, |sum, it| sum + it.centre * (it.count / count));
        let moment = |it: Self| ((it.centre - centre).square() + it.square_radius) * it.count;
        Self { centre, square_radius: parts.map(moment).sum::<f64>() / count, count }
    }
}

/// A node's place and its number.
type Item = (Place, u32);

/// The x and y of a force on each node of a block, and its stiffness.
type Pushes = [[f32; LANES]; 3];

/// A binary tree, level by level, from the blocks of 16 nodes up to the root.
fn cells(order: &[Item]) -> Vec<Vec<Charge>> {
    let point = |&(at, _): &Item| Charge { centre: vector(at), square_radius: 0.0, count: 1.0 };
    let blocks = order.chunks(LANES).map(|block| Charge::around(block.iter().map(point))).collect();
    let parents = |level: &Vec<Charge>| {
        let pairs = level.chunks(2).map(|pair| Charge::around(pair.iter().copied()));
        (level.len() > 1).then(|| pairs.collect())
    };
    std::iter::successors(Some(blocks), parents).collect()
}

/// From all other nodes.
#[inline(always)]
fn repulsion<S: Simd>(simd: S, block: &[Item], order: &[Item], cells: &[Vec<Charge>]) -> Pushes {
    let axis = |axis: usize| std::array::from_fn(|lane| block[lane.min(block.len() - 1)].0[axis]);
    let at = [f32x16::load_array(simd, axis(0)), f32x16::load_array(simd, axis(1))];
    let home = Bounds::around(block.iter().map(|&(at, _)| vector(at)));
    let mut sums = [f32x16::splat(simd, 0.0); 3];
    let mut open = Vec::with_capacity(cells.len() + 1);
    open.push((cells.len() - 1, 0));
    while let Some((level, index)) = open.pop() {
        let Some(cell) = cells[level].get(index) else { continue };
        let gap = cell.centre.highest(home.low).lowest(home.high) - cell.centre;
        if gap.square() > OPENING * OPENING * cell.square_radius {
            repel(&mut sums, at, place(cell.centre), cell.count as f32);
        } else if level > 0 {
            open.extend([(level - 1, 2 * index), (level - 1, 2 * index + 1)]);
        } else {
            for &(source, _) in order[index * LANES..].iter().take(LANES) {
                repel(&mut sums, at, source, 1.0);
            }
        }
    }
    [sums[0].to_array(), sums[1].to_array(), sums[2].to_array()]
}

#[inline(always)]
fn repel<S: Simd>(sums: &mut [f32x16<S>; 3], at: [f32x16<S>; 2], source: Place, charge: f32) {
    let (dx, dy) = (at[0] - source[0], at[1] - source[1]);
    let square = dx * dx + dy * dy;
    let strength = square.simd_gt(0.0).select(charge / (square + 1e-4), square);
    *sums = [sums[0] + dx * strength, sums[1] + dy * strength, sums[2] + strength];
}
