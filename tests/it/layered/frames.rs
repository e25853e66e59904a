//! Frames as boxes of their own, lanes, and parts that no link joins.

use super::faults::enters;
use super::{chart, draw, draw_file};

#[test]
fn a_frame_that_no_link_passes_has_its_own_direction() {
    let source = "TD\n top --> s\n subgraph s\n direction RL\n a --> b --> c\n end\n s --> bottom";
    let drawn = chart(source);
    assert!(
        drawn.x("c") < drawn.x("b") && drawn.x("b") < drawn.x("a") && drawn.y("a") == drawn.y("c")
    );
    let [left, top, right, bottom] = drawn.frame("s");
    assert!(drawn.y("top") < top && bottom < drawn.y("bottom"));
    assert!((drawn.x("top") - left.midpoint(right)).abs() < 2.0);
    let drawn = chart(&source.replace("RL", "BT"));
    assert!(drawn.y("c") < drawn.y("b") && drawn.y("b") < drawn.y("a"));
}

#[test]
fn unlinked_frames_keep_the_order_of_the_file() {
    let drawn = chart(
        "TD\n subgraph z\n a\n end\n subgraph y\n b --> c --> d\n end\n subgraph x\n e --> f\n end",
    );
    let [z, y, x] = ["z", "y", "x"].map(|id| drawn.frame(id));
    assert!(z[2] < y[0] && y[2] < x[0] && z[1] == y[1] && y[1] == x[1]);
}

#[test]
fn unlinked_members_form_a_block() {
    let members: String = (10..34).map(|number| format!("member{number};")).collect();
    let drawn = draw(&format!("a -> b; subgraph cluster_s {{ b; {members} }}"));
    let [left, top, right, bottom] = drawn.frame("cluster_s");
    assert!((0.5..3.0).contains(&((right - left) / (bottom - top))));
    assert!(drawn.x("member10") < drawn.x("member11") && drawn.y("member10") < drawn.y("member33"));
}

#[test]
fn a_frame_lies_below_the_frame_that_feeds_it() {
    let drawn = chart(
        "TD\n subgraph one\n a --> b\n c\n end\n subgraph two\n d --> e\n f\n end\n b --> d\n c --> f",
    );
    assert!(drawn.frame("one")[3] < drawn.frame("two")[1]);
}

#[test]
fn a_link_goes_round_a_foreign_frame() {
    let drawn = draw(
        "subgraph cluster_s { b; d } a -> b -> z; c -> d -> y; a -> m; c -> m; m -> n [minlen=3]; z -> n; y -> n",
    );
    for (from, to) in [("a", "m"), ("c", "m"), ("m", "n")] {
        assert!(!enters(&drawn.route(from, to), drawn.frame("cluster_s")));
    }
}

#[test]
fn lanes_touch_in_the_order_of_the_file_and_are_equally_long() {
    let source = "swimlane-beta TB\n subgraph z\n a\n end\n subgraph y\n c\n end\n subgraph x\n b\n d\n end\n a --> b -->|text| c --> d\n";
    let drawn = draw_file("a.mmd", source, &[]).checked();
    let [z, y, x] = ["z", "y", "x"].map(|id| drawn.frame(id));
    assert_eq!([z[2], y[2]], [y[0], x[0]]);
    assert!([y, x].iter().all(|lane| (lane[1], lane[3]) == (z[1], z[3])));
}

#[test]
fn a_link_to_a_frame_runs_with_the_flow_though_its_first_member_has_no_links() {
    let drawn = chart("TD\n subgraph s\n loose\n a --> b\n end\n top --> s\n b --> bottom");
    assert!(drawn.y("top") < drawn.frame("s")[1] && drawn.y("b") < drawn.y("bottom"));
}

#[test]
fn links_that_meet_a_frame_where_an_inner_one_does_keep_apart() {
    let drawn = chart("TD\n subgraph s\n a\n end\n a --> s\n s --> below\n s -->|again| below");
    let links = drawn.list("links").iter().filter(|link| link["to"] == "below");
    let starts = Vec::from_iter(links.map(|link| link["points"][0][0].as_f64().unwrap()));
    assert!((starts[0] - starts[1]).abs() > 0.3 * drawn.0["label_size"].as_f64().unwrap());
}
