//! Runs a program, and notes its time and memory.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::Result;

pub const UNCROSS: &str = env!("CARGO_BIN_EXE_uncross");

pub struct Run {
    pub stdout: Vec<u8>,
    /// Wall time, from the start of the process to its end.
    pub seconds: f64,
    pub megabytes: f64,
}

pub fn run(program: impl AsRef<OsStr>, arguments: &[&dyn AsRef<OsStr>]) -> Result<Run> {
    let start = Instant::now();
    let output = Command::new("time").args(["-f", "%M"]).arg(program).args(arguments).output();
    let output = output.map_err(|error| format!("GNU time: {error}"))?;
    let seconds = start.elapsed().as_secs_f64();
    let messages = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        return Err(messages.into());
    }
    let kilobytes: f64 = messages.lines().last().unwrap_or_default().parse()?;
    Ok(Run { stdout: output.stdout, seconds, megabytes: kilobytes / 1024.0 })
}

pub fn name_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
