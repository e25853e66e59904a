//! Decides whether a graph can be drawn with very few crossings.

use crate::topology::kuratowski::{PlanarityTester, Simple};

impl PlanarityTester<'_> {
    /// Whether a drawing costs at most `allowed`, or `None` if the tester's work runs out.
    ///
    /// In any drawing, two edges of a Kuratowski subdivision that have no common end cross (Hanani
    /// and Tutte). So this tries each such pair, with the crossing made a vertex.
    pub fn can_draw(&mut self, graph: Simple, weights: &[u64], allowed: u64) -> Option<bool> {
        let is_planar = self.is_planar(graph)?;
        if is_planar || allowed == 0 {
            return Some(is_planar);
        }
        let ((vertex_count, edges), mut crossable) = (graph, Vec::new());
        for edge in self.find_subdivision(graph)? {
            let rest = (vertex_count, &without(edges, edge)[..]);
            if weights[edge] <= allowed && self.can_flatten(rest, allowed - weights[edge])? {
                crossable.push(edge);
            }
        }
        for (index, &first) in crossable.iter().enumerate() {
            for &second in &crossable[..index] {
                let cost = weights[first] * weights[second];
                if cost > allowed || edges[first].iter().any(|end| edges[second].contains(end)) {
                    continue;
                }
                let (mut edges, mut weights) = (edges.to_vec(), weights.to_vec());
                for edge in [first, second] {
                    let far_end = std::mem::replace(&mut edges[edge][1], vertex_count as u32);
                    edges.push([vertex_count as u32, far_end]);
                    weights.push(weights[edge]);
                }
                if self.can_draw((vertex_count + 1, &edges), &weights, allowed - cost)? {
                    return Some(true);
                }
            }
        }
        Some(false)
    }

    /// Whether deleting at most `allowed` edges leaves a planar graph, as it does if there is a
    /// drawing with that many crossings. This has far fewer cases to try.
    fn can_flatten(&mut self, graph: Simple, allowed: u64) -> Option<bool> {
        let is_planar = self.is_planar(graph)?;
        if is_planar || allowed == 0 {
            return Some(is_planar);
        }
        for edge in self.find_subdivision(graph)? {
            if self.can_flatten((graph.0, &without(graph.1, edge)), allowed - 1)? {
                return Some(true);
            }
        }
        Some(false)
    }
}

fn without(edges: &[[u32; 2]], edge: usize) -> Vec<[u32; 2]> {
    [&edges[..edge], &edges[edge + 1..]].concat()
}
