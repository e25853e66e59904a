//! Places loops, and then the texts on links and loops, one by one, each at its freest spot.

use std::f64::consts::{FRAC_PI_2, TAU};

use super::obstacles::{Boxes, Lines};
use crate::method::{Placement, Problem};
use crate::parts::Part;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::Position;

/// In font sizes: how far a text keeps from its line and from any box, and the width of a loop.
const GAP: f64 = 0.2;
const LOOP_SIZE: f64 = 1.7;
/// What a spot costs for each box that it overlaps, and for each other line that runs through it
/// or near enough to be taken for its own.
const OVERLAP: f64 = 10.0;
const STRUCK: f64 = 0.6;
const AMBIGUOUS: f64 = 0.05;
/// Spots along a link, and directions around a node.
const STEPS: usize = 40;
const DIRECTIONS: usize = 24;
/// A node with many loops has them in so many rings at most.
const RINGS: usize = 6;

/// The loops and texts of one part.
pub(super) struct Labels<'a> {
    pub problem: &'a Problem,
    pub part: &'a Part,
    /// For each text of the network: its link or loop, and where on it.
    pub links: &'a [(usize, Position)],
}

/// What is placed so far.
struct Taken {
    /// The nodes, the loops and the texts.
    boxes: Boxes,
    lines: Lines,
    /// The route of each point of `lines`.
    owners: Vec<usize>,
}

/// A centre, and how much it is disliked.
type Spot = (Vector, f64);

impl Labels<'_> {
    /// The size of the text at the middle of a link or loop; zero if it has none.
    pub fn widest_on(&self, link: usize) -> Vector {
        let first = self.links.partition_point(|&(other, _)| other < link);
        let texts = self.links[first..].iter().zip(first..).take_while(|(text, _)| text.0 == link);
        let middle = texts.filter(|(text, _)| text.1 == Position::Middle);
        middle.fold(Vector::ZERO, |size, (_, text)| {
            size.highest(self.problem.sizes.link_labels[text])
        })
    }

    /// Sets the loops and labels of a placement, and gives what their flaws cost.
    pub fn place(&self, sizes: &[Vector], placement: &mut Placement) -> f64 {
        let Self { problem: Problem { network, .. }, part, .. } = self;
        if part.loops.is_empty() && part.labels.is_empty() {
            return 0.0;
        }
        let (mut taken, mut flaws) = (self.taken(sizes, placement), 0.0);
        placement.labels = vec![Vector::ZERO; part.labels.len()];
        let mut hearts = Vec::new();
        for (index, &link) in part.loops.iter().enumerate() {
            let node = part.local(network.loops[link].from);
            let (at, text) = (placement.places[node], self.widest_on(network.links.len() + link));
            let size = xy(LOOP_SIZE, LOOP_SIZE);
            // Its text will lie beyond it, so that spot should be free too.
            let spots = around(at, sizes[node], size, RINGS).map(|(heart, dislike)| {
                let beyond = beside(heart, size, text, (heart - at).unit());
                let crowd = if text.x > 0.0 {
                    taken.cost(Bounds::centred(beyond, text), None)
                } else {
                    0.0
                };
                (heart, dislike + 0.3 * crowd)
            });
            let spots: Vec<Spot> = spots.collect();
            let (heart, cost) = taken.take(sizes.len() + index, size, None, spots.into_iter());
            placement.loops.push(teardrop(at, heart));
            hearts.push(heart);
            flaws += cost;
        }
        // Texts on loops and at ends have the least choice.
        let mut order: Vec<usize> = (0..part.labels.len()).collect();
        order.sort_by_key(|&index| {
            let (link, position) = self.links[part.labels[index]];
            (link < network.links.len(), position == Position::Middle)
        });
        for index in order {
            let (link, position) = self.links[part.labels[index]];
            let size = self.problem.sizes.link_labels[part.labels[index]].highest(xy(0.1, 0.1));
            let item = sizes.len() + part.loops.len() + index;
            let (centre, cost) = match link.checked_sub(network.links.len()) {
                Some(link) => {
                    let own = part.loops.partition_point(|&other| other < link);
                    let outward = (hearts[own] - placement.loops[own][0]).unit();
                    let spots = around(hearts[own], xy(LOOP_SIZE, LOOP_SIZE), size, 1);
                    let spots = spots
                        .map(|(at, _)| (at, 0.05 * (1.0 - (at - hearts[own]).unit().dot(outward))));
                    taken.take(item, size, None, spots)
                }
                None => {
                    let own = part.links.partition_point(|&other| other < link);
                    taken.take(item, size, Some(own), along(&placement.routes[own], size, position))
                }
            };
            placement.labels[index] = centre;
            flaws += cost;
        }
        flaws
    }

    /// Loops and texts wait near their nodes, without a size, so that the index groups them well.
    fn taken(&self, sizes: &[Vector], placement: &Placement) -> Taken {
        let Self { problem: Problem { network, .. }, part, .. } = self;
        let loops = part.loops.iter().map(|&link| network.loops[link].from);
        let texts = part.labels.iter().map(|&text| {
            let link = self.links[text].0;
            network
                .links
                .get(link)
                .unwrap_or_else(|| &network.loops[link - network.links.len()])
                .from
        });
        let waiting =
            loops.chain(texts).map(|node| (placement.places[part.local(node)], Vector::ZERO));
        let boxes = placement.places.iter().copied().zip(sizes.iter().copied()).chain(waiting);
        let routes = placement.routes.iter().enumerate();
        let owners: Vec<usize> =
            routes.flat_map(|(route, points)| points.iter().map(move |_| route)).collect();
        let joined = (1..owners.len()).filter(|&point| owners[point - 1] == owners[point]);
        let segments: Vec<[u32; 2]> =
            joined.map(|point| [point as u32 - 1, point as u32]).collect();
        Taken {
            boxes: Boxes::new(boxes.collect()),
            lines: Lines::new(&placement.routes.concat(), &segments),
            owners,
        }
    }
}

impl Taken {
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
            routes.sort_unstable();
            routes.dedup();
            routes.iter().filter(|&&route| margin == 0.0 || Some(route) != own).count() as f64
        };
        OVERLAP * self.boxes.count_on(area, 0.9 * GAP) as f64
            + STRUCK * others(0.0)
            + AMBIGUOUS * others(4.0 * GAP)
    }
}

/// Spots on both sides of a route. The best are at its middle, or at the end that the text names.
fn along(route: &[Vector], size: Vector, position: Position) -> impl Iterator<Item = Spot> {
    (1..STEPS).flat_map(move |step| {
        let share = step as f64 / STEPS as f64;
        let way = share * (route.len() - 1) as f64;
        let [from, to] = [route[way as usize], route[way as usize + 1]];
        let normal = (to - from).left().unit();
        let reach = ((size.x * normal.x).abs() + (size.y * normal.y).abs()) / 2.0 + GAP;
        let dislike = match position {
            Position::Tail => 1.5 * share,
            Position::Middle => 0.8 * (share - 0.5) * (share - 0.5),
            Position::Head => 1.5 * (1.0 - share),
        };
        // Above a line is the usual place for its text.
        [normal, -normal]
            .map(|side| (from.towards(to, way.fract()) + side * reach, dislike + 0.001 * side.y))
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
fn teardrop(node: Vector, heart: Vector) -> Vec<Vector> {
    const ARC_STEPS: usize = 20;
    let (radius, outward) = (LOOP_SIZE / 2.0, heart - node);
    let half_arc = FRAC_PI_2 + libm::asin((radius / outward.length()).min(1.0));
    let arc = (0..=ARC_STEPS).map(|step| {
        let angle = half_arc * (2.0 * step as f64 / ARC_STEPS as f64 - 1.0);
        heart + outward.unit().turned(Vector::at_angle(angle)) * radius
    });
    [node].into_iter().chain(arc).chain([node]).collect()
}
