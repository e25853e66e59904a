//! The user's choices about a picture, and the colours of each theme.

use std::str::FromStr;

use colorous::{BLUES, GREYS, INFERNO, VIRIDIS, YELLOW_GREEN_BLUE, YELLOW_ORANGE_BROWN};

use super::color::{Color, Ramp, hex};
use super::palette::Palette;
use super::paper::{PageSize, PrintArea, USUAL_MIN_FONT};
use uncross_base::error::{Error, Result};
use uncross_base::wording::{listed, quoted};
use uncross_model::Naming;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    pub theme: Theme,
    /// Leaves out hotspots, atlas and caption.
    pub clean: bool,
    /// Replaces the case's name, and shows even on a clean picture.
    pub title: Option<String>,
    /// The attribute whose values colour the nodes.
    pub color_by: Option<String>,
    /// In place of the theme's colours for groups.
    pub groups: Option<Palette>,
    pub naming: Naming,
    pub nodes: NodeDisplay,
    pub size: Option<PageSize>,
    /// In points.
    pub min_font: Option<f64>,
    /// These two overrule `clean`.
    pub atlas: Option<bool>,
    pub hotspots: Option<bool>,
    /// Lists the names with their cells.
    pub index: bool,
    /// Shades the crossings as if this many lay close together, so that pictures can be compared.
    pub heat_peak: Option<u64>,
    pub transparent: bool,
    /// Shows a letter grid without its walk and its phrase.
    pub puzzle: bool,
    /// Set by [`animated`](super::animated) alone.
    pub has_cues: bool,
}

impl Style {
    /// A figure in a document has that document's caption, and no room for an atlas.
    pub(super) fn settled(&self) -> Self {
        Self { clean: self.clean || self.size.is_some_and(PageSize::is_figure), ..self.clone() }
    }

    pub(super) fn has_atlas(&self) -> bool {
        self.atlas.unwrap_or(!self.clean || self.index)
    }

    pub(super) fn has_hotspots(&self) -> bool {
        self.hotspots.unwrap_or(!self.clean)
    }

    pub(super) fn print_area(&self) -> Option<PrintArea> {
        let is_bare = self.clean && !self.has_atlas();
        Some(PrintArea::new(self.size?, self.min_font.unwrap_or(USUAL_MIN_FONT), is_bare))
    }

    /// The width over the height of the room for the drawing, if the page has both sides.
    pub fn page_shape(&self) -> Option<f64> {
        let print = self.settled().print_area()?;
        Some(print.width() / print.height()?)
    }
}

/// Where the names of a network's nodes stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

impl FromStr for NodeDisplay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        chosen(
            text,
            &[
                ("auto", Self::Auto),
                ("boxes", Self::Boxes),
                ("dots", Self::Dots),
                ("numbers", Self::Numbers),
            ],
        )
    }
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        chosen(text, &[("light", Self::Light), ("dark", Self::Dark), ("print", Self::Print)])
    }
}

fn chosen<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim()));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        Error::new(format!(
            "{} is not one of {}",
            quoted(text),
            listed(choices.iter().map(|choice| choice.0))
        ))
    })
}

/// The colours of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
pub(super) struct ThemeColors {
    pub paper: Color,
    pub ink: Color,
    pub soft_ink: Color,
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

static LIGHT: ThemeColors = ThemeColors {
    paper: hex(0xffffff),
    ink: hex(0x16233a),
    soft_ink: hex(0x5f6c80),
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
};

static DARK: ThemeColors = ThemeColors {
    paper: hex(0x10151e),
    ink: hex(0xe9eef6),
    soft_ink: hex(0x98a5b9),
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
};

static PRINT: ThemeColors = ThemeColors {
    paper: hex(0xffffff),
    ink: hex(0x000000),
    soft_ink: hex(0x404040),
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
};
