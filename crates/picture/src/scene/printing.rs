//! Composes a picture until it fits its page, and says so if it cannot.

use super::paper::in_inches;
use super::{POINTS_PER_INCH, PrintArea, Scene, Style, UNITS_PER_INCH};

/// The keys depend on the drawing's scale, and that on the room which the keys leave. A network
/// settles in two or three passes.
const MOST_PASSES: usize = 8;

/// `compose` takes an estimate of the print area and gives the true one. A network chooses its own
/// scale, while a walk `follows_scale`: it sets its type by that of the pass before.
pub(super) fn fitted(
    style: &Style,
    follows_scale: bool,
    compose: impl Fn(Option<PrintArea>) -> (Scene, Option<PrintArea>),
) -> Scene {
    let mut assumed = style.print_area();
    let (mut scene, mut found) = compose(assumed);
    for pass in 1..MOST_PASSES {
        let (Some(before), Some(after)) = (assumed, found) else { break };
        let has_scale = !follows_scale || (after.scale / before.scale - 1.0).abs() < 0.01;
        let slack = after.page.height.map_or(0.0, |_| before.reserved - after.reserved);
        if has_scale && slack > -1e-6 && (slack < 1.0 || pass > 1) {
            break;
        }
        assumed = Some(PrintArea { reserved: after.reserved + 0.01, ..after });
        (scene, found) = compose(assumed);
    }
    scene.warnings.extend(found.and_then(|print| misfit(&scene, print)));
    if let (None, Some(least), Some(smallest)) = (found, style.min_font, scene.smallest_type()) {
        let growth = least / (smallest / UNITS_PER_INCH * POINTS_PER_INCH);
        scene.least_inches = Some(scene.size.x / UNITS_PER_INCH * growth);
    }
    scene
}

/// Says which size the picture needs, if it is too much for its page.
fn misfit(scene: &Scene, print: PrintArea) -> Option<String> {
    let smallest = scene.smallest_type()? * print.scale;
    let growth = (print.min_font / smallest).max(1.0);
    let subject = scene.subject.size() * (growth * print.scale * 1.01);
    let width = (subject.x + 2.0 * print.margin).max(print.page.width);
    let height = print.page.height.map(|height| height.max(subject.y + print.reserved));
    let needed = in_inches(width, height);
    if growth > 1.002 {
        return Some(format!(
            "the smallest type is {:.1} points; for {} or more, the picture needs --size {needed}",
            (smallest * 10.0).floor() / 10.0,
            (print.min_font * 10.0).round() / 10.0
        ));
    }
    let is_too_tall = scene.size.y * print.scale > print.page.height? + 0.5;
    is_too_tall.then(|| format!("the keys leave too little of the page, so the picture is taller; it needs --size {needed}"))
}
