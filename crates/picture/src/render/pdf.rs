//! A one-page PDF with vector shapes and searchable text.

use krilla::geom::{PathBuilder, Point, Transform};
use krilla::metadata::Metadata;
use krilla::num::NormalizedF32;
use krilla::page::PageSettings;
use krilla::paint::{Fill, LineCap, LineJoin, Paint, StrokeDash};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};
use krilla::{Document, color::rgb};

use crate::scene::{
    Color, Geometry, Item, POINTS_PER_INCH, Path, PathStep, Scene, Stroke, Style, Text,
};
use crate::text::{Fonts, Glyph};
use uncross_base::error::{Error, Result};
use uncross_base::geometry::{Bounds, Vector};

/// Acrobat refuses a page of more than 200 inches.
const LONGEST_PAGE: f64 = 200.0 * POINTS_PER_INCH;

pub fn pdf(scene: &Scene, fonts: &Fonts, options: &Style) -> Result<Vec<u8>> {
    let size = scene.size;
    let scale =
        (options.inches(scene) * POINTS_PER_INCH / size.x).min(LONGEST_PAGE / size.x.max(size.y));
    let settings = PageSettings::from_wh((size.x * scale) as f32, (size.y * scale) as f32);
    let faces = fonts.faces().iter().map(|face| {
        Font::new(face.bytes.clone().into(), 0)
            .ok_or_else(|| failed(format!("the font {} cannot be embedded", face.family)))
    });
    let faces = faces.collect::<Result<_>>()?;

    let mut document = Document::new();
    let about = Metadata::new().title(scene.title.clone()).description(scene.alt.clone());
    document.set_metadata(about.creator("uncross".into()));
    let mut page = document.start_page_with(settings.ok_or_else(|| failed("the page is empty"))?);
    PdfPage { surface: page.surface(), faces, outline_text: options.outline_text }
        .fill(scene, scale as f32);
    page.finish();
    document.finish().map_err(failed)
}

struct PdfPage<'a> {
    surface: Surface<'a>,
    faces: Vec<Font>,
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
        match &item.geometry {
            Geometry::Box(area, radius) => self.draw_path(&Path::rounded(*area, *radius)),
            Geometry::Path(path) => self.draw_path(path),
            Geometry::Text(text) => {
                if item.stroke.is_some() {
                    // As outlines, so that a search finds the name only once.
                    self.set_paint(None, item.stroke);
                    self.write(text, true);
                    self.set_paint(item.fill, None);
                }
                self.write(text, self.outline_text);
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

    fn write(&mut self, text: &Text, outlined: bool) {
        let size = text.size as f32;
        for (line, at) in text.placed_lines() {
            for run in line.glyphs.chunk_by(|one, next| one.face == next.face) {
                let start = Point::from_xy(at.x as f32 + run[0].x * size, at.y as f32);
                let face = self.faces[run[0].face].clone();
                self.surface.draw_glyphs(start, &advancing(run), face, &line.text, size, outlined);
            }
        }
    }
}

/// Glyphs as krilla takes them: each relative to where the ones before it leave the pen.
fn advancing(run: &[Glyph]) -> Vec<KrillaGlyph> {
    let mut pen = run[0].x;
    let convert = |glyph: &Glyph| {
        let x_offset = glyph.x - pen;
        pen += glyph.advance;
        KrillaGlyph {
            glyph_id: GlyphId::new(glyph.id),
            text_range: glyph.source.clone(),
            x_advance: glyph.advance,
            x_offset,
            y_offset: -glyph.y,
            y_advance: 0.0,
            location: None,
        }
    };
    run.iter().map(convert).collect()
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write the PDF: {cause}"))
}
