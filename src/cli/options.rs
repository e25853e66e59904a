//! The groups of options that several commands share, and the settings that they become.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use encoding_rs::Encoding;

use crate::budget::{Budget, Effort};
use crate::error::{Error, Result};
use crate::input::{Format, ReadOptions, encoding_named};
use crate::pipeline::STACK_BYTES;
use crate::render::{self, Look};
use crate::scene::{Style, Theme};
use crate::text::Fonts;

/// A year, which keeps sums of times far from overflow.
const MAX_SECONDS: f64 = 31_536_000.0;

#[derive(Debug, Args)]
#[command(next_help_heading = "Search")]
pub(super) struct SearchOptions {
    /// How hard to search, in counted work [default: normal; for `contest`, fast]
    #[arg(long, value_parser = efforts())]
    effort: Option<Effort>,
    /// Search each case for this long, or until a proof. Two such runs may differ
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// Another seed gives another solution
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    pub threads: ThreadsOption,
}

impl SearchOptions {
    pub fn budget(&self, usual_effort: Effort) -> Budget {
        let effort = self.effort.unwrap_or(usual_effort);
        Budget { effort, seed: self.seed, time_limit: self.time_limit, ..Budget::default() }
    }
}

#[derive(Debug, Args)]
pub(super) struct ThreadsOption {
    /// How many threads to use. The result does not depend on it [default: one per core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadsOption {
    pub fn start_pool(&self) -> Result<()> {
        let threads = self.threads.map_or(0, usize::from);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES);
        pool.build_global().map_err(|error| {
            Error::new(format!("cannot start the threads ({error}); ask for fewer with --threads"))
        })
    }
}

fn efforts() -> impl TypedValueParser<Value = Effort> {
    let names = [
        PossibleValue::new("fast").help("Stop when the puzzle's time penalty outweighs the gain"),
        PossibleValue::new("normal").help("Good results in a time that one is willing to watch"),
        PossibleValue::new("thorough").help("About ten times the work of normal"),
    ];
    PossibleValuesParser::new(names).map(|name| match name.as_str() {
        "fast" => Effort::Fast,
        "normal" => Effort::Normal,
        _ => Effort::Thorough,
    })
}

fn seconds(text: &str) -> Result<Duration> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err(Error::new("expected a number of seconds above 0 and within a year, like 2.5")),
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub(super) struct ReadingOptions {
    /// What the input is, where its name and content do not say
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    kind: Option<Format>,
    /// The name or number of the column where a table's links start
    #[arg(long, value_name = "COLUMN")]
    from: Option<String>,
    /// The name or number of the column where they end
    #[arg(long, value_name = "COLUMN")]
    to: Option<String>,
    /// A table of the nodes, with their labels and attributes
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingOption,
}

impl ReadingOptions {
    pub fn options(&self) -> ReadOptions {
        let (from, to, nodes) = (self.from.clone(), self.to.clone(), self.nodes.clone());
        ReadOptions { kind: self.kind, from, to, nodes, ..self.encoding.options() }
    }
}

#[derive(Debug, Args)]
pub(super) struct EncodingOption {
    /// The input's encoding, such as utf-8, utf-16, windows-1252 or mac-roman [default: a guess]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

impl EncodingOption {
    pub fn options(&self) -> ReadOptions {
        ReadOptions { encoding: self.encoding, ..ReadOptions::default() }
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct LookOptions {
    /// The colours
    #[arg(long, value_enum, default_value_t)]
    theme: Theme,
    /// Leave out the hotspots, atlas and caption
    #[arg(long)]
    clean: bool,
    /// The heading, in place of the case's id
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Colour the nodes by this attribute
    #[arg(long, value_name = "ATTRIBUTE", alias = "colour-by")]
    color_by: Option<String>,
    /// The width in pixels [default: as wide as its names need]
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u32).range(1..))]
    width: Option<u32>,
    /// Pixels per inch [default: 192]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    dpi: Option<u32>,
    /// Leave out the background
    #[arg(long)]
    transparent: bool,
    /// A .ttf, .otf or .ttc font for characters that the built-in one lacks. May be repeated
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// Draw text as shapes, which look the same everywhere but cannot be searched
    #[arg(long)]
    outline_text: bool,
}

impl LookOptions {
    /// Reads the fonts.
    pub fn look(self) -> Result<Look> {
        let Self { theme, clean, title, color_by, width, dpi, transparent, font, outline_text } =
            self;
        Ok(Look {
            style: Style { theme, clean, title, color_by, transparent },
            fonts: Fonts::new(font.iter().map(|path| read_font(path)).collect::<Result<_>>()?)?,
            options: render::Options { width, dpi, outline_text },
        })
    }
}

fn read_font(path: &Path) -> Result<(String, Vec<u8>)> {
    let name = path.display().to_string();
    if !path.is_file() {
        return Err(Error::new("no such font file").in_file(name));
    }
    let bytes = std::fs::read(path).map_err(|error| Error::new(error).in_file(&name))?;
    Ok((name, bytes))
}
