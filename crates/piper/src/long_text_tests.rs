//! Beam search, closed loops and the course, which only long texts need.

use std::collections::HashMap;
use std::time::Duration;

use super::course::Course;
use super::loops::LoopedText;
use super::repeats::{self, Repeat};
use super::shape::{GridCell, GridShape};
use super::spelling::Spelling;
use super::{beam, search, start};
use uncross_base::budget::{Budget, Effort};
use uncross_base::random::Random;

const PROSE: &str = "Four score and seven years ago our fathers brought forth on this continent a \
    new nation conceived in liberty and dedicated to the proposition that all men are created equal";

/// The area of a walk that keeps the rules.
fn area(text: &[u16], walk: &[GridCell]) -> usize {
    assert_eq!(text.len(), walk.len());
    let mut grid = HashMap::new();
    assert!(
        walk.iter().zip(text).all(|(cell, letter)| *grid.entry(cell).or_insert(letter) == letter)
    );
    assert!(is_kings_walk(walk));
    GridShape::around(walk).area()
}

fn is_kings_walk(walk: &[GridCell]) -> bool {
    walk.array_windows().all(|[a, b]| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) == 1)
}

fn searched_area(text: &[u16], budget: &Budget) -> usize {
    area(text, &search::fold(&Spelling::new(text), budget).walk)
}

fn letters(text: &str) -> Vec<u16> {
    text.bytes().filter(u8::is_ascii_alphabetic).map(|it| it.to_ascii_lowercase().into()).collect()
}

fn random_letters(random: &mut Random, length: usize, alphabet: usize) -> Vec<u16> {
    (0..length).map(|_| random.below(alphabet) as u16).collect()
}

fn limited(milliseconds: u64) -> Budget {
    Budget { time_limit: Some(Duration::from_millis(milliseconds)), ..Budget::default() }
}

#[test]
fn a_beam_of_any_width_spells_any_text() {
    let mut random = Random::new(1, 0);
    for round in 0..60 {
        let (length, alphabet) = (2 + random.below(1_500), [1, 2, 5, 26, 3_000][round % 5]);
        let text = random_letters(&mut random, length, alphabet);
        let walk = beam::fold(&text, round % 12, Default::default(), &Budget::default());
        assert!(area(&text, &walk) < 2 * length + 300);
    }
}

#[test]
fn a_long_text_is_folded_even_with_no_time() {
    let (words, mut random) = (Vec::from_iter(PROSE.split(' ')), Random::new(2, 0));
    let text: Vec<u16> =
        (0..10_000).flat_map(|_| letters(words[random.below(words.len())])).collect();
    assert!(searched_area(&text, &limited(0)) < text.len() * 85 / 100);
    assert!(
        area(&text, &beam::fold(&text, 32, Default::default(), &Budget::default()))
            < text.len() * 65 / 100
    );
}

#[test]
fn loops_close_in_any_box_and_unroll_to_the_whole_text() {
    let (mut random, mut loops) = (Random::new(3, 0), 0);
    for _ in 0..200 {
        let mut text = Vec::new();
        for _ in 0..1 + random.below(3) {
            let [between, period, length] = [2, 40, 400].map(|most| random.below(most));
            text.extend(random_letters(&mut random, 9 * between, 26));
            text.extend(
                random_letters(&mut random, 1 + period, 3).into_iter().cycle().take(1 + length),
            );
        }
        let looped = LoopedText::new(&text);
        let shape = GridShape::new(2 + random.below(12), 2 + random.below(3));
        let course = Course::new(&looped.letters, 100_000, &mut random);
        let mut walk = start::fresh(&course, shape, &mut random);
        start::close_loops(&mut walk, &looped.loops, shape, &mut random);
        assert!(is_kings_walk(&looped.unrolled(&walk)), "{text:?}");
        let as_cells = Vec::from_iter(looped.letters.iter().map(|&letter| [letter.into(), 0]));
        assert!(looped.unrolled(&as_cells).iter().map(|cell| cell[0] as u16).eq(text));
        loops += looped.loops.len();
    }
    assert!(loops > 150, "only {loops} loops were tried");
}

#[test]
fn a_periodic_text_folds_about_as_well_as_one_period() {
    let period = &letters(PROSE)[..50];
    let text = [&letters("Sing"), &period.repeat(200)[..], &letters("Amen")].concat();
    assert!(LoopedText::new(&text).letters.len() < 2 * period.len() + 10);
    assert!(searched_area(&text, &Budget { effort: Effort::Fast, ..Budget::default() }) <= 40);
}

/// Random passages, each said once more a few passages later.
fn text_with_refrains(random: &mut Random) -> Vec<u16> {
    let refrains: Vec<_> = (0..16).map(|_| random_letters(random, 40, 26)).collect();
    let mut text = Vec::new();
    for (index, refrain) in refrains.iter().enumerate() {
        for passage in [refrain, &refrains[index.saturating_sub(3)]] {
            text.extend(random_letters(random, 30, 26));
            text.extend(passage);
        }
    }
    text
}

#[test]
fn repeats_are_true_and_apart() {
    let (mut random, mut found) = (Random::new(4, 0), 0);
    for round in 0..100 {
        let length = 1 + random.below(600);
        let (text, mut end) = (random_letters(&mut random, length, 1 + round % 3), 0);
        for Repeat { start, source, length } in repeats::find(&text) {
            assert!(end <= start && source + length <= start);
            assert_eq!(text[start..][..length], text[source..][..length]);
            (end, found) = (start + length, found + 1);
        }
    }
    assert!(found > 500, "only {found} repeats were found");
}

#[test]
fn a_course_brings_repeats_together_and_fills_its_box() {
    let mut random = Random::new(5, 0);
    let text = text_with_refrains(&mut random);
    let mean_gap = |course: &Course| {
        let (shares, repeats) = (Vec::from_iter(course.shares()), repeats::find(&text));
        let gap =
            |it: &Repeat| shares[it.start + it.length / 2] - shares[it.source + it.length / 2];
        repeats.iter().map(|it| gap(it).length()).sum::<f64>() / repeats.len() as f64
    };
    let course = Course::new(&text, u64::MAX, &mut random);
    assert!(mean_gap(&course) < mean_gap(&Course::plain(text.len(), &mut random)) / 3.0);
    let mut ninths = [[0; 3]; 3];
    course.shares().for_each(|at| ninths[(3.0 * at.x) as usize][(3.0 * at.y) as usize] += 1);
    assert!(ninths.as_flattened().iter().all(|&steps| steps > text.len() / 14), "{ninths:?}");
}
