//! Text in SVG: real text with its fonts embedded, or outlines.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use svg::Node;
use svg::node::element::Element;
use tiny_skia::PathSegment;

use super::numbers::{number, path_data};
use super::svg_element::{SvgAttributes, element, paint, with_text};
use crate::scene::{Path, PathStep, Scene, Stroke, Text};
use crate::text::{Face, FontStyle, Fonts, Glyph, Line};
use uncross_base::geometry::xy;

/// For programs that ignore embedded fonts. Arial is about as wide as the built-in font.
const FALLBACK_FAMILIES: &str = "Arial, sans-serif";
/// Outlines are defined at this font size, where hundredths of a unit are fine enough.
const OUTLINE_SIZE: f64 = 100.0;

/// Decides between real text and outlines.
pub(super) struct Lettering<'a> {
    fonts: &'a Fonts,
    /// The CSS that embeds each face. Text that needs a face without it is drawn as outlines.
    font_faces: Vec<Option<String>>,
}

impl<'a> Lettering<'a> {
    pub fn new(scene: &Scene, fonts: &'a Fonts, outline_text: bool) -> Self {
        let mut used = vec![BTreeSet::new(); fonts.faces().len()];
        for line in scene.lines().filter(|_| !outline_text) {
            for glyph in &line.glyphs {
                used[glyph.face].extend(line.text[glyph.source.clone()].chars());
            }
        }
        let embed = |(face, characters): (_, BTreeSet<char>)| {
            if characters.is_empty() { None } else { font_face(face, &characters) }
        };
        Self { fonts, font_faces: fonts.faces().iter().zip(used).map(embed).collect() }
    }

    fn is_outlined(&self, text: &Text) -> bool {
        let is_embedded = |glyph: &Glyph| self.font_faces[glyph.face].is_some();
        text.lines.iter().any(|line| !line.glyphs.iter().all(is_embedded))
    }

    /// Gives the document the fonts and the outlines that its text refers to.
    pub fn define(&self, root: &mut Element, scene: &Scene) {
        let mut definitions = Element::new("defs");
        let outlined = scene.texts().filter(|(_, text)| self.is_outlined(text));
        let glyphs = outlined.flat_map(|(_, text)| &text.lines).flat_map(|line| &line.glyphs);
        let distinct: BTreeMap<_, _> =
            glyphs.map(|glyph| ((glyph.face, glyph.id), glyph)).collect();
        for outline in distinct.values().filter_map(|glyph| outline(glyph, self.fonts)) {
            root.assign("xmlns:xlink", "http://www.w3.org/1999/xlink");
            definitions.append(outline);
        }
        let css: String = self.font_faces.iter().flatten().map(String::as_str).collect();
        if !css.is_empty() {
            root.assign("font-family", families(self.fonts));
            root.assign("font-stretch", "semi-condensed");
            // Keeps browsers from rounding each letter's width to whole pixels.
            root.assign("text-rendering", "geometricPrecision");
            let mut style = with_text("style", &css);
            style.assign("type", "text/css");
            definitions.append(style);
        }
        root.append(definitions);
    }
}

fn families(fonts: &Fonts) -> String {
    let (built_in, given): (Vec<_>, Vec<_>) =
        fonts.faces().iter().partition(|face| face.font_style.is_some());
    let given: String = given.iter().map(|face| format!("'{}', ", face.family)).collect();
    // Some programs know the condensed font only as a stretch of its wider relative.
    format!("'{}', 'DejaVu Sans', {given}{FALLBACK_FAMILIES}", built_in[0].family)
}

fn font_face(face: &Face, characters: &BTreeSet<char>) -> Option<String> {
    let data = base64::engine::general_purpose::STANDARD.encode(face.subset(characters)?);
    // A range of weights stops browsers from thickening a font that has no bold.
    let weight = face.font_style.map_or("100 900", weight_name);
    let slant =
        if face.font_style.is_some_and(FontStyle::is_italic) { "font-style:italic;" } else { "" };
    Some(format!(
        "@font-face{{font-family:'{}';font-weight:{weight};{slant}src:url(data:font/ttf;base64,{data})}}",
        face.family
    ))
}

fn weight_name(font_style: FontStyle) -> &'static str {
    if font_style.is_bold() { "bold" } else { "normal" }
}

fn first_style(text: &Text) -> FontStyle {
    text.lines.first().map_or(FontStyle::Regular, |line| line.font_style)
}

pub(super) fn looks(text: &Text) -> SvgAttributes {
    let anchor = ["start", "middle", "end"][text.anchor as usize];
    vec![
        ("font-size", number(text.size)),
        ("font-weight", weight_name(first_style(text)).into()),
        ("text-anchor", anchor.into()),
    ]
}

/// One element for the whole text. SVG 1.1 strokes over the fill, so a halo is a copy beneath.
pub(super) fn text(text: &Text, halo: Option<Stroke>, lettering: &Lettering) -> Element {
    let (lines, scale): (Vec<_>, _) = if lettering.is_outlined(text) {
        (outlined_lines(text, lettering.fonts).collect(), OUTLINE_SIZE / text.size)
    } else {
        (real_lines(text).collect(), 1.0)
    };
    let mut group = Element::new("g");
    if let Some(halo) = halo {
        let halo = Stroke { width: halo.width * scale, ..halo };
        let mut beneath = element("g", paint(None, Some(halo)));
        beneath.assign("class", "halo");
        lines.iter().for_each(|line| beneath.append(line.clone()));
        group.append(beneath);
    } else if let [only] = &lines[..] {
        return only.clone();
    }
    lines.into_iter().for_each(|line| group.append(line));
    group
}

fn real_lines(text: &Text) -> impl Iterator<Item = Element> {
    text.anchored_lines().map(|(line, at)| {
        let mut element = with_text("text", &line.with_direction());
        element.assign("x", number(at.x));
        element.assign("y", number(at.y));
        if line.font_style != first_style(text) {
            element.assign("font-weight", weight_name(line.font_style));
        }
        if line.font_style.is_italic() {
            element.assign("font-style", "italic");
        }
        element
    })
}

fn outlined_lines(text: &Text, fonts: &Fonts) -> impl Iterator<Item = Element> {
    text.placed_lines().map(|(Line { glyphs, .. }, at)| {
        let scale = text.size / OUTLINE_SIZE;
        let transform = format!("translate({} {})scale({scale:.5})", number(at.x), number(at.y));
        let mut group = element("g", [("transform", transform)]);
        for glyph in glyphs.iter().filter(|glyph| fonts.outline(glyph).is_some()) {
            let [x, y] = [glyph.x, glyph.y].map(|value| number(f64::from(value) * OUTLINE_SIZE));
            let target = format!("#{}", glyph_id(glyph));
            group.append(element("use", [("xlink:href", target), ("x", x), ("y", y)]));
        }
        group
    })
}

fn glyph_id(glyph: &Glyph) -> String {
    format!("g{}-{}", glyph.face, glyph.id)
}

fn outline(glyph: &Glyph, fonts: &Fonts) -> Option<Element> {
    let at = |point: tiny_skia::Point| xy(point.x.into(), point.y.into()) * OUTLINE_SIZE;
    let outline = fonts.outline(glyph)?;
    let segments = outline.segments().map(|segment| match segment {
        PathSegment::MoveTo(to) => PathStep::Move(at(to)),
        PathSegment::LineTo(to) => PathStep::Line(at(to)),
        PathSegment::QuadTo(pull, to) => PathStep::Quad(at(pull), at(to)),
        PathSegment::CubicTo(first, second, to) => PathStep::Cubic(at(first), at(second), at(to)),
        PathSegment::Close => PathStep::Close,
    });
    Some(element("path", [("id", glyph_id(glyph)), ("d", path_data(&Path(segments.collect())))]))
}
