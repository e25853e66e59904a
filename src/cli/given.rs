//! The options as the user typed them: those that the command refuses, and those without effect.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches};

use super::{Ending, Failure, console};
use crate::{Contents, Destination, Error, InputFormat, Options, Solver};

const FOR_TABLES: [&str; 6] = ["from", "to", "link-label", "weight", "min-weight", "directed"];
const FOR_SEARCH: [&str; 3] = ["effort", "seed", "time-limit"];
#[rustfmt::skip]
const FOR_NETWORK_PICTURES: [&str; 12] = [
    "color-by", "color-links-by", "palette", "key", "panels", "node-style", "size-by", "name-by",
    "names", "name", "highlight", "index",
];
/// Options for pictures that also shape a layout.
const FOR_SIZES: [&str; 6] = ["clean", "font", "size", "size-by", "name-by", "highlight"];

pub(super) struct Given {
    command: String,
    options: Vec<Arg>,
    /// The whole command line, quoted for a shell.
    line: String,
}

impl Given {
    pub fn new(arguments: &[OsString], program: &clap::Command, matches: &ArgMatches) -> Self {
        let (command, values) = matches.subcommand().expect("clap requires a subcommand");
        let known = program.find_subcommand(command).into_iter().flat_map(|it| it.get_arguments());
        let is_given = |option: &&Arg| {
            values.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine)
        };
        let words = arguments.iter().skip(1).map(|word| shell_quoted(&word.to_string_lossy()));
        Self {
            command: command.to_owned(),
            options: known.filter(is_given).cloned().collect(),
            line: words.fold("uncross".to_owned(), |line, word| line + " " + &word),
        }
    }

    pub fn is_quiet(&self) -> bool {
        self.options.iter().any(|option| option.get_id() == "quiet")
    }

    /// Checks the options, and starts the threads.
    pub fn solver(&self, options: Options) -> Ending<Solver> {
        // With `--as piper`, a script can give `piper` the same options as `report`.
        let is_harmless = self.command == "piper" && options.input.kind == Some(InputFormat::Piper);
        let hidden = self.options.iter().filter(|option| option.is_hide_set());
        if let Some(name) = hidden.flat_map(Arg::get_long).find(|&it| it != "as" || !is_harmless) {
            return Err(Failure::Usage(format!("`uncross {}` has no --{name}", self.command)));
        }
        let mut names = self.options.iter().flat_map(Arg::get_long);
        if self.command == "check"
            && !options.search.prove
            && let Some(name) = names.find(|name| FOR_SEARCH.contains(name))
        {
            return Err(Failure::Usage(format!(
                "`uncross check` takes --{name} only with --prove"
            )));
        }
        options.validate().map_err(|invalid| {
            Failure::Usage(format!("--{}: {}", invalid.name.replace('_', "-"), invalid.rule))
        })?;
        options.search.thread_pool().build_global().map_err(|error| {
            Error::new(format!("cannot start the threads ({error}); ask for fewer with --threads"))
        })?;
        Ok(Solver::with(options)?.command_line(self.line.clone()))
    }

    /// Warns of the options that no case has a use for.
    pub fn check_cases(&self, contents: Contents) {
        if !contents.has_graph_files {
            self.warn("no input is a table or a graph file", |_, name| FOR_TABLES.contains(&name));
            if !contents.has_results {
                self.warn("contests and phrases have no node table", |_, name| name == "nodes");
            }
        }
        if !contents.has_contests {
            self.warn("no input is a contest", |_, name| name == "answers");
        }
        if !contents.has_networks {
            self.warn("there is no network", |heading, name| {
                heading == "Layout"
                    || ["nodes", "prove"].contains(&name)
                    || FOR_NETWORK_PICTURES.contains(&name)
            });
        }
        if !contents.has_phrases {
            self.warn("there is no phrase", |_, name| ["animate", "puzzle"].contains(&name));
        }
        if contents.is_solved {
            self.warn("stored results are not searched again", |_, it| FOR_SEARCH.contains(&it));
        }
    }

    /// Warns of the options that no output has a use for. `files` is `None` for a report.
    pub fn check_outputs(&self, files: Option<&[Destination]>) {
        if files.is_some_and(|files| !files.iter().any(Destination::is_image)) {
            self.warn("no picture is written; name one with -o", |heading, name| {
                heading == "Pictures" && !FOR_SIZES.contains(&name)
            });
        } else if !files.is_some_and(|files| files.iter().any(|it| it.format() == "svg")) {
            self.warn("it is for a file that -o names, ending in .svg", |_, it| it == "animate");
        }
    }

    /// `is_unused` gets the heading in `--help` and the name of each option.
    fn warn(&self, reason: &str, is_unused: impl Fn(&str, &str) -> bool) {
        if self.is_quiet() {
            return;
        }
        for option in &self.options {
            let Some(name) = option.get_long() else { continue };
            if is_unused(option.get_help_heading().unwrap_or_default(), name) {
                console::tell("warning", format!("--{name} has no effect: {reason}"));
            }
        }
    }
}

fn shell_quoted(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:,+@".contains(c);
    let is_bare = !word.is_empty() && word.chars().all(is_plain);
    if is_bare { word.to_owned() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
