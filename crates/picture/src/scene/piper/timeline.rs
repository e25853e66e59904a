//! The pace of an animated walk: the whole walk, then one letter after another, then a rest.

use crate::scene::Cue;

// Times are in hundredths of a second.
/// The whole walk comes first, because that frame stands in for a GIF that is not playing.
const OPENING: u32 = 120;
const REST: u32 = 150;
/// The spelling takes about this long, at a pace between that of reading aloud and of skimming.
const SPELLING: u32 = 1_800;
const FRAME: (u32, u32) = (12, 45);
/// A longer phrase moves on by several letters at a time.
const MOST_FRAMES: usize = 200;

/// Gives no cues, and nothing that only an animation shows, for a still picture.
#[derive(Clone, Copy)]
pub(super) struct Timeline {
    is_animated: bool,
    letters: usize,
    letters_per_frame: usize,
    frame: u32,
}

impl Timeline {
    pub fn new(letters: usize, is_animated: bool) -> Self {
        let letters = letters.max(1);
        let letters_per_frame = letters.div_ceil(MOST_FRAMES);
        let frame = (SPELLING / letters.div_ceil(letters_per_frame) as u32).clamp(FRAME.0, FRAME.1);
        Self { is_animated, letters, letters_per_frame, frame }
    }

    /// For a part of the still picture that comes with this letter.
    pub fn since(self, letter: usize) -> Option<Cue> {
        self.cue(OPENING, self.time(letter), false)
    }

    /// For what is seen from one letter until another. `None` if that is never.
    pub fn between(self, first: usize, end: usize) -> Option<Cue> {
        self.cue(self.time(first), self.time(end), true)
    }

    /// The letters that a frame ends on, each with the cue of that frame.
    pub fn frames(self) -> impl Iterator<Item = (usize, Cue)> {
        let letters = if self.is_animated { 0..self.letters } else { 0..0 };
        letters.filter_map(move |letter| Some((letter, self.between(letter, letter + 1)?)))
    }

    /// The states to draw, of a thing that takes on each at the given letter. The last is part of
    /// the still picture.
    pub fn states<T: PartialEq>(
        self,
        changes: impl Iterator<Item = (usize, T)>,
    ) -> impl Iterator<Item = (T, Option<Cue>)> {
        let mut changes: Vec<_> = changes.collect();
        changes.dedup_by(|later, earlier| later.1 == earlier.1);
        let mut changes = changes.into_iter().peekable();
        std::iter::from_fn(move || {
            let (letter, state) = changes.next()?;
            Some(match changes.peek() {
                Some(&(next, _)) => self.between(letter, next).map(|cue| (state, Some(cue))),
                None => Some((state, self.since(letter))),
            })
        })
        .flatten()
    }

    /// When a letter appears. The rest begins where one more would.
    fn time(self, letter: usize) -> u32 {
        let frames = match letter < self.letters {
            true => letter / self.letters_per_frame,
            false => self.letters.div_ceil(self.letters_per_frame),
        };
        OPENING + frames as u32 * self.frame
    }

    fn cue(self, start: u32, end: u32, shows: bool) -> Option<Cue> {
        let period = self.time(self.letters) + REST;
        (self.is_animated && start < end).then_some(Cue { start, end, period, shows })
    }
}
