//! A partly filled grid, and what follows from it.

use super::bitboard::{Bitboard, CellSet, first, size};

/// A set of letters, one bit each.
type LetterSet = u64;

/// An error is the step at which a node turned out to be impossible.
type Outcome<T> = Result<T, usize>;

/// What all nodes of one search share.
pub(super) struct Instance {
    pub board: Bitboard,
    pub letters: Vec<u8>,
    /// By letter.
    fewest_cells: Vec<usize>,
    neighbours: Vec<LetterSet>,
    steps: Vec<Vec<usize>>,
}

impl Instance {
    pub fn new(text: &[u32], fewest_cells: impl Iterator<Item = usize>, board: Bitboard) -> Self {
        let letters: Vec<u8> = text.iter().map(|&letter| letter as u8).collect();
        let fewest_cells: Vec<usize> = fewest_cells.collect();
        let mut neighbours = vec![0; fewest_cells.len()];
        for &[a, b] in letters.array_windows() {
            neighbours[a as usize] |= 1 << b;
            neighbours[b as usize] |= 1 << a;
        }
        let mut steps = vec![Vec::new(); fewest_cells.len()];
        for (step, &letter) in letters.iter().enumerate() {
            steps[letter as usize].push(step);
        }
        Self { board, letters, fewest_cells, neighbours, steps }
    }
}

#[derive(Clone, Copy)]
struct LetterState {
    cells: CellSet,
    /// Its cells, and the free ones that it may still take.
    allowed: CellSet,
    /// The letters beside its cells.
    met: LetterSet,
}

#[derive(Clone)]
pub(super) struct SearchNode {
    /// By step, the cells where it may stand.
    pub choices: Vec<CellSet>,
    pub free: CellSet,
    /// The step that was narrowed to make this node.
    pub decided: usize,
    letters: Vec<LetterState>,
}

impl SearchNode {
    pub fn root(instance: &Instance) -> Self {
        let all = instance.board.all;
        let mut choices = vec![all; instance.letters.len()];
        let crowding = |&step: &usize| {
            let letter = instance.letters[step] as usize;
            size(instance.neighbours[letter]) * 8 / instance.fewest_cells[letter]
        };
        let decided = (0..choices.len()).max_by_key(crowding).unwrap_or(0);
        choices[decided] = instance.board.up_to_symmetry();
        let letters = vec![LetterState { cells: 0, allowed: all, met: 0 }; instance.steps.len()];
        Self { choices, free: all, decided, letters }
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.choices.copy_from_slice(&other.choices);
        self.letters.copy_from_slice(&other.letters);
        (self.free, self.decided) = (other.free, other.decided);
    }

    pub fn cells_of(&self, letter: usize) -> CellSet {
        self.letters[letter].cells
    }

    /// The step to branch on. `None` if all stand on filled cells, which solves the instance.
    #[inline(always)]
    pub fn most_constrained(&self, weights: &[f32]) -> Option<usize> {
        let mut best = (0.0, None);
        for (step, (&choices, &weights)) in self.choices.iter().zip(weights).enumerate() {
            let free = size(choices & self.free);
            let urgency = weights / (free + usize::from(choices & !self.free != 0)) as f32;
            if free > 0 && urgency > best.0 {
                best = (urgency, Some(step));
            }
        }
        best.1
    }

    /// Narrows the choices until nothing more follows.
    #[inline(always)]
    pub fn propagate(&mut self, instance: &Instance) -> Outcome<()> {
        loop {
            let free = self.free;
            self.sweep(instance, 0..self.choices.len())?;
            self.sweep(instance, (0..self.choices.len()).rev())?;
            if self.free == free && !self.ration(instance)? {
                return Ok(());
            }
        }
    }

    /// Keeps each step beside the one before it, and fills a cell that is a step's only choice.
    #[inline(always)]
    fn sweep(&mut self, instance: &Instance, steps: impl Iterator<Item = usize>) -> Outcome<()> {
        let mut reachable = instance.board.all;
        for step in steps {
            let letter = instance.letters[step] as usize;
            let choices = self.choices[step] & self.letters[letter].allowed & reachable;
            if choices == 0 {
                return Err(step);
            }
            self.choices[step] = choices;
            reachable = instance.board.around(choices);
            if choices == first(choices & self.free) {
                self.fill(choices, letter, reachable);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn fill(&mut self, cell: CellSet, letter: usize, around: CellSet) {
        self.free &= !cell;
        self.letters[letter].cells |= cell;
        let mut met = 0;
        for (number, other) in self.letters.iter_mut().enumerate() {
            let touches = u64::from(other.cells & around != 0);
            other.allowed &= !cell;
            other.met |= touches << letter;
            met |= touches << number;
        }
        self.letters[letter].allowed |= cell;
        self.letters[letter].met |= met;
    }

    /// Counts the free cells that the letters must still take. If none is to spare, no letter
    /// may take more than its share. Says whether that narrowed anything.
    #[inline(always)]
    fn ration(&mut self, instance: &Instance) -> Outcome<bool> {
        let mut shares = [0; 64];
        let (mut wanted, mut content) = (0, 0);
        for (letter, share) in shares[..self.letters.len()].iter_mut().enumerate() {
            let (count, cells) = self.want(instance, letter);
            wanted += count;
            content |= u64::from(count == 0) << letter;
            *share = cells;
        }
        // Of two neighbours that do not touch yet, one needs a further cell.
        for (letter, state) in self.letters.iter().enumerate() {
            let strangers = instance.neighbours[letter] & !state.met & content;
            if (content >> letter) & 1 == 1 && strangers != 0 {
                wanted += 1;
                content &= !(first(strangers) | (1 << letter));
                shares[letter] = self.free;
                shares[strangers.trailing_zeros() as usize] = self.free;
            }
        }
        if wanted != size(self.free) {
            return if wanted < size(self.free) { Ok(false) } else { Err(self.decided) };
        }
        let mut narrowed = false;
        for (state, share) in self.letters.iter_mut().zip(shares) {
            narrowed |= state.allowed & !(state.cells | share) != 0;
            state.allowed &= state.cells | share;
        }
        Ok(narrowed)
    }

    /// How many more cells a letter needs at least, and where they lie if it gets no more.
    #[inline(always)]
    fn want(&self, instance: &Instance, letter: usize) -> (usize, CellSet) {
        let LetterState { cells, met, .. } = self.letters[letter];
        let (mut homeless, mut common) = (false, self.free);
        for &step in &instance.steps[letter] {
            let choices = self.choices[step];
            homeless |= choices & cells == 0;
            common &= if choices & cells == 0 { choices } else { self.free };
        }
        let unmet = size(instance.neighbours[letter] & !met);
        let room = size(instance.board.around(cells) & self.free);
        let count = (usize::from(homeless) + usize::from(homeless && common == 0))
            .max(unmet.saturating_sub(room).div_ceil(8))
            .max(instance.fewest_cells[letter].saturating_sub(size(cells)));
        (count, [0, common, self.free][count.min(2)])
    }
}
