//! Right angles, and where links meet cells and compass points.

use super::faults::enters;
use super::{Drawn, chart, draw, draw_file, edges, points};

/// How far a route turns in all, in right angles, without the pieces that its nodes hide.
fn bends(route: &[[f64; 2]]) -> f64 {
    let angles =
        route[1..route.len() - 1].array_windows().map(|[a, b]| (b[1] - a[1]).atan2(b[0] - a[0]));
    let turns = Vec::from_iter(angles);
    let turn = |[a, b]: &[f64; 2]| (b - a).sin().abs().atan2((b - a).cos());
    (turns.array_windows().map(turn).sum::<f64>() / std::f64::consts::FRAC_PI_2).round()
}

/// The side of a node by which a route leaves it, as an index into its edges, and the place along
/// that side.
fn exit(drawn: &Drawn, node: &str, route: &[[f64; 2]]) -> (usize, f64) {
    let [left, top, right, bottom] = edges(drawn.find("nodes", node));
    let beyond =
        |[x, y]: [f64; 2]| [x < left, y < top, x > right, y > bottom].iter().position(|&is| is);
    route.iter().find_map(|&at| beyond(at).map(|side| (side, at[1 - side % 2]))).unwrap()
}

#[test]
fn the_routing_is_the_files_unless_the_option_says_otherwise() {
    let routing = |name, source, options| draw_file(name, source, options).0["routing"].clone();
    assert_eq!(routing("a.mmd", "flowchart TD\n a --> b", &[]), "orthogonal");
    assert_eq!(routing("a.mmd", "flowchart TD\n a --> b", &["--routing", "spline"]), "spline");
    assert_eq!(routing("a.gv", "digraph { a -> b }", &[]), "spline");
    assert_eq!(routing("a.gv", "digraph { splines=ortho; a -> b }", &[]), "orthogonal");
}

#[test]
fn a_diamond_is_left_at_its_corners_with_few_bends() {
    let drawn = chart("TD\n ask{Ready?} -->|yes| go --> done\n ask -->|no| wait");
    let [yes, no] = ["go", "wait"].map(|to| drawn.route("ask", to));
    assert_eq!((exit(&drawn, "ask", &yes), bends(&yes)), ((3, drawn.x("ask")), 0.0));
    assert_eq!((exit(&drawn, "ask", &no), bends(&no)), ((2, drawn.y("ask")), 1.0));
}

#[test]
fn a_link_leaves_by_its_compass_point() {
    for (point, side) in [("w", 0), ("n", 1), ("e", 2), ("s", 3)] {
        let drawn = draw(&format!("a:{point} -> b; a -> c"));
        assert_eq!(exit(&drawn, "a", &drawn.route("a", "b")).0, side, "{point}");
    }
}

#[test]
fn a_key_leaves_its_row_at_the_side_and_a_key_to_its_own_table_is_a_loop_beside_it() {
    let table = |id| {
        format!(r#"{id} [shape=record, label="{{{id}|<id> id|<other> other|<own> own|last}}"];"#)
    };
    let drawn = draw(&format!("{} {} a:other -> b:id; b:own -> b:id", table("a"), table("b")));
    let [_, top, _, bottom] = edges(drawn.find("nodes", "a"));
    let (side, y) = exit(&drawn, "a", &drawn.route("a", "b"));
    assert!(side % 2 == 0 && (0.4..0.6).contains(&((y - top) / (bottom - top))));
    let (route, [left, top, right, bottom]) =
        (points(&drawn.list("loops")[0]["points"]), edges(drawn.find("nodes", "b")));
    assert!(!enters(&route[1..route.len() - 1], [left + 10.0, top, right - 10.0, bottom]));
    assert!(route.iter().all(|at| (top..bottom).contains(&at[1])));
}
