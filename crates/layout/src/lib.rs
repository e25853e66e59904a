//! Draws a measured network: splits it into parts, lays each out by a method, packs the parts,
//! rounds the coordinates and audits them.

pub mod audit;
mod curved;
mod finish;
mod layered;
mod method;
mod parts;
mod search;
mod straight;
mod topology;

#[cfg(test)]
mod tests;

pub use finish::orientation::orient;
use finish::{pack, round};
use method::{Method, Plan, Problem};
use uncross_base::budget::{Budget, Listener};
use uncross_base::error::{Error, Result};
use uncross_model::{Arrangement, Drawing, Layout, Network, Sizes};

/// A network whose search is done, and that only lacks coordinates.
pub struct Searched {
    problem: Problem,
    plan: Box<dyn Plan>,
    lower_bound: u64,
    /// As the user gave it.
    asked: Arrangement,
    overrun: Option<String>,
}

/// The first half of drawing. Without sizes, the drawing will be valid and no more than that.
pub fn search(
    network: Network,
    sizes: Sizes,
    asked: &Arrangement,
    budget: &Budget,
) -> Result<Searched> {
    let arrangement = settled(asked, &network);
    let method = method(arrangement.layout);
    let parts = parts::split(&network, &(method.ties)(&network, &arrangement));
    let problem = Problem { network, sizes, parts, arrangement, budget: budget.clone() };
    let timer = budget.start_timer();
    let plan = (method.search)(&problem, budget)?;
    let overrun = timer.overrun();
    let lower_bound = plan.lower_bound().unwrap_or_else(|| curved::lower_bound(&problem.network));
    Ok(Searched { problem, plan, lower_bound, asked: asked.clone(), overrun })
}

fn method(layout: Layout) -> Method {
    match layout {
        Layout::Auto | Layout::Curved => curved::METHOD,
        Layout::Layered => layered::METHOD,
        Layout::Straight => straight::METHOD,
    }
}

/// Resolves `auto`, and gives a flow to a layered drawing and to no other.
fn settled(asked: &Arrangement, network: &Network) -> Arrangement {
    let earlier = asked.like.as_deref();
    let layout = match (asked.layout, earlier.and_then(|earlier| earlier.layout)) {
        (Layout::Auto, _) if asked.flow.is_some() => Layout::Layered,
        (Layout::Auto, _) if asked.balance.is_some() => Layout::Straight,
        (Layout::Auto, Some(earlier)) => earlier,
        (Layout::Auto, _) if network.constraints.wants_layers => Layout::Layered,
        (Layout::Auto, _) => Layout::Curved,
        (layout, _) => layout,
    };
    let flow = asked.flow.or(earlier.and_then(|earlier| earlier.flow)).or(network.constraints.flow);
    // The page is turned back, so that the drawing fills it once turned.
    let lies_across = (45.0..135.0).contains(&asked.rotation.rem_euclid(180.0));
    Arrangement {
        layout,
        flow: (layout == Layout::Layered).then(|| flow.unwrap_or_default()),
        page_shape: asked.page_shape.map(|shape| if lies_across { 1.0 / shape } else { shape }),
        ..asked.clone()
    }
}

impl Searched {
    pub fn network(&self) -> &Network {
        &self.problem.network
    }

    /// Sets who hears how the second half gets on.
    pub fn listen(&mut self, listener: Option<Listener>) {
        self.problem.budget.listener = listener;
    }

    /// The second half. Every count in the drawing is made from its coordinates.
    pub fn finish(self, warnings: &mut Vec<String>) -> Result<Drawing> {
        warnings.extend(self.unheeded().chain(self.plan.warnings()).chain(self.overrun.clone()));
        let drawing = self.place(warnings)?;
        orient(drawing, self.problem.sizes, &self.asked, warnings)
    }

    /// What was asked that this layout has no use for.
    fn unheeded(&self) -> impl Iterator<Item = String> {
        let Problem { network, arrangement: Arrangement { layout, .. }, .. } = &self.problem;
        let is_unrelated = self.asked.like.as_ref().is_some_and(|earlier| {
            network.nodes.iter().all(|node| earlier.network.find(&node.id).is_none())
        });
        let notes = [
            (self.asked.flow.is_some() && *layout != Layout::Layered, "--flow"),
            (self.asked.balance.is_some() && *layout != Layout::Straight, "--balance"),
        ];
        let unused = notes.into_iter().filter(|note| note.0);
        let unused =
            unused.map(move |note| format!("{} has no effect on the {layout} layout", note.1));
        let unrelated = "--like has no effect, as none of these nodes is in its drawing";
        unused.chain(is_unrelated.then(|| unrelated.to_owned()))
    }

    fn place(&self, warnings: &mut Vec<String>) -> Result<Drawing> {
        let Self { problem, plan, lower_bound, .. } = self;
        let blank = Drawing {
            network: problem.network.clone(),
            layout: Some(problem.arrangement.layout),
            flow: problem.arrangement.flow,
            lower_bound: *lower_bound,
            history: plan.history(),
            ..Drawing::default()
        };
        let passes_audit = |drawing: &mut Drawing| {
            audit::recount(drawing)?;
            let most = plan.most_crossings().map_or(f64::INFINITY, |most| most as f64);
            Ok(drawing.flaws.is_sound() && drawing.penalty() <= most)
        };
        if !problem.sizes.nodes.is_empty() {
            let whole = pack::pack(problem, plan.as_ref());
            problem.budget.check_stop()?;
            // Among very many dots, a coarse grid always puts one on a link.
            let is_crowded = !plan.has_boxes() && problem.network.links.len() > 10_000;
            let skipped = if is_crowded { 2 } else { plan.keeps_slight_bends().into() };
            for rounding in round::ROUNDINGS.into_iter().skip(skipped) {
                let mut drawing = rounding.apply(&whole, &problem.sizes, blank.clone());
                if !plan.has_boxes() {
                    (drawing.label_size, drawing.node_boxes) = (None, Vec::new());
                }
                if passes_audit(&mut drawing)? {
                    return Ok(drawing);
                }
            }
            warnings.push(format!("the picture is a plain grid, because {BROKEN}"));
        }
        let mut drawing = blank;
        let is_sound = plan.draw_plainly(problem, &mut drawing) && passes_audit(&mut drawing)?;
        if is_sound { Ok(drawing) } else { Err(Error::new(BROKEN)) }
    }
}

const BROKEN: &str = "the layout broke the drawing; this is a fault in uncross";
