//! Numbers as people and spreadsheets write them: `1,5`, `1,234.5`, `1.234,5` and `1 234,5`.

use unicode_normalization::UnicodeNormalization;

use crate::input::values::number;

/// The decimal mark of a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Decimals {
    Point,
    Comma,
}

impl Decimals {
    /// From the first cell that can be read in only one way. Failing that, gives a cell like
    /// `1,234` that can be read in both.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> (Self, Option<&'a str>) {
        let mut ambiguous = None;
        for cell in cells.filter(|cell| cell.contains([',', '.'])) {
            match (Self::Point.read(cell), Self::Comma.read(cell)) {
                (Some(_), None) => return (Self::Point, None),
                (None, Some(_)) => return (Self::Comma, None),
                (Some(_), Some(_)) if cell.contains(',') => ambiguous = ambiguous.or(Some(cell)),
                _ => {}
            }
        }
        (Self::Point, ambiguous)
    }

    pub fn read(self, cell: &str) -> Option<f64> {
        if cell.bytes().all(|byte| byte.is_ascii_digit()) {
            return number(cell);
        }
        let (mark, grouping) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let plain: String = cell.nfkc().map(|c| if c == '−' { '-' } else { c }).collect();
        let (whole, fraction) = plain.split_once(mark).unwrap_or((&plain, ""));
        let groups: Vec<&str> = whole.split([grouping, ' ', '\'', '’']).collect();
        let first = groups[0].trim_start_matches(['-', '+']);
        let is_grouped_in_threes = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && groups[1..].iter().all(|group| group.len() == 3);
        if groups.len() > 1 && !is_grouped_in_threes {
            return None;
        }
        let point = if fraction.is_empty() { "" } else { "." };
        number(&format!("{}{point}{fraction}", groups.concat()))
    }
}

/// How R, pandas and databases write that there is no number.
pub(super) fn is_missing(cell: &str) -> bool {
    matches!(cell, "" | "NA" | "NaN" | "nan" | "NULL")
}

pub(super) fn is_number(cell: &str) -> bool {
    // Asked of every row, so names like `n12` must not cost a reading.
    cell.ends_with(char::is_numeric)
        && !cell.starts_with(|first: char| first.is_ascii_alphabetic())
        && (Decimals::Point.read(cell).is_some() || Decimals::Comma.read(cell).is_some())
}

/// A duration such as `36:00:00`, as spreadsheets count it.
pub(super) fn days(cell: &str) -> Option<f64> {
    let mut parts = cell.split(':').map(|part| part.parse::<u32>().ok().map(f64::from));
    let seconds = parts.next()?? * 3600.0 + parts.next()?? * 60.0 + parts.next()??;
    parts.next().is_none().then_some(seconds / 86_400.0)
}
