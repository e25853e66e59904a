//! Sorting that adds little to a download.
//!
//! The standard sorts are compiled anew for each comparison, at about 6 kB, which would be a third
//! of the engine. In WebAssembly these methods share one sort instead. Elsewhere they are the
//! standard ones, and the order is the same.

use std::cmp::Ordering;

const SHARES_CODE: bool = cfg!(target_family = "wasm");
/// Up to this length, insertion is faster than sorting indices.
const SHORT: usize = 12;

/// The methods of slices, with the prefix `compact_`.
pub trait CompactSort<T> {
    /// For items that are alike in every way if they compare as equal.
    fn compact_sort(&mut self)
    where
        T: Ord;
    fn compact_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);
    fn compact_sort_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
    fn compact_sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        if SHARES_CODE { shared_sort(self, &mut T::cmp) } else { self.sort_unstable() }
    }

    fn compact_sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if SHARES_CODE { shared_sort(self, &mut compare) } else { self.sort_by(compare) }
    }

    fn compact_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.compact_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    fn compact_sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if !SHARES_CODE {
            return self.sort_by_cached_key(key);
        }
        if self.len() > 1 {
            let keys = Vec::from_iter(self.iter().map(key));
            let sources = sorted_indices(keys.len(), &mut |a, b| keys[a].cmp(&keys[b]));
            permute(sources, &mut |a, b| self.swap(a, b));
        }
    }
}

#[inline(never)]
fn shared_sort<T>(items: &mut [T], compare: &mut dyn FnMut(&T, &T) -> Ordering) {
    if items.len() > SHORT {
        let sources = sorted_indices(items.len(), &mut |a, b| compare(&items[a], &items[b]));
        return permute(sources, &mut |a, b| items.swap(a, b));
    }
    for mut at in 1..items.len() {
        while at > 0 && compare(&items[at], &items[at - 1]).is_lt() {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices = Vec::from_iter(0..count);
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Brings to each place the item that is at its entry in `sources`, one cycle after the other.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut at = start;
        while sources[at] != start {
            let source = std::mem::replace(&mut sources[at], at);
            if source == at {
                break;
            }
            swap(at, source);
            at = source;
        }
        sources[at] = at;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_shared_sort_orders_ties_as_the_standard_one_does() {
        let mut random = Random::new(0, 0);
        for length in 0..100 {
            let mut items = Vec::from_iter((0..length).map(|turn| (random.below(8), turn)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            shared_sort(&mut items, &mut |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
