//! Hyperlinks, tooltips, ids and classes.

use super::graph::{DotAttribute, DotAttributes};
use super::label::EscapedNames;
use super::resolver::Resolver;
use crate::input::diagram::{address, shown_text};
use crate::input::markup::{HtmlTag, unescaped};
use uncross_base::error::Result;
use uncross_base::is_default;
use uncross_model::{Address, Hypertext, TextStyle};

/// An edge and its texts share one link and one tooltip, from the first of these that is set.
#[rustfmt::skip]
const ADDRESS_KEYS: [&str; 10] = [
    "edgeURL", "edgehref", "URL", "href", "labelURL", "labelhref", "headURL", "headhref", "tailURL",
    "tailhref",
];
const TOOLTIP_KEYS: [&str; 5] =
    ["edgetooltip", "tooltip", "labeltooltip", "headtooltip", "tailtooltip"];

pub(super) fn is_hypertext_key(key: &str) -> bool {
    ADDRESS_KEYS.contains(&key) || TOOLTIP_KEYS.contains(&key)
}

/// It is not kept as data either, since an export would hand it on to Graphviz.
pub(super) fn is_refused_address(attribute: &DotAttribute) -> bool {
    ADDRESS_KEYS.contains(&&*attribute.key)
        && Address::new(&unescaped(&attribute.value.text())).is_none()
}

impl Resolver<'_, '_> {
    pub fn hypertext(
        &mut self,
        attributes: &DotAttributes,
        names: &EscapedNames,
    ) -> Result<Option<Box<Hypertext>>> {
        let mut written = |keys: &[&str]| {
            let key = keys.iter().find(|key| attributes.text(key).is_some());
            let value = key.and_then(|key| attributes.value(key));
            value.map_or(Ok(String::new()), |value| self.with_names(value, names))
        };
        let [href, target] = [written(&ADDRESS_KEYS)?, written(&["edgetarget", "target"])?];
        let [tooltip, id, class] =
            [written(&TOOLTIP_KEYS)?, written(&["id"])?, written(&["class"])?];
        let tooltip = self.escaped_label(&tooltip, &TextStyle::default())?.text;
        let href = href.replace("\\\\", "\\");
        self.shown_hypertext(&unescaped(&href), [&target, &tooltip, &id, &class])
    }

    pub fn hypertext_of_cell(&mut self, tag: HtmlTag) -> Result<Option<Box<Hypertext>>> {
        let [href, target, tooltip, title, id] = ["href", "target", "tooltip", "title", "id"]
            .map(|key| unescaped(tag.get(key).unwrap_or_default()));
        let tooltip = if tooltip.is_empty() { title } else { tooltip };
        self.shown_hypertext(&href, [&target, &tooltip, &id, ""])
    }

    fn shown_hypertext(&mut self, href: &str, texts: [&str; 4]) -> Result<Option<Box<Hypertext>>> {
        self.draft.count_bytes(href.len())?;
        let href = address(&mut self.draft, href);
        let [target, tooltip, id, class] = texts.map(|text| {
            shown_text(&mut self.draft, text.trim())
                .map(|text| Some(text).filter(|it| !it.is_empty()))
        });
        let target = target?.filter(|_| href.is_some());
        let hypertext = Hypertext { href, target, tooltip: tooltip?, id: id?, class: class? };
        Ok((!is_default(&hypertext)).then(|| Box::new(hypertext)))
    }
}
