//! Finds room for one name after another: plainly nearest its own dot, or else on a pointer.

use std::collections::HashSet;

use super::placing::NamePlace;
use super::room::{LinkCoverage, Occupancy, SIDES, beside};
use crate::scene::{Block, EM};
use uncross_base::geometry::{Bounds, Vector, xy};

/// Lengths here are in font sizes. The gap between a dot and a name that needs no pointer.
const NEXT_TO: f64 = 0.05;
/// Such a name is at least this much further from every other dot.
const MARGIN: f64 = 0.22;
/// The lengths of pointers that are tried.
const GAPS: [f64; 14] = [0.7, 1.2, 1.9, 2.6, 3.4, 4.4, 5.5, 6.5, 8.0, 10.0, 12.5, 15.5, 19.0, 24.0];
/// What a pointer may grow by to pass one dot less, to keep its name from a dot's side or from
/// covering a dot, and to cross no other pointer.
const PASSED_DOT: f64 = 0.5;
const RIVAL_DOT: f64 = 0.8;
const COVERED_DOT: f64 = 8.0;
const CROSSED_POINTER: f64 = 4.0;
/// The same to keep it well away from a dot as large as its own, for which it could be taken.
const RIVAL_PEER: f64 = 4.0;
/// The same to keep its name off a length of link. Few links do as much harm as many.
const COVERED_LINKS: f64 = 0.55;

pub(super) struct Namer {
    dots: Occupancy,
    names: Occupancy,
    /// Small squares along each.
    pointers: Occupancy,
    coverage: LinkCoverage,
    page: Option<Bounds>,
}

impl Namer {
    pub fn new(
        all: impl Iterator<Item = Bounds>,
        coverage: LinkCoverage,
        page: Option<Bounds>,
    ) -> Self {
        // Dots on one spot are entered once, or every look at the room would meet them all.
        let (mut dots, mut spots) = (Occupancy::default(), HashSet::new());
        for dot in all {
            if spots.insert([dot.low.x, dot.low.y, dot.width()].map(|it| (it * 25.0 / EM) as i64)) {
                dots.take(dot);
            }
        }
        Self { dots, names: Occupancy::default(), pointers: Occupancy::default(), coverage, page }
    }

    /// At this `share` of its size, with a pointer no longer than `reach`. With `may_cover`, it
    /// lies over other dots where there is no other room.
    pub fn place(
        &mut self,
        name: &Block,
        dot: Bounds,
        share: f64,
        reach: f64,
        may_cover: bool,
    ) -> Option<NamePlace> {
        let (size, em) = (name.extent() * (share * EM), share.max(1.0) * EM);
        let near = SIDES.iter().map(|&side| beside(dot, side, NEXT_TO * EM, size));
        let near = near.filter(|&area| self.is_free(area) && self.is_nearest(area, dot, share));
        let (area, distant) = match near.min_by_key(|&area| self.coverage.under(area)) {
            Some(area) => (area, false),
            None => (self.on_pointer(dot, size, em, reach, may_cover)?, true),
        };
        // Browsers round the height of text to whole pixels, and neighbours must not read as one
        // name.
        self.names.take(Bounds::centred(area.centre(), size + xy(0.6, 0.12) * em));
        pointer(dot, area).filter(|_| distant).for_each(|part| self.pointers.take(part));
        Some(NamePlace::Beside { area, share, distant })
    }

    fn is_free(&self, area: Bounds) -> bool {
        self.page.is_none_or(|page| area.corners().iter().all(|&corner| page.contains(corner)))
            && self.names.is_free(area)
            && self.pointers.is_free(area)
    }

    /// By every measure that a reader might take: from the name's edge to a dot's edge or middle,
    /// and from the name's middle.
    fn is_nearest(&self, area: Bounds, own: Bounds, share: f64) -> bool {
        let distances = |dot: Bounds| {
            let to_middle = (area.nearest(dot.centre()) - dot.centre()).length();
            [to_middle - dot.width() / 2.0, to_middle, (area.centre() - dot.centre()).length()]
        };
        let (least, margin) = (distances(own), MARGIN * share * EM);
        let around = [area.grown(least[1] + margin), Bounds::square(area.centre(), least[2])];
        let mut others =
            self.dots.near(Bounds::around(around.into_iter().flat_map(Bounds::corners)));
        others.all(|other| {
            let [gap, to_middle, from_middle] = distances(other);
            other == own
                || gap > least[0] + margin && to_middle > least[1] && from_middle > least[2]
        })
    }

    fn on_pointer(
        &self,
        dot: Bounds,
        size: Vector,
        em: f64,
        reach: f64,
        may_cover: bool,
    ) -> Option<Bounds> {
        let mut best: Option<(f64, Bounds)> = None;
        for gap in GAPS.into_iter().take_while(|&gap| gap <= reach) {
            if best.is_some_and(|(cost, _)| cost <= gap || !may_cover) {
                break;
            }
            let count = if may_cover { 36 } else { 12 };
            for turn in 0..count {
                let way =
                    Vector::at_angle(std::f64::consts::TAU * f64::from(turn) / f64::from(count));
                // The name lies beyond the pointer's end, whichever way that runs.
                let side = way * (1.0 / way.x.abs().max(way.y.abs()));
                let end = dot.centre() + way * (dot.width() / 2.0 + gap * em);
                let area = Bounds::centred(end + side.stretched(size * 0.5), size);
                let cost = self.cost(area, dot, may_cover).map(|cost| gap + cost);
                if let Some(cost) = cost.filter(|&cost| best.is_none_or(|best| cost < best.0)) {
                    best = Some((cost, area));
                }
            }
        }
        best.map(|(_, area)| area)
    }

    /// `None` if a name on a pointer cannot stand there.
    fn cost(&self, area: Bounds, dot: Bounds, may_cover: bool) -> Option<f64> {
        let close = area.grown(0.05 * EM);
        let is_possible = self.is_free(area)
            && (may_cover || self.dots.is_free(close))
            && pointer(dot, area).all(|part| self.names.is_free(part));
        if !is_possible {
            return None;
        }
        let (covered, rivals) = (self.dots.count(close), self.dots.count(area.grown(0.4 * EM)));
        let near = area.grown(0.9 * EM);
        let is_peer = |other: Bounds| {
            other != dot && other.width() >= 0.9 * dot.width() && other.overlaps(near)
        };
        let has_peer = self.dots.near(near).any(is_peer);
        let meeting = |all: &Occupancy| pointer(dot, area).filter(|&it| !all.is_free(it)).count();
        Some(
            COVERED_DOT * covered as f64
                + RIVAL_DOT * rivals as f64
                + if has_peer { RIVAL_PEER } else { 0.0 }
                + PASSED_DOT * meeting(&self.dots) as f64
                + CROSSED_POINTER * meeting(&self.pointers).min(2) as f64
                + COVERED_LINKS * libm::log1p(f64::from(self.coverage.under(area))),
        )
    }
}

/// Small squares along the line from a dot's edge to a name.
fn pointer(dot: Bounds, area: Bounds) -> impl Iterator<Item = Bounds> {
    const STEP: f64 = 0.25 * EM;
    let along = area.nearest(dot.centre()) - dot.centre();
    let first = 0.75 * dot.width() + STEP / 2.0;
    let steps = ((along.length() - first) / STEP).max(0.0).ceil() as usize;
    let at = move |step: usize| dot.centre() + along.unit() * (first + STEP * step as f64);
    (0..steps).map(move |step| Bounds::square(at(step), STEP / 2.0))
}
