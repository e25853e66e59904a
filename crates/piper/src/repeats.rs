//! Finds the passages that a text says more than once.

/// A shorter passage saves fewer cells than the way back to it costs.
const SHORTEST: usize = 9;
/// How many of a passage's latest occurrences are compared.
const CANDIDATES: usize = 16;

/// The letters from `start` on are those from `source` on, which end before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Repeat {
    pub start: usize,
    pub source: usize,
    pub length: usize,
}

/// In order, and apart: a greedy parse, as in LZ77.
pub(super) fn find(text: &[u16]) -> Vec<Repeat> {
    let mut previous = vec![None; text.len()];
    let mut repeats: Vec<Repeat> = Vec::new();
    for (start, earlier) in earlier_occurrences(text, SHORTEST) {
        previous[start] = Some(earlier);
        if repeats.last().is_some_and(|last| start < last.start + last.length) {
            continue;
        }
        let repeat_of = |source| {
            let pairs = text[source..start].iter().zip(&text[start..]);
            Repeat { start, source, length: pairs.take_while(|(a, b)| a == b).count() }
        };
        // One letter more makes up for twice the distance.
        let merit = |it: &Repeat| it.length as i64 - i64::from((start - it.source).ilog2());
        let sources = std::iter::successors(Some(earlier), |&source| previous[source]);
        let candidates = sources.take(CANDIDATES).map(repeat_of);
        repeats.extend(candidates.filter(|it| it.length >= SHORTEST).max_by_key(merit));
    }
    repeats
}

/// Places in the text, each with the last one where the same `length` letters began.
pub fn earlier_occurrences(text: &[u16], length: usize) -> impl Iterator<Item = (usize, usize)> {
    let bits = (2 * text.len()).next_power_of_two().ilog2().max(1);
    // A hash table that forgets on a collision. A long repeat has many chances to be noticed.
    let mut latest = vec![0; 1 << bits];
    text.windows(length).enumerate().filter_map(move |(at, letters)| {
        let mix = |sum: u64, &it| (sum + u64::from(it)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 1;
        let slot = (letters.iter().fold(1, mix) >> (63 - bits)) as usize;
        let earlier = std::mem::replace(&mut latest[slot], at as u32) as usize;
        (earlier < at && text[earlier..].starts_with(letters)).then_some((at, earlier))
    })
}
