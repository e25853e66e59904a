//! Packs the parts of a drawing on a grid of square cells.
//!
//! A part's *footprint* has one run of cells in each row, from its leftmost cell there to its
//! rightmost. Footprints are placed one by one, each at the first spot where it overlaps no earlier
//! one, so a small part can fill the notch of a large one:
//!
//! ```text
//! A A A A . B B
//! A A . C C B B
//! A . . C C . .
//! ```

use std::collections::HashMap;
use std::ops::Range;

use uncross_base::geometry::{Bounds, Vector};

/// The cells that a placement takes: one run per row, so that nothing lands between its links.
pub(super) struct Footprint {
    pub width: usize,
    pub rows: Vec<Range<usize>>,
}

impl Footprint {
    pub fn of(cover: impl Iterator<Item = Bounds>, bounds: Bounds, cell: f64) -> Self {
        let cells = |place: Vector| {
            [place.x - bounds.low.x, place.y - bounds.low.y].map(|offset| (offset / cell) as usize)
        };
        let [last_column, last_row] = cells(bounds.high);
        let mut rows = vec![last_column..last_column; last_row + 1];
        rows.iter_mut().for_each(|row| row.end = 0);
        for part in cover {
            let ([left, top], [right, bottom]) = (cells(part.low), cells(part.high));
            rows[top..=bottom]
                .iter_mut()
                .for_each(|row| *row = row.start.min(left)..row.end.max(right + 1));
        }
        Self { width: last_column + 1, rows }
    }
}

pub(super) struct Packing {
    width: usize,
    /// The runs of cells that are taken in each row, in order.
    rows: Vec<Vec<Range<usize>>>,
    /// The column and row of each footprint's top left corner.
    pub spots: Vec<[usize; 2]>,
}

impl Packing {
    /// Puts each footprint at the first spot, in reading order, where it fits.
    pub fn filled(width: usize, footprints: &[Footprint], order: &[usize]) -> Self {
        let mut page = Self { width, rows: Vec::new(), spots: vec![[0, 0]; footprints.len()] };
        // A footprint is not tried above the last one of its size, which keeps thousands of them
        // quick.
        let mut first_rows: HashMap<(usize, usize), usize> = HashMap::new();
        for &index in order {
            let footprint = &footprints[index];
            let row = first_rows.entry((footprint.width, footprint.rows.len())).or_default();
            let column = loop {
                match page.free_column(footprint, 0, *row) {
                    Some(column) => break column,
                    None => *row += 1,
                }
            };
            page.take(footprint, column, *row);
            page.spots[index] = [column, *row];
        }
        page
    }

    /// Puts each footprint at the free spot nearest to the column and row that it wants.
    pub fn near(wanted: &[[usize; 2]], footprints: &[Footprint], order: &[usize]) -> Self {
        let mut page = Self { width: usize::MAX, rows: Vec::new(), spots: wanted.to_vec() };
        for &index in order {
            let (footprint, [column, row]) = (&footprints[index], wanted[index]);
            let distance = |[x, y]: [usize; 2]| x.abs_diff(column) + y.abs_diff(row);
            let spot_in = |top| page.free_column(footprint, column, top).map(|left| [left, top]);
            let mut best = spot_in(row).unwrap_or(wanted[index]);
            let mut reach = 1;
            while reach < distance(best) {
                let others = row.checked_sub(reach).into_iter().chain([row + reach]);
                let nearer = others.filter_map(spot_in).min_by_key(|&spot| distance(spot));
                best = nearer.filter(|&spot| distance(spot) < distance(best)).unwrap_or(best);
                reach += 1;
            }
            page.take(footprint, best[0], best[1]);
            page.spots[index] = best;
        }
        page
    }

    /// The first from `column` on.
    fn free_column(&self, footprint: &Footprint, mut column: usize, top: usize) -> Option<usize> {
        while column + footprint.width <= self.width {
            let obstacle =
                footprint.rows.iter().zip(self.rows.iter().skip(top)).find_map(|(run, taken)| {
                    let next = taken
                        .get(taken.partition_point(|other| other.end <= column + run.start))?;
                    (next.start < column + run.end).then(|| next.end - run.start)
                });
            match obstacle {
                Some(past) => column = past,
                None => return Some(column),
            }
        }
        None
    }

    fn take(&mut self, footprint: &Footprint, column: usize, top: usize) {
        self.rows.resize(self.rows.len().max(top + footprint.rows.len()), Vec::new());
        for (run, taken) in footprint.rows.iter().zip(&mut self.rows[top..]) {
            let run = column + run.start..column + run.end;
            match taken.partition_point(|other| other.end <= run.start) {
                after if after > 0 && taken[after - 1].end == run.start => {
                    taken[after - 1].end = run.end
                }
                after => taken.insert(after, run),
            }
        }
    }

    /// Least for a small page of the right shape.
    pub fn cost(&self, page_shape: f64) -> f64 {
        let width =
            self.rows.iter().filter_map(|taken| taken.last()).map(|run| run.end).max().unwrap_or(0);
        width as f64 + page_shape * self.rows.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use uncross_base::geometry::xy;
    use uncross_base::random::Random;

    /// Each has a height of its own, so that none is kept below an earlier one of its size.
    fn footprints(random: &mut Random) -> Vec<Footprint> {
        let footprint = |height: usize| {
            let width = 1 + random.below(6);
            let mut run = |_| {
                let start = random.below(width);
                start..start + 1 + random.below(width - start)
            };
            Footprint { width, rows: (0..height).map(&mut run).collect() }
        };
        (1..7).map(footprint).collect()
    }

    fn cells(footprint: &Footprint, [left, top]: [usize; 2]) -> BTreeSet<[usize; 2]> {
        let rows = footprint.rows.iter().zip(top..);
        rows.flat_map(|(run, row)| run.clone().map(move |column| [left + column, row])).collect()
    }

    #[test]
    fn each_footprint_takes_the_first_or_the_nearest_free_spot() {
        for seed in 0..100 {
            let mut random = Random::new(seed, 0);
            let (all, mut order) = (footprints(&mut random), [0, 1, 2, 3, 4, 5]);
            random.shuffle(&mut order);
            let wanted = order.map(|_| [random.below(6), random.below(6)]);
            let (filled, near) =
                (Packing::filled(9, &all, &order), Packing::near(&wanted, &all, &order));
            let mut taken = [BTreeSet::new(), BTreeSet::new()];
            for index in order {
                let (footprint, [left, top]) = (&all[index], wanted[index]);
                let spots = || (0..30).flat_map(|row| (0..40).map(move |column| [column, row]));
                let is_free = |page: usize, spot| taken[page].is_disjoint(&cells(footprint, spot));
                let first =
                    spots().find(|&spot| spot[0] + footprint.width <= 9 && is_free(0, spot));
                assert_eq!(Some(filled.spots[index]), first, "seed {seed}");

                let distance = |[x, y]: [usize; 2]| x.abs_diff(left) + y.abs_diff(top);
                let found = near.spots[index];
                let mut nearer =
                    spots().filter(|&it| it[0] >= left && distance(it) < distance(found));
                assert!(is_free(1, found) && !nearer.any(|spot| is_free(1, spot)), "seed {seed}");
                taken[0].extend(cells(footprint, filled.spots[index]));
                taken[1].extend(cells(footprint, found));
            }
        }
    }

    #[test]
    fn a_footprint_spans_all_that_it_covers_in_each_row() {
        let square = |x, y| Bounds::centred(xy(x, y), xy(1.0, 1.0));
        let cover = [square(1.0, 1.0), square(7.0, 1.0), square(5.0, 5.0), square(5.0, 3.0)];
        let bounds = Bounds { low: Vector::ZERO, high: xy(7.9, 5.9) };
        let footprint = Footprint::of(cover.into_iter(), bounds, 2.0);
        assert_eq!((footprint.width, footprint.rows), (4, vec![0..4, 2..3, 2..3]));
    }
}
