//! The attributes in which Graphviz tells a layout: places in points with y upwards, and the sizes
//! of nodes in inches.

use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_formats::input::graphviz::{Attributes, Edge, Node, POINTS_PER_INCH, Written};
use uncross_model::{Owner, Position};
use uncross_picture::render::graphviz::{Role, Sheet, Thing, spline};

/// What an earlier layout may have left in the file.
#[rustfmt::skip]
const RESULTS: [&str; 16] = [
    "_draw_", "_hdraw_", "_hldraw_", "_ldraw_", "_tdraw_", "_tldraw_", "bb", "head_lp", "lheight",
    "lp", "lwidth", "pos", "rects", "tail_lp", "xdotversion", "xlp",
];

pub(super) struct Placer<'a> {
    pub sheet: &'a Sheet<'a>,
    pub written: &'a Written,
    pub inverts_y: bool,
    /// Of the drawing's lower left corner from the origin, with y downwards.
    pub shift: Vector,
}

/// An edge's line, from the tail that its file names to the head.
pub(super) struct Spline {
    pub controls: Vec<Vector>,
    /// Of its arrowheads.
    pub tips: [Option<Vector>; 2],
}

/// `None` for a subgraph that is no cluster.
pub(super) fn thing_of(written: &Written, subgraph: usize) -> Option<Thing> {
    if subgraph == 0 {
        Some(Thing::Graph)
    } else {
        written.subgraphs[subgraph].cluster.map(Thing::Cluster)
    }
}

/// To so many decimals, without the zeros at its end. Adding zero turns `-0` into `0`.
pub(super) fn rounded(value: f64, decimals: i32) -> f64 {
    let unit = 10_f64.powi(decimals);
    (value * unit).round() / unit + 0.0
}

pub(super) fn inches(points: f64) -> f64 {
    rounded(points / POINTS_PER_INCH, 5)
}

impl Placer<'_> {
    /// From the sheet's coordinates to Graphviz's.
    pub fn at(&self, point: Vector) -> Vector {
        let y = if self.inverts_y { self.sheet.size.y + point.y } else { -point.y };
        xy(point.x + self.shift.x, y - self.shift.y)
    }

    pub fn coordinates(&self, point: Vector) -> [f64; 2] {
        let Vector { x, y } = self.at(point);
        [rounded(x, 2), rounded(y, 2)]
    }

    fn pair(&self, point: Vector) -> String {
        let [x, y] = self.coordinates(point);
        format!("{x},{y}")
    }

    pub fn subgraph(&self, subgraph: usize) -> Attributes {
        let own = &self.written.subgraphs[subgraph].attributes;
        let thing = thing_of(self.written, subgraph);
        let frame = thing.and_then(|thing| match thing {
            Thing::Cluster(cluster) => self.sheet.frame(cluster),
            _ => Some(Bounds::at(xy(0.0, -self.sheet.size.y), self.sheet.size)),
        });
        let corners = |Bounds { low, high }| {
            format!("{},{}", self.pair(xy(low.x, high.y)), self.pair(xy(high.x, low.y)))
        };
        let title = thing.and_then(|thing| self.sheet.area(thing, Role::Label));
        let title = title.filter(|_| own.contains_key("label"));
        with(
            own,
            [
                ("bb", frame.map(corners)),
                ("lp", title.map(|area| self.pair(area.centre()))),
                ("lwidth", title.map(|area| inches(area.width()).to_string())),
                ("lheight", title.map(|area| inches(area.height()).to_string())),
            ],
        )
    }

    pub fn node(&self, Node { attributes, node, .. }: &Node) -> Attributes {
        let area = self.sheet.node(*node);
        let outside = self.sheet.area(Thing::Node(*node), Role::SideText(Owner::Node(*node)));
        with(
            attributes,
            [
                ("pos", Some(self.pair(area.centre()))),
                ("width", Some(inches(area.width()).to_string())),
                ("height", Some(inches(area.height()).to_string())),
                ("xlp", outside.map(|area| self.pair(area.centre()))),
            ],
        )
    }

    pub fn edge(&self, edge: &Edge) -> Attributes {
        let Spline { controls, tips } = self.spline(edge);
        let tips = ["s", "e"].into_iter().zip(tips);
        let tips = tips.filter_map(|(tag, tip)| Some(format!("{tag},{}", self.pair(tip?))));
        let pos = Vec::from_iter(tips.chain(controls.iter().map(|&at| self.pair(at)))).join(" ");
        let place = |position| self.label_place(edge, position).map(|at| self.pair(at));
        // A `label` and an `xlabel` are drawn as one text.
        let middle = |key| place(Position::Middle).filter(|_| edge.attributes.contains_key(key));
        with(
            &edge.attributes,
            [
                ("pos", Some(pos)),
                ("lp", middle("label")),
                ("xlp", middle("xlabel")),
                ("tail_lp", place(Position::Tail)),
                ("head_lp", place(Position::Head)),
            ],
        )
    }

    /// `position` is along the edge as its file has it.
    pub fn label_role(&self, edge: &Edge, position: Position) -> Role {
        let position = match position {
            Position::Tail if edge.is_reversed => Position::Head,
            Position::Head if edge.is_reversed => Position::Tail,
            same => same,
        };
        Role::SideText(Owner::Edge(edge.link, position))
    }

    pub fn label_place(&self, edge: &Edge, position: Position) -> Option<Vector> {
        Some(self.sheet.area(Thing::Link(edge.link), self.label_role(edge, position))?.centre())
    }

    /// An edge that is not drawn runs straight from centre to centre.
    pub fn spline(&self, edge: &Edge) -> Spline {
        let Some(spot) = self.sheet.link(edge.link) else {
            let [tail, head] =
                edge.ends.map(|end| self.sheet.node(self.written.nodes[end].node).centre());
            return Spline { controls: vec![tail, tail, head, head], tips: [None; 2] };
        };
        let mut spline = Spline { controls: spline(&spot.line), tips: spot.tips };
        if edge.is_reversed {
            spline.controls.reverse();
            spline.tips.reverse();
        }
        spline
    }
}

fn with<const N: usize>(own: &Attributes, results: [(&str, Option<String>); N]) -> Attributes {
    let mut all = own.clone();
    all.retain(|key, _| !RESULTS.contains(&key.as_str()));
    all.extend(results.into_iter().filter_map(|(key, value)| Some((key.into(), value?.into()))));
    all
}
