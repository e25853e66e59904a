//! The looks that a program gives to the parts of a network.

use serde::Deserialize;
use serde::de::IntoDeserializer;

use uncross_base::error::{Error, Result};
use uncross_model::{Color, Dash, NodeShape, Paint};

/// The looks of a node, a link or a cluster. What is not set is left to the theme.
///
/// ```
/// use uncross::{Appearance, Layout, NetworkBuilder, Solver};
///
/// let mut builder = NetworkBuilder::new();
/// builder.node("ok", "Tests pass?").node_appearance("ok", &Appearance::new().shape("diamond")?);
/// builder.directed_link("ok", "ship").link_label("yes");
/// builder.directed_link("ok", "mend").link_label("no");
/// builder.link_appearance(&Appearance::new().dashed());
/// builder.cluster("release", "Release", None, &["ship"], &Appearance::new().fill("honeydew")?)?;
/// let svg = Solver::new().layout(Layout::Layered).draw(&builder.build()?)?.picture().svg()?;
/// assert!(svg.contains("yes") && svg.contains("Release"));
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Appearance {
    pub(super) shape: Option<NodeShape>,
    pub(super) paint: Paint,
}

impl Appearance {
    /// Sets nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// A node's shape, by its name in a results document, such as `diamond` or `double_circle`.
    pub fn shape(self, name: &str) -> Result<Self> {
        let shape: std::result::Result<_, serde::de::value::Error> =
            NodeShape::deserialize(name.into_deserializer());
        Ok(Self { shape: Some(shape.map_err(Error::new)?), ..self })
    }

    /// The inside of a node or a cluster, as a CSS colour.
    pub fn fill(mut self, color: &str) -> Result<Self> {
        self.paint.fill = vec![css(color)?];
        Ok(self)
    }

    /// A link, or the outline of a node or a cluster, as a CSS colour.
    pub fn line_color(mut self, color: &str) -> Result<Self> {
        self.paint.outline.color = Some(css(color)?);
        Ok(self)
    }

    /// The width of that line, where an ordinary one has 1.
    pub fn line_width(mut self, width: f64) -> Self {
        self.paint.outline.width = Some(width);
        self
    }

    /// Dashes that line.
    pub fn dashed(mut self) -> Self {
        self.paint.outline.dash = Dash::Dashed;
        self
    }
}

fn css(color: &str) -> Result<Color> {
    Color::try_from(color.to_owned()).map_err(Error::new)
}
