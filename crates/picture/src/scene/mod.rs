//! Turns a solution into shapes and text, with every position and colour settled.

mod atlas;
mod block;
mod cue;
mod graph;
mod index;
mod item;
mod legend;
mod miniature;
mod page;
mod palette;
mod paper;
mod path;
mod piper;
mod printing;
mod ramps;
mod scale;
mod style;
mod styling;
#[cfg(test)]
pub mod tests;
mod words;

use std::sync::Arc;

use crate::text::{Fonts, Line};
pub use cue::Cue;
pub use graph::{check, has_attribute, measure, scales_after};
pub use item::{Anchor, Graphic, Item, Layer, Part, Path, PathStep, Stroke, Text};
pub use palette::Palette;
pub use paper::{POINTS_PER_INCH, PageSize, USUAL_MIN_FONT};
pub use style::{NodeDisplay, Rule, Style, Theme};
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Bounds, Vector};
use uncross_base::limits;
pub use uncross_model::Color;
use uncross_model::{Hypertext, Solution};

// What the parts of every picture are drawn with.
use self::{
    atlas::Atlas,
    block::{Block, Ink},
    item::{identify, link_up, shared},
    legend::{Key, Legend},
    paper::PrintArea,
    scale::CountScale,
    style::ThemeColors,
    styling::Styling,
    words::{amount, counted},
};

/// The font size of an ordinary name in picture coordinates, which are CSS pixels.
pub(crate) const EM: f64 = 14.0;
/// Picture coordinates are CSS pixels.
pub const UNITS_PER_INCH: f64 = 96.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub size: Vector,
    /// How wide it is on paper, if that was asked for.
    pub inches: Option<f64>,
    /// Without that, the width at which its smallest type is as large as was asked for.
    pub least_inches: Option<f64>,
    /// The drawing itself, without the page around it.
    pub subject: Bounds,
    /// `None` if transparent.
    pub background: Option<Color>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    pub title: String,
    /// A sentence or two to print under the picture.
    pub caption: String,
    /// What the picture shows, for those who cannot see it.
    pub alt: String,
    pub warnings: Vec<String>,
    pub guide: Guide,
    /// What the file gives the whole drawing.
    pub hypertext: Option<Arc<Hypertext>>,
}

/// Where things are in a picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guide {
    /// One per node of a network.
    pub nodes: Vec<NodeSpot>,
    /// One per line that is drawn, if the network is a diagram.
    pub links: Vec<LinkSpot>,
    /// The middle of each node's shape, in the first panel if there are several.
    pub centres: Vec<Vector>,
    /// The frame or the mark of each cluster, where it has one.
    pub clusters: Vec<Option<NodeSpot>>,
    /// The most crossings first. Every crossing is in exactly one; a clean picture has none.
    pub hotspots: Vec<Hotspot>,
    /// The most crossings that lie close together.
    pub heat_peak: u64,
    /// The cells of a letter grid, by row and then column.
    pub cells: Vec<Vec<Bounds>>,
    /// The words under that grid, each with the place of its first letter in the walk.
    pub words: Vec<(Bounds, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NodeSpot {
    pub area: Bounds,
    pub cell: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LinkSpot {
    pub link: usize,
    /// From its tail to its head, as far as their arrowheads.
    pub line: Vec<Vector>,
    /// Of those arrowheads.
    pub tips: [Option<Vector>; 2],
}

/// A cluster of crossings, named by the cell where they are densest.
#[derive(Clone, Debug, PartialEq)]
pub struct Hotspot {
    pub cell: String,
    pub crossings: usize,
    pub area: Bounds,
    /// The links involved, those with the most crossings here first.
    pub links: Vec<usize>,
    /// The centres of its marks, to a tenth of a unit.
    pub marks: Vec<[f64; 2]>,
    /// The two links that cross at each mark.
    pub pairs: Vec<[usize; 2]>,
}

/// `title` heads the picture unless the style has one of its own.
pub fn build(solution: &Solution, title: &str, style: &Style, fonts: &Fonts) -> Scene {
    let mut style = style.settled();
    // The other themes are asked for in place of the file's own paper.
    let background = match solution {
        Solution::Drawing(drawing) if style.theme == Theme::Light => {
            drawing.network.style.background
        }
        _ => None,
    };
    style.transparent |= style.clean && background.is_some_and(|color| color.alpha == 0);
    let (style, theme) = (&style, &background.map_or(*style.theme.colors(), ThemeColors::on));
    let compose = |print| {
        let styling = Styling { style, theme, fonts, print };
        let (figure, title) = match solution {
            Solution::Drawing(drawing) => (graph::figure(drawing, &styling), title.into()),
            Solution::Walk(walk) => {
                (piper::figure(walk, &styling), piper::heading(walk, title, &styling))
            }
        };
        page::compose(figure, &title, &styling)
    };
    let mut scene = printing::fitted(style, matches!(solution, Solution::Walk(_)), compose);
    scene.warnings.extend(words::missing_characters(scene.lines().flat_map(Line::missing)));
    scene
}

/// A walk's scene, with the cues that spell its phrase letter by letter.
pub fn animated(solution: &Solution, title: &str, style: &Style, fonts: &Fonts) -> Result<Scene> {
    let Solution::Walk(walk) = solution else {
        return Err(Error::new("only the walk of a phrase can be animated, not a network"));
    };
    if style.puzzle {
        return Err(Error::new("a puzzle hides its walk, so it cannot be animated"));
    }
    limits::ANIMATED_LETTERS.check(walk.points.iter().flatten().count())?;
    Ok(build(solution, title, &Style { has_cues: true, ..style.clone() }, fonts))
}

impl Scene {
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.layers.iter().flat_map(|layer| &layer.items)
    }

    pub fn texts(&self) -> impl Iterator<Item = (&Item, &Text)> {
        self.items().filter_map(|item| match &item.graphic {
            Graphic::Text(text) => Some((item, text)),
            _ => None,
        })
    }

    /// For a page that has ids, classes and clicks of its own. `None` if it is that already.
    pub fn without_hyperlinks(&self) -> Option<Self> {
        let has_links =
            self.lines().flat_map(|line| &line.runs).any(|run| run.style.href.is_some());
        if !has_links && self.hypertext.is_none() && self.items().all(|it| it.hypertext.is_none()) {
            return None;
        }
        let mut scene = Self { hypertext: None, ..self.clone() };
        for item in scene.layers.iter_mut().flat_map(|layer| &mut layer.items) {
            item.tooltip =
                item.hypertext.take().and_then(|it| it.tooltip.clone()).or(item.tooltip.take());
            if let Graphic::Text(text) = &mut item.graphic {
                text.lines
                    .iter_mut()
                    .flat_map(|line| &mut line.runs)
                    .for_each(|run| run.style.href = None);
            }
        }
        Some(scene)
    }

    pub fn smallest_type(&self) -> Option<f64> {
        self.texts().map(|(_, text)| text.size).reduce(f64::min)
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.texts().flat_map(|(_, text)| &text.lines)
    }
}
