//! Cuts a graph into its blocks and the rest, in which each block is one node.

use uncross_base::geometry::xy;

use super::super::diagram::{from_page, to_page};
use crate::{Cluster, Edge, End, Flow, Graph, Label, Node, Owner, Rank, RankSet, Spacing};

/// Fewer members without edges than this stand among the others.
const FEWEST_LOOSE: usize = 4;

/// A graph, with the index that each thing of it has in the whole.
#[derive(Default)]
pub(super) struct Piece {
    pub graph: Graph,
    pub indices: Indices,
}

#[derive(Clone, Default)]
pub(super) struct Indices {
    /// The rest has one more node for each block, after these.
    pub nodes: Vec<usize>,
    pub edges: Vec<usize>,
    pub clusters: Vec<usize>,
    pub labels: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub cluster: usize,
    /// Whether it is all of the cluster, with the frame. Otherwise it is the members without edges.
    pub is_frame: bool,
}

/// The blocks, and a piece for each of them and lastly for the rest. `flow` is that of the drawing.
pub(super) fn split(graph: &Graph, flow: Flow) -> Option<(Vec<Block>, Vec<Piece>)> {
    let (blocks, of_clusters, of_nodes) = find(graph).filter(|found| !found.0.is_empty())?;
    let rest = blocks.len();
    // A cluster's direction is relative to the file's, so that it turns with the whole.
    let turned = |own: Flow| {
        let way = |flow: Flow| to_page(flow, xy(0.0, 1.0));
        let heading = to_page(flow, from_page(graph.flow.unwrap_or_default(), way(own)));
        [Flow::Down, Flow::Right, Flow::Up, Flow::Left].into_iter().find(|&it| way(it) == heading)
    };
    let empty = |flow: Flow, spacing: Spacing, has_lanes: bool| {
        let (form, routing, corner_radius) = (graph.form, graph.routing, graph.corner_radius);
        let graph = Graph {
            form,
            flow: Some(flow),
            routing,
            corner_radius,
            spacing,
            has_lanes,
            prefers_forward: graph.prefers_forward,
            ..Graph::default()
        };
        Piece { graph, indices: Indices::default() }
    };
    let piece = |block: &Block| {
        let own = graph.clusters[block.cluster].flow.filter(|_| block.is_frame);
        let around =
            [block.cluster].into_iter().chain(graph.clusters_around(End::Cluster(block.cluster)));
        let spacings = around.map(|it| graph.clusters[it].spacing).chain([graph.spacing]);
        let spacing = spacings.reduce(|own, outer| Spacing {
            nodes: own.nodes.or(outer.nodes),
            ranks: own.ranks.or(outer.ranks),
        });
        empty(own.and_then(turned).unwrap_or(flow), spacing.unwrap_or_default(), false)
    };
    let mut pieces = Vec::from_iter(blocks.iter().map(piece).chain([empty(
        flow,
        graph.spacing,
        graph.has_lanes,
    )]));

    // For each thing, its piece and what it is there.
    let mut clusters: Vec<(usize, End)> = Vec::new();
    let inside = |clusters: &[(usize, End)], cluster: Option<usize>, piece: usize| {
        cluster.map(|it| clusters[it]).filter(|it| it.0 == piece).and_then(|it| it.1.cluster())
    };
    let first_block = of_nodes.iter().filter(|block| block.is_none()).count();
    for (index, cluster) in graph.clusters.iter().enumerate() {
        let piece = of_clusters[index].unwrap_or(rest);
        if blocks.get(piece).is_some_and(|block| block.cluster == index) {
            clusters.push((rest, End::Node(first_block + piece)));
            continue;
        }
        let (parent, flow) =
            (inside(&clusters, cluster.parent, piece), cluster.flow.and_then(turned));
        clusters.push((piece, End::Cluster(pieces[piece].graph.clusters.len())));
        pieces[piece].graph.clusters.push(Cluster { parent, flow, ..cluster.clone() });
        pieces[piece].indices.clusters.push(index);
    }
    let mut nodes = Vec::new();
    for (index, node) in graph.nodes.iter().enumerate() {
        let piece = of_nodes[index].unwrap_or(rest);
        nodes.push((piece, pieces[piece].graph.nodes.len()));
        pieces[piece]
            .graph
            .nodes
            .push(Node { cluster: inside(&clusters, node.cluster, piece), ..node.clone() });
        pieces[piece].indices.nodes.push(index);
    }
    for (index, block) in blocks.iter().enumerate() {
        let (cluster, first) = (
            &graph.clusters[block.cluster],
            pieces[index].graph.nodes.iter().min_by_key(|node| node.order)?,
        );
        let (id, around) = if block.is_frame {
            (&cluster.id, cluster.parent)
        } else {
            (&first.id, Some(block.cluster))
        };
        let node = Node {
            id: id.clone(),
            order: first.order,
            cluster: inside(&clusters, around, rest),
            ..Node::default()
        };
        pieces[rest].graph.nodes.push(node);
    }
    let mut edges = Vec::new();
    for (index, edge) in graph.edges.iter().enumerate() {
        let ends = edge.ends.map(|end| match end {
            End::Node(node) => (nodes[node].0, End::Node(nodes[node].1)),
            End::Cluster(cluster) => clusters[cluster],
        });
        let piece = &mut pieces[ends[0].0];
        edges.push((ends[0].0, piece.graph.edges.len()));
        let (ports, sides) = (
            [0, 1].map(|end| edge.ends[end].node().and(edge.ports[end])),
            [0, 1].map(|end| edge.ends[end].node().and(edge.sides[end])),
        );
        piece.graph.edges.push(Edge { ends: ends.map(|end| end.1), ports, sides, ..edge.clone() });
        piece.indices.edges.push(index);
    }
    for (index, &Label { owner, size }) in graph.labels.iter().enumerate() {
        let (piece, owner) = match owner {
            Owner::Node(node) => (nodes[node].0, Owner::Node(nodes[node].1)),
            Owner::Edge(edge, position) => (edges[edge].0, Owner::Edge(edges[edge].1, position)),
        };
        pieces[piece].graph.labels.push(Label { owner, size });
        pieces[piece].indices.labels.push(index);
    }
    for set in graph.ranks.iter().filter(|set| !set.nodes.is_empty()) {
        let own = set.nodes.iter().map(|&node| nodes[node].1).collect();
        pieces[nodes[set.nodes[0]].0].graph.ranks.push(RankSet { rank: set.rank, nodes: own });
    }
    Some((blocks, pieces))
}

/// For each cluster or node, the block that it is or lies in.
type Homes = Vec<Option<usize>>;

/// The outermost blocks, and the homes of the clusters and of the nodes.
fn find(graph: &Graph) -> Option<(Vec<Block>, Homes, Homes)> {
    graph.clusters.first()?;
    let (mut is_closed, mut is_loose) =
        (vec![false; graph.clusters.len()], vec![true; graph.nodes.len()]);
    for node in 0..graph.nodes.len() {
        for cluster in graph.clusters_around(End::Node(node)) {
            if std::mem::replace(&mut is_closed[cluster], true) {
                break;
            }
        }
    }
    // The first and the last rank are those of the whole drawing.
    for &node in graph.ranks.iter().filter(|set| set.rank != Rank::Same).flat_map(|set| &set.nodes)
    {
        graph.clusters_around(End::Node(node)).for_each(|cluster| is_closed[cluster] = false);
    }
    let sets = graph
        .ranks
        .iter()
        .flat_map(|set| set.nodes.iter().map(|&node| [set.nodes[0], node].map(End::Node)));
    for ends in graph.edges.iter().map(|edge| edge.ends).chain(sets) {
        ends.iter().filter_map(|end| end.node()).for_each(|node| is_loose[node] = false);
        let [mut a, mut b] = ends.map(|end| graph.clusters_around(end).next());
        while let Some(inner) = a.max(b).filter(|_| a != b) {
            is_closed[inner] = false;
            (a, b) = (a.min(b), graph.clusters[inner].parent);
        }
    }
    let mut loose_counts = vec![0; graph.clusters.len()];
    let loose = graph.nodes.iter().zip(&is_loose).filter(|it| *it.1);
    loose.filter_map(|it| it.0.cluster).for_each(|cluster| loose_counts[cluster] += 1);

    let (mut blocks, mut homes, mut loose_homes) = (Vec::new(), Homes::new(), Homes::new());
    for (index, cluster) in graph.clusters.iter().enumerate() {
        let mut add = |is_frame: bool| {
            blocks.push(Block { cluster: index, is_frame });
            blocks.len() - 1
        };
        let is_frame = is_closed[index] && !(graph.has_lanes && cluster.parent.is_none());
        homes.push(
            cluster.parent.and_then(|parent| homes[parent]).or_else(|| is_frame.then(|| add(true))),
        );
        loose_homes.push(
            homes[index].or_else(|| (loose_counts[index] >= FEWEST_LOOSE).then(|| add(false))),
        );
    }
    let home = |(node, is_loose): (&Node, bool)| {
        if is_loose { loose_homes[node.cluster?] } else { homes[node.cluster?] }
    };
    let of_nodes = graph.nodes.iter().zip(is_loose).map(home).collect();
    Some((blocks, homes, of_nodes))
}
