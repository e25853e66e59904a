//! Tells what an input is, from its name and its first lines.

use std::path::Path;

use serde::Deserialize;
use serde::de::{IntoDeserializer, value};

use super::matrix_market;
use super::paths::lowercase_extension;
use uncross_base::error::{Error, Result};

/// What `--as` can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// One phrase per line
    #[cfg_attr(feature = "cli", value(alias = "phrases"))]
    Piper,
    /// An edge list or an adjacency matrix, whichever it looks like
    #[cfg_attr(feature = "cli", value(aliases = ["csv", "tsv", "txt"]))]
    Table,
    /// One link per row
    #[cfg_attr(feature = "cli", value(alias = "edgelist"))]
    Edges,
    /// An adjacency matrix
    Matrix,
    /// A node and all its neighbours in each row
    Adjlist,
    /// An Excel workbook
    Xlsx,
    /// Graphviz DOT
    #[cfg_attr(feature = "cli", value(alias = "gv"))]
    Dot,
    /// GraphML
    Graphml,
    /// Gephi's GEXF
    Gexf,
    /// Graph Modelling Language
    Gml,
    /// Pajek
    #[cfg_attr(feature = "cli", value(alias = "net"))]
    Pajek,
    /// Node-link JSON
    Json,
    /// graph6, sparse6 or digraph6
    #[cfg_attr(feature = "cli", value(aliases = ["g6", "sparse6", "s6"]))]
    Graph6,
    /// A Mermaid flowchart, or a state, class or ER diagram
    #[cfg_attr(feature = "cli", value(alias = "mmd"))]
    Mermaid,
    /// Matrix Market
    #[cfg_attr(feature = "cli", value(alias = "matrix-market"))]
    Mtx,
    /// Cytoscape's Simple Interaction Format
    Sif,
    /// A tree in Newick's brackets
    #[cfg_attr(feature = "cli", value(alias = "nwk"))]
    Newick,
    /// A results document
    Results,
}

impl Format {
    /// By its own name or its extension.
    pub fn named(name: &str) -> Result<Self> {
        let name = name.to_ascii_lowercase();
        Self::deserialize(name.as_str().into_deserializer()).or_else(|error: value::Error| {
            Self::of_extension(Path::new(&format!("file.{name}"))).ok_or_else(|| Error::new(error))
        })
    }

    pub(super) fn of_extension(path: &Path) -> Option<Self> {
        Some(match lowercase_extension(path).as_str() {
            "piper" => Self::Piper,
            "sif" => Self::Sif,
            "nwk" | "newick" | "nhx" | "treefile" => Self::Newick,
            // An `mtx` file without Matrix Market's banner is a plain list.
            "csv" | "tsv" | "tab" | "txt" | "mtx" => Self::Table,
            "edges" | "edgelist" | "el" | "ncol" => Self::Edges,
            "adjlist" => Self::Adjlist,
            "xlsx" | "xlsm" => Self::Xlsx,
            "dot" | "gv" => Self::Dot,
            "graphml" => Self::Graphml,
            "gexf" => Self::Gexf,
            "gml" => Self::Gml,
            "net" | "paj" | "pajek" => Self::Pajek,
            "json" | "cyjs" => Self::Json,
            "g6" | "s6" | "d6" | "graph6" | "sparse6" => Self::Graph6,
            "mmd" | "mermaid" => Self::Mermaid,
            _ => return None,
        })
    }

    /// The format whose opening the text unmistakably has.
    pub(super) fn of_content(text: &str) -> Option<Self> {
        if matrix_market::has_banner(text) {
            return Some(Self::Mtx);
        }
        let start = after_comments(text);
        let head = &start[..start.floor_char_boundary(4096)];
        let line = head.lines().next()?.trim_end().to_ascii_lowercase();
        let word_end = line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len());
        let (word, after_word) = (&line[..word_end], head[word_end..].trim_start());
        let opens_body = after_word.starts_with('{')
            || (line.contains('{') && line[word_end..].starts_with([' ', '"']))
            || head[line.len()..].trim_start().starts_with('{');
        let heading = line[word_end..].trim_start().split([' ', ';']).next().unwrap_or_default();
        let has_heading = ["tb", "td", "bt", "lr", "rl"].contains(&heading);
        // `graph LR { ... }` is DOT.
        let is_name = after_word.get(2..).is_some_and(|rest| rest.trim_start().starts_with('{'));
        Some(match word {
            "flowchart" if has_heading || heading.is_empty() => Self::Mermaid,
            "graph" if has_heading && !is_name => Self::Mermaid,
            "graph" if opens_list(after_word) => Self::Gml,
            "graph" | "digraph" | "strict" if opens_body => Self::Dot,
            "creator" | "version" if head.split("graph").skip(1).any(opens_list) => Self::Gml,
            "" => return Self::of_opening_mark(&line, head),
            _ => return None,
        })
    }

    fn of_opening_mark(line: &str, head: &str) -> Option<Self> {
        let opens_with = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
        let has_element = |name| {
            let mut tags =
                head.split('<').filter_map(|tag| tag.split([' ', '\n', '\t', '>', '/']).next());
            tags.any(|tag| tag.rsplit(':').next() == Some(name))
        };
        let squeezed: String = head.split_whitespace().take(3).collect();
        let opens_json = ["{\"", "[{\""].iter().any(|opening| squeezed.starts_with(opening));
        Some(match () {
            () if opens_with(&["<"]) && has_element("graphml") => Self::Graphml,
            () if opens_with(&["<"]) && has_element("gexf") => Self::Gexf,
            () if opens_with(&["*vertices", "*network"]) => Self::Pajek,
            () if opens_with(&[">>graph6<<", ">>sparse6<<", ">>digraph6<<"]) => Self::Graph6,
            () if opens_json => Self::Json,
            () => return None,
        })
    }
}

fn opens_list(text: &str) -> bool {
    let Some(rest) = text.trim_start().strip_prefix('[') else { return false };
    rest.starts_with(char::is_whitespace)
        || rest.starts_with("node")
        || rest.starts_with("directed")
}

pub(super) fn is_graph6(text: &str) -> bool {
    let is_code = |line: &str| {
        let code = line.strip_prefix([':', '&']).unwrap_or(line).as_bytes();
        let nodes = code.first().map_or(0, |&byte| usize::from(byte.saturating_sub(b'?')));
        let has_length = code.len() == 1 + (nodes * nodes.saturating_sub(1) / 2).div_ceil(6);
        code.iter().all(|byte| matches!(byte, b'?'..=b'~'))
            && (has_length || nodes == 63 || code.len() < line.len())
    };
    !text.trim().is_empty() && text.split_whitespace().take(100).all(is_code)
}

fn after_comments(mut text: &str) -> &str {
    const COMMENTS: [(&str, &str); 5] =
        [("#", "\n"), ("%", "\n"), ("//", "\n"), ("/*", "*/"), ("---\n", "\n---")];
    loop {
        text = text.trim_start();
        let after = |&(open, close): &(&str, &str)| text.strip_prefix(open)?.split_once(close);
        let Some((_, rest)) = COMMENTS.iter().find_map(after) else { return text };
        text = rest;
    }
}

/// A results document names its format before any of its cases' nodes.
pub(super) fn is_results_document(head: &str) -> bool {
    let Some((top, _)) = head.split_once("\"cases\"") else { return false };
    head.trim_start().starts_with('{')
        && (top.contains("\"format\"") || !(top.contains("\"nodes\"") || top.contains('[')))
}

/// Whether this is the start of a file that we wrote, which may be larger than what it was made of.
pub(super) fn is_ours(head: &str) -> bool {
    let marks = ["\"urn:uncross:", "<key id=\"nodegraphics\"", "title=\"bends\""];
    head.starts_with(super::dot::HEADING.trim_end())
        || marks.iter().any(|mark| head.contains(mark))
        || is_results_document(head)
}

/// Says what a file is that no reader of text could make sense of.
pub(super) fn refuse_binary(bytes: &[u8], has_stated_encoding: bool) -> Result<()> {
    let head = &bytes[..bytes.len().min(4096)];
    let controls = head.iter().filter(|byte| matches!(byte, 0..=8 | 14..=25)).count();
    Err(Error::new(match head {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "this is UTF-32; save it as UTF-8",
        [0x1f, 0x8b, ..] => "this file is compressed; unpack it first",
        [b'P', b'K', 3, 4, ..] => "this is a zip archive or a workbook, not text",
        [0xd0, 0xcf, 0x11, 0xe0, ..] => "this is an old or locked Office file; save it as xlsx",
        [b'%', b'P', b'D', b'F', ..] | [0x89, b'P', b'N', b'G', ..] => "this is a picture",
        _ if !has_stated_encoding && controls > 2 && controls * 25 > head.len() => {
            "this is not a text file, unless it needs --encoding utf-16"
        }
        _ => return Ok(()),
    }))
}
