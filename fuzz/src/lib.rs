//! What the fuzz targets share.
//!
//! Readers that share code share a target. The first line of an input says what kind of file
//! follows.
use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use uncross_formats::input::{self, ReadOptions, Source};
use uncross_formats::results::{self, Record};
use uncross_formats::{check, export};
use uncross_model::{Drawing, End, Geometry, Link, Network, Puzzle};

/// Separates the files, or the parts of a workbook, in one input.
const FORM_FEED: u8 = 0x0c;
const WORKBOOK_PARTS: [&str; 5] = [
    "xl/worksheets/sheet1.xml",
    "xl/sharedStrings.xml",
    "xl/workbook.xml",
    "xl/_rels/workbook.xml.rels",
    "_rels/.rels",
];

const CONTEST_FILES: [&str; 6] = [
    "SexChart.in",
    "names01.in",
    "hookups01.in",
    "locations01.out",
    "segments01.out",
    "logfile.txt",
];
/// A larger network would slow the search down, and show nothing new in an export.
const MOST_EXPORTED: usize = 30;

/// Reads an input as puzzles, and checks what comes of it.
pub fn read(kinds: &[&str], bytes: &[u8]) {
    let (kind, content) = kind_and_content(kinds, bytes);
    puzzles(kind, content).iter().for_each(check_puzzle);
}

/// Recounts an input as `uncross check` does. What it then writes must read back the same.
pub fn recount(kinds: &[&str], bytes: &[u8]) {
    let (kind, content) = kind_and_content(kinds, bytes);
    with_sources(kind, content, |sources, options| {
        for outcome in check::check_all(sources, None, options) {
            let record = Record::new(&outcome);
            let restored = results::restore(&record.to_document_json(), "again.json").unwrap();
            assert_eq!(Record::new(&restored[0]).result(), record.result());
        }
    });
}

fn kind_and_content<'a>(kinds: &[&'a str], bytes: &'a [u8]) -> (&'a str, &'a [u8]) {
    let named =
        |&kind: &&'a str| Some((kind, bytes.strip_prefix(kind.as_bytes())?.strip_prefix(b"\n")?));
    kinds.iter().find_map(named).unwrap_or((kinds[0], bytes))
}

fn puzzles(kind: &str, content: &[u8]) -> Vec<Puzzle> {
    with_sources(kind, content, |sources, options| {
        let cases = sources.iter().map(|source| input::read(source, options));
        let cases = cases.inspect(|cases| assert!(!cases.is_empty())).flatten();
        cases.filter_map(|case| case.puzzle.ok()).collect()
    })
}

/// Writes the files of an input to a folder, and hands on the sources that it has.
fn with_sources<T>(
    kind: &str,
    content: &[u8],
    test: impl FnOnce(&[Source], &ReadOptions) -> T,
) -> T {
    let folder = tempfile::tempdir().unwrap();
    let names: &[&str] = match kind {
        "contest" | "answers" => &CONTEST_FILES,
        "nodes" => &["a-edges.csv", "a-nodes.csv"],
        _ => &[],
    };
    for (name, content) in pieces(names, content) {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let mut path = folder.path().to_owned();
    if names.is_empty() {
        path.push(format!("input.{kind}"));
        fs::write(&path, if kind == "xlsx" { workbook(content) } else { content.into() }).unwrap();
    }
    let options = ReadOptions::default();
    test(&input::discover(&[path], None, &options), &options)
}

fn pieces<'a>(names: &'a [&str], bytes: &'a [u8]) -> impl Iterator<Item = (&'a str, &'a [u8])> {
    names.iter().copied().zip(bytes.splitn(names.len(), |&byte| byte == FORM_FEED))
}

/// Packs the parts itself, as mutations of an archive only break its checksums.
fn workbook(bytes: &[u8]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    for (name, content) in pieces(&WORKBOOK_PARTS, bytes) {
        archive.start_file(name, stored).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn check_puzzle(puzzle: &Puzzle) {
    match puzzle {
        Puzzle::Network(network, positions) => {
            check_network(network);
            check_export(network);
            let Some(positions) = positions else { return };
            assert_eq!(positions.places.len(), network.nodes.len());
            assert_eq!(positions.routes.len(), positions.links.len());
            for (link, route) in positions.links.iter().zip(&positions.routes) {
                if let (Some(nodes), [first, .., last]) = (link.nodes(), &route[..]) {
                    assert_eq!([*first, *last], nodes.map(|node| positions.places[node]));
                }
            }
        }
        Puzzle::Chart(chart) => {
            check_network(&chart.network);
            assert_eq!(chart.names.len(), chart.network.nodes.len());
        }
        Puzzle::Phrase(_) => {}
    }
}

fn check_network(network: &Network) {
    assert!(network.links.iter().flat_map(|link| link.ends).all(|end| match end {
        End::Node(node) => node < network.nodes.len(),
        End::Cluster(cluster) => cluster < network.clusters.len(),
    }));
    assert!(network.lines().iter().map(Link::pair).is_sorted());
    assert!(
        network.clusters.iter().enumerate().all(|(index, cluster)| cluster.parent < Some(index))
    );
    assert!(network.nodes.iter().all(|node| node.cluster < Some(network.clusters.len())));
    network.check_styles().unwrap();
}

/// Whatever we read, we can write and read again.
fn check_export(network: &Network) {
    if network.nodes.len().max(network.links.len()) > MOST_EXPORTED {
        return;
    }
    let places = vec![Default::default(); network.nodes.len()];
    let routes = vec![Vec::new(); network.links.len()];
    let geometry = Geometry { places, routes, ..Geometry::default() };
    let drawing = Drawing { network: network.clone(), geometry };
    let (kind, text) = match network.nodes.len() % 2 {
        0 => ("graphml", export::graphml(&drawing)),
        _ => ("gexf", export::gexf(&drawing)),
    };
    let [Puzzle::Network(again, _)] = &puzzles(kind, text.as_bytes())[..] else { panic!("{text}") };
    assert_eq!(texts(again), texts(network), "{text}");
}

fn texts(network: &Network) -> impl PartialEq + std::fmt::Debug {
    let nodes =
        network.nodes.iter().map(|node| (&node.id, &node.label, &node.attributes, node.cluster));
    let labels = network
        .visible_links()
        .iter()
        .flat_map(|link| link.style().labels().map(|(_, label)| (link.pair(), &label.text)));
    let mut labels: Vec<_> = labels.collect();
    labels.sort();
    (nodes.collect::<Vec<_>>(), labels, network.degrees(), &network.title)
}
