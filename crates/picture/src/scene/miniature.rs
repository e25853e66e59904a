//! A scene reduced to what shows in a thumbnail.

use super::{Layer, Scene};
use uncross_base::geometry::Vector;

const LEFT_OUT: [&str; 5] = ["atlas", "caption", "index", "legend", "phrase"];
/// The least widths in pixels at which a line and a crossing's mark keep their colour.
const FINEST_LINE: f64 = 0.6;
const FINEST_MARK: f64 = 2.0;
/// Thickened further than this, a tangle would become a blot.
const MOST_THICKENING: f64 = 2.5;

impl Scene {
    /// The drawing alone, and the width in pixels at which it fits a box.
    pub fn miniature(&self, pixels: Vector) -> (Self, f64) {
        let size = self.subject.size();
        let scale = (pixels.x / size.x).min(pixels.y / size.y);
        let kept = self.layers.iter().filter(|layer| !LEFT_OUT.contains(&layer.name));
        let mut layers: Vec<Layer> = kept.cloned().collect();
        let shift = self.subject.low * -1.0;
        for layer in &mut layers {
            let finest = if layer.name == "hotspots" { FINEST_MARK } else { FINEST_LINE } / scale;
            for item in &mut layer.items {
                item.shift(shift);
                if let Some(stroke) = &mut item.stroke {
                    stroke.width = finest.clamp(stroke.width, MOST_THICKENING * stroke.width);
                }
            }
        }
        let (title, alt, background) = (self.title.clone(), self.alt.clone(), self.background);
        let subject = self.subject.moved(shift);
        let miniature = Self { size, subject, background, layers, title, alt, ..Self::default() };
        (miniature, size.x * scale)
    }
}
