//! PNG: resvg draws the shapes of our own SVG, and tiny-skia adds the glyphs as we shaped them.
//!
//! Leaving text to resvg would shape it a second time, and its font fallback fails beside
//! ligatures.

use resvg::usvg;
use tiny_skia::{
    FillRule, FilterQuality, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Rect, Transform,
};

use super::png_size::capped_width;
use super::svg::shapes_only;
use crate::scene::{Color, Item, Scene, Style, Text};
use crate::text::Fonts;
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Vector, xy};

/// The box that a thumbnail fits.
const THUMBNAIL: Vector = xy(480.0, 360.0);
/// Text smaller than this many pixels would only be a smudge.
const SMALLEST_TEXT: f64 = 2.5;
const METRES_PER_INCH: f64 = 0.0254;

pub fn png(scene: &Scene, fonts: &Fonts, style: &Style) -> Result<Vec<u8>> {
    let width = capped_width(scene, style);
    // Under the cap, the picture keeps its size on paper.
    encode(draw(scene, fonts, width)?, scene, width / style.inches(scene))
}

/// A small PNG of the drawing alone, for a gallery.
pub fn thumbnail(scene: &Scene, fonts: &Fonts) -> Result<Vec<u8>> {
    let (miniature, width) = scene.miniature(THUMBNAIL);
    encode(draw(&miniature, fonts, width.round().max(1.0))?, &miniature, super::UNITS_PER_INCH)
}

pub(super) fn draw(scene: &Scene, fonts: &Fonts, width: f64) -> Result<Pixmap> {
    let scale = width / scene.size.x;
    let height = (scene.size.y * scale + 1e-6).max(1.0);
    let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(|| failed("too large"))?;
    if let Some(paper) = scene.background {
        pixmap.fill(skia_color(paper));
    }
    let shapes = shapes_only(scene);
    let tree = usvg::Tree::from_str(&shapes, &Default::default()).map_err(failed)?;
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut pixmap.as_mut());
    for (item, text) in scene.texts().filter(|(_, text)| text.size * scale >= SMALLEST_TEXT) {
        write(&mut pixmap, item, text, scale, fonts);
    }
    Ok(pixmap)
}

fn write(pixmap: &mut Pixmap, item: &Item, text: &Text, scale: f64, fonts: &Fonts) {
    let size = (text.size * scale) as f32;
    let glyphs = || {
        text.placed_lines().flat_map(|(line, at)| {
            let (x, y) = ((at.x * scale) as f32, (at.y * scale) as f32);
            line.glyphs.iter().filter(|glyph| !fonts.face(glyph.face).has_color).filter_map(
                move |glyph| {
                    let (place, run) = (
                        Transform::from_translate(x + glyph.x * size, y + glyph.y * size),
                        line.style_of(glyph),
                    );
                    let size = size * run.size as f32;
                    Some((fonts.outline(glyph)?, place.pre_scale(size, size), run.color))
                },
            )
        })
    };
    if let Some(halo) = item.stroke {
        let width = (halo.width / text.size) as f32;
        let stroke = tiny_skia::Stroke { width, line_join: LineJoin::Round, ..Default::default() };
        for (outline, place, _) in glyphs() {
            pixmap.stroke_path(&outline, &solid(halo.color), &stroke, place, None);
        }
    }
    if let Some(ink) = item.fill {
        for (outline, place, color) in glyphs() {
            pixmap.fill_path(
                &outline,
                &solid(color.unwrap_or(ink)),
                FillRule::Winding,
                place,
                None,
            );
        }
        for (area, color) in text.rules() {
            let [left, top, right, bottom] =
                [area.low.x, area.low.y, area.high.x, area.high.y].map(|it| (it * scale) as f32);
            let Some(rule) = Rect::from_ltrb(left, top, right, bottom).map(PathBuilder::from_rect)
            else {
                continue;
            };
            pixmap.fill_path(
                &rule,
                &solid(color.unwrap_or(ink)),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }
    for (area, image) in text.emoji(fonts) {
        let Ok(emoji) = Pixmap::decode_png(&image.file) else { continue };
        let [wide, tall] =
            [area.width() / f64::from(emoji.width()), area.height() / f64::from(emoji.height())];
        let [wide, tall, x, y] = [wide, tall, area.low.x, area.low.y].map(|it| (it * scale) as f32);
        let paint = PixmapPaint { quality: FilterQuality::Bicubic, ..PixmapPaint::default() };
        pixmap.draw_pixmap(
            0,
            0,
            emoji.as_ref(),
            &paint,
            Transform::from_row(wide, 0.0, 0.0, tall, x, y),
            None,
        );
    }
}

fn skia_color(Color { rgb: [red, green, blue], alpha }: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}

fn solid(color: Color) -> Paint<'static> {
    Paint { shader: tiny_skia::Shader::SolidColor(skia_color(color)), ..Paint::default() }
}

fn encode(pixmap: Pixmap, scene: &Scene, dpi: f64) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    let pixels = if scene.background.is_some() {
        encoder.set_color(png::ColorType::Rgb);
        without_alpha(pixmap.take())
    } else {
        encoder.set_color(png::ColorType::Rgba);
        pixmap.take_demultiplied()
    };
    let per_metre = (dpi / METRES_PER_INCH).round() as u32;
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit }));
    // Flat colour packs best unfiltered. Level 2 halves the size of the fastest setting, and adds
    // about a third to the time of a small picture.
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_itxt_chunk("Title".into(), scene.title.clone()).map_err(failed)?;
    encoder.add_itxt_chunk("Description".into(), scene.alt.clone()).map_err(failed)?;
    let mut writer = encoder.write_header().map_err(failed)?;
    writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(failed)?;
    Ok(file)
}

/// In place, as the pixels are most of the memory that a picture takes.
fn without_alpha(mut pixels: Vec<u8>) -> Vec<u8> {
    let count = pixels.len() / 4;
    for pixel in 0..count {
        pixels.copy_within(4 * pixel..4 * pixel + 4, 3 * pixel);
    }
    pixels.truncate(3 * count);
    pixels
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot draw the PNG: {cause}"))
}
