//! The printed size of a picture, and the room that it leaves for the drawing.

use std::str::FromStr;

use uncross_base::error::{Error, Result};
use uncross_base::geometry::Vector;
use uncross_base::wording::quoted;

pub const POINTS_PER_INCH: f64 = 72.0;
const MILLIMETRE: f64 = POINTS_PER_INCH / 25.4;
const UNITS: [(&str, f64); 4] =
    [("in", POINTS_PER_INCH), ("mm", MILLIMETRE), ("cm", 10.0 * MILLIMETRE), ("pt", 1.0)];
const PAPERS: [(&str, &str); 10] = [
    ("a0", "841x1189mm"),
    ("a1", "594x841mm"),
    ("a2", "420x594mm"),
    ("a3", "297x420mm"),
    ("a4", "210x297mm"),
    ("a5", "148x210mm"),
    ("a6", "105x148mm"),
    ("letter", "8.5x11in"),
    ("legal", "8.5x14in"),
    ("tabloid", "11x17in"),
];
/// In inches. Acrobat refuses a longer page.
const SIDES: std::ops::RangeInclusive<f64> = 0.5..=200.0;
/// In points: the least that most journals accept.
pub const USUAL_MIN_FONT: f64 = 7.0;
/// The size of a key's type, where the page's own font size is 1.
pub(super) const KEY_TYPE: f64 = 0.86;

/// The printed size of a picture: a width, both sides, or a kind of paper.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PageSize {
    /// In points.
    pub(super) width: f64,
    pub(super) height: Option<f64>,
}

impl FromStr for PageSize {
    type Err = Error;

    fn from_str(given: &str) -> Result<Self> {
        let text = given.to_lowercase().replace(char::is_whitespace, "").replace('×', "x");
        let name = text.trim_end_matches("-landscape").trim_end_matches("-portrait");
        if let Some((_, sides)) = PAPERS.iter().find(|(paper, _)| *paper == name) {
            let upright: Self = sides.parse()?;
            let turned = upright.height.map(|width| Self { width, height: Some(upright.width) });
            return Ok(turned.filter(|_| text.ends_with("landscape")).unwrap_or(upright));
        }
        let unit = |text: &str| UNITS.into_iter().find(|(name, _)| text.ends_with(name));
        let length = |side: &str| {
            let (name, points) = unit(side).or(unit(&text))?;
            Some(side.strip_suffix(name).unwrap_or(side).parse::<f64>().ok()? * points)
        };
        let size = match text.split('x').map(length).collect::<Vec<_>>()[..] {
            [Some(width)] => Self { width, height: None },
            [Some(width), height @ Some(_)] => Self { width, height },
            _ => {
                return Err(Error::new(format!(
                    "{} is not a size; give a width like 3.5in or 89mm, both sides like 7x4in, \
                     or paper like A4, letter or A0-landscape",
                    quoted(given)
                )));
            }
        };
        let is_possible = |side: f64| SIDES.contains(&(side / POINTS_PER_INCH));
        if !size.height.into_iter().chain([size.width]).all(is_possible) {
            return Err(Error::new("each side of a page must be from 0.5 to 200 inches"));
        }
        Ok(size)
    }
}

impl PageSize {
    /// Whether it is narrower than a sheet of paper, and so a figure in a document.
    pub(super) fn is_figure(self) -> bool {
        self.width < 8.0 * POINTS_PER_INCH
    }

    pub(super) fn longest(self) -> f64 {
        self.width.max(self.height.unwrap_or(0.0))
    }
}

/// What a page of a given size leaves for the drawing. All lengths are in points.
#[derive(Clone, Copy, Debug)]
pub(super) struct PrintArea {
    pub page: PageSize,
    pub min_font: f64,
    /// The font size of the heading, the atlas and the keys.
    pub em: f64,
    /// At the left and at the right.
    pub margin: f64,
    /// Between the drawing and the frame of its atlas.
    pub padding: f64,
    /// The height of the margins, the heading and the keys together.
    pub reserved: f64,
    /// Points per unit of the picture, as far as that is known yet.
    pub scale: f64,
}

impl PrintArea {
    /// The least share of a page's height that goes to the drawing, however long the keys are.
    const LEAST_SHARE: f64 = 0.3;

    pub fn new(page: PageSize, min_font: f64, is_bare: bool) -> Self {
        // A hair more, so that no program's rounding finds less.
        let min_font = 1.002 * min_font;
        // 11 points on A4 and 25 on A0: a poster is read from further off, but not in proportion.
        let em = (11.0 * libm::pow(page.longest() / 842.0, 0.6)).max(min_font / KEY_TYPE);
        let bare_margin = if page.is_figure() { 0.2 } else { 1.2 };
        let margin = em * if is_bare { bare_margin } else { 1.75 };
        let reserved = if is_bare { 2.0 * margin } else { 9.0 * em };
        let padding = em * if is_bare { 0.15 } else { 0.5 };
        Self { page, min_font, em, margin, padding, reserved, scale: em / super::EM }
    }

    pub fn width(self) -> f64 {
        (self.page.width - 2.0 * self.margin).max(Self::LEAST_SHARE * self.page.width)
    }

    pub fn height(self) -> Option<f64> {
        self.page.height.map(|height| (height - self.reserved).max(Self::LEAST_SHARE * height))
    }

    /// The points per unit at which something just fits.
    pub fn scale_for(self, size: Vector) -> f64 {
        (self.width() / size.x).min(self.height().map_or(f64::INFINITY, |height| height / size.y))
    }
}

/// Such as `7.2x4in`, rounded up, as `--size` takes it.
pub(super) fn in_inches(width: f64, height: Option<f64>) -> String {
    let side = |points: f64| ((points / POINTS_PER_INCH * 10.0).ceil() / 10.0).to_string();
    [width].into_iter().chain(height).map(side).collect::<Vec<_>>().join("x") + "in"
}
