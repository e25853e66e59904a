//! Reads every source, and lines its cases up as tasks with distinct ids.

use std::collections::HashMap;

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
        for (number, case) in (1..).zip(check::read_guarded(source, options)) {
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
