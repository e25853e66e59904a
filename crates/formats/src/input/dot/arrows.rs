//! The names of arrowheads: <https://graphviz.org/doc/info/arrows.html>.

use uncross_model::{Arrow, ArrowPart, Half, LinkEnd};

const MOST_PARTS: usize = 4;
/// Our exports write this for a cross, which Graphviz lacks.
const CROSS: &str = "veecrow";

#[rustfmt::skip]
const SHAPES: [(&str, Arrow); 11] = [
    ("normal", Arrow::Normal), ("vee", Arrow::Vee), ("inv", Arrow::Inverted), ("dot", Arrow::Dot),
    ("diamond", Arrow::Diamond), ("box", Arrow::Box), ("tee", Arrow::Tee), ("crow", Arrow::Crow),
    ("curve", Arrow::Curve), ("icurve", Arrow::InvertedCurve), ("none", Arrow::Gap),
];

#[rustfmt::skip]
const OLD_NAMES: [(&str, &str); 5] = [
    ("invempty", "oinv"), ("halfopen", "lvee"), ("open", "vee"), ("empty", "onormal"),
    ("ediamond", "odiamond"),
];

/// From the node outwards. Empty for no arrowhead, and `None` for an unknown name.
pub(super) fn arrow_parts(name: &str, is_export: bool) -> Option<Vec<ArrowPart>> {
    if is_export && name == CROSS {
        return Some(vec![ArrowPart::solid(Arrow::Cross)]);
    }
    let name = OLD_NAMES.iter().fold(name.to_owned(), |name, (old, new)| name.replace(old, new));
    let (mut rest, mut parts) = (name.trim(), Vec::new());
    while !rest.is_empty() && parts.len() < MOST_PARTS {
        let mut has = |modifier| rest.strip_prefix(modifier).map(|after| rest = after).is_some();
        let hollow = has('o');
        let half = has('l').then_some(Half::Left).or_else(|| has('r').then_some(Half::Right));
        let (shape, arrow) = SHAPES.into_iter().find(|(shape, _)| rest.starts_with(shape))?;
        rest = &rest[shape.len()..];
        parts.push(ArrowPart { arrow, hollow, half });
    }
    while parts.pop_if(|part| part.arrow == Arrow::Gap).is_some() {}
    Some(parts)
}

/// `None` for the usual one.
pub fn arrow_name(end: &LinkEnd) -> Option<String> {
    let names = end.arrow_parts().flat_map(|ArrowPart { arrow, hollow, half }| {
        let shape = SHAPES.into_iter().find(|&(_, known)| known == arrow).map_or(CROSS, |it| it.0);
        let half = half.map_or("", |half| if half == Half::Left { "l" } else { "r" });
        [if hollow { "o" } else { "" }, half, shape]
    });
    Some(names.collect()).filter(|name| name != "normal")
}
