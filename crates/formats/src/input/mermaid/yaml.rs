//! The YAML of front matter, of directives and of `@{ }`.

use yaml_rust2::parser::{Event, Parser};

use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::shortened;

/// A text may have this many times the bytes of a name.
const YAML_FACTOR: usize = 100;
/// In characters. Mermaid has no key that is as long.
const LONGEST_KEY: usize = 40;

/// Each scalar with the keys that lead to it, joined by dots: `config.flowchart.curve`.
///
/// Aliases are not followed, so a short text cannot grow into a large value.
pub(super) fn scalars(text: &str) -> Result<Vec<(String, String)>> {
    limits::NAME_BYTES.check(text.len() / YAML_FACTOR)?;
    let mut parser = Parser::new_from_str(text);
    let mut scalars = Vec::new();
    // For each open mapping, the key whose value is being read. A sequence has an empty key.
    let mut open: Vec<(bool, Option<String>)> = Vec::new();
    loop {
        let (event, _) = parser
            .next_token()
            .map_err(|error| Error::new(format!("this YAML cannot be read: {}", error.info())))?;
        match event {
            Event::StreamEnd => return Ok(scalars),
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                let is_mapping = matches!(event, Event::MappingStart(..));
                open.push((is_mapping, (!is_mapping).then(String::new)));
                limits::CELL_NESTING.check(open.len())?;
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => _ = open.pop(),
            Event::Scalar(value, ..) => {
                if let Some((_, key @ None)) = open.last_mut() {
                    *key = Some(shortened(&value, LONGEST_KEY).to_string());
                    continue;
                }
                let keys = Vec::from_iter(open.iter().filter_map(|(_, key)| key.as_deref()));
                scalars.push((keys.join("."), value));
            }
            _ => {}
        }
        if let Some((true, key)) = open.last_mut() {
            *key = None;
        }
    }
}
