//! What every command that handles cases begins and ends with.

use std::path::Path;
use std::time::Instant;

use super::args::JsonFlag;
use super::options::{Studio, ThreadsOption};
use super::progress::Bar;
use super::{Ending, Failure, console, facts};
use crate::budget::Budget;
use crate::error::Result;
use crate::pipeline::{Pipeline, Task};
use crate::results::{Document, Record, Run, Status};
use crate::text::Fonts;

pub(super) struct Session {
    budget: Budget,
    json: JsonFlag,
    start: Instant,
}

impl Session {
    /// Starts the clock and the threads.
    pub fn begin(budget: Budget, threads: &ThreadsOption, json: JsonFlag) -> Result<Self> {
        let start = Instant::now();
        threads.start_pool()?;
        Ok(Self { budget, json, start })
    }

    /// Runs the pipeline under a progress bar.
    pub fn drive<T>(&self, fonts: &Fonts, work: impl FnOnce(Pipeline) -> T) -> T {
        work(Pipeline { budget: self.budget.clone(), fonts, progress: &Bar::new() })
    }

    pub fn write_report(
        &self,
        tasks: Vec<Task>,
        folder: &Path,
        studio: &Studio,
        baseline: Option<&Document>,
    ) -> Result<Document> {
        let report = self
            .drive(&studio.fonts, |pipeline| pipeline.fill_report(tasks, folder, studio.look()));
        report?.finish(self.facts(), baseline)
    }

    pub fn document(&self, cases: Vec<Record>) -> Document {
        Document::new(self.facts(), cases)
    }

    /// Tells the cases' troubles, and prints the document or else the lines of `in_words`.
    pub fn end(
        self,
        document: Document,
        in_words: impl FnOnce(&[Record]) -> Vec<String>,
    ) -> Ending {
        document.cases.iter().for_each(console::tell_troubles);
        console::print(if self.json.is_set {
            document.to_json()
        } else {
            in_words(&document.cases).into_iter().map(|line| line + "\n").collect()
        })?;
        let is_done = document.cases.iter().all(|case| case.status == Status::Ok);
        if is_done { Ok(()) } else { Err(Failure::SomeCases) }
    }

    fn facts(&self) -> Run {
        facts::describe_run(&self.budget, self.start.elapsed())
    }
}
