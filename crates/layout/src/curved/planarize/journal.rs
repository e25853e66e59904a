//! An array that can take back its latest changes.

use std::ops::{Deref, Index, IndexMut};

use crate::curved::index::{Id, IndexVec};

/// Copying this many items at once is cheaper than noting the changes of one move.
const MOST_TO_COPY: usize = 4_096;

#[derive(Clone, Debug, Default)]
pub(super) struct Journaled<K, T> {
    items: IndexVec<K, T>,
    /// A short array as it was at `begin`.
    copy: IndexVec<K, T>,
    /// For a long array, the length at `begin` and each value that was overwritten since.
    begun_at: Option<usize>,
    old_values: Vec<(K, T)>,
}

impl<K: Id + Default, T: Copy + Default> Journaled<K, T> {
    pub fn filled(count: usize, item: T) -> Self {
        Self { items: IndexVec::filled(count, item), ..Self::default() }
    }

    pub fn add(&mut self, item: T) -> K {
        self.items.add(item)
    }

    pub fn begin(&mut self) {
        if self.items.len() <= MOST_TO_COPY {
            self.copy.extend_from_slice(&self.items);
        } else {
            self.begun_at = Some(self.items.len());
        }
    }

    /// Keeps the changes since `begin`, or takes them back.
    pub fn end(&mut self, keep: bool) {
        match self.begun_at.take() {
            _ if keep => {}
            None => std::mem::swap(&mut self.items, &mut self.copy),
            Some(length) => {
                for &(index, value) in self.old_values.iter().rev() {
                    self.items[index] = value;
                }
                self.items.truncate(length);
            }
        }
        self.copy.clear();
        self.old_values.clear();
    }

    #[cold]
    fn note(&mut self, index: K) {
        self.old_values.push((index, self.items[index]));
    }
}

impl<K, T> Deref for Journaled<K, T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<K: Id, T> Index<K> for Journaled<K, T> {
    type Output = T;

    fn index(&self, index: K) -> &T {
        &self.items[index]
    }
}

impl<K: Id + Default, T: Copy + Default> IndexMut<K> for Journaled<K, T> {
    #[inline]
    fn index_mut(&mut self, index: K) -> &mut T {
        if self.begun_at.is_some() {
            self.note(index);
        }
        &mut self.items[index]
    }
}
