//! Walks to begin with.

use super::course::Course;
use super::loops::ClosedLoop;
use super::shape::{GridCell, GridShape};
use uncross_base::geometry::Vector;
use uncross_base::random::Random;

/// How far a fresh walk may roam from its course, in cells.
const LEEWAY: f64 = 2.0;

/// How many cells of detour it is worth to avoid one earlier visit.
const CROWDING: f64 = 0.5;

/// A cell for every letter, which is always valid.
pub(super) fn one_cell_each(steps: usize) -> Vec<GridCell> {
    let width = GridShape::all_of_area(steps).next().map_or(1, |shape| shape.long as u32);
    let cell = |step: u32| {
        let (x, y) = (step % width, step / width);
        [if y % 2 == 0 { x } else { width - 1 - x }, y]
    };
    (0..steps as u32).map(cell).collect()
}

/// A random walk along a course.
pub(super) fn fresh(course: &Course, shape: GridShape, random: &mut Random) -> Vec<GridCell> {
    let aim = |at: Vector| [at.x * shape.long as f64 - 0.5, at.y * shape.short as f64 - 0.5];
    let mut aims = course.shares().map(aim).peekable();
    let mut visits = vec![0.0; shape.area()];
    let index = |[x, y]: GridCell| y as usize * shape.long + x as usize;
    let mut here = aims.peek().map_or([0, 0], |first| first.map(|at| at as u32));
    let step_towards = |aim: [f64; 2]| {
        here = best_step(shape, here, |cell| {
            let astray =
                |axis: usize| ((f64::from(cell[axis]) - aim[axis]).abs() - LEEWAY).max(0.0);
            astray(0) + astray(1) + CROWDING * visits[index(cell)] + random.share()
        });
        visits[index(here)] += 1.0;
        here
    };
    aims.map(step_towards).collect()
}

/// An earlier walk, fitted to another shape by merging or adding a few rows and columns. Between
/// these seams it keeps what it has learnt.
pub(super) fn refitted(walk: &[GridCell], shape: GridShape, random: &mut Random) -> Vec<GridCell> {
    let scaler = |axis: usize, side: usize, phase: f64| {
        let old_side = walk.iter().map(|cell| cell[axis] + 1).fold(1, u32::max);
        let scale = side as f64 / f64::from(old_side);
        move |at: GridCell| (((f64::from(at[axis]) + phase) * scale) as u32).min(side as u32 - 1)
    };
    let (x, y) = (scaler(0, shape.long, random.share()), scaler(1, shape.short, random.share()));
    let mut here = [x(walk[0]), y(walk[0])];
    let step_towards = |&old: &GridCell| {
        here = best_step(shape, here, |cell| {
            f64::from(cell[0].abs_diff(x(old)) + cell[1].abs_diff(y(old))) + random.share()
        });
        here
    };
    walk.iter().map(step_towards).collect()
}

/// Leads the walk astray just enough to close its loops. The box must be at least two cells high.
pub(super) fn close_loops(
    walk: &mut [GridCell],
    loops: &[ClosedLoop],
    shape: GridShape,
    random: &mut Random,
) {
    if loops.is_empty() {
        return;
    }
    // A pinned step stays put for a whole anneal, so each anneal tries another place for the first.
    for _ in 0..1 + random.below(2) {
        walk[0] = best_step(shape, walk[0], |_| random.share());
    }
    let distance = |a: GridCell, b: GridCell| a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])) as usize;
    for step in 1..walk.len() {
        let next_loop = loops.get(loops.partition_point(|closed| closed.last < step));
        let can_close = |cell| match next_loop.filter(|closed| closed.first < step) {
            Some(closed) if closed.last == step + 1 => distance(cell, walk[closed.first]) == 1,
            Some(closed) => distance(cell, walk[closed.first]) <= closed.last - step,
            None => true,
        };
        walk[step] = best_step(shape, walk[step - 1], |cell| match can_close(cell) {
            true => distance(cell, walk[step]) as f64 + random.share(),
            false => f64::INFINITY,
        });
    }
}

fn best_step(
    shape: GridShape,
    [x, y]: GridCell,
    mut cost: impl FnMut(GridCell) -> f64,
) -> GridCell {
    let near = |at: u32, side: usize| at.saturating_sub(1)..(at + 2).min(side as u32);
    let mut best = (f64::INFINITY, [x, y]);
    for row in near(y, shape.short) {
        for cell in near(x, shape.long).map(|column| [column, row]).filter(|&cell| cell != [x, y]) {
            let cost = cost(cell);
            if cost < best.0 {
                best = (cost, cell);
            }
        }
    }
    best.1
}
