//! What makes a drawing look drawn by hand.

use super::generate::{dependencies, dot};
use super::{chart, draw, draw_file};

#[test]
fn a_chain_is_straight_though_a_link_skips_it() {
    let drawn = draw("a -> wide_b -> c -> d; a -> d; wide_b -> d [label=skip]");
    assert!(["wide_b", "c", "d"].iter().all(|id| drawn.x(id) == drawn.x("a")));
    assert_eq!(drawn.route("c", "d").len(), 2);
}

#[test]
fn parents_are_centred_over_their_children_in_the_files_order() {
    let drawn = draw("r -> z; r -> m; z -> q; z -> p; z -> o; m -> y; m -> x");
    for (parent, first, last) in [("r", "z", "m"), ("z", "q", "o"), ("m", "y", "x")] {
        assert!(drawn.x(first) < drawn.x(last));
        assert!(
            (drawn.x(first).midpoint(drawn.x(last)) - drawn.x(parent)).abs() < 15.0,
            "{parent}"
        );
    }
}

#[test]
fn peers_stay_side_by_side_though_it_costs_crossings() {
    let drawn = draw("{north south} -> {coal iron salt}");
    assert_eq!(
        [drawn.y("north"), drawn.y("coal"), drawn.y("coal")],
        [drawn.y("south"), drawn.y("iron"), drawn.y("salt")]
    );
    assert_eq!(drawn.crossings(), 3);
}

#[test]
fn the_entry_comes_first_wherever_the_file_names_it() {
    let drawn = chart("TD\n work --> rest --> wait --> work\n enter --> wait");
    assert!(["work", "rest", "wait"].iter().all(|id| drawn.y("enter") < drawn.y(id)));
    let drawn = chart(
        "TD\n enter --> idle --> busy\n busy -->|a| idle\n busy -->|b| idle\n busy -->|c| idle",
    );
    assert!(drawn.y("enter") < drawn.y("idle") && drawn.y("idle") < drawn.y("busy"));
}

#[test]
fn a_link_that_can_be_straight_is() {
    let drawn = draw("hub -> {a b c d e}");
    for leaf in ["a", "b", "c", "d", "e"] {
        assert!(drawn.route("hub", leaf).len() <= 4, "{leaf}");
    }
}

#[test]
fn yes_comes_before_no() {
    let drawn = draw("ask -> a [label=No]; ask -> b [label=Yes]; a -> end; b -> end");
    assert!(drawn.x("b") < drawn.x("a"));
}

#[test]
fn the_links_that_return_run_back() {
    let drawn = draw(
        "write -> build -> test -> ship; build -> fix; test -> fix; fix -> write; ship -> write",
    );
    assert_eq!(drawn.against_the_flow(), ["fix write", "ship write"]);
}

#[test]
fn no_link_of_an_acyclic_network_runs_against_any_flow() {
    for (seed, flow) in (0..).zip(["down", "right", "up", "left"]) {
        let drawn = draw_file(
            "a.dot",
            &dot(&dependencies(seed, 40, 80)),
            &["--flow", flow, "--effort", "fast"],
        );
        assert_eq!(drawn.0["flow"], flow);
        assert_eq!(drawn.checked().against_the_flow(), Vec::<String>::new());
    }
}

#[test]
fn a_drawing_takes_the_shape_of_its_page() {
    let source = dot(&dependencies(1, 16, 22));
    let usual = draw_file("a.dot", &source, &[]);
    for (size, flow, shape) in [
        ("14x6in", "down", 7.0 / 3.0),
        ("6x14in", "down", 3.0 / 7.0),
        ("6x14in", "right", 3.0 / 7.0),
    ] {
        let drawn =
            draw_file("a.dot", &source, &["--clean", "--size", size, "--flow", flow]).checked();
        let [width, height] = drawn.size();
        assert!((0.8..1.25).contains(&(width / height / shape)), "{size}: {width} by {height}");
        assert!(flow != "down" || drawn.crossings() == usual.crossings());
    }
}
