//! From bytes to text with `\n` line ends.

use encoding_rs::{Encoding, MACINTOSH};

use super::format::refuse_binary;
use uncross_base::error::{Error, Result};
use uncross_base::wording::quoted;

pub struct Decoded {
    pub text: String,
    /// The encoding, if nothing said what it was and it was not UTF-8.
    guess: Option<&'static Encoding>,
}

impl Decoded {
    pub fn warning(&self) -> Option<String> {
        let name = if self.guess? == MACINTOSH { "Mac Roman" } else { "Windows-1252" };
        Some(format!("not UTF-8, read as {name}; if names look wrong, use --encoding"))
    }
}

/// The encoding that `--encoding` names.
pub fn encoding_named(name: &str) -> Result<&'static Encoding> {
    let squeezed = name.replace(['-', '_', ' '], "").to_ascii_lowercase();
    let label = match squeezed.as_str() {
        "macroman" => "macintosh",
        "ansi" | "latin1" | "windows1252" => "windows-1252",
        "utf8" | "utf8sig" => "utf-8",
        "utf16" | "utf16le" => "utf-16le",
        "utf16be" => "utf-16be",
        _ => name,
    };
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let known = "utf-8, utf-16, windows-1252, macroman or another name that browsers know";
        Error::new(format!("unknown encoding {}; use {known}", quoted(name)))
    })
}

/// A byte order mark outranks `given`. Without either, what is not UTF-8 is read as `legacy`.
pub(super) fn decode(
    bytes: Vec<u8>,
    given: Option<&'static Encoding>,
    legacy: &'static Encoding,
) -> Result<Decoded> {
    let stated = Encoding::for_bom(&bytes).map(|(marked, _)| marked).or(given);
    refuse_binary(&bytes, stated.is_some())?;
    let bytes = match String::from_utf8(bytes) {
        Ok(text) if stated.is_none() => return Ok(Decoded { text: tidied(text), guess: None }),
        other => other.map_or_else(|error| error.into_bytes(), String::into_bytes),
    };
    let (text, encoding, is_malformed) = stated.unwrap_or(legacy).decode(&bytes);
    let text = tidied(text.into_owned());
    if is_malformed {
        let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
        let cause =
            format!("this is not valid {}; name the encoding with --encoding", encoding.name());
        return Err(Error::at_line(line, cause));
    }
    Ok(Decoded { text, guess: stated.is_none().then_some(legacy) })
}

fn tidied(mut text: String) -> String {
    // DOS programs end a file with Ctrl-Z, and some others pad it with zeros.
    text.truncate(text.trim_end_matches(['\x1a', '\0']).len());
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}
