//! Standard output and standard error, either of which may be closed.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use crate::{Error, Warning, WarningKind};

pub(super) fn print(bytes: impl AsRef<[u8]>) -> Result<(), Error> {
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

pub(super) fn warn(warning: Warning) {
    tell(if warning.kind() == WarningKind::Failure { "error" } else { "warning" }, warning);
}

pub(super) fn print_lines(lines: &[String]) -> Result<(), Error> {
    print(lines.iter().map(|line| harmless(line) + "\n").collect::<String>())
}

/// Keeps names from users' files from sending commands to the terminal.
pub(super) fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}
