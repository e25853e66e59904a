use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::halving::{FINALISTS, rounds};
use super::quota::Quota;
use super::schedule::{Demand, Scheduler};
use crate::tests::graph;
use crate::{Layout, Options};
use uncross_base::budget::{Budget, Timer};

const SCHEDULER: Scheduler =
    Scheduler { work_per_millisecond: 10.0, most_milliseconds: 100.0, time_share: 1.0 };

#[test]
fn jobs_that_want_too_much_are_all_cut_alike() {
    let allot = |wishes: &[f64]| {
        SCHEDULER.allot(wishes.iter().map(|&milliseconds| Demand { milliseconds, effort: 2.0 }))
    };
    assert_eq!(allot(&[10.0, 0.0, 30.0]), [200, 0, 600]);
    assert_eq!(allot(&[100.0, 0.0, 300.0]), [500, 0, 1500]);
    assert_eq!(allot(&[0.0]), [0]);
}

#[test]
fn results_keep_their_order_and_progress_adds_up_with_and_without_a_time_limit() {
    for time_limit in [None, Some(Duration::from_secs(1_000))] {
        let furthest = Arc::new(Mutex::new(0.0_f64));
        let heard = furthest.clone();
        let listener = Arc::new(move |share: f64| {
            let mut furthest = heard.lock().unwrap();
            *furthest = furthest.max(share);
        });
        let budget = Budget { time_limit, listener: Some(listener), ..Budget::default() };
        let jobs = [('a', 30), ('b', 0), ('c', 10)].into_iter();
        let results = SCHEDULER.run(&budget, budget.start_timer(), jobs, |job, _, on_step| {
            on_step(0.5);
            job
        });
        assert_eq!((results, *furthest.lock().unwrap()), (vec!['a', 'b', 'c'], 0.5));
    }
}

#[test]
fn the_rounds_spend_the_quota_and_end_with_the_finalists() {
    for (entrants, multiple) in (1..300).flat_map(|entrants| [(entrants, 1), (entrants, 2)]) {
        let quota = Quota { work: 1_000_000, timer: Timer::default() };
        let all: Vec<_> = rounds(entrants, multiple, &[2], quota).collect();
        let spent: u64 = all.iter().map(|round| round.quota.work).sum();
        assert!((999_990..=1_000_000).contains(&spent), "{entrants}");
        assert!(all.windows(2).all(|pair| pair[0].survivors == pair[1].entrants));
        assert_eq!(all[all.len() - 1].entrants, entrants.min(FINALISTS));
    }
}

#[test]
fn a_stop_ends_every_method_with_an_error_however_long_it_had_left() {
    let clique = graph(16, (0..16).flat_map(|a| (0..a).map(move |b| [a, b])));
    for layout in [Layout::Curved, Layout::Layered, Layout::Straight] {
        let budget =
            Budget { time_limit: Some(Duration::from_secs(1_000_000)), ..Budget::default() };
        let (options, stop) = (Options { layout, ..Options::default() }, budget.stop.clone());
        let result = std::thread::scope(|scope| {
            let search = scope.spawn(|| crate::search(clique.clone(), &options, &budget).err());
            // The outcome is the same wherever the search has come to by then.
            std::thread::sleep(Duration::from_millis(50));
            stop.store(true, Ordering::Relaxed);
            search.join().unwrap()
        });
        assert_eq!(result, budget.check_stop().err(), "{layout:?}");
    }
}

#[test]
fn a_stop_skips_the_rest_of_the_relaxation() {
    let (budget, rounds) = (Budget::default(), Arc::new(Mutex::new(0)));
    let tree = graph(400, (1..400).map(|node| [node / 3, node]));
    let mut searched = crate::search(tree, &Options::default(), &budget).unwrap();
    let (stop, heard) = (budget.stop.clone(), rounds.clone());
    searched.listen(Some(Arc::new(move |_| {
        *heard.lock().unwrap() += 1;
        stop.store(true, Ordering::Relaxed);
    })));
    assert_eq!(searched.finish(&mut Vec::new()).err(), budget.check_stop().err());
    // Each of the two drafts may have begun a round.
    assert!((1..=2).contains(&*rounds.lock().unwrap()));
}
