//! `uncross dot`, with Graphviz's messages and exit statuses.

mod flags;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::{FAILED, console, signals};
use crate::{Error, GraphvizOutput, write_file};
use flags::{Call, Request};

/// The names under which the program takes Graphviz's command line.
const PROGRAMS: [&str; 6] = ["dot", "neato", "fdp", "sfdp", "twopi", "circo"];
/// The release whose habits we follow. Callers choose their flags by it.
const GRAPHVIZ_VERSION: &str = "2.43.0";
/// Graphviz's status for an input that it cannot open.
const NO_INPUT: u8 = 2;

pub(super) const FLAGS: &str = "\
Options, as in Graphviz:
  -Tformat        svg, png, pdf, cmapx, plain, plain-ext, json, json0, xdot, or by default dot
  -ofile          The file for a format, by default standard output. Both may be repeated
  -O              Name each file after its input and its format: a.gv.png
  -Kengine        dot is layered; neato, fdp, sfdp, twopi and circo are straight
  -Gname=value    An attribute of the graph. -N is for the nodes, and -E for the edges
  -n, -n2         With neato: keep the nodes' places, or the edges' routes too
  -sscale         How many units of a pinned place make an inch
  -y              Give coordinates with y downwards
  -q              No warnings
  -v              Also say what is drawn otherwise than by Graphviz
  -V              Print the version

Examples:
  uncross dot -Tsvg calls.gv > calls.svg
  uncross dot -Tpng -o calls.png -Tcmapx -o calls.map calls.gv
  ln -s \"$(command -v uncross)\" ~/.local/bin/dot   # for every tool that calls dot";

/// The program that a command line calls, and its arguments, if that is one of Graphviz's.
pub(super) fn called(arguments: &[OsString]) -> Option<(&'static str, &[OsString])> {
    let (program, rest) = arguments.split_first()?;
    let name = Path::new(program).file_stem().unwrap_or_default();
    match PROGRAMS.into_iter().find(|known| name.eq_ignore_ascii_case(known)) {
        Some(program) => Some((program, rest)),
        None => {
            rest.split_first().filter(|(word, _)| *word == "dot").map(|(_, rest)| ("dot", rest))
        }
    }
}

pub(super) fn run(program: &str, arguments: &[OsString]) -> u8 {
    let status = flags::parse(program, arguments).and_then(|request| match request {
        Request::Version => {
            let own = env!("CARGO_PKG_VERSION");
            console::note(format!(
                "{program} - graphviz version {GRAPHVIZ_VERSION} (uncross {own})"
            ));
            Ok(0)
        }
        Request::Help => {
            console::print(format!("Usage: {program} [OPTIONS] [FILE]...\n\n{FLAGS}\n")).map(|()| 0)
        }
        Request::Draw(call) => draw(program, &call),
    });
    status.unwrap_or_else(|error| {
        console::tell("Error", error);
        FAILED
    })
}

/// An input that fails spares the others.
fn draw(program: &str, call: &Call) -> Result<u8, Error> {
    refuse_overwriting(call)?;
    signals::handle();
    let formats = Vec::from_iter(call.jobs.iter().map(|job| job.format));
    // A file that `-o` names gets all the graphs, and stays as it was if there are none.
    let (mut status, mut gathered) = (0, Vec::<(&PathBuf, Vec<u8>)>::new());
    for input in &call.inputs {
        if input != "-" && !input.exists() {
            console::tell("Error", format!("{program}: can't open {}", input.display()));
            status = NO_INPUT;
            continue;
        }
        let graphs = call.graphviz.draw(input, &formats).unwrap_or_else(|error| {
            console::tell("Error", error);
            status = status.max(FAILED);
            Vec::new()
        });
        for (turn, graph) in graphs.into_iter().enumerate() {
            tell(call, input, &graph);
            for (job, bytes) in call.jobs.iter().zip(graph.files) {
                match &job.output {
                    _ if call.names_outputs => write_file(&job.named_output(input, turn), bytes)?,
                    None => console::print(bytes)?,
                    Some(path) => match gathered.iter_mut().find(|(known, _)| *known == path) {
                        Some((_, earlier)) => earlier.extend(bytes),
                        None => gathered.push((path, bytes)),
                    },
                }
            }
        }
    }
    gathered.into_iter().try_for_each(|(path, bytes)| write_file(path, bytes))?;
    Ok(status)
}

fn refuse_overwriting(call: &Call) -> Result<(), Error> {
    let outputs = call.jobs.iter().filter(|_| !call.names_outputs).flat_map(|job| &job.output);
    for output in outputs.filter(|path| path.is_file()) {
        let real = output.canonicalize().map_err(Error::new)?;
        if call.inputs.iter().any(|input| input.canonicalize().is_ok_and(|it| it == real)) {
            return Err(Error::new(format!(
                "{} is the input; give -o another name",
                output.display()
            )));
        }
    }
    Ok(())
}

/// Some callers take any message for a failure, so only `-v` brings those about looks.
fn tell(call: &Call, input: &Path, graph: &GraphvizOutput) {
    let remarks = graph.remarks.iter().filter(|_| call.is_verbose);
    if !call.is_quiet {
        for warning in graph.warnings.iter().chain(remarks) {
            console::tell("Warning", warning);
        }
    }
    if call.is_verbose {
        console::note(format!("{}: crossings: {}", input.display(), graph.crossings));
    }
}
