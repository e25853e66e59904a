//! The files that a run has read, and so must not replace.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// By their real paths, so that no other spelling and no symbolic link gets past it.
#[derive(Clone, Default)]
pub(crate) struct Spared(HashSet<PathBuf>);

impl Spared {
    pub fn add(&mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) {
        self.0.extend(files.into_iter().filter_map(|file| file.as_ref().canonicalize().ok()));
    }

    pub fn has(&self, path: &Path) -> bool {
        !self.0.is_empty() && path.canonicalize().is_ok_and(|real| self.0.contains(&real))
    }
}
