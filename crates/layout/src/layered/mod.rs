//! The layered layout: `ranking` directs the links and finds first levels, `order` searches levels
//! and order together for few crossings, and `place` finds coordinates that keep those crossings.

mod cycles;
mod diagram;
mod earlier;
mod hierarchy;
mod isotonic;
mod order;
mod place;
mod ranking;
mod ranks;
mod simplex;

use rayon::prelude::*;

use super::method::{Method, Placement, Plan, Problem};
use diagram::PartDiagram;
use earlier::{EarlierDrawing, EarlierPart};
use hierarchy::Hierarchy;
use order::Levels;
use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_model::{Arrangement, Milestone, Network};

struct Layering {
    parts: Vec<Ranked>,
    levels: Vec<Levels>,
    history: Vec<Milestone>,
}

/// A part that is ready for the search.
struct Ranked {
    diagram: PartDiagram,
    earlier: Option<EarlierPart>,
    hierarchy: Hierarchy,
    warnings: Vec<&'static str>,
}

pub(super) const METHOD: Method = Method { ties, search };

/// Pairs of nodes that must be laid out together though no link may join them.
fn ties(network: &Network, arrangement: &Arrangement) -> Vec<[usize; 2]> {
    let kept = arrangement.like.iter().flat_map(|drawing| earlier::ties(network, drawing));
    diagram::ties(network).into_iter().chain(kept).collect()
}

fn search(problem: &Problem, budget: &Budget) -> Result<Box<dyn Plan>> {
    let timer = budget.start_timer();
    let earlier = problem.arrangement.like.as_deref().map(EarlierDrawing::new);
    let ranked = |(diagram, part): (PartDiagram, _)| {
        let earlier = earlier.as_ref().and_then(|it| it.of(&problem.network, part, &diagram));
        let (mut hierarchy, warnings) = ranking::hierarchy(&diagram, earlier.as_ref());
        if let Some(earlier) = &earlier {
            order::check_size([&hierarchy])?;
            earlier.mark(&mut hierarchy);
        }
        Ok(Ranked { diagram, earlier, hierarchy, warnings })
    };
    let parts = diagram::diagrams(problem).into_par_iter().zip(&problem.parts).map(ranked);
    let parts: Vec<Ranked> = parts.collect::<Result<_>>()?;
    let hierarchies: Vec<&Hierarchy> = parts.iter().map(|part| &part.hierarchy).collect();
    let (levels, history) = order::search(&hierarchies, budget, timer)?;
    Ok(Box::new(Layering { parts, levels, history }))
}

impl Plan for Layering {
    fn place(&self, problem: &Problem) -> Vec<Placement> {
        let placed = |(part, levels): (&Ranked, _)| {
            // Smaller parts fill the page by the way that they are packed.
            let is_main = 3 * part.diagram.nodes.len() > 2 * problem.network.nodes.len();
            place::place(part, levels, problem.arrangement.page_shape.filter(|_| is_main))
        };
        self.parts.par_iter().zip(&self.levels).map(placed).collect()
    }

    fn history(&self) -> Vec<Milestone> {
        self.history.clone()
    }

    fn warnings(&self) -> Vec<String> {
        self.parts.iter().flat_map(|part| &part.warnings).map(|&it| it.to_owned()).collect()
    }

    fn keeps_slight_bends(&self) -> bool {
        true
    }
}
