//! The layered layout: `ranking` directs the links and finds first levels, `order` searches levels
//! and order together for few crossings, and `place` finds coordinates that keep those crossings.

mod cycles;
mod diagram;
mod earlier;
mod frames;
mod hierarchy;
pub(crate) mod isotonic;
mod order;
mod place;
mod ranking;
mod ranks;
mod simplex;

use rayon::prelude::*;

use uncross_base::budget::Budget;
use uncross_base::error::Result;

use crate::Note;
use crate::earlier::Earlier;
use crate::method::{Found, Placed, Plan};
use crate::problem::Problem;
use diagram::PartDiagram;
pub(crate) use diagram::to_page;
use earlier::EarlierPart;
use hierarchy::Hierarchy;
use order::Levels;

struct Layering {
    parts: Vec<Ranked>,
    levels: Vec<Levels>,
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
    diagram::ties(problem)
        .into_iter()
        .chain(problem.earlier.iter().flat_map(Earlier::ties))
        .collect()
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
    let parts: Vec<Ranked> = parts.collect::<Result<_>>()?;
    let hierarchies: Vec<&Hierarchy> = parts.iter().map(|part| &part.hierarchy).collect();
    let (levels, history) = order::search(&hierarchies, budget, timer)?;
    let notes = parts.iter().flat_map(|part| &part.notes).copied().collect();
    Ok(Found { history, notes, ..Found::new(Layering { parts, levels }) })
}

impl Plan for Layering {
    fn place(&self, problem: &Problem) -> Placed {
        let placed = |(part, levels): (&Ranked, _)| {
            // Smaller parts fill the page by the way that they are packed.
            let is_main = 3 * part.diagram.nodes.len() > 2 * problem.sizes.len();
            place::place(part, levels, problem.options.page_shape.filter(|_| is_main))
        };
        let placements = self.parts.par_iter().zip(&self.levels).map(placed).collect();
        Placed::Parts { placements, has_boxes: true, widest: f64::INFINITY }
    }
}
