//! Turns the drawings of the cores into plane graphs of the network's links.

use super::bundle::Rotations;
use super::map::PlanarMap;
use super::weighted::Core;
use crate::curved::index::{Dart, Id, IndexVec};
use crate::curved::plane::{Passage, PlaneGraph};
use crate::multigraph::{Link, Multigraph};
use crate::parts::Part;

/// A drawing of the network's links, block by block.
pub(super) struct Expansion {
    pub rotations: Rotations,
    /// For each link, its crossings from its `from` to its `to`.
    passages: Vec<Vec<Passage>>,
    pub crossing_count: usize,
}

impl Expansion {
    pub fn new(link_count: usize) -> Self {
        let passages = vec![Vec::new(); link_count];
        Self { rotations: Rotations::new(link_count), passages, crossing_count: 0 }
    }

    /// Where two bundles cross, each link in the cut of one crosses each in that of the other.
    pub fn add(&mut self, core: &Core, map: &PlanarMap) {
        let mut routes = IndexVec::filled(core.edges.len(), Vec::new());
        let mut is_forward = IndexVec::filled(map.darts.len(), false);
        for vertex in core.vertices() {
            let spokes = || map.around(vertex).map(|dart| (dart, map.darts[dart].line.edge));
            self.rotations.join(spokes().map(|(_, edge)| core.fan(vertex, edge)));
            for (first, edge) in spokes().filter(|&(_, edge)| core.ends(edge)[0] == vertex) {
                routes[edge].extend(std::iter::successors(Some(first), |&dart| map.onward(dart)));
                routes[edge].iter().for_each(|&dart| is_forward[dart] = true);
            }
        }
        // The first crossing of each such grid, by the darts on which the lower edge leaves it.
        let mut grids: IndexVec<Dart, usize> = IndexVec::filled(map.darts.len(), 0);
        for (edge, route) in routes.entries() {
            let (cut, lanes) = (&core.bundles[edge].cut, core.bundles[edge].cut.len());
            for step in route.windows(2) {
                let turn = map.darts[step[0]].next;
                let (other, is_with_turn) = (map.darts[turn].line, is_forward[turn]);
                let (is_lower, width) = (edge < other.edge, other.weight as usize);
                if is_lower {
                    [grids[step[0].twin()], grids[step[1]]] = [self.crossing_count; 2];
                    self.crossing_count += lanes * width;
                }
                let first = grids[if is_lower { step[1] } else { turn }];
                let heading = if is_lower { 0 } else { 3 - 2 * u8::from(is_with_turn) };
                for (lane, dart) in cut.iter().enumerate() {
                    self.passages[dart.edge()].extend((0..width).map(|met| {
                        let met = if is_with_turn { met } else { width - 1 - met };
                        let cell = if is_lower { lane * width + met } else { met * lanes + lane };
                        let heading = heading ^ (2 * u8::from(dart.is_backward()));
                        Passage { crossing: (first + cell) as u32, heading }
                    }));
                }
            }
            for dart in cut.iter().filter(|dart| dart.is_backward()) {
                self.passages[dart.edge()].reverse();
            }
        }
    }

    pub fn plane_graphs(&self, network: &Multigraph, parts: &[Part]) -> Vec<PlaneGraph> {
        let mut crossings = vec![None; self.crossing_count];
        let graph = |part: &Part| {
            let lines = part.links.iter().map(|&index| {
                let Link { from, to, .. } = network.links[index];
                ([from, to].map(|node| Id::at(part.local(node))), &self.passages[index][..])
            });
            let own = |dart: Dart| part.links.partition_point(|&link| link < dart.edge());
            let darts = part.links.iter().flat_map(|&link| [2 * link, 2 * link + 1].map(Dart::at));
            let after = darts.map(|dart| self.rotations.0[dart]);
            let after = after.map(|dart| Dart::of(own(dart), dart.is_backward()));
            let first_repeat = part.links.partition_point(|&link| !network.links[link].is_repeat);
            PlaneGraph::new(part.nodes.len(), lines, first_repeat, &after.collect(), &mut crossings)
        };
        parts.iter().map(graph).collect()
    }
}
