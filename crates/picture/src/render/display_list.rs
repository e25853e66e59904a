//! A scene as plain paths and images, for a program that paints them itself.

use serde::Serialize;

use crate::image::Image;
use crate::scene::{Color, Graphic, Item, Path, PathStep, Scene, Stroke, Text};
use crate::text::Fonts;
use uncross_base::geometry::{Bounds, Vector, xy};

#[derive(Serialize)]
struct DisplayList {
    size: [f64; 2],
    background: Option<Color>,
    /// The middle of each node.
    centres: Vec<[f64; 2]>,
    layers: Vec<Layer>,
}

#[derive(Default, Serialize)]
struct Layer {
    name: &'static str,
    /// From the bottom up. Letters are among them.
    shapes: Vec<Shape>,
    /// Each as a data URL, with its two corners.
    images: Vec<(String, [[f64; 2]; 2])>,
    /// Each line of text, with the left end of its baseline and its size.
    texts: Vec<(String, [f64; 2], f64)>,
}

#[derive(Serialize)]
struct Shape {
    /// For each point, the letter of its step as in SVG.
    steps: String,
    points: Vec<[f64; 2]>,
    fill: Option<Color>,
    /// Its colour, its width, and the lengths of a dash and of a gap. Caps and joins are round.
    stroke: Option<(Color, f64, Option<[f64; 2]>)>,
}

pub fn display_list(scene: &Scene, fonts: &Fonts) -> impl Serialize + use<> {
    let layers = scene.layers.iter().map(|given| {
        let mut layer = Layer { name: given.name, ..Layer::default() };
        given.items.iter().for_each(|item| layer.add(item, fonts));
        layer
    });
    DisplayList {
        size: pair(scene.size),
        background: scene.background,
        centres: scene.guide.centres.iter().map(|at| [at.x, at.y]).collect(),
        layers: layers.collect(),
    }
}

impl Layer {
    fn add(&mut self, item: &Item, fonts: &Fonts) {
        match &item.graphic {
            Graphic::Box(area, radius) => {
                let radius = radius.min(area.width().min(area.height()) / 2.0);
                self.add_path(&Path::rounded(*area, radius), item.fill, item.stroke);
            }
            Graphic::Path(path) => self.add_path(path, item.fill, item.stroke),
            Graphic::Image(area, image) => self.add_image(*area, image),
            Graphic::Text(text) => self.add_text(item, text, fonts),
        }
    }

    fn add_path(&mut self, path: &Path, fill: Option<Color>, stroke: Option<Stroke>) {
        let (mut steps, mut points) = (String::new(), Vec::new());
        for &step in &path.0 {
            let (letters, own) = match step {
                PathStep::Move(to) => ("M", vec![to]),
                PathStep::Line(to) => ("L", vec![to]),
                PathStep::Quad(pull, to) => ("QQ", vec![pull, to]),
                PathStep::Cubic(a, b, to) => ("CCC", vec![a, b, to]),
                PathStep::Close => ("Z", vec![Vector::ZERO]),
            };
            steps += letters;
            points.extend(own.into_iter().map(pair));
        }
        let stroke = stroke.map(|Stroke { color, width, dashes }| (color, width, dashes));
        self.shapes.extend((!points.is_empty()).then_some(Shape { steps, points, fill, stroke }));
    }

    fn add_image(&mut self, area: Bounds, image: &Image) {
        self.images.push((image.data_url(), area.corners().map(pair)));
    }

    fn add_text(&mut self, item: &Item, text: &Text, fonts: &Fonts) {
        // Neighbours of one colour share a path.
        let mut runs = Vec::<(Option<Color>, Path)>::new();
        for (line, at) in text.placed_lines() {
            self.texts.push((line.text.clone(), pair(at), text.size));
            for glyph in line.glyphs.iter().filter(|glyph| !fonts.face(glyph.face).has_color) {
                let (Some(outline), run) = (fonts.outline(glyph), line.style_of(glyph)) else {
                    continue;
                };
                let origin = at + xy(glyph.x.into(), glyph.y.into()) * text.size;
                let steps = Path::of_glyph(&outline, origin, text.size * run.size).0;
                match runs.last_mut() {
                    Some((color, path)) if *color == run.color => path.0.extend(steps),
                    _ => runs.push((run.color, Path(steps))),
                }
            }
        }
        if item.stroke.is_some() {
            for (_, path) in &runs {
                self.add_path(path, None, item.stroke);
            }
        }
        runs.extend(text.rules().map(|(area, color)| (color, Path::rounded(area, 0.0))));
        runs.iter().for_each(|(color, path)| self.add_path(path, color.or(item.fill), None));
        text.emoji(fonts).for_each(|(area, image)| self.add_image(area, &image));
    }
}

fn pair(point: Vector) -> [f64; 2] {
    [point.x, point.y].map(|length| (length * 1e3).round() / 1e3)
}
