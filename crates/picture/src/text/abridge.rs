//! Cuts very long lines short.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// A line of more characters is cut. A paper's title or a sentence in a flowchart stays whole.
const LONGEST_LINE: usize = 240;
/// The characters that stay at each end of it, and around the place where it differs from another.
const KEPT: usize = 50;

/// The text, with the middle of each very long line left out.
pub fn abridged(text: &str) -> Cow<'_, str> {
    keeping(text, None)
}

/// Each name abridged, so that those that differ still do.
pub fn abridged_apart<'a>(names: &[&'a str]) -> Vec<Cow<'a, str>> {
    let mut shown: Vec<_> = names.iter().map(|name| abridged(name)).collect();
    let mut alike = BTreeMap::<String, BTreeSet<&str>>::new();
    for (name, cut) in names.iter().zip(&shown).filter(|(name, cut)| **name != **cut) {
        alike.entry(cut.to_string()).or_default().insert(name);
    }
    let (mut apart, mut uses) = (BTreeMap::new(), BTreeMap::<String, usize>::new());
    for group in alike.into_values().filter(|group| group.len() > 1).map(Vec::from_iter) {
        // Of names in order, the first and the last differ soonest.
        let pairs = group[0].bytes().zip(group[group.len() - 1].bytes());
        let difference = pairs.take_while(|(one, other)| one == other).count();
        for name in group {
            let cut = keeping(name, Some(difference)).into_owned();
            let turn = *uses.entry(cut.clone()).and_modify(|count| *count += 1).or_insert(1);
            apart.insert(name, if turn > 1 { format!("{cut} ({turn})") } else { cut });
        }
    }
    for (name, cut) in names.iter().zip(&mut shown) {
        if let Some(distinct) = apart.get(name) {
            *cut = distinct.clone().into();
        }
    }
    shown
}

/// Also keeps the characters around the byte `focus`.
fn keeping(text: &str, focus: Option<usize>) -> Cow<'_, str> {
    if text.split('\n').all(|line| line.chars().nth(LONGEST_LINE).is_none()) {
        return text.into();
    }
    let mut shown = String::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let count = line.chars().count();
        for (turn, (byte, character)) in line.char_indices().enumerate() {
            let in_focus = focus.is_some_and(|focus| focus.abs_diff(start + byte) < KEPT / 2);
            if count <= LONGEST_LINE || turn < KEPT || turn + KEPT >= count || in_focus {
                shown.push(character);
            } else if !shown.ends_with('…') {
                shown.push('…');
            }
        }
        start += line.len();
    }
    shown.into()
}
