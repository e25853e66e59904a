//! Rough coordinates for a mesh, by Pivot MDS on the distances along its edges: Brandes and Pich,
//! "Eigensolver methods for progressive multidimensional scaling of large data" (2006).

use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::curved::index::{Edge, Id, IndexVec, Vectors};
use crate::curved::planarize::weighted::Core;
use uncross_base::geometry::xy;
use uncross_base::random::Random;

const PIVOTS: usize = 16;
/// An edge is a shortcut if a search of this many edge ends finds no other way between its
/// vertices.
const DETOUR_SEARCH: usize = 600;
const POWER_STEPS: usize = 60;
const SMOOTHING_STEPS: usize = 3;

/// A number for each pivot.
type Mix = [f64; PIVOTS];

pub(super) fn places(core: &Core, random: &mut Random) -> Vectors {
    let lengths = edge_lengths(core);
    let columns = centred(pivot_distances(core, &lengths));
    let axes = principal_axes(&columns, random);
    let place = |vertex: usize| {
        let row: Mix = from_fn(|pivot| columns[pivot][vertex]);
        // No two vertices may share a place, nor three a line.
        let [x, y] = axes.map(|axis| dot(&axis, &row) + random.share());
        xy(x, y)
    };
    let mut places = (0..core.vertex_count).map(place).collect();
    for _ in 0..SMOOTHING_STEPS {
        smooth(core, &lengths, &mut places);
    }
    places
}

/// A shortcut counts as about the width of the mesh, so that it does not fold it.
fn edge_lengths(core: &Core) -> IndexVec<Edge, u32> {
    let shortcut_length = 2 * core.vertex_count.isqrt() as u32;
    let mut seen_for = IndexVec::filled(core.vertex_count, Edge::NONE);
    let mut queue = Vec::new();
    let length = |edge: Edge| {
        let [from, to] = core.ends(edge);
        queue.clear();
        queue.push(from);
        seen_for[from] = edge;
        let (mut done, mut room) = (0, DETOUR_SEARCH);
        while room > 0 && done < queue.len() && seen_for[to] != edge {
            for (neighbour, via) in core.neighbours(queue[done]).take(room) {
                room -= 1;
                if via != edge && std::mem::replace(&mut seen_for[neighbour], edge) != edge {
                    queue.push(neighbour);
                }
            }
            done += 1;
        }
        if seen_for[to] == edge { 1 } else { shortcut_length }
    };
    core.edges.keys().map(length).collect()
}

/// The squared distances from each pivot, which is as far as can be from those before it.
fn pivot_distances(core: &Core, lengths: &IndexVec<Edge, u32>) -> Vec<Vec<f64>> {
    let mut nearest = IndexVec::filled(core.vertex_count, u32::MAX);
    let column = |_| {
        let pivot = core.vertices().max_by_key(|&vertex| nearest[vertex]).unwrap_or_default();
        let mut distances = IndexVec::filled(core.vertex_count, u32::MAX);
        let mut queue = BinaryHeap::from([Reverse((0, pivot))]);
        while let Some(Reverse((distance, vertex))) = queue.pop() {
            if distance < distances[vertex] {
                distances[vertex] = distance;
                nearest[vertex] = distance.min(nearest[vertex]);
                let onward = core.neighbours(vertex).filter(|it| distances[it.0] == u32::MAX);
                queue.extend(onward.map(|(next, edge)| Reverse((distance + lengths[edge], next))));
            }
        }
        distances.iter().map(|&distance| f64::from(distance) * f64::from(distance)).collect()
    };
    (0..PIVOTS).map(column).collect()
}

/// Makes every row and every column sum to 0.
fn centred(mut columns: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for column in &mut columns {
        let mean = column.iter().sum::<f64>() / column.len() as f64;
        column.iter_mut().for_each(|entry| *entry -= mean);
    }
    for row in 0..columns[0].len() {
        let mean = columns.iter().map(|column| column[row]).sum::<f64>() / PIVOTS as f64;
        columns.iter_mut().for_each(|column| column[row] -= mean);
    }
    columns
}

/// The two mixes of the columns that vary most, by power iteration.
fn principal_axes(columns: &[Vec<f64>], random: &mut Random) -> [Mix; 2] {
    let product = |row: usize, column: usize| dot(&columns[row], &columns[column]);
    let products: [Mix; PIVOTS] = from_fn(|row| from_fn(|column| product(row, column)));
    let mut next_axis = |earlier: Mix| {
        let start: Mix = from_fn(|_| random.share() - 0.5);
        (0..POWER_STEPS).fold(start, |axis, _| {
            let axis: Mix = from_fn(|pivot| dot(&products[pivot], &axis));
            let overlap = dot(&axis, &earlier);
            let axis: Mix = from_fn(|pivot| axis[pivot] - overlap * earlier[pivot]);
            let length = dot(&axis, &axis).sqrt().max(f64::MIN_POSITIVE);
            axis.map(|entry| entry / length)
        })
    };
    let first = next_axis([0.0; PIVOTS]);
    [first, next_axis(first)]
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}

/// Moves each vertex to the middle of itself and its near neighbours, which undoes small tangles.
fn smooth(core: &Core, lengths: &IndexVec<Edge, u32>, places: &mut Vectors) {
    for vertex in core.vertices() {
        let (mut sum, mut count) = (places[vertex], 1.0);
        for (neighbour, _) in core.neighbours(vertex).filter(|&(_, edge)| lengths[edge] == 1) {
            (sum, count) = (sum + places[neighbour], count + 1.0);
        }
        places[vertex] = sum * (1.0 / count);
    }
}
