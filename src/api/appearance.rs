//! Attributes, texts, looks and clusters for the networks that a program builds.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IntoDeserializer;

use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::quoted;
use uncross_model::{Cluster, Color, Dash, Label, Link, NetworkBuilder, NodeShape, Paint};

/// The looks of a node, a link or a cluster. What is not set is left to the theme.
///
/// ```
/// use uncross::{Appearance, Layout, NetworkBuilder, Solver};
///
/// let mut builder = NetworkBuilder::new();
/// builder.node("ok", "Tests pass?").node_appearance("ok", &Appearance::new().shape("diamond")?);
/// builder.directed_link("ok", "ship").link_label("yes");
/// builder.directed_link("ok", "mend").link_label("no").link_appearance(&Appearance::new().dashed());
/// builder.cluster("release", "Release", None, &["ship"], &Appearance::new().fill("honeydew")?)?;
/// let svg = Solver::new().layout(Layout::Layered).draw(&builder.build()?)?.picture().svg()?;
/// assert!(svg.contains("yes") && svg.contains("Release"));
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Appearance {
    shape: Option<NodeShape>,
    paint: Paint,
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

/// A node that is not known yet is added. The methods for links change the one added last, and do
/// nothing before there is one.
impl NetworkBuilder {
    /// Sets the heading of the network's pictures.
    pub fn title(&mut self, title: &str) -> &mut Self {
        self.unsorted.title = Some(title.to_owned());
        self
    }

    /// Gives a node a value, by which pictures can colour, size or name it.
    pub fn attribute(&mut self, id: &str, name: &str, value: &str) -> &mut Self {
        let node = self.add_node(id);
        self.node_mut(node).attributes.insert(name.to_owned(), value.to_owned());
        self
    }

    /// Sets a node's shape, fill and outline.
    pub fn node_appearance(&mut self, id: &str, appearance: &Appearance) -> &mut Self {
        let node = self.add_node(id);
        let style = self.node_mut(node).style_mut();
        (style.shape, style.paint) = (appearance.shape, appearance.paint.clone());
        self
    }

    /// Puts a text on the link.
    pub fn link_label(&mut self, text: &str) -> &mut Self {
        self.change_link(|link| {
            Arc::make_mut(link.style.get_or_insert_default()).label = Some(Label::new(text));
        })
    }

    /// Gives the link a weight, which sets its width. One that is not finite is none.
    pub fn link_weight(&mut self, weight: f64) -> &mut Self {
        self.change_link(|link| link.weight = weight.is_finite().then_some(weight))
    }

    /// Sets the link's colour, width and dashes.
    pub fn link_appearance(&mut self, appearance: &Appearance) -> &mut Self {
        let pen = appearance.paint.outline.clone();
        self.change_link(|link| Arc::make_mut(link.style.get_or_insert_default()).pen = pen)
    }

    /// Groups nodes under a title. Fails if `id` is taken, or if `parent` is no earlier cluster.
    pub fn cluster(
        &mut self,
        id: &str,
        title: &str,
        parent: Option<&str>,
        members: &[&str],
        appearance: &Appearance,
    ) -> Result<&mut Self> {
        let clusters = &self.unsorted.clusters;
        let find = |id: &str| clusters.iter().position(|cluster| cluster.id == id);
        if find(id).is_some() {
            return Err(Error::new(format!("two clusters have the id {}", quoted(id))));
        }
        let unknown = |id| Error::new(format!("there is no cluster {} yet", quoted(id)));
        let parent = parent.map(|id| find(id).ok_or_else(|| unknown(id))).transpose()?;
        limits::NESTING.check(std::iter::successors(parent, |&at| clusters[at].parent).count())?;
        let index = clusters.len();
        let mut cluster =
            Cluster { id: id.into(), label: title.into(), parent, ..Cluster::default() };
        cluster.style.paint = appearance.paint.clone();
        self.unsorted.clusters.push(cluster);
        for member in members {
            let node = self.add_node(member);
            self.node_mut(node).cluster = Some(index);
        }
        Ok(self)
    }

    fn change_link(&mut self, change: impl FnOnce(&mut Link)) -> &mut Self {
        self.unsorted.links.last_mut().map(change);
        self
    }
}
