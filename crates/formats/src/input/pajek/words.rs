//! Splits a line of a Pajek file.

use crate::input::cursor::Cursor;
use uncross_base::error::{Error, Result};
use uncross_base::limits;

/// At least one, from a line that is not blank.
pub(super) fn words(line: &str) -> Result<Vec<&str>> {
    let mut cursor = Cursor::new(line);
    let mut words = Vec::new();
    while !cursor.rest.is_empty() {
        words.push(if cursor.eat("\"") {
            // A quote within a label is not escaped, so the label ends at one before a blank.
            let ends = cursor.rest.match_indices('"').map(|(end, _)| end);
            let mut ends = ends.filter(|end| {
                cursor.rest[end + 1..].chars().next().is_none_or(char::is_whitespace)
            });
            let end =
                ends.next().ok_or_else(|| Error::new("the quote opened here is never closed"))?;
            &cursor.take(end + 1)[..end]
        } else {
            cursor.take_while(|letter| !letter.is_whitespace())
        });
        cursor.take_while(char::is_whitespace);
        limits::FILE_ITEMS.check(words.len())?;
    }
    Ok(words)
}
