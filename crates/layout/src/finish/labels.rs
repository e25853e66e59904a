//! Places the loops and then the labels that a placement lacks, one by one, each at its freest
//! spot.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, TAU};

use uncross_base::geometry::{Bounds, Vector, polyline, xy};
use uncross_base::sort::CompactSort;

use crate::method::Placement;
use crate::parts::Part;
use crate::straight::{Boxes, Lines, cross};
use crate::{Graph, Label, Owner, Position};

/// In font sizes: how far a text keeps from its line and from any box, and the width of a loop.
const GAP: f64 = 0.2;
const LOOP_SIZE: f64 = 1.7;
/// How much further from its line a text may stand rather than overlap a box.
const ASIDE: f64 = 1.0;
/// What a spot costs for each box that it overlaps, and for each other line that runs through it
/// or near enough to be taken for its own.
const OVERLAP: f64 = 10.0;
const STRUCK: f64 = 0.6;
const AMBIGUOUS: f64 = 0.05;
/// The same for a line through a loop, which would be a crossing that no one counts.
const CROSSED: f64 = 4.0;
/// Spots along a link, and directions around a node.
const STEPS: usize = 40;
const DIRECTIONS: usize = 24;
/// A node with many loops has them in so many rings at most.
const RINGS: usize = 6;

/// What is placed so far.
struct Taken {
    /// The nodes, the loops and the texts.
    boxes: Boxes,
    lines: Lines,
    /// The route of each point of `lines`. The frames count as further routes.
    owners: Vec<usize>,
}

/// A centre, and how much it is disliked.
type Spot = (Vector, f64);

/// The size of the label at the middle of one of a part's edges; zero if it has none.
pub(crate) fn middle_size(part: &Part, edge: usize) -> Vector {
    let found =
        part.labels.binary_search_by_key(&Owner::Edge(edge, Position::Middle), |it| it.1.owner);
    found.map_or(Vector::ZERO, |index| part.labels[index].1.size)
}

/// `sizes` are those of the part's nodes. Gives what the flaws of the new spots cost.
pub(crate) fn place(
    graph: &Graph,
    part: &Part,
    sizes: &[Vector],
    placement: &mut Placement,
) -> f64 {
    placement.routes.resize(part.edges.len(), Vec::new());
    placement.labels.resize(part.labels.len(), None);
    let loops = Vec::from_iter(part.loops().filter(|&edge| placement.routes[edge].len() < 3));
    let mut labels =
        Vec::from_iter((0..part.labels.len()).filter(|&it| placement.labels[it].is_none()));
    if loops.is_empty() && labels.is_empty() {
        return 0.0;
    }
    let (mut taken, mut flaws) = (Taken::new(graph, part, sizes, placement), 0.0);
    let size = xy(LOOP_SIZE, LOOP_SIZE);
    // The centre of each loop's round end.
    let mut hearts = BTreeMap::<usize, Vector>::new();
    for edge in loops {
        let node = part.ends[edge][0];
        let at = placement.places[node];
        let others =
            hearts.iter().rev().take_while(|it| part.ends[*it.0][0] == node).take(DIRECTIONS);
        let others = Vec::from_iter(others.map(|(_, &heart)| heart - at));
        let (heart, cost) = taken.take_loop(part, edge, (at, sizes[node]), &others);
        placement.routes[edge] = teardrop(at, heart, LOOP_SIZE / 2.0);
        flaws += cost;
        hearts.insert(edge, heart);
    }
    // Labels on loops, at ends and beside nodes have the least choice.
    labels.compact_sort_by_key(|&index| match part.labels[index].1.owner {
        Owner::Edge(edge, position) => (edge < part.links.len(), position == Position::Middle),
        Owner::Node(_) => (true, false),
    });
    for index in labels {
        let (owner, label) =
            (part.labels[index].1.owner, part.labels[index].1.size.highest(xy(0.1, 0.1)));
        let (centre, cost) = match owner {
            Owner::Node(node) => taken.take(
                index,
                label,
                None,
                around(placement.places[node], sizes[node], label, 2),
            ),
            Owner::Edge(edge, _) if let Some(&heart) = hearts.get(&edge) => {
                let outward = (heart - placement.routes[edge][0]).unit();
                let spots = around(heart, size, label, 1);
                let spots =
                    spots.map(|(at, _)| (at, 0.05 * (1.0 - (at - heart).unit().dot(outward))));
                taken.take(index, label, None, spots)
            }
            Owner::Edge(edge, position) => taken.take(
                index,
                label,
                Some(edge),
                along(&placement.routes[edge], label, position),
            ),
        };
        placement.labels[index] = Some(centre);
        flaws += cost;
    }
    flaws
}

impl Taken {
    /// The labels come first among the boxes, and then the loops. Those that have no place yet wait
    /// at their nodes without a size, so that the index groups them well.
    fn new(graph: &Graph, part: &Part, sizes: &[Vector], placement: &Placement) -> Self {
        let Placement { places, routes, labels, frames, titles } = placement;
        let label = |(&(_, Label { owner, size }), centre): (&(usize, Label), &Option<Vector>)| {
            let node = match owner {
                Owner::Edge(edge, _) => part.ends[edge][0],
                Owner::Node(node) => node,
            };
            centre.map_or((places[node], Vector::ZERO), |centre| (centre, size))
        };
        let boxes = (part.labels.iter().zip(labels).map(label))
            .chain(part.loops().map(|edge| (places[part.ends[edge][0]], Vector::ZERO)))
            .chain(places.iter().copied().zip(sizes.iter().copied()))
            .chain(titles.iter().map(|&(cluster, centre)| (centre, graph.clusters[cluster].title)));
        let frames = frames.iter().map(|&(_, Bounds { low, high })| {
            vec![low, xy(high.x, low.y), high, xy(low.x, high.y), low]
        });
        let lines = routes.iter().cloned().chain(frames).enumerate();
        let points = lines.flat_map(|(line, points)| points.into_iter().map(move |at| (line, at)));
        let (owners, points): (Vec<usize>, Vec<Vector>) = points.unzip();
        let joined = (1..owners.len()).filter(|&point| owners[point - 1] == owners[point]);
        let segments: Vec<[u32; 2]> =
            joined.map(|point| [point as u32 - 1, point as u32]).collect();
        Self { boxes: Boxes::new(boxes.collect()), lines: Lines::new(&points, &segments), owners }
    }

    /// Puts the round end of a loop beside its node, whose place and size are given. The `others`
    /// lead from there to its earlier loops. Gives the spot, and what its flaws cost.
    fn take_loop(
        &mut self,
        part: &Part,
        edge: usize,
        (at, node_size): (Vector, Vector),
        others: &[Vector],
    ) -> (Vector, f64) {
        let (size, label) = (xy(LOOP_SIZE, LOOP_SIZE), middle_size(part, edge));
        // The loops of one node cross unless the angles that they take lie apart.
        let half_angle = |arm: Vector| libm::asin((LOOP_SIZE / 2.0 / arm.length()).min(1.0));
        let crossing_cost = |lines: &Lines, heart: Vector| {
            let (arm, stem) = (heart - at, [at.towards(heart, 0.1), heart]);
            let meets =
                |&it: &Vector| arm.angle_to(it).abs() < half_angle(arm) + half_angle(it) + 0.02;
            let is_crossed = others.iter().any(meets)
                || lines.through(Bounds::centred(heart, size)).next().is_some()
                || lines.near(stem, 0.01, [u32::MAX; 2]).any(|(_, line)| cross(stem, line));
            if is_crossed { CROSSED } else { 0.0 }
        };
        let spots = around(at, node_size, size, RINGS).map(|(heart, dislike)| {
            // Its label will lie beyond it, so that spot should be free too.
            let beyond = Bounds::centred(beside(heart, size, label, (heart - at).unit()), label);
            let crowd = if label.x > 0.0 { self.cost(beyond, None) } else { 0.0 };
            (heart, dislike + 0.3 * crowd + crossing_cost(&self.lines, heart))
        });
        let spots: Vec<Spot> = spots.collect();
        let (heart, cost) =
            self.take(part.labels.len() + edge - part.links.len(), size, None, spots.into_iter());
        (heart, cost + crossing_cost(&self.lines, heart))
    }

    /// Puts an item at the best of these spots. Gives that, and what its flaws cost.
    fn take(
        &mut self,
        item: usize,
        size: Vector,
        own: Option<usize>,
        spots: impl Iterator<Item = Spot>,
    ) -> (Vector, f64) {
        let mut best = (f64::INFINITY, Vector::ZERO, 0.0);
        for (centre, dislike) in spots {
            if dislike < best.0 {
                let cost = self.cost(Bounds::centred(centre, size), own);
                if cost + dislike < best.0 {
                    best = (cost + dislike, centre, cost);
                }
            }
        }
        self.boxes.set(item, best.1, size);
        (best.1, best.2)
    }

    fn cost(&self, area: Bounds, own: Option<usize>) -> f64 {
        let others = |margin: f64| {
            let grown = Bounds::centred(area.centre(), area.size() + xy(margin, margin) * 2.0);
            let mut routes: Vec<usize> =
                self.lines.through(grown).map(|ends| self.owners[ends[0] as usize]).collect();
            routes.compact_sort();
            routes.dedup();
            routes.iter().filter(|&&route| margin == 0.0 || Some(route) != own).count() as f64
        };
        OVERLAP * self.boxes.count_on(area, 0.9 * GAP) as f64
            + STRUCK * others(0.0)
            + AMBIGUOUS * others(4.0 * GAP)
    }
}

/// Spots on both sides of a route. The best are at its middle, or at the end that the label names.
fn along(route: &[Vector], size: Vector, position: Position) -> impl Iterator<Item = Spot> {
    let length = polyline::length(route);
    (1..STEPS).flat_map(move |step| {
        let share = step as f64 / STEPS as f64;
        let [at, ahead] =
            [share, share + 1e-3].map(|share| polyline::along(route, share * length).0);
        let normal = (ahead - at).left().unit();
        let reach = ((size.x * normal.x).abs() + (size.y * normal.y).abs()) / 2.0 + GAP;
        let dislike = match position {
            Position::Tail => 1.5 * share,
            Position::Middle => 0.8 * (share - 0.5) * (share - 0.5),
            Position::Head => 1.5 * (1.0 - share),
        };
        [(normal, 0.0), (-normal, 0.0), (normal, ASIDE), (-normal, ASIDE)].map(|(side, aside)| {
            // A wide label may come nearest to the line past its end. Then its corner points at
            // `at`.
            let is_near =
                Bounds::centred(at + side * reach, size).grown(3.0 * GAP).is_entered_by(route);
            let corner = xy(size.x.copysign(side.x), size.y.copysign(side.y)) * 0.5 + side * GAP;
            // Above a line is the usual place for its label.
            (
                at + side * aside + if is_near { side * reach } else { corner },
                dislike + 0.001 * side.y + 0.8 * OVERLAP * aside,
            )
        })
    })
}

/// Spots for a box of `size` in rings around another. The best is above it.
fn around(centre: Vector, inner: Vector, size: Vector, rings: usize) -> impl Iterator<Item = Spot> {
    (0..rings * DIRECTIONS).map(move |spot| {
        let (ring, turn) =
            ((spot / DIRECTIONS) as f64, (spot % DIRECTIONS) as f64 / DIRECTIONS as f64);
        let direction = Vector::at_angle(turn * TAU - FRAC_PI_2);
        let at = beside(centre, inner, size, direction) + direction * (ring * LOOP_SIZE);
        (at, 2.0 * ring + 0.01 * (direction.y + 1.0) + 0.02 * (at - centre).length())
    })
}

/// The centre of a box of `size` that lies next to another, in this direction from its centre.
fn beside(centre: Vector, inner: Vector, size: Vector, direction: Vector) -> Vector {
    let half = (inner + size) * 0.5 + xy(GAP, GAP);
    centre + direction * (half.x / direction.x.abs()).min(half.y / direction.y.abs())
}

/// A line from a node, around a circle at `heart`, and back.
pub(crate) fn teardrop(node: Vector, heart: Vector, radius: f64) -> Vec<Vector> {
    /// The round end turns by about 10° at each of its points.
    const ARC_STEPS: usize = 28;
    let outward = heart - node;
    let half_arc = FRAC_PI_2 + libm::asin((radius / outward.length()).min(1.0));
    let arc = (0..=ARC_STEPS).map(|step| {
        let angle = half_arc * (2.0 * step as f64 / ARC_STEPS as f64 - 1.0);
        heart + outward.unit().turned(Vector::at_angle(angle)) * radius
    });
    [node].into_iter().chain(arc).chain([node]).collect()
}
