use std::collections::HashMap;
use std::time::Duration;

use super::bound::CountingBound;
use super::course::Course;
use super::exact::{Prover, Verdict};
use super::shape::GridShape;
use super::*;
use uncross_base::budget::Effort;
use uncross_base::random::Random;

const WOODCHUCK: &str = "How much wood would a woodchuck chuck if a woodchuck could chuck wood?";

fn fold(text: &str) -> Walk {
    solve(&Phrase::new(text).unwrap(), &Budget::default()).unwrap()
}

fn area(walk: &Walk) -> u64 {
    replay(walk).unwrap()
}

fn random_text(random: &mut Random, length: usize, alphabet: usize) -> String {
    // Ideographs, because there are thousands of them.
    let letter = |_| char::from_u32(0x4e00 + random.below(alphabet) as u32).unwrap();
    (0..length).map(letter).collect()
}

/// Tries every walk, with no pruning at all.
fn naively_fits(text: &[u32], shape: GridShape) -> bool {
    type Grid = HashMap<(usize, usize), u32>;
    fn extend(
        rest: &[u32],
        from: Option<(usize, usize)>,
        shape: GridShape,
        grid: &mut Grid,
    ) -> bool {
        let Some((&letter, rest)) = rest.split_first() else { return true };
        (0..shape.area()).map(|index| (index % shape.long, index / shape.long)).any(|cell| {
            if from.is_some_and(|(x, y)| x.abs_diff(cell.0).max(y.abs_diff(cell.1)) != 1) {
                return false;
            }
            if let Some(&held) = grid.get(&cell) {
                return held == letter && extend(rest, Some(cell), shape, grid);
            }
            grid.insert(cell, letter);
            let fits = extend(rest, Some(cell), shape, grid);
            grid.remove(&cell);
            fits
        })
    }
    extend(text, None, shape, &mut Grid::new())
}

#[test]
fn bounds_and_proofs_agree_with_a_naive_search() {
    let mut random = Random::new(1, 0);
    let mut refuted = 0;
    for _ in 0..150 {
        let (length, alphabet) = (1 + random.below(22), 1 + random.below(7));
        let text = random_text(&mut random, length, alphabet);
        let spelling = Spelling::new(text.chars());
        let bound = CountingBound::new(&spelling);
        let walk = fold(&text);
        assert_eq!(walk.lower_bound, area(&walk), "{text}");
        for shape in (1..=area(&walk).min(10) as usize).flat_map(GridShape::all_of_area) {
            let fits = naively_fits(&spelling.letters, shape);
            assert!(!fits || shape.area() as u64 == area(&walk), "{text} fits {shape:?}");
            assert!(!fits || bound.admits(shape), "{text} fits {shape:?}");
            if bound.admits(shape) {
                let verdict = Prover::new(&spelling, &bound, shape).advance(u64::MAX / 2);
                assert_eq!(matches!(verdict, Some(Verdict::Fits(_))), fits, "{text} in {shape:?}");
                refuted += usize::from(!fits);
            }
        }
    }
    assert!(refuted > 20, "only {refuted} refutations were compared");
}

/// These boxes are too large for the naive search, so the text is read off a grid instead.
#[test]
fn a_shape_that_fits_is_never_ruled_out() {
    let mut random = Random::new(2, 0);
    for round in 0..300 {
        let shape = GridShape::new(2 + random.below(4), 1 + random.below(4));
        let alphabet = 2 + random.below(2 * shape.area());
        let grid: Vec<char> = random_text(&mut random, shape.area(), alphabet).chars().collect();
        let course = Course::plain(if round % 10 == 0 { 900 } else { 25 }, &mut random);
        let walk = start::fresh(&course, shape, &mut random);
        let spelling =
            Spelling::new(walk.iter().map(|&[x, y]| grid[y as usize * shape.long + x as usize]));
        let bound = CountingBound::new(&spelling);
        assert!(bound.admits(shape), "{grid:?} in {shape:?}");
        let verdict = Prover::new(&spelling, &bound, shape).advance(200_000);
        assert!(!matches!(verdict, Some(Verdict::TooSmall)), "{grid:?} in {shape:?}");
    }
}

#[test]
fn the_woodchuck_is_proven_at_sixteen() {
    let walk = fold(WOODCHUCK);
    assert_eq!((area(&walk), walk.lower_bound), (16, 16));
    assert_eq!(walk.ruled_out, [[2, 7], [3, 5]]);
}

#[test]
fn tiny_phrases_are_proven() {
    let alphabet = "abcdefghijklmnopqrstuvwxyz";
    for (text, expected) in [("I", 1), ("aAaA", 2), ("Noon!", 4), ("σς", 2), (alphabet, 26)] {
        let walk = fold(text);
        assert_eq!((area(&walk), walk.lower_bound), (expected, expected), "{text}");
    }
}

#[test]
fn a_long_repetition_folds_like_its_beginning() {
    let walk = fold(&"banana split ".repeat(500));
    assert_eq!(
        (area(&walk), walk.lower_bound),
        (area(&fold(&"banana split ".repeat(3))), area(&walk))
    );
}

#[test]
fn threads_do_not_change_the_result() {
    let phrase =
        Phrase::new("Jackdaws love my big sphinx of quartz, and five boxing wizards jump").unwrap();
    let with_threads = |threads| {
        let budget = Budget { effort: Effort::Fast, seed: 7, ..Budget::default() };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| solve(&phrase, &budget)).unwrap()
    };
    assert_eq!(with_threads(1), with_threads(3));
}

#[test]
fn any_time_limit_leaves_a_valid_grid() {
    let mut random = Random::new(3, 0);
    for (milliseconds, length, alphabet) in [(0, 50, 26), (100, 400, 26), (100, 5_000, 3_000)] {
        let phrase = Phrase::new(&random_text(&mut random, length, alphabet)).unwrap();
        let time_limit = Some(Duration::from_millis(milliseconds));
        let walk = solve(&phrase, &Budget { time_limit, ..Budget::default() }).unwrap();
        assert!((walk.lower_bound..=length as u64).contains(&area(&walk)));
    }
}

#[test]
fn a_proof_ends_even_the_longest_time_limit() {
    let budget = Budget { time_limit: Some(Duration::MAX), ..Budget::default() };
    assert_eq!(solve(&Phrase::new(WOODCHUCK).unwrap(), &budget).unwrap().lower_bound, 16);
}

#[test]
fn replay_names_the_broken_rule() {
    let broken = |points: &[Option<[i64; 2]>], row: &str| {
        let points = points.iter().map(|point| point.map(Point::from)).collect();
        let walk = Walk { points, rows: vec![row.to_owned()], ..fold("ab-c") };
        replay(&walk).unwrap_err().to_string()
    };
    let at = |x| Some([x, 0]);
    assert!(broken(&[at(0), at(1), None], "ABC").contains("has 4 characters but 3 points"));
    assert!(broken(&[at(0), at(1), at(1), at(2)], "ABC").contains("is not a letter"));
    assert!(broken(&[at(0), None, None, at(2)], "ABC").contains("has no cell"));
    assert!(broken(&[at(1), at(2), None, at(3)], "ABC").contains("at 0,0"));
    assert!(broken(&[at(0), at(1), None, at(i64::MIN)], "ABC").contains("king's move"));
    assert!(broken(&[at(0), at(1), None, at(0)], "AB").contains("holds A"));
    assert!(broken(&[at(0), at(1), None, at(2)], "ABD").contains("rows differ"));
}

#[test]
fn a_stop_ends_a_search_that_would_run_for_ever() {
    let phrase =
        Phrase::new("The five boxing wizards jump quickly, and a lazy dog vexes the brown fox")
            .unwrap();
    let mut budget =
        Budget { time_limit: Some(Duration::from_secs(1_000_000)), ..Budget::default() };
    let flag = budget.stop.clone();
    budget.listener =
        Some(std::sync::Arc::new(move |_| flag.store(true, std::sync::atomic::Ordering::Relaxed)));
    assert_eq!(solve(&phrase, &budget).err(), budget.check_stop().err());
    assert!(budget.check_stop().is_err());
}
