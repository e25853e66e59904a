//! How inputs are read.

use std::path::PathBuf;

use clap::Args;
use encoding_rs::Encoding;

use uncross_formats::input::{Format, ReadOptions, encoding_named};

#[derive(Debug, Args)]
#[command(next_help_heading = "Input")]
pub(crate) struct ReadingOptions {
    /// What the input is, where its name and content do not say
    #[arg(long = "as", value_name = "KIND", ignore_case = true)]
    kind: Option<Format>,
    /// The name or number of the column where a table's links start
    #[arg(long, value_name = "COLUMN")]
    from: Option<String>,
    /// The name or number of the column where they end
    #[arg(long, value_name = "COLUMN")]
    to: Option<String>,
    /// The column or attribute with the texts on the links [default: label]
    #[arg(long, value_name = "COLUMN")]
    link_label: Option<String>,
    /// A table of the nodes, with their labels and attributes
    #[arg(long, value_name = "FILE")]
    nodes: Option<PathBuf>,
    #[command(flatten)]
    encoding: EncodingOption,
}

impl ReadingOptions {
    pub fn options(&self) -> ReadOptions {
        let (from, to, nodes) = (self.from.clone(), self.to.clone(), self.nodes.clone());
        let link_label = self.link_label.clone();
        ReadOptions { kind: self.kind, from, to, link_label, nodes, ..self.encoding.options() }
    }
}

#[derive(Debug, Args)]
pub(crate) struct EncodingOption {
    /// The input's encoding, such as utf-8, utf-16, windows-1252 or mac-roman [default: utf-8]
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

impl EncodingOption {
    pub fn options(&self) -> ReadOptions {
        ReadOptions { encoding: self.encoding, ..ReadOptions::default() }
    }
}
