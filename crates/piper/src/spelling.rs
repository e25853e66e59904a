//! A phrase's letters as small numbers.

use std::collections::HashMap;
use std::hash::Hash;

/// Letters are numbered from 0 in order of first use.
pub(super) struct Spelling {
    pub letters: Vec<u32>,
    pub alphabet: usize,
}

impl Spelling {
    pub fn new<T: Eq + Hash>(letters: impl IntoIterator<Item = T>) -> Self {
        let mut numbers = HashMap::new();
        let number = |letter| {
            let next = numbers.len() as u32;
            *numbers.entry(letter).or_insert(next)
        };
        let letters = letters.into_iter().map(number).collect();
        Self { letters, alphabet: numbers.len() }
    }
}
