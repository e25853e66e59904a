//! Reading networks and stored drawings, from Rust.

use std::path::{Path, PathBuf};

use uncross_base::error::{Error, Result, guarded};
use uncross_formats::check;
use uncross_formats::input::{self, Format, Source};
use uncross_model::{Case, Puzzle};

use super::{Drawing, Network, Warning, WarningKind};
use crate::InputOptions;

/// Reads networks in any format that `uncross graph` takes, with its options for input.
///
/// ```
/// let (network, warnings) = uncross::Reader::new().parse("flow", b"flowchart LR\n a -->|yes| b")?;
/// assert!(warnings.is_empty());
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Reader {
    pub(super) options: InputOptions,
}

impl Reader {
    /// Tells formats, columns and encodings by the names and contents of the files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads as these options say.
    pub fn with(options: InputOptions) -> Self {
        Self { options }
    }

    /// Names the format, as `--as` does. Fails for an unknown one.
    pub fn kind(mut self, name: &str) -> Result<Self> {
        self.options.kind = Some(Format::named(name)?);
        Ok(self)
    }

    /// Names the encoding, as `--encoding` does. Fails for an unknown one.
    pub fn encoding(mut self, name: &str) -> Result<Self> {
        self.options.encoding = Some(input::encoding_named(name)?);
        Ok(self)
    }

    uncross_base::setters! {
        from(column: &str) => options.from = Some(column.into());
        to(column: &str) => options.to = Some(column.into());
        link_label(column: &str) => options.link_label = Some(column.into());
        weight(column: &str) => options.weight = Some(column.into());
        min_weight(least: f64) => options.min_weight = Some(least);
        directed() => options.directed = Some(true);
        nodes(table: impl Into<PathBuf>) => options.nodes = Some(table.into());
    }

    /// Reads a file that holds one network. Also gives the warnings, which say what was merged,
    /// guessed or left out.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<(Network, Vec<Warning>)> {
        self.network(&Source::network(path.as_ref(), &self.options))
    }

    /// The same from memory. Messages call the content `name`, whose extension tells its format.
    pub fn parse(&self, name: &str, content: &[u8]) -> Result<(Network, Vec<Warning>)> {
        self.network(&Source::in_memory(name, content))
    }

    /// The same from the cells of a table, such as a data frame. The first row has the titles.
    pub fn table(&self, name: &str, rows: Vec<Vec<String>>) -> Result<(Network, Vec<Warning>)> {
        only_network(guarded(|| input::read_cells(name, rows, &self.options))?, name)
    }

    /// Reads and recounts the one drawing in a results document, or in a graph file with positions.
    pub fn read_drawing(&self, path: impl AsRef<Path>) -> Result<Drawing> {
        check::only_drawing(path.as_ref(), &self.options).map(|drawn| Drawing {
            drawn,
            warnings: Vec::new(),
            page: None,
        })
    }

    fn network(&self, source: &Source) -> Result<(Network, Vec<Warning>)> {
        let cases =
            guarded(|| crate::pipeline::with_images(input::read(source, &self.options), source))?;
        only_network(cases, &source.name())
    }
}

fn only_network(cases: Vec<Case>, source: &str) -> Result<(Network, Vec<Warning>)> {
    match <[Case; 1]>::try_from(cases) {
        Ok([Case { about, puzzle: Ok(Puzzle::Network(network, positions)) }]) => {
            Ok((Network(network.placed(positions)), WarningKind::Input.of(about.warnings)))
        }
        Ok([Case { puzzle: Err(error), .. }]) => Err(error),
        _ => Err(Error::new("expected exactly one network").in_file(source)),
    }
}

impl Network {
    /// Short for [`Reader::read`] with no options.
    pub fn read(path: impl AsRef<Path>) -> Result<(Self, Vec<Warning>)> {
        Reader::new().read(path)
    }
}
