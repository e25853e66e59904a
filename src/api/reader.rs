//! Reading networks and stored drawings, from Rust.

use std::path::{Path, PathBuf};

use uncross_base::error::{Error, Result, guarded};
use uncross_formats::check;
use uncross_formats::input::{self, Format, ReadOptions, Source};
use uncross_model::{Case, Puzzle};

use super::{Drawing, Network};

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
    pub(super) options: ReadOptions,
}

impl Reader {
    /// Tells formats, columns and encodings by the names and contents of the files.
    pub fn new() -> Self {
        Self::default()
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

    /// The name or number of the column where a table's links start.
    pub fn from(mut self, column: &str) -> Self {
        self.options.from = Some(column.to_owned());
        self
    }

    /// The name or number of the column where they end.
    pub fn to(mut self, column: &str) -> Self {
        self.options.to = Some(column.to_owned());
        self
    }

    /// The column or attribute with the texts on the links.
    pub fn link_label(mut self, column: &str) -> Self {
        self.options.link_label = Some(column.to_owned());
        self
    }

    /// A table of the nodes, with their labels and attributes.
    pub fn nodes(mut self, table: impl Into<PathBuf>) -> Self {
        self.options.nodes = Some(table.into());
        self
    }

    /// Reads a file that holds one network. Also gives the warnings, which say what was merged,
    /// guessed or left out.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<(Network, Vec<String>)> {
        self.network(&Source::network(path.as_ref(), &self.options))
    }

    /// The same from memory. Messages call the content `name`, whose extension tells its format.
    pub fn parse(&self, name: &str, content: &[u8]) -> Result<(Network, Vec<String>)> {
        self.network(&Source::in_memory(name, content))
    }

    /// Reads and recounts the one drawing in a results document, or in a graph file with positions.
    pub fn read_drawing(&self, path: impl AsRef<Path>) -> Result<Drawing> {
        check::only_drawing(path.as_ref(), &self.options).map(Drawing)
    }

    fn network(&self, source: &Source) -> Result<(Network, Vec<String>)> {
        match <[Case; 1]>::try_from(guarded(|| input::read(source, &self.options))?) {
            Ok([Case { about, puzzle: Ok(Puzzle::Network(network, _)) }]) => {
                Ok((Network(network), about.warnings))
            }
            Ok([Case { puzzle: Err(error), .. }]) => Err(error),
            _ => Err(Error::new("expected exactly one network").in_file(source.name())),
        }
    }
}

impl Network {
    /// Short for [`Reader::read`] with no options.
    pub fn read(path: impl AsRef<Path>) -> Result<(Self, Vec<String>)> {
        Reader::new().read(path)
    }
}
