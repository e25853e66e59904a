//! Reports, from Rust.

use std::path::{Path, PathBuf};
use std::time::Instant;

use super::{Drawing, Network, Phrase, PictureOptions, Reader, Solver, Walk};
use crate::pipeline::{Pipeline, Silent, Task, gather};
use uncross_base::error::{Error, Result};
use uncross_formats::check;
use uncross_formats::input::{self, DistinctIds};
use uncross_formats::results::Run;
use uncross_model::{About, Case, Kind, Outcome, Puzzle, Solution};

/// Collects cases, and writes them as the HTML report of `uncross report`.
///
/// ```
/// use uncross::{Phrase, PictureOptions, ReportBuilder, Solver};
///
/// let folder = tempfile::tempdir().unwrap();
/// let mut report = ReportBuilder::new();
/// report.phrase("noon", Phrase::new("Noon")?);
/// report.write(&folder, &Solver::new(), &PictureOptions::new())?;
/// assert!(folder.path().join("index.html").exists());
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Default)]
pub struct ReportBuilder {
    tasks: Vec<Task>,
    baseline: Option<PathBuf>,
}

impl ReportBuilder {
    /// Starts with no cases.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a network to draw.
    pub fn network(&mut self, id: &str, network: Network) -> &mut Self {
        self.add(Case {
            about: about(id, Kind::Graph),
            puzzle: Ok(Puzzle::Network(network.0, None)),
        })
    }

    /// Adds a phrase to fold.
    pub fn phrase(&mut self, id: &str, phrase: Phrase) -> &mut Self {
        self.add(Case { about: about(id, Kind::Piper), puzzle: Ok(Puzzle::Phrase(phrase.0)) })
    }

    /// Adds a drawing that is finished.
    pub fn drawing(&mut self, id: &str, drawing: Drawing) -> &mut Self {
        self.add(Outcome::new(about(id, Kind::Graph), Ok(Solution::Drawing(drawing.0))))
    }

    /// Adds a walk that is finished.
    pub fn walk(&mut self, id: &str, walk: Walk) -> &mut Self {
        self.add(Outcome::new(about(id, Kind::Piper), Ok(Solution::Walk(walk.0))))
    }

    /// Reads the cases of files and folders. One that cannot be read is a failed case.
    pub fn inputs(&mut self, paths: &[PathBuf], reader: &Reader) -> &mut Self {
        self.tasks.extend(gather(&input::discover(paths, None, &reader.options), &reader.options));
        self
    }

    /// Shows what got better or worse since this results document or report.
    pub fn baseline(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.baseline = Some(path.into());
        self
    }

    /// Solves the cases and replaces the report in `folder`. A case that fails spares the others.
    ///
    /// Gives the warnings and the errors of the cases, each after its id.
    pub fn write(
        mut self,
        folder: impl AsRef<Path>,
        solver: &Solver,
        pictures: &PictureOptions,
    ) -> Result<Vec<String>> {
        if self.tasks.is_empty() {
            return Err(Error::new("a report needs at least one case"));
        }
        let (start, look, budget) = (Instant::now(), pictures.look()?, solver.budget());
        let baseline = self.baseline.as_deref().map(check::baseline).transpose()?;
        let mut ids = DistinctIds::default();
        self.tasks.iter_mut().for_each(|task| task.about.id = ids.claim(&task.about.id));
        let pipeline = Pipeline {
            arrangement: solver.arrangement(&look)?,
            fonts: Some(&look.fonts),
            progress: &Silent(budget.listener.clone()),
            budget,
        };
        let report =
            solver.stoppable(|| pipeline.fill_report(self.tasks, folder.as_ref(), &look))?;
        let run = Run::new(String::new(), &pipeline.budget, start.elapsed());
        let cases = report.finish(run, baseline.as_ref())?.cases;
        let troubles = cases.iter().flat_map(|case| {
            case.warnings.iter().chain(&case.error).map(|text| format!("{}: {text}", case.id))
        });
        Ok(troubles.collect())
    }

    fn add(&mut self, task: impl Into<Task>) -> &mut Self {
        self.tasks.push(task.into());
        self
    }
}

fn about(id: &str, kind: Kind) -> About {
    About::new(id, kind, id.to_owned())
}
