//! One case on its way through the stages.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use crate::budget::Budget;
use crate::case::{About, Case, Outcome, Puzzle};
use crate::error::{Error, Result};
use crate::graph::{self, Finish, Plan, Repeats};
use crate::network::Network;
use crate::phrase::Phrase;
use crate::solution::{Drawing, Solution};
use crate::text::Fonts;
use crate::{piper, scene};

pub(crate) struct Task {
    pub about: About,
    pub(super) entry: Option<Entry>,
    stage: Stage,
}

/// What a contest's case needs for its output files.
#[derive(Default)]
pub(super) struct Entry {
    /// Which of the run's contests, from 0.
    pub contest: usize,
    pub number: usize,
    pub names: Vec<usize>,
    pub hookups: Vec<[usize; 2]>,
}

enum Stage {
    Network(Network, Repeats),
    Phrase(Phrase),
    Planned(Network, Plan),
    /// With the false claims of the file that it came from.
    Done(Result<Solution>, Vec<String>),
}

impl From<Case> for Task {
    fn from(case: Case) -> Self {
        let mut entry = None;
        let stage = match case.puzzle {
            Ok(Puzzle::Network(network, _)) => Stage::Network(network, Repeats::Merged),
            Ok(Puzzle::Phrase(phrase)) => Stage::Phrase(phrase),
            Ok(Puzzle::Chart(chart)) => {
                let (number, names, hookups) = (chart.number, chart.names, chart.hookups);
                entry = Some(Entry { contest: 0, number, names, hookups });
                Stage::Network(chart.network, Repeats::Routed)
            }
            Err(error) => Stage::Done(Err(error), Vec::new()),
        };
        Self { about: case.about, entry, stage }
    }
}

impl From<Outcome> for Task {
    fn from(outcome: Outcome) -> Self {
        let stage = Stage::Done(outcome.solution, outcome.false_claims);
        Self { about: outcome.about, entry: None, stage }
    }
}

impl Task {
    /// Roughly in proportion to the memory that the task holds and the time to draw it.
    pub(super) fn size(&self) -> usize {
        match &self.stage {
            Stage::Network(network, _)
            | Stage::Planned(network, _)
            | Stage::Done(Ok(Solution::Drawing(Drawing { network, .. })), _) => {
                network.nodes.len() + network.links.len()
            }
            Stage::Phrase(phrase) => phrase.text.len(),
            Stage::Done(Ok(Solution::Walk(walk)), _) => walk.text.len(),
            Stage::Done(Err(_), _) => 0,
        }
    }

    /// Runs the puzzle's search on all threads.
    pub(super) fn search(mut self, budget: &Budget) -> Self {
        let time = &mut self.about.timing.solve;
        self.stage = match self.stage {
            Stage::Network(network, repeats) => {
                match timed(time, || on_pool(|| graph::search(&network, repeats, budget))) {
                    Ok(plan) => Stage::Planned(network, plan),
                    Err(error) => Stage::Done(Err(error.in_file(&self.about.source)), Vec::new()),
                }
            }
            Stage::Phrase(phrase) => {
                let walk = timed(time, || on_pool(|| piper::solve(&phrase, budget)));
                let walk = walk.map_err(|error| error.in_file(&self.about.source));
                Stage::Done(walk.map(Solution::Walk), Vec::new())
            }
            searched => searched,
        };
        self
    }

    /// Lays out what `search` found: with room for names in these fonts, or else plainly.
    pub(super) fn finish(mut self, fonts: Option<&Fonts>) -> (Outcome, Option<Entry>) {
        let outcome = match self.stage {
            Stage::Planned(network, plan) => {
                let time = self.about.timing.layout.insert(Duration::ZERO);
                let drawing = timed(time, || place(network, &plan, fonts));
                let drawing = drawing.map_err(|error| error.in_file(&self.about.source));
                Outcome::new(self.about, drawing.map(Solution::Drawing))
            }
            Stage::Done(solution, false_claims) => {
                Outcome { about: self.about, solution, false_claims }
            }
            Stage::Network(..) | Stage::Phrase(_) => unreachable!("`search` comes first"),
        };
        (outcome, self.entry)
    }
}

/// Finds coordinates, with room for names in these fonts if there are any.
pub(crate) fn place(network: Network, plan: &Plan, fonts: Option<&Fonts>) -> Result<Drawing> {
    let boxes = fonts.map(|fonts| scene::node_boxes(&network, fonts));
    graph::place(network, plan, boxes.as_deref().map_or(Finish::Plain, Finish::Picture))
}

/// Turns a panic into an error, so that it fails one case alone.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let cause = panic_message(&*panic);
        Error::new(format!("a bug in uncross stopped this case ({cause}); please report it"))
    })
}

fn panic_message(panic: &dyn Any) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

fn timed<T>(time: &mut Duration, stage: impl FnOnce() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    let result = guarded(stage).flatten();
    *time = start.elapsed();
    result
}

/// From outside the pool, each of a search's many parallel steps would wait for a thread to wake.
fn on_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::scope(|_| work())
}
