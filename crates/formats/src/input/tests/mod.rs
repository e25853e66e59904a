//! Small files of our own, read from a scratch folder.

mod classes;
mod dot;
mod dot_export;
mod exports;
mod formats;
mod keys;
mod links;
mod looks;
mod markdown;
mod matrices;
mod mermaid;
mod newick;
mod notation;
mod round_trips;
mod rows;
mod stored;
mod tables;
mod texts;
mod weights;
mod wishes;

use std::fs;

use super::{ReadOptions, discover, read};
use uncross_base::error::Result;
use uncross_base::geometry::Point;
use uncross_model::{
    About, Direction, Drawing, End, Geometry, Link, LinkStyle, Network, Node, Positions, Puzzle,
};

/// The cases that discovery finds at `entry` among these files.
fn cases_at(entry: &str, files: &[(&str, &[u8])], options: &ReadOptions) -> Vec<Case> {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    let sources = discover(&[folder.path().join(entry)], None, options);
    let cases = sources.iter().flat_map(|source| read(source, options));
    cases.map(|case| Case { about: case.about, puzzle: case.puzzle }).collect()
}

fn cases(name: &str, content: impl AsRef<[u8]>) -> Vec<Case> {
    cases_at(name, &[(name, content.as_ref())], &ReadOptions::default())
}

fn case(name: &str, content: impl AsRef<[u8]>) -> Case {
    let [case] = cases(name, content).try_into().unwrap();
    case
}

fn case_with(name: &str, content: &str, options: ReadOptions) -> Case {
    cases_at(name, &[(name, content.as_bytes())], &options).remove(0)
}

/// With these places, and routes that pass the points that `bends` gives. A cluster has no place.
fn drawn(network: Network, places: Vec<Point>, mut bends: impl FnMut() -> Vec<Point>) -> Drawing {
    let routes = network.links.iter().map(|link| {
        let [tail, head] = link.ends.map(|end| match end {
            End::Node(node) => vec![places[node]],
            End::Cluster(_) => bends(),
        });
        let mut route = [tail, bends(), head].concat();
        route.dedup();
        let is_unrouted = link.style().invisible || link.is_loop() && route.len() < 3;
        if is_unrouted { Vec::new() } else { route }
    });
    let geometry = Geometry { routes: routes.collect(), places, ..Geometry::default() };
    Drawing { network, geometry }
}

/// A link as `a-b`, `a>c:2` or `b=c`, by the labels of its nodes and with a cluster's id in
/// brackets.
fn spelt(network: &Network, link: &Link) -> String {
    let mark = match link.direction {
        Direction::None => '-',
        Direction::Forward => '>',
        Direction::Both => '=',
    };
    let [from, to] = link.ends.map(|end| match end {
        End::Node(node) => network.nodes[node].label.clone(),
        cluster => format!("[{}]", network.id(cluster)),
    });
    let weight = link.weight.map(|weight| format!(":{weight}")).unwrap_or_default();
    format!("{from}{mark}{to}{weight}")
}

/// Every link of the file, with its attributes, in sorted order.
fn given_links(network: &Network) -> Vec<String> {
    let links = network.links.iter().flat_map(Link::as_given).map(|link| {
        let attributes = link.attributes.iter().map(|(name, value)| format!(" {name}={value}"));
        spelt(network, &link) + &attributes.collect::<String>()
    });
    let mut links: Vec<_> = links.collect();
    links.sort();
    links
}

/// A case as read, with the questions that tests ask of it.
#[derive(Debug)]
struct Case {
    about: About,
    puzzle: Result<Puzzle>,
}

impl Case {
    #[track_caller]
    fn read_network(&self) -> &Network {
        match self.puzzle.as_ref().unwrap() {
            Puzzle::Network(network, _) => network,
            Puzzle::Chart(chart) => &chart.network,
            Puzzle::Phrase(phrase) => panic!("{phrase:?} is not a network"),
        }
    }

    fn read_positions(&self) -> &Positions {
        let Ok(Puzzle::Network(_, Some(positions))) = &self.puzzle else { panic!("{self:?}") };
        positions
    }

    /// The lines, and then the nodes without any.
    #[track_caller]
    fn outline(&self) -> String {
        let network = self.read_network();
        let (nodes, links) = (&network.nodes, network.lines());
        let linked = links.iter().map(|link| spelt(network, link));
        let is_alone =
            |node: &usize| links.iter().all(|link| !link.ends.contains(&End::Node(*node)));
        let alone = (0..nodes.len()).filter(is_alone).map(|node| nodes[node].label.clone());
        linked.chain(alone).collect::<Vec<_>>().join(" ")
    }

    fn node(&self, id: &str) -> &Node {
        self.read_network().nodes.iter().find(|node| node.id == id).unwrap()
    }

    /// Each cluster as `id(title) in parent: members`.
    fn clusters(&self) -> Vec<String> {
        let Network { nodes, clusters, .. } = self.read_network();
        let described = clusters.iter().enumerate().map(|(index, cluster)| {
            let parent = cluster.parent.map(|parent| format!(" in {}", clusters[parent].id));
            let members = nodes.iter().filter(|node| node.cluster == Some(index));
            let members: String = members.map(|node| format!(" {}", node.label)).collect();
            format!("{}({}){}:{members}", cluster.id, cluster.label, parent.unwrap_or_default())
        });
        described.collect()
    }

    /// The styles of the visible lines, in the file's order.
    fn link_styles(&self) -> Vec<&LinkStyle> {
        let mut lines: Vec<_> = self.read_network().visible_links().iter().collect();
        lines.sort_by_key(|line| line.order);
        lines.into_iter().map(Link::style).collect()
    }

    fn link_texts(&self) -> Vec<&str> {
        let labels = self.link_styles().into_iter().flat_map(LinkStyle::labels);
        labels.map(|(_, label)| label.text.as_str()).collect()
    }

    fn attribute(&self, node: usize, name: &str) -> &str {
        &self.read_network().nodes[node].attributes[name]
    }

    /// Expects this outline, and a warning with these words, or none if they are empty.
    #[track_caller]
    fn expect(&self, outline: &str, warning: &str) {
        let warnings = self.about.warnings.join("\n");
        assert_eq!(self.outline(), outline, "{warnings}");
        assert!(warnings.contains(warning), "{outline}: no {warning:?} in {warnings:?}");
        assert_eq!(warnings.is_empty(), warning.is_empty(), "{outline}: {warnings}");
    }

    #[track_caller]
    fn expect_error(&self, words: &str) {
        let error = self.puzzle.as_ref().expect_err(words).to_string();
        assert!(error.contains(words), "no {words:?} in {error:?}");
    }
}
