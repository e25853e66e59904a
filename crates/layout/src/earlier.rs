//! Pairs the nodes, edges and clusters of a problem with those of an earlier drawing.
//!
//! Nodes and clusters pair by id. The edges between two ends pair in their order.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use uncross_base::geometry::{Bounds, Vector};

use crate::multigraph::Multigraph;
use crate::problem::Problem;
use crate::{Drawing, Edge, End, Geometry, Layout, parts};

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
    /// For each node of the graph, its index in the earlier one.
    nodes: Vec<Option<usize>>,
}

impl Earlier {
    /// `None` if they have no node in common.
    pub fn new(problem: &Problem, drawing: Arc<Drawing>) -> Option<Self> {
        let (graph, Drawing { graph: old, geometry }) = (&problem.graph, &*drawing);
        let ids: HashMap<&str, usize> = old.nodes.iter().map(|it| &*it.id).zip(0..).collect();
        let nodes: Vec<_> = graph.nodes.iter().map(|it| ids.get(&*it.id).copied()).collect();
        nodes.iter().flatten().next()?;
        let ids: HashMap<&str, usize> = old.clusters.iter().map(|it| &*it.id).zip(0..).collect();
        let clusters: Vec<_> = graph.clusters.iter().map(|it| ids.get(&*it.id).copied()).collect();
        let old_end = |end: End| match end {
            End::Node(node) => nodes[node].map(End::Node),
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
        Some(Self { drawing, places, routes, crossings, frames, keeps_count: false, nodes })
    }

    pub fn geometry(&self) -> &Geometry {
        &self.drawing.geometry
    }

    /// Its font size, if it was made by this layout. Another layout's spacing is no guide.
    pub fn font_size_if(&self, layout: Layout) -> Option<f64> {
        self.geometry().font_size.filter(|_| self.geometry().layout == Some(layout))
    }

    /// Whether it has all of a problem's nodes, and as many nodes and edges.
    pub fn is_of_same_size(&self, problem: &Problem) -> bool {
        let (old, new) = (&self.drawing.graph, &problem.graph);
        (old.nodes.len(), old.edges.len()) == (new.nodes.len(), new.edges.len())
            && self.nodes.iter().all(Option::is_some)
    }

    /// Pairs of nodes that join up what was connected, though what joined it may be gone.
    pub fn ties(&self) -> Vec<[usize; 2]> {
        let old = &self.drawing.graph;
        let edges = old.edges.iter().filter(|edge| edge.is_visible).filter_map(Edge::nodes);
        let homes =
            parts::homes(&parts::split(&Multigraph::new(old.nodes.len(), edges.enumerate()), &[]));
        let mut firsts = HashMap::new();
        let known = self.nodes.iter().enumerate().filter_map(|(node, &old)| Some((node, old?)));
        known.map(|(node, old)| [*firsts.entry(homes[old]).or_insert(node), node]).collect()
    }
}
