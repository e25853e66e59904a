//! The keys and values that follow a vertex or a link in a Pajek file.

use crate::input::draft::Draft;
use crate::input::markup::unescaped;
use crate::input::values::{is_among, number};
use crate::input::vocabulary::{self, GivenLink};
use uncross_base::error::Result;
use uncross_model::{NodeStyle, TextStyle};

pub(super) type KeyValues<'a> = &'a [[&'a str; 2]];

/// Pajek has the colours of dvips. These are the ones that CSS lacks, converted from CMYK.
#[rustfmt::skip]
const COLORS: [(&str, &str); 30] = [
    ("Apricot", "#ffad7a"), ("Bittersweet", "#c23000"), ("BlueGreen", "#26ffab"),
    ("BrickRed", "#b8140b"), ("BurntOrange", "#ff7d00"), ("CarnationPink", "#ff5eff"),
    ("Cerulean", "#0fe3ff"), ("Dandelion", "#ffb529"), ("Emerald", "#00ff80"),
    ("JungleGreen", "#03ff7a"), ("Mahogany", "#a61916"), ("Melon", "#ff8a80"),
    ("Mulberry", "#a519fa"), ("NavyBlue", "#0f75ff"), ("OliveGreen", "#379908"),
    ("Peach", "#ff804d"), ("Periwinkle", "#6e73ff"), ("PineGreen", "#0fbf4e"),
    ("ProcessBlue", "#0affff"), ("RawSienna", "#8c2700"), ("RedOrange", "#ff3b21"),
    ("RedViolet", "#9d11a8"), ("Rhodamine", "#ff2eff"), ("RoyalPurple", "#4019ff"),
    ("RubineRed", "#ff00de"), ("Sepia", "#4d0d00"), ("TealBlue", "#23faa5"),
    ("VioletRed", "#ff30ff"), ("WildStrawberry", "#ff0a9c"), ("YellowOrange", "#ff9400"),
];

fn option<'a>(options: KeyValues<'a>, names: &[&str]) -> Option<&'a str> {
    options.iter().rfind(|[key, _]| is_among(key, names)).map(|[_, value]| *value)
}

pub(super) fn text(word: &str) -> String {
    unescaped(&word.replace("\\n", "\n")).into_owned()
}

/// As CSS writes it, from `RGBFF8000`, `RGB(1,0.5,0)`, `Gray25` or `PineGreen`. Other names stay.
pub(super) fn css_color(word: &str) -> String {
    if let Some((_, color)) = COLORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
        return (*color).to_owned();
    }
    let shares = || -> Option<Vec<f64>> {
        if let Some(percent) = word.strip_prefix("Gray").and_then(number) {
            return Some(vec![1.0 - percent / 100.0; 3]);
        }
        word.strip_prefix("RGB(")?.strip_suffix(')')?.split(',').map(number).collect()
    };
    if let Some(&[red, green, blue]) = shares().as_deref() {
        let [red, green, blue] = [red, green, blue].map(|share| (share * 255.0).round() as u8);
        return format!("#{red:02x}{green:02x}{blue:02x}");
    }
    let digits = word.strip_prefix("RGB").filter(|digits| digits.len() == 6);
    digits.map_or_else(|| word.to_owned(), |digits| format!("#{digits}"))
}

fn text_style(options: KeyValues, draft: &mut Draft) -> TextStyle {
    let ink = option(options, &["lc"]).map(css_color);
    vocabulary::text_style("", [ink.as_deref(), None, None, None, None], draft)
}

pub(super) fn node_style(shape: Option<&str>, options: KeyValues, draft: &mut Draft) -> NodeStyle {
    // Programs write `ellipse` for every vertex that has no shape.
    let shape = shape.filter(|shape| !shape.eq_ignore_ascii_case("ellipse"));
    let shape = shape.and_then(|shape| vocabulary::shape(shape, draft));
    let mut style = NodeStyle { shape, text: text_style(options, draft), ..NodeStyle::default() };
    let outline = option(options, &["bc"]).map(css_color);
    style.paint.outline =
        vocabulary::pen([outline.as_deref(), option(options, &["bw"]), None], draft);
    // Only to warn of a name that CSS lacks.
    vocabulary::color(option(options, &["ic"]).map(css_color).as_deref(), draft);
    style
}

/// `label` is what `--link-label` says.
pub(super) fn style_link(
    given: &mut GivenLink,
    options: KeyValues,
    label: Option<&str>,
    draft: &mut Draft,
) -> Result<()> {
    let words = match label {
        Some(name) if !name.eq_ignore_ascii_case("label") => option(options, &[name]),
        _ => option(options, &["l", "label"]),
    };
    given.style.label = vocabulary::label(&text(words.unwrap_or_default()), draft)?;
    if let Some(label) = &mut given.style.label {
        label.style = text_style(options, draft);
    }
    let color = option(options, &["c", "color"]).map(css_color);
    let words = [color.as_deref(), option(options, &["w"]), option(options, &["p"])];
    given.style.pen = vocabulary::pen(words, draft);
    Ok(())
}
