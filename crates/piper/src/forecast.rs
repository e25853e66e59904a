//! Predicts the smallest box that an anneal of a given length can close.
//!
//! The curves were fitted to anneals of English texts. Each finished anneal corrects their level
//! for the text at hand.

use super::anneal::Anneal;

/// Cells per letter that English would need after an endless anneal.
const FIRST_GUESS: f64 = 0.42;

/// How much more area an anneal needs with one unit of work per letter. That falls with the cube
/// root of the work.
const EXCESS: f64 = 3.1;

/// An anneal that closed before this progress could have done with fewer cells than it filled: by
/// this share for a whole schedule.
const FULL_AT: f64 = 0.7;
const SLACK: f64 = 0.16;
/// One that failed lacked some five cells for each conflict that its endgame left, and more for the
/// last few.
const LACK: f64 = 1.95;

/// The weight that earlier evidence keeps when new evidence arrives.
const MEMORY: f64 = 0.5;

pub(super) struct AreaForecast {
    letters: f64,
    /// The area after an endless anneal.
    asymptote: f64,
    evidence: f64,
}

impl AreaForecast {
    pub fn new(letters: usize) -> Self {
        Self { letters: letters as f64, asymptote: FIRST_GUESS * letters as f64, evidence: 0.0 }
    }

    /// The area that an anneal of this length closes about every second time.
    pub fn area(&self, length: u64) -> f64 {
        self.asymptote * self.excess(length)
    }

    pub fn learn(&mut self, finished: &Anneal, conflicts: usize, length: u64) {
        let enough = area_that_would_do(finished, conflicts);
        let weight = length as f64;
        self.evidence = MEMORY * self.evidence + weight;
        self.asymptote += (enough / self.excess(length) - self.asymptote) * weight / self.evidence;
    }

    /// How much more than the asymptote an anneal of this length needs.
    fn excess(&self, length: u64) -> f64 {
        1.0 + EXCESS / libm::cbrt((length as f64 / self.letters).max(1.0))
    }
}

fn area_that_would_do(finished: &Anneal, conflicts: usize) -> f64 {
    let area = finished.shape().area() as f64;
    let earliness = (FULL_AT - finished.progress).max(0.0);
    match conflicts {
        0 => finished.filled_cells() as f64 * (1.0 - SLACK * earliness),
        _ => area * (1.0 + LACK * libm::pow(conflicts as f64 / area, 0.75)),
    }
}
