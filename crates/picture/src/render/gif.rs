//! An animated scene as a looping GIF. Each frame after the first holds only the pixels that
//! change.

use std::borrow::Cow;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use rayon::prelude::*;
use tiny_skia::Pixmap;

use super::gif_colors::{ColorTable, UNCHANGED};
use super::png::draw;
use crate::scene::{Scene, Style};
use crate::text::Fonts;
use uncross_base::error::{Error, Result};

/// The cap when no size is asked for. A large grid stays legible, and the file fits in a post.
const USUAL_PIXELS: f64 = 2e6;
/// The cap on any request, since every frame is drawn whole.
const MOST_PIXELS: f64 = 16e6;
/// The frames that are drawn at once, which bounds the memory.
const BATCH: usize = 8;

/// Fails if the options ask for what no GIF of this scene can be.
pub fn check_gif(scene: &Scene, style: &Style) -> Result<()> {
    if scene.background.is_none() {
        return Err(failed("its edges cannot be transparent; keep the background, or use SVG"));
    }
    let most = widest(scene, style);
    if style.is_sized() && style.pixels(scene) > most {
        return Err(failed(format!("it may be at most {most} pixels wide; give a smaller width")));
    }
    Ok(())
}

/// As wide as asked, or else as wide as a GIF may be.
pub fn gif(scene: &Scene, fonts: &Fonts, style: &Style) -> Result<Vec<u8>> {
    let (width, times) = (style.pixels(scene).min(widest(scene, style)), scene.frame_times());
    let blank = Scene { layers: Vec::new(), ..scene.clone() };
    let at = |time| draw(&Scene { layers: scene.layers_at(time), ..blank.clone() }, fonts, width);
    // Between them, the still picture and two moments have every colour.
    let moments = [0, times.len() / 3, 2 * times.len() / 3].map(|frame| times.get(frame).copied());
    let samples: Vec<_> =
        moments.iter().map(|time| at(time.unwrap_or(0))).collect::<Result<_>>()?;
    let mut colors = ColorTable::new(&samples);
    let side = |pixels: u32| u16::try_from(pixels).map_err(|_| failed("a side is too long"));
    let (columns, rows) = (side(samples[0].width())?, side(samples[0].height())?);
    drop(samples);

    let mut encoder = Encoder::new(Vec::new(), columns, rows, &colors.bytes()).map_err(failed)?;
    encoder.set_repeat(Repeat::Infinite).map_err(failed)?;
    let mut previous = None;
    for spans in Vec::from_iter(times.array_windows()).chunks(BATCH) {
        let pictures: Result<Vec<_>> = spans.par_iter().map(|&&[start, _]| at(start)).collect();
        for (picture, [start, end]) in pictures?.into_iter().zip(spans) {
            let frame = difference(previous.as_ref(), &picture, &mut colors);
            encoder.write_frame(&Frame { delay: (end - start) as u16, ..frame }).map_err(failed)?;
            previous = Some(picture);
        }
    }
    encoder.into_inner().map_err(failed)
}

fn widest(scene: &Scene, style: &Style) -> f64 {
    let pixels = if style.is_sized() { MOST_PIXELS } else { USUAL_PIXELS };
    (pixels * scene.size.x / scene.size.y).sqrt().floor()
}

/// The smallest frame that turns one picture into the next.
fn difference(before: Option<&Pixmap>, after: &Pixmap, colors: &mut ColorTable) -> Frame<'static> {
    let (stride, pixels) = (after.width() as usize, after.pixels());
    let changes = |index: usize| before.is_none_or(|old| old.pixels()[index] != pixels[index]);
    let mut corners = None;
    for index in (0..pixels.len()).filter(|&index| changes(index)) {
        let (x, y) = (index % stride, index / stride);
        let [left, top, right, _] = corners.unwrap_or([x, y, x, y]);
        corners = Some([left.min(x), top, right.max(x), y]);
    }
    let [left, top, right, bottom] = corners.unwrap_or_default();
    let places = (top..=bottom).flat_map(|y| y * stride + left..=y * stride + right);
    let entry = |index| if changes(index) { colors.nearest(pixels[index]) } else { UNCHANGED };
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        dispose: DisposalMethod::Keep,
        transparent: before.map(|_| UNCHANGED),
        buffer: Cow::Owned(places.map(entry).collect()),
        ..Frame::default()
    }
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write the GIF: {cause}"))
}
