//! The user's choices about a picture, and the colours of each theme.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use colorous::{BLUES, GREYS, INFERNO, VIRIDIS, YELLOW_GREEN_BLUE, YELLOW_ORANGE_BROWN};
use serde::de::{self, DeserializeOwned, IntoDeserializer};
use serde::{Deserialize, Deserializer};
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Vector, xy};
use uncross_model::{Color, Naming, Network, hex};

use super::block::LARGE_TEXT_CONTRAST;
use super::scale::Ramp;
use super::{PageSize, Palette, PrintArea, USUAL_MIN_FONT};

/// How pictures look. Each field is also a flag of the command and a keyword in Python.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Pictures"))]
#[cfg_attr(feature = "cli", command(args = negative_flags()))]
#[must_use]
pub struct Style {
    /// The colours
    #[cfg_attr(feature = "cli", arg(long, value_enum, default_value_t, ignore_case = true))]
    pub theme: Theme,
    /// Leave out the hotspots, atlas and caption, as is usual for a diagram outside a report
    #[cfg_attr(feature = "cli", arg(long))]
    pub clean: bool,
    /// Draw the atlas of lettered and numbered cells, even on a clean picture or a diagram
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    #[cfg_attr(feature = "cli", arg(default_value_if("no_atlas", "true", "false")))]
    pub atlas: Option<bool>,
    /// Mark the crossings, even on a clean picture or a diagram
    #[cfg_attr(feature = "cli", arg(long, num_args = 0, default_missing_value = "true"))]
    #[cfg_attr(feature = "cli", arg(default_value_if("no_hotspots", "true", "false")))]
    pub hotspots: Option<bool>,
    /// List the names with their atlas cells under the picture
    #[cfg_attr(feature = "cli", arg(long))]
    pub index: bool,
    /// The heading, in place of the case's id
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub title: Option<String>,
    /// Colour the nodes by this attribute. `community` and `degree` are always known
    #[cfg_attr(feature = "cli", arg(long, value_name = "ATTRIBUTE", alias = "colour-by"))]
    pub color_by: Option<String>,
    /// Colour the links by this attribute. `weight` is always known
    #[cfg_attr(feature = "cli", arg(long, value_name = "ATTRIBUTE", alias = "colour-links-by"))]
    pub color_links_by: Option<String>,
    /// Safe, muted, tableau, grey; a ramp like viridis or rdbu; teal,#e69f00; Owls=teal; or a table
    #[cfg_attr(feature = "cli", arg(long, value_name = "COLOURS"))]
    pub palette: Option<Palette>,
    /// Reword a key, as in degree=Partners, or leave out one or all: weight=none, none. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "WORD=TEXT"))]
    pub key: Vec<String>,
    /// Draw a panel for each value of this attribute of the links, in one arrangement with one key
    #[cfg_attr(feature = "cli", arg(long, value_name = "ATTRIBUTE"))]
    pub panels: Option<String>,
    /// Where the names stand
    #[cfg_attr(feature = "cli", arg(long, value_enum, value_name = "STYLE"))]
    #[cfg_attr(feature = "cli", arg(default_value_t, ignore_case = true))]
    pub node_style: NodeDisplay,
    /// Size the nodes by this attribute. `degree` is always known
    #[cfg_attr(feature = "cli", arg(long, value_name = "ATTRIBUTE"))]
    pub size_by: Option<String>,
    /// Name the nodes by this attribute. `id` is always known
    #[cfg_attr(feature = "cli", arg(long, value_name = "ATTRIBUTE"))]
    pub name_by: Option<String>,
    /// Name at most this many nodes, the most important first
    #[cfg_attr(feature = "cli", arg(long, value_name = "COUNT"))]
    pub names: Option<usize>,
    /// Always name this node. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "NODE"))]
    pub name: Vec<String>,
    /// Emphasise and always name this node. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub highlight: Vec<String>,
    /// The printed size: 3.5in, 89mm, 7x4in, A4, A0-landscape. Under 8in wide, the picture is clean
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE"))]
    #[serde(deserialize_with = "parsed")]
    pub size: Option<PageSize>,
    /// The smallest type in print, by default 7 points
    #[cfg_attr(feature = "cli", arg(long, value_name = "POINTS", value_parser = points))]
    pub min_font: Option<f64>,
    /// The width in pixels, by default as wide as the names need
    #[cfg_attr(feature = "cli", arg(long, value_name = "PIXELS"))]
    pub width: Option<u32>,
    /// Pixels per inch, by default 192, or 300 with a printed size
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub dpi: Option<u32>,
    /// Leave out the background
    #[cfg_attr(feature = "cli", arg(long))]
    pub transparent: bool,
    /// A .ttf, .otf or .ttc font for characters that the built-in one lacks. May be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub font: Vec<PathBuf>,
    /// Draw text as shapes, which look the same everywhere but cannot be searched
    #[cfg_attr(feature = "cli", arg(long))]
    pub outline_text: bool,
    /// Play a phrase's walk in the SVG file, as a .gif always does
    #[cfg_attr(feature = "cli", arg(long))]
    pub animate: bool,
    /// Show a phrase's letters alone, without the walk or the words
    #[cfg_attr(feature = "cli", arg(long))]
    pub puzzle: bool,

    /// The contents of the font files that a program hands over.
    #[doc(hidden)]
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub font_contents: Vec<Arc<[u8]>>,
    /// Shades the crossings as if this many lay close together, so that pictures can be compared.
    #[doc(hidden)]
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub heat_peak: Option<u64>,
    /// Paints the hotspots even where they are not asked for, with no key, for a viewer to hide.
    #[doc(hidden)]
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub is_viewed: bool,
    /// Set by `animated` alone.
    #[doc(hidden)]
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub has_cues: bool,
}

#[cfg(feature = "cli")]
fn negative_flags() -> [clap::Arg; 2] {
    let flag = |id, long| clap::Arg::new(id).long(long).action(clap::ArgAction::SetTrue);
    [
        flag("no_atlas", "no-atlas").overrides_with("atlas").help("Leave out the atlas"),
        flag("no_hotspots", "no-hotspots")
            .overrides_with("hotspots")
            .help("Leave out the marks and the glow at crossings"),
    ]
}

#[cfg(feature = "cli")]
fn points(text: &str) -> Result<f64> {
    text.trim_end_matches("pt").trim().parse().map_err(Error::new)
}

fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err = Error>>(
    text: D,
) -> std::result::Result<Option<T>, D::Error> {
    let text = Option::<String>::deserialize(text)?;
    text.map(|text| text.parse().map_err(de::Error::custom)).transpose()
}

fn chosen<T: DeserializeOwned>(name: &str) -> Result<T> {
    let name = name.trim().to_lowercase();
    T::deserialize(name.into_deserializer()).map_err(|error: de::value::Error| Error::new(error))
}

impl Style {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    uncross_base::setters! {
        theme(theme: Theme) => theme = theme;
        clean() => clean = true;
        atlas(is_drawn: bool) => atlas = Some(is_drawn);
        hotspots(are_drawn: bool) => hotspots = Some(are_drawn);
        index() => index = true;
        title(title: &str) => title = Some(title.into());
        color_by(attribute: &str) => color_by = Some(attribute.into());
        color_links_by(attribute: &str) => color_links_by = Some(attribute.into());
        panels(attribute: &str) => panels = Some(attribute.into());
        names(count: usize) => names = Some(count);
        size_by(attribute: &str) => size_by = Some(attribute.into());
        name_by(attribute: &str) => name_by = Some(attribute.into());
        width(pixels: u32) => width = Some(pixels);
        dpi(dpi: u32) => dpi = Some(dpi);
        transparent() => transparent = true;
        outline_text() => outline_text = true;
        animate() => animate = true;
        puzzle() => puzzle = true;
    }

    /// Sets `palette` from its name or its colours.
    pub fn palette(self, colors: &str) -> Result<Self> {
        Ok(Self { palette: Some(colors.parse()?), ..self })
    }

    /// Sets `node_style` from its name, such as `boxes` or `dots`.
    pub fn node_style(self, name: &str) -> Result<Self> {
        Ok(Self { node_style: chosen(name)?, ..self })
    }

    /// Sets `size` from a text such as `3.5in` or `A0-landscape`.
    pub fn size(self, size: &str) -> Result<Self> {
        Ok(Self { size: Some(size.parse()?), ..self })
    }

    /// Sets `min_font`. Fails outside its range.
    pub fn min_font(self, points: f64) -> Result<Self> {
        let (name, is_kept, rule) = min_font_rule(Some(points));
        let changed = is_kept.then_some(Self { min_font: Some(points), ..self });
        changed.ok_or_else(|| Error::new(format!("{name}: {rule}")))
    }

    /// Adds a node to `highlight`.
    pub fn highlight(mut self, name: &str) -> Self {
        self.highlight.push(name.into());
        self
    }

    /// Adds a node to `name`.
    pub fn name(mut self, node: &str) -> Self {
        self.name.push(node.into());
        self
    }

    /// Adds to `key` that a title or a value in the keys is to read otherwise.
    pub fn key(mut self, word: &str, text: &str) -> Self {
        self.key.push(format!("{word}={text}"));
        self
    }

    /// Adds a font by the content of its file.
    pub fn font(mut self, file: Vec<u8>) -> Self {
        self.font_contents.push(file.into());
        self
    }
}

/// The name of an option, whether its value keeps a rule, and that rule in words.
pub type Rule = (&'static str, bool, &'static str);

fn min_font_rule(points: Option<f64>) -> Rule {
    let is_kept = points.is_none_or(|points| (1.0..=100.0).contains(&points));
    ("min_font", is_kept, "the smallest type must be from 1 to 100 points")
}

#[doc(hidden)]
impl Style {
    pub fn rules(&self) -> impl Iterator<Item = Rule> {
        let is_hidden = self.puzzle && self.animate;
        let has_cells = self.atlas == Some(true) || self.hotspots == Some(true) || self.index;
        let is_rewording = |it: &String| it.contains('=') || it.trim().eq_ignore_ascii_case("none");
        [
            ("key", self.key.iter().all(is_rewording), "expected WORD=TEXT, WORD=none or none"),
            (
                "panels",
                self.panels.is_none() || !has_cells,
                "panels have no atlas, hotspots or index",
            ),
            min_font_rule(self.min_font),
            ("width", self.width != Some(0), "expected at least 1 pixel"),
            ("dpi", matches!(self.dpi, None | Some(1..=100_000)), "expected 1 to 100000"),
            ("index", !self.index || self.atlas != Some(false), "cannot be used without the atlas"),
            ("puzzle", !is_hidden, "a puzzle hides its walk, so it cannot be animated"),
        ]
        .into_iter()
    }

    pub fn naming(&self) -> Naming {
        let Self { name_by, size_by, highlight, name: always, panels, .. } = self.clone();
        let has_boxes = match self.node_style {
            NodeDisplay::Auto => None,
            display => Some(display == NodeDisplay::Boxes),
        };
        Naming { name_by, size_by, highlight, always, panels, has_boxes }
    }

    /// For a picture outside a report, where a diagram is drawn as its author wrote it.
    pub fn for_file(&self, network: &Network) -> Self {
        Self { clean: self.clean || network.is_diagram, ..self.clone() }
    }

    /// A figure in a document has that document's caption, and no room for an atlas.
    pub fn settled(&self) -> Self {
        Self { clean: self.clean || self.size.is_some_and(PageSize::is_figure), ..self.clone() }
    }

    pub fn has_atlas(&self) -> bool {
        self.panels.is_none() && self.atlas.unwrap_or(!self.clean || self.index)
    }

    pub fn has_hotspots(&self) -> bool {
        self.panels.is_none() && self.hotspots.unwrap_or(!self.clean)
    }

    pub(super) fn print_area(&self) -> Option<PrintArea> {
        let is_bare = self.clean && !self.has_atlas();
        Some(PrintArea::new(self.size?, self.min_font.unwrap_or(USUAL_MIN_FONT), is_bare))
    }

    /// The room for the drawing, in sizes of the least type. Its height is infinite unless it is
    /// given.
    pub fn page(&self) -> Option<Vector> {
        let print = self.settled().print_area()?;
        let height = print.height().filter(|_| self.panels.is_none()).unwrap_or(f64::INFINITY);
        Some(xy(print.width(), height) * print.min_font.recip())
    }

    /// The same for a picture of this network outside a report, or for each of its panels.
    pub fn page_in_file(&self, network: &Network) -> Option<Vector> {
        let style = self.for_file(network);
        let print = super::graph::panel_area(network, &style, style.settled().print_area()?);
        Some(xy(print.width(), print.height().unwrap_or(f64::INFINITY)) * print.min_font.recip())
    }
}

/// Where the names of a network's nodes stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum NodeDisplay {
    /// Boxes where every name fits, or else dots
    #[default]
    Auto,
    /// Names inside their nodes
    Boxes,
    /// Names beside their nodes, as many as fit
    Dots,
    /// Numbers beside the nodes, and the names in a key
    Numbers,
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        chosen(name)
    }
}

/// The colours of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Theme {
    /// Colour on white
    #[default]
    Light,
    /// Colour on near black, for slides and screens
    Dark,
    /// Black and grey on white
    Print,
}

/// Cool colours are for what was asked, warm ones for where it is crowded.
#[derive(Clone, Copy)]
pub(super) struct ThemeColors {
    pub paper: Color,
    pub ink: Color,
    pub soft_ink: Color,
    /// A file's own colour for a text is kept if it has this much contrast. An author sees a
    /// diagram on light paper, so there only a text that would vanish is changed.
    pub least_text_contrast: f64,
    /// The fill and the edge of a note.
    pub note: (Color, Color),
    pub rule: Color,
    pub link: Color,
    /// A link of negative weight.
    pub negative: Color,
    /// The ring around a node that the user chose.
    pub highlight: Color,
    /// Where a walk crosses itself.
    pub self_crossing: Color,
    /// The fill and the edge of a node of each rank.
    pub nodes: [(Color, Color); 3],
    /// From one crossing to many.
    pub heat: Ramp,
    /// From the faint rim of the glow under crossings to its core.
    pub glow: Ramp,
    /// From one visit to many.
    pub visits: Ramp,
    /// From the first step of a walk to the last.
    pub progress: Ramp,
    /// From a low value of a node's attribute to a high one.
    pub amounts: Ramp,
    /// The same for links, which must not fade into the paper.
    pub link_amounts: Ramp,
    /// From far below zero to far above, where colour can show a sign.
    pub signed: Option<[Color; 5]>,
}

impl Theme {
    pub(super) fn colors(self) -> &'static ThemeColors {
        match self {
            Self::Light => &LIGHT,
            Self::Dark => &DARK,
            Self::Print => &PRINT,
        }
    }
}

impl ThemeColors {
    /// Those that suit a file's own background.
    pub fn on(background: Color) -> Self {
        let paper = background.over(LIGHT.paper);
        let is_dark = paper.legible_ink().luminance() > paper.luminance();
        let colors = if is_dark { DARK } else { LIGHT };
        let link = colors.link.standing_out(paper, 2.5);
        Self { paper, link, least_text_contrast: LIGHT.least_text_contrast, ..colors }
    }
}

static LIGHT: ThemeColors = ThemeColors {
    paper: hex(0xffffff),
    ink: hex(0x16233a),
    soft_ink: hex(0x5f6c80),
    least_text_contrast: 1.5,
    note: (hex(0xfff7c9), hex(0xc2a93f)),
    rule: hex(0xc9d0db),
    link: hex(0x64768f),
    negative: hex(0xc8501e),
    highlight: hex(0xd6204e),
    self_crossing: hex(0xc93a5a),
    nodes: [
        (hex(0xedf3fb), hex(0x819dc2)),
        (hex(0xc3daf5), hex(0x5583bd)),
        (hex(0x1f4a85), hex(0x173a69)),
    ],
    heat: Ramp(INFERNO, 0.73, 0.25),
    glow: Ramp(INFERNO, 0.86, 0.56),
    visits: Ramp(YELLOW_ORANGE_BROWN, 0.08, 0.58),
    progress: Ramp(VIRIDIS, 0.62, 0.08),
    amounts: Ramp(BLUES, 0.1, 0.95),
    link_amounts: Ramp(YELLOW_GREEN_BLUE, 0.3, 0.92),
    signed: Some([hex(0xb2182b), hex(0xe5896b), hex(0xd6d6d6), hex(0x67a5cf), hex(0x1c5a9e)]),
};

static DARK: ThemeColors = ThemeColors {
    paper: hex(0x10151e),
    ink: hex(0xe9eef6),
    soft_ink: hex(0x98a5b9),
    least_text_contrast: LARGE_TEXT_CONTRAST,
    note: (hex(0x3a3520), hex(0xa8954a)),
    rule: hex(0x354052),
    link: hex(0x7a8da9),
    negative: hex(0xf08c5a),
    highlight: hex(0xff6b8b),
    self_crossing: hex(0xff6b8b),
    nodes: [
        (hex(0x1b2637), hex(0x526a8d)),
        (hex(0x274670), hex(0x6795d1)),
        (hex(0xa9d0ff), hex(0xd3e7ff)),
    ],
    heat: Ramp(INFERNO, 0.56, 0.97),
    glow: Ramp(INFERNO, 0.36, 0.64),
    visits: Ramp(YELLOW_ORANGE_BROWN, 1.0, 0.3),
    progress: Ramp(YELLOW_GREEN_BLUE, 0.22, 0.66),
    amounts: Ramp(BLUES, 0.95, 0.1),
    link_amounts: Ramp(YELLOW_GREEN_BLUE, 0.78, 0.05),
    signed: Some([hex(0xff9d7a), hex(0xb45f4d), hex(0x474e5a), hex(0x4a84b8), hex(0x9fd2ff)]),
};

static PRINT: ThemeColors = ThemeColors {
    paper: hex(0xffffff),
    ink: hex(0x000000),
    soft_ink: hex(0x404040),
    least_text_contrast: LARGE_TEXT_CONTRAST,
    note: (hex(0xf2f2f2), hex(0x404040)),
    rule: hex(0xb0b0b0),
    link: hex(0x6a6a6a),
    negative: hex(0x303030),
    highlight: hex(0x000000),
    self_crossing: hex(0x000000),
    nodes: [
        (hex(0xffffff), hex(0x404040)),
        (hex(0xe2e2e2), hex(0x202020)),
        (hex(0x202020), hex(0x000000)),
    ],
    heat: Ramp(GREYS, 0.6, 1.0),
    glow: Ramp(GREYS, 0.35, 0.55),
    visits: Ramp(GREYS, 0.02, 0.72),
    progress: Ramp(GREYS, 0.55, 1.0),
    amounts: Ramp(GREYS, 0.05, 0.9),
    link_amounts: Ramp(GREYS, 0.3, 1.0),
    signed: None,
};
