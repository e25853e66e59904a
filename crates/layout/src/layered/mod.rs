//! The layered layout puts nodes on *ranks*, so that edges run one way (Sugiyama, Tagawa and Toda,
//! 1981).
//!
//! `blocks` sets aside what can be laid out on its own. `ranking` reverses edges until no cycle is
//! left, and finds first ranks. `order` then searches the ranks and the order within each together,
//! for few crossings. `place` finds coordinates and curves that keep exactly those crossings.

mod blocks;
mod cycles;
mod diagram;
mod earlier;
mod frames;
mod hierarchy;
pub(crate) mod isotonic;
mod order;
mod place;
mod ports;
mod prices;
mod rank_sets;
mod ranking;
mod simplex;
mod stagger;
#[cfg(test)]
mod tests;
mod variants;

use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_base::geometry::Vector;
use uncross_base::parallel::prelude::*;

use crate::Note;
use crate::earlier::Earlier;
use crate::method::{Found, Placed, Plan};
use crate::problem::Problem;
use diagram::PartDiagram;

use earlier::EarlierPart;
use hierarchy::Hierarchy;
use order::Ranks;

/// The share of a page that is planned for, since it has margins and some texts are smaller than
/// names.
const USABLE_SHARE: f64 = 0.85;

struct Layering {
    parts: Vec<Ranked>,
    ranks: Vec<Ranks>,
}

/// A part that is ready for the search.
struct Ranked {
    diagram: PartDiagram,
    earlier: Option<EarlierPart>,
    hierarchy: Hierarchy,
    notes: Vec<Note>,
}

/// Pairs of nodes that must be laid out together though no edge may join them.
pub(crate) fn ties(problem: &Problem) -> Vec<[usize; 2]> {
    [diagram::ties(problem), problem.earlier.as_ref().map_or(Vec::new(), Earlier::ties)].concat()
}

pub(crate) fn search(problem: &Problem, budget: &Budget) -> Result<Found> {
    search_share(problem, budget, 1.0)
}

/// The problem is this `share` of the whole graph, and gets no more of the work.
fn search_share(problem: &Problem, budget: &Budget, share: f64) -> Result<Found> {
    if let Some(found) = blocks::search(problem, budget, share)? {
        return Ok(found);
    }
    let timer = budget.start_timer();
    let earlier = problem.earlier.as_ref().map(|earlier| (earlier, earlier::scale(earlier)));
    let tries_all = problem.ends.len() as f64 <= share * variants::MOST_EDGES_IN_ALL;
    let ranked = |(mut diagram, part): (PartDiagram, _)| {
        let earlier = earlier.and_then(|it| EarlierPart::new(it, part, &diagram));
        if let Some(room) = room(problem, &diagram) {
            stagger::stagger(&mut diagram, room);
        }
        let mut ranked = variants::best(diagram, earlier.as_ref(), tries_all, budget.seed, timer)?;
        if let Some(earlier) = &earlier {
            order::check_size([&ranked.hierarchy])?;
            earlier.mark(&mut ranked.hierarchy);
        }
        Ok(Ranked { earlier, ..ranked })
    };
    let parts = diagram::diagrams(problem).into_par_iter().zip(&problem.parts).map(ranked);
    let mut parts: Vec<Ranked> = parts.collect::<Result<_>>()?;
    let hierarchies: Vec<&Hierarchy> = parts.iter().map(|part| &part.hierarchy).collect();
    let (ranks, history) = order::search(&hierarchies, budget, timer, share)?;
    let at_sides = |(part, ranks): (&mut Ranked, Ranks)| match ports::choose_sides(
        &mut part.diagram,
        &mut part.hierarchy,
        &ranks,
    ) {
        true => order::rerouted(&part.hierarchy, ranks),
        false => ranks,
    };
    let ranks = parts.par_iter_mut().zip(ranks).map(at_sides).collect();
    let notes = parts.iter().flat_map(|part| &part.notes).copied().collect();
    Ok(Found { history, notes, ..Found::new(Layering { parts, ranks }) })
}

/// The room that a part has on the page, turned as it is. Smaller parts fill the page by the way
/// that they are packed.
fn room(problem: &Problem, diagram: &PartDiagram) -> Option<Vector> {
    let page =
        problem.options.page.filter(|_| is_main(diagram.nodes.len(), problem.sizes.len()))?;
    Some(diagram::turned_size(diagram.flow, page) * USABLE_SHARE)
}

fn is_main(nodes: usize, all_nodes: usize) -> bool {
    3 * nodes > 2 * all_nodes
}

impl Plan for Layering {
    fn place(&self, problem: &Problem) -> Placed {
        let placed =
            |(part, ranks): (&Ranked, _)| place::place(part, ranks, room(problem, &part.diagram));
        let placements = self.parts.par_iter().zip(&self.ranks).map(placed).collect();
        Placed::Parts { placements, has_boxes: true, widest: f64::INFINITY }
    }
}
