//! The list of a report's own files: the only ones that a later run may replace or remove.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path};

/// Not hidden, so that `cp output/* elsewhere` takes it along.
pub(super) const NAME: &str = "uncross-files.txt";
const HEADING: &str = "# The files of this report. The next run replaces these and no others.";

/// The listed names and the list's own, or none if the folder has no such list.
pub(super) fn read(folder: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(folder.join(NAME)).unwrap_or_default();
    let mut lines = text.lines();
    if lines.next() != Some(HEADING) {
        return BTreeSet::new();
    }
    lines.filter(|name| stays_inside(name)).chain([NAME]).map(str::to_owned).collect()
}

pub(super) fn text<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names = names.into_iter().map(String::as_str).filter(|&name| name != NAME);
    [HEADING].into_iter().chain(names).flat_map(|line| [line, "\n"]).collect()
}

/// Whether a name fits on one line and can only mean something within the folder.
pub(super) fn stays_inside(name: &str) -> bool {
    !name.is_empty()
        && !name.contains(['\n', '\r'])
        && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}
