//! Standard output and standard error, either of which may be closed.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use uncross_base::error::{Error, Result};

pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).map_err(|error| {
        Error::new(match error.kind() {
            ErrorKind::BrokenPipe => "standard output was closed before all was written".to_owned(),
            ErrorKind::StorageFull => "cannot write standard output: the disk is full".to_owned(),
            _ => format!("cannot write standard output: {error}"),
        })
    })
}

/// Writes a line to standard error.
pub(super) fn tell(level: &str, message: impl Display) {
    let line = format!("{level}: {}\n", harmless(&message.to_string()));
    // With standard error gone, there is nowhere left to complain.
    let _ = io::stderr().write_all(line.as_bytes());
}

/// Tells messages about a case, with its id unless they name its source already.
pub(super) fn tell_of_case(level: &str, [id, source]: [&str; 2], messages: &[String]) {
    for message in messages {
        if message.starts_with(source) {
            tell(level, message);
        } else {
            tell(level, format!("{id}: {message}"));
        }
    }
}

/// Keeps names from users' files from sending commands to the terminal.
pub(super) fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}
