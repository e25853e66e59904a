//! Raises the lower bound, by searching the smallest open shapes exhaustively.

use super::allowance::Allowance;
use super::bound::Bound;
use super::exact::{LARGEST_AREA, Prover, Verdict};
use super::record::Record;
use super::shape::Shape;
use super::spelling::Spelling;

/// Each further cell makes a search several times longer, so a proof is in reach only when the
/// record is this close to the bound.
const GAP_IN_REACH: usize = 6;

/// Otherwise the proofs get one part in this many, which still lifts the bound a little.
const SHARE_OUT_OF_REACH: u64 = 16;

/// After this much work per lane the anneals have as a rule found a short phrase's best grid. From
/// then on, the last proofs take over the work of lanes that have none, up to this many each.
const HEAD_START_OF_ANNEALS: u64 = 3_000_000;
const MOST_LANES_PER_PROOF: usize = 8;

pub(super) struct Proof<'a> {
    prover: Prover<'a>,
    verdict: Option<Verdict>,
}

impl Proof<'_> {
    pub fn advance(&mut self, work: u64) {
        self.verdict = self.prover.advance(work);
    }
}

pub(super) struct Proofs<'a> {
    spelling: &'a Spelling,
    bound: &'a Bound,
    /// By falling area.
    waiting: Vec<Shape>,
    pub running: Vec<Proof<'a>>,
}

impl<'a> Proofs<'a> {
    pub fn new(spelling: &'a Spelling, bound: &'a Bound) -> Self {
        let mut waiting: Vec<Shape> =
            bound.shapes().take_while(|shape| shape.area() <= LARGEST_AREA).collect();
        waiting.reverse();
        Self { spelling, bound, waiting, running: Vec::new() }
    }

    /// Starts proofs until `count` are running, and drops those that the record has overtaken.
    pub fn refill(&mut self, record: &Record, count: usize) {
        self.running.retain(|proof| record.is_worth_trying(proof.prover.shape));
        self.waiting.retain(|shape| shape.area() < record.area());
        while self.running.len() < count
            && let Some(shape) = self.waiting.pop()
        {
            let prover = Prover::new(self.spelling, self.bound, shape);
            self.running.push(Proof { prover, verdict: None });
        }
    }

    /// The part of a slice of work that should go to proofs.
    pub fn share_of(&self, slice: u64, record: &Record) -> u64 {
        match record.area() - record.lower_bound() {
            _ if self.running.is_empty() => 0,
            ..=GAP_IN_REACH => slice / 2,
            _ => slice / SHARE_OUT_OF_REACH,
        }
    }

    /// The work of each running proof, if every lane gives this share.
    pub fn work_of_each(&self, share: u64, allowance: &Allowance) -> u64 {
        if allowance.spent < HEAD_START_OF_ANNEALS {
            return share;
        }
        share * (allowance.lanes / self.running.len().max(1)).min(MOST_LANES_PER_PROOF) as u64
    }

    pub fn harvest(&mut self, record: &mut Record) {
        for proof in self.running.extract_if(.., |proof| proof.verdict.is_some()) {
            match proof.verdict {
                Some(Verdict::Fits(walk)) => record.offer(walk),
                Some(Verdict::TooSmall) => record.rule_out(proof.prover.shape),
                Some(Verdict::Undecided) | None => {}
            }
        }
    }
}
