//! Plain SVG 1.1, with all paint in presentation attributes.

use svg::Node;
use svg::node::element::Element;

use super::numbers::{number, path_data};
use super::svg_element::{SvgAttributes, element, paint, with_text};
use super::svg_text::{self, Lettering};
use crate::scene::Style;
use crate::scene::{Geometry, Item, Layer, Scene, UNITS_PER_INCH};
use crate::text::Fonts;
use uncross_base::error::Result;

pub fn svg(scene: &Scene, fonts: &Fonts, options: &Style) -> Result<String> {
    let lettering = Lettering::new(scene, fonts, options.outline_text);
    let mut root =
        root(scene, options.width.map_or(options.inches(scene) * UNITS_PER_INCH, f64::from));
    if let Some(inches) = scene.inches {
        let height = inches * scene.size.height / scene.size.width;
        for (side, length) in [("width", inches), ("height", height)] {
            root.assign(side, format!("{}in", (length * 1e4).round() / 1e4));
        }
    }
    root.assign("role", "img");
    root.append(with_text("title", &scene.title));
    root.append(with_text("desc", &scene.alt));
    lettering.define(&mut root, scene);
    if let Some(paper) = scene.background {
        let size = [("width", number(scene.size.width)), ("height", number(scene.size.height))];
        let mut background = element("g", [("class", "background".into())]);
        background.append(element("rect", size.into_iter().chain(paint(Some(paper), None))));
        root.append(background);
    }
    for layer in &scene.layers {
        root.append(group(layer, Some(&lettering)));
    }
    Ok(format!("{root}\n"))
}

/// The scene without its background and its text.
pub(super) fn shapes_only(scene: &Scene) -> String {
    let mut root = root(scene, scene.size.width);
    for layer in &scene.layers {
        root.append(group(layer, None));
    }
    root.to_string()
}

fn root(scene: &Scene, width: f64) -> Element {
    let size = scene.size;
    element(
        "svg",
        [
            ("xmlns", "http://www.w3.org/2000/svg".into()),
            ("version", "1.1".into()),
            ("viewBox", format!("0 0 {} {}", number(size.width), number(size.height))),
            ("width", number(width)),
            ("height", number(width * size.height / size.width)),
            ("stroke-linecap", "round".into()),
            ("stroke-linejoin", "round".into()),
        ],
    )
}

/// A layer. The looks of its first item go on the group, and the others say only how they differ.
fn group(layer: &Layer, lettering: Option<&Lettering>) -> Element {
    let shared = layer.items.first().map(looks).unwrap_or_default();
    let mut group = element("g", shared.iter().filter(|look| !is_initial(look)).cloned());
    group.assign("class", layer.name);
    let child = |item: &Item| {
        let mut child = geometry(item, lettering)?;
        for look in looks(item) {
            let inherited = shared.iter().find(|(name, _)| *name == look.0);
            if inherited.map_or(!is_initial(&look), |inherited| *inherited != look) {
                child.assign(look.0, look.1);
            }
        }
        if let Some((kind, index)) = item.id {
            child.assign("id", format!("{kind}{index}"));
        }
        if let Some(tooltip) = item.tooltip.as_ref().filter(|_| lettering.is_some()) {
            child.append(with_text("title", tooltip));
        }
        if let Some(cue) = item.cue {
            child = super::svg_animation::cued(child, cue);
        }
        Some(child)
    };
    for items in layer.items.chunk_by(|one, next| one.group == next.group) {
        let children = items.iter().filter_map(child);
        if let Some((kind, index)) = items[0].group {
            let mut thing = element("g", [("id", format!("{kind}{index}"))]);
            children.for_each(|child| thing.append(child));
            group.append(thing);
        } else {
            children.for_each(|child| group.append(child));
        }
    }
    group
}

fn geometry(item: &Item, lettering: Option<&Lettering>) -> Option<Element> {
    Some(match &item.geometry {
        Geometry::Box(area, radius) => {
            let lengths = [area.x, area.y, area.width, area.height, *radius].map(number);
            element("rect", ["x", "y", "width", "height", "rx"].into_iter().zip(lengths))
        }
        Geometry::Path(path) if path.0.is_empty() => return None,
        Geometry::Path(path) => element("path", [("d", path_data(path))]),
        Geometry::Text(text) => svg_text::text(text, item.stroke, lettering?),
    })
}

fn looks(item: &Item) -> SvgAttributes {
    match &item.geometry {
        Geometry::Text(text) => [paint(item.fill, None), svg_text::looks(text)].concat(),
        _ => paint(item.fill, item.stroke),
    }
}

/// Whether SVG assumes this value anyway.
fn is_initial((name, value): &(&'static str, String)) -> bool {
    matches!(
        (*name, value.as_str()),
        ("stroke" | "stroke-dasharray", "none")
            | ("fill-opacity" | "stroke-opacity", "1")
            | ("text-anchor", "start")
            | ("font-weight", "normal")
    )
}
