//! The boxes and lines of a part, indexed for asking what is in the way. All is in font sizes.

use crate::straight::index::{Nearby, Query, SegmentIndex};
use crate::straight::rooms::freedom;
use crate::straight::subgraph::{Subgraph, place, vector};
use uncross_base::geometry::{Bounds, Vector, xy};

/// The least gap between two boxes, and between two that an arrow must fit between.
const GAP: f64 = 0.25;
const LINKED_GAP: f64 = 1.3;
const NO_NODES: [u32; 2] = [u32::MAX; 2];

pub(super) struct Obstacles<'a> {
    pub graph: &'a Subgraph,
    pub places: &'a [Vector],
    pub boxes: Boxes,
    pub lines: Lines,
}

impl<'a> Obstacles<'a> {
    pub fn new(graph: &'a Subgraph, places: &'a [Vector], sizes: &[Vector]) -> Self {
        let boxes = Boxes::new(places.iter().zip(sizes).map(|(&at, &size)| (at, size)).collect());
        Self { graph, places, boxes, lines: Lines::new(places, &graph.edges) }
    }

    /// The factor by which the places must spread for every box to be clear; at least 1.
    pub fn growth_needed(&self) -> f64 {
        let mut least: f64 = 1.0;
        let apart = |[a, b]: [usize; 2], gap: f64| {
            let half = (self.boxes.all[a].1 + self.boxes.all[b].1) * 0.5 + xy(gap, gap);
            let between = self.places[a] - self.places[b];
            (between.x.abs() / half.x).max(between.y.abs() / half.y)
        };
        for (node, &(centre, size)) in self.boxes.all.iter().enumerate() {
            let near = self.boxes.near([centre; 2], size.x.max(size.y) + GAP);
            let others = near.filter(|&other| other != node);
            least = others.map(|other| apart([node, other], GAP)).fold(least, f64::min);
            let lines = self.lines.near([centre; 2], size.x.max(size.y), [node as u32; 2]);
            least = lines.map(|(_, line)| freedom(centre, size * 0.5, line)).fold(least, f64::min);
        }
        let linked = self.graph.edges.iter().map(|ends| ends.map(|end| end as usize));
        1.0 / linked.map(|ends| apart(ends, LINKED_GAP)).fold(least, f64::min)
    }
}

/// Upright boxes, each a centre and a size.
pub(crate) struct Boxes {
    pub all: Vec<(Vector, Vector)>,
    centres: Vec<[f32; 2]>,
    index: SegmentIndex,
    /// No box reaches further from its centre along an axis.
    reach: f64,
}

impl Boxes {
    pub fn new(all: Vec<(Vector, Vector)>) -> Self {
        let centres: Vec<_> = all.iter().map(|&(centre, _)| place(centre)).collect();
        let reach = all.iter().map(|(_, size)| size.x.max(size.y) / 2.0).fold(0.0, f64::max);
        Self { index: SegmentIndex::of_nodes(&centres), all, centres, reach }
    }

    pub fn set(&mut self, item: usize, centre: Vector, size: Vector) {
        (self.all[item], self.centres[item]) = ((centre, size), place(centre));
        self.reach = self.reach.max(size.x.max(size.y) / 2.0);
        self.index.update(item, &self.centres);
    }

    /// Those that may come within `radius` of a line. Boxes without a size are left out.
    pub fn near(&self, line: [Vector; 2], radius: f64) -> impl Iterator<Item = usize> {
        let slots = self.index.near(line, radius + 1.5 * self.reach, NO_NODES).into_iter();
        slots.map(|slot| self.index.ends(slot)[0] as usize).filter(|&item| self.all[item].1.x > 0.0)
    }

    /// How many lie within `gap` of an area.
    pub fn count_on(&self, area: Bounds, gap: f64) -> usize {
        let (centre, size) = (area.centre(), area.size());
        let overlaps = |&item: &usize| {
            let (apart, least) = (self.all[item].0 - centre, (self.all[item].1 + size) * 0.5);
            apart.x.abs() < least.x + gap && apart.y.abs() < least.y + gap
        };
        self.near([centre; 2], size.x.max(size.y) / 2.0 + gap).filter(overlaps).count()
    }

    /// Those that a segment runs through.
    pub fn cut_by(&self, line: [Vector; 2]) -> impl Iterator<Item = usize> {
        self.near(line, 0.0)
            .filter(move |&item| freedom(self.all[item].0, self.all[item].1 * 0.5, line) < 1.0)
    }
}

/// Segments between numbered points.
pub(crate) struct Lines(SegmentIndex);

impl Lines {
    pub fn new(points: &[Vector], segments: &[[u32; 2]]) -> Self {
        Self(SegmentIndex::new(segments, &Vec::from_iter(points.iter().copied().map(place))))
    }

    /// The numbers and places of the ends of those that may come within `radius` of a line.
    pub fn near(
        &self,
        line: [Vector; 2],
        radius: f64,
        ignored: [u32; 2],
    ) -> impl Iterator<Item = ([u32; 2], [Vector; 2])> {
        let slots = self.0.near(line, radius, ignored).into_iter();
        slots.map(|slot| (self.0.ends(slot), self.0.line(slot).map(vector)))
    }

    /// The numbers of the ends of those that run through an area.
    pub fn through(&self, area: Bounds) -> impl Iterator<Item = [u32; 2]> {
        let (centre, half) = (area.centre(), area.size() * 0.5);
        let near = self.near([centre; 2], half.x.max(half.y), NO_NODES);
        near.filter(move |&(_, line)| freedom(centre, half, line) < 1.0).map(|(ends, _)| ends)
    }
}

impl SegmentIndex {
    fn near(&self, line: [Vector; 2], radius: f64, ignored: [u32; 2]) -> Vec<u32> {
        let mut found = Nearby::default();
        self.search(&Query { line: line.map(place), radius: radius as f32, ignored }, &mut found);
        found.slots
    }
}
