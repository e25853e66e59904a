//! The layered layout puts nodes on *ranks*, so that edges run one way (Sugiyama, Tagawa and Toda,
//! 1981).
//!
//! `ranking` reverses edges until no cycle is left, and finds first ranks. `order` then searches
//! the ranks and the order within each together, for few crossings. `place` finds coordinates and
//! curves that keep exactly those crossings.

mod cycles;
mod diagram;
mod earlier;
mod frames;
mod hierarchy;
pub(crate) mod isotonic;
mod order;
mod place;
mod ports;
mod rank_sets;
mod ranking;
mod simplex;

use rayon::prelude::*;

use uncross_base::budget::Budget;
use uncross_base::error::Result;

use crate::Note;
use crate::earlier::Earlier;
use crate::method::{Found, Placed, Plan};
use crate::problem::Problem;
use diagram::PartDiagram;

use earlier::EarlierPart;
use hierarchy::Hierarchy;
use order::Ranks;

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
    let timer = budget.start_timer();
    let earlier = problem.earlier.as_ref().map(|earlier| (earlier, earlier::scale(earlier)));
    let ranked = |(mut diagram, part): (PartDiagram, _)| {
        let earlier = earlier.and_then(|it| EarlierPart::new(problem, it, part, &diagram));
        let (mut hierarchy, notes) = ranking::hierarchy(&mut diagram, earlier.as_ref());
        if let Some(earlier) = &earlier {
            order::check_size([&hierarchy])?;
            earlier.mark(&mut hierarchy);
        }
        Ok(Ranked { diagram, earlier, hierarchy, notes })
    };
    let parts = diagram::diagrams(problem).into_par_iter().zip(&problem.parts).map(ranked);
    let mut parts: Vec<Ranked> = parts.collect::<Result<_>>()?;
    let hierarchies: Vec<&Hierarchy> = parts.iter().map(|part| &part.hierarchy).collect();
    let (ranks, history) = order::search(&hierarchies, budget, timer)?;
    let ranks = parts
        .par_iter_mut()
        .zip(ranks)
        .map(|(part, ranks)| {
            match ports::choose_sides(&mut part.diagram, &mut part.hierarchy, &ranks) {
                true => order::rerouted(&part.hierarchy, ranks),
                false => ranks,
            }
        })
        .collect();
    let notes = parts.iter().flat_map(|part| &part.notes).copied().collect();
    Ok(Found { history, notes, ..Found::new(Layering { parts, ranks }) })
}

impl Plan for Layering {
    fn place(&self, problem: &Problem) -> Placed {
        let placed = |(part, ranks): (&Ranked, _)| {
            // Smaller parts fill the page by the way that they are packed.
            let is_main = 3 * part.diagram.nodes.len() > 2 * problem.sizes.len();
            place::place(part, ranks, problem.options.page_shape.filter(|_| is_main))
        };
        let placements = self.parts.par_iter().zip(&self.ranks).map(placed).collect();
        Placed::Parts { placements, has_boxes: true, widest: f64::INFINITY }
    }
}
