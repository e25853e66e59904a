//! How a file wants its nodes, links and clusters to look, in terms that no format owns.
//!
//! The results document stores these types as they stand, so a field or a name, once released,
//! stays. What is `None` or empty is left to the theme.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Color, Flow, Ordered, Position, Routing, Side};
use crate::sparse;

sparse! {
    pub struct NetworkStyle {
        pub routing: Routing,
        /// The least space between two nodes on one level, in font sizes.
        pub node_spacing: Option<f64>,
        /// The same between two levels.
        pub rank_spacing: Option<f64>,
        /// Its outermost clusters are swimlanes.
        pub has_lanes: bool,
    }

    pub struct NodeStyle {
        pub shape: Option<NodeShape>,
        pub paint: Paint,
        /// Of its label.
        pub text: TextStyle,
        /// Rounds the corners of a shape that has any.
        pub rounded: bool,
        /// How many outlines it has, where that is not usual for its shape. May be 0.
        pub peripheries: Option<u8>,
        /// The least width and height, in font sizes.
        pub least_size: [f64; 2],
        /// The cells of a record or a table, which are drawn in place of the label.
        pub cells: Option<Cell>,
        /// A further text, beside the shape.
        pub outside_label: Option<Label>,
        /// Links end at it, but nothing of it is drawn.
        pub invisible: bool,
        /// Which of its links keep the order in which they were written.
        pub ordering: Option<Ordered>,
    }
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

sparse! {
    pub struct ClusterStyle {
        pub paint: Paint,
        pub text: TextStyle,
        pub rounded: bool,
        /// It keeps its members together, but has no frame and no title.
        pub invisible: bool,
        /// The way that links run inside it, where that is its own.
        pub flow: Option<Flow>,
    }

    /// The inside and the outline of a node, a cell or a cluster.
    pub struct Paint {
        pub fill: Vec<Color>,
        /// How several fill colours share the shape.
        pub pattern: Pattern,
        pub outline: Pen,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    #[default]
    Gradient,
    Stripes,
    Wedges,
}

sparse! {
    #[derive(PartialOrd)]
    pub struct Pen {
        pub color: Option<Color>,
        /// Where an ordinary line has 1. A line of width 0 is not drawn.
        pub width: Option<f64>,
        pub dash: Dash,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dash {
    #[default]
    Solid,
    Dashed,
    Dotted,
}

sparse! {
    #[derive(PartialOrd)]
    pub struct Label {
        /// With the author's line breaks.
        pub text: String,
        pub style: TextStyle,
    }

    #[derive(PartialOrd)]
    pub struct TextStyle {
        pub color: Option<Color>,
        /// Where ordinary text has 1.
        pub size: Option<f64>,
        pub bold: bool,
        pub italic: bool,
        /// Of each of the author's lines. Those past the end are centred.
        pub align: Vec<Align>,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Align {
    #[default]
    Centre,
    Left,
    Right,
}

sparse! {
    /// A cell of a record or a table. It holds a text, or rows of further cells.
    pub struct Cell {
        pub label: Label,
        /// A record's fields are one row, or rows of one cell each.
        pub rows: Vec<Vec<Cell>>,
        /// How many columns and rows it takes beyond its first.
        pub extra_span: [u16; 2],
        pub paint: Paint,
        /// The name by which links end at it.
        pub port: Option<String>,
    }

    #[derive(PartialOrd)]
    pub struct LinkStyle {
        /// The text at its middle.
        pub label: Option<Label>,
        pub pen: Pen,
        /// The colours of further strands beside the first.
        pub strands: Vec<Color>,
        /// At the link's `from`.
        pub tail: LinkEnd,
        /// At the link's `to`.
        pub head: LinkEnd,
        pub invisible: bool,
        /// It has no say in the levels of its nodes.
        pub unconstrained: bool,
        /// Its `to` belongs on an earlier level than its `from`, as with DOT's `dir=back`.
        pub against_flow: bool,
        /// The fewest levels that it descends, where that is not 1.
        pub min_length: Option<u32>,
        /// The side of its `from` on which its `to` stands, as a note does.
        pub head_beside: Option<Side>,
    }

    #[derive(PartialOrd)]
    pub struct LinkEnd {
        pub label: Option<Label>,
        /// Drawn only where the link's direction puts an arrowhead.
        pub arrow: Arrow,
        /// The arrowhead is an outline.
        pub hollow: bool,
        /// The cell of the node at which it ends.
        pub port: Option<String>,
        /// The side of the node or the cell at which it ends.
        pub side: Option<Side>,
    }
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
}

impl Label {
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), style: TextStyle::default() }
    }
}
