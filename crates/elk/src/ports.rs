//! Gives each port a point on a side of its node, and makes the edges end there.

use std::collections::BTreeMap;

use serde_json::Value;
use uncross_base::error::Result;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_base::sort::CompactSort;
use uncross_layout::{End, Flow, Geometry};

use crate::EM;
use crate::options::Settings;
use crate::read::Document;

/// The outward direction of each side.
const SIDES: [(&str, Vector); 4] = [
    ("NORTH", xy(0.0, -1.0)),
    ("EAST", xy(1.0, 0.0)),
    ("SOUTH", xy(0.0, 1.0)),
    ("WEST", xy(-1.0, 0.0)),
];

/// What a node's `portConstraints` fix, besides any side that a port names.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Constraint {
    Side,
    Order,
    Position,
}

impl Constraint {
    pub fn read(settings: &mut Settings) -> Self {
        let choices = [
            ("UNDEFINED", Self::Side),
            ("FREE", Self::Side),
            ("FIXED_SIDE", Self::Side),
            ("FIXED_ORDER", Self::Order),
            ("FIXED_RATIO", Self::Position),
            ("FIXED_POS", Self::Position),
        ];
        settings.choice("portConstraints", &choices).unwrap_or(Self::Side)
    }
}

pub(crate) struct Port {
    pub pointer: String,
    pub shape: usize,
    /// In pixels, as is its top left corner, which is measured from that of its node.
    pub size: Vector,
    pub corner: Vector,
    /// An index into `SIDES`.
    side: Option<usize>,
    /// Its turn, clockwise, where the order is fixed.
    index: f64,
    constraint: Constraint,
}

impl Port {
    pub fn read(
        element: &Value,
        pointer: String,
        shape: usize,
        size: Vector,
        constraint: Constraint,
        settings: &mut Settings,
    ) -> Result<Self> {
        let side = settings.choice("port.side", &[0, 1, 2, 3].map(|side| (SIDES[side].0, side)));
        let index = settings.length("port.index")?.unwrap_or(0.0);
        let [x, y] = ["x", "y"].map(|key| element[key].as_f64().unwrap_or(0.0));
        Ok(Self { pointer, shape, size, corner: xy(x, y), side, index, constraint })
    }

    /// The middle of its outer side, where edges end, measured from the corner of its node.
    pub fn anchor(&self) -> Vector {
        let outward = self.side.map_or(Vector::ZERO, |side| SIDES[side].1);
        self.corner + (self.size + outward.stretched(self.size)) * 0.5
    }
}

/// Places the ports of all nodes but frames, by a drawing that had none. Whether edges end at any.
pub(crate) fn attach(document: &mut Document, geometry: &Geometry) -> bool {
    let Document { graph, shapes, edges, ports, warnings, .. } = document;
    // For each port: where its edges lead, and how many more of them leave it than arrive.
    let mut pulls = vec![(Vector::ZERO, 0.0); ports.len()];
    for (edge, route) in edges.iter().zip(&geometry.routes) {
        let run = Vector::from(route[route.len() - 1]) - route[0].into();
        for (end, sign) in edge.ends.into_iter().zip([1.0, -1.0]) {
            if let Some(port) = end.1 {
                pulls[port] = (pulls[port].0 + run.unit() * sign, pulls[port].1 + sign);
            }
        }
    }
    let onwards = [Flow::Up, Flow::Right, Flow::Down, Flow::Left]
        .iter()
        .position(|&it| Some(it) == graph.flow);
    let mut rows = BTreeMap::<(usize, usize), Vec<usize>>::new();
    for (index, port) in ports.iter_mut().enumerate() {
        let Some(End::Node(node)) = shapes[port.shape].end else { continue };
        let size = graph.nodes[node].size * EM;
        let offset = port.corner + (port.size - size) * 0.5;
        let beyond = |&side: &usize| {
            offset.dot(SIDES[side].1) - size.stretched(SIDES[side].1).length() / 2.0
        };
        let side = *port.side.get_or_insert_with(|| match port.constraint {
            Constraint::Position => {
                (0..4).max_by(|a, b| beyond(a).total_cmp(&beyond(b))).unwrap_or(0)
            }
            _ => (onwards.unwrap_or(1) + if pulls[index].1 > 0.0 { 0 } else { 2 }) % 4,
        });
        if port.constraint != Constraint::Position {
            rows.entry((node, side)).or_default().push(index);
        }
    }
    for ((node, side), mut row) in rows {
        let (size, outward) = (graph.nodes[node].size * EM, SIDES[side].1);
        let turn = |&port: &usize| match ports[port].constraint {
            Constraint::Order => ports[port].index,
            _ => pulls[port].0.unit().dot(outward.left()),
        };
        row.compact_sort_by(|a, b| turn(a).total_cmp(&turn(b)));
        for (turn, &port) in row.iter().enumerate() {
            let (share, port) =
                ((turn + 1) as f64 / (row.len() + 1) as f64 - 0.5, &mut ports[port]);
            let centre =
                outward.stretched(size + port.size) * 0.5 + outward.left().stretched(size) * share;
            port.corner = centre + (size - port.size) * 0.5;
        }
    }
    let mut has_any = false;
    for (entry, edge) in edges.iter().zip(&mut graph.edges) {
        for side in 0..2 {
            let (Some(port), End::Node(node)) = (entry.ends[side].1, edge.ends[side]) else {
                continue;
            };
            let node = Bounds::centred(Vector::ZERO, graph.nodes[node].size);
            let point = node.nearest(node.low + ports[port].anchor() * EM.recip());
            (edge.ports[side], has_any) = (Some(Bounds::centred(point, Vector::ZERO)), true);
        }
    }
    let is_on_frame = |port: &Port| !matches!(shapes[port.shape].end, Some(End::Node(_)));
    if ports.iter_mut().filter(|port| is_on_frame(port)).filter_map(|port| port.side.take()).count()
        > 0
    {
        warnings.push("a port of a node with children stands where its edge meets that node, whatever its side".to_owned());
    }
    has_any
}
