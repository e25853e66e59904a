//! Rearranges the outlines of the TrueType fonts in a module, so that they compress a tenth better.
//!
//! As in WOFF2, each kind of field goes to a stream of its own, and a box that follows from a
//! glyph's points is left out. Unlike WOFF2, this gives back the very same bytes.

use std::ops::Range;

/// Counts, boxes and components; instructions; flags; x; y.
pub const STREAMS: usize = 5;

/// The bits of a point's flags. Each pair is for x and y.
const REPEATS: u8 = 8;
const IS_SHORT: [u8; 2] = [2, 4];
const IS_SAME_OR_POSITIVE: [u8; 2] = [16, 32];

/// Where each glyph lies in the module. Only tables other than `glyf` are read.
pub fn glyphs(module: &[u8]) -> Vec<Range<usize>> {
    let long =
        |at: usize| usize::from(short(module, at)) << 16 | usize::from(short(module, at + 2));
    // The DejaVu fonts list the table `FFTM` first.
    let is_font = |header: &[u8]| header.starts_with(&[0, 1, 0, 0]) && header.ends_with(b"FFTM");
    let mut glyphs = Vec::new();
    for (font, _) in module.windows(16).enumerate().filter(|(_, header)| is_font(header)) {
        let table = |tag: &[u8]| {
            let mut records =
                (0..short(module, font + 4)).map(|it| font + 12 + 16 * usize::from(it));
            let record = records.find(|&record| module[record..].starts_with(tag))?;
            Some((font + long(record + 8), long(record + 12)))
        };
        let Some(((glyf, _), (loca, length))) = table(b"glyf").zip(table(b"loca")) else {
            continue;
        };
        let entries = (loca..loca + length - 4).step_by(4);
        glyphs.extend(entries.map(|at| glyf + long(at)..glyf + long(at + 4)));
    }
    glyphs
}

/// Goes through a glyph, and lets `visit` take or fill each field, given the index of its stream.
/// After the visit, the field must hold the glyph's bytes. Gives the box around a simple glyph.
pub fn each_field(glyph: &mut [u8], mut visit: impl FnMut(usize, &mut [u8])) -> [i16; 4] {
    let (mut rest, mut bounds) = (glyph, [0; 4]);
    let length = rest.len();
    let mut next = |stream: usize, count: usize| {
        let field = rest.split_off_mut(..count.min(rest.len())).unwrap_or_default();
        visit(stream, field);
        &*field
    };
    if length > 0
        && let contours @ 1..0x8000 = short(next(0, 10), 0)
    {
        let ends = next(0, 2 * usize::from(contours));
        let points = usize::from(short(ends, ends.len() - 2)) + 1;
        let instructions = short(next(1, 2), 0);
        next(1, instructions.into());
        let mut flags = Vec::new();
        while flags.len() < points {
            let flag = next(2, 1)[0];
            let repeats = if flag & REPEATS == 0 { 0 } else { next(2, 1)[0] };
            flags.resize(flags.len() + 1 + usize::from(repeats), flag);
        }
        for axis in 0..2 {
            let (mut at, mut low, mut high) = (0, i16::MAX, i16::MIN);
            for flag in &flags {
                at += match (flag & IS_SHORT[axis] != 0, flag & IS_SAME_OR_POSITIVE[axis] != 0) {
                    (true, true) => next(3 + axis, 1)[0].into(),
                    (true, false) => -i16::from(next(3 + axis, 1)[0]),
                    (false, true) => 0,
                    (false, false) => short(next(3 + axis, 2), 0).cast_signed(),
                };
                (low, high) = (low.min(at), high.max(at));
            }
            (bounds[axis], bounds[2 + axis]) = (low, high);
        }
    }
    next(0, length);
    bounds
}

/// Cancels a glyph's box against the one around its points, or restores it.
pub fn toggle_box(glyph: &mut [u8], bounds: [i16; 4]) {
    let bytes = bounds.into_iter().flat_map(i16::to_be_bytes);
    glyph.iter_mut().skip(2).zip(bytes).for_each(|(byte, by)| *byte ^= by);
}

fn short(bytes: &[u8], at: usize) -> u16 {
    u16::from_be_bytes([bytes[at], bytes[at + 1]])
}
