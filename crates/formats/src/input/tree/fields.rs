//! The named values of a node, a link or a network.

use std::collections::HashMap;

use super::{Element, Form};
use crate::input::exact::EXACT;
use uncross_base::error::Result;
use uncross_base::limits;
use uncross_model::ValueType;

/// A name, its value and the value's type. Of two with one name, the later counts.
pub(super) type Field<'a> = (&'a str, &'a str, ValueType);

pub(super) fn text_field<'a>(name: &'a str, value: Option<&'a str>) -> Option<Field<'a>> {
    Some((name, value?, ValueType::Text))
}

pub(super) fn field<'a>(fields: &[Field<'a>], name: &str) -> Option<&'a str> {
    named_field(fields, name).map(|(_, value, _)| value)
}

/// Another letter case will do only if no field is spelt exactly so.
pub(super) fn named_field<'a>(fields: &[Field<'a>], name: &str) -> Option<Field<'a>> {
    let mut alike = fields
        .iter()
        .rev()
        .copied()
        .filter(|(key, value, _)| key.eq_ignore_ascii_case(name) && !value.is_empty());
    alike.clone().find(|(key, ..)| *key == name).or_else(|| alike.next())
}

/// The value of the first of these names that has one.
pub(super) fn any_field<'a>(fields: &[Field<'a>], names: &[&str]) -> Option<&'a str> {
    names.iter().find_map(|name| field(fields, name))
}

/// The children of a record that are single values.
pub(super) fn fields_of(record: Element<'_>) -> impl Iterator<Item = Field<'_>> {
    record.children().filter_map(|child| match child.form() {
        Form::Value(kind) if child.name() != EXACT => Some((child.name(), child.text(), kind)),
        _ => None,
    })
}

/// The children of a record that are lists or records, each written out as one text, but for those
/// whose names are `known` to the format.
pub(super) fn nested_values<'a>(record: Element<'a>, known: &[&str]) -> Vec<(&'a str, String)> {
    let is_data = |child: &Element| !child.is_value() && !known.iter().any(|name| child.is(name));
    record.children().filter(is_data).map(|child| (child.name(), written_out(child))).collect()
}

fn written_out(element: Element) -> String {
    let item = |child: Element| match child.name() {
        "" => written_out(child),
        name => format!("{name}: {}", written_out(child)),
    };
    let items = || Vec::from_iter(element.children().map(item)).join(", ");
    match element.form() {
        Form::List => format!("[{}]", items()),
        Form::Record => format!("{{{}}}", items()),
        _ => element.text().to_owned(),
    }
}

pub(super) fn text_fields<'a>(values: &'a [(&str, String)]) -> impl Iterator<Item = Field<'a>> {
    values.iter().map(|(name, value)| (*name, &**value, ValueType::Text))
}

/// GraphML's `<key>`s or GEXF's `<attribute>`s, for graphs, for nodes or for edges.
#[derive(Default)]
pub(super) struct Declarations<'a> {
    /// The name and the type of each, by its id.
    pub names: HashMap<&'a str, (&'a str, ValueType)>,
    pub defaults: Vec<Field<'a>>,
}

impl<'a> Declarations<'a> {
    /// `keys` are the XML attributes that hold its name and its type.
    pub fn declare(&mut self, id: &'a str, element: Element<'a>, keys: [&str; 2]) -> Result<()> {
        let [name, kind] = element.gets(keys);
        let (name, kind) = (name.unwrap_or(id), type_named(kind));
        self.names.insert(id, (name, kind));
        self.defaults.extend(element.get("default").map(|value| (name, value, kind)));
        element.located(|| limits::DEFAULTS.check(self.defaults.len()))
    }

    pub fn field(&self, id: &'a str, value: &'a str) -> Field<'a> {
        let (name, kind) = self.names.get(id).copied().unwrap_or((id, ValueType::Text));
        (name, value, kind)
    }
}

pub(super) fn type_named(name: Option<&str>) -> ValueType {
    match name.unwrap_or_default() {
        "boolean" => ValueType::Boolean,
        "int" | "integer" | "long" | "short" | "byte" => ValueType::Integer,
        "float" | "double" => ValueType::Real,
        _ => ValueType::Text,
    }
}

/// `#rrggbb` from Gephi's `r`, `g` and `b`.
pub(super) fn rgb<'a>(get: impl Fn(&str) -> Option<&'a str>) -> Option<String> {
    let [r, g, b] = ["r", "g", "b"].map(|name| get(name)?.parse::<u8>().ok());
    Some(format!("#{:02x}{:02x}{:02x}", r?, g?, b?))
}

pub(super) fn is_true(text: &str) -> bool {
    text == "1" || text.eq_ignore_ascii_case("true")
}
