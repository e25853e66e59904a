//! Writes a scene as SVG, PNG, PDF or GIF. Knows nothing of puzzles.

mod display_list;
#[cfg(not(target_os = "unknown"))]
mod gif;
#[cfg(not(target_os = "unknown"))]
mod gif_colors;
#[cfg(not(target_os = "unknown"))]
pub mod graphviz;
mod look;
mod numbers;
#[cfg(not(target_os = "unknown"))]
mod pdf;
#[cfg(not(target_os = "unknown"))]
mod png;
mod png_size;
mod svg;
mod svg_element;
mod svg_hypertext;
mod svg_images;
#[cfg(target_os = "unknown")]
mod svg_only;
mod svg_text;
#[cfg(test)]
mod tests;

use uncross_base::sort::CompactSort;

use crate::scene::{POINTS_PER_INCH, Scene, Style, UNITS_PER_INCH, USUAL_MIN_FONT};
pub use display_list::display_list;
#[cfg(not(target_os = "unknown"))]
pub use gif::{check_gif, gif};
pub use look::Look;
#[cfg(not(target_os = "unknown"))]
pub use pdf::pdf;
#[cfg(not(target_os = "unknown"))]
pub use png::{png, thumbnail};
pub use png_size::png_warning;
pub use svg::svg;
#[cfg(target_os = "unknown")]
pub use svg_only::*;

/// Sharp on a dense screen, and in print at column width.
const DEFAULT_DPI: u32 = 192;
/// What journals ask for, where the picture has a printed size.
const PRINT_DPI: u32 = 300;
/// Type of fewer pixels cannot be read.
const LEAST_PIXELS: f64 = 5.0;

impl Style {
    fn dots_per_inch(&self, scene: &Scene) -> f64 {
        let usual = if scene.inches.is_some() { PRINT_DPI } else { DEFAULT_DPI };
        f64::from(self.dpi.unwrap_or(usual).max(1))
    }

    /// How wide the picture is on paper.
    fn inches(&self, scene: &Scene) -> f64 {
        let asked = self.width.map(|pixels| f64::from(pixels.max(1)) / self.dots_per_inch(scene));
        let natural = (scene.size.x / UNITS_PER_INCH).max(scene.least_inches.unwrap_or(0.0));
        scene.inches.or(asked).unwrap_or(natural)
    }

    fn pixels(&self, scene: &Scene) -> f64 {
        let on_paper = (self.inches(scene) * self.dots_per_inch(scene)).round();
        self.width.map_or(on_paper, f64::from).max(1.0)
    }

    fn is_sized(&self) -> bool {
        self.width.is_some() || self.dpi.is_some()
    }
}

/// Says so if `--width` or `--dpi` makes most of the type too small to read.
pub fn type_warning(scene: &Scene, style: &Style) -> Option<String> {
    let mut sizes: Vec<_> = scene.texts().map(|(_, text)| text.size / scene.size.x).collect();
    sizes.compact_sort_by(f64::total_cmp);
    let usual = sizes.get(sizes.len() / 2).filter(|_| style.is_sized())?;
    let inches = style.inches(scene);
    let (pixels, points) = (usual * style.pixels(scene), usual * inches * POINTS_PER_INCH);
    let is_for_print = style.width.is_some()
        && scene.inches.is_none()
        && (style.dpi.is_some() || scene.least_inches.is_some());
    let is_small = scene.least_inches.map_or(points < USUAL_MIN_FONT, |least| inches < least);
    if is_for_print && is_small {
        Some(format!(
            "at this --width and --dpi, type is {points:.1} points; --size {inches:.1}in would keep it legible"
        ))
    } else {
        (pixels < LEAST_PIXELS).then(|| {
            let needed = (LEAST_PIXELS / usual).ceil();
            format!("type is {pixels:.1} pixels high, too small to read; it needs --width {needed} or more")
        })
    }
}
