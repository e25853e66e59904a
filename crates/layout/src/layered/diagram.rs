//! One part of a network as this layout sees it: numbered on its own, and turned so that the flow
//! runs down. `x` is then across the flow, and `y` along it.

use std::collections::BTreeMap;

use super::hierarchy::ROOT;
use crate::method::Problem;
use crate::parts::Part;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::{Direction, Flow, Link, Network, NodeShape, Position, Rank};

pub(super) struct PartDiagram {
    pub flow: Flow,
    pub nodes: Vec<PartNode>,
    /// The part's links, and then its invisible ones.
    pub lines: Vec<PartLine>,
    pub loops: Vec<PartLine>,
    /// The first is [`ROOT`].
    pub frames: Vec<PartCluster>,
    pub parents: Vec<usize>,
    pub ranks: Vec<(Rank, Vec<usize>)>,
}

/// A node.
pub(super) struct PartNode {
    pub size: Vector,
    pub shape: Option<NodeShape>,
    pub cluster: usize,
    pub order: u32,
}

pub(super) struct PartLine {
    /// The end that should come first in the flow, and the other.
    pub ends: [usize; 2],
    /// Whether that is from the link's `to` to its `from`.
    pub is_turned: bool,
    /// Its turn in a diagram's file, or 0.
    pub order: u32,
    pub is_visible: bool,
    /// It stands for links in both directions.
    pub is_two_way: bool,
    pub is_constraint: bool,
    pub min_length: usize,
    /// Where the cell at each end lies across its node, from the centre.
    pub ports: [Option<f64>; 2],
    /// The cluster at whose frame each end stops.
    pub frames: [Option<usize>; 2],
    /// At the first end, in the middle, and at the other end.
    pub texts: [Option<LineText>; 3],
    /// Whether its text says yes or no.
    pub answer: Option<bool>,
}

#[derive(Clone, Copy)]
pub(super) struct LineText {
    /// Among the part's labels.
    pub index: usize,
    pub size: Vector,
}

/// A cluster.
pub(super) struct PartCluster {
    /// In the network.
    pub index: usize,
    pub title: Vector,
    pub is_visible: bool,
    /// The way that its own links run: a unit vector along an axis.
    pub heading: Vector,
}

/// From the layout's coordinates to the page's.
pub(super) fn to_page(flow: Flow, at: Vector) -> Vector {
    match flow {
        Flow::Down => at,
        Flow::Up => xy(at.x, -at.y),
        Flow::Right => xy(at.y, at.x),
        Flow::Left => xy(-at.y, at.x),
    }
}

pub(super) fn from_page(flow: Flow, at: Vector) -> Vector {
    if flow == Flow::Left { xy(at.y, -at.x) } else { to_page(flow, at) }
}

pub(super) fn is_sideways(flow: Flow) -> bool {
    matches!(flow, Flow::Right | Flow::Left)
}

/// Pairs of nodes that a cluster, a rank or an invisible link binds.
pub(super) fn ties(network: &Network) -> Vec<[usize; 2]> {
    let mut outermost: Vec<usize> = Vec::new();
    for (index, cluster) in network.clusters.iter().enumerate() {
        outermost.push(cluster.parent.map_or(index, |parent| outermost[parent]));
    }
    let clusters = network.nodes.iter().enumerate();
    let clusters =
        clusters.filter_map(|(index, node)| Some(((0, outermost[node.cluster?]), index)));
    let ranks = network.constraints.ranks.iter().enumerate().flat_map(|(index, set)| {
        let bond = if set.rank == Rank::Same { (1, index) } else { (2, 0) };
        set.nodes.iter().map(move |&node| (bond, node))
    });
    let mut firsts = BTreeMap::new();
    let bound =
        clusters.chain(ranks).map(|(bond, node)| [*firsts.entry(bond).or_insert(node), node]);
    bound.chain(network.invisible_links.iter().map(Link::pair)).collect()
}

/// One for each part.
pub(super) fn diagrams(problem: &Problem) -> Vec<PartDiagram> {
    let Problem { network, parts, sizes, .. } = problem;
    let mut homes = vec![0; network.nodes.len()];
    for (index, part) in parts.iter().enumerate() {
        part.nodes.iter().for_each(|&node| homes[node] = index);
    }
    let mut diagrams: Vec<PartDiagram> =
        parts.iter().map(|part| PartDiagram::new(problem, part)).collect();
    for link in network.invisible_links.iter().filter(|link| link.from != link.to) {
        let (diagram, part) = (&mut diagrams[homes[link.from]], &parts[homes[link.from]]);
        let line = diagram.line(network, part, link);
        diagram.lines.push(line);
    }
    for set in network.constraints.ranks.iter().filter(|set| !set.nodes.is_empty()) {
        let home = homes[set.nodes[0]];
        let nodes = set.nodes.iter().map(|&node| parts[home].local(node));
        diagrams[home].ranks.push((set.rank, nodes.collect()));
    }
    for (index, (label, &size)) in network.link_labels().zip(&sizes.link_labels).enumerate() {
        let (diagram, part) = (&mut diagrams[homes[label.ends[0]]], &parts[homes[label.ends[0]]]);
        let rank = |list: &[usize], wanted: usize| list.partition_point(|&other| other < wanted);
        let line = match label.link.checked_sub(network.links.len()) {
            None => &mut diagram.lines[rank(&part.links, label.link)],
            Some(index) => &mut diagram.loops[rank(&part.loops, index)],
        };
        let place = match (label.position, line.is_turned) {
            (Position::Middle, _) => 1,
            (Position::Tail, false) | (Position::Head, true) => 0,
            _ => 2,
        };
        line.texts[place] = Some(LineText {
            index: rank(&part.labels, index),
            size: turned_size(diagram.flow, size),
        });
    }
    diagrams
}

fn turned_size(flow: Flow, size: Vector) -> Vector {
    if is_sideways(flow) { xy(size.y, size.x) } else { size }
}

impl PartDiagram {
    fn new(problem: &Problem, part: &Part) -> Self {
        let Problem { network, sizes, arrangement, .. } = problem;
        let flow = arrangement.flow.unwrap_or_default();
        let (nodes, lines, loops, ranks) = Default::default();
        let root =
            PartCluster { index: 0, title: Vector::ZERO, is_visible: false, heading: xy(0.0, 1.0) };
        let mut diagram =
            Self { flow, nodes, lines, loops, frames: vec![root], parents: vec![ROOT], ranks };
        diagram.add_frames(problem, part);
        for &index in &part.nodes {
            let node = &network.nodes[index];
            diagram.nodes.push(PartNode {
                size: turned_size(flow, sizes.nodes.get(index).copied().unwrap_or(xy(1.0, 1.0))),
                shape: node.style().shape,
                cluster: diagram.frame_of(node.cluster),
                order: node.order,
            });
        }
        for &index in &part.links {
            let mut line = diagram.line(network, part, &network.links[index]);
            let across = |cell: Option<Bounds>| Some(from_page(flow, cell?.centre()).x);
            line.ports = sizes.ports.get(index).map_or([None; 2], |cells| cells.map(across));
            if line.is_turned {
                line.ports.reverse();
            }
            diagram.lines.push(line);
        }
        diagram.loops = part
            .loops
            .iter()
            .map(|&index| diagram.line(network, part, &network.loops[index]))
            .collect();
        diagram
    }

    /// Those with a node in them.
    fn add_frames(&mut self, Problem { network, sizes, .. }: &Problem, part: &Part) {
        let mut used = std::collections::BTreeSet::new();
        for &node in &part.nodes {
            let mut cluster = network.nodes[node].cluster;
            while let Some(index) = cluster.filter(|&index| used.insert(index)) {
                cluster = network.clusters[index].parent;
            }
        }
        // A cluster's direction is relative to the file's, so that it turns with the whole.
        let heading = |own| {
            from_page(network.constraints.flow.unwrap_or_default(), to_page(own, xy(0.0, 1.0)))
        };
        for index in used {
            let cluster = &network.clusters[index];
            let parent = self.frame_of(cluster.parent);
            self.parents.push(parent);
            self.frames.push(PartCluster {
                index,
                title: turned_size(
                    self.flow,
                    sizes.cluster_titles.get(index).copied().unwrap_or_default(),
                ),
                is_visible: !cluster.style.invisible,
                heading: cluster.style.flow.map_or(self.frames[parent].heading, heading),
            });
        }
    }

    fn frame_of(&self, cluster: Option<usize>) -> usize {
        cluster
            .map_or(ROOT, |index| 1 + self.frames[1..].partition_point(|frame| frame.index < index))
    }

    /// A cluster and those around it, but for the root.
    pub fn lineage(&self, cluster: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cluster), |&inner| Some(self.parents[inner]))
            .take_while(|&cluster| cluster != ROOT)
    }

    fn line(&self, network: &Network, part: &Part, link: &Link) -> PartLine {
        let style = link.style();
        let arrows = link.merged.iter().filter(|given| given.direction == Direction::Forward);
        let is_two_way = arrows.clone().any(|given| given.reversed)
            && arrows.clone().any(|given| !given.reversed);
        let mut ends = [(link.from, &style.tail), (link.to, &style.head)];
        let [from, to] = [link.from, link.to].map(|node| network.nodes[node].order);
        let is_turned = if is_two_way { to < from } else { style.against_flow };
        if is_turned {
            ends.reverse();
        }
        let frames = ends.map(|(node, end)| {
            let id = end.cluster.as_ref()?;
            let mut around = self.lineage(self.nodes[part.local(node)].cluster);
            around.find(|&frame| network.clusters[self.frames[frame].index].id == *id)
        });
        let word = style.label.as_ref().map(|label| label.text.trim().to_lowercase());
        PartLine {
            ends: ends.map(|(node, _)| part.local(node)),
            is_turned,
            order: link.order,
            is_visible: !style.invisible,
            is_two_way,
            is_constraint: !style.unconstrained,
            min_length: style.min_length.map_or(1, |length| length as usize),
            ports: [None; 2],
            frames,
            texts: [None; 3],
            answer: match word.as_deref() {
                Some("yes" | "y" | "true") => Some(true),
                Some("no" | "n" | "false") => Some(false),
                _ => None,
            },
        }
    }

    /// The lines in the order of the file, but with a node's yes before its no.
    pub fn lines_in_turn(&self) -> Vec<usize> {
        let mut turns: Vec<usize> = (0..self.lines.len()).collect();
        turns.sort_by_key(|&line| (self.lines[line].order, self.lines[line].ends));
        let mut first_noes = BTreeMap::new();
        for turn in 0..turns.len() {
            let line = &self.lines[turns[turn]];
            match line.answer {
                Some(false) => _ = first_noes.entry(line.ends[0]).or_insert(turn),
                Some(true) => {
                    first_noes.remove(&line.ends[0]).into_iter().for_each(|no| turns.swap(no, turn))
                }
                None => {}
            }
        }
        turns
    }
}
