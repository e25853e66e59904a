//! The colour of each node: from its file, from an attribute, from its cluster, or by its tier.

use super::attributes::NodeAttribute;
use super::bodies::NodeBody;
use super::emphasis::{Emphasis, Tier};
use super::swatches::{Meaning, OTHER_GROUPS, Swatch, amounts, given, groups};
use crate::scene::{Color, Palette, Styling, Theme, ThemeColors};
use crate::text::printable;
use uncross_model::{Drawing, Network, NodeShape};

#[derive(Default)]
pub(super) struct Coloring {
    /// One per node, or none if nodes go by tier.
    swatches: Vec<Option<Swatch>>,
    pub meaning: Meaning,
    pub attribute: String,
    /// Whether the user chose the attribute, which then overrules the file's own fills.
    is_asked: bool,
    /// Whether the file fills any node, so that a tint on the others would mislead.
    has_fills: bool,
    is_by_cluster: bool,
    /// For clusters without frames, where the nodes have colours of their own.
    pub clusters: Option<Box<Self>>,
    pub warning: Option<String>,
}

impl Coloring {
    pub fn new(drawing: &Drawing, styling: &Styling) -> Self {
        let (network, style) = (&drawing.network, styling.style);
        let usual = if style.theme == Theme::Print { Palette::grey } else { Palette::safe };
        let palette = style.palette.clone().unwrap_or_else(usual);
        let asked =
            style.color_by.as_deref().map(|it| NodeAttribute::asked(network, it, "--color-by"));
        // Readers also give a cluster's title as the `group` of its members.
        let group =
            || NodeAttribute::given(network, "group").filter(|_| network.clusters.is_empty());
        let (attribute, warning) = match asked {
            Some(Ok(attribute)) => (Some(attribute), None),
            Some(Err(warning)) => (None, Some(warning)),
            None => (NodeAttribute::given(network, "color").or_else(group), None),
        };
        let mut own = attribute.map(|it| Self::by(it, &palette, styling)).unwrap_or_default();
        own.is_asked = style.color_by.is_some();
        own.has_fills = network.nodes.iter().any(|node| !node.style().paint.fill.is_empty());
        match Self::by_cluster(network, &palette).filter(|_| !drawing.geometry.has_frames()) {
            Some(clusters) if own.swatches.is_empty() => {
                own = Self { has_fills: own.has_fills, ..clusters }
            }
            clusters => own.clusters = clusters.map(Box::new),
        }
        let is_idle = style.palette.is_some()
            && own.clusters.is_none()
            && matches!(own.meaning, Meaning::Given);
        let idle =
            is_idle.then(|| "--palette has no effect without groups; add --color-by".to_owned());
        Self { warning: warning.or(idle), ..own }
    }

    fn by(attribute: NodeAttribute, palette: &Palette, styling: &Styling) -> Self {
        let values: Vec<_> = attribute.values.iter().map(Option::as_deref).collect();
        let (swatches, meaning) = given(&values, attribute.name == "color")
            .or_else(|| amounts(&attribute, palette, styling))
            .unwrap_or_else(|| groups(&values, palette));
        Self { swatches, meaning, attribute: attribute.name, ..Self::default() }
    }

    /// Each cluster goes by its title, after that of the cluster around it.
    fn by_cluster(network: &Network, palette: &Palette) -> Option<Self> {
        let mut names: Vec<Option<String>> = Vec::new();
        for cluster in &network.clusters {
            let outer = cluster.parent.and_then(|parent| names[parent].clone());
            let is_untitled = cluster.label.trim().is_empty();
            let own = printable(if is_untitled { &cluster.id } else { &cluster.label });
            names.push(match outer {
                _ if cluster.style.invisible => outer,
                Some(outer) => Some(format!("{outer} › {own}")),
                None => Some(own),
            });
        }
        let values: Vec<_> =
            network.nodes.iter().map(|node| names[node.cluster?].as_deref()).collect();
        values.iter().any(Option::is_some).then(|| {
            let (swatches, meaning) = groups(&values, palette);
            let attribute = "cluster".into();
            Self { swatches, meaning, attribute, is_by_cluster: true, ..Self::default() }
        })
    }

    pub fn goes_by_tier(&self) -> bool {
        self.swatches.is_empty() && !self.has_fills
    }

    pub fn swatch(&self, node: usize) -> Option<Swatch> {
        *self.swatches.get(node)?
    }

    /// The colour that two nodes share as members of one group.
    pub fn shared(&self, nodes: [usize; 2]) -> Option<Color> {
        let [one, other] = nodes.map(|node| self.swatch(node));
        let is_group = |swatch: &Swatch| swatch.shapes.is_none() && swatch.color != OTHER_GROUPS;
        let is_shared = one == other && matches!(self.meaning, Meaning::Groups(_));
        Some(one.filter(|swatch| is_shared && is_group(swatch))?.color)
    }

    /// The fill and the usual edge of a node's shape.
    pub fn paint(&self, node: usize, body: &NodeBody, theme: &ThemeColors) -> (Vec<Color>, Color) {
        let (paint, is_given) = (&body.style.paint, matches!(self.meaning, Meaning::Given));
        let cluster =
            self.clusters.as_ref().filter(|_| is_given).and_then(|clusters| clusters.swatch(node));
        let (swatch, is_given) = (self.swatch(node).or(cluster), is_given && cluster.is_none());
        let (fill, edge) = match swatch {
            _ if !(paint.fill.is_empty() || self.is_asked && swatch.is_some()) => {
                return (paint.fill.clone(), edge_of(paint.fill[0].over(theme.paper), theme));
            }
            _ if body.style.shape == Some(NodeShape::Text) && (is_given || swatch.is_none()) => {
                return (Vec::new(), theme.link);
            }
            _ if is_given && !self.is_asked && paint.outline.color.is_some() => {
                (theme.paper, theme.link)
            }
            Some(Swatch { color, .. }) => (color, edge_of(color, theme)),
            None if body.style.shape == Some(NodeShape::Note) => theme.note,
            None if !self.goes_by_tier() => (theme.paper, theme.link),
            // A shape is told by its outline, which must hold its own against the links.
            None if body.style.shape.is_some() && !body.emphasis.is_highlighted => {
                (theme.nodes[0].0, theme.nodes[1].1)
            }
            None => theme.nodes[shade(body.emphasis) as usize],
        };
        (vec![fill], edge)
    }

    /// The colour of a node's dot.
    pub fn solid(&self, node: usize, body: &NodeBody, theme: &ThemeColors) -> Color {
        let own = body.style.paint.fill.first().copied().or(body.style.paint.outline.color);
        let chosen = self.swatch(node).map(|swatch| swatch.color);
        let color = if self.is_asked { chosen.or(own) } else { own.or(chosen) };
        color.unwrap_or_else(|| {
            if self.goes_by_tier() { dot_color(shade(body.emphasis), theme) } else { theme.paper }
        })
    }

    /// The colour of the node's cluster, if that has no frame.
    pub fn cluster_color(&self, node: usize) -> Option<Color> {
        let clusters = if self.is_by_cluster { self } else { self.clusters.as_ref()? };
        Some(clusters.swatch(node)?.color)
    }
}

fn shade(emphasis: Emphasis) -> Tier {
    if emphasis.is_highlighted { Tier::Hub } else { emphasis.tier }
}

pub(super) fn edge_of(fill: Color, theme: &ThemeColors) -> Color {
    fill.towards(theme.ink, 0.5)
}

pub(super) fn dot_color(tier: Tier, theme: &ThemeColors) -> Color {
    let paling = if theme.paper.luminance() > 0.5 { 0.3 } else { 0.1 };
    let plain = theme.nodes[1].1.towards(theme.paper, paling);
    plain.towards(theme.nodes[2].0, f64::from(tier as u8) / 2.0)
}
