//! Decides whether a phrase fits a small box, by depth-first search with propagation.
//!
//! Every step of the walk keeps the set of cells where it may still stand. The search narrows the
//! step that has the fewest choices and has caused the most dead ends, wherever it is in the text.

mod bitboard;
mod node;

use fearless_simd::{Level, dispatch};

use self::bitboard::{Bitboard, CellSet, first, size};
use self::node::{Instance, SearchNode};
use super::bound::CountingBound;
use super::shape::{GridCell, GridShape};
use super::spelling::Spelling;

/// A box must fit one machine word.
pub(super) const LARGEST_AREA: usize = 64;

/// Memory grows with the square of the letters searched, so a longer text is judged by its
/// beginning. If that does not fit, nor does the whole.
const MOST_LETTERS: usize = 1024;

pub(super) enum Verdict {
    Fits(Vec<GridCell>),
    TooSmall,
    /// The grid found for the beginning of a long text does not spell the rest.
    Undecided,
}

/// A search that can be paused.
pub(super) struct Prover<'a> {
    pub shape: GridShape,
    text: &'a [u32],
    instance: Instance,
    /// The first `open` nodes are still to be searched. The rest are kept for their memory.
    stack: Vec<SearchNode>,
    open: usize,
    /// Per step, one more than the dead ends that it was part of.
    weights: Vec<f32>,
}

impl<'a> Prover<'a> {
    /// The bound must admit the shape.
    pub fn new(spelling: &'a Spelling, bound: &CountingBound, shape: GridShape) -> Self {
        let beginning = &spelling.letters[..spelling.letters.len().min(MOST_LETTERS)];
        let instance =
            Instance::new(beginning, bound.cells_per_letter(shape), Bitboard::new(shape));
        let (stack, weights) = (vec![SearchNode::root(&instance)], vec![1.0; beginning.len()]);
        Self { shape, text: &spelling.letters, instance, stack, open: 1, weights }
    }

    /// Searches on for about this much work. Not to be called again after a verdict.
    pub fn advance(&mut self, work: u64) -> Option<Verdict> {
        let nodes = work / self.instance.letters.len() as u64 + 1;
        // No vectors here, but the newer instruction sets also count bits in one step.
        dispatch!(Level::new(), _ => self.visit_many(nodes))
    }

    #[inline(always)]
    fn visit_many(&mut self, nodes: u64) -> Option<Verdict> {
        for _ in 0..nodes {
            let node = &mut self.stack[self.open - 1];
            if let Err(step) = node.propagate(&self.instance) {
                self.weights[step] += 1.0;
                self.open -= 1;
                if self.open == 0 {
                    return Some(Verdict::TooSmall);
                }
            } else if let Some(step) = node.most_constrained(&self.weights) {
                self.branch(step);
            } else {
                return Some(self.trace());
            }
        }
        None
    }

    /// Splits the top node in two: the step stands on a cell already filled (or failing that, on
    /// its first choice), or it does not.
    #[inline(always)]
    fn branch(&mut self, step: usize) {
        if self.open == self.stack.len() {
            self.stack.push(self.stack[0].clone());
        }
        let (older, newer) = self.stack.split_at_mut(self.open);
        let (parent, child) = (&mut older[self.open - 1], &mut newer[0]);
        let choices = parent.choices[step];
        let filled = choices & !parent.free;
        let tried = if filled == 0 { first(choices) } else { filled };
        parent.decided = step;
        child.copy_from(parent);
        child.choices[step] = tried;
        parent.choices[step] = choices & !tried;
        self.open += 1;
    }

    /// Spells the whole text on the grid of the top node.
    fn trace(&self) -> Verdict {
        let (board, node) = (&self.instance.board, &self.stack[self.open - 1]);
        let mut reachable = board.all;
        let stand = |&letter: &u32| {
            let here = reachable & node.cells_of(letter as usize);
            reachable = board.around(here);
            here
        };
        let mut walk: Vec<CellSet> = self.text.iter().map(stand).collect();
        let mut before_next = board.all;
        for here in walk.iter_mut().rev() {
            *here = first(*here & before_next);
            before_next = board.around(*here);
        }
        if size(walk[0]) == 0 {
            return Verdict::Undecided;
        }
        Verdict::Fits(walk.into_iter().map(|here| board.locate(here)).collect())
    }
}
