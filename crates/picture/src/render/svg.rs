//! Plain SVG 1.1, with all paint in presentation attributes.

use svg::Node;
use svg::node::element::Element;

use super::numbers::{number, path_data};
use super::svg_element::{SvgAttributes, element, paint, with_text};
use super::svg_text::{self, Lettering};
use crate::scene::{Cue, Geometry, Item, Layer, Scene, Style, UNITS_PER_INCH};
use crate::text::Fonts;
use uncross_base::error::Result;

pub fn svg(scene: &Scene, fonts: &Fonts, options: &Style) -> Result<String> {
    let lettering = Lettering::new(scene, fonts, options.outline_text);
    let mut root =
        root(scene, options.width.map_or(options.inches(scene) * UNITS_PER_INCH, f64::from));
    if let Some(inches) = scene.inches {
        let height = inches * scene.size.y / scene.size.x;
        for (side, length) in [("width", inches), ("height", height)] {
            root.assign(side, format!("{}in", (length * 1e4).round() / 1e4));
        }
    }
    root.assign("role", "img");
    root.append(with_text("title", &scene.title));
    root.append(with_text("desc", &scene.alt));
    lettering.define(&mut root, scene);
    if let Some(paper) = scene.background {
        let size = [("width", number(scene.size.x)), ("height", number(scene.size.y))];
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
    let mut root = root(scene, scene.size.x);
    for layer in &scene.layers {
        root.append(group(layer, None));
    }
    root.to_string()
}

fn root(scene: &Scene, width: f64) -> Element {
    let size = scene.size;
    let attributes = [
        ("xmlns", "http://www.w3.org/2000/svg".into()),
        ("version", "1.1".into()),
        ("viewBox", format!("0 0 {} {}", number(size.x), number(size.y))),
        ("width", number(width)),
        ("height", number(width * size.y / size.x)),
        ("stroke-linecap", "round".into()),
        ("stroke-linejoin", "round".into()),
    ];
    element("svg", attributes)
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
        Some(item.cue.into_iter().fold(child, cued))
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
            let lengths =
                [area.low.x, area.low.y, area.width(), area.height(), *radius].map(number);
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
