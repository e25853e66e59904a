//! Names, texts, loops and repeats have room.

use kurbo::{Point, Rect};
use serde_json::Value;

use super::geometry::{box_of, list, points};
use super::{draw, number, random_links, table};

/// Half of the links have a text, and some are doubled or loops.
fn diagram(nodes: usize, seed: u64) -> String {
    let line = |(index, (a, b)): (usize, (usize, usize))| match index % 8 {
        0 => format!("n{a} -> n{b} [label=there]; n{b} -> n{a} [label=\"and back\"];"),
        2 => format!("n{a} -> n{b}; n{b} -> n{b} [label=\"again {index}\"];"),
        4..=6 => format!("n{a} -> n{b} [label=\"step {index}\"];"),
        _ => format!("n{a} -> n{b};"),
    };
    let lines = random_links(nodes, nodes / 4, seed).into_iter().enumerate().map(line);
    format!("digraph {{ node [shape=box]; {} }}", lines.collect::<String>())
}

fn enters(route: &[Point], area: Rect) -> bool {
    let samples = (0..=200).map(|step| f64::from(step) / 200.0);
    route.windows(2).any(|ends| samples.clone().any(|at| area.contains(ends[0].lerp(ends[1], at))))
}

fn assert_clear(case: &Value) {
    let (nodes, labels) = (list(case, "nodes"), list(case, "link_labels"));
    let boxes: Vec<Rect> = nodes.iter().chain(labels).map(box_of).collect();
    for (index, area) in boxes.iter().enumerate() {
        assert!(boxes[..index].iter().all(|&other| area.intersect(other).area() == 0.0), "{area}");
    }
    for link in list(case, "links") {
        let ends = [&link["from"], &link["to"]];
        for node in nodes.iter().filter(|node| !ends.contains(&&node["id"])) {
            let inside = box_of(node).inflate(-2.0, -2.0);
            assert!(!enters(&points(&link["points"]), inside), "{ends:?} cuts {node}");
        }
    }
    for label in labels.iter().filter(|label| label["from"] != label["to"]) {
        let is_own = |link: &&Value| link["from"] == label["from"] && link["to"] == label["to"];
        let font = number(case, "label_size");
        let reach = box_of(label).inflate(font, font);
        let mut own = list(case, "links").iter().filter(is_own);
        assert!(
            own.any(|link| enters(&points(&link["points"]), reach)),
            "{label} is far from its link"
        );
    }
}

#[test]
fn texts_have_room_and_cost_no_crossing() {
    for (nodes, seed) in [(2, 0), (9, 1), (24, 2), (50, 3)] {
        let file = diagram(nodes, seed);
        let case = draw("diagram.dot", &file, &["--effort", "fast"]);
        assert_eq!(list(&case, "link_labels").len(), file.matches("label=").count());
        assert_eq!(
            list(&case, "links").len() + list(&case, "loops").len(),
            file.matches("->").count()
        );
        assert_clear(&case);
        let bare = draw("diagram.dot", &file, &["--effort", "fast", "--no-link-labels"]);
        assert!(number(&case, "crossings") <= number(&bare, "crossings"));
    }
}

#[test]
fn a_sparse_network_has_boxes_and_a_dense_one_dots() {
    let parts = random_links(40, 8, 5).into_iter().chain([(50, 51), (52, 53), (53, 54)]);
    assert_clear(&draw("links.tsv", &table(parts), &["--effort", "fast"]));
    let dense = draw("links.tsv", &table(random_links(40, 250, 5)), &["--effort", "fast"]);
    assert!(dense["label_size"].is_null());
    assert!(list(&dense, "nodes").iter().all(|node| node["box"].is_null()));
}
