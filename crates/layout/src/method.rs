//! What a layout method gives back.

use uncross_base::geometry::{Bounds, Vector};

use crate::problem::Problem;
use crate::{Milestone, Note};

/// The outcome of a method's search.
pub(crate) struct Found {
    pub plan: Box<dyn Plan>,
    /// How many crossings the drawing may have, if the method can promise that.
    pub most_crossings: Option<u64>,
    /// A bound that holds for drawings of any kind, if the search proved one.
    pub lower_bound: Option<u64>,
    pub history: Vec<Milestone>,
    pub notes: Vec<Note>,
}

impl Found {
    pub fn new(plan: impl Plan + 'static) -> Self {
        let (most_crossings, lower_bound, history, notes) = Default::default();
        Self { plan: Box::new(plan), most_crossings, lower_bound, history, notes }
    }
}

/// What a search has decided. Finding coordinates for it is timed apart.
pub(crate) trait Plan: Send + Sync {
    fn place(&self, problem: &Problem) -> Placed;

    /// A drawing of the whole problem on the integer grid that surely keeps the rules, with no
    /// regard to looks or sizes, if the method has one. Its routes follow the graph's edges.
    fn place_on_grid(&self, _problem: &Problem) -> Option<Placement> {
        None
    }
}

#[derive(Clone)]
pub(crate) enum Placed {
    /// One placement for each part, to be packed no wider than `widest`.
    Parts { placements: Vec<Placement>, has_boxes: bool, widest: f64 },
    /// A placement of [`Part::whole`](crate::parts::Part::whole), with room for the boxes.
    Whole(Placement),
}

/// The coordinates of one part, in font sizes. The lists follow those of its
/// [`Part`](crate::parts::Part). A method may leave out loops and labels, which `finish` then adds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Placement {
    pub places: Vec<Vector>,
    /// From each edge's tail to its head.
    pub routes: Vec<Vec<Vector>>,
    /// The centre of each label.
    pub labels: Vec<Option<Vector>>,
    /// Each with its cluster.
    pub frames: Vec<(usize, Bounds)>,
    /// The centres of the titles, each with its cluster.
    pub titles: Vec<(usize, Vector)>,
}

impl Placement {
    /// Moves every point. Frames stay upright.
    pub fn transform(&mut self, map: impl Fn(Vector) -> Vector) {
        let titles = self.titles.iter_mut().map(|(_, centre)| centre);
        let centres = self.places.iter_mut().chain(self.labels.iter_mut().flatten()).chain(titles);
        centres.chain(self.routes.iter_mut().flatten()).for_each(|point| *point = map(*point));
        for (_, frame) in &mut self.frames {
            *frame = Bounds::around([map(frame.low), map(frame.high)]);
        }
    }
}
