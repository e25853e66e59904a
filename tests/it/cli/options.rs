//! Options on every kind of input: each has its effect, or gets a warning.

use serde_json::Value;

use super::{complete, list, write_contest};
use crate::support::Scratch;

const RING: &str =
    "Ada Lovelace,Bo\nBo,Cy\nCy,Dee\nDee,Eve\nEve,Ada Lovelace\nBo,Flo\nFlo,Gus\nCy,Hal\n";

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn stored(scratch: &Scratch, line: &str) -> Value {
    let run = scratch.succeed(&words(line));
    scratch.write("saved.json", &run.stdout);
    run.cases().remove(0)
}

/// The places of the first nodes about their centre, at a root-mean-square radius of 1.
fn shape(case: &Value, count: usize) -> Vec<[f64; 2]> {
    let place = |node: &Value| ["x", "y"].map(|axis| node[axis].as_f64().unwrap());
    let places: Vec<_> = list(&case["nodes"])[..count].iter().map(place).collect();
    let mean = |of: &dyn Fn(&[f64; 2]) -> f64| places.iter().map(of).sum::<f64>() / count as f64;
    let (x, y) = (mean(&|at| at[0]), mean(&|at| at[1]));
    let radius = mean(&|at| (at[0] - x).powi(2) + (at[1] - y).powi(2)).sqrt();
    places.iter().map(|at| [(at[0] - x) / radius, (at[1] - y) / radius]).collect()
}

fn mean_distance(a: &[[f64; 2]], b: &[[f64; 2]]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a[0] - b[0]).hypot(a[1] - b[1])).sum::<f64>() / a.len() as f64
}

#[test]
fn an_option_without_effect_is_warned_of() {
    let scratch = Scratch::new();
    scratch.write("k4.csv", complete(4));
    scratch.write("words.piper", "Noon\n");
    scratch.write("other.csv", "x,y\n");
    write_contest(&scratch, &[(&["a", "b"], &["a,b"])]);
    stored(&scratch, "graph k4.csv --json");
    for (line, option) in [
        ("graph saved.json --seed 3", "--seed"),
        ("graph saved.json --from a", "--from"),
        ("graph k4.csv --theme dark", "--theme"),
        ("graph k4.csv --layout curved --flow up", "--flow"),
        ("graph k4.csv --layout curved --balance 1", "--balance"),
        ("graph other.csv --like saved.json", "--like"),
        ("report contest --nodes k4.csv", "--nodes"),
        ("report words.piper --flip", "--flip"),
        ("piper Noon -o a.svg --color-by team", "--color-by"),
        ("check saved.json --answers contest", "--answers"),
    ] {
        let stderr = scratch.succeed(&words(line)).stderr;
        assert!(stderr.contains(&format!("{option} has no effect")), "{line}: {stderr}");
    }
    assert_eq!(scratch.succeed(&words("graph k4.csv --seed 3 --theme dark -o a.svg")).stderr, "");
}

#[test]
fn a_node_table_applies_to_a_stored_drawing() {
    let scratch = Scratch::new();
    scratch.write("ring.csv", RING);
    let before = stored(&scratch, "graph ring.csv --json");
    scratch.write("teams.csv", "id,team\nBo,red\nCy,blue\nZed,red\n");
    let run = scratch.succeed(&words("graph saved.json --nodes teams.csv --json"));
    let case = &run.cases()[0];
    assert_eq!(case["nodes"][1]["attributes"]["team"], "red");
    assert_eq!(case["links"], before["links"]);
    assert!(run.stderr.contains("1 node that the stored drawing lacks"), "{}", run.stderr);

    scratch.write("names.csv", "id,label\nBo,Bohumil of Prague\n");
    let node = &scratch.succeed(&words("graph saved.json --nodes names.csv --json")).cases()[0]["nodes"]
        [1];
    assert_eq!(node["label"], "Bohumil of Prague");
    assert!(node["box"][2].as_i64() > before["nodes"][1]["box"][2].as_i64());

    let run = scratch.run(&words("graph saved.json --nodes lost.csv"));
    assert!(run.status == Some(1) && run.stderr.contains("lost.csv"), "{}", run.stderr);
}

#[test]
fn the_summary_names_the_layout() {
    let scratch = Scratch::new();
    scratch.write("in/k4.csv", complete(4));
    scratch.write("in/flow.mmd", "flowchart TD\n a --> b");
    let run = scratch.succeed(&words("graph in/k4.csv"));
    assert!(run.stdout.contains("0 crossings (proven optimal), curved layout\n"), "{}", run.stdout);
    scratch.write("in/dag.dot", "digraph { a -> b }");
    scratch.write("in/springs.dot", "digraph { layout=neato; a -> b }");
    scratch.write("in/tangle.csv", complete(20));
    let run = scratch.succeed(&words("report in --effort fast"));
    assert!(run.stdout.starts_with("Layouts: 1 curved, 2 layered, 2 straight\n"), "{}", run.stdout);
    assert_eq!(run.stderr, "");
}

#[test]
fn a_diagram_has_our_annotations_in_a_report_or_when_asked() {
    let scratch = Scratch::new();
    scratch.write("utilities.mmd", "flowchart TD\n a & b & c --> x & y & z");
    scratch.write("k5.csv", complete(5));
    let has_layers = |line: &str, file: &str| {
        scratch.succeed(&words(line));
        let svg = scratch.read(file);
        // The heading is in the layer of the caption.
        ["atlas", "hotspots", "caption"].map(|layer| svg.contains(&format!("class=\"{layer}\"")))
    };
    let drawn = |input: &str| has_layers(&format!("graph {input} -o a.svg"), "a.svg");
    assert_eq!(drawn("utilities.mmd"), [false; 3]);
    assert_eq!(drawn("utilities.mmd --atlas"), [true, false, false]);
    assert_eq!(drawn("utilities.mmd --no-hotspots --hotspots"), [false, true, false]);
    assert_eq!(drawn("utilities.mmd --title Pipes"), [false, false, true]);
    assert_eq!(drawn("k5.csv"), [true; 3]);
    assert_eq!(drawn("k5.csv --atlas --no-atlas --no-hotspots"), [false, false, true]);
    assert_eq!(has_layers("report utilities.mmd", "output/images/utilities.svg"), [true; 3]);
}

#[test]
fn an_option_out_of_range_or_of_another_command_is_bad_usage() {
    let scratch = Scratch::new();
    for (line, option) in [
        ("graph a.csv --balance 2", "--balance"),
        ("graph a.csv --rotate inf", "--rotate"),
        ("graph a.csv --time-limit -1", "--time-limit"),
        ("graph a.csv --index --no-atlas", "--index"),
        ("report a.csv --threads 0", "--threads"),
        ("piper Noon --min-font 0.5pt", "--min-font"),
        ("piper Noon --puzzle --animate", "--puzzle"),
        ("piper Noon --as dot", "--as"),
        ("contest folder --layout straight", "--layout"),
        ("check a.dot --seed 1", "--seed"),
    ] {
        let run = scratch.run(&words(line));
        assert!(run.status == Some(2) && run.stderr.contains(option), "{line}: {}", run.stderr);
    }
    assert!(!scratch.succeed(&words("contest --help")).stdout.contains("--layout"));
}

#[test]
fn a_flip_mirrors_a_drawing_exactly() {
    let scratch = Scratch::new();
    scratch.write("ring.csv", RING);
    let mirrored: Vec<_> = shape(&stored(&scratch, "graph ring.csv --json"), 8)
        .iter()
        .map(|&[x, y]| [-x, y])
        .collect();
    for line in ["graph ring.csv --flip --json", "graph saved.json --flip --json"] {
        let flipped = shape(&scratch.succeed(&words(line)).cases()[0], 8);
        assert!(mean_distance(&flipped, &mirrored) < 1e-9, "{line}");
    }
}

#[test]
fn a_turned_drawing_keeps_its_shape_and_room_for_its_names() {
    let scratch = Scratch::new();
    scratch.write("ring.csv", RING);
    for layout in ["curved", "straight", "layered"] {
        let before = stored(&scratch, &format!("graph ring.csv --layout {layout} --json"));
        let turned: Vec<_> = shape(&before, 8).iter().map(|&[x, y]| [-y, x]).collect();
        let after = &scratch.succeed(&words("graph saved.json --rotate 90 --json")).cases()[0];
        assert_eq!((&after["layout"], &after["crossings"]), (&layout.into(), &0.into()));
        let moved = mean_distance(&shape(after, 8), &turned);
        assert!(moved < 0.5, "{layout}: {moved}");
        let side = |node: &Value, at: usize| node["box"][at].as_i64().unwrap();
        let is_before =
            |a: &Value, b: &Value| (0..2).any(|at| side(a, at) + side(a, at + 2) <= side(b, at));
        let nodes = list(&after["nodes"]);
        for (a, b) in (0..8).flat_map(|b| (0..b).map(move |a| (&nodes[a], &nodes[b]))) {
            assert!(is_before(a, b) || is_before(b, a), "{layout}: {a} overlaps {b}");
        }
    }
    let refusal = scratch.run(&words("graph saved.json --rotate 30")).stderr;
    assert!(refusal.contains("90, 180 or 270"), "{refusal}");
}

#[test]
fn stress_is_zero_for_a_straight_path_and_known_for_a_square() {
    let scratch = Scratch::new();
    let stress = |places: [&str; 4], links: &str| {
        let nodes: String =
            (0..4).map(|node| format!("{node} [pos=\"{}\"];", places[node])).collect();
        scratch.write("a.dot", format!("graph {{ {nodes} {links} }}"));
        scratch.succeed(&words("check a.dot --json")).cases()[0]["stress"].as_f64().unwrap()
    };
    assert_eq!(stress(["0,0", "10,0", "20,0", "30,0"], "0 -- 1 -- 2 -- 3"), 0.0);
    // Eight ratios of 1 and four of √2 / 2.
    let square = 12.0 - (8.0 + 8.0_f64.sqrt()).powi(2) / 10.0;
    let found = stress(["0,0", "10,0", "10,10", "0,10"], "0 -- 1 -- 2 -- 3 -- 0");
    assert!((found - square).abs() < 1e-3, "{found}");
}

#[test]
fn check_takes_several_files_and_prints_their_total() {
    let scratch = Scratch::new();
    for nodes in [5, 6] {
        scratch.write("k.csv", complete(nodes));
        scratch
            .write(&format!("k{nodes}.json"), scratch.succeed(&words("graph k.csv --json")).stdout);
    }
    let stdout = scratch.succeed(&words("check k5.json k6.json")).stdout;
    assert!(stdout.ends_with("Total: 2 cases, 4 crossings\n"), "{stdout}");
}
