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
    let rest = empty_piece(graph, flow, graph.spacing, graph.has_lanes);
    let pieces = blocks.iter().map(|block| block.empty_piece(graph, flow)).chain([rest]).collect();
    let mut cut = Cut { graph, pieces, clusters: Vec::new(), nodes: Vec::new() };
    let first_block = of_nodes.iter().filter(|block| block.is_none()).count();
    cut.copy_clusters(&blocks, &of_clusters, first_block);
    cut.copy_nodes(&blocks, &of_nodes)?;
    cut.copy_edges_and_labels();
    cut.copy_rank_sets();
    Some((blocks, cut.pieces))
}

fn empty_piece(whole: &Graph, flow: Flow, spacing: Spacing, has_lanes: bool) -> Piece {
    let Graph { form, routing, corner_radius, prefers_forward, .. } = *whole;
    let graph = Graph {
        form,
        flow: Some(flow),
        routing,
        corner_radius,
        spacing,
        has_lanes,
        prefers_forward,
        ..Graph::default()
    };
    Piece { graph, indices: Indices::default() }
}

impl Block {
    /// With the flow and the spacing that hold within it.
    fn empty_piece(&self, graph: &Graph, flow: Flow) -> Piece {
        let own = graph.clusters[self.cluster].flow.filter(|_| self.is_frame);
        let around =
            [self.cluster].into_iter().chain(graph.clusters_around(End::Cluster(self.cluster)));
        let spacings = around.map(|it| graph.clusters[it].spacing).chain([graph.spacing]);
        let spacing = spacings.reduce(|own, outer| Spacing {
            nodes: own.nodes.or(outer.nodes),
            ranks: own.ranks.or(outer.ranks),
        });
        let flow = own.and_then(|own| turned(graph, flow, own)).unwrap_or(flow);
        empty_piece(graph, flow, spacing.unwrap_or_default(), false)
    }
}

/// A cluster's `own` flow is relative to the file's, so that it turns with that of the `drawing`.
fn turned(graph: &Graph, drawing: Flow, own: Flow) -> Option<Flow> {
    let way = |flow: Flow| to_page(flow, xy(0.0, 1.0));
    let heading = to_page(drawing, from_page(graph.flow.unwrap_or_default(), way(own)));
    [Flow::Down, Flow::Right, Flow::Up, Flow::Left].into_iter().find(|&it| way(it) == heading)
}

/// A graph while it is copied into its pieces, of which the rest is the last.
struct Cut<'a> {
    graph: &'a Graph,
    pieces: Vec<Piece>,
    /// For each that is copied, its piece and what it is there.
    clusters: Vec<(usize, End)>,
    nodes: Vec<(usize, usize)>,
}

impl Cut<'_> {
    /// What a cluster of the whole is in one piece, if it lies there.
    fn inside(&self, cluster: Option<usize>, piece: usize) -> Option<usize> {
        let (home, end) = self.clusters[cluster?];
        end.cluster().filter(|_| home == piece)
    }

    /// A cluster that is a block becomes a node of the rest. Those are numbered from `first_block`.
    fn copy_clusters(&mut self, blocks: &[Block], homes: &Homes, first_block: usize) {
        let rest = blocks.len();
        let drawing = self.pieces[rest].graph.flow.unwrap_or_default();
        for (index, cluster) in self.graph.clusters.iter().enumerate() {
            let home = homes[index].unwrap_or(rest);
            if blocks.get(home).is_some_and(|block| block.cluster == index) {
                self.clusters.push((rest, End::Node(first_block + home)));
                continue;
            }
            let parent = self.inside(cluster.parent, home);
            let flow = cluster.flow.and_then(|own| turned(self.graph, drawing, own));
            let Piece { graph, indices } = &mut self.pieces[home];
            self.clusters.push((home, End::Cluster(graph.clusters.len())));
            graph.clusters.push(Cluster { parent, flow, ..cluster.clone() });
            indices.clusters.push(index);
        }
    }

    /// Then adds the node that stands for each block. `None` if one is empty.
    fn copy_nodes(&mut self, blocks: &[Block], homes: &Homes) -> Option<()> {
        let rest = blocks.len();
        for (index, node) in self.graph.nodes.iter().enumerate() {
            let home = homes[index].unwrap_or(rest);
            let cluster = self.inside(node.cluster, home);
            let Piece { graph, indices } = &mut self.pieces[home];
            self.nodes.push((home, graph.nodes.len()));
            graph.nodes.push(Node { cluster, ..node.clone() });
            indices.nodes.push(index);
        }
        for (index, block) in blocks.iter().enumerate() {
            let own = &self.graph.clusters[block.cluster];
            let first = self.pieces[index].graph.nodes.iter().min_by_key(|node| node.order)?;
            let (id, around) = if block.is_frame {
                (&own.id, own.parent)
            } else {
                (&first.id, Some(block.cluster))
            };
            let cluster = self.inside(around, rest);
            let node = Node { id: id.clone(), order: first.order, cluster, ..Node::default() };
            self.pieces[rest].graph.nodes.push(node);
        }
        Some(())
    }

    fn copy_edges_and_labels(&mut self) {
        let Self { graph: whole, pieces, clusters, nodes } = self;
        let mut edges = Vec::new();
        for (index, edge) in whole.edges.iter().enumerate() {
            let [(home, tail), (_, head)] = edge.ends.map(|end| match end {
                End::Node(node) => (nodes[node].0, End::Node(nodes[node].1)),
                End::Cluster(cluster) => clusters[cluster],
            });
            let ports = [0, 1].map(|end| edge.ends[end].node().and(edge.ports[end]));
            let sides = [0, 1].map(|end| edge.ends[end].node().and(edge.sides[end]));
            let Piece { graph, indices } = &mut pieces[home];
            edges.push((home, graph.edges.len()));
            graph.edges.push(Edge { ends: [tail, head], ports, sides, ..edge.clone() });
            indices.edges.push(index);
        }
        for (index, &Label { owner, size }) in whole.labels.iter().enumerate() {
            let (home, owner) = match owner {
                Owner::Node(node) => (nodes[node].0, Owner::Node(nodes[node].1)),
                Owner::Edge(edge, position) => {
                    (edges[edge].0, Owner::Edge(edges[edge].1, position))
                }
            };
            pieces[home].graph.labels.push(Label { owner, size });
            pieces[home].indices.labels.push(index);
        }
    }

    fn copy_rank_sets(&mut self) {
        for set in self.graph.ranks.iter().filter(|set| !set.nodes.is_empty()) {
            let (home, _) = self.nodes[set.nodes[0]];
            let nodes = set.nodes.iter().map(|&node| self.nodes[node].1).collect();
            self.pieces[home].graph.ranks.push(RankSet { rank: set.rank, nodes });
        }
    }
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
