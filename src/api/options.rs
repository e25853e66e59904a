//! Every option, defined once for the command, Rust and Python.
//!
//! A field of a group is a flag through clap and a keyword through serde. The groups for input and
//! for pictures are defined in the crates that read them.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use crate::pipeline::{Arrangement, Proving};
use serde::Deserialize;
use uncross_base::budget::{Budget, Effort};
use uncross_base::error::Error;
use uncross_model::{Flow, Layout, Routing};

use crate::pipeline::STACK_BYTES;
use crate::{InputOptions, PictureOptions};

/// A year, which keeps sums of times far from overflow.
const MOST_SECONDS: f64 = 31_536_000.0;

/// Every option, in the groups of the command's help. The defaults are the command's.
///
/// With serde it is one flat map, whose keys are the keywords of the Python package.
///
/// ```
/// use uncross::{NetworkBuilder, Options, Solver, Theme};
///
/// let mut options = Options::default();
/// options.search.seed = 7;
/// options.pictures.theme = Theme::Print;
/// let network = NetworkBuilder::new().link("a", "b").attribute("a", "team", "Owls").build()?;
/// let picture = Solver::with(options.clone())?.draw(&network)?.picture();
/// assert!(picture.options(options.pictures.color_by("team")).svg()?.contains("Owls"));
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Options {
    /// How networks are laid out.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub layout: LayoutOptions,
    /// How much a search may spend.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub search: SearchOptions,
    /// How inputs are read.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub input: InputOptions,
    /// How pictures look.
    #[cfg_attr(feature = "cli", command(flatten))]
    #[serde(flatten)]
    pub pictures: PictureOptions,
}

/// How networks are laid out.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Layout"))]
pub struct LayoutOptions {
    /// How to draw a network
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t, ignore_case = true))]
    pub layout: Layout,
    /// The way that arrows run in the layered layout, by default the file's, or else down
    #[cfg_attr(feature = "cli", arg(long, value_enum, ignore_case = true))]
    pub flow: Option<Flow>,
    /// How links run in the layered layout, by default orthogonal for Mermaid and splines=ortho
    #[cfg_attr(feature = "cli", arg(long, value_enum, ignore_case = true))]
    pub routing: Option<Routing>,
    /// For the straight layout: from 0, for true distances, to 1, for the fewest crossings
    #[cfg_attr(feature = "cli", arg(long, value_name = "SHARE"))]
    pub balance: Option<f64>,
    /// Keep the nodes with one value of this attribute together, in a region of their own
    #[cfg_attr(feature = "cli", arg(long, value_name = "ATTRIBUTE"))]
    pub group_by: Option<String>,
    /// Keep the arrangement, colours and scales of this results document, or graph file with positions
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub like: Option<PathBuf>,
    /// Turn the drawing clockwise. Text stays upright
    #[cfg_attr(feature = "cli", arg(long, value_name = "DEGREES", allow_negative_numbers = true))]
    pub rotate: Option<f64>,
    /// Mirror the drawing from left to right, before it is turned
    #[cfg_attr(feature = "cli", arg(long))]
    pub flip: bool,
    /// Leave out the texts on links
    #[cfg_attr(feature = "cli", arg(long))]
    pub no_link_labels: bool,
}

/// How much a search may spend.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Search"))]
pub struct SearchOptions {
    /// How hard to search, in counted work. By default normal, and for a contest fast
    #[cfg_attr(feature = "cli", arg(long, value_parser = efforts()))]
    pub effort: Option<Effort>,
    /// Search each case for this many seconds, or until a proof. Two such runs may differ
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS", allow_negative_numbers = true))]
    pub time_limit: Option<f64>,
    /// Another seed gives another solution
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t))]
    pub seed: u64,
    /// How many threads to use, by default one per core. The result does not depend on it
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub threads: Option<usize>,
    /// Work on each network's lower bound, for about a second, or twenty at thorough. The default
    /// in reports and comparisons
    #[cfg_attr(feature = "cli", arg(long, overrides_with = "no_prove"))]
    pub prove: bool,
    /// Give only the quick lower bound
    #[cfg_attr(feature = "cli", arg(long, overrides_with = "prove"))]
    pub no_prove: bool,
}

#[cfg(feature = "cli")]
fn efforts() -> impl clap::builder::TypedValueParser<Value = Effort> {
    use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
    let names = [
        PossibleValue::new("fast").help("Stop when the puzzle's time penalty outweighs the gain"),
        PossibleValue::new("normal").help("Good results in a time that one is willing to watch"),
        PossibleValue::new("thorough").help("Ten times the work or more of normal"),
    ];
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value(name.into()))
}

impl Options {
    /// Finds the first option that is out of its range or at odds with another.
    pub fn validate(&self) -> Result<(), InvalidOption> {
        let LayoutOptions { balance, rotate, .. } = self.layout;
        let SearchOptions { time_limit, threads, .. } = self.search;
        let is_share = balance.is_none_or(|share| (0.0..=1.0).contains(&share));
        let is_time = time_limit.is_none_or(|seconds| seconds > 0.0 && seconds <= MOST_SECONDS);
        let is_size = self.input.min_weight.is_none_or(|least| least >= 0.0 && least.is_finite());
        let rules = [
            ("balance", is_share, "expected a number from 0 to 1, like 0.7"),
            ("rotate", rotate.is_none_or(f64::is_finite), "expected a number of degrees, like 90"),
            ("time_limit", is_time, "expected a number of seconds above 0 and within a year"),
            ("min_weight", is_size, "expected a number of 0 or more, like 0.5"),
            ("prove", !(self.search.prove && self.search.no_prove), "it contradicts no_prove"),
            ("threads", matches!(threads, None | Some(1..=1024)), "expected 1 to 1024"),
        ];
        let broken = rules.into_iter().chain(self.pictures.rules()).find(|rule| !rule.1);
        broken.map_or(Ok(()), |(name, _, rule)| Err(InvalidOption { name, rule }))
    }

    pub(super) fn arrangement(&self) -> Arrangement {
        let LayoutOptions { layout, flow, routing, balance, rotate, flip, no_link_labels, .. } =
            self.layout;
        let (rotation, page) = (rotate.unwrap_or(0.0), self.pictures.page());
        let options = uncross_layout::Options {
            layout,
            flow,
            routing,
            balance,
            like: None,
            proven: None,
            rotation,
            flip,
            page,
        };
        let naming = self.pictures.naming();
        let proving = if self.search.prove { Proving::All } else { Proving::Off };
        let (group_by, hide_link_labels) = (self.layout.group_by.clone(), no_link_labels);
        Arrangement { options, like: None, hide_link_labels, group_by, naming, proving }
    }
}

impl SearchOptions {
    /// A pool of `threads` threads, whose stacks are as large as the solvers need.
    pub fn thread_pool(&self) -> rayon::ThreadPoolBuilder {
        let threads = self.threads.unwrap_or(0);
        rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES)
    }

    pub(super) fn budget(&self) -> Budget {
        Budget {
            effort: self.effort.unwrap_or_default(),
            seed: self.seed,
            time_limit: self.time_limit.map(Duration::from_secs_f64),
            ..Budget::default()
        }
    }
}

/// What [`Options::validate`] refuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidOption {
    /// The name of its field, such as `time_limit`.
    pub name: &'static str,
    /// The rule that it breaks.
    pub rule: &'static str,
}

impl fmt::Display for InvalidOption {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.name, self.rule)
    }
}

impl std::error::Error for InvalidOption {}

impl From<InvalidOption> for Error {
    fn from(invalid: InvalidOption) -> Self {
        Self::new(invalid)
    }
}
