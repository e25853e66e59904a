//! Graphviz's colours: RGB, HSV, X11's names and Brewer's schemes.

use std::collections::HashMap;
use std::sync::LazyLock;

use colorous::Gradient;

use crate::input::values::number;
use uncross_model::{Color, hex};

/// The plain names that X11 has and CSS lacks, or gives another colour.
#[rustfmt::skip]
const X11_NAMES: [(&str, u32); 14] = [
    ("gray", 0xbebebe), ("grey", 0xbebebe), ("green", 0x00ff00), ("maroon", 0xb03060),
    ("purple", 0xa020f0), ("lightgoldenrod", 0xeedd82), ("lightslateblue", 0x8470ff),
    ("navyblue", 0x000080), ("violetred", 0xd02090), ("webgray", 0x808080), ("webgrey", 0x808080),
    ("webgreen", 0x008000), ("webmaroon", 0x800000), ("webpurple", 0x800080),
];

#[rustfmt::skip]
const BREWER_RAMPS: [(&str, Gradient); 27] = {
    use colorous::*;
    [
        ("blues", BLUES), ("brbg", BROWN_GREEN), ("bugn", BLUE_GREEN), ("bupu", BLUE_PURPLE),
        ("gnbu", GREEN_BLUE), ("greens", GREENS), ("greys", GREYS), ("oranges", ORANGES),
        ("orrd", ORANGE_RED), ("piyg", PINK_GREEN), ("prgn", PURPLE_GREEN), ("pubu", PURPLE_BLUE),
        ("pubugn", PURPLE_BLUE_GREEN), ("puor", PURPLE_ORANGE), ("purd", PURPLE_RED),
        ("purples", PURPLES), ("rdbu", RED_BLUE), ("rdgy", RED_GREY), ("rdpu", RED_PURPLE),
        ("rdylbu", RED_YELLOW_BLUE), ("rdylgn", RED_YELLOW_GREEN), ("reds", REDS),
        ("spectral", SPECTRAL), ("ylgn", YELLOW_GREEN), ("ylgnbu", YELLOW_GREEN_BLUE),
        ("ylorbr", YELLOW_ORANGE_BROWN), ("ylorrd", YELLOW_ORANGE_RED),
    ]
};

#[rustfmt::skip]
const BREWER_SETS: [(&str, &[colorous::Color]); 8] = {
    use colorous::*;
    [
        ("accent", &ACCENT), ("dark2", &DARK2), ("paired", &PAIRED), ("pastel1", &PASTEL1),
        ("pastel2", &PASTEL2), ("set1", &SET1), ("set2", &SET2), ("set3", &SET3),
    ]
};

/// `scheme` is the value of `colorscheme`.
pub(super) fn color(text: &str, scheme: &str) -> Option<Color> {
    let text = text.trim();
    if text.starts_with(|c: char| c.is_ascii_digit() || c == '.') && text.contains([' ', ',']) {
        return from_hsv(text);
    }
    let (text, scheme) = (text.to_ascii_lowercase().replace(' ', ""), scheme.to_ascii_lowercase());
    let (scheme, name) = match text.strip_prefix('/').map(|path| path.split_once('/')) {
        None => (&*scheme, &*text),
        Some(None) => ("x11", &text[1..]),
        Some(Some(("", name))) => (&*scheme, name),
        Some(Some(path)) => path,
    };
    match (name, name.parse::<usize>()) {
        ("none" | "invis" | "transparent", _) => Some(Color { rgb: [u8::MAX; 3], alpha: 0 }),
        (_, Ok(index)) => from_brewer(scheme, index.checked_sub(1)?),
        _ if scheme == "svg" => Color::from_css(name).or_else(|| from_x11(name)),
        _ => from_x11(name).or_else(|| Color::from_css(name)),
    }
}

/// Hue, saturation, value and perhaps opacity, each from 0 to 1.
fn from_hsv(text: &str) -> Option<Color> {
    let mut parts = text.split([' ', ',']).filter(|part| !part.is_empty());
    let mut next = || Some(number(parts.next()?)?.clamp(0.0, 1.0));
    let [hue, saturation, value, opacity] = [next()?, next()?, next()?, next().unwrap_or(1.0)];
    let channel = |offset: f64| {
        let sector = (offset + 6.0 * hue) % 6.0;
        value - value * saturation * sector.min(4.0 - sector).clamp(0.0, 1.0)
    };
    let byte = |share: f64| (share * 255.0) as u8;
    Some(Color { rgb: [5.0, 3.0, 1.0].map(channel).map(byte), alpha: byte(opacity) })
}

/// A scheme's name ends in its number of colours, as in `blues9` and `set312`.
fn from_brewer(scheme: &str, index: usize) -> Option<Color> {
    let size = |name: &str| {
        scheme.strip_prefix(name)?.parse().ok().filter(|&size: &usize| index < size && size <= 12)
    };
    let in_set = BREWER_SETS.iter().find_map(|(name, set)| set.get(..size(name)?)?.get(index));
    let in_ramp = |(name, ramp): &(&str, Gradient)| {
        let size = size(name)?;
        // Brewer's PuOr starts with orange, and that of `colorous` with purple.
        Some(ramp.eval_rational(if *name == "puor" { size - 1 - index } else { index }, size))
    };
    let found = in_set.copied().or_else(|| BREWER_RAMPS.iter().find_map(in_ramp))?;
    Some(Color { rgb: found.as_array(), alpha: u8::MAX })
}

fn from_x11(name: &str) -> Option<Color> {
    static SHADES: LazyLock<HashMap<String, u32>> = LazyLock::new(|| {
        let mut shades = HashMap::from(X11_NAMES.map(|(name, value)| (name.to_owned(), value)));
        let rows = include_str!("x11.txt").lines().skip(1);
        for (name, values) in rows.flat_map(|row| row.split_once(' ')) {
            let values = values.split(' ').flat_map(|value| u32::from_str_radix(value, 16));
            shades.extend((1_u8..).map(|shade| format!("{name}{shade}")).zip(values));
        }
        for percent in 0..=100 {
            let grey = (f64::from(percent) * 2.55 + 0.5) as u32 * 0x01_01_01;
            shades.extend(["gray", "grey"].map(|name| (format!("{name}{percent}"), grey)));
        }
        shades
    });
    SHADES.get(name).copied().map(hex)
}
