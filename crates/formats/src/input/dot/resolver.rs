//! What the attributes of a graph mean: <https://graphviz.org/doc/info/attrs.html>.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::color::color;
use super::graph::{DotAttributes, DotGraph, style_words};
use super::lexer::DotId;
use super::nodes::POINTS_PER_INCH;
use crate::input::diagram::{is_monospace, pen_width, spacing, text_size};
use crate::input::draft::Draft;
use crate::input::values::number;
use uncross_base::error::Result;
use uncross_model::{
    Color, Dash, Flow, Layout, NetworkStyle, Pattern, Pen, Routing, TextStyle, hex,
};

/// Graphviz's, in points.
const USUAL_FONT_SIZE: f64 = 14.0;
/// Of `style=bold`.
const BOLD_WIDTH: f64 = 2.0;
/// In one list. More are too thin to see.
const MOST_COLORS: usize = 32;
/// What Graphviz draws and we do not. The page and the typeface are not among them,
/// as those are always the layout's and the theme's to choose.
#[rustfmt::skip]
pub(super) const UNDRAWN: [&str; 15] = [
    "_background", "concentrate", "decorate", "distortion", "gradientangle", "group", "landscape",
    "layer", "layers", "orientation", "rotate", "samehead", "sametail", "skew", "stylesheet",
];
#[rustfmt::skip]
const DRAWN_STYLES: [&str; 10] = [
    "solid", "dashed", "dotted", "bold", "invis", "invisible", "filled", "rounded", "striped",
    "wedged",
];

pub const RANKDIRS: [(&str, Flow); 4] =
    [("TB", Flow::Down), ("LR", Flow::Right), ("BT", Flow::Up), ("RL", Flow::Left)];

pub(super) struct Resolver<'g, 'a> {
    pub graph: &'g DotGraph<'a>,
    pub draft: Draft,
    /// The size of ordinary text, in points: that of most nodes.
    pub font_size: f64,
    /// The width of an ordinary line, in points.
    pub line_width: f64,
    /// The named cells of the nodes.
    pub ports: HashSet<(usize, String)>,
    /// By the names of their subgraphs, and by their ids.
    pub clusters: HashMap<String, usize>,
    /// By the index of each subgraph that is a cluster.
    pub cluster_ids: HashMap<usize, String>,
    /// For each edge, whether its link runs from its head to its tail.
    pub are_reversed: Vec<bool>,
}

impl<'g, 'a> Resolver<'g, 'a> {
    pub fn resolve(graph: &'g DotGraph<'a>, draft: Draft, link_label: &str) -> Result<Self> {
        let in_theme = |key| graph.theme.number(key).filter(|&value| value > 0.0);
        let mut resolver = Self {
            graph,
            draft,
            font_size: in_theme("fontsize").unwrap_or_else(|| commonest_font_size(graph)),
            line_width: in_theme("penwidth").unwrap_or(1.0),
            ports: HashSet::new(),
            clusters: HashMap::new(),
            cluster_ids: HashMap::new(),
            are_reversed: Vec::new(),
        };
        resolver.graph_attributes()?;
        resolver.nodes()?;
        resolver.subgraphs()?;
        resolver.links(link_label)?;
        Ok(resolver)
    }

    fn graph_attributes(&mut self) -> Result<()> {
        let attributes = self.graph.own();
        self.note_undrawn(attributes);
        let background =
            self.color(attributes, &["bgcolor"]).filter(|&color| color != hex(0xffffff));
        let splines = attributes.text("splines").map(|kind| kind.to_ascii_lowercase());
        let is_other = splines.as_ref().is_some_and(|kind| kind != "spline" && kind != "ortho");
        if is_other && attributes.flag("splines") != Some(true) {
            self.draft.not_drawn("splines");
        }
        let names = [('G', self.graph_name())];
        let title = self.label_of(attributes, "label", &names)?;
        let flow = attributes.text("rankdir").map(|name| flow(&name).unwrap_or_default());
        // `ranksep` may go on with the word `equally`, or with further numbers after colons.
        let [node_spacing, rank_spacing] = ["nodesep", "ranksep"].map(|key| {
            let inches = number(attributes.text(key)?.trim().split([' ', ':']).next()?)?;
            Some(spacing(inches * POINTS_PER_INCH / self.font_size))
        });
        let is_orthogonal = splines.as_deref() == Some("ortho");
        let routing = if is_orthogonal { Routing::Orthogonal } else { Routing::Spline };
        let hypertext = self.hypertext(attributes, &names)?;
        let is_at_top =
            attributes.text("labelloc").is_some_and(|place| place.starts_with(['t', 'T']));
        let title_at_foot = title.is_some() && !is_at_top;
        let title_style = title.as_ref().map(|title| title.style.clone());
        let network = self.draft.network();
        network.style = NetworkStyle {
            routing,
            node_spacing,
            rank_spacing,
            background,
            title: title_style.filter(|style| {
                title_at_foot || self.graph.engine.is_some() || *style != TextStyle::default()
            }),
            title_at_foot,
            hypertext,
            ..NetworkStyle::default()
        };
        network.title = title.map(|title| title.text);
        network.constraints.flow = flow;
        let stated = match attributes.text("layout").as_deref() {
            Some("neato" | "fdp" | "sfdp") => Layout::Straight,
            Some("dot") => Layout::Layered,
            _ if self.graph.is_directed || flow.is_some() => Layout::Layered,
            _ => Layout::Auto,
        };
        network.constraints.layout = self.graph.engine.unwrap_or(stated);
        Ok(())
    }

    /// Ranks and clusters ask for layers, unless the file names a spring layout.
    pub fn ask_for_layers(&mut self) {
        let layout = &mut self.draft.network().constraints.layout;
        if *layout == Layout::Auto {
            *layout = Layout::Layered;
        }
    }

    pub fn graph_name(&self) -> Option<DotId<'a>> {
        self.graph.subgraphs[0].name
    }

    pub fn note_undrawn(&mut self, attributes: &DotAttributes) {
        for attribute in attributes.all().filter(|attribute| !attribute.is_data) {
            if UNDRAWN.binary_search(&&*attribute.key).is_ok() {
                let value = attribute.value.text();
                if !matches!(&*value, "" | "false" | "portrait") && number(&value) != Some(0.0) {
                    self.draft.not_drawn(&attribute.key);
                }
            }
        }
        for word in style_words(&attributes.text("style").unwrap_or_default()) {
            if !DRAWN_STYLES.contains(&word) && stated_line_width(word).is_none() {
                self.draft.not_drawn(&format!("style={word}"));
            }
        }
    }

    /// The colours of the first of these attributes that is set.
    pub fn colors(&mut self, attributes: &DotAttributes, keys: &[&str]) -> Vec<Color> {
        let list = keys.iter().find_map(|key| attributes.text(key));
        list.map(|list| self.color_list(&list, attributes)).unwrap_or_default()
    }

    pub fn color(&mut self, attributes: &DotAttributes, keys: &[&str]) -> Option<Color> {
        self.colors(attributes, keys).first().copied()
    }

    /// Such as `red;0.3:blue`.
    pub fn color_list(&mut self, list: &str, attributes: &DotAttributes) -> Vec<Color> {
        if list.contains(';') {
            self.draft.not_drawn("the shares in a list of colours");
        }
        if list.split(':').nth(MOST_COLORS).is_some() {
            self.draft.not_drawn(&format!("more than {MOST_COLORS} colours in a list"));
        }
        let scheme = attributes.text("colorscheme").unwrap_or_default();
        let names = list.split(':').take(MOST_COLORS).flat_map(|item| item.split(';').next());
        let colors = names.filter(|name| !name.is_empty()).filter_map(|name| {
            let found = color(name, &scheme);
            if found.is_none() {
                self.draft.not_drawn(&format!("the unknown colour {name}"));
            }
            found
        });
        colors.collect()
    }

    /// In Graphviz's place, arrowheads and stated widths do not shrink with the type.
    pub fn ink_scale(&self) -> f64 {
        self.graph.engine.map_or(1.0, |_| (USUAL_FONT_SIZE / self.font_size).max(1.0))
    }

    pub fn pen(&self, attributes: &DotAttributes, color: Option<Color>) -> Pen {
        let (mut dash, mut width) = (Dash::Solid, None);
        for word in style_words(&attributes.text("style").unwrap_or_default()) {
            match word {
                "solid" => dash = Dash::Solid,
                "dashed" => dash = Dash::Dashed,
                "dotted" => dash = Dash::Dotted,
                "bold" => width = Some(BOLD_WIDTH),
                _ => width = stated_line_width(word).or(width),
            }
        }
        let points = attributes.number("penwidth").map(|points| points / self.line_width);
        Pen { color, width: points.or(width).and_then(|it| pen_width(it * self.ink_scale())), dash }
    }

    /// With `is_at_end`, `labelfontsize` and its like outrank `fontsize` and its like.
    pub fn text_style(&mut self, attributes: &DotAttributes, is_at_end: bool) -> TextStyle {
        let key = |keys: [&'static str; 2]| {
            keys[usize::from(is_at_end && attributes.text(keys[1]).is_some())]
        };
        let face = attributes.text(key(["fontname", "labelfontname"])).unwrap_or_default();
        let face = face.to_ascii_lowercase();
        let points = attributes.number(key(["fontsize", "labelfontsize"]));
        TextStyle {
            color: self.color(attributes, &[key(["fontcolor", "labelfontcolor"])]),
            size: points.and_then(|points| text_size(points / self.font_size)),
            bold: face.contains("bold"),
            italic: face.contains("italic") || face.contains("oblique"),
            monospace: is_monospace(&face),
            ..TextStyle::default()
        }
    }
}

/// `None` unless the style asks for a fill.
pub(super) fn fill_pattern(attributes: &DotAttributes) -> Option<Pattern> {
    let style = attributes.text("style")?;
    let has = |wanted| style_words(&style).any(|word| word == wanted);
    let gradient = || (has("filled") || has("radial")).then_some(Pattern::Gradient);
    let wedges = || has("wedged").then_some(Pattern::Wedges);
    has("striped").then_some(Pattern::Stripes).or_else(wedges).or_else(gradient)
}

/// The variant that the results document calls so.
pub(super) fn variant<T: serde::de::DeserializeOwned>(name: &str) -> Option<T> {
    serde_json::from_value(name.into()).ok()
}

pub(super) fn flow(rankdir: &str) -> Option<Flow> {
    RANKDIRS.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(rankdir)).map(|(_, flow)| flow)
}

fn stated_line_width(style: &str) -> Option<f64> {
    number(style.strip_prefix("setlinewidth(")?.strip_suffix(')')?)
}

pub(super) fn node_font_size(graph: &DotGraph, attributes: &DotAttributes) -> f64 {
    let stated = attributes.number("fontsize").or(graph.theme.number("fontsize"));
    stated.unwrap_or(USUAL_FONT_SIZE).max(1.0)
}

fn commonest_font_size(graph: &DotGraph) -> f64 {
    let mut counts = BTreeMap::new();
    for (_, attributes) in &graph.nodes {
        *counts.entry(node_font_size(graph, attributes).to_bits()).or_insert(0usize) += 1;
    }
    let commonest = counts.into_iter().rev().max_by_key(|&(_, count)| count);
    commonest.map_or(USUAL_FONT_SIZE, |(bits, _)| f64::from_bits(bits))
}
