//! When the items of an animated scene are seen. Times are in hundredths of a second.

use super::{Item, Layer, Scene};

/// A span of a loop in which an item differs from the still picture. No span includes time 0, so
/// every loop opens with the still picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cue {
    pub start: u32,
    pub end: u32,
    /// The length of the loop, which all cues of a scene share.
    pub period: u32,
    /// Whether the item is seen only within the span, or only outside it.
    pub shows: bool,
}

impl Item {
    pub(super) fn cued(self, cue: Option<Cue>) -> Self {
        Self { cue, ..self }
    }

    fn is_seen_at(&self, time: u32) -> bool {
        self.cue.is_none_or(|cue| (cue.start..cue.end).contains(&time) == cue.shows)
    }
}

impl Scene {
    /// Each time at which the picture changes, from 0 to the end of the loop.
    pub fn frame_times(&self) -> Vec<u32> {
        let cues = self.items().filter_map(|item| item.cue);
        let times = cues.flat_map(|cue| [0, cue.start, cue.end, cue.period]);
        std::collections::BTreeSet::from_iter(times).into_iter().collect()
    }

    /// The layers as they stand at one time.
    pub fn layers_at(&self, time: u32) -> Vec<Layer> {
        let seen = |layer: &Layer| {
            let items = layer.items.iter().filter(|item| item.is_seen_at(time));
            Layer { name: layer.name, items: items.map(|item| item.clone().cued(None)).collect() }
        };
        self.layers.iter().map(seen).collect()
    }
}
