//! A text interrupts its link's line. The box that a caller reserves for a text of its own cannot,
//! since the caller draws the line whole.

use std::collections::HashMap;

use super::{Role, Thing, place_of};
use crate::scene::{EM, Graphic, Path, Scene};
use uncross_base::geometry::{Bounds, Vector, xy};
use uncross_model::Owner;

/// Between a box and the line.
const GAP: f64 = 0.15 * EM;
/// A box is moved by at most this many of the gap.
const MOST_STEPS: u16 = 400;

/// Moves each such box off its line, and closes the gap in that.
pub(super) fn set_aside(scene: &mut Scene, owners: &[Owner]) {
    let lines = HashMap::<_, _>::from_iter(scene.guide.links.iter().map(|it| (it.link, &it.line)));
    let mut whole = HashMap::new();
    for item in scene.layers.iter_mut().flat_map(|layer| &mut layer.items) {
        if let ((Thing::Link(link), Role::SideText(_)), Graphic::Box(area, _)) =
            (place_of(item, owners), &mut item.graphic)
            && let Some(&line) = lines.get(&link)
        {
            *area = nearest_beside(*area, line);
            whole.insert(link, line);
        }
    }
    for item in scene.layers.iter_mut().flat_map(|layer| &mut layer.items) {
        if let (Thing::Link(link), Role::Body) = place_of(item, owners)
            && let Some(line) = whole.get(&link)
        {
            item.graphic = Graphic::Path(Path::through(line.iter().copied()));
        }
    }
}

/// To the right or above, unless that takes much longer than to the left or below.
fn nearest_beside(area: Bounds, line: &[Vector]) -> Bounds {
    let ways = [xy(1.0, 0.0), xy(0.0, -1.0), xy(-0.5, 0.0), xy(0.0, 0.5)];
    let shifts = (0..MOST_STEPS).flat_map(|step| ways.map(|way| way * (f64::from(step) * GAP)));
    let mut areas = shifts.map(|shift| area.moved(shift));
    areas.find(|area| !area.grown(GAP).is_entered_by(line)).unwrap_or(area)
}
