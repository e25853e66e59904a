//! A one-page PDF with vector shapes and searchable text.

use std::collections::{BTreeMap, BTreeSet};

use krilla::action::LinkAction;
use krilla::annotation::{LinkAnnotation, Target};
use krilla::geom::{PathBuilder, Point, Rect, Size, Transform};
use krilla::image::Image;
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, SerializeSettings, color::rgb};

use crate::scene::{
    Color, Graphic, Item, POINTS_PER_INCH, Path, PathStep, Scene, Stroke, Style, Text,
};
use crate::text::{Fonts, Glyph};
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Bounds, Vector};
use uncross_model::Address;

/// Acrobat refuses a page of more than 200 inches.
pub(super) const LONGEST_PAGE: f64 = 200.0 * POINTS_PER_INCH;

/// In picture coordinates: how wide the boxes along a line are, by which it takes a click.
const WIDEST_CLICK: f64 = 20.0;

pub fn pdf(scene: &Scene, fonts: &Fonts, style: &Style) -> Result<Vec<u8>> {
    let size = scene.size;
    let scale =
        (style.inches(scene) * POINTS_PER_INCH / size.x).min(LONGEST_PAGE / size.x.max(size.y));
    let settings = PageSettings::from_wh((size.x * scale) as f32, (size.y * scale) as f32);
    let used: BTreeSet<usize> =
        scene.lines().flat_map(|line| &line.glyphs).map(|glyph| glyph.face).collect();
    let faces = used.into_iter().map(|index| {
        let face = fonts.face(index);
        let font = Font::new(face.bytes.clone().into(), face.index);
        let font =
            font.ok_or_else(|| failed(format!("the font {} cannot be embedded", face.family)))?;
        Ok((index, (font, face.has_color)))
    });
    let faces = faces.collect::<Result<_>>()?;

    // Doxygen looks for `/MediaBox [`, with its space.
    let mut document = Document::new_with(SerializeSettings { pretty: true, ..Default::default() });
    let about = Metadata::new().title(scene.title.clone()).description(scene.alt.clone());
    document.set_metadata(about.creator("uncross".into()));
    let mut page = document.start_page_with(settings.ok_or_else(|| failed("the page is empty"))?);
    PdfPage { surface: page.surface(), faces, outline_text: style.outline_text }
        .fill(scene, scale as f32);
    for (area, address) in links(scene) {
        let [left, top, right, bottom] =
            [area.low.x, area.low.y, area.high.x, area.high.y].map(|it| (it * scale) as f32);
        let Some(area) = Rect::from_ltrb(left, top, right, bottom) else { continue };
        let target = Target::Action(LinkAction::new(address.as_str().to_owned()).into());
        page.add_annotation(LinkAnnotation::new(area, target).into());
    }
    page.finish();
    document.finish().map_err(failed)
}

/// The boxes that take a click. A frame's would cover its members', so it has that of its title.
fn links(scene: &Scene) -> Vec<(Bounds, &Address)> {
    let mut links = Vec::new();
    for item in
        scene.layers.iter().filter(|layer| layer.name != "frames").flat_map(|layer| &layer.items)
    {
        let own = item.hypertext.as_ref().and_then(|hypertext| hypertext.href.as_ref());
        match (&item.graphic, own) {
            (Graphic::Text(text), _) => {
                links.extend(text.links().filter_map(|(area, href)| Some((area, href.or(own)?))))
            }
            (_, None) => {}
            (Graphic::Box(area, _) | Graphic::Image(area, _), Some(own)) => {
                links.push((*area, own))
            }
            (Graphic::Path(path), Some(own)) if item.fill.is_some() => {
                links.push((Bounds::around(path.flattened()), own))
            }
            // One box around a whole line would cover what lies beside it.
            (Graphic::Path(path), Some(own)) => {
                links.extend(along(&path.flattened()).map(|area| (area, own)))
            }
        }
    }
    links
}

/// Narrow boxes that cover a line.
fn along(points: &[Vector]) -> impl Iterator<Item = Bounds> {
    let steps = points.array_windows().flat_map(|&[from, to]| {
        let span = Bounds::around([from, to]).size();
        let count = (span.x.min(span.y) / WIDEST_CLICK).ceil().clamp(1.0, 100.0);
        let at = move |step: u8| from.towards(to, f64::from(step) / count);
        (0..count as u8).map(move |step| Bounds::around([at(step), at(step + 1)]))
    });
    let mut areas = Vec::from_iter(steps);
    areas.dedup_by(|next, last| {
        let both = Bounds::around([*last, *next].into_iter().flat_map(Bounds::corners));
        let is_narrow = both.width().min(both.height()) <= WIDEST_CLICK;
        *last = if is_narrow { both } else { *last };
        is_narrow
    });
    areas.into_iter().map(|area| area.grown(WIDEST_CLICK / 8.0))
}

struct PdfPage<'a> {
    surface: Surface<'a>,
    /// Each with whether it has colour.
    faces: BTreeMap<usize, (Font, bool)>,
    outline_text: bool,
}

impl PdfPage<'_> {
    fn fill(mut self, scene: &Scene, scale: f32) {
        self.surface.push_transform(&Transform::from_scale(scale, scale));
        if scene.background.is_some() {
            self.set_paint(scene.background, None);
            self.draw_path(&Path::rounded(Bounds::at(Vector::ZERO, scene.size), 0.0));
        }
        scene.items().for_each(|item| self.draw(item));
        self.surface.pop();
    }

    fn draw(&mut self, item: &Item) {
        self.set_paint(item.fill, item.stroke);
        match &item.graphic {
            // krilla would fill it with black.
            Graphic::Box(..) | Graphic::Path(_) if item.fill.is_none() && item.stroke.is_none() => {
            }
            Graphic::Box(area, radius) => self.draw_path(&Path::rounded(*area, *radius)),
            Graphic::Path(path) => self.draw_path(path),
            Graphic::Image(area, image) => {
                let read = if image.is_jpeg { Image::from_jpeg } else { Image::from_png };
                let size = Size::from_wh(area.width() as f32, area.height() as f32);
                let (Ok(image), Some(size)) = (read(image.file.clone().into(), true), size) else {
                    return;
                };
                self.surface.push_transform(&Transform::from_translate(
                    area.low.x as f32,
                    area.low.y as f32,
                ));
                self.surface.draw_image(image, size);
                self.surface.pop();
            }
            Graphic::Text(text) => {
                if item.stroke.is_some() {
                    self.write(text, None, item.stroke);
                }
                self.write(text, item.fill, None);
                for (area, color) in text.rules() {
                    self.set_paint(color.or(item.fill), None);
                    self.draw_path(&Path::rounded(area, 0.0));
                }
            }
        }
    }

    fn set_paint(&mut self, fill: Option<Color>, stroke: Option<Stroke>) {
        let paint = |Color { rgb: [r, g, b], .. }| Paint::from(rgb::Color::new(r, g, b));
        let opacity = |color: Color| {
            NormalizedF32::new(f32::from(color.alpha) / 255.0).unwrap_or(NormalizedF32::ONE)
        };
        let fill = fill.map(|c| Fill { paint: paint(c), opacity: opacity(c), ..Fill::default() });
        self.surface.set_fill(fill);
        let dash = |lengths: [f64; 2]| StrokeDash {
            array: lengths.map(|it| it as f32).into(),
            offset: 0.0,
        };
        self.surface.set_stroke(stroke.map(|line| krilla::paint::Stroke {
            paint: paint(line.color),
            opacity: opacity(line.color),
            width: line.width as f32,
            dash: line.dashes.map(dash),
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Default::default()
        }));
    }

    fn draw_path(&mut self, path: &Path) {
        let mut builder = PathBuilder::new();
        for segment in &path.0 {
            match *segment {
                PathStep::Move(to) => builder.move_to(to.x as f32, to.y as f32),
                PathStep::Line(to) => builder.line_to(to.x as f32, to.y as f32),
                PathStep::Quad(a, to) => {
                    builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32);
                }
                PathStep::Cubic(a, b, to) => {
                    let [ax, ay, bx, by, x, y] = [a.x, a.y, b.x, b.y, to.x, to.y].map(|v| v as f32);
                    builder.cubic_to(ax, ay, bx, by, x, y);
                }
                PathStep::Close => builder.close(),
            }
        }
        if let Some(path) = builder.finish() {
            self.surface.draw_path(&path);
        }
    }

    fn write(&mut self, text: &Text, ink: Option<Color>, halo: Option<Stroke>) {
        // A halo is drawn as outlines, so that a search finds the name only once.
        let outlined = self.outline_text || halo.is_some();
        for (line, at) in text.placed_lines() {
            for glyphs in
                line.glyphs.chunk_by(|one, next| (one.face, one.run) == (next.face, next.run))
            {
                let (run, (face, has_color)) =
                    (line.style_of(&glyphs[0]), self.faces[&glyphs[0].face].clone());
                if has_color && halo.is_some() {
                    continue;
                }
                self.set_paint(ink.map(|ink| run.color.unwrap_or(ink)), halo);
                let start =
                    Point::from_xy(at.x as f32 + glyphs[0].x * text.size as f32, at.y as f32);
                let (glyphs, size) =
                    (advancing(glyphs, run.size as f32), (text.size * run.size) as f32);
                self.surface.draw_glyphs(start, &glyphs, face, &line.text, size, outlined);
            }
        }
    }
}

/// Glyphs as krilla takes them: each relative to where the ones before it leave the pen.
fn advancing(run: &[Glyph], size: f32) -> Vec<KrillaGlyph> {
    let mut pen = run[0].x;
    let convert = |glyph: &Glyph| {
        let x_offset = (glyph.x - pen) / size;
        pen += glyph.advance;
        KrillaGlyph {
            glyph_id: GlyphId::new(glyph.id),
            text_range: glyph.source.clone(),
            x_advance: glyph.advance / size,
            x_offset,
            y_offset: -glyph.y / size,
            y_advance: 0.0,
            location: None,
        }
    };
    run.iter().map(convert).collect()
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write the PDF: {cause}"))
}
