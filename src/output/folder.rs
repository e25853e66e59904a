//! A report's folder. New files gather out of sight and replace the old ones together.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::swap::{self, Change, make_parent};
use super::{Spared, cannot_write, interrupt, manifest};
use uncross_base::error::{Error, Result};

/// Inside the folder, because a file can only be moved in one step within its own disk.
const STAGE: &str = ".uncross-unfinished";

/// Dropping it without `commit` leaves the folder as it was.
pub(crate) struct Folder {
    root: PathBuf,
    stage: PathBuf,
    is_new: bool,
    previous: BTreeSet<String>,
    written: Mutex<BTreeSet<String>>,
    /// Those of the previous files that stay, though no new one replaces them.
    kept: Mutex<BTreeSet<String>>,
    spared: Spared,
    _lock: File,
}

impl Folder {
    pub fn begin(root: &Path) -> Result<Self> {
        let _writing = interrupt::postpone();
        let failed = |error| cannot_write(root, &error);
        let is_new = !root.exists();
        let stage = root.join(STAGE);
        fs::create_dir_all(&stage).map_err(failed)?;
        let lock = File::create(stage.join("lock")).map_err(failed)?;
        // Any other error means a disk without locks, which is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            let cause = "another run is writing its report here; wait, or choose another folder";
            return Err(Error::new(cause).in_file(root.display()));
        }
        interrupt::mark_unfinished(&stage);
        for left_by_killed_run in ["new", "old"] {
            let _ = fs::remove_dir_all(stage.join(left_by_killed_run));
        }
        let (previous, written) = (manifest::read(root), Mutex::default());
        let (kept, spared) = Default::default();
        Ok(Self { root: root.into(), stage, is_new, previous, written, kept, spared, _lock: lock })
    }

    /// These files are neither changed nor removed, even if the previous report lists them.
    pub fn sparing(mut self, files: &Spared) -> Self {
        self.spared = files.clone();
        self
    }

    /// Leaves a file of the previous report in the new one. Says whether there is such a file.
    pub fn keep(&self, name: &str) -> bool {
        let is_there = self.owns(name);
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend(is_there.then(|| name.to_owned()));
        is_there
    }

    /// Whether the previous report has any file in this folder of its own.
    pub fn had_any_in(&self, folder: &str) -> bool {
        self.previous.iter().any(|name| Path::new(name).starts_with(folder) && self.owns(name))
    }

    /// Fails if writing `name` would replace something that no earlier report put there.
    pub fn claim(&self, name: &str) -> Result<()> {
        let path = self.root.join(name);
        let cause = if !manifest::stays_inside(name) {
            "a report's file cannot have this name"
        } else if self.leads_elsewhere(name) {
            "a file or a link stands where the report needs a folder; move it, or choose another \
             folder with -o"
        } else if path.symlink_metadata().is_ok() && !self.owns(name) {
            "this is not part of an uncross report, and would be overwritten; move it, or choose \
             another folder with -o"
        } else if self.spared.has(&path) {
            "this run reads this file, and would overwrite it; move it, or choose another folder \
             with -o"
        } else {
            return Ok(());
        };
        Err(Error::new(cause).in_file(path.display()))
    }

    /// `name` is relative to the folder, with `/` between its parts.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let is_there = || fs::read(self.root.join(name)).is_ok_and(|old| old == bytes.as_ref());
        self.claim(name)
            .or_else(|error| (self.owns(name) && is_there()).then_some(()).ok_or(error))?;
        let _writing = interrupt::postpone();
        let draft = self.staged(name);
        make_parent(&draft)
            .and_then(|()| fs::write(&draft, bytes))
            .map_err(|error| cannot_write(&self.root.join(name), &error))?;
        self.written.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
        Ok(())
    }

    /// Replaces the previous report's files by the written ones. On failure, puts them back.
    pub fn commit(self) -> Result<()> {
        let written = self.written.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let owned: BTreeSet<_> =
            self.previous.iter().filter(|name| self.owns(name)).cloned().collect();
        let listed = &written | &self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let stale = self.stale(&owned, &listed);
        // While the files change places the list names both sets, so a killed run orphans none.
        let lists = [manifest::text(owned.union(&written)), manifest::text(&listed)];
        let [first, last] = ["first-list", "last-list"].map(|name| self.stage.join(name));
        self.claim(manifest::NAME)?;

        let _writing = interrupt::postpone();
        let listed = fs::write(&first, &lists[0]).and_then(|()| fs::write(&last, &lists[1]));
        listed.map_err(|error| cannot_write(&self.root, &error))?;
        let exists = |name: &str| self.root.join(name).exists();
        let mut steps = swap::plan(&written, &stale, exists, |name| self.staged(name));
        steps.insert(0, (manifest::NAME, Change::Put(first)));
        steps.push((manifest::NAME, Change::Put(last)));
        swap::all_or_none(&self.root, &self.stage.join("old"), &steps)?;
        let folders: BTreeSet<_> = stale.iter().flat_map(|name| folders_of(name)).collect();
        for folder in folders.into_iter().rev() {
            // Fails, as it should, on a folder that still holds something.
            let _ = fs::remove_dir(self.root.join(folder));
        }
        Ok(())
    }

    /// The previous report's files that no written one replaces, whatever its letter case.
    fn stale(&self, owned: &BTreeSet<String>, written: &BTreeSet<String>) -> BTreeSet<String> {
        let by_lowercase: HashMap<_, _> =
            written.iter().map(|name| (name.to_lowercase(), name)).collect();
        let is_replaced = |name: &str| {
            by_lowercase.get(&name.to_lowercase()).is_some_and(|new| self.is_same_file(name, new))
        };
        let stale = owned.difference(written).filter(|name| *name != manifest::NAME);
        stale
            .filter(|name| !is_replaced(name) && !self.spared.has(&self.root.join(name)))
            .cloned()
            .collect()
    }

    fn staged(&self, name: &str) -> PathBuf {
        self.stage.join("new").join(name)
    }

    /// Whether the previous report's file of this name is still there.
    fn owns(&self, name: &str) -> bool {
        let is_file = || self.root.join(name).symlink_metadata().is_ok_and(|found| found.is_file());
        // Where letter case does not count, `K5.svg` finds the `k5.svg` of the previous run.
        let is_listed = || {
            self.previous.contains(name)
                || self.previous.iter().any(|listed| self.is_same_file(listed, name))
        };
        is_file() && is_listed() && !self.leads_elsewhere(name)
    }

    fn is_same_file(&self, one: &str, other: &str) -> bool {
        let resolve = |name| fs::canonicalize(self.root.join(name)).ok();
        one.to_lowercase() == other.to_lowercase() && resolve(one) == resolve(other)
    }

    fn leads_elsewhere(&self, name: &str) -> bool {
        folders_of(name)
            .any(|folder| self.root.join(folder).symlink_metadata().is_ok_and(|it| !it.is_dir()))
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _writing = interrupt::postpone();
        interrupt::unmark(&self.stage);
        let _ = fs::remove_dir_all(&self.stage);
        if self.is_new {
            let _ = fs::remove_dir(&self.root);
        }
    }
}

/// `a/b` and `a`, for `a/b/c`.
fn folders_of(name: &str) -> impl Iterator<Item = &Path> {
    Path::new(name).ancestors().skip(1).filter(|folder| *folder != Path::new(""))
}
