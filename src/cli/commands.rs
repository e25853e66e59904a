//! Each command, from its arguments to its last words.

use std::path::{Path, PathBuf};

use super::args::{CheckArgs, ContestArgs, GraphArgs, PiperArgs, ReportArgs};
use super::session::Session;
use super::{Ending, Failure, demo, summary, unused};
use crate::pipeline::{Destination, Task, gather};
use uncross_base::budget::{Budget, Effort};
use uncross_base::error::{Error, Result};
use uncross_formats::input::{self, ReadOptions, Source};
use uncross_formats::results::Record;
use uncross_model::{About, Case, Kind, Outcome, Phrase, Puzzle, without_escapes};
use uncross_picture::text::Fonts;

const DEFAULT_INPUT: &str = "data";

pub(super) fn report(args: ReportArgs) -> Ending {
    let mut session =
        Session::begin(args.search.budget(Effort::Normal), &args.search.threads, args.json)?;
    session.arrangement = args.layout.arrangement()?;
    let baseline = args.baseline.as_deref().map(uncross_formats::check::baseline).transpose()?;
    let tasks = if args.demo {
        demo::tasks()?
    } else {
        let options = args.reading.options();
        let inputs = report_inputs(args.inputs)?;
        tasks_of(&input::discover(&inputs, Some(&args.output), &options), &options)
    };
    let look = args.look.look()?;
    let document = session.write_report(tasks, &args.output, &look, baseline.as_ref())?;
    session.end(document, |cases| vec![summary::report(cases, &args.output)])
}

pub(super) fn graph(args: GraphArgs) -> Ending {
    if args.file.is_dir() {
        let folder = args.file.display();
        return Err(Failure::Usage(format!("{folder} is a folder; try `uncross report {folder}`")));
    }
    spare_input(&args.file, &args.output)?;
    let mut session =
        Session::begin(args.search.budget(Effort::Normal), &args.search.threads, args.json)?;
    session.arrangement = args.layout.arrangement()?;
    let (options, look) = (args.reading.options(), args.look.look()?);
    let tasks = tasks_of(&[Source::network(&args.file, &options)], &options);
    let document = session.write_files(tasks, &args.output, &look)?;
    session.end(document, |cases| summary::graphs(cases, args.output.is_empty()))
}

pub(super) fn piper(args: PiperArgs) -> Ending {
    let mut session =
        Session::begin(args.search.budget(Effort::Normal), &args.search.threads, args.json)?;
    let look = args.look.look()?;
    let text = args.phrase.join(" ");
    let tasks = match args.file.as_deref().or((text == "-").then_some(Path::new("-"))) {
        Some(file) => gather(&[Source::phrases(file)], &args.encoding.options()),
        None => vec![typed_phrase(&text).into()],
    };
    let document = session.write_files(tasks, &args.output, &look)?;
    session.end(document, |cases| summary::grids(cases, args.steps))
}

pub(super) fn contest(args: ContestArgs) -> Ending {
    let budget = args.search.budget(Effort::Fast);
    // At `fast` only the score counts, and it charges for time.
    let fonts = (budget.effort != Effort::Fast).then(Fonts::default);
    let mut session = Session::begin(budget, &args.search.threads, args.json)?;
    let cases = input::read_contest(&args.folder, &args.encoding.options())?;
    let tasks = cases.into_iter().map(Task::from).collect();
    let folder = args.output.unwrap_or(args.folder);
    let cases =
        session.drive(tasks, fonts.as_ref(), |pipeline, tasks| pipeline.contest(tasks, &folder));
    let document = session.document(cases?);
    session.end(document, |cases| summary::contest(cases, &folder))
}

pub(super) fn check(args: CheckArgs) -> Ending {
    let mut session = Session::begin(Budget::default(), &args.threads, args.json)?;
    let (options, look) = (args.reading.options(), args.look.look()?);
    require_any(&args.inputs)?;
    let sources = input::discover(&args.inputs, args.output.as_deref(), &options);
    unused::by_sources(&sources);
    let outcomes = uncross_formats::check::check_all(&sources, args.answers.as_deref(), &options);
    let verdict = |outcome: &Outcome| summary::verdict(outcome, &look.fonts);
    let mut lines: Vec<String> =
        outcomes.iter().filter(|_| !args.json.is_set).flat_map(verdict).collect();
    let document = match &args.output {
        Some(folder) => {
            let tasks = outcomes.into_iter().map(Task::from).collect();
            let document = session.write_report(tasks, folder, &look, None)?;
            lines.extend(summary::total(&document.cases));
            lines.push(summary::report(&document.cases, folder));
            document
        }
        None => {
            unused::without_pictures();
            let document = session.document(outcomes.iter().map(Record::new).collect());
            lines.extend(summary::total(&document.cases));
            document
        }
    };
    session.end(document, |_| lines)
}

fn tasks_of(sources: &[Source], options: &ReadOptions) -> Vec<Task> {
    unused::by_sources(sources);
    gather(sources, options)
}

fn report_inputs(named: Vec<PathBuf>) -> std::result::Result<Vec<PathBuf>, Failure> {
    if !named.is_empty() {
        require_any(&named)?;
        return Ok(named);
    }
    if Path::new(DEFAULT_INPUT).exists() {
        return Ok(vec![DEFAULT_INPUT.into()]);
    }
    Err(Failure::Usage(format!(
        "no input is named, and there is no `{DEFAULT_INPUT}` folder here\n  \
         To draw your own files or folders: uncross report INPUT...\n  \
         To see the bundled cases:          uncross report --demo"
    )))
}

/// A slip of the keyboard should not replace a report with an empty one.
fn require_any(inputs: &[PathBuf]) -> Result<()> {
    if inputs.iter().any(|path| path == Path::new("-") || path.exists()) {
        return Ok(());
    }
    Err(Error::new("no such file or folder").in_file(inputs[0].display()))
}

/// Our exports leave out what we do not read, so writing one over its input would lose data.
fn spare_input(input: &Path, destinations: &[Destination]) -> Ending {
    let Ok(real) = input.canonicalize() else { return Ok(()) };
    if destinations.iter().any(|file| file.path.canonicalize().is_ok_and(|path| path == real)) {
        let advice = format!("{} is the input; give -o another name", input.display());
        return Err(Failure::Usage(advice));
    }
    Ok(())
}

/// The case of a phrase on the command line.
fn typed_phrase(text: &str) -> Case {
    let mut about =
        About::new(&opening_words(&without_escapes(text)), Kind::Piper, "command line".to_owned());
    if Path::new(text).is_file() {
        about.warnings.push("this is taken as a phrase; to read the file, use --file".to_owned());
    }
    Case { about, puzzle: Phrase::new(text).map(Puzzle::Phrase) }
}

/// Short enough to head a picture.
fn opening_words(text: &str) -> String {
    const MOST_CHARACTERS: usize = 32;
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match words.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &words[..words[..end].rfind(' ').unwrap_or(end)]),
        None if words.is_empty() => "phrase".to_owned(),
        None => words,
    }
}
