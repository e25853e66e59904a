//! The drawing that a file gives, in the file's own coordinates.

use std::collections::HashMap;

use super::values::number;
use uncross_base::geometry::{Area, Bounds, Point, Vector};
use uncross_layout::ClusterBoxes;
use uncross_model::{End, Link, Network, Positions, weigh_mirrored_links_once};

/// x and y, with y growing downwards.
pub(super) type GivenPoint = [f64; 2];

/// Fractions are scaled until the largest coordinate has this many digits: as many as the `f32` of
/// most drawing programs holds.
const DIGITS: i32 = 8;
/// Whole coordinates up to this are kept as they are.
const LARGEST_WHOLE: f64 = 1e9;

/// `x,y`, and perhaps a third coordinate.
pub(super) fn spot(text: &str) -> Option<GivenPoint> {
    let mut coordinates = text.split(',').map(number);
    Some([coordinates.next()??, coordinates.next()??])
}

/// Nodes are numbered as in the draft.
#[derive(Default)]
pub(super) struct Sketch {
    pub places: HashMap<End, GivenPoint>,
    /// By the link's turn, from its tail to its head. They include an end at a cluster that has no
    /// place.
    pub bends: HashMap<u32, Vec<GivenPoint>>,
    /// By a cluster's id, the left, top, right and bottom of its frame and of its mark.
    pub boxes: HashMap<String, [Option<[f64; 4]>; 2]>,
    /// Whether the reader has negated each y of the file.
    pub is_mirrored: bool,
}

impl Sketch {
    pub fn place(&mut self, end: End, spot: GivenPoint) {
        self.places.insert(end, spot);
    }

    /// Extends the tail or the head of a link that ends at a cluster to the member that its file
    /// names there.
    pub fn extend_to(&self, member: End, side: usize, bends: &mut Vec<GivenPoint>) {
        let end = side * bends.len();
        bends.splice(end..end, self.places.get(&member).copied());
    }

    /// Follows the removal of nodes.
    pub fn renumber(&mut self, numbers: &[Option<usize>]) {
        let places = self.places.drain().filter_map(|(end, spot)| match end {
            End::Node(node) => Some((End::Node(numbers[node]?), spot)),
            cluster => Some((cluster, spot)),
        });
        self.places = places.collect();
    }

    /// `None` unless every node has a place and every line a route. `given` is the network of the
    /// draft, and `indices_in_network` gives each node's index in the network.
    pub fn positions(&self, given: Network, indices_in_network: &[usize]) -> Option<Positions> {
        let scale = self.scale()?;
        let point =
            |spot: &GivenPoint| Point::from(spot.map(|value| (value * scale).round() as i64));
        let mut places = vec![Point::default(); indices_in_network.len()];
        for (node, &index) in indices_in_network.iter().enumerate() {
            places[index] = point(self.places.get(&End::Node(node))?);
        }
        let area = |sides: [f64; 4]| {
            let [left, top, right, bottom] =
                sides.map(|side| side.clamp(-LARGEST_WHOLE / scale, LARGEST_WHOLE / scale));
            let [low, high] = [[left, top], [right, bottom]].map(|corner| point(&corner));
            [low.x, low.y, (high.x - low.x).max(0), (high.y - low.y).max(0)]
        };
        let Network { links, clusters, is_diagram, .. } = given;
        let is_needed = links.iter().any(|link| link.nodes().is_none());
        let clusters = Vec::from_iter(clusters.iter().filter(|_| is_needed).map(|cluster| {
            let [frame, mark] = self.boxes.get(&cluster.id).copied().unwrap_or_default();
            ClusterBoxes { frame: frame.map(area), mark: mark.map(area), title: None }
        }));
        let routed = links.into_iter().map(|link| {
            let [tail, head] = link.ends.map(|end| self.places.get(&end));
            let bends = self.bends.get(&link.order).into_iter().flatten();
            let mut route: Vec<Point> =
                tail.into_iter().chain(bends).chain(head).map(point).collect();
            // Rounding a curve to integers can repeat a point, which is no fault of the drawing.
            route.dedup();
            if link.style().invisible || link.is_loop() && route.len() < 3 {
                route.clear();
            } else if route.is_empty() {
                return None;
            }
            for end in link.ends {
                let frame = end.cluster().and_then(|cluster| clusters[cluster].frame);
                if let Some(frame) = frame {
                    start_on_frame(&mut route, frame);
                }
                route.reverse();
            }
            let renumbered = |node: usize| End::Node(indices_in_network[node]);
            let ends = link.ends.map(|end| end.node().map_or(end, renumbered));
            Some((Link { ends, order: if is_diagram { link.order } else { 0 }, ..link }, route))
        });
        let mut network = Network::default();
        let routes = network.set_lines_with(lines_as_drawn(routed.collect::<Option<_>>()?));
        if !is_diagram {
            weigh_mirrored_links_once(&mut network.links);
        }
        Some(Positions {
            places,
            links: network.links,
            routes,
            clusters,
            scale,
            is_mirrored: self.is_mirrored,
        })
    }

    /// A power of ten, so that decimal coordinates that are in line stay in line.
    fn scale(&self) -> Option<f64> {
        let values = || self.places.values().chain(self.bends.values().flatten()).flatten();
        if values().all(|value| value.fract() == 0.0 && value.abs() <= LARGEST_WHOLE) {
            return Some(1.0);
        }
        let largest = values().fold(0.0, |largest: f64, value| largest.max(value.abs()));
        let scale = libm::exp10(f64::from(DIGITS - 1) - libm::log10(largest).floor());
        (scale.is_finite() && values().all(|value| value.is_finite())).then_some(scale)
    }
}

/// Links that look alike and have one and the same route are seen as one line, and counted as one.
fn lines_as_drawn(routed: Vec<(Link, Vec<Point>)>) -> Vec<(Link, Vec<Point>)> {
    let turned = |link: &Link, mut route: Vec<Point>| {
        if link.ends != link.pair() {
            route.reverse();
        }
        route
    };
    let mut lines: Vec<(Vec<Link>, Vec<Point>)> = Vec::new();
    let mut known = HashMap::new();
    for (link, route) in routed {
        let route = turned(&link, route);
        let line = known.entry((link.pair(), route.clone())).or_insert(lines.len());
        let is_alike = |first: &Link| {
            first.style == link.style && (first.ends == link.ends || !link.has_sense())
        };
        match lines.get_mut(*line) {
            Some((links, _)) if !route.is_empty() && is_alike(&links[0]) => links.push(link),
            _ => {
                *line = lines.len();
                lines.push((vec![link], route));
            }
        }
    }
    let merged = lines.into_iter().map(|(links, route)| {
        let line = Link::merging(&links);
        let route = turned(&line, route);
        (line, route)
    });
    merged.collect()
}

/// Cuts off the start of a route where it leaves a frame, or extends it to one that it stops short
/// of, as Graphviz's do.
pub(crate) fn start_on_frame(route: &mut Vec<Point>, frame: Area) {
    let frame = Bounds::from(frame);
    let whole: Vec<Vector> = route.iter().map(|&point| point.into()).collect();
    let Some(&start) = whole.first() else { return };
    if !frame.grown(1.5).contains(start) {
        route.insert(0, frame.nearest(start).into());
    } else if frame.grown(-1.5).contains(start)
        && let Some(rest) = frame.beyond(&whole)
    {
        *route = rest.into_iter().map(Point::from).collect();
        route.dedup();
    }
}
