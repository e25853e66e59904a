//! The keys to the colours, shades and sizes of the nodes.

use super::coloring::{Coloring, dot_color, edge_of};
use super::dots::sized_radius;
use super::emphasis::{Emphases, SizeScale, Tier};
use super::placing::Placing;
use super::shapes::marker;
use super::statistics::range;
use super::swatches::{Meaning, Swatch};
use crate::scene::legend::KeyEntry;
use crate::scene::{Color, EM, Item, Key, Legend, amount};
use uncross_base::geometry::{Bounds, xy};
use uncross_model::NodeShape;

pub(super) fn keys(
    coloring: &Coloring,
    emphases: &Emphases,
    placing: &Placing,
    legend: &Legend,
) -> Vec<Key> {
    let colorings = [coloring].into_iter().chain(coloring.clusters.as_deref());
    let mut keys: Vec<_> =
        colorings.filter_map(|coloring| colors(coloring, placing, legend)).collect();
    keys.extend(emphases.scale.as_ref().map(|scale| sizes(scale, placing, legend)));
    if coloring.goes_by_tier() && legend.styling.has_all_keys() {
        keys.extend(shades(emphases, placing, legend));
    }
    keys
}

fn colors(coloring: &Coloring, placing: &Placing, legend: &Legend) -> Option<Key> {
    match &coloring.meaning {
        Meaning::Given => None,
        Meaning::Amounts(steps) => Some(legend.scale(&coloring.attribute, steps)),
        Meaning::Groups(groups) => {
            let entry = |(Swatch { color, shapes }, name): &(Swatch, String)| {
                let shape = shapes.map(|shapes| shapes[usize::from(placing.has_boxes)]);
                let is_wide = shape.is_some() && placing.has_boxes;
                let paint = (*color, edge_of(*color, legend.styling.theme));
                sample(shape, is_wide, paint, name, legend)
            };
            let heading = legend.heading(&coloring.attribute);
            Some([heading].into_iter().chain(groups.iter().map(entry)).collect())
        }
    }
}

fn sample(
    shape: Option<NodeShape>,
    is_wide: bool,
    (fill, edge): (Color, Color),
    text: &str,
    legend: &Legend,
) -> KeyEntry {
    let size = if is_wide { xy(1.7, 0.95) } else { xy(0.8, 0.8) } * legend.em;
    let area = Bounds::centred(xy(size.x / 2.0, 0.0), size);
    let item = marker(shape.unwrap_or(NodeShape::Circle), area, is_wide).item();
    legend.symbol(vec![item.filled(fill).stroked(edge, 0.06 * legend.em)], size.x, text)
}

/// The numbers of links that each shade stands for, if there are several shades.
fn shades(emphases: &Emphases, placing: &Placing, legend: &Legend) -> Option<Key> {
    let theme = legend.styling.theme;
    let entry = |tier: Tier| {
        let members =
            emphases.nodes.iter().zip(&emphases.degrees).filter(|(node, _)| node.tier == tier);
        let (least, most) = range(members.map(|(_, &degree)| degree as f64))?;
        let dot = dot_color(tier, theme);
        let paint = if placing.has_boxes { theme.nodes[tier as usize] } else { (dot, dot) };
        let text = if least < most { format!("{least}–{most}") } else { least.to_string() };
        Some(sample(None, false, paint, &text, legend))
    };
    let mut key = vec![legend.heading("Neighbours")];
    key.extend([Tier::Plain, Tier::Busy, Tier::Hub].into_iter().filter_map(entry));
    (key.len() > 2).then_some(key)
}

/// The least value, a round one between, and the greatest, each as large as it is drawn.
fn sizes(scale: &SizeScale, placing: &Placing, legend: &Legend) -> Key {
    let theme = legend.styling.theme;
    let third = scale.low + (scale.high - scale.low) / 3.0;
    let round = format!("{third:.0e}").parse::<f64>().ok();
    let middle = round.filter(|&round| scale.low < round && round < scale.high);
    let mut values: Vec<f64> = [scale.low].into_iter().chain(middle).chain([scale.high]).collect();
    values.dedup();
    let entry = |value: f64| {
        // A box is as tall as this disc.
        let radius = if placing.has_boxes {
            0.71 * EM * scale.type_size(value)
        } else {
            sized_radius(scale.area(value), placing.dot_radius)
        };
        let disc = Item::disc(xy(radius, 0.0), radius).stroked(theme.soft_ink, 0.06 * legend.em);
        legend.symbol(vec![disc], 2.0 * radius, &amount(value)).at_least(2.0 * radius)
    };
    [legend.heading(&scale.attribute)].into_iter().chain(values.into_iter().map(entry)).collect()
}
