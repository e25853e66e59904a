//! Plain SVG 1.1, with all paint in presentation attributes.

use svg::Node;
use svg::node::element::Element;

use super::numbers::{number, path_data};
use super::svg_element::{SvgAttributes, element, paint, rectangle, with_text};
use super::svg_hypertext::{Ids, anchor};
use super::svg_images::ImageTable;
use super::svg_text::{self, Lettering};
use crate::scene::{Cue, Graphic, Item, Layer, Scene, Style, UNITS_PER_INCH};
use crate::text::{Fonts, printable};
use uncross_base::error::Result;

pub fn svg(scene: &Scene, fonts: &Fonts, style: &Style) -> Result<String> {
    let lettering = Lettering::new(scene, fonts, style.outline_text);
    let mut writer = SvgWriter::new(scene, Some(&lettering));
    let mut root = root(scene, style.width.map_or(style.inches(scene) * UNITS_PER_INCH, f64::from));
    if let Some(inches) = scene.inches {
        let height = inches * scene.size.y / scene.size.x;
        for (side, length) in [("width", inches), ("height", height)] {
            root.assign(side, format!("{}in", (length * 1e4).round() / 1e4));
        }
    }
    // A screen reader would not reach the links in an image.
    let has_links =
        scene.items().any(|item| item.hypertext.as_ref().is_some_and(|it| it.href.is_some()));
    root.assign("role", if has_links { "graphics-document" } else { "img" });
    if let Some(hypertext) = &scene.hypertext {
        writer.ids.identify(&mut root, hypertext);
    }
    root.append(with_text("title", &scene.title));
    root.append(with_text("desc", &scene.alt));
    let mut definitions = writer.definitions();
    lettering.define(&mut root, &mut definitions, scene);
    root.append(definitions);
    if let Some(paper) = scene.background {
        let size = [("width", number(scene.size.x)), ("height", number(scene.size.y))];
        let mut background = element("g", [("class", "background".into())]);
        background.append(element("rect", size.into_iter().chain(paint(Some(paper), None))));
        root.append(scene.hypertext.iter().fold(background, |background, hypertext| {
            let mut anchor = anchor(hypertext);
            anchor.append(background);
            anchor
        }));
    }
    for layer in &scene.layers {
        root.append(writer.group(layer));
    }
    Ok(format!("{root}\n"))
}

/// The scene without its background and its text.
pub(super) fn shapes_only(scene: &Scene) -> String {
    let mut root = root(scene, scene.size.x);
    let mut writer = SvgWriter::new(scene, None);
    root.append(writer.definitions());
    for layer in &scene.layers {
        root.append(writer.group(layer));
    }
    root.to_string()
}

fn root(scene: &Scene, width: f64) -> Element {
    let size = scene.size;
    let attributes = [
        ("xmlns", "http://www.w3.org/2000/svg".into()),
        ("xmlns:xlink", "http://www.w3.org/1999/xlink".into()),
        ("version", "1.1".into()),
        ("viewBox", format!("0 0 {} {}", number(size.x), number(size.y))),
        ("width", number(width)),
        ("height", number(width * size.y / size.x)),
        ("stroke-linecap", "round".into()),
        ("stroke-linejoin", "round".into()),
    ];
    element("svg", attributes)
}

struct SvgWriter<'a> {
    /// `None` where only the shapes are wanted.
    lettering: Option<&'a Lettering<'a>>,
    images: ImageTable,
    ids: Ids,
}

impl<'a> SvgWriter<'a> {
    fn new(scene: &Scene, lettering: Option<&'a Lettering<'a>>) -> Self {
        let images = ImageTable::new(scene, lettering.map(|it| it.fonts), "xlink:href");
        Self { lettering, images, ids: Ids::new(scene) }
    }

    fn definitions(&mut self) -> Element {
        let mut definitions = Element::new("defs");
        self.images.definitions.drain(..).for_each(|image| definitions.append(image));
        definitions
    }

    /// A layer. The looks of its first item go on the group, and the others say only how they
    /// differ.
    fn group(&mut self, layer: &Layer) -> Element {
        let shared = layer.items.first().map(looks).unwrap_or_default();
        let mut group = element("g", shared.iter().filter(|look| !is_initial(look)).cloned());
        group.assign("class", layer.name);
        for items in layer.items.chunk_by(|one, next| {
            one.group == next.group && (one.group.is_some() || one.id == next.id)
        }) {
            if let Some(id) = items[0].group {
                let mut thing = Element::new("g");
                self.ids.assign(&mut thing, id);
                self.append(&mut thing, items, &shared);
                group.append(thing);
            } else {
                self.append(&mut group, items, &shared);
            }
        }
        group
    }

    fn append(&mut self, parent: &mut Element, items: &[Item], shared: &SvgAttributes) {
        for items in items.chunk_by(|one, next| one.hypertext == next.hypertext) {
            let hypertext = items[0].hypertext.as_ref().filter(|_| self.lettering.is_some());
            let mut anchor = hypertext.map(|hypertext| {
                let mut anchor = anchor(hypertext);
                self.ids.identify(&mut anchor, hypertext);
                anchor
            });
            for child in items.iter().filter_map(|item| self.item(item, shared)) {
                anchor.as_mut().unwrap_or(parent).append(child);
            }
            if let Some(anchor) = anchor {
                parent.append(anchor);
            }
        }
    }

    fn item(&self, item: &Item, shared: &SvgAttributes) -> Option<Element> {
        let mut child = self.graphic(item)?;
        for look in looks(item) {
            let inherited = shared.iter().find(|(name, _)| *name == look.0);
            if inherited.map_or(!is_initial(&look), |inherited| *inherited != look) {
                child.assign(look.0, look.1);
            }
        }
        if let Some(id) = item.id {
            self.ids.assign(&mut child, id);
        }
        let has_own_tooltip = item.hypertext.as_ref().is_some_and(|it| it.tooltip.is_some());
        if let Some(tooltip) =
            item.tooltip.as_ref().filter(|_| self.lettering.is_some() && !has_own_tooltip)
        {
            child.append(with_text("title", &printable(tooltip)));
        }
        Some(item.cue.into_iter().fold(child, cued))
    }

    fn graphic(&self, item: &Item) -> Option<Element> {
        Some(match &item.graphic {
            Graphic::Box(area, radius) => {
                let mut rectangle = rectangle(*area);
                rectangle.assign("rx", number(*radius));
                rectangle
            }
            Graphic::Path(path) if path.0.is_empty() => return None,
            Graphic::Path(path) => element("path", [("d", path_data(path))]),
            Graphic::Image(area, image) => self.images.draw(*area, image),
            Graphic::Text(text) => self.lettering?.text(text, item.stroke, &self.images),
        })
    }
}

pub(super) fn looks(item: &Item) -> SvgAttributes {
    match &item.graphic {
        Graphic::Text(text) => [paint(item.fill, None), svg_text::looks(text)].concat(),
        _ => paint(item.fill, item.stroke),
    }
}

/// Whether SVG assumes this value anyway.
pub(super) fn is_initial((name, value): &(&'static str, String)) -> bool {
    matches!(
        (*name, value.as_str()),
        ("stroke" | "stroke-dasharray", "none")
            | ("fill-opacity" | "stroke-opacity", "1")
            | ("text-anchor", "start")
            | ("font-weight", "normal")
    )
}

/// Animates by SMIL, which needs no script, and which browsers also play inside an `<img>`.
/// A program that plays nothing draws the element as the still picture has it.
fn cued(child: Element, Cue { start, end, period, shows }: Cue) -> Element {
    let (outside, within) = if shows { ("hidden", "visible") } else { ("visible", "hidden") };
    let share = |time: u32| f64::from(time) / f64::from(period);
    let mut group = element("g", shows.then(|| ("visibility", outside.into())));
    let animation = [
        ("attributeName", "visibility".into()),
        ("values", format!("{outside};{within};{outside}")),
        ("keyTimes", format!("0;{:.4};{:.4}", share(start), share(end))),
        ("calcMode", "discrete".into()),
        ("dur", format!("{}s", number(f64::from(period) / 100.0))),
        ("repeatCount", "indefinite".into()),
    ];
    group.append(element("animate", animation));
    group.append(child);
    group
}
