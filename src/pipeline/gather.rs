//! Reads every source, and lines its cases up as tasks with distinct ids.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::Task;
use uncross_formats::check;
use uncross_formats::input::{DistinctIds, ReadOptions, Source};
use uncross_formats::results::{is_same_case, keep_better};
use uncross_model::Outcome;

/// In the order of the input. A case that several results documents hold comes once, at its best.
pub(crate) fn gather(sources: &[Source], options: &ReadOptions) -> Vec<Task> {
    let mut tasks = Vec::<Option<Task>>::new();
    // The best outcomes so far by id, each with the place among the tasks that is kept free for it.
    let mut finished = HashMap::<String, Vec<(usize, Outcome)>>::new();
    for source in sources {
        if source.is_results() {
            for mut outcome in check::document(source, options) {
                // Only `check` fails a case for its claims; here the recount simply replaces them.
                outcome.about.warnings.append(&mut outcome.false_claims);
                let namesakes = finished.entry(outcome.about.id.clone()).or_default();
                match namesakes.iter_mut().find(|(_, best)| is_same_case(best, &outcome)) {
                    Some((_, best)) => keep_better(best, outcome),
                    None => {
                        namesakes.push((tasks.len(), outcome));
                        tasks.push(None);
                    }
                }
            }
            continue;
        }
        for (number, case) in
            (1..).zip(super::with_images(check::read_guarded(source, options), source))
        {
            let mut task = Task::from(case);
            if source.is_contest() {
                // A failed case has an entry too, for its line in the log.
                task.about.contest.get_or_insert_default().number = number;
            }
            tasks.push(Some(task));
        }
    }
    for (place, outcome) in finished.into_values().flatten() {
        tasks[place] = Some(outcome.into());
    }

    let mut ids = DistinctIds::default();
    let mut tasks: Vec<Task> = tasks.into_iter().flatten().collect();
    for task in &mut tasks {
        task.about.id = ids.claim(&task.about.id);
        task.describe_nodes(options);
    }
    tasks
}

/// Puts tasks among the other solved cases of the results document that they were taken from.
/// Those are handed on as they are.
pub(crate) fn rejoin(tasks: Vec<Task>, document: &Path) -> Vec<Task> {
    let options = ReadOptions::default();
    let stored = check::document(&Source::file(document, &options), &options);
    let places: HashMap<String, usize> =
        stored.iter().map(|outcome| outcome.about.id.to_lowercase()).zip(0..).collect();
    let asked: HashSet<String> = tasks.iter().map(|task| task.about.id.to_lowercase()).collect();
    let is_other =
        |it: &Outcome| it.solution.is_ok() && !asked.contains(&it.about.id.to_lowercase());
    let mut all: Vec<Task> =
        stored.into_iter().filter(is_other).map(Task::finished).chain(tasks).collect();
    all.sort_by_cached_key(|task| {
        places.get(&task.about.id.to_lowercase()).copied().unwrap_or(usize::MAX)
    });
    all
}
