//! The links, tooltips, ids and classes that a file gives its things.

use std::collections::HashSet;

use svg::Node;
use svg::node::element::Element;

use super::svg_element::{element, with_text};
use crate::scene::{Part, Scene};
use crate::text::printable;
use uncross_model::Hypertext;

/// No two elements may have one id.
#[derive(Default)]
pub(super) struct Ids {
    /// The file's own, which outrank those that we give.
    given: HashSet<String>,
    written: HashSet<String>,
}

impl Ids {
    pub fn new(scene: &Scene) -> Self {
        let hypertexts = scene.items().flat_map(|item| &item.hypertext).chain(&scene.hypertext);
        Self { given: hypertexts.filter_map(|it| it.id.clone()).collect(), written: HashSet::new() }
    }

    /// Gives an element the id of one of our things.
    pub fn assign(&self, element: &mut Element, part: Part) {
        let id = part.id();
        if !self.given.contains(&id) {
            element.assign("id", id);
        }
    }

    /// A thing lies in several layers. Its id goes to the first element that asks for it.
    pub fn identify(&mut self, element: &mut Element, Hypertext { id, class, .. }: &Hypertext) {
        // Glyphs and images are drawn by ids such as `g0-12` and `i3`.
        let is_ours = |id: &str| {
            id.strip_prefix(['g', 'i']).is_some_and(|rest| {
                !rest.is_empty() && rest.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-')
            })
        };
        if let Some(id) = id
            .as_deref()
            .map(printable)
            .filter(|id| !is_ours(id) && self.written.insert(id.clone()))
        {
            element.assign("id", id);
        }
        if let Some(class) = class {
            element.assign("class", printable(class));
        }
    }
}

/// An element for the things to which it belongs.
pub(super) fn anchor(Hypertext { href, target, tooltip, .. }: &Hypertext) -> Element {
    let mut anchor = match href {
        Some(href) => {
            let target = target.as_deref().map(|target| ("target", printable(target)));
            element("a", [("xlink:href", href.as_str().to_owned())].into_iter().chain(target))
        }
        None => Element::new("g"),
    };
    if let Some(tooltip) = tooltip {
        anchor
            .append(with_text("title", &Vec::from_iter(tooltip.lines().map(printable)).join("\n")));
    }
    anchor
}
