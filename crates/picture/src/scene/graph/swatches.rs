//! Turns the values of an attribute into colours: as given, along a scale, or by group.

use std::collections::BTreeSet;

use super::attributes::NodeAttribute;
use super::statistics::{most_frequent, range, share};
use crate::scene::{Palette, Styling, Theme, amount};
use uncross_base::natural_order::natural_key;
use uncross_model::{Color, NodeShape, hex};

pub(super) const OTHER_GROUPS: Color = hex(0xa3a9b2);
/// The steps of the key of a numeric attribute.
const STEPS: usize = 5;
/// Whole numbers are taken for groups if there are no more of them.
const FEW_NUMBERS: usize = 10;

/// What marks the nodes that have one value.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Swatch {
    pub color: Color,
    /// Of their dots and of their boxes.
    pub shapes: Option<[NodeShape; 2]>,
}

#[derive(Default)]
pub(super) enum Meaning {
    /// The file's own colours, which need no key.
    #[default]
    Given,
    Groups(Vec<(Swatch, String)>),
    Amounts(Vec<(Color, String)>),
}

type Swatches = (Vec<Option<Swatch>>, Meaning);

fn plain(color: Color) -> Swatch {
    Swatch { color, shapes: None }
}

/// If the values are colours. In an attribute that is `meant` for colours, not all need be.
pub(super) fn given(values: &[Option<&str>], meant: bool) -> Option<Swatches> {
    let colors: Vec<_> =
        values.iter().map(|value| value.and_then(Color::parse).map(plain)).collect();
    let (read, all) = (colors.iter().flatten().count(), values.iter().flatten().count());
    (read == all || meant && read > 0).then_some((colors, Meaning::Given))
}

/// If the values are numbers, and too many or too fine to be the numbers of groups.
pub(super) fn amounts(
    attribute: &NodeAttribute,
    palette: &Palette,
    styling: &Styling,
) -> Option<Swatches> {
    let (numbers, values) = (attribute.numbers(), attribute.values.iter().flatten());
    let distinct = values.clone().collect::<BTreeSet<_>>().len();
    let (low, high) = range(numbers.iter().flatten().copied())?;
    let whole = numbers.iter().flatten().all(|number| number.fract() == 0.0);
    // Communities are numbered without gaps, from 0 or 1.
    let serial = (low == 0.0 || low == 1.0) && high - low + 1.0 == distinct as f64;
    let are_groups = whole && (serial || distinct <= FEW_NUMBERS) && attribute.name != "degree";
    if low == high || are_groups || numbers.iter().flatten().count() < values.count() {
        return None;
    }
    let color = |share: f64| match &styling.style.palette {
        _ if palette.is_listed && palette.colors.len() > 1 => palette.between(share),
        Some(_) if palette.is_grey => Theme::Print.colors().amounts.at(share),
        Some(_) => styling.theme.paper.towards(palette.colors[0], 0.15 + 0.85 * share),
        None => styling.theme.amounts.at(share),
    };
    let steps = (0..STEPS).map(|step| step as f64 / (STEPS - 1) as f64);
    let key = steps.map(|at| (color(at), amount(low * (1.0 - at) + high * at))).collect();
    let swatches = numbers.iter().map(|&number| Some(plain(color(share(number?, low, high)))));
    Some((swatches.collect(), Meaning::Amounts(key)))
}

/// The largest groups get a colour each, in the order of their names.
pub(super) fn groups(values: &[Option<&str>], palette: &Palette) -> Swatches {
    let mut names = most_frequent(values.iter().flatten().copied());
    let others = names.len().saturating_sub(palette.colors.len());
    names.truncate(palette.colors.len());
    names.sort_by_cached_key(|name| (name.parse::<i64>().ok(), natural_key(name)));
    let swatch = |value: &str| {
        let group = names.iter().position(|&name| name == value);
        let of =
            |group: usize| Swatch { color: palette.colors[group], shapes: palette.shapes(group) };
        group.map_or(plain(OTHER_GROUPS), of)
    };
    let mut key: Vec<_> = names.iter().map(|&name| (swatch(name), name.to_owned())).collect();
    if others > 0 {
        key.push((plain(OTHER_GROUPS), format!("{others} more")));
    }
    (values.iter().map(|value| value.map(swatch)).collect(), Meaning::Groups(key))
}
