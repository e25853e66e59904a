//! What a scene is made of. Every choice is settled here, so that the formats cannot disagree.

pub use super::path::{Path, PathStep};
use super::{Color, Cue};
use std::sync::Arc;

use crate::image::Image;
use crate::text::{CAP_HEIGHT, EMOJI_MARGINS, Fonts, Line, RunStyle};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::{Address, Hypertext};

/// Items that a viewer shows or hides together.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub name: &'static str,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub graphic: Graphic,
    pub fill: Option<Color>,
    /// With round caps and joins. On text, it is a halo beneath the fill.
    pub stroke: Option<Stroke>,
    /// By which scripts find it.
    pub id: Option<Part>,
    /// The same for it and its neighbours together, where a thing has several items.
    pub group: Option<Part>,
    /// The thing that it shows, whatever its element or group is called.
    pub part_of: Option<Part>,
    pub tooltip: Option<String>,
    /// What its file gives the thing that it is a part of.
    pub hypertext: Option<Arc<Hypertext>>,
    /// Only in an animated scene.
    pub cue: Option<Cue>,
}

/// A part of a network's picture, with the index of the node, link or cluster that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Node(usize),
    Name(usize),
    /// All those of one node.
    Loops(usize),
    Line(usize),
    Arrowheads(usize),
    Frame(usize),
    Title(usize),
    /// With its index in `Network::labels`.
    SideText(usize),
}

impl Part {
    /// Its id in an SVG. The report's scripts and `docs/pictures.md` have the same letters.
    pub fn id(self) -> String {
        let (letter, index) = match self {
            Self::Node(node) => ('n', node),
            Self::Name(node) => ('t', node),
            Self::Loops(node) => ('o', node),
            Self::Line(link) => ('l', link),
            Self::Arrowheads(link) => ('a', link),
            Self::Frame(cluster) => ('c', cluster),
            Self::Title(cluster) => ('h', cluster),
            Self::SideText(text) => ('x', text),
        };
        format!("{letter}{index}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: f64,
    /// The lengths of a dash and of a gap, without their round ends.
    pub dashes: Option<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Graphic {
    /// With the radius of its corners.
    Box(Bounds, f64),
    Path(Path),
    Image(Bounds, Arc<Image>),
    /// No shape ever lies over text.
    Text(Text),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub lines: Vec<Line>,
    /// On the first baseline.
    pub at: Vector,
    pub size: f64,
    pub anchor: Anchor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// From one baseline to the next, in font sizes.
pub(super) const LINE_PITCH: f64 = 1.12;

/// How far below the baseline the lines under, through and over a text lie, and how thick they are.
const RULE_HEIGHTS: [f64; 3] = [0.13, -0.28, -0.88];
const RULE_WIDTH: f64 = 0.065;

/// How far below the first each line's baseline lies, in font sizes.
pub(super) fn baselines<'a>(
    lines: impl IntoIterator<Item = &'a Line>,
) -> impl Iterator<Item = f64> {
    lines.into_iter().scan((0.0, None), |(depth, above), line| {
        *depth += above.replace(line.height).map_or(0.0, |above| 0.25 * above + 0.75 * line.height);
        Some(*depth * LINE_PITCH)
    })
}

impl Text {
    /// Each run with the box of its letters, from their baseline up by its size.
    fn placed_runs(&self) -> impl Iterator<Item = (&RunStyle, Bounds)> {
        self.placed_lines().flat_map(move |(line, at)| {
            line.extents().map(move |(run, [left, right])| {
                let corners = [xy(left, -run.rise - run.size), xy(right, -run.rise)];
                (run, Bounds::around(corners.map(|corner| at + corner * self.size)))
            })
        })
    }

    /// The lines under, through and over its runs, each with its own colour if it has one.
    pub fn rules(&self) -> impl Iterator<Item = (Bounds, Option<Color>)> {
        self.placed_runs().flat_map(|(run, area)| {
            let heights = RULE_HEIGHTS.into_iter().zip(run.rules).filter(|&(_, is_drawn)| is_drawn);
            heights.map(move |(height, _)| {
                let centre = xy(area.centre().x, area.high.y + height * area.height());
                (Bounds::centred(centre, xy(area.width(), RULE_WIDTH * area.height())), run.color)
            })
        })
    }

    /// The characters that are drawn in colour.
    pub fn emoji(&self, fonts: &Fonts) -> impl Iterator<Item = (Bounds, Arc<Image>)> {
        self.placed_lines().flat_map(move |(line, at)| {
            let clusters = line.glyphs.chunk_by(|one, next| one.source == next.source);
            clusters.filter(|glyphs| fonts.face(glyphs[0].face).has_color).filter_map(
                move |glyphs| {
                    let (first, size) = (&glyphs[0], line.style_of(&glyphs[0]).size);
                    let width =
                        glyphs.iter().map(|glyph| f64::from(glyph.advance)).sum::<f64>() / size;
                    let (image, [side, above, below]) = (
                        fonts.face(first.face).emoji(&line.text[first.source.clone()], width)?,
                        EMOJI_MARGINS,
                    );
                    let corner = xy(first.x.into(), first.y.into()) - xy(side, above) * size;
                    let height = (above + below) * size * self.size;
                    let width = height * image.pixels[0] as f64 / image.pixels[1] as f64;
                    Some((Bounds::at(at + corner * self.size, xy(width, height)), image))
                },
            )
        })
    }

    /// The box of each run, with its own link if it has one.
    pub fn links(&self) -> impl Iterator<Item = (Bounds, Option<&Address>)> {
        self.placed_runs()
            .map(|(run, area)| (area.moved(xy(0.0, 0.2 * area.height())), run.href.as_ref()))
    }

    /// Text whose capitals are centred on the height of `at`.
    pub(super) fn level_with(at: Vector, lines: Vec<Line>, size: f64, anchor: Anchor) -> Self {
        let first = lines.first().map_or(1.0, |line| line.height);
        let drop = CAP_HEIGHT * first - baselines(&lines).last().unwrap_or(0.0);
        Self { lines, at: at + xy(0.0, drop * size / 2.0), size, anchor }
    }

    /// Each line with its anchor point.
    pub fn anchored_lines(&self) -> impl Iterator<Item = (&Line, Vector)> {
        let written =
            self.lines.iter().zip(baselines(&self.lines)).filter(|(line, _)| !line.text.is_empty());
        written.map(|(line, depth)| (line, self.at + xy(line.indent, depth) * self.size))
    }

    /// Each line with the left end of its baseline.
    pub fn placed_lines(&self) -> impl Iterator<Item = (&Line, Vector)> {
        let share = self.anchor as u8 as f64 / 2.0;
        self.anchored_lines()
            .map(move |(line, at)| (line, at - xy(line.width * self.size * share, 0.0)))
    }
}

/// Gives the id to the items of one thing.
pub(super) fn identify(items: &mut [Item], id: Part) {
    items.iter_mut().for_each(|item| item.part_of = Some(id));
    match items {
        [only] => only.id = Some(id),
        _ => items.iter_mut().for_each(|item| item.group = Some(id)),
    }
}

pub(super) fn shared(hypertext: &Option<Box<Hypertext>>) -> Option<Arc<Hypertext>> {
    hypertext.clone().map(Arc::from)
}

/// Gives a thing's link, tooltip, id and class to those of its items that have none of their own.
pub(super) fn link_up(items: &mut [Item], hypertext: &Option<Arc<Hypertext>>) {
    items
        .iter_mut()
        .filter(|item| item.hypertext.is_none())
        .for_each(|item| item.hypertext.clone_from(hypertext));
}

impl Item {
    pub(super) fn image(area: Bounds, image: Arc<Image>) -> Self {
        Self::new(Graphic::Image(area, image))
    }

    fn new(graphic: Graphic) -> Self {
        Self {
            graphic,
            fill: None,
            stroke: None,
            id: None,
            group: None,
            part_of: None,
            tooltip: None,
            hypertext: None,
            cue: None,
        }
    }

    pub(crate) fn rounded(area: Bounds, radius: f64) -> Self {
        Self::new(Graphic::Box(area, radius))
    }

    pub(super) fn disc(centre: Vector, radius: f64) -> Self {
        Self::rounded(Bounds::square(centre, radius), radius)
    }

    pub(super) fn path(path: Path) -> Self {
        Self::new(Graphic::Path(path))
    }

    pub(super) fn text(text: Text, color: Color) -> Self {
        Self::new(Graphic::Text(text)).filled(color)
    }

    pub(crate) fn filled(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    pub(super) fn stroked(self, color: Color, width: f64) -> Self {
        Self { stroke: Some(Stroke { color, width, dashes: None }), ..self }
    }

    pub(super) fn with_stroke(self, stroke: Option<Stroke>) -> Self {
        Self { stroke, ..self }
    }

    pub(super) fn shift(&mut self, by: Vector) {
        match &mut self.graphic {
            Graphic::Box(area, _) | Graphic::Image(area, _) => *area = area.moved(by),
            Graphic::Path(path) => path.transform(|point| point + by),
            Graphic::Text(text) => text.at += by,
        }
    }
}
