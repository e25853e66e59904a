//! A line sweeps the drawing, stopping at every place and every end of a segment.
//!
//! Between two stops, segments that cross are swapped in any order, as in a bubble sort. So a
//! crossing is only ever compared with an integer point, never with another crossing, and 128 bits
//! are enough to be exact.

use super::findings::{Fault, Findings, Stop};
use super::line::SweepLine;
use super::segment::Segment;
use uncross_base::error::Result;
use uncross_base::geometry::Point;
use uncross_base::limits::Limit;
use uncross_base::sort::CompactSort;

/// Fails as soon as the crossings and overlaps pass the limit.
pub(super) fn run(places: &[Point], routes: &[&[Point]], limit: Limit) -> Result<Findings> {
    let mut found = Findings::new(limit);
    let segments = split(routes, &mut found);
    let mut nodes: Vec<(Point, usize)> = places.iter().copied().zip(0..).collect();
    nodes.compact_sort();
    let mut stops: Vec<Point> = segments.iter().flat_map(|one| [one.start, one.end]).collect();
    stops.extend(places);
    stops.compact_sort();
    stops.dedup();

    let (line, swaps) = (SweepLine::new(segments.len() as u32), vec![Vec::new(); stops.len()]);
    let (segments, stops, arriving, leaving) = (&segments[..], &stops[..], vec![], vec![]);
    let mut sweep = Sweep { segments, stops, line, swaps, started: 0, arriving, leaving };
    let mut nodes = nodes.chunk_by(|a, b| a.0 == b.0).peekable();
    for (index, &at) in stops.iter().enumerate() {
        sweep.swap_before(index, &mut found)?;
        sweep.pass(index);
        let nodes = nodes.next_if(|group| group[0].0 == at).unwrap_or_default();
        let Sweep { arriving, leaving, .. } = &sweep;
        found.note_stop(&Stop { at, nodes, arriving, leaving, segments, routes })?;
    }
    Ok(found)
}

/// The segments of all routes, in the order in which the sweep reaches them.
fn split(routes: &[&[Point]], found: &mut Findings) -> Vec<Segment> {
    let mut segments = Vec::new();
    for (route, points) in routes.iter().enumerate() {
        for ends in points.windows(2) {
            if ends[0] == ends[1] {
                found.faults.push(Fault::RepeatedPoint { route, at: ends[0] });
            } else {
                segments.push(Segment::new(ends[0], ends[1], route));
            }
        }
    }
    segments.compact_sort_by_key(|segment| (segment.start, segment.route));
    segments
}

struct Sweep<'a> {
    segments: &'a [Segment],
    stops: &'a [Point],
    line: SweepLine,
    /// For each stop, the neighbours that cross just before it, the lower one first.
    swaps: Vec<Vec<[u32; 2]>>,
    /// How many segments have joined the line.
    started: u32,
    /// The segments that reach the last stop, and those that go on from it, in the line's order.
    arriving: Vec<u32>,
    leaving: Vec<u32>,
}

impl Sweep<'_> {
    fn swap_before(&mut self, stop: usize, found: &mut Findings) -> Result<()> {
        while let Some([lower, upper]) = self.swaps[stop].pop() {
            // Two segments may be parted and meet again, and so be queued twice.
            if self.line.above(lower) != Some(upper) {
                continue;
            }
            let (a, b) = (&self.segments[lower as usize], &self.segments[upper as usize]);
            let at = a.overtakes(b).expect("only segments that cross are queued");
            found.note_crossing(at.rounded(), [a.route, b.route])?;
            self.line.swap(lower, upper);
            self.watch(self.line.below(upper), stop);
            self.watch(Some(lower), stop);
        }
        self.swaps[stop].shrink_to_fit();
        Ok(())
    }

    /// Replaces the segments that arrive at a stop by those that leave it.
    fn pass(&mut self, stop: usize) {
        let (at, segments) = (self.stops[stop], self.segments);
        let segment = |index: u32| &segments[index as usize];
        self.arriving.clear();
        let gap = self.line.take(|index| 0.cmp(&segment(index).side_of(at)), &mut self.arriving);

        self.leaving.clear();
        self.leaving.extend(self.arriving.iter().filter(|&&index| segment(index).end != at));
        while segments.get(self.started as usize).is_some_and(|next| next.start == at) {
            self.leaving.push(self.started);
            self.started += 1;
        }
        self.leaving.compact_sort_by(|&a, &b| segment(a).compare_slopes(segment(b)));

        let below = self.line.fill(gap, &self.leaving);
        self.watch(below, stop + 1);
        self.watch(self.leaving.last().copied(), stop + 1);
    }

    /// Queues the crossing of a segment with the one above it, unless that is at a stop.
    fn watch(&mut self, lower: Option<u32>, next_stop: usize) {
        let Some(lower) = lower else { return };
        let Some(upper) = self.line.above(lower) else { return };
        let [a, b] = [lower, upper].map(|index| &self.segments[index as usize]);
        let Some(at) = a.overtakes(b) else { return };
        if let Err(passed) = self.stops[next_stop..].binary_search_by(|&p| at.compare(p).reverse())
        {
            self.swaps[next_stop + passed].push([lower, upper]);
        }
    }
}
