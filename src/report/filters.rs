//! How the pages write numbers and addresses.

use minijinja::Environment;

use uncross_base::wording::{counted_in_groups, decimal, shortened};

pub(super) fn add_to(environment: &mut Environment) {
    let or_dash = |value: Option<f64>, places| value.map_or("–".into(), |it| decimal(it, places));
    environment.add_filter("number", move |value: Option<f64>| or_dash(value, 0));
    environment.add_filter("decimal", or_dash);
    environment.add_filter("counted", counted_in_groups);
    environment.add_filter("duration", |time: Option<f64>| time.map_or("unknown".into(), duration));
    environment.add_filter("shortened", shortened);
    environment.add_filter("address", address);
}

/// `10k` for 10,000, and `1.25k` for 1,250.
pub(super) fn abbreviated(value: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (size, unit) = units.into_iter().find(|&(size, _)| value >= size).unwrap_or((1.0, ""));
    without_trailing_zeros(value / size, 3) + unit
}

/// To about three figures, in the unit that suits it.
pub(super) fn duration(milliseconds: f64) -> String {
    let units = [(7_200_000.0, 3_600_000.0, "h"), (120_000.0, 60_000.0, "min"), (1e3, 1e3, "s")];
    let (_, size, unit) =
        units.into_iter().find(|&(from, ..)| milliseconds >= from).unwrap_or((0.0, 1.0, "ms"));
    let amount = milliseconds / size;
    let places = [100.0, 10.0, 0.01].into_iter().filter(|&limit| amount < limit).count();
    format!("{}\u{a0}{unit}", without_trailing_zeros(amount, places))
}

fn without_trailing_zeros(value: f64, most_places: usize) -> String {
    let text = decimal(value, most_places);
    let trimmed = text.trim_end_matches('0').trim_end_matches('.');
    if most_places > 0 { trimmed.to_owned() } else { text }
}

/// A relative path as a URL.
fn address(path: &str) -> minijinja::Value {
    let encode = |byte: u8| match byte {
        b'/' | b'.' | b'-' | b'_' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    minijinja::Value::from_safe_string(path.bytes().map(encode).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn round_numbers_are_abbreviated() {
        assert_eq!([0.2, 100.0, 1250.0, 1e9].map(abbreviated), ["0.2", "100", "1.25k", "1G"]);
    }

    #[test]
    fn durations_take_a_fitting_unit() {
        let texts = [0.0, 0.004, 12.34, 100.0, 1500.0, 180_000.0].map(duration);
        let texts = texts.map(|text| text.replace('\u{a0}', " "));
        assert_eq!(texts, ["0 ms", "0.004 ms", "12.3 ms", "100 ms", "1.5 s", "3 min"]);
    }

    #[test]
    fn a_path_becomes_an_address() {
        assert_eq!(address("a #2/100%é.out").to_string(), "a%20%232/100%25%C3%A9.out");
    }
}
