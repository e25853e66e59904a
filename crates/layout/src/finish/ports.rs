//! Leads edges round their nodes to the ports at which they must end.
//!
//! The methods bring an edge to its node, and leave a ring of free space around a node with ports.
//! Within the ring the edge is routed anew: inwards to a track, along that track, and in to its
//! port. Each end takes the side of its port, and the way round, that cross the fewest others.
//!
//! ```text
//!         |   |
//!     .---'   '---.      two edges that arrive from above,
//!     |  +-----+  |      for the second and the first row
//!     |  |_____|<-'
//!     '->|_____|
//! ```

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_2;

use uncross_base::geometry::{Bounds, Vector, xy};

use crate::layered::isotonic::{self, Target};
use crate::layered::to_page;
use crate::method::Placement;
use crate::parts::Part;
use crate::problem::Problem;
use crate::{End, Flow, Graph, Heading};

// Lengths are in font sizes.
/// The width of a ring for one end, what each further end adds, and the most.
const MARGIN: f64 = 1.3;
const TRACK_SPACING: f64 = 0.2;
const WIDEST_MARGIN: f64 = 3.0;
/// A ring of this width fits in the space that the methods leave around any node.
const NARROWEST_MARGIN: f64 = 0.65;
/// From the node to its innermost track, which is room for an arrowhead.
const FIRST_TRACK: f64 = 0.85;
/// How far an end keeps from the corners of its port, and from another end at the same port.
const INSET: f64 = 0.45;
const END_SPACING: f64 = 0.6;
/// A port this near to a side of its node lies on that side.
const TOLERANCE: f64 = 0.15;
/// What a crossing costs, in length of track. One with a loop would go uncounted, so it costs more.
/// An end without a port is not crossed but pushed along, which costs less.
const CROSSING: f64 = 100.0;
const LOOP_CROSSING: f64 = 1e5;
const PUSH: f64 = 8.0;
/// The search for the best ways takes time in the square of the ends at a node.
const MOST_COMPARED: usize = 200;
const SWEEPS: usize = 6;

/// The width of the ring that each node needs. In a layered drawing, an edge needs none to leave
/// from the side that faces along the flow, or to arrive at the opposite one.
pub(crate) fn margins(graph: &Graph, flow: Option<Flow>) -> Vec<f64> {
    let mut tallies = vec![(0.0, false); graph.nodes.len()];
    for edge in graph.edges.iter().filter(|edge| edge.is_visible) {
        let signs = if edge.heading == Heading::Backward { [-1.0, 1.0] } else { [1.0, -1.0] };
        for ((end, port), sign) in edge.ends.into_iter().zip(edge.ports).zip(signs) {
            let (End::Node(node), Some(port)) = (end, port) else { continue };
            let is_direct = flow.is_some_and(|flow| {
                let outward = to_page(flow, xy(0.0, sign));
                let side = graph.nodes[node].size.stretched(outward).length() / 2.0;
                port.low.dot(outward).max(port.high.dot(outward)) > side - TOLERANCE
            });
            tallies[node] =
                (tallies[node].0 + 1.0, tallies[node].1 || !is_direct || edge.is_loop());
        }
    }
    let margin = |count: f64| (MARGIN + TRACK_SPACING * (count - 1.0)).min(WIDEST_MARGIN);
    tallies
        .into_iter()
        .map(|(count, has_ring)| if has_ring { margin(count) } else { 0.0 })
        .collect()
}

/// Whether a route, measured from the centre of its node, leaves that node at a port.
pub(super) fn reaches(route: &[Vector], size: Vector, port: Bounds) -> bool {
    let node = Bounds::centred(Vector::ZERO, size);
    let Some(outside) = node.beyond(route) else { return true };
    let (ring, exit) = (Ring { half: size * 0.5, margin: 0.0 }, outside[0]);
    ring.gates(port, 0.0).into_iter().any(|gate| {
        Bounds::around(gate.map(|at| ring.point(at, 0.0))).grown(TOLERANCE).contains(exit)
    })
}

pub(super) fn lead_to_ports(problem: &Problem, part: &Part, placement: &mut Placement) {
    let edge = |route: usize| &problem.graph.edges[part.edges[route]];
    let all = || (0..part.edges.len()).flat_map(|route| [(route, 0), (route, 1)]);
    let all = || all().filter(|&(route, side)| edge(route).ends[side].node().is_some());
    let with_ports = all().filter(|&(route, side)| edge(route).ports[side].is_some());
    let mut nodes: BTreeMap<usize, Vec<_>> =
        with_ports.map(|(route, side)| (part.ends[route][side], Vec::new())).collect();
    for (route, side) in all() {
        if let Some(ends) = nodes.get_mut(&part.ends[route][side]) {
            ends.push(Terminal { route, side, port: edge(route).ports[side] });
        }
    }
    for (node, terminals) in nodes {
        let (size, room) = (problem.node(part.nodes[node]).size, problem.sizes[part.nodes[node]]);
        let ring =
            Ring { half: size * 0.5, margin: ((room.x - size.x) / 2.0).max(NARROWEST_MARGIN) };
        let centre = placement.places[node];
        ring.reroute(centre, &terminals, part.links.len(), &mut placement.routes);
    }
}

/// One end of a route.
#[derive(Clone, Copy)]
struct Terminal {
    route: usize,
    /// 0 for the tail and 1 for the head.
    side: usize,
    port: Option<Bounds>,
}

impl Terminal {
    /// Calls `work` with the route in the order that starts at this end.
    fn with_route<T>(
        self,
        routes: &mut [Vec<Vector>],
        work: impl FnOnce(&mut Vec<Vector>) -> T,
    ) -> T {
        let route = &mut routes[self.route];
        let turn = |route: &mut Vec<Vector>| route[..].reverse();
        (0..self.side).for_each(|_| turn(route));
        let result = work(route);
        (0..self.side).for_each(|_| turn(route));
        result
    }
}

/// A way through the ring. Positions go on growing past a full round, so their difference also
/// tells which way round it goes.
#[derive(Clone, Copy)]
struct Way {
    from: f64,
    to: f64,
    /// The stretch of the node's edge that `to` may move in. `None` for an end without a port.
    gate: Option<[f64; 2]>,
    is_loop: bool,
}

/// The space around a box. A place in it is a position, measured clockwise along the ring's outer
/// edge from the top left, and a distance from the box.
#[derive(Clone, Copy)]
struct Ring {
    half: Vector,
    margin: f64,
}

impl Ring {
    /// For the top, right, bottom and left side: its first corner, its direction, and the positions
    /// of its two ends. A quarter circle follows each.
    fn sides(self) -> [(Vector, Vector, [f64; 2]); 4] {
        let (mut along, mut start) = (xy(1.0, 0.0), 0.0);
        [(); 4].map(|()| {
            let length = 2.0 * along.stretched(self.half).length();
            let side =
                (-(along.left() + along).stretched(self.half), along, [start, start + length]);
            (along, start) = (along.left(), start + length + FRAC_PI_2 * self.margin);
            side
        })
    }

    fn round(self) -> f64 {
        4.0 * (self.half.x + self.half.y + FRAC_PI_2 * self.margin)
    }

    fn point(self, position: f64, distance: f64) -> Vector {
        let (position, sides) = (position.rem_euclid(self.round() + 1e-9), self.sides());
        let (corner, along, [start, end]) =
            sides[sides.partition_point(|it| it.2[0] <= position) - 1];
        let angle = (position - end).max(0.0) / self.margin.max(1e-9);
        let outward = (-along.left()).turned(Vector::at_angle(angle));
        corner + along * (position.min(end) - start) + outward * distance
    }

    /// From the nearest point of the box.
    fn offset(self, point: Vector) -> Vector {
        point - Bounds::centred(Vector::ZERO, self.half * 2.0).nearest(point)
    }

    /// Of a point outside the box.
    fn position(self, point: Vector) -> f64 {
        let offset = self.offset(point);
        let position = |(corner, along, [start, _]): (Vector, Vector, [f64; 2])| {
            let (out, on) = (-offset.dot(along.left()), offset.dot(along));
            (out > 0.0 && on >= 0.0).then(|| {
                start + (point - offset - corner).dot(along) + self.margin * libm::atan2(on, out)
            })
        };
        self.sides().into_iter().find_map(position).unwrap_or(0.0)
    }

    /// The stretches of the node's edge at which a port can be reached. One that touches no side is
    /// reached in line with it, from the left or the right.
    fn gates(self, port: Bounds, inset: f64) -> Vec<[f64; 2]> {
        let sides = self.sides().map(|(corner, along, [start, _])| {
            let [a, b] = [port.low, port.high].map(|at| (at - corner).dot(along));
            let depths = [port.low, port.high].map(|at| (at - corner).dot(along.left()));
            let inset = inset.min((a - b).abs() / 3.0);
            let touches = depths[0].min(depths[1]) < TOLERANCE;
            (touches, (a - b).abs(), [start + a.min(b) + inset, start + a.max(b) - inset])
        });
        // A port that is a stretch of one side touches two more with its ends.
        let longest = sides.iter().filter(|side| side.0).map(|side| side.1).fold(0.0, f64::max);
        let touched = sides.iter().filter(|side| side.0 && side.1 >= longest.min(TOLERANCE));
        let touched: Vec<_> = touched.map(|side| side.2).collect();
        if touched.is_empty() { vec![sides[1].2, sides[3].2] } else { touched }
    }

    /// The first point of a route that is beyond the ring for good, and where it gets there.
    fn exit(self, route: &[Vector], is_loop: bool) -> Option<(usize, Vector)> {
        let is_out = |point: &Vector| self.offset(*point).length() > self.margin;
        let out = match is_loop {
            true => route.iter().position(is_out)?,
            false => route.iter().rposition(|point| !is_out(point))? + 1,
        };
        let (mut inside, mut outside) = (route[out.checked_sub(1)?], *route.get(out)?);
        for _ in 0..30 {
            let middle = inside.towards(outside, 0.5);
            *(if is_out(&middle) { &mut outside } else { &mut inside }) = middle;
        }
        Some((out, outside))
    }

    /// Routes from `first_loop` on are loops.
    fn reroute(
        self,
        centre: Vector,
        terminals: &[Terminal],
        first_loop: usize,
        routes: &mut [Vec<Vector>],
    ) {
        let relative = |route: &Vec<Vector>| Vec::from_iter(route.iter().map(|&at| at - centre));
        let (mut ends, mut is_done) = (Vec::new(), true);
        for &end in terminals {
            let route = end.with_route(routes, |route| relative(route));
            let is_loop = end.route >= first_loop;
            is_done &=
                end.port.is_none_or(|port| !is_loop && reaches(&route, self.half * 2.0, port));
            ends.extend(self.exit(&route, is_loop).map(|(_, exit)| (end, self.position(exit))));
        }
        if is_done {
            return;
        }
        // A loop may run either way round. As a last resort it keeps its place and misses its ports.
        let attempts =
            [(false, true), (true, true), (false, false)].map(|(is_reversed, has_ports)| {
                let choices = ends.iter().map(|&(end, from)| {
                    let is_loop = end.route >= first_loop;
                    let twin =
                        || ends.iter().find(|it| it.0.route == end.route && it.0.side != end.side);
                    let port = if is_loop && is_reversed {
                        twin().and_then(|it| it.0.port)
                    } else {
                        end.port
                    };
                    self.choices(from, port.filter(|_| has_ports || !is_loop), is_loop)
                });
                let (cost, ways) = self.best(&choices.collect::<Vec<_>>());
                (cost + if has_ports { 0.0 } else { LOOP_CROSSING / 2.0 }, ways, is_reversed)
            });
        let best = attempts.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, mut ways, is_reversed) = best.expect("there are three attempts");
        self.spread(&mut ways);
        for ((&(end, _), way), track) in ends.iter().zip(&ways).zip(self.tracks(&ways)) {
            end.with_route(routes, |route| {
                let Some((out, _)) = self.exit(&relative(route), way.is_loop) else { return };
                let inner = self.course(*way, track).into_iter().rev().map(|at| centre + at);
                route.splice(1..out, inner);
            });
        }
        let loops =
            terminals.iter().filter(|end| is_reversed && end.route >= first_loop && end.side == 0);
        loops.for_each(|end| routes[end.route].reverse());
    }

    /// Each gate of the port, reached in either direction.
    fn choices(self, from: f64, port: Option<Bounds>, is_loop: bool) -> Vec<Way> {
        let Some(port) = port else { return vec![Way { from, to: from, gate: None, is_loop }] };
        let ways = self.gates(port, INSET).into_iter().flat_map(|gate| {
            let rounds = ((from - gate[0]) / self.round()).floor();
            [rounds, rounds + 1.0].map(|rounds| {
                let gate = gate.map(|at| at + rounds * self.round());
                Way { from, to: from.clamp(gate[0], gate[1]), gate: Some(gate), is_loop }
            })
        });
        ways.collect()
    }

    /// How often one way passes another. Two that end at one position are parted later.
    fn passings(self, a: Way, b: Way) -> f64 {
        let [before, after] = [a.from - b.from, a.to - b.to].map(|apart| apart / self.round());
        let passings = |nudge: f64| ((after + nudge).floor() - before.floor()).abs();
        passings(1e-9).min(passings(-1e-9))
    }

    /// Local search, one end at a time. Gives the cost too.
    fn best(self, choices: &[Vec<Way>]) -> (f64, Vec<Way>) {
        let cost = |way: Way, index: usize, ways: &[Way]| {
            let others = ways.iter().enumerate().filter(|&(other, _)| other != index);
            let passing = others.map(|(_, &other)| {
                match (way.gate.and(other.gate), way.is_loop || other.is_loop) {
                    (None, _) => PUSH * self.passings(way, other),
                    (_, true) => LOOP_CROSSING * self.passings(way, other),
                    (_, false) => CROSSING * self.passings(way, other),
                }
            });
            (way.to - way.from).abs() + passing.sum::<f64>()
        };
        let cheapest = |index: usize, ways: &[Way]| {
            let costs = choices[index].iter().map(|&way| (cost(way, index, ways), way));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).expect("every end has a way")
        };
        let mut ways: Vec<Way> = (0..choices.len()).map(|index| cheapest(index, &[]).1).collect();
        let mut total = 0.0;
        for _ in (0..SWEEPS).filter(|_| choices.len() <= MOST_COMPARED) {
            total = 0.0;
            for index in 0..ways.len() {
                let (cost, way) = cheapest(index, &ways);
                (total, ways[index]) = (total + cost, way);
            }
        }
        (total, ways)
    }

    /// Moves the ends without ports out of the others' ways, and parts the ends that share a gate.
    fn spread(self, ways: &mut [Way]) {
        let round = self.round();
        let fixed: Vec<Way> = ways.iter().copied().filter(|way| way.gate.is_some()).collect();
        for way in ways.iter_mut().filter(|way| way.gate.is_none()) {
            for other in fixed.iter().take(MOST_COMPARED) {
                // The other way, in the round in which it starts just before this one and just after.
                let before = ((way.from - other.from) / round).floor() * round;
                for (shift, sign) in [(before, 1.0), (before + round, -1.0)] {
                    if sign * (other.to + shift - way.to) > -END_SPACING / 2.0 {
                        (way.to, way.gate) =
                            (other.to + shift, other.gate.map(|it| it.map(|at| at + shift)));
                    }
                }
            }
        }
        let mut gates = BTreeMap::<i64, Vec<usize>>::new();
        for (index, way) in ways.iter().enumerate() {
            let key = way.gate.map(|[low, _]| (low.rem_euclid(round) * 1e3).round() as i64);
            key.into_iter().for_each(|key| gates.entry(key).or_default().push(index));
        }
        for mut sharing in gates.into_values() {
            let gate = |way: Way| way.gate.unwrap_or_default();
            let offset = |way: Way| way.from - gate(way)[0];
            sharing.sort_by(|&a, &b| offset(ways[a]).total_cmp(&offset(ways[b])));
            let [low, high] = gate(ways[sharing[0]]);
            let gaps = sharing.len() as f64 - 1.0;
            // Ends may use some of the inset, so that even a port of no width holds them apart.
            let slack = (gaps * END_SPACING - (high - low)).clamp(0.0, INSET / 2.0) / 2.0;
            let distance = END_SPACING.min((high - low + 2.0 * slack) / gaps.max(1.0));
            let target = |&index: &usize| Target {
                limits: [-slack, high - low + slack],
                ..Target::new(ways[index].to - gate(ways[index])[0], 1.0, distance)
            };
            for (&index, at) in sharing.iter().zip(isotonic::fit(sharing.iter().map(target))) {
                ways[index].to = gate(ways[index])[0] + at;
            }
        }
    }

    /// The distance of each way's track. A way that starts over another's track must lie outside it.
    fn tracks(self, ways: &[Way]) -> Vec<f64> {
        let is_over = |outer: &Way, inner: &Way| {
            let run = inner.to - inner.from;
            ((outer.from - inner.from) * run.signum()).rem_euclid(self.round()) < run.abs()
        };
        let mut levels = vec![0_usize; ways.len()];
        for _ in 0..ways.len().min(SWEEPS * SWEEPS) * usize::from(ways.len() <= MOST_COMPARED) {
            for (outer, inner) in (0..ways.len()).flat_map(|a| (0..ways.len()).map(move |b| (a, b)))
            {
                if outer != inner
                    && is_over(&ways[outer], &ways[inner])
                    && self.passings(ways[outer], ways[inner]) == 0.0
                {
                    levels[outer] = levels[outer].max(levels[inner] + 1).min(ways.len());
                }
            }
        }
        // Each has a track of its own, so that no two lie on each other.
        let mut order = Vec::from_iter(0..ways.len());
        order.sort_by_key(|&index| levels[index]);
        let (first, top) =
            (FIRST_TRACK.min(0.65 * self.margin), levels.iter().max().map_or(0, |&it| it));
        let mut tracks = vec![0.0; ways.len()];
        for (turn, index) in order.into_iter().enumerate() {
            let share =
                (levels[index] as f64 + 0.5 * turn as f64 / ways.len() as f64) / (top + 1) as f64;
            tracks[index] = first + (self.margin - first) * share;
        }
        tracks
    }

    /// From the ring's outer edge to the box, with rounded corners.
    fn course(self, Way { from, to, .. }: Way, track: f64) -> Vec<Vector> {
        const CORNER: f64 = 0.9;
        const STEP: f64 = 0.2;
        const CORNER_STEPS: u8 = 6;
        let reach = CORNER.min((to - from).abs() / 2.0).copysign(to - from);
        let corner = |[a, b, c]: [Vector; 3]| {
            let shares = (0..=CORNER_STEPS).map(|step| f64::from(step) / f64::from(CORNER_STEPS));
            shares.map(move |share| a.towards(b, share).towards(b.towards(c, share), share))
        };
        let (start, end) = (xy(from + reach, track), xy(to - reach, track));
        let steps = ((end.x - start.x).abs() / STEP).ceil();
        let run = (1..steps as usize).map(|step| start.towards(end, step as f64 / steps));
        let places = corner([xy(from, self.margin), xy(from, track), start])
            .chain(run)
            .chain(corner([end, xy(to, track), xy(to, 0.45 * track)]))
            .chain([xy(to, 0.0)]);
        let mut points: Vec<Vector> = Vec::new();
        for point in places.map(|at| self.point(at.x, at.y)) {
            if let [.., before, last] = points[..]
                && (last - before).cross(point - last).abs() < 1e-9
            {
                points.pop();
            }
            points.push(point);
        }
        points
    }
}
