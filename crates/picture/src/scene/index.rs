//! A printed list of names, in columns under the picture.

use super::{Anchor, Item, Styling};
use crate::text::FontStyle;
use uncross_base::geometry::{Vector, xy};
use uncross_base::wording::shortened;

/// From one row to the next, in the index's font size like the gaps.
const ROW: f64 = 1.2;
const WORD_GAP: f64 = 0.45;
const COLUMN_GAP: f64 = 1.1;
const LONGEST_NAME: usize = 80;

pub(super) struct IndexEntry {
    /// What the picture shows in place of the name. May be empty, like the cell.
    pub number: String,
    pub name: String,
    pub cell: String,
}

/// Lays the entries out below `corner`, in as many columns as fit. Gives their items and their
/// height.
pub(super) fn columns(
    entries: &[IndexEntry],
    corner: Vector,
    width: f64,
    size: f64,
    styling: &Styling,
) -> (Vec<Item>, f64) {
    let most = LONGEST_NAME.min((1.6 * width / size) as usize);
    let name = |entry: &IndexEntry| shortened(&entry.name, most);
    let length = |text: &str| match text {
        "" => 0.0,
        _ => (styling.fonts.line(text, FontStyle::Regular).width + WORD_GAP) * size,
    };
    let indent = entries.iter().map(|entry| length(&entry.number)).fold(0.0, f64::max);
    let lengths: Vec<_> =
        entries.iter().map(|entry| [length(&name(entry)), length(&entry.cell)]).collect();
    // Each column is as wide as its own longest entry.
    let longest = |column: &[[f64; 2]]| column.iter().map(|[a, b]| a + b).fold(0.0, f64::max);
    let gap = (COLUMN_GAP - WORD_GAP) * size;
    let widths = |rows: usize| lengths.chunks(rows).map(|column| indent + longest(column) + gap);
    let spare = |rows: usize| width + COLUMN_GAP * size - widths(rows).sum::<f64>();
    let most_columns = (width / size / 2.0) as usize;
    let mut counts = (1..=most_columns).rev().map(|columns| entries.len().div_ceil(columns).max(1));
    let rows = counts.find(|&rows| spare(rows) >= 0.0).unwrap_or(entries.len().max(1));
    let extra = (spare(rows) / widths(rows).len().max(2) as f64).clamp(0.0, 3.0 * size);

    let (mut items, mut left, theme) = (Vec::new(), corner.x, styling.theme);
    for (column, column_width) in widths(rows).enumerate() {
        let listed = entries.iter().zip(&lengths).skip(column * rows).take(rows);
        for (row, (entry, [name_length, _])) in listed.enumerate() {
            let parts = [
                (entry.number.clone(), indent - WORD_GAP * size, Anchor::End, theme.soft_ink),
                (name(entry), indent, Anchor::Start, theme.ink),
                (entry.cell.clone(), indent + name_length, Anchor::Start, theme.soft_ink),
            ];
            for (text, x, anchor, color) in parts.into_iter().filter(|part| !part.0.is_empty()) {
                let at = xy(left + x, corner.y + (row as f64 + 0.5) * ROW * size);
                items.push(styling.label(&text, FontStyle::Regular, at, size, anchor, color));
            }
        }
        left += column_width + extra;
    }
    (items, rows.min(entries.len()) as f64 * ROW * size)
}
