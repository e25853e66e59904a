//! Finds the boxes that overlap.

use uncross_base::geometry::Bounds;

/// The height of a strip, in font sizes: about that of a name with its cushion.
const STRIP: f64 = 8.0;

/// Each overlapping pair once, by a sweep along each horizontal strip.
pub(super) fn overlapping(boxes: &[Bounds]) -> Vec<[usize; 2]> {
    let strip = |y: f64| (y / STRIP).floor() as i64;
    let strips = |index: usize| {
        (strip(boxes[index].low.y)..=strip(boxes[index].high.y))
            .map(move |strip| (strip, boxes[index].low.x, index))
    };
    let mut entries: Vec<(i64, f64, usize)> = (0..boxes.len()).flat_map(strips).collect();
    entries.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));

    let mut pairs = Vec::new();
    for (rank, &(here, _, a)) in entries.iter().enumerate() {
        for &(_, _, b) in entries[rank + 1..]
            .iter()
            .take_while(|other| other.0 == here && other.1 < boxes[a].high.x)
        {
            let top = boxes[a].low.y.max(boxes[b].low.y);
            if top < boxes[a].high.y.min(boxes[b].high.y) && strip(top) == here {
                pairs.push([a, b]);
            }
        }
    }
    pairs
}
