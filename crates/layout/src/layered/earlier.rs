//! What a layered drawing keeps of an earlier one: its levels, their order, and its coordinates.

use std::collections::BTreeMap;

use super::diagram::{PartDiagram, from_page, is_sideways};
use super::hierarchy::{Hierarchy, ROOT};
use super::simplex::PositionProgram;
use crate::parts::Part;
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::{Drawing, Layout, Network};

/// In a drawing without levels, nodes this near along the flow share one. In font sizes.
const LEVEL_DEPTH: f64 = 3.0;
/// In font sizes. A drawing without a font size is scaled until its median link is this long.
const USUAL_LINK: f64 = 7.0;
/// The share and the number by which crossings may grow before nodes make way for new ones.
const MORE_CROSSINGS: (f64, f64) = (0.1, 3.0);

/// In font sizes, and turned as the diagram is.
pub(super) struct EarlierPart {
    /// For each node that was there.
    pub places: Vec<Option<Vector>>,
    /// For each line that was there. Else empty.
    routes: Vec<Vec<Vector>>,
    frames: Vec<Option<Bounds>>,
    level_depth: f64,
    /// That those lines had.
    crossings: f64,
    /// Whether the distances are to be kept, and not just the order.
    pub is_to_scale: bool,
}

/// An earlier drawing, ready to be looked up in.
pub(super) struct EarlierDrawing<'a> {
    drawing: &'a Drawing,
    scale: f64,
    /// For each line, half of its crossings.
    crossings: Vec<f64>,
    lines: BTreeMap<[usize; 2], Vec<usize>>,
    frames: BTreeMap<&'a str, usize>,
}

impl<'a> EarlierDrawing<'a> {
    pub fn new(drawing: &'a Drawing) -> Self {
        let mut lines = BTreeMap::<_, Vec<usize>>::new();
        let mut lengths = Vec::new();
        for (index, link) in drawing.network.links.iter().enumerate() {
            lines.entry(link.pair()).or_default().push(index);
            lengths.push(
                (Vector::from(drawing.places[link.from]) - drawing.places[link.to].into()).length(),
            );
        }
        lengths.sort_by(f64::total_cmp);
        let usual = lengths.get(lengths.len() / 2).filter(|&&length| length > 0.0);
        let scale =
            drawing.label_size.map_or(usual.map_or(1.0, |length| USUAL_LINK / length), f64::recip);
        let frames = drawing
            .network
            .clusters
            .iter()
            .enumerate()
            .map(|(index, cluster)| (cluster.id.as_str(), index));
        let mut crossings = vec![0.0; drawing.network.links.len()];
        drawing.crossings.iter().flat_map(|it| it.links).for_each(|link| crossings[link] += 0.5);
        // Those of further lines are not listed.
        let repeats = drawing.network.pairs().len()..crossings.len();
        let share = drawing.flaws.repeat_crossings as f64 / repeats.len().max(1) as f64;
        crossings[repeats].fill(share);
        Self { drawing, scale, crossings, lines, frames: frames.collect() }
    }

    /// `None` if the whole part is new.
    pub fn of(&self, network: &Network, part: &Part, diagram: &PartDiagram) -> Option<EarlierPart> {
        let Self { drawing, scale, .. } = *self;
        let flow = drawing.flow.unwrap_or(diagram.flow);
        let point = |at: Vector| from_page(flow, at * scale);
        let known: Vec<_> =
            part.nodes.iter().map(|&node| drawing.network.find(&network.nodes[node].id)).collect();
        known.iter().flatten().next()?;
        let (mut taken, mut crossings) = (BTreeMap::<_, usize>::new(), 0.0);
        let routes = diagram.lines.iter().map(|line| {
            let [a, b] = line.ends.map(|end| known[end]);
            let (pair, _) = ([a.min(b)?, a.max(b)?], line.is_visible.then_some(())?);
            let index = self
                .lines
                .get(&pair)?
                .get(*taken.entry(pair).and_modify(|count| *count += 1).or_default())?;
            crossings += self.crossings[*index];
            Some(drawing.routes.get(*index)?.iter().map(|&at| point(at.into())).collect())
        });
        let frames = diagram.frames.iter().enumerate().map(|(cluster, frame)| {
            let id = &network.clusters.get(frame.index).filter(|_| cluster != ROOT)?.id;
            let [left, top, width, height] =
                (*drawing.frames.get(*self.frames.get(id.as_str())?)?)?.map(|it| it as f64);
            Some(Bounds::around([xy(left, top), xy(left + width, top + height)].map(point)))
        });
        let is_layered = drawing.layout == Some(Layout::Layered);
        // With the same network, the same order gives the best distances for today's sizes.
        let is_same = drawing.network.nodes.len() == network.nodes.len()
            && drawing.network.links.len() == network.links.len()
            && known.iter().all(Option::is_some);
        Some(EarlierPart {
            places: known.iter().map(|&node| Some(point(drawing.places[node?].into()))).collect(),
            routes: routes.map(Option::unwrap_or_default).collect(),
            crossings,
            frames: frames.collect(),
            level_depth: if is_layered { 0.1 } else { LEVEL_DEPTH },
            is_to_scale: !(is_layered && is_same) && is_sideways(flow) == is_sideways(diagram.flow),
        })
    }
}

/// Pairs of nodes that were laid out together, and should stay so though what joined them is gone.
pub(super) fn ties(network: &Network, earlier: &Drawing) -> Vec<[usize; 2]> {
    let mut ties = Vec::new();
    for part in crate::parts::split(&earlier.network, &[]) {
        let left: Vec<usize> = part
            .nodes
            .iter()
            .filter_map(|&node| network.find(&earlier.network.nodes[node].id))
            .collect();
        ties.extend(left.windows(2).map(|pair| [pair[0], pair[1]]));
    }
    ties
}

impl EarlierPart {
    /// Asks that nodes which shared a level still do, and keeps those levels in order.
    pub fn hold_levels(&self, program: &mut PositionProgram, leaders: &[usize], weight: i64) {
        let known = self
            .places
            .iter()
            .zip(leaders)
            .filter_map(|(place, &leader)| Some((place.as_ref()?.y, leader)));
        let mut known: Vec<(f64, usize)> = known.collect();
        known.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut last: Option<(f64, usize)> = None;
        for (y, leader) in known {
            let level =
                last.filter(|&(start, _)| y - start < self.level_depth).unwrap_or_else(|| {
                    let level = program.add_variable();
                    last.into_iter()
                        .for_each(|(_, above)| program.separate([above, level], 1, weight));
                    (y, level)
                });
            program.attract([level.1, leader], 0, weight);
            last = Some(level);
        }
    }

    /// Where the nodes on each level lay along the flow, if any of them is known.
    pub fn level_ys(&self, levels: impl Iterator<Item = usize>) -> BTreeMap<usize, f64> {
        let mut ys = BTreeMap::<usize, Vec<f64>>::new();
        for (level, place) in levels.zip(&self.places) {
            place.iter().for_each(|place| ys.entry(level).or_default().push(place.y));
        }
        let median = |(level, mut ys): (usize, Vec<f64>)| {
            ys.sort_by(f64::total_cmp);
            (level, ys[ys.len() / 2])
        };
        ys.into_iter().map(median).collect()
    }

    /// Notes where each vertex stood, and where each arc passed its levels.
    pub fn mark(&self, hierarchy: &mut Hierarchy) {
        hierarchy.tolerated_crossings =
            (1.0 + MORE_CROSSINGS.0) * self.crossings + MORE_CROSSINGS.1;
        let ys = self.level_ys(hierarchy.vertices.iter().map(|vertex| vertex.level));
        let y_of = |level: usize| match (ys.range(..=level).next_back(), ys.range(level..).next()) {
            (Some((&above, &top)), Some((&below, &bottom))) if above < below => {
                top + (bottom - top) * (level - above) as f64 / (below - above) as f64
            }
            (above, below) => above.or(below).map_or(0.0, |(_, &y)| y),
        };
        for (vertex, place) in hierarchy.vertices.iter_mut().zip(&self.places) {
            vertex.earlier = place.map(|place| place.x as f32);
        }
        for arc in &mut hierarchy.arcs {
            let Some(route) =
                arc.lines.iter().map(|&line| &self.routes[line]).find(|route| route.len() > 1)
            else {
                continue;
            };
            let [top, bottom] = arc.ends.map(|end| hierarchy.vertices[end].level);
            let passes = (top + 1..bottom).map(|level| point_at(route, y_of(level)));
            arc.earlier = passes.map(|at| (at.x as f32, self.cluster_at(at))).collect();
        }
    }

    fn cluster_at(&self, at: Vector) -> usize {
        let holds = |frame: &Bounds| {
            frame.low.lowest(at) == frame.low && frame.high.highest(at) == frame.high
        };
        self.frames.iter().rposition(|frame| frame.as_ref().is_some_and(holds)).unwrap_or(ROOT)
    }
}

/// Where a route passes `y`, or else its nearer end.
fn point_at(route: &[Vector], y: f64) -> Vector {
    let step = route.windows(2).find(|step| (step[0].y < y) != (step[1].y < y));
    let [first, last] = [route[0], route[route.len() - 1]];
    let nearer = if (first.y - y).abs() < (last.y - y).abs() { first } else { last };
    step.map_or(nearer, |step| step[0].towards(step[1], (y - step[0].y) / (step[1].y - step[0].y)))
}
