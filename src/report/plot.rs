//! Scales and ticks for the report's small plots. Positions are percentages of the plot's size.

use std::collections::HashSet;

use serde::Serialize;

#[derive(Debug, Serialize)]
pub(super) struct Plot {
    x_ticks: Vec<Tick>,
    y_ticks: Vec<Tick>,
    dots: Vec<Dot>,
}

#[derive(Debug, Serialize)]
struct Tick {
    at: f64,
    label: String,
}

#[derive(Debug, Serialize)]
struct Dot {
    index: usize,
    x: f64,
    y: f64,
    /// The height of a name beside it.
    name_y: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Scale {
    /// Linear, with ticks at round whole numbers.
    Whole,
    /// Linear, with ticks that may be as close as a hundredth.
    Fractional,
    /// For values above zero, with ticks at powers of ten.
    Logarithmic,
}

/// A scale, and how to write the value of a tick.
type Ruling = (Scale, fn(f64) -> String);

/// More would not fit a plot at phone width.
const MOST_INTERVALS: f64 = 4.0;
/// About the width and height of a dot and of a name, in percent.
const DOT_SIZE: [f64; 2] = [1.5, 4.0];
const NAME_SIZE: [f64; 2] = [18.0, 7.0];

impl Plot {
    /// Each point has an index that its dot keeps. `None` without points.
    pub fn new(points: &[(usize, f64, f64)], x: Ruling, y: Ruling) -> Option<Self> {
        let across = Axis::new(x.0, points.iter().map(|point| point.1))?;
        let up = Axis::new(y.0, points.iter().map(|point| point.2))?;
        let from_left = |value| rounded(100.0 * across.share(value));
        let from_top = |value| rounded(100.0 * (1.0 - up.share(value)));
        let dot = |&(index, x, y): &(usize, f64, f64)| Dot {
            index,
            x: from_left(x),
            y: from_top(y),
            name_y: from_top(y),
        };
        Some(Self {
            x_ticks: across.ticks().map(|at| Tick { at: from_left(at), label: x.1(at) }).collect(),
            y_ticks: up.ticks().map(|at| Tick { at: from_top(at), label: y.1(at) }).collect(),
            dots: points.iter().map(dot).collect(),
        })
    }

    /// Moves the names of dots upwards until they clear each other.
    pub fn with_names_apart(mut self) -> Self {
        self.dots.sort_by(|a, b| b.y.total_cmp(&a.y));
        for next in 1..self.dots.len() {
            let x = self.dots[next].x;
            let beside = self.dots[..next].iter().filter(|dot| (dot.x - x).abs() < NAME_SIZE[0]);
            let highest = beside.map(|dot| dot.name_y).fold(f64::INFINITY, f64::min);
            self.dots[next].name_y = self.dots[next].y.min(highest - NAME_SIZE[1]);
        }
        self
    }

    /// Of the dots of one series that lie on each other, keeps the first.
    pub fn without_hidden_dots(mut self, series: impl Fn(usize) -> bool) -> Self {
        let spot = |dot: &Dot| [dot.x / DOT_SIZE[0], dot.y / DOT_SIZE[1]].map(|at| at as i64);
        let mut taken = HashSet::new();
        self.dots.retain(|dot| taken.insert((series(dot.index), spot(dot))));
        self
    }
}

/// On a logarithmic scale, the numbers are exponents.
struct Axis {
    scale: Scale,
    first: f64,
    step: f64,
    intervals: f64,
}

impl Axis {
    fn new(scale: Scale, values: impl Iterator<Item = f64>) -> Option<Self> {
        let values = values.map(|value| scale.apply(value));
        let (low, high) = (values.map(|value| (value, value)))
            .reduce(|(low, high), (value, _)| (low.min(value), high.max(value)))?;
        let finest = if matches!(scale, Scale::Fractional) { -2 } else { 0 };
        let steps = (finest..19)
            .flat_map(|power| [1.0, 2.0, 5.0].map(|lead| lead * libm::exp10(power.into())));
        let step = steps.into_iter().find(|step| (high - low) / step <= MOST_INTERVALS)?;
        let first = (low / step).floor() * step;
        Some(Self { scale, first, step, intervals: ((high - first) / step).ceil().max(1.0) })
    }

    fn share(&self, value: f64) -> f64 {
        (self.scale.apply(value) - self.first) / (self.step * self.intervals)
    }

    fn ticks(&self) -> impl Iterator<Item = f64> {
        (0..=self.intervals as u32).map(|count| {
            let at = self.first + self.step * f64::from(count);
            if matches!(self.scale, Scale::Logarithmic) { libm::exp10(at) } else { at }
        })
    }
}

impl Scale {
    fn apply(self, value: f64) -> f64 {
        if matches!(self, Self::Logarithmic) { libm::log10(value) } else { value }
    }
}

fn rounded(percent: f64) -> f64 {
    (percent * 100.0).round() / 100.0
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plot(points: &[(usize, f64, f64)]) -> Option<Plot> {
        let plain = |value: f64| value.to_string();
        Plot::new(points, (Scale::Logarithmic, plain), (Scale::Whole, plain))
    }

    fn labels(ticks: &[Tick]) -> Vec<&str> {
        ticks.iter().map(|tick| tick.label.as_str()).collect()
    }

    #[test]
    fn ticks_are_round_and_enclose_the_points() {
        let plot = plot(&[(0, 30.0, 47.0), (1, 1000.0, 20.0)]).unwrap();
        assert_eq!(labels(&plot.x_ticks), ["10", "100", "1000"]);
        assert_eq!(labels(&plot.y_ticks), ["20", "30", "40", "50"]);
        assert_eq!([plot.dots[0].y, plot.dots[1].x, plot.dots[1].y], [10.0, 100.0, 100.0]);
    }

    #[test]
    fn one_point_still_has_axes_and_none_has_no_plot() {
        assert_eq!(labels(&plot(&[(0, 1.0, 0.0)]).unwrap().y_ticks), ["0", "1"]);
        assert!(plot(&[]).is_none());
    }
}
