//! What a file can ask of the levels.

use super::faults::enters;
use super::{draw, draw_file, edges};

#[test]
fn ranks_share_a_level_or_take_the_first_or_last() {
    let drawn = draw("a -> b -> c -> d; a -> e; { rank=same; d; e }");
    assert_eq!(drawn.y("d"), drawn.y("e"));
    let drawn = draw("a -> b -> c -> d; e -> d; a -> f; { rank=min; e } { rank=max; f }");
    assert_eq!([drawn.y("e"), drawn.y("f")], [drawn.y("a"), drawn.y("d")]);
    let drawn = draw("a -> b -> c; e -> c; a -> f; { rank=source; e } { rank=sink; f }");
    assert!(drawn.y("e") < drawn.y("a") && drawn.y("f") > drawn.y("c"));
}

#[test]
fn a_rank_joins_parts_that_no_link_does() {
    let drawn = draw("a -> b -> c; x -> y; { rank=same; c; x }");
    assert_eq!(drawn.y("c"), drawn.y("x"));
}

#[test]
fn ranks_that_contradict_each_other_get_a_warning() {
    let drawn = draw("a -> b; { rank=min; a } { rank=max; a }");
    assert!(drawn.0["warnings"].to_string().contains("both the first level and the last"));
    let drawn = draw("a -> b; a -> c; { rank=source; a } { rank=same; a; b }");
    assert!(drawn.0["warnings"].to_string().contains("further nodes on the level"));
}

#[test]
fn a_link_may_have_no_say_or_a_least_length() {
    let drawn = draw("a -> b; a -> c; b -> c [constraint=false]");
    assert_eq!((drawn.y("b"), drawn.route("b", "c").len()), (drawn.y("c"), 2));
    let drawn = draw("a -> b -> c -> d; a -> e [minlen=3]");
    assert_eq!(drawn.y("e"), drawn.y("d"));
}

#[test]
fn invisible_links_order_levels_and_neighbours() {
    let drawn = draw("a -> b; a -> c; c -> b [style=invis]");
    assert!(drawn.y("c") < drawn.y("b"));
    let drawn = draw("a -> b; a -> c; a -> d; { rank=same; d -> b -> c [style=invis] }");
    assert!(drawn.x("d") < drawn.x("b") && drawn.x("b") < drawn.x("c"));
    assert_eq!(drawn.list("links").len(), 3);
}

#[test]
fn links_leave_a_record_in_the_order_of_its_cells() {
    let drawn = draw(r#"a [shape=record, label="<l> left|middle|<r> right"]; a:r -> b; a:l -> c"#);
    assert!(drawn.x("c") < drawn.x("b") && drawn.crossings() == 0);
    let [left, _, right, bottom] = edges(drawn.find("nodes", "a"));
    assert!(enters(
        &drawn.route("a", "c"),
        [left, bottom - 1.0, left + (right - left) / 3.0, bottom]
    ));
}

#[test]
fn an_order_that_is_asked_for_is_kept_though_it_costs_a_crossing() {
    let drawn = draw("ordering=out; r -> f; r -> g; f -> x; f -> y; g -> x; g -> z");
    assert!(
        drawn.x("f") < drawn.x("g") && drawn.x("x") < drawn.x("y") && drawn.x("x") < drawn.x("z")
    );
    assert_eq!(drawn.crossings(), 1);
    let drawn = draw("{ rank=same; a -> b -> c } p -> {a c}; q -> b; q -> d");
    assert!(drawn.x("a") < drawn.x("b") && drawn.x("b") < drawn.x("c"));
}

#[test]
fn a_note_stands_on_its_side_in_any_flow() {
    let source = "stateDiagram-v2\n a --> b\n note left of a : west\n note right of b : east\n";
    for flow in ["down", "right", "up"] {
        let drawn = draw_file("a.mmd", source, &["--flow", flow]).checked();
        let mut xs =
            Vec::from_iter(drawn.list("nodes").iter().map(|node| node["x"].as_f64().unwrap()));
        xs.sort_by(f64::total_cmp);
        assert!(xs[0] < drawn.x("a") && drawn.x("b") < xs[3], "{flow}");
    }
}

#[test]
fn the_spaces_that_a_file_asks_for_are_kept() {
    let spaces = |attributes: &str| {
        let drawn = draw(&format!("{attributes} a -> b; a -> c"));
        let [a, b, c] = ["a", "b", "c"].map(|id| edges(drawn.find("nodes", id)));
        [c[0] - b[2], b[1] - a[3]]
    };
    let (usual, wide, high) = (spaces(""), spaces("nodesep=2;"), spaces("ranksep=2;"));
    assert!(wide[0] > 4.0 * usual[0] && high[1] > 3.0 * usual[1], "{usual:?} {wide:?} {high:?}");
}

#[test]
fn a_link_to_a_cluster_comes_before_all_of_it() {
    let drawn = draw("compound=true; subgraph cluster_s { a -> b -> c } x -> c [lhead=cluster_s]");
    assert!(drawn.y("x") < edges(drawn.find("clusters", "cluster_s"))[1]);
}
