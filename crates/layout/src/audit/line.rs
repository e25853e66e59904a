//! The segments that the sweep line cuts, from low y to high.

use std::cmp::Ordering;

/// Short enough that inserting is a small copy, long enough that there are few chunks.
const CHUNK: usize = 128;

/// An ordered list that is searched by bisection and swaps neighbours in constant time.
///
/// Each segment sits in a slot. Slots keep their order, and a swap only trades their contents.
pub(super) struct SweepLine {
    /// The slots in order. No chunk is empty.
    chunks: Vec<Vec<u32>>,
    slots: Vec<Slot>,
    slot_of: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Slot {
    segment: u32,
    below: Option<u32>,
    above: Option<u32>,
}

/// A place between two neighbours, valid until the line next changes.
pub(super) struct Gap {
    chunk: usize,
    index: usize,
}

impl SweepLine {
    pub fn new(segments: u32) -> Self {
        let slots = (0..segments).map(|segment| Slot { segment, below: None, above: None });
        Self { chunks: Vec::new(), slots: slots.collect(), slot_of: (0..segments).collect() }
    }

    pub fn above(&self, segment: u32) -> Option<u32> {
        self.slot_holding(segment).above.map(|slot| self.segment_in(slot))
    }

    pub fn below(&self, segment: u32) -> Option<u32> {
        self.slot_holding(segment).below.map(|slot| self.segment_in(slot))
    }

    pub fn swap(&mut self, a: u32, b: u32) {
        self.slot_of.swap(a as usize, b as usize);
        for segment in [a, b] {
            self.slots[self.slot_of[segment as usize] as usize].segment = segment;
        }
    }

    /// Moves the run of segments that compare as equal to `taken`, and says where they were.
    pub fn take(&mut self, compare: impl Fn(u32) -> Ordering, taken: &mut Vec<u32>) -> Gap {
        let slots = &self.slots;
        let segment_in = |slot: u32| slots[slot as usize].segment;
        let is_below = |slot: &u32| compare(segment_in(*slot)).is_lt();
        let chunk = self.chunks.partition_point(|chunk| is_below(&chunk[chunk.len() - 1]));
        let index = self.chunks.get(chunk).map_or(0, |chunk| chunk.partition_point(is_below));

        let mut gap = Gap { chunk, index };
        while let Some(chunk) = self.chunks.get_mut(gap.chunk) {
            let rest = &chunk[gap.index..];
            let run = rest.iter().take_while(|&&slot| compare(segment_in(slot)).is_eq()).count();
            taken.extend(chunk.drain(gap.index..gap.index + run).map(segment_in));
            if gap.index < chunk.len() {
                break;
            } else if chunk.is_empty() {
                self.chunks.remove(gap.chunk);
            } else {
                gap = Gap { chunk: gap.chunk + 1, index: 0 };
            }
        }
        gap
    }

    /// Closes a gap with these segments, and gives the segment just below them.
    pub fn fill(&mut self, mut gap: Gap, segments: &[u32]) -> Option<u32> {
        let above = self.chunks.get(gap.chunk).map(|chunk| chunk[gap.index]);
        if gap.index == 0 && gap.chunk > 0 {
            gap = Gap { chunk: gap.chunk - 1, index: self.chunks[gap.chunk - 1].len() };
        }
        let below = gap.index.checked_sub(1).map(|index| self.chunks[gap.chunk][index]);

        let mut previous = below;
        for &segment in segments {
            let slot = Some(self.slot_of[segment as usize]);
            self.join(previous, slot);
            previous = slot;
        }
        self.join(previous, above);
        if !segments.is_empty() {
            self.insert(&gap, segments);
        }
        below.map(|slot| self.segment_in(slot))
    }

    fn insert(&mut self, gap: &Gap, segments: &[u32]) {
        if self.chunks.is_empty() {
            self.chunks.push(Vec::new());
        }
        let chunk = &mut self.chunks[gap.chunk];
        let slots = segments.iter().map(|&segment| self.slot_of[segment as usize]);
        chunk.splice(gap.index..gap.index, slots);
        if chunk.len() >= 2 * CHUNK {
            let pieces: Vec<_> = chunk.chunks(CHUNK).map(<[u32]>::to_vec).collect();
            self.chunks.splice(gap.chunk..=gap.chunk, pieces);
        }
    }

    fn join(&mut self, lower: Option<u32>, upper: Option<u32>) {
        if let Some(slot) = lower {
            self.slots[slot as usize].above = upper;
        }
        if let Some(slot) = upper {
            self.slots[slot as usize].below = lower;
        }
    }

    fn slot_holding(&self, segment: u32) -> Slot {
        self.slots[self.slot_of[segment as usize] as usize]
    }

    fn segment_in(&self, slot: u32) -> u32 {
        self.slots[slot as usize].segment
    }
}
