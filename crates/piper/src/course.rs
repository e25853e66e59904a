//! Plans roughly where in its box each part of a text goes, so that a passage that is said again
//! lies near its source. Only then does an anneal find that both can share their cells.
//!
//! The text is cut into pieces, which springs join to their neighbours and to their repeats. As in
//! the placement of circuits, the springs contract and the pieces are spread evenly, in turn.

use super::repeats::{self, Repeat};
use uncross_base::geometry::{Vector, xy};
use uncross_base::random::Random;
use uncross_base::sort::CompactSort;

/// The letters in a piece.
const PIECE: usize = 4;
/// Lengths are in the cells of a square that has this many for each letter.
const CELLS_PER_LETTER: f64 = 0.4;
/// The rows that the first course fills on one pass along the square.
const BAND_HEIGHT: f64 = 4.0;
/// The width of the strips within which pieces are spread.
const STRIP: f64 = 5.0;

const MOST_ROUNDS: u64 = 40;
/// A round is made for every so much work that an anneal has per letter, and takes a fraction of
/// it.
const WORK_PER_ROUND: u64 = 100;
/// Sweeps of contraction in the first round and in the last, which only smooths.
const SWEEPS: [f64; 2] = [200.0, 8.0];
/// With whole steps, every other piece would swing to and fro for ever.
const DAMPING: f64 = 0.9;

/// A repeat's spring goes slack beyond this length, in the first round and in the last. So the
/// repeats that would stretch the walk too much are given up.
const REACH: [f64; 2] = [15.0, 3.0];
/// Its strength. Three times as much keeps more repeats, but leaves the walk too taut to fold.
const PULL: f64 = 14.0;
/// So many letters of a repeat only pay for finding the way to it.
const LETTERS_LOST: f64 = 6.0;
/// The share of its room that a piece gives up where it lies on its source.
const ROOM_SAVED: f64 = 0.7;

pub(super) struct Course {
    steps: usize,
    /// By piece.
    places: Vec<Vector>,
    side: f64,
}

/// Pulls a piece of a repeat to the piece that it repeats.
struct Spring {
    piece: usize,
    source: usize,
    strength: f64,
}

impl Course {
    /// To and fro in bands.
    pub fn plain(steps: usize, random: &mut Random) -> Self {
        let (pieces, side) = (steps.div_ceil(PIECE), (CELLS_PER_LETTER * steps as f64).sqrt());
        let bands = (side / BAND_HEIGHT).round().max(1.0);
        let place = |piece: usize| {
            let along = (piece as f64 + 0.5) / pieces as f64 * bands;
            let is_forth = (along as usize).is_multiple_of(2);
            let x = if is_forth { along.fract() } else { 1.0 - along.fract() };
            xy(x, (along.floor() + random.share()) / bands) * side
        };
        Self { steps, places: (0..pieces).map(place).collect(), side }
    }

    /// `work` is that of one chain of anneals.
    pub fn new(text: &[u16], work: u64, random: &mut Random) -> Self {
        let mut course = Self::plain(text.len(), random);
        let springs: Vec<Spring> = repeats::find(text).iter().flat_map(springs).collect();
        let rounds = (work / text.len() as u64 / WORK_PER_ROUND).min(MOST_ROUNDS) as usize;
        for round in 0..rounds {
            let share = (round + 1) as f64 / rounds as f64;
            let now = |[first, last]: [f64; 2]| first * libm::pow(last / first, share);
            course.contract(&springs, now(REACH), now(SWEEPS) as usize);
            course.spread(&springs, now(REACH));
        }
        course
    }

    /// Where each step should be, as shares of the box's sides.
    pub fn shares(&self) -> impl Iterator<Item = Vector> {
        (0..self.steps).map(|step| self.places[step / PIECE] * (1.0 / self.side))
    }

    /// From 1, where a spring's ends meet, to 0 far beyond `reach`.
    fn closeness(&self, spring: &Spring, reach: f64) -> f64 {
        let offset = self.places[spring.piece] - self.places[spring.source];
        reach * reach / (reach * reach + offset.square())
    }

    /// Moves each piece towards the mean of those that pull on it (Jacobi's method).
    fn contract(&mut self, springs: &[Spring], reach: f64, sweeps: usize) {
        let weight = |it: &Spring| it.strength * self.closeness(it, reach) / (reach * reach);
        let weights: Vec<f64> = springs.iter().map(weight).collect();
        let mut totals = vec![2.0; self.places.len()];
        for (spring, weight) in springs.iter().zip(&weights) {
            totals[spring.piece] += weight;
            totals[spring.source] += weight;
        }
        let (places, mut sums) = (&mut self.places, Vec::new());
        for _ in 0..sweeps {
            let last = places.len() - 1;
            sums.clear();
            sums.extend((0..=last).map(|at| places[at.max(1) - 1] + places[last.min(at + 1)]));
            for (spring, &weight) in springs.iter().zip(&weights) {
                sums[spring.piece] += places[spring.source] * weight;
                sums[spring.source] += places[spring.piece] * weight;
            }
            for ((place, &sum), total) in places.iter_mut().zip(&sums).zip(&totals) {
                *place = *place * (1.0 - DAMPING) + sum * (DAMPING / total);
            }
        }
    }

    /// Fills the square evenly: along x, and then along y within each strip. It also exchanges the
    /// axes, so that the strips of the next round run the other way.
    fn spread(&mut self, springs: &[Spring], reach: f64) {
        let mut rooms = vec![1.0; self.places.len()];
        for spring in springs {
            rooms[spring.piece] = 1.0 - ROOM_SAVED * self.closeness(spring, reach);
        }
        let mut order: Vec<usize> = (0..rooms.len()).collect();
        self.spread_along_x(&mut order, &rooms);
        self.places.iter_mut().for_each(|place| *place = xy(place.y, place.x));
        let width = self.side / (self.side / STRIP).round().max(1.0);
        let strips: Vec<usize> = self.places.iter().map(|at| (at.y / width) as usize).collect();
        for pieces in order.chunk_by_mut(|&a, &b| strips[a] == strips[b]) {
            self.spread_along_x(pieces, &rooms);
        }
    }

    /// Sorts the pieces by x, and gives each its share of the side.
    fn spread_along_x(&mut self, pieces: &mut [usize], rooms: &[f64]) {
        pieces.compact_sort_by(|&a, &b| self.places[a].x.total_cmp(&self.places[b].x));
        let scale = self.side / pieces.iter().map(|&piece| rooms[piece]).sum::<f64>();
        let mut before = 0.0;
        for &mut piece in pieces {
            self.places[piece].x = (before + rooms[piece] / 2.0) * scale;
            before += rooms[piece];
        }
    }
}

fn springs(&Repeat { start, source, length }: &Repeat) -> impl Iterator<Item = Spring> {
    let strength = PULL * (1.0 - LETTERS_LOST / length as f64);
    let middles = (0..length).filter(move |offset| (start + offset) % PIECE == PIECE / 2);
    let pieces = middles.map(move |offset| [start, source].map(|from| (from + offset) / PIECE));
    pieces.map(move |[piece, source]| Spring { piece, source, strength })
}
