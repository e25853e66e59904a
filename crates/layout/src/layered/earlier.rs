//! What a layered drawing keeps of an earlier one: its ranks, their order, and its coordinates.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::diagram::{PartDiagram, from_page, is_sideways};
use super::hierarchy::{Hierarchy, ROOT};
use super::simplex::PositionProgram;
use crate::Layout;
use crate::earlier::Earlier;
use crate::parts::Part;

use uncross_base::geometry::{Bounds, Vector};
use uncross_base::sort::CompactSort;

/// In a drawing without ranks, nodes this near along the flow share one. In font sizes.
const RANK_DEPTH: f64 = 3.0;
/// In font sizes. A drawing without a font size is scaled until its median edge is this long.
const USUAL_EDGE: f64 = 7.0;
/// The share and the number by which crossings may grow before nodes make way for new ones.
const MORE_CROSSINGS: (f64, f64) = (0.1, 3.0);

/// In font sizes, and turned as the diagram is.
pub(super) struct EarlierPart {
    /// For each node that was there.
    pub places: Vec<Option<Vector>>,
    /// For each edge that was there. Else empty.
    routes: Vec<Vec<Vector>>,
    frames: Vec<Option<Bounds>>,
    rank_depth: f64,
    /// How many crossings are borne before nodes move.
    tolerated_crossings: f64,
    keeps_count: bool,
    /// Whether the distances are to be kept, and not just the order.
    pub is_to_scale: bool,
}

/// Font sizes per unit of an earlier drawing.
pub(super) fn scale(earlier: &Earlier) -> f64 {
    let ends = earlier.routes.iter().filter_map(|route| Some(*route.last()? - *route.first()?));
    let mut lengths: Vec<f64> = ends.map(Vector::length).collect();
    lengths.compact_sort_by(f64::total_cmp);
    let usual = lengths.get(lengths.len() / 2).filter(|&&length| length > 0.0);
    earlier.geometry().font_size.map_or(usual.map_or(1.0, |length| USUAL_EDGE / length), f64::recip)
}

impl EarlierPart {
    /// `None` if the whole part is new.
    pub fn new(
        (earlier, scale): (&Earlier, f64),
        part: &Part,
        diagram: &PartDiagram,
    ) -> Option<Self> {
        let flow = earlier.flow.unwrap_or(diagram.flow);
        let point = |at: Vector| from_page(flow, at * scale);
        let places = Vec::from_iter(part.nodes.iter().map(|&node| earlier.places[node].map(point)));
        places.iter().flatten().next()?;
        let route = |&link: &usize| earlier.routes[link].iter().copied().map(point).collect();
        let routes = part.links.iter().map(route);
        let frames = diagram.frames[1..].iter().map(|frame| earlier.frames[frame.index]);
        let frames = frames.map(|it| it.map(|it| Bounds::around([it.low, it.high].map(point))));
        let crossings: f64 = part.links.iter().map(|&link| earlier.crossings[link]).sum();
        let (share, number) = if earlier.keeps_count { (0.0, 0.0) } else { MORE_CROSSINGS };
        let is_layered = earlier.geometry().layout == Some(Layout::Layered);
        Some(Self {
            places,
            routes: routes.chain(std::iter::repeat(Vec::new())).take(diagram.edges.len()).collect(),
            tolerated_crossings: crossings + (share * crossings + number),
            keeps_count: earlier.keeps_count,
            frames: [None].into_iter().chain(frames).collect(),
            rank_depth: if is_layered { 0.1 } else { RANK_DEPTH },
            // With the same graph, the same order gives the best distances for today's sizes.
            is_to_scale: !(is_layered && earlier.is_of_same_size)
                && is_sideways(flow) == is_sideways(diagram.flow),
        })
    }

    /// Asks that nodes which shared a rank still do, and keeps those ranks in order.
    pub fn hold_ranks(&self, program: &mut PositionProgram, leaders: &[usize], weight: i64) {
        let known = self.places.iter().zip(leaders);
        let mut known = Vec::from_iter(known.filter_map(|(&at, &leader)| Some((at?.y, leader))));
        known.compact_sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut last: Option<(f64, usize)> = None;
        for (y, leader) in known {
            let rank =
                last.filter(|&(start, _)| y - start < self.rank_depth).unwrap_or_else(|| {
                    let rank = program.add_variable();
                    if let Some((_, above)) = last {
                        program.separate([above, rank], 1, weight);
                    }
                    (y, rank)
                });
            program.attract([rank.1, leader], 0, weight);
            last = Some(rank);
        }
    }

    /// How many edges run another way on these ranks than they did.
    pub fn disagreements(&self, diagram: &PartDiagram, ranks: &[usize]) -> usize {
        let disagrees = |[tail, head]: [usize; 2]| {
            let descent = self.places[head]?.y - self.places[tail]?.y;
            let was = if descent.abs() < self.rank_depth {
                Ordering::Equal
            } else {
                descent.total_cmp(&0.0)
            };
            (was != ranks[head].cmp(&ranks[tail])).then_some(())
        };
        diagram.edges.iter().filter_map(|edge| disagrees(edge.ends)).count()
    }

    /// Where the nodes on each rank lay along the flow, if any of them is known.
    pub fn rank_ys(&self, ranks: impl Iterator<Item = usize>) -> BTreeMap<usize, f64> {
        let mut ys = BTreeMap::<usize, Vec<f64>>::new();
        for (rank, place) in ranks.zip(&self.places) {
            if let Some(place) = &place {
                ys.entry(rank).or_default().push(place.y);
            }
        }
        let median = |(rank, mut ys): (usize, Vec<f64>)| {
            ys.compact_sort_by(f64::total_cmp);
            (rank, ys[ys.len() / 2])
        };
        ys.into_iter().map(median).collect()
    }

    /// Notes where each node stood, and where each edge passed its ranks.
    pub fn mark(&self, hierarchy: &mut Hierarchy) {
        hierarchy.tolerated_crossings = self.tolerated_crossings;
        hierarchy.keeps_count = self.keeps_count;
        let ys = self.rank_ys(hierarchy.nodes.iter().map(|node| node.rank));
        let y_of = |rank: usize| match (ys.range(..=rank).next_back(), ys.range(rank..).next()) {
            (Some((&above, &top)), Some((&below, &bottom))) if above < below => {
                top + (bottom - top) * (rank - above) as f64 / (below - above) as f64
            }
            (above, below) => above.or(below).map_or(0.0, |(_, &y)| y),
        };
        for (node, place) in hierarchy.nodes.iter_mut().zip(&self.places) {
            node.earlier = place.map(|place| place.x as f32);
        }
        for merged in &mut hierarchy.edges {
            let mut routes = merged.members.iter().map(|&edge| &self.routes[edge]);
            let Some(route) = routes.find(|route| route.len() > 1) else { continue };
            let [top, bottom] = merged.ends.map(|end| hierarchy.nodes[end].rank);
            let dummies = (top + 1..bottom).map(|rank| point_at(route, y_of(rank)));
            merged.earlier = dummies.map(|at| (at.x as f32, self.cluster_at(at))).collect();
        }
    }

    fn cluster_at(&self, at: Vector) -> usize {
        self.frames.iter().rposition(|it| it.is_some_and(|it| it.contains(at))).unwrap_or(ROOT)
    }
}

/// Where a route passes `y`, or else its nearer end.
fn point_at(route: &[Vector], y: f64) -> Vector {
    let step = route.windows(2).find(|step| (step[0].y < y) != (step[1].y < y));
    let [first, last] = [route[0], route[route.len() - 1]];
    let nearer = if (first.y - y).abs() < (last.y - y).abs() { first } else { last };
    step.map_or(nearer, |step| step[0].towards(step[1], (y - step[0].y) / (step[1].y - step[0].y)))
}
