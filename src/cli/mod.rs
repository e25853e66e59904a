//! The command line: arguments, progress, messages and the exit status.

mod args;
mod commands;
mod compare;
mod console;
mod demo;
mod hints;
mod manual;
mod options;
mod progress;
mod session;
mod signals;
mod summary;
mod unused;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::OnceLock;

use clap::Parser;

use args::{Cli, Command};
use uncross_base::error::Error;

const FAILED: u8 = 1;
const BAD_USAGE: u8 = 2;

static ARGUMENTS: OnceLock<Vec<OsString>> = OnceLock::new();

/// Why a command did not succeed.
enum Failure {
    /// Each has been told of already.
    SomeCases,
    Stopped(Error),
    Usage(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Stopped(error)
    }
}

type Ending = Result<(), Failure>;

/// The whole of the `uncross` binary. Not part of the library's API.
pub fn run() -> ExitCode {
    run_with(std::env::args_os().collect()).into()
}

/// The same inside another program, once. The first argument is the command's name.
pub fn run_with(arguments: Vec<OsString>) -> u8 {
    let command = Cli::parse_from(ARGUMENTS.get_or_init(|| arguments)).command;
    signals::handle();
    let ending = match command {
        Command::Report(args) => commands::report(args),
        Command::Graph(args) => commands::graph(args),
        Command::Piper(args) => commands::piper(args),
        Command::Contest(args) => commands::contest(args),
        Command::Check(args) => commands::check(args),
        Command::Compare(args) => compare::run(args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
    };
    match ending {
        Ok(()) => 0,
        Err(Failure::SomeCases) => FAILED,
        Err(Failure::Stopped(error)) => {
            console::tell("error", error);
            FAILED
        }
        Err(Failure::Usage(advice)) => {
            console::tell("error", advice);
            BAD_USAGE
        }
    }
}

fn arguments() -> &'static [OsString] {
    ARGUMENTS.get().map_or(&[], Vec::as_slice)
}
