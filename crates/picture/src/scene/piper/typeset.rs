//! Breaks the phrase into rows under its grid. Verse keeps its lines.

use std::ops::Range;

use super::grid::DrawnGrid;
use crate::scene::{EM, Styling};
use crate::text::{FontStyle, Line, is_right_to_left};
use uncross_base::cell::cell_name;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_base::wording::shortened;
use uncross_model::{Walk, letters};

/// About two pages of prose; the rest of a longer phrase is left out.
const MOST_CHARACTERS: usize = 6_000;
/// A phrase of up to this many letters is set large.
const HEADLINE: usize = 90;
const HEADLINE_SIZE: f64 = 1.3;
/// Verse shrinks to this share of its size before a line of it is broken.
const SMALLEST_VERSE: f64 = 0.75;
// In the phrase's font size.
const SPACE: f64 = 0.36;
const ROW: f64 = 1.55;
const STANZA_GAP: f64 = 0.8;
const HANGING_INDENT: f64 = 1.5;
const TAG_SIZE: f64 = 0.66;
/// What tags add to a row, in their own font size.
const TAG_ROW: f64 = 1.25;

pub(super) struct PhraseWord {
    pub line: Line,
    /// Its letters' places in the walk.
    pub letters: Range<usize>,
    /// The name of its first letter's cell.
    pub tag: Option<Line>,
    /// On its baseline, at the end where the phrase's rows begin.
    pub at: Vector,
    /// In the phrase's font size, with its tag.
    width: f64,
    /// A Latin word in a Hebrew phrase, or the reverse.
    runs_backwards: bool,
}

pub(super) struct TypesetPhrase {
    pub words: Vec<PhraseWord>,
    pub size: f64,
    pub tag_size: f64,
    pub is_right_to_left: bool,
    pub bottom: f64,
}

impl TypesetPhrase {
    /// Sets the phrase from the top of `column` downwards.
    pub fn new(walk: &Walk, grid: &DrawnGrid, column: Bounds, em: f64, styling: &Styling) -> Self {
        let lines = lines(walk, grid, column.width() / (HEADLINE_SIZE * em), styling);
        let longest = lines.iter().map(|line| length(line)).fold(0.0, f64::max);
        let (size, indent) = match lines.len() {
            1 => (prose_size(grid, longest, column.width(), em), 0.0),
            _ => (verse_size(grid, longest, column.width(), em), HANGING_INDENT),
        };
        let size = styling.legible(size, em);
        let tag_size = styling.legible(TAG_SIZE * size.min(em), em);
        let has_tags = lines.iter().flatten().any(|word| word.tag.is_some());
        let row_height = ROW * size + if has_tags { TAG_ROW * tag_size } else { 0.0 };
        let is_right_to_left = is_right_to_left(&walk.text);
        // What does not fill the column is centred as a block.
        let margin = (column.width() - longest * size).max(0.0) / 2.0;
        let (mut words, mut top) = (Vec::new(), column.low.y);
        for mut line in lines {
            top += if line.is_empty() { STANZA_GAP * size } else { 0.0 };
            let (mut rest, mut start) = (&mut line[..], margin);
            while !rest.is_empty() {
                let count = fitting(rest, (column.width() - start) / size);
                let (row, later) = rest.split_at_mut(count);
                for word in in_visual_order(row) {
                    let x =
                        if is_right_to_left { column.high.x - start } else { column.low.x + start };
                    word.at = xy(x, top + 0.9 * size);
                    start += (word.width + SPACE) * size;
                }
                (rest, start, top) = (later, indent * size, top + row_height);
            }
            words.extend(line);
        }
        Self { words, size, tag_size, is_right_to_left, bottom: top }
    }
}

fn length(words: &[PhraseWord]) -> f64 {
    words.iter().map(|word| word.width + SPACE).sum::<f64>() - SPACE
}

/// How many of the words go in a row of this width: at least one.
fn fitting(words: &[PhraseWord], width: f64) -> usize {
    /// A line that was sized to fit exactly must not be broken by rounding.
    const TOLERANCE: f64 = 1e-6;
    let mut used = -SPACE;
    let fits = |word: &&PhraseWord| {
        used += SPACE + word.width;
        used <= width + TOLERANCE
    };
    words.iter().take_while(fits).count().max(1)
}

fn in_visual_order(row: &mut [PhraseWord]) -> impl Iterator<Item = &mut PhraseWord> {
    let runs = row.chunk_by_mut(|one, next| one.runs_backwards && next.runs_backwards);
    runs.flat_map(|run| run.iter_mut().rev())
}

/// Large for a short phrase. A long one, `length` font sizes in all, takes about a third of the
/// room that its grid does.
fn prose_size(grid: &DrawnGrid, length: f64, width: f64, em: f64) -> f64 {
    if grid.path.len() <= HEADLINE {
        return HEADLINE_SIZE * em;
    }
    let room = 0.35 * width * grid.atlas.frame.height();
    (room / (length * (ROW + TAG_ROW * TAG_SIZE))).sqrt().max(0.9 * EM).min(em)
}

fn verse_size(grid: &DrawnGrid, longest: f64, width: f64, em: f64) -> f64 {
    let wanted = if grid.path.len() <= HEADLINE { HEADLINE_SIZE * em } else { em };
    (width / longest).clamp(SMALLEST_VERSE * em, wanted)
}

/// The words of each line. One empty line stands between stanzas.
fn lines(walk: &Walk, grid: &DrawnGrid, widest: f64, styling: &Styling) -> Vec<Vec<PhraseWord>> {
    let (fonts, direction) = (styling.fonts, is_right_to_left(&walk.text));
    let mut letters_before = 0;
    let mut word = |text: String| {
        let letters = letters_before..letters_before + letters(&text).count();
        letters_before = letters.end;
        let cell = grid.path.get(letters.start).filter(|_| !letters.is_empty());
        let tag = (cell.filter(|_| !styling.style.clean))
            .map(|&[row, column]| fonts.line(&cell_name(column, row), FontStyle::Regular));
        // A direction mark puts a word's punctuation where the phrase as a whole wants it.
        let differs = is_right_to_left(&text) != direction;
        let mark = match (differs, direction) {
            (false, _) => "",
            (true, false) => "\u{200e}",
            (true, true) => "\u{200f}",
        };
        let line = fonts.line(&format!("{mark}{}", text.trim_end()), FontStyle::Regular);
        let width =
            line.width.max(tag.as_ref().map_or(0.0, |tag| tag.width * TAG_SIZE - SPACE / 3.0));
        let runs_backwards = differs && !letters.is_empty();
        PhraseWord { line, letters, tag, at: Vector::default(), width, runs_backwards }
    };
    let line = |text: &str| match text.trim() {
        "" => Vec::new(),
        text => {
            let words = fonts.words(text, FontStyle::Regular, widest);
            detach_punctuation(words, direction).into_iter().map(&mut word).collect()
        }
    };
    let mut lines: Vec<_> =
        shortened(walk.text.trim(), MOST_CHARACTERS).lines().map(line).collect();
    lines.dedup_by(|later, earlier| later.is_empty() && earlier.is_empty());
    lines
}

/// The punctuation after several words that run backwards belongs at the far end of them all.
fn detach_punctuation(words: Vec<String>, direction: bool) -> Vec<String> {
    let (mut parts, mut run) = (Vec::new(), 0);
    for word in &words {
        let stem = word.trim_end_matches([',', '.', '!', '?', ';', ':', '،', '؟', ' ']);
        let runs_backwards = letters(stem).next().is_some() && is_right_to_left(stem) != direction;
        run = if runs_backwards { run + 1 } else { 0 };
        let (stem, tail) = word.trim_end().split_at(if run > 1 { stem.len() } else { 0 });
        parts.extend([stem, tail].into_iter().filter(|part| !part.is_empty()).map(String::from));
    }
    parts
}
