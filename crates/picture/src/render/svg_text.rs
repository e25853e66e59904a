//! Text in SVG: real text with its fonts embedded, or outlines.

use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use svg::Node;
use svg::node::element::Element;

use super::numbers::{number, path_data};
use super::svg_element::{SvgAttributes, element, paint, rectangle, with_text};
use super::svg_images::ImageTable;
use crate::scene::{Color, Path, Scene, Stroke, Text};
use crate::text::{FIRST_MONOSPACE, Face, FontStyle, Fonts, Glyph, Line, Run, RunStyle};
use uncross_base::geometry::Vector;

/// For programs that ignore embedded fonts. Arial is about as wide as the built-in font.
const FALLBACK_FAMILIES: &str = "Arial, sans-serif";
/// Outlines are defined at this font size, where hundredths of a unit are fine enough.
const OUTLINE_SIZE: f64 = 100.0;

/// Decides between real text and outlines.
pub(super) struct Lettering<'a> {
    pub fonts: &'a Fonts,
    /// The CSS that embeds each face. Text that needs a face without it is drawn as outlines.
    font_faces: BTreeMap<usize, String>,
    outline_text: bool,
}

impl<'a> Lettering<'a> {
    pub fn new(scene: &Scene, fonts: &'a Fonts, outline_text: bool) -> Self {
        let mut used = BTreeMap::<usize, BTreeSet<char>>::new();
        if !outline_text {
            for line in scene.lines() {
                for glyph in &line.glyphs {
                    used.entry(glyph.face)
                        .or_default()
                        .extend(line.text[glyph.source.clone()].chars());
                }
            }
        }
        let embed = |(face, characters)| Some((face, font_face(fonts.face(face), &characters)?));
        Self { fonts, font_faces: used.into_iter().filter_map(embed).collect(), outline_text }
    }

    fn is_outlined(&self, line: &Line) -> bool {
        // A browser would not keep the columns with a further font.
        let is_embedded = |glyph: &Glyph| {
            self.font_faces.contains_key(&glyph.face)
                && (Fonts::is_built_in(glyph.face) || !line.style_of(glyph).monospace)
        };
        !line.glyphs.iter().all(is_embedded)
    }

    /// Gives the document the fonts and the outlines that its text refers to.
    pub fn define(&self, root: &mut Element, definitions: &mut Element, scene: &Scene) {
        let glyphs = scene
            .lines()
            .filter(|line| self.is_outlined(line))
            .flat_map(|line| self.outlines(line));
        let distinct: BTreeMap<_, _> =
            glyphs.map(|glyph| ((glyph.face, glyph.id), glyph)).collect();
        distinct
            .values()
            .filter_map(|glyph| outline(glyph, self.fonts))
            .for_each(|it| definitions.append(it));
        if !self.font_faces.is_empty() {
            root.assign("font-family", self.families());
            root.assign("font-stretch", "semi-condensed");
            // Keeps browsers from rounding each letter's width to whole pixels.
            root.assign("text-rendering", "geometricPrecision");
            let mut style = with_text(
                "style",
                &String::from_iter(self.font_faces.values().map(String::as_str)),
            );
            style.assign("type", "text/css");
            definitions.append(style);
        }
    }

    fn families(&self) -> String {
        let further = self.font_faces.keys().filter(|&&face| !Fonts::is_built_in(face));
        let further: String =
            further.map(|&face| format!("'{}', ", self.fonts.face(face).family)).collect();
        // Some programs know the condensed font only as a stretch of its wider relative.
        format!("'{}', 'DejaVu Sans', {further}{FALLBACK_FAMILIES}", self.fonts.face(0).family)
    }

    /// One element for the whole text. SVG 1.1 strokes over the fill, so a halo is a copy beneath.
    pub fn text(&self, text: &Text, halo: Option<Stroke>, images: &ImageTable) -> Element {
        let (mut parts, mut unseen) = (Vec::new(), Vec::new());
        let mut beneath = element("g", paint(None, halo));
        for ((line, anchor), (_, start)) in text.anchored_lines().zip(text.placed_lines()) {
            let mut copy;
            if self.is_outlined(line) {
                copy = self.outlined_line(line, start, text.size);
                parts.push(copy.clone());
                if let Some(halo) = halo {
                    copy.assign("stroke-width", number(halo.width * OUTLINE_SIZE / text.size));
                }
                // The words can still be found, selected and read aloud.
                unseen.extend((!self.outline_text).then(|| self.real_line(text, line, anchor)));
            } else {
                copy = self.real_line(text, line, anchor);
                parts.push(copy.clone());
            }
            beneath.append(copy);
        }
        if halo.is_some() {
            beneath.assign("class", "halo");
            parts.insert(0, beneath);
        }
        parts.extend(text.rules().map(|(area, color)| colored(rectangle(area), color)));
        parts.extend(text.emoji(self.fonts).map(|(area, image)| images.draw(area, &image)));
        for mut line in unseen {
            line.assign("opacity", "0");
            parts.push(line);
        }
        if parts.len() == 1 {
            return parts.remove(0);
        }
        let mut group = Element::new("g");
        parts.into_iter().for_each(|part| group.append(part));
        group
    }

    fn real_line(&self, text: &Text, line: &Line, at: Vector) -> Element {
        let mut whole = element("text", [("x", number(at.x)), ("y", number(at.y))]);
        let (marks, mut rise) = (line.needs_direction().then_some(["\u{202b}", "\u{202c}"]), 0.0);
        if let Some([opening, _]) = marks {
            whole.append(svg::node::Text::new(opening));
        }
        let is_plain = matches!(
            &line.runs[..],
            [Run { style: RunStyle { color: None, href: None, size: 1.0, .. }, .. }]
        );
        for run in &line.runs {
            let RunStyle { font_style, monospace, size, color, href, .. } = &run.style;
            let mut looks = SvgAttributes::new();
            let weight = weight_name(*font_style);
            looks.extend(
                (weight != weight_name(first_style(text))).then(|| ("font-weight", weight.into())),
            );
            looks.extend(font_style.is_italic().then(|| ("font-style", "italic".into())));
            looks.extend(monospace.then(|| {
                let [mono, sans] = [FIRST_MONOSPACE, 0].map(|face| &self.fonts.face(face).family);
                ("font-family", format!("'{mono}', monospace, '{sans}'"))
            }));
            looks.extend((*size != 1.0).then(|| ("font-size", number(size * text.size))));
            let drop = std::mem::replace(&mut rise, run.style.rise) - run.style.rise;
            looks.extend((drop != 0.0).then(|| ("dy", number(drop * text.size))));
            let words = svg::node::Text::new(&line.text[run.bytes.clone()]);
            if is_plain {
                looks.into_iter().for_each(|(name, value)| whole.assign(name, value));
                whole.append(words);
                continue;
            }
            let mut span = colored(element("tspan", looks), *color);
            span.append(words);
            match href {
                Some(href) => {
                    let mut anchor = element("a", [("xlink:href", href.as_str().to_owned())]);
                    anchor.append(span);
                    whole.append(anchor);
                }
                None => whole.append(span),
            }
        }
        if let Some([_, closing]) = marks {
            whole.append(svg::node::Text::new(closing));
        }
        if is_plain {
            return whole;
        }
        // Each element is written on a line of its own, which would put spaces between the runs.
        let mut group = Element::new("g");
        group.append(svg::node::Blob::new(whole.to_string().replace('\n', "")));
        group
    }

    fn outlines<'l>(&self, line: &'l Line) -> impl Iterator<Item = &'l Glyph> {
        line.glyphs.iter().filter(|glyph| {
            !self.fonts.face(glyph.face).has_color && self.fonts.outline(glyph).is_some()
        })
    }

    fn outlined_line(&self, line: &Line, at: Vector, size: f64) -> Element {
        let scale = size / OUTLINE_SIZE;
        let transform = format!("translate({} {})scale({scale:.5})", number(at.x), number(at.y));
        let mut group = element("g", [("transform", transform)]);
        for glyph in self.outlines(line) {
            let run = line.style_of(glyph);
            let [x, y] =
                [glyph.x, glyph.y].map(|value| number(f64::from(value) * OUTLINE_SIZE / run.size));
            let mut attributes =
                vec![("xlink:href", format!("#{}", glyph_id(glyph))), ("x", x), ("y", y)];
            attributes.extend(
                (run.size != 1.0).then(|| ("transform", format!("scale({:.4})", run.size))),
            );
            group.append(colored(element("use", attributes), run.color));
        }
        group
    }
}

fn colored(mut element: Element, color: Option<Color>) -> Element {
    let fill = color.into_iter().flat_map(|color| paint(Some(color), None));
    fill.filter(|(name, _)| *name != "stroke")
        .for_each(|(name, value)| element.assign(name, value));
    element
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
    text.lines.first().map_or(FontStyle::Regular, Line::font_style)
}

pub(super) fn looks(text: &Text) -> SvgAttributes {
    let anchor = ["start", "middle", "end"][text.anchor as usize];
    vec![
        ("font-size", number(text.size)),
        ("font-weight", weight_name(first_style(text)).into()),
        ("text-anchor", anchor.into()),
    ]
}

fn glyph_id(glyph: &Glyph) -> String {
    format!("g{}-{}", glyph.face, glyph.id)
}

fn outline(glyph: &Glyph, fonts: &Fonts) -> Option<Element> {
    let path = Path::of_glyph(&*fonts.outline(glyph)?, Vector::ZERO, OUTLINE_SIZE);
    Some(element("path", [("id", glyph_id(glyph)), ("d", path_data(&path))]))
}
