//! `uncross compare`, from its arguments to its last words.

use std::path::{Path, PathBuf};

use clap::Args;
use unicode_width::UnicodeWidthStr;

use super::args::JsonFlag;
use super::console::{self, harmless};
use super::options::{LookOptions, ReadingOptions, ThreadsOption};
use super::session::Session;
use super::{Ending, Failure};
use crate::compare::{self, Comparison, Matchup, Program, TableCell, TextTable, Times};
use crate::report::write_comparison;
use uncross_base::budget::Budget;
use uncross_base::error::{Error, Result};
use uncross_base::wording::{counted, quoted};
use uncross_formats::check::check_all;
use uncross_formats::input::{self, ReadOptions};

#[derive(Debug, Args)]
pub(super) struct CompareArgs {
    /// A program's name and its drawings: a results document, a report, or a folder of graph files
    /// with positions. Cases pair by id. Without NAME=, the file or folder gives the name
    #[arg(value_name = "NAME=PATH", required = true, value_parser = named_path)]
    programs: Vec<(String, PathBuf)>,
    /// The comparison's folder
    #[arg(short, long, value_name = "DIR", default_value = "comparison")]
    output: PathBuf,
    /// The programs' times: a table with the columns id, program, and total_ms or seconds
    #[arg(long, value_name = "FILE")]
    times: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadsOption,
    #[command(flatten)]
    reading: ReadingOptions,
    #[command(flatten)]
    look: LookOptions,
}

pub(super) fn run(args: CompareArgs) -> Ending {
    refuse_namesakes(&args.programs)?;
    let session = Session::begin(Budget::default(), &args.threads, JsonFlag { is_set: false })?;
    let (options, look) = (args.reading.options(), args.look.look()?);
    let times = args.times.as_deref().map(|file| read_times(file, &options)).transpose()?;
    let programs = args.programs.into_iter().map(|it| read_program(it, &args.output, &options));
    let mut comparison =
        compare::compare(programs.collect::<Result<_>>()?, &times.unwrap_or_default());
    if comparison.cases.is_empty() {
        return Err(Error::new("there are no drawings of networks to compare").into());
    }
    write_comparison(&mut comparison, &args.output, &look, &session.facts())?;

    comparison.warnings.iter().for_each(|warning| console::tell("warning", warning));
    comparison.cases.iter().for_each(|case| tell_troubles(case, &comparison.programs));
    console::print(harmless(&in_words(&comparison, &args.output)))?;
    if comparison.cases.iter().any(Matchup::has_failed) { Err(Failure::SomeCases) } else { Ok(()) }
}

fn named_path(text: &str) -> Result<(String, PathBuf)> {
    let path = Path::new(text);
    let (name, path) = match text.split_once('=').filter(|_| !path.exists()) {
        Some((name, path)) => (name, path),
        None if path.is_dir() => (path.file_name().and_then(|it| it.to_str()).unwrap_or(""), text),
        None => (path.file_stem().and_then(|it| it.to_str()).unwrap_or(""), text),
    };
    if name.trim().is_empty() || path.is_empty() {
        return Err(Error::new("expected a name and a path, as in neato=placed/neato"));
    }
    Ok((name.trim().to_owned(), path.into()))
}

fn refuse_namesakes(programs: &[(String, PathBuf)]) -> Ending {
    for (index, (name, _)) in programs.iter().enumerate() {
        if programs[..index].iter().any(|(earlier, _)| earlier == name) {
            let name = quoted(name);
            return Err(Failure::Usage(format!("two programs are called {name}; use NAME=PATH")));
        }
    }
    Ok(())
}

fn read_times(file: &Path, options: &ReadOptions) -> Result<Times> {
    Times::parse(&input::read_text(file, options)?, &file.display().to_string())
}

fn read_program(
    (name, path): (String, PathBuf),
    output: &Path,
    options: &ReadOptions,
) -> Result<Program> {
    if path != Path::new("-") && !path.exists() {
        return Err(Error::new("no such file or folder").in_file(path.display()));
    }
    let sources = input::discover(&[path], Some(output), options);
    Ok(Program { name, outcomes: check_all(&sources, None, options) })
}

fn tell_troubles(case: &Matchup, programs: &[String]) {
    for (program, attempt) in programs.iter().zip(&case.attempts) {
        let names = [&format!("{} by {program}", case.id), attempt.source.as_str()];
        console::tell_of_case("warning", names, &attempt.warnings);
        console::tell_of_case("error", names, &attempt.faults);
    }
    if let Some(error) = &case.error {
        console::tell("error", format!("{}: {error}", case.id));
    }
}

fn in_words(comparison: &Comparison, folder: &Path) -> String {
    let table = match comparison.totals.cases {
        0 => "No network has a valid drawing by every program, so there are no totals\n".to_owned(),
        _ => aligned(&comparison.totals_table()),
    };
    let cases = counted(comparison.cases.len(), "case");
    let tally = match comparison.cases.iter().filter(|case| case.has_failed()).count() {
        0 => cases,
        failed => format!("{cases}, {failed} with errors"),
    };
    format!("{table}Wrote {} ({tally})\n", folder.join("index.html").display())
}

fn aligned(table: &TextTable) -> String {
    let marked =
        |cell: &TableCell| format!("{}{}", cell.text, if cell.is_best { "*" } else { " " });
    let mut rows = vec![table.header.iter().map(|name| format!("{name} ")).collect::<Vec<_>>()];
    for (name, cells) in table.sections.iter().flatten() {
        rows.push([name.clone()].into_iter().chain(cells.iter().map(marked)).collect());
    }
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        let padded = row.iter().enumerate().map(|(column, text)| {
            let padding = " ".repeat(width(column) - text.width());
            if column == 0 { format!("{text}{padding}") } else { format!("  {padding}{text}") }
        });
        padded.collect::<String>().trim_end().to_owned() + "\n"
    };
    format!("{} (* is the best)\n{}", table.caption, rows.iter().map(line).collect::<String>())
}
