//! First drawings. Growing suits most graphs; a large mesh needs the overview of coordinates.

mod grow;
mod straight;
mod survey;

use std::ops::Range;

use rayon::prelude::*;

use super::anneal::descend;
use super::star::Sketch;
use super::weighted::Core;
use crate::budget::Timer;
use crate::error::{Error, Result};
use crate::limits;
use crate::random::Random;
pub(super) use grow::{Growth, grow};

/// Smaller cores are grown without lasting mistakes.
const FEWEST_EDGES_FOR_SURVEY: usize = 1_000;

/// A first drawing is tidied until a sweep saves only this share, or for about half a second.
const SETTLED: f64 = 0.01;
const DESCENT_WORK: u64 = 100_000_000;

/// Two drawings, made in different ways where both ways apply.
pub(super) fn first_pair(core: &Core, seed: u64, timer: Option<Timer>) -> Result<Vec<Sketch<'_>>> {
    let is_mesh = (FEWEST_EDGES_FOR_SURVEY..=4 * core.vertex_count).contains(&core.edges.len());
    let straight = is_mesh
        .then(|| straight::draw(core, &survey::places(core, &mut Random::new(seed, 0))))
        .flatten();
    let most = straight.as_ref().map_or(limits::CROSSINGS.most as u64, |map| map.crossings);
    let drawings = [0, 1].into_par_iter().map(|stream| {
        let random = Random::new(seed, stream);
        let grown =
            (stream == 0 || straight.is_none()).then(|| grow(core, random.clone(), most, timer));
        let mut sketch =
            grown.flatten().or_else(|| Some(Sketch::new(core, straight.clone()?, random)))?;
        descend(&mut sketch, SETTLED, DESCENT_WORK, timer);
        Some(sketch)
    });
    drawings.collect::<Option<_>>().ok_or_else(too_many_crossings)
}

/// Further drawings, one for each random stream, as far as time and the limit allow.
pub(super) fn more(
    core: &Core,
    seed: u64,
    streams: Range<usize>,
    timer: Option<Timer>,
) -> Vec<Sketch<'_>> {
    let in_time = streams.into_par_iter().filter(|_| !timer.is_some_and(|timer| timer.is_over()));
    let most = limits::CROSSINGS.most as u64;
    in_time.filter_map(|stream| grow(core, Random::new(seed, stream as u64), most, timer)).collect()
}

fn too_many_crossings() -> Error {
    limits::CROSSINGS.check(usize::MAX).expect_err("that is past any limit")
}
