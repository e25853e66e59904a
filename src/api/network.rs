//! Networks, and how a program builds one.

use std::sync::Arc;

use uncross_base::error::{Error, Result};
use uncross_base::limits;
use uncross_base::wording::quoted;
use uncross_model::{self as model, Cluster, Direction, Label, Link};

use super::Appearance;

/// Named nodes and the links between them, from a [`NetworkBuilder`] or a
/// [`Reader`](crate::Reader).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Network(pub(super) model::Network);

impl Network {
    /// The ids of its nodes.
    pub fn nodes(&self) -> impl Iterator<Item = &str> {
        self.0.nodes.iter().map(|node| node.id.as_str())
    }

    /// The ids of the tail and the head of each link as it was given, even if it shares a line.
    pub fn links(&self) -> impl Iterator<Item = [&str; 2]> {
        let links = self.0.links.iter().flat_map(Link::as_given);
        links.map(|link| link.ends.map(|end| self.0.id(end)))
    }
}

/// Builds a [`Network`]. The order in which nodes and links are added does not change the result.
///
/// A node that is not known yet is added, with its id as its label. The methods whose names start
/// with `link_` change the link added last, and do nothing before there is one.
///
/// ```
/// let mut builder = uncross::NetworkBuilder::new();
/// builder.node("a", "Ada").link("a", "b").directed_link("b", "c");
/// let network = builder.build()?;
/// # Ok::<(), uncross::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct NetworkBuilder(model::NetworkBuilder);

impl NetworkBuilder {
    /// Starts with no nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node, or gives a known one its label.
    pub fn node(&mut self, id: &str, label: &str) -> &mut Self {
        let node = self.0.add_node(id);
        self.0.unsorted.nodes[node].label = label.to_owned();
        self
    }

    /// Links two nodes. Links between the same two nodes that look alike share a line.
    pub fn link(&mut self, from: &str, to: &str) -> &mut Self {
        self.add_link([from, to], Direction::None)
    }

    /// Like [`link`](Self::link), with an arrowhead at `to`.
    pub fn directed_link(&mut self, from: &str, to: &str) -> &mut Self {
        self.add_link([from, to], Direction::Forward)
    }

    /// Fails past the limit of 200,000 nodes or 500,000 links, and for a line width below 0.
    pub fn build(&self) -> Result<Network> {
        limits::NODES.check(self.0.unsorted.nodes.len())?;
        limits::LINKS.check(self.0.unsorted.links.len())?;
        self.0.unsorted.check_styles()?;
        Ok(Network(self.0.clone().finish().0))
    }

    /// Sets the heading of the network's pictures.
    pub fn title(&mut self, title: &str) -> &mut Self {
        self.0.unsorted.title = Some(title.to_owned());
        self
    }

    /// Gives a node a value, by which pictures can colour, size or name it.
    pub fn attribute(&mut self, id: &str, name: &str, value: &str) -> &mut Self {
        let node = self.0.add_node(id);
        self.0.unsorted.nodes[node].attributes.insert(name.to_owned(), value.to_owned());
        self
    }

    /// Sets a node's shape, fill and outline.
    pub fn node_appearance(&mut self, id: &str, appearance: &Appearance) -> &mut Self {
        let node = self.0.add_node(id);
        let style = self.0.unsorted.nodes[node].style_mut();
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
        let clusters = &self.0.unsorted.clusters;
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
        self.0.unsorted.clusters.push(cluster);
        for member in members {
            let node = self.0.add_node(member);
            self.0.unsorted.nodes[node].cluster = Some(index);
        }
        Ok(self)
    }

    fn add_link(&mut self, ids: [&str; 2], direction: Direction) -> &mut Self {
        let ends = ids.map(|id| self.0.add_node(id));
        self.0.unsorted.links.push(Link::new(ends, direction, None));
        self
    }

    fn change_link(&mut self, change: impl FnOnce(&mut Link)) -> &mut Self {
        self.0.unsorted.links.last_mut().map(change);
        self
    }
}
