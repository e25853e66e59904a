//! What any layered drawing must keep to, on random diagrams that use everything at once.

use uncross_base::random::Random;

use crate::tests::{fast, random_diagram};
use crate::*;

const FLOWS: [Flow; 4] = [Flow::Down, Flow::Right, Flow::Up, Flow::Left];
const SIDES: [Side; 4] = [Side::North, Side::East, Side::South, Side::West];

fn demanding_diagram(random: &mut Random) -> Graph {
    let mut graph = random_diagram(random);
    let count = graph.nodes.len();
    graph.has_lanes = random.below(8) == 0;
    graph.corner_radius = [0.0, 0.45][random.below(2)];
    graph
        .clusters
        .iter_mut()
        .for_each(|cluster| cluster.flow = FLOWS.get(random.below(8)).copied());
    let has_ports = random.below(2) == 0;
    for (index, edge) in graph.edges.iter_mut().enumerate() {
        for end in (0..2).filter(|&end| edge.ends[end].node().is_some()) {
            edge.ports[end] = edge.ports[end].filter(|_| has_ports);
            edge.sides[end] = SIDES.get(random.below(30)).copied().filter(|_| has_ports);
        }
        edge.is_constraint = random.below(12) > 0;
        let owner = Owner::Edge(index, [Position::Tail, Position::Head][random.below(2)]);
        graph.labels.extend((random.below(10) == 0).then_some(Label { owner, size: xy(1.5, 1.2) }));
    }
    if !has_ports {
        for node in &mut graph.nodes {
            node.size = xy(1.0 + random.below(8) as f64, 1.5 + random.below(3) as f64);
            node.outline =
                [Outline::Box, Outline::Box, Outline::Round, Outline::Diamond][random.below(4)];
        }
    }
    let same =
        RankSet { rank: Rank::Same, nodes: Vec::from_iter((0..3).map(|_| random.below(count))) };
    graph.ranks.extend((random.below(4) == 0).then_some(same));
    graph
}

/// What is wrong with it, if anything.
fn fault(graph: &Graph, geometry: &Geometry) -> Option<String> {
    let unit = geometry.font_size?;
    let routes = Vec::from_iter(
        geometry
            .routes
            .iter()
            .map(|route| Vec::from_iter(route.iter().map(|&at| Vector::from(at)))),
    );
    let shrunk = |area: &Area| Bounds::from(*area).grown(-0.08 * unit);
    for (index, (edge, route)) in graph.edges.iter().zip(&routes).enumerate() {
        let mut foreign = geometry
            .node_boxes
            .iter()
            .enumerate()
            .filter(|it| !edge.ends.contains(&End::Node(it.0)));
        if let Some((node, _)) = foreign.find(|it| shrunk(it.1).is_entered_by(route)) {
            return Some(format!("edge {index} runs through node {node}"));
        }
        let hidden = edge.ends.map(|end| {
            usize::from(
                end.node().is_some() || geometry.cluster(end.cluster().unwrap()).mark.is_some(),
            )
        });
        let mut seen = route[hidden[0]..route.len() - hidden[1]].array_windows();
        if geometry.routing == Routing::Orthogonal
            && graph.corner_radius == 0.0
            && seen.any(|[a, b]| (a.x - b.x).abs().min((a.y - b.y).abs()) > 0.015 * unit)
        {
            return Some(format!("edge {index} is slanted"));
        }
    }
    for (index, (label, area)) in graph.labels.iter().zip(&geometry.label_boxes).enumerate() {
        let Owner::Edge(edge, _) = label.owner else { continue };
        if !Bounds::from(*area).grown(1.5 * unit).is_entered_by(&routes[edge])
            && !graph.edges[edge].is_loop()
        {
            return Some(format!("label {index} is away from its edge"));
        }
        // The label of an edge that ends at a frame has no room of its own at the frame's side.
        let has_room = |label: &Label| matches!(label.owner, Owner::Edge(edge, _) if graph.edges[edge].nodes().is_some());
        let earlier = geometry.label_boxes[..index]
            .iter()
            .zip(&graph.labels)
            .filter(|it| has_room(it.1))
            .map(|it| it.0);
        if has_room(label)
            && geometry
                .node_boxes
                .iter()
                .chain(earlier)
                .any(|other| shrunk(area).overlaps(shrunk(other)))
        {
            return Some(format!("label {index} overlaps a box"));
        }
    }
    for (cluster, frame) in
        geometry.clusters.iter().enumerate().filter_map(|(index, it)| Some((index, it.frame?)))
    {
        for (node, area) in geometry.node_boxes.iter().enumerate() {
            let is_member = graph.clusters_around(End::Node(node)).any(|it| it == cluster);
            let (frame, area) = (Bounds::from(frame), shrunk(area));
            if if is_member {
                !area.corners().iter().all(|&at| frame.contains(at))
            } else {
                frame.overlaps(area)
            } {
                return Some(format!("node {node} is on the wrong side of frame {cluster}"));
            }
        }
    }
    (!finish::suits(graph, geometry)).then(|| "an edge misses its port".to_owned())
}

#[test]
fn any_diagram_is_drawn_soundly_with_either_routing() {
    let mut faults = Vec::new();
    for seed in 0..500 {
        let mut random = Random::new(seed, 2);
        let graph = demanding_diagram(&mut random);
        let options = Options {
            flow: Some(FLOWS[random.below(4)]),
            routing: Some([Routing::Spline, Routing::Orthogonal][random.below(2)]),
            page: (random.below(6) == 0)
                .then(|| xy(10.0 + random.below(60) as f64, 10.0 + random.below(60) as f64)),
            ..Options::default()
        };
        let geometry =
            search(graph.clone(), &options, &fast()).and_then(|it| it.finish(&mut Vec::new()));
        let fault = geometry
            .map_or_else(|error| Some(error.to_string()), |geometry| fault(&graph, &geometry));
        faults.extend(
            fault.map(|fault| {
                format!("seed {seed} {:?} {:?}: {fault}", options.routing, options.page)
            }),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
