//! Images in SVG. Each is embedded once, however often it is drawn.

use std::collections::HashMap;
use std::sync::Arc;

use svg::node::element::Element;

use super::numbers::number;
use super::svg_element::element;
use crate::image::Image;
use crate::scene::{Graphic, Scene};
use crate::text::Fonts;
use uncross_base::geometry::Bounds;

#[derive(Default)]
pub(super) struct ImageTable {
    numbers: HashMap<*const Image, usize>,
    pub definitions: Vec<Element>,
}

impl ImageTable {
    /// `href` is the name of the attribute that has an image's data.
    pub fn new(scene: &Scene, fonts: Option<&Fonts>, href: &'static str) -> Self {
        let images = scene.items().flat_map(|item| match (&item.graphic, fonts) {
            (Graphic::Image(_, image), _) => vec![image.clone()],
            (Graphic::Text(text), Some(fonts)) => text.emoji(fonts).map(|it| it.1).collect(),
            _ => Vec::new(),
        });
        let mut table = Self::default();
        for image in images {
            table.numbers.entry(Arc::as_ptr(&image)).or_insert_with(|| {
                let (id, [width, height]) =
                    (table.definitions.len(), image.pixels.map(|it| it.to_string()));
                let attributes = [
                    ("id", format!("i{id}")),
                    ("width", width),
                    ("height", height),
                    (href, image.data_url()),
                ];
                table.definitions.push(element("image", attributes));
                id
            });
        }
        table
    }

    pub fn draw(&self, area: Bounds, image: &Arc<Image>) -> Element {
        let scale = area.width() / image.pixels[0] as f64;
        let transform =
            format!("translate({} {})scale({scale:.6})", number(area.low.x), number(area.low.y));
        element(
            "use",
            [
                ("xlink:href", format!("#i{}", self.numbers[&Arc::as_ptr(image)])),
                ("transform", transform),
            ],
        )
    }
}
