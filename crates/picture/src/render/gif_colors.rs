//! One table of colours for all frames of a GIF.
//!
//! A quantiser for photographs averages colours, and would tint the paper. This one takes colours
//! as they are: each time the one that is commonest and furthest from those it has.

use std::collections::{BTreeMap, HashMap};

use tiny_skia::{Pixmap, PremultipliedColorU8};

/// The entry of a pixel that keeps the colour of the frame before.
pub(super) const UNCHANGED: u8 = u8::MAX;

pub(super) struct ColorTable {
    colors: Vec<[u8; 3]>,
    entries: HashMap<[u8; 3], u8>,
}

impl ColorTable {
    /// The pictures must be opaque.
    pub fn new(samples: &[Pixmap]) -> Self {
        let mut counts = BTreeMap::<_, u64>::new();
        for run in samples.iter().flat_map(|sample| sample.pixels().chunk_by(PartialEq::eq)) {
            *counts.entry(rgb(run[0])).or_default() += run.len() as u64;
        }
        let mut candidates: Vec<_> =
            counts.into_iter().map(|(color, count)| (color, count, u64::from(u32::MAX))).collect();
        let mut colors = Vec::new();
        while colors.len() < UNCHANGED.into()
            && let Some(&(next, ..)) = candidates.iter().max_by_key(|(_, count, gap)| count * gap)
        {
            colors.push(next);
            candidates.retain_mut(|(color, _, gap)| {
                *gap = squared_distance(*color, next).min(*gap);
                *gap > 0
            });
        }
        Self { colors, entries: HashMap::new() }
    }

    /// As the file stores it, with room for the entry of unchanged pixels.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = self.colors.concat();
        bytes.resize(3 * (usize::from(UNCHANGED) + 1), 0);
        bytes
    }

    pub fn nearest(&mut self, pixel: PremultipliedColorU8) -> u8 {
        *self.entries.entry(rgb(pixel)).or_insert_with_key(|&color| {
            let distances = self.colors.iter().map(|&other| squared_distance(color, other));
            distances.zip(0..UNCHANGED).min().map_or(0, |(_, entry)| entry)
        })
    }
}

fn rgb(pixel: PremultipliedColorU8) -> [u8; 3] {
    [pixel.red(), pixel.green(), pixel.blue()]
}

fn squared_distance(one: [u8; 3], other: [u8; 3]) -> u64 {
    one.iter().zip(other).map(|(a, b)| u64::from(a.abs_diff(b)).pow(2)).sum()
}
