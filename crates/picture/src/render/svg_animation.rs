//! Animation in SVG without scripts, by SMIL, which browsers also play inside an `<img>`.

use svg::Node;
use svg::node::element::Element;

use super::numbers::number;
use super::svg_element::element;
use crate::scene::Cue;

/// A program that plays nothing draws the element as the still picture has it.
pub(super) fn cued(child: Element, Cue { start, end, period, shows }: Cue) -> Element {
    let (outside, within) = if shows { ("hidden", "visible") } else { ("visible", "hidden") };
    let share = |time: u32| f64::from(time) / f64::from(period);
    let mut group = element("g", shows.then(|| ("visibility", outside.into())));
    group.append(element(
        "animate",
        [
            ("attributeName", "visibility".into()),
            ("values", format!("{outside};{within};{outside}")),
            ("keyTimes", format!("0;{:.4};{:.4}", share(start), share(end))),
            ("calcMode", "discrete".into()),
            ("dur", format!("{}s", number(f64::from(period) / 100.0))),
            ("repeatCount", "indefinite".into()),
        ],
    ));
    group.append(child);
    group
}
