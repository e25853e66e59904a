//! Raises the lower bound, by searching the smallest open shapes exhaustively.

use super::bound::CountingBound;
use super::exact::{LARGEST_AREA, Prover, Verdict};
use super::incumbent::Incumbent;
use super::shape::GridShape;
use super::spelling::Spelling;
use super::work::WorkBudget;

/// Each further cell makes a search several times longer, so a proof is in reach only when the
/// incumbent is this close to the bound.
const GAP_IN_REACH: usize = 6;

/// Otherwise the proofs get one part in this many, which still lifts the bound a little.
const SHARE_OUT_OF_REACH: u64 = 16;

/// After this much work per chain the anneals have as a rule found a short phrase's best grid. From
/// then on, the last proofs take over the work of chains that have none, up to this many each.
const HEAD_START_OF_ANNEALS: u64 = 3_000_000;
const MOST_CHAINS_PER_PROOF: usize = 8;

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
    bound: &'a CountingBound,
    /// By falling area.
    waiting: Vec<GridShape>,
    pub running: Vec<Proof<'a>>,
}

impl<'a> Proofs<'a> {
    pub fn new(spelling: &'a Spelling, bound: &'a CountingBound) -> Self {
        let mut waiting: Vec<GridShape> =
            bound.shapes().take_while(|shape| shape.area() <= LARGEST_AREA).collect();
        waiting.reverse();
        Self { spelling, bound, waiting, running: Vec::new() }
    }

    /// Starts proofs until `count` are running, and drops those that the incumbent has overtaken.
    pub fn refill(&mut self, incumbent: &Incumbent, count: usize) {
        self.running.retain(|proof| incumbent.is_worth_trying(proof.prover.shape));
        self.waiting.retain(|shape| shape.area() < incumbent.area());
        while self.running.len() < count
            && let Some(shape) = self.waiting.pop()
        {
            let prover = Prover::new(self.spelling, self.bound, shape);
            self.running.push(Proof { prover, verdict: None });
        }
    }

    /// The part of a slice of work that should go to proofs.
    pub fn share_of(&self, slice: u64, incumbent: &Incumbent) -> u64 {
        match incumbent.area() - incumbent.lower_bound() {
            _ if self.running.is_empty() => 0,
            ..=GAP_IN_REACH => slice / 2,
            _ => slice / SHARE_OUT_OF_REACH,
        }
    }

    /// The work of each running proof, if every chain gives this share.
    pub fn work_of_each(&self, share: u64, budget: &WorkBudget) -> u64 {
        if budget.spent < HEAD_START_OF_ANNEALS {
            return share;
        }
        share * (budget.chains / self.running.len().max(1)).min(MOST_CHAINS_PER_PROOF) as u64
    }

    pub fn collect_into(&mut self, incumbent: &mut Incumbent) {
        for proof in self.running.extract_if(.., |proof| proof.verdict.is_some()) {
            match proof.verdict {
                Some(Verdict::Fits(walk)) => incumbent.offer(walk),
                Some(Verdict::TooSmall) => incumbent.rule_out(proof.prover.shape),
                Some(Verdict::Undecided) | None => {}
            }
        }
    }
}
