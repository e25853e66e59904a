//! Sets every text of a network in type, which tells how much room each thing takes.

use super::bodies::{NodeBody, ONE_LINE, bodies};
use super::emphasis::Emphases;
use crate::scene::block::{Block, WIDEST_GIVEN};
use crate::scene::style::NodeDisplay;
use crate::scene::styling::Styling;
use crate::scene::words::counted;
use crate::text::{Fonts, printable};
use uncross_base::geometry::{Bounds, Size, xy};
use uncross_base::natural_order::natural_key;
use uncross_model::{Cluster, Drawing, Link, LinkEnd, Naming, Network, Sizes, TextStyle};

/// Texts on links and beside nodes are a little smaller than names.
const SIDE_TEXT_SIZE: f64 = 0.9;
/// Such a text stays on one line up to this many of its font sizes, about 20 letters.
const SIDE_TEXT_LINE: f64 = 10.0;
/// Margins across and down, in font sizes.
pub(super) const SIDE_TEXT_MARGIN: [f64; 2] = [0.2, 0.04];
pub(super) const TITLE_MARGIN: [f64; 2] = [0.6, 0.25];

pub(super) struct Measured<'a> {
    pub network: &'a Network,
    pub emphases: Emphases<'a>,
    pub bodies: Vec<NodeBody<'a>>,
    /// One per text of `Network::link_labels`.
    pub link_texts: Vec<Block>,
    /// With the node that each stands beside.
    pub node_texts: Vec<(usize, Block)>,
    /// One per cluster.
    pub titles: Vec<Block>,
    /// Whether numbers have taken the place of the names.
    pub has_numbers: bool,
}

pub fn measure(network: &Network, naming: &Naming, fonts: &Fonts) -> Sizes {
    let measured = Measured::new(network, naming, fonts);
    let vector = |size: Size| xy(size.width, size.height);
    let padded =
        |texts: &[Block], margin| texts.iter().map(|text| vector(text.padded(margin))).collect();
    let port = |node: usize, end: &LinkEnd| {
        let [low, high] = measured.bodies[node].ports.get(end.port.as_deref()?)?.corners();
        Some(Bounds { low, high })
    };
    let ports =
        |link: &Link| [port(link.from, &link.style().tail), port(link.to, &link.style().head)];
    let has_ports = network.links.iter().flat_map(ports).any(|port| port.is_some());
    Sizes {
        nodes: measured.bodies.iter().map(|body| vector(body.size)).collect(),
        link_labels: padded(&measured.link_texts, SIDE_TEXT_MARGIN),
        cluster_titles: padded(&measured.titles, TITLE_MARGIN),
        ports: if has_ports { network.links.iter().map(ports).collect() } else { Vec::new() },
    }
}

impl<'a> Measured<'a> {
    pub fn new(network: &'a Network, naming: &Naming, fonts: &Fonts) -> Self {
        let emphases = Emphases::new(network, naming);
        let side_text = |label| Block::of(label, SIDE_TEXT_LINE, fonts).scaled(SIDE_TEXT_SIZE);
        let title = |cluster: &Cluster| {
            let text = if cluster.style.invisible { "" } else { &cluster.label };
            Block::new(text, &cluster.style.text, WIDEST_GIVEN / 2.0, fonts)
        };
        let shown = network.nodes.iter().enumerate().filter(|(_, node)| !node.style().invisible);
        let beside = shown.filter_map(|(index, node)| {
            Some((index, side_text(node.style().outside_label.as_ref()?)))
        });
        Self {
            network,
            bodies: bodies(network, &emphases, fonts),
            emphases,
            link_texts: network.link_labels().map(|link| side_text(link.label)).collect(),
            has_numbers: false,
            node_texts: beside.collect(),
            titles: network.clusters.iter().map(title).collect(),
        }
    }

    /// Whether its shapes or texts carry meaning, which dots would lose.
    pub fn is_diagram(&self, drawing: &Drawing) -> bool {
        let is_shaped = |body: &NodeBody| body.table.is_some() || body.style.shape.is_some();
        drawing.flow.is_some() || !self.link_texts.is_empty() || self.bodies.iter().any(is_shaped)
    }

    /// The nodes that have a name to show, in the order of their names.
    pub fn alphabetical(&self) -> Vec<usize> {
        let is_named = |&node: &usize| {
            !self.bodies[node].name.is_empty() && !self.bodies[node].style.invisible
        };
        let mut nodes: Vec<_> = (0..self.bodies.len()).filter(is_named).collect();
        nodes.sort_by_cached_key(|&node| {
            natural_key(&printable(&self.emphases.names[node]).to_lowercase())
        });
        nodes
    }

    /// Beside a dot, a name leaves the showing of size to the dot, and may give way to a number.
    pub fn rename_for_dots(&mut self, styling: &Styling) {
        self.has_numbers = styling.style.node_style == NodeDisplay::Numbers;
        if self.has_numbers {
            for (node, number) in self.alphabetical().into_iter().zip(1..) {
                let style = TextStyle {
                    bold: self.bodies[node].emphasis.is_bold(),
                    ..TextStyle::default()
                };
                self.bodies[node].name =
                    Block::new(&format!("{number}"), &style, ONE_LINE, styling.fonts);
            }
        }
        for body in &mut self.bodies {
            body.table = None;
            if styling.print.is_some() || body.emphasis.area.is_some() {
                body.name.size = body.name.size.min(1.0);
            }
        }
    }

    /// Those that are drawn.
    pub fn texts(&self) -> impl Iterator<Item = &Block> {
        let inside =
            self.bodies.iter().filter(|body| !body.style.invisible).flat_map(NodeBody::texts);
        let beside = self.node_texts.iter().map(|(_, text)| text);
        inside
            .chain(beside)
            .chain(&self.link_texts)
            .chain(&self.titles)
            .filter(|text| !text.is_empty())
    }

    pub fn warning(&self) -> Option<String> {
        let cut = self.texts().filter(|text| text.is_cut).count();
        (cut > 0).then(|| {
            format!("the picture leaves out the middle of {}", counted(cut, "very long text"))
        })
    }
}
