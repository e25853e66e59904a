//! Lays out first what no edge ties to its surroundings, and then treats it as one node.
//!
//! Such a *block* is a cluster whose frame no edge passes, or those members of another cluster that
//! have no edges. A frame that is a block can have a flow of its own, and its contents are centred.

mod split;

use std::collections::BTreeMap;

use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_base::geometry::{Bounds, Vector, xy};

use super::diagram::{padding, to_page};
use super::{is_main, search_share};
use crate::method::{Found, Placed, Placement, Plan};
use crate::parts::Part;
use crate::problem::Problem;
use crate::{End, Flow, Graph, Layout, Milestone, Options, finish};
use split::{Block, Indices, Piece};

struct Nesting {
    blocks: Vec<(Block, Drawn)>,
    rest: Problem,
    indices: Indices,
    plan: Box<dyn Plan>,
}

/// A piece with its coordinates. Those of a block are measured from its centre.
struct Drawn {
    indices: Indices,
    placement: Placement,
    /// The place of each mark, with its cluster in the piece.
    marks: Vec<(usize, Vector)>,
}

/// `None` if the graph has no block.
pub(super) fn search(problem: &Problem, budget: &Budget, share: f64) -> Result<Option<Found>> {
    let Problem { graph, options, .. } = problem;
    let Some((blocks, mut pieces)) = split::split(graph, options.flow.unwrap_or_default()) else {
        return Ok(None);
    };
    let (mut histories, mut notes) = (Vec::new(), Vec::new());
    let mut solve = |piece: Graph, page: Option<Vector>| -> Result<(Problem, Box<dyn Plan>)> {
        let own = (piece.edges.len() as f64 + 0.01) / (graph.edges.len() as f64 + 0.01);
        let time_limit = budget.time_limit.map(|limit| limit.mul_f64(own));
        let budget = Budget {
            time_limit,
            listener: budget.listener.clone().filter(|_| own > 0.5),
            ..budget.clone()
        };
        let asked = Options {
            layout: Layout::Layered,
            flow: piece.flow,
            page,
            rotation: 0.0,
            ..options.clone()
        };
        let mut piece = Problem::new(piece, &asked, &budget);
        inherit(&mut piece, problem);
        let found = search_share(&piece, &budget, share * own)?;
        histories.push(found.history);
        notes.extend(found.notes);
        Ok((piece, found.plan))
    };
    let Some(Piece { graph: mut rest, indices }) = pieces.pop() else { return Ok(None) };
    let mut drawn_blocks = Vec::new();
    for ((block, piece), node) in blocks.into_iter().zip(pieces).zip(indices.nodes.len()..) {
        let page = options.page.filter(|_| is_main(piece.graph.nodes.len(), graph.nodes.len()));
        let (inner, plan) = solve(piece.graph, page)?;
        let mut drawn = Drawn::new(&inner, &*plan, piece.indices);
        let mut bounds = finish::pack::extent(&inner, &drawn.placement);
        rest.nodes[node].size = bounds.size();
        if block.is_frame {
            let cluster = &graph.clusters[block.cluster];
            let [[left, right], [top, bottom]] = padding(Flow::Down, cluster);
            bounds =
                Bounds { low: bounds.low - xy(left, top), high: bounds.high + xy(right, bottom) };
            rest.nodes[node].size =
                bounds.size().highest(cluster.title).highest(cluster.least_size);
        }
        drawn.shift(-finish::whole_units(bounds.centre()));
        drawn_blocks.push((block, drawn));
    }
    let (rest, plan) = solve(rest, options.page)?;
    budget.report_progress(1.0);
    let history = Milestone::joint(histories.iter().map(Vec::as_slice));
    let nesting = Nesting { blocks: drawn_blocks, rest, indices, plan };
    Ok(Some(Found { history, notes, ..Found::new(nesting) }))
}

/// Tells a piece what only the whole knows of the earlier drawing.
fn inherit(piece: &mut Problem, whole: &Problem) {
    let Some((earlier, of_whole)) = piece.earlier.as_mut().zip(whole.earlier.as_ref()) else {
        return;
    };
    (earlier.keeps_count, earlier.is_of_same_size, earlier.flow) =
        (of_whole.keeps_count, of_whole.is_of_same_size, of_whole.flow);
    // A block with a flow of its own ran the way that most of its edges did.
    if piece.options.flow != whole.options.flow {
        let runs = earlier.routes.iter().filter_map(|route| Some(*route.last()? - *route.first()?));
        let runs: Vec<Vector> = runs.collect();
        let agreeing = |flow: &Flow| {
            runs.iter().filter(|run| run.dot(to_page(*flow, xy(0.0, 1.0))) > 0.0).count()
        };
        earlier.flow = [Flow::Down, Flow::Right, Flow::Up, Flow::Left]
            .into_iter()
            .chain(piece.options.flow)
            .max_by_key(agreeing);
    }
}

impl Drawn {
    fn new(problem: &Problem, plan: &dyn Plan, indices: Indices) -> Self {
        let (placement, _) = finish::joined(problem, plan.place(problem));
        let added = problem.added.iter().zip(&placement.places[problem.graph.nodes.len()..]);
        let marks =
            added.filter(|it| it.0.is_mark).map(|(added, &at)| (added.stands_for, at)).collect();
        Self { indices, placement, marks }
    }

    fn shift(&mut self, by: Vector) {
        self.placement.transform(|at| at + by);
        self.marks.iter_mut().for_each(|mark| mark.1 += by);
    }

    /// `marks` gives the node of each cluster's mark in the whole.
    fn copy_into(&self, whole: &mut Placement, marks: &BTreeMap<usize, usize>, by: Vector) {
        let (indices, mut placement) = (&self.indices, self.placement.clone());
        placement.transform(|at| at + by);
        finish::pack::scatter(&mut whole.places, &indices.nodes, placement.places);
        finish::pack::scatter(&mut whole.routes, &indices.edges, placement.routes);
        finish::pack::scatter(&mut whole.labels, &indices.labels, placement.labels);
        whole.frames.extend(
            placement.frames.into_iter().map(|(cluster, frame)| (indices.clusters[cluster], frame)),
        );
        for &(cluster, at) in &self.marks {
            marks
                .get(&indices.clusters[cluster])
                .into_iter()
                .for_each(|&node| whole.places[node] = at + by);
        }
    }
}

impl Plan for Nesting {
    fn place(&self, problem: &Problem) -> Placed {
        let graph = &problem.graph;
        let rest = Drawn::new(&self.rest, &*self.plan, self.indices.clone());
        let added = problem.added.iter().zip(graph.nodes.len()..);
        let marks =
            added.filter(|it| it.0.is_mark).map(|(added, node)| (added.stands_for, node)).collect();
        let mut whole = Placement {
            places: vec![rest.placement.places[0]; problem.sizes.len()],
            routes: vec![Vec::new(); graph.edges.len()],
            labels: vec![None; graph.labels.len()],
            ..Placement::default()
        };
        rest.copy_into(&mut whole, &marks, Vector::ZERO);
        let mut frames = BTreeMap::new();
        for ((block, drawn), node) in self.blocks.iter().zip(self.indices.nodes.len()..) {
            let frame = Bounds::centred(rest.placement.places[node], self.rest.sizes[node]);
            frames.extend(block.is_frame.then_some((block.cluster, frame)));
            drawn.copy_into(&mut whole, &marks, frame.centre());
        }
        for &edge in &self.indices.edges {
            for end in graph.edges[edge].ends {
                let route = &mut whole.routes[edge];
                if let End::Cluster(cluster) = end
                    && let Some(frame) = frames.get(&cluster)
                {
                    // A loop comes back, so its route is only followed to its first point outside.
                    let out = route.iter().position(|&at| !frame.contains(at));
                    if let Some((out, start)) =
                        out.and_then(|out| Some((out, frame.beyond(&route[..=out])?)))
                    {
                        route.splice(..=out, start);
                    }
                }
                route.reverse();
            }
        }
        whole.frames.extend(frames);
        let part = Part::whole(problem);
        whole.routes =
            part.edges.iter().map(|&edge| std::mem::take(&mut whole.routes[edge])).collect();
        whole.labels = part.labels.iter().map(|&(label, _)| whole.labels[label]).collect();
        Placed::Whole(whole)
    }
}
