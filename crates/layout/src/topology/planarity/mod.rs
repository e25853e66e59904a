//! The left-right planarity test of de Fraysseix and Rosenstiehl, in Brandes's formulation.
//!
//! Three depth-first passes, each in linear time and without recursion: `Forest` orients the
//! edges, `sides` puts each back edge left or right of the tree, and `rotations` reads off the
//! embedding.

mod forest;
mod sides;

use super::rows::{NONE, Rows};
use forest::{Forest, Step};

/// For each vertex, its edges in cyclic order in a drawing without crossings, if there is one.
///
/// The graph may be disconnected and may have parallel edges, but no loops.
pub(crate) fn embed(vertex_count: usize, edges: &[[u32; 2]]) -> Option<Vec<Vec<u32>>> {
    let forest = Forest::new(vertex_count, edges);
    let is_left = sides::constrain(&forest)?.resolve();
    Some(rotations(&forest, &is_left))
}

/// Like `embed`, without the cost of the embedding.
pub(crate) fn is_planar(vertex_count: usize, edges: &[[u32; 2]]) -> bool {
    sides::constrain(&Forest::new(vertex_count, edges)).is_some()
}

/// Around a vertex come its parent edge, then its outgoing edges from left to right, each tree
/// edge flanked by the back edges that return from its subtree.
fn rotations(forest: &Forest, is_left: &[bool]) -> Vec<Vec<u32>> {
    let outgoing = forest.outgoing(|edge| is_left[edge]);
    let mut current_child = vec![NONE; forest.height.len()];
    let mut returns = Vec::new();
    forest.walk(&outgoing, |step| {
        match step {
            Step::Down(edge) => current_child[forest.source[edge] as usize] = edge as u32,
            Step::Back(edge) => {
                let child = current_child[forest.target[edge] as usize];
                returns.push((2 * child + u32::from(is_left[edge]), edge as u32));
            }
            Step::Up(_) => {}
        }
        Some(())
    });
    let flanks = Rows::new(2 * is_left.len(), returns.into_iter().rev());
    let around = |(vertex, &parent): (usize, &u32)| {
        let mut rotation = Vec::from_iter((parent != NONE).then_some(parent));
        for &edge in outgoing.row(vertex) {
            rotation.extend(flanks.row(2 * edge as usize + 1));
            rotation.push(edge);
            rotation.extend(flanks.row(2 * edge as usize));
        }
        rotation
    };
    forest.parent_edge.iter().enumerate().map(around).collect()
}

#[cfg(test)]
mod tests;
