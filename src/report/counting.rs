//! The part of a phrase's lower bound that a reader can check by eye.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use uncross_model::letters;

/// A king's moves from one cell.
const NEIGHBOURS: usize = 8;

/// The cells that a phrase's letters need in any grid.
#[derive(Debug, Serialize)]
pub(super) struct Count {
    pub cells: usize,
    different: usize,
    /// Those that need a second cell because they follow themselves.
    doubled: Vec<char>,
    /// Those that must touch more letters than one cell can, with the cells that they need.
    crowded: Vec<(char, usize)>,
}

impl Count {
    pub fn new(text: &str) -> Self {
        let letters: Vec<char> = letters(text).collect();
        let mut touching: BTreeMap<_, _> =
            letters.iter().map(|&it| (it, BTreeSet::new())).collect();
        for &[a, b] in letters.array_windows() {
            touching.entry(a).or_default().insert(b);
            touching.entry(b).or_default().insert(a);
        }
        let different = touching.len();
        let mut count = Self { cells: 0, different, doubled: Vec::new(), crowded: Vec::new() };
        for (letter, others) in touching {
            let mut cells = others.len().div_ceil(NEIGHBOURS).max(1);
            if cells > 1 {
                count.crowded.push((letter, cells));
            } else if others.contains(&letter) {
                count.doubled.push(letter);
                cells = 2;
            }
            count.cells += cells;
        }
        count
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubled_and_crowded_letters_need_further_cells() {
        assert_eq!(Count::new("a").cells, 1);
        let count = Count::new("Noon: ab ac ad ae af ag ah ai");
        assert_eq!((count.different, count.cells), (11, 13));
        assert_eq!((count.doubled, count.crowded), (vec!['O'], vec![('A', 2)]));
    }
}
