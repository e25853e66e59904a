//! Results documents as input.

use serde_json::{Value, json};

use super::complete;
use crate::support::Scratch;

/// Users keep their documents, so this file must open for ever. Never edit it.
const FORMAT_1: &str = include_str!("fixtures/format-1.json");

fn document(cases: Value) -> String {
    json!({"format": 1, "cases": cases}).to_string()
}

/// The phrase "abcd" as a square, or as a diagonal of area 16.
fn abcd(is_square: bool, lower_bound: u64) -> Value {
    let (rows, points) = if is_square {
        (json!(["AB", "DC"]), json!([[0, 0], [1, 0], [1, 1], [0, 1]]))
    } else {
        (json!(["A...", ".B..", "..C.", "...D"]), json!([[0, 0], [1, 1], [2, 2], [3, 3]]))
    };
    json!({"id": "p", "text": "abcd", "rows": rows, "points": points, "lower_bound": lower_bound})
}

#[test]
fn a_stored_document_is_drawn_again_with_nothing_lost() {
    let scratch = Scratch::new();
    scratch.write("old.json", FORMAT_1);
    let run = scratch.run(&["report", "old.json", "--json"]);
    assert_eq!(run.status, Some(1), "its failed case is still a failure");
    let mut stored: Value = serde_json::from_str(FORMAT_1).unwrap();
    // The second line of a pair was one of its `repeats`, and is now a record of its own.
    let links = stored["cases"][0]["links"].as_array_mut().unwrap();
    let routes = [&links[1]["points"], &links[1]["repeats"][0]];
    let lines = routes.map(|points| json!({"from": "n1", "to": "n3", "points": points}));
    links.splice(1..2, lines);
    for (index, redrawn) in run.cases().iter().enumerate() {
        for (key, value) in stored["cases"][index].as_object().unwrap() {
            if !["timing_ms", "files"].contains(&key.as_str()) {
                assert_eq!(&redrawn[key], value, "{key}");
            }
        }
    }
    assert_eq!(run.cases()[0]["timing_ms"]["layout"], 70.0);
}

#[test]
fn a_report_redrawn_in_place_has_the_same_images() {
    let scratch = Scratch::new();
    scratch.write("in/k6.csv", complete(6) + "n10,n2\nn10,n10\n東,n1\n");
    scratch.write("in/words.piper", "Red lorry, yellow lorry\n");
    let pictures = |input: &str| {
        let cases = scratch.succeed(&["report", input, "--json"]).cases();
        let svg = |case: &Value| {
            scratch.read(&format!("output/{}", case["files"]["svg"].as_str().unwrap()))
        };
        cases.iter().map(|case| (svg(case), case["warnings"].clone())).collect::<Vec<_>>()
    };
    let first = pictures("in");
    assert_eq!(first.len(), 2);
    assert!(first == pictures("output/results.json"));
}

#[test]
fn a_warning_about_a_picture_lapses_with_the_picture() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "source,target\na,b\na,b\n");
    let first = scratch.succeed(&["graph", "a.csv", "-o", "a.svg", "--color-by", "x", "--json"]);
    assert_eq!(first.stderr.lines().count(), 2, "{}", first.stderr);
    scratch.write("a.json", first.stdout);
    let second = scratch.succeed(&["graph", "a.json", "-o", "a.svg"]);
    assert!(second.stderr.lines().eq(first.stderr.lines().take(1)), "{}", second.stderr);
}

#[test]
fn piper_draws_a_document_again() {
    let scratch = Scratch::new();
    scratch.write("old.json", document(json!([abcd(false, 1)])));
    let run = scratch.succeed(&["piper", "--file", "old.json"]);
    assert!(run.stdout.contains("p: 4 × 4, area 16"), "{}", run.stdout);
}

#[test]
fn the_best_run_of_a_case_is_kept_with_the_best_bound() {
    let scratch = Scratch::new();
    let namesake = json!({"id": "p", "text": "z", "rows": ["Z"], "points": [[0, 0]]});
    scratch.write("runs/1.json", document(json!([abcd(false, 4)])));
    scratch.write("runs/2.json", document(json!([namesake])));
    scratch.write("runs/3.json", document(json!([abcd(true, 1)])));
    scratch.write("runs/4.json", document(json!([abcd(false, 2)])));
    let cases = scratch.succeed(&["report", "runs", "--json"]).cases();
    let facts = cases.iter().map(|case| json!([case["id"], case["area"], case["optimal"]]));
    assert_eq!(Value::from_iter(facts), json!([["p", 4, true], ["p-2", 1, true]]));
}

#[test]
fn counts_are_made_again_and_a_malformed_case_fails_alone() {
    let scratch = Scratch::new();
    let nodes = json!([{"id": 1, "x": 0, "y": 0}, {"id": 2, "x": 9, "y": 0}]);
    let links = json!([{"from": 1, "to": 2, "points": [[0, 0], [9, 0]]}]);
    let cases = json!([
        {"id": "boast", "nodes": nodes, "links": links, "crossings": 7, "history": "long"},
        {"id": "fraction", "nodes": [{"id": "a", "x": 0.5, "y": 0}]},
        {"id": "far", "nodes": [{"id": "a", "x": i64::MAX, "y": 0}]},
        {"id": "stray", "nodes": [], "links": links},
    ]);
    scratch.write("theirs.json", document(cases));
    let cases = scratch.run(&["report", "theirs.json", "--json"]).cases();
    assert_eq!((&cases[0]["status"], &cases[0]["crossings"]), (&"ok".into(), &0.into()));
    assert!(cases[0]["warnings"][0].as_str().unwrap().contains("claims crossings 7"));
    for (case, cause) in cases[1..].iter().zip(["an integer", "past the limit", "not among"]) {
        assert!(case["error"].as_str().unwrap().contains(cause), "{}", case["error"]);
    }
}

#[test]
fn a_later_format_is_refused_by_name() {
    let scratch = Scratch::new();
    scratch.write("new.json", r#"{"format": 3, "cases": {"a": 1}}"#);
    let run = scratch.run(&["check", "new.json"]);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("new.json: the document has format 3"), "{}", run.stderr);
}

#[test]
fn a_baseline_shows_in_the_index_and_must_exist() {
    let scratch = Scratch::new();
    scratch.write("old.json", document(json!([abcd(false, 1)])));
    scratch.write("words.piper", "p\tabcd\n");
    scratch.succeed(&["report", "words.piper", "--baseline", "old.json"]);
    assert!(scratch.read("output/index.html").contains("better"));

    let run = scratch.run(&["report", "words.piper", "--baseline", "lost.json", "-o", "new"]);
    assert!(run.stderr.contains("lost.json") && !scratch.path("new").exists(), "{}", run.stderr);
}
