//! `check` on drawings whose score is known by construction.

use serde_json::{Value, json};

use super::{complete, list, write_contest};
use crate::support::{Run, Scratch};

/// Checks a document with these routes, and a node named `x,y` at each of their ends.
fn check_routes(routes: &[&[[i64; 2]]]) -> Run {
    let id = |[x, y]: [i64; 2]| format!("{x},{y}");
    let ends = |route: &[[i64; 2]]| [route[0], route[route.len() - 1]];
    let places = std::collections::BTreeSet::from_iter(routes.iter().flat_map(|route| ends(route)));
    let nodes = places.into_iter().map(|at| json!({"id": id(at), "x": at[0], "y": at[1]}));
    let links = routes.iter().map(|route| {
        let [from, to] = ends(route).map(id);
        json!({"from": from, "to": to, "points": route})
    });
    check_case(
        json!({"id": "x", "nodes": Value::from_iter(nodes), "links": Value::from_iter(links)}),
    )
}

fn check_case(case: Value) -> Run {
    let scratch = Scratch::new();
    scratch.write("theirs.json", json!({"format": 1, "cases": [case]}).to_string());
    scratch.run(&["check", "theirs.json", "--json"])
}

fn assert_broken(run: &Run, explanation: &str) {
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains(explanation), "{}", run.stderr);
    assert_eq!(run.cases()[0]["status"], "error");
}

#[test]
fn scores_by_the_rules_of_the_contest() {
    let assert_scores = |routes: &[&[[i64; 2]]], crossings: u64, overlap: f64| {
        let run = check_routes(routes);
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        let case = &run.cases()[0];
        assert_eq!((&case["crossings"], &case["overlap"]), (&crossings.into(), &overlap.into()));
        assert_eq!(case["score"], crossings as f64 + overlap);
    };
    let level: &[_] = &[[0, 0], [10, 0]];
    let (sharing_a_node, touching): (&[_], &[_]) = (&[[0, 0], [5, 5]], &[[2, 3], [5, 0], [8, 3]]);
    assert_scores(&[level, sharing_a_node], 0, 0.0);
    assert_scores(&[level, touching], 1, 0.0);
    assert_scores(&[level, &[[2, 3], [5, -1], [8, 3]]], 2, 0.0);
    assert_scores(&[level, &[[2, 3], [2, 0], [9, 0], [9, 3]]], 0, 7.0);
    assert_scores(&[&[[0, 0], [9, 12]], &[[0, 4], [3, 4], [6, 8], [0, 8]]], 0, 5.0);
    // Three links through one point, which is on the grid and then off it.
    assert_scores(&[level, &[[5, -5], [5, 5]], &[[4, -1], [6, 1]]], 3, 0.0);
    assert_scores(&[level, &[[5, -5], [6, 5]], &[[4, -1], [7, 1]]], 3, 0.0);
}

#[test]
fn explains_each_broken_rule() {
    let through = check_routes(&[&[[0, 0], [4, 0]], &[[2, 0], [2, 5]]]);
    assert_broken(&through, r#"the link "0,0" - "4,0" runs through "2,0""#);
    assert_broken(&check_routes(&[&[[0, 0], [4, 4], [4, 0], [0, 4]]]), "crosses itself near 2,2");

    let nodes = |x: i64| json!([{"id": "a", "x": 0, "y": 0}, {"id": "b", "x": x, "y": 0}]);
    assert_broken(&check_case(json!({"nodes": nodes(0)})), r#""a" and "b" share the place 0,0"#);
    let links = json!([{"from": "a", "to": "b", "points": [[0, 0], [8, 0]]}]);
    assert_broken(&check_case(json!({"nodes": nodes(9), "links": links})), "does not end at");
}

#[test]
fn denies_false_claims() {
    let noon = |area: u64, last: [i64; 2]| {
        let points = json!([[0, 0], [1, 0], [1, 1], last]);
        check_case(json!({"text": "Noon", "rows": ["NO", ".O"], "points": points, "area": area}))
    };
    assert_eq!(noon(4, [0, 0]).status, Some(0));
    assert_broken(&noon(3, [0, 0]), "claims area 3; the recount is 4");
    assert_eq!(noon(3, [0, 0]).cases()[0]["area"], 4);
    assert_broken(&noon(4, [3, 3]), "king's move");
    assert_broken(&check_case(json!({"nodes": [], "lower_bound": 1})), "above the result");
}

#[test]
fn scores_anyones_contest_answers() {
    let scratch = Scratch::new();
    write_contest(&scratch, &[(&["a", "b", "c", "d"], &["b,a", "c,d"])]);
    scratch.write("contest/LOCATIONS01.OUT", "0 0\r\n4, 4, b\r\n0,4,c\r\n4,0,d\r\n");
    scratch.write("contest/logfile.txt", "250\n");
    let check = |segments: &str| {
        scratch.write("contest/segments01.out", segments);
        scratch.run(&["check", "contest", "--json"])
    };
    assert_eq!(check("2\n4,4\n0,0\n2\n0,4\n4,0\n").cases()[0]["score"], 3.5);
    assert_broken(&check("2\n0,0\n4,4\n2\n0,4\n4,0\n"), "segments01.out:1: the route runs from");
    assert_broken(&check("2\n4,4\n0,0\n"), "has 1 routes, but there are 2 hookups");
    assert_broken(&check("2\n4,4\n0,0.5\n"), "segments01.out:3: expected two integers");
    assert_broken(&check("99999999999\n4,4\n"), "segments01.out:1: promises");
}

#[test]
fn shows_the_hotspots_of_a_positioned_graph() {
    let scratch = Scratch::new();
    let places = r#"a [pos="0,0"]; b [pos="90,90"]; c [pos="0,90"]; d [pos="90,0"]"#;
    scratch.write("placed.dot", format!("graph {{ {places}; a -- b; c -- d }}"));
    let printed = scratch.succeed(&["check", "placed.dot", "-o", "out"]).stdout;
    assert!(printed.contains(": 1 crossing (a - b, c - d)"), "{printed}");
    assert!(scratch.path("out/index.html").exists());

    scratch.write("bare.dot", "graph { a -- b }");
    assert_broken(&scratch.run(&["check", "bare.dot", "--json"]), "position");
}

#[test]
fn overlap_is_in_the_units_of_the_file() {
    let scratch = Scratch::new();
    scratch.write(
        "a.dot",
        r#"graph { a [pos="0,0"]; b [pos="2.5,0"]; c [pos="9,0"]; a -- b; a -- c }"#,
    );
    let run = scratch.run(&["check", "a.dot", "--json"]);
    assert_eq!(run.cases()[0]["overlap"], 2.5);
    scratch.write("a.json", run.stdout);
    assert_eq!(scratch.run(&["check", "a.json", "--json"]).cases()[0]["overlap"], 2.5);
}

#[test]
fn agrees_with_our_own_results_in_every_format() {
    let scratch = Scratch::new();
    scratch.write("k7.csv", complete(7));
    let run = scratch.succeed(&["graph", "k7.csv", "--json", "-oa.dot", "-oa.gexf", "-oa.graphml"]);
    scratch.write("a.json", &run.stdout);
    for file in ["a.json", "a.dot", "a.gexf", "a.graphml"] {
        let checked = &scratch.succeed(&["check", file, "--json"]).cases()[0];
        assert_eq!(checked["crossings"], run.cases()[0]["crossings"], "{file}");
        assert_eq!(list(&checked["links"]).len(), 21);
    }
}
