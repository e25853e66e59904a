//! How much a search may spend.

use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};

use crate::pipeline::STACK_BYTES;
use uncross_base::budget::{Budget, Effort};
use uncross_base::error::{Error, Result};

/// A year, which keeps sums of times far from overflow.
const MAX_SECONDS: f64 = 31_536_000.0;

#[derive(Debug, Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct SearchOptions {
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
pub(crate) struct ThreadsOption {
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
        PossibleValue::new("thorough").help("Ten times the work or more of normal"),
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
