//! Scales of colours: ramps, and counts sorted into a few classes along one.

use super::Color;

/// More shades than this cannot be matched to a legend by eye.
const MOST_CLASSES: usize = 7;

/// A stretch of a perceptual gradient, whose lightness only rises or only falls.
#[derive(Clone, Copy)]
pub(super) struct Ramp(pub colorous::Gradient, pub f64, pub f64);

impl Ramp {
    pub fn at(self, share: f64) -> Color {
        let Self(gradient, from, to) = self;
        let color = gradient.eval_continuous(from + (to - from) * share.clamp(0.0, 1.0));
        Color { rgb: color.as_array(), alpha: u8::MAX }
    }
}

pub(super) struct CountScale {
    /// The least count of each class, with its colour.
    pub classes: Vec<(u64, Color)>,
}

impl CountScale {
    /// Classes for counts from 1 to `peak`. Only a count of `full` or more earns the ramp's last
    /// colour, so that a calm picture looks calm.
    pub fn new(peak: u64, full: u64, ramp: Ramp) -> Self {
        let top = peak.max(full);
        let series: [&mut dyn Iterator<Item = u64>; 5] = [
            &mut (1..),
            &mut [1, 2, 3, 5, 8, 12, 20, 30].into_iter(),
            &mut decades(&[1, 2, 5]),
            &mut decades(&[1, 3]),
            &mut decades(&[1]),
        ];
        let mut bounds = Vec::new();
        for steps in series {
            bounds = steps.take_while(|&bound| bound <= top).take(MOST_CLASSES + 1).collect();
            if bounds.len() <= MOST_CLASSES {
                break;
            }
        }
        let last = (bounds.len() - 1).max(1) as f64;
        let classes = bounds.into_iter().enumerate().take_while(|&(_, bound)| bound <= peak.max(1));
        Self { classes: classes.map(|(at, bound)| (bound, ramp.at(at as f64 / last))).collect() }
    }

    pub fn class(&self, count: u64) -> usize {
        self.classes.partition_point(|&(bound, _)| bound <= count).saturating_sub(1)
    }

    /// Each class as its colour and its range of counts, such as `5–9`.
    pub fn swatches(&self, peak: u64) -> Vec<(Color, String)> {
        let ends = self.classes.iter().skip(1).map(|&(bound, _)| bound - 1).chain([peak]);
        let swatch = |(&(low, color), high): (&(u64, Color), u64)| {
            (color, if high > low { format!("{low}–{high}") } else { low.to_string() })
        };
        self.classes.iter().zip(ends).map(swatch).collect()
    }
}

fn decades(steps: &[u64]) -> impl Iterator<Item = u64> {
    (0..18).flat_map(move |power| steps.iter().map(move |step| step * 10u64.pow(power)))
}
