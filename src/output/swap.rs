//! Swaps one report's files for another's, in an order in which no page ever points at a missing
//! file, so that even a killed run leaves a report that can be read.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::cannot_write;
use uncross_base::error::Result;

/// Pages point at each other, so one that comes or goes is for a moment this, which points nowhere.
const BLANK_PAGE: &str = "<!doctype html><title>Unfinished</title>\
    <p>The run that was writing this report was killed. Please run it again.\n";

/// What becomes of one name in the folder.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Change {
    /// It is replaced by this staged file.
    Put(PathBuf),
    Blank,
    Remove,
}

/// `staged` gives the place of each file that was `written`. The `stale` ones are no longer wanted.
pub(super) fn plan<'a>(
    written: &'a BTreeSet<String>,
    stale: &'a BTreeSet<String>,
    exists: impl Fn(&str) -> bool,
    staged: impl Fn(&str) -> PathBuf,
) -> Vec<(&'a str, Change)> {
    let by_kind = |names: &'a BTreeSet<String>| -> (Vec<&str>, Vec<&str>) {
        names.iter().map(String::as_str).partition(|name| name.ends_with(".html"))
    };
    let ((mut pages, mut files), (stale_pages, stale_files)) = (by_kind(written), by_kind(stale));
    // What lies at the top, as the index and the results do, lists what lies below.
    pages.sort_by_key(|name| !name.contains('/'));
    files.sort_by_key(|name| !name.contains('/'));
    let put = |&name: &&'a str| (name, Change::Put(staged(name)));

    let new_pages = pages.iter().filter(|name| !exists(name));
    let mut steps: Vec<_> = new_pages.map(|&name| (name, Change::Blank)).collect();
    steps.extend(files.iter().chain(&pages).map(put));
    steps.extend(stale_pages.iter().map(|&name| (name, Change::Blank)));
    steps.extend(stale_pages.iter().chain(&stale_files).map(|&name| (name, Change::Remove)));
    steps
}

/// Takes every step, or else undoes those taken. What they replace waits in the folder `backups`.
pub(super) fn all_or_none(root: &Path, backups: &Path, steps: &[(&str, Change)]) -> Result<()> {
    fs::create_dir_all(backups).map_err(|error| cannot_write(root, &error))?;
    let backup = |step: usize| backups.join(step.to_string());
    for (done, (name, change)) in steps.iter().enumerate() {
        if let Err(error) = apply(change, &root.join(name), &backup(done)) {
            for (step, (name, _)) in steps[..done].iter().enumerate().rev() {
                let (kept, path) = (backup(step), root.join(name));
                let _ = if kept.exists() { fs::rename(kept, path) } else { fs::remove_file(path) };
            }
            return Err(cannot_write(&root.join(name), &error));
        }
    }
    Ok(())
}

fn apply(change: &Change, path: &Path, backup: &Path) -> io::Result<()> {
    make_parent(path)?;
    match fs::hard_link(path, backup) {
        // Some disks have no hard links.
        Err(error) if error.kind() != ErrorKind::NotFound && path.exists() => {
            fs::copy(path, backup)?;
        }
        _ => {}
    }
    match change {
        Change::Put(staged) => fs::rename(staged, path),
        Change::Blank => {
            let blank = backup.with_extension("blank");
            fs::write(&blank, BLANK_PAGE).and_then(|()| fs::rename(blank, path))
        }
        Change::Remove => fs::remove_file(path),
    }
}

pub(super) fn make_parent(path: &Path) -> io::Result<()> {
    path.parent().filter(|folder| !folder.is_dir()).map_or(Ok(()), fs::create_dir_all)
}
