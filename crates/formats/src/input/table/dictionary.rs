//! The attributes with which NetworkX ends each line of an edge list: `{'weight': 2, 'by': 'bus'}`.

/// Its names and values, without their quotes. A nested value stays as Python wrote it.
pub(super) fn items(cell: &str) -> Option<Vec<(&str, &str)>> {
    let mut rest = cell.strip_prefix('{')?.strip_suffix('}')?;
    let mut items = Vec::new();
    while !rest.trim().is_empty() {
        let (item, after) = split_outside_brackets(rest, ',').unwrap_or((rest, ""));
        let (name, value) = split_outside_brackets(item, ':')?;
        items.extend((value.trim() != "None").then(|| (plain(name), plain(value))));
        rest = after;
    }
    Some(items)
}

fn split_outside_brackets(text: &str, mark: char) -> Option<(&str, &str)> {
    let (mut depth, mut quote, mut is_escaped) = (0, None, false);
    text.split_once(|letter| {
        match (quote, letter) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = quote.filter(|_| letter != open),
            (None, '\'' | '"') => quote = Some(letter),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            (None, _) => return depth == 0 && letter == mark,
        }
        false
    })
}

/// NumPy's scalars print as `np.float64(0.5)`.
fn plain(value: &str) -> &str {
    let value = value.trim();
    let scalar = || value.strip_prefix("np.")?.split_once('(')?.1.strip_suffix(')');
    let value = scalar().unwrap_or(value);
    let unquoted = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    unquoted('\'').or_else(|| unquoted('"')).unwrap_or(value)
}
