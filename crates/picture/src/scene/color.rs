//! Scales of colours.

pub(super) use uncross_model::{Color, hex};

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
