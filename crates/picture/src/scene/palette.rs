//! The colours that tell groups apart, or that show amounts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use serde::Deserialize;
use uncross_base::error::{Error, Result};
use uncross_base::wording::quoted;
use uncross_model::{Color, Dash, NodeShape, hex};

use super::ramps::{self, Stops};

/// Okabe and Ito's hues, parted in lightness until the first eight differ by at least 16 in
/// CIEDE2000 with or without deuteranopia, and by 15 with protanopia.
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

/// Lines in grey differ by their dashes first.
const GREY_LINES: [u32; 6] = [0x202020, 0x202020, 0x202020, 0xa0a0a0, 0xa0a0a0, 0xa0a0a0];
const DASHES: [Dash; 3] = [Dash::Solid, Dash::Dashed, Dash::Dotted];
const TABLE_EXTENSIONS: [&str; 5] = ["csv", "tsv", "txt", "xlsx", "ods"];
const ADVICE: &str = "give safe, muted, tableau or grey, a ramp like viridis or rdbu, colours like \
                      teal,#e69f00 or Owls=teal, or a .csv file";

/// The colours for groups or amounts. It is parsed from the name of a set or of a ramp, a list of
/// CSS colours, each perhaps after a group's name and `=`, or the path of a table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Given")]
pub struct Palette {
    /// For the groups that it does not name. May be empty.
    pub(super) colors: Vec<Color>,
    pub(super) kind: Kind,
    pub(super) named: Vec<NamedColor>,
    table: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// Colours in no order.
    #[default]
    Set,
    /// Its groups also differ in shape, or in their dashes.
    Grey,
    /// The user listed its colours, so their order is a scale too.
    List,
    Sequential,
    /// Its middle stands for zero.
    Diverging,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct NamedColor {
    pub value: String,
    /// What the key calls it.
    pub label: String,
    pub color: Color,
}

/// As JSON may have it.
#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "invalid type: expected a text, a list of colours, or groups with colours"
)]
enum Given {
    Text(String),
    Colors(Vec<String>),
    Pairs(Vec<(String, String)>),
    Map(BTreeMap<String, String>),
}

impl Palette {
    fn of(colors: &[u32], kind: Kind) -> Self {
        Self { colors: colors.iter().copied().map(hex).collect(), kind, ..Self::default() }
    }

    pub(super) fn safe() -> Self {
        Self::of(&SAFE, Kind::Set)
    }

    pub(super) fn muted() -> Self {
        Self::of(&MUTED, Kind::Set)
    }

    pub(super) fn tableau() -> Self {
        let colors = colorous::TABLEAU10.map(|it| u32::from_be_bytes([0, it.r, it.g, it.b]));
        Self::of(&colors, Kind::Set)
    }

    pub(super) fn grey() -> Self {
        Self::of(&GREYS, Kind::Grey)
    }

    pub(super) fn grey_lines() -> Self {
        Self::of(&GREY_LINES, Kind::Grey)
    }

    pub(super) fn is_ramp(&self) -> bool {
        matches!(self.kind, Kind::Sequential | Kind::Diverging)
    }

    /// That of a group's dots, and that of its boxes.
    pub(super) fn shapes(&self, group: usize) -> Option<[NodeShape; 2]> {
        (self.kind == Kind::Grey).then_some(SHAPES[group % SHAPES.len()])
    }

    pub(super) fn dash(&self, group: usize) -> Dash {
        if self.kind == Kind::Grey { DASHES[group % DASHES.len()] } else { Dash::Solid }
    }

    /// The file that holds its colours, if one does.
    #[doc(hidden)]
    pub fn table(&self) -> Option<&Path> {
        self.table.as_deref()
    }

    /// With the rows of its table: each a value, what the key calls it, and its colour.
    #[doc(hidden)]
    pub fn filled(&self, rows: Vec<(String, String, Color)>) -> Self {
        let named =
            rows.into_iter().map(|(value, label, color)| NamedColor { value, label, color });
        Self { named: named.collect(), ..self.clone() }
    }

    fn listed<'a>(entries: impl Iterator<Item = (Option<&'a str>, &'a str)>) -> Result<Self> {
        let mut palette = Self { kind: Kind::List, ..Self::default() };
        for (group, text) in entries {
            let cause = || format!("{} is no palette and no colour; {ADVICE}", quoted(text.trim()));
            let color = Color::from_cell(text).filter(|color| color.alpha > 0);
            let color = color.ok_or_else(|| Error::new(cause()))?.with_opacity(1.0);
            match group.map(|group| group.trim().to_owned()) {
                Some(value) => {
                    palette.named.push(NamedColor { label: value.clone(), value, color })
                }
                None => palette.colors.push(color),
            }
        }
        Ok(palette)
    }
}

impl FromStr for Palette {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        match name.as_str() {
            "safe" => return Ok(Self::safe()),
            "muted" => return Ok(Self::muted()),
            "tableau" | "tab10" => return Ok(Self::tableau()),
            "grey" | "gray" | "greys" | "grays" => return Ok(Self::grey()),
            _ => {}
        }
        if let Some((Stops(colors), is_diverging)) = ramps::named(&name) {
            let kind = if is_diverging { Kind::Diverging } else { Kind::Sequential };
            return Ok(Self { colors, kind, ..Self::default() });
        }
        if name.rsplit_once('.').is_some_and(|(_, ending)| TABLE_EXTENSIONS.contains(&ending)) {
            return Ok(Self { table: Some(text.into()), ..Self::default() });
        }
        let mut depth = 0;
        let entries = text.split(|character| {
            depth += i32::from(character == '(') - i32::from(character == ')');
            character == ',' && depth == 0
        });
        Self::listed(
            entries.map(|it| it.rsplit_once('=').map_or((None, it), |it| (Some(it.0), it.1))),
        )
    }
}

impl TryFrom<Given> for Palette {
    type Error = Error;

    fn try_from(given: Given) -> Result<Self> {
        match given {
            Given::Text(text) => text.parse(),
            Given::Colors(colors) => Self::listed(colors.iter().map(|it| (None, &**it))),
            Given::Pairs(pairs) => Self::listed(pairs.iter().map(|it| (Some(&*it.0), &*it.1))),
            Given::Map(map) => Given::Pairs(map.into_iter().collect()).try_into(),
        }
    }
}
