//! The attributes of a graph, a node or an edge, as they are written.

use std::borrow::Cow;
use std::rc::Rc;

use super::lexer::DotId;
use crate::input::values::number;

#[derive(Clone)]
pub(super) struct DotAttribute<'a> {
    pub key: Cow<'a, str>,
    pub value: DotId<'a>,
    /// It is the user's data, and means nothing for the looks.
    pub is_data: bool,
}

pub(super) type AttributeList<'a> = Rc<Vec<DotAttribute<'a>>>;

/// Of two with one key, the later counts.
#[derive(Clone, Default)]
pub(super) struct DotAttributes<'a> {
    pub inherited: AttributeList<'a>,
    pub own: AttributeList<'a>,
}

impl<'a> DotAttributes<'a> {
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &DotAttribute<'a>> {
        self.inherited.iter().chain(self.own.iter())
    }

    /// Without those that are inherited.
    pub fn only_own(&self) -> Self {
        Self { own: self.own.clone(), ..Self::default() }
    }

    pub fn value(&self, key: &str) -> Option<DotId<'a>> {
        let found = self.all().rfind(|attribute| attribute.key == key && !attribute.is_data);
        found.map(|attribute| attribute.value)
    }

    /// An empty value stands for the default.
    pub fn text(&self, key: &str) -> Option<Cow<'a, str>> {
        self.value(key).map(DotId::text).filter(|text| !text.is_empty())
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        number(&self.text(key)?)
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        match self.text(key)?.to_ascii_lowercase().as_str() {
            "true" | "yes" => Some(true),
            "false" | "no" => Some(false),
            other => number(other).map(|value| value != 0.0),
        }
    }

    pub fn has_style(&self, wanted: &str) -> bool {
        self.text("style").is_some_and(|style| style_words(&style).any(|word| word == wanted))
    }

    pub fn is_invisible(&self) -> bool {
        self.has_style("invis") || self.has_style("invisible")
    }
}

pub(super) fn style_words(style: &str) -> impl Iterator<Item = &str> {
    style.split([',', ' ', '\n', '\t']).filter(|word| !word.is_empty())
}
