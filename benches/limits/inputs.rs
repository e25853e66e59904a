//! Inputs that are past a limit, most of them only just, which takes longest to find.

use std::io::{Cursor, Write};

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub struct Excess {
    pub file: &'static str,
    pub command: &'static str,
    /// A part of the message that names the limit.
    pub message: &'static str,
    pub content: fn() -> Vec<u8>,
}

const fn graph(file: &'static str, message: &'static str, content: fn() -> Vec<u8>) -> Excess {
    Excess { file, command: "graph", message, content }
}

const fn curved(file: &'static str, content: fn() -> Vec<u8>) -> Excess {
    Excess { command: "graph --layout curved", ..graph(file, "1,000,000 crossings", content) }
}

const BYTES: &str = "100,000,000 bytes";
const ITEMS: &str = "6,000,000 cells";
const NESTING: &str = "100 levels";
const LINKS: &str = "500,000 links";
const NODES: &str = "200,000 nodes";
const CLUSTERS: &str = "20,000 clusters";
const STRAIGHT_CROSSINGS: &str = "200,000,000 crossings";

pub const EXCESSES: &[Excess] = &[
    graph("bytes.csv", BYTES, || vec![b'a'; 100_000_001]),
    graph("bomb.xlsx", BYTES, || zipped([("xl/workbook.xml", " ".repeat(100_000_001))])),
    graph("expansion.dot", BYTES, || {
        let nodes = repeated(20_000, |node| format!("n{node};"));
        format!("graph {{ node [note={}] {nodes} }}", "a".repeat(9_000)).into()
    }),
    graph("entities.graphml", "entity declarations", || {
        r#"<!DOCTYPE graphml [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><graphml>&b;</graphml>"#.into()
    }),
    graph("cells.csv", ITEMS, || ("a,".repeat(99) + "a\n").repeat(60_001).into()),
    graph("values.json", ITEMS, || format!("{{\"nodes\": [{}0]}}", "0,".repeat(6_000_000)).into()),
    graph("tags.graphml", ITEMS, || format!("<graphml>{}", "<a/>".repeat(6_000_001)).into()),
    graph("cases.g6", "20,000 cases", || "D~{\n".repeat(20_001).into()),
    graph("sheets.xlsx", "200 sheets", || empty_workbook(201)),
    graph("nesting.dot", NESTING, || format!("graph {}", "{".repeat(1_000_000)).into()),
    graph("nesting.json", NESTING, || "[".repeat(1_000_000).into()),
    graph("nesting.gml", NESTING, || "graph [ ".repeat(1_000_000).into()),
    graph("nesting.gexf", NESTING, || "<gexf>".repeat(1_000_000).into()),
    graph("defaults.dot", "200 default", || {
        format!("graph {{ node [{}] a }}", repeated(201, |key| format!("k{key}=1 "))).into()
    }),
    graph("name.csv", "10,000 bytes", || format!("from,to\na,{}\n", "b".repeat(10_001)).into()),
    graph("nodes.csv", NODES, || edge_list((0..200_000).map(|node| [node, node + 1]))),
    graph("count.net", NODES, || "*Vertices 99999999999999999999\n".into()),
    graph("links.csv", LINKS, || random_links(100_000, 500_001)),
    graph("links.graphml", LINKS, || {
        const DATA: &str = r#"<data key="label">yes</data>"#;
        links(
            "<graphml><graph>",
            |a, b| format!(r#"<edge source="{a}" target="{b}">{DATA}</edge>"#),
            "</graph></graphml>",
        )
    }),
    graph("links.gexf", LINKS, || {
        links(
            "<gexf><graph><edges>",
            |a, b| format!(r#"<edge source="{a}" target="{b}"/>"#),
            "</edges></graph></gexf>",
        )
    }),
    graph("links.gml", LINKS, || {
        links("graph [", |a, b| format!("edge [ source {a} target {b} ]"), "]")
    }),
    graph("links.json", LINKS, || {
        links("{links: [", |a, b| format!("{{source: {a}, target: {b}}},"), "]}")
    }),
    graph("links.net", LINKS, || {
        links("*Vertices 1000\n*Arcs", |a, b| format!("{a} {b} 1 l t{a}"), "")
    }),
    graph("links.sif", LINKS, || links("", |a, b| format!("{a} pp {b}"), "")),
    graph("links.dot", LINKS, || {
        links("digraph {", |a, b| format!("{a} -> {b} [label=t{a}]"), "}")
    }),
    graph("links.mmd", LINKS, || links("graph TD", |a, b| format!("{a} -->|t{a}| {b}"), "")),
    graph("labels.csv", LINKS, || links("from,to,label", |a, b| format!("{a},{b},t{a}"), "")),
    graph("entries.mtx", LINKS, || {
        "%%MatrixMarket matrix coordinate pattern general\n9 9 500001\n".into()
    }),
    graph("array.mtx", LINKS, || {
        format!(
            "%%MatrixMarket matrix array real general\n1001 1001\n{}",
            "1\n".repeat(1001 * 1001)
        )
        .into()
    }),
    graph("nodes.graphml", NODES, || {
        let nodes =
            repeated(200_001, |node| format!(r#"<node id="{node}"><data key="k">v</data></node>"#));
        format!("<graphml><graph>{nodes}</graph></graphml>").into()
    }),
    graph("groups.gml", CLUSTERS, || {
        let groups = repeated(20_001, |id| {
            format!("node [ id {id} isGroup 1 ] node [ id n{id} gid {id} ]\n")
        });
        format!("graph [ {groups} ]").into()
    }),
    graph("clusters.dot", CLUSTERS, || {
        format!(
            "graph {{ {} }}",
            repeated(20_001, |id| format!("subgraph cluster{id} {{ {id} }}\n"))
        )
        .into()
    }),
    graph("nesting.mmd", NESTING, || {
        format!("graph TD\n{}", repeated(100_000, |id| format!("subgraph s{id}\n"))).into()
    }),
    graph("records.dot", "200,000 cells", || {
        let nodes = repeated(2_001, |node| format!("{node};"));
        format!("graph {{ node [shape=record label=\"{}\"] {nodes} }}", "a|".repeat(100)).into()
    }),
    graph("long.md", "5,000,000 bytes", || {
        format!("```mermaid\ngraph TD\n{}```", "a --> b\n".repeat(625_000)).into()
    }),
    graph("networks.net", "1,000,000 nodes and links", || "*Vertices 200000\n".repeat(6).into()),
    curved("clique-100.csv", || clique(100)),
    curved("clique-1000.csv", || clique(1_000)),
    curved("random-7000.csv", || random_links(1_000, 7_000)),
    curved("random-60000.csv", || random_links(20_000, 60_000)),
    curved("random-500000.csv", || random_links(200_000, 500_000)),
    graph("straight-clique-1000.csv", STRAIGHT_CROSSINGS, || clique(1_000)),
    graph("straight-random-500000.csv", STRAIGHT_CROSSINGS, || random_links(200_000, 500_000)),
    Excess { command: "check", ..graph("meetings.dot", "5,000,000 places", || weave(2_237)) },
    Excess {
        command: "piper --file",
        ..graph("letters.piper", "1,000,000 letters", || vec![b'a'; 1_000_001])
    },
    Excess {
        command: "graph --width 1000000 -o pixels.png",
        ..graph("pixels.csv", "100 million pixels", || clique(5))
    },
];

fn repeated(count: u64, piece: impl FnMut(u64) -> String) -> String {
    (0..count).map(piece).collect()
}

/// One link too many among a thousand nodes, each on a line.
fn links(opening: &str, link: fn(u64, u64) -> String, closing: &str) -> Vec<u8> {
    let lines = repeated(500_001, |index| link(1 + index % 1000, 1 + index / 1000) + "\n");
    format!("{opening}\n{lines}{closing}").into()
}

fn edge_list(links: impl Iterator<Item = [u64; 2]>) -> Vec<u8> {
    let rows: String = links.map(|[from, to]| format!("n{from},n{to}\n")).collect();
    format!("from,to\n{rows}").into()
}

fn clique(size: u64) -> Vec<u8> {
    edge_list((0..size).flat_map(|high| (0..high).map(move |low| [low, high])))
}

fn random_links(nodes: u64, links: u64) -> Vec<u8> {
    let mut random = Pcg64Mcg::seed_from_u64(0);
    edge_list((0..links).map(|_| [(); 2].map(|()| random.next_u64() % nodes)))
}

/// So many level links, each across as many upright ones.
fn weave(threads: u64) -> Vec<u8> {
    let pair = |at: u64| {
        let ends = [[0, at + 1], [threads + 1, at + 1], [at + 1, 0], [at + 1, threads + 1]];
        let nodes = ends.map(|[x, y]| format!("\"{x},{y}\" [pos=\"{x},{y}\"]\n")).concat();
        let [a, b, c, d] = ends.map(|[x, y]| format!("\"{x},{y}\""));
        format!("{nodes}{a} -- {b}; {c} -- {d}\n")
    };
    format!("graph {{\n{}}}", repeated(threads, pair)).into()
}

fn empty_workbook(sheets: u64) -> Vec<u8> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |id: u64, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{TYPES}/{kind}" Target="{target}"/>"#)
    };
    let relations = |list: String| format!("<Relationships>{list}</Relationships>");
    let names = repeated(sheets, |id| format!(r#"<sheet name="s{id}" r:id="r{id}"/>"#));
    let targets = repeated(sheets, |id| relation(id, "worksheet", "worksheets/sheet1.xml"));
    zipped([
        ("_rels/.rels", relations(relation(0, "officeDocument", "xl/workbook.xml"))),
        ("xl/_rels/workbook.xml.rels", relations(targets)),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{TYPES}"><sheets>{names}</sheets></workbook>"#),
        ),
    ])
}

fn zipped(parts: impl IntoIterator<Item = (&'static str, String)>) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(name, SimpleFileOptions::default()).expect("names are distinct");
        archive.write_all(content.as_bytes()).expect("parts are written to memory");
    }
    archive.finish().expect("the archive is written to memory").into_inner()
}
