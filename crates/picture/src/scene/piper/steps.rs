//! The steps of a walk as arrows: one per direction between two cells, wider the more it is used.

use std::collections::BTreeMap;

use super::grid::{DrawnGrid, RowColumn};
use crate::scene::{Color, Item, Key, Legend, Path, Styling, counted};
use uncross_base::geometry::{Vector, xy};

/// Shades from the first step to the last. Arrows of one shade and width share a path.
const SHADES: f64 = 24.0;
/// Arrows used this often or more are equally wide.
const WIDEST_USE: usize = 6;
/// How far each of two opposite arrows lies from the line between their cells, in cells.
const LANE: f64 = 0.068;

pub(super) struct Steps {
    /// By the two cells, the letters of the phrase that the step leads to.
    uses: BTreeMap<[RowColumn; 2], Vec<usize>>,
    /// The top left cell of each square of four whose diagonals are both walked, with the letter
    /// that completes the cross.
    crossed: BTreeMap<RowColumn, usize>,
}

impl Steps {
    pub fn new(grid: &DrawnGrid) -> Self {
        let mut uses = BTreeMap::<_, Vec<_>>::new();
        for (letter, &pair) in (1..).zip(grid.path.array_windows()) {
            uses.entry(pair).or_default().push(letter);
        }
        let first_use =
            |a, b| [[a, b], [b, a]].iter().filter_map(|pair| Some(uses.get(pair)?[0])).min();
        let squares = uses.keys().map(|[from, to]| [from[0].min(to[0]), from[1].min(to[1])]);
        let crossed = squares.filter_map(|[row, column]| {
            let falling = first_use([row, column], [row + 1, column + 1])?;
            Some(([row, column], falling.max(first_use([row + 1, column], [row, column + 1])?)))
        });
        Self { crossed: crossed.collect(), uses }
    }

    pub fn arrows(&self, grid: &DrawnGrid, styling: &Styling) -> Vec<Item> {
        let mut batches = BTreeMap::new();
        for (&pair, letters) in &self.uses {
            let shade = (grid.progress(letters[0] - 1) * SHADES).round() as usize;
            for (count, cue) in grid.timeline.states(letters.iter().copied().zip(1..=WIDEST_USE)) {
                let new = || StepArrows::new(count, grid.pitch, grid.largeness);
                batches.entry((shade, count, cue)).or_insert_with(new).add(self.ends(pair, grid));
            }
        }
        let mut items = Vec::new();
        for ((shade, _, cue), batch) in batches {
            let color = styling.theme.progress.at(shade as f64 / SHADES);
            items.extend(batch.items(color).map(|item| item.cued(cue)));
        }
        // Each frame of an animation marks the step that it has just taken.
        for (letter, cue) in grid.timeline.frames().filter(|&(letter, _)| letter > 0) {
            let mut arrow = StepArrows::new(WIDEST_USE, grid.pitch, grid.largeness);
            arrow.add(self.ends([grid.path[letter - 1], grid.path[letter]], grid));
            items.extend(arrow.items(styling.theme.self_crossing).map(|item| item.cued(Some(cue))));
        }
        items
    }

    /// The tail and the tip of a step's arrow.
    fn ends(&self, [from, to]: [RowColumn; 2], grid: &DrawnGrid) -> [Vector; 2] {
        let heading = (grid.centre(to) - grid.centre(from)).unit();
        let is_two_way = self.uses.contains_key(&[to, from]);
        let lane = if is_two_way { LANE * (1.0 + 0.25 * grid.largeness) } else { 0.0 };
        let aside = heading.left() * (lane * grid.pitch);
        let radius = grid.reach(to, from[0] != to[0] && from[1] != to[1]);
        let short = ((radius * radius - lane * lane).sqrt() + 0.018) * grid.pitch;
        [grid.centre(from) + aside, grid.centre(to) + aside - heading * short]
    }

    pub fn crossing_marks(&self, grid: &DrawnGrid, styling: &Styling) -> Vec<Item> {
        let mut batches = BTreeMap::<_, Vec<_>>::new();
        for (&cell, &letter) in &self.crossed {
            let corner = grid.centre(cell) + xy(0.5, 0.5) * grid.pitch;
            batches.entry(grid.timeline.since(letter)).or_default().push(corner);
        }
        let diameter = (0.1 + 0.05 * grid.largeness) * grid.pitch;
        let items = |(cue, places): (_, Vec<_>)| {
            marks(&places, diameter, styling).into_iter().map(move |item| item.cued(cue))
        };
        batches.into_iter().flat_map(items).collect()
    }

    pub fn keys(&self, legend: &Legend) -> Vec<Key> {
        let (em, styling) = (legend.em, legend.styling);
        let sample = |count: usize, text: &str| {
            let mut arrow = StepArrows::new(count, 4.2 * em, 0.0);
            arrow.add([xy(0.0, 0.0), xy(1.7 * em, 0.0)]);
            legend.symbol(arrow.items(styling.theme.progress.at(0.5)).into(), 1.7 * em, text)
        };
        let mut keys = Vec::new();
        match self.uses.values().map(Vec::len).max() {
            None => {}
            Some(1) => keys.push(vec![sample(1, "step")]),
            Some(most) => {
                let more = if most > WIDEST_USE { " or more" } else { "" };
                let most = most.min(WIDEST_USE);
                keys.push(vec![sample(1, "1 step"), sample(most, &(counted(most, "step") + more))]);
            }
        }
        if !self.crossed.is_empty() {
            let mark = marks(&[xy(0.3 * em, 0.0)], 0.5 * em, styling);
            let text = counted(self.crossed.len(), "self-crossing");
            keys.push(vec![legend.symbol(mark, 0.6 * em, &text)]);
        }
        keys
    }
}

fn marks(places: &[Vector], diameter: f64, styling: &Styling) -> Vec<Item> {
    let mut path = Path::default();
    places.iter().for_each(|&place| path.dot(place));
    let rim = Item::path(path.clone()).stroked(styling.theme.paper, 1.4 * diameter);
    vec![rim, Item::path(path).stroked(styling.theme.self_crossing, diameter)]
}

/// Arrows of one width.
struct StepArrows {
    shafts: Path,
    heads: Path,
    width: f64,
    head: f64,
}

impl StepArrows {
    fn new(count: usize, pitch: f64, largeness: f64) -> Self {
        let width = (0.022 + 0.018 * largeness + 0.031 * ((count as f64).sqrt() - 1.0)) * pitch;
        let head = 0.085 * pitch + 1.5 * width;
        Self { shafts: Path::default(), heads: Path::default(), width, head }
    }

    fn add(&mut self, [from, tip]: [Vector; 2]) {
        let heading = (tip - from).unit();
        self.shafts.line([from, tip - heading * (0.72 * self.head)]);
        let (base, wing) = (tip - heading * self.head, heading.left() * (0.95 * self.head / 2.0));
        let head = Path::polygon([tip, base + wing, base.towards(tip, 0.2), base - wing]);
        self.heads.0.extend(head.0);
    }

    fn items(self, color: Color) -> [Item; 2] {
        [Item::path(self.shafts).stroked(color, self.width), Item::path(self.heads).filled(color)]
    }
}
