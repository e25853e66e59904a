//! Lets a signal wait for the write in progress, and then remove what is unfinished.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard};

/// Writers share it; an interruption takes it for good.
static GATE: RwLock<()> = RwLock::new(());
static UNFINISHED_FOLDERS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// For a signal's handler: waits for the write in progress, and removes every unfinished report.
///
/// The process must exit next, because all later writes wait for ever.
pub fn discard_unfinished() {
    std::mem::forget(GATE.write());
    for folder in unfinished_folders().drain(..) {
        // What cannot be removed now is removed by the next run.
        let _ = fs::remove_dir_all(folder);
    }
}

/// Holds off an interruption until the guard is dropped. A thread must not hold two.
pub(super) fn postpone() -> RwLockReadGuard<'static, ()> {
    GATE.read().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn mark_unfinished(folder: &Path) {
    unfinished_folders().push(folder.to_owned());
}

pub(super) fn unmark(folder: &Path) {
    unfinished_folders().retain(|other| other != folder);
}

fn unfinished_folders() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED_FOLDERS.lock().unwrap_or_else(PoisonError::into_inner)
}
