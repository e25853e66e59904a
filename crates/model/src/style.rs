//! How a file wants its nodes, links and clusters to look, in terms that no format owns.
//!
//! The results document stores these types as they stand, so a field or a name, once released,
//! stays. What is `None` or empty is left to the theme.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Color, Position};
use uncross_base::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NodeStyle {
    #[serde(skip_serializing_if = "is_default")]
    pub shape: Option<NodeShape>,
    #[serde(skip_serializing_if = "is_default")]
    pub paint: Paint,
    /// Of its label.
    #[serde(skip_serializing_if = "is_default")]
    pub text: TextStyle,
    /// Rounds the corners of a shape that has any.
    #[serde(skip_serializing_if = "is_default")]
    pub rounded: bool,
    /// How many outlines it has, where that is not usual for its shape. May be 0.
    #[serde(skip_serializing_if = "is_default")]
    pub peripheries: Option<u8>,
    /// The least width and height, in font sizes.
    #[serde(skip_serializing_if = "is_default")]
    pub least_size: [f64; 2],
    /// The cells of a record or a table, which are drawn in place of the label.
    #[serde(skip_serializing_if = "is_default")]
    pub cells: Option<Cell>,
    /// A further text, beside the shape.
    #[serde(skip_serializing_if = "is_default")]
    pub outside_label: Option<Label>,
    /// Links end at it, but nothing of it is drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub invisible: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NodeShape {
    Box,
    Square,
    Rounded,
    Stadium,
    /// A box with a second rule at each side.
    Subroutine,
    Ellipse,
    Circle,
    DoubleCircle,
    Diamond,
    Triangle,
    InvertedTriangle,
    House,
    InvertedHouse,
    Pentagon,
    Hexagon,
    Octagon,
    Parallelogram,
    /// Leaning to the left.
    ReversedParallelogram,
    Trapezium,
    InvertedTrapezium,
    Cylinder,
    Note,
    Folder,
    /// A box with a notch in its left side.
    Flag,
    /// A dot without text.
    Point,
    /// A dot in a ring, without text: where a state diagram ends.
    FinalPoint,
    /// A thick rule without text: where a state diagram forks or joins.
    Bar,
    /// Bare text.
    Text,
}

/// The inside and the outline of a node, a cell or a cluster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Paint {
    #[serde(skip_serializing_if = "is_default")]
    pub fill: Vec<Color>,
    /// How several fill colours share the shape.
    #[serde(skip_serializing_if = "is_default")]
    pub pattern: Pattern,
    #[serde(skip_serializing_if = "is_default")]
    pub outline: Pen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    #[default]
    Gradient,
    Stripes,
    Wedges,
}

#[derive(Clone, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(default)]
pub struct Pen {
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// Where an ordinary line has 1. A line of width 0 is not drawn.
    #[serde(skip_serializing_if = "is_default")]
    pub width: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub dash: Dash,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dash {
    #[default]
    Solid,
    Dashed,
    Dotted,
}

#[derive(Clone, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    /// With the author's line breaks.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub style: TextStyle,
}

#[derive(Clone, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(default)]
pub struct TextStyle {
    #[serde(skip_serializing_if = "is_default")]
    pub color: Option<Color>,
    /// Where ordinary text has 1.
    #[serde(skip_serializing_if = "is_default")]
    pub size: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    pub bold: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub italic: bool,
    /// Of each of the author's lines. Those past the end are centred.
    #[serde(skip_serializing_if = "is_default")]
    pub align: Vec<Align>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Align {
    #[default]
    Centre,
    Left,
    Right,
}

/// A cell of a record or a table. It holds a text, or rows of further cells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cell {
    #[serde(skip_serializing_if = "is_default")]
    pub label: Label,
    /// A record's fields are one row, or rows of one cell each.
    #[serde(skip_serializing_if = "is_default")]
    pub rows: Vec<Vec<Cell>>,
    /// How many columns and rows it takes beyond its first.
    #[serde(skip_serializing_if = "is_default")]
    pub extra_span: [u16; 2],
    #[serde(skip_serializing_if = "is_default")]
    pub paint: Paint,
    /// The name by which links end at it.
    #[serde(skip_serializing_if = "is_default")]
    pub port: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(default)]
pub struct LinkStyle {
    /// The text at its middle.
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<Label>,
    #[serde(skip_serializing_if = "is_default")]
    pub pen: Pen,
    /// The colours of further strands beside the first.
    #[serde(skip_serializing_if = "is_default")]
    pub strands: Vec<Color>,
    /// At the link's `from`.
    #[serde(skip_serializing_if = "is_default")]
    pub tail: LinkEnd,
    /// At the link's `to`.
    #[serde(skip_serializing_if = "is_default")]
    pub head: LinkEnd,
    #[serde(skip_serializing_if = "is_default")]
    pub invisible: bool,
    /// It has no say in the levels of its nodes.
    #[serde(skip_serializing_if = "is_default")]
    pub unconstrained: bool,
    /// Its `to` belongs on an earlier level than its `from`, as with DOT's `dir=back`.
    #[serde(skip_serializing_if = "is_default")]
    pub against_flow: bool,
    /// The fewest levels that it descends, where that is not 1.
    #[serde(skip_serializing_if = "is_default")]
    pub min_length: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(default)]
pub struct LinkEnd {
    #[serde(skip_serializing_if = "is_default")]
    pub label: Option<Label>,
    /// Drawn only where the link's direction puts an arrowhead.
    #[serde(skip_serializing_if = "is_default")]
    pub arrow: Arrow,
    /// The arrowhead is an outline.
    #[serde(skip_serializing_if = "is_default")]
    pub hollow: bool,
    /// The cell of the node at which it ends.
    #[serde(skip_serializing_if = "is_default")]
    pub port: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Arrow {
    #[default]
    Normal,
    Vee,
    Inverted,
    Dot,
    Diamond,
    Box,
    Tee,
    Crow,
    Cross,
}

/// The type of an attribute's values, which exports keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ValueType {
    Boolean,
    Integer,
    Real,
    Text,
}

impl NodeStyle {
    pub fn plain() -> &'static Self {
        static PLAIN: LazyLock<NodeStyle> = LazyLock::new(NodeStyle::default);
        &PLAIN
    }
}

impl LinkStyle {
    pub fn plain() -> &'static Self {
        static PLAIN: LazyLock<LinkStyle> = LazyLock::new(LinkStyle::default);
        &PLAIN
    }

    pub fn labels(&self) -> impl Iterator<Item = (Position, &Label)> {
        let labels = [&self.tail.label, &self.label, &self.head.label];
        let positions = [Position::Tail, Position::Middle, Position::Head].into_iter();
        positions.zip(labels).filter_map(|(position, label)| Some((position, label.as_ref()?)))
    }

    pub fn drop_labels(&mut self) {
        (self.tail.label, self.label, self.head.label) = (None, None, None);
    }
}

impl Label {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), style: TextStyle::default() }
    }
}
