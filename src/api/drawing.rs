//! What a program can ask of a drawing.

use super::{Picture, Warning};
use uncross_layout::{ClusterBoxes, Owner};
use uncross_model::{self as model, Layout, Solution};
use uncross_picture::scene::{self, Style};
use uncross_picture::text::Fonts;

/// One of the clusters of crossings that a picture colours.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HotspotSummary {
    /// The cell of the picture's atlas where it lies, such as `C2`.
    pub cell: String,
    /// How many crossings it has.
    pub crossings: u64,
    /// The ids of the ends of its links, those with the most crossings here first.
    pub links: Vec<[String; 2]>,
    /// The labels of the same ends.
    pub labels: Vec<[String; 2]>,
}

impl HotspotSummary {
    pub(super) fn all(drawing: &model::Drawing, fonts: &Fonts) -> Vec<Self> {
        if drawing.geometry.crossings.is_empty() {
            return Vec::new();
        }
        let scene = scene::build(&Solution::Drawing(drawing.clone()), "", &Style::default(), fonts);
        let network = &drawing.network;
        let summary = |hotspot: scene::Hotspot| {
            let ends = hotspot.links.iter().map(|&link| network.links[link].ends);
            let links = ends.clone().map(|ends| ends.map(|it| network.id(it).to_owned())).collect();
            let labels = ends.map(|ends| ends.map(|end| network.label(end).to_owned())).collect();
            Self { cell: hotspot.cell, crossings: hotspot.crossings as u64, links, labels }
        };
        scene.guide.hotspots.into_iter().map(summary).collect()
    }
}

/// A network with everything that its pictures show. The crossings are counted from this geometry.
///
/// A point is `[x, y]`, with y growing downwards, and a box is `[left, top, width, height]`.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub(super) drawn: model::Drawing,
    pub(super) warnings: Vec<Warning>,
    /// The page that it was laid out for.
    pub(super) page: Option<uncross_base::geometry::Vector>,
}

impl Drawing {
    /// Whether it is proven that no drawing of this network has fewer crossings.
    pub fn is_optimal(&self) -> bool {
        self.drawn.geometry.is_optimal()
    }

    /// The number of places where two links meet, counted from the coordinates.
    pub fn crossings(&self) -> u64 {
        self.drawn.geometry.crossing_count()
    }

    /// No drawing of this network has fewer crossings.
    pub fn lower_bound(&self) -> u64 {
        self.drawn.geometry.lower_bound
    }

    /// The `proof` of a results document: subdivisions of K5 and K3,3, each as its weight and its
    /// paths of node ids. Empty unless they give the whole [`lower_bound`](Self::lower_bound).
    pub fn proof(&self) -> impl Iterator<Item = (u64, Vec<Vec<&str>>)> {
        let model::Drawing { network, geometry } = &self.drawn;
        let is_whole = geometry.proof.bound() >= geometry.lower_bound;
        let ids =
            |path: &Vec<usize>| path.iter().map(|&it| network.nodes[it].id.as_str()).collect();
        let subdivisions = geometry.proof.subdivisions().iter().filter(move |_| is_whole);
        subdivisions.map(move |it| (it.weight, it.paths.iter().map(ids).collect()))
    }

    /// How far its distances are from those along its links, as a results document has it.
    pub fn stress(&self) -> f64 {
        self.drawn.stress()
    }

    /// How it was drawn. `None` for the drawing of another program.
    pub fn layout(&self) -> Option<Layout> {
        self.drawn.geometry.layout
    }

    /// What the layout could not do as it was asked.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Those of its usual picture, the one with the most crossings first.
    pub fn hotspots(&self) -> Vec<HotspotSummary> {
        HotspotSummary::all(&self.drawn, &Fonts::default())
    }

    /// Each node's id and its centre.
    pub fn nodes(&self) -> impl Iterator<Item = (&str, [i64; 2])> {
        let nodes = self.drawn.network.nodes.iter().zip(&self.drawn.geometry.places);
        nodes.map(|(node, &place)| (node.id.as_str(), place.into()))
    }

    /// The box around each node's shape, in the order of [`nodes`](Self::nodes). Empty if the nodes
    /// are dots, with no room for their names.
    pub fn boxes(&self) -> &[[i64; 4]] {
        &self.drawn.geometry.node_boxes
    }

    /// Each line between two different things: the ids of its tail and its head, and its route from
    /// the one to the other. An end is a node's centre, or a cluster's frame or mark.
    pub fn links(&self) -> impl Iterator<Item = ([&str; 2], Vec<[i64; 2]>)> {
        self.routes().take(self.drawn.network.lines().len())
    }

    /// The same as [`links`](Self::links), followed by the loops.
    pub fn routes(&self) -> impl Iterator<Item = ([&str; 2], Vec<[i64; 2]>)> {
        self.drawn.network.visible_links().iter().zip(&self.drawn.geometry.routes).map(
            |(link, route)| {
                let ends = link.ends.map(|end| self.drawn.network.id(end));
                (ends, route.iter().map(|&point| point.into()).collect())
            },
        )
    }

    /// Each text on a link or beside a node, with its box. Its owner is an index into
    /// [`routes`](Self::routes) or [`nodes`](Self::nodes).
    pub fn labels(&self) -> impl Iterator<Item = (Owner, &str, [i64; 4])> {
        let labels = self.drawn.network.labels().zip(&self.drawn.geometry.label_boxes);
        labels.map(|((owner, label), &area)| (owner, label.text.as_str(), area))
    }

    /// Each cluster's id, with its frame and its title, or the mark that stands in for the frame.
    pub fn frames(&self) -> impl Iterator<Item = (&str, ClusterBoxes)> {
        let clusters = self.drawn.network.clusters.iter().enumerate();
        clusters.map(|(index, cluster)| (cluster.id.as_str(), self.drawn.geometry.cluster(index)))
    }

    /// Starts a picture of the drawing.
    pub fn picture(&self) -> Picture {
        Picture::new(Solution::Drawing(self.drawn.clone()), "Network", self.page)
    }
}
