//! Writes a geometry into the document that it answers.

use serde_json::{Value, json};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_layout::{End, Geometry};

use crate::EM;
use crate::read::{Document, EdgeEntry, EdgeOrigin, LABEL_GAP, NodeLabel, Shape, id_of};

/// The drawing in pixels, measured from the root's corner.
struct Page<'a> {
    document: &'a Document,
    geometry: &'a Geometry,
    scale: f64,
    shift: Vector,
    /// One for each shape, and for each port.
    boxes: Vec<Bounds>,
    ports: Vec<Option<Bounds>>,
}

pub(crate) fn fill_in(root: &mut Value, document: &Document, geometry: &Geometry) {
    let mut page = Page::new(document, geometry);
    for (index, edge) in document.edges.iter().enumerate() {
        page.write_edge(index, edge, at(root, &edge.pointer));
    }
    for (index, shape) in document.shapes.iter().enumerate() {
        let (element, area) = (at(root, &shape.pointer), page.boxes[index]);
        set_place(
            element,
            area.low - shape.parent.map_or(Vector::ZERO, |parent| page.origin(parent)),
        );
        (element["width"], element["height"]) = (number(area.size().x), number(area.size().y));
        for (turn, &label) in shape.labels.iter().enumerate() {
            if let Some(corner) = page.label_corner(shape, area, label) {
                set_place(&mut element["labels"][turn], corner - page.origin(index));
            }
        }
    }
    for (port, area) in document.ports.iter().zip(&page.ports) {
        let corner = area.map_or(page.boxes[port.shape].low + port.corner, |area| area.low);
        set_place(at(root, &port.pointer), corner - page.origin(port.shape));
    }
}

impl<'a> Page<'a> {
    fn new(document: &'a Document, geometry: &'a Geometry) -> Self {
        let scale = EM / geometry.font_size.unwrap_or(1.0);
        let mut page = Self {
            document,
            geometry,
            scale,
            shift: Vector::ZERO,
            boxes: Vec::new(),
            ports: Vec::new(),
        };
        page.place_boxes();
        let labels = geometry.label_boxes.iter().map(|&area| page.area(area.into()));
        let all = page.boxes[1..].iter().chain(page.ports.iter().flatten()).copied().chain(labels);
        let routes = geometry.routes.iter().flatten().map(|&at| Vector::from(at) * scale);
        let origin = geometry.places.is_empty().then_some(Vector::ZERO);
        let whole =
            Bounds::around(all.flat_map(|it| [it.low, it.high]).chain(routes).chain(origin));
        let [top, right, bottom, left] = document.padding;
        page.shift = xy(left, top) - whole.low;
        page.place_boxes();
        page.boxes[0] =
            Bounds { low: Vector::ZERO, high: whole.size() + xy(left + right, top + bottom) };
        page
    }

    /// Ports on frames wait for their edges.
    fn place_boxes(&mut self) {
        let Self { document, geometry, .. } = *self;
        let area = |shape: &Shape| match shape.end? {
            End::Node(node) => {
                let centre = self.point(geometry.places[node].into());
                Some(Bounds::centred(centre, document.graph.nodes[node].size * EM))
            }
            End::Cluster(cluster) => Some(self.area(geometry.cluster(cluster).frame?.into())),
        };
        let boxes = document
            .shapes
            .iter()
            .map(|shape| area(shape).unwrap_or(Bounds::around([Vector::ZERO])));
        self.boxes = boxes.collect();
        let ports = document.ports.iter().map(|port| {
            let low = self.boxes[port.shape].low + port.corner;
            document.shapes[port.shape].end?.node().map(|_| Bounds { low, high: low + port.size })
        });
        self.ports = ports.collect();
    }

    fn point(&self, at: Vector) -> Vector {
        at * self.scale + self.shift
    }

    fn area(&self, area: Bounds) -> Bounds {
        Bounds { low: self.point(area.low), high: self.point(area.high) }
    }

    /// What the positions of a shape's children, labels and ports are measured from.
    fn origin(&self, shape: usize) -> Vector {
        if self.document.shapes[shape].output.shapes_from_root {
            Vector::ZERO
        } else {
            self.boxes[shape].low
        }
    }

    fn label_corner(&self, shape: &Shape, area: Bounds, label: NodeLabel) -> Option<Vector> {
        match label {
            NodeLabel::Unplaced => None,
            NodeLabel::Inside(size, share) => {
                let room = area.grown(-LABEL_GAP);
                Some(room.low + (room.size() - size).stretched(share))
            }
            NodeLabel::Title(size, _) => {
                let title = self.geometry.cluster(shape.end?.cluster()?).title?;
                Some(self.area(title.into()).centre() - size * 0.5)
            }
            NodeLabel::Outside(index) => {
                Some(self.area(self.geometry.label_boxes[index].into()).low)
            }
        }
    }

    /// From the outline of the source, or from its port, to that of the target.
    fn route(&mut self, index: usize, edge: &EdgeEntry) -> Vec<Vector> {
        let mut route =
            Vec::from_iter(self.geometry.routes[index].iter().map(|&at| self.point(at.into())));
        for (shape, port) in edge.ends {
            let is_node = matches!(self.document.shapes[shape].end, Some(End::Node(_)));
            let covers =
                [is_node.then_some(self.boxes[shape]), port.and_then(|port| self.ports[port])];
            for cover in covers.into_iter().flatten() {
                // A loop comes back, so its route is only followed to its first point outside.
                let out = route.iter().position(|&at| !cover.contains(at)).unwrap_or(0);
                route.splice(
                    ..=out,
                    cover.beyond(&route[..=out]).unwrap_or_else(|| route[..=out].to_vec()),
                );
            }
            if let Some(index) = port {
                let port = &self.document.ports[index];
                let area = *self.ports[index].get_or_insert(Bounds::centred(route[0], port.size));
                let anchor = area.low - port.corner + port.anchor();
                // The first piece stays level or upright.
                if let [start, next, _, ..] = &mut route[..] {
                    *next = xy(
                        if next.x == start.x { anchor.x } else { next.x },
                        if next.y == start.y { anchor.y } else { next.y },
                    );
                }
                route[0] = anchor;
            }
            route.reverse();
        }
        route
    }

    /// The innermost shape that holds both ends, or the end that holds the other.
    fn container(&self, edge: &EdgeEntry) -> usize {
        let [mut a, mut b] = edge.ends.map(|end| end.0);
        let parent = |shape: usize| self.document.shapes[shape].parent.unwrap_or(0);
        if a == b {
            return parent(a);
        }
        while a != b {
            (a, b) = (a.min(b), parent(a.max(b)));
        }
        a
    }

    fn write_edge(&mut self, index: usize, edge: &EdgeEntry, element: &mut Value) {
        let (shapes, container) = (&self.document.shapes, self.container(edge));
        let output = shapes[edge.parent].output;
        let origin = match output.edge_origin {
            EdgeOrigin::Container => self.boxes[container].low,
            EdgeOrigin::Parent => self.boxes[edge.parent].low,
            EdgeOrigin::Root => Vector::ZERO,
        };
        let mut route = self.route(index, edge);
        if output.has_splines {
            // ELK gives a spline as the control points of cubic pieces.
            let pieces = route
                .windows(2)
                .flat_map(|ends| [0.0, 1.0, 2.0].map(|it| ends[0].towards(ends[1], it / 3.0)));
            route = pieces.chain(route.last().copied()).collect();
        }
        let points = Vec::from_iter(
            route
                .iter()
                .map(|&at| json!({ "x": number(at.x - origin.x), "y": number(at.y - origin.y) })),
        );
        let named = |side: &str| {
            let names =
                [&element[format!("{side}s")][0], &element[format!("{side}Port")], &element[side]];
            names.into_iter().find_map(id_of)
        };
        let mut section = json!({
            "id": format!("{}_s0", id_of(&element["id"]).unwrap_or_else(|| format!("e{index}"))),
            "startPoint": points[0],
            "endPoint": points[points.len() - 1],
            "incomingShape": named("source"),
            "outgoingShape": named("target"),
        });
        if points.len() > 2 {
            section["bendPoints"] = points[1..points.len() - 1].into();
        }
        (element["sections"], element["container"]) =
            (json!([section]), json!(shapes[container].id));
        for (turn, &(label, offset)) in edge.labels.iter().enumerate() {
            let corner = self.area(self.geometry.label_boxes[label].into()).low + offset;
            set_place(&mut element["labels"][turn], corner - origin);
        }
    }
}

fn at<'a>(root: &'a mut Value, pointer: &str) -> &'a mut Value {
    root.pointer_mut(pointer).expect("the pointer was made from this document")
}

fn set_place(element: &mut Value, place: Vector) {
    (element["x"], element["y"]) = (number(place.x), number(place.y));
}

/// To a thousandth of a pixel. Adding zero turns `-0` into `0`.
fn number(value: f64) -> Value {
    json!((value * 1000.0).round() / 1000.0 + 0.0)
}
