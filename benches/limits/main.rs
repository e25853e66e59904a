//! Measures how soon an input past each limit is refused, within 2 GB of address space.

mod inputs;

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

use inputs::{EXCESSES, Excess};

fn main() -> std::io::Result<ExitCode> {
    println!("| Input | Seconds | Message |\n|---|--:|---|");
    let mut are_all_named = true;
    for excess in EXCESSES {
        let scratch = tempfile::tempdir()?;
        std::fs::write(scratch.path().join(excess.file), (excess.content)())?;
        let start = Instant::now();
        let messages = run(excess, scratch.path())?;
        let message = messages.lines().find(|line| line.contains(excess.message));
        are_all_named &= message.is_some();
        let (seconds, message) = (start.elapsed().as_secs_f64(), message.unwrap_or("NOT NAMED"));
        println!("| {} | {seconds:.2} | {message} |", excess.file);
    }
    Ok(if are_all_named { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Gives what `uncross` says on standard error.
fn run(excess: &Excess, folder: &Path) -> std::io::Result<String> {
    let script = format!("ulimit -v 2000000; exec \"$0\" {} {}", excess.command, excess.file);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_uncross")]).current_dir(folder);
    Ok(String::from_utf8_lossy(&shell.output()?.stderr).into_owned())
}
