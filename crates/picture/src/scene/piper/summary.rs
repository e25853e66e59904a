//! A walk's picture in words.

use super::grid::DrawnGrid;
use crate::scene::page::{NARROWEST, TITLE_SIZE};
use crate::scene::{Styling, counted};
use crate::text::{FontStyle, printable};
use uncross_base::cell::cell_name;
use uncross_base::wording::{grouped, shortened};
use uncross_model::{Walk, letters};

/// No title of two lines has more characters.
const LONGEST_TITLE: usize = 400;
/// A puzzle lists the lengths of up to this many words.
const MOST_WORD_LENGTHS: usize = 40;

/// The heading of a case with this id. A phrase without a name has its opening words for an id,
/// cut short; the picture has room for more.
pub(in crate::scene) fn heading(walk: &Walk, id: &str, styling: &Styling) -> String {
    if styling.style.puzzle {
        return "Find the phrase".into();
    }
    let opening = shortened(walk.text.trim(), LONGEST_TITLE);
    if !id.strip_suffix('…').is_some_and(|start| printable(&opening).starts_with(start)) {
        return id.into();
    }
    let grid = DrawnGrid::new(walk, false);
    let width = (grid.atlas.frame.width() / grid.em()).max(NARROWEST) / TITLE_SIZE;
    let wrapped = |text, width| styling.fonts.paragraph(text, FontStyle::Bold, width);
    // Verse goes by its first line.
    let line = opening.lines().next().unwrap_or_default().trim_end_matches([',', ';', ':', ' ']);
    if wrapped(line, width).len() <= 2 {
        return line.into();
    }
    // The ellipsis is one font size wide.
    format!("{}…", wrapped(line, width - 1.0)[0].text.trim_end_matches([',', ';', ':', '.']))
}

fn shape(grid: &DrawnGrid) -> String {
    format!("{} × {}", grid.atlas.columns, grid.atlas.rows)
}

fn area(walk: &Walk) -> String {
    let standing = match walk.is_optimal() {
        true => ", proven smallest".into(),
        false => format!(", lower bound {}", grouped(walk.lower_bound)),
    };
    format!("area {}{standing}", grouped(walk.area()))
}

pub(super) fn facts(walk: &Walk, grid: &DrawnGrid) -> String {
    format!("{} · {} grid · {}", counted(grid.path.len(), "letter"), shape(grid), area(walk))
}

pub(super) fn caption(walk: &Walk, grid: &DrawnGrid) -> String {
    let phrase = printable(&shortened(&walk.text, 100));
    format!("“{phrase}” spelled by a king's walk on a grid of {}: {}.", shape(grid), area(walk))
}

pub(super) fn alt(walk: &Walk, grid: &DrawnGrid) -> String {
    let mut text = caption(walk, grid);
    if let Some(ends) = grid.ends() {
        let [start, end] = ends.map(|[row, column]| cell_name(column, row));
        text += &format!(" The walk starts at {start} and ends at {end}.");
    }
    text + &rows(walk)
}

/// One more sentence, for a small grid.
pub(super) fn rows(walk: &Walk) -> String {
    match walk.area() {
        ..=100 => format!(" The rows read {}.", printable(&walk.rows.join(", "))),
        _ => String::new(),
    }
}

pub(super) fn puzzle_caption(grid: &DrawnGrid) -> String {
    let length = counted(grid.path.len(), "letter");
    format!("A king's walk on this grid of {} spells a phrase of {length}.", shape(grid))
}

/// With the lengths of the words, as a crossword gives them.
pub(super) fn puzzle_rules(walk: &Walk, grid: &DrawnGrid) -> String {
    let lengths = walk.text.split_whitespace().map(|word| letters(word).count());
    let lengths: Vec<_> = lengths.filter(|&count| count > 0).map(|it| it.to_string()).collect();
    let words = match lengths.len() {
        1 => String::new(),
        ..=MOST_WORD_LENGTHS => format!(" ({})", lengths.join(", ")),
        count => format!(" in {}", counted(count, "word")),
    };
    let length = counted(grid.path.len(), "letter");
    format!("Step to any neighbour, diagonals too. Cells may be reused.\n{length}{words}")
}
