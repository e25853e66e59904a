//! What got better or worse since an earlier run.

use std::cmp::Ordering;
use std::collections::HashMap;

use serde::Serialize;

use super::summary::Summary;
use crate::results::Document;

/// How many cases fared each way.
#[derive(Default, Serialize)]
pub(super) struct Comparison {
    better: usize,
    worse: usize,
    same: usize,
    new: usize,
    gone: usize,
}

/// Gives each case the figures of the baseline's case with its id and kind.
pub(super) fn compare(cases: &mut [Summary], baseline: &Document) -> Comparison {
    let earlier: HashMap<_, _> = baseline.cases.iter().map(|old| (old.id.as_str(), old)).collect();
    let mut comparison = Comparison { gone: earlier.len(), ..Comparison::default() };
    for case in cases {
        let Some(old) = earlier.get(case.id).filter(|old| old.kind == case.kind) else {
            comparison.new += 1;
            continue;
        };
        comparison.gone -= 1;
        let before = old.result().filter(|_| old.error.is_none());
        let now = case.figures.result.filter(|_| case.error.is_none());
        case.figures.before = before;
        case.figures.change = now.zip(before).map(|(now, before)| now as i64 - before as i64);
        case.figures.solve_before = before.map(|_| old.timing_ms.solve);

        // Any result is better than a failure.
        let (count, state) = match now.unwrap_or(u64::MAX).cmp(&before.unwrap_or(u64::MAX)) {
            Ordering::Less => (&mut comparison.better, Some("better")),
            Ordering::Greater => (&mut comparison.worse, Some("worse")),
            Ordering::Equal => (&mut comparison.same, None),
        };
        *count += 1;
        case.states.extend(state);
    }
    comparison
}
