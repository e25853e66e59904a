//! What programs are compared by.

use std::ops::{Index, IndexMut};

use serde::Serialize;

use super::readability;
use uncross_base::wording::decimal;
use uncross_model::{Drawing, Timing};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Measure {
    Crossings,
    Stress,
    Angle,
    Spacing,
    Time,
}

impl Measure {
    pub const ALL: [Self; 5] =
        [Self::Crossings, Self::Stress, Self::Angle, Self::Spacing, Self::Time];

    /// Its column in CSV files.
    pub fn key(self) -> &'static str {
        ["crossings", "stress", "angle_p5", "gap", "total_ms"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Crossings", "Stress", "Angle", "Spacing", "Time"][self as usize]
    }

    /// The title with its unit.
    pub fn heading(self) -> String {
        format!("{}{}", self.title(), ["", " per pair", " in degrees", "", " in ms"][self as usize])
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Crossings => "Points where two links meet. Fewer is better.",
            Self::Stress => {
                "How far distances in the drawing are from those in the network. Less is better."
            }
            Self::Angle => "95% of crossings are at least this wide. 90° is best.",
            Self::Spacing => {
                "The least distance between nodes, where an even spread has 1. More is better."
            }
            Self::Time => "Without rendering. Less is better.",
        }
    }

    pub fn is_higher_better(self) -> bool {
        matches!(self, Self::Angle | Self::Spacing)
    }

    /// Whether it is averaged over cases, and not summed. The largest network would swamp a sum of
    /// stress.
    pub fn is_averaged(self) -> bool {
        !matches!(self, Self::Crossings | Self::Time)
    }

    /// What its figure over all cases is.
    pub fn aggregate(self) -> &'static str {
        if self.is_averaged() { "mean" } else { "total" }
    }

    /// The decimal places that tables show.
    pub fn places(self) -> usize {
        [0, 4, 1, 2, 1][self as usize]
    }

    pub fn text(self, value: f64) -> String {
        decimal(value, self.places())
    }
}

/// One figure for each measure.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Measurements([Measurement; 5]);

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Measurement {
    pub value: Option<f64>,
    pub is_best: bool,
}

impl Measurements {
    /// `stress` is the sum over all pairs.
    pub(super) fn of(drawing: &Drawing, stress: f64, timing: &Timing) -> Self {
        let milliseconds = timing.scored().as_secs_f64() * 1000.0;
        Self::from_fn(|measure| match measure {
            Measure::Crossings => Some(drawing.geometry.crossing_count() as f64),
            Measure::Stress => {
                Some(stress / readability::connected_pairs(&drawing.network).max(1.0))
            }
            Measure::Angle => Some(readability::crossing_angle(&drawing.geometry)),
            Measure::Spacing => Some(readability::spacing(&drawing.geometry)),
            Measure::Time => (milliseconds > 0.0).then_some(milliseconds),
        })
    }

    pub(super) fn from_fn(value: impl Fn(Measure) -> Option<f64>) -> Self {
        Self(Measure::ALL.map(|measure| Measurement { value: value(measure), is_best: false }))
    }
}

impl Index<Measure> for Measurements {
    type Output = Measurement;

    fn index(&self, measure: Measure) -> &Measurement {
        &self.0[measure as usize]
    }
}

impl IndexMut<Measure> for Measurements {
    fn index_mut(&mut self, measure: Measure) -> &mut Measurement {
        &mut self.0[measure as usize]
    }
}

/// Marks the best of each measure, where at least two are known. Figures that read the same tie.
pub(super) fn mark_best(mut rivals: Vec<&mut Measurements>) {
    for measure in Measure::ALL {
        let known: Vec<f64> = rivals.iter().filter_map(|it| it[measure].value).collect();
        let better = if measure.is_higher_better() { f64::max } else { f64::min };
        let best = known.iter().copied().reduce(better).filter(|_| known.len() > 1);
        let Some(best) = best.map(|best| measure.text(best)) else { continue };
        for figure in rivals.iter_mut().map(|rival| &mut rival[measure]) {
            figure.is_best = figure.value.is_some_and(|value| measure.text(value) == best);
        }
    }
}
