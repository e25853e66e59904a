//! What a layout method is given, and what it gives back.

use super::parts::Part;
use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_base::geometry::{Bounds, Vector};
use uncross_model::{Arrangement, Drawing, Milestone, Network, Sizes};

/// One way to lay networks out.
pub(super) struct Method {
    /// Pairs of nodes that must be laid out together though no link may join them.
    pub ties: fn(&Network, &Arrangement) -> Vec<[usize; 2]>,
    pub search: fn(&Problem, &Budget) -> Result<Box<dyn Plan>>,
}

/// A network that is ready to be laid out.
pub(super) struct Problem {
    pub network: Network,
    /// Empty if only the contest's score matters.
    pub sizes: Sizes,
    pub parts: Vec<Part>,
    /// With its layout and flow settled.
    pub arrangement: Arrangement,
    /// For [`Plan::place`], which reports its own progress from 0 to 1.
    pub budget: Budget,
}

/// What a method's search has decided. Finding coordinates for it is timed apart.
pub(super) trait Plan: Send + Sync {
    /// One placement for each part.
    fn place(&self, problem: &Problem) -> Vec<Placement>;

    /// Whether the placements have room for the nodes' boxes. If not, nodes are drawn as dots.
    fn has_boxes(&self) -> bool {
        true
    }

    /// How many crossings the lines may have, repeats included, if the method can promise that.
    fn most_crossings(&self) -> Option<u64> {
        None
    }

    /// A bound that holds for drawings of any kind, if the search proved one.
    fn lower_bound(&self) -> Option<u64> {
        None
    }

    fn history(&self) -> Vec<Milestone> {
        Vec::new()
    }

    /// What the file asks that cannot be done.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// Whether a route that is nearly straight must stay as it is.
    fn keeps_slight_bends(&self) -> bool {
        false
    }

    /// Whether the packed parts may be drawn out a little along one axis, to fill a given page.
    fn may_stretch(&self) -> bool {
        false
    }

    /// Whether the placements of the parts lie apart already, and must stay where they are.
    fn keeps_frame(&self) -> bool {
        false
    }

    /// The most font sizes that the parts should take when packed side by side.
    fn widest(&self, _problem: &Problem) -> f64 {
        f64::INFINITY
    }

    /// Sets places and routes that surely keep the rules, with no regard to looks or sizes.
    /// `false` if the method has no such drawing.
    fn draw_plainly(&self, _problem: &Problem, _drawing: &mut Drawing) -> bool {
        false
    }
}

/// The coordinates of one part, in font sizes. The lists follow those of its [`Part`].
#[derive(Clone, Debug, Default)]
pub(super) struct Placement {
    pub places: Vec<Vector>,
    /// From the place of each link's `from` to that of its `to`.
    pub routes: Vec<Vec<Vector>>,
    /// From the node's place and back to it.
    pub loops: Vec<Vec<Vector>>,
    /// The centre of each text on a link or loop.
    pub labels: Vec<Vector>,
    /// The network's index of each cluster that is framed, and its frame.
    pub frames: Vec<(usize, Bounds)>,
}

impl Placement {
    /// Moves every point. Frames stay upright.
    pub fn transform(&mut self, map: impl Fn(Vector) -> Vector) {
        let routes = self.routes.iter_mut().chain(&mut self.loops).flatten();
        for point in routes.chain(&mut self.places).chain(&mut self.labels) {
            *point = map(*point);
        }
        for (_, frame) in &mut self.frames {
            *frame = Bounds::around([map(frame.low), map(frame.high)]);
        }
    }
}
