//! One file, contest folder or standard input, before it is read.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::ReadOptions;
use super::decode::decode;
use super::format::{Format, is_ours, is_results_document};
use super::paths::{lowercase_extension, lowercase_name, unreadable};
use uncross_base::error::{Error, Result};
use uncross_base::limits;

/// How much of a file is looked at to tell whether it is ours to read.
const HEAD_BYTES: usize = 64 * 1024;

#[derive(Clone, Debug)]
pub struct Source {
    /// `-` for standard input.
    pub path: PathBuf,
    /// The id of its case, or the start of the ids of its cases.
    pub id: String,
    pub(super) holds: Holds,
    /// The node table that was found with it.
    pub(super) nodes: Option<PathBuf>,
    /// Standard input and pipes, which can be read only once.
    piped: Option<Result<Arc<Vec<u8>>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    Networks,
    Phrases,
    Contest,
    Results,
    /// A folder that cannot be listed or has no case in it.
    Nothing(Error),
}

impl Source {
    /// A file, or `-`, that holds whatever `--as`, its name or its content says.
    pub fn file(path: &Path, options: &ReadOptions) -> Self {
        let mut source = Self::network(path, options);
        if source.holds == Holds::Networks && options.kind.is_none() && is_named_for_phrases(path) {
            source.holds = Holds::Phrases;
        }
        source
    }

    /// Like `file`, but a name such as `pipers.csv` does not make it a file of phrases.
    pub fn network(path: &Path, options: &ReadOptions) -> Self {
        Self::holding(path, Holds::Networks).identified(options)
    }

    /// Like `network`, for content that a program hands over.
    pub fn file_in_memory(name: &str, content: &[u8], options: &ReadOptions) -> Self {
        let id = Path::new(name).file_stem().unwrap_or(name.as_ref()).to_string_lossy().into();
        Self { id, ..Self::in_memory(name, content) }.identified(options)
    }

    fn identified(mut self, options: &ReadOptions) -> Self {
        self.holds = match options.kind.or_else(|| Format::of_extension(&self.path)) {
            Some(Format::Piper) => Holds::Phrases,
            Some(Format::Results) => Holds::Results,
            Some(Format::Json) | None if is_results_document(&self.head()) => Holds::Results,
            _ => Holds::Networks,
        };
        self
    }

    /// A file, or `-`, of phrases, whatever its name, unless it is a results document.
    pub fn phrases(path: &Path) -> Self {
        let mut source = Self::holding(path, Holds::Phrases);
        if is_results_document(&source.head()) {
            source.holds = Holds::Results;
        }
        source
    }

    /// Networks that a program hands over, as if in a file of this name.
    pub fn in_memory(name: &str, content: &[u8]) -> Self {
        let piped =
            Some(limits::FILE_BYTES.check(content.len()).map(|()| Arc::new(content.into())));
        Self { path: name.into(), id: name.into(), holds: Holds::Networks, nodes: None, piped }
    }

    pub(super) fn holding(path: &Path, holds: Holds) -> Self {
        let is_pipe = path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir());
        let (id, piped) = if path == "-" {
            ("stdin".to_owned(), Some(read_bounded(io::stdin().lock(), 0)))
        } else {
            (stem_or_folder_name(path), is_pipe.then(|| read_file(path)))
        };
        let piped = piped.map(|bytes| bytes.map(Arc::new));
        Self { path: path.to_owned(), id, holds, nodes: None, piped }
    }

    /// `None` for standard input, a pipe, or what a program hands over.
    pub fn file_on_disk(&self) -> Option<&Path> {
        self.piped.is_none().then_some(&self.path)
    }

    pub fn has_networks(&self) -> bool {
        self.holds == Holds::Networks
    }

    pub fn is_results(&self) -> bool {
        self.holds == Holds::Results
    }

    pub fn is_contest(&self) -> bool {
        self.holds == Holds::Contest
    }

    /// The files that reading it opens, unless it is a folder.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.path].into_iter().chain(&self.nodes)
    }

    /// Whether it is a results document or a graph file as we wrote it. Other programs drop these
    /// marks when they save.
    pub fn is_our_output(&self) -> bool {
        let head = self.head();
        self.is_results()
            || head.starts_with(super::dot::HEADING.trim_end())
            || head.contains("\"urn:uncross:")
    }

    /// What messages call it.
    pub fn name(&self) -> String {
        if self.path == *"-" { "standard input".into() } else { self.path.display().to_string() }
    }

    /// Its content, decoded and with `\n` line ends. Errors name the source.
    pub fn text(&self, options: &ReadOptions) -> Result<String> {
        let text = self.bytes().and_then(|bytes| self.decode(bytes, options));
        text.map_err(|error| error.in_file(self.name()))
    }

    pub(super) fn decode(&self, bytes: Vec<u8>, options: &ReadOptions) -> Result<String> {
        // The contest's files came from classic Macs.
        let advice = if self.is_contest() {
            "name its encoding, as with --encoding macintosh"
        } else {
            "name its encoding, as with --encoding windows-1252, or save it as UTF-8, which Excel \
             calls \"CSV UTF-8\""
        };
        decode(&bytes, options.encoding, advice)
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        match &self.piped {
            Some(piped) => piped.clone().map(|bytes| bytes.to_vec()),
            None => read_file(&self.path),
        }
    }

    /// The ASCII of its start, in whichever encoding. Empty if it cannot be read.
    pub(super) fn head(&self) -> String {
        let bytes = match &self.piped {
            Some(piped) => piped.as_ref().ok().and_then(|bytes| read_head(&bytes[..]).ok()),
            None => File::open(&self.path).ok().and_then(|file| read_head(file).ok()),
        };
        let ascii = bytes.into_iter().flatten().filter(|byte| matches!(byte, 1..=127));
        ascii.map(|byte| if byte == b'\r' { '\n' } else { char::from(byte) }).collect()
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>> {
    if path.is_dir() {
        return Err(Error::new("this is a folder, where a file is needed"));
    }
    let file = File::open(path).map_err(unreadable)?;
    let length = file.metadata().map_err(unreadable)?.len();
    read_bounded(file, length.try_into().unwrap_or(usize::MAX))
}

fn read_head(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(HEAD_BYTES as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
}

/// `length` is 0 if it is not known.
fn read_bounded(mut reader: impl Read, length: usize) -> Result<Vec<u8>> {
    let mut bytes = read_head(&mut reader)?;
    let is_ours = is_ours(&String::from_utf8_lossy(&bytes));
    let limit = if is_ours { limits::WRITTEN_BYTES } else { limits::FILE_BYTES };
    limit.check(length)?;
    if bytes.len() == HEAD_BYTES {
        let rest = length.saturating_sub(HEAD_BYTES);
        bytes.try_reserve_exact(rest).map_err(|error| unreadable(error.into()))?;
        let mut rest = reader.take((limit.most + 1 - HEAD_BYTES) as u64);
        rest.read_to_end(&mut bytes).map_err(unreadable)?;
    }
    limit.check(bytes.len()).map(|()| bytes)
}

fn stem_or_folder_name(path: &Path) -> String {
    // The folders `.` and `..` have their real names.
    let real = || Path::new(".").join(path).canonicalize().ok()?.file_name().map(PathBuf::from);
    let own = if path.is_dir() { path.file_name() } else { path.file_stem() };
    let name = own.map(PathBuf::from).or_else(|| path.is_dir().then(real)?);
    name.map_or_else(|| "case".to_owned(), |name| name.to_string_lossy().into_owned())
}

/// Only a folder that the path spells out counts, so the working directory's name cannot matter.
fn is_named_for_phrases(path: &Path) -> bool {
    let says_so =
        |path: &Path| ["piper", "phrases"].iter().any(|word| lowercase_name(path).contains(word));
    let is_text = ["", "txt", "text", "tsv", "csv", "in"].contains(&&*lowercase_extension(path));
    is_text && (says_so(path) || path.parent().is_some_and(says_so))
}
