//! What is counted is what is drawn: in the picture, in the results and in the exports.

mod svg;

use serde_json::Value;

use crate::layered::generate::Dice;
use crate::support::Scratch;

const LAYOUTS: [&str; 3] = ["layered", "curved", "straight"];

/// DOT with frames and links to them, ports, loops, parallel links and texts. `paint` gives each
/// node, link and frame further attributes.
fn diagram(seed: u64, paint: &str) -> String {
    let mut dice = Dice::new(seed);
    let count = 7 + dice.below(6);
    let flow = ["TB", "LR", "BT"][dice.below(3)];
    let mut text = format!("digraph {{ compound=true; rankdir={flow}; node [shape=box]\n");
    let is_record: Vec<bool> = (0..count).map(|_| dice.below(4) == 0).collect();
    for (node, &is_record) in is_record.iter().enumerate() {
        let shape =
            if is_record { "shape=record label=\"{<p0>one|<p1>two|<p2>three}\"" } else { "" };
        text += &format!("n{node} [{shape} {paint}]\n");
    }
    text += &format!("subgraph cluster_0 {{ graph [label=First {paint}]; n0; n1 }}\n");
    text += &format!("subgraph cluster_1 {{ graph [label=Second {paint}]; n2; n3 }}\n");
    let mut last = [0, 4];
    for _ in 0..5 * count / 2 {
        let ends = if dice.below(6) == 0 { last } else { [(); 2].map(|()| dice.below(count)) };
        let mut attributes = String::from(["", "", "", "label=go"][dice.below(4)]);
        let [tail, head] = [(0, "ltail"), (1, "lhead")].map(|(side, key)| {
            let (node, other) = (ends[side], ends[1 - side]);
            if node < 4 && node / 2 != other / 2 && dice.below(3) == 0 {
                attributes += &format!(" {key}=cluster_{}", node / 2);
            } else if is_record[node] {
                return format!("n{node}:p{}", dice.below(3));
            }
            format!("n{node}")
        });
        text += &format!("{tail} -> {head} [{attributes} {paint}]\n");
        last = ends;
    }
    text + "}\n"
}

/// Draws a file to `out.svg` and to any further files, and gives its results.
fn draw(scratch: &Scratch, name: &str, source: &str, options: &str) -> Value {
    scratch.write(name, source);
    let line = format!("graph {name} --effort fast --json -o out.svg {options}");
    scratch.succeed(&Vec::from_iter(line.split_whitespace())).cases().remove(0)
}

#[test]
fn the_picture_the_results_and_the_exports_have_the_same_crossings() {
    let (scratch, mut total) = (Scratch::new(), 0);
    let turns = ["", "--size 7x4in", "--flip", "--rotate 90", "--flip --rotate 180 --size A4"];
    for seed in 0..30 {
        let (layout, turn) = (LAYOUTS[seed % 3], turns[seed % 5]);
        let options = format!("--layout {layout} {turn} -o out.dot -o out.graphml -o out.gexf");
        let source = diagram(seed as u64, "");
        let (case, what) =
            (draw(&scratch, "in.gv", &source, &options), format!("{options}\n{source}"));
        let picture = scratch.read("out.svg");
        assert_eq!(svg::lines(&picture).len(), source.matches("->").count(), "{what}");
        assert_eq!(case["crossings"], svg::crossings(&picture), "{what}");
        for export in
            scratch.succeed(&["check", "--json", "out.dot", "out.graphml", "out.gexf"]).cases()
        {
            assert_eq!(export["crossings"], case["crossings"], "{} {what}", export["source"]);
        }
        total += svg::crossings(&picture);
    }
    assert!(total > 30, "only {total} crossings were there to count");
}

/// Every coordinate of a case.
fn coordinates(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(coordinates).collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, field)| match key.as_str() {
                "x" | "y" | "points" | "box" | "title_box" | "mark" => vec![field],
                _ => coordinates(field),
            })
            .collect(),
        _ => Vec::new(),
    }
}

#[test]
fn colours_move_nothing() {
    let scratch = Scratch::new();
    let star = |paint: &str| {
        let links = (1..9).map(|leaf| format!("{{\"source\":\"hub\",\"target\":\"n{leaf}\"}}"));
        let nodes = (1..9).map(|leaf| format!("{{\"id\":\"n{leaf}\"}}"));
        let [links, nodes] = [Vec::from_iter(links), Vec::from_iter(nodes)].map(|it| it.join(","));
        format!("{{\"nodes\":[{{\"id\":\"hub\"{paint}}},{nodes}],\"links\":[{links}]}}")
    };
    for seed in 0..6 {
        let paint = "color=red fontcolor=blue style=filled fillcolor=wheat";
        let cases = [
            ("in.gv", [diagram(seed, ""), diagram(seed, paint)]),
            (
                "in.gv",
                [
                    "graph { a -- b -- c -- a }".into(),
                    "graph { a [color=red]; a -- b -- c -- a }".into(),
                ],
            ),
            ("in.json", [star(""), star(",\"color\":\"red\"")]),
        ];
        for (name, sources) in cases {
            let options = format!("--layout {} --seed {seed}", LAYOUTS[seed as usize % 3]);
            let [plain, painted] = sources.each_ref().map(|it| draw(&scratch, name, it, &options));
            assert!(coordinates(&plain).len() > 8);
            assert_eq!(coordinates(&plain), coordinates(&painted), "{options}\n{}", sources[1]);
        }
    }
}

#[test]
fn a_frame_keeps_its_own_links_and_a_drawing_like_itself_stays() {
    let source = "stateDiagram-v2\n [*] --> Oven\n state Oven {\n [*] --> Cold\n Cold --> Hot\n }\n \
        Oven --> Oven : clean\n Hot --> Oven : done\n Oven --> Cold : unplug\n";
    let scratch = Scratch::new();
    for layout in LAYOUTS {
        let case = draw(&scratch, "oven.mmd", source, &format!("--layout {layout}"));
        let ends =
            |link: &Value| [&link["from"], &link["to"]].map(|end| end.as_str().unwrap().to_owned());
        let links = Vec::from_iter(case["links"].as_array().unwrap().iter().map(ends));
        assert!(
            links.iter().any(|it| *it == ["Hot", "Oven"])
                && links.iter().any(|it| *it == ["Oven", "Cold"])
        );
        assert_eq!(ends(&case["loops"][0]), ["Oven", "Oven"]);
        assert!(case["clusters"][0][if layout == "layered" { "box" } else { "mark" }].is_array());
        assert!(scratch.read("out.svg").contains("and 6 links"));

        scratch.write("old.json", serde_json::json!({ "format": 2, "cases": [case] }).to_string());
        let again = draw(&scratch, "oven.mmd", source, "--like old.json");
        assert_eq!(coordinates(&again), coordinates(&case), "{layout}");
    }
}

#[test]
fn a_diagram_gets_no_hub_and_no_widths_from_its_weights() {
    let scratch = Scratch::new();
    draw(
        &scratch,
        "in.gv",
        "digraph { r -> {a b c d e f g}; a -> b [weight=90]; b -> c [weight=1] }",
        "--atlas",
    );
    let weighted = scratch.read("out.svg");
    assert!(!weighted.contains("Weight") && !weighted.contains("Neighbours"));
    let links = weighted.split("class=\"links\"").nth(1).unwrap().split("</g>").next().unwrap();
    assert_eq!(links.matches("stroke-width").count(), 1);
}

#[test]
fn the_layout_command_answers_elk_json_and_names_a_faulty_file() {
    let scratch = Scratch::new();
    let nodes =
        r#"[{"id": "a", "width": 30, "height": 20}, {"id": "b", "width": 30, "height": 20}]"#;
    let edges = r#"[{"id": "e", "sources": ["a"], "targets": ["b"]}]"#;
    scratch.write("in.json", format!(r#"{{"id": "r", "children": {nodes}, "edges": {edges}}}"#));
    let answer: Value =
        serde_json::from_str(&scratch.run_with_input(&["layout", "-"], "in.json").stdout).unwrap();
    assert_eq!(answer["edges"][0]["sections"][0]["endPoint"]["x"], answer["children"][1]["x"]);

    scratch.write("bad.json", "{\n\n\"id\": ]");
    let run = scratch.run(&["layout", "bad.json"]);
    assert!(
        run.status == Some(1) && run.stderr.contains("bad.json:3: not valid JSON"),
        "{}",
        run.stderr
    );
}
