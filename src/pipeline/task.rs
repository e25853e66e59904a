//! One case on its way through the stages.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::draw::{Arrangement, Searched, adapt, new_layout};
use super::{Pipeline, Progress, Proving, begin_drawing, prove_drawing};
use uncross_base::budget::Budget;
use uncross_base::clock::Instant;
use uncross_base::error::{Result, guarded};
use uncross_formats::input::{self, ReadOptions};
use uncross_model::{
    About, Case, ContestEntry, Drawing, Network, Outcome, Phrase, Puzzle, Solution, Timing,
};
use uncross_picture::render::Look;

pub(crate) struct Task {
    pub about: About,
    /// For its pictures in a report, in place of the report's own.
    pub look: Option<Arc<Look>>,
    pub(super) stage: Stage,
    /// Those of the file that its solution came from.
    false_claims: Vec<String>,
    /// Its drawing before its file was edited.
    pub earlier: Option<Box<Drawing>>,
}

pub(super) enum Stage {
    Network(Network),
    Phrase(Phrase),
    Stored { drawing: Drawing, is_renamed: bool },
    Searched(Box<Searched>),
    Done(Result<Solution>),
}

impl From<Case> for Task {
    fn from(Case { mut about, puzzle }: Case) -> Self {
        let stage = match puzzle {
            Ok(Puzzle::Network(network, positions)) => Stage::Network(network.placed(positions)),
            Ok(Puzzle::Phrase(phrase)) => Stage::Phrase(phrase),
            Ok(Puzzle::Chart(mut chart)) => {
                let (number, names, hookups) = (chart.number, chart.names, chart.hookups);
                about.contest = Some(ContestEntry { number, names, hookups });
                chart.network.part_repeats();
                Stage::Network(chart.network)
            }
            Err(error) => Stage::Done(Err(error)),
        };
        Self { about, look: None, stage, false_claims: Vec::new(), earlier: None }
    }
}

impl From<Outcome> for Task {
    fn from(outcome: Outcome) -> Self {
        let mut task = Self::finished(outcome);
        if let Stage::Done(Ok(Solution::Drawing(drawing))) = task.stage {
            task.stage = Stage::Stored { drawing, is_renamed: false };
        }
        task
    }
}

impl Task {
    /// Its solution is handed on as it is, whatever the options ask.
    pub fn finished(Outcome { about, solution, false_claims }: Outcome) -> Self {
        Self { about, look: None, stage: Stage::Done(solution), false_claims, earlier: None }
    }

    /// Applies `--nodes` to a stored drawing.
    pub(super) fn describe_nodes(&mut self, options: &ReadOptions) {
        let Stage::Stored { drawing, is_renamed } = &mut self.stage else { return };
        let (network, warnings) = (&mut drawing.network, &mut self.about.warnings);
        match guarded(|| input::describe_nodes(network, options, warnings)).flatten() {
            Ok(has_changed) => *is_renamed = has_changed,
            Err(error) => self.stage = Stage::Done(Err(error)),
        }
    }

    /// The files from which its network's images were read.
    pub fn image_files(&self) -> impl Iterator<Item = PathBuf> {
        let network = if let Stage::Network(network) = &self.stage { Some(network) } else { None };
        let folder = Path::new(&self.about.source).with_file_name("");
        network.into_iter().flat_map(|it| it.style.images.keys()).map(move |name| folder.join(name))
    }

    /// That of a task that is finished.
    pub fn drawing(&self) -> Option<&Drawing> {
        if let Stage::Done(Ok(Solution::Drawing(it))) = &self.stage { Some(it) } else { None }
    }

    /// Whether it holds a solution that is kept as it is.
    pub fn is_solved(&self, asked: &Arrangement) -> bool {
        match &self.stage {
            Stage::Stored { drawing, is_renamed } => {
                new_layout(drawing, *is_renamed, asked).is_none()
            }
            stage => matches!(stage, Stage::Done(Ok(_))),
        }
    }

    /// Roughly in proportion to the memory that the task holds and the time to draw it.
    pub(super) fn size(&self) -> usize {
        let size = |network: &Network| network.nodes.len() + network.links.len();
        match &self.stage {
            Stage::Network(network) => size(network),
            Stage::Searched(searched) => size(&searched.network),
            Stage::Stored { drawing, .. } | Stage::Done(Ok(Solution::Drawing(drawing))) => {
                size(&drawing.network)
            }
            Stage::Phrase(phrase) => phrase.text.len(),
            Stage::Done(Ok(Solution::Walk(walk))) => walk.text.len(),
            Stage::Done(Err(_)) => 0,
        }
    }

    /// Runs the puzzle's search on all threads.
    pub(super) fn search(mut self, pipeline: &Pipeline, budget: &Budget) -> Self {
        let (fonts, about) =
            (pipeline.leaves_room.then_some(&pipeline.look.fonts), &mut self.about);
        let time = &mut about.timing.solve;
        let mut draw = |network, arrangement: &Arrangement| {
            let search = || begin_drawing(network, arrangement, fonts, budget);
            timed(time, || on_pool(search)).map(|searched| Stage::Searched(searched.into()))
        };
        let is_stored = matches!(self.stage, Stage::Stored { .. });
        let next = match self.stage {
            Stage::Network(network) => {
                let arrangement = pipeline.arrangement_for(&network);
                match self.earlier.take() {
                    Some(earlier) => arrangement.following(*earlier, &network, fonts),
                    None => Ok(arrangement),
                }
                .and_then(|arrangement| draw(network, &arrangement))
            }
            Stage::Stored { drawing, is_renamed } => {
                let arrangement = &pipeline.arrangement_for(&drawing.network);
                match &new_layout(&drawing, is_renamed, arrangement) {
                    Some(arrangement) => {
                        let Drawing { mut network, geometry } = drawing;
                        network.constraints.places = geometry.places;
                        draw(network, arrangement)
                    }
                    None => guarded(|| adapt(drawing, arrangement, fonts, &mut about.warnings))
                        .flatten()
                        .map(|drawing| Stage::Done(Ok(Solution::Drawing(drawing)))),
                }
            }
            Stage::Phrase(phrase) => {
                let timer = budget.start_timer();
                let walk = timed(time, || on_pool(|| uncross_piper::solve(&phrase, budget)));
                about.warnings.extend(timer.overrun());
                walk.map(|walk| Stage::Done(Ok(Solution::Walk(walk))))
            }
            searched => Ok(searched),
        };
        let proving = pipeline.arrangement.proving;
        let next =
            next.and_then(|stage| stage.proven(proving, is_stored, budget, &mut about.timing));
        self.stage = next.unwrap_or_else(|error| Stage::Done(Err(error.in_file(&about.source))));
        self
    }

    /// Lays out what `search` found.
    pub(super) fn finish(self, progress: &dyn Progress) -> Outcome {
        let Self { mut about, stage, false_claims, .. } = self;
        let listener = progress.drawing(&about.id);
        let solution = match stage {
            Stage::Searched(searched) => {
                let time = about.timing.layout.insert(Duration::ZERO);
                let drawing = timed(time, || searched.finish(listener, &mut about.warnings));
                drawing.map(Solution::Drawing).map_err(|error| error.in_file(&about.source))
            }
            Stage::Done(solution) => solution,
            _ => unreachable!("`search` comes first"),
        };
        Outcome { about, solution, false_claims }
    }
}

impl Stage {
    /// Works on the bound of a finished drawing, or books the time that a search spent on it.
    fn proven(
        mut self,
        proving: Proving,
        is_stored: bool,
        budget: &Budget,
        timing: &mut Timing,
    ) -> Result<Self> {
        match &mut self {
            Self::Searched(searched) => {
                timing.prove = searched.proving_time();
                timing.solve = timing.solve.saturating_sub(timing.prove.unwrap_or_default());
            }
            Self::Done(Ok(Solution::Drawing(drawing))) => {
                let is_lacking =
                    is_stored && timing.prove.is_none() && drawing.geometry.proof.bound() == 0;
                // The options of a search have no effect on a stored drawing, unless a proof is
                // asked.
                let usual = Budget { stop: budget.stop.clone(), ..Budget::default() };
                let budget = match proving {
                    Proving::All => budget,
                    Proving::WhereLacking if is_lacking => &usual,
                    _ => return Ok(self),
                };
                timing.prove =
                    Some(guarded(|| on_pool(|| prove_drawing(drawing, budget))).flatten()?);
            }
            _ => {}
        }
        Ok(self)
    }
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
