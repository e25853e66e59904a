//! Reading and exporting through the real binary. The readers' own tests are in `uncross-formats`.

use std::collections::BTreeMap;
use std::fs::File;
use std::process::Command;

use serde_json::Value;

use crate::support::{Run, Scratch, has_program};

/// K5 with arrows, and a name that every format must escape.
const FIVE: &str = r#"digraph { a -> {b c d e}; b -> {c d e}; c -> {d e}; d -> e [dir=both]
    a [label="R&D <\"1\">"] }"#;

fn graph(scratch: &Scratch, args: &[&str]) -> Value {
    scratch.succeed(&[&["graph", "--effort", "fast", "--json"], args].concat()).cases().remove(0)
}

fn labels(case: &Value) -> Vec<&str> {
    case["nodes"].as_array().unwrap().iter().map(|node| node["label"].as_str().unwrap()).collect()
}

#[test]
fn options_name_the_columns_the_node_table_and_the_encoding() {
    let scratch = Scratch::new();
    scratch.write("visits.dat", "Day;Hive;Flower\nMon;1;2\n");
    scratch.write("names.csv", b"Id,Label\n1,\xce\xec\xf1\xea\n2,Clover\n");
    let options = "visits.dat --from hive --to flower --nodes names.csv --encoding windows-1251";
    let case = graph(&scratch, &options.split(' ').collect::<Vec<_>>());
    assert_eq!(labels(&case), ["Омск", "Clover"]);
}

#[test]
fn standard_input_is_told_by_its_content() {
    let scratch = Scratch::new();
    for text in ["graph { a -- b }", "flowchart LR\na --- b", "a\tb", r#"{"links": [["a", "b"]]}"#]
    {
        scratch.write("piped", text);
        let run = scratch.run_with_input(&["graph", "-", "--json"], "piped");
        assert_eq!(labels(&run.cases()[0]), ["a", "b"], "{text}");
    }
}

#[test]
fn a_file_past_the_size_limit_is_refused() {
    let scratch = Scratch::new();
    File::create(scratch.path("huge.csv")).unwrap().set_len(100_000_001).unwrap();
    let run = scratch.run(&["graph", "huge.csv"]);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("huge.csv: past the limit of 100,000,000 bytes"), "{}", run.stderr);
}

#[test]
fn what_we_wrote_may_be_larger() {
    let scratch = Scratch::new();
    scratch.write("five.gv", FIVE);
    graph(&scratch, &["five.gv", "-o", "out.graphml"]);
    // Zeros at the end of a text are passed over.
    let export = File::options().write(true).open(scratch.path("out.graphml")).unwrap();
    export.set_len(100_000_001).unwrap();
    assert_eq!(scratch.succeed(&["check", "out.graphml", "--json"]).cases()[0]["crossings"], 1);
    export.set_len(2_000_000_001).unwrap();
    assert!(scratch.run(&["check", "out.graphml"]).stderr.contains("limit of 2,000,000,000 bytes"));
}

#[test]
fn an_option_that_means_nothing_for_a_file_gives_a_warning() {
    let scratch = Scratch::new();
    scratch.write("pair.sif", "a pp b\n");
    for option in ["--from", "--to", "--link-label"] {
        let warnings = graph(&scratch, &["pair.sif", option, "mood"])["warnings"].to_string();
        assert!(warnings.contains(option), "{warnings}");
    }
}

#[test]
fn check_finds_our_geometry_and_crossings_in_each_export() {
    let scratch = Scratch::new();
    scratch.write("five.gv", FIVE);
    let drawn =
        graph(&scratch, &["five.gv", "-o", "out.dot", "-o", "out.graphml", "-o", "out.gexf"]);
    assert_eq!(drawn["crossings"], 1);
    for export in ["out.dot", "out.graphml", "out.gexf"] {
        let checked = scratch.succeed(&["check", export, "--json"]).cases().remove(0);
        assert_eq!(labels(&checked), labels(&drawn), "{export}");
        assert_eq!(checked["links"], drawn["links"], "{export}");
        assert_eq!(checked["crossings"], 1, "{export}");
    }
}

#[test]
fn neato_keeps_our_places_and_crossings() {
    if !has_program("neato") {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("five.gv", FIVE);
    let drawn = graph(&scratch, &["five.gv", "-o", "out.dot"]);
    let neato = Run::of(Command::new("neato").args(["-n2", "-Tdot"]).arg(scratch.path("out.dot")));
    assert_eq!((neato.status, neato.stderr.as_str()), (Some(0), ""));
    scratch.write("redrawn.dot", neato.stdout);
    let redrawn = scratch.succeed(&["check", "redrawn.dot", "--json"]).cases().remove(0);
    assert_eq!(redrawn["crossings"], 1);

    // Graphviz prints five digits, and fractions make the reader scale all coordinates.
    let shape = |case: &Value| -> BTreeMap<String, [f64; 2]> {
        let nodes = case["nodes"].as_array().unwrap();
        let place = |node: &Value| ["x", "y"].map(|axis| node[axis].as_f64().unwrap());
        let extent = nodes.iter().flat_map(place).fold(0.0, f64::max);
        nodes
            .iter()
            .map(|node| (node["id"].to_string(), place(node).map(|at| at / extent)))
            .collect()
    };
    let theirs = shape(&redrawn);
    for (id, [x, y]) in shape(&drawn) {
        assert!((theirs[&id][0] - x).hypot(theirs[&id][1] - y) < 1e-3, "{id}");
    }
}

#[test]
fn exports_recount_the_same_with_parallel_links_and_links_to_clusters() {
    let scratch = Scratch::new();
    let more =
        "compound=true subgraph cluster_s { d e } a -> b; b -> a; a -> d [lhead=cluster_s] }";
    scratch.write("five.gv", format!("{} {more}", FIVE.trim_end_matches('}')));
    for layout in ["curved", "straight", "layered"] {
        let exports = ["-o", "out.dot", "-o", "out.graphml", "-o", "out.gexf"];
        let drawn = graph(&scratch, &[&["five.gv", "--layout", layout], &exports[..]].concat());
        for export in ["out.dot", "out.graphml", "out.gexf"] {
            let checked = scratch.succeed(&["check", export, "--json"]).cases().remove(0);
            for field in ["links", "crossings", "overlap"] {
                assert_eq!(checked[field], drawn[field], "{layout} {export}");
            }
        }
    }
}

#[test]
fn a_stored_link_to_a_cluster_without_a_frame_gets_a_mark() {
    let scratch = Scratch::new();
    scratch.write("plant.json", include_str!("plant-format-1.json"));
    let case = graph(&scratch, &["plant.json", "-o", "plant.svg"]);
    assert!(case["clusters"][0]["mark"].is_array(), "{case}");
}
