//! Pairs the nodes, edges and clusters of a problem with those of an earlier drawing.
//!
//! Nodes and clusters pair by id, and so does a node that stands for a whole cluster. The edges
//! between two ends pair in their order.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use uncross_base::geometry::{Bounds, Vector};

use crate::multigraph::Multigraph;
use crate::problem::Problem;
use crate::{Drawing, Edge, End, Flow, Geometry, Graph, Layout, parts};

/// Coordinates are in the earlier drawing's units.
pub(crate) struct Earlier {
    pub drawing: Arc<Drawing>,
    /// For each node of the problem. `None` for a new one.
    pub places: Vec<Option<Vector>>,
    /// For each link of the multigraph, from its `from` to its `to`. Empty for a new one.
    pub routes: Vec<Vec<Vector>>,
    /// For each link, half of the crossings that it had.
    pub crossings: Vec<f64>,
    /// For each cluster.
    pub frames: Vec<Option<Bounds>>,
    /// Whether fewer crossings matter more than keeping every node in its place.
    pub keeps_count: bool,
    /// Whether it has all of the problem's nodes, and as many nodes and edges.
    pub is_of_same_size: bool,
    /// The way that it ran, if it was layered.
    pub flow: Option<Flow>,
    /// For each node of the graph, what it was in the earlier one.
    nodes: Vec<Option<End>>,
}

impl Earlier {
    /// `None` if they have no node in common, or none of some group.
    pub fn new(problem: &Problem, drawing: Arc<Drawing>) -> Option<Self> {
        let (graph, Drawing { graph: old, geometry }) = (&problem.graph, &*drawing);
        let old_nodes: HashMap<&str, usize> = old.nodes.iter().map(|it| &*it.id).zip(0..).collect();
        let old_clusters: HashMap<&str, usize> =
            old.clusters.iter().map(|it| &*it.id).zip(0..).collect();
        let node = |id: &str| {
            old_nodes
                .get(id)
                .copied()
                .map(End::Node)
                .or(old_clusters.get(id).copied().map(End::Cluster))
        };
        let mut nodes: Vec<_> = graph.nodes.iter().map(|it| node(&it.id)).collect();
        if graph.has_groups() && problem.options.layout != Layout::Fixed {
            keep_within_groups(graph, old, &mut nodes)?;
        }
        nodes.iter().flatten().next()?;
        let clusters: Vec<_> =
            graph.clusters.iter().map(|it| old_clusters.get(&*it.id).copied()).collect();
        let old_end = |end: End| match end {
            End::Node(node) => nodes[node],
            End::Cluster(cluster) => clusters[cluster].map(End::Cluster),
        };
        let marks =
            problem.added.iter().map(|it| it.is_mark.then_some(End::Cluster(it.stands_for)));
        let ends = (0..nodes.len()).map(|node| Some(End::Node(node))).chain(marks);
        let places = ends.map(|end| geometry.centre(old_end(end?)?)).collect();

        let pair = |[a, b]: [End; 2]| [a.min(b), a.max(b)];
        let mut unused = HashMap::<_, VecDeque<usize>>::new();
        for (index, edge) in old.edges.iter().enumerate().filter(|(_, edge)| edge.is_visible) {
            unused.entry(pair(edge.ends)).or_default().push_back(index);
        }
        let mut counts = vec![0.0; old.edges.len()];
        geometry.crossings.iter().flat_map(|it| it.edges).for_each(|edge| counts[edge] += 0.5);
        let mut paired = |edge: &Edge| {
            let ends = [old_end(edge.ends[0])?, old_end(edge.ends[1])?];
            // A route is of no use without a place for each of its ends.
            ends.into_iter().try_for_each(|end| geometry.centre(end).map(drop))?;
            let index = unused.get_mut(&pair(ends))?.pop_front()?;
            let mut route = Vec::from_iter(geometry.routes[index].iter().map(|&at| at.into()));
            if old.edges[index].ends != ends {
                route.reverse();
            }
            Some((route, counts[index]))
        };
        let edges = problem.multigraph.links.iter().map(|link| &graph.edges[link.edge]);
        let (routes, crossings) = edges.map(|edge| paired(edge).unwrap_or_default()).unzip();
        let frames = clusters.iter().map(|&it| Some(geometry.cluster(it?).frame?.into())).collect();
        let is_of_same_size = (old.nodes.len(), old.edges.len())
            == (graph.nodes.len(), graph.edges.len())
            && nodes.iter().all(Option::is_some);
        let flow = geometry.flow;
        Some(Self {
            drawing,
            places,
            routes,
            crossings,
            frames,
            keeps_count: false,
            is_of_same_size,
            flow,
            nodes,
        })
    }

    pub fn geometry(&self) -> &Geometry {
        &self.drawing.geometry
    }

    /// Its font size, if it was made by this layout. Another layout's spacing is no guide.
    pub fn font_size_if(&self, layout: Layout) -> Option<f64> {
        self.geometry().font_size.filter(|_| self.geometry().layout == Some(layout))
    }

    /// Pairs of nodes that join up what was connected, though what joined it may be gone.
    pub fn ties(&self) -> Vec<[usize; 2]> {
        let old = &self.drawing.graph;
        let edges = old.edges.iter().filter(|edge| edge.is_visible).filter_map(Edge::nodes);
        let homes =
            parts::homes(&parts::split(&Multigraph::new(old.nodes.len(), edges.enumerate()), &[]));
        let mut firsts = HashMap::new();
        let known =
            self.nodes.iter().enumerate().filter_map(|(node, &old)| Some((node, old?.node()?)));
        known.map(|(node, old)| [*firsts.entry(homes[old]).or_insert(node), node]).collect()
    }
}

/// A node that has changed its group counts as new. `None` if that leaves a group with no known
/// node.
fn keep_within_groups(graph: &Graph, old: &Graph, nodes: &mut [Option<End>]) -> Option<()> {
    let mut known = HashSet::new();
    for (node, earlier) in graph.nodes.iter().zip(nodes) {
        *earlier =
            earlier.filter(|it| it.node().is_some_and(|it| old.nodes[it].group == node.group));
        known.extend(earlier.and(Some(&node.group)));
    }
    graph.nodes.iter().all(|node| known.contains(&node.group)).then_some(())
}
