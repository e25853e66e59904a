//! What every command that handles cases begins and ends with.

use std::path::Path;
use std::time::Instant;

use super::args::JsonFlag;
use super::options::ThreadsOption;
use super::progress::Bar;
use super::{Ending, Failure, console, hints, unused};
use crate::pipeline::{Destination, Pipeline, Task};
use uncross_base::budget::Budget;
use uncross_base::error::Result;
use uncross_formats::results::{Document, Record, Run, Status};
use uncross_model::{Arrangement, Layout};
use uncross_picture::render::Look;
use uncross_picture::text::Fonts;

pub(super) struct Session {
    budget: Budget,
    pub arrangement: Arrangement,
    json: JsonFlag,
    start: Instant,
    /// For each case, how many of its warnings were told before its search.
    warnings_told: Vec<usize>,
    /// Whether `auto` chose a layout in this run.
    has_chosen: bool,
}

impl Session {
    /// Starts the clock and the threads.
    pub fn begin(budget: Budget, threads: &ThreadsOption, json: JsonFlag) -> Result<Self> {
        let start = Instant::now();
        threads.start_pool()?;
        Ok(Self {
            budget,
            arrangement: Arrangement::default(),
            json,
            start,
            warnings_told: Vec::new(),
            has_chosen: false,
        })
    }

    /// Runs the pipeline under a progress bar. The readers' warnings come first, so that nobody
    /// waits out a long search on a misread file.
    pub fn drive<T>(
        &mut self,
        tasks: Vec<Task>,
        fonts: Option<&Fonts>,
        work: impl FnOnce(Pipeline, Vec<Task>) -> T,
    ) -> T {
        unused::by_tasks(&tasks, &self.arrangement);
        let asked = &self.arrangement;
        self.has_chosen = asked.layout == Layout::Auto
            && asked.like.is_none()
            && !tasks.iter().all(|task| task.is_solved(asked));
        for Task { about, .. } in &tasks {
            console::tell_of_case("warning", [&about.id, &about.source], &about.warnings);
            self.warnings_told.push(about.warnings.len());
        }
        work(
            Pipeline {
                budget: self.budget.clone(),
                arrangement: self.arrangement.clone(),
                fonts,
                progress: &Bar::new(),
            },
            tasks,
        )
    }

    pub fn write_files(
        &mut self,
        tasks: Vec<Task>,
        files: &[Destination],
        look: &Look,
    ) -> Result<Document> {
        if !files.iter().any(Destination::is_image) {
            unused::without_pictures();
        } else if !files.iter().any(Destination::is_svg) {
            unused::without_animation();
        }
        look.inform(&mut self.arrangement);
        let cases = self.drive(tasks, Some(&look.fonts), |pipeline, tasks| {
            pipeline.write_files(tasks, files, look)
        });
        Ok(self.document(cases?))
    }

    pub fn write_report(
        &mut self,
        tasks: Vec<Task>,
        folder: &Path,
        look: &Look,
        baseline: Option<&Document>,
    ) -> Result<Document> {
        unused::without_animation();
        look.inform(&mut self.arrangement);
        let report = self.drive(tasks, Some(&look.fonts), |pipeline, tasks| {
            pipeline.fill_report(tasks, folder, look)
        });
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
        for (index, case) in document.cases.iter().enumerate() {
            tell_troubles(case, self.warnings_told.get(index).copied().unwrap_or(0));
        }
        if self.has_chosen {
            hints::other_layouts(&document.cases).for_each(|hint| console::tell("hint", hint));
        }
        console::print(if self.json.is_set {
            document.to_json()
        } else {
            in_words(&document.cases).into_iter().map(|line| line + "\n").collect()
        })?;
        let is_done = document.cases.iter().all(|case| case.status == Status::Ok);
        if is_done { Ok(()) } else { Err(Failure::SomeCases) }
    }

    pub fn facts(&self) -> Run {
        Run::new(command_line(), &self.budget, self.start.elapsed())
    }
}

fn tell_troubles(case: &Record, warnings_told: usize) {
    let names = [case.id.as_str(), &case.source];
    let errors =
        if case.broken_rules.is_empty() { case.error.as_slice() } else { &case.broken_rules };
    console::tell_of_case("warning", names, &case.warnings[warnings_told..]);
    console::tell_of_case("error", names, errors);
}

fn command_line() -> String {
    let words = super::arguments().iter().skip(1).map(|word| shell_quoted(&word.to_string_lossy()));
    ["uncross".to_owned()].into_iter().chain(words).collect::<Vec<_>>().join(" ")
}

fn shell_quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:,+@".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
