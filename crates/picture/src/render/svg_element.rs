//! SVG elements and their paint.

use svg::Node;
use svg::node::element::Element;

use super::numbers::number;
use crate::scene::{Color, Stroke};
use uncross_base::geometry::Bounds;

pub(super) type SvgAttributes = Vec<(&'static str, String)>;

pub(super) fn element(
    name: &str,
    attributes: impl IntoIterator<Item = (&'static str, String)>,
) -> Element {
    let mut element = Element::new(name);
    for (name, value) in attributes {
        element.assign(name, value);
    }
    element
}

pub(super) fn rectangle(area: Bounds) -> Element {
    let lengths = [area.low.x, area.low.y, area.width(), area.height()].map(number);
    element("rect", ["x", "y", "width", "height"].into_iter().zip(lengths))
}

pub(super) fn with_text(name: &str, text: &str) -> Element {
    let mut element = Element::new(name);
    element.append(svg::node::Text::new(text));
    element
}

pub(super) fn paint(fill: Option<Color>, stroke: Option<Stroke>) -> SvgAttributes {
    let code = |Color { rgb: [r, g, b], .. }| format!("#{:06x}", u32::from_be_bytes([0, r, g, b]));
    let name = |color: Option<Color>| color.map_or("none".to_owned(), code);
    let opacity = |color: Color| number(f64::from(color.alpha) / 255.0);
    let mut looks = vec![("fill", name(fill)), ("stroke", name(stroke.map(|line| line.color)))];
    looks.extend(fill.map(|color| ("fill-opacity", opacity(color))));
    if let Some(Stroke { color, width, dashes }) = stroke {
        looks.extend([("stroke-opacity", opacity(color)), ("stroke-width", number(width))]);
        let dashes = dashes.map_or("none".into(), |lengths| lengths.map(number).join(" "));
        looks.push(("stroke-dasharray", dashes));
    }
    looks
}
