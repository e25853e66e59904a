//! Leads edges round their nodes to the ports at which they must end.
//!
//! The curved and the straight method bring an edge to its node, and leave a ring of free space
//! around a node with ports. Within the ring the edge is routed anew: inwards to a track, along
//! that track, and in to its port. Each end takes the side of its port, and the way round, that
//! cross the fewest others.
//!
//! ```text
//!         |   |
//!     .---'   '---.      two edges that arrive from above,
//!     |  +-----+  |      for the second and the first row
//!     |  |_____|<-'
//!     '->|_____|
//! ```

mod ring;
mod ways;

use std::collections::BTreeMap;

use uncross_base::geometry::{Bounds, Vector};
use uncross_base::sort::CompactSort;

use crate::method::Placement;
use crate::parts::Part;
use crate::problem::Problem;
use crate::straight::cross;
use crate::{End, Graph, Layout, Owner};
use ring::Ring;
use ways::{MOST_COMPARED, Way};

// Lengths are in font sizes.
/// The width of a ring for one end, what each further end adds, and the most.
const MARGIN: f64 = 1.3;
const TRACK_SPACING: f64 = 0.2;
const WIDEST_MARGIN: f64 = 3.0;
/// From the node to its innermost track, which is room for an arrowhead.
const FIRST_TRACK: f64 = 0.85;
/// How far an end keeps from the corners of its port, and from another end at the same port.
const INSET: f64 = 0.45;
const END_SPACING: f64 = 0.6;
/// A port this near to a side of its node lies on that side.
const TOLERANCE: f64 = 0.15;

/// The width of the ring that each node needs. The layered layout reaches ports by itself.
pub(crate) fn margins(graph: &Graph, layout: Layout) -> Vec<f64> {
    let mut counts = vec![0.0; graph.nodes.len()];
    for edge in graph.edges.iter().filter(|edge| edge.is_visible && layout != Layout::Layered) {
        for (end, port) in edge.ends.into_iter().zip(edge.ports) {
            if let (End::Node(node), Some(_)) = (end, port) {
                counts[node] += 1.0;
            }
        }
    }
    let margin = |count: f64| (MARGIN + TRACK_SPACING * (count - 1.0)).min(WIDEST_MARGIN);
    counts.into_iter().map(|count| if count > 0.0 { margin(count) } else { 0.0 }).collect()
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
            let is_loop = route >= part.links.len();
            let has_label = || {
                part.labels
                    .iter()
                    .any(|it| matches!(it.1.owner, Owner::Edge(own, _) if own == route))
            };
            let is_chord = is_loop && !edge(route).ports.contains(&None) && !has_label();
            ends.push(Terminal { route, side, port: edge(route).ports[side], is_loop, is_chord });
        }
    }
    for (node, terminals) in nodes {
        let (size, room) = (problem.node(part.nodes[node]).size, problem.sizes[part.nodes[node]]);
        let ring = Ring { half: size * 0.5, margin: (room.x - size.x) / 2.0 };
        let centre = placement.places[node];
        ring.reroute(centre, &terminals, &mut placement.routes);
    }
}

/// One end of a route.
#[derive(Clone, Copy)]
struct Terminal {
    route: usize,
    /// 0 for the tail and 1 for the head.
    side: usize,
    port: Option<Bounds>,
    is_loop: bool,
    /// A loop between two ports needs no more room than a track, unless it has a label.
    is_chord: bool,
}

impl Terminal {
    /// Calls `work` with the route in the order that starts at this end.
    fn with_route<T>(
        self,
        routes: &mut [Vec<Vector>],
        work: impl FnOnce(&mut Vec<Vector>) -> T,
    ) -> T {
        let route = &mut routes[self.route];
        let turn = |route: &mut Vec<Vector>| {
            if self.side == 1 {
                route.reverse();
            }
        };
        turn(route);
        let result = work(route);
        turn(route);
        result
    }
}

impl Ring {
    fn reroute(self, centre: Vector, terminals: &[Terminal], routes: &mut [Vec<Vector>]) {
        let (mut ends, mut is_done) = (Vec::<(Terminal, f64)>::new(), true);
        for &end in terminals {
            let route = end.with_route(routes, |route| relative(route, centre));
            is_done &=
                end.port.is_none_or(|it| !end.is_loop && reaches(&route, self.half * 2.0, it));
            let Some(from) = self.exit(&route, end.is_loop).map(|(_, exit)| self.position(exit))
            else {
                continue;
            };
            // The two ends of a loop are measured in one round.
            let twin =
                ends.last().filter(|twin| twin.0.route == end.route).map_or(from, |twin| twin.1);
            ends.push((end, from + ((twin - from) / self.round()).round() * self.round()));
        }
        if is_done {
            return;
        }
        let before = Vec::from_iter(terminals.iter().map(|end| routes[end.route].clone()));
        let plan = |is_reversed: bool, has_ports: bool| {
            let choices = ends.iter().map(|&(mut end, from)| {
                let is_twin =
                    |it: &&(Terminal, f64)| it.0.route == end.route && it.0.side != end.side;
                if let Some((twin, _)) = end.is_loop.then(|| ends.iter().find(is_twin)).flatten() {
                    end.port = if is_reversed { twin.port } else { end.port }.filter(|_| has_ports);
                    end.is_chord &= has_ports;
                }
                self.choices(from, end)
            });
            (self.best(&choices.collect::<Vec<_>>()), is_reversed)
        };
        // A loop may run either way round. A crossing with it would not be counted, so if it has
        // one either way, it keeps its place and misses its ports.
        let mut plans = [plan(false, true), plan(true, true), plan(false, false)];
        plans[..2].compact_sort_by(|((a, _), _), ((b, _), _)| a.total_cmp(b));
        for ((_, ways), is_reversed) in plans {
            terminals
                .iter()
                .zip(&before)
                .for_each(|(end, route)| routes[end.route].clone_from(route));
            self.draw(centre, ways, routes);
            let loops = terminals.iter().filter(|end| is_reversed && end.is_loop && end.side == 0);
            loops.for_each(|end| routes[end.route].reverse());
            if terminals.len() > MOST_COMPARED || !has_crossed_loop(terminals, routes) {
                return;
            }
        }
        // As a last resort the loops are made so small that they fit between the other ends.
        terminals.iter().zip(&before).for_each(|(end, route)| routes[end.route].clone_from(route));
        let others =
            ends.iter().filter(|it| !it.0.is_loop).map(|&(end, from)| self.choices(from, end));
        let mut taken = self.draw(centre, self.best(&Vec::from_iter(others)).1, routes);
        for &(end, from) in ends.iter().filter(|it| it.0.is_loop && it.0.side == 0) {
            let gap = self.gap_near(self.choices(from, end)[0].to, &taken);
            routes[end.route] = self.chord(centre, gap);
            taken.extend(gap);
        }
    }

    /// A loop between two positions. The longer it is, the further out it runs, but always within
    /// the first track.
    fn chord(self, centre: Vector, ends: [f64; 2]) -> Vec<Vector> {
        let length = (ends[0] - ends[1]).abs();
        let track = self.first_track() * (0.8 + 0.2 * length / (length + 3.0));
        let [out, back] = ends.map(|to| self.course([ends[0].midpoint(ends[1]), to], [track; 2]));
        let points = [Vector::ZERO].into_iter().chain(out.into_iter().rev()).chain(back);
        points.chain([Vector::ZERO]).map(|at| centre + at).collect()
    }

    /// Gives the positions at which the ways end.
    fn draw(self, centre: Vector, mut ways: Vec<Way>, routes: &mut [Vec<Vector>]) -> Vec<f64> {
        self.spread(&mut ways);
        for (&way, track) in ways.iter().zip(self.tracks(&ways)).filter(|it| !it.0.end.is_chord) {
            way.end.with_route(routes, |route| {
                if let Some((out, exit)) = self.exit(&relative(route, centre), way.end.is_loop) {
                    let outer = self.distance(exit);
                    let course =
                        self.course([way.from, way.to], [outer, track * outer / self.margin]);
                    route.splice(1..out, course.into_iter().rev().map(|at| centre + at));
                }
            });
        }
        let chords = Vec::from_iter(ways.iter().filter(|way| way.end.is_chord));
        for &[tail, head] in chords.as_chunks().0 {
            routes[tail.end.route] = self.chord(centre, [tail.to, head.to]);
        }
        ways.iter().map(|way| way.to).collect()
    }
}

fn relative(route: &[Vector], centre: Vector) -> Vec<Vector> {
    route.iter().map(|&at| at - centre).collect()
}

fn has_crossed_loop(terminals: &[Terminal], routes: &[Vec<Vector>]) -> bool {
    let steps = |end: &Terminal| routes[end.route].array_windows();
    let mut loops = terminals.iter().filter(|end| end.is_loop && end.side == 0);
    loops.any(|own| {
        let mut others = terminals.iter().filter(|end| end.route != own.route).flat_map(steps);
        others.any(|&other| steps(own).any(|&step| cross(step, other)))
    })
}
