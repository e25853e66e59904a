//! What diagrams ask of the layout, as the engine is told it.

use super::{case, drawn};
use crate::export;
use uncross_base::geometry::Point;
use uncross_layout::{Graph, Spacing};
use uncross_model::{Flow, Ordered, Routing, Side};

/// Checks on the way that every export keeps the wishes.
#[track_caller]
fn graph(name: &str, text: &str) -> Graph {
    let read = case(name, text);
    assert_eq!(read.about.warnings, [""; 0]);
    let network = read.read_network();
    let places =
        (0..network.nodes.len() as i64).map(|at| Point { x: 50 * at, y: at * at }).collect();
    let drawing = drawn(network.clone(), places, || vec![Point { x: 7, y: 500 }]);
    let wishes = |graph: Graph| {
        let nodes = Vec::from_iter(graph.nodes.iter().map(|node| node.ordering));
        let edges = Vec::from_iter(graph.edges.iter().map(|edge| (edge.sides, edge.head_beside)));
        (graph.routing, graph.spacing, graph.has_lanes, nodes, edges)
    };
    for text in [export::dot, export::graphml, export::gexf].map(|export| export(&drawing)) {
        assert_eq!(
            wishes(case("again", &text).read_network().graph()),
            wishes(network.graph()),
            "{text}"
        );
    }
    network.graph()
}

#[test]
fn dot_gives_routing_spacing_and_orderings() {
    let plain = graph("t.dot", "digraph { a -> b }");
    assert_eq!((plain.routing, plain.spacing), (Routing::Spline, Spacing::default()));
    let text = r#"digraph { splines=ortho; nodesep=0.5; ranksep="2 equally"; node [fontsize=18]
        a [ordering=in]; { ordering=out; b }; c }"#;
    let asking = graph("t.dot", text);
    assert_eq!(asking.routing, Routing::Orthogonal);
    assert_eq!(asking.spacing, Spacing { nodes: Some(2.0), ranks: Some(8.0) });
    let orderings = |graph: Graph| Vec::from_iter(graph.nodes.iter().map(|node| node.ordering));
    assert_eq!(orderings(asking), [Some(Ordered::In), Some(Ordered::Out), None]);
    let whole = graph("t.dot", "digraph { a [ordering=in]; b; ordering=out }");
    assert_eq!(orderings(whole), [Some(Ordered::Out); 2]);
}

#[test]
fn compass_points_are_sides() {
    use Side::*;
    let links = r#"a [shape=record, label="<n> x | <p> y"]; a:n -> b:ne; a:p:w -> c:sw
        a -> d [tailport="p:e", headport=s]; d:e -> e:c [dir=back]"#;
    for (rankdir, ne, sw) in [("TB", North, South), ("LR", East, West)] {
        let edges = graph("t.dot", &format!("digraph {{ rankdir={rankdir}; {links} }}")).edges;
        let expected = [
            [None, Some(ne)],
            [Some(West), Some(sw)],
            [Some(East), Some(South)],
            [None, Some(East)],
        ];
        assert_eq!(Vec::from_iter(edges.iter().map(|edge| edge.sides)), expected);
    }
}

#[test]
fn mermaid_gives_spacing_lanes_and_the_sides_of_notes() {
    let text = "---\nconfig:\n  flowchart:\n    nodeSpacing: 32\n  state: {rankSpacing: 1}\n---
        %%{init: {'flowchart':{'rankSpacing':80}}}%%\nflowchart\na --> b";
    let chart = graph("t.mmd", text);
    assert_eq!((chart.routing, chart.has_lanes), (Routing::Orthogonal, false));
    assert_eq!(chart.spacing, Spacing { nodes: Some(2.0), ranks: Some(5.0) });

    let lanes = graph("t", "swimlane-beta LR\nb --> a\nsubgraph Z\na\nend\nsubgraph Y\nb\nend");
    assert!(lanes.has_lanes);
    assert_eq!(Vec::from_iter(lanes.clusters.iter().map(|lane| &lane.id)), ["Z", "Y"]);

    let states = graph("t.mmd", "stateDiagram\nnote left of a : one\nnote right of a : two");
    let sides = Vec::from_iter(states.edges.iter().map(|edge| edge.head_beside));
    assert_eq!(sides, [Some(Side::West), Some(Side::East)]);
}

#[test]
fn a_subgraph_keeps_its_direction_unless_a_link_passes_its_frame() {
    let flows = |text| Vec::from_iter(graph("t.mmd", text).clusters.iter().map(|it| it.flow));
    let chart =
        "flowchart\nsubgraph A\ndirection LR\na\nend\nsubgraph B\ndirection RL\nb\nend\nA --> b";
    assert_eq!(flows(chart), [Some(Flow::Right), None]);
    let states = "stateDiagram\ndirection LR\nstate A {\na\n}\nstate B {\nb\n}\nA --> b";
    assert_eq!(flows(states), [Some(Flow::Down), None]);
}
