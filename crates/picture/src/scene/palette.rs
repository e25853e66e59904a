//! The colours that tell groups of nodes apart.

use std::str::FromStr;

use uncross_base::error::{Error, Result};
use uncross_base::wording::quoted;
use uncross_model::{Color, NodeShape, hex};

/// Okabe and Ito's hues, parted in lightness until the first eight differ by at least 16 in CIEDE2000
/// with or without deuteranopia, and by 15 with protanopia.
const SAFE: [u32; 10] = [
    0x8cc4f5, 0xefae3d, 0x48b08e, 0xfadbe6, 0x2a66b0, 0xc9552a, 0xfffdb8, 0x6b2748, 0x9d7be0,
    0xa9d66b,
];
/// Paul Tol's "muted" scheme.
const MUTED: [u32; 9] =
    [0x88ccee, 0xcc6677, 0xddcc77, 0x117733, 0x332288, 0xaa4499, 0x44aa99, 0x999933, 0x882255];
/// Four greys go round against the shapes, so that no two groups have both alike.
const GREYS: [u32; 10] = [
    0xffffff, 0x303030, 0xd4d4d4, 0x9a9a9a, 0x303030, 0xffffff, 0x9a9a9a, 0xd4d4d4, 0x303030,
    0xffffff,
];
/// The shape of each grey group's dots, and of its boxes.
const SHAPES: [[NodeShape; 2]; 8] = {
    use NodeShape::*;
    [
        [Circle, Stadium],
        [Square, Box],
        [Triangle, Hexagon],
        [Diamond, Parallelogram],
        [InvertedTriangle, Trapezium],
        [Pentagon, Octagon],
        [Hexagon, InvertedTrapezium],
        [House, ReversedParallelogram],
    ]
};

/// The colours for groups of nodes: `safe`, `muted`, `tableau`, `grey`, or a list of CSS colours.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    pub(super) colors: Vec<Color>,
    /// Its groups also differ in shape.
    pub(super) is_grey: bool,
    /// The user listed its colours, so their order is a scale too.
    pub(super) is_listed: bool,
}

impl Palette {
    fn of(colors: &[u32]) -> Self {
        Self { colors: colors.iter().copied().map(hex).collect(), is_grey: false, is_listed: false }
    }

    pub(super) fn safe() -> Self {
        Self::of(&SAFE)
    }

    pub(super) fn grey() -> Self {
        Self { is_grey: true, ..Self::of(&GREYS) }
    }

    /// That of a group's dots, and that of its boxes.
    pub(super) fn shapes(&self, group: usize) -> Option<[NodeShape; 2]> {
        self.is_grey.then_some(SHAPES[group % SHAPES.len()])
    }

    /// A colour along the list, from 0 to 1.
    pub(super) fn between(&self, share: f64) -> Color {
        let place = share * (self.colors.len() - 1) as f64;
        self.colors[place.floor() as usize]
            .towards(self.colors[place.ceil() as usize], place.fract())
    }
}

impl FromStr for Palette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let tableau =
            colorous::TABLEAU10.map(|color| u32::from_be_bytes([0, color.r, color.g, color.b]));
        match text.trim().to_lowercase().as_str() {
            "safe" => return Ok(Self::safe()),
            "muted" => return Ok(Self::of(&MUTED)),
            "tableau" => return Ok(Self::of(&tableau)),
            "grey" | "gray" | "greys" | "grays" => return Ok(Self::grey()),
            _ => {}
        }
        let mut depth = 0;
        let names = text.split(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        });
        let advice = "give safe, muted, tableau, grey, or colours like teal,#e69f00";
        let unknown = |name| Error::new(format!("{name} is no palette and no colour; {advice}"));
        let colors =
            names.map(|name| Color::parse(name).ok_or_else(|| unknown(quoted(name.trim()))));
        Ok(Self { colors: colors.collect::<Result<_>>()?, is_grey: false, is_listed: true })
    }
}
