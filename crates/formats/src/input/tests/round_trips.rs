//! Seeded random networks: written, read back and compared.

use super::{case, drawn};
use crate::export;
use uncross_base::geometry::Point;
use uncross_base::random::Random;
use uncross_model::{Direction, Drawing, Link, Network, NetworkBuilder};

const SEEDS: u64 = 100;
pub(super) const PIECES: [&str; 24] = [
    "a", "Bo", "007", "1.10", "é", "東", "🦀", " ", ",", ";", "\"", "'", "\\", "\\n", "&", "&amp;",
    "<b>", "#", "%", "--", "->", "[", "}", "|",
];

/// Starts and ends with a letter or a digit.
fn name(random: &mut Random, number: usize) -> String {
    let middle: String = (0..random.below(4)).map(|_| PIECES[random.below(PIECES.len())]).collect();
    format!("n{middle}_{number}")
}

/// Names, and distinct pairs of them, in which each name occurs.
fn names_and_pairs(random: &mut Random) -> (Vec<String>, Vec<[usize; 2]>) {
    let count = 3 + random.below(9);
    let names = (0..count).map(|number| name(random, number)).collect();
    let pairs = (0..count).flat_map(|high| (0..high).map(move |low| [low, high]));
    let mut pairs: Vec<_> =
        pairs.filter(|[low, high]| low + 1 == *high || random.below(4) == 0).collect();
    random.shuffle(&mut pairs);
    (names, pairs)
}

fn drawing(random: &mut Random) -> Drawing {
    let (names, pairs) = names_and_pairs(random);
    let mut builder = NetworkBuilder::default();
    for id in &names {
        let node = builder.add_node(id);
        builder.unsorted.nodes[node].label = format!("{}\n{}", name(random, 1), name(random, 2));
    }
    let directions = [Direction::None, Direction::Forward, Direction::Both];
    let kinds = 1 + random.below(3);
    for mut ends in pairs {
        random.shuffle(&mut ends);
        let weight = (random.below(2) == 0).then(|| random.share());
        builder.unsorted.links.push(Link::new(ends, directions[random.below(kinds)], weight));
    }
    builder.unsorted.links.push(Link::new([0, 0], Direction::None, None));
    let mut network = builder.finish().0;
    network.nodes[0].attributes.insert("team name".into(), name(random, 0));
    network.nodes[1].attributes.insert("color".into(), "#10a0ff".into());
    let range = [50, 5000, 50_000_000][random.below(3)];
    let point = |random: &mut Random| Point::from([0; 2].map(|_| random.below(range) as i64 - 20));
    let places: Vec<Point> = names.iter().map(|_| point(random)).collect();
    let mut drawing =
        drawn(network, places, || (0..random.below(4)).map(|_| point(random)).collect());
    drawing.geometry.font_size = Some(40.0);
    drawing
}

#[test]
fn exports_read_back_with_the_same_network_and_geometry() {
    let formats = [
        ("t.dot", export::dot as fn(&Drawing) -> String),
        ("t.graphml", export::graphml),
        ("t.gexf", export::gexf),
    ];
    for seed in 0..SEEDS {
        let drawing = drawing(&mut Random::new(seed, 0));
        for (file, write) in formats {
            let text = write(&drawing);
            assert!(file == "t.dot" || roxmltree::Document::parse(&text).is_ok(), "{text}");
            let case = case(file, &text);
            let mut network = case.read_network().clone();
            for node in &mut network.nodes {
                node.attributes.retain(|name, _| ["team name", "color"].contains(&name.as_str()));
            }
            assert_eq!(network, drawing.network, "{text}");
            assert_eq!(case.read_positions().places, drawing.geometry.places, "{text}");
            assert_eq!(case.read_positions().routes, drawing.geometry.routes, "{text}");
        }
    }
}

fn lines<T>(items: impl IntoIterator<Item = T>, line: impl FnMut(T) -> String) -> String {
    items.into_iter().map(line).collect::<Vec<_>>().join("\n") + "\n"
}

/// The same network in each text format that we only read.
fn spellings(names: &[String], pairs: &[[usize; 2]]) -> Vec<(&'static str, String)> {
    let nodes = || (1..).zip(names);
    let numbered = || pairs.iter().map(|[from, to]| (from + 1, to + 1));
    let cell = |node: usize| format!("\"{}\"", names[node].replace('"', "\"\""));
    let html = |name: &str| {
        name.replace('&', "&amp;")
            .replace('"', "&quot;")
            .replace('<', "&lt;")
            .replace('\\', "&#92;")
    };
    let table =
        |mark| format!("from{mark}to\n") + &lines(pairs, |&[a, b]| cell(a) + mark + &cell(b));
    let json = serde_json::json!({
        "nodes": names.iter().map(|name| serde_json::json!({"id": name})).collect::<Vec<_>>(),
        "links": pairs.iter().map(|pair| pair.map(|node| &names[node])).collect::<Vec<_>>(),
    });
    let row = |a: usize| {
        (0..names.len())
            .map(move |b| if pairs.contains(&[a.min(b), a.max(b)]) { ",1" } else { ",0" })
    };
    let top: String = (0..names.len()).map(|node| format!(",{}", cell(node))).collect();
    vec![
        ("t.csv", table(",")),
        ("t.csv", table(";")),
        ("t.txt", table(" ")),
        ("t.tsv", lines(pairs, |&[a, b]| format!("{}\t{}", names[a], names[b]))),
        ("t.csv", top + "\n" + &lines(0..names.len(), |a| cell(a) + &row(a).collect::<String>())),
        ("t.json", json.to_string()),
        (
            "t.gml",
            format!(
                "graph [\n{}{}]",
                lines(nodes(), |(id, name)| format!("node [ id {id} label \"{}\" ]", html(name))),
                lines(numbered(), |(a, b)| format!("edge [ source {a} target {b} ]")),
            ),
        ),
        (
            "t.mmd",
            format!(
                "graph TD\n{}{}",
                lines(nodes(), |(id, name)| format!("{id}[\"{}\"]", html(name))),
                lines(numbered(), |(a, b)| format!("{a} --- {b}")),
            ),
        ),
        (
            "t.net",
            format!(
                "*Vertices {}\n{}*Edges\n{}",
                names.len(),
                lines(nodes(), |(id, name)| format!("{id} \"{}\"", html(name))),
                lines(numbered(), |(a, b)| format!("{a} {b}")),
            ),
        ),
    ]
}

/// Blanks within a name do not count.
fn sorted_pairs<'a>(pairs: impl Iterator<Item = [&'a String; 2]>) -> Vec<[String; 2]> {
    let mut pairs: Vec<_> = pairs.map(|pair| pair.map(|name| name.replace(' ', ""))).collect();
    pairs.sort();
    pairs
}

#[test]
fn every_format_gives_the_same_links_with_any_line_end() {
    for seed in 0..SEEDS {
        let random = &mut Random::new(seed, 1);
        let (names, pairs) = names_and_pairs(random);
        let expected = sorted_pairs(pairs.iter().map(|pair| pair.map(|node| &names[node])));
        for (file, text) in spellings(&names, &pairs) {
            let case = case(file, text.replace('\n', ["\n", "\r\n", "\r"][random.below(3)]));
            let Network { nodes, links, .. } = case.read_network();
            let read =
                links.iter().map(|link| link.nodes().unwrap().map(|node| &nodes[node].label));
            assert_eq!(sorted_pairs(read), expected, "{text}");
            assert_eq!(case.about.warnings, [""; 0], "{text}");
        }
    }
}

#[test]
fn the_order_of_lines_does_not_change_the_network() {
    for seed in 0..SEEDS {
        let random = &mut Random::new(seed, 2);
        let mut rows: Vec<String> = (0..40)
            .map(|_| {
                let [from, to] =
                    [0; 2].map(|_| ["n1", "n01", "N1", "n2", "n10", "7"][random.below(6)]);
                format!("{from},{to},{},{}", ["directed", ""][random.below(2)], random.share())
            })
            .collect();
        let [first, second] = [0; 2].map(|_| {
            random.shuffle(&mut rows);
            case("t.csv", format!("from,to,type,weight\n{}", rows.join("\n")))
                .read_network()
                .clone()
        });
        assert_eq!(first, second);
        let ids: Vec<_> = first.nodes.iter().map(|node| &node.id).collect();
        assert_eq!(ids, ["7", "N1", "n01", "n1", "n2", "n10"]);
    }
}
