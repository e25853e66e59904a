//! Keeps the best of several runs of one case.

use uncross_model::{Drawing, Geometry, Link, Network, Outcome, Solution};

/// Whether two outcomes with one id answer one puzzle, and do not merely share a name.
pub fn is_same_case(a: &Outcome, b: &Outcome) -> bool {
    match (&a.solution, &b.solution) {
        (Ok(Solution::Drawing(a)), Ok(Solution::Drawing(b))) => same_shape(&a.network, &b.network),
        (Ok(Solution::Walk(a)), Ok(Solution::Walk(b))) => a.text == b.text,
        (Ok(_), Ok(_)) => false,
        _ => a.about.source == b.about.source,
    }
}

/// Leaves the better solution in `best`, or the earlier of equals, with the higher lower bound.
pub fn keep_better(best: &mut Outcome, mut other: Outcome) {
    if rank(&other) < rank(best) {
        std::mem::swap(best, &mut other);
    }
    match (&mut best.solution, other.solution) {
        (Ok(Solution::Drawing(best)), Ok(Solution::Drawing(other))) => {
            let Geometry { lower_bound, proof, .. } = other.geometry;
            if lower_bound <= best.geometry.crossing_count() {
                best.geometry.raise_bound(lower_bound, &proof);
            }
        }
        (Ok(Solution::Walk(best)), Ok(Solution::Walk(other)))
            if (best.lower_bound + 1..=best.area()).contains(&other.lower_bound) =>
        {
            (best.lower_bound, best.ruled_out) = (other.lower_bound, other.ruled_out);
        }
        _ => {}
    }
}

/// Valid solutions come first, then those that break a rule, then failures.
fn rank(outcome: &Outcome) -> (u8, f64) {
    match &outcome.solution {
        Ok(Solution::Drawing(Drawing { geometry, .. })) => {
            (u8::from(!geometry.flaws.broken_rules.is_empty()), geometry.penalty())
        }
        Ok(Solution::Walk(walk)) => (0, walk.area() as f64),
        Err(_) => (2, 0.0),
    }
}

fn same_shape(a: &Network, b: &Network) -> bool {
    a.nodes.iter().map(|node| &node.id).eq(b.nodes.iter().map(|node| &node.id))
        && a.lines().iter().map(Link::pair).eq(b.lines().iter().map(Link::pair))
}
