//! How many crossings lie near each point of the picture.

use crate::scene::EM;
use uncross_base::geometry::{Bounds, Vector, xy};

/// Samples to each reach: enough for round contours.
const SAMPLES: f64 = 2.5;
/// The bell curve is cut off this many samples out, at three reaches.
const TAIL: isize = 8;

/// A sum of bell curves of height 1, one on each crossing, sampled on a grid.
pub(super) struct Density {
    pub frame: Bounds,
    pub columns: usize,
    pub values: Vec<f64>,
    /// The standard deviation of the bell curve.
    pub reach: f64,
    /// The most crossings near any crossing.
    pub peak: u64,
    /// The peak that the colours are scaled to: this one, or that of a picture to compare with.
    pub scale_peak: u64,
    pub total: usize,
}

impl Density {
    pub fn new(crossings: &[Vector], frame: Bounds, least_peak: u64) -> Self {
        // Scaling with the picture keeps hotspots visible in a large one, and the grid small.
        let reach = (frame.longer_side() / 75.0).max(1.3 * EM);
        let [columns, rows] =
            [frame.width(), frame.height()].map(|side| (side * SAMPLES / reach) as usize + 2);
        let (values, total) = (vec![0.0; columns * rows], crossings.len());
        let mut density = Self { frame, columns, values, reach, peak: 0, scale_peak: 0, total };
        for &crossing in crossings {
            for (sample, share) in density.around(crossing) {
                density.values[sample] += share;
            }
        }
        density.blur(1, columns);
        density.blur(columns, rows);
        density.peak = crossings.iter().map(|&at| density.count_near(at)).max().unwrap_or(0);
        density.scale_peak = density.peak.max(least_peak);
        density
    }

    /// The place of a sample, by column and row.
    pub fn place(&self, column: f64, row: f64) -> Vector {
        self.frame.low + xy(column, row) * (self.reach / SAMPLES)
    }

    pub fn at(&self, point: Vector) -> f64 {
        self.around(point).iter().map(|&(sample, share)| self.values[sample] * share).sum()
    }

    /// The crossings near one of them, itself included; those farther off count for less.
    pub fn count_near(&self, crossing: Vector) -> u64 {
        (self.at(crossing).round() as u64).max(1)
    }

    /// How far apart the crossings are where they crowd the most.
    pub fn closest_spacing(&self) -> f64 {
        self.reach * (std::f64::consts::TAU / self.peak.max(1) as f64).sqrt()
    }

    /// The highest of the samples around a point.
    pub fn sample_at(&self, point: Vector) -> usize {
        let samples = self.around(point).map(|(sample, _)| sample).into_iter();
        samples.max_by(|&a, &b| self.values[a].total_cmp(&self.values[b])).unwrap_or_default()
    }

    /// The four samples around a point, each with its share.
    fn around(&self, point: Vector) -> [(usize, f64); 4] {
        let at = (self.frame.nearest(point) - self.frame.low) * (SAMPLES / self.reach);
        let column = (at.x as usize).min(self.columns - 2);
        let row = (at.y as usize).min(self.values.len() / self.columns - 2);
        let (right, down, first) =
            (at.x - column as f64, at.y - row as f64, row * self.columns + column);
        [
            (first, (1.0 - right) * (1.0 - down)),
            (first + 1, right * (1.0 - down)),
            (first + self.columns, (1.0 - right) * down),
            (first + self.columns + 1, right * down),
        ]
    }

    /// Spreads each value along one axis, which has `count` samples `stride` apart.
    fn blur(&mut self, stride: usize, count: usize) {
        let bell = |offset: isize| libm::exp(-0.5 * (offset * offset) as f64 / (SAMPLES * SAMPLES));
        let kernel: Vec<_> = (-TAIL..=TAIL).map(|offset| (offset, bell(offset))).collect();
        let mut blurred = vec![0.0; self.values.len()];
        for (sample, &value) in self.values.iter().enumerate().filter(|(_, value)| **value > 0.0) {
            let position = sample / stride % count;
            for &(offset, share) in &kernel {
                if position.checked_add_signed(offset).is_some_and(|to| to < count) {
                    blurred[sample.wrapping_add_signed(offset * stride as isize)] += value * share;
                }
            }
        }
        self.values = blurred;
    }
}
