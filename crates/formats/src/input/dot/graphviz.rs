//! DOT as it is read in Graphviz's place: with the defaults of its command line and its sizes of
//! nodes, and with every node kept, even an invisible one.

use encoding_rs::{Encoding, WINDOWS_1252};

use super::graph::{DotAttribute, DotGraph};
use super::lexer::{DotId, Lexer};
use super::parser::Parser;
use super::resolver::Resolver;
use super::written::in_force;
pub use super::written::{Attributes, Edge, Node, Subgraph, Word, Written};
use super::{Cost, spline};
use crate::input::Source;
use crate::input::decode::decode;
use crate::input::diagram::finish_diagram;
use crate::input::draft::Reading;
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_base::limits;
use uncross_base::sort::CompactSort;
use uncross_base::wording::quoted;
use uncross_model::{Layout, Network};

pub use super::nodes::POINTS_PER_INCH;

/// Graphviz's layout programs, and our nearest layouts. The last three are its names for
/// `neato -n`.
pub const ENGINES: [(&str, Layout); 9] = [
    ("dot", Layout::Layered),
    ("neato", Layout::Straight),
    ("fdp", Layout::Straight),
    ("sfdp", Layout::Straight),
    ("twopi", Layout::Straight),
    ("circo", Layout::Straight),
    ("nop", Layout::Straight),
    ("nop1", Layout::Straight),
    ("nop2", Layout::Straight),
];
const LATIN_1: [&str; 7] =
    ["latin1", "latin-1", "l1", "iso-8859-1", "iso_8859-1", "iso8859-1", "iso-ir-100"];

/// One graph of a file.
pub struct Graph {
    pub written: Written,
    pub network: Network,
    /// The name in [`ENGINES`] that lays it out.
    pub engine: &'static str,
    /// The size of the network's ordinary text, in points.
    pub font_size: f64,
    /// What Graphviz would warn of too.
    pub warnings: Vec<String>,
    /// What is drawn otherwise than Graphviz would draw it.
    pub remarks: Vec<String>,
}

pub fn engine_named(name: &str) -> Result<(&'static str, Layout)> {
    ENGINES.into_iter().find(|(known, _)| *known == name).ok_or_else(|| {
        let (name, known) = (quoted(name), ENGINES.map(|(name, _)| name).join(" "));
        Error::new(format!("There is no layout engine support for {name}. Use one of: {known}"))
    })
}

/// `presets` are the names and values of `-G`, `-N` and `-E`. A graph's `layout` outranks `engine`.
pub fn read(
    source: &Source,
    presets: [&[(String, String)]; 3],
    engine: &str,
) -> Result<Vec<Graph>> {
    let bytes = source.bytes()?;
    // Graphviz takes each byte that is no part of a UTF-8 character for Latin-1.
    let is_foreign = Encoding::for_bom(&bytes).is_none() && str::from_utf8(&bytes).is_err();
    let mended = bytes.utf8_chunks().map(|chunk| {
        chunk.valid().to_owned() + &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0
    });
    let mended = is_foreign.then(|| String::from_iter(mended));
    let text = decode(mended.as_ref().map_or(&bytes, String::as_bytes), None, "save it as UTF-8")?;
    let word = |(_, text): &(String, String)| {
        let html = text.strip_prefix('<').and_then(|rest| rest.strip_suffix('>'));
        Word { text: html.unwrap_or(text).into(), is_html: html.is_some() }.to_string()
    };
    let words = presets.map(|list| Vec::from_iter(list.iter().map(word)));
    let presets = [0, 1, 2].map(|subject| {
        Vec::from_iter(presets[subject].iter().zip(&words[subject]).map(|((key, _), word)| {
            DotAttribute { key: key.into(), value: DotId::new(word), is_data: false }
        }))
    });
    let (mut lexer, mut cost, mut graphs) = (Lexer::new(&text, 0), Cost::default(), Vec::new());
    while !lexer.cursor.rest.is_empty() {
        let mut parser = Parser::new(lexer, &mut cost, false);
        parser.presets = presets.clone();
        parser.parse().map_err(|error| Error::new(format!("syntax error in {error}")))?;
        lexer = parser.lexer;
        lexer.eat(";");
        graphs.push(resolved(parser, engine)?);
        limits::CASES.check(graphs.len())?;
    }
    if let Some(graph) = graphs.first_mut().filter(|it| is_foreign && !is_latin_1(&it.written)) {
        let advice = "save it as UTF-8, or give the graph charset=latin1";
        graph
            .warnings
            .push(format!("{} is not UTF-8, and is read as Latin-1; {advice}", source.name()));
    }
    Ok(graphs)
}

fn is_latin_1(graph: &Written) -> bool {
    graph.own().get("charset").is_some_and(|it| LATIN_1.contains(&&*it.text.to_ascii_lowercase()))
}

/// A text in the graph's `charset`.
pub fn encoded(text: String, graph: &Written) -> Vec<u8> {
    if is_latin_1(graph) { WINDOWS_1252.encode(&text).0.into_owned() } else { text.into_bytes() }
}

/// A node's `pos`, with y growing downwards.
pub fn place(pos: &str) -> Option<Vector> {
    spline::point(pos.trim()).map(|[x, y]| xy(x, y))
}

/// The points along an edge's `pos`, likewise.
pub fn route(pos: &str) -> Option<Vec<Vector>> {
    Some(spline::bends(pos)?.into_iter().map(|[x, y]| xy(x, y)).collect())
}

/// A cluster's `bb`, likewise.
pub fn frame(bb: &str) -> Option<Bounds> {
    let [left, top, right, bottom] = spline::sides(bb)?;
    Some(Bounds::around([xy(left, top), xy(right, bottom)]))
}

fn resolved(Parser { mut graph, draft, .. }: Parser, engine: &str) -> Result<Graph> {
    let (engine, layout) = engine_named(graph.own().text("layout").as_deref().unwrap_or(engine))?;
    graph.engine = Some(layout);
    let Resolver { mut draft, font_size, cluster_ids, are_reversed, .. } =
        Resolver::resolve(&graph, draft, "label")?;
    finish_diagram(&mut draft);
    let ids = draft.network().clusters.iter().map(|cluster| cluster.id.clone());
    let clusters = std::collections::HashMap::<_, _>::from_iter(ids.zip(0..));
    let reading = draft.finish_even_if_empty();
    let mut written = written(&graph, &reading, &are_reversed);
    for (subgraph, id) in cluster_ids {
        written.subgraphs[subgraph].cluster = clusters.get(&id).copied();
    }
    let Reading { network, warnings: remarks, .. } = reading;
    Ok(Graph { written, network, engine, font_size, warnings: Vec::new(), remarks })
}

fn written(graph: &DotGraph, reading: &Reading, are_reversed: &[bool]) -> Written {
    let subgraphs = graph.subgraphs.iter().enumerate().map(|(index, subgraph)| Subgraph {
        name: subgraph.name.map(Word::of),
        attributes: in_force(&subgraph.attributes),
        parent: subgraph.parent,
        nodes: graph.distinct_members(index),
        cluster: None,
    });
    let nodes = graph.nodes.iter().zip(&reading.indices_in_network).map(|((name, list), &node)| {
        Node { name: Word::of(*name), attributes: in_force(list), node }
    });
    let mut links = Vec::from_iter(0..reading.network.links.len());
    links.compact_sort_by_key(|&link| reading.network.links[link].order);
    let edges = graph.edges.iter().zip(links).zip(are_reversed);
    let edges = edges.map(|((edge, link), &is_reversed)| Edge {
        ends: edge.ends.map(|end| end.node),
        ports: edge.ends.map(|end| end.port.into_iter().chain(end.compass).map(Word::of).collect()),
        attributes: in_force(&edge.attributes),
        subgraph: edge.subgraph,
        link,
        is_reversed,
    });
    Written {
        is_strict: graph.is_strict,
        is_directed: graph.is_directed,
        subgraphs: subgraphs.collect(),
        nodes: nodes.collect(),
        edges: edges.collect(),
    }
}
