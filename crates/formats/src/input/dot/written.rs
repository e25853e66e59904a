//! A graph's own names and attributes, to be written back with its layout.

use std::collections::BTreeMap;
use std::fmt;

use super::graph::DotAttributes;
use super::lexer::DotId;

const KEYWORDS: [&str; 6] = ["digraph", "edge", "graph", "node", "strict", "subgraph"];

/// A name or a value. It prints as one word of DOT.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    /// Without its quotes or angle brackets, and with the escapes of a label left in.
    pub text: String,
    pub is_html: bool,
}

/// Those that a thing inherits as well as its own.
pub type Attributes = BTreeMap<String, Word>;

/// The lists are in the order of the file.
pub struct Written {
    pub is_strict: bool,
    pub is_directed: bool,
    /// The graph itself is the first. Each comes after its parent.
    pub subgraphs: Vec<Subgraph>,
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

pub struct Subgraph {
    pub name: Option<Word>,
    pub attributes: Attributes,
    pub parent: usize,
    /// With those of the subgraphs in it.
    pub nodes: Vec<usize>,
    /// Its index in the network, if it is a cluster that holds anything.
    pub cluster: Option<usize>,
}

pub struct Node {
    pub name: Word,
    pub attributes: Attributes,
    /// Its index in the network.
    pub node: usize,
}

pub struct Edge {
    /// Its tail and its head, as indices into [`Written::nodes`].
    pub ends: [usize; 2],
    /// What follows the colons after each of those.
    pub ports: [Vec<Word>; 2],
    pub attributes: Attributes,
    /// The one in which it was written.
    pub subgraph: usize,
    /// Its index in the network.
    pub link: usize,
    /// Whether that link runs from its head to its tail.
    pub is_reversed: bool,
}

impl Written {
    /// The attributes of the graph itself.
    pub fn own(&self) -> &Attributes {
        &self.subgraphs[0].attributes
    }

    /// The name of an edge's tail or head, and then what follows its colons.
    pub fn end_words<'a>(&'a self, edge: &'a Edge, side: usize) -> impl Iterator<Item = &'a Word> {
        [&self.nodes[edge.ends[side]].name].into_iter().chain(&edge.ports[side])
    }

    pub fn edge_mark(&self) -> &'static str {
        if self.is_directed { "->" } else { "--" }
    }
}

impl<T: Into<String>> From<T> for Word {
    fn from(text: T) -> Self {
        Self { text: text.into(), is_html: false }
    }
}

impl Word {
    pub(super) fn of(id: DotId) -> Self {
        Self { text: id.escaped().into_owned(), is_html: id.is_html() }
    }

    fn needs_quotes(&self) -> bool {
        let text = &*self.text;
        let digits = text.strip_prefix('-').unwrap_or(text).replacen('.', "", 1);
        let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let is_name = text.starts_with(|letter: char| !letter.is_ascii_digit())
            && text.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
            && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(text));
        !is_number && !is_name
    }
}

impl fmt::Display for Word {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_html {
            return write!(out, "<{}>", self.text);
        }
        if !self.needs_quotes() {
            return out.write_str(&self.text);
        }
        // A lone backslash must not take a quote's backslash, or the closing quote, for its own.
        let closed = |piece: &str| {
            let backslashes = piece.len() - piece.trim_end_matches('\\').len();
            piece.to_owned() + &"\\".repeat(backslashes % 2)
        };
        write!(out, "\"{}\"", Vec::from_iter(self.text.split('"').map(closed)).join("\\\""))
    }
}

pub(super) fn in_force(attributes: &DotAttributes) -> Attributes {
    let mut all = Attributes::new();
    all.extend(attributes.all().map(|it| (it.key.to_string(), Word::of(it.value))));
    all
}
