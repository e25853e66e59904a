//! Reports of the networks and phrases that a program holds.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use uncross_base::error::{Error, Result};
use uncross_formats::input::DistinctIds;
use uncross_model::{About, Case, Kind, Outcome, Puzzle, Solution};

use super::look::look;
use super::{Batch, Drawing, Network, Options, Phrase, Reader, Solver, Walk, Warning, WarningKind};
use crate::PictureOptions;
use crate::pipeline::Task;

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
    batch: Batch,
    baseline: Option<PathBuf>,
}

impl ReportBuilder {
    /// Starts with no cases.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a network to draw.
    pub fn network(&mut self, id: &str, network: Network) -> &mut Self {
        let puzzle = Ok(Puzzle::Network(network.0, None));
        self.add(Case { about: about(id, Kind::Graph), puzzle })
    }

    /// Adds a phrase to fold.
    pub fn phrase(&mut self, id: &str, phrase: Phrase) -> &mut Self {
        self.add(Case { about: about(id, Kind::Piper), puzzle: Ok(Puzzle::Phrase(phrase.0)) })
    }

    /// Adds a drawing that is finished.
    pub fn drawing(&mut self, id: &str, drawing: Drawing) -> &mut Self {
        self.add(Outcome::new(about(id, Kind::Graph), Ok(Solution::Drawing(drawing.drawn))))
    }

    /// Draws the case added last with these options, in place of the report's. Fails if one is not
    /// valid, or names a file that cannot be read.
    pub fn case_pictures(&mut self, pictures: &PictureOptions) -> Result<&mut Self> {
        Options { pictures: pictures.clone(), ..Options::default() }.validate()?;
        let look = look(pictures)?.into();
        self.batch
            .tasks
            .last_mut()
            .into_iter()
            .for_each(|task| task.look = Some(Arc::clone(&look)));
        Ok(self)
    }

    /// Adds a walk that is finished.
    pub fn walk(&mut self, id: &str, walk: Walk) -> &mut Self {
        self.add(Outcome::new(about(id, Kind::Piper), Ok(Solution::Walk(walk.0))))
    }

    /// Reads the cases of files and folders. One that cannot be read is a failed case.
    pub fn inputs(&mut self, paths: &[PathBuf], reader: &Reader) -> &mut Self {
        self.batch.append(Batch::find(paths, None, &reader.options));
        self
    }

    /// Shows what got better or worse since this results document or report.
    pub fn baseline(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.baseline = Some(path.into());
        self
    }

    /// Solves the cases and replaces the report in `folder`. A case that fails spares the others.
    ///
    /// Gives the warnings of the cases and the causes of their failures.
    pub fn write(
        mut self,
        folder: impl AsRef<Path>,
        solver: &Solver,
        pictures: &PictureOptions,
    ) -> Result<Vec<Warning>> {
        if self.batch.tasks.is_empty() {
            return Err(Error::new("a report needs at least one case"));
        }
        let mut ids = DistinctIds::default();
        self.batch.tasks.iter_mut().for_each(|task| task.about.id = ids.claim(&task.about.id));
        let solver = solver.clone().for_pictures(pictures.clone());
        let results =
            self.batch.write_report(folder.as_ref(), self.baseline.as_deref(), &solver)?;
        let kept = (!results.is_written())
            .then(|| "every case failed, so the earlier report stays".into());
        Ok(results
            .cases()
            .flat_map(|case| case.warnings())
            .chain(WarningKind::Failure.of(kept))
            .collect())
    }

    fn add(&mut self, task: impl Into<Task>) -> &mut Self {
        self.batch.tasks.push(task.into());
        self
    }
}

fn about(id: &str, kind: Kind) -> About {
    About::new(id, kind, id.to_owned())
}
