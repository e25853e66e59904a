//! Suggests another layout where `auto` chose the curved one. It never switches by itself, because
//! scripts rely on the number of crossings.

use std::collections::HashMap;

use uncross_base::wording::counted;
use uncross_formats::results::Record;
use uncross_model::{Direction, Layout};

/// Past this many crossings per link, curves are hard to follow.
const DENSE: u64 = 2;

/// At most one line for each layout.
pub(super) fn other_layouts(cases: &[Record]) -> impl Iterator<Item = String> {
    let hint = |suits: fn(&Record) -> bool, advice: &str| {
        let curved = cases.iter().filter(|case| case.layout == Some(Layout::Curved));
        let mut found = curved.filter(|case| case.contest.is_none() && suits(case));
        let first = &found.next()?.id;
        Some(match found.count() {
            0 => format!("{first}: {advice}"),
            others => format!("{first} and {}: {advice}", counted(others, "other")),
        })
    };
    let hints = [
        hint(is_acyclic, "no arrows form a cycle, so --layout layered can run them all one way"),
        hint(is_dense, "over two crossings per link; --layout straight shows such networks better"),
    ];
    hints.into_iter().flatten()
}

fn is_dense(case: &Record) -> bool {
    case.crossings.unwrap_or(0) > DENSE * case.links.as_ref().map_or(0, Vec::len) as u64
}

/// Whether it has arrows alone, and all go when nodes that none points at are taken away in turn.
fn is_acyclic(case: &Record) -> bool {
    let links = case.links.as_deref().unwrap_or_default();
    if links.is_empty() || links.iter().any(|link| link.direction != Direction::Forward) {
        return false;
    }
    let (mut heads, mut incoming) = (HashMap::<&str, Vec<&str>>::new(), HashMap::new());
    for link in links {
        heads.entry(&link.from).or_default().push(&link.to);
        *incoming.entry(link.to.as_str()).or_insert(0) += 1;
    }
    let mut sources: Vec<_> =
        heads.keys().copied().filter(|id| !incoming.contains_key(id)).collect();
    while let Some(source) = sources.pop() {
        for head in heads.remove(source).unwrap_or_default() {
            if *incoming.entry(head).and_modify(|count| *count -= 1).or_default() == 0 {
                sources.push(head);
            }
        }
    }
    heads.is_empty()
}
