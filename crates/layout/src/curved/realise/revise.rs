//! Starts from an earlier drawing: what the network still has stays where it was, and what is new
//! goes where it crosses least.

use super::page::PageScale;
use super::relax::Anchor;
use super::triangulation::Triangulation;
use crate::curved::index::{Id, IndexVec, LinkId, Side, Vertex};
use crate::earlier::Earlier;
use crate::problem::Problem;
use uncross_base::geometry::{Vector, xy};
use uncross_base::random::Random;

/// Points are moved by up to this, so that no two coincide and no three lie on a line.
const JITTER: f64 = 0.02;
/// Each new link searches all triangles. More new links times points would take many seconds.
const MOST_WORK: usize = 30_000_000;
/// A new node accepts links that are longer by this over the width of its triangle, to have room.
const WISH_FOR_ROOM: f64 = 30.0;

/// The whole network in one triangulation, so that its parts keep their places too.
pub(crate) struct Revision {
    pub(super) drawing: Triangulation,
    pub(super) font: f64,
    /// The nodes that are held near a place.
    pub(super) anchors: Vec<Anchor>,
}

impl Revision {
    /// `None` if too little of the earlier drawing is left, or if it is too large or degenerate.
    pub fn new(problem: &Problem, earlier: &Earlier, page: PageScale) -> Option<Self> {
        let (olds, geometry) = (&earlier.places, earlier.geometry());
        let routes = earlier.routes.iter().map(|route| route.get(1..route.len().checked_sub(1)?));
        let routes = Vec::from_iter(routes);
        let kept = olds.iter().flatten().count();
        let points = olds.len() + routes.iter().flatten().map(|bends| bends.len()).sum::<usize>();
        let work = points.saturating_mul(routes.iter().filter(|route| route.is_none()).count());
        let vertex_count = olds.len() + geometry.crossings.len();
        let is_bearable = work < MOST_WORK && vertex_count <= super::MOST_RELAXED;
        if kept < 2 || 2 * kept < olds.len() || !is_bearable {
            return None;
        }

        let bounds = geometry.bounds();
        let (font, scale) = page.adopt(&problem.sizes, geometry);
        let mut random = Random::new(0, 0);
        let mut jitter = || xy(random.share(), random.share()) * JITTER;
        let mut place = |point: Vector| (point - bounds.centre()) * scale + jitter();
        let is_grouped = problem.graph.has_groups();
        let known = (0..).map(Vertex).zip(olds).filter_map(|(node, &old)| Some((node, old?)));
        let anchors =
            Vec::from_iter(known.map(|(node, old)| Anchor { node, home: place(old), is_grouped }));
        let ends = problem.multigraph.links.iter().map(|link| [link.from, link.to].map(Vertex::at));
        let mut drawing = Triangulation::empty(bounds.size() * scale, olds.len(), ends.collect());
        drawing.add_nodes(anchors.iter().map(|it| (it.node, it.home)))?;
        let mut is_drawn = IndexVec::filled(routes.len(), false);
        for (link, bends) in is_drawn.keys().zip(routes) {
            let (Some(bends), [mut from, to]) = (bends, drawing.ends[link]) else { continue };
            for &bend in bends {
                let next = drawing.add_point(from, place(bend))?;
                drawing.connect(from, next, link)?;
                from = next;
            }
            is_drawn[link] = drawing.connect(from, to, link).is_some();
            // A straight repeat would lie on the first line, and is routed as a new link is.
            if !is_drawn[link] && drawing.mesh.segments(from).any(|(_, other)| other == link) {
                return None;
            }
        }
        let mut revision = Self { drawing, font, anchors };
        revision.add_the_rest(is_drawn)?;
        revision.drawing.save_crossings();
        Some(revision)
    }

    pub fn crossing_count(&self) -> usize {
        self.drawing.vertices().filter(|&vertex| self.drawing.is_crossing(vertex)).count()
    }

    /// Adds the nodes outwards from those that are there, each with its links to them.
    fn add_the_rest(&mut self, mut is_drawn: IndexVec<LinkId, bool>) -> Option<()> {
        let mut missing = IndexVec::filled(self.drawing.node_count, Vec::new());
        for (link, &[a, b]) in self.drawing.ends.entries().filter(|&(link, _)| !is_drawn[link]) {
            missing[a].push((b, link));
            missing[b].push((a, link));
        }
        let mut queue =
            std::collections::VecDeque::from_iter(self.anchors.iter().map(|it| it.node));
        let mut rest = self.drawing.nodes();
        while let Some(node) = queue.pop_front().or_else(|| rest.next()) {
            let is_there = |&&(other, _): &&(Vertex, LinkId)| self.drawing.mesh.has_vertex(other);
            let ready: Vec<_> = missing[node].iter().filter(is_there).copied().collect();
            if !self.drawing.mesh.has_vertex(node) {
                self.add_node(node, ready.iter().map(|link| link.0))?;
            }
            for (other, link) in std::mem::take(&mut missing[node]) {
                if !self.drawing.mesh.has_vertex(other) {
                    queue.push_back(other);
                } else if !std::mem::replace(&mut is_drawn[link], true) {
                    self.drawing.add_link(link)?;
                }
            }
        }
        Some(())
    }

    /// Star insertion: into the triangle from which its links cross least, and then are shortest.
    /// The first node of a new part goes outside, as near to the middle as it can.
    fn add_node(&mut self, node: Vertex, neighbours: impl Iterator<Item = Vertex>) -> Option<()> {
        let drawing = &mut self.drawing;
        let is_inside = |corners: &[Vertex; 3]| !corners.iter().all(|&v| drawing.is_frame(v));
        let triangles = drawing.mesh.triangles().filter(|(_, corners)| is_inside(corners));
        let mut costs: Vec<(usize, f64, Side)> = Vec::from_iter(triangles.map(|(side, _)| {
            let area = drawing.along(side).cross(drawing.along(side.next()));
            let longest = side.rim().map(|s| drawing.along(s).length());
            (0, WISH_FOR_ROOM * longest.into_iter().fold(0.0, f64::max) / area, side)
        }));
        let mut is_alone = true;
        for neighbour in neighbours {
            let routes = drawing.routes_from(neighbour);
            for (crossings, length, side) in &mut costs {
                let route = routes.get(&side.triangle())?;
                *crossings += route.crossings;
                *length += route.length + (drawing.middle(*side) - route.place).length();
            }
            is_alone = false;
        }
        if is_alone {
            costs.retain(|cost| drawing.corners(cost.2).iter().any(|&v| drawing.is_frame(v)));
            costs.iter_mut().for_each(|cost| cost.1 += drawing.middle(cost.2).length());
        }
        let side = costs.into_iter().min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?.2;
        let vertex = drawing.add_within(side, drawing.middle(side));
        drawing.assign(vertex, node);
        self.anchors.extend(is_alone.then_some(Anchor {
            node,
            home: drawing.places[node],
            is_grouped: false,
        }));
        Some(())
    }
}
