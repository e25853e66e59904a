//! Gives each source and each case an id of its own.

use std::collections::{HashMap, HashSet};

use super::paths::{lowercase_extension, lowercase_name};
use super::source::Source;

/// Hands out ids that differ even where letter case does not count, as in file names.
#[derive(Default)]
pub struct DistinctIds {
    /// With the last number that was appended to each.
    taken: HashMap<String, usize>,
}

impl DistinctIds {
    /// `id` the first time, then `id-2`, `id-3` and so on.
    pub fn claim(&mut self, id: &str) -> String {
        let mut distinct = id.to_owned();
        while self.taken.contains_key(&distinct.to_lowercase()) {
            let number = self.taken.entry(id.to_lowercase()).or_insert(1);
            *number += 1;
            distinct = format!("{id}-{number}");
        }
        self.taken.insert(distinct.to_lowercase(), 1);
        distinct
    }
}

/// Files with one stem are told apart by their folder, then by their extension, then by number.
pub(super) fn make_ids_distinct(sources: &mut [Source]) {
    let folder = |source: &Source| source.path.parent().map(lowercase_name).unwrap_or_default();
    qualify_clashes(sources, folder, |id, folder| format!("{folder}-{id}"));
    let extension = |source: &Source| lowercase_extension(&source.path);
    qualify_clashes(sources, extension, |id, extension| format!("{id}-{extension}"));
    let mut ids = DistinctIds::default();
    for source in sources {
        source.id = ids.claim(&source.id);
    }
}

fn qualify_clashes(
    sources: &mut [Source],
    mark_of: impl Fn(&Source) -> String,
    qualified: impl Fn(&str, &str) -> String,
) {
    let mut marks: HashMap<String, HashSet<String>> = HashMap::new();
    for source in sources.iter() {
        marks.entry(source.id.to_lowercase()).or_default().insert(mark_of(source));
    }
    for source in sources {
        let mark = mark_of(source);
        if marks[&source.id.to_lowercase()].len() > 1 && !mark.is_empty() {
            source.id = qualified(&source.id, &mark);
        }
    }
}
