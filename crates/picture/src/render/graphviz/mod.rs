//! A diagram's picture by Graphviz's conventions: measured in points, cropped to its content, and
//! told thing by thing instead of layer by layer.

mod blanks;
mod fit;
mod map;
mod shape;
mod svg;

use std::collections::BTreeMap;

use crate::scene::{
    self, EM, Graphic, Item, LinkSpot, POINTS_PER_INCH, Part, Scene, Style, Text, UNITS_PER_INCH,
};
use crate::text::Fonts;
pub use fit::spline;
pub use shape::{Shape, shapes};
use uncross_base::error::Result;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::{Drawing, Hypertext, Network, Owner, Solution};

/// In font sizes: what a text's box takes in above its letters, so that the capitals are centred.
const HEADROOM: f64 = 0.13;

/// What a graph says of its page. Lengths are in points.
#[derive(Clone, Copy, Debug)]
pub struct Page {
    /// Of ordinary text.
    pub font_size: f64,
    /// Around the drawing.
    pub pad: Vector,
    /// A larger picture is scaled down to this.
    pub size: Option<Vector>,
    /// Whether a smaller one is scaled up to it.
    pub fills_size: bool,
    pub dpi: Option<f64>,
}

/// A part of the network, by its index there. The order is that of painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Graph,
    Cluster(usize),
    Link(usize),
    Node(usize),
}

/// What an item is to its thing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A node's shape, a link's line or a cluster's frame.
    Body,
    Arrowhead,
    /// The text in a node, or a title.
    Label,
    /// A text on a link or beside a node.
    SideText(Owner),
}

/// Coordinates are those of Graphviz's SVG: points from the drawing's lower left corner, where y
/// grows downwards and so is negative.
pub struct Sheet<'a> {
    network: &'a Network,
    fonts: &'a Fonts,
    scene: Scene,
    /// For each thing, the role, the layer and the index of each of its items.
    things: BTreeMap<Thing, Vec<(Role, usize, usize)>>,
    page: Page,
    /// Of the drawing, without the pad.
    pub size: Vector,
}

impl<'a> Sheet<'a> {
    pub fn new(drawing: &'a Drawing, page: Page, fonts: &'a Fonts) -> Self {
        let (network, style) = (&drawing.network, Style::new().clean());
        let mut scene = scene::build(&Solution::Drawing(drawing.clone()), "", &style, fonts);
        let owners = Vec::from_iter(network.labels().map(|(owner, _)| owner));
        blanks::set_aside(&mut scene, &owners);
        scene.guide.links.sort_by_key(|spot| spot.link);
        let guide = &scene.guide;
        let spots = guide.nodes.iter().chain(guide.clusters.iter().flatten()).map(|it| it.area);
        let content = joined(scene.items().map(bounds).chain(spots)).unwrap_or_default();
        let scale = page.font_size / EM;
        transform(&mut scene, scale, xy(-content.low.x, -content.high.y) * scale);

        let mut things = BTreeMap::<_, Vec<_>>::new();
        for (layer, items) in scene.layers.iter_mut().map(|layer| &mut layer.items).enumerate() {
            for (index, item) in items.iter_mut().enumerate() {
                let (thing, role) = place_of(item, &owners);
                // Style sheets know a frame as a polygon.
                if let (Thing::Cluster(at), Graphic::Box(_, radius)) = (thing, &mut item.graphic)
                    && !network.clusters[at].style.rounded
                {
                    *radius = 0.0;
                }
                things.entry(thing).or_default().push((role, layer, index));
            }
        }
        Self { network, fonts, scene, things, page, size: content.size() * scale }
    }

    pub fn warnings(&self) -> &[String] {
        &self.scene.warnings
    }

    /// From the bottom up.
    pub fn items(&self, thing: Thing) -> impl DoubleEndedIterator<Item = (Role, &Item)> {
        let items = self.things.get(&thing).into_iter().flatten();
        items.map(|&(role, layer, index)| (role, &self.scene.layers[layer].items[index]))
    }

    /// The box around those of a thing's items that have this role.
    pub fn area(&self, thing: Thing, role: Role) -> Option<Bounds> {
        joined(self.items(thing).filter(|it| it.0 == role).map(|it| bounds(it.1)))
    }

    /// The box of a node's shape, even of an invisible one.
    pub fn node(&self, node: usize) -> Bounds {
        let spot = self.scene.guide.nodes[node].area;
        // Where nodes are dots, the spot takes in the name beside the dot.
        let has_name_outside = |shape: &Bounds| {
            let name = self.area(Thing::Node(node), Role::Label);
            name.is_some_and(|name| {
                !name.contains(shape.centre()) && !shape.contains(name.centre())
            })
        };
        self.area(Thing::Node(node), Role::Body).filter(has_name_outside).unwrap_or(spot)
    }

    pub fn frame(&self, cluster: usize) -> Option<Bounds> {
        Some(self.scene.guide.clusters[cluster].as_ref()?.area)
    }

    /// `None` if no line is drawn.
    pub fn link(&self, link: usize) -> Option<&LinkSpot> {
        let spots = &self.scene.guide.links;
        let spot = &spots[spots.binary_search_by_key(&link, |spot| spot.link).ok()?];
        (spot.line.len() > 1).then_some(spot)
    }

    pub fn background(&self) -> Option<scene::Color> {
        self.scene.background
    }

    /// The factor by which `size` scales the picture.
    pub fn zoom(&self) -> f64 {
        let whole = self.whole().size();
        let fit = self.page.size.map_or(1.0, |size| (size.x / whole.x).min(size.y / whole.y));
        if self.page.fills_size { fit } else { fit.min(1.0) }
    }

    pub fn png(&self) -> Result<Vec<u8>> {
        super::png(&self.on_page(), self.fonts, &self.png_style())
    }

    /// Its sides are whole points, as Doxygen reads no others.
    pub fn pdf(&self) -> Result<Vec<u8>> {
        let zoom = self.zoom().min(super::pdf::LONGEST_PAGE / self.whole().longer_side());
        let exact = self.whole().size() * zoom;
        let [width, height] = [exact.x, exact.y].map(|side| (side - 1e-6).ceil().max(1.0));
        let (size, inches) = (xy(width, height) * zoom.recip(), Some(width / POINTS_PER_INCH));
        super::pdf(&Scene { size, inches, ..self.on_page() }, self.fonts, &Style::new())
    }

    fn png_style(&self) -> Style {
        let dpi = self.page.dpi.unwrap_or(UNITS_PER_INCH);
        Style::new().width((self.inches() * dpi).round().max(1.0) as u32)
    }

    fn inches(&self) -> f64 {
        self.whole().width() * self.zoom() / POINTS_PER_INCH
    }

    /// The drawing and its pad.
    fn whole(&self) -> Bounds {
        let size = (self.size + self.page.pad * 2.0).highest(xy(1.0, 1.0));
        Bounds::at(xy(0.0, -self.size.y) - self.page.pad, size)
    }

    /// The scene as the other formats take it, from its upper left corner.
    fn on_page(&self) -> Scene {
        let mut scene = self.scene.clone();
        transform(&mut scene, 1.0, -self.whole().low);
        Scene { size: self.whole().size(), inches: Some(self.inches()), ..scene }
    }

    fn hypertext(&self, thing: Thing) -> Option<&Hypertext> {
        let network = self.network;
        match thing {
            Thing::Graph => network.style.hypertext.as_deref(),
            Thing::Cluster(cluster) => network.clusters[cluster].style.hypertext.as_deref(),
            Thing::Link(link) => network.links[link].style().hypertext.as_deref(),
            Thing::Node(node) => network.nodes[node].style().hypertext.as_deref(),
        }
    }

    /// The file's own, or else its kind and its turn in the file.
    fn id(&self, thing: Thing) -> String {
        self.hypertext(thing).and_then(|it| it.id.clone()).unwrap_or_else(|| match thing {
            Thing::Graph => "graph0".to_owned(),
            Thing::Cluster(cluster) => format!("clust{}", cluster + 1),
            Thing::Link(link) => format!("edge{}", self.network.links[link].order),
            Thing::Node(node) => format!("node{}", self.network.nodes[node].order),
        })
    }

    /// That of a thing or of one of its cells. Where the file gives none, it is the thing's label.
    fn tooltip<'s>(&'s self, thing: Thing, hypertext: &'s Hypertext) -> &'s str {
        let network = self.network;
        hypertext.tooltip.as_deref().unwrap_or_else(|| match thing {
            Thing::Graph => network.title.as_deref().unwrap_or_default(),
            Thing::Cluster(cluster) => &network.clusters[cluster].label,
            Thing::Link(link) => {
                network.links[link].style().label.as_ref().map_or("", |it| &it.text)
            }
            Thing::Node(node) => &network.nodes[node].label,
        })
    }
}

fn place_of(item: &Item, owners: &[Owner]) -> (Thing, Role) {
    match item.part_of {
        Some(Part::Node(node)) => (Thing::Node(node), Role::Body),
        Some(Part::Name(node)) => (Thing::Node(node), Role::Label),
        Some(Part::Line(link)) => (Thing::Link(link), Role::Body),
        Some(Part::Arrowheads(link)) => (Thing::Link(link), Role::Arrowhead),
        Some(Part::Frame(cluster)) => (Thing::Cluster(cluster), Role::Body),
        Some(Part::Title(cluster)) => (Thing::Cluster(cluster), Role::Label),
        Some(Part::SideText(text)) => match owners[text] {
            owner @ Owner::Edge(link, _) => (Thing::Link(link), Role::SideText(owner)),
            owner @ Owner::Node(node) => (Thing::Node(node), Role::SideText(owner)),
        },
        _ if matches!(item.graphic, Graphic::Text(_)) => (Thing::Graph, Role::Label),
        _ => (Thing::Graph, Role::Body),
    }
}

/// `None` if all are empty.
fn joined(areas: impl Iterator<Item = Bounds>) -> Option<Bounds> {
    let is_real = |area: &Bounds| area.low.x <= area.high.x;
    Some(Bounds::around(areas.filter(is_real).flat_map(Bounds::corners))).filter(is_real)
}

fn bounds(item: &Item) -> Bounds {
    match &item.graphic {
        Graphic::Box(area, _) | Graphic::Image(area, _) => *area,
        Graphic::Path(path) => Bounds::around(path.flattened()),
        Graphic::Text(text) => {
            let corners =
                |(area, _): (Bounds, _)| [area.low - xy(0.0, HEADROOM * area.height()), area.high];
            Bounds::around(text.links().flat_map(corners))
        }
    }
}

/// Scales the items and the guide about the origin, and then moves them.
fn transform(scene: &mut Scene, scale: f64, by: Vector) {
    let moved = |point: Vector| point * scale + by;
    let area = |area: &mut Bounds| *area = Bounds::around(area.corners().map(moved));
    for item in scene.layers.iter_mut().flat_map(|layer| &mut layer.items) {
        if let Some(stroke) = &mut item.stroke {
            stroke.width *= scale;
            stroke.dashes.iter_mut().flatten().for_each(|length| *length *= scale);
        }
        match &mut item.graphic {
            Graphic::Box(bounds, radius) => {
                area(bounds);
                *radius *= scale;
            }
            Graphic::Image(bounds, _) => area(bounds),
            Graphic::Path(path) => path.transform(moved),
            Graphic::Text(Text { at, size, .. }) => (*at, *size) = (moved(*at), *size * scale),
        }
    }
    let guide = &mut scene.guide;
    let spots = guide.nodes.iter_mut().chain(guide.clusters.iter_mut().flatten());
    spots.for_each(|spot| area(&mut spot.area));
    for LinkSpot { line, tips, .. } in &mut guide.links {
        line.iter_mut().chain(tips.iter_mut().flatten()).for_each(|at| *at = moved(*at));
    }
}
