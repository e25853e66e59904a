//! The straight pieces of lines, within rows.
//!
//! A leg is given by where it would meet a third of the gap above its row, and a third of that
//! below. Those points are also the inner control points of the curves in the gaps. All legs of a
//! row keep their order at both, so two curves cross once if their order differs in the two rows,
//! and else never. Within that order, each line is pulled taut.

use super::super::hierarchy::{DOWN, UP};
use super::super::isotonic::{self, Target};
use super::ends::Fan;
use super::grid::{ARROW_ROOM, Course, GridRow, RowGrid, RowItem, RowItemKind};
use uncross_base::geometry::{Vector, xy};

/// Enough to even out a staircase of a few rows. More would only slant long straight runs.
const SWEEPS: usize = 16;
/// How much of a taut line's slope its end takes; the rest turns it towards the flow.
const END_SLANT: f64 = 0.6;
const STEEPEST_END: f64 = 1.3;
/// In font sizes: how far a passing line keeps from nodes and frames, and from other lines.
const CLEARANCE: f64 = 0.7;
pub(super) const LINE_DISTANCE: f64 = 0.55;

#[derive(Clone, Copy)]
pub(super) struct Leg {
    /// Its upper and its lower point. At a node, one of them lies inside the shape.
    pub points: [Vector; 2],
    /// The legs that the line goes on to, above and below.
    pub next: [Option<usize>; 2],
    /// At a node: how much of a taut line's slope it takes.
    slant: Option<f64>,
}

pub(super) struct Legs {
    pub all: Vec<Leg>,
    /// Of each course, whose further legs follow, and of each crossbar, whose right leg follows.
    pub first_of_course: Vec<usize>,
    pub first_of_crossbar: Vec<usize>,
    /// For each row, the legs that reach its top and its bottom, from left to right.
    pub lineups: Vec<[Vec<(usize, Target)>; 2]>,
}

impl Leg {
    pub fn at(&self, y: f64) -> Vector {
        let [upper, lower] = self.points;
        xy(upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y), y)
    }
}

impl Legs {
    pub fn relaxed(grid: &RowGrid) -> Self {
        let mut legs = Self::upright(grid);
        let fans = legs.fans(grid);
        for (node, fans) in fans.iter().enumerate() {
            [UP, DOWN].into_iter().for_each(|side| legs.spread_ends(grid, node, side, &fans[side]));
        }
        legs.lineups = (0..grid.rows.len())
            .map(|row| [UP, DOWN].map(|side| legs.lineup(grid, &fans, row, side)))
            .collect();
        for sweep in 0..SWEEPS {
            let count = 2 * grid.rows.len();
            for step in (0..count).map(|step| if sweep % 2 == 0 { step } else { count - 1 - step })
            {
                legs.relax(step / 2, step % 2);
            }
        }
        legs
    }

    /// The visible courses, each with its legs.
    pub fn of_courses<'a>(
        &'a self,
        grid: &'a RowGrid,
    ) -> impl Iterator<Item = (&'a Course, &'a [Leg])> {
        let courses = grid.courses.iter().zip(&self.first_of_course);
        let courses = courses.filter(|(course, _)| grid.is_visible(course));
        courses.map(|(course, &first)| (course, &self.all[first..first + course.items.len()]))
    }

    fn upright(grid: &RowGrid) -> Self {
        let (first_of_course, first_of_crossbar, lineups) = Default::default();
        let mut legs = Self { all: Vec::new(), first_of_course, first_of_crossbar, lineups };
        let points = |row: usize, x: f64| {
            let GridRow { y, reach, gap, .. } = grid.rows[row];
            let above = row.checked_sub(1).map_or(1.0, |above| grid.rows[above].gap);
            [xy(x, y - reach[UP] - above / 3.0), xy(x, y + reach[DOWN] + gap.max(0.1) / 3.0)]
        };
        for course in &grid.courses {
            let (first, last) = (legs.all.len(), course.items.len() - 1);
            legs.first_of_course.push(first);
            legs.all.extend(course.items.iter().enumerate().map(|(step, &item)| {
                let (row, port) = (course.top + step, grid.port(course, step));
                Leg {
                    points: points(row, grid.rows[row].items[item].x + port.unwrap_or(0.0)),
                    next: [
                        (step > 0).then(|| first + step - 1),
                        (step < last).then_some(first + step + 1),
                    ],
                    slant: (step == 0 || step == last).then_some(if port.is_some() {
                        END_SLANT / 2.0
                    } else {
                        END_SLANT
                    }),
                }
            }));
        }
        for bar in &grid.crossbars {
            legs.first_of_crossbar.push(legs.all.len());
            let leg = |node: usize| Leg {
                points: points(grid.homes[node][0], grid.item(node).x),
                next: [None; 2],
                slant: Some(0.0),
            };
            legs.all.extend(bar.ends.map(leg));
        }
        legs
    }

    /// The legs on one side of a row, with the room that each has.
    fn lineup(
        &self,
        grid: &RowGrid,
        fans: &[[Fan; 2]],
        row: usize,
        side: usize,
    ) -> Vec<(usize, Target)> {
        let items = &grid.rows[row].items;
        let (mut lineup, mut last_reach) = (Vec::new(), 0.0);
        // The right end of the last title that began on this side of the row.
        let mut titles = f64::NEG_INFINITY;
        for (item, [left, right]) in items.iter().zip(corridors(items)) {
            if let Some(cluster) = grid.title_at(item, row, side) {
                titles = titles.max(item.x + grid.diagram.frames[cluster].title.x);
            }
            match item.kind {
                RowItemKind::Pass(index) if grid.is_visible(&grid.courses[index]) => {
                    let distance = std::mem::replace(&mut last_reach, item.reach[1])
                        + LINE_DISTANCE
                        + item.reach[0];
                    let limits = [
                        (left + CLEARANCE + item.reach[0]).max(titles).min(item.x),
                        (right - CLEARANCE - item.reach[1]).max(item.x),
                    ];
                    let leg = self.first_of_course[index] + row - grid.courses[index].top;
                    lineup.push((leg, Target { at: 0.0, weight: 1.0, distance, limits }));
                }
                RowItemKind::Node(node) => {
                    let (breadth, fan) = (grid.breadths[node], &fans[node][side]);
                    // A loop is in the way of its node's own legs.
                    let low = if item.reach[0] > breadth { item.x - breadth } else { left + 0.15 };
                    let high =
                        if item.reach[1] > breadth { item.x + breadth } else { right - 0.15 };
                    let room = ARROW_ROOM.min(2.0 * breadth / (fan.len() as f64 - 0.99));
                    for (index, &(leg, _)) in fan.iter().enumerate() {
                        let Leg { points, next, .. } = self.all[leg];
                        let x = points[1 - side].x;
                        let is_straight = next[side].is_some_and(|next| {
                            (self.all[next].points[1 - side].x - x).abs() < 0.02
                        });
                        let distance = if index == 0 {
                            std::mem::take(&mut last_reach) + LINE_DISTANCE
                        } else {
                            room
                        };
                        let limits = [low.max(titles.min(x - room * index as f64)), high];
                        lineup.push((
                            leg,
                            Target {
                                at: 0.0,
                                weight: if is_straight { 1e3 } else { 3.0 },
                                distance,
                                limits,
                            },
                        ));
                    }
                }
                _ => {}
            }
        }
        lineup
    }

    fn relax(&mut self, row: usize, side: usize) {
        let lineup = &self.lineups[row][side];
        let targets = lineup.iter().map(|&(leg, target)| {
            let Leg { points, next, slant } = self.all[leg];
            let (own, y) = (points[1 - side], points[side].y);
            let slope = next[side].map_or(0.0, |next| {
                let other = self.all[next].points[1 - side];
                (other.x - own.x) / (other.y - own.y)
            });
            let slope =
                slant.map_or(slope, |slant| (slant * slope).clamp(-STEEPEST_END, STEEPEST_END));
            Target { at: own.x + slope * (y - own.y), ..target }
        });
        for (&(leg, _), x) in lineup.iter().zip(isotonic::fit(targets)) {
            self.all[leg].points[side].x = x;
        }
    }
}

/// For each item, the edges of the nearest ones to its left and right that are not lines.
fn corridors(items: &[RowItem]) -> Vec<[f64; 2]> {
    let mut corridors = vec![[f64::NEG_INFINITY, f64::INFINITY]; items.len()];
    let is_line = |item: &RowItem| matches!(item.kind, RowItemKind::Pass(_));
    for (index, item) in items.iter().enumerate().take(items.len().saturating_sub(1)) {
        corridors[index + 1][0] =
            if is_line(item) { corridors[index][0] } else { item.x + item.reach[1] };
    }
    for (index, item) in items.iter().enumerate().skip(1).rev() {
        corridors[index - 1][1] =
            if is_line(item) { corridors[index][1] } else { item.x - item.reach[0] };
    }
    corridors
}
