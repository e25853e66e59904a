//! What the command says about the number of crossings.

mod proofs;

use serde_json::Value;

use crate::support::Scratch;

/// The edges of a generalised Petersen graph, one a line.
fn petersen_lines(size: usize, step: usize) -> Vec<String> {
    let at = |index: usize| {
        let (next, skip) = ((index + 1) % size, (index + step) % size);
        [format!("o{index}\to{next}"), format!("o{index}\ti{index}"), format!("i{index}\ti{skip}")]
    };
    (0..size).flat_map(at).collect()
}

fn solve(lines: &[String], options: &[&str]) -> Value {
    let scratch = Scratch::new();
    scratch.write("graph.tsv", lines.join("\n"));
    scratch.succeed(&[&["graph", "graph.tsv", "--json"], options].concat()).cases().remove(0)
}

fn claims(case: &Value) -> (u64, u64, bool) {
    let count = |field: &str| case[field].as_u64().unwrap();
    (count("crossings"), count("lower_bound"), case["optimal"] == true)
}

#[test]
fn optimal_means_that_the_bound_is_met() {
    for effort in ["fast", "normal", "thorough"] {
        assert_eq!(claims(&solve(&petersen_lines(10, 2), &["--effort", effort])), (0, 0, true));
        assert_eq!(claims(&solve(&petersen_lines(5, 2), &["--effort", effort])), (2, 2, true));
    }
    let (crossings, lower_bound, is_optimal) = claims(&solve(&petersen_lines(12, 5), &[]));
    assert_eq!((crossings, is_optimal), (8, false));
    assert!((3..8).contains(&lower_bound));
}

#[test]
fn neither_threads_nor_the_order_of_lines_matter() {
    let mut lines = petersen_lines(19, 7);
    let first = solve(&lines, &["--effort", "fast", "--threads", "1"]);
    lines.sort_by_key(|line| line.chars().rev().collect::<String>());
    let second = solve(&lines, &["--effort", "fast", "--threads", "3"]);
    assert_eq!(claims(&first), claims(&second));
    assert_eq!((&first["nodes"], &first["links"]), (&second["nodes"], &second["links"]));
}
