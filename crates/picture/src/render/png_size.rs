//! How many pixels a PNG gets.

use crate::scene::{Scene, Style};

/// The cap when no size is asked for: 5,000 names stay legible, and any viewer opens the file.
const USUAL_PIXELS: f64 = 24e6;
/// The cap on any request: 400 MB while drawing.
const MOST_PIXELS: f64 = 100e6;
/// Browsers refuse longer images.
const LONGEST_SIDE: f64 = 32_000.0;

/// Says so if the PNG comes out smaller than the user asked.
pub fn png_warning(scene: &Scene, style: &Style) -> Option<String> {
    let (wanted, width) = (style.pixels(scene), capped_width(scene, style));
    (style.is_sized() && width < wanted).then(|| {
        format!(
            "the PNG is {width} pixels wide, not {wanted}, to stay within {} million pixels and \
             {LONGEST_SIDE} a side; SVG and PDF have no such limit",
            MOST_PIXELS / 1e6
        )
    })
}

pub(super) fn capped_width(scene: &Scene, style: &Style) -> f64 {
    let pixels = if style.is_sized() { MOST_PIXELS } else { USUAL_PIXELS };
    let aspect = scene.size.x / scene.size.y;
    let widest = (pixels * aspect).sqrt().min(LONGEST_SIDE * aspect.min(1.0));
    style.pixels(scene).min(widest.floor()).max(1.0)
}
