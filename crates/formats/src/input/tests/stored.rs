//! What earlier versions wrote. The files in `stored/later` are the output of commit 11c4090 for
//! the inputs beside them. Those in `stored/earlier` are written as the source of 15987a1 would.

use std::path::Path;

use serde_json::{Value, json};

use super::{given_links, spelt};
use crate::check::check_all;
use crate::input::{ReadOptions, discover};
use crate::results::{Record, restore};
use uncross_base::geometry::Point;
use uncross_model::{Drawing, Layout, Outcome, Solution};

fn drawing(outcome: &Outcome) -> &Drawing {
    let Ok(Solution::Drawing(drawing)) = &outcome.solution else { panic!("{outcome:?}") };
    drawing
}

/// Expects it to be sound, and the same once it is saved in the present format.
fn checked(name: &str) -> Drawing {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/input/tests/stored").join(name);
    let options = ReadOptions::default();
    let outcome = check_all(&discover(&[path], None, &options), None, &options).remove(0);
    assert_eq!(
        (Record::new(&outcome).error, drawing(&outcome).geometry.penalty()),
        (None, 0.0),
        "{name}"
    );
    let saved = restore(&Record::new(&outcome).to_document_json(), name).unwrap();
    assert_eq!(drawing(&saved[0]).network.links, drawing(&outcome).network.links, "{name}");
    assert_eq!(drawing(&saved[0]).geometry.routes, drawing(&outcome).geometry.routes, "{name}");
    drawing(&outcome).clone()
}

#[test]
fn a_diagram_opens_with_every_link_and_its_ends() {
    for name in ["plant.json", "plant-curved.json", "plant.dot", "plant.graphml", "plant.gexf"] {
        let Drawing { network, .. } = checked(&format!("later/{name}"));
        let links = "[cluster_shed]>bed bed>bed bed>tap tap>[cluster_shed] tap>bed tap>bed tap>bed";
        assert_eq!(given_links(&network).join(" "), links, "{name}");
        let texts = Vec::from_iter(network.labels().map(|(_, label)| &*label.text));
        assert_eq!(texts, ["drips", "fills", "rests", "cold"], "{name}");
        assert!(network.is_diagram && network.lines().len() == 4, "{name}");
    }
}

#[test]
fn a_route_is_cut_at_its_frame_and_texts_keep_their_boxes() {
    let Drawing { network, geometry } = checked("later/plant.json");
    assert_eq!(network.constraints.layout, Layout::Layered);
    assert_eq!(spelt(&network, &network.links[3]), "tap>[cluster_shed]");
    assert_eq!(geometry.routes[3], [[0, 0], [0, 493]].map(Point::from));
    assert_eq!(geometry.routes[2][0], Point { x: 457, y: 905 });
    assert_eq!(Vec::from_iter(geometry.label_boxes.iter().map(|area| area[0])), [462, -89, 762]);
}

#[test]
fn merged_lines_stay_as_drawn_and_keep_their_links() {
    for name in ["arcs.json", "arcs.dot", "arcs.graphml", "arcs.gexf"] {
        let Drawing { network, .. } = checked(&format!("later/{name}"));
        assert_eq!(given_links(&network), ["a>b:5", "b>a:-5", "b>c:1", "b>c:2", "c>a"], "{name}");
        assert!(!network.is_diagram && network.links.len() == 3, "{name}");
    }
    assert_eq!(checked("later/contest").network.lines().len(), 3);
}

#[test]
fn the_earliest_files_open() {
    for name in ["kite.json", "kite.dot", "kite.graphml", "kite.gexf"] {
        let Drawing { network, geometry } = checked(&format!("earlier/{name}"));
        let lines = Vec::from_iter(network.lines().iter().map(|link| spelt(&network, link)));
        assert_eq!(lines, ["Bo>Ada:2.5", "Ada-Cy"], "{name}");
        assert!(network.links[2].is_loop() && !network.is_diagram, "{name}");
        assert!(network.links.iter().all(|link| link.attributes.iter().count() == 0), "{name}");
        assert_eq!(Vec::from_iter(network.nodes[0].attributes.values()), ["red"], "{name}");
        assert_eq!(geometry.routes[1], [[0, 0], [-90, 450], [0, 900]].map(Point::from), "{name}");
    }
}

/// Four nodes, of which c and d have a link along y = 50 from x = 0 to 100.
fn opened(format: Value, link: &Value, clusters: &Value, crossings: u64) -> Outcome {
    let nodes = [("a", 50, -90), ("b", 50, 90), ("c", 0, 50), ("d", 100, 50)]
        .map(|(id, x, y)| json!({"id": id, "x": x, "y": y}));
    let links = json!([link, {"from": "c", "to": "d", "points": [[0, 50], [100, 50]]}]);
    let case = json!({"nodes": nodes, "links": links, "clusters": clusters,
        "crossings": crossings, "lower_bound": 1, "optimal": true});
    restore(&json!({"format": format, "cases": [case]}).to_string(), "t").unwrap().remove(0)
}

#[test]
fn claims_are_judged_as_format_1_counted() {
    let points = json!([[50, -90], [50, 90]]);
    let repeated = json!({"from": "a", "to": "b", "points": points, "count": 2,
        "repeats": [[[50, -90], [70, 0], [50, 90]]]});
    let hidden = json!({"from": "a", "to": "b", "points": points,
        "lines": [{"from": "a", "to": "b", "style": {"head": {"cluster": "b"}}}]});
    let cluster = json!([{"id": "b", "nodes": ["b", "c", "d"], "box": [-20, 20, 140, 100]}]);
    for (link, clusters, seen) in [(&repeated, &json!([]), 2), (&hidden, &cluster, 0)] {
        let honest = opened(json!(1), link, clusters, 1);
        assert_eq!(drawing(&honest).geometry.crossing_count(), seen);
        assert_eq!(Record::new(&honest).error, None);
        let claim = format!("the document claims crossings {seen}; the recount is 1");
        assert_eq!(opened(json!(1), link, clusters, seen).false_claims, [claim]);
    }
    assert_eq!(
        drawing(&opened(json!(1), &hidden, &cluster, 1)).network.clusters[0].id,
        "b (cluster)"
    );
    let refusal = opened(json!(2), &hidden, &cluster, 1).solution.unwrap_err().to_string();
    assert!(refusal.contains("shares its id"), "{refusal}");
}

#[test]
fn a_document_without_a_format_opens_and_no_style_hides_a_link() {
    let link = json!({"from": "a", "to": "b", "points": [[50, -90], [50, 90]], "style": {"invisible": true}});
    for format in [Value::Null, json!(1), json!(2)] {
        let outcome = opened(format, &link, &json!([]), 1);
        assert!(outcome.false_claims.is_empty() && drawing(&outcome).geometry.is_optimal());
    }
}
