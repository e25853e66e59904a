//! What a scene is made of. Every choice is settled here, so that the formats cannot disagree.

pub use super::path::{Path, PathStep};
use super::{Color, Cue};
use crate::text::{CAP_HEIGHT, Line};
use uncross_base::geometry::{Bounds, Vector, xy};

/// Items that a viewer shows or hides together.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub name: &'static str,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub geometry: Geometry,
    pub fill: Option<Color>,
    /// With round caps and joins. On text, it is a halo beneath the fill.
    pub stroke: Option<Stroke>,
    /// A letter for its kind and its index, by which scripts find it.
    pub id: Option<(char, usize)>,
    /// The same for it and its neighbours together, where a thing has several items.
    pub group: Option<(char, usize)>,
    pub tooltip: Option<String>,
    /// Only in an animated scene.
    pub cue: Option<Cue>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: f64,
    /// The lengths of a dash and of a gap, without their round ends.
    pub dashes: Option<[f64; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Geometry {
    /// With the radius of its corners.
    Box(Bounds, f64),
    Path(Path),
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

impl Text {
    /// Text whose capitals are centred on the height of `at`.
    pub(super) fn level_with(at: Vector, lines: Vec<Line>, size: f64, anchor: Anchor) -> Self {
        let drop = CAP_HEIGHT - lines.len().saturating_sub(1) as f64 * LINE_PITCH;
        Self { lines, at: at + xy(0.0, drop * size / 2.0), size, anchor }
    }

    /// Each line with its anchor point.
    pub fn anchored_lines(&self) -> impl Iterator<Item = (&Line, Vector)> {
        let place = |row: usize, indent| self.at + xy(indent, row as f64 * LINE_PITCH) * self.size;
        let written = self.lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty());
        written.map(move |(row, line)| (line, place(row, line.indent)))
    }

    /// Each line with the left end of its baseline.
    pub fn placed_lines(&self) -> impl Iterator<Item = (&Line, Vector)> {
        let share = self.anchor as u8 as f64 / 2.0;
        self.anchored_lines()
            .map(move |(line, at)| (line, at - xy(line.width * self.size * share, 0.0)))
    }
}

/// Gives the id to the items of one thing.
pub(super) fn identify(items: &mut [Item], id: (char, usize)) {
    match items {
        [only] => only.id = Some(id),
        _ => items.iter_mut().for_each(|item| item.group = Some(id)),
    }
}

impl Item {
    fn new(geometry: Geometry) -> Self {
        Self { geometry, fill: None, stroke: None, id: None, group: None, tooltip: None, cue: None }
    }

    pub(super) fn rounded(area: Bounds, radius: f64) -> Self {
        Self::new(Geometry::Box(area, radius))
    }

    pub(super) fn disc(centre: Vector, radius: f64) -> Self {
        Self::rounded(Bounds::square(centre, radius), radius)
    }

    pub(super) fn path(path: Path) -> Self {
        Self::new(Geometry::Path(path))
    }

    pub(super) fn text(text: Text, color: Color) -> Self {
        Self::new(Geometry::Text(text)).filled(color)
    }

    pub(super) fn filled(self, color: Color) -> Self {
        Self { fill: Some(color), ..self }
    }

    pub(super) fn stroked(self, color: Color, width: f64) -> Self {
        Self { stroke: Some(Stroke { color, width, dashes: None }), ..self }
    }

    pub(super) fn with_stroke(self, stroke: Option<Stroke>) -> Self {
        Self { stroke, ..self }
    }

    pub(super) fn shift(&mut self, by: Vector) {
        match &mut self.geometry {
            Geometry::Box(area, _) => *area = area.moved(by),
            Geometry::Path(path) => path.shift(by),
            Geometry::Text(text) => text.at += by,
        }
    }
}
