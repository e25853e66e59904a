//! Keeps base classes above their heirs where other relations lead back up.
//!
//! The layout breaks a cycle at whichever link suits it. So the relations are taken in turn, those
//! of inheritance first, and one that would close a cycle loses its say in the levels.

use super::class::INHERITANCE;
use super::diagram::MermaidLink;

/// Steps along relations. It is enough for thousands of classes, and takes a fraction of a second.
const MOST_WORK: usize = 20_000_000;

impl MermaidLink<'_> {
    /// The end at which its base class is, if it is one of inheritance.
    pub fn base(&self) -> Option<usize> {
        match self.arrows {
            [INHERITANCE, []] => Some(0),
            [[], INHERITANCE] => Some(1),
            _ => None,
        }
    }
}

/// With `runs_up`, an heir comes before its base class.
pub(super) fn free_cycles(relations: &mut [MermaidLink], class_count: usize, runs_up: bool) {
    let (inherited, others): (Vec<_>, Vec<_>) =
        relations.iter_mut().partition(|it| it.base().is_some());
    if inherited.is_empty() {
        return;
    }
    let (mut later, mut seen_in, mut work) =
        (vec![Vec::new(); class_count], vec![0; class_count], 0);
    for (turn, relation) in (1..).zip(inherited.into_iter().chain(others)) {
        let first = relation.base().map_or(0, |base| if runs_up { 1 - base } else { base });
        let [from, to] = [relation.ends[first], relation.ends[1 - first]];
        let mut waiting = vec![to];
        while let Some(class) = waiting.pop().filter(|_| work < MOST_WORK) {
            if std::mem::replace(&mut seen_in[class], turn) != turn {
                work += later[class].len();
                waiting.extend(&later[class]);
            }
        }
        relation.closes_cycle = seen_in[from] == turn && from != to;
        later[from].extend((!relation.closes_cycle).then_some(to));
    }
}
