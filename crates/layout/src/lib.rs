//! A graph layout engine with few crossings. Sized boxes, ports, edges and clusters go in as a
//! [`Graph`]; the routes, label boxes and frames that a picture shows come out as a [`Geometry`],
//! in which the crossings have been counted from the coordinates alone.
//!
//! ```
//! use uncross_layout::{Budget, Edge, End, Graph, Heading, Node, NodeForm, Options, xy};
//!
//! let node = |id: usize| Node { id: id.to_string(), size: xy(4.0, 1.5), ..Node::default() };
//! let edge = |at: usize| Edge::new([at / 3, 3 + at % 3].map(End::Node), Heading::Undirected);
//! let graph = Graph {
//!     nodes: (0..6).map(node).collect(),
//!     edges: (0..9).map(edge).collect(),
//!     form: NodeForm::Shapes,
//!     ..Graph::default()
//! };
//! let searched = uncross_layout::search(graph, &Options::default(), &Budget::default())?;
//! let geometry = searched.finish(&mut Vec::new())?;
//! assert_eq!(geometry.crossing_count(), 1);
//! # Ok::<(), uncross_layout::Error>(())
//! ```

pub mod audit;
mod curved;
mod earlier;
mod finish;
mod geometry;
mod graph;
mod groups;
mod layered;
mod method;
mod multigraph;
mod options;
mod parts;
mod problem;
pub mod proof;
mod search;
mod straight;
#[cfg(test)]
mod tests;
mod topology;

pub use uncross_base::budget::{Budget, Effort};
pub use uncross_base::error::Error;
pub use uncross_base::geometry::{Area, Bounds, Point, Vector, xy};

pub use finish::{complete, make_room, refit};
pub use geometry::*;
pub use graph::*;
pub use options::*;

use method::Found;
use problem::Problem;
use uncross_base::budget::Listener;
use uncross_base::error::Result;

/// A graph whose search is done, and that only lacks coordinates.
pub struct Searched {
    problem: Problem,
    /// `None` where the earlier drawing is one of this very graph, and stays as it is.
    found: Option<Found>,
    /// As the caller gave them.
    asked: Options,
    /// The caller's. Those that the problem has beyond them stand for groups.
    cluster_count: usize,
    /// Why the earlier drawing is of no use.
    unused_earlier: Option<Note>,
}

/// The first half of a layout: decides which edges cross.
pub fn search(graph: Graph, asked: &Options, budget: &Budget) -> Result<Searched> {
    let cluster_count = graph.clusters.len();
    let problem = Problem::new(graph, asked, budget);
    let cause =
        if problem.graph.has_groups() { Note::EarlierUngrouped } else { Note::EarlierUnrelated };
    let unused_earlier = (asked.like.is_some() && problem.earlier.is_none()).then_some(cause);
    let problem = groups::with_regions(problem)?;
    let found = if is_unchanged(&problem) { None } else { Some(run_method(&problem)?) };
    Ok(Searched { problem, found, asked: asked.clone(), cluster_count, unused_earlier })
}

fn run_method(problem: &Problem) -> Result<Found> {
    let mut found = match problem.options.layout {
        Layout::Layered => layered::search(problem, &problem.budget),
        Layout::Straight => straight::search(problem, &problem.budget),
        Layout::Fixed => straight::fixed(problem),
        Layout::Auto | Layout::Curved => curved::search(problem, &problem.budget),
    }?;
    // What the method proves of edges that end at clusters holds only for its way to draw them.
    found.lower_bound = found.lower_bound.filter(|_| problem.added.is_empty());
    if found.lower_bound.is_none() {
        found.lower_bound = Some(proof::quick_bound(&problem.graph, &problem.budget));
    }
    Ok(found)
}

/// Whether the earlier drawing is already what is asked for.
fn is_unchanged(Problem { graph, options, .. }: &Problem) -> bool {
    options.like.as_deref().is_some_and(|Drawing { graph: old, geometry }| {
        (&old.nodes, &old.edges, &old.labels) == (&graph.nodes, &graph.edges, &graph.labels)
            && (&old.clusters, &old.ranks, old.spacing)
                == (&graph.clusters, &graph.ranks, graph.spacing)
            && (geometry.layout, geometry.flow) == (Some(options.layout), options.flow)
            && geometry.routing == options.routing.unwrap_or_default()
            && (options.page_shape(), options.balance) == (None, None)
            && finish::suits(graph, geometry)
    })
}

impl Searched {
    /// Sets who hears how the second half gets on.
    pub fn listen(&mut self, listener: Option<Listener>) {
        self.problem.budget.listener = listener;
    }

    /// The second half: finds the coordinates, and counts the crossings from them.
    pub fn finish(self, notes: &mut Vec<Note>) -> Result<Geometry> {
        let Self { problem, found, asked, cluster_count, unused_earlier } = self;
        let layout = problem.options.layout;
        let unheeded = [
            (asked.flow.is_some() && layout != Layout::Layered, Note::FlowUnused(layout)),
            (asked.routing.is_some() && layout != Layout::Layered, Note::RoutingUnused(layout)),
            (asked.balance.is_some() && layout != Layout::Straight, Note::BalanceUnused(layout)),
        ];
        notes.extend(unheeded.into_iter().filter_map(|(applies, note)| applies.then_some(note)));
        notes.extend(unused_earlier);
        let geometry = match found {
            Some(found) => finish::audited(&problem, found, notes)?,
            None => asked.like.as_ref().map(|it| it.geometry.clone()).unwrap_or_default(),
        };
        let mut geometry = finish::fit_to_page(&problem.graph, geometry, &asked, notes)?;
        geometry.clusters.truncate(cluster_count);
        Ok(geometry)
    }
}
