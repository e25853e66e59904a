//! One phrase per line, each optionally after `id<TAB>`.

use super::ids::DistinctIds;
use super::source::Source;
use super::values::{cleaned, is_among};
use super::{Found, ReadOptions};
use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_model::{Phrase, Puzzle, letters, without_escapes};

pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Vec<Found>> {
    let text = source.text(options)?;
    let lines =
        (1..).zip(text.lines().map(without_escapes)).filter(|(_, line)| holds_a_phrase(line));
    let mut ids = DistinctIds::default();
    let mut found = Vec::new();
    for (line, content) in lines {
        limits::CASES.check(found.len() + 1)?;
        let (id, phrase) = match content.trim().split_once('\t') {
            Some((id, phrase)) => (cleaned(id.trim()).into_owned(), phrase),
            None => (format!("{}-{}", source.id, found.len() + 1), &*content),
        };
        let is_header = || is_among(&id, &["id"]) && is_among(phrase.trim(), &["phrase", "text"]);
        if found.is_empty() && is_header() {
            continue;
        }
        // A huge line is refused before any work is spent on all of it.
        let (phrase, limit) = (phrase.trim(), limits::PHRASE_LETTERS);
        let checked = limit.check(letters(phrase).take(limit.most + 1).count());
        let puzzle = checked.and_then(|()| Phrase::new(phrase)).map(Puzzle::Phrase);
        found.push(Found::new(ids.claim(&id), puzzle.map_err(|error| error.on_line(line))));
    }
    if found.is_empty() { Err(Error::new("there are no phrases")) } else { Ok(found) }
}

fn holds_a_phrase(line: &str) -> bool {
    let line = line.trim();
    !(line.is_empty() || line == "#" || line.starts_with("# ") || line.starts_with("```"))
}
