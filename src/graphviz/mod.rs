//! Stands in for Graphviz: reads DOT as it does, and answers in its formats and units.
//!
//! `placed` adds the layout to the file's own attributes, from the very picture that is drawn, so
//! that no two formats disagree. `dot`, `plain` and `json` write those out.

mod attributes;
mod dot;
mod json;
mod operations;
mod pins;
mod placed;
mod plain;

use std::path::{Path, PathBuf};
use std::str::FromStr;

use uncross_base::budget::{Budget, Effort};
use uncross_base::error::{Error, Result, guarded};
use uncross_base::wording::quoted;
use uncross_formats::input::graphviz::{self as input, Graph, Written};
use uncross_formats::input::{ReadOptions, Source};
use uncross_model::{Drawing, Network};
use uncross_picture::image::ImageReader;
use uncross_picture::render::graphviz::{Sheet, Thing};
use uncross_picture::text::Fonts;

use crate::pipeline::{Arrangement, begin_drawing};
use crate::{SearchOptions, Warning, WarningKind};
use pins::Pins;
use placed::Placer;

/// A graph with fewer nodes and links gets one thread, as others would mostly wait. A larger one
/// gets the fast layered search: a tenth of the time, for about a fifth more crossings.
const LARGE: usize = 300;
/// What Graphviz calls a graph without a name. Sphinx looks for it, to tell such maps apart.
const NO_NAME: &str = "%3";

/// Draws DOT files as `uncross dot` does. The fields are Graphviz's flags.
///
/// ```no_run
/// use uncross::{Graphviz, GraphvizFormat};
///
/// let mut dot = Graphviz::default();
/// dot.graph_attributes.push(("rankdir".into(), "LR".into()));
/// for graph in dot.draw("calls.gv".as_ref(), &[GraphvizFormat::Svg])? {
///     std::fs::write("calls.svg", &graph.files[0]).map_err(uncross::Error::new)?;
/// }
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Graphviz {
    /// `-K`. By default `dot`.
    pub engine: Option<String>,
    /// `-G`, as names and values.
    pub graph_attributes: Vec<(String, String)>,
    /// `-N`.
    pub node_attributes: Vec<(String, String)>,
    /// `-E`.
    pub edge_attributes: Vec<(String, String)>,
    /// `-n`: 1 keeps the places that the file gives the nodes, and 2 its routes as well.
    pub no_layout: u8,
    /// `-s`: how many units of a node's `pos` make an inch.
    pub input_scale: Option<f64>,
    /// `-y`: y grows downwards in the answer.
    pub inverts_y: bool,
}

/// What `-T` names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphvizFormat {
    /// With Graphviz's groups, classes, ids and titles.
    Svg,
    /// At 96 pixels an inch, unless the graph has a `dpi`.
    Png,
    /// With searchable text and links.
    Pdf,
    /// The HTML map of the PNG's links.
    Cmapx,
    /// A line for each node and edge, in inches.
    Plain,
    /// The same with the edges' ports.
    PlainExt,
    /// The graph with its layout.
    Dot,
    /// The same with the operations that draw it.
    Xdot,
    /// `Dot` as JSON.
    Json0,
    /// `Xdot` as JSON.
    Json,
}

/// One graph of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GraphvizOutput {
    /// One for each format that was asked for.
    pub files: Vec<Vec<u8>>,
    /// Those of the drawing.
    pub crossings: u64,
    /// What Graphviz would warn of too.
    pub warnings: Vec<Warning>,
    /// What is drawn otherwise than Graphviz would draw it.
    pub remarks: Vec<Warning>,
}

const FORMATS: [(&str, GraphvizFormat); 11] = [
    ("cmapx", GraphvizFormat::Cmapx),
    ("dot", GraphvizFormat::Dot),
    ("gv", GraphvizFormat::Dot),
    ("json", GraphvizFormat::Json),
    ("json0", GraphvizFormat::Json0),
    ("pdf", GraphvizFormat::Pdf),
    ("plain", GraphvizFormat::Plain),
    ("plain-ext", GraphvizFormat::PlainExt),
    ("png", GraphvizFormat::Png),
    ("svg", GraphvizFormat::Svg),
    ("xdot", GraphvizFormat::Xdot),
];

/// The renderer after a colon, as in `png:cairo`, makes no difference.
impl FromStr for GraphvizFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = FORMATS.into_iter().find(|(known, _)| name.split(':').next() == Some(known));
        found.map(|(_, format)| format).ok_or_else(|| {
            let (name, known) = (quoted(name), FORMATS.map(|(name, _)| name).join(" "));
            Error::new(format!("Format: {name} not recognized. Use one of: {known}"))
        })
    }
}

impl Graphviz {
    /// Fails if the engine is unknown.
    pub fn validate(&self) -> Result<()> {
        input::engine_named(self.engine()).map(drop)
    }

    /// Draws each graph of a file, or of standard input if the path is `-`.
    ///
    /// It opens any image that the file names, so it is for files that one trusts.
    pub fn draw(&self, file: &Path, formats: &[GraphvizFormat]) -> Result<Vec<GraphvizOutput>> {
        let source = Source::network(file, &ReadOptions::default());
        let presets = [&self.graph_attributes, &self.node_attributes, &self.edge_attributes];
        let drawn = guarded(|| {
            let graphs = input::read(&source, presets.map(Vec::as_slice), self.engine())?;
            let answer = |graph: Graph| {
                let threads = (!is_large(&graph.network)).then_some(1);
                let pool = SearchOptions { threads, ..Default::default() }.thread_pool().build();
                pool.map_err(Error::new)?.install(|| self.answer(graph, &source, formats))
            };
            graphs.into_iter().map(answer).collect()
        });
        let name = if file == "-" { "<stdin>".to_owned() } else { source.name() };
        drawn.flatten().map_err(|error| error.in_file(name))
    }

    fn engine(&self) -> &str {
        self.engine.as_deref().unwrap_or("dot")
    }

    fn answer(
        &self,
        mut graph: Graph,
        source: &Source,
        formats: &[GraphvizFormat],
    ) -> Result<GraphvizOutput> {
        let folders = image_folders(&graph.written, source);
        graph.warnings.extend(ImageReader::anywhere(&folders).embed(&mut graph.network));
        let (fonts, mut remarks) = (Fonts::default(), std::mem::take(&mut graph.remarks));
        let network = std::mem::take(&mut graph.network);
        let pins = Pins::of(&graph, self)?;
        let drawing = match &pins {
            Some(pins) => pins.lay_out(network, &fonts, &mut remarks)?,
            None if network.nodes.is_empty() => Drawing { network, geometry: Default::default() },
            None => {
                let is_fast = graph.engine == "dot" && is_large(&network);
                let effort = if is_fast { Effort::Fast } else { Effort::Normal };
                let budget = Budget { effort, ..Budget::default() };
                begin_drawing(network, &Arrangement::default(), Some(&fonts), &budget)?
                    .finish(None, &mut remarks)?
            }
        };
        let page = attributes::page(&graph);
        let sheet = Sheet::new(&drawing, page, &fonts);
        remarks.extend_from_slice(sheet.warnings());
        let shift = pins.and_then(|pins| pins.shift(&sheet)).unwrap_or_default();
        let placer =
            Placer { shift, sheet: &sheet, written: &graph.written, inverts_y: self.inverts_y };
        Ok(GraphvizOutput {
            files: formats.iter().map(|&format| encode(format, &placer)).collect::<Result<_>>()?,
            crossings: drawing.geometry.crossing_count(),
            warnings: WarningKind::Input.of(graph.warnings),
            remarks: WarningKind::Picture.of(remarks),
        })
    }
}

fn is_large(network: &Network) -> bool {
    network.nodes.len() + network.links.len() >= LARGE
}

fn encode(format: GraphvizFormat, placer: &Placer) -> Result<Vec<u8>> {
    use GraphvizFormat::*;
    let Placer { sheet, written, .. } = *placer;
    Ok(match format {
        Svg => {
            let titles = titles(written);
            sheet.svg(|thing| titles.get(&thing).cloned()).into()
        }
        Png => sheet.png()?,
        Pdf => sheet.pdf()?,
        Cmapx => {
            sheet.cmapx(written.subgraphs[0].name.as_ref().map_or(NO_NAME, |it| &it.text)).into()
        }
        Plain | PlainExt => input::encoded(plain::plain(placer, format == PlainExt), written),
        Dot | Xdot => input::encoded(dot::dot(placer, format == Xdot), written),
        Json0 | Json => json::json(placer, format == Json).into(),
    })
}

/// The names by which scripts know the things in an SVG.
fn titles(written: &Written) -> std::collections::BTreeMap<Thing, String> {
    let subgraphs = written.subgraphs.iter().enumerate().filter_map(|(index, subgraph)| {
        Some((placed::thing_of(written, index)?, subgraph.name.as_ref()?.text.clone()))
    });
    let nodes = written.nodes.iter().map(|node| (Thing::Node(node.node), node.name.text.clone()));
    let edges = written.edges.iter().map(|edge| {
        let ends = [0, 1].map(|side| {
            let words = written.end_words(edge, side);
            Vec::from_iter(words.map(|word| &*word.text)).join(":")
        });
        (Thing::Link(edge.link), ends.join(written.edge_mark()))
    });
    subgraphs.chain(nodes).chain(edges).collect()
}

/// Graphviz opens no image when a web server runs it, which it knows by `SERVER_NAME`.
fn image_folders(written: &Written, source: &Source) -> Vec<PathBuf> {
    if std::env::var_os("SERVER_NAME").is_some() {
        return Vec::new();
    }
    let listed = written.own().get("imagepath").into_iter();
    let listed = listed.flat_map(|list| std::env::split_paths(&list.text));
    let beside = source.file_on_disk().map(|file| file.with_file_name(""));
    listed.chain([PathBuf::new()]).chain(beside).collect()
}
