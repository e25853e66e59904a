//! Runs anneals side by side, and chooses the area and the length of each.
//!
//! A chain's anneals grow longer and their boxes smaller. Each starts from the walk that the one
//! before it left, so that the early ones both size the box and prepare the walk.

use uncross_base::parallel::prelude::*;

use super::anneal::Anneal;
use super::boxes::BoxChooser;
use super::course::Course;
use super::forecast::AreaForecast;
use super::incumbent::Incumbent;
use super::loops::LoopedText;
use super::start;
use super::work::WorkBudget;
use uncross_base::random::Random;

/// The least work of an anneal, per letter, and the factor from one anneal to the next.
const SHORTEST_PER_LETTER: u64 = 40;
const GROWTH: f64 = 3.27;

/// The longest anneals take this share of a core's work per letter, up to a share of the chain's.
/// A sentence so gets a dozen tries, and a long text two.
const LONGEST_SHARE_PER_LETTER: f64 = 0.00058;
const LONGEST_SHARE: f64 = 0.34;

/// Where in the schedule an inherited walk starts. Much later, and its seams do not heal.
const WARM_START: f64 = 0.23;

/// Every other chain plays safe: it gives up this share of the gain that is forecast.
const CAUTION: f64 = 0.27;

/// The endgame of an anneal with a few conflicts left lasts this share of its length. With more it
/// is shorter, and with fewer longer, up to a limit. A few are one, and one more for this many
/// cells.
const ENDGAME: f64 = 0.23;
const LONGEST_ENDGAME: f64 = 0.8;
const CELLS_PER_CONFLICT: f64 = 500.0;
/// The share that is kept for it when work runs short.
const ENDGAME_RESERVE: f64 = 0.29;
/// An endgame goes on to the last if a new anneal would have to be this many times shorter.
const TOO_LATE: f64 = 2.7;

pub(super) struct BoxTrial<'a> {
    anneal: Anneal<'a>,
    /// Its work, without the endgame.
    length: u64,
    /// Between the rounds of the endgame, which now and then adds conflicts to get rid of others.
    fewest_conflicts: usize,
    has_ended: bool,
}

impl BoxTrial<'_> {
    /// Hurries if it would not end within the work that remains.
    pub fn advance(&mut self, work: u64, remaining: u64) {
        let (progress, remaining) = (self.anneal.progress, remaining as f64);
        let to_come = (1.0 - progress) + ENDGAME_RESERVE;
        let affordable = if progress < 1.0 { remaining / to_come } else { f64::MAX };
        self.anneal.advance(work, self.length.min(affordable as u64).max(1));
        if self.anneal.progress >= 1.0 || self.anneal.conflicts() == 0 {
            self.fewest_conflicts = self.fewest_conflicts.min(self.anneal.conflicts());
        }
    }

    fn is_over(&self, budget: &WorkBudget) -> bool {
        if (budget.remaining() as f64) < self.length as f64 / TOO_LATE {
            return self.fewest_conflicts == 0;
        }
        let few = 1.0 + self.anneal.shape().area() as f64 / CELLS_PER_CONFLICT;
        let endgame = (ENDGAME * few / self.fewest_conflicts as f64).min(LONGEST_ENDGAME);
        self.fewest_conflicts == 0 || self.anneal.progress >= 1.0 + endgame
    }
}

#[derive(Default)]
struct Chain<'a> {
    attempt: Option<BoxTrial<'a>>,
    begun: u32,
}

pub(super) struct Chains<'a> {
    text: &'a LoopedText,
    course: Course,
    chains: Vec<Chain<'a>>,
    forecast: AreaForecast,
    boxes: BoxChooser,
    random: Random,
}

impl<'a> Chains<'a> {
    pub fn new(text: &'a LoopedText, budget: &WorkBudget, seed: u64) -> Self {
        let (letters, mut random) = (text.letters.len(), Random::new(seed, 0));
        Self {
            text,
            course: Course::new(&text.letters, budget.total, &mut random),
            chains: (0..budget.chains).map(|_| Chain::default()).collect(),
            forecast: AreaForecast::new(letters),
            boxes: BoxChooser::new(letters, !text.loops.is_empty()),
            random,
        }
    }

    pub fn advance(&mut self, work: u64, remaining: u64) {
        let attempts = self.chains.par_iter_mut().filter_map(|chain| chain.attempt.as_mut());
        attempts.for_each(|attempt| attempt.advance(work, remaining));
    }

    /// Takes in what the finished anneals found.
    pub fn collect_into(&mut self, incumbent: &mut Incumbent, budget: &WorkBudget) {
        let attempts = self.chains.iter_mut().filter_map(|chain| chain.attempt.as_mut());
        for attempt in attempts.filter(|attempt| attempt.is_over(budget)) {
            attempt.has_ended = true;
            let (anneal, conflicts) = (&attempt.anneal, attempt.fewest_conflicts);
            self.forecast.learn(anneal, conflicts, attempt.length);
            match conflicts {
                0 => incumbent.offer(self.text.unrolled(&anneal.walk())),
                _ => self.boxes.note_failure(anneal.shape(), conflicts),
            }
        }
    }

    /// Replaces every anneal that is over, or that can no longer beat the incumbent.
    pub fn refill(&mut self, incumbent: &Incumbent, budget: &WorkBudget) {
        let goes_on = |it: &BoxTrial| !it.has_ended && incumbent.is_worth_trying(it.anneal.shape());
        for chain in 0..self.chains.len() {
            if !self.chains[chain].attempt.as_ref().is_some_and(goes_on) {
                self.chains[chain].attempt = self.begin(chain, incumbent, budget);
            }
        }
    }

    fn begin(&mut self, chain: usize, best: &Incumbent, work: &WorkBudget) -> Option<BoxTrial<'a>> {
        let previous = self.chains[chain].attempt.take().map(|ended| ended.anneal);
        let length = self.length(self.chains[chain].begun, work);
        self.chains[chain].begun += 1;
        let mut aim = self.forecast.area(length);
        if chain.is_multiple_of(2) {
            aim += CAUTION * (best.area as f64 - aim).clamp(0.0, aim / 2.0);
        }
        let (old_shape, random) = (previous.as_ref().map(Anneal::shape), &mut self.random);
        let mut limits = [aim as usize, usize::MAX].into_iter();
        let shape = limits.find_map(|it| self.boxes.choose(it, old_shape, best, random))?;
        let LoopedText { letters, loops } = self.text;
        let (mut walk, progress) = match previous {
            Some(old) => (start::refitted(&old.walk(), shape, random), WARM_START),
            None => (start::fresh(&self.course, shape, random), 0.0),
        };
        start::close_loops(&mut walk, loops, shape, random);
        let random = Random::new(random.bits(), 0);
        let pins = Vec::from_iter(self.text.pins());
        let mut anneal = Anneal::new(letters, shape, &walk, &pins, random);
        anneal.progress = progress;
        Some(BoxTrial { anneal, length, fewest_conflicts: usize::MAX, has_ended: false })
    }

    /// The lengths are counted back from the longest, so that the one before it is not too long.
    fn length(&self, begun: u32, budget: &WorkBudget) -> u64 {
        let letters = self.text.letters.len() as u64;
        let share = LONGEST_SHARE_PER_LETTER * letters as f64 * budget.chains as f64 / 2.0;
        let longest = (budget.total as f64 * share.min(LONGEST_SHARE)) as u64;
        let shortest = SHORTEST_PER_LETTER * letters;
        let steps = (libm::log((longest / shortest).max(1) as f64) / libm::log(GROWTH)) as u32;
        let affordable = (budget.remaining() as f64 / (1.0 + ENDGAME_RESERVE - WARM_START)) as u64;
        let length = longest as f64 / libm::pow(GROWTH, steps.saturating_sub(begun).into());
        (length as u64).min(affordable).max(shortest)
    }
}
