//! Solving, from Rust.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::{Drawing, Network, Phrase, PictureOptions, Walk};
use crate::pipeline;
use uncross_base::budget::{Budget, Effort};
use uncross_base::error::{Error, Result, guarded};
use uncross_model::{self as model, Arrangement, Flow, Layout};
use uncross_picture::render::Look;

/// Solves both puzzles, on the threads of the current [rayon](https://docs.rs/rayon) pool.
///
/// Without a time limit, a result depends only on the input and the options. Each option means what
/// the command line's of the same name does.
///
/// ```
/// use uncross::{Effort, Phrase, Solver};
///
/// let walk = Solver::new().effort(Effort::Fast).seed(7).fold(&Phrase::new("Noon!")?)?;
/// assert_eq!(walk.cells().count(), 4);
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    effort: Effort,
    seed: u64,
    time_limit: Option<Duration>,
    layout: Option<Layout>,
    arrangement: Arrangement,
    pictures: PictureOptions,
    stop: Option<Arc<AtomicBool>>,
}

impl Solver {
    /// Normal effort, seed 0 and no time limit, as on the command line, and the curved layout.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how hard to search.
    pub fn effort(self, effort: Effort) -> Self {
        Self { effort, ..self }
    }

    /// Sets the seed. Another seed gives another solution.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Searches for this long, or until a proof, whatever the effort. Two such runs may differ.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// Sets how networks are drawn.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Draws in layers, with arrows that run this way.
    pub fn flow(mut self, flow: Flow) -> Self {
        self.arrangement.flow = Some(flow);
        self
    }

    /// Draws straight links, with a share from 0, for true distances, to 1, for the fewest crossings.
    pub fn balance(mut self, share: f64) -> Self {
        self.arrangement.balance = Some(share);
        self
    }

    /// Keeps the layout and arrangement of an earlier drawing, and fits in what is new.
    pub fn like(mut self, earlier: &Drawing) -> Self {
        self.arrangement.like = Some(Arc::new(earlier.0.clone()));
        self
    }

    /// Turns drawings clockwise. Text stays upright.
    pub fn rotate(mut self, degrees: f64) -> Self {
        self.arrangement.rotation = degrees;
        self
    }

    /// Mirrors drawings from left to right, before they are turned.
    pub fn flip(mut self) -> Self {
        self.arrangement.flip = true;
        self
    }

    /// Leaves out the texts on links.
    pub fn no_link_labels(mut self) -> Self {
        self.arrangement.hide_link_labels = true;
        self
    }

    /// Lays networks out for the page and the fonts of these pictures.
    pub fn for_pictures(self, pictures: PictureOptions) -> Self {
        Self { pictures, ..self }
    }

    /// Gives up with an error soon after another thread sets the flag.
    pub fn stop_on(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Draws a network with as few crossings as it can find, leaving room for every name.
    ///
    /// Fails if the network is past a limit.
    pub fn draw(&self, network: &Network) -> Result<Drawing> {
        let look = self.pictures.look()?;
        let (arrangement, budget) = (self.arrangement(&look)?, self.budget());
        self.stoppable(|| {
            let searched = pipeline::begin_drawing(
                network.0.clone(),
                &arrangement,
                Some(&look.fonts),
                &budget,
            )?;
            let mut warnings = Vec::new();
            let drawing = searched.finish(&mut warnings)?;
            Ok(Drawing(model::Drawing { warnings, ..drawing }))
        })
    }

    /// Folds a phrase into the smallest grid that it can find.
    pub fn fold(&self, phrase: &Phrase) -> Result<Walk> {
        self.stoppable(|| uncross_piper::solve(&phrase.0, &self.budget()).map(Walk))
    }

    pub(super) fn stoppable<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = guarded(work).flatten();
        let is_stopped = self.stop.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        if is_stopped { Err(Error::new("stopped before it was done")) } else { result }
    }

    pub(super) fn arrangement(&self, look: &Look) -> Result<Arrangement> {
        let Arrangement { flow, balance, like, rotation, .. } = &self.arrangement;
        if balance.is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            return Err(Error::new("the balance must be from 0 to 1"));
        }
        if !rotation.is_finite() {
            return Err(Error::new("the rotation must be a number of degrees"));
        }
        let is_implied = flow.is_some() || balance.is_some() || like.is_some();
        let layout = self.layout.unwrap_or(if is_implied { Layout::Auto } else { Layout::Curved });
        let mut arrangement = Arrangement { layout, ..self.arrangement.clone() };
        look.inform(&mut arrangement);
        Ok(arrangement)
    }

    pub(super) fn budget(&self) -> Budget {
        let Self { effort, seed, time_limit, .. } = *self;
        Budget {
            effort,
            seed,
            time_limit,
            listener: None,
            stop: self.stop.clone().unwrap_or_default(),
        }
    }
}
