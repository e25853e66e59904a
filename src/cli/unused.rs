//! Warns of options that were given, but that nothing in the run has a use for.

use std::sync::LazyLock;

use clap::CommandFactory;
use clap::parser::ValueSource;

use super::args::Cli;
use super::{arguments, console};
use crate::pipeline::Task;
use uncross_formats::input::Source;
use uncross_model::{Arrangement, Kind};

const FOR_TABLES: [&str; 3] = ["from", "to", "link-label"];
const FOR_SEARCH: [&str; 3] = ["effort", "seed", "time-limit"];
const FOR_NETWORK_PICTURES: [&str; 7] =
    ["color-by", "palette", "node-style", "size-by", "name-by", "highlight", "index"];
/// Options for pictures that also shape a layout.
const FOR_SIZES: [&str; 6] = ["clean", "font", "size", "size-by", "name-by", "highlight"];

pub(super) fn by_sources(sources: &[Source]) {
    if !sources.iter().any(Source::has_networks) {
        warn("no input is a table or a graph file", |_, name| FOR_TABLES.contains(&name));
        if !sources.iter().any(Source::is_results) {
            warn("contests and phrases have no node table", |_, name| name == "nodes");
        }
    }
    if !sources.iter().any(Source::is_contest) {
        warn("no input is a contest", |_, name| name == "answers");
    }
}

pub(super) fn by_tasks(tasks: &[Task], arrangement: &Arrangement) {
    if tasks.iter().all(|task| task.about.kind == Kind::Piper) {
        warn("there is no network", |heading, name| {
            heading == "Layout" || name == "nodes" || FOR_NETWORK_PICTURES.contains(&name)
        });
    }
    if tasks.iter().all(|task| task.about.kind == Kind::Graph) {
        warn("there is no phrase", |_, name| ["animate", "puzzle"].contains(&name));
    }
    if tasks.iter().all(|task| task.is_solved(arrangement)) {
        warn("stored results are not searched again", |_, name| FOR_SEARCH.contains(&name));
    }
}

pub(super) fn without_animation() {
    warn("it is for a file that -o names, ending in .svg", |_, name| name == "animate");
}

pub(super) fn without_pictures() {
    warn("no picture is written; name one with -o", |heading, name| {
        heading == "Pictures" && !FOR_SIZES.contains(&name)
    });
}

/// `is_unused` gets the heading in `--help` and the name of each option on the command line.
fn warn(reason: &str, is_unused: impl Fn(&str, &str) -> bool) {
    static GIVEN: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| given().unwrap_or_default());
    for [_, name] in GIVEN.iter().filter(|[heading, name]| is_unused(heading, name)) {
        console::tell("warning", format!("--{name} has no effect: {reason}"));
    }
}

fn given() -> Option<Vec<[String; 2]>> {
    let mut program = Cli::command();
    let matches = program.try_get_matches_from_mut(arguments()).ok()?;
    let (command, values) = matches.subcommand()?;
    let options = program.find_subcommand(command)?.get_arguments().filter_map(|option| {
        let names = [option.get_help_heading().unwrap_or_default(), option.get_long()?];
        let source = values.value_source(option.get_id().as_str());
        (source == Some(ValueSource::CommandLine)).then(|| names.map(str::to_owned))
    });
    Some(options.collect())
}
