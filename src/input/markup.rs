//! The plain text of labels that are written in HTML.

use std::borrow::Cow;

/// The names of U+00A0 to U+00FF, in order.
const LATIN_1: &str = "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy \
    reg macr deg plusmn sup2 sup3 acute micro para middot cedil sup1 ordm raquo frac14 frac12 \
    frac34 iquest Agrave Aacute Acirc Atilde Auml Aring AElig Ccedil Egrave Eacute Ecirc Euml \
    Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml times Oslash Ugrave Uacute \
    Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil egrave eacute \
    ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash \
    ugrave uacute ucirc uuml yacute thorn yuml";
/// The names of U+03B1 to U+03C9, in order.
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi \
    omicron pi rho sigmaf sigma tau upsilon phi chi psi omega";
#[rustfmt::skip]
const OTHERS: [(&str, char); 22] = [
    ("amp", '&'), ("lt", '<'), ("gt", '>'), ("quot", '"'), ("apos", '\''), ("ndash", '–'),
    ("mdash", '—'), ("lsquo", '‘'), ("rsquo", '’'), ("ldquo", '“'), ("rdquo", '”'), ("bull", '•'),
    ("hellip", '…'), ("euro", '€'), ("trade", '™'), ("larr", '←'), ("rarr", '→'), ("harr", '↔'),
    ("le", '≤'), ("ge", '≥'), ("ne", '≠'), ("infin", '∞'),
];
const LONGEST_ENTITY: usize = 10;

/// The character that `&name;` stands for.
pub(super) fn entity(name: &str) -> Option<char> {
    if let Some(digits) = name.strip_prefix('#') {
        let code = match digits.strip_prefix(['x', 'X']) {
            Some(digits) => u32::from_str_radix(digits, 16),
            None => digits.parse(),
        };
        return char::from_u32(code.ok()?);
    }
    let in_run = |first: char, names: &str, name: &str| {
        (first..).zip(names.split(' ')).find(|&(_, known)| known == name).map(|(letter, _)| letter)
    };
    let other = OTHERS.iter().find(|(known, _)| *known == name).map(|&(_, letter)| letter);
    other
        .or_else(|| in_run('\u{a0}', LATIN_1, name))
        .or_else(|| in_run('α', GREEK, name))
        .or_else(|| in_run('α', GREEK, &name.to_ascii_lowercase())?.to_uppercase().next())
}

/// An ampersand that starts no known entity stays.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    unescaped_after('&', text, entity)
}

/// Replaces each `<mark>name;` for which `lookup` knows a character.
pub(super) fn unescaped_after(
    mark: char,
    text: &str,
    lookup: impl Fn(&str) -> Option<char>,
) -> Cow<'_, str> {
    let Some((start, rest)) = text.split_once(mark) else { return Cow::Borrowed(text) };
    let mut plain = start.to_owned();
    for piece in rest.split(mark) {
        let reference = piece.split_once(';').filter(|(name, _)| name.len() <= LONGEST_ENTITY);
        let known = reference.and_then(|(name, after)| Some((lookup(name)?, after)));
        let (letter, after) = known.unwrap_or((mark, piece));
        plain.push(letter);
        plain.push_str(after);
    }
    Cow::Owned(plain)
}

/// Without tags. Line breaks and table rows become lines, and table cells words.
pub(super) fn plain_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().replace('\n', " ");
    for piece in pieces {
        let starts_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || "/!".contains(c));
        let (separator, after) = match piece.split_once('>').filter(|_| starts_tag) {
            Some((tag, after)) => (separator_for(tag), after),
            None => ("<", piece),
        };
        text.push_str(separator);
        text.push_str(&after.replace('\n', " "));
    }
    tidy_lines(&unescaped(&text))
}

fn separator_for(tag: &str) -> &'static str {
    let name = tag.trim_start_matches('/').split([' ', '/', '\n']).next().unwrap_or_default();
    match name.to_ascii_lowercase().as_str() {
        "br" | "tr" | "p" | "div" | "li" | "hr" => "\n",
        "td" | "th" => " ",
        _ => "",
    }
}

/// One space between words, and no empty lines.
pub(super) fn tidy_lines(text: &str) -> String {
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The lines inside a Markdown code fence, on the same line numbers: all the Mermaid blocks of a
/// document, or the block that the text opens with.
pub(super) fn inside_fences(text: &str) -> Cow<'_, str> {
    let opens_with_fence = text.trim_start().starts_with("```");
    let has_mermaid =
        text.contains("```mermaid") && text.lines().any(|line| line.trim() == "```mermaid");
    if !opens_with_fence && !has_mermaid {
        return Cow::Borrowed(text);
    }
    let mut kept = String::new();
    let mut open_block_is_wanted = None;
    for line in text.lines() {
        match (line.trim().strip_prefix("```"), open_block_is_wanted) {
            (Some(language), None) => {
                open_block_is_wanted = Some(!has_mermaid || language == "mermaid")
            }
            (Some(_), Some(_)) => open_block_is_wanted = None,
            (None, Some(true)) => kept.push_str(line),
            (None, _) => {}
        }
        kept.push('\n');
    }
    Cow::Owned(kept)
}
