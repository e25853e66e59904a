//! How few crossings the search finds, that it finds them again, and what it keeps.

use super::generate::{dependencies, diagram, dot};
use super::{Drawn, draw, draw_file, draw_in};
use crate::support::Scratch;

#[test]
fn a_level_is_added_where_it_saves_crossings() {
    // The leaves tell the nodes of the middle apart, which would otherwise be twins.
    let drawn = draw(
        "{a b} -> {p q r s t}; u -> {a b}; a -> a1; b -> b1; p -> p1; q -> q1; r -> r1; s -> s1; t -> t1",
    );
    assert!(drawn.crossings() < 10, "with the five on one level there are 10");
    assert_eq!(drawn.against_the_flow(), Vec::<String>::new());
}

#[test]
fn neither_threads_nor_the_order_of_rows_change_a_result() {
    let mut rows: Vec<String> =
        dependencies(2, 30, 60).iter().map(|[a, b]| format!("n{a},n{b}\n")).collect();
    rows.push("n0,n29\n".to_owned());
    let result = |rows: &[String], threads| {
        let drawn = draw_file(
            "a.csv",
            &format!("source,target\n{}", rows.concat()),
            &["--threads", threads],
        );
        (drawn.0["nodes"].clone(), drawn.0["links"].clone())
    };
    let first = result(&rows, "1");
    rows.reverse();
    assert_eq!(first, result(&rows, "3"));
}

#[test]
fn a_time_limit_replaces_the_effort() {
    let drawn =
        draw_file("a.dot", &dot(&dependencies(3, 40, 90)), &["--time-limit", "0.2"]).checked();
    let history = drawn.list("history");
    assert!(history.len() > 1 && drawn.crossings() <= history[0][1].as_u64().unwrap());
}

#[test]
fn a_network_with_too_many_places_on_its_levels_is_refused() {
    let arcs: Vec<_> = (1..3000).flat_map(|node| [[node - 1, node], [0, node]]).collect();
    let scratch = Scratch::new();
    scratch.write("a.dot", dot(&arcs));
    let run = scratch.run(&["graph", "a.dot", "--json", "--layout", "layered"]);
    assert!(run.status == Some(1) && run.stderr.contains("places on levels"), "{}", run.stderr);
}

/// Lays out one file, and another like it.
fn before_and_after(sources: [&str; 2], options: &[&str]) -> [Drawn; 2] {
    let scratch = Scratch::new();
    scratch.write("before.dot", sources[0]);
    scratch.write("after.dot", sources[1]);
    let run = scratch.succeed(&[
        "graph",
        "before.dot",
        "--json",
        "--layout",
        "layered",
        "--effort",
        "fast",
    ]);
    scratch.write("before.json", &run.stdout);
    let after = draw_in(&scratch, "after.dot", &[&["--like", "before.json"], options].concat());
    [Drawn(run.cases().remove(0)), after.checked()]
}

#[test]
fn like_keeps_the_crossings_of_a_diagram_in_any_flow() {
    for (seed, flow) in (0..8).zip(["down", "right", "up", "left"].into_iter().cycle()) {
        let source = diagram(seed, false);
        let [before, after] = before_and_after([&source, &source], &["--flow", flow]);
        assert!(after.crossings() <= before.crossings(), "{source}");
    }
}

#[test]
fn like_moves_the_other_nodes_little() {
    for seed in 0..4 {
        let arcs = dependencies(seed, 40, 60);
        let more = [&arcs[..], &[[39, 40], [40, 2]]].concat();
        let [before, after] = before_and_after([&dot(&arcs), &dot(&more)], &[]);
        let ids = || (0..40).map(|node| format!("n{node}"));
        let moves = || ids().map(|id| [after.x(&id) - before.x(&id), after.y(&id) - before.y(&id)]);
        let [dx, dy] = [0, 1].map(|axis| moves().map(|shift| shift[axis]).sum::<f64>() / 40.0);
        let moved = moves().map(|[x, y]| (x - dx).hypot(y - dy)).sum::<f64>() / 40.0;
        let [width, height] = before.size();
        assert!(moved < 0.03 * width.hypot(height), "seed {seed}: {moved} in {width} by {height}");
    }
}
