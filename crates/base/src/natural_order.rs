//! The order in which people sort names with numbers in them.

/// Sorts `n2` before `N10`. Distinct texts have distinct keys.
pub fn natural_key(text: &str) -> (Vec<u8>, Vec<u8>) {
    let mut key = Vec::with_capacity(text.len() + 8);
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.push(b'0');
            key.extend((digits.len() as u32).to_be_bytes());
            key.extend(digits);
        } else {
            key.extend(run.iter().map(u8::to_ascii_lowercase));
        }
    }
    (key, text.into())
}
