//! What no layered drawing may have, judged from its results document.

use serde_json::Value;

use super::generate::diagram;
use super::{Drawn, Edges, draw_file, edges, list, points};
use crate::support::Scratch;

pub fn faults(drawn: &Drawn) -> Vec<String> {
    let mut faults = Vec::new();
    let boxes: Vec<&Value> = drawn.list("nodes").iter().chain(drawn.list("link_labels")).collect();
    for (index, &first) in boxes.iter().enumerate() {
        let hit = boxes[..index].iter().filter(|other| overlap(edges(first), edges(other)));
        faults.extend(hit.map(|other| format!("{first} overlaps {other}")));
    }
    for link in drawn.list("links") {
        let ends = [&link["from"], &link["to"]];
        let is_entered = |area: Edges| enters(&points(&link["points"]), area);
        for node in drawn.list("nodes").iter().filter(|node| !ends.contains(&&node["id"])) {
            faults.extend(is_entered(edges(node)).then(|| format!("{ends:?} runs through {node}")));
        }
    }
    for text in drawn.list("link_labels").iter().filter(|text| text["from"] != text["to"]) {
        let is_own = |link: &&Value| link["from"] == text["from"] && link["to"] == text["to"];
        let near = grown(edges(text), drawn.0["label_size"].as_f64().unwrap());
        let is_near = drawn
            .list("links")
            .iter()
            .filter(is_own)
            .any(|it| enters(&points(&it["points"]), near));
        faults.extend((!is_near).then(|| format!("{text} is far from its link")));
    }
    faults.extend(frame_faults(drawn));
    faults
}

fn frame_faults(drawn: &Drawn) -> Vec<String> {
    let clusters = drawn.list("clusters");
    let around = |thing: &Value| {
        let holds = |cluster: &&Value| match thing.get("x") {
            Some(_) => list(&cluster["nodes"]).contains(&thing["id"]),
            None => cluster["id"] == thing["parent"],
        };
        clusters.iter().find(holds)
    };
    let framed = || clusters.iter().filter(|cluster| cluster.get("box").is_some());
    let is_inside =
        |thing, frame| std::iter::successors(around(thing), |&it| around(it)).any(|it| it == frame);
    let mut faults = Vec::new();
    for frame in framed() {
        for thing in drawn.list("nodes").iter().chain(framed()) {
            let (outer, inner) = (edges(frame), edges(thing));
            let is_right = match is_inside(thing, frame) {
                true => (0..2)
                    .all(|axis| outer[axis] < inner[axis] && inner[axis + 2] < outer[axis + 2]),
                false => thing == frame || is_inside(frame, thing) || !overlap(outer, inner),
            };
            faults.extend((!is_right).then(|| format!("{thing} is on the wrong side of {frame}")));
        }
    }
    faults
}

fn overlap(a: Edges, b: Edges) -> bool {
    (0..2).all(|axis| a[axis] < b[axis + 2] && b[axis] < a[axis + 2])
}

fn grown([left, top, right, bottom]: Edges, by: f64) -> Edges {
    [left - by, top - by, right + by, bottom + by]
}

pub fn enters(route: &[[f64; 2]], area: Edges) -> bool {
    route.windows(2).any(|step| {
        let (mut low, mut high) = (0.0_f64, 1.0_f64);
        for (axis, (from, to)) in step[0].into_iter().zip(step[1]).enumerate() {
            let run = to - from + 1e-9;
            let [a, b] = [axis, axis + 2].map(|edge| (area[edge] - from) / run);
            (low, high) = (low.max(a.min(b)), high.min(a.max(b)));
        }
        low < high
    })
}

/// Lays out many diagrams in one run, and returns each with its source.
fn random_diagrams(seeds: std::ops::Range<u64>, has_constraints: bool) -> Vec<(String, Drawn)> {
    let sources: Vec<String> = seeds.map(|seed| diagram(seed, has_constraints)).collect();
    let scratch = Scratch::new();
    scratch.write("all.dot", sources.concat());
    let run =
        scratch.succeed(&["graph", "all.dot", "--json", "--layout", "layered", "--effort", "fast"]);
    assert_eq!(run.cases().len(), sources.len());
    sources.into_iter().zip(run.cases().into_iter().map(Drawn)).collect()
}

#[test]
fn random_diagrams_have_no_fault_and_cross_as_the_search_said() {
    for (source, drawn) in random_diagrams(0..40, false) {
        assert_eq!(faults(&drawn), Vec::<String>::new(), "{source}");
        let promised = drawn.list("history").last().map_or(0, |last| last[1].as_u64().unwrap());
        assert!(drawn.crossings() <= promised, "{source}");
    }
}

#[test]
fn random_constraints_cause_no_fault() {
    for (source, drawn) in random_diagrams(100..160, true) {
        assert_eq!(faults(&drawn), Vec::<String>::new(), "{source}");
    }
}

#[test]
fn odd_networks_are_drawn() {
    let many = |count: usize, statement: &dyn Fn(usize) -> String| {
        (0..count).map(statement).collect::<String>()
    };
    for statements in [
        "a".to_owned(),
        "a -> a".to_owned(),
        "a -> b [minlen=100]".to_owned(),
        "subgraph cluster_empty { label=none } a -> b".to_owned(),
        "a [shape=point]; b [shape=point]; a -> b [label=x]; b -> a [label=y]".to_owned(),
        many(9, &|index| format!("a -> a [label=\"loop {index}\"];")),
        many(9, &|index| {
            format!("{{ rank=same; a -> b [label=\"line {index}\"] }} a -> a; b -> b;")
        }),
        many(400, &|index| format!("hub -> n{index};")),
        many(30, &|index| format!("subgraph cluster{index} {{ label=c{index}; n{index} -> out; "))
            + &"}".repeat(30),
    ] {
        for flow in ["down", "left"] {
            draw_file(
                "a.dot",
                &format!("digraph {{ {statements} }}"),
                &["--flow", flow, "--effort", "fast"],
            )
            .checked();
        }
    }
}
