//! Puts each title along the top of its frame, where the fewest edges pass.

use uncross_base::geometry::{Bounds, xy};

use crate::Graph;
use crate::method::Placement;

/// Where a title may stand, from -1 at the left to 1 at the right, best first.
const SIDES: [f64; 9] = [0.0, -1.0, 1.0, -0.5, 0.5, -0.75, 0.75, -0.25, 0.25];
/// An edge may run through this much of the margin that a title's box has, in font sizes.
const MARGIN: f64 = 0.2;

pub(super) fn place(graph: &Graph, placement: &mut Placement) {
    let title = |&(index, frame): &(usize, Bounds)| {
        let cluster = Some(&graph.clusters[index]).filter(|cluster| cluster.title.x > 0.0)?;
        let band = Bounds { high: xy(frame.high.x, frame.low.y + cluster.title.y), ..frame };
        let near = Vec::from_iter(
            placement.routes.iter().filter(|it| band.grown(-MARGIN).is_entered_by(it)),
        );
        let at =
            |side: f64| band.centre() + xy(side * (band.size().x - cluster.title.x) / 2.0, 0.0);
        let passing = |&centre: &_| {
            let area = Bounds::centred(centre, cluster.title).grown(-MARGIN);
            near.iter().filter(|route| area.is_entered_by(route)).count()
        };
        Some((index, [cluster.title_side].into_iter().chain(SIDES).map(at).min_by_key(passing)?))
    };
    placement.titles = placement.frames.iter().filter_map(title).collect();
}
