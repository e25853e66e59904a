//! A graph made ready for the methods, which know only edges between nodes.
//!
//! An end at a cluster is given a node. Without frames, that is the cluster's mark, a box of its
//! own. The layered method draws frames: it leads an edge from outside towards a member and ends it
//! at the frame, and starts an edge to the inside from a small proxy node at the frame's rim.

use std::collections::BTreeMap;

use uncross_base::budget::Budget;
use uncross_base::geometry::{Vector, xy};

use crate::earlier::Earlier;
use crate::finish::ports;
use crate::multigraph::Multigraph;
use crate::parts::{self, Part};
use crate::{End, Graph, Layout, Node, NodeForm, Options, curved, groups, layered, straight};

/// The least size of a mark, and the size of a proxy, which has room for two ends side by side.
const MARK: Vector = xy(1.9, 1.7);
const PROXY: Vector = xy(2.4, 0.1);

pub(crate) struct Problem {
    pub graph: Graph,
    /// The nodes that stand for clusters. They are numbered after those of the graph.
    pub added: Vec<AddedNode>,
    /// For each node, its size with the room that edges need to reach its ports.
    pub sizes: Vec<Vector>,
    /// The two nodes of each edge.
    pub ends: Vec<[usize; 2]>,
    pub multigraph: Multigraph,
    pub parts: Vec<Part>,
    /// With its layout settled, and a flow and a routing if and only if that is layered.
    pub options: Options,
    pub earlier: Option<Earlier>,
    /// For [`Plan::place`](crate::method::Plan::place), which reports its own progress.
    pub budget: Budget,
}

pub(crate) struct AddedNode {
    pub node: Node,
    pub stands_for: usize,
    /// Otherwise it is a proxy, which is not drawn.
    pub is_mark: bool,
}

impl Problem {
    pub fn new(mut graph: Graph, asked: &Options, budget: &Budget) -> Self {
        let mut options = settled(asked, &graph);
        if options.layout == Layout::Layered {
            groups::into_clusters(&mut graph);
        }
        let (added, ends) = nodes_for_ends(&graph, options.layout == Layout::Layered);
        let margins = ports::margins(&graph, options.layout);
        let sizes = graph.nodes.iter().zip(margins).map(|(node, by)| node.size + xy(by, by) * 2.0);
        let sizes: Vec<Vector> = sizes.chain(added.iter().map(|it| it.node.size)).collect();
        let visible = ends.iter().copied().enumerate().filter(|it| graph.edges[it.0].is_visible);
        let multigraph = Multigraph::new(sizes.len(), visible);
        if options.layout == Layout::Auto {
            let is_straight = graph.has_groups()
                || graph.form != NodeForm::Points
                    && curved::is_tangled(sizes.len(), &multigraph.simple_edges());
            options.layout = if is_straight { Layout::Straight } else { Layout::Curved };
        }
        let (parts, earlier, budget) = (Vec::new(), None, budget.clone());
        let mut problem =
            Self { graph, added, sizes, ends, multigraph, parts, options, earlier, budget };
        problem.earlier = asked.like.clone().and_then(|drawing| Earlier::new(&problem, drawing));
        let ties = match problem.options.layout {
            Layout::Layered => layered::ties(&problem),
            Layout::Straight | Layout::Fixed => straight::ties(&problem),
            _ => Vec::new(),
        };
        problem.parts = parts::filled(&problem, parts::split(&problem.multigraph, &ties));
        problem
    }

    pub fn node(&self, node: usize) -> &Node {
        self.added_node(node).map_or_else(|| &self.graph.nodes[node], |added| &added.node)
    }

    pub fn added_node(&self, node: usize) -> Option<&AddedNode> {
        Some(&self.added[node.checked_sub(self.graph.nodes.len())?])
    }
}

/// Leaves `Auto` only where the choice is between curved and straight.
pub(crate) fn settled(asked: &Options, graph: &Graph) -> Options {
    let earlier = asked.like.as_ref().map(|earlier| &earlier.geometry);
    let layout = match asked.layout {
        Layout::Auto if asked.flow.is_some() || asked.routing.is_some() => Layout::Layered,
        Layout::Auto if asked.balance.is_some() => Layout::Straight,
        Layout::Auto => earlier.and_then(|earlier| earlier.layout).unwrap_or(graph.layout),
        layout => layout,
    };
    let flow = asked.flow.or(earlier.and_then(|earlier| earlier.flow)).or(graph.flow);
    let layered = earlier.filter(|earlier| earlier.layout == Some(Layout::Layered));
    let routing = asked.routing.or(layered.map(|earlier| earlier.routing)).unwrap_or(graph.routing);
    // The page is turned back, so that the drawing fills it once turned.
    let lies_across = (45.0..135.0).contains(&asked.rotation.rem_euclid(180.0));
    Options {
        layout,
        flow: (layout == Layout::Layered).then(|| flow.unwrap_or_default()),
        routing: (layout == Layout::Layered).then_some(routing),
        page: asked.page.map(|page| if lies_across { xy(page.y, page.x) } else { page }),
        ..asked.clone()
    }
}

/// The nodes that must be added, and the two nodes of each edge.
fn nodes_for_ends(graph: &Graph, has_frames: bool) -> (Vec<AddedNode>, Vec<[usize; 2]>) {
    let mut added = Vec::new();
    let mut add = |stands_for: usize, is_mark: bool, size: Vector, cluster: Option<usize>| {
        let node = Node { size, cluster, ..Node::default() };
        added.push(AddedNode { node, stands_for, is_mark });
        graph.nodes.len() + added.len() - 1
    };
    // The last and the first member of each cluster, each with its turn. An edge from outside
    // leaves the last and enters the first, until the ranks are known.
    let mut members = vec![None; graph.clusters.len()];
    let enrol = |members: &mut [Option<[(u32, usize); 2]>], end: End, member: (u32, usize)| {
        for cluster in graph.clusters_around(end) {
            let [last, first] = members[cluster].unwrap_or([member; 2]);
            members[cluster] = Some([last.max(member), first.min(member)]);
        }
    };
    if has_frames {
        for (index, node) in graph.nodes.iter().enumerate() {
            enrol(&mut members, End::Node(index), (node.order, index));
        }
    }
    let mut marks = BTreeMap::new();
    let edges = graph.edges.iter().filter(|edge| edge.is_visible || has_frames);
    marks.extend(edges.flat_map(|edge| edge.ends).filter_map(End::cluster).map(|it| (it, None)));
    for (&index, mark) in marks.iter_mut().rev() {
        if !has_frames || members[index].is_none() {
            let cluster = &graph.clusters[index];
            let node = add(index, true, cluster.title.highest(MARK), cluster.parent);
            enrol(&mut members, End::Cluster(index), (u32::MAX, node));
            *mark = Some(node);
        }
    }
    let mut proxies = BTreeMap::new();
    let mut node_for = |ends: [End; 2], side: usize| match ends[side] {
        End::Node(node) => node,
        End::Cluster(cluster) => match (marks.get(&cluster).copied().flatten(), members[cluster]) {
            (Some(mark), _) => mark,
            _ if has_frames && graph.clusters_around(ends[1 - side]).any(|it| it == cluster) => {
                let new = || add(cluster, false, PROXY, Some(cluster));
                *proxies.entry((cluster, side)).or_insert_with(new)
            }
            (_, Some(members)) => members[if ends[0] == ends[1] { 0 } else { side }].1,
            // Only an invisible edge in a drawing without frames comes here, and nothing reads it.
            (None, None) => 0,
        },
    };
    let ends = graph.edges.iter().map(|edge| [0, 1].map(|side| node_for(edge.ends, side)));
    let ends = ends.collect();
    (added, ends)
}
