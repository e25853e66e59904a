//! Pieces of messages.

/// Enough of a name to recognise it.
const QUOTED_CHARS: usize = 60;
const LISTED_ITEMS: usize = 12;

/// Such as `1,383`.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 link`, `2 links`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A user's text in quotes, short and on one line.
pub(crate) fn quoted(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(QUOTED_CHARS).collect();
    format!("\"{start}{}\"", if letters.next().is_some() { "..." } else { "" })
}

pub(crate) fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut items = items.into_iter().map(|item| quoted(item.as_ref()));
    let start: Vec<String> = items.by_ref().take(LISTED_ITEMS).collect();
    start.join(", ") + if items.next().is_some() { ", ..." } else { "" }
}
