//! Pieces of messages.

/// Enough of a name to recognise it.
const QUOTED_CHARS: usize = 60;
const LISTED_ITEMS: usize = 12;

/// With commas between the thousands, such as `1,383.50`.
pub fn decimal(value: f64, places: usize) -> String {
    let mut text = format!("{value:.places$}");
    let first_digit = usize::from(text.starts_with('-'));
    let point = text.find('.').unwrap_or(text.len());
    for at in (first_digit + 1..point).rev().filter(|at| (point - at) % 3 == 0) {
        text.insert(at, ',');
    }
    text
}

/// Such as `1,383`.
pub fn grouped(number: u64) -> String {
    decimal(number as f64, 0)
}

/// `1 link`, `1383 links`: for the terminal, where scripts may read the number.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {}", noun_for(count, noun))
}

/// `1 link`, `1,383 links`: for pages and pictures.
pub fn counted_in_groups(count: usize, noun: &str) -> String {
    format!("{} {}", grouped(count as u64), noun_for(count, noun))
}

fn noun_for(count: usize, noun: &str) -> String {
    format!("{noun}{}", if count == 1 { "" } else { "s" })
}

/// The text, cut short with an ellipsis if it has more characters than `most`. The cut is at the
/// end of a word, unless that would lose half of what fits.
pub fn shortened(text: &str, most: usize) -> String {
    let Some((end, next)) = text.char_indices().nth(most) else { return text.to_owned() };
    let word_end = text[..end + next.len_utf8()].rfind(char::is_whitespace);
    let end = word_end.filter(|&at| at > end / 2).unwrap_or(end);
    format!("{}…", text[..end].trim_end())
}

/// A user's text in quotes, short and on one line.
pub fn quoted(text: &str) -> String {
    let mut letters = text.chars().map(|letter| if letter.is_control() { ' ' } else { letter });
    let start: String = letters.by_ref().take(QUOTED_CHARS).collect();
    format!("\"{start}{}\"", if letters.next().is_some() { "..." } else { "" })
}

pub fn listed(items: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut items = items.into_iter().map(|item| quoted(item.as_ref()));
    let start: Vec<String> = items.by_ref().take(LISTED_ITEMS).collect();
    start.join(", ") + if items.next().is_some() { ", ..." } else { "" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_text_is_cut_at_a_word() {
        let texts = [12, 13, 14, 18].map(|most| shortened("She sells sea shells", most));
        assert_eq!(texts, ["She sells…", "She sells sea…", "She sells sea…", "She sells sea…"]);
        assert_eq!(shortened("a Llanfairpwllgwyngyll", 10), "a Llanfair…");
    }

    #[test]
    fn numbers_are_grouped_in_thousands() {
        let texts = [decimal(1_234_567.891, 2), decimal(-123.0, 0), decimal(-1234.0, 0)];
        assert_eq!(texts, ["1,234,567.89", "-123", "-1,234"]);
        assert_eq!(counted_in_groups(1, "link"), "1 link");
        assert_eq!(counted_in_groups(1383, "link"), "1,383 links");
        assert_eq!(counted(1383, "link"), "1383 links");
    }
}
